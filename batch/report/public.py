"""What the public may see of a report."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from batch.model.names import fold
from batch.report.report import Report


def _hidden(changes: pd.DataFrame) -> "pd.Series[bool]":
    """US Chess starts a newcomer at 50 times their exact age, so the start would give the birth date away."""
    return (changes["status"] == "new") & ("bonus" in changes)


def public_changes(report: Report) -> pd.DataFrame:
    changes = report.changes
    return changes.assign(**{name: changes[name].mask(_hidden(changes)) for name in ("old_rating", "change")})


def public_list(report: Report, public_columns: Sequence[str] = ()) -> pd.DataFrame:
    """The list with no guests, and with only the columns that anyone may see."""
    ratings, changes = report.ratings, public_changes(report).set_index("id")
    named = {fold(name) for name in public_columns}
    shown = ratings[["id", "name", "rating"]].copy()
    moved = changes.reindex(ratings["id"].where(ratings["id"] != ""))
    shown["change"] = (moved["new_rating"] - moved["old_rating"]).to_numpy()
    if "correction" in changes:
        shown["correction"] = moved["correction"].replace(0, np.nan).to_numpy()
    shown["played"] = moved["games"].to_numpy(float)
    shown["status"] = report.people["status"].to_numpy()
    for name in (name for name in ratings.columns if fold(name) in named and name not in shown):
        shown[name] = ratings[name]
    return shown[shown["status"] != "guest"]
