"""Games that stand in two files of one run."""

import numpy as np
import pandas as pd

from batch.model.arrays import Array, groups, occurrences, repeated, row_hash
from batch.model.days import UNDATED
from batch.model.findings import ERROR, MOST_OF_A_KIND, WARNING, Finding, count
from batch.model.names import fold, words
from batch.model.remedies import Option
from batch.model.tables import Event, Tables
from batch.repeats import thresholds
from batch.repeats.chance import chance_of_all_again
from batch.repeats.fingerprints import game_fingerprints
from batch.repeats.overlap import near_twins
from batch.repeats.versions import series_of

_SPEEDS = frozenset(("bullet", "blitz", "rapid", "standard"))
_DAYS_IN_A_MONTH = 30


def sent_twice(tables: Tables, played: Array, player: Array) -> list[Finding]:
    """A finding for each event whose games another repeats. `player` has the people of every pairing."""
    if len(tables.sources) < 2:
        return []
    games = _Games(tables, played, player)
    findings = []
    for first, second, on_any_day, on_same_days in games.shared_by_events():
        if finding := games.judge(first, second, on_any_day, on_same_days):
            findings.append(finding)
    return findings[:MOST_OF_A_KIND]


class _Games:
    """The played games, each with the first and the last day on which it may have been played."""

    def __init__(self, tables: Tables, played: Array, player: Array) -> None:
        self.events = tables.events
        self.player = player[:, played]
        self.points = tables.games.points[:, played]
        self.fingerprint = game_fingerprints(self.player, self.points)
        self.event = tables.games.event[played]
        day = tables.games.day[played]
        end = tables.of_events("end")
        start = np.where(
            tables.of_events("month_only", bool), end - _DAYS_IN_A_MONTH, tables.of_events("start")
        )
        start[end == UNDATED] = 0
        self.first = np.where(day == UNDATED, start[self.event], day)
        self.last = np.where(day == UNDATED, end[self.event], day)
        self._rows_of: dict[int, Array] = {}

    def shared_by_events(self) -> list[list[int]]:
        """Pairs of events, with how many games they share on any days, and on days that agree."""
        rows = repeated(self.fingerprint)
        if not len(rows):
            return []
        rows = rows[np.argsort(self.last[rows], kind="stable")]
        turn = occurrences(row_hash(self.fingerprint[rows], self.event[rows], self.first[rows]))
        earlier, later = (rows[side] for side in near_twins(row_hash(self.fingerprint[rows], turn)))
        twins = pd.DataFrame(
            {
                "first": np.minimum(self.event[earlier], self.event[later]),
                "second": np.maximum(self.event[earlier], self.event[later]),
                "days_agree": (self.first[earlier] <= self.last[later])
                & (self.first[later] <= self.last[earlier]),
            }
        )
        shared = twins.groupby(["first", "second"])["days_agree"].agg(["size", "sum"]).reset_index()
        self._rows_of = groups(self.event)
        pairs: list[list[int]] = shared.to_numpy().tolist()
        return pairs

    def judge(self, first: int, second: int, on_any_day: int, on_same_days: int) -> Finding | None:
        one = self.events[first]
        other = self.events[second]
        if first == second or (one.source == other.source and not one.crosstable):
            return None
        rows = self._rows_of[first], self._rows_of[second]
        smaller = min(rows, key=len)
        size = len(smaller)
        if on_same_days and not (one.crosstable or other.crosstable):
            size = self._on_days_of_both(*rows)
        is_whole = size == len(rows[0]) == len(rows[1])
        level = None
        if (
            not is_whole
            and on_same_days < thresholds.FAIRLY_TELLING
            and self._only_overlap_in_time(first, second, on_same_days)
        ):
            return None
        shared = min(on_same_days, size)
        if _is_nearly_all(on_same_days, size):
            level = ERROR if on_same_days >= _fewest_for_a_copy(one, other, is_whole) else WARNING
        elif on_same_days >= max(thresholds.FEWEST_FOR_A_NEAR_COPY, size / 2):
            level = WARNING
        if (
            level != ERROR
            and on_any_day >= len(smaller)
            and (whatever_the_day := self._level_by_chance(smaller))
        ):
            level = whatever_the_day
            shared = len(smaller)
        if level is None:
            return None
        message = f"{other.key} repeats {count(shared, 'game')} from here, with the same players and results."
        remedy = "Keep one copy. If they are two events, give each its own date and title."
        options: tuple[Option, ...] = ()
        if one.source.file == other.source.file and one.source.sheet != other.source.sheet:
            remedy += " --sheet picks one of the sheets."
            options = Option("sheet", one.source.sheet), Option("sheet", other.source.sheet)
        return Finding(
            level, "sent-twice", one.source.place(), message, remedy, event=one.key, options=options
        )

    def _only_overlap_in_time(self, first: int, second: int, shared: int) -> bool:
        """Whether they are a club night and a league, which does not have the whole night on its day."""
        one = self.events[first]
        other = self.events[second]
        spans = [event.end - event.start for event in (one, other)]
        if UNDATED in (one.end, other.end) or max(spans) <= _DAYS_IN_A_MONTH // 2:
            return False
        night = self._rows_of[first]
        league = self._rows_of[second]
        if spans[0] > spans[1]:
            night, league = league, night
        is_dated = (self.first[league] == self.last[league]).all()
        holds_the_night = is_dated and shared >= max(len(night), thresholds.FEWEST_WITHOUT_A_DATE)
        return not holds_the_night and series_of(one) != series_of(other)

    def _on_days_of_both(self, one: Array, other: Array) -> int:
        """Lists of dated games may overlap in part. This is how many each has, at least, in that part."""
        start = max(self.first[one].min(), self.first[other].min())
        end = min(self.last[one].max(), self.last[other].max())
        return min(
            int(((self.last[rows] >= start) & (self.first[rows] <= end)).sum()) for rows in (one, other)
        )

    def _level_by_chance(self, rows: Array) -> str | None:
        """For an event all of whose games another has too, on whatever day."""
        if len(np.unique(self.fingerprint[rows])) < thresholds.GAMES_BEYOND_CHANCE:
            return None
        chance = chance_of_all_again(self.player[:, rows], self.points[:, rows])
        if chance < thresholds.BEYOND_CHANCE:
            return ERROR
        return WARNING if chance < thresholds.WORTH_A_QUESTION else None


def _is_nearly_all(shared: int, size: int) -> bool:
    """Whether so many of an event's games make a copy, with perhaps a few results corrected."""
    corrections = size // thresholds.GAMES_FOR_A_CORRECTION
    if size >= thresholds.FEWEST_FOR_A_NEAR_COPY:
        corrections = max(corrections, 1)
    return shared > 0 and shared >= size - corrections


def _speeds(event: Event) -> set[str]:
    return {event.time_control} if event.time_control else set(words(event.name)) & _SPEEDS


def _fewest_for_a_copy(one: Event, other: Event, is_whole: bool) -> int:
    """How many games alike on the same days are no chance. `is_whole` says that all of both are compared.

    A small club's blitz and rapid may well go the same way, and a play-off repeats a game of its event.
    """
    if _speeds(one) and _speeds(other) and _speeds(one) != _speeds(other):
        return thresholds.GAMES_BEYOND_CHANCE
    shorter, longer = sorted((fold(one.title), fold(other.title)), key=len)
    if shorter not in longer:
        return thresholds.FAIRLY_TELLING
    both_dated = UNDATED not in (one.end, other.end)
    return 1 if both_dated and (is_whole or shorter) else thresholds.FEWEST_WITHOUT_A_DATE
