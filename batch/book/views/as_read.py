"""A book's files as they were read, with the answers and decisions applied."""

from typing import NamedTuple

import numpy as np

from batch.book.replay.plan import BookPlan
from batch.decisions.values import GameSelector
from batch.model.arrays import Array, groups, occurrences, repeated, row_hash
from batch.model.book_paths import is_event_path, short_event_path
from batch.model.days import UNDATED, iso
from batch.model.findings import Finding, by_level
from batch.model.names import label, word_key
from batch.model.results import REASONS, Status, result_text
from batch.model.tables import NOBODY
from batch.pipeline.filing import NO_PERIOD
from batch.pipeline.lists import list_code
from batch.repeats.fingerprints import own_rounds

#: So many of an event's players and games are listed.
MOST_LISTED = 500


class Player(NamedTuple):
    name: str
    rating: float
    points: float


class Game(NamedTuple):
    #: In its file, from 0.
    row: int
    round: int
    day: str
    #: Each as `Name [id]`, or whichever is printed. Black is blank in a bye.
    white: str
    black: str
    result: str
    #: Why it is not rated, or a blank.
    left_out: str
    #: Which of the two players' games it is, as a correction says that.
    which: str
    is_published: bool


class ReadEvent:
    """The part of an event that stands in one sheet of a file."""

    def __init__(self, plan: BookPlan, rows: Array) -> None:
        self._plan = plan
        self._rows = rows
        games = plan.tables.games
        event = plan.tables.events[games.event[rows[0]]]
        self.name = event.name
        #: Without its section.
        self.title = event.title or event.name
        #: As a decision names it.
        self.key = short_event_path(event.key)
        self.sheet = plan.tables.sources[games.source[rows[0]]].sheet
        self.start = iso(event.start)
        self.end = iso(event.end)
        #: No file has it now, and the book rates it from its published record.
        self.is_from_record = bool(event.edition)
        self.is_rated = bool(plan.filing.is_live[rows].any())
        self.is_published = bool((plan.filing.held.period[rows] != NO_PERIOD).any())
        #: The names of the lists that it is rated on.
        self.lists = [name for name in plan.lists if (plan.on_list[rows] == list_code(name)).any()]
        self.has_colours = bool(games.coloured[rows[games.status[rows] == Status.PLAYED]].all())
        self.played = int((games.status[rows] == Status.PLAYED).sum())

    def players(self) -> list[Player]:
        """All of them, by their points."""
        tables = self._plan.tables
        games = tables.games
        rows = self._rows
        entry = games.entry[:, rows].ravel()
        scoring = tables.events[games.event[rows[0]]].scoring
        earned = scoring.earned(games.status[rows], games.points[:, rows]).ravel()
        found: dict[str, Player] = {}
        for number, own in groups(entry).items():
            if number != NOBODY:
                name = self._label(number)
                known = found.get(name, Player(name, tables.entries.rating[number], 0))
                found[name] = known._replace(points=known.points + float(earned[own].sum()))
        return sorted(found.values(), key=lambda player: -player.points)

    def games(self, sought: str = "") -> list[Game]:
        """The first of them, or of those in which a name has all the words that are `sought`."""
        filing = self._plan.filing
        games = filing.tables.games
        rows = self._rows[games.status[self._rows] != Status.ABSENT]
        rows = rows[np.lexsort((games.round[rows], games.day[rows]))]
        rounds = own_rounds(filing.tables)[rows]
        days = np.where(rounds, UNDATED, filing.filed.day[rows])
        meeting = row_hash(filing.filed.pair[rows], days)
        number = np.zeros(len(rows), int)
        again = repeated(meeting)
        number[again] = occurrences(meeting)[again] + 1
        shown = np.flatnonzero(self._has_player(rows, sought))[:MOST_LISTED]
        return [self._game(rows[at], GameSelector(rounds[at], days[at], number[at])) for at in shown]

    def _has_player(self, rows: Array, sought: str) -> Array:
        tables = self._plan.tables
        entry = tables.games.entry[:, rows]
        if not sought:
            return np.ones(len(rows), bool)
        parts = word_key(sought).split()
        fitting = [
            number
            for number in np.unique(entry[entry != NOBODY]).tolist()
            if all(part in word_key(tables.entries.name[number]) for part in parts)
        ]
        return np.asarray(np.isin(entry, fitting).any(axis=0))

    def _label(self, entry: int) -> str:
        entries = self._plan.tables.entries
        return (
            "" if entry == NOBODY else label(entries.name[entry], entries.id[entry] or entries.fide_id[entry])
        )

    def _game(self, row: int, which: GameSelector) -> Game:
        filing = self._plan.filing
        games = filing.tables.games
        status = Status(games.status[row])
        return Game(
            row=int(games.row[row]),
            round=int(which.round),
            day=iso(games.day[row]),
            white=self._label(games.entry[0, row]),
            black=self._label(games.entry[1, row]),
            result=result_text(status, *games.points[:, row]),
            left_out=REASONS[status] if filing.is_live[row] else "not rated from here",
            which=str(which),
            is_published=bool(filing.held.period[row] != NO_PERIOD),
        )


def events_by_file(plan: BookPlan) -> dict[str, list[ReadEvent]]:
    """Every file of results, also those that gave no games, and those that only a published list has."""
    tables = plan.tables
    found: dict[str, list[ReadEvent]] = {file: [] for file in plan.files if is_event_path(file)}
    for source, rows in groups(tables.games.source).items():
        for own in groups(tables.games.event[rows]).values():
            event = ReadEvent(plan, rows[own])
            if event.is_rated or not event.is_from_record:
                found.setdefault(tables.sources[source].file, []).append(event)
    return found


def remarks_on(plan: BookPlan, file: str) -> list[Finding]:
    """What was noticed while a file was read, and needs no answer."""
    findings = [*plan.findings, *(finding for event in plan.tables.events for finding in event.findings)]
    own = plan.setup.replies.concluded(finding for finding in findings if finding.place.file == file)
    return [finding for finding in by_level(own) if not finding.is_open]
