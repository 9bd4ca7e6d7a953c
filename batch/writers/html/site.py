"""A book's static site: the list, each event's crosstable, and each player's statements and graph."""

import io
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from batch.model.findings import NOWHERE, Finding, note
from batch.report.public import public_changes
from batch.report.report import About, Report
from batch.writers.atomic import writing
from batch.writers.csv_json import records
from batch.writers.html import page_data
from batch.writers.html.page_data import Crosstable, Row
from batch.writers.html.report_page import TEMPLATES, environment, list_context, slug
from batch.writers.pairing_list import public_csv

#: The latest periods, up to this many pairings, have crosstables and statements. Earlier ones have totals.
MOST_PAIRINGS = 100_000


class Site:
    """Add each period's report, oldest first, and then write."""

    def __init__(self, name: str, public_columns: Sequence[str], sizes: dict[str, int]) -> None:
        self.name, self.public_columns = name, public_columns
        total, self.brief = 0, set()
        for period, size in reversed(sizes.items()):
            if (total := total + size) > MOST_PAIRINGS:
                self.brief.add(period)
        self.periods: list[tuple[About, Any, dict[str, list[Row]] | None]] = []
        self.events: dict[str, tuple[About, Crosstable]] = {}

    def add(self, report: Report, published: bool) -> None:
        self.last, self.published, about = report, published, report.about
        lines = None if about.period in self.brief else page_data.public_lines(report)
        self.periods.append(
            (
                about,
                public_changes(report),
                None if lines is None else page_data.grouped(lines, lambda line: line["id"]),
            )
        )
        for number, table in enumerate([] if lines is None else page_data.crosstables(report, lines), 1):
            self.events[f"events/{about.period}-{number}.html"] = about, table

    def _histories(self, ids: set[str]) -> dict[str, list[tuple[About, Row, list[Row] | None]]]:
        found: dict[str, list[tuple[About, Row, list[Row] | None]]] = {}
        for about, changes, lines in self.periods:
            for row in records(changes[changes["id"].isin(ids)]):
                found.setdefault(row["id"], []).append(
                    (about, row, None if lines is None else lines.get(row["id"], []))
                )
        return found

    def _pages(self) -> Iterator[tuple[str, str]]:
        context: dict[str, Any] = list_context(self.last, self.public_columns) | {
            "name": self.name,
            "published": self.published,
        }
        pages = {row["id"]: f"players/{slug(row['id'])}.html" for row in context["listed"]}
        events = list(self.events.items())[::-1]
        listing = {
            "events": [table.event for _, (_, table) in events],
            "event_links": [path for path, _ in events],
        }
        yield (
            "index.html",
            environment().get_template("index.html").render(context | listing, root="", links=pages),
        )
        inner = {
            "name": self.name,
            "root": "../",
            "links": {own: f"../{path}" for own, path in pages.items()},
        }
        for path, (about, table) in events:
            yield path, environment().get_template("event.html").render(inner, about=about, table=table)
        histories = self._histories(set(pages))
        for row in context["listed"]:
            history = histories.get(row["id"], [])
            values = [
                (about.period, own["new_rating"])
                for about, own, _ in history
                if own["new_rating"] is not None
            ]
            start = (
                [("start", history[0][1]["old_rating"])]
                if history and history[0][1]["old_rating"] is not None
                else []
            )
            line = page_data.graph(start + values)
            page = environment().get_template("player.html")
            yield (
                pages[row["id"]],
                page.render(inner, about=self.last.about, player=row, history=history[::-1], line=line),
            )

    def _files(self) -> Iterator[tuple[str, bytes]]:
        yield from ((name, (TEMPLATES / name).read_bytes()) for name in ("style.css", "tables.js"))
        public_csv(self.last, self.public_columns)(data := io.BytesIO())
        yield "ratings.csv", data.getvalue()
        yield from ((name, page.encode("utf-8", "replace")) for name, page in self._pages())

    def write(self, folder: Path) -> list[Finding]:
        """Only pages that differ are written, so an upload has little to send. Pages with no subject go."""
        kept, draft = set(), folder / ".page.part"
        for name, data in self._files():
            kept.add(path := folder / name)
            with writing(path):
                if not path.exists() or path.read_bytes() != data:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    draft.write_bytes(data)
                    draft.replace(path)
        for path in {draft, *folder.glob("players/*.html"), *folder.glob("events/*.html")} - kept:
            with suppress(OSError):
                path.unlink()
        notes = [f"The site has only totals for {max(self.brief, default='')} and before."] * bool(self.brief)
        notes += [f"The site lists the first {page_data.MOST_LISTED:,} players, and its ratings.csv all."] * (
            len(self.last.ratings) > page_data.MOST_LISTED
        )
        return [note("too-long", NOWHERE, message) for message in notes]
