"""A book at a glance, whatever errors it has. Only its last periods are rated, from a checkpoint."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

import numpy as np
import pandas as pd

from batch.book.replay.plan import BookPlan
from batch.book.replay.replay import Replay
from batch.identity.lookup import find_player
from batch.model.days import Period
from batch.model.findings import Finding, InputError, has_errors
from batch.model.names import split_label, word_key, word_keys
from batch.model.results import Status
from batch.pipeline.walk import RatedPeriod
from batch.report.frames import ratings_frame
from batch.report.report import Report

#: A decision can be made for so many periods after the book's last.
PERIODS_AHEAD = 6


class PeriodState(NamedTuple):
    period: str
    games: int
    #: How many versions of its list are published.
    versions: int
    #: Whether its games, or the last list's ratings, are no longer as they were published.
    has_changed: bool


class Overview:
    """While a finding is open, the ratings rest on guesses, and lack the games that have errors."""

    def __init__(self, plan: BookPlan) -> None:
        self.plan = plan
        self._replay = replay = Replay(plan)
        self._last: RatedPeriod | None = None
        self._has_moved: set[Period] = set()
        published = plan.published.last
        first = published.period if published else next(reversed(replay.periods), None)
        with suppress(InputError):
            for rated in replay.rated_periods(first, with_errors=True):
                self._last = rated
                record = plan.published.latest.get(rated.period)
                if record and plan.published.beside(record, rated.outcome.closing)["differs"].any():
                    self._has_moved.add(rated.period)
        self.findings = replay.findings(self._last.outcome if self._last else None)
        #: As it stands after the last period.
        self.rating_list = replay.state.rating_list

    @property
    def periods(self) -> list[PeriodState]:
        """The latest first."""
        return [self._state_of(period) for period in reversed(self._replay.periods)]

    def _state_of(self, period: Period) -> PeriodState:
        plan = self.plan
        games = np.count_nonzero(plan.tables.games.status[plan.rows_of(period)] == Status.PLAYED.value)
        name = str(period)
        record = plan.published.latest.get(period)
        if record is None:
            return PeriodState(name, int(games), 0, False)
        has_other_games = record.games.get(name) != self._replay.snapshot_names.get(name)
        has_changed = (has_other_games or period in self._has_moved) and not has_errors(self.findings)
        return PeriodState(name, int(games), record.revision, has_changed)

    @property
    def periods_ahead(self) -> list[str]:
        """The book's periods and some that are to come, the latest first."""
        today = date.today().toordinal()
        known = self.plan.periods() or [Period.holding(today, self.plan.book.settings.period)]
        for _ in range(PERIODS_AHEAD):
            known.append(known[-1].next)
        return list(map(str, reversed(known)))

    @property
    def draft(self) -> Report | None:
        """That of the last period, if it is not published and nothing holds it up."""
        if not self._last or self._last.period in self.plan.published.latest or has_errors(self.findings):
            return None
        return self._replay.replayed_report(self._last)

    @property
    def players(self) -> pd.DataFrame:
        """The list with all its columns, highest first."""
        return ratings_frame(self.rating_list, self.plan.setup.rules)

    def people_in(self, finding: Finding) -> list[int]:
        """The rows of `rating_list` between which a question asks one to choose. Empty unless it has two."""
        rows = dict.fromkeys(row for player in finding.players for row in self._rows_of(player))
        return list(rows) if len(rows) > 1 else []

    def _rows_of(self, player: str) -> list[int]:
        """The one whom a finding's player means, or else all who have that name."""
        people = self.rating_list.people
        with suppress(InputError):
            return [find_player(people, player, partly=False)]
        name = word_key(split_label(player)[0])
        return [row for row, key in enumerate(word_keys(people.name.tolist())) if key == name]
