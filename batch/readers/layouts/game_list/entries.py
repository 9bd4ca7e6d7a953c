"""The people of a list of games: one entry for each way in which an event prints someone.

A "side" here is one player of one game. All the first players come before all the second ones.
"""

import re
from collections.abc import Callable
from functools import partial

import numpy as np

from batch.model.answers import Answer, Option
from batch.model.arrays import Array, first_positions, objects
from batch.model.findings import Finding, Place, error, quoted
from batch.model.names import clean, full_name
from batch.model.placeholders import are_nobody
from batch.model.results import GAME_RESULT, Status
from batch.model.tables import NOBODY, Entries
from batch.readers.asking import row_facts, with_guess
from batch.readers.cells.sheet import CodedColumn
from batch.readers.layouts.game_list.columns import GameColumns, mark_faults
from batch.readers.layouts.game_list.header import BY_PLAYER
from batch.readers.options import in_sheet
from batch.readers.parsing import values
from batch.readers.parsing.name_cells import bare_names, split_code, split_ratings

#: What a list can say of a player. The role of its column is the side's with this after it, but for the name.
_FACTS = ("name", "first_name", "id", "fide_id", "club", "rating")
_LONE_SCORES = ("1", "½", "0", "0.5", "0,5", "1/2")
_ARE_PLAYERS = Option("also-read", "lone scores")
_unreadable = partial(values.unreadable, remedy="Type it in full.")


def _of_all_sides(listed: GameColumns, columns: list[int | None]) -> CodedColumn:
    """The first players' column and the second players' as one. A missing column is blank."""
    import pandas as pd

    blank = CodedColumn(np.zeros(len(listed.rows), np.int32), [""])
    first, second = (blank if column is None else listed.cells(column) for column in columns)
    new_codes, texts = pd.factorize(objects(first.values + second.values))
    of_first, of_second = np.split(new_codes.astype(np.int32), [len(first.values)])
    return CodedColumn(np.concatenate([of_first[first.codes], of_second[second.codes]]), texts.tolist())


def _distinct(columns: list[Array]) -> tuple[Array, Array]:
    """A code for each side, which is equal where all the columns are, and the first side with each code."""
    import pandas as pd

    codes = columns[0]
    for column in columns[1:]:
        codes, _ = pd.factorize(codes.astype(np.int64) * (int(column.max()) + 1) + column)
    return codes, first_positions(codes, int(codes.max()) + 1)


def _is_no_name(text: str) -> bool:
    """An error value, or a whole row that two stray quotation marks have drawn into one cell."""
    if "\n" in text:
        return bool(re.match(r".*[,;\t].*[,;\t].*\n", text[:500]))
    return values.is_error_value(text)


def _read_names(listed: GameColumns, entries: Entries, cells: dict[str, CodedColumn]) -> Array:
    """Fill in the names, with any code before them or rating after them. Returns who is nobody."""
    column = cells.setdefault("name", CodedColumn(np.zeros(len(entries), np.int32), [""]))
    names = bare_names(column.values)
    if any(name[:1].isdigit() for name in names):
        codes_and_names = [split_code(name) for name in names]
        entries.id = column.spread(values.parse_id(code) for code, _ in codes_and_names)
        names = [name for _, name in codes_and_names]
    if "rating" not in cells:
        rated, questions = split_ratings(names, listed.header, min(listed.players.values()), listed.hints)
        for event in listed.tables.events:
            event.findings += questions
        if rated:
            names = [name for name, _ in rated]
            entries.rating = column.spread((rating for _, rating in rated), float)
    entries.name = column.spread(names)
    if "first_name" not in cells:
        return column.spread(are_nobody(names), bool)
    first_names = cells["first_name"].map(clean)
    is_nobody = np.array(are_nobody((entries.name + first_names).tolist()))
    entries.name = objects(map(full_name, entries.name, first_names))
    return is_nobody


def read_entries(listed: GameColumns) -> None:
    """Fill in the entries, and `games.entry`, which has NOBODY for a blank or a BYE."""
    games = listed.games
    roles = {fact: [f"{side}_{fact}" for side in listed.sides] for fact in _FACTS} | {"name": listed.sides}
    columns = {fact: list(map(listed.header.get, roles[fact])) for fact in _FACTS}
    by_side = {fact: _of_all_sides(listed, both) for fact, both in columns.items() if both != [None, None]}
    tell_apart = [cells.codes for cells in by_side.values()]
    if games.event.any():
        tell_apart.append(np.tile(games.event, 2))
    # A blank rating says "unrated", and a missing column says nothing.
    has_ratings = np.array([column is not None for column in columns["rating"]])
    if has_ratings[0] != has_ratings[1]:
        tell_apart.append(np.repeat([0, 1], len(games)))
    entry_of_side, first_side = _distinct(tell_apart)

    # By entry: its cells, whether it is a game's first player (0) or second (1), and which game's.
    cells = {fact: CodedColumn(each.codes[first_side], each.values) for fact, each in by_side.items()}
    side, game = np.divmod(first_side, len(games))
    entries = Entries.blank(len(first_side))
    entries.event = games.event[game]
    entries.row = games.row[game]
    entries.column = np.array(list(map(listed.sheet.file_column, listed.players.values())), np.int32)[side]

    def refuse(fact: str, is_bad: Array, fault_of: Callable[[Place, str], Finding]) -> None:
        def fault(entry: int) -> Finding:
            return fault_of(listed.place(game[entry], columns[fact][side[entry]]), cells[fact].text(entry))

        mark_faults(entries.fault, is_bad, fault)

    is_nobody = _read_names(listed, entries, cells)
    refuse("name", cells["name"].map(_is_no_name, bool), partial(_unreadable, what="name"))
    for fact in filter(cells.__contains__, ("id", "fide_id")):
        ids = cells[fact].map(values.parse_id)
        setattr(entries, fact, np.where(ids == "", getattr(entries, fact), ids))
        # With no name, an id alone stands for somebody.
        is_nobody &= (entries.name != "") | np.array(are_nobody(ids.tolist()))
        refuse(fact, cells[fact].map(values.is_broken_id, bool), partial(_unreadable, what="id"))
    if "club" in cells:
        entries.club = cells["club"].map(clean)
    if printed := cells.get("rating"):
        ratings = [values.parse_rating(text) or values.UNKNOWN_RATING for text in printed.values]
        entries.rating, entries.games = (printed.spread(each, float) for each in zip(*ratings, strict=True))
        refuse("rating", np.isnan(entries.rating), values.bad_rating)
        entries.rating[~has_ratings[side]] = np.nan
        are_national = listed.header.heads_national_ratings(listed.header.get(*roles["rating"]) or 0)
        entries.is_national = printed.map(values.is_national, bool) | are_national

    entry_of_side = entry_of_side.reshape(2, -1)
    is_nobody |= _are_stand_ins(listed, entries.name, entry_of_side, is_nobody)
    games.entry[:] = np.where(is_nobody, NOBODY, np.cumsum(~is_nobody) - 1).astype(np.int32)[entry_of_side]
    if is_nobody.any():
        is_blank = np.isin(entries.name, ("", "?"))
        _refuse_unnamed(listed, (is_nobody & is_blank)[entry_of_side])
        for bye in np.flatnonzero((is_nobody & ~is_blank)[entry_of_side[1]] & games.fault.astype(bool)):
            if games.fault[bye].code == "bad-result":  # No rating depends on what a bye was worth.
                games.status[bye], games.fault[bye] = Status.PENDING, None
        entries = entries.take(~is_nobody)
    listed.tables.entries = entries


def _are_stand_ins(listed: GameColumns, names: Array, entry_of_side: Array, is_nobody: Array) -> Array:
    """By entry: among results such as 1-0, whether it is only ever beside a lone score, as a bye is.

    That is asked if its rows lack cells that games have, or if it loses again and again.
    """
    results = listed.cells(listed.result_column)
    is_lone = results.map(_LONE_SCORES.__contains__, bool)
    is_game = results.map(GAME_RESULT.search, bool)
    if not 0 < is_lone.sum() < is_game.sum() or _ARE_PLAYERS.value in listed.hints.also_read:
        return is_nobody
    second = entry_of_side[1]
    person = CodedColumn.of(names).codes
    are_stand_ins: Array = ~np.isin(person, person[np.append(entry_of_side[0], second[~is_lone])])
    games = np.flatnonzero(is_lone & ~is_nobody[second])
    if not len(games) or not are_stand_ins[second[games]].all():
        return is_nobody
    cells = np.sum([listed.cells(column).map(bool, bool) for column in range(listed.sheet.width)], axis=0)
    lacking = cells[is_game].min() - cells[games].max()
    # A list may well have ½ for its draws, or one odd 1.
    won = names[second[games[listed.games.points[0, games] == 1]]]
    if len(set(won)) == len(won) and lacking < (1 if len(won) else 2):
        return is_nobody
    name = names[second[games[0]]]
    message = f"{quoted(name)} stands only beside a lone score, as a word for a bye does. Is it a player?"
    players = Answer("players", "Yes, those are games", in_sheet(listed.sheet.source.sheet, _ARE_PLAYERS))
    place = listed.place(games[0], listed.players[listed.sides[1]])
    byes = Answer("byes", "No, those are byes")
    facts = row_facts(listed.sheet, listed.rows[games[0]])
    listed.tables.findings.append(with_guess("odd-name", place, message, facts, byes, players))
    return are_stand_ins


def _refuse_unnamed(listed: GameColumns, is_blank: Array) -> None:
    """A bye is won or drawn. A loss to nobody, or a game of nobody's, is a name that was left out."""
    is_missing = is_blank & listed.is_played()
    is_left_out = (is_missing & (listed.games.points == 1)).any(axis=0) | is_missing.all(axis=0)
    if listed.sides == BY_PLAYER:
        is_left_out |= is_missing[0]

    def fault(game: int) -> Finding:
        place = listed.place(game, listed.players[listed.sides[0 if is_missing[0, game] else 1]])
        message = "This game has a result, but a name is missing."
        return error("no-name", place, message, "Type the name, or BYE.")

    listed.refuse(is_left_out, fault)
