"""A sheet of cells, each held as text, by rows or by columns."""

import math
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, time, timedelta
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from batch.model.arrays import Array, objects
from batch.model.findings import Place
from batch.model.tables import Source
from batch.readers.limits import MOST_COLUMNS, too_wide

#: A header is looked for in this many rows.
HEAD_ROWS = 200
#: Stands in a cell whose formula was saved without its value.
UNCOMPUTED = "#UNCOMPUTED!"


class CodedColumn(NamedTuple):
    """A column as its distinct values, and each row's position among them. Each value is parsed once."""

    codes: Array
    values: list[str]

    @classmethod
    def of(cls, cells: Iterable[str]) -> "CodedColumn":
        seen: dict[str, int] = {}
        return cls(np.array([seen.setdefault(cell, len(seen)) for cell in cells], np.int32), list(seen))

    def take(self, rows: Array | slice) -> "CodedColumn":
        """These rows, with only the values that they use."""
        codes = self.codes[rows]
        used = np.zeros(len(self.values), bool)
        used[codes] = True
        if used.all():
            return CodedColumn(codes, self.values)
        return CodedColumn((np.cumsum(used, dtype=np.int32) - 1)[codes], objects(self.values)[used].tolist())

    def spread(self, parsed: Iterable[Any], dtype: type = object) -> Array:
        """One item for each value, as one for each row."""
        column: Array = np.fromiter(parsed, dtype, len(self.values))[self.codes]
        return column

    def map(self, parse: Callable[[str], Any], dtype: type = object) -> Array:
        return self.spread(map(parse, self.values), dtype)

    def text(self, row: int) -> str:
        return self.values[int(self.codes[row])]


class Sheet:
    """Rows may differ in length. `row_at` and `column_at` give their places in the file, if not their own."""

    def __init__(
        self,
        source: Source,
        rows: list[list[str]] | None = None,
        columns: list[CodedColumn] | None = None,
        row_at: Sequence[int] | None = None,
        column_at: Sequence[int] | None = None,
    ) -> None:
        self.source, self._rows, self._columns = source, rows, columns
        self.row_at, self.column_at = row_at, column_at
        self.height = len(columns[0].codes) if columns else len(rows or ())
        self.width = len(columns) if columns else max(map(len, rows or ()), default=0)

    @classmethod
    def of_rows(cls, source: Source, rows: list[list[str]]) -> "Sheet":
        sheet = cls(source, rows)
        if sheet.width <= MOST_COLUMNS:
            return sheet
        return cls.of_cells(
            source, ((r, c, cell) for r, row in enumerate(rows) for c, cell in enumerate(row))
        )

    @classmethod
    def of_cells(cls, source: Source, cells: Iterable[tuple[int, int, str]]) -> "Sheet":
        """From (row, column, text), leaving out the rows and columns that are blank."""
        found: dict[int, dict[int, str]] = {}
        used: set[int] = set()
        for row, column, text in cells:
            if text:
                found.setdefault(row, {})[column] = text
                used.add(column)
                if len(used) > MOST_COLUMNS:
                    raise too_wide(source.place())
        row_at, column_at = sorted(found), sorted(used)
        reach = {column: at + 1 for at, column in enumerate(column_at)}
        rows = [[found[r].get(c, "") for c in column_at[: reach[max(found[r])]]] for r in row_at]
        return cls(source, rows, row_at=row_at, column_at=column_at)

    def row(self, at: int) -> list[str]:
        return [column.text(at) for column in self._columns] if self._columns else self.rows[at]

    @cached_property
    def head(self) -> list[list[str]]:
        return (
            [self.row(at) for at in range(min(self.height, HEAD_ROWS))]
            if self._columns
            else self.rows[:HEAD_ROWS]
        )

    @cached_property
    def rows(self) -> list[list[str]]:
        if self._columns:
            return [list(row) for row in zip(*(c.map(str).tolist() for c in self._columns), strict=True)]
        return self._rows or []

    def column(self, at: int, rows: Array | slice) -> CodedColumn:
        if self._columns:
            return self._columns[at].take(rows)
        picked = self.rows[rows] if isinstance(rows, slice) else [self.rows[row] for row in rows.tolist()]
        return CodedColumn.of([row[at] if at < len(row) else "" for row in picked])

    def file_rows(self, rows: Array) -> Array:
        return (rows if self.row_at is None else np.array(self.row_at)[rows]).astype(np.int32)

    def file_column(self, column: int) -> int:
        return column if self.column_at is None or column < 0 else self.column_at[column]

    def place(self, row: int = -1, column: int = -1) -> Place:
        row = row if self.row_at is None or row < 0 else self.row_at[row]
        return self.source.place(int(row), self.file_column(int(column)))


def cell_text(value: object) -> str:
    """A workbook's or a DataFrame's value, in the one spelling that the readers expect."""
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.15g}"
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ", "seconds")
    if isinstance(value, timedelta):
        return "{:02}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    if isinstance(value, time):
        return value.isoformat("seconds" if value.second else "minutes")
    if isinstance(value, date):
        return value.isoformat()
    return "" if value is None else str(value)
