"""A run: read the inputs, and rate them. The commands and the Python API both start here."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd

from batch.checks.book_folders import inside_books
from batch.model.days import UNDATED, Period
from batch.model.findings import InputError, OptionError
from batch.model.rating_list import RatingList
from batch.model.replies import Replies
from batch.model.tables import Tables
from batch.pipeline.rate_period import Outcome, Setup, prepare, rate_prepared
from batch.pipeline.schedule import arrange, in_period, skipped_periods
from batch.pipeline.walk import Walk, WalkedPeriod
from batch.readers.cells.files import frame_sheet
from batch.readers.doubts import read_as_answered, rewritten
from batch.readers.event_file import read_sheets, with_games
from batch.readers.options import Hints, unused_hints
from batch.readers.paths import find_files
from batch.readers.rating_list.read import list_from_sheets, read_rating_list
from batch.readers.read_files import Job, Progress, read_files
from batch.repeats.superseded import versions_rated_twice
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
        #: By this, --update knows that the list is still the one that was rated.
        self.list_saved_at = list(map(saved_at, list_files))
        jobs = [Job(path, request.name_of(path), self.hints) for path in event_files]
        parts = [
            read_as_answered(part, self.hints, request.replies, job.read)
            for job, part in zip(jobs, read_files(jobs, progress), strict=True)
        ]
        parts += self._read_frames()
        tables = rewritten(Tables.join(parts), request.replies)
        findings += [doubt.question for doubt in tables.doubts]
        self.tables = arrange(replace(tables, doubts=[]), request.day)
        self.tables.findings = findings + self.tables.findings
        self.tables.findings += versions_rated_twice(self.tables, request.period)

    def rate(self, rules: Rules) -> Outcome:
        """Raises InputError if the input has errors."""
        request = self.request
        tables = in_period(self.tables, request.period, rules) if request.period else self.tables
        setup = Setup(rules, request.period, request.event_ratings, request.skip_invalid, request.replies)
        return rate_prepared(prepare(tables, self._opening_list(rules), setup))

    def walk(self, rules: Rules, months: int) -> Walk:
        """The run as periods of so many months, each to be rated on the list before it."""
        request = self.request
        if request.period and request.period.months < months:
            raise OptionError(f"--period {request.period} is shorter than the period of --every.")
        setup = Setup(rules, request.period, request.event_ratings, request.skip_invalid, request.replies)
        return Walk(self.tables, self._opening_list(rules), setup, months)

    def with_progress(self, walk: Walk) -> Iterator[WalkedPeriod]:
        for done, walked in enumerate(walk):
            if self.progress:
                self.progress(f"Rating {walked.period}", done, len(walk.periods))
            yield walked

    def _read_frames(self) -> list[Tables]:
        frames = [item for item in self.request.events if isinstance(item, pd.DataFrame)]
        parts = []
        for number, frame in enumerate(frames, 1):
            name = f"DataFrame {number}"
            parts.append(with_games(read_sheets([frame_sheet(frame, name)], self.hints), name))
        return parts

    def _opening_list(self, rules: Rules) -> RatingList:
        """A list that is refused is empty, and holds its errors, so that one pass reports the events' too."""
        try:
            opening = self._read_list(rules)
        except InputError as refused:
            opening = RatingList(findings=refused.findings)
        opening.findings += unused_hints(self.hints, self.tables.hints_used | opening.hints_used)
        if period := self.request.period:
            opening.findings += skipped_periods(self.tables, period, rules, opening.people.last_played)
        return opening

    def _read_list(self, rules: Rules) -> RatingList:
        ratings = self.request.ratings
        if ratings is None:
            return RatingList()
        if isinstance(ratings, pd.DataFrame):
            return list_from_sheets([frame_sheet(ratings, "ratings")], "ratings", rules, self.hints)
        path = Path(ratings)
        return read_rating_list(path, self.request.name_of(path), rules, self.hints)


def saved_at(path: Path) -> int | None:
    """When the file was last saved, or None if it cannot be opened."""
    with suppress(OSError, ValueError):
        return path.stat().st_mtime_ns
    return None


def _paths(inputs: Sequence[Input | None]) -> list[Path]:
    return [Path(item) for item in inputs if isinstance(item, str | os.PathLike)]
