"""The two sides of a list's games: who had the bye, who had White, and which rows tell one game twice."""

import re

import numpy as np

from batch.model.answers import Answer, Option, Rewrite
from batch.model.arrays import Array, look_up, objects, occurrences, row_hash
from batch.model.findings import Finding, count, note, warning
from batch.model.names import clean, fold, word_keys
from batch.model.results import DRAW, GAME_RESULT, Bye, Result, Status, points_text
from batch.model.tables import NO_ROUND, NOBODY, Doubt, Games, Tables
from batch.readers.asking import players_of, row_facts, whether_copies, with_guess
from batch.readers.cells.sheet import CodedColumn
from batch.readers.layouts.game_list.columns import GameColumns
from batch.readers.layouts.game_list.header import BY_COLOUR, BY_PLAYER, role_of
from batch.readers.options import in_sheet
from batch.readers.parsing.headers import header_key
from batch.readers.parsing.results import not_mirrored
from batch.readers.parsing.vocabulary import HOME_WORDS, OPPONENT_WORDS

# The colour of a row's first player. Its negative is the second player's.
_WHITE, _UNKNOWN, _BLACK = 1, 0, -1
_BLACK_WORDS = "b black s schwarz z zwart n noir noirs negras p pretas".split()
_WHITE_WORDS = "w white weiss wit blanc blancs blancas brancas".split()
#: With no rounds, only a list in which this share of the rows mirror is taken to be two-sided.
_THROUGHOUT = 0.8
_NO_MIRROR = -1
_EXCHANGE = Rewrite(exchanges=True)
_BOTH_SIDES = Option("layout", "both-sides")
_GAMES = Option("layout", "games")


def _reverse_results(games: Games, which: Array) -> None:
    games.points[:, which] = games.points[::-1, which]


def _from_the_other_side(answer: Answer) -> Answer:
    effect = answer.effect
    if isinstance(effect, Rewrite) and effect.points:
        return answer._replace(effect=effect._replace(points=effect.points[::-1]))
    return answer


def _exchange_players(games: Games, is_exchanged: Array) -> None:
    games.entry[:, is_exchanged] = games.entry[::-1, is_exchanged]
    _reverse_results(games, is_exchanged)
    for game in np.flatnonzero(is_exchanged & (games.status == Status.INVALID)):
        fault = games.fault[game]
        games.fault[game] = fault._replace(answers=tuple(map(_from_the_other_side, fault.answers)))


def settle_byes(listed: GameColumns) -> None:
    """A game against nobody is a bye, with its player first."""
    games = listed.games
    is_alone = (games.entry == NOBODY).any(axis=0)
    if not is_alone.any():
        return
    scored = np.flatnonzero(is_alone & listed.is_played())
    names = (listed.sheet.column(column, listed.rows[scored]) for column in listed.players.values())
    blank = scored[np.any([cells.map(lambda text: not text.strip("? "), bool) for cells in names], axis=0)]
    if len(blank):
        message = f"{count(len(blank), 'result')} with no opponent, from here on, counted as byes."
        place = listed.place(blank[0], listed.result_column)
        listed.tables.findings.append(warning("no-opponent", place, message, "Type the name, or BYE."))
    _exchange_players(games, games.entry[0] == NOBODY)
    byes = np.flatnonzero(is_alone & (games.status != Status.INVALID))
    games.bye[byes[games.status[byes] == Status.PENDING]] = Bye.NOT_EVEN_ITS_WORTH
    games.status[byes] = Status.BYE
    games.points[1, byes] = 0
    games.coloured[byes] = False


def _colours(listed: GameColumns) -> Array:
    column = listed.column("colour")
    if not column:
        return np.full(len(listed.rows), _UNKNOWN, np.int8)
    keys = [fold(clean(text)) for text in column.values]
    colour_of = dict.fromkeys(_WHITE_WORDS, _WHITE) | dict.fromkeys(_BLACK_WORDS, _BLACK)
    if "n" in keys or "p" in keys:
        colour_of["b"] = _WHITE  # Beside noirs, negras or pretas, it is blancs, blancas or brancas.
    colours = column.spread((colour_of.get(key, _UNKNOWN) for key in keys), np.int8)
    if role_of(listed.header.title(listed.header.roles["colour"][0])) == "white":
        # It names the player who had White.
        named = column.spread(keys)
        for colour, players in zip((_WHITE, _BLACK), map(listed.cells, listed.players.values()), strict=True):
            colours[named == players.map(lambda text: fold(clean(text)))] = colour
    return np.where(listed.games.entry[1] == NOBODY, _UNKNOWN, colours)


def _people(tables: Tables) -> Array:
    """A number for each of the two players of every row."""
    import pandas as pd

    names = objects(word_keys(tables.entries.name.tolist()))
    person_of_entry, _ = pd.factorize(np.where(names == "", tables.entries.id, names))
    return look_up(person_of_entry, tables.games.entry, missing=NOBODY)


def _replies(told: Array, awaited: Array) -> Array:
    """For each row, the one that tells what it awaits, or _NO_MIRROR. Like rows take their turns."""
    import pandas as pd

    rows = pd.Index(row_hash(told, occurrences(told)))
    return rows.get_indexer(pd.Index(row_hash(awaited, occurrences(awaited))))


def _mirrors(tables: Tables, colours: Array) -> Array:
    """For each row, the row with the same event, day and round and the players exchanged, or _NO_MIRROR."""
    games = tables.games
    player, opponent = _people(tables)
    # Two rows whose players both had White are two games, if colours are given throughout.
    is_played = games.status == Status.PLAYED
    colour = np.where(is_played & (colours[is_played] != _UNKNOWN).all(), colours, _UNKNOWN)
    when = (games.event, games.day, games.round)
    mirror = _replies(row_hash(player, opponent, colour, *when), row_hash(opponent, player, -colour, *when))
    return np.where((opponent == NOBODY) | (player == opponent), _NO_MIRROR, mirror)


def _agree(games: Games, mirror: Array) -> Array:
    """For each row, whether its result is confirmed from the other side."""
    is_same = (games.points[0] == games.points[1, mirror]) & (games.status == games.status[mirror])
    return np.asarray(is_same & (mirror != _NO_MIRROR))


def settle_viewpoint(listed: GameColumns, results: CodedColumn) -> None:
    """For a player who had Black, "black" is a win. So is 0-1, unless the list shows that it is not."""
    if listed.sides != BY_PLAYER or "colour" not in listed.header:
        return
    games = listed.games
    colours = _colours(listed)
    is_decided_as_black = (colours == _BLACK) & listed.is_played() & (games.points[0] != DRAW.points)
    names_a_colour = results.map(re.compile("(?i)white|black").search, bool)
    _reverse_results(games, is_decided_as_black & names_a_colour)
    in_doubt = np.flatnonzero(is_decided_as_black & results.map(GAME_RESULT.search, bool))
    title = header_key(listed.header.title(listed.players["player"]))
    if not len(in_doubt) or "result" not in listed.header or any(word in title for word in HOME_WORDS):
        return
    mirror = _mirrors(listed.tables, colours)
    with_own_score_first = _agree(games, mirror).sum()
    _reverse_results(games, in_doubt)
    with_white_first = _agree(games, mirror).sum()
    if with_white_first < with_own_score_first:
        _reverse_results(games, in_doubt)
    elif with_white_first == with_own_score_first:
        message = "Where the player had Black, whose score comes first in 1-0 and 0-1?"
        white = Answer("white", "White's score comes first")
        player = Answer("player", "The player's own score comes first", _EXCHANGE)
        listed.question("result-side", in_doubt, listed.result_column, message, ["colour"], white, player)


def _ask_about_return_games(listed: GameColumns) -> None:
    """In a row with several games the colours alternate, so every other one may be given the other way."""
    is_decided = listed.is_played() & (listed.games.points[0] != DRAW.points)
    in_doubt = np.flatnonzero(is_decided & (occurrences(listed.rows) % 2 == 1))
    message = "This row has several games. Whose score comes first in the second?"
    first = Answer("first", "The first-named player's score comes first in every game")
    white = Answer("white", "White's score comes first, and the colours alternate", _EXCHANGE)
    listed.question("result-side", in_doubt, listed.result_column, message, ["several"], first, white)


def _is_two_sided(listed: GameColumns, agrees: Array) -> bool:
    """Whether the list has each game in a row of each player's. It asks where that is in doubt."""
    games = listed.games
    if not agrees.any():
        return False
    mirrors_throughout = agrees.sum() >= _THROUGHOUT * (games.entry[1] != NOBODY).sum()
    # "Player 1" and "Player 2", or "Home" and "Away", head a list of pairings.
    titles = " ".join(map(header_key, listed.header.cells))
    names_opponents = any(word in titles for word in OPPONENT_WORDS)
    if names_opponents and (mirrors_throughout or (games.round != NO_ROUND).all()):
        return True
    if names_opponents or mirrors_throughout:
        message = f"{count(agrees.sum(), 'row')} could tell a game again from the other side. Do they?"
        played = Answer("played", "No, each row is a game of its own")
        copy = Answer("copy", "Yes, count each game once", in_sheet(listed.sheet.source.sheet, _BOTH_SIDES))
        facts = row_facts(listed.sheet, *listed.rows[agrees][:2])
        asked = with_guess("maybe-both-sides", listed.sheet.place(), message, facts, played, copy)
        listed.tables.findings.append(asked._replace(options=(_BOTH_SIDES, _GAMES)))
    return False


def _disagreement(listed: GameColumns, row: int, mirror: int) -> Finding:
    player, opponent = players_of(listed.tables, row)
    own, reply = map(listed.result, (row, mirror))
    here, there = (listed.place(each, listed.result_column) for each in (row, mirror))
    message = (
        f"{player} scores {points_text(own.points)} against {opponent}, "
        f"but in {there.cell} {opponent} scores {points_text(reply.points)}."
    )
    return not_mirrored(here, message, own, Result(reply.status, reply.other, reply.points))


def _ask_about_near_mirrors(listed: GameColumns, alone: Array) -> None:
    """About the rows with no mirror that would be an earlier one's but for one name, or for the time."""
    games = listed.games.take(alone)
    player, opponent = _people(listed.tables)[:, alone]
    when = row_hash(games.event, games.day, games.round)
    own, other = (2 * games.points).astype(int)
    is_free = np.ones(len(alone), bool)
    is_copy = ~is_free
    for told, awaited in (((player, when), (opponent, when)), ((player, opponent), (opponent, player))):
        free = np.flatnonzero(is_free)
        reply = _replies(row_hash(*told, own)[free], row_hash(*awaited, other)[free])
        pairs = np.stack([free, free[reply]])[:, reply != _NO_MIRROR]
        is_free[pairs] = False
        is_copy[pairs.max(axis=0)] = True
    if len(copies := alone[is_copy]):
        message = (
            f"{count(len(copies), 'row')}, from here on, would tell an earlier game from the other side, "
            "but for a name, a date, a round or a colour. Are they the same games?"
        )
        place = listed.place(copies[0], listed.result_column)
        doubt = whether_copies("maybe-both-sides", place, message, copies, is_likely=True)
        listed.tables.doubts.append(doubt)


def _first_tellings(listed: GameColumns, mirror: Array) -> Array:
    """For each row of a two-sided list, whether to keep it, so that each game stands once."""
    tables = listed.tables
    games = listed.games
    has_mirror = mirror != _NO_MIRROR
    comes_first = mirror > np.arange(len(games))
    is_unreadable = games.status == Status.INVALID
    disagrees = comes_first & ~_agree(games, mirror) & ~is_unreadable & ~is_unreadable[mirror]
    listed.refuse(disagrees, lambda row: _disagreement(listed, row, mirror[row]))
    message = f"{count(has_mirror.sum() // 2, 'game')} told from both sides counted once."
    remedy = "If each row is a game, give that layout."
    tables.findings.append(note("both-sides", listed.sheet.place(), message, remedy, options=(_GAMES,)))
    _ask_about_near_mirrors(listed, np.flatnonzero(~has_mirror & listed.is_played()))

    # A player's own row may be the only one with their id and rating, and it may be the row that goes.
    own_entry = games.entry[0, mirror]
    has_rating = ~np.isnan(tables.entries.rating)
    own_has, other_has = look_up(has_rating, np.stack([own_entry, games.entry[1]]), missing=False)
    own_says_more = has_mirror & (own_has | ~other_has)
    games.entry[1, own_says_more] = own_entry[own_says_more]
    is_kept: Array = ~has_mirror | is_unreadable | (comes_first & ~is_unreadable[mirror])
    kept_row = np.where(is_kept, np.arange(len(games)), mirror)
    tables.doubts = [Doubt(asked, np.unique(kept_row[rows])) for asked, rows in tables.doubts]
    return is_kept


def settle_sides(listed: GameColumns) -> None:
    """Leave each game in the tables once, with White first."""
    games = listed.games
    colours = _colours(listed)
    if not np.diff(listed.rows).all():
        _ask_about_return_games(listed)
    is_kept = (games.entry[0] != NOBODY) | (games.status == Status.INVALID)
    layout = listed.hints.layout
    if layout == _BOTH_SIDES.value or (not layout and listed.sides == BY_PLAYER):
        mirror = _mirrors(listed.tables, colours)
        if layout or _is_two_sided(listed, _agree(games, mirror)):
            is_kept &= _first_tellings(listed, mirror)
    if listed.sides != BY_COLOUR:
        games.coloured[:] = colours != _UNKNOWN
        _exchange_players(games, colours == _BLACK)
    if not is_kept.all():
        listed.tables.keep_games(is_kept)
