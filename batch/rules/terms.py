"""What a system records as it rates: the terms of each game, and the other lines of a statement."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from batch.model.arrays import Array, Columns

# Where a line stands in a statement, if not after a game. They sort before or after every game's number.
OPENING = -3
WHY_K = -2
AFTER_K = -1
CLOSING = 2**31

#: The position of the empty text in `System.phrases`.
NO_PHRASE = 0
#: What stands before the reason for a K.
WHY_K_HEADING = "Why this K: "
# The reasons for a K that every system has.
USUAL_K = "the rule set's K"
LISTED_K = "the list's k"
GIVEN_K = "set for this run"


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
        unknown = np.broadcast_to(np.nan, shape)
        return cls(
            counted=np.ones(shape, bool),
            rating=unknown,
            opponent=unknown,
            expected=unknown,
            k=unknown,
            change=unknown,
            why_k=np.full(shape, NO_PHRASE, np.int16),
            remark=np.full(shape, NO_PHRASE, np.int16),
        )

    def writable(self, name: str) -> Array:
        """The named column, given memory of its own if it has none yet."""
        column: Array = getattr(self, name)
        if not column.flags.writeable:
            column = column.copy()
            setattr(self, name, column)
        return column


class Line(NamedTuple):
    """A line in the statements of several players: a term that belongs to no one game, or a reason."""

    players: Array
    after: Array  # the game that it follows, or OPENING, AFTER_K or CLOSING
    template: str
    values: tuple[Array, ...]
    amount: Array  # NaN where the line only explains

    def texts(self, rows: Array) -> list[str]:
        """The line's text for some of its players."""
        if not self.values:
            return [self.template] * len(rows)
        by_player = zip(*(column[rows].tolist() for column in self.values), strict=True)
        return [self.template.format(*values) for values in by_player]
