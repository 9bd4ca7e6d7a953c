"""The report of many periods: that of the last, with the changes of all."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from batch.model.arrays import Array, objects
from batch.model.days import Period
from batch.model.findings import NOTE, by_level, count
from batch.pipeline.run import Run
from batch.report.frames import changes_columns
from batch.report.prize_giving import PrizeGiving
from batch.report.report import Report
from batch.rules.system import Rules


def history_frame(changes: Iterable[tuple[str, pd.DataFrame]]) -> pd.DataFrame:
    """The changes tables of these periods one under another, with `period` as the last column."""
    tables = dict(changes)
    # An empty table would turn a column of numbers into one of objects.
    filled = {period: table for period, table in tables.items() if len(table)} or tables
    history = pd.concat(filled, names=["period", None]).reset_index("period").reset_index(drop=True)
    return history[[*history.columns.drop("period"), "period"]]


def _joined(changes: dict[str, dict[str, Array]]) -> pd.DataFrame:
    """As `history_frame`, for periods that all have the same columns. It spares a DataFrame for each."""
    tables = list(changes.values())
    columns = {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}
    columns["period"] = np.repeat(objects(changes), [len(table["id"]) for table in tables])
    return pd.DataFrame(columns, copy=False)


def history_report(run: Run, rules: Rules, length: str, giving: PrizeGiving) -> Report:
    """Rate each period of this length on the list before it. Raises InputError if any has an error."""
    walk = run.walk(rules, length)
    changes = {}
    notes = []
    games = 0
    for period, _, outcome in walk.rated_periods():
        changes[str(period)] = changes_columns(outcome)
        notes += [finding for finding in outcome.findings if finding.level == NOTE]
        games += int(outcome.rated.system.terms.counted.any(axis=0).sum())
    report = Report(outcome, giving_of=giving.of_file)
    report.history = _joined(changes)
    report.records_from = Period.parse(next(iter(changes))).first
    report.findings = by_level(walk.findings() + notes)
    players = count(report.history["id"].nunique(), "player")
    periods = f"{count(len(walk.periods), 'period')} from {walk.periods[0]}"
    report.about = replace(report.about, summary=f"{count(games, 'game')} rated, {players}, {periods}")
    return report.settled()
