"""A rated period as the tables that people see. They only show what the run computed."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from batch.model.arrays import Array
from batch.model.days import UNDATED, iso
from batch.model.findings import Finding, count
from batch.pipeline.rate_period import Outcome, disclaimer
from batch.report import frames
from batch.report.statements import statement_frame


@dataclass(frozen=True)
class About:
    """What every output says about its run."""

    title: str
    period: str
    day: int
    rules: str
    disclaimer: str
    summary: str
    games: int  # pairings, played or not
    decimals: int  # how many a rating is shown with
    start_reveals_age: bool = False


class Report:
    """Each table is built when it is first asked for."""

    def __init__(self, outcome: Outcome, title: str = "") -> None:
        self.outcome = outcome
        self.findings: list[Finding] = outcome.findings
        prepared, rules = outcome.prepared, outcome.prepared.setup.rules
        events, period = prepared.tables.events, str(prepared.setup.period or "")
        counted = int(outcome.rated.system.terms.counted.any(axis=0).sum())
        players = count(int(prepared.entered.sum()), "player")
        summary = f"{count(counted, 'game')} rated, {players}, {count(len(events), 'event')}"
        if not title:
            titles = list(dict.fromkeys(event.title or event.name for event in events))
            dated = f" to {iso(prepared.day)}" * (prepared.day != UNDATED)
            title = (
                f"Ratings for {period}"
                if period
                else titles[0]
                if len(titles) == 1
                else f"{count(len(events), 'event')}{dated}"
            )
        decimals = min(rules.settings.get("decimals", 0 if rules.system.federation == "FIDE" else 2), 2)
        self.about = About(
            title,
            period,
            prepared.day,
            str(rules),
            disclaimer(rules),
            summary,
            len(prepared.status),
            decimals,
            rules.system.start_reveals_age,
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

    @cached_property
    def games(self) -> pd.DataFrame:
        return frames.games_frame(self.outcome)

    @cached_property
    def events(self) -> pd.DataFrame:
        return frames.events_frame(self.outcome)

    def statements(self, player_id: str | None = None) -> pd.DataFrame:
        """The lines of one player's statement, or of everyone's."""
        ids: Array = self.outcome.prepared.identified.rating_list.people.id
        return statement_frame(
            self.outcome, np.ones(len(ids), bool) if player_id is None else ids == player_id
        )
