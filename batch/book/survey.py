"""A whole book at a glance, whatever errors it has: its periods, events, players and open findings."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from batch.book.replay.plan import BookPlan
from batch.book.replay.replay import BookPeriod, Replay
from batch.identity.lookup import find_player
from batch.model.arrays import look_up, objects
from batch.model.book_paths import is_event_path, short_event_path
from batch.model.days import as_dates
from batch.model.decision import Decision
from batch.model.findings import Finding, InputError, has_errors
from batch.model.list_columns import LIST_COLUMNS
from batch.model.names import label, split_label, word_key, word_keys
from batch.model.rating_list import RatingList
from batch.model.results import Status
from batch.model.tables import NOBODY
from batch.repeats.fingerprints import own_rounds

_SIDE_COLUMNS = ["event", "person", "opponent", "round", "status", "points", "club"]


class Person(NamedTuple):
    """What one needs to know of a player to tell them from another."""

    name: str
    #: As `Name [id]`.
    label: str
    rating: float
    club: str
    on_opening_list: bool
    #: The names of the events that they played in, oldest first.
    events: list[str]


@dataclass
class Survey:
    """In a book with errors, the ratings lack the games that have them, and nobody counts as `moved`."""

    plan: BookPlan
    #: As it stands after the last period.
    rating_list: RatingList
    #: A row for each side of each pairing. `event` is a key, and the players are rows of `rating_list`.
    sides: pd.DataFrame
    #: period, games, revision and folder (0 and blank if unpublished), and how many have `moved` since.
    periods: pd.DataFrame
    findings: list[Finding]

    @property
    def name(self) -> str:
        return self.plan.book.name

    @property
    def rules(self) -> str:
        return str(self.plan.book.rules)

    @property
    def files(self) -> list[str]:
        """The files that are read, by their paths within the book."""
        return list(self.plan.files)

    @property
    def list_file(self) -> str:
        """The opening list's name, or a blank."""
        return next((file for file in self.plan.files if not is_event_path(file)), "")

    @property
    def voids(self) -> list[Decision]:
        """The decisions in force that leave events out."""
        return [decision for decision in self.plan.decisions if decision.action == "void"]

    @property
    def columns(self) -> list[str]:
        """The columns of the list that a decision can set."""
        return list(dict.fromkeys([*LIST_COLUMNS, *self.rating_list.own]))

    @cached_property
    def players(self) -> pd.DataFrame:
        """id, name, label, club and rating, highest first. The index is the row of `rating_list`."""
        people = self.rating_list.people
        columns = {
            "id": people.id,
            "name": people.name,
            "label": objects(map(label, people.name, people.id)),
            "club": people.club,
            "rating": self.rating_list.players.rating,
        }
        return pd.DataFrame(columns).sort_values(["rating", "name"], ascending=[False, True])

    @cached_property
    def events(self) -> pd.DataFrame:
        """key (as a decision names it), name, date and games, in the order of rating."""
        tables = self.plan.tables
        played = pd.Series(
            tables.games.event[(tables.games.status == Status.PLAYED) & self.plan.filing.is_live]
        )
        columns = {
            "key": objects(short_event_path(event.key) for event in tables.events),
            "name": objects(event.name for event in tables.events),
            "date": as_dates(tables.of_events("end")),
            "games": played.value_counts().reindex(range(len(tables.events)), fill_value=0).to_numpy(),
        }
        return pd.DataFrame(columns)[self.plan.filing.live_events()]

    def people_in(self, finding: Finding) -> list[Person]:
        """The players between whom a question asks one to choose. Empty unless two or more are known."""
        rows = dict.fromkeys(row for player in finding.players for row in self._rows_of(player))
        return list(map(self._person, rows)) if len(rows) > 1 else []

    def _person(self, row: int) -> Person:
        own = self.sides[self.sides["person"] == row]
        people = self.rating_list.people
        clubs = [people.club[row], *own["club"].unique()]
        events = self.events.loc[self.events["key"].isin(own["event"]), "name"]
        return Person(
            name=people.name[row],
            label=people.label(row),
            rating=self.rating_list.players.rating[row],
            club="; ".join(dict.fromkeys(filter(None, clubs))),
            on_opening_list=row < len(self.plan.opening_list),
            events=events.tolist(),
        )

    def _rows_of(self, player: str) -> list[int]:
        """The one whom a finding's player means, or else all who have that name."""
        people = self.rating_list.people
        with suppress(InputError):
            return [find_player(people, player, partly=False)]
        name = word_key(split_label(player)[0])
        return [row for row, key in enumerate(word_keys(people.name.tolist())) if key == name]


def survey(plan: BookPlan) -> Survey:
    replay = Replay(plan)
    sides = []
    moved = {}
    last = None
    with suppress(InputError):
        for rated in replay.book_periods(with_errors=True):
            sides.append(_sides(rated))
            moved[rated.period] = _moved_since_published(plan, rated)
            last = rated.outcome
    findings = replay.findings(last)
    if has_errors(findings):
        moved = {}
    periods = []
    for period in filter(None, replay.periods):
        record = plan.published.latest.get(period)
        games = int((plan.tables.games.status[plan.rows_of(period)] == Status.PLAYED).sum())
        published = (record.revision, record.folder.name) if record else (0, "")
        periods.append((str(period), games, *published, moved.get(period, 0)))
    return Survey(
        plan=plan,
        rating_list=replay.state.rating_list,
        sides=pd.concat(sides, ignore_index=True) if sides else pd.DataFrame(columns=_SIDE_COLUMNS),
        periods=pd.DataFrame(periods, columns=["period", "games", "revision", "folder", "moved"]),
        findings=findings,
    )


def _sides(rated: BookPeriod) -> pd.DataFrame:
    prepared = rated.outcome.prepared
    tables = prepared.tables
    games = tables.games
    keys = objects(short_event_path(event.key) for event in tables.events)
    sides = pd.DataFrame(
        {
            "event": keys[games.event].repeat(2),
            "person": prepared.player.T.ravel(),
            "opponent": prepared.player[::-1].T.ravel(),
            "round": own_rounds(tables).repeat(2),
            "status": prepared.status.repeat(2),
            "points": games.points.T.ravel(),
            "club": look_up(tables.entries.club, games.entry.T.ravel(), missing=""),
        }
    )
    return sides[sides["person"] != NOBODY]


def _moved_since_published(plan: BookPlan, rated: BookPeriod) -> int:
    if rated.period not in plan.published.latest:
        return 0
    published = plan.published.ratings(rated.period)
    closing = rated.outcome.closing
    then = pd.DataFrame({"id": published["ids"].astype(object), "rating": published["ratings"]})
    now = pd.DataFrame({"id": closing.people.id, "rating": closing.players.rating})
    return int(pd.concat([then, now]).dropna().drop_duplicates(keep=False)["id"].nunique())
