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

_CELL = re.compile(r"(?:(?P<letters>[A-Z]+)|row |line )(?P<number>[0-9]+)")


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
    marked = int(where["number"]) if where else None
    most_rows, most_columns = (TOP_ROWS, TOP_COLUMNS) if is_top else (FIRST_ROWS, MOST_COLUMNS)
    try:
        with opening(place.file):
            data = read_bytes(path, place.file)
        sheets = [] if place.cell.startswith("line") else _sheets_of(data, place.file, hints)
        if not sheets:
            return _of_lines(decode(data, hints.encoding, place, []), marked, most_rows)
    except InputError:
        return None
    sheet = next((sheet for sheet in sheets if place.sheet in ("", sheet.source.sheet)), None)
    if sheet is None or not sheet.height:
        return None
    numbers = [row + 1 for row in sheet.positions]
    shown = _around(sheet, numbers.index(marked)) if marked in numbers else range(sheet.height)[:most_rows]
    width = max(len(sheet.row(row)) for row in shown)
    letters = [column_letters(sheet.file_column(column)) for column in range(width)]
    column = letters.index(where["letters"]) if where and where["letters"] in letters else None
    first = max((column or 0) + 1 - most_columns, 0)
    across = range(width)[first : first + most_columns]
    return Excerpt(
        columns=[letters[each] for each in across],
        rows=[Row(numbers[row], _cells(sheet.row(row), across)) for row in shown],
        marked_row=marked,
        marked_column=None if column is None else column - first,
        sheets=tuple(each.source.sheet for each in sheets),
        height=sheet.height,
    )


def _of_lines(text: str, marked: int | None, most_rows: int) -> Excerpt:
    first, last = (max(marked - ROWS_AROUND, 1), marked + ROWS_AROUND) if marked else (1, most_rows)
    lines = text.split("\n", last)[first - 1 : last]
    rows = [Row(number, [line[:LONGEST_CELL]]) for number, line in enumerate(lines, first)]
    return Excerpt([], rows, marked, height=text.count("\n"))


def _around(sheet: Sheet, middle: int) -> list[int]:
    """The rows near this one, and the header, which is likely to be the first of the fullest at the top."""
    header = max(range(min(FIRST_ROWS, middle + 1)), key=lambda row: sum(map(bool, sheet.row(row))))
    return sorted({header, *range(sheet.height)[max(middle - ROWS_AROUND, 0) : middle + ROWS_AROUND + 1]})


def _cells(row: list[str], columns: range) -> list[str]:
    return [row[column][:LONGEST_CELL] if column < len(row) else "" for column in columns]
