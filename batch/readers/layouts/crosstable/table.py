"""One crosstable of a sheet: its players' rows, read by column."""

import re
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from batch.model.findings import Finding, Place, error, note
from batch.model.names import clean, clean_all, full_name
from batch.model.tables import Entries
from batch.readers.layouts.crosstable.result_columns import Results
from batch.readers.parsing import values
from batch.readers.parsing.headers import Header, header_key


@dataclass
class Table:
    header: Header
    results: Results
    top: int  # the header's first row, or the row after the section above where they share a header
    rows: list[int] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    @property
    def name_column(self) -> int:
        return (self.header.roles.get("name") or self.header.roles["last_name"])[0]

    @cached_property
    def _columns(self) -> list[tuple[str, ...]]:
        rows = [self.header.sheet.rows[at] for at in self.rows]
        width = max(map(len, rows))
        return list(zip(*(row + [""] * (width - len(row)) for row in rows), strict=True))

    def cells(self, column: int) -> tuple[str, ...]:
        return self._columns[column] if column < len(self._columns) else ("",) * len(self.rows)

    def joined(self, columns: tuple[int, ...]) -> tuple[str, ...]:
        """Swiss-Manager splits a round into opponent, colour and result."""
        if len(columns) == 1:
            return self.cells(columns[0])
        return tuple(" ".join(parts).strip() for parts in zip(*map(self.cells, columns), strict=True))

    @cached_property
    def names(self) -> list[str]:
        names = clean_all([values.unescaped(name) for name in self.cells(self.name_column)])
        first, last = self.header.get("first_name"), self.header.get("last_name")
        if first is not None:
            lasts, firsts = names, clean_all(self.cells(first))
        elif last is not None and last != self.name_column:
            # Beside "Apellidos", "Nombre" is the first name.
            lasts, firsts = clean_all(self.cells(last)), names
        else:
            return names
        for at, title in enumerate(self.header.cells):
            if header_key(title) == "tussenvoegsel":
                lasts = clean_all([" ".join(parts) for parts in zip(self.cells(at), lasts, strict=True)])
        return list(map(full_name, lasts, firsts))

    def number_columns(self) -> list[int]:
        unnamed = [at for at in range(self.name_column) if not self.header.title(at)]
        return self.header.roles.get("number", []) + unnamed

    def numberings(self) -> list[dict[int, int]]:
        """The ways in which an opponent's number could name a row. The likeliest comes first."""
        found = []
        for column in self.number_columns() + self.header.roles.get("id", []):
            numbers = [values.parse_whole(cell) or at + 1 for at, cell in enumerate(self.cells(column))]
            if len(set(numbers)) == len(numbers):
                found.append({number: at for at, number in enumerate(numbers)})
        found.append({at + 1: at for at in range(len(self.rows))})
        return [index for at, index in enumerate(found) if index not in found[:at]]


def _note_choice(table: Table, role: str, taken: int, other: int) -> None:
    header = table.header
    message = f"{role.title()}s were taken from {header.describe(taken)}, not {header.describe(other)}."
    remedy = f"For the other, pass {header.option(role, other)}."
    table.findings.append(note("columns", header.sheet.place(header.row, taken), message, remedy))


def _choose_names(table: Table) -> None:
    """Of several columns of names, the one that tells most players apart."""
    columns = table.header.roles.get("name", [])
    if len(columns) > 1:
        columns.sort(key=lambda at: -len(set(table.cells(at)) - {""}))
        if table.cells(columns[0]) != table.cells(columns[1]):
            _note_choice(table, "name", columns[0], columns[1])


def _rating_column(table: Table) -> int | None:
    header = table.header
    plain, named = (
        [at for at in header.roles.get(role, []) if any(cell.strip("0 ") for cell in table.cells(at))]
        for role in ("rating", "named_rating")
    )
    columns = [] if "rating" in header.switched_off else plain or named
    if len({table.cells(column) for column in columns}) > 1:
        table.findings.append(header.ambiguity("rating", columns))
    elif plain and named:
        _note_choice(table, "rating", plain[0], named[0])
    elif not columns and "rating" not in header:
        table.findings += header.unused_ratings("rating", [header.sheet.rows[at] for at in table.rows[:50]])
    return columns[0] if columns else header.get("rating")


def _before_arrow(text: str) -> tuple[float, float] | None:
    """US Chess prints the ratings before and after the event as 1900->1910."""
    return values.parse_rating(re.split("->|=>|→", text)[0])


def table_entries(table: Table) -> Entries:
    header, sheet, entries = table.header, table.header.sheet, Entries.blank(len(table.rows))

    def place(player: int, column: int) -> Place:
        return sheet.place(table.rows[player], column)

    _choose_names(table)
    entries.row[:] = sheet.file_rows(np.array(table.rows))
    entries.column[:] = sheet.file_column(table.name_column)
    entries.name[:] = table.names
    if (column := _rating_column(table)) is not None:
        ratings = [values.parse_rating(text) or _before_arrow(text) for text in table.cells(column)]
        entries.rating[:], entries.games[:] = zip(*(r or (np.nan, np.nan) for r in ratings), strict=True)
        for at in (at for at, rating in enumerate(ratings) if rating is None):
            entries.fault[at] = values.bad_rating(place(at, column), table.cells(column)[at])
    for role in ("id", "fide_id"):
        if (column := header.get(role)) is not None:
            getattr(entries, role)[:] = ids = list(map(values.parse_id, table.cells(column)))
            for at in (at for at, text in enumerate(ids) if values.is_broken_id(text)):
                remedy = "Type the id in full, as text."
                entries.fault[at] = values.unreadable(place(at, column), ids[at], "id", remedy)
    if (column := header.get("club")) is not None:
        entries.club[:] = list(map(clean, table.cells(column)))
    if (column := header.get("birth_year")) is not None:
        entries.birth_year[:] = list(map(values.parse_year, table.cells(column)))
    for at, name in enumerate(table.names):
        if values.is_error_value(name):
            entries.fault[at] = values.unreadable(place(at, table.name_column), name, "name", "")
        elif not (name or entries.id[at] or entries.fide_id[at]):
            message, remedy = "This row has results but no name.", "Type the player's name."
            entries.fault[at] = error("no-name", place(at, table.name_column), message, remedy)
    return entries
