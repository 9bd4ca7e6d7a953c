"""report.html: one page, with no outside requests, that can be pinned up or sent on."""

from typing import Any, BinaryIO, NamedTuple

from batch.report.public import public_changes, public_list, public_statements
from batch.report.report import Report
from batch.writers.csv_json import records
from batch.writers.formats import Contents, TooLong
from batch.writers.html.competitions import Competitions
from batch.writers.html.crosstable import crosstable
from batch.writers.html.graph import Graph, game_by_game, period_by_period
from batch.writers.html.lists import MOST_LISTED, list_table, top_lists
from batch.writers.html.rendering import Row, grouped, render, slug

#: With more pairings than this, a browser is slow to open the page with its crosstables and statements.
MOST_PAIRINGS = 10_000
#: The same goes for the graphs of a history with more rows.
MOST_HISTORY_ROWS = 100_000


class _Player(NamedTuple):
    #: Their row of the changes table. In a history, it is that of the last period in which they had one.
    summary: Row
    #: None if that was an earlier period than the report's.
    lines: list[Row] | None
    graph: Graph | None


def too_long(report: Report) -> list[TooLong]:
    """The tables that are left to their CSV files."""
    tables = []
    if len(report.ratings) > MOST_LISTED:
        tables.append(TooLong("Ratings", "page"))
    if report.about.games > MOST_PAIRINGS:
        tables.append(TooLong("Games", "page"))
    return tables


def _players(report: Report, lines_by_id: dict[str, list[Row]]) -> list[_Player]:
    """Each player's statement and graph. The graph is of the whole history, if the report has one."""
    players = []
    if report.history is None or len(report.history) > MOST_HISTORY_ROWS:
        for summary in records(public_changes(report, report.changes)):
            lines = lines_by_id.get(summary["id"], [])
            players.append(_Player(summary, lines, game_by_game(summary, lines)))
        return players
    period = report.about.period
    for player_id, summaries in grouped(records(public_changes(report, report.history)), "id").items():
        latest = summaries[-1]
        latest_lines = lines_by_id.get(player_id, []) if latest["period"] == period else None
        players.append(_Player(latest, latest_lines, period_by_period(summaries, period)))
    return sorted(players, key=lambda player: player.summary["new_rating"] or 0, reverse=True)


def _games_context(report: Report) -> dict[str, Any]:
    """What the template needs for the standings and the statements."""
    if report.about.games > MOST_PAIRINGS:
        return {"events": records(report.events.head(MOST_LISTED)), "tables": [], "players": [], "links": {}}
    lines = records(public_statements(report))
    competitions = Competitions()
    competitions.add(report, lines)
    finished = competitions.finished()
    players = _players(report, grouped(lines, "id"))
    return {
        "events": [],
        "tables": [crosstable(competition) for competition in finished],
        "players": players,
        "links": {player.summary["id"]: f"#{slug(player.summary['id'])}" for player in players},
        "event_links": [f"#event-{competition.number + 1}" for competition in finished],
    }


def write_page(contents: Contents, file: BinaryIO) -> None:
    report = contents.report
    listed = public_list(report, contents.public_columns)
    context = {
        "about": report.about,
        "list": list_table(listed, report),
        "tops": top_lists(report, listed),
        "is_history": report.history is not None,
        "history_is_too_long": report.history is not None and len(report.history) > MOST_HISTORY_ROWS,
    }
    file.write(render("report.html", context | _games_context(report)))
