"""Sums for each player within one step.

They are in NumPy, since sequential mode takes thousands of steps and the calculators load no pandas.
"""

import numpy as np

from batch.model.arrays import Array, blanks

#: With more players than this to a side, sorting the sides is quicker than counting over the whole list.
SPARSE = 8


class Sides:
    """The sides of a step's games that count, in one flat row.

    `who` lists their players, from the lowest up, and `games` says how many sides each one has.
    `local` gives each side's player as a position in `who`.
    """

    def __init__(self, picked: Array | slice, player: Array, counted: Array, list_size: int) -> None:
        self.picked = picked
        self.counted = counted
        self.all_count = bool(counted.all())
        player = self.of(player)
        if len(player) * SPARSE <= list_size:
            self.who, self.local, self.games = np.unique(player, return_inverse=True, return_counts=True)
        else:
            games = np.bincount(player, minlength=list_size)
            self.who = np.flatnonzero(games)
            self.local = (np.cumsum(games > 0) - 1)[player]
            self.games = games[self.who]

    def of(self, column: Array) -> Array:
        """A column of the games, or of their two sides, as one value a side."""
        column = np.broadcast_to(column, self.counted.shape)
        return column.ravel() if self.all_count else column[self.counted]

    def each(self, values: Array) -> Array:
        """One value a player, repeated for each of the player's sides."""
        return values.take(self.local)

    def spread(self, values: Array) -> Array:
        """One value a side, back in the two rows of the games. It is NaN where a side does not count."""
        if self.all_count:
            return values.reshape(2, -1)
        column = blanks((2, self.counted.shape[1]))
        column[self.counted] = values
        return column

    def total(self, values: Array) -> Array:
        """Each player's sum of one value a side."""
        return np.bincount(self.local, weights=values, minlength=len(self.who))

    def highest(self, values: Array) -> Array:
        """Each player's highest of one value a side. None may be negative."""
        highest = np.zeros(len(self.who), dtype=values.dtype)
        np.maximum.at(highest, self.local, values)
        return highest

    def last_game(self) -> Array:
        """Each player's last game of the step, as a position among all the period's games."""
        if isinstance(self.picked, slice):
            return self.highest(self.of(np.arange(self.counted.shape[1])))
        return self.highest(self.of(self.picked))
