"""Games that stand in two files of one run."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from batch.model.answers import Option
from batch.model.arrays import Array, groups, occurrences, repeated, row_hash
from batch.model.days import UNDATED
from batch.model.findings import ERROR, MOST_OF_A_KIND, WARNING, Finding, count, warning
from batch.model.names import fold, words
from batch.model.tables import Event, Tables
from batch.repeats import thresholds
from batch.repeats.chance import chance_of_all_again
from batch.repeats.fingerprints import game_fingerprints, summed_by_event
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
    places = {finding.place for finding in findings}
    findings += [finding for finding in games.with_other_results() if finding.place not in places]
    return findings[:MOST_OF_A_KIND]


def with_copies(findings: list[Finding], copies: list[Finding]) -> list[Finding]:
    """The findings with those of `sent_twice`, which take the place of a milder doubt about their files."""
    places = {copy.place for copy in copies}
    kept = [finding for finding in findings if finding.code != "maybe-resent" or finding.place not in places]
    return kept + copies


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
        if self._are_night_and_league(first, second, on_same_days):
            return None
        is_whole = size == len(rows[0]) == len(rows[1])
        level = None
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
        remedy = "Keep one copy."
        if on_same_days:
            remedy += " If they are two events, give each its own date and title."
        elif level == WARNING:
            remedy = "Both are rated. If they are one event, keep one copy."
        options: tuple[Option, ...] = ()
        if one.source.file == other.source.file and one.source.sheet != other.source.sheet:
            remedy += " --sheet picks one of the sheets."
            options = Option("sheet", one.source.sheet), Option("sheet", other.source.sheet)
        return Finding(
            level, "sent-twice", one.source.place(), message, remedy, event=one.key, options=options
        )

    def with_other_results(self) -> Iterator[Finding]:
        """A question for each short file that another has again, on the same days, with results changed.

        So few games are too few to tell a copy by its results.
        """
        sizes = np.bincount(self.event, minlength=len(self.events))
        rows = np.flatnonzero(sizes[self.event] < thresholds.FEWEST_FOR_A_NEAR_COPY)
        event = self.event[rows]
        pairings = row_hash(*self.player[:, rows], self.first[rows], self.last[rows])
        short = pd.DataFrame(
            {
                "pairings": summed_by_event(pairings, event, len(self.events)),
                "results": summed_by_event(self.fingerprint[rows], event, len(self.events)),
            }
        ).iloc[np.unique(event)]
        distinct = short.drop_duplicates()
        for _, twins in distinct[distinct.duplicated("pairings", keep=False)].groupby("pairings"):
            one, other = (self.events[number] for number in twins.index[:2])
            if _could_be_one_event(one, other):
                message = f"{other.key} has the same pairings, but not the same results. Both are rated."
                remedy = "If one file corrects the other, keep that one."
                yield warning("sent-twice", one.source.place(), message, remedy, event=one.key)

    def _are_night_and_league(self, first: int, second: int, shared: int) -> bool:
        """Whether they are a club night and a league, whose few games alike merely fall in the same weeks."""
        if shared >= thresholds.FAIRLY_TELLING:
            return False
        night, league = sorted((first, second), key=self._days_long)
        if UNDATED in (self.events[night].end, self.events[league].end):
            return False
        if not self._days_long(night) <= thresholds.LONGEST_TOURNAMENT < self._days_long(league):
            return False
        rows = self._rows_of[league]
        is_dated = (self.first[rows] == self.last[rows]).all()
        if is_dated and shared >= max(len(self._rows_of[night]), thresholds.FEWEST_WITHOUT_A_DATE):
            return False
        return series_of(self.events[night]) != series_of(self.events[league])

    def _days_long(self, event: int) -> int:
        return self.events[event].end - self.events[event].start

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


def _could_be_one_event(one: Event, other: Event) -> bool:
    """Whether two files have dates, and no speeds or titles that tell them apart."""
    if one.source.file == other.source.file or UNDATED in (one.end, other.end):
        return False
    return _fewest_for_a_copy(one, other, is_whole=True) == 1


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
