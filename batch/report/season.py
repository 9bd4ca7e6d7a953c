"""A season: some periods added up, with a row for each person who played in them."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from batch.engine.totals import player_totals
from batch.model.days import Period
from batch.model.findings import count, some
from batch.report.public import AGE_START_STEP, gives_age, public_names, public_ratings
from batch.report.public_events import PERFORMANCE_KEY, shown_performance
from batch.report.report import About, Report
from batch.rules.fide.tables import performance

COLUMNS = "id name start_rating end_rating change games score events points performance".split()
#: A difference between two ratings is rounded to this many decimals, to drop the noise of floats.
_DECIMALS = 6


class Span(NamedTuple):
    """Which season."""

    first: Period
    last: Period
    #: How many of each player's events count towards their points. With None, all do.
    best: int | None = None

    def __str__(self) -> str:
        return f"{self.first} to {self.last}"


class Season:
    """Add each period's report as it is replayed, oldest first. A person is their row of the book's list."""

    def __init__(self, name: str, span: Span, last_published: Period | None) -> None:
        self.span = span
        self.title = f"{name}: season {span}"
        #: Its path within its list's part of the site.
        self.page = f"seasons/{span.first}.html"
        self._last_published = str(last_published or "")
        self._is_draft = False
        self._periods: list[pd.DataFrame] = []
        self._events: list[pd.DataFrame] = []

    def __bool__(self) -> bool:
        """Whether the book has reached it."""
        return bool(self._periods)

    def add(self, report: Report) -> None:
        self._latest = report
        system = report.outcome.rated.system
        totals = player_totals(system)
        played = np.bincount(system.games.player.ravel(), minlength=len(system.players))
        period = {
            "played": played,
            "old": system.old,
            "is_new": system.newcomer,
            "games": totals.games,
            "score": totals.score,
            "opponents": totals.opponents,
        }
        self._periods.append(pd.DataFrame(period))
        if played.any() and report.about.period > self._last_published:
            self._is_draft = True
        if len(report.events):
            standings = report.standings
            people = pd.Index(report.outcome.closing.people.id, dtype=object)
            events = {
                "person": people.get_indexer(pd.Index(standings["id"], dtype=object)),
                "event": report.events["file"].to_numpy()[standings["event_number"]],
                "points": standings["points"],
            }
            self._events.append(pd.DataFrame(events))

    @property
    def about(self) -> About:
        return replace(self._latest.about, title=self.title)

    def _starts(self, periods: pd.DataFrame) -> pd.DataFrame:
        """Each person's rating as the season opened, or else the first that they had before they played."""
        earlier_games = periods.groupby(level=0)["played"].cumsum() - periods["played"]
        before_playing = periods[(earlier_games == 0) & periods["old"].notna()]
        return before_playing.groupby(level=0)[["old", "is_new"]].first()

    def _points(self) -> pd.DataFrame:
        """An event that runs through several periods is one event."""
        parts = pd.concat(self._events or [pd.DataFrame(columns=["person", "event", "points"])])
        by_event = parts.groupby(["person", "event"])["points"].sum().sort_values(ascending=False)
        counted = by_event.groupby("person").head(self.span.best or len(by_event))
        return pd.DataFrame(
            {"events": by_event.groupby("person").size(), "points": counted.groupby("person").sum()}
        )

    @cached_property
    def _rows(self) -> pd.DataFrame:
        """`COLUMNS`, and whether each player `is_new`."""
        periods = pd.concat(self._periods)
        rows = periods.groupby(level=0)[["played", "games", "score", "opponents"]].sum()
        closing = self._latest.outcome.closing
        rows = rows.assign(id=closing.people.id, name=closing.people.name, end_rating=closing.players.rating)
        rows = rows[rows["played"] > 0].join(self._starts(periods)).join(self._points())
        rows = rows.rename(columns={"old": "start_rating"})
        rows["is_new"] = rows["is_new"].ne(False)
        rows["change"] = (rows["end_rating"] - rows["start_rating"]).round(_DECIMALS)
        rows["performance"] = performance(*rows[["opponents", "score", "games"]].to_numpy(float).T)
        rows = rows.astype({"games": int, "events": int, "points": float})
        return rows.sort_values(
            ["points", "change", "name"], ascending=[False, False, True], ignore_index=True
        )

    @property
    def table(self) -> pd.DataFrame:
        """By points, and then by change."""
        return self._rows[COLUMNS]

    @cached_property
    def public_table(self) -> pd.DataFrame:
        """With a `place`. As in `public_standings`, an unlisted player keeps only place and points."""
        report = self._latest
        rows = self._rows
        start = public_ratings(report, rows["start_rating"]).mask(rows["is_new"])
        end = public_ratings(report, rows["end_rating"])
        performances = shown_performance(rows)
        may_give_age = rows["is_new"] | gives_age(report, rows["start_rating"])
        if report.about.start_reveals_age and may_give_age.any():
            performances = (performances / AGE_START_STEP).round() * AGE_START_STEP
        table = self.table.assign(
            start_rating=start, end_rating=end, change=end - start, performance=performances
        )
        is_unlisted = table["id"].isin(report.unlisted)
        hidden = [name for name in COLUMNS if name not in ("id", "name", "points")]
        table[hidden] = table[hidden].astype(float).mask(is_unlisted, axis=0)
        table["name"] = public_names(report, table["id"], table["name"])
        is_ahead = ~rows.duplicated(["points", "change"])
        return table.assign(place=pd.Series(rows.index + 1).where(is_ahead).ffill())

    @property
    def highlights(self) -> list[str]:
        """The most improved, the most active and the best performance. Equals are named together."""
        table = self.public_table
        best = table[["change", "games", "performance"]].max().fillna(0)
        headings = {
            "change": f"Most improved, by {count(best['change'], 'point')}",
            "games": f"Most active, with {count(best['games'], 'game')}",
            "performance": f"Best performance, at {best['performance']:.0f}",
        }
        return [
            f"{heading}: {some(table['name'][table[column] == best[column]])}."
            for column, heading in headings.items()
            if best[column] > 0
        ]

    @property
    def remarks(self) -> list[str]:
        """The key to the public table."""
        events = f"best {count(self.span.best, 'event')}" if self.span.best else "events"
        return [
            f"Points: from the standings of each player's {events}. Equal points go by the change of rating.",
            "Games and Score: of the games that were rated. A newcomer has no Start, and so no Change.",
            PERFORMANCE_KEY,
        ]

    @property
    def summary(self) -> str:
        reached = self._latest.about.period
        parts = [f"{count(len(self._rows), 'player')}."]
        if reached != str(self.span.last):
            parts.append(f"It goes as far as {reached}.")
        if self._is_draft:
            parts.append("It has games that are not yet published.")
        return " ".join(parts)
