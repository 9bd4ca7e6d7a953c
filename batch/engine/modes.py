"""The modes: cut a period's games into steps, and apply a rule set to each."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from batch.engine.waves import event_waves, game_waves, is_narrow
from batch.model.arrays import Array, blanks, first_positions
from batch.model.players import RatingState
from batch.rules.fide.tables import performance
from batch.rules.system import Played, Rules, System


@dataclass
class Rated:
    """A finished period. Arrays have one value for each player on the list."""

    system: System
    games: Array
    change: Array

    @cached_property
    def _counted(self) -> Array | slice:
        counted = self.system.terms.counted.ravel()
        return slice(None) if counted.all() else np.flatnonzero(counted)

    def _total(self, column: Array) -> Array:
        player = self.system.games.player.ravel()[self._counted]
        return np.bincount(player, column.ravel()[self._counted], len(self.games)).astype(float)

    @cached_property
    def score(self) -> Array:
        return self._total(self.system.games.score)

    @cached_property
    def expected(self) -> Array:
        return np.where(np.isnan(self.system.old), np.nan, self._total(self.system.terms.expected))

    @cached_property
    def performance(self) -> Array:
        """Against the ratings that the opponents brought, which under US Chess are not those it used."""
        return performance(self._total(self.system.terms.rating[::-1]), self.score, self.games)

    @cached_property
    def k(self) -> Array:
        """The K of each player's first game that counted, or what it would have been."""
        system, size = self.system, len(self.games)
        if not system.has_k:
            return blanks(size)
        player = np.where(system.terms.counted, system.games.player, size).T.ravel()
        first = first_positions(player, size + 1)[:size]
        k = np.where(np.isnan(system.old) | system.players.guest, np.nan, system.opening_k)
        at = self.games > 0
        k[at] = system.terms.k[first[at] % 2, first[at] // 2]
        return k

    @cached_property
    def status(self) -> Array:
        system = self.system
        tests = [system.players.guest, np.isnan(system.players.rating), system.newcomer, system.provisional()]
        names = np.array(["guest", "unrated", "new", "provisional", "established"], dtype=object)
        return names.take(np.select(tests, range(4), 4))


def _steps(system: System) -> Iterable[Array | slice]:
    games, mode = system.games, system.rules.mode
    if not len(games):
        return []
    if mode == "simultaneous":
        return [slice(None)]
    if mode == "per-event":
        return event_waves(games.player, games.event, len(system.players))
    waves = game_waves(games.player)
    return [] if system.chain(None if is_narrow(games.player) else waves) else waves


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
    for step in _steps(system):
        system.step(step)
    sides = games.player.ravel() if system.terms.counted.all() else games.player[system.terms.counted]
    counted = np.bincount(sides, minlength=len(players))
    adjustment = np.zeros(len(players)) if adjustment is None else adjustment
    return Rated(system, counted, system.close((counted > 0) | (adjustment != 0), adjustment))
