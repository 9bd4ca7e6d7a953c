"""The columns of a sheet, as those of a rating list."""

import re
from math import inf

import numpy as np

from batch.model.answers import Answer, Option
from batch.model.arrays import Array, filled, objects
from batch.model.days import UNDATED, mid_year, years_of
from batch.model.findings import MOST_OF_A_KIND, error, note, quoted, some
from batch.model.list_columns import AS_TYPED
from batch.model.names import clean, clean_all, id_key
from batch.model.players import RatingState
from batch.model.rating_list import BELONGS_TO, Identities, ListCells, RatingList
from batch.readers.asking import with_guess
from batch.readers.cells.sheet import HEAD_ROWS, UNCOMPUTED, CodedColumn, paired
from batch.readers.options import Hints
from batch.readers.parsing import values
from batch.readers.parsing.dates import parse_dates
from batch.readers.parsing.headers import Header, header_key
from batch.readers.parsing.name_cells import without_places
from batch.readers.parsing.name_columns import about_half_names, whole_names
from batch.readers.parsing.vocabulary import RATING_LIST
from batch.readers.rating_list.header import choose_columns
from batch.readers.rating_list.rows import player_rows
from batch.readers.rating_list.values import KINDS
from batch.rules.system import Rules

_SPLIT_RATINGS = Option("also-read", "split ratings")


class ListReader:
    """Reads the rows under a header. It gathers a finding for each cell that it cannot use."""

    def __init__(self, header: Header, rules: Rules, hints: Hints, is_csv: bool = False) -> None:
        self.header = header
        self.sheet = header.sheet
        self.rules = rules
        self.hints = hints
        self.is_csv = is_csv
        self.findings = choose_columns(header, rules)
        self.column = {role: columns[0] for role, columns in header.roles.items()}
        self.rows = player_rows(header, self.findings)

    def read(self) -> RatingList:
        header = self.header
        listed = RatingList(self._people(), self._players(), frozenset(header.roles.keys() - AS_TYPED))
        self._pass_through(listed)
        message = f"Columns taken from the rating list: {some(map(self._origin, self.column), 30)}."
        self.findings.append(note("columns", self.sheet.place(), message))
        if "rating" not in header:
            self.findings += header.unused_ratings(["rating"], self.sheet.head[header.row + 1 :])
        if BELONGS_TO in header.cells:
            self.column[BELONGS_TO] = header.cells.index(BELONGS_TO)
            self._check_sorted_together(listed.people.name)
        listed.source = self.sheet.source
        listed.findings = self.findings
        listed.hints_used = header.hints_used
        listed.cells = ListCells(
            header_row=int(self.sheet.file_rows(np.array([header.row]))[0]),
            rows=self.sheet.file_rows(self.rows),
            columns={role: self.sheet.file_column(column) for role, column in self.column.items()},
            switched_off=frozenset(header.switched_off),
            rating_title=header.title(self.column["rating"]) if "rating" in header else "",
        )
        return listed

    def _origin(self, role: str) -> str:
        title = self.header.title(self.column[role])
        origin = quoted(title) if title else self.header.describe(self.column[role])
        return role if title == role else f"{role} from {origin}"

    def _cells(self, role: str) -> CodedColumn:
        cells = self.sheet.column(self.column[role], self.rows)
        if role == "rating" and _SPLIT_RATINGS.value in self.hints.also_read:
            ends = self.sheet.column(self.column[role] + 1, self.rows)
            return paired(cells, ends, lambda start, end: f"{start},{end}".rstrip(","))
        return cells

    def _refuse(self, role: str, is_bad: Array, remedy: str) -> None:
        column = self.column[role]
        what = "date" if role == "last_played" else role.replace("_", " ")
        for row in self.rows[is_bad][:MOST_OF_A_KIND]:
            text = self.sheet.row(row)[column]
            self.findings.append(values.unreadable(self.sheet.place(row, column), text, what, remedy))

    def _texts(self, role: str) -> Array:
        cells = self._cells(role)
        texts = clean_all([values.unescaped(text) if text[:1] == "'" else text for text in cells.values])
        if role != "club":
            self._refuse(role, cells.spread(map(values.is_error_value, texts), bool), "")
        return cells.spread(texts)

    def _days(self, role: str, order_matters: bool) -> Array:
        """Each row's day, UNDATED for a blank, or 0 for what is no date."""
        cells = self._cells(role)
        dates = parse_dates(cells.values, self.hints.date_order)
        place = self.header.place(self.column[role])
        for asked in dates.questions(place) if order_matters else ():
            # A list has no games that an answer could move, so it is read again.
            answers = (asked.answers[0], asked.answers[1]._replace(effect=asked.options[1]))
            self.findings.append(asked._replace(facts=("list", *asked.facts), answers=answers))
        return cells.spread((day or 0 for day in dates.days), np.int32)

    def _names(self) -> Array:
        def cells(column: int) -> list[str]:
            coded = self.sheet.column(column, self.rows)
            return list(coded.spread(without_places(coded.values)))

        roles = [role for role in ("last_name", "name", "first_name") if role in self.column]
        parts = [self.column[role] for role in roles if role != "name"]
        # A list that we wrote has the whole name in `name`, and the user's own columns after `last_event`.
        if "name" in roles and self.column.get("last_event", inf) < max(parts, default=inf):
            return self._texts("name")
        for role in roles:
            self._refuse(role, self._cells(role).map(values.is_error_value, bool), "")
        self.findings += about_half_names(self.header, [self.sheet.row(row) for row in self.rows[:HEAD_ROWS]])
        return objects(whole_names(self.header, cells)) if roles else filled(len(self.rows), "")

    def _ids(self, role: str) -> Array:
        cells = self._cells(role)
        ids = [text if text.isdigit() and text[0] != "0" else values.parse_id(text) for text in cells.values]
        self._refuse(role, cells.spread(map(values.is_broken_id, ids), bool), "Type it in full, as text.")
        if len(set(map(id_key, ids))) < len(self.rows):
            first_row_of: dict[str, int] = {}
            for player_id, row in zip(cells.spread(ids).tolist(), self.rows.tolist(), strict=True):
                first_row = first_row_of.setdefault(id_key(player_id), row)
                if player_id and first_row != row and len(self.findings) < MOST_OF_A_KIND:
                    first, place = (self.sheet.place(each, self.column[role]) for each in (first_row, row))
                    message = f"The id {player_id} is in {first.cell} too."
                    remedy = "Keep one row for each player, and one player for each id."
                    self.findings.append(error("repeated-id", place, message, remedy))
        return cells.spread(ids)

    def _people(self) -> Identities:
        people = Identities.blank(len(self.rows))
        people.name = self._names()
        for role in ("id", "fide_id", "aliases", "club", "last_event"):
            if role in self.column:
                setattr(people, role, self._ids(role) if role.endswith("id") else self._texts(role))
        if "last_played" in self.column:
            days = self._days("last_played", order_matters=True)
            self._refuse("last_played", days == 0, "Write it as 2026-03-14.")
            people.last_played[days > 0] = days[days > 0]
        return people

    def _players(self) -> RatingState:
        players = RatingState.unrated(len(self.rows))
        for role in (role for role in KINDS if role in self.column):
            cells = self._cells(role)
            parsed = list(map(KINDS[role].parse, cells.values))
            is_bad = cells.spread((value is None for value in parsed), bool)
            self._refuse(role, is_bad, KINDS[role].remedy)
            getattr(players, role)[~is_bad] = cells.spread(parsed)[~is_bad]
        if "rating" in self.column:
            cells = self._cells("rating")
            games = cells.map(lambda text: (values.parse_rating(text) or values.UNKNOWN_RATING).games, float)
            players.games = np.where(np.isnan(players.games), games, players.games)
            if self.rules.system.is_international:
                players.rating[cells.map(values.is_national, bool)] = np.nan
        for role in (role for role in ("birth_year", "birth_date") if role in self.column):
            self._read_births(role, players)
        return players

    def _read_births(self, role: str, players: RatingState) -> None:
        cells = self._cells(role)
        days = self._days(role, order_matters=self.rules.system.uses_birth_day)
        days[days == 0] = UNDATED
        years = cells.map(values.parse_year, float)
        years = np.where(np.isnan(years), years_of(days), years)
        mid_years = cells.map(lambda text: mid_year(values.parse_year(text)), float)
        is_known = ~np.isnan(years)
        players.birth_year[is_known] = years[is_known]
        players.birth_day[is_known] = np.where(days == UNDATED, mid_years, days)[is_known]
        if self.rules.system.uses_age(self.rules):
            is_filled = cells.map(lambda text: bool(text.strip("0-–?./ ")), bool)
            self._refuse(role, is_filled & ~is_known, "Write it as 1990 or 1990-05-17.")

    def _check_sorted_together(self, names: Array) -> None:
        """Refuse hidden cells that were left behind when the rest of the list was sorted."""
        listed = set(names) - {""}
        for row, name, owner in zip(self.rows, names, self._cells(BELONGS_TO).map(clean), strict=True):
            if owner != name and owner in listed:
                place = self.sheet.place(row, self.column[BELONGS_TO])
                message = f"The hidden cells in the row of {name} are those of {owner}."
                remedy = "Undo the sorting. Then select whole rows, and sort again."
                self.findings.append(error("sorted-apart", place, message, remedy))
                return

    def _ask_about_split_ratings(self, column: int) -> None:
        message = "Numbers with no header follow the rating. Has a comma split each rating in two?"
        answers = (
            Answer("apart", "No, they are something else"),
            Answer("split", "Yes, they are the ends of the ratings", _SPLIT_RATINGS),
        )
        place = self.header.place(column)
        self.findings.append(with_guess("unused-column", place, message, ["split"], *answers))

    def _pass_through(self, listed: RatingList) -> None:
        """Give the list, as text, the columns that are not written anew."""
        header = self.header
        role_of = {self.column[role]: role for role in AS_TYPED if role in self.column}
        for column in range(self.sheet.width):
            title = values.unescaped(header.title(column))
            if column not in role_of and (column in self.column.values() or title == BELONGS_TO):
                continue
            cells = self.sheet.column(column, self.rows)
            if not title and not any(map(str.strip, cells.values)):
                continue
            if not title and self.is_csv and column - 1 == header.get("rating"):
                if _SPLIT_RATINGS.value in self.hints.also_read:
                    continue
                if header.title(column - 1) and all(re.fullmatch("[0-9]{0,6}", end) for end in cells.values):
                    self._ask_about_split_ratings(column)
            meaning = RATING_LIST.get(header_key(title.partition("(")[0]))
            if meaning in header.switched_off and column not in role_of:
                # Under its own header, the next period would take it up again.
                title = f"unused {title}"
            title = title or f"column {header.letters(column)}"
            while title in listed.own:
                title += " (2)"
            listed.own[title] = texts = cells.map(values.unescaped if self.is_csv else str)
            if column in role_of:
                listed.own_roles[role_of[column]] = title
            elif UNCOMPUTED in cells.values:
                texts[texts == UNCOMPUTED] = ""
