"""How a change spreads: each game passes to a player whatever had reached their opponent before it."""

from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from batch.book.published.records import Snapshot
from batch.engine.waves import game_waves
from batch.model.arrays import Array, groups
from batch.model.days import Period
from batch.model.results import Status
from batch.rules.system import Rules

#: As a step: before a period's first one, and after its last.
OPENING = -1
CLOSING = 2**31


class Cause(NamedTuple):
    """A changed input meets some players in a period, after one of its steps."""

    text: str
    period: Period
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


class Spread:
    """Which causes have reached each of the players `ids`, directly or through an opponent."""

    def __init__(self, ids: "pd.Index[str]", causes: list[Cause], rules: Rules) -> None:
        self._ids = ids
        self._rules = rules
        texts = dict.fromkeys(cause.text for cause in causes)
        # A player's set of causes is a whole number, with a bit for each.
        self._bits = {text: 1 << number for number, text in enumerate(texts)}
        self._causes_in: dict[Period, list[Cause]] = {}
        for cause in sorted(causes, key=lambda cause: cause.step):
            self._causes_in.setdefault(cause.period, []).append(cause)
        self._direct = np.zeros(len(ids), object)
        self._reached = np.zeros(len(ids), object)

    def follow(self, period: Period, games: Snapshot | None) -> None:
        """Follow the causes through one period, with its games if it has any now."""
        pairings, steps = self._played(games)
        # With several passes, a change is felt within its own step.
        side: Literal["left", "right"] = "left" if self._rules.system.passes > 1 else "right"
        done = 0
        for cause in self._causes_in.get(period, ()):
            until = int(np.searchsorted(steps, cause.step, side))
            self._pass_on(pairings[:, done:until], steps[done:until])
            self._meet(cause)
            done = until
        self._pass_on(pairings[:, done:], steps[done:])

    def describe(self, player: int) -> str:
        """The causes that have reached a player, the direct ones first. It is blank if none has."""
        direct = self._direct[player]
        indirect = self._reached[player] & ~direct
        parts = [f"{text} (direct)" for text in self._texts_of(direct)]
        parts += [f"{text} (through an opponent)" for text in self._texts_of(indirect)]
        return "; ".join(parts)

    def _texts_of(self, causes: int) -> list[str]:
        return [text for text, bit in self._bits.items() if causes & bit]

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
        rows = np.arange(len(self._ids)) if cause.ids is None else self._rows(cause.ids)
        players = rows[rows >= 0]
        self._reached[players] |= self._bits[cause.text]
        if cause.direct:
            self._direct[players] |= self._bits[cause.text]

    def _pass_on(self, pairings: Array, steps: Array) -> None:
        """Give both players of each pairing the causes that their opponent had."""
        if not len(steps) or not self._reached.any():
            return
        is_sequential = self._rules.mode == "sequential"
        for games in game_waves(pairings) if is_sequential else groups(steps).values():
            sides = pairings[:, games]
            for _ in range(self._rules.system.passes):
                np.bitwise_or.at(self._reached, sides.ravel(), self._reached[sides[::-1].ravel()])
