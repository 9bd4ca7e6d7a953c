"""The two sides of each game of a list: who had the bye, who had White, and whose result is given."""

import re

import numpy as np

from batch.model.arrays import Array, objects, occurrences, row_hash
from batch.model.findings import Finding, count, error, note, warning
from batch.model.names import clean, fold, word_keys
from batch.model.results import GAME_RESULT, Status, points_text
from batch.model.tables import NOBODY, Games, Tables
from batch.readers.cells.sheet import CodedColumn
from batch.readers.layouts.game_list.columns import GameColumns
from batch.readers.parsing.headers import header_key
from batch.readers.parsing.results import MEND
from batch.readers.parsing.vocabulary import OPPONENT_WORDS

_BLACK = frozenset("b black s schwarz z zwart n noir noirs negras p pretas".split())
_WHITE = frozenset("w white weiss wit blanc blancs blancas brancas".split())


def _exchange(games: Games, at: Array) -> None:
    games.entry[:, at], games.points[:, at] = games.entry[::-1, at], games.points[::-1, at]


def settle_byes(listed: GameColumns, players: list[int]) -> None:
    """A game against nobody is a bye, with its player first. `players` are the columns of the two names."""
    games = listed.games
    alone = np.flatnonzero((games.entry == NOBODY).any(axis=0))
    if not len(alone):
        return
    played = alone[games.status[alone] == Status.PLAYED]
    first, second = (
        listed.sheet.column(column, listed.rows[played]).map(lambda text: not text.strip("? "), bool)
        for column in players
    )
    if len(blank := played[first | second]):
        message = f"{count(len(blank), 'result')} with no opponent, from here on, counted as byes."
        place = listed.tables.place(games, blank[0])
        listed.findings.append(warning("no-opponent", place, message, "Type the name, or BYE."))
    _exchange(games, alone[games.entry[0, alone] == NOBODY])
    alone = alone[games.status[alone] != Status.INVALID]
    games.status[alone], games.points[1, alone], games.coloured[alone] = Status.BYE, 0, False


def player_colours(listed: GameColumns) -> Array:
    """1 where the first player of a row had White, -1 for Black, and 0 where it is not told."""
    if not (column := listed.column("colour")):
        return np.zeros(len(listed.rows), np.int8)
    keys = [fold(clean(text)) for text in column.values]
    # Beside noirs, negras or pretas, "b" is blancs, blancas or brancas.
    white = _WHITE | {"b"} if {"n", "p"} & set(keys) else _WHITE
    colours = column.spread((1 if key in white else -1 if key in _BLACK else 0 for key in keys), np.int8)
    return np.where(listed.games.entry[1] == NOBODY, 0, colours).astype(np.int8)


def settle_viewpoint(listed: GameColumns, results: CodedColumn, colours: Array) -> None:
    """For a player who had Black, "black" is a win. So is 0-1, unless the opponents' rows say otherwise."""
    games = listed.games

    def turn(at: Array) -> None:
        games.points[:, at] = games.points[::-1, at]

    black = (colours < 0) & (games.status == Status.PLAYED) & (games.points[0] != 0.5)
    if not black.any():
        return
    turn(np.flatnonzero(black & results.map(lambda text: bool(re.search("(?i)white|black", text)), bool)))
    at = np.flatnonzero(black & results.map(lambda text: bool(GAME_RESULT.search(text)), bool))
    as_the_players = agreement(listed.tables, colours)
    turn(at)
    as_whites = agreement(listed.tables, colours)
    if as_whites < as_the_players:
        turn(at)
    elif as_whites == as_the_players and len(at):
        message = "1-0 and 0-1 were read with White's score first, also where the player had Black."
        remedy = "If the player's score comes first, pass --column colour=none."
        listed.findings.append(warning("result-side", listed.tables.place(games, at[0]), message, remedy))


def settle_colours(games: Games, colours: Array) -> None:
    """Put White first."""
    games.coloured[:] = colours != 0
    _exchange(games, np.flatnonzero(colours < 0))


#: With no rounds, only a list in which this share of the rows mirror is taken to be two-sided.
_THROUGHOUT = 0.8


def _mirrors(tables: Tables, colours: Array) -> Array:
    """For each row, the row with the same event, day and round and the players exchanged, or -1."""
    import pandas as pd

    entries, games = tables.entries, tables.games
    names = objects(word_keys(entries.name.tolist()))
    person = np.append(pd.factorize(np.where(names == "", entries.id, names))[0], -1)[games.entry]
    # Two rows whose players both had White are two games.
    colours = colours * bool(colours[games.status == Status.PLAYED].all()) * (games.status == Status.PLAYED)
    when = games.event, games.day, games.round
    keys = row_hash(person[0], person[1], 1 + colours, *when)
    replies, turn = row_hash(person[1], person[0], 1 - colours, *when), occurrences(keys)
    found: Array = pd.Index(row_hash(keys, turn)).get_indexer(pd.Index(row_hash(replies, turn)))
    return np.where((games.entry[1] == NOBODY) | (person[0] == person[1]), -1, found)


def _agree(games: Games, mirror: Array) -> Array:
    same: Array = (games.points[0] == games.points[1, mirror]) & (games.status == games.status[mirror])
    return same & (mirror >= 0)


def agreement(tables: Tables, colours: Array) -> int:
    """How many rows have their result confirmed from the other side."""
    return int(_agree(tables.games, _mirrors(tables, colours)).sum())


def _is_two_sided(listed: GameColumns, mirror: Array) -> bool:
    games, layout = listed.games, listed.hints.layout
    agreeing = int(_agree(games, mirror).sum())
    if layout or not agreeing:
        return layout == "both-sides"
    throughout = agreeing >= _THROUGHOUT * (games.entry[1] != NOBODY).sum()
    # "Player 1" and "Player 2", or "Home" and "Away", head a list of pairings.
    titles = " ".join(map(header_key, listed.header.cells))
    own_view = any(word in titles for word in OPPONENT_WORDS)
    if own_view and (throughout or (games.round > 0).all()):
        return True
    if own_view or throughout:
        message = (
            f"{count(agreeing, 'row')} could repeat a game from the other side. Each was rated as a game."
        )
        remedy = "Pass --layout both-sides if they repeat, or --layout games if not."
        listed.findings.append(warning("maybe-both-sides", listed.sheet.place(), message, remedy))
    return False


def told_once(listed: GameColumns, colours: Array) -> Array:
    """The rows to keep, so that each game stands once."""
    tables, games = listed.tables, listed.games
    mirror, rows = _mirrors(tables, colours), np.arange(len(games))
    if not _is_two_sided(listed, mirror):
        return rows

    def fault(at: int) -> Finding:
        names, theirs = tables.entries.name[games.entry[:, at]], tables.place(games, mirror[at]).cell
        mine, reply = (points_text(float(games.points[0, row])) for row in (at, mirror[at]))
        message = f"{names[0]} scores {mine} against {names[1]}, but in {theirs} {names[1]} scores {reply}."
        return error("not-mirrored", tables.place(games, at), message, MEND)

    paired, unread = mirror >= 0, games.status == Status.INVALID
    listed.refuse(np.flatnonzero((mirror > rows) & ~_agree(games, mirror) & ~unread & ~unread[mirror]), fault)
    message = f"{count(paired.sum() // 2, 'game')} told from both sides counted once."
    remedy = "If each row is a game, pass --layout games."
    listed.findings.append(note("both-sides", listed.sheet.place(), message, remedy))
    if len(alone := np.flatnonzero(~paired & (games.status == Status.PLAYED))):
        message = f"{count(len(alone), 'row')} with no row from the other side, from here on, rated as games."
        remedy = "If two of them are one game, make their names, dates, rounds and colours agree."
        listed.findings.append(warning("maybe-both-sides", tables.place(games, alone[0]), message, remedy))
    # A player's own row may be the only one with their id and rating, and it may be the row that goes.
    own = games.entry[0, mirror]
    fuller = paired & (
        np.isnan(tables.entries.rating[games.entry[1]]) | ~np.isnan(tables.entries.rating[own])
    )
    games.entry[1, fuller] = own[fuller]
    return np.flatnonzero(~paired | unread | ((mirror > rows) & ~unread[mirror]))
