"""report.html: one page, with no outside requests, that can be pinned up or sent on."""

from typing import Any, BinaryIO

from batch.report.public import public_changes, public_statements
from batch.report.report import Report
from batch.writers.csv_json import records
from batch.writers.formats import Contents, TooLong
from batch.writers.html import page_data, rendering

#: With more pairings than this, a browser is slow to open the page with its crosstables and statements.
MOST_PAIRINGS = 10_000


def too_long(report: Report) -> list[TooLong]:
    """The tables that are left to their CSV files."""
    tables = []
    if len(report.ratings) > rendering.MOST_LISTED:
        tables.append(TooLong("Ratings", "page"))
    if report.about.games > MOST_PAIRINGS:
        tables.append(TooLong("Games", "page"))
    return tables


def _games_context(report: Report) -> dict[str, Any]:
    """What the template needs for the crosstables and the statements."""
    if report.about.games > MOST_PAIRINGS:
        return {"whole": False, "crosstables": [], "statements": [], "links": {}, "event_links": []}
    lines = records(public_statements(report))
    lines_by_id = page_data.grouped(lines, "id")
    statements = []
    links = {}
    for summary in records(public_changes(report)):
        player_lines = lines_by_id.get(summary["id"], [])
        statements.append((summary, player_lines, page_data.game_by_game(summary, player_lines)))
        links[summary["id"]] = f"#{rendering.slug(summary['id'])}"
    return {
        "whole": True,
        "crosstables": page_data.crosstables(report, lines),
        "statements": statements,
        "links": links,
        "event_links": [f"#event-{number}" for number in range(1, len(report.events) + 1)],
    }


def write_page(contents: Contents, file: BinaryIO) -> None:
    context = rendering.list_context(contents.report, contents.public_columns)
    file.write(rendering.render("report.html", context | _games_context(contents.report)))
