"""The columns of a sheet, as those of a rating list."""

import re

import numpy as np

from batch.model.answers import Answer, Option
from batch.model.arrays import Array, filled, objects
from batch.model.days import UNDATED, mid_year, years_of
from batch.model.findings import MOST_OF_A_KIND, Finding, error, note, quoted, some
from batch.model.list_columns import AS_TYPED
from batch.model.names import clean, clean_all, full_name, id_key
from batch.model.players import RatingState
from batch.model.rating_list import BELONGS_TO, Identities, ListCells, RatingList
from batch.readers.asking import with_guess
from batch.readers.cells.sheet import UNCOMPUTED, CodedColumn, paired
from batch.readers.options import Hints
from batch.readers.parsing import values
from batch.readers.parsing.dates import parse_dates
from batch.readers.parsing.headers import Header, header_key
from batch.readers.parsing.vocabulary import RATING_LIST
from batch.readers.rating_list.header import choose_columns
from batch.readers.rating_list.rows import player_rows
from batch.readers.rating_list.values import KINDS
from batch.rules.system import Rules

_SPLIT_RATINGS = Option("also-read", "split ratings")


def _games_behind(rating: str) -> float:
    """12 in a rating such as 1450P12."""
    return (values.parse_rating(rating) or values.UNKNOWN_RATING).games


def _by_reading_again(asked: Finding) -> Finding:
    """The question of the order of dates, for a list, which has no games that an answer could move."""
    as_read, other = asked.answers
    answers = (as_read, other._replace(effect=asked.options[1]))
    return asked._replace(facts=("list", *asked.facts), answers=answers)


class _ListReader:
    def __init__(self, header: Header, rules: Rules, hints: Hints) -> None:
        self.header = header
        self.sheet = header.sheet
        self.rules = rules
        self.hints = hints
        self.joins_ratings = _SPLIT_RATINGS.value in hints.also_read
        self.findings = choose_columns(header, rules, hints)
        self.rows = player_rows(header, self.findings)

    def _cells(self, role: str) -> CodedColumn:
        column = self.header.roles[role][0]
        cells = self.sheet.column(column, self.rows)
        if role == "rating" and self.joins_ratings:
            rest = self.sheet.column(column + 1, self.rows)
            return paired(cells, rest, lambda start, end: f"{start},{end}".rstrip(","))
        return cells

    def _refuse(self, role: str, is_bad: Array, remedy: str, what: str = "") -> None:
        column = self.header.roles[role][0]
        for row in self.rows[is_bad][:MOST_OF_A_KIND]:
            text = self.sheet.row(row)[column]
            place = self.sheet.place(row, column)
            self.findings.append(values.unreadable(place, text, what or role.replace("_", " "), remedy))

    def _texts(self, role: str) -> Array:
        cells = self._cells(role)
        texts = clean_all([values.unescaped(text) if text[:1] == "'" else text for text in cells.values])
        if role != "club":
            self._refuse(role, cells.spread(map(values.is_error_value, texts), bool), "")
        return cells.spread(texts)

    def _days(self, role: str, days_matter: bool) -> tuple[Array, Array]:
        """Each row's day or UNDATED, and whether its cell is no date."""
        cells = self._cells(role)
        dates = parse_dates(cells.values, self.hints.date_order)
        if days_matter:
            place = self.sheet.place(self.header.row, self.header.roles[role][0])
            self.findings += map(_by_reading_again, dates.questions(place))
        days = cells.spread((UNDATED if day is None else day for day in dates.days), np.int32)
        return days, cells.spread((day is None for day in dates.days), bool)

    def _names(self) -> Array:
        """A name may be in two columns, and then "Name" is whichever part the other is not."""
        roles = [role for role in ("last_name", "name", "first_name") if role in self.header]
        parts = {role: self._texts(role) for role in roles}
        # A list that we wrote has the whole name in `name`, and the user's own columns after `last_event`.
        last_event = self.header.get("last_event")
        is_ours = last_event is not None and any(self.header.roles[role][0] > last_event for role in parts)
        if "name" in parts and (len(parts) == 3 or is_ours):
            return parts["name"]
        if len(parts) == 2:
            return objects(map(full_name, *parts.values()))
        return parts[roles[0]] if roles else filled(len(self.rows), "")

    def _ids(self, role: str) -> Array:
        cells = self._cells(role)
        ids = [text if text.isdigit() and text[0] != "0" else values.parse_id(text) for text in cells.values]
        self._refuse(role, cells.spread(map(values.is_broken_id, ids), bool), "Type it in full, as text.")
        if len(set(map(id_key, ids))) < len(self.rows):
            self._refuse_repeated_ids(role, cells.spread(ids))
        return cells.spread(ids)

    def _refuse_repeated_ids(self, role: str, ids: Array) -> None:
        column = self.header.roles[role][0]
        first_row_of: dict[str, int] = {}
        for player_id, row in zip(ids.tolist(), self.rows.tolist(), strict=True):
            first_row = first_row_of.setdefault(id_key(player_id), row)
            if player_id and first_row != row and len(self.findings) < MOST_OF_A_KIND:
                message = f"The id {player_id} is in {self.sheet.place(first_row, column).cell} too."
                remedy = "Keep one row for each player, and one player for each id."
                self.findings.append(error("repeated-id", self.sheet.place(row, column), message, remedy))

    def people(self) -> Identities:
        people = Identities.blank(len(self.rows))
        people.name = self._names()
        for role in ("id", "fide_id", "aliases", "club", "last_event"):
            if role in self.header:
                setattr(people, role, self._ids(role) if role.endswith("id") else self._texts(role))
        if "last_played" in self.header:
            people.last_played, is_no_date = self._days("last_played", days_matter=True)
            self._refuse("last_played", is_no_date, "Write it as 2026-03-14.", "date")
        return people

    def _read_state(self, role: str, target: Array) -> None:
        cells = self._cells(role)
        parsed = list(map(KINDS[role].parse, cells.values))
        is_bad = cells.spread((value is None for value in parsed), bool)
        self._refuse(role, is_bad, KINDS[role].remedy)
        target[~is_bad] = cells.spread(parsed)[~is_bad]

    def players(self) -> RatingState:
        players = RatingState.unrated(len(self.rows))
        for role in KINDS:
            if role in self.header:
                self._read_state(role, getattr(players, role))
        if "rating" in self.header:
            in_rating = self._cells("rating").map(_games_behind, float)
            players.games = np.where(np.isnan(players.games), in_rating, players.games)
            if self.rules.system.is_international:
                players.rating[self._cells("rating").map(values.is_national, bool)] = np.nan
        for role in ("birth_year", "birth_date"):
            if role in self.header:
                self._read_births(role, players)
        return players

    def _read_births(self, role: str, players: RatingState) -> None:
        cells = self._cells(role)
        days, _ = self._days(role, days_matter=self.rules.system.uses_birth_day)
        is_exact = days != UNDATED
        years = cells.map(values.parse_year, float)
        years = np.where(np.isnan(years) & is_exact, years_of(days), years)
        days = np.where(is_exact, days, cells.map(lambda text: mid_year(values.parse_year(text)), float))
        is_known = ~np.isnan(years)
        players.birth_year[is_known] = years[is_known]
        players.birth_day[is_known] = days[is_known]
        if self.rules.system.uses_age(self.rules):
            is_filled = cells.map(lambda text: bool(text.strip("0-–?./ ")), bool)
            self._refuse(role, is_filled & ~is_known, "Write it as 1990 or 1990-05-17.")

    def check_sorted_together(self, names: Array) -> None:
        """Refuse hidden cells that were left behind when the rest of the list was sorted."""
        column = self.header.cells.index(BELONGS_TO)
        owners = self.sheet.column(column, self.rows).map(clean)
        listed = set(names) - {""}
        for row, name, owner in zip(self.rows, names, owners, strict=True):
            if owner != name and owner in listed:
                message = f"The hidden cells in the row of {name} are those of {owner}."
                remedy = "Undo the sorting. Then select whole rows, and sort again."
                self.findings.append(error("sorted-apart", self.sheet.place(row, column), message, remedy))
                return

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
            rating_title=header.title(columns["rating"]) if "rating" in columns else "",
        )

    def _check_for_split_ratings(self, column: int, cells: CodedColumn) -> None:
        if all(re.fullmatch("[0-9]{0,6}", text) for text in cells.values):
            message = "Numbers with no header follow the rating. Has a comma split each rating in two?"
            answers = (
                Answer("apart", "No, they are something else"),
                Answer("split", "Yes, they are the ends of the ratings", _SPLIT_RATINGS),
            )
            place = self.sheet.place(self.header.row, column)
            self.findings.append(with_guess("unused-column", place, message, ["split"], *answers))

    def own_columns(self, is_csv: bool) -> tuple[dict[str, Array], dict[str, str]]:
        """The columns that pass through as text by their titles, and the titles of those that have a role."""
        header = self.header
        rewritten = {columns[0] for role, columns in header.roles.items() if role not in AS_TYPED}
        role_of = {header.roles[role][0]: role for role in AS_TYPED if role in header}
        own: dict[str, Array] = {}
        title_of = {}
        for column in range(self.sheet.width):
            if (column in rewritten and column not in role_of) or header.title(column) == BELONGS_TO:
                continue
            cells = self.sheet.column(column, self.rows)
            title = values.unescaped(header.title(column))
            if not title:
                follows_rating = is_csv and column - 1 == header.get("rating")
                if not any(text.strip() for text in cells.values) or (follows_rating and self.joins_ratings):
                    continue
                if follows_rating and header.title(column - 1):
                    self._check_for_split_ratings(column, cells)
                title = f"column {header.letters(column)}"
            if (
                RATING_LIST.get(header_key(title.partition("(")[0])) in header.switched_off
                and column not in role_of
            ):
                # Under its own header, the next period would take it up again.
                title = f"unused {title}"
            while title in own:
                title += " (2)"
            own[title] = cells.map(values.unescaped if is_csv else str)
            if column in role_of:
                title_of[role_of[column]] = title
            elif UNCOMPUTED in cells.values:
                own[title][own[title] == UNCOMPUTED] = ""
        return own, title_of


def _columns_taken(header: Header) -> str:
    taken = []
    for role, columns in header.roles.items():
        title = header.title(columns[0])
        taken.append(
            role
            if title == role
            else f"{role} from {quoted(title) if title else header.describe(columns[0])}"
        )
    return f"Columns taken from the rating list: {some(taken, 30)}."


def read_list(header: Header, rules: Rules, hints: Hints, is_csv: bool) -> RatingList:
    sheet = header.sheet
    reader = _ListReader(header, rules, hints)
    people = reader.people()
    players = reader.players()
    if BELONGS_TO in header.cells:
        reader.check_sorted_together(people.name)
    own, own_roles = reader.own_columns(is_csv)
    findings = [*reader.findings, note("columns", sheet.place(), _columns_taken(header))]
    if "rating" not in header:
        findings += header.unused_ratings(["rating"], sheet.head[header.row + 1 :])
    present = frozenset(role for role in header.roles if role not in AS_TYPED)
    return RatingList(
        people, players, present, own, own_roles, sheet.source, findings, header.hints_used, reader.cells()
    )
