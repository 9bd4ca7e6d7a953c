"""What the report page and the site share: the templates, the names of players' pages, and the list."""

import hashlib
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from batch.model.days import iso
from batch.report.public import OUR_COLUMNS, public_list
from batch.report.report import Report
from batch.writers import figures
from batch.writers.csv_json import records
from batch.writers.html.page_data import top_lists

TEMPLATES = Path(__file__).parent / "templates"
#: A browser is slow to show and sort a table of more rows.
MOST_LISTED = 10_000

#: Digits and capitals only, so that no two such ids are one file where case is ignored.
_PLAIN_ID = re.compile(r"[0-9]{1,20}|[A-Z]{1,8}-?[0-9][0-9A-Z]{0,20}|[A-Z]{1,8}-[0-9A-F]{6}")


def slug(player_id: str) -> str:
    """An id as a file name or an anchor, on any file system."""
    if _PLAIN_ID.fullmatch(player_id):
        return f"p-{player_id}"
    return "x-" + hashlib.sha256(player_id.encode("utf-8", "replace")).hexdigest()[:16]


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        figure=figures.figure, signed=figures.signed, k=figures.k_figure, points=figures.points, iso=iso
    )
    environment.globals["asset"] = lambda name: (TEMPLATES / name).read_text("utf-8")
    return environment


def render(template: str, context: dict[str, Any]) -> bytes:
    return _environment().get_template(template).render(context).encode("utf-8", "replace")


def list_context(report: Report, public_columns: Sequence[str]) -> dict[str, Any]:
    """What the templates need for the rating list, the top lists and the list of events."""
    listed = public_list(report, public_columns)
    return {
        "about": report.about,
        "listed": records(listed.head(MOST_LISTED)),
        "total": len(listed),
        "corrections": "correction" in listed,
        "own_columns": [name for name in listed.columns if name not in OUR_COLUMNS],
        "tops": top_lists(report, listed),
        "events": records(report.events.head(MOST_LISTED)),
    }
