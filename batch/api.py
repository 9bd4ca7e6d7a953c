"""The Python API: paths or DataFrames in, DataFrames out."""

import os
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any, TypedDict, Unpack

import pandas as pd

from batch.model.days import UNDATED, Period, day_of
from batch.model.findings import InputError, OptionError
from batch.pipeline.run import Input, Request, Run
from batch.readers.options import Hints
from batch.report.comparison import comparison_frame, variants
from batch.report.frames import findings_frame
from batch.report.report import Report
from batch.report.statements import statement_of, with_ends
from batch.rules.load import load_rules
from batch.writers.formats import default_kinds, parse_kinds
from batch.writers.output_folder import write_folder

Events = Input | Iterable[Input]


class Options(TypedDict, total=False):
    """The command line's run options. `settings` is --set, `columns` is --column and `sheets` is --sheet."""

    period: str | None
    date: str | date | None
    settings: Mapping[str, Any]
    event_ratings: bool
    skip_invalid: bool
    columns: Mapping[str, str | None]
    sheets: Sequence[str]
    layout: str | None
    encoding: str | None
    date_order: str | None


def _run(events: Events, ratings: Input | None, options: Options) -> Run:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"There is no option {min(unknown)!r}.")
    items = [events] if isinstance(events, str | os.PathLike | pd.DataFrame) else list(events)
    if not items:
        raise OptionError("Give at least one file, folder or DataFrame of results.")
    period = options.get("period")
    day = options.get("date")
    request = Request(
        events=items,
        ratings=ratings,
        period=Period.parse(str(period)) if period else None,
        day=day_of(str(day)[: len("YYYY-MM-DD")]) if day else UNDATED,
        event_ratings=options.get("event_ratings", False),
        skip_invalid=options.get("skip_invalid", False),
        hints=Hints.from_options(options),
    )
    return Run(request)


def _listed(values: Iterable[Any]) -> list[Any]:
    """One value given in place of a list is a list of one."""
    return [values] if isinstance(values, str | Path | int | float) else list(values)


class Result:
    """A rated period. Its tables have the columns of the CSV files of the same names."""

    def __init__(self, report: Report, inputs: list[Path]) -> None:
        self._report = report
        self._inputs = inputs

    def __repr__(self) -> str:
        return f"<Result: {self._report.about.summary}>"

    @property
    def changes(self) -> pd.DataFrame:
        return self._report.changes.copy()

    @property
    def ratings(self) -> pd.DataFrame:
        """The new rating list, which the next period takes as its `ratings`."""
        return self._report.ratings.copy()

    @property
    def games(self) -> pd.DataFrame:
        return self._report.games.copy()

    @property
    def findings(self) -> pd.DataFrame:
        return findings_frame(self._report.findings)

    def explain(self, player: str) -> pd.DataFrame:
        """One player's statement, by id or name."""
        return with_ends(*statement_of(self._report.outcome, str(player)))

    def write(
        self, folder: str | os.PathLike[str], kinds: Iterable[str] | None = None, force: bool = False
    ) -> list[Path]:
        """Write the files that `elobatch rate` writes, and return their paths."""
        chosen = default_kinds() if kinds is None else parse_kinds(kinds)
        written, _ = write_folder(self._report, Path(folder), chosen, force, self._inputs)
        return written


def rate(
    events: Events,
    ratings: Input | None = None,
    *,
    rules: str | Path = "elo",
    mode: str | None = None,
    k: float | None = None,
    **options: Unpack[Options],
) -> Result:
    """Rate events as one period.

    Raises InputError if the input has errors, and ValueError for a bad option.
    """
    chosen = load_rules(rules, mode, k, options.get("settings"))
    run = _run(events, ratings, options)
    return Result(Report(run.rate(chosen)), run.inputs)


def check(
    events: Events,
    ratings: Input | None = None,
    *,
    rules: str | Path = "elo",
    mode: str | None = None,
    k: float | None = None,
    **options: Unpack[Options],
) -> pd.DataFrame:
    """Every finding, errors included."""
    try:
        return rate(events, ratings, rules=rules, mode=mode, k=k, **options).findings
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
    run = _run(events, ratings, options)
    return comparison_frame({label: Report(run.rate(variant)).changes for label, variant in chosen.items()})
