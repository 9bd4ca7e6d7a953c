"""Arithmetic that several rating systems share."""

from typing import Any

import numpy as np

from batch.model.arrays import Array, blanks


class Sides:
    """The sides of some games that count, flat, with their players numbered from 0 for summing."""

    def __init__(self, picked: Array | slice, player: Array, counted: Array, size: int) -> None:
        self.picked, self.counted, self.all_count = picked, counted, bool(counted.all())
        flat = self.of(player)
        if len(flat) * 8 > size:
            games = np.bincount(flat, minlength=size)
            self.who = np.flatnonzero(games)
            self.local = flat if len(self.who) == size else (np.cumsum(games > 0) - 1)[flat]
            self.games = games[self.who]
        else:
            self.who, self.local, self.games = np.unique(flat, return_inverse=True, return_counts=True)

    def last_game(self) -> Array:
        """Each player's last game of the step."""
        whole = isinstance(self.picked, slice)
        return self.highest(self.of(np.arange(self.counted.shape[1]) if whole else np.asarray(self.picked)))

    def of(self, column: Array) -> Array:
        """A column of the games, or of their two sides, as one value a side."""
        column = np.broadcast_to(column, self.counted.shape)
        return column.ravel() if self.all_count else column[self.counted]

    def spread(self, values: Array) -> Array:
        """One value a side, back in the two rows of the games."""
        if self.all_count:
            return values.reshape(2, -1)
        column = blanks((2, self.counted.shape[1]))
        column[self.counted] = values
        return column

    def total(self, values: Array) -> Array:
        return np.bincount(self.local, weights=values, minlength=len(self.who))

    def highest(self, values: Array) -> Array:
        best = np.zeros(len(self.who), dtype=values.dtype)
        np.maximum.at(best, self.local, values)
        return best


def half_up(values: Array, decimals: int = 0) -> Array:
    """Round with halves going up. The allowance keeps 1512.5 a half when the sum gave 1512.499999999."""
    scale = 10.0**decimals
    rounded: Array = np.floor(values * scale + (0.5 + 1e-9 * scale)) / scale
    return rounded


def logistic(lead: Array) -> Array:
    """The expected score of a player who is `lead` points above the opponent."""
    expected: Array = 1 / (1 + np.exp(lead * (-np.log(10) / 400)))
    return expected


def by_date(eras: tuple[tuple[int, Any], ...], days: Array) -> Array:
    """Look up a table of (first day, value), oldest first. Earlier days get the oldest value."""
    firsts, values = zip(*eras, strict=True)
    chosen: Array = np.array(values)[np.maximum(np.searchsorted(firsts, days, side="right") - 1, 0)]
    return chosen
