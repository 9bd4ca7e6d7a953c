"""Which of a book's events share many games, and whether one could be a later version of another."""

import re
from functools import cached_property
from itertools import pairwise
from math import comb, exp, log
from typing import NamedTuple

import numpy as np
import pandas as pd

from batch.model.arrays import Array, groups, occurrences, row_hash
from batch.model.days import UNDATED
from batch.model.months import MONTHS
from batch.model.names import words
from batch.model.tables import NO_ROUND, Event, Tables
from batch.repeats.chance import chance_of_each_again
from batch.repeats.fingerprints import entry_fingerprints, game_fingerprints
from batch.repeats.overlap import PairingFingerprints, near_twins
from batch.repeats.thresholds import FAIRLY_TELLING

_NUMBER = re.compile("[0-9]+(?:st|nd|rd|th)?")


class Overlap(NamedTuple):
    """An event, and one that is no smaller and has at least half of its played games."""

    old: int
    new: int
    #: How many games both have with the same result, how many the old one has, and how many more the new.
    same: int
    size: int
    added: int


def series_of(event: Event) -> str:
    """The name, less its dates, that the versions of a growing file or the evenings of an event share."""
    name = event.title or event.source.file.rpartition(".")[0]
    parts = words(_NUMBER.sub(" ", f"{name} {event.section}"))
    return " ".join(part for part in parts if part not in MONTHS)


class Versions:
    """A book's events, in the order of their dates, with what is needed to compare them."""

    def __init__(self, tables: Tables, fingerprints: PairingFingerprints) -> None:
        self.tables = tables
        self.events = tables.events
        self.fingerprints = fingerprints
        self._played = np.flatnonzero(fingerprints.played)
        self.sizes = np.bincount(tables.games.event[self._played], minlength=len(self.events))

    @cached_property
    def rows_of(self) -> dict[int, Array]:
        return groups(self.tables.games.event)

    def played_in(self, event: int) -> Array:
        rows = self.rows_of[event]
        played: Array = rows[self.fingerprints.played[rows]]
        return played

    @cached_property
    def overlaps(self) -> list[Overlap]:
        """Only events that come soon after each other among those with a game are compared."""
        event = self.tables.games.event[self._played]
        rows = self._played[np.argsort(event, kind="stable")]
        event = np.sort(event)
        key = row_hash(self.fingerprints.result[rows], self.fingerprints.day[rows])
        key = row_hash(key, occurrences(row_hash(key, event)))
        earlier, later = (event[side] for side in near_twins(key))
        if not len(earlier):
            return []
        # Of two that are equally large, the earlier one stands.
        has_grown = self.sizes[later] > self.sizes[earlier]
        twins = pd.DataFrame(
            {"old": np.where(has_grown, earlier, later), "new": np.where(has_grown, later, earlier)}
        )
        pairs = twins.groupby(["old", "new"]).size().reset_index(name="seen")
        pairs = pairs.loc[2 * pairs["seen"] >= self.sizes[pairs["old"]], ["old", "new"]]
        # The look ahead may have missed some of their games.
        games = pd.DataFrame({"old": event, "key": key})
        wanted = pairs.merge(games, on="old")
        wanted["same"] = pd.Index(row_hash(wanted["key"].to_numpy(), wanted["new"].to_numpy())).isin(
            row_hash(key, event)
        )
        counted = wanted.groupby(["old", "new"])["same"].sum().reset_index()
        counted["size"] = self.sizes[counted["old"]]
        counted["added"] = self.sizes[counted["new"]] - counted["size"]
        return [Overlap(*row) for row in counted.to_numpy().tolist()]

    @cached_property
    def has_dated_games(self) -> Array:
        """For each event, whether all its played games have dates of their own."""
        undated = self._played[self.fingerprints.day[self._played] == UNDATED]
        return ~np.isin(np.arange(len(self.events)), self.tables.games.event[undated])

    def on_same_days(self, overlap: Overlap) -> bool:
        """Whether the dates say that the shared games are the same games. A month alone is not enough."""
        old = self.events[overlap.old]
        new = self.events[overlap.new]
        if self.has_dated_games[overlap.old]:
            return True
        if overlap.added and (old.month_only or new.month_only) and self._is_finished_grid(overlap.old):
            return False
        days_agree = new.start <= old.end and old.start <= new.end
        if self.series[overlap.old] != self.series[overlap.new] and overlap.added:
            # A club night's few games may well be in the league table that was sent that day.
            return days_agree and overlap.size >= FAIRLY_TELLING
        return days_agree

    def could_have_grown(self, overlap: Overlap) -> bool:
        """Whether the new event is what the old one's file would look like after more games."""
        old = self.events[overlap.old]
        new = self.events[overlap.new]
        if not overlap.added or new.end < old.end:
            return False
        if self._is_finished_grid(overlap.old):
            # It can grow only by a second cycle.
            return self._players(overlap.old) == self._players(overlap.new)
        return True

    def is_in_place(self, overlap: Overlap) -> bool:
        """A long list with no rounds or dates holds a short one's games by chance, but not in their order."""
        rows = self.played_in(overlap.old)
        if self.events[overlap.new].crosstable or (self.fingerprints.round[rows] != NO_ROUND).all():
            return True
        old = self.fingerprints.result[rows]
        new = self.fingerprints.result[self.played_in(overlap.new)]
        return np.array_equal(old, new[: len(old)]) or np.array_equal(old, new[-len(old) :])

    @cached_property
    def _player(self) -> Array:
        player: Array = entry_fingerprints(self.tables.entries)[self.tables.games.entry]
        return player

    @cached_property
    def _pair(self) -> Array:
        """For each game, a fingerprint of its two players, whatever the round and the result."""
        return game_fingerprints(self._player, np.zeros_like(self.tables.games.points))

    def _players(self, event: int) -> set[int]:
        return set(self._player[:, self.played_in(event)].ravel().tolist())

    @cached_property
    def _finished_grids(self) -> set[int]:
        games = self.tables.games
        rows = self._played[self.tables.of_events("grid", bool)[games.event[self._played]]]
        pairs = pd.Series(self._pair[rows]).groupby(games.event[rows]).nunique()
        players = np.bincount(self.tables.entries.event, minlength=len(self.events))[pairs.index]
        return set(pairs.index[pairs == players * (players - 1) // 2].tolist())

    def _is_finished_grid(self, event: int) -> bool:
        """Whether everyone in it has played everyone else."""
        return event in self._finished_grids

    @cached_property
    def series(self) -> list[str]:
        return list(map(series_of, self.events))

    def growth_of_series(self, grew: set[tuple[int, int]], stayed: set[tuple[int, int]]) -> dict[str, int]:
        """For each series, how many more of its files grew out of the one before than did not.

        A league's files mostly do. A weekly event's do so only now and then, by chance. `grew` and `stayed`
        are the pairs, earlier one first, where the later holds the earlier with more games and with none.
        """
        members: dict[str, list[int]] = {}
        for event in np.flatnonzero(self.sizes).tolist():
            members.setdefault(self.series[event], []).append(event)
        balance = {}
        for name, events in members.items():
            steps = [step for step in pairwise(events) if step not in stayed]
            balance[name] = sum(1 if step in grew else -1 for step in steps)
        return balance

    @cached_property
    def _chance_of_each_game(self) -> Array:
        """For each played game, how likely its result is to come again, by its pair's games before it."""
        games = self.tables.games
        rows = self._played[np.argsort(games.event[self._played], kind="stable")]
        player = self._player[:, rows]
        points = games.points[:, rows]
        # Each event has favourites of its own.
        usual = chance_of_each_again(np.stack([row_hash(side, games.event[rows]) for side in player]), points)
        meetings = occurrences(self._pair[rows])
        alike = occurrences(game_fingerprints(player, points))
        chances = np.ones(len(games))
        chances[rows] = (alike + usual) / (meetings + 1)
        return chances

    def chance(self, overlap: Overlap) -> float:
        """How likely it is that the games which both have would come again so soon by chance.

        It goes by how those players' games had ended before, so no later event changes it.
        """
        earlier = overlap.old if overlap.added else min(overlap.old, overlap.new)
        chances = np.sort(self._chance_of_each_game[self.played_in(earlier)])
        # The games that differ are taken to be the least likely ones, and could have been any.
        differing = overlap.size - overlap.same
        ways = log(comb(overlap.size, differing)) + log(abs(overlap.new - overlap.old))
        return exp(min(np.log(chances[differing:]).sum() + ways, 0))
