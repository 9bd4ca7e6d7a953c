"""A sheet as a rating list."""

import re

import numpy as np

from batch.columns import Array, objects
from batch.days import UNDATED, mid_year, years_of
from batch.findings import MOST_OF_A_KIND, Finding, column_letters, error, note, some, warning
from batch.hints import Hints
from batch.names import clean, clean_all, id_key
from batch.readers import values
from batch.readers.cells.sheet import Coded, Sheet
from batch.readers.dates import parse_dates
from batch.readers.headers import Header, header_key, is_total, stacked
from batch.readers.layouts.player_rows import full_name
from batch.readers.list_values import KINDS
from batch.readers.vocabulary import RATING_LIST
from batch.roster import People, Roster
from batch.rules.shape import Players, Rules

#: Read, but written back as they came.
AS_TEXT = (
    "club",
    "sex",
    "federation",
    "fide_rating",
    "category",
    "birth_year",
    "birth_date",
    "first_name",
    "last_name",
)
#: Words that a club may well use for something else. They are ours only under rules that need them.
_BY_RULES = ("history", "wins", "draws", "events", "pool", "rd", "volatility")
_WHO = ("name", "last_name", "id", "fide_id")


def speed_of(rules: Rules) -> str:
    """Which of a federation's three ratings these rules are for."""
    return str(rules.settings.get("list", rules.settings["time_control"])).replace("any", "standard")


def find_list_header(sheet: Sheet, hints: Hints) -> Header | None:
    """The first of the rows that name most of our columns, among them the player's."""
    headers = []
    for row, cells in enumerate(sheet.head[:60]):
        header = Header.read(sheet, row, cells, RATING_LIST, hints, "list")
        if any(role in header for role in _WHO):
            if row + 1 < len(sheet.head) and not any(
                re.search("[0-9]", cell) for cell in sheet.head[row + 1]
            ):
                both = Header.read(
                    sheet,
                    row + 1,
                    stacked(cells, sheet.head[row + 1], RATING_LIST),
                    RATING_LIST,
                    hints,
                    "list",
                )
                header = both if len(both.roles) > len(header.roles) else header
            headers.append(header)
    return max(headers, key=lambda header: len(header.roles), default=None)


class _ListReader:
    def __init__(self, header: Header, rules: Rules, hints: Hints) -> None:
        self.header, self.sheet, self.rules, self.hints = header, header.sheet, rules, hints
        self.findings: list[Finding] = []
        header.apply_letters(hints, "list")
        self._choose_columns()
        self.rows = self._player_rows()

    def _choose_columns(self) -> None:
        header, roles = self.header, self.header.roles
        for role in _BY_RULES:
            if role not in self.rules.system.list_columns(self.rules):
                roles.pop(role, None)
        self._rating_of_its_speed()
        ratings = {header_key(header.title(at)): at for at in roles.get("rating", [])}
        if ratings.keys() == {"rtgnat", "rtgint"}:
            roles["fide_rating"] = [ratings["rtgint"]]
            roles["rating"] = [ratings["rtgint" if self.rules.system.federation == "FIDE" else "rtgnat"]]
        elif "rtgint" in ratings and "rating" in ratings:
            roles["fide_rating"] = [ratings["rtgint"]]
        for role, columns in roles.items():
            exact = [at for at in columns if header.title(at) == role]
            # In a list that we wrote, the columns with our own names are ours.
            if len(columns) > 1 and len(exact) == 1 and ("last_event" in roles or role != "rating"):
                roles[role] = exact
            elif len(columns) > 1 and role not in (*AS_TEXT, "id", "fide_id"):
                self.findings.append(header.ambiguity(role, columns))

    def _rating_of_its_speed(self) -> None:
        """A federation's list may have no plain rating, but one for standard, rapid and blitz."""
        header, speed = self.header, speed_of(self.rules)
        keys = [header_key(cell) for cell in header.cells]
        known = [
            key for key in (f"revised{speed}", f"{speed}rating", f"{speed[0]}rtng", speed) if key in keys
        ]
        if known and "rating" not in header and "rating" not in header.switched_off:
            header.roles["rating"] = [keys.index(known[0])]
            if speed == "standard":
                header.roles.pop("standard_rating", None)

    def _player_rows(self) -> Array:
        header, below = self.header, slice(self.header.row + 1, None)
        who = [self.sheet.column(header.roles[role][0], below) for role in _WHO if role in header]
        named = np.any([column.map(lambda text: bool(text.strip()), bool) for column in who], axis=0)
        rows = np.arange(len(named)) + header.row + 1
        # Totals, units and footnotes stand at the ends, and a header may come again on each page.
        for at in {*np.flatnonzero(named)[:1].tolist(), *np.flatnonzero(named)[-5:].tolist()}:
            cells = [clean(cell) for cell in self.sheet.row(rows[at]) if cell.strip()]
            remark = (
                len(cells) == 1
                and len(header.roles) > 1
                and (len(cells[0]) > 50 or cells[0].startswith("```"))
            )
            named[at] = not (is_total(cells[0]) or remark or all(cell[:1] in "([" for cell in cells))
        title = header.cells[header.roles[next(role for role in _WHO if role in header)][0]]
        if title in who[0].values:
            named &= who[0].codes != who[0].values.index(title)
        if (column := header.get("rating")) is not None:
            lost = (
                rows[~np.any([c.map(str.strip) != "" for c in who], axis=0)] if not named.all() else rows[:0]
            )
            for row in lost[self.sheet.column(column, lost).map(lambda text: bool(text.strip("0 ")), bool)][
                :20
            ]:
                message = "This row has a rating but no name or id, and is left out of the new list."
                self.findings.append(
                    warning("row-passed-over", self.sheet.place(row), message, "Type the name.")
                )
        return rows[named]

    def column(self, role: str) -> Coded:
        return self.sheet.column(self.header.roles[role][0], self.rows)

    def refuse(self, role: str, bad: Array, what: str, remedy: str) -> None:
        column = self.header.roles[role][0]
        for row in self.rows[bad][:MOST_OF_A_KIND]:
            self.findings.append(
                values.unreadable(self.sheet.place(row, column), self.sheet.row(row)[column], what, remedy)
            )

    def _texts(self, role: str) -> Array:
        column = self.column(role)
        texts = clean_all([values.unescaped(text) if text[:1] == "'" else text for text in column.values])
        if role != "club":
            self.refuse(
                role,
                column.spread((t[:1] in "#E=" and values.is_error_value(t) for t in texts), bool),
                role,
                "",
            )
        return column.spread(texts)

    def _days(self, role: str) -> Array:
        column = self.column(role)
        dates = parse_dates(column.values, self.hints.date_order)
        if role == "last_played":
            self.findings += dates.findings(self.sheet.place(self.header.row, self.header.roles[role][0]))
        return column.spread((day or 0 for day in dates.days), np.int32)

    def people(self) -> People:
        header, people = self.header, People.blank(len(self.rows))
        for role in (role for role in ("name", "aliases", "club", "last_event") if role in header):
            setattr(people, role, self._texts(role))
        if (
            "last_name" in header
            and "last_event" not in header
            and not ("name" in header and "first_name" in header)
        ):
            given = self._texts("first_name") if "first_name" in header else people.name
            people.name = objects(map(full_name, self._texts("last_name"), given))
        elif "first_name" in header and "last_name" not in header and "last_event" not in header:
            people.name = objects(map(full_name, people.name, self._texts("first_name")))
        for role in (role for role in ("id", "fide_id") if role in header):
            column = self.column(role)
            ids = [
                text if text.isdigit() and text[0] != "0" else values.parse_id(text) for text in column.values
            ]
            setattr(people, role, column.spread(ids))
            self.refuse(
                role,
                column.spread(map(values.is_broken_id, ids), bool),
                "id",
                "Type the id in full, as text.",
            )
            if len(set(map(id_key, ids))) < len(self.rows):
                self._repeated_ids(role, getattr(people, role))
        if "last_played" in header:
            people.last_played = self._days("last_played")
            self.refuse("last_played", people.last_played == 0, "date", "Write it as 2026-03-14.")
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

    def players(self) -> Players:
        players = Players.unrated(len(self.rows))
        for role, kind in KINDS.items():
            if role in self.header:
                column, target = self.column(role), getattr(players, role)
                parsed = [kind.parse(text) for text in column.values]
                self.refuse(role, column.spread((value is None for value in parsed), bool), role, kind.remedy)
                target[:] = column.spread(
                    (target[0] if value is None else value for value in parsed), target.dtype.type
                )
        if "rating" in self.header:
            printed = self.column("rating").map(
                lambda text: (values.parse_rating(text) or (0, np.nan))[1], float
            )
            players.games = np.where(np.isnan(players.games), printed, players.games)
        self._births(players)
        return players

    def _births(self, players: Players) -> None:
        for role in (role for role in ("birth_year", "birth_date") if role in self.header):
            column = self.column(role)
            years = column.map(values.parse_year, float)
            days = (
                self._days(role)
                if any(len(text) > 4 for text in column.values)
                else np.zeros(len(years), np.int32)
            )
            exact = (days != 0) & (days != UNDATED)
            years = np.where(np.isnan(years) & exact, years_of(np.where(exact, days, UNDATED)), years)
            middle = column.map(lambda text: mid_year(values.parse_year(text)), float)
            known = ~np.isnan(years)
            players.birth_year[known], players.birth_day[known] = (
                years[known],
                np.where(exact, days, middle)[known],
            )
            if self.rules.system.uses_age(self.rules):
                blank = column.map(lambda text: not text.strip("0-–?./ ") or text.strip() == "1900", bool)
                self.refuse(role, ~known & ~blank, role.replace("_", " "), "Write it as 1990 or 1990-05-17.")

    def own_columns(self) -> tuple[dict[str, Array], dict[str, str]]:
        header = self.header
        ours = {columns[0] for role, columns in header.roles.items() if role not in AS_TEXT}
        kept = {header.roles[role][0]: role for role in AS_TEXT if role in header}
        own: dict[str, Array] = {}
        roles = {}
        for at in (at for at in range(self.sheet.width) if at not in ours or at in kept):
            column, title = self.sheet.column(at, self.rows), values.unescaped(header.title(at))
            if not title and not any(text.strip() for text in column.values):
                continue
            if (
                not title
                and at - 1 == header.get("rating")
                and all(re.fullmatch("[0-9]{0,6}", v) for v in column.values)
            ):
                message = (
                    "Numbers with no header follow the rating. Commas in the ratings may have split them."
                )
                self.findings.append(
                    warning("unused-column", self.sheet.place(header.row, at), message, "Check the file.")
                )
            title = title or f"column {column_letters(self.sheet.file_column(at))}"
            while title in own:
                title += " (2)"
            own[title] = column.map(values.unescaped) if not self.sheet.source.sheet else column.map(str)
            if at in kept:
                roles[kept[at]] = title
        return own, roles


def read_list(header: Header, rules: Rules, hints: Hints) -> Roster:
    reader = _ListReader(header, rules, hints)
    people, players = reader.people(), reader.players()
    own, own_roles = reader.own_columns()
    findings, sheet = reader.findings, header.sheet
    taken = {role: header.title(columns[0]) for role, columns in header.roles.items()}
    shown = some((role if title == role else f'{role} from "{title}"' for role, title in taken.items()), 30)
    findings.append(note("columns", sheet.place(), f"Columns taken from the rating list: {shown}."))
    if "rating" not in header:
        findings += header.unused_ratings("rating", sheet.head[header.row + 1 :])
    present = frozenset(role for role in header.roles if role not in AS_TEXT)
    return Roster(people, players, present, own, own_roles, sheet.source, findings, header.hints_used)
