"""A sheet as a rating list."""

import re

import numpy as np

from batch.model.arrays import Array, filled, objects
from batch.model.days import UNDATED, mid_year, years_of
from batch.model.findings import MOST_OF_A_KIND, column_letters, error, note, some, warning
from batch.model.list_columns import AS_TYPED
from batch.model.names import clean, clean_all, full_name, id_key
from batch.model.players import RatingState
from batch.model.rating_list import BELONGS_TO, Identities, ListCells, RatingList
from batch.readers.cells.sheet import CodedColumn
from batch.readers.options import Hints
from batch.readers.parsing import values
from batch.readers.parsing.dates import parse_dates
from batch.readers.parsing.headers import Header
from batch.readers.rating_list.header import choose_columns, player_rows
from batch.readers.rating_list.values import KINDS
from batch.rules.system import Rules


class _ListReader:
    def __init__(self, header: Header, rules: Rules, hints: Hints) -> None:
        self.header, self.sheet, self.rules, self.hints = header, header.sheet, rules, hints
        self.findings = choose_columns(header, rules, hints)
        self.rows = player_rows(header, self.findings)

    def column(self, role: str) -> CodedColumn:
        return self.sheet.column(self.header.roles[role][0], self.rows)

    def refuse(self, role: str, bad: Array, remedy: str, what: str = "") -> None:
        column, what = self.header.roles[role][0], what or role.replace("_", " ")
        for row in self.rows[bad][:MOST_OF_A_KIND]:
            text = self.sheet.row(row)[column]
            self.findings.append(values.unreadable(self.sheet.place(row, column), text, what, remedy))

    def _texts(self, role: str) -> Array:
        column = self.column(role)
        texts = clean_all([values.unescaped(text) if text[:1] == "'" else text for text in column.values])
        if role != "club":
            broken = (text[:1] in "#E=" and values.is_error_value(text) for text in texts)
            self.refuse(role, column.spread(broken, bool), "")
        return column.spread(texts)

    def _days(self, role: str) -> Array:
        """0 where a cell is no date. Only US Chess looks at the day of a birth."""
        column = self.column(role)
        dates = parse_dates(column.values, self.hints.date_order)
        if role == "last_played" or self.rules.system.federation == "US Chess":
            self.findings += dates.findings(self.sheet.place(self.header.row, self.header.roles[role][0]))
        return column.spread((day or 0 for day in dates.days), np.int32)

    def _names(self) -> Array:
        """A name may be in two columns, and then "Name" is whichever part the other is not."""
        parts = {
            role: self._texts(role) for role in ("last_name", "name", "first_name") if role in self.header
        }
        # A list that we wrote has the whole name in `name`, and the user's own columns after `last_event`.
        last_event = self.header.get("last_event")
        is_ours = last_event is not None and any(self.header.roles[role][0] > last_event for role in parts)
        if "name" in parts and (len(parts) == 3 or is_ours):
            return parts["name"]
        if len(parts) == 2:
            return objects(map(full_name, *parts.values()))
        return next(iter(parts.values()), filled(len(self.rows), ""))

    def _ids(self, role: str) -> Array:
        column = self.column(role)
        ids = [text if text.isdigit() and text[0] != "0" else values.parse_id(text) for text in column.values]
        self.refuse(role, column.spread(map(values.is_broken_id, ids), bool), "Type it in full, as text.")
        if len(set(map(id_key, ids))) < len(self.rows):
            self._repeated_ids(role, column.spread(ids))
        return column.spread(ids)

    def people(self) -> Identities:
        people = Identities.blank(len(self.rows))
        people.name = self._names()
        for role in ("id", "fide_id", "aliases", "club", "last_event"):
            if role in self.header:
                setattr(people, role, self._ids(role) if role.endswith("id") else self._texts(role))
        if "last_played" in self.header:
            people.last_played = self._days("last_played")
            self.refuse("last_played", people.last_played == 0, "Write it as 2026-03-14.", "date")
        return people

    def _repeated_ids(self, role: str, ids: Array) -> None:
        seen: dict[str, int] = {}
        column = self.header.roles[role][0]
        for at in np.flatnonzero(ids != "").tolist():
            if (first := seen.setdefault(id_key(ids[at]), at)) != at and len(self.findings) < MOST_OF_A_KIND:
                message = f"The id {ids[at]} is in {self.sheet.place(self.rows[first], column).cell} too."
                remedy = "Keep one row for each player, and one player for each id."
                self.findings.append(
                    error("repeated-id", self.sheet.place(self.rows[at], column), message, remedy)
                )

    def players(self) -> RatingState:
        players = RatingState.unrated(len(self.rows))
        for role in (role for role in KINDS if role in self.header):
            column, target = self.column(role), getattr(players, role)
            parsed = list(map(KINDS[role].parse, column.values))
            self.refuse(role, column.spread((value is None for value in parsed), bool), KINDS[role].remedy)
            readable = (target[0] if value is None else value for value in parsed)
            target[:] = column.spread(readable, target.dtype.type)
        if "rating" in self.header:
            counts = self.column("rating").map(lambda text: (values.parse_rating(text) or (0, 0))[1], float)
            players.games = np.where(np.isnan(players.games), counts, players.games)
        for role in (role for role in ("birth_year", "birth_date") if role in self.header):
            self._births(role, players)
        return players

    def _births(self, role: str, players: RatingState) -> None:
        column = self.column(role)
        days, years = self._days(role), column.map(values.parse_year, float)
        exact = (days != 0) & (days != UNDATED)
        years = np.where(np.isnan(years) & exact, years_of(np.where(exact, days, UNDATED)), years)
        days = np.where(exact, days, column.map(lambda text: mid_year(values.parse_year(text)), float))
        known = ~np.isnan(years)
        players.birth_year[known], players.birth_day[known] = years[known], days[known]
        if self.rules.system.uses_age(self.rules):
            blank = column.map(lambda text: not text.strip("0-–?./ "), bool)
            self.refuse(role, ~known & ~blank, "Write it as 1990 or 1990-05-17.")

    def check_sorted_together(self, names: Array) -> None:
        """Refuse hidden cells that were left behind when the rest of the list was sorted."""
        column = self.header.cells.index(BELONGS_TO)
        noted = self.sheet.column(column, self.rows).map(clean)
        is_anothers = (noted != names) & np.fromiter(map(set(names).__contains__, noted), bool, len(noted))
        for at in np.flatnonzero(is_anothers & (noted != ""))[:1]:
            message = f"The hidden cells in the row of {names[at]} are those of {noted[at]}."
            remedy = "Undo the sorting. Then select whole rows, and sort again."
            self.findings.append(
                error("sorted-apart", self.sheet.place(self.rows[at], column), message, remedy)
            )

    def cells(self) -> ListCells:
        header = self.header
        columns = {role: columns[0] for role, columns in header.roles.items()}
        if BELONGS_TO in header.cells:
            columns[BELONGS_TO] = header.cells.index(BELONGS_TO)
        return ListCells(
            header_row=int(self.sheet.file_rows(np.array([header.row]))[0]),
            rows=self.sheet.file_rows(self.rows),
            columns={role: self.sheet.file_column(column) for role, column in columns.items()},
            switched_off=frozenset(header.switched_off),
        )

    def own_columns(self, is_csv: bool) -> tuple[dict[str, Array], dict[str, str]]:
        header = self.header
        ours = {columns[0] for role, columns in header.roles.items() if role not in AS_TYPED}
        kept = {header.roles[role][0]: role for role in AS_TYPED if role in header}
        own: dict[str, Array] = {}
        roles = {}
        for at in (at for at in range(self.sheet.width) if at not in ours or at in kept):
            column, title = self.sheet.column(at, self.rows), values.unescaped(header.title(at))
            if title == BELONGS_TO:
                continue
            if not title and not any(text.strip() for text in column.values):
                continue
            follows_rating = not title and at - 1 == header.get("rating")
            if follows_rating and all(re.fullmatch("[0-9]{0,6}", text) for text in column.values):
                message = "Numbers with no header follow the rating. Commas in ratings may have split them."
                place = self.sheet.place(header.row, at)
                self.findings.append(warning("unused-column", place, message, "Check the file."))
            title = title or f"column {column_letters(self.sheet.file_column(at))}"
            while title in own:
                title += " (2)"
            own[title] = column.map(values.unescaped if is_csv else str)
            if at in kept:
                roles[kept[at]] = title
        return own, roles


def read_list(header: Header, rules: Rules, hints: Hints, is_csv: bool) -> RatingList:
    reader = _ListReader(header, rules, hints)
    people, players = reader.people(), reader.players()
    if BELONGS_TO in header.cells:
        reader.check_sorted_together(people.name)
    own, own_roles = reader.own_columns(is_csv)
    findings, sheet = reader.findings, header.sheet
    taken = {role: header.title(columns[0]) for role, columns in header.roles.items()}
    shown = some((role if title == role else f'{role} from "{title}"' for role, title in taken.items()), 30)
    findings.append(note("columns", sheet.place(), f"Columns taken from the rating list: {shown}."))
    if "rating" not in header:
        findings += header.unused_ratings("rating", sheet.head[header.row + 1 :])
    present = frozenset(role for role in header.roles if role not in AS_TYPED)
    return RatingList(
        people, players, present, own, own_roles, sheet.source, findings, header.hints_used, reader.cells()
    )
