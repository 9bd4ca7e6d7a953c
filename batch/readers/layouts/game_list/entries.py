"""The people of a list of games: one entry for each way in which an event prints someone.

A "side" here is one player of one game. All the first players come before all the second ones.
"""

import re
from collections.abc import Callable

import numpy as np

from batch.model.arrays import Array, first_positions, objects
from batch.model.findings import Finding, Place, error
from batch.model.names import clean, clean_all, full_name
from batch.model.placeholders import are_nobody
from batch.model.tables import NOBODY, Entries
from batch.readers.cells.sheet import CodedColumn
from batch.readers.layouts.game_list.columns import GameColumns, mark_faults
from batch.readers.layouts.game_list.header import BY_PLAYER
from batch.readers.parsing import values

#: What a list can say of a player, and what follows the side's name in the role of its column.
_SUFFIXES = {
    "name": "",
    "first_name": "_first_name",
    "id": "_id",
    "fide_id": "_fide_id",
    "club": "_club",
    "rating": "_rating",
}


def _columns_of(listed: GameColumns, fact: str) -> list[int | None]:
    return [listed.header.get(side + _SUFFIXES[fact]) for side in listed.sides]


def _of_all_sides(listed: GameColumns, columns: list[int | None]) -> CodedColumn:
    """The first players' column and the second players' as one. A missing column is blank."""
    import pandas as pd

    blank = CodedColumn(np.zeros(len(listed.rows), np.int32), [""])
    first, second = (
        blank if column is None else listed.sheet.column(column, listed.rows) for column in columns
    )
    new_codes, texts = pd.factorize(objects(first.values + second.values))
    of_first, of_second = np.split(new_codes.astype(np.int32), [len(first.values)])
    return CodedColumn(np.concatenate([of_first[first.codes], of_second[second.codes]]), texts.tolist())


def _distinct(columns: list[Array]) -> tuple[Array, Array]:
    """A code for each side, which is equal where all the columns are, and the first side with each code."""
    import pandas as pd

    codes = columns[0]
    for column in columns[1:]:
        codes, _ = pd.factorize(codes.astype(np.int64) * (int(column.max()) + 1) + column)
    first = first_positions(codes, int(codes.max()) + 1)
    is_used = first < len(codes)
    if not is_used.all():
        codes = (np.cumsum(is_used) - 1)[codes]
    return codes.astype(np.int32), first[is_used]


def _is_no_name(text: str) -> bool:
    """An error value, or a whole row that two stray quotation marks have drawn into one cell."""
    if "\n" in text:
        return bool(re.match(r".*[,;\t].*[,;\t].*\n", text[:500]))
    return values.is_error_value(text)


class _EntryReader:
    def __init__(self, listed: GameColumns) -> None:
        self.listed = listed
        games = listed.games
        all_columns = {fact: _columns_of(listed, fact) for fact in _SUFFIXES}
        self.columns = {fact: columns for fact, columns in all_columns.items() if columns != [None, None]}
        by_side = {fact: _of_all_sides(listed, columns) for fact, columns in self.columns.items()}

        tell_apart = [cells.codes for cells in by_side.values()]
        if games.event.any():
            tell_apart.append(np.tile(games.event, 2))
        if None in self.columns.get("rating", []):
            # A blank rating says "unrated", and a missing column says nothing.
            tell_apart.append(np.repeat([0, 1], len(games)))
        self.entry_of_side, first_side = _distinct(tell_apart)

        #: By entry: its cells, whether it is a game's first player (0) or second (1), and which game's.
        self.cells = {
            fact: CodedColumn(cells.codes[first_side], cells.values) for fact, cells in by_side.items()
        }
        self.side, self.game = np.divmod(first_side, len(games))
        self.entries = Entries.blank(len(first_side))
        self.entries.event = games.event[self.game]
        self.entries.row = games.row[self.game]
        leading = next(iter(self.columns.values()))
        file_columns = [-1 if column is None else listed.sheet.file_column(column) for column in leading]
        self.entries.column = np.array(file_columns, np.int32)[self.side]
        self.is_nobody = np.ones(len(self.entries), bool)

    def _refuse(self, fact: str, is_bad: Array, fault_of: Callable[[Place, str], Finding]) -> None:
        def fault(entry: int) -> Finding:
            place = self.listed.place(self.game[entry], self.columns[fact][self.side[entry]])
            return fault_of(place, self.cells[fact].text(entry))

        mark_faults(self.entries.fault, np.flatnonzero(is_bad), fault)

    def _refuse_unreadable(self, fact: str, what: str, is_bad: Callable[[str], bool]) -> None:
        self._refuse(
            fact,
            self.cells[fact].map(is_bad, bool),
            lambda place, text: values.unreadable(place, text, what, "Type it in full."),
        )

    def _read_names(self) -> None:
        cells = self.cells["name"]
        names = clean_all([values.unescaped(name) if name[:1] == "'" else name for name in cells.values])
        if any(name[:1].isdigit() for name in names):
            codes_and_names = [values.split_code(name) for name in names]
            self.entries.id = cells.spread(values.parse_id(code) for code, _ in codes_and_names)
            names = [name for _, name in codes_and_names]
        if "rating" not in self.cells and (ratings := values.ratings_after_names(names)):
            names = [name for name, _ in ratings]
            self.entries.rating = cells.spread((rating for _, rating in ratings), float)
        self.entries.name = cells.spread(names)
        self.is_nobody = cells.spread(are_nobody(names), bool)
        self._refuse_unreadable("name", "name", _is_no_name)

    def _read_ids(self, fact: str) -> None:
        ids = self.cells[fact].map(values.parse_id)
        setattr(self.entries, fact, np.where(ids == "", getattr(self.entries, fact), ids))
        # With no name, an id alone stands for somebody.
        self.is_nobody &= (self.entries.name != "") | np.array(are_nobody(ids.tolist()))
        self._refuse_unreadable(fact, "id", values.is_broken_id)

    def _read_ratings(self) -> None:
        cells = self.cells["rating"]
        ratings = [values.parse_rating(text) or values.UNKNOWN_RATING for text in cells.values]
        self.entries.rating = cells.spread((printed.rating for printed in ratings), float)
        self.entries.games = cells.spread((printed.games for printed in ratings), float)
        self._refuse("rating", np.isnan(self.entries.rating), values.bad_rating)
        column = next(column for column in self.columns["rating"] if column is not None)
        is_marked = cells.map(values.is_national, bool)
        self.entries.is_national = is_marked | self.listed.header.heads_national_ratings(column)
        if None in self.columns["rating"]:
            self.entries.rating[self.side == self.columns["rating"].index(None)] = np.nan

    def read(self) -> None:
        if "name" in self.cells:
            self._read_names()
        if "first_name" in self.cells:
            first_names = self.cells["first_name"].map(clean)
            self.is_nobody = np.array(are_nobody((self.entries.name + first_names).tolist()))
            self.entries.name = objects(map(full_name, self.entries.name, first_names))
        for fact in ("id", "fide_id"):
            if fact in self.cells:
                self._read_ids(fact)
        if "club" in self.cells:
            self.entries.club = self.cells["club"].map(clean)
        if "rating" in self.cells:
            self._read_ratings()

    def by_game(self, of_entries: Array) -> Array:
        """Values of the entries, as two rows with a column for each game."""
        by_side: Array = of_entries[self.entry_of_side]
        return by_side.reshape(2, -1)


def read_entries(listed: GameColumns) -> Entries:
    """The entries. It also fills in `games.entry`, with NOBODY for a blank or a BYE."""
    reader = _EntryReader(listed)
    reader.read()
    is_somebody = ~reader.is_nobody
    positions = np.where(is_somebody, np.cumsum(is_somebody) - 1, NOBODY).astype(np.int32)
    listed.games.entry[:] = reader.by_game(positions)
    if is_somebody.all():
        return reader.entries
    _refuse_unnamed(listed, reader.by_game(np.isin(reader.entries.name, ("", "?"))))
    return reader.entries.take(is_somebody)


def _refuse_unnamed(listed: GameColumns, is_blank: Array) -> None:
    """A bye is won or drawn. A loss to nobody, or a game of nobody's, is a name that was left out."""
    games = listed.games
    is_missing = is_blank & (games.entry == NOBODY) & listed.is_played()
    is_left_out = (is_missing & (games.points == 1)).any(axis=0) | is_missing.all(axis=0)
    if listed.sides == BY_PLAYER:
        is_left_out |= is_missing[0]

    def fault(game: int) -> Finding:
        column = _columns_of(listed, "name")[0 if is_missing[0, game] else 1]
        message = "This game has a result, but a name is missing."
        return error("no-name", listed.place(game, column), message, "Type the name, or BYE.")

    listed.refuse(is_left_out, fault)
