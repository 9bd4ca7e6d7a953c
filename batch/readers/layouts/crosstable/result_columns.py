"""Which columns of a crosstable hold its results: a group for each round, or for each opponent of a grid."""

from string import ascii_uppercase
from typing import NamedTuple

from batch.readers.parsing.headers import round_header, round_part

_ROMAN = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX".split()
#: A round is split over this many columns at most.
MOST_PARTS = 4


class ResultColumns(NamedTuple):
    #: The round's number, or in a grid the opponent's.
    number: int
    #: Its columns, in the order in which their cells are joined.
    span: tuple[int, ...]


def with_numbers(cells: list[str]) -> list[str]:
    """The header with a run of A, B, C or of I, II, III as 1, 2, 3."""
    for labels in (_ROMAN, list(ascii_uppercase)):
        if labels[0] not in cells or labels[1] not in cells:
            continue
        start = cells.index(labels[0])
        numbered = list(cells)
        for number, (cell, label) in enumerate(zip(cells[start:], labels, strict=False), 1):
            if cell != label:
                break
            numbered[start + number - 1] = str(number)
        if numbered[start : start + 3] == ["1", "2", "3"]:
            return numbered
    return cells


def _named_parts(cells: list[str]) -> list[ResultColumns]:
    """From headers such as `R1 Opp`, `R1 Colour` and `R1 Result`."""
    parts_of_round: dict[int, dict[str, int]] = {}
    for column, cell in enumerate(cells):
        if cell and (named := round_part(cell)):
            number, part = named
            parts_of_round.setdefault(number, {}).setdefault(part, column)
    return [
        ResultColumns(
            number, tuple(parts[part] for part in ("opponent", "result", "colour") if part in parts)
        )
        for number, parts in parts_of_round.items()
        if "opponent" in parts and "result" in parts
    ]


def _numbered_columns(cells: list[str]) -> dict[int, int]:
    """The round's number by column."""
    titles = {column: title for column, cell in enumerate(cells) if cell and (title := round_header(cell))}
    rounds = {column: title.number for column, title in titles.items() if title.has_word}
    if rounds:
        # "Round 1" may be followed by a bare 2, 3 and 4.
        for column, title in titles.items():
            if rounds.get(column - 1) == title.number - 1 and title.number not in rounds.values():
                rounds[column] = title.number
        return dict(sorted(rounds.items()))
    # Bare numbers run from 1, perhaps with one left out. Any other, such as a year, heads something else.
    numbers = {title.number for title in titles.values()}
    last = 0
    while last + 1 in numbers:
        last += 1
    if not last:
        return {}
    return {column: title.number for column, title in titles.items() if 0 < title.number <= last + 2}


def _width_of_a_round(cells: list[str], columns: list[int], sheet_width: int) -> int:
    """A round takes the unnamed columns after it, if every round has as many."""
    if len(columns) > 1:
        width = columns[1] - columns[0]
    else:
        named = [column for column in range(columns[0] + 1, len(cells)) if cells[column].strip()]
        width = min(named[0] - columns[0], 3) if named else 1
    are_unnamed = not any(cell.strip() for column in columns for cell in cells[column + 1 : column + width])
    return width if are_unnamed and width <= MOST_PARTS and columns[-1] + width <= sheet_width else 1


def result_columns(cells: list[str], sheet_width: int) -> list[ResultColumns]:
    """By the header alone, in the order of their numbers."""
    if parts := _named_parts(cells):
        return sorted(parts)
    numbers = _numbered_columns(cells)
    if not numbers:
        return []
    width = _width_of_a_round(cells, list(numbers), sheet_width)
    return sorted(ResultColumns(number, tuple(range(at, at + width))) for at, number in numbers.items())
