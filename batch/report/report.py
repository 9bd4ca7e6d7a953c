"""A rated period as the tables that people see. They only show what the run computed."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from batch.identity.ids import IdScheme, is_made_up
from batch.identity.lookup import find_player
from batch.model.days import INACTIVE_MONTHS, UNDATED, iso
from batch.model.findings import Finding, InputError, by_level, count, has_errors
from batch.pipeline.rate_period import Outcome, Prepared, disclaimer
from batch.report import frames
from batch.report.contest import Contest
from batch.report.contests import contests_of, placings_frame, prizes_frame, workings_frame
from batch.report.games import games_frame
from batch.report.prize_giving import NO_PRIZES, GivingOf
from batch.report.standings import standings_frame
from batch.report.statements import statement_frame
from batch.report.unlisted import unlisted_ids

#: Any further decimals are noise to a reader. The CSV files keep them.
MOST_DECIMALS_SHOWN = 2


@dataclass(frozen=True)
class About:
    """What every output says about its run."""

    title: str
    period: str
    day: int  # the last
    rules: str
    disclaimer: str
    summary: str
    games: int  # pairings, played or not
    decimals: int  # how many a rating is shown with
    start_reveals_age: bool  # as on the `System`
    id_prefix: str = IdScheme.prefix

    def real_id(self, player_id: str) -> str:
        """The id if it is a club's or a federation's. One that elobatch made up means nothing to a reader."""
        return "" if is_made_up(player_id, self.id_prefix) else player_id


class Statement(NamedTuple):
    """One player in one period."""

    about: About
    #: Their one row of the period's changes.
    summary: pd.DataFrame
    lines: pd.DataFrame

    def with_ends(self) -> pd.DataFrame:
        """The lines, between an opening and a closing line that hold the old and the new rating."""
        player = self.summary.iloc[0]
        lines = self.lines.drop(columns="event_number").reset_index(drop=True)
        blank_texts = dict.fromkeys(("event", "colour", "opponent_id", "opponent", "note", "mark"), "")
        with_blank_ends = lines.reindex(range(-1, len(lines) + 1)).fillna(blank_texts)
        return with_blank_ends.reset_index(drop=True).assign(
            id=player["id"],
            name=player["name"],
            kind=["opening", *lines["kind"], "closing"],
            rating=[player["old_rating"], *lines["rating"], player["new_rating"]],
        )


def _title(prepared: Prepared) -> str:
    """The period, or else the title that the events share, or else how many they are."""
    if prepared.setup.period:
        return f"Ratings for {prepared.setup.period}"
    events = prepared.tables.events
    titles = {event.title or event.name for event in events}
    if len(titles) == 1:
        return titles.pop()
    if prepared.day == UNDATED:
        return count(len(events), "event")
    return f"{count(len(events), 'event')} to {iso(prepared.day)}"


def _summary(outcome: Outcome) -> str:
    games = count(int(outcome.rated.system.terms.counted.any(axis=0).sum()), "game")
    players = count(int(outcome.prepared.entered.sum()), "player")
    events = count(len(outcome.prepared.tables.events), "event")
    return f"{games} rated, {players}, {events}"


class Report:
    """Each table is built when it is first asked for."""

    #: Of a run that goes period by period: the changes of all its periods.
    history: pd.DataFrame | None = None
    #: A player with no game in so many months has no rank. With 0, everyone has one.
    inactive_months = INACTIVE_MONTHS
    #: The day from which all games are known. Someone with no known game has been idle since then.
    records_from = UNDATED
    #: For one of a book's further lists: the same period's main one.
    main_list: "Report | None" = None

    def __init__(self, outcome: Outcome, title: str = "", giving_of: GivingOf = NO_PRIZES.of_file) -> None:
        prepared = outcome.prepared
        rules = prepared.setup.rules
        decimals = rules.settings.get("decimals", rules.system.decimals_shown)
        self.outcome = outcome
        self.giving_of = giving_of
        self.findings: list[Finding] = outcome.findings
        self.about = About(
            title=title or _title(prepared),
            period=str(prepared.setup.period or ""),
            day=prepared.day,
            rules=str(rules),
            disclaimer=disclaimer(rules),
            summary=_summary(outcome),
            games=len(prepared.status),
            decimals=min(decimals, MOST_DECIMALS_SHOWN),
            start_reveals_age=rules.system.start_reveals_age,
            id_prefix=prepared.setup.register.ids.prefix,
        )

    @cached_property
    def changes(self) -> pd.DataFrame:
        return frames.changes_frame(self.outcome)

    @cached_property
    def ratings(self) -> pd.DataFrame:
        return frames.ratings_frame(self.outcome.closing, self.outcome.prepared.setup.rules)

    @cached_property
    def people(self) -> pd.DataFrame:
        """For each row of `ratings`, what the published pages and the pairing programs' list draw on."""
        return frames.people_frame(self.outcome)

    @property
    def is_member(self) -> "pd.Series[bool]":
        """For each row of `ratings`, whether the player is no guest, and has not left."""
        is_member = self.people["status"] != "guest"
        return is_member & ~self.people["has_left"] if "has_left" in self.people else is_member

    @cached_property
    def unlisted(self) -> set[str]:
        """The ids of the players whom the public must not see."""
        return unlisted_ids(self.outcome.closing)

    @cached_property
    def games(self) -> pd.DataFrame:
        return games_frame(self.outcome)

    @cached_property
    def events(self) -> pd.DataFrame:
        return frames.events_frame(self.outcome)

    @cached_property
    def standings(self) -> pd.DataFrame:
        """Every event's places. standings.py describes the columns."""
        return standings_frame(self.outcome, self.placings)

    @cached_property
    def _contests(self) -> list[Contest]:
        return contests_of(self.outcome, self.giving_of)

    @cached_property
    def placings(self) -> pd.DataFrame:
        return placings_frame(self._contests)

    @cached_property
    def prizes(self) -> pd.DataFrame:
        return prizes_frame(self._contests)

    def settled(self) -> Self:
        """The report with the findings of its prize-giving. Raises InputError if one of them is open."""
        found = [finding for contest in self._contests for finding in contest.findings]
        used = {("unused-answer", (finding.id,)) for finding in found}
        earlier = [finding for finding in self.findings if (finding.code, finding.facts) not in used]
        self.findings = by_level(self.outcome.prepared.setup.replies.concluded(found) + earlier)
        if has_errors(self.findings):
            raise InputError(*self.findings)
        return self

    def statements(self, player_id: str | None = None) -> pd.DataFrame:
        """The lines of one player's statement, or of everyone's."""
        ids = self.outcome.prepared.identified.rating_list.people.id
        wanted = np.ones(len(ids), bool) if player_id is None else ids == player_id
        return statement_frame(self.outcome, wanted, workings_frame(self._contests))

    def statement_of(self, player: str) -> Statement:
        """That of a player by id or name, even if they were idle."""
        people = self.outcome.prepared.identified.rating_list.people
        row = find_player(people, player)
        summary = frames.changes_frame(self.outcome, np.arange(len(people)) == row)
        return Statement(self.about, summary, self.statements(people.id[row]))
