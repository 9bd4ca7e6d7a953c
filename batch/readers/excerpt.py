"""The rows around a finding's place, for showing it."""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from batch.model.findings import InputError, Place, column_letters
from batch.readers.cells.encoding import decode
from batch.readers.cells.files import opening, read_bytes
from batch.readers.cells.sheet import Sheet
from batch.readers.event_file import sheets_of
from batch.readers.options import Hints

#: So many rows are shown on each side of the place, and so many of a sheet that is meant as a whole.
ROWS_AROUND = 2
FIRST_ROWS = 6
#: So many columns are shown, with the marked one among them.
MOST_COLUMNS = 20
LONGEST_CELL = 160

_CELL = re.compile(r"(?:(?P<letters>[A-Z]+)|(?P<kind>row|line) )(?P<number>[0-9]+)")


class Row(NamedTuple):
    #: As the file counts it, from 1.
    number: int
    cells: list[str]


class Excerpt(NamedTuple):
    #: The letters of the columns that are shown. Lines of text have none.
    columns: list[str]
    rows: list[Row]
    #: The number of the marked row, and the position in `columns` of the marked cell.
    marked_row: int | None = None
    marked_column: int | None = None
    #: The names of all the file's sheets.
    sheets: tuple[str, ...] = ()


# One file often has many faults, and is parsed once for all of them.
_sheets_of = lru_cache(1)(sheets_of)


def excerpt(path: Path, place: Place, hints: Hints) -> Excerpt | None:
    """Of a place that names no row, the first rows. None if the file cannot be read."""
    where = _CELL.fullmatch(place.cell)
    try:
        with opening(place.file):
            data = read_bytes(path, place.file)
        if where and where["kind"] == "line":
            return _of_lines(decode(data, hints.encoding, place, []), int(where["number"]))
        sheets = _sheets_of(data, place.file, hints)
    except InputError:
        return None
    sheet = next((sheet for sheet in sheets if place.sheet in ("", sheet.source.sheet)), None)
    if sheet is None or not sheet.height:
        return None
    row, letters = (int(where["number"]), where["letters"] or "") if where else (None, "")
    return _of_cells(sheet, row, letters)._replace(sheets=tuple(each.source.sheet for each in sheets))


def _of_lines(text: str, marked: int) -> Excerpt:
    lines = text.split("\n", marked + ROWS_AROUND)[: marked + ROWS_AROUND]
    first = max(marked - ROWS_AROUND, 1)
    rows = [Row(number, [line[:LONGEST_CELL]]) for number, line in enumerate(lines[first - 1 :], first)]
    return Excerpt([], rows, marked)


def _of_cells(sheet: Sheet, marked_row: int | None, marked_letters: str) -> Excerpt:
    numbers = [row + 1 for row in sheet.row_at or range(sheet.height)]
    shown = list(range(min(FIRST_ROWS, sheet.height)))
    if marked_row in numbers:
        middle = numbers.index(marked_row)
        shown = list(range(max(middle - ROWS_AROUND, 0), min(middle + ROWS_AROUND + 1, sheet.height)))
        # The header is likely to be the first of the fullest rows at the top.
        top = range(min(FIRST_ROWS, middle + 1))
        header = max(top, key=lambda row: sum(map(bool, sheet.row(row))))
        shown = sorted({header, *shown})
    width = max(len(sheet.row(row)) for row in shown)
    letters = [column_letters(sheet.file_column(column)) for column in range(width)]
    first = max(letters.index(marked_letters) + 1 - MOST_COLUMNS, 0) if marked_letters in letters else 0
    columns = letters[first : first + MOST_COLUMNS]
    rows = []
    for row in shown:
        cells = [cell[:LONGEST_CELL] for cell in sheet.row(row)[first : first + MOST_COLUMNS]]
        rows.append(Row(numbers[row], cells + [""] * (len(columns) - len(cells))))
    marked_column = columns.index(marked_letters) if marked_letters in columns else None
    return Excerpt(columns, rows, marked_row, marked_column)
