"""The same games under several rule sets, side by side."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Any

import pandas as pd

from batch.model.findings import OptionError
from batch.rules.load import load_rules
from batch.rules.system import Rules

_COLUMNS = ("id", "name", "old_rating", "games", "spread")


def variants(
    sources: Sequence[str | Path],
    modes: Sequence[str | None],
    ks: Sequence[float | None],
    overrides: dict[str, Any],
) -> dict[str, Rules]:
    """Every combination, by a label that names only what differs.

    K and --set go to the rule sets that have them.
    """
    plain = {source: load_rules(source) for source in sources or ["elo"]}
    chosen: dict[str, Rules] = {}
    for (source, base), mode, k in product(plain.items(), modes or [None], ks or [None]):
        others = [rules for rules in plain.values() if rules is not base]
        own = {
            key: value
            for key, value in overrides.items()
            if key in base.settings or not any(key in rules.settings for rules in others)
        }
        k = k if base.system.has_k or not any(rules.system.has_k for rules in others) else None
        rules = load_rules(source, mode, k, own)
        twins = sum(each.name == base.name for each in plain.values()) > 1
        parts = [(str(source) if twins else rules.name) * (len(plain) > 1), rules.mode * (len(modes) > 1)]
        label = " ".join(filter(None, [*parts, f"k={k:g}" if k and len(ks) > 1 else ""])) or rules.name
        chosen[f"{label} (rules)" if label in _COLUMNS else label] = rules
    if len(chosen) < 2:
        raise OptionError("There is nothing to compare. Repeat --k, --mode or --rules, as in --k 20 --k 32.")
    return chosen


def comparison_frame(changes: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """Each player's new rating under each label.

    `spread` is highest less lowest, and the widest comes first. `old_rating` is blank for a player whom
    the rule sets start at different values.
    """
    tables = [frame.set_index("id") for frame in changes.values()]
    whole = pd.concat([table[["name", "old_rating", "games"]] for table in tables]).groupby(
        level=0, sort=False
    )
    frame = whole.agg({"name": "first", "old_rating": "first", "games": "max"})
    olds = pd.concat([table["old_rating"] for table in tables], axis=1).reindex(frame.index)
    frame["old_rating"] = frame["old_rating"].where(olds.eq(frame["old_rating"], axis=0).all(axis=1))
    for label, table in zip(changes, tables, strict=True):
        frame[label] = table["new_rating"]
    new = frame[list(changes)]
    frame["spread"] = (new.max(axis=1) - new.min(axis=1)).round(6).where(new.count(axis=1) > 1)
    # To have a rating under one rule set and none under another is the widest difference of all.
    disputed = new.isna().any(axis=1) & new.notna().any(axis=1)
    order = frame["spread"].mask(disputed, float("inf")).sort_values(ascending=False, kind="stable")
    return frame.loc[order.index].reset_index()
