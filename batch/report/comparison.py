"""The same games under several rule sets, side by side."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

import pandas as pd

from batch.model.findings import OptionError
from batch.pipeline.run import Run
from batch.report.report import Report
from batch.rules.load import load_rules
from batch.rules.system import Rules

#: The comparison's other columns, whose names a label cannot have.
_COLUMNS = ("id", "name", "old_rating", "games", "spread")


def _overrides_for(rules: Rules, compared: list[Rules], overrides: dict[str, Any]) -> dict[str, Any]:
    """Those that the rule set has a key for. One that none has stays too, so that loading refuses it."""
    return {
        key: value
        for key, value in overrides.items()
        if key in rules.settings or not any(key in other.settings for other in compared)
    }


def _k_for(rules: Rules, compared: list[Rules], k: float | None) -> float | None:
    """K, if the rule set has one. If none has, it stays too, so that loading refuses it."""
    if rules.system.has_k or not any(other.system.has_k for other in compared):
        return k
    return None


def combinations(
    sources: Sequence[str | Path],
    modes: Sequence[str | None],
    ks: Sequence[float | None],
    overrides: dict[str, Any],
) -> dict[str, Rules]:
    """Every combination, by a label that names only what differs.

    K and the overrides go to the rule sets that have them.
    """
    by_source = {source: load_rules(source) for source in sources or ["elo"]}
    compared = list(by_source.values())
    names = [rules.name for rules in compared]
    chosen: dict[str, Rules] = {}
    for (source, base), mode, given_k in product(by_source.items(), modes or [None], ks or [None]):
        k = _k_for(base, compared, given_k)
        rules = load_rules(source, mode, k, _overrides_for(base, compared, overrides))
        if names.count(base.name) > 1:
            rules = replace(rules, name=str(source))
        parts = []
        if len(compared) > 1:
            parts.append(rules.name)
        if len(modes) > 1:
            parts.append(rules.mode)
        if k and len(ks) > 1:
            parts.append(f"k={k:g}")
        label = " ".join(parts) or rules.name
        if label in _COLUMNS:
            label += " (rules)"
        chosen[label] = rules
    return chosen


def variants(
    sources: Sequence[str | Path],
    modes: Sequence[str | None],
    ks: Sequence[float | None],
    overrides: dict[str, Any],
) -> dict[str, Rules]:
    """The `combinations` to compare. Raises OptionError if there is only one."""
    chosen = combinations(sources, modes, ks, overrides)
    if len(chosen) < 2:
        raise OptionError("There is nothing to compare. Give more than one K, mode or rule set.")
    return chosen


def reports_under(chosen: dict[str, Rules], run: Run) -> dict[str, Report]:
    return {label: Report(run.rate(rules)) for label, rules in chosen.items()}


def comparison_frame(reports: dict[str, Report]) -> pd.DataFrame:
    """Each player's new rating under each label.

    `spread` is highest less lowest, and the widest comes first. `old_rating` is blank for a player whom
    the rule sets start at different values.
    """
    tables = {label: report.changes.set_index("id") for label, report in reports.items()}
    stacked = pd.concat([table[["name", "old_rating", "games"]] for table in tables.values()])
    frame = stacked.groupby("id", sort=False).agg({"name": "first", "old_rating": "first", "games": "max"})
    old = pd.DataFrame({label: table["old_rating"] for label, table in tables.items()}, index=frame.index)
    new = pd.DataFrame({label: table["new_rating"] for label, table in tables.items()}, index=frame.index)

    starts_agree = old.eq(frame["old_rating"], axis=0).all(axis=1)
    frame["old_rating"] = frame["old_rating"].where(starts_agree)
    frame = frame.join(new)
    spread = new.max(axis=1) - new.min(axis=1)
    frame["spread"] = spread.round(6).where(new.count(axis=1) > 1)
    # To have a rating under one rule set and none under another is the widest difference of all.
    disputed = new.isna().any(axis=1) & new.notna().any(axis=1)
    widest_first = frame["spread"].mask(disputed, float("inf")).sort_values(ascending=False, kind="stable")
    return frame.loc[widest_first.index].reset_index()
