"""A decision about an event is about its games. It follows them to another file, and catches no others."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from batch.decisions.event_names import named_events, names_event
from batch.model.arrays import Array, groups
from batch.model.days import UNDATED
from batch.model.decision import Decision
from batch.model.tables import Tables
from batch.repeats.compare import told_games
from batch.repeats.fingerprints import Filed, game_keys


class Anchored(NamedTuple):
    """An event as it was when a decision named it. A file that could not be read has no games."""

    file: str
    section: str
    #: Of the file's content.
    digest: str
    #: The `Filed.key` and `Filed.result` of each game.
    keys: list[int]
    results: list[int]
    days: list[int]
    #: The marks of the other events that had some of these games, and were not meant.
    others: list[int]


Anchor = list[Anchored]
#: A book's anchors, by `anchor_key`.
Anchors = Mapping[tuple[str, str], Anchor]


def anchor_key(decision: Decision) -> tuple[str, str]:
    """A decision whose event has been retyped in the log has lost its anchor."""
    return decision.games, decision.event


class Found(NamedTuple):
    event: int
    #: Its pairings that are meant.
    rows: Array
    #: False for another version of the event, which has most of the games.
    is_exact: bool = True


class Locator:
    """Finds the games that decisions mean.

    `files` has each present file's digest, and `earlier_day` the date of the table that first had a game.
    """

    def __init__(
        self, tables: Tables, filed: Callable[[], Filed], earlier_day: Array, files: Mapping[str, str]
    ) -> None:
        self._is_told = told_games(tables)
        self._earlier_day = earlier_day.copy()
        self.tables = tables
        self._get_filed = filed
        self._files = files

    @cached_property
    def _filed(self) -> Filed:
        return self._get_filed()

    @cached_property
    def _rows_of(self) -> dict[int, Array]:
        return groups(self.tables.games.event)

    @cached_property
    def _first_keys(self) -> Array:
        first_day = np.where(self._earlier_day == UNDATED, self._filed.dated, self._earlier_day)
        return game_keys(self._filed.result, first_day, self.tables.games.event)

    def rows(self, event: int) -> Array:
        return self._rows_of.get(event, np.arange(0))

    def told(self, rows: Array) -> Array:
        told: Array = rows[self._is_told[rows]]
        return told

    def mark(self, event: int) -> int:
        return int(self._filed.key[self.told(self.rows(event))].sum())

    def anchor(self, text: str, is_wanted: Array | None = None) -> Anchor:
        """The games that an EVENT names now: all, or those that `is_wanted` marks if the event has any."""
        events = named_events(text, self.tables.events)
        anchor = []
        for number in events:
            event = self.tables.events[number]
            rows = self.told(self.rows(number))
            is_part = is_wanted is not None and is_wanted[rows].any() and not is_wanted[rows].all()
            if is_wanted is not None and is_part:
                rows = rows[is_wanted[rows]]
            others = [
                self.mark(other) for other in self._holders(self._filed.key[rows]) if other not in events
            ]
            digest = "" if event.edition or is_part else self._files.get(event.source.file, "")
            anchor.append(self._anchored(number, rows, digest, others))
        places = [finding.place for finding in self.tables.findings if finding.is_open]
        for file, sheet in dict.fromkeys(place[:2] for place in places):
            if file in self._files and names_event(text, file, sheet):
                anchor.append(Anchored(file, sheet, self._files[file], [], [], [], []))
        return anchor

    def anchor_by_results(self, results: Array) -> Anchor:
        """These games, whatever their days, in the event that has most of them. That must be over half."""
        rows = self.told(np.flatnonzero(np.isin(self._filed.result, results)))
        event = self.tables.games.event[rows]
        number = int(np.bincount(event, minlength=1).argmax())
        rows = rows[event == number]
        return [self._anchored(number, rows, "", [])] if 2 * len(rows) > len(results) else []

    def _anchored(self, number: int, rows: Array, digest: str, others: list[int]) -> Anchored:
        event = self.tables.events[number]
        return Anchored(
            file=event.source.file,
            section=event.section,
            digest=digest,
            keys=self._filed.key[rows].tolist(),
            results=self._filed.result[rows].tolist(),
            days=np.unique(self._filed.dated[rows]).tolist(),
            others=others,
        )

    def same_files(self, anchored: Anchored) -> list[str]:
        """The event's file if it is as it was, or else the files that have its content, if it has moved."""
        if anchored.file in self._files:
            return [anchored.file] if self._files[anchored.file] == anchored.digest else []
        return [file for file, digest in self._files.items() if digest and digest == anchored.digest]

    def _holders(self, keys: Array) -> dict[int, Array]:
        rows = np.flatnonzero(np.isin(self._filed.key, keys) | np.isin(self._first_keys, keys))
        return {event: rows[own] for event, own in groups(self.tables.games.event[rows]).items()}

    def find(self, decision: Decision, anchor: Anchor | None) -> list[Found]:
        """A decision that was typed into the log has no anchor yet, and goes by its path."""
        found = [each for anchored in anchor or () for each in self._follow(anchored, decision.action)]
        # A pattern of files to leave out is meant for those to come too.
        if anchor is None or (decision.action == "void" and "*" in decision.event):
            found += [
                Found(event, self.rows(event)) for event in named_events(decision.event, self.tables.events)
            ]
        return found

    def _follow(self, anchored: Anchored, action: str) -> list[Found]:
        holders = self._holders(np.array(anchored.keys, np.uint64))
        is_about_all = action in ("void", "date")
        if is_about_all:
            holders = self._without_others(holders, anchored)
        found = list(self._among(holders, anchored))
        if not any(each.is_exact for each in found):
            found = list(self._in_same_file(anchored)) or found
        if action == "date":
            return [self._on_the_same_days(each, anchored) for each in found]
        return found or list(self._grown(anchored))

    def _without_others(self, holders: dict[int, Array], anchored: Anchored) -> dict[int, Array]:
        """Of two exact copies, the one at another path is taken for the one that was not meant."""
        spared = Counter(anchored.others)
        meant = {}
        for event in sorted(holders, key=lambda event: self._is_at(event, anchored)):
            if spared[self.mark(event)]:
                spared[self.mark(event)] -= 1
            else:
                meant[event] = holders[event]
        return meant

    def _is_at(self, number: int, anchored: Anchored) -> bool:
        event = self.tables.events[number]
        return (event.source.file, event.section) == (anchored.file, anchored.section)

    def _among(self, holders: dict[int, Array], anchored: Anchored) -> Iterator[Found]:
        size = len(anchored.keys)
        is_dated = UNDATED not in anchored.days
        is_in_place = any(
            len(rows) == size and self._is_at(event, anchored) for event, rows in holders.items()
        )
        for event, rows in holders.items():
            has_no_others = len(rows) == len(self.told(self.rows(event)))
            may_have_grown = self._is_at(event, anchored) or (is_dated and not is_in_place)
            if has_no_others and (len(rows) == size or (is_dated and not is_in_place)):
                yield Found(event, self.rows(event))
            elif len(rows) == size and may_have_grown:
                yield Found(event, rows)
            elif is_dated and 2 * len(rows) > size:
                yield Found(event, rows, is_exact=False)

    def _in_same_file(self, anchored: Anchored) -> Iterator[Found]:
        """The file may give other dates in another folder, or be read otherwise by another version."""
        files = self.same_files(anchored)
        for number, event in enumerate(self.tables.events):
            if event.source.file in files and event.section == anchored.section and not event.edition:
                yield Found(number, self.rows(number))

    def _on_the_same_days(self, found: Found, anchored: Anchored) -> Found:
        """With the event's other games that are filed under the same dates, such as a corrected one."""
        if UNDATED in anchored.days:
            return found
        rows = self.rows(found.event)
        return found._replace(
            rows=np.union1d(found.rows, rows[np.isin(self._filed.dated[rows], anchored.days)])
        )

    def _grown(self, anchored: Anchored) -> Iterator[Found]:
        """A table that was written over with a later one, which has all its games under a new date."""
        for number in range(len(self.tables.events)):
            if anchored.keys and self._is_at(number, anchored):
                rows = self.rows(number)
                rows = rows[self._filed.day[rows] == UNDATED]
                results = np.array(anchored.results, np.uint64)
                if np.isin(results, self._filed.result[rows]).all():
                    yield Found(number, rows[np.isin(self._filed.result[rows], results)], is_exact=False)
