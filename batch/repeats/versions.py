"""Which of a book's events share many games, and whether one could be a later version of another."""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise
from math import comb, exp, log
from typing import NamedTuple

import numpy as np
import pandas as pd

from batch.model.arrays import Array, groups, objects, occurrences, row_hash
from batch.model.days import UNDATED
from batch.model.months import MONTHS
from batch.model.names import words
from batch.model.tables import NO_ROUND, Event, Tables
from batch.repeats.chance import chance_of_each_again
from batch.repeats.fingerprints import entry_fingerprints, game_fingerprints
from batch.repeats.overlap import PairingFingerprints, near_twins
from batch.repeats.thresholds import FAIRLY_TELLING, FEWEST_IN_AN_ALL_PLAY_ALL

_NUMBER = re.compile("[0-9]+(?:st|nd|rd|th)?")
#: Words by which a title says how far its event has come.
_OF_A_STAGE = frozenset(
    "after round rounds rd final standings table results interim current so far as at of to "
    "nach der runde runden stand zwischenstand endstand tabelle endtabelle na ronde tussenstand eindstand "
    "apres la classement provisoire tras despues de ronda clasificacion provisional apos a rodada "
    "classificacao".split()
)
#: In the name of an event that is over in a day, and in that of one that goes on for months.
_OF_AN_EVENING = re.compile(
    r"blitz|rapid|schnell|snelschaak|relampago|night|evening|weekly|abend|avond|soiree|noche|noite"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch"
)
_OF_A_SEASON = re.compile(
    r"league|champion|ladder|season|\bcup\b|liga\b|ligue|meisterschaft|pokal|saison|competitie"
    r"|kampioen|campeonato|temporada"
)
#: The growth with which an evening's series starts, so that one evening holding another proves nothing.
_GROWTH_OF_AN_EVENING = -2


class Overlap(NamedTuple):
    """An event, and one that is no smaller and has at least half of its played games."""

    old: int
    new: int
    #: How many games both have with the same result, how many the old one has, and how many more the new.
    same: int
    size: int
    added: int


def series_of(event: Event) -> str:
    """The name, less its dates and stage, that a growing file's versions or an event's evenings share."""
    name = event.title or event.source.file.rpartition(".")[0]
    parts = words(_NUMBER.sub(" ", f"{name} {event.section}"))
    return " ".join(part for part in parts if part not in MONTHS and part not in _OF_A_STAGE)


def _is_named_as_an_evening(series: str) -> bool:
    return bool(_OF_AN_EVENING.search(series)) and not _OF_A_SEASON.search(series)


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
        """Those that come soon after each other among all events with a game, or in their own series."""
        event = self.tables.games.event[self._played]
        rows = self._played[np.argsort(event, kind="stable")]
        event = np.sort(event)
        key = row_hash(self.fingerprints.result[rows], self.fingerprints.day[rows])
        key = row_hash(key, occurrences(row_hash(key, event)))
        among_all = np.stack(near_twins(key))
        if not among_all.size:
            return []
        # A small club's nights may repeat a game many times between a league's two files.
        in_series = np.stack(near_twins(row_hash(key, self._series_codes[event])))
        both = np.hstack([among_all, in_series])
        earlier, later = event[both[:, ~pd.Index(row_hash(*both)).duplicated()]]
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
        if overlap.added and (old.month_only or new.month_only) and self._is_finished(overlap.old):
            return False
        days_agree = new.start <= old.end and old.start <= new.end
        # A club night's few games may well be in the league table that was sent that day.
        return days_agree and (overlap.size >= FAIRLY_TELLING or not self._are_other_competitions(overlap))

    def _are_other_competitions(self, overlap: Overlap) -> bool:
        """Whether their names differ, and not merely as a file's does when it is sent again."""
        both = overlap.old, overlap.new
        shorter, longer = sorted((self.series[event] for event in both), key=len)
        if shorter == longer or overlap.added:
            return shorter != longer
        have_titles = all(self.events[event].title for event in both)
        are_regular = all(self._events_of_series[self.series[event]] > 1 for event in both)
        return shorter not in longer and (have_titles or are_regular)

    @cached_property
    def _events_of_series(self) -> Counter[str]:
        return Counter(self.series)

    def could_have_grown(self, overlap: Overlap) -> bool:
        """Whether the new event is what the old one's file would look like after more games."""
        old = self.events[overlap.old]
        new = self.events[overlap.new]
        if not overlap.added or new.end < old.end:
            return False
        if not self.is_in_one_season(overlap):
            return False
        # The first games of a league's list may happen to be all those among a few of its players.
        return not self.has_outgrown_its_end(overlap) or (not old.crosstable and self.is_in_place(overlap))

    def has_outgrown_its_end(self, overlap: Overlap) -> bool:
        """Whether the new event has other players than the old one, which was finished."""
        return self._is_finished(overlap.old) and self._players(overlap.old) != self._players(overlap.new)

    def is_in_one_season(self, overlap: Overlap) -> bool:
        """A shorter file of the same series between the two is the start of another season."""
        between = slice(min(overlap.old, overlap.new) + 1, max(overlap.old, overlap.new))
        in_series = self._series_codes[between] == self._series_codes[overlap.old]
        return not (in_series & (self.sizes[between] > 0) & (self.sizes[between] < overlap.same)).any()

    @cached_property
    def _series_codes(self) -> Array:
        return pd.factorize(objects(self.series))[0]

    def is_in_place(self, overlap: Overlap) -> bool:
        """A long list with no rounds or dates holds a short one's games by chance, but not in their order."""
        rows = self.played_in(overlap.old)
        if self.events[overlap.new].crosstable or (self.fingerprints.round[rows] != NO_ROUND).all():
            return True
        old = self.fingerprints.pair[rows]
        new = self.fingerprints.pair[self.played_in(overlap.new)]
        if np.array_equal(old, new[-len(old) :]):
            return True
        # A list of fixtures has its new results among the old ones.
        fixtures = self.fingerprints.pair[self.rows_of[overlap.old]]
        now = self.fingerprints.pair[self.rows_of[overlap.new]]
        return np.array_equal(old, new[: len(old)]) or np.array_equal(fixtures, now[: len(fixtures)])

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

    def _is_finished(self, event: int) -> bool:
        """Whether everyone in it has played everyone else, in a grid or among enough players to tell."""
        if self.events[event].grid:
            players = int(self._entries_in[event])
        else:
            players = len(self._players(event))
            if players < FEWEST_IN_AN_ALL_PLAY_ALL:
                return False
        return len(set(self._pair[self.played_in(event)].tolist())) == comb(players, 2)

    @cached_property
    def _entries_in(self) -> Array:
        return np.bincount(self.tables.entries.event, minlength=len(self.events))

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
            if _is_named_as_an_evening(name):
                balance[name] += _GROWTH_OF_AN_EVENING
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
