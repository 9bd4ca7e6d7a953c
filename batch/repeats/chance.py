"""How likely it is that an event's games would end the same way on another day."""

import numpy as np

from batch.model.arrays import Array
from batch.repeats.thresholds import FAVOURITE_WINS_AGAIN, OTHER_RESULT_AGAIN


def chance_of_each_again(player: Array, points: Array) -> Array:
    """For each game of one event. In a small club the stronger player wins week after week."""
    _, local = np.unique(player, return_inverse=True)
    local = local.reshape(player.shape)
    total = np.bincount(local.ravel(), points.ravel())
    lead = total[local[0]] - total[local[1]]
    favourite_won = lead * (points[0] - points[1]) > 0
    # A player's only game makes them the favourite by itself, and so is taken for an even one.
    is_only_game = (np.bincount(local.ravel())[local] == 1).any(axis=0) & (points[0] != points[1])
    return np.select([is_only_game, favourite_won], [0.5, FAVOURITE_WINS_AGAIN], OTHER_RESULT_AGAIN)


def chance_of_all_again(player: Array, points: Array) -> float:
    return float(chance_of_each_again(player, points).prod())
