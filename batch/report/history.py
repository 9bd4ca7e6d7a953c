"""The report of many periods: that of the last, with the changes of all."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

import numpy as np
import pandas as pd

from batch.model.arrays import Array, blanks, objects
from batch.model.days import Period
from batch.model.findings import NOTE, by_level, count
from batch.pipeline.run import Run
from batch.report.frames import changes_columns
from batch.report.prize_giving import PrizeGiving
from batch.report.report import Report
from batch.rules.system import Rules


def history_frame(changes: Iterable[tuple[str, pd.DataFrame | dict[str, Array]]]) -> pd.DataFrame:
    """The changes of these periods one under another, with `period` as the last column.

    A period's may be plain columns, which spares a long run a DataFrame for each.
    """
    tables = dict(changes)
    # An empty table would turn a column of numbers into one of objects.
    tables = {period: table for period, table in tables.items() if len(table["id"])} or tables
    columns = {}
    for name in dict.fromkeys(map(str, chain(*tables.values()))):
        parts = [table[name] if name in table else blanks(len(table["id"])) for table in tables.values()]
        columns[name] = np.concatenate(parts)
    columns["period"] = np.repeat(objects(tables), [len(table["id"]) for table in tables.values()])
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
    report.history = history_frame(changes.items())
    report.records_from = Period.parse(next(iter(changes))).first
    report.findings = by_level(walk.findings() + notes)
    players = count(report.history["id"].nunique(), "player")
    periods = f"{count(len(walk.periods), 'period')} from {walk.periods[0]}"
    report.about = replace(report.about, summary=f"{count(games, 'game')} rated, {players}, {periods}")
    return report.settled()
