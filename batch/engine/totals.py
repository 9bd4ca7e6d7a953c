"""Each player's totals for a period, from a table with a row for each side of each game."""

from typing import NamedTuple

import numpy as np

from batch.model.arrays import Array, blanks, first_positions
from batch.rules.system import System

#: With fewer games, pandas takes longer to load and to set up its groups than the sums take.
_FEW_GAMES = 5000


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
    # Sides that do not count go to one more player, which spares copying the rest.
    player = np.where(terms.counted, system.games.player, size)
    columns = {
        "games": terms.counted.ravel(),
        "score": system.games.score.ravel(),
        "expected": terms.expected.ravel(),
        "opponents": terms.rating[::-1].ravel(),
    }
    add_up = _few_sums if len(system.games) < _FEW_GAMES else _grouped_sums
    games, score, expected, opponents = add_up(columns, player.ravel(), size + 1)[:, :size]
    return Totals(games.astype(np.int64), score, expected, opponents, _first_k(player, terms.k, games > 0))


def _grouped_sums(columns: dict[str, Array], player: Array, size: int) -> Array:
    """A row for each column, with each player's sum."""
    import pandas as pd

    by_player = pd.DataFrame(columns, copy=False).groupby(player, sort=False).sum()
    sums = np.zeros((len(columns), size))
    sums[:, by_player.index.to_numpy()] = by_player.to_numpy(float).T
    return sums


def _few_sums(columns: dict[str, Array], player: Array, size: int) -> Array:
    return np.array([np.bincount(player, np.nan_to_num(column), size) for column in columns.values()], float)


def _first_k(player: Array, k: Array, has_played: Array) -> Array:
    """The K of each player's first game that counted."""
    first_side = first_positions(player.T.ravel(), len(has_played) + 1)[:-1]
    game, side = np.divmod(first_side[has_played], 2)
    first_k = blanks(len(has_played))
    first_k[has_played] = k[side, game]
    return first_k
