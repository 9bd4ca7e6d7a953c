"""What a crosstable prints about each player: name, rating, ids, club and place."""

import math
import re

import numpy as np

from batch.model.findings import Finding, error, note
from batch.model.names import clean
from batch.model.tables import Entries, Event
from batch.readers.layouts.crosstable.table import Table
from batch.readers.options import Hints
from batch.readers.parsing import values
from batch.readers.parsing.headers import header_key
from batch.readers.parsing.name_cells import split_ratings
from batch.readers.parsing.name_columns import about_half_names
from batch.readers.parsing.vocabulary import PLACE_WORDS

#: 3, 3., =3, T3, 3rd or 3-5
_PLACE = re.compile(r"[=Tt]?[ -]?([0-9]{1,6})(?![0-9]).{0,8}")
_RATING_AND_ID = re.compile(r"([0-9]{3,4}(?:/[0-9]{1,2})?|unr\.?)(?:,? ([0-9]{7,8}))?(?!\w)", re.IGNORECASE)


def _note_choice(table: Table, role: str, taken: int, other: int) -> Finding:
    header = table.header
    message = f"{role.title()}s were taken from {header.describe(taken)}, not {header.describe(other)}."
    option = header.option(role, other)
    place = header.place(taken)
    return note("columns", place, message, "If the other is meant, name that column.", options=(option,))


def _choose_names(table: Table, findings: list[Finding]) -> None:
    """Of several columns of names, put first the one that tells most players apart."""
    columns = table.header.roles.get("name", [])
    if len(columns) > 1:
        columns.sort(key=lambda column: len(set(table.cells(column)) - {""}), reverse=True)
        if table.cells(columns[0]) != table.cells(columns[1]):
            findings.append(_note_choice(table, "name", columns[0], columns[1]))


def _filled_columns(table: Table, role: str) -> list[int]:
    columns = table.header.roles.get(role, [])
    return [column for column in columns if any(cell.strip("0 ") for cell in table.cells(column))]


def _rating_column(table: Table, findings: list[Finding], event: Event) -> int | None:
    header = table.header
    if "rating" in header.switched_off:
        return None
    plain = _filled_columns(table, "rating")
    named = _filled_columns(table, "named_rating")
    columns = plain or named
    if len({table.cells(column) for column in columns}) > 1:
        findings.append(header.ambiguity("rating", columns))
    elif plain and named:
        findings.append(_note_choice(table, "rating", plain[0], named[0]))
    elif not columns and "rating" not in header:
        panel = table.own_columns
        rows = [[""] * panel.start + header.sheet.rows[row][panel.start : panel.stop] for row in table.rows]
        event.findings += header.unused_ratings(["rating"], rows)
    return columns[0] if columns else header.get("rating")


def _read_ratings(table: Table, entries: Entries, column: int) -> None:
    ratings = []
    for player, text in enumerate(table.cells(column)):
        # US Chess prints the ratings before and after the event as 1900->1910.
        printed = values.parse_rating(text) or values.parse_rating(re.split("->|=>|→", text)[0])
        if printed is None:
            entries.fault[player] = values.bad_rating(table.place(player, column), text)
        ratings.append(printed or values.UNKNOWN_RATING)
    entries.rating[:] = [printed.rating for printed in ratings]
    entries.games[:] = [printed.games for printed in ratings]
    is_marked = np.array(list(map(values.is_national, table.cells(column))))
    entries.is_national[:] = is_marked | table.header.heads_national_ratings(column)


def _read_under_names(table: Table, entries: Entries) -> None:
    """A wall chart may have the rating and the id on the second row, under the name."""
    for player, text in enumerate(table.under(table.name_column)):
        found = _RATING_AND_ID.match(clean(text))
        if found and (printed := values.parse_rating(found[1])):
            entries.rating[player] = printed.rating
            entries.games[player] = printed.games
            entries.id[player] = found[2] or ""


def _read_ids(table: Table, entries: Entries, role: str, column: int) -> None:
    ids = list(map(values.parse_id, table.cells(column)))
    getattr(entries, role)[:] = ids
    for player, text in enumerate(ids):
        if values.is_broken_id(text):
            place = table.place(player, column)
            entries.fault[player] = values.unreadable(place, text, "id", "Type the id in full, as text.")


def _places(cells: tuple[str, ...]) -> list[float]:
    """In a table that is in order of place, a blank shares the place above."""
    matches = [_PLACE.fullmatch(clean(cell)) for cell in cells]
    places = [float(match[1]) if match and int(match[1]) else math.nan for match in matches]
    given = [place for place in places if not math.isnan(place)]
    if given == sorted(given):
        for player in range(1, len(places)):
            if cells[player].strip() in ("", "=", '"'):
                places[player] = places[player - 1]
    return places


def _place_column(table: Table) -> int | None:
    columns = table.header.roles.get("number", [])
    return next((column for column in columns if header_key(table.header.title(column)) in PLACE_WORDS), None)


def _check_names(table: Table, entries: Entries) -> None:
    for player, name in enumerate(table.names):
        if values.is_error_value(name):
            place = table.place(player, table.name_column)
            entries.fault[player] = values.unreadable(place, name, "name", "")
        elif not (name or entries.id[player] or entries.fide_id[player]):
            place = table.place(player, table.name_column)
            message = "This row has results but no name."
            entries.fault[player] = error("no-name", place, message, "Type the player's name.")


def table_entries(table: Table, findings: list[Finding], event: Event, hints: Hints) -> Entries:
    """What is noticed joins the findings of the file, or those of the event."""
    header = table.header
    _choose_names(table, findings)
    findings += about_half_names(header, [header.sheet.rows[row] for row in table.rows])
    entries = Entries.blank(len(table.rows))
    entries.row[:] = header.sheet.file_rows(np.array(table.rows))
    entries.column[:] = header.sheet.file_column(table.name_column)
    entries.name[:] = table.names
    if (column := _rating_column(table, findings, event)) is not None:
        _read_ratings(table, entries, column)
    else:
        rated, questions = split_ratings(table.names, header, table.name_column, hints)
        if rated:
            entries.name[:], entries.rating[:] = zip(*rated, strict=True)
        if np.isnan(entries.rating).all() and "rating" not in header.switched_off:
            _read_under_names(table, entries)
        if np.isnan(entries.rating).all():
            event.findings += questions
    for role in ("id", "fide_id"):
        if (column := header.get(role)) is not None:
            _read_ids(table, entries, role, column)
    for role in ("club", "federation", "sex", "birth_year"):
        if (column := header.get(role)) is not None:
            parse = values.parse_year if role == "birth_year" else clean
            getattr(entries, role)[:] = list(map(parse, table.cells(column)))
    if (column := _place_column(table)) is not None:
        entries.place[:] = _places(table.cells(column))
    _check_names(table, entries)
    return entries
