"""The people of a list of games: one entry for each way in which an event prints someone."""

import re

import numpy as np

from batch.model.arrays import Array, first_positions, objects
from batch.model.findings import Finding, error
from batch.model.names import clean, clean_all, fold_all, full_name, is_nobody
from batch.model.results import Status
from batch.model.tables import NOBODY, Entries
from batch.readers.cells.sheet import CodedColumn
from batch.readers.layouts.game_list.columns import GameColumns, mark_faults
from batch.readers.parsing import values
from batch.readers.parsing.headers import Header

#: An invisible blank, for the ratings of a side that has no such column.
_NO_COLUMN = "\u2060"
_SUFFIXES = ("", "_first_name", "_id", "_fide_id", "_club", "_rating")


class _Sides:
    """A column of each side, as one: the first side's rows, then the second's."""

    def __init__(self, header: Header, sides: tuple[str, str], suffix: str, rows: Array) -> None:
        self.header, self.rows = header, rows
        self.missing = _NO_COLUMN if suffix == "_rating" else ""
        self.columns = [header.get(side + suffix) for side in sides]
        self.present = self.columns != [None, None]

    def read(self) -> CodedColumn:
        import pandas as pd

        blank = CodedColumn(np.zeros(len(self.rows), np.int32), [self.missing])
        first, second = (
            blank if at is None else self.header.sheet.column(at, self.rows) for at in self.columns
        )
        codes, texts = pd.factorize(objects(first.values + second.values))
        codes = codes.astype(np.int32)
        return CodedColumn(
            np.concatenate([codes[first.codes], codes[len(first.values) :][second.codes]]), texts.tolist()
        )

    def cell(self, at: int) -> tuple[int, int]:
        side, game = divmod(at, len(self.rows))
        column = self.columns[side]
        return int(self.rows[game]), -1 if column is None else column


def _distinct(columns: list[CodedColumn], event: Array) -> tuple[Array, Array]:
    """A code for each side, equal where event and cells are, and the first side with each code."""
    import pandas as pd

    codes, size = columns[0].codes, len(columns[0].values)
    for more in [column.codes for column in columns[1:]] + ([np.tile(event, 2)] if event.any() else []):
        codes, found = pd.factorize(codes.astype(np.int64) * (int(more.max()) + 1) + more)
        size = len(found)
    first = first_positions(codes, size)
    if not (used := first < len(codes)).all():
        codes, first = (np.cumsum(used) - 1)[codes], first[used]
    return codes.astype(np.int32), first


def _is_no_name(text: str) -> bool:
    """An error value, or a whole row that two stray quotation marks have drawn into one cell."""
    if "\n" in text:
        return bool(re.match(r".*[,;\t].*[,;\t].*\n", text[:500]))
    return text[:1] in "#E= " and values.is_error_value(text)


def _read_names(entries: Entries, names: CodedColumn) -> Array:
    """Returns where a name stands for nobody."""
    texts = clean_all([values.unescaped(name) if name[:1] == "'" else name for name in names.values])
    entries.name = names.spread(texts)
    return names.spread(map(is_nobody, fold_all(texts)), bool)


def _read_ratings(entries: Entries, cells: CodedColumn) -> None:
    ratings = [values.parse_rating(text) or (np.nan, np.nan) for text in cells.values]
    entries.rating = cells.spread((rating for rating, _ in ratings), float)
    entries.games = cells.spread((games for _, games in ratings), float)


def read_entries(listed: GameColumns) -> Entries:
    """Also fills in `games.entry`, with NOBODY for a blank or a BYE."""
    sheet, rows, games = listed.sheet, listed.rows, listed.games
    fields = {suffix: _Sides(listed.header, listed.sides, suffix, rows) for suffix in _SUFFIXES}
    columns = {suffix: field.read() for suffix, field in fields.items() if field.present}
    codes, first = _distinct(list(columns.values()), games.event)
    own = {suffix: CodedColumn(column.codes[first], column.values) for suffix, column in columns.items()}
    entries, game = Entries.blank(len(first)), first % len(rows)
    name_columns = [sheet.file_column(-1 if at is None else at) for at in fields[next(iter(columns))].columns]
    entries.event, entries.row = games.event[game], games.row[game]
    entries.column = np.array(name_columns, np.int32)[first // len(rows)]

    def check(suffix: str, bad: Array, what: str) -> None:
        def fault(at: int) -> Finding:
            place, text = sheet.place(*fields[suffix].cell(first[at])), own[suffix].text(at)
            if what == "rating":
                return values.bad_rating(place, text)
            return values.unreadable(place, text, what, "Type it in full.")

        mark_faults(entries.fault, np.flatnonzero(bad), fault)

    nobody = np.ones(len(entries), bool)
    if "" in own:
        nobody = _read_names(entries, own[""])
        check("", own[""].map(_is_no_name, bool), "name")
    if "_first_name" in own:
        entries.name = objects(map(full_name, entries.name, own["_first_name"].map(clean)))
    for suffix in (suffix for suffix in ("_id", "_fide_id") if suffix in own):
        ids = own[suffix].map(values.parse_id)
        setattr(entries, suffix[1:], ids)
        nobody &= (entries.name != "") | np.fromiter(map(is_nobody, fold_all(ids.tolist())), bool)
        check(suffix, own[suffix].map(values.is_broken_id, bool), "id")
    if "_club" in own:
        entries.club = own["_club"].map(clean)
    if "_rating" in own:
        _read_ratings(entries, own["_rating"])
        check("_rating", np.isnan(entries.rating), "rating")
        if None in fields["_rating"].columns:
            # A side that has no such column does not say that its players are unrated.
            entries.rating[own["_rating"].map(_NO_COLUMN.__eq__, bool)] = np.nan
    games.entry[:] = np.where(nobody, NOBODY, np.cumsum(~nobody) - 1).astype(np.int32)[codes].reshape(2, -1)
    if not nobody.any():
        return entries
    _refuse_unnamed(listed, np.isin(entries.name, ("", "?"))[codes].reshape(2, -1), fields[""])
    return entries.take(~nobody)


def _refuse_unnamed(listed: GameColumns, blank: Array, names: _Sides) -> None:
    """A bye is won or drawn. A loss to nobody, or a game of nobody's, is a name that was left out."""
    games = listed.games
    missing = blank & (games.entry == NOBODY) & (games.status == Status.PLAYED)
    left_out = (missing & (games.points == 1)).any(axis=0) | missing.all(axis=0)
    if listed.sides[0] == "player":
        left_out |= missing[0]

    def fault(game: int) -> Finding:
        place = listed.place(game, names.columns[int(np.argmax(missing[:, game]))])
        message = "This game has a result, but a name is missing."
        return error("no-name", place, message, "Type the name, or BYE.")

    listed.refuse(np.flatnonzero(left_out), fault)
