"""A book's several lists: which of them rates each game, and how they share one register of people."""

from dataclasses import replace

import numpy as np
from anyascii import anyascii

from batch.checks.rule_set import suggested_speed
from batch.model.answers import Answer
from batch.model.arrays import Array, groups
from batch.model.book_paths import DECISIONS, EVENTS, MAIN
from batch.model.days import iso
from batch.model.findings import has_errors, question
from batch.model.names import fold, words
from batch.model.rating_list import OWN_OF_PEOPLE, SHARED_OF_PLAYERS, RatingList
from batch.model.tables import NOBODY, Event, Source
from batch.pipeline.filing import NO_PERIOD, Filing
from batch.pipeline.members import identify_people
from batch.pipeline.rate_period import Setup
from batch.readers.doubts import game_facts
from batch.repeats.fingerprints import text_fingerprint

#: A list with one of these names takes the events that state that speed.
SPEEDS = ("rapid", "blitz")


def list_code(name: str) -> int:
    """What stands for a list among a game's columns. Published records hold it."""
    return 0 if name == MAIN else text_fingerprint(name.casefold())


def lists_by_folder(events: list[Event], names: list[str]) -> dict[int, str]:
    """For each event that is in the folder of one of several lists, that list."""
    by_path = {f"{EVENTS}/{name.casefold()}": name for name in names if len(names) > 1}
    folders = ("/".join(event.source.file.casefold().split("/")[:2]) for event in events)
    return {number: by_path[folder] for number, folder in enumerate(folders) if folder in by_path}


class Sorter:
    """Finds each game's list. `names` has the main list first, and `main_speed` is what its rules are for."""

    def __init__(self, filing: Filing, names: list[str], main_speed: str) -> None:
        self._filing = filing
        self._tables = filing.tables
        self._names = names
        self._name_of = {list_code(name): name for name in names}
        self._by_speed = {"standard": MAIN, main_speed: MAIN}
        self._by_speed |= {name.casefold(): name for name in names if name.casefold() in SPEEDS}
        self._sorts_by_speed = any(name != MAIN for name in self._by_speed.values())
        self._replies = filing.replies
        #: For each event that has the games of one from a list's folder, by its key: that list.
        self._took_over: dict[str, str] = {}

    def sort(self, folders: dict[int, str], successors: dict[int, int]) -> Array:
        """The `list_code` of each game. `folders` is as `lists_by_folder` gives it."""
        filing = self._filing
        events = self._tables.events
        for old, new in successors.items():
            if earlier := folders.get(old) or self._took_over.get(events[old].key):
                self._took_over[events[new].key] = earlier
        codes = np.zeros(len(filing.is_live), np.int64)
        live = np.flatnonzero(filing.is_live)
        parts = [
            (events[number], rows, speed, folders.get(number))
            for number, own in groups(self._tables.games.event[live]).items()
            for speed, rows in self._by_stated_speed(events[number], live[own]).items()
        ]
        for event, rows, speed, folder in parts:
            codes[rows] = list_code(folder or self._by_speed.get(speed) or self._ask(event, rows, speed))

        # Two games of one day may look alike. If one is on the published list, the other is not that game.
        was_published = filing.is_live & (filing.held.period != NO_PERIOD)
        is_in_place = np.isin(filing.filed.key, filing.filed.key[was_published & (filing.held.list == codes)])
        for event, rows, _, folder in parts:
            moved = rows[was_published[rows] & ~is_in_place[rows]]
            if len(moved) and not (folder and self._is_moved(event, moved, folder)):
                codes[moved] = filing.held.list[moved]
        return codes

    def _by_stated_speed(self, event: Event, rows: Array) -> dict[str, Array]:
        if not (event.speeds and self._sorts_by_speed):
            return {event.time_control: rows}
        speeds = np.array([event.speeds.get(row, "") for row in self._tables.games.row[rows].tolist()])
        return {speed: rows[speeds == speed] for speed in np.unique(speeds).tolist()}

    def _facts(self, event: Event, rows: Array) -> list[str]:
        return [fold(event.title), fold(event.section), iso(event.start), *game_facts(self._tables, rows[:1])]

    def _doubt(self, event: Event, speed: str) -> tuple[str, str] | None:
        """Why an event that nothing sends to a list may not be the main one's, and the likeliest list."""
        if name := self._took_over.get(event.key):
            return f"has the games of an event that was under events/{name}/", name
        if self._sorts_by_speed and speed:
            return f"is {speed}, and the book has no list of that name", MAIN
        if self._sorts_by_speed and event.speeds:
            return "has games of several speeds, and some that state none", MAIN
        if self._sorts_by_speed and (suggested := suggested_speed(event)) in SPEEDS:
            return f"seems by its name to be {suggested}", self._by_speed.get(suggested, MAIN)
        own_words = set(words(f"{event.name} {event.source.file.partition('/')[2].replace('_', ' ')}"))
        for name in self._names[1:]:
            if set(words(name)) <= own_words:
                return f"has {name} in its name or path, but is not under events/{name}/", name
        return None

    def _ask(self, event: Event, rows: Array, speed: str) -> str:
        """The list of games that have no folder, and no speed that a list is for."""
        doubt = self._doubt(event, speed)
        # An answer holds even if the file has since lost the name that raised the doubt.
        why, likeliest = doubt or ("was in doubt", MAIN)
        by_key = {
            f"list-{'-'.join(words(anyascii(name)))}": name
            for name in dict.fromkeys([likeliest, *self._names])
        }
        asked = question(
            "which-list",
            event.source.place(),
            f"{event.name} {why}. Which list is it for?",
            facts=[speed, *self._facts(event, rows)],
            answers=[Answer(key, f"The {name} list") for key, name in by_key.items()],
            guess=next(iter(by_key)),
        )
        if doubt and (self._filing.held.period[rows] == NO_PERIOD).any() and not self._may_be_a_copy(rows):
            self._filing.ask(asked, rows)
        return by_key[self._replies.key(asked) or asked.guess]

    def _may_be_a_copy(self, rows: Array) -> bool:
        """Whether an open question about repeated games has to be answered first."""
        repeats = [doubt for doubt in self._tables.doubts if doubt.question.code == "same-games"]
        asked = [doubt.question for doubt in repeats if np.isin(doubt.rows, rows).any()]
        return has_errors(self._replies.concluded(asked))

    def _is_moved(self, event: Event, rows: Array, folder: str) -> bool:
        """Whether published games go to the other list in whose folder they are now."""
        held = self._name_of.get(self._filing.held.list[rows[0]], MAIN)
        asked = question(
            "other-list",
            event.source.place(),
            f"{event.name} was published on the {held} list, and is filed under the {folder} list. "
            "Which is it for?",
            facts=[held, folder, *self._facts(event, rows)],
            answers=[
                Answer("move", f"The {folder} list, so work out both lists again"),
                Answer("keep", f"The {held} list, as published"),
            ],
            guess="keep",
        )
        self._filing.ask(asked, rows)
        return self._replies.key(asked) == "move"


def opened_beside(known: RatingList, own: RatingList, setup: Setup) -> tuple[RatingList, set[int]]:
    """A further list's opening list, with a row for everyone who is `known` and for its own newcomers.

    Its findings have the questions about who is who. The numbers are of the rulings that were applied.
    """
    lines = own.cells.rows if own.cells else np.full(len(own), -1)
    identified = identify_people(own.people, own.source or Source(DECISIONS), lines, known, setup)
    whole = identified.rating_list
    found = np.flatnonzero(identified.person != NOBODY)
    rows = identified.person[found]
    is_new = rows >= identified.listed
    role_of = {header: role for role, header in own.own_roles.items()}
    for header, texts in own.own.items():
        role = role_of.get(header, header)
        is_taken = (texts[found] != "") & (is_new | (role == "unlisted"))
        whole.set_text(role, rows[is_taken], texts[found[is_taken]].tolist())

    opening = RatingList().with_people_of(whole).copy()
    for name in OWN_OF_PEOPLE:
        getattr(opening.people, name)[rows] = getattr(own.people, name)[found]
    for name, column in vars(own.players).items():
        is_taken = is_new | (name not in SHARED_OF_PLAYERS)
        getattr(opening.players, name)[rows[is_taken]] = column[found[is_taken]]
    findings = [*own.findings, *identified.findings, *filter(None, identified.fault)]
    return replace(opening, present=own.present | {"rating"}, findings=findings), identified.ruled
