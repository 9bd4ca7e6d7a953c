"""The rating list and the top lists, arranged for a page."""

from typing import NamedTuple

import pandas as pd

from batch.report.public import CORRECTED_RATING, OUR_COLUMNS, public_categories
from batch.report.report import Report
from batch.writers.csv_json import records
from batch.writers.html.rendering import Row

#: A browser is slow to show and sort a table of more rows.
MOST_LISTED = 10_000
TOP_LIST_LENGTH = 10


class ListTable(NamedTuple):
    rows: list[Row]
    total: int
    inactive: int
    inactive_months: int
    own_columns: list[str]
    has_ids: bool
    has_provisional: bool
    #: Some opening ratings differ from the list before.
    has_corrections: bool
    #: Some ratings of this published list have been corrected since.
    is_corrected: bool


def list_table(listed: pd.DataFrame, report: Report) -> ListTable:
    """The first rows of a public list, and which of the optional columns and notes they need."""
    rows = [row | {"real_id": report.about.real_id(row["id"])} for row in records(listed.head(MOST_LISTED))]
    return ListTable(
        rows=rows,
        total=len(listed),
        inactive=sum(bool(row["inactive"]) for row in rows),
        inactive_months=report.inactive_months,
        own_columns=[name for name in listed.columns if name not in OUR_COLUMNS],
        has_ids=any(row["real_id"] for row in rows),
        has_provisional=any(row["status"] == "provisional" for row in rows),
        has_corrections=any(row.get("correction") for row in rows),
        is_corrected=any(row.get(CORRECTED_RATING) is not None for row in rows),
    )


class TopList(NamedTuple):
    title: str
    ranked_by: str
    rows: list[Row]


def top_lists(report: Report, listed: pd.DataFrame) -> list[TopList]:
    """The best of the active players. A category with nobody in it, or everybody, is left out."""
    ranked = listed[listed["rank"].notna()]
    improved = ranked[(ranked["change"] > 0) & (ranked["status"] != "new")]
    lists = [
        _top_list("Highest rated", "rating", ranked),
        _top_list("Most improved", "change", improved),
        _top_list("Most active", "played", listed[listed["played"] > 0]),
    ]
    if len(ranked):
        for title, belongs in public_categories(report, ranked).items():
            if belongs.any() and not belongs.all():
                lists.append(_top_list(title, "rating", ranked[belongs]))
    return [top_list for top_list in lists if top_list.rows]


def _top_list(title: str, ranked_by: str, players: pd.DataFrame) -> TopList:
    best = players[["id", "name", ranked_by]].nlargest(TOP_LIST_LENGTH, ranked_by)
    places = best[ranked_by].rank(method="min", ascending=False)
    return TopList(title, ranked_by, records(best.assign(place=places)))
