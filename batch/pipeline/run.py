"""A run: read the inputs, and rate them as one period. The commands and the Python API both start here."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd

from batch.model.days import UNDATED, Period
from batch.model.findings import Finding, InputError
from batch.model.rating_list import RatingList
from batch.model.tables import Tables
from batch.pipeline.rate_period import Outcome, Setup, prepare, rate_prepared
from batch.pipeline.schedule import arrange, in_period
from batch.readers.cells.files import frame_sheet
from batch.readers.event_file import read_sheets, with_games
from batch.readers.options import Hints, unused_hints
from batch.readers.paths import find_files
from batch.readers.rating_list.read import list_from_sheets, read_rating_list
from batch.readers.read_files import Progress, read_files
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


class Run:
    """The events are read once, and can be rated under several rule sets."""

    def __init__(self, request: Request, progress: Progress | None = None) -> None:
        request = replace(request, hints=replace(request.hints, for_both=request.ratings is not None))
        self.request = request
        findings: list[Finding] = []
        paths = [Path(item) for item in request.events if not isinstance(item, pd.DataFrame)]
        listed = (
            []
            if request.ratings is None or isinstance(request.ratings, pd.DataFrame)
            else [Path(request.ratings)]
        )
        files = find_files(paths, listed, findings)
        #: Every file that is read, so that none is written over.
        self.inputs = files + listed
        parts = read_files([(path, path.as_posix(), request.hints) for path in files], progress)
        frames = [item for item in request.events if isinstance(item, pd.DataFrame)]
        for number, frame in enumerate(frames, 1):
            name = f"DataFrame {number}"
            parts.append(with_games(read_sheets([frame_sheet(frame, name)], request.hints), name))
        self.tables = arrange(Tables.join(parts), request.day)
        self.tables.findings = findings + self.tables.findings

    def _roster(self, rules: Rules) -> RatingList:
        ratings, hints = self.request.ratings, self.request.hints
        try:
            if isinstance(ratings, pd.DataFrame):
                return list_from_sheets([frame_sheet(ratings, "ratings")], "ratings", rules, hints)
            return (
                RatingList()
                if ratings is None
                else read_rating_list(Path(ratings), Path(ratings).as_posix(), rules, hints)
            )
        except InputError as refused:
            return RatingList(findings=refused.findings)

    def rate(self, rules: Rules) -> Outcome:
        request = self.request
        tables = in_period(self.tables, request.period, rules) if request.period else self.tables
        setup = Setup(rules, request.period, request.event_ratings, request.skip_invalid)
        return rate_prepared(prepare(tables, self._checked_roster(rules), setup))

    def _checked_roster(self, rules: Rules) -> RatingList:
        rating_list = self._roster(rules)
        rating_list.findings += unused_hints(
            self.request.hints, self.tables.hints_used | rating_list.hints_used
        )
        return rating_list
