"""A book's static site: every published list, a draft, each competition, and each player's page."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from batch.model.book_paths import MAIN
from batch.model.findings import NOWHERE, Finding, note
from batch.report.corrections import Correction, Section, with_corrections
from batch.report.public import (
    CORRECTED_RATING,
    public_changes,
    public_corrections,
    public_list,
    public_ratings,
    public_statements,
)
from batch.report.report import About, Report
from batch.report.season import Season
from batch.writers.atomic import update_folder
from batch.writers.csv_json import BOM, csv_chunks, records
from batch.writers.html.competitions import Competition, Competitions
from batch.writers.html.crosstable import crosstable
from batch.writers.html.graph import period_by_period
from batch.writers.html.lists import MOST_LISTED, list_table, top_lists
from batch.writers.html.rendering import TEMPLATES, Row, grouped, name_slug, render, slug

#: The latest periods, up to this many pairings, have crosstables and statements. Earlier ones have only
#: totals, so that a long history does not make the site slow to write and to upload.
MOST_PAIRINGS = 100_000

_OUR_PAGES = ("players/*.html", "events/*.html", "lists/*.html", "seasons/*.html", "draft.html")

Files = Iterator[tuple[str, bytes]]


class _Period(NamedTuple):
    period: str
    changes: pd.DataFrame
    lines_by_id: dict[str, list[Row]] | None  # None if it has only totals


class _PublishedList(NamedTuple):
    about: About
    #: The public list as it was published, with the column `CORRECTED_RATING`.
    listed: pd.DataFrame


class _OtherList(NamedTuple):
    title: str
    #: From the folder of the list whose page links to it.
    folder: str
    #: For each id that has a page there, the rating now.
    ratings: Mapping[str, float | None]


def _periods_with_only_totals(sizes: dict[str, int]) -> set[str]:
    latest_first = list(sizes)[::-1]
    from_then_on = accumulate(map(sizes.__getitem__, latest_first))
    return {period for period, size in zip(latest_first, from_then_on, strict=True) if size > MOST_PAIRINGS}


def _event_paths(competitions: list[Competition]) -> list[str]:
    """An address follows from the first day and the name, so no other event moves it."""
    stems = [f"{each.start or each.periods[0]}-{name_slug(each.name)}" for each in competitions]
    shared = {stem for stem, times in Counter(stems).items() if times > 1}
    return [
        f"events/{stem}-{slug(each.parts[0].event['file'])}.html" if stem in shared else f"events/{stem}.html"
        for stem, each in zip(stems, competitions, strict=True)
    ]


class Site:
    """Add each period's report, oldest first, and then write. `sizes` has each period's count of pairings."""

    def __init__(self, name: str, public_columns: Sequence[str], sizes: dict[str, int]) -> None:
        #: Each player's corrections, by id.
        self.corrections: Mapping[str, list[Correction]] = {}
        #: The caller adds their periods to them.
        self.seasons: list[Season] = []
        self._name = name
        self._public_columns = public_columns
        self._only_totals = _periods_with_only_totals(sizes)
        #: The events that have games in those periods.
        self._cut_short: set[str] = set()
        self._periods: list[_Period] = []
        self._competitions = Competitions()
        self._lists: list[_PublishedList] = []
        self._last_published: Report | None = None
        #: The parts of the whole site, by the names of their lists.
        self._parts: Mapping[str, Site] = {MAIN: self}

    def join(self, parts: Mapping[str, "Site"]) -> None:
        """Make one site of a book's lists, each in a subfolder of the main one's."""
        for part in parts.values():
            part._parts = parts

    def add(self, report: Report) -> None:
        self._latest = report
        period = report.about.period
        lines_by_id = None
        if period in self._only_totals:
            self._cut_short.update(report.events["file"])
        else:
            lines = records(public_statements(report))
            lines_by_id = grouped(lines, "id")
            self._competitions.add(report, lines)
        self._periods.append(_Period(period, public_changes(report, report.changes), lines_by_id))

    def add_published(self, report: Report, ratings_now: "pd.Series[float]") -> None:
        """Add a list as it was published. `ratings_now` has, by id, the ratings that it would have today."""
        self._last_published = report
        listed = public_list(report, self._public_columns)
        now = public_ratings(report, listed["id"].map(ratings_now))
        listed[CORRECTED_RATING] = now.where(now != listed["rating"])
        self._lists.append(_PublishedList(report.about, listed))

    def write(self, folder: Path) -> list[Finding]:
        """Write the pages that differ, so an upload has little to send. Return notes on what is left out."""
        update_folder(folder, self._files(), stale_patterns=_OUR_PAGES)
        messages = []
        if self._only_totals:
            messages.append(f"The site has only totals for {max(self._only_totals)} and before.")
        if len(self._latest.ratings) > MOST_LISTED:
            messages.append(f"The site lists the first {MOST_LISTED:,} players, and its ratings.csv all.")
        notes = [note("too-long", NOWHERE, message) for message in messages]
        for name, part in self._parts.items():
            if part is not self and self is self._parts[MAIN]:
                notes += part.write(folder / name)
        return notes

    @cached_property
    def _listed_now(self) -> pd.DataFrame:
        return public_list(self._latest, self._public_columns)

    def _other_lists(self) -> Iterator[_OtherList]:
        up = "" if self is self._parts[MAIN] else "../"
        for name, part in self._parts.items():
            if part is not self:
                ratings = {row["id"]: row["rating"] for row in records(part._listed_now.head(MOST_LISTED))}
                title = "Main list" if name == MAIN else name[0].upper() + name[1:]
                yield _OtherList(title, up if name == MAIN else f"{up}{name}/", ratings)

    def _files(self) -> Files:
        """Each file's path in the site, and its bytes."""
        for name in ("style.css", "tables.js"):
            yield name, (TEMPLATES / name).read_bytes()
        latest = self._listed_now
        players = records(latest.head(MOST_LISTED))
        competitions = self._competitions.finished()
        paths = {player["id"]: f"players/{slug(player['id'])}.html" for player in players}
        event_paths = _event_paths(competitions)
        published = [about.period for about, _ in self._lists]
        shared: Row = {"name": self._name, "about": self._latest.about, "published": published}
        shared["other_lists"] = list(self._other_lists())
        shared["seasons"] = {season.page: season for season in self.seasons if season}
        shared["last_published"] = published[-1] if published else ""

        def context_at(root: str) -> dict[str, Any]:
            return shared | {
                "root": root,
                "links": {player_id: root + path for player_id, path in paths.items()},
                "event_links": [root + path for path in event_paths],
            }

        yield from self._front_pages(context_at(""), latest, competitions)
        context = context_at("../")
        for about, listed in self._lists:
            table = list_table(listed, self._latest)
            yield f"lists/{about.period}.html", render("list.html", context | {"about": about, "list": table})
        for path, season in shared["seasons"].items():
            rows = records(season.public_table.head(MOST_LISTED))
            yield path, render("season.html", context | {"season": season, "rows": rows})
        # The players' pages come first, since they mark the corrected games.
        yield from self._player_pages(context, players, paths)
        for competition in competitions:
            is_cut_short = any(part.event["file"] in self._cut_short for part in competition.parts)
            page = {"table": crosstable(competition), "is_cut_short": is_cut_short}
            yield event_paths[competition.number], render("event.html", context | page)

    def _front_pages(self, context: Row, latest: pd.DataFrame, competitions: list[Competition]) -> Files:
        """index.html and ratings.csv have the last published list. Without one, they have the draft."""
        newest_first = sorted(competitions, key=lambda competition: competition.end)[::-1]
        has_draft = self._latest.about.period != context["last_published"]

        def page(report: Report, listed: pd.DataFrame) -> bytes:
            own = {
                "about": report.about,
                "list": list_table(listed, report),
                "tops": top_lists(report, listed),
                "competitions": newest_first,
                "draft": self._latest.about.period if has_draft else "",
            }
            return render("index.html", context | own)

        listed = self._lists[-1].listed if self._lists else latest
        yield "index.html", page(self._last_published or self._latest, listed)
        as_published = listed.drop(columns=CORRECTED_RATING, errors="ignore")
        yield "ratings.csv", BOM + b"".join(csv_chunks(as_published))
        if self._lists and has_draft:
            yield "draft.html", page(self._latest, latest)

    def _sections(self, ids: Collection[str]) -> dict[str, list[Section]]:
        """These players' periods, oldest first."""
        sections = defaultdict(list)
        for period, changes, lines_by_id in self._periods:
            for summary in records(changes):
                if summary["id"] in ids:
                    lines = None if lines_by_id is None else lines_by_id.get(summary["id"], [])
                    sections[summary["id"]].append(Section(period, summary | {"period": period}, lines))
        return sections

    def _player_pages(self, context: Row, players: list[Row], paths: dict[str, str]) -> Files:
        all_sections = self._sections(paths)
        on_last_list = grouped(records(self._lists[-1].listed), "id") if self._lists else {}
        for player in players:
            sections = all_sections.get(player["id"], [])
            summaries = [section.summary for section in sections if section.summary]
            corrections = public_corrections(self._latest, self.corrections.get(player["id"], []))
            page = {
                "player": player,
                "path": paths[player["id"]],
                "as_published": on_last_list.get(player["id"], [None])[0],
                "sections": with_corrections(sections, corrections)[::-1],
                "graph": period_by_period(summaries, self._latest.about.period),
            }
            yield paths[player["id"]], render("player.html", context | page)
