"""report.html: one page, with no outside requests, that can be pinned up or sent on."""

import hashlib
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from batch.model.days import iso
from batch.report.public import public_changes, public_list
from batch.report.report import Report
from batch.writers import figures
from batch.writers.csv_json import records
from batch.writers.formats import Contents, TooLong
from batch.writers.html import page_data

TEMPLATES = Path(__file__).parent / "templates"
#: With more pairings than this, the page leaves out crosstables and statements.
MOST_PAIRINGS = 10_000


def slug(player_id: str) -> str:
    """An id as a file name or an anchor, on any file system."""
    if re.fullmatch(r"[0-9]{1,20}|[A-Z]{1,8}-?[0-9][0-9A-Z]{0,20}|[A-Z]{1,8}-[0-9A-F]{6}", player_id):
        return f"p-{player_id}"
    return "x-" + hashlib.sha256(player_id.encode("utf-8", "replace")).hexdigest()[:16]


@cache
def environment() -> Environment:
    pages = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters.update(
        figure=figures.figure, signed=figures.signed, k=figures.k_figure, points=figures.points, iso=iso
    )
    pages.globals["asset"] = lambda name: (TEMPLATES / name).read_text("utf-8")
    return pages


def too_long(report: Report) -> list[TooLong]:
    """The tables that are left to their CSV files."""
    is_too_long = {
        "Ratings": len(report.ratings) > page_data.MOST_LISTED,
        "Games": report.about.games > MOST_PAIRINGS,
    }
    return [TooLong(table, "page") for table in is_too_long if is_too_long[table]]


def list_context(report: Report, public_columns: Sequence[str]) -> dict[str, Any]:
    shown = public_list(report, public_columns)
    ours = ("id", "name", "rating", "change", "correction", "played", "status")
    return {
        "about": report.about,
        "listed": records(shown.head(page_data.MOST_LISTED)),
        "total": len(shown),
        "corrections": "correction" in shown,
        "own_columns": [name for name in shown.columns if name not in ours],
        "tops": page_data.top_lists(report, shown),
        "events": records(report.events.head(page_data.MOST_LISTED)),
    }


def write_report(report: Report, file: BinaryIO, public_columns: Sequence[str] = ()) -> None:
    whole = report.about.games <= MOST_PAIRINGS
    lines = page_data.public_lines(report) if whole else []
    lines_of = page_data.grouped(lines, lambda line: line["id"])
    changes = records(public_changes(report)) if whole else []
    summaries = [row for row in changes if row["status"] != "guest"]
    own_lines = [(row, lines_of.get(row["id"], [])) for row in summaries]
    statements = [(row, own, page_data.game_by_game(row, own)) for row, own in own_lines]
    links = {row["id"]: f"#{slug(row['id'])}" for row in summaries}
    page = (
        environment()
        .get_template("report.html")
        .render(
            list_context(report, public_columns),
            whole=whole,
            crosstables=page_data.crosstables(report, lines) if whole else [],
            statements=statements,
            links=links,
            event_links=[f"#event-{at + 1}" for at in range(len(report.events))] if whole else [],
        )
    )
    file.write(page.encode("utf-8", "replace"))


def write_page(contents: Contents, file: BinaryIO) -> None:
    write_report(contents.report, file, contents.public_columns)
