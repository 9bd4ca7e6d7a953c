"""Each player's totals for a period, from a table with a row for each side of each game."""

from typing import NamedTuple

import numpy as np

from batch.model.arrays import Array, blanks, first_positions
from batch.rules.sides import Sides
from batch.rules.system import ALL_GAMES, System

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
    return _few_totals(system) if len(system.games) < _FEW_GAMES else _grouped_totals(system)


def _grouped_totals(system: System) -> Totals:
    import pandas as pd

    size = len(system.players)
    player = _counted_players(system)
    columns = {name: column.ravel() for name, column in _summed_columns(system).items()}
    sides = pd.DataFrame(columns, copy=False)
    by_player = sides.groupby(player.ravel(), sort=False).sum()

    sums = np.zeros((len(columns), size + 1))
    sums[:, by_player.index.to_numpy()] = by_player.to_numpy(float).T
    return _totals(system, player, sums[:, :size])


def _few_totals(system: System) -> Totals:
    size = len(system.players)
    sides = Sides(ALL_GAMES, system.games.player, system.terms.counted, size)
    columns = np.nan_to_num(np.array(list(_summed_columns(system).values()), float))
    sums = np.zeros((len(columns), size))
    sums[:, sides.who] = [sides.total(sides.of(column)) for column in columns]
    return _totals(system, _counted_players(system), sums)


def _counted_players(system: System) -> Array:
    """Whose each side is. Those that do not count go to one more player, which spares copying the rest."""
    return np.where(system.terms.counted, system.games.player, len(system.players))


def _summed_columns(system: System) -> dict[str, Array]:
    terms = system.terms
    return {
        "games": terms.counted,
        "score": system.games.score,
        "expected": terms.expected,
        "opponents": terms.rating[::-1],
    }


def _totals(system: System, player: Array, sums: Array) -> Totals:
    games, score, expected, opponents = sums
    first_k = _first_k(player, system.terms.k, games > 0)
    return Totals(games.astype(np.int64), score, expected, opponents, first_k)


def _first_k(player: Array, k: Array, has_played: Array) -> Array:
    """The K of each player's first game that counted."""
    first_side = first_positions(player.T.ravel(), len(has_played) + 1)[:-1]
    game, side = np.divmod(first_side[has_played], 2)
    first_k = blanks(len(has_played))
    first_k[has_played] = k[side, game]
    return first_k
