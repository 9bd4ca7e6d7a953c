"""The user may point at a sheet's header and columns."""

from dataclasses import replace

from batch.model.findings import column_letters
from batch.readers.cells.page import FEWEST_CELLS
from batch.readers.cells.sheet import Sheet
from batch.readers.options import Hints
from batch.readers.parsing.headers import cell_at
from batch.readers.parsing.titles import title_lines

#: So many lines above the header may be titles.
_MOST_TITLES = 20


def pointed_columns(sheet: Sheet, hints: Hints) -> list[int] | None:
    """The columns that the user gave as the rounds or the grid, if any."""
    span = hints.result_span
    return None if span is None else [each for each in range(sheet.width) if sheet.file_column(each) in span]


def under_pointed_header(sheet: Sheet, hints: Hints, kind: str) -> tuple[Sheet, Hints] | None:
    """The sheet with only titles above that header, and hints that name its columns by their titles.

    It is None if the user has pointed at no row of this sheet.
    """
    if hints.header_row is None or sheet.layout or not sheet.height:
        return None
    positions = list(sheet.positions)
    if hints.header_row == 0:
        fewest = min(FEWEST_CELLS, sheet.width)
        full_rows = (row for row, cells in enumerate(sheet.head) if sum(map(bool, cells)) >= fewest)
        top = first = next(full_rows, 0)
        titles = [""] * sheet.width
    elif hints.header_row - 1 in positions:
        top = positions.index(hints.header_row - 1)
        first = top + 1
        titles = [cell_at(sheet.row(top), column) for column in range(sheet.width)]
    else:
        return None
    column_of = {column_letters(sheet.file_column(column)): column for column in range(sheet.width)}
    named = dict(hints.columns)
    for hint in hints.columns_of(kind):
        if hint.theirs in column_of and hints.may_be_letter(hint.ours):
            named[hint.ours] = titles[column_of[hint.theirs]] = f"{hint.role} {hint.theirs}"
    above = range(top)[:_MOST_TITLES]
    rows = [*(title_lines([sheet.rows[row]]) for row in above), titles, *sheet.rows[first:]]
    row_at = [positions[row] for row in (*above, top)] + positions[first:]
    pointed = Sheet(sheet.source, rows, row_at=row_at, column_at=sheet.column_at)
    pointed.header_row = len(above)
    return pointed, replace(hints, columns=tuple(named.items()))
