"""What a system records as it rates: the terms of each game, and the other lines of a statement."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from batch.model.arrays import Array, Columns

#: Where a line stands in a statement, if not after a game.
OPENING, WHY_K, AFTER_K, CLOSING = -3, -2, -1, 2**31


@dataclass
class Terms(Columns):
    """The arithmetic of each side of each game. Every column has two rows."""

    counted: Array
    rating: Array
    opponent: Array
    expected: Array
    k: Array
    change: Array
    why_k: Array  # these two are positions in System.phrases
    remark: Array

    @classmethod
    def blank(cls, games: int) -> Self:
        """The numbers take no memory until they are written, since one step often brings whole columns."""
        shape = (2, games)
        numbers = (np.broadcast_to(np.nan, shape) for _ in range(5))
        phrases = (np.zeros(shape, np.int16) for _ in range(2))
        return cls(np.ones(shape, bool), *numbers, *phrases)

    def writable(self, name: str) -> Array:
        column: Array = getattr(self, name)
        if not column.flags.writeable:
            setattr(self, name, column := column.copy())
        return column


class Line(NamedTuple):
    """A line in the statements of several players: a term that belongs to no one game, or a reason."""

    players: Array
    after: Array  # the game that it follows, or OPENING, AFTER_K or CLOSING
    template: str
    values: tuple[Array, ...]
    amount: Array  # NaN where the line only explains
