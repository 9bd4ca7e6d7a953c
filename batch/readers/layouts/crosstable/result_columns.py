"""Which columns of a crosstable hold its results: a group for each round, or for each opponent of a grid."""

from string import ascii_uppercase

from batch.model.results import Status
from batch.readers.layouts.crosstable.cells import parse_round_cell
from batch.readers.parsing.headers import Header, round_header, round_part

#: A round's number (or in a grid the opponent's), and its columns in the order in which they are joined.
Results = list[tuple[int, tuple[int, ...]]]

_ROMAN = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX".split()
_MOST_PARTS = 4


def with_numbers(cells: list[str]) -> list[str]:
    """The header with a run of A, B, C or of I, II, III as 1, 2, 3."""
    for labels in (_ROMAN, list(ascii_uppercase)):
        if labels[1] in cells and labels[0] in cells:
            start = cells.index(labels[0])
            pairs = enumerate(zip(cells[start:], labels, strict=False))
            size = next((at for at, (cell, label) in pairs if cell != label), len(cells) - start)
            if 2 < size <= len(labels):
                return [*cells[:start], *(str(at + 1) for at in range(size)), *cells[start + size :]]
    return cells


def _named_parts(cells: list[str]) -> Results:
    """Headers such as `R1 Opp`, `R1 Colour` and `R1 Result`."""
    rounds: dict[int, dict[str, int]] = {}
    for column, cell in enumerate(cells):
        if cell and (found := round_part(cell)):
            rounds.setdefault(found[0], {}).setdefault(found[1], column)
    return [
        (number, tuple(parts[part] for part in ("opponent", "result", "colour") if part in parts))
        for number, parts in rounds.items()
        if "opponent" in parts and "result" in parts
    ]


def _numbered_columns(cells: list[str]) -> dict[int, int]:
    """The round's number by column."""
    found = {at: parsed for at, cell in enumerate(cells) if cell and (parsed := round_header(cell))}
    if worded := {at: number for at, (number, has_word) in found.items() if has_word}:
        # "Round 1" may be followed by a bare 2, 3 and 4.
        for at, (number, _) in found.items():
            if worded.get(at - 1) == number - 1 and number not in worded.values():
                worded[at] = number
        return dict(sorted(worded.items()))
    # Bare numbers run from 1. Any other, such as a year, heads something else.
    numbers = {number for number, _ in found.values()}
    last = next(number for number in range(len(numbers) + 1) if number + 1 not in numbers)
    return {at: number for at, (number, _) in found.items() if last and 0 < number <= last + 2}


def result_columns(cells: list[str], width: int) -> Results:
    """By the header alone. A round takes the unnamed columns after it, if every round has as many."""
    if parts := _named_parts(cells):
        return parts
    numbers = _numbered_columns(cells)
    if not (columns := list(numbers)):
        return []
    if len(columns) > 1:
        step = columns[1] - columns[0]
    else:
        named = (at for at in range(columns[0] + 1, len(cells)) if cells[at].strip())
        step = min(next(named, columns[0] + 1) - columns[0], 3)
    unnamed = not any(cell.strip() for at in columns for cell in cells[at + 1 : at + step])
    if not (unnamed and step <= _MOST_PARTS and columns[-1] + step <= width):
        step = 1
    return [(numbers[at], tuple(range(at, at + step))) for at in columns]


def points_by_column(header: Header, results: Results, rows: list[list[str]]) -> dict[int, set[float]]:
    """For each column that has no other use and has cells like games: the scores in them."""
    taken = {at for _, span in results for at in span} | {at for ats in header.roles.values() for at in ats}
    found: dict[int, set[float]] = {}
    for at in (at for at in range(max(map(len, rows), default=0)) if at not in taken):
        for text in {row[at] for row in rows if at < len(row) and 1 < len(row[at]) < 12}:
            for cell in parse_round_cell(text) or ():
                if cell.opponent and cell.status == Status.PLAYED:
                    found.setdefault(at, set()).add(cell.points)
    return found
