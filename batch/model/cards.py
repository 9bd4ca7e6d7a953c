"""One event as its players' cards: a row for each entrant, and a column for each round."""

from dataclasses import dataclass

import numpy as np

from batch.model.arrays import Array
from batch.model.results import Bye, Status
from batch.model.tables import NOBODY, Scoring


@dataclass(frozen=True)
class Cards:
    #: The opponent's row, or NOBODY.
    opponent: Array
    #: ABSENT in a round of which the file says nothing.
    status: Array
    bye: Array
    #: In the event's own scoring.
    points: Array
    #: The row of the games table, or NOBODY, and the player's side of it.
    game: Array
    side: Array
    scoring: Scoring
    is_round_robin: bool
    #: Whether the columns are the event's real rounds, from the first on.
    has_rounds: bool

    @property
    def totals(self) -> Array:
        totals: Array = self.points.sum(axis=1)
        return totals

    @property
    def is_game(self) -> Array:
        """Whether the two players sat down to play, with or without a result so far."""
        is_game: Array = (self.opponent != NOBODY) & (self.status != Status.FORFEIT)
        return is_game

    @property
    def is_voluntary(self) -> Array:
        """Whether the player chose to miss the round: by asking for a bye, staying away or forfeiting."""
        is_voluntary: Array = ~self.is_game & (self.points < self.scoring.win) & (self.bye != Bye.BY_PAIRING)
        return is_voluntary

    def of_opponents(self, figures: Array) -> Array:
        """The figure of each round's opponent, or NaN where there was none."""
        return np.where(self.opponent == NOBODY, np.nan, figures[self.opponent])
