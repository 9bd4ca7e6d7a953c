"""The modes: cut a period's games into steps, and apply a rule set to each."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from batch.engine.totals import Totals, player_totals
from batch.engine.waves import event_waves, game_waves, is_narrow
from batch.model.arrays import Array, blanks, objects
from batch.model.players import RatingState
from batch.rules.fide.tables import performance
from batch.rules.system import ALL_GAMES, Picked, Played, Rules, System


@dataclass
class Rated:
    """A finished period. Arrays have one value for each player on the list."""

    system: System
    #: The change before rounding.
    change: Array

    @cached_property
    def _totals(self) -> Totals:
        return player_totals(self.system)

    @property
    def games(self) -> Array:
        """How many games counted."""
        return self._totals.games

    @property
    def score(self) -> Array:
        return self._totals.score

    @cached_property
    def expected(self) -> Array:
        return np.where(np.isnan(self.system.old), np.nan, self._totals.expected)

    @cached_property
    def performance(self) -> Array:
        return performance(self._totals.opponents, self.score, self.games)

    @cached_property
    def k(self) -> Array:
        """The K of each player's first game that counted, or what it would have been."""
        system = self.system
        if not system.has_k:
            return blanks(len(system.players))
        unused_k = np.where(np.isnan(system.old) | system.players.guest, np.nan, system.opening_k)
        return np.where(self.games > 0, self._totals.first_k, unused_k)

    @cached_property
    def status(self) -> Array:
        """The first of these that fits each player."""
        system = self.system
        fits = {
            "guest": system.players.guest,
            "unrated": np.isnan(system.players.rating),
            "new": system.newcomer,
            "provisional": system.provisional(),
            "established": np.ones(len(system.players), bool),
        }
        first_fit = np.argmax(list(fits.values()), axis=0)
        names: Array = objects(fits).take(first_fit)
        return names


def _run_steps(system: System) -> None:
    """Rate all the games, in the steps of the rule set's mode."""
    player = system.games.player
    steps: Iterable[Picked]
    if system.rules.mode == "simultaneous":
        steps = [ALL_GAMES]
    elif system.rules.mode == "per-event":
        steps = event_waves(player, system.games.event, len(system.players))
    else:
        steps = game_waves(player)
        if system.chain(None if is_narrow(player) else steps):
            return
    for step in steps:
        system.step(step)


def rate_games(
    rules: Rules,
    players: RatingState,
    games: Played,
    entered: Array,
    day: int,
    adjustment: Array | None = None,
) -> Rated:
    """Rate one period that ends on `day`. `entered` marks who took part, played or not."""
    system = rules.system(rules, players, games, entered, day)
    if len(games):
        _run_steps(system)
    if adjustment is None:
        adjustment = np.zeros(len(players))
    moved = adjustment != 0
    moved[games.player[system.terms.counted]] = True
    return Rated(system, system.close(moved, adjustment))
