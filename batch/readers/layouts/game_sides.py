"""The two sides of each game of a list: who had the bye, who had White, and whose result is given."""

import re

import numpy as np

from batch.model.arrays import Array
from batch.model.findings import count, warning
from batch.model.names import clean, fold
from batch.model.results import GAME_RESULT, Status
from batch.model.tables import NOBODY, Games
from batch.readers.cells.sheet import Coded
from batch.readers.layouts.both_sides import agreement
from batch.readers.layouts.game_columns import GameColumns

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


def settle_viewpoint(listed: GameColumns, results: Coded, colours: Array) -> None:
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
