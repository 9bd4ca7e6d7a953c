"""The people of a crosstable: one entry for each row."""

import re

import numpy as np

from batch.model.findings import Place, error, note
from batch.model.names import clean
from batch.model.tables import Entries
from batch.readers import values
from batch.readers.layouts.player_rows import Table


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
