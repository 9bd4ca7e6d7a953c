"""The tables that pass from stage to stage: sources, events, entries and games."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from batch.model.arrays import Array, Columns, blanks, filled
from batch.model.days import UNDATED
from batch.model.findings import Finding, Place, column_letters
from batch.model.results import Status

#: In place of an entry or a person: the missing opponent of a bye, or someone who could not be identified.
NOBODY = -1
#: In place of a game's round, where the file gives none.
NO_ROUND = 0


class Source(NamedTuple):
    """One sheet of one file."""

    file: str
    sheet: str = ""
    by_line: bool = False

    def place(self, row: int = -1, column: int = -1) -> Place:
        """Rows and columns count from 0. With no row, it is the sheet as a whole."""
        if row < 0:
            return Place(self.file, self.sheet)
        if self.by_line:
            return Place(self.file, self.sheet, f"line {row + 1}")
        if column < 0:
            return Place(self.file, self.sheet, f"row {row + 1}")
        return Place(self.file, self.sheet, f"{column_letters(column)}{row + 1}")


class Scoring(NamedTuple):
    """What a game adds to a player's total in the standings. No rating depends on it."""

    win: float = 1.0
    draw: float = 0.5
    loss: float = 0.0
    lost_by_forfeit: float = 0.0

    def worth(self, points: Array) -> Array:
        """The worth of scores of 1, ½ and 0."""
        return np.asarray(np.interp(points, (0, 0.5, 1), (self.loss, self.draw, self.win)))

    def earned(self, status: Array, points: Array) -> Array:
        """What each side of these pairings adds to its player's total."""
        is_default = (status == Status.FORFEIT) & (points == 0)
        scored = np.select(
            [status == Status.BYE, is_default], [points, self.lost_by_forfeit], self.worth(points)
        )
        return np.where(np.isin(status, (Status.PENDING, Status.INVALID, Status.ABSENT)), 0, scored)


USUAL_SCORING = Scoring()


@dataclass
class Event:
    """A tournament, one of its sections, or a list of games."""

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
    #: Only where its games are of several speeds: those that are stated, by the games' rows.
    speeds: dict[int, str] = field(default_factory=dict)
    #: For its games and forfeits. A bye's points are in this scoring already.
    scoring: Scoring = USUAL_SCORING
    #: If it was read from a TRF, that file's lines about the event. Otherwise None.
    trf_header: list[str] | None = None
    #: Only for published games that no file has now, such as "@2026-02": the period of the first of them.
    edition: str = ""

    @property
    def key(self) -> str:
        """What tells it from all other events: its file, with `#section` if it has one."""
        return self.source.file + (f"#{self.section}" if self.section else "") + self.edition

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
    is_national: Array  # whether `rating` is marked as a national or estimated one
    national_rating: Array  # stands in for a missing `rating`, but not under FIDE's rules
    games: Array
    birth_year: Array
    place: Array  # in the final standings, where the file gives it
    federation: Array
    sex: Array
    title: Array
    birth_date: Array  # as a TRF prints it
    blank_points: Array  # what the printed total gives for the rounds whose cells are blank
    fault: Array

    @classmethod
    def blank(cls, size: int) -> "Entries":
        places = {name: np.zeros(size, np.int32) for name in ("event", "source", "row", "column")}
        text_columns = ("name", "id", "fide_id", "club", "federation", "sex", "title", "birth_date")
        texts = {name: filled(size, "") for name in text_columns}
        numbers = {
            name: blanks(size) for name in ("rating", "national_rating", "games", "birth_year", "place")
        }
        return cls(
            **places,
            **texts,
            **numbers,
            is_national=np.zeros(size, bool),
            blank_points=np.zeros(size, np.float32),
            fault=np.empty(size, object),
        )


@dataclass
class Games(Columns):
    """Every pairing, played or not. A column of two rows has White's side above Black's."""

    event: Array
    source: Array
    row: Array
    column: Array
    round: Array  # or NO_ROUND
    entry: Array  # two rows; Black is NOBODY in a bye
    points: Array  # two rows
    status: Array
    coloured: Array
    day: Array  # the game's own date, or UNDATED
    bye: Array  # a `Bye`
    corrected: Array  # whether a book's decision gave it its result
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
            bye=np.zeros(size, np.int8),
            corrected=np.zeros(size, bool),
            fault=np.empty(size, object),
        )


class Doubt(NamedTuple):
    """A question about some games. It is asked only if one of them is to be rated."""

    question: Finding
    rows: Array


@dataclass
class Tables:
    """All that was read. Entries and games point to their source, event and entries by position."""

    sources: list[Source] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    entries: Entries = field(default_factory=lambda: Entries.blank(0))
    games: Games = field(default_factory=lambda: Games.blank(0))
    findings: list[Finding] = field(default_factory=list)  # about files, whatever period is rated
    hints_used: set[str] = field(default_factory=set)
    doubts: list[Doubt] = field(default_factory=list)

    def place(self, table: Entries | Games, row: int) -> Place:
        """Where an entry or a game stands in its file."""
        source = self.sources[int(table.source[row])]
        return source.place(int(table.row[row]), int(table.column[row]))

    def of_events(self, attribute: str, dtype: type = np.int32) -> Array:
        """One attribute of all the events."""
        return np.array([getattr(event, attribute) for event in self.events], dtype)

    def game_days(self) -> Array:
        """Each game's own date, else its event's last day."""
        return np.where(self.games.day == UNDATED, self.of_events("end")[self.games.event], self.games.day)

    def part(self, games: Array, events: Array) -> "Tables":
        """These games with their events and entries, and everyone in the crosstables among `events`."""
        kept_games = self.games.take(games)
        event_is_kept = events.copy()
        event_is_kept[kept_games.event] = True
        is_kept_crosstable = event_is_kept & self.of_events("crosstable", bool)
        entry_is_kept = is_kept_crosstable[self.entries.event]
        entry_is_kept[kept_games.entry[kept_games.entry != NOBODY]] = True
        kept_entries = self.entries.take(entry_is_kept)

        new_event = _new_positions(event_is_kept)
        kept_entries.event = new_event[kept_entries.event]
        kept_games.event = new_event[kept_games.event]
        kept_games.entry = _new_positions(entry_is_kept)[kept_games.entry]
        kept_events = [self.events[number] for number in np.flatnonzero(event_is_kept)]
        doubts = self._doubts_among(games)
        return replace(self, events=kept_events, entries=kept_entries, games=kept_games, doubts=doubts)

    def forget_places(self, games: Array) -> None:
        """Drop the places that the events of these games print, which went by other results."""
        is_stale = np.isin(self.entries.event, self.games.event[games])
        self.entries = replace(self.entries, place=np.where(is_stale, np.nan, self.entries.place))

    def keep_games(self, games: Array) -> None:
        """Drop all other games, in place. Entries and events stay."""
        self.doubts = self._doubts_among(games)
        self.games = self.games.take(games)

    def _doubts_among(self, games: Array) -> list[Doubt]:
        if not self.doubts:
            return []
        kept = np.arange(len(self.games))[games]
        new_row = np.full(len(self.games), NOBODY)
        new_row[kept] = np.arange(len(kept))
        moved = [(question, new_row[rows]) for question, rows in self.doubts]
        return [Doubt(question, rows[rows != NOBODY]) for question, rows in moved if (rows != NOBODY).any()]

    @classmethod
    def join(cls, parts: Sequence["Tables"]) -> "Tables":
        """All the parts, one after another."""
        if not parts:
            return cls()
        if len(parts) == 1:
            return parts[0]
        entry_counts = [len(part.entries) for part in parts]
        game_counts = [len(part.games) for part in parts]
        first_source = _starts([len(part.sources) for part in parts])
        first_event = _starts([len(part.events) for part in parts])

        entries = Entries.concat([part.entries for part in parts])
        entries.source += np.repeat(first_source, entry_counts)
        entries.event += np.repeat(first_event, entry_counts)
        games = Games.concat([part.games for part in parts])
        games.source += np.repeat(first_source, game_counts)
        games.event += np.repeat(first_event, game_counts)
        first_entry = np.repeat(_starts(entry_counts), game_counts)
        games.entry = np.where(games.entry == NOBODY, games.entry, games.entry + first_entry)
        return cls(
            sources=[source for part in parts for source in part.sources],
            events=[event for part in parts for event in part.events],
            entries=entries,
            games=games,
            findings=[finding for part in parts for finding in part.findings],
            hints_used={hint for part in parts for hint in part.hints_used},
            doubts=[
                Doubt(question, rows + first_game)
                for part, first_game in zip(parts, _starts(game_counts), strict=True)
                for question, rows in part.doubts
            ],
        )


def _new_positions(is_kept: Array) -> Array:
    """Where each kept row comes to stand. One more value at the end lets NOBODY look up NOBODY."""
    return np.append(np.cumsum(is_kept) - 1, NOBODY).astype(np.int32)


def _starts(sizes: list[int]) -> Array:
    """Where each of some parts of these sizes starts, once they are joined."""
    return np.cumsum([0, *sizes[:-1]], dtype=np.int32)
