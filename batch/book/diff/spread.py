"""How a change spreads: each game passes to a player whatever had reached their opponent before it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from batch.book.published.records import Snapshot
from batch.engine.waves import game_waves
from batch.model.arrays import Array, groups
from batch.model.results import Status
from batch.rules.system import Rules

OPENING, CLOSING = -1, 2**31


@dataclass
class Cause:
    """A changed input meets these players in a period: after one of its steps, or at OPENING or CLOSING."""

    cause: str
    month: int
    step: int
    ids: list[str] | None  # None for everybody
    direct: bool = True


def steps_of(block: Snapshot, mode: str) -> Array:
    """Each pairing's step, counted from 0."""
    size = len(block["event"])
    return block["event"] if mode == "per-event" else np.arange(size) * (mode == "sequential")


class Spread:
    """For each player and cause, whether the cause has reached them. Each cause is one bit."""

    def __init__(self, ids: "pd.Index[str]", touches: list[Cause], rules: Rules) -> None:
        self.ids, self.touches, self.rules = ids, touches, rules
        self.causes = list(dict.fromkeys(touch.cause for touch in touches))
        self.direct = np.zeros((len(ids), len(self.causes) // 8 + 1), np.uint8)
        self.reached = self.direct.copy()

    def _rows(self, ids: list[str]) -> Array:
        rows: Array = self.ids.get_indexer(pd.Index(ids, dtype=object))
        return rows

    def _touch(self, touch: Cause) -> None:
        who = slice(None) if touch.ids is None else (at := self._rows(touch.ids))[at >= 0]
        byte, bit = divmod(self.causes.index(touch.cause), 8)
        for table in (self.direct, self.reached) if touch.direct else (self.reached,):
            table[who, byte] |= 1 << bit

    def _spread(self, player: Array, step: Array) -> None:
        if not len(step) or not self.reached.any():
            return
        for games in game_waves(player) if self.rules.mode == "sequential" else groups(step).values():
            for _ in range(self._passes):
                np.bitwise_or.at(
                    self.reached, player[:, games].ravel(), self.reached[player[::-1, games].ravel()]
                )

    @property
    def _passes(self) -> int:
        """US Chess goes over a section three times, each with the opponents' ratings from the last."""
        return 3 if self.rules.system.federation == "US Chess" else 1

    def through(self, month: int, block: Snapshot | None) -> None:
        """Follow the causes through one period's games, if it has any now."""
        player, step = np.zeros((2, 0), int), np.arange(0)
        if block is not None:
            player = self._rows(block["ids"].tolist())[block["player"]]
            played = np.flatnonzero((block["status"] == Status.PLAYED) & (player >= 0).all(axis=0))
            step = steps_of(block, self.rules.mode)
            played = played[np.argsort(step[played], kind="stable")]
            player, step = player[:, played], step[played]
        done = 0
        for touch in sorted(
            (each for each in self.touches if each.month == month), key=lambda each: each.step
        ):
            # With several passes, a change is felt within its own step.
            until = int(np.searchsorted(step, touch.step, "left" if self._passes > 1 else "right"))
            self._spread(player[:, done:until], step[done:until])
            self._touch(touch)
            done = until
        self._spread(player[:, done:], step[done:])

    def text(self, at: int) -> str:
        direct, reached = (
            np.unpackbits(table[at], bitorder="little") for table in (self.direct, self.reached)
        )
        found = sorted(np.flatnonzero(reached).tolist(), key=lambda cause: not direct[cause])
        return "; ".join(
            f"{self.causes[cause]} ({'direct' if direct[cause] else 'through an opponent'})"
            for cause in found
        )
