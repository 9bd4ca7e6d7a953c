"""Steps 2 to 5 of the US Chess system, for the sections of one step of the engine."""

from typing import NamedTuple

import numpy as np

from batch.model.arrays import Array
from batch.model.days import UNDATED
from batch.rules.arithmetic import logistic
from batch.rules.sides import Sides
from batch.rules.system import System
from batch.rules.uscf import formulas


class Pass(NamedTuple):
    """One pass over a section."""

    opponent: Array  # for each side, the opponent's rating that was used
    expected: Array  # for each side, by the standard formula
    change: Array  # for each player, without the bonus
    bonus: Array


class Section:
    """Arrays have one value for each player of `sides.who`, but those named `side_` have one a side."""

    def __init__(self, system: System, sides: Sides, rating: Array) -> None:
        players = system.players
        games = system.games
        who = sides.who
        self.sides = sides
        self.side_rating = sides.of(rating)
        self.side_opponent = sides.of(rating[::-1])
        self.side_score = sides.of(games.score[:, sides.picked])
        opponent = sides.of(games.player[::-1, sides.picked])
        #: Whether the opponent is rated here too, unlike a guest. If so, their position in `who`.
        self.side_opponent_moves = np.isin(opponent, who)
        self.side_opponent_position = np.searchsorted(who, opponent[self.side_opponent_moves])

        self.rating = players.rating[who]
        self.history = players.history[who]
        self.earlier_games = players.games[who]
        self.score = sides.total(self.side_score)
        end = sides.highest(sides.of(games.end[sides.picked]))
        # A long event is rated month by month, and each month's games by the rules of that time.
        self.end = np.where(end == UNDATED, end, np.minimum(end, system.day))
        self.effective = formulas.effective_games(self.rating, self.earlier_games, self.end)
        self.is_special = formulas.uses_special_formula(self.earlier_games, self.history)

        given_k = players.k[who] if system.rules.k is None else np.full(len(who), system.rules.k)
        self.is_k_given = given_k > 0
        self.k_numerator = formulas.k_numerator(self.rating, self.end, system.settings["dual_rated"])
        standard_k = formulas.standard_k(self.k_numerator, self.effective, sides.games)
        self.k = np.where(self.is_k_given, given_k, standard_k)

        if system.settings["bonus_threshold"] == "by date":
            self.threshold = formulas.bonus_threshold(self.end)
        else:
            self.threshold = np.full(len(who), system.settings["bonus_threshold"])
        most_meetings = _most_meetings(sides, opponent, len(players))
        self.may_earn_bonus = ~self.is_special & formulas.may_earn_bonus(sides.games, most_meetings)

    def solve(self) -> Pass:
        """Return the last pass. Each one starts again from the players' own old ratings."""
        # Step 3: an estimate for players with no games, by the special formula with N' = 1.
        estimate = self._special(self.earlier_games == 0, self.side_opponent, np.ones(len(self.rating)))
        # Step 4: everybody, against the old ratings and those estimates.
        first = self._pass(self._opponents_after(estimate))
        # Step 5: everybody again, against the results of step 4.
        return self._pass(self._opponents_after(first.change + first.bonus))

    def _opponents_after(self, change: Array) -> Array:
        """The opponents' ratings after these changes, raised to 100 if they are below."""
        change = np.maximum(change, formulas.LOWEST - self.rating)
        opponent = self.side_opponent.copy()
        opponent[self.side_opponent_moves] += change[self.side_opponent_position]
        return opponent

    def _pass(self, opponent: Array) -> Pass:
        expected = logistic(self.side_rating - opponent)
        standard = formulas.standard_change(self.k, self.score, self.sides.total(expected))
        special = self._special(self.is_special, opponent, self.effective)
        bonus = formulas.bonus(standard, self.threshold, self.sides.games)
        return Pass(
            opponent=opponent,
            expected=expected,
            change=np.where(self.is_special, special, standard),
            bonus=np.where(self.may_earn_bonus, bonus, 0),
        )

    def _special(self, chosen: Array, opponent: Array, effective: Array) -> Array:
        """The special formula's change, up to its cap, for the chosen players. It is 0 for the others."""
        change = np.zeros(len(chosen))
        if not chosen.any():
            return change
        their_sides = self.sides.each(chosen)
        player = self.sides.each(np.cumsum(chosen) - 1)[their_sides]
        lead = (self.side_rating - opponent)[their_sides]
        solved = formulas.special_change(
            player, lead, self.score[chosen], effective[chosen], self.history[chosen]
        )
        change[chosen] = np.minimum(solved, formulas.SPECIAL_CAP - self.rating[chosen])
        return change


def _most_meetings(sides: Sides, opponent: Array, list_size: int) -> Array:
    """How often each player met the opponent whom they met most."""
    pairs, meetings = np.unique(sides.local * list_size + opponent, return_counts=True)
    most = np.zeros(len(sides.who), np.int64)
    np.maximum.at(most, pairs // list_size, meetings)
    return most
