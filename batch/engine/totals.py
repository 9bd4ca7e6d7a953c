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
    counted = terms.counted.T.ravel()

    def of_sides(column: Array) -> Array:
        """The values of the sides that count, in the order of the games."""
        return column.T.ravel()[counted]

    player = of_sides(system.games.player)
    columns = (np.ones(len(player)), *map(of_sides, (system.games.score, terms.expected, terms.rating[::-1])))
    sides = pd.DataFrame(np.array(columns).T, columns=_SUMMED, copy=False)
    by_player = sides.groupby(player, sort=False).sum()

    who = by_player.index.to_numpy()
    sums = np.zeros((len(_SUMMED), size))
    sums[:, who] = by_player.to_numpy().T
    games, score, expected, opponents = sums
    first_k = blanks(size)
    first_k[who] = of_sides(terms.k)[first_positions(player, size)[who]]
    return Totals(games.astype(np.int64), score, expected, opponents, first_k)
