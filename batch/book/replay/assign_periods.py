"""Which period each game is rated in. Once published, a game keeps its period unless a decision moves it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from batch.book.decisions.decision import Decision
from batch.book.decisions.void_date import names_key
from batch.book.published.records import Published, Record
from batch.model.arrays import Array, groups, row_hash
from batch.model.days import UNDATED, Period, months_of
from batch.model.findings import Finding, Place, count, note, warning
from batch.model.results import Status
from batch.model.tables import Event, Tables
from batch.pipeline.schedule import long_events, rating_days
from batch.repeats.overlap import PairingFingerprints, holders, match

_UNPUBLISHED = -1


def list_months(tables: Tables, month: Array, months: int) -> Array:
    """FIDE: for each game, the period whose list it uses. That is the one in force when the event started,
    or the game's own where a long event goes month by month.
    """
    event = tables.games.event
    dated = np.bincount(event[tables.games.day != UNDATED], minlength=len(tables.events)) > 0
    days = np.where(
        (long_events(tables) & dated)[event], tables.game_days(), tables.of_events("start")[event]
    )
    chosen: Array = np.minimum(months_of(days) // months * months, month)
    return chosen


@dataclass
class _Published(PairingFingerprints):
    """Pairings of published periods."""

    month: Array
    rated_on: Array
    waiting: Array  # it had no result yet


class Placing:
    """Finds the published games among the present ones, in whatever file they now are.

    `tables` and `keys` gain what the records know of a game that has come again in a later file.
    """

    def __init__(
        self,
        tables: Tables,
        keys: PairingFingerprints,
        published: Published,
        decisions: list[Decision],
        successors: dict[int, int],
        undated: set[str],
    ) -> None:
        """`undated` are the keys of the events that have no date but a decision's."""
        self.tables, self.keys, self.published = tables, keys, published
        self.decisions, self.undated, book = decisions, undated, published.book
        self.own = months_of(rating_days(tables, book.rules)) // book.months * book.months
        self.held = np.full(len(keys), _UNPUBLISHED)
        #: Where the games of each published event are now, by its key then.
        self.events = {event.key: successors.get(at, at) for at, event in enumerate(tables.events)}
        self.renamed: dict[str, int] = {}
        self.gone: list[Finding] = []
        self.current = ~np.isin(tables.games.event, list(successors))
        if published.last:
            self.games_of = groups(tables.games.event)
            self.unchanged = self._as_filed()
            newest, first = published.versions()
            self._recall(newest, newest=True)
            self._recall(first)

    def _as_filed(self) -> dict[tuple[str, int, int], Array]:
        """The games of each event and period, by the event's key, the period's month and their mark."""
        tables, months = self.tables, self.published.book.months
        event = tables.games.event
        goes_on = months_of(tables.of_events("end"))[event] >= self.own + months
        at = np.flatnonzero(self.current & ~(goes_on & tables.of_events("crosstable", bool)[event]))
        marks = row_hash(self.keys.result, self.keys.day)
        found = {}
        for code, rows in groups(event[at].astype(np.int64) << 32 | self.own[at]).items():
            found[tables.events[code >> 32].key, code & 0xFFFFFFFF, int(marks[at[rows]].sum())] = at[rows]
        return found

    def _changed(self, period: Period, record: Record, known: set[str]) -> Iterator[tuple[str, _Published]]:
        """Hold the events that are filed as they were published, which most are, and yield the others."""
        name, changed = record.games[str(period)], []
        summary = self.published.block(name, "events", "event_marks")
        keys = summary["events"].tolist()
        known.update(keys)
        for number, (key, mark) in enumerate(zip(keys, summary["event_marks"].tolist(), strict=True)):
            if (at := self.unchanged.get((key, period.month, mark))) is None:
                changed.append(number)
            else:
                self.held[at[self.held[at] == _UNPUBLISHED]] = period.month
        if changed:
            block = self.published.block(name)
            games = _Published(
                **{field: block[field] for field in PairingFingerprints.__dataclass_fields__},
                month=np.full(len(block["event"]), period.month),
                rated_on=block["rated_on"],
                waiting=~block["played"] & (block["status"] == Status.PENDING),
            )
            yield from ((keys[number], games.take(block["event"] == number)) for number in changed)

    def _recall(self, records: dict[Period, Record], newest: bool = False) -> None:
        parts: dict[str, list[_Published]] = {}
        known: set[str] = set()
        for period, record in records.items():
            for key, games in self._changed(period, record, known):
                parts.setdefault(key, []).append(games)
        by_month = {period.month: record for period, record in records.items()}
        lost = {}
        for key, games in ((key, _Published.concat(each)) for key, each in parts.items()):
            if key not in self.events or not self._hold(key, games, self.events[key], by_month, newest):
                lost[key] = games
        found = set()
        for key, event in self._candidates(lost, known) if lost else ():
            if self._hold(key, lost[key], event, by_month, newest):
                self.renamed.setdefault(key, event)
                found.add(key)
        if newest:
            missed = (key for key, games in lost.items() if key not in found and self._is_missed(key, games))
            self.gone = [self._gone(key, lost[key]) for key in missed]

    def _candidates(self, lost: dict[str, _Published], known: set[str]) -> list[tuple[str, int]]:
        """Events under new keys that may hold a lost one's games, or be a part of it."""
        unknown = np.array([event.key not in known for event in self.tables.events], bool)
        rows = np.flatnonzero(self.current & unknown[self.tables.games.event])
        now = self.keys.take(rows), self.tables.games.event[rows]
        sizes = [len(games) for games in lost.values()]
        then = _Published.concat(list(lost.values())), np.repeat(np.arange(len(lost)), sizes)
        pairs = [*holders(*then, *now), *((old, new) for new, old in holders(*now, *then))]
        return [(list(lost)[old], new) for old, new in dict.fromkeys(pairs)]

    def _hold(self, key: str, was: _Published, event: int, records: dict[int, Record], newest: bool) -> bool:
        """If this event is the published one, keep its games where they were."""
        rows = self.games_of.get(event, np.arange(0))
        # An earlier record must not claim a new game that only looks like one that is held already.
        rows = rows[np.argsort((self.held[rows] == _UNPUBLISHED) != newest, kind="stable")]
        found = match(was, self.keys.take(rows), any_day=True)
        size, was, at = int(was.played.sum()), was.take(found >= 0), rows[found[found >= 0]]
        days = np.minimum(self.tables.games.day[at], self.tables.events[event].end)
        same_day = days == was.rated_on
        agree = was.played & (same_day | (was.result == self.keys.result[at]))
        if same_day.any() and same_day.all():
            size = min(size, int(self.keys.played[rows].sum()))
        if agree.sum() < max(size / 2, 0.75 * was.played.sum()):
            return False
        # A game or two between the same players may well be those of another evening.
        if self.events.get(key) != event and agree.sum() < 3 and not same_day.all():
            return False
        # A game that had no result when its period was published is not held there.
        free = (self.held[at] == _UNPUBLISHED) & ~(was.waiting & self.keys.played[at])
        grown = self.keys.played[rows].sum() > was.played.sum()
        for month in np.unique(was.month[free]).tolist():
            own = free & (was.month == month)
            if self._is_moved(key, records[month], self.tables.events[event], grown):
                self.held[at[own]] = self.own[at[own]]
                continue
            self.held[at[own]] = month
            self.keys.inherit(at[own], was.take(own))
            own &= (self.own[at] != month) & (self.keys.day[at] == UNDATED) & ~same_day
            self.tables.games.day[at[own]] = was.rated_on[own]
        return True

    def _is_moved(self, key: str, record: Record, event: Event, grown: bool) -> bool:
        """Whether `book date` has moved it. The date of a league's longer file is that of the new games."""

        def decided(decisions: list[Decision], *keys: str) -> list[str]:
            dates = (each for each in decisions if each.action == "date")
            return [each.value for each in dates if any(names_key(each.event, own) for own in keys)][-1:]

        if grown and event.key in self.undated:
            return False
        return decided(self.decisions, key, event.key) != decided(record.inputs.decisions, key)

    def _is_missed(self, key: str, games: _Published) -> bool:
        voided = any(each.action == "void" and names_key(each.event, key) for each in self.decisions)
        return bool(games.played.any()) and not voided

    def _gone(self, key: str, games: _Published) -> Finding:
        period = Period(int(games.month.min()), self.published.book.months)
        message = (
            f"It had {count(games.played.sum(), 'game')} in the list of {period}, which no file has now."
        )
        remedy = "They are no longer rated. Unless that is meant, put the file back."
        return warning("published-event-gone", Place(key), message, remedy)

    def months(self) -> tuple[Array, list[Finding]]:
        """Each game's period, as its first month. Call it once the results are corrected."""
        last, carries = self.published.last, self.published.book.carries
        if last is None:
            return self.own, []
        month = np.where(self.held == _UNPUBLISHED, self.own, self.held)
        kept = self._remarks(month != self.own, "kept-in-period", "Kept in the period of their first list")
        late = (self.held == _UNPUBLISHED) & (month <= last.period.month)
        if carries:
            month[late] = last.period.next.month
        how = f"carried to {last.period.next}" if carries else "rated in their own period"
        remedy = "" if carries else "`book diff` shows the effect."
        came_late = self._remarks(late, "late", f"Came after publication, and {how}", remedy)
        return month, [*self.gone, *kept, *came_late]

    def _remarks(self, chosen: Array, code: str, what: str, remedy: str = "") -> list[Finding]:
        games = self.tables.games
        events = games.event[chosen & self.current & (games.status == Status.PLAYED)]
        return [
            note(code, self.tables.events[at].source.place(), f"{what}: {count(total, 'game')}.", remedy)
            for at, total in zip(*np.unique(events, return_counts=True), strict=True)
        ]
