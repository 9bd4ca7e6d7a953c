"""What the public may see of a report. Pages and public files take all that they say of a player from here.

A guest is on no list. The user's own columns are private, unless they are among a book's `public_columns`.
A newcomer's starting rating is hidden where it would give away their birth date.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from batch.model.days import years_of
from batch.model.names import fold
from batch.report.report import Report
from batch.report.statements import NO_EVENT

#: The columns of the public list that are not the user's.
OUR_COLUMNS = ("id", "name", "rating", "change", "correction", "played", "status")
#: A column of more values than a page has room for gets categories only for the first.
MOST_OWN_CATEGORIES = 12

#: How lists mark a woman, in English, German and Dutch.
_WOMEN = ("f", "w", "female", "woman", "v")


def _start_is_hidden(report: Report) -> "pd.Series[bool]":
    """For each row of the changes table, whether the starting rating follows from the player's exact age."""
    return (report.changes["status"] == "new") & report.about.start_reveals_age


def public_changes(report: Report) -> pd.DataFrame:
    """The changes table, with no guests and no hidden starts."""
    changes = report.changes
    is_hidden = _start_is_hidden(report)
    changes = changes.assign(
        old_rating=changes["old_rating"].mask(is_hidden), change=changes["change"].mask(is_hidden)
    )
    return changes[changes["status"] != "guest"]


def public_statements(report: Report) -> pd.DataFrame:
    """Everyone's statement. Where the start is hidden, one last line stands for all the arithmetic."""
    lines = report.statements()
    newcomers = report.changes[_start_is_hidden(report)]
    if newcomers.empty:
        return lines
    is_hidden = lines["id"].isin(newcomers["id"])
    masked = {name: lines[name].mask(is_hidden) for name in ("rating", "expected", "k", "change")}
    kept = lines.assign(**masked)[~is_hidden | (lines["kind"] != "term")]
    first_ratings = newcomers[["id", "name"]].assign(
        kind="term", event_number=NO_EVENT, change=newcomers["new_rating"], note="First rating"
    )
    return pd.concat([kept, first_ratings], ignore_index=True)


def public_list(report: Report, public_columns: Sequence[str] = ()) -> pd.DataFrame:
    """The list with no guests, and with only the columns that anyone may see."""
    ratings = report.ratings
    changes = public_changes(report)
    moves = pd.DataFrame({"id": changes["id"], "change": changes["new_rating"] - changes["old_rating"]})
    if "correction" in changes:
        moves["correction"] = changes["correction"].replace(0, np.nan)
    moves["played"] = changes["games"].astype(float)
    shown = ratings[["id", "name", "rating"]].merge(moves[moves["id"] != ""], on="id", how="left")
    shown["status"] = report.people["status"]
    allowed = {fold(name) for name in public_columns}
    for name in ratings.columns:
        if fold(name) in allowed and name not in shown:
            shown[name] = ratings[name]
    return shown[shown["status"] != "guest"]


def public_categories(report: Report, players: pd.DataFrame) -> "dict[str, pd.Series[bool]]":
    """For some rows of the public list, who is in each category. This is all that shows of age and sex."""
    people = report.people.loc[players.index]
    # As in FIDE's events, the age is the one reached in this year, and "under 18" includes 18.
    age = float(years_of(np.array(report.about.day))) - people["birth_year"]
    categories = {
        "Women": people["sex"].str.strip().str.lower().isin(_WOMEN),
        "Under 18": age <= 18,
        "Under 12": age <= 12,
        "50 and over": age >= 50,
        "65 and over": age >= 65,
        "Rated under 2000": players["rating"] < 2000,
        "Rated under 1600": players["rating"] < 1600,
    }
    for name in players.columns:
        if fold(name) in ("category", "cat"):
            for value in sorted(set(players[name]) - {""})[:MOST_OWN_CATEGORIES]:
                categories[str(value)] = players[name] == value
    return categories
