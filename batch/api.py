"""The Python API: paths or DataFrames in, DataFrames out."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any, TypedDict, Unpack

import pandas as pd

from batch.model.days import UNDATED, Period, day_of, period_length
from batch.model.findings import Finding, InputError, OptionError
from batch.model.replies import Replies, parse_replies
from batch.pipeline.predictions import predict
from batch.pipeline.run import Input, Request, Run
from batch.readers.options import Hints
from batch.readers.read_files import Progress
from batch.report.backtest import Backtest, settings_to_try
from batch.report.comparison import comparison_frame, reports_under, variants
from batch.report.contests import winners_table
from batch.report.frames import findings_frame
from batch.report.history import history_frame, history_report
from batch.report.prize_giving import PrizeGiving
from batch.report.report import Report
from batch.report.standings import standings_table
from batch.rules.load import load_rules
from batch.writers.formats import default_kinds, parse_kinds
from batch.writers.output_folder import write_folder

Events = Input | Iterable[Input]
_TIME_OF_DAY = re.compile("[T ][0-9]{2}:.*")


class Options(TypedDict, total=False):
    """The options of a run, as the command has them. `answers` has each reply by its question's id."""

    period: str | None
    date: str | date | None
    settings: Mapping[str, Any]
    event_ratings: bool
    skip_invalid: bool
    answers: Mapping[str, str]
    guess: bool
    ignore: Sequence[str]
    columns: Mapping[str, str | None]
    sheets: Sequence[str]
    layout: str | None
    encoding: str | None
    date_order: str | None
    header_row: int | None
    root: str | os.PathLike[str] | None
    progress: Progress | None
    tie_breaks: Sequence[str] | str
    bands: Sequence[int] | str
    categories: Sequence[str] | str
    trf: Mapping[str, str]


def open_run(events: Events, ratings: Input | None, **options: Unpack[Options]) -> Run:
    """Read the files."""
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"There is no option {min(unknown)!r}.")
    items = [events] if isinstance(events, str | os.PathLike | pd.DataFrame) else list(events)
    if not items:
        raise OptionError("Give at least one file, folder or DataFrame of results.")
    period = options.get("period")
    day = options.get("date")
    root = options.get("root")
    request = Request(
        events=items,
        ratings=ratings,
        period=None if period is None else Period.parse(str(period)),
        day=UNDATED if day is None else day_of(_TIME_OF_DAY.sub("", str(day))),
        event_ratings=options.get("event_ratings", False),
        skip_invalid=options.get("skip_invalid", False),
        ignore=_listed(options.get("ignore") or ()),
        hints=Hints.from_options(options),
        root=Path(root) if root else None,
        replies=Replies(parse_replies(options.get("answers") or {}), options.get("guess", False)),
    )
    return Run(request, options.get("progress"))


def _listed(values: Any) -> list[Any]:
    """One value given in place of a list is a list of one."""
    return [values] if isinstance(values, str | Path | int | float) else list(values)


class Result:
    """A rated period. Its tables have the columns of the CSV files of the same names."""

    def __init__(self, report: Report, run: Run) -> None:
        #: What the commands print from. It is no part of the API.
        self.report = report
        self._run = run
        self._notes: list[Finding] = []

    def __repr__(self) -> str:
        return f"<Result: {self.report.about.summary}>"

    @property
    def title(self) -> str:
        return self.report.about.title

    @property
    def summary(self) -> str:
        """How many games, players and events were rated, and under which rules."""
        return f"{self.report.about.summary}. Rules: {self.report.about.rules}."

    @property
    def changes(self) -> pd.DataFrame:
        return self.report.changes.copy()

    @property
    def ratings(self) -> pd.DataFrame:
        """The new rating list, which the next period takes as its `ratings`."""
        return self.report.ratings.copy()

    @property
    def games(self) -> pd.DataFrame:
        return self.report.games.copy()

    @property
    def standings(self) -> pd.DataFrame:
        """Each event's places, in order of event and place."""
        return standings_table(self.report.standings).copy()

    @property
    def prizes(self) -> pd.DataFrame:
        """Each event's prize winners. It is empty unless there are tie-breaks, bands or categories."""
        return winners_table(self.report.prizes)

    @property
    def history(self) -> pd.DataFrame:
        """The changes of every period, with the column `period`. Without `every` there is one period."""
        report = self.report
        if report.history is None:
            return history_frame([(report.about.period, report.changes)])
        return report.history.copy()

    @property
    def findings(self) -> pd.DataFrame:
        return findings_frame(self.finding_list)

    @property
    def finding_list(self) -> list[Finding]:
        """The findings with all their fields, as an InputError has them."""
        return [*self.report.findings, *self._notes]

    def explain(self, player: str) -> pd.DataFrame:
        """One player's statement, by id or name."""
        return self.report.statement_of(str(player)).with_ends()

    def write(
        self,
        folder: str | os.PathLike[str],
        kinds: Iterable[str] | None = None,
        force: bool = False,
        update: bool = False,
    ) -> list[Path]:
        """Write the files that the command writes, and return their paths.

        With `update`, the workbook given as `ratings` is among them. What writing finds joins `findings`.
        """
        chosen = default_kinds() if kinds is None else parse_kinds(kinds)
        list_file = self._run.list_file() if update else None
        written, self._notes = write_folder(
            self.report, Path(folder), chosen, force, self._run.inputs, list_file
        )
        return written


def rate(
    events: Events,
    ratings: Input | None = None,
    *,
    rules: str | Path = "elo",
    mode: str | None = None,
    k: float | None = None,
    every: str | None = None,
    **options: Unpack[Options],
) -> Result:
    """Rate events as one period, or with `every` as each "week", "month", "quarter" or "year" in turn.

    Raises InputError if the input has errors or open questions, and ValueError for a bad option.
    """
    chosen = load_rules(rules, mode, k, options.get("settings"))
    giving = PrizeGiving.from_options(options)
    run = open_run(events, ratings, **options)
    if every:
        report = history_report(run, chosen, period_length(every), giving)
    else:
        report = Report(run.rate(chosen), giving_of=giving.of_file).settled()
    return Result(report, run)


def check(
    events: Events,
    ratings: Input | None = None,
    *,
    rules: str | Path = "elo",
    mode: str | None = None,
    k: float | None = None,
    every: str | None = None,
    **options: Unpack[Options],
) -> pd.DataFrame:
    """Every finding, errors included."""
    try:
        return rate(events, ratings, rules=rules, mode=mode, k=k, every=every, **options).findings
    except InputError as refused:
        return findings_frame(refused.findings)


def compare(
    events: Events,
    ratings: Input | None = None,
    *,
    rules: Sequence[str | Path] = (),
    mode: Sequence[str] = (),
    k: Sequence[float] = (),
    **options: Unpack[Options],
) -> pd.DataFrame:
    """The new ratings under every combination of the rule sets, modes and K values given."""
    chosen = variants(_listed(rules), _listed(mode), _listed(k), dict(options.get("settings") or {}))
    return comparison_frame(reports_under(chosen, open_run(events, ratings, **options)))


def backtest(
    events: Events,
    ratings: Input | None = None,
    *,
    rules: Sequence[str | Path] | str | Path = (),
    mode: Sequence[str] | str = (),
    k: Sequence[float] | float = (),
    every: str = "month",
    **options: Unpack[Options],
) -> pd.DataFrame:
    """How well each combination of the rule sets, modes and K values foretells the games, best first.

    With no `k`, a range of them is tried. The sentence of advice is in the table's `attrs["advice"]`.
    """
    settings = settings_to_try(_listed(rules), _listed(mode), _listed(k), options.get("settings") or {})
    scored = Backtest(predict(open_run(events, ratings, **options), settings, period_length(every)))
    table = scored.table.reset_index(drop=True)
    table.attrs["advice"] = scored.advice
    return table
