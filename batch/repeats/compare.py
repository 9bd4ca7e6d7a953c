"""The facts about two events: the games that they share, and those changed, added and missing."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from batch.model.arrays import Array, groups, objects, occurrences, repeated, row_hash
from batch.model.days import UNDATED
from batch.model.results import Status
from batch.model.tables import NO_ROUND, NOBODY, Tables
from batch.repeats.fingerprints import game_fingerprints, numbered, own_rounds, summed_by_event

#: Each game is compared with this many of the next that are like it. That keeps the time linear.
LOOK_AHEAD = 8
#: A name that is respelt keeps at least half of its letters: rapidfuzz's ratio, out of 100.
HALF_ALIKE = 50
_TELLS_A_GAME = (Status.PLAYED, Status.FORFEIT, Status.NOT_RATED, Status.INVALID)


def told_games(tables: Tables) -> Array:
    """For each pairing, whether it tells what became of a game between two players."""
    games = tables.games
    is_told: Array = np.isin(games.status, _TELLS_A_GAME) & (games.entry != NOBODY).all(axis=0)
    return is_told


class Comparison(NamedTuple):
    """Two events, of which `old` has no more games. Two rows have a game in `old` above that in `new`."""

    old: int
    new: int
    #: Whether they have a pairing on one known day. If not, games are compared whatever their days.
    on_same_days: bool
    same: Array  # two rows
    changed: Array  # two rows: with another result, or with a name spelt otherwise
    missing: Array  # in `old` alone
    added: Array  # in `new` alone

    @property
    def shared(self) -> Array:
        return np.hstack([self.same, self.changed])

    @property
    def size(self) -> int:
        """How many games the old event has."""
        return int(self.same.shape[1] + self.changed.shape[1] + len(self.missing))

    @property
    def is_mostly_same(self) -> bool:
        return bool(2 * self.same.shape[1] > self.size)

    @property
    def is_held_whole(self) -> bool:
        """Whether the new event has all the old one's games, as they are."""
        return bool(self.same.shape[1] == self.size)


class Games:
    """The games of all events, set out for comparing. `player` has a number for each side's person."""

    def __init__(self, tables: Tables, player: Array, is_live: Array) -> None:
        games = tables.games
        self.tables = tables
        self.player = player
        self.event = games.event
        self.pair = game_fingerprints(player, np.zeros_like(games.points))
        self.result = row_hash(game_fingerprints(player, games.points), games.status)
        self.round = own_rounds(tables)
        self.day = tables.game_days()
        self.has_own_day = games.day != UNDATED
        self._told = np.flatnonzero(told_games(tables) & is_live)
        self.sizes = np.bincount(self.event[self._told], minlength=len(tables.events))

    @cached_property
    def rows_of(self) -> dict[int, Array]:
        """Each event's games."""
        return {event: self._told[own] for event, own in groups(self.event[self._told]).items()}

    @cached_property
    def marks(self) -> Array:
        """A fingerprint of each event, which follows from its games and their days alone."""
        rows = self._told
        return summed_by_event(row_hash(self.result[rows], self.day[rows]), self.event[rows], len(self.sizes))

    @cached_property
    def _contents(self) -> Array:
        """For each event, a fingerprint of all its pairings, and the number of its entries."""
        events = len(self.sizes)
        each = row_hash(self.result, self.round, self.day, self.has_own_day, self.tables.games.row)
        entries = np.bincount(self.tables.entries.event, minlength=events).astype(np.uint64)
        return np.stack([summed_by_event(each, self.event, events), entries], axis=1)

    def all_about(self, old: int, new: int) -> tuple[object, ...]:
        """All that a comparison of two events, and any judgement of it, can follow from."""
        own = [
            (
                repr(self.tables.events[each]),
                self._contents[each].tobytes(),
                self.result[self.rows_of[each]].tobytes(),
            )
            for each in (old, new)
        ]
        return *own, (min(old, new), max(old, new)) in self.with_pairings_on_one_day

    def leave(self, rows: Array) -> None:
        """Take these games, all of one event, out of later comparisons."""
        if len(rows):
            event = int(self.event[rows[0]])
            self.rows_of[event] = np.setdiff1d(self.rows_of[event], rows)

    @cached_property
    def with_pairings_on_one_day(self) -> set[tuple[int, int]]:
        """The pairs of events, the lower number first, in which two players meet on one known day."""
        is_vague = ~self.has_own_day & self.tables.of_events("month_only", bool)[self.event]
        rows = self._told[(self.day[self._told] != UNDATED) & ~is_vague[self._told]]
        twins = self._twins(row_hash(self.pair[rows], self.day[rows]), rows)
        return set(map(tuple, twins[["first", "second"]].to_numpy().tolist()))

    def with_many_games_alike(self, series: list[str]) -> set[tuple[int, int]]:
        """The pairs of events that have half of the smaller one's games alike, on whatever days.

        A small club's nights repeat a game many times between a league's two tables, so each event is
        looked for among the next of all, among the next of its `series`, and among those just like it.
        """
        rows = self._told
        event = self.event[rows]
        key = row_hash(self.result[rows], occurrences(row_hash(self.result[rows], event)))
        whole = summed_by_event(key, event, len(self.sizes))
        pairs: set[tuple[int, int]] = set()
        of_series = [pd.factorize(objects(series))[0]] if len(set(series)) > 1 else []
        searches = [(among, np.arange(len(rows))) for among in (np.zeros(len(series)), *of_series)]
        searches.append((whole, np.flatnonzero(np.isin(event, repeated(whole)))))
        for among, chosen in searches:
            twins = self._twins(row_hash(key[chosen], among[event[chosen]]), rows[chosen])
            smaller = np.minimum(self.sizes[twins["first"]], self.sizes[twins["second"]])
            pairs.update(
                map(tuple, twins.loc[2 * twins["size"] >= smaller, ["first", "second"]].to_numpy().tolist())
            )
            if twins.empty:
                break
        return pairs

    def _twins(self, keys: Array, rows: Array) -> pd.DataFrame:
        """`first`, `second` and `size`: how many of these games' keys two events both have."""
        again = repeated(keys)
        held = np.sort(pd.factorize(keys[again])[0] * len(self.sizes) + self.event[rows[again]])
        is_distinct = np.diff(held, prepend=-1) > 0
        key, event = np.divmod(held[is_distinct], max(len(self.sizes), 1))
        pairs = [
            (event[:-step] * len(self.sizes) + event[step:])[key[:-step] == key[step:]]
            for step in range(1, LOOK_AHEAD + 1)
        ]
        distinct, size = np.unique(np.concatenate(pairs), return_counts=True)
        first, second = np.divmod(distinct, max(len(self.sizes), 1))
        return pd.DataFrame({"first": first, "second": second, "size": size})

    def compare(self, old: int, new: int) -> Comparison:
        """A game is its two players, its round if both events have rounds, and its day if they share one."""
        on_same_days = (min(old, new), max(old, new)) in self.with_pairings_on_one_day
        rows = self.rows_of[old], self.rows_of[new]
        when = self._when(rows, on_same_days)
        same = _matched(
            rows, [row_hash(self.result[own], time) for own, time in zip(rows, when, strict=True)]
        )
        is_left = [~np.isin(own, taken) for own, taken in zip(rows, same, strict=True)]
        keys = [row_hash(self.pair[own], time) for own, time in zip(rows, when, strict=True)]
        changed = _matched(
            (rows[0][is_left[0]], rows[1][is_left[1]]), [keys[0][is_left[0]], keys[1][is_left[1]]]
        )
        missing, added = (
            np.setdiff1d(own, taken) for own, taken in zip(rows, np.hstack([same, changed]), strict=True)
        )
        return Comparison(old, new, on_same_days, same, changed, missing, added)

    def _when(self, rows: tuple[Array, Array], on_same_days: bool) -> list[Array]:
        """For the games of two events, a number that two must share to be one game."""
        have_rounds = all((self.round[own] != NO_ROUND).all() for own in rows)
        times = []
        for own, others in (rows, rows[::-1]):
            day = np.where(self.has_own_day[own] & on_same_days, self.day[own], 0)
            if len(others) and not self.has_own_day[others].all():
                other = self.tables.events[self.event[others[0]]]
                is_during = (other.start <= day) & (day <= other.end)
                day[is_during | ~self.has_own_day[own].all()] = 0
            times.append(row_hash(day, self.round[own] * have_rounds))
        return times

    def with_respelt(self, comparison: Comparison) -> Comparison:
        """The comparison with no games `missing`, if that is only because some names are spelt otherwise."""
        from rapidfuzz.fuzz import token_sort_ratio

        if not len(comparison.missing) or len(comparison.added) < len(comparison.missing):
            return comparison
        old_names, new_names = (self._names(self.rows_of[event]) for event in comparison[:2])
        strangers = sorted(new_names.keys() - old_names.keys())
        player = self.player[:, comparison.missing]
        for lost in old_names.keys() - new_names.keys():
            likeness = [token_sort_ratio(old_names[lost], new_names[stranger]) for stranger in strangers]
            if max(likeness, default=0) < HALF_ALIKE:
                return comparison
            player[player == lost] = strangers[np.argmax(likeness)]
        rows = comparison.missing, comparison.added
        pairs = game_fingerprints(player, np.zeros(player.shape)), self.pair[comparison.added]
        when = self._when(rows, comparison.on_same_days)
        respelt = _matched(rows, [row_hash(pair, time) for pair, time in zip(pairs, when, strict=True)])
        if respelt.shape[1] < len(comparison.missing):
            return comparison
        changed = np.hstack([comparison.changed, respelt])
        return comparison._replace(
            changed=changed, missing=rows[0][:0], added=np.setdiff1d(rows[1], respelt[1])
        )

    def _names(self, rows: Array) -> dict[int, str]:
        names = self.tables.entries.name[self.tables.games.entry[:, rows]]
        return dict(zip(self.player[:, rows].ravel().tolist(), names.ravel().tolist(), strict=True))


def _matched(rows: tuple[Array, Array], keys: list[Array]) -> Array:
    """Two rows: those of one side and of the other whose keys are equal, in the first side's order."""
    _, ones, others = np.intersect1d(
        numbered(keys[0]), numbered(keys[1]), assume_unique=True, return_indices=True
    )
    order = np.argsort(ones)
    return np.stack([rows[0][ones[order]], rows[1][others[order]]])
