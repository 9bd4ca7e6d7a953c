"""The tables that pass from stage to stage: sources, events, entries and games."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from batch.model.arrays import Array, Columns, blanks, filled
from batch.model.days import UNDATED
from batch.model.findings import Finding, Place, column_letters

NOBODY = -1


class Source(NamedTuple):
    """One sheet of one file."""

    file: str
    sheet: str = ""
    by_line: bool = False

    def place(self, row: int = -1, column: int = -1) -> Place:
        """Rows and columns count from 0. With no row, it is the sheet as a whole."""
        if row < 0:
            return Place(self.file, self.sheet)
        if self.by_line or column < 0:
            return Place(self.file, self.sheet, f"{'line' if self.by_line else 'row'} {row + 1}")
        return Place(self.file, self.sheet, f"{column_letters(column)}{row + 1}")


@dataclass
class Event:
    source: Source
    title: str = ""
    section: str = ""  # tells it from the other events of its file
    start: int = UNDATED
    end: int = UNDATED
    month_only: bool = False  # the date is only known to the month
    time_control: str = ""
    crosstable: bool = True  # each row is a person, which is not so in a list of games
    grid: bool = False
    findings: list[Finding] = field(default_factory=list)

    @property
    def key(self) -> str:
        return self.source.file + (f"#{self.section}" if self.section else "")

    @property
    def name(self) -> str:
        title = self.title or self.source.file.rpartition("/")[2].rsplit(".", 1)[0]
        return title if self.section in title else f"{title}, {self.section}"


@dataclass
class Entries(Columns):
    """A person as one event prints them. `fault` is None, or the error that makes their games invalid."""

    event: Array
    source: Array
    row: Array
    column: Array
    name: Array
    id: Array
    fide_id: Array
    club: Array
    rating: Array  # NaN where the event prints no ratings, 0 where it prints "unrated"
    games: Array
    birth_year: Array
    fault: Array

    @classmethod
    def blank(cls, size: int) -> "Entries":
        places = {name: np.zeros(size, np.int32) for name in ("event", "source", "row", "column")}
        texts = {name: filled(size, "") for name in ("name", "id", "fide_id", "club")}
        numbers = {name: blanks(size) for name in ("rating", "games", "birth_year")}
        return cls(**places, **texts, **numbers, fault=np.empty(size, object))


@dataclass
class Games(Columns):
    """Every pairing, played or not. A column of two rows has White's side above Black's."""

    event: Array
    source: Array
    row: Array
    column: Array
    round: Array  # 0 where unknown
    entry: Array  # two rows; Black is NOBODY in a bye
    points: Array  # two rows
    status: Array
    coloured: Array
    day: Array  # the game's own date, or UNDATED
    fault: Array

    @classmethod
    def blank(cls, size: int) -> "Games":
        return cls(
            **{name: np.zeros(size, np.int32) for name in ("event", "source", "row", "column", "round")},
            entry=np.zeros((2, size), np.int32),
            points=np.zeros((2, size), np.float32),
            status=np.zeros(size, np.int8),
            coloured=np.ones(size, bool),
            day=np.full(size, UNDATED, np.int32),
            fault=np.empty(size, object),
        )


@dataclass
class Tables:
    sources: list[Source] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    entries: Entries = field(default_factory=lambda: Entries.blank(0))
    games: Games = field(default_factory=lambda: Games.blank(0))
    findings: list[Finding] = field(default_factory=list)  # about files, whatever period is rated
    hints_used: set[str] = field(default_factory=set)

    def place(self, table: Entries | Games, at: int) -> Place:
        return self.sources[int(table.source[at])].place(int(table.row[at]), int(table.column[at]))

    def of_events(self, attribute: str, dtype: type = np.int32) -> Array:
        return np.array([getattr(event, attribute) for event in self.events], dtype)

    def game_days(self) -> Array:
        """Each game's own date, else its event's last day."""
        return np.where(self.games.day == UNDATED, self.of_events("end")[self.games.event], self.games.day)

    def part(self, games: Array, events: Array) -> "Tables":
        """These games with their events and entries, and everyone in the crosstables among `events`."""
        kept = self.games.take(games)
        has_event = events.copy()
        has_event[kept.event] = True
        whole = has_event & self.of_events("crosstable", bool)
        has_entry = np.append(whole[self.entries.event], False)
        has_entry[kept.entry] = True
        entries = self.entries.take(has_entry[:-1])
        event_at = np.cumsum(has_event, dtype=np.int32) - 1
        entry_at = np.append(np.cumsum(has_entry[:-1]) - 1, NOBODY).astype(np.int32)
        entries.event, kept.event, kept.entry = (
            event_at[entries.event],
            event_at[kept.event],
            entry_at[kept.entry],
        )
        listed = [self.events[at] for at in np.flatnonzero(has_event)]
        return replace(self, events=listed, entries=entries, games=kept)

    @classmethod
    def join(cls, parts: Sequence["Tables"]) -> "Tables":
        if len(parts) < 2:
            return parts[0] if parts else cls()
        entries, games = Entries.concat([p.entries for p in parts]), Games.concat([p.games for p in parts])
        sizes = np.array(
            [(len(p.sources), len(p.events), len(p.entries), len(p.games)) for p in parts], np.int32
        )
        before = np.cumsum(sizes, axis=0, dtype=np.int32) - sizes
        for table, lengths in ((entries, sizes[:, 2]), (games, sizes[:, 3])):
            table.source += np.repeat(before[:, 0], lengths)
            table.event += np.repeat(before[:, 1], lengths)
        games.entry += np.repeat(before[:, 2], sizes[:, 3]) * (games.entry != NOBODY)
        return cls(
            [source for part in parts for source in part.sources],
            [event for part in parts for event in part.events],
            entries,
            games,
            [finding for part in parts for finding in part.findings],
            {hint for part in parts for hint in part.hints_used},
        )
