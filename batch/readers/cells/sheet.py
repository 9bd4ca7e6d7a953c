"""A sheet of cells, each held as text, by rows or by columns."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, time, timedelta
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from batch.model.arrays import Array, objects
from batch.model.findings import Finding, Place
from batch.model.tables import Doubt, Source, Tables
from batch.readers.limits import MOST_COLUMNS, too_wide

#: A header is looked for in this many rows.
HEAD_ROWS = 200
#: Stands in a cell whose formula was saved without its value.
UNCOMPUTED = "#UNCOMPUTED!"
#: The signs that a workbook can have on a row.
HIDDEN = "hidden"
STRUCK_OUT = "struck out"

#: Row, column and text. It is a plain tuple, since a sheet can have millions.
PlacedCell = tuple[int, int, str]


class CodedColumn(NamedTuple):
    """A column as its distinct values, and each row's position among them. Each value is parsed once."""

    codes: Array
    values: list[str]

    @classmethod
    def of(cls, cells: Iterable[str]) -> "CodedColumn":
        seen: dict[str, int] = {}
        codes = [seen.setdefault(cell, len(seen)) for cell in cells]
        return cls(np.array(codes, np.int32), list(seen))

    def take(self, rows: Array | slice) -> "CodedColumn":
        """These rows, with only the values that they use."""
        codes = self.codes[rows]
        used = np.zeros(len(self.values), bool)
        used[codes] = True
        if used.all():
            return CodedColumn(codes, self.values)
        new_code = np.cumsum(used, dtype=np.int32) - 1
        return CodedColumn(new_code[codes], objects(self.values)[used].tolist())

    def spread(self, parsed: Iterable[Any], dtype: type = object) -> Array:
        """An array with an item for each row, from `parsed`, which has one for each distinct value."""
        column: Array = np.fromiter(parsed, dtype, len(self.values))[self.codes]
        return column

    def map(self, parse: Callable[[str], Any], dtype: type = object) -> Array:
        """Each row's cell, parsed."""
        return self.spread(map(parse, self.values), dtype)

    def text(self, row: int) -> str:
        return self.values[int(self.codes[row])]


def paired(first: CodedColumn, second: CodedColumn, join: Callable[[str, str], str]) -> CodedColumn:
    """Two columns as one. `join` is called once for each distinct pair of cells."""
    size = len(second.values)
    pairs, codes = np.unique(first.codes.astype(np.int64) * size + second.codes, return_inverse=True)
    texts = [join(first.values[pair // size], second.values[pair % size]) for pair in pairs.tolist()]
    return CodedColumn(codes.astype(np.int32), texts)


def _is_data(cells: list[str]) -> bool:
    return cells[0].isdigit() and cells[-1][:1].isdigit() and cells[len(cells) // 2][:1].isdigit()


class Sheet:
    """Cells, given as rows, which may differ in length, or as columns.

    Where blank ones were left out, `row_at` and `column_at` give each row's and column's place in the file.
    """

    def __init__(
        self,
        source: Source,
        rows: list[list[str]] | None = None,
        columns: list[CodedColumn] | None = None,
        row_at: Sequence[int] | None = None,
        column_at: Sequence[int] | None = None,
    ) -> None:
        self.source = source
        self._rows = rows or []
        self._columns = columns
        self.row_at = row_at
        self.column_at = column_at
        self.is_hidden = False
        #: The text that the cells were cut from, if it may as well be typed lines.
        self.text = ""
        #: The name of its layout, where the program that wrote the file leaves no doubt.
        self.layout: str | None = None
        #: The row that the user has pointed at as the header.
        self.header_row: int | None = None
        #: What was noticed while the file was turned into cells.
        self.findings: list[Finding] = []
        #: What the rest of the file puts in doubt. Each is given the sheet's tables, once they are read.
        self.doubts: list[Callable[[Tables], Iterable[Doubt]]] = []
        #: By the file's rows: what speaks against rating a row's games, such as HIDDEN, and their speed.
        self.signs: dict[int, str] = {}
        self.speeds: dict[int, str] = {}
        self.height = len(columns[0].codes) if columns else len(self._rows)
        self.width = len(columns) if columns else max(map(len, self._rows), default=0)

    @classmethod
    def of_rows(cls, source: Source, rows: list[list[str]]) -> "Sheet":
        """A sheet of these rows. If it is too wide, what is blank is left out."""
        sheet = cls(source, rows)
        if sheet.width <= MOST_COLUMNS:
            return sheet
        cells = ((row, column, text) for row, texts in enumerate(rows) for column, text in enumerate(texts))
        return cls.of_cells(source, cells)

    @classmethod
    def of_cells(cls, source: Source, cells: Iterable[PlacedCell]) -> "Sheet":
        """A sheet of these cells, without the rows and columns that are blank."""
        texts_of_row: dict[int, dict[int, str]] = {}
        used_columns: set[int] = set()
        for row, column, text in cells:
            if text:
                texts_of_row.setdefault(row, {})[column] = text
                used_columns.add(column)
                if len(used_columns) > MOST_COLUMNS:
                    raise too_wide(source.place())
        row_at = sorted(texts_of_row)
        column_at = sorted(used_columns)
        rows = []
        for row in row_at:
            texts = texts_of_row[row]
            width = bisect_right(column_at, max(texts))
            rows.append([texts.get(column, "") for column in column_at[:width]])
        return cls(source, rows, row_at=row_at, column_at=column_at)

    def row(self, row: int) -> list[str]:
        return [column.text(row) for column in self._columns] if self._columns else self._rows[row]

    @cached_property
    def head(self) -> list[list[str]]:
        """The rows in which a header is looked for."""
        return [self.row(row) for row in range(min(self.height, HEAD_ROWS))]

    @cached_property
    def possible_headers(self) -> list[int]:
        """The rows of `head` but those with figures at both ends and in the middle."""
        return [row for row, cells in enumerate(self.head) if not (cells and _is_data(cells))]

    @cached_property
    def rows(self) -> list[list[str]]:
        if self._columns:
            texts = (column.map(str).tolist() for column in self._columns)
            return [list(row) for row in zip(*texts, strict=True)]
        return self._rows

    def column(self, column: int, rows: Array | slice) -> CodedColumn:
        """These rows of one column. A row that is too short gives a blank."""
        if self._columns:
            return self._columns[column].take(rows)
        picked = self._rows[rows] if isinstance(rows, slice) else [self._rows[row] for row in rows.tolist()]
        return CodedColumn.of([row[column] if column < len(row) else "" for row in picked])

    @property
    def positions(self) -> Sequence[int]:
        """Where each row stands in the file."""
        return self.row_at or range(self.height)

    def file_rows(self, rows: Array) -> Array:
        """Where these rows stand in the file."""
        if self.row_at is not None:
            rows = np.array(self.row_at)[rows]
        return rows.astype(np.int32)

    def position(self, file_row: int) -> int:
        """Which row of the sheet stands there in the file."""
        return bisect_left(self.positions, file_row, hi=self.height - 1)

    def file_column(self, column: int) -> int:
        """Where this column stands in the file."""
        return column if self.column_at is None or column < 0 else self.column_at[column]

    def place(self, row: int = -1, column: int = -1) -> Place:
        """The place in the file of a cell, of a row, or of the whole sheet."""
        if self.row_at is not None and row >= 0:
            row = self.row_at[row]
        return self.source.place(int(row), self.file_column(int(column)))


#: What a file holds: sheets for the layouts to read, or the tables of a format with a grammar of its own.
Content = Tables | list[Sheet]


def cell_text(value: object) -> str:
    """A workbook's or a DataFrame's value, in the one spelling that the readers expect."""
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.15g}"
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ", "seconds")
    if isinstance(value, timedelta):
        hours, minutes = divmod(round(value.total_seconds() / 60), 60)
        return f"{hours:02}:{minutes:02}"
    if isinstance(value, time):
        return value.isoformat("seconds" if value.second else "minutes")
    return "" if value is None else str(value)
