"""Finding the published games among the present ones, in whatever file they now are.

Once published, a game is held in its period, unless `book date` moves it.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from batch.book.decisions.decision import Decision
from batch.book.decisions.void_date import names_key
from batch.book.published.records import Published, Record, Snapshot
from batch.model.arrays import Array, groups, row_hash
from batch.model.days import UNDATED, Period, months_of
from batch.model.findings import Finding, Place, count, warning
from batch.model.results import Status
from batch.model.tables import Event, Tables
from batch.pipeline.schedule import rating_days
from batch.repeats.overlap import PairingFingerprints, holders, match
from batch.repeats.thresholds import GAMES_TO_FOLLOW_A_MOVE, MATCHED_SHARE_AGREEING, PUBLISHED_SHARE_FOUND


def period_months(days: Array, period_length: int) -> Array:
    """For each day, the first month of the period that it falls in."""
    months: Array = months_of(days) // period_length * period_length
    return months


@dataclass
class _Recorded(PairingFingerprints):
    """Pairings as a published record has them."""

    month: Array
    rated_on: Array
    had_no_result: Array

    @classmethod
    def in_snapshot(cls, snapshot: Snapshot, period: Period) -> "_Recorded":
        return cls(
            **{field: snapshot[field] for field in PairingFingerprints.__dataclass_fields__},
            month=np.full(len(snapshot["event"]), period.month),
            rated_on=snapshot["rated_on"],
            had_no_result=~snapshot["played"] & (snapshot["status"] == Status.PENDING),
        )


class _EventInPeriod(NamedTuple):
    key: str
    month: int
    fingerprint: int  # of all its games in that period


class _Match(NamedTuple):
    """The pairings that a published event and a present one both have."""

    recorded: _Recorded
    rows: Array  # among the present games
    same_day: Array


class PublishedGames:
    """Which of the present games have been published, and in what period.

    `tables` and `fingerprints` gain what the records know of a game that has come again in a later file.
    """

    def __init__(
        self,
        tables: Tables,
        fingerprints: PairingFingerprints,
        published: Published,
        decisions: list[Decision],
        successors: dict[int, int],
        dated_by_decision: set[str],
    ) -> None:
        """`dated_by_decision` has the keys of the events whose files give no date."""
        self.tables = tables
        self.published = published
        self._fingerprints = fingerprints
        self._decisions = decisions
        self._dated_by_decision = dated_by_decision
        self._event_by_key = {
            event.key: successors.get(number, number) for number, event in enumerate(tables.events)
        }

        book = published.book
        #: For each game, whether its event has not been superseded.
        self.is_current = ~np.isin(tables.games.event, list(successors))
        self.month_by_date = period_months(rating_days(tables, book.rules), book.months)
        self.is_held = np.zeros(len(tables.games), bool)
        self.held_month = self.month_by_date.copy()
        #: The event that has the games of a published one that is now under another key, by the old key.
        self.renamed: dict[str, int] = {}
        #: A warning for each published event that no file has now.
        self.gone: list[Finding] = []
        if published.last is None:
            return

        self._games_of = groups(tables.games.event)
        self._as_filed = self._events_in_periods()
        newest_records, first_records = published.versions()
        lost = self._hold_all(newest_records, is_newest=True)
        self.gone = [self._gone(key, games) for key, games in lost.items() if self._is_missed(key, games)]
        # A game that the newest list left out returns to the period in which it was first published.
        self._hold_all(first_records, is_newest=False)

    def _events_in_periods(self) -> dict[_EventInPeriod, Array]:
        """The rows of each event's games in each period, for a quick comparison with the records.

        A crosstable that goes on after a period is left out, since it needs the records' printed ratings.
        """
        tables = self.tables
        event = tables.games.event
        goes_on = months_of(tables.of_events("end"))[event] >= self.month_by_date + self.published.book.months
        is_unfinished_table = goes_on & tables.of_events("crosstable", bool)[event]
        rows = np.flatnonzero(self.is_current & ~is_unfinished_table)
        game_fingerprints = row_hash(self._fingerprints.result, self._fingerprints.day)
        games = pd.DataFrame({"event": event[rows], "month": self.month_by_date[rows]})
        rows_by_event = {}
        for positions in games.groupby(["event", "month"]).indices.values():
            group = rows[positions]
            filed = _EventInPeriod(
                key=tables.events[event[group[0]]].key,
                month=int(self.month_by_date[group[0]]),
                fingerprint=int(game_fingerprints[group].sum()),
            )
            rows_by_event[filed] = group
        return rows_by_event

    def _hold(self, rows: Array, month: int | Array) -> None:
        self.is_held[rows] = True
        self.held_month[rows] = month

    def _hold_all(self, records: dict[Period, Record], is_newest: bool) -> dict[str, _Recorded]:
        """Hold the games of these records. Returns the events that were not found, by key."""
        changed, recorded_keys = self._hold_unchanged(records)
        lost = {}
        for key, games in changed.items():
            event = self._event_by_key.get(key)
            if event is None or not self._hold_if_same(key, games, event, records, is_newest):
                lost[key] = games

        recovered = set()
        for key, event in self._candidates(lost, recorded_keys):
            if self._hold_if_same(key, lost[key], event, records, is_newest):
                self.renamed.setdefault(key, event)
                recovered.add(key)
        return {key: games for key, games in lost.items() if key not in recovered}

    def _hold_unchanged(self, records: dict[Period, Record]) -> tuple[dict[str, _Recorded], set[str]]:
        """Hold the events that are filed as they were published, which most are.

        Returns the games of the other events by key, and the keys of all the records' events.
        """
        parts: dict[str, list[_Recorded]] = {}
        recorded_keys: set[str] = set()
        for period, record in records.items():
            snapshot_name = record.games[str(period)]
            summary = self.published.block(snapshot_name, "events", "event_marks")
            keys = summary["events"].tolist()
            recorded_keys.update(keys)
            changed_events = []
            for number, fingerprint in enumerate(summary["event_marks"].tolist()):
                rows = self._as_filed.get(_EventInPeriod(keys[number], period.month, fingerprint))
                if rows is None:
                    changed_events.append(number)
                else:
                    self._hold(rows[~self.is_held[rows]], period.month)
            if changed_events:
                snapshot = self.published.block(snapshot_name)
                games = _Recorded.in_snapshot(snapshot, period)
                for number in changed_events:
                    parts.setdefault(keys[number], []).append(games.take(snapshot["event"] == number))
        return {key: _Recorded.concat(periods) for key, periods in parts.items()}, recorded_keys

    def _candidates(self, lost: dict[str, _Recorded], recorded_keys: set[str]) -> list[tuple[str, int]]:
        """Pairs of a lost event's key and an event under a new key that may hold it, or be a part of it."""
        if not lost:
            return []
        is_new = np.array([event.key not in recorded_keys for event in self.tables.events], bool)
        rows = np.flatnonzero(self.is_current & is_new[self.tables.games.event])
        new_games = self._fingerprints.take(rows)
        new_event = self.tables.games.event[rows]
        lost_games = _Recorded.concat(list(lost.values()))
        lost_event = np.repeat(np.arange(len(lost)), [len(games) for games in lost.values()])

        pairs = list(holders(lost_games, lost_event, new_games, new_event))
        pairs += [(old, new) for new, old in holders(new_games, new_event, lost_games, lost_event)]
        lost_keys = list(lost)
        return [(lost_keys[old], new) for old, new in dict.fromkeys(pairs)]

    def _hold_if_same(
        self, key: str, recorded: _Recorded, event: int, records: dict[Period, Record], is_newest: bool
    ) -> bool:
        """If the present `event` is the one published under `key`, hold its games and return True."""
        rows = self._games_of.get(event, np.arange(0))
        # An earlier record must not claim a new game that only looks like one that is held already.
        is_tried_last = self.is_held[rows] if is_newest else ~self.is_held[rows]
        rows = rows[np.argsort(is_tried_last, kind="stable")]
        played_now = int(self._fingerprints.played[rows].sum())
        common = self._match(recorded, event, rows)
        is_renamed = self._event_by_key.get(key) != event
        if not self._is_same_event(common, int(recorded.played.sum()), played_now, is_renamed):
            return False

        present = self.tables.events[event]
        # The date given to a league's longer file is that of the new games, and moves no others.
        has_grown = played_now > common.recorded.played.sum()
        can_move = not (has_grown and present.key in self._dated_by_decision)
        # A game that had no result when its period was published is not held there.
        played_since = common.recorded.had_no_result & self._fingerprints.played[common.rows]
        to_hold = ~self.is_held[common.rows] & ~played_since
        for month in np.unique(common.recorded.month[to_hold]).tolist():
            chosen = to_hold & (common.recorded.month == month)
            record = records[Period(month, self.published.book.months)]
            if can_move and self._is_redated(key, present, record):
                self._hold(common.rows[chosen], self.month_by_date[common.rows[chosen]])
            else:
                self._hold_as_published(common, chosen, month)
        return True

    def _match(self, recorded: _Recorded, event: int, rows: Array) -> _Match:
        positions = match(recorded, self._fingerprints.take(rows), any_day=True)
        is_matched = positions >= 0
        recorded = recorded.take(is_matched)
        rows = rows[positions[is_matched]]
        days = np.minimum(self.tables.games.day[rows], self.tables.events[event].end)
        return _Match(recorded, rows, same_day=days == recorded.rated_on)

    def _is_same_event(self, common: _Match, played_then: int, played_now: int, is_renamed: bool) -> bool:
        """Whether enough games agree, in their day or their result, for two events to be one."""
        same_result = common.recorded.result == self._fingerprints.result[common.rows]
        agreeing = int((common.recorded.played & (common.same_day | same_result)).sum())
        all_on_same_day = bool(common.same_day.all())
        expected = played_then
        if all_on_same_day and len(common.rows):
            # The file may have been split, or cut short.
            expected = min(played_then, played_now)
        if agreeing < PUBLISHED_SHARE_FOUND * expected:
            return False
        if agreeing < MATCHED_SHARE_AGREEING * common.recorded.played.sum():
            return False
        return not is_renamed or all_on_same_day or agreeing >= GAMES_TO_FOLLOW_A_MOVE

    def _hold_as_published(self, common: _Match, chosen: Array, month: int) -> None:
        """Hold the chosen games in `month`. Those with no date of their own take the day they had there."""
        rows = common.rows
        self._hold(rows[chosen], month)
        self._fingerprints.inherit(rows[chosen], common.recorded.take(chosen))
        is_undated = self._fingerprints.day[rows] == UNDATED
        has_drifted = chosen & is_undated & (self.month_by_date[rows] != month) & ~common.same_day
        self.tables.games.day[rows[has_drifted]] = common.recorded.rated_on[has_drifted]

    def _is_redated(self, key: str, event: Event, record: Record) -> bool:
        """Whether `book date` says something else of the event than it did when it was published."""
        return _decided_date(self._decisions, key, event.key) != _decided_date(record.inputs.decisions, key)

    def _is_missed(self, key: str, games: _Recorded) -> bool:
        """Whether a lost event had played games, and has not been voided."""
        voids = [decision for decision in self._decisions if decision.action == "void"]
        return bool(games.played.any()) and not any(names_key(void.event, key) for void in voids)

    def _gone(self, key: str, games: _Recorded) -> Finding:
        period = Period(int(games.month.min()), self.published.book.months)
        played = count(games.played.sum(), "game")
        message = f"It had {played} in the list of {period}, which no file has now."
        remedy = "They are no longer rated. Unless that is meant, put the file back."
        return warning("published-event-gone", Place(key), message, remedy, event=key)


def _decided_date(decisions: list[Decision], *keys: str) -> str | None:
    """The date that the last decision about an event gives it, under any of these keys."""
    for decision in reversed(decisions):
        if decision.action == "date" and any(names_key(decision.event, key) for key in keys):
            return decision.value
    return None
