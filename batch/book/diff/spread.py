"""How a change spreads: each game passes to a player whatever had reached their opponent before it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from batch.book.published.records import Snapshot
from batch.engine.waves import game_waves
from batch.model.arrays import Array, groups
from batch.model.results import Status
from batch.rules.system import Rules

#: As a step: before a period's first one, and after its last.
OPENING = -1
CLOSING = 2**31


@dataclass
class Cause:
    """A changed input meets some players in a period, after one of its steps."""

    text: str
    month: int
    step: int
    ids: list[str] | None  # None for everybody
    direct: bool = True


def steps_of(games: Snapshot, mode: str) -> Array:
    """Each pairing's step, counted from 0."""
    if mode == "per-event":
        return games["event"]
    if mode == "sequential":
        return np.arange(len(games["event"]))
    return np.zeros(len(games["event"]), int)


class _CauseSets:
    """A set of causes, by number, for each player.

    A cause is one bit. With 1,000 causes, 20,000 players and 50,000 games, `exchange` takes a seventh of
    the time that a table of booleans does, and an eighth of the memory.
    """

    def __init__(self, players: int, causes: int) -> None:
        self._bits = np.zeros((players, causes // 8 + 1), np.uint8)

    def is_empty(self) -> bool:
        return not self._bits.any()

    def add(self, players: Array | slice, cause: int) -> None:
        byte, bit = divmod(cause, 8)
        self._bits[players, byte] |= 1 << bit

    def exchange(self, pairings: Array) -> None:
        """Give both players of each pairing the causes that their opponent had."""
        np.bitwise_or.at(self._bits, pairings.ravel(), self._bits[pairings[::-1].ravel()])

    def of(self, player: int) -> set[int]:
        return set(np.flatnonzero(np.unpackbits(self._bits[player], bitorder="little")).tolist())


class Spread:
    """Which causes have reached each of the players `ids`, directly or through an opponent."""

    def __init__(self, ids: "pd.Index[str]", causes: list[Cause], rules: Rules) -> None:
        self._ids = ids
        self._rules = rules
        self._texts = list(dict.fromkeys(cause.text for cause in causes))
        self._numbers = {text: number for number, text in enumerate(self._texts)}
        self._causes_in: dict[int, list[Cause]] = {}
        for cause in sorted(causes, key=lambda cause: cause.step):
            self._causes_in.setdefault(cause.month, []).append(cause)
        self._direct = _CauseSets(len(ids), len(self._texts))
        self._reached = _CauseSets(len(ids), len(self._texts))

    def follow(self, month: int, games: Snapshot | None) -> None:
        """Follow the causes through one period, with its games if it has any now."""
        pairings, steps = self._played(games)
        # With several passes, a change is felt within its own step.
        side: Literal["left", "right"] = "left" if self._rules.system.passes > 1 else "right"
        done = 0
        for cause in self._causes_in.get(month, ()):
            until = int(np.searchsorted(steps, cause.step, side))
            self._pass_on(pairings[:, done:until], steps[done:until])
            self._meet(cause)
            done = until
        self._pass_on(pairings[:, done:], steps[done:])

    def describe(self, player: int) -> str:
        """The causes that have reached a player, the direct ones first. It is blank if none has."""
        direct = self._direct.of(player)
        indirect = self._reached.of(player) - direct
        parts = [f"{self._texts[cause]} (direct)" for cause in sorted(direct)]
        parts += [f"{self._texts[cause]} (through an opponent)" for cause in sorted(indirect)]
        return "; ".join(parts)

    def _rows(self, ids: list[str]) -> Array:
        """Each id's position, or -1 for one that is on neither list."""
        rows: Array = self._ids.get_indexer(pd.Index(ids, dtype=object))
        return rows

    def _played(self, games: Snapshot | None) -> tuple[Array, Array]:
        """The two players of each played game and its step, in the order of the steps."""
        if games is None:
            return np.zeros((2, 0), int), np.arange(0)
        pairings = self._rows(games["ids"].tolist())[games["player"]]
        steps = steps_of(games, self._rules.mode)
        played = np.flatnonzero((games["status"] == Status.PLAYED) & (pairings >= 0).all(axis=0))
        played = played[np.argsort(steps[played], kind="stable")]
        return pairings[:, played], steps[played]

    def _meet(self, cause: Cause) -> None:
        players: Array | slice = slice(None)
        if cause.ids is not None:
            rows = self._rows(cause.ids)
            players = rows[rows >= 0]
        self._reached.add(players, self._numbers[cause.text])
        if cause.direct:
            self._direct.add(players, self._numbers[cause.text])

    def _pass_on(self, pairings: Array, steps: Array) -> None:
        if not len(steps) or self._reached.is_empty():
            return
        is_sequential = self._rules.mode == "sequential"
        rated_together = game_waves(pairings) if is_sequential else groups(steps).values()
        for games in rated_together:
            for _ in range(self._rules.system.passes):
                self._reached.exchange(pairings[:, games])
