"""A file's cells for showing: those around a finding's place, or the top of a sheet."""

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
#: The top of a sheet has room for a header far down, and for an all-play-all of forty.
TOP_ROWS = 60
TOP_COLUMNS = 52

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
    #: How many rows there are in all.
    height: int = 0


# One file often has many faults, and is parsed once for all of them.
_sheets_of = lru_cache(1)(sheets_of)


def excerpt(path: Path, place: Place, hints: Hints, is_top: bool = False) -> Excerpt | None:
    """Of a place that names no row, the first few rows, or with `is_top` many. None if it cannot be read."""
    where = _CELL.fullmatch(place.cell)
    try:
        with opening(place.file):
            data = read_bytes(path, place.file)
        if where and where["kind"] == "line":
            marked = int(where["number"])
            text = decode(data, hints.encoding, place, [])
            return _of_lines(text, marked - ROWS_AROUND, marked + ROWS_AROUND)._replace(marked_row=marked)
        sheets = _sheets_of(data, place.file, hints)
        if not sheets:
            return _of_lines(decode(data, hints.encoding, place, []), 1, TOP_ROWS if is_top else FIRST_ROWS)
    except InputError:
        return None
    sheet = next((sheet for sheet in sheets if place.sheet in ("", sheet.source.sheet)), None)
    if sheet is None or not sheet.height:
        return None
    row, letters = (int(where["number"]), where["letters"] or "") if where else (None, "")
    size = (TOP_ROWS, TOP_COLUMNS) if is_top else (FIRST_ROWS, MOST_COLUMNS)
    cells = _of_cells(sheet, row, letters, *size)
    return cells._replace(sheets=tuple(each.source.sheet for each in sheets), height=sheet.height)


def _of_lines(text: str, first: int, last: int) -> Excerpt:
    lines = text.split("\n", last)[:last]
    first = max(first, 1)
    rows = [Row(number, [line[:LONGEST_CELL]]) for number, line in enumerate(lines[first - 1 :], first)]
    return Excerpt([], rows, height=text.count("\n"))


def _of_cells(
    sheet: Sheet, marked_row: int | None, marked_letters: str, most_rows: int, most_columns: int
) -> Excerpt:
    numbers = [row + 1 for row in sheet.row_at or range(sheet.height)]
    shown = list(range(min(most_rows, sheet.height)))
    if marked_row in numbers:
        middle = numbers.index(marked_row)
        shown = list(range(max(middle - ROWS_AROUND, 0), min(middle + ROWS_AROUND + 1, sheet.height)))
        # The header is likely to be the first of the fullest rows at the top.
        top = range(min(FIRST_ROWS, middle + 1))
        header = max(top, key=lambda row: sum(map(bool, sheet.row(row))))
        shown = sorted({header, *shown})
    width = max(len(sheet.row(row)) for row in shown)
    letters = [column_letters(sheet.file_column(column)) for column in range(width)]
    first = max(letters.index(marked_letters) + 1 - most_columns, 0) if marked_letters in letters else 0
    columns = letters[first : first + most_columns]
    rows = []
    for row in shown:
        cells = [cell[:LONGEST_CELL] for cell in sheet.row(row)[first : first + most_columns]]
        rows.append(Row(numbers[row], cells + [""] * (len(columns) - len(cells))))
    marked_column = columns.index(marked_letters) if marked_letters in columns else None
    return Excerpt(columns, rows, marked_row, marked_column)
