"""Each player's totals for a period, from a table with a row for each side of each game."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from batch.model.arrays import Array, blanks, first_positions
from batch.rules.system import System

_SUMMED = pd.Index(["games", "score", "expected", "opponents"])


class Totals(NamedTuple):
    """Each has a value for every player on the list."""

    games: Array
    score: Array
    expected: Array
    #: The sum of the ratings that the opponents brought, which under US Chess are not those that it used.
    opponents: Array
    first_k: Array


def player_totals(system: System) -> Totals:
    terms = system.terms
    size = len(system.players)
    # The sides that do not count go to one more player, who is dropped. That spares a copy of each column.
    player = np.where(terms.counted, system.games.player, size)
    columns = np.array([terms.counted, system.games.score, terms.expected, terms.rating[::-1]], float)
    sides = pd.DataFrame(columns.reshape(len(_SUMMED), -1).T, columns=_SUMMED, copy=False)
    by_player = sides.groupby(player.ravel(), sort=False).sum()

    sums = np.zeros((len(_SUMMED), size + 1))
    sums[:, by_player.index.to_numpy()] = by_player.to_numpy().T
    games, score, expected, opponents = sums[:, :size]
    return Totals(games.astype(np.int64), score, expected, opponents, _first_k(player, terms.k, games > 0))


def _first_k(player: Array, k: Array, has_played: Array) -> Array:
    """The K of each player's first game that counted."""
    first_side = first_positions(player.T.ravel(), len(has_played) + 1)[:-1]
    game, side = np.divmod(first_side[has_played], 2)
    first_k = blanks(len(has_played))
    first_k[has_played] = k[side, game]
    return first_k
