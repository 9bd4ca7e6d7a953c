"""Each player's totals for a period, over the sides that count.

A walk needs them for every period. On 1,000 games `bincount` takes a tenth of the time of `groupby`.
"""

from typing import NamedTuple

import numpy as np

from batch.model.arrays import Array, blanks, first_positions
from batch.rules.system import System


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
    # The sides that do not count go to one more player, who is dropped. They stand in the games' order.
    player = np.where(terms.counted, system.games.player, size).T.ravel()

    def total(column: Array) -> Array:
        values = column.T.ravel()
        return np.bincount(player, np.where(np.isnan(values), 0, values), size + 1)[:size].astype(float)

    games = np.bincount(player, minlength=size + 1)[:size]
    game, side = np.divmod(first_positions(player, size + 1)[:size][games > 0], 2)
    first_k = blanks(size)
    first_k[games > 0] = terms.k[side, game]
    return Totals(games, total(system.games.score), total(terms.expected), total(terms.rating[::-1]), first_k)
