"""A run: read the inputs, and rate them. The commands and the Python API both start here."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import pandas as pd

from batch.checks.births import NO_AGES
from batch.checks.book_folders import inside_books
from batch.model.book_paths import MAIN
from batch.model.days import LENGTHS, UNDATED, Period
from batch.model.findings import NOTE, NOWHERE, InputError, OptionError, Place, error, has_errors, refusal
from batch.model.rating_list import RatingList
from batch.model.replies import Replies
from batch.model.tables import Tables
from batch.pipeline.fide_ratings import ask_which_list
from batch.pipeline.list_file import ListFile, workbook_to_update
from batch.pipeline.periods import Era, Schedule
from batch.pipeline.plan import Plan
from batch.pipeline.rate_period import Outcome, Setup, prepare, rate_prepared
from batch.pipeline.walk import Walk
from batch.readers.cells.files import frame_sheet
from batch.readers.doubts import list_as_answered, read_as_answered, typed_day
from batch.readers.event_file import read_sheets, with_games
from batch.readers.options import Hints, unused_hints
from batch.readers.paths import find_files
from batch.readers.rating_list.read import list_from_sheets, read_rating_list
from batch.readers.read_files import Job, Progress, read_files
from batch.rules.system import Rules

Input = str | os.PathLike[str] | pd.DataFrame


@dataclass(frozen=True)
class Request:
    """All that a run is told, but for its rules."""

    events: Sequence[Input]
    ratings: Input | None = None
    period: Period | None = None
    day: int = UNDATED
    event_ratings: bool = False
    skip_invalid: bool = False
    hints: Hints = field(default_factory=Hints)
    #: Patterns of the files that are passed over.
    ignore: Sequence[str] = ()
    #: Findings and outputs name the files from this folder on, which must hold them all.
    root: Path | None = None
    replies: Replies = field(default_factory=Replies)

    def name_of(self, path: Path) -> str:
        return (path.relative_to(self.root) if self.root else path).as_posix()


class Run:
    """The events are read once, and can be rated under several rule sets."""

    def __init__(self, request: Request, progress: Progress | None = None) -> None:
        self.request = request
        self.progress = progress
        self.hints = replace(request.hints, for_both=request.ratings is not None)
        findings = inside_books(_paths(request.events))
        list_files = _paths([request.ratings])
        event_files = find_files(_paths(request.events), list_files, findings, request.ignore)
        #: Every file that is read, so that none is written over.
        self.inputs = event_files + list_files
        #: By this, an update knows that the list is still the one that was rated.
        self._list_saved_at = list(map(_saved_at, list_files))
        jobs = [Job(path, request.name_of(path), self.hints) for path in event_files]
        frames = [item for item in request.events if isinstance(item, pd.DataFrame)]
        readers: list[Callable[[Hints], Tables]] = [job.read for job in jobs]
        readers += [
            partial(_read_frame, frame, f"DataFrame {number}") for number, frame in enumerate(frames, 1)
        ]
        parts = read_files(jobs, progress) + [read(self.hints) for read in readers[len(jobs) :]]
        parts = [
            read_as_answered(part, self.hints, request.replies, read)
            for part, read in zip(parts, readers, strict=True)
        ]
        self.tables = Tables.join(parts)
        self.tables.findings = findings + self.tables.findings

    def rate(self, rules: Rules) -> Outcome:
        """The games as one period. Raises InputError if the input has errors or open questions."""
        period = self.request.period
        plan = self._plan(rules, period.length if period else None, is_walk=False)
        part = plan.part(period)
        prepared = prepare(part.tables, plan.opening_list, replace(plan.setup, period=period))
        if rules.system.uses_list_at_start:
            entry = prepared.tables.games.entry[:, prepared.played]
            listed = prepared.identified.rating_list.players.rating[prepared.games.player]
            asked = ask_which_list(prepared.tables, prepared.games, entry, listed, self.request.replies)
            prepared.findings[:0] = asked
        outcome = rate_prepared(prepared)
        outcome.continued = part.continued
        notes = {finding for finding in outcome.findings if finding.level == NOTE}
        outcome.findings = plan.concluded(plan.findings + outcome.findings)
        if has_errors(outcome.findings):
            # The period's notes tell of ratings that are not given.
            raise InputError(*(finding for finding in outcome.findings if finding not in notes))
        return outcome

    def walk(self, rules: Rules, length: str) -> Walk:
        """The games as periods of this length, each to be rated on the list before it."""
        period = self.request.period
        if period and LENGTHS.index(period.length) < LENGTHS.index(length):
            raise OptionError(f"The period {period} is shorter than a {length}.")
        walk = Walk(self._plan(rules, length, is_walk=True), self.progress)
        if not walk.periods and not has_errors(walk.findings()):
            fault = error("no-games", NOWHERE, "No game is left to rate.", "Give an event that has some.")
            raise InputError(fault, *walk.findings())
        return walk

    def list_file(self) -> ListFile:
        path = workbook_to_update(self.request.ratings)
        place = Place(self.request.name_of(path))

        def refuse_if_changed(_: RatingList) -> None:
            if _saved_at(path) not in self._list_saved_at:
                raise refusal("cannot-open", place, "It has changed since it was rated.", "Rate again.")

        return ListFile(path, place, self.hints, self.request.replies, refuse_if_changed)

    def _plan(self, rules: Rules, length: str | None, is_walk: bool) -> Plan:
        request = self.request
        setup = Setup(rules, None, request.event_ratings, request.skip_invalid, request.replies)
        day = request.day
        if day == UNDATED and (reply := request.replies.to(NO_AGES)) and reply.value:
            day = typed_day(reply.value)
        opening = list_as_answered(self.hints, request.replies, partial(self._read_list, rules))
        opening.findings += unused_hints(self.hints, self.tables.hints_used | opening.hints_used)
        schedule = Schedule({MAIN: [Era(rules, request.event_ratings)]}, length, is_walk, request.period, day)
        plan = Plan(self.tables, opening, setup, schedule)
        if day != request.day:
            plan.findings.append(NO_AGES)
        return plan

    def _read_list(self, rules: Rules, hints: Hints) -> RatingList:
        ratings = self.request.ratings
        if ratings is None:
            return RatingList()
        if isinstance(ratings, pd.DataFrame):
            return list_from_sheets([frame_sheet(ratings, "ratings")], "ratings", rules, hints)
        path = Path(ratings)
        return read_rating_list(path, self.request.name_of(path), rules, hints)


def _read_frame(frame: pd.DataFrame, name: str, hints: Hints) -> Tables:
    return with_games(read_sheets([frame_sheet(frame, name)], hints), name)


def _saved_at(path: Path) -> int | None:
    """When the file was last saved, or None if it cannot be opened."""
    with suppress(OSError, ValueError):
        return path.stat().st_mtime_ns
    return None


def _paths(inputs: Sequence[Input | None]) -> list[Path]:
    return [Path(item) for item in inputs if isinstance(item, str | os.PathLike)]
