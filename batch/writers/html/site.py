"""A book's static site: the list, each event's crosstable, and each player's statements and graph."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from batch.model.findings import NOWHERE, Finding, note
from batch.report.public import public_changes, public_list, public_statements
from batch.report.report import About, Report
from batch.writers.atomic import update_folder
from batch.writers.csv_json import BOM, csv_chunks, records
from batch.writers.html import page_data, rendering
from batch.writers.html.page_data import Crosstable, Graph, Point, Row

#: The latest periods, up to this many pairings, have crosstables and statements. Earlier ones have only
#: totals, so that a long history does not make the site slow to write and to upload.
MOST_PAIRINGS = 100_000


class _Period(NamedTuple):
    about: About
    changes: pd.DataFrame
    lines_by_id: dict[str, list[Row]] | None  # None if it has only totals


class _EventPage(NamedTuple):
    path: str
    about: About
    table: Crosstable


class _Statement(NamedTuple):
    """One player in one period."""

    about: About
    summary: Row
    lines: list[Row] | None  # None if the period has only totals


def _periods_with_only_totals(sizes: dict[str, int]) -> set[str]:
    periods = set()
    pairings = 0
    for period, size in reversed(sizes.items()):
        pairings += size
        if pairings > MOST_PAIRINGS:
            periods.add(period)
    return periods


def _period_by_period(history: list[_Statement]) -> Graph | None:
    course = []
    if history and history[0].summary["old_rating"] is not None:
        course.append(Point("start", history[0].summary["old_rating"]))
    for statement in history:
        if statement.summary["new_rating"] is not None:
            course.append(Point(statement.about.period, statement.summary["new_rating"]))
    return page_data.graph(course)


class Site:
    """Add each period's report, oldest first, and then write. `sizes` has each period's count of pairings."""

    def __init__(self, name: str, public_columns: Sequence[str], sizes: dict[str, int]) -> None:
        self._name = name
        self._public_columns = public_columns
        self._only_totals = _periods_with_only_totals(sizes)
        self._periods: list[_Period] = []
        self._events: list[_EventPage] = []

    def add(self, report: Report, published: bool) -> None:
        self._latest = report
        self._latest_is_published = published
        about = report.about
        lines_by_id = None
        if about.period not in self._only_totals:
            lines = records(public_statements(report))
            lines_by_id = page_data.grouped(lines, "id")
            for number, table in enumerate(page_data.crosstables(report, lines), 1):
                self._events.append(_EventPage(f"events/{about.period}-{number}.html", about, table))
        self._periods.append(_Period(about, public_changes(report), lines_by_id))

    def write(self, folder: Path) -> list[Finding]:
        """Write the pages that differ, so an upload has little to send. Return notes on what is left out."""
        update_folder(folder, self._files(), stale_patterns=("players/*.html", "events/*.html"))
        messages = []
        if self._only_totals:
            messages.append(f"The site has only totals for {max(self._only_totals)} and before.")
        if len(self._latest.ratings) > rendering.MOST_LISTED:
            messages.append(
                f"The site lists the first {rendering.MOST_LISTED:,} players, and its ratings.csv all."
            )
        return [note("too-long", NOWHERE, message) for message in messages]

    def _histories(self, ids: Collection[str]) -> dict[str, list[_Statement]]:
        """These players' statements, oldest first."""
        histories = defaultdict(list)
        for about, changes, lines_by_id in self._periods:
            for summary in records(changes[changes["id"].isin(ids)]):
                lines = None if lines_by_id is None else lines_by_id.get(summary["id"], [])
                histories[summary["id"]].append(_Statement(about, summary, lines))
        return histories

    def _files(self) -> Iterator[tuple[str, bytes]]:
        """Each file's path in the site, and its bytes."""
        for name in ("style.css", "tables.js"):
            yield name, (rendering.TEMPLATES / name).read_bytes()
        yield "ratings.csv", BOM + b"".join(csv_chunks(public_list(self._latest, self._public_columns)))

        context = rendering.list_context(self._latest, self._public_columns)
        players = context["listed"]
        paths = {player["id"]: f"players/{rendering.slug(player['id'])}.html" for player in players}
        newest_first = self._events[::-1]
        context |= {
            "name": self._name,
            "published": self._latest_is_published,
            "root": "",
            "links": paths,
            "events": [event.table.event for event in newest_first],
            "event_links": [event.path for event in newest_first],
        }
        yield "index.html", rendering.render("index.html", context)

        in_subfolder = {
            "name": self._name,
            "root": "../",
            "links": {player_id: f"../{path}" for player_id, path in paths.items()},
        }
        for event in newest_first:
            context = in_subfolder | {"about": event.about, "table": event.table}
            yield event.path, rendering.render("event.html", context)
        histories = self._histories(set(paths))
        for player in players:
            history = histories.get(player["id"], [])
            context = in_subfolder | {
                "about": self._latest.about,
                "player": player,
                "history": history[::-1],
                "line": _period_by_period(history),
            }
            yield paths[player["id"]], rendering.render("player.html", context)
