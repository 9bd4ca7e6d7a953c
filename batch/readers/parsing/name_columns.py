"""Which column has the names, where no header says so."""

import re
from collections.abc import Sequence
from itertools import permutations

from batch.model.findings import Finding, note, question, some
from batch.readers.parsing.headers import Header, cell_at

WORD = re.compile(r"[^\W\d]{2}")
#: Such as GM, ENG or W12b.
_CODE = re.compile(r"[A-Z]{1,3}|[^0-9]{0,3}[0-9].{0,8}")
_TWO_WORDS = re.compile(r"[^\W\d][., ]+[^\W\d]")
#: Clubs and towns repeat, but in a column of names at least this share of the cells differ.
_SHARE_OF_DISTINCT_NAMES = 0.8


def _distinct_share(cells: Sequence[str]) -> float:
    return len({cell for cell in cells if WORD.search(cell) and not _CODE.fullmatch(cell)}) / len(cells)


def are_names(cells: Sequence[str]) -> bool:
    return _distinct_share(cells) >= _SHARE_OF_DISTINCT_NAMES


def _are_whole_names(cells: Sequence[str]) -> bool:
    return sum(bool(_TWO_WORDS.search(cell)) for cell in cells) * 2 > len(cells)


def own_columns(rows: list[list[str]], names: Sequence[int], results: range, panel: range) -> range:
    """A crosstable's columns, without a table beside it that has names too, such as the standings.

    `names` are the columns of names. Its own is the nearest before its results, or else after them.
    """
    before = [column for column in names if column < results.start]
    own = max(before) if before else min(names)
    players = {cell_at(row, own) for row in rows}
    start, stop = panel.start, panel.stop
    for column in names:
        between = range(column + 1, own) if column < own else range(max(own, results[-1]) + 1, column)
        blank = [each for each in between if not any(cell_at(row, each) for row in rows)]
        moved = {cell_at(row, column) for row in rows if cell_at(row, column) != cell_at(row, own)}
        has_the_same_players = len(moved & players - {""}) > 1
        if column < own and (blank or has_the_same_players):
            start = max(start, max(blank, default=column) + 1)
        elif column > own and (blank or has_the_same_players):
            stop = min(stop, min(blank, default=column))
    return range(start, stop)


def find_names(header: Header, rows: list[list[str]], columns: Sequence[int]) -> Finding | None:
    """Give the header the first of these columns that holds names. Returns a note, or None if none does.

    It returns a question where another column may have the names, or a part of them.
    """
    cells = {column: [cell_at(row, column) for row in rows] for column in columns}
    first = next((column for column in columns if are_names(cells[column])), None)
    if first is None:
        return None
    header.roles["name"] = [first]
    place = header.sheet.place(max(header.row, 0), first)
    others = [column for column in columns if column != first and _distinct_share(cells[column]) > 1 / 2]
    if _are_whole_names(cells[first]):
        rivals = [column for column in others if are_names(cells[column]) and _are_whole_names(cells[column])]
    else:
        rivals = [column for column in others if abs(column - first) == 1 or _are_whole_names(cells[column])]
    rivals = [column for column in rivals if cells[column] != cells[first]]
    if not rivals:
        message = f"No header says which column has the names. They were taken from {header.describe(first)}."
        return note("columns", place, message, 'If that is wrong, head the right one "Name".')
    answers = [header.answer(f"They are in {header.describe(at)}", {"name": at}) for at in (first, *rivals)]
    for last, given in () if _are_whole_names(cells[first]) else permutations((first, rivals[0])):
        label = f"Surnames are in {header.describe(last)}, and first names in {header.describe(given)}"
        answers.append(header.answer(label, {"last_name": last, "first_name": given}))
    message = f"The names could be in {some(map(header.describe, (first, *rivals)))}. Where are they?"
    return question("ambiguous-column", place, message, ("name", *header.facts([first, *rivals])), answers)
