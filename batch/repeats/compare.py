"""The facts about two events: the games that they share, and those changed, added and missing."""

import re
from dataclasses import dataclass
from functools import cached_property
from math import comb
from typing import NamedTuple

import numpy as np
import pandas as pd

from batch.model.arrays import Array, groups, objects, occurrences, repeated, row_hash
from batch.model.days import UNDATED
from batch.model.months import MONTHS
from batch.model.names import words
from batch.model.results import Status
from batch.model.tables import NO_ROUND, NOBODY, Event, Tables
from batch.repeats.fingerprints import game_fingerprints, numbered, own_rounds, summed_by_event

#: Each game is compared with this many of the next that are like it. That keeps the time linear.
LOOK_AHEAD = 8
#: A name that is respelt keeps at least half of its letters: rapidfuzz's ratio, out of 100.
HALF_ALIKE = 50
#: A series with several events in so many days is one of evenings, and not a table that grows.
RECENT_DAYS = 45
_TELLS_A_GAME = (Status.PLAYED, Status.FORFEIT, Status.NOT_RATED, Status.INVALID)
_NUMBER = re.compile("[0-9]+(?:st|nd|rd|th)?")
#: Words by which a title says how far its event has come.
_OF_A_STAGE = frozenset(
    "after round rounds rd final standings table results interim current so far as at of to "
    "nach der runde runden stand zwischenstand endstand tabelle endtabelle na ronde tussenstand eindstand "
    "apres la classement provisoire tras despues de ronda clasificacion provisional apos a rodada "
    "classificacao".split()
)


def told_games(tables: Tables) -> Array:
    """For each pairing, whether it tells what became of a game between two players."""
    games = tables.games
    is_told: Array = np.isin(games.status, _TELLS_A_GAME) & (games.entry != NOBODY).all(axis=0)
    return is_told


def series_of(event: Event) -> str:
    """The name, less its dates and stage, that a growing table's versions or an event's evenings share."""
    name = event.title or event.source.file.rpartition("/")[2].rpartition(".")[0]
    parts = words(_NUMBER.sub(" ", f"{name} {event.section}"))
    return " ".join(part for part in parts if part not in MONTHS and part not in _OF_A_STAGE)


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
        self.ends = tables.of_events("end")
        self.entrants = np.bincount(tables.entries.event, minlength=len(tables.events))
        self._told = np.flatnonzero(told_games(tables) & is_live)
        self.sizes = np.bincount(self.event[self._told], minlength=len(tables.events))

    @cached_property
    def tellings(self) -> dict[int, "Telling"]:
        """The events that have games, by their numbers."""
        return {
            number: Telling(self, number, self.tables.events[number], self._told[own])
            for number, own in groups(self.event[self._told]).items()
        }

    @cached_property
    def series(self) -> Array:
        return objects(map(series_of, self.tables.events))

    @cached_property
    def result_on_day(self) -> Array:
        return row_hash(self.result, self.day)

    @cached_property
    def contents(self) -> Array:
        """A fingerprint of each event's pairings of every kind, with the rows in which they stand."""
        each = row_hash(self.result, self.round, self.day, self.has_own_day, self.tables.games.row)
        return summed_by_event(each, self.event, len(self.sizes))

    def printed(self, rows: Array) -> Array:
        """The ratings beside the names in these games, in an order that the colours do not change."""
        return np.sort(self.tables.entries.rating[self.tables.games.entry[:, rows]], axis=0)

    @cached_property
    def with_pairings_on_one_day(self) -> set[tuple[int, int]]:
        """The pairs of events, the lower number first, in which two players meet on one known day."""
        is_vague = ~self.has_own_day & self.tables.of_events("month_only", bool)[self.event]
        rows = self._told[(self.day[self._told] != UNDATED) & ~is_vague[self._told]]
        return self._sharing(row_hash(self.pair[rows], self.day[rows]), self.event[rows], least_share=0)

    def with_many_games_alike(self) -> set[tuple[int, int]]:
        """The pairs of events that have half of the smaller one's games alike, on whatever days.

        A small club's nights repeat a game many times between a league's two tables, so each event is
        looked for among the next of all, among the next of its series, and among those just like it.
        """
        event = self.event[self._told]
        result = self.result[self._told]
        key = row_hash(result, occurrences(row_hash(result, event)))
        whole = summed_by_event(key, event, len(self.sizes))
        again = repeated(key)
        key, event = key[again], event[again]
        pairs = self._sharing(key, event, least_share=0.5)
        for among in (pd.factorize(self.series)[0], whole):
            if len(set(among.tolist())) > 1:
                rows = np.isin(event, repeated(among))
                pairs |= self._sharing(row_hash(key[rows], among[event[rows]]), event[rows], least_share=0.5)
        return pairs

    def _sharing(self, keys: Array, event: Array, least_share: float) -> set[tuple[int, int]]:
        """The pairs of events that have some of these games' keys in common: so much of the smaller one."""
        events = len(self.sizes)
        again = repeated(keys)
        if not len(again):
            return set()
        held = np.sort(pd.factorize(keys[again])[0] * events + event[again])
        key, event = np.divmod(held[np.diff(held, prepend=-1) > 0], events)
        pairs = [
            (event[:-step] * events + event[step:])[key[:-step] == key[step:]]
            for step in range(1, LOOK_AHEAD + 1)
        ]
        distinct, shared = np.unique(np.concatenate(pairs), return_counts=True)
        first, second = np.divmod(distinct, events)
        is_enough = shared >= least_share * np.minimum(self.sizes[first], self.sizes[second])
        return set(zip(first[is_enough].tolist(), second[is_enough].tolist(), strict=True))


@dataclass(eq=False)
class Telling:
    """One event, with the `rows` of those of its games that no other event has taken over."""

    games: Games
    number: int
    event: Event
    rows: Array

    @property
    def series(self) -> str:
        return str(self.games.series[self.number])

    @cached_property
    def mark(self) -> int:
        """A fingerprint that follows from its games and their days alone."""
        return int(self.games.result_on_day[self.rows].sum())

    @property
    def results(self) -> Array:
        results: Array = self.games.result[self.rows]
        return results

    @cached_property
    def lately(self) -> list["Telling"]:
        """The events of its series in the `RECENT_DAYS` before it."""
        games = self.games
        is_recent = (self.event.end - RECENT_DAYS <= games.ends) & (games.ends < self.event.end)
        numbers = np.flatnonzero(is_recent & (games.series == self.series))
        return list(filter(None, map(games.tellings.get, numbers.tolist())))

    @cached_property
    def players(self) -> frozenset[int]:
        return frozenset(self.games.player[:, self.rows].ravel().tolist())

    @property
    def pairs(self) -> int:
        """How many pairs of players have met."""
        return len(set(self.games.pair[self.rows].tolist()))

    @property
    def is_finished(self) -> bool:
        """Whether it is a table in which everyone has played everyone else."""
        return self.event.crosstable and self.pairs == comb(self.games.entrants[self.number], 2)

    def shares_a_day(self, other: "Telling") -> bool:
        """Whether the two have a pairing on one known day."""
        first, second = sorted((self.number, other.number))
        return (first, second) in self.games.with_pairings_on_one_day

    def names(self) -> dict[int, str]:
        """Each player's name, as it is printed here."""
        tables = self.games.tables
        names = tables.entries.name[tables.games.entry[:, self.rows]]
        return dict(zip(self.games.player[:, self.rows].ravel().tolist(), names.ravel(), strict=True))


class Comparison(NamedTuple):
    """Two events, of which `old` has no more games. Two rows have a game in `old` above that in `new`."""

    old: Telling
    new: Telling
    #: Whether they have a pairing on one known day. If not, games are compared whatever their days.
    on_same_days: bool
    same: Array  # two rows
    changed: Array  # two rows: with another result, or with a name spelt otherwise
    missing: Array  # in `old` alone
    added: Array  # in `new` alone

    @property
    def games(self) -> Games:
        return self.old.games

    @property
    def events(self) -> tuple[Event, Event]:
        return self.old.event, self.new.event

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
    def is_mostly_shared(self) -> bool:
        return 2 * len(self.missing) < self.size

    @property
    def is_held_whole(self) -> bool:
        """Whether the new event has all the old one's games, as they are."""
        return bool(self.same.shape[1] == self.size)


def compare(old: Telling, new: Telling) -> Comparison:
    """A game is its two players, its round if both events have rounds, and its day if they share one."""
    games = old.games
    on_same_days = old.shares_a_day(new)
    missing, added = old.rows, new.rows
    old_times, new_times = _times(games, missing, added, on_same_days)
    matched = []
    for alike in (games.result, games.pair):
        ones, others = _matched(row_hash(alike[missing], old_times), row_hash(alike[added], new_times))
        matched.append(np.stack([missing[ones], added[others]]))
        missing, old_times = np.delete(missing, ones), np.delete(old_times, ones)
        added, new_times = np.delete(added, others), np.delete(new_times, others)
    same, changed = matched
    return Comparison(old, new, on_same_days, same, changed, missing, added)


def with_respelt(facts: Comparison) -> Comparison:
    """The comparison with no games `missing`, if that is only because some names are spelt otherwise."""
    from rapidfuzz.fuzz import token_sort_ratio

    games, missing, added = facts.games, facts.missing, facts.added
    if not 0 < len(missing) <= len(added):
        return facts
    old_names, new_names = facts.old.names(), facts.new.names()
    strangers = sorted(new_names.keys() - old_names.keys())
    player = games.player[:, missing]
    for lost in old_names.keys() - new_names.keys():
        likeness = [token_sort_ratio(old_names[lost], new_names[stranger]) for stranger in strangers]
        if max(likeness, default=0) < HALF_ALIKE:
            return facts
        player[player == lost] = strangers[np.argmax(likeness)]
    pair = game_fingerprints(player, np.zeros(player.shape))
    old_times, new_times = _times(games, missing, added, facts.on_same_days)
    ones, others = _matched(row_hash(pair, old_times), row_hash(games.pair[added], new_times))
    if len(ones) < len(missing):
        return facts
    changed = np.hstack([facts.changed, [missing, added[others]]])
    return facts._replace(changed=changed, missing=missing[:0], added=np.delete(added, others))


def _times(games: Games, old: Array, new: Array, on_same_days: bool) -> list[Array]:
    """For some games of each of two events, a number that two must share to be one game."""
    have_rounds = all((games.round[own] != NO_ROUND).all() for own in (old, new))
    times = []
    for own, others in ((old, new), (new, old)):
        day = np.where(games.has_own_day[own] & on_same_days, games.day[own], 0)
        if not games.has_own_day[others].all():
            other = games.tables.events[games.event[others[0]]]
            is_during = (other.start <= day) & (day <= other.end)
            day[is_during | ~games.has_own_day[own].all()] = 0
        times.append(row_hash(day, games.round[own] * have_rounds))
    return times


def _matched(keys: Array, other_keys: Array) -> tuple[Array, Array]:
    """The positions on each side of the keys that both have, in the first side's order."""
    _, ones, others = np.intersect1d(
        numbered(keys), numbered(other_keys), assume_unique=True, return_indices=True
    )
    order = np.argsort(ones)
    return ones[order], others[order]
