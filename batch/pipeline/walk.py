"""Many periods in turn, each on the list before it: the way of `rate --every`, `backtest` and the book."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from batch.model.answers import Option
from batch.model.arrays import Array, groups
from batch.model.days import UNDATED, Period, month_label, months_of
from batch.model.findings import ERROR, NOWHERE, Finding, InputError, error, warning
from batch.model.rating_list import RatingList
from batch.model.results import Status
from batch.model.tables import Event, Tables
from batch.pipeline.rate_period import Outcome, Setup, prepare, rate_prepared
from batch.pipeline.schedule import as_they_stood, empty_period, game_order, rating_days

#: A longer gap between games than this many months is more likely a mistyped year.
LONG_GAP = 24


def periods_between(months: Collection[int], length: int) -> list[Period]:
    """The periods from the earliest of these first months to the latest, with none left out."""
    if not months:
        return []
    return [Period(month, length) for month in range(min(months), max(months) + 1, length)]


def long_gaps(days: Array) -> list[Finding]:
    """A warning for each stretch of years in which none of these days falls."""
    months = np.unique(months_of(np.unique(days))).tolist()
    findings = []
    for before, after in pairwise(months):
        if after - before > LONG_GAP:
            message = f"There are no games between {month_label(before)} and {month_label(after)}."
            findings.append(warning("long-gap", NOWHERE, message, "Check the events' dates."))
    return findings


class Attempt(NamedTuple):
    #: None if the period could not be rated at all.
    outcome: Outcome | None
    errors: list[Finding]


def rate_despite_errors(rate: Callable[[bool], Outcome], skip_invalid: bool) -> Attempt:
    """Rate a period, if need be without its faulty games, so that one pass finds later periods' errors too.

    `rate` is told whether to skip invalid games.
    """
    try:
        return Attempt(rate(skip_invalid), [])
    except InputError as refused:
        errors = [finding for finding in refused.findings if finding.level == ERROR]
    if skip_invalid:
        return Attempt(None, errors)
    retry = rate_despite_errors(rate, skip_invalid=True)
    if retry.outcome:
        # The user did not ask for this rating, so nothing that it finds is shown.
        retry.outcome.findings = []
    return Attempt(retry.outcome, errors)


class WalkedPeriod(NamedTuple):
    """One period of a walk."""

    period: Period
    outcome: Outcome
    #: For each of the period's pairings, its row in the tables of the whole walk.
    rows: Array


@dataclass
class Walk:
    """The periods of `length` months from the first game's to the last, or those within `setup.period`."""

    tables: Tables
    opening: RatingList
    setup: Setup
    length: int

    def __post_init__(self) -> None:
        tables = self.tables
        days = rating_days(tables, self.setup.rules)
        month = self._first_months(days)
        self._games_in = groups(month)
        self._event_month = self._first_months(tables.of_events("end"))
        counts = self._games_that_count(days)
        if within := self.setup.period:
            self.periods = periods_between([within.month, within.next.month - self.length], self.length)
        else:
            self.periods = periods_between(np.unique(month[counts]).tolist(), self.length)
        undated = [_undated(event) for event in tables.events if event.end == UNDATED]
        #: Those about the files and the walk as a whole.
        self.findings = tables.findings + undated + long_gaps(days[counts])
        if within and not any(period.month in self._games_in for period in self.periods):
            self.findings.append(empty_period(within))

    def _first_months(self, days: Array) -> Array:
        first: Array = months_of(days) // self.length * self.length
        return first

    def _games_that_count(self, days: Array) -> Array:
        """Fixtures that are yet to be played add no periods, unless there is nothing else."""
        dated: Array = days != UNDATED
        has_result = dated & np.isin(self.tables.games.status, (Status.PLAYED, Status.INVALID))
        return has_result if has_result.any() else dated

    def __iter__(self) -> Iterator[WalkedPeriod]:
        """Raises InputError at the end, with every period's errors, if there are any."""
        errors = [finding for finding in self.findings + self.opening.findings if finding.level == ERROR]
        self.findings += self.opening.findings
        opening = replace(self.opening, findings=[])
        for period in self.periods:
            tables, rows = self._part(period)
            attempt = self._rate(period, tables, opening)
            errors += attempt.errors
            if attempt.outcome:
                opening = attempt.outcome.closing
                if period != self.periods[-1]:
                    attempt.outcome.findings = list(filter(_outlasts_a_period, attempt.outcome.findings))
                if not errors:
                    yield WalkedPeriod(period, attempt.outcome, rows)
        if errors:
            raise InputError(*errors, *self.findings)

    def _part(self, period: Period) -> tuple[Tables, Array]:
        """The period's tables in the order of rating, and the row of each game in the whole."""
        rows = self._games_in.get(period.month, np.arange(0))
        part = as_they_stood(self.tables.part(rows, self._event_month == period.month), period)
        order = game_order(part)
        return replace(part, games=part.games.take(order), findings=[]), rows[order]

    def _rate(self, period: Period, tables: Tables, opening: RatingList) -> Attempt:
        def rate(skip_invalid: bool) -> Outcome:
            setup = replace(self.setup, period=period, skip_invalid=skip_invalid)
            return rate_prepared(prepare(tables, opening, setup))

        return rate_despite_errors(rate, self.setup.skip_invalid)


def _outlasts_a_period(finding: Finding) -> bool:
    """Where everyone starts level, strength plays no part in one period, but it does from the next on."""
    return finding.code != "nobody-rated" or Option("mode", "sequential") not in finding.options


def _undated(event: Event) -> Finding:
    return error(
        "undated",
        event.source.place(),
        f"{event.name} has no date, so its period is unknown.",
        "Put the date in the file's name, as in 2026-03-14-open.csv, or pass --date.",
        event=event.key,
        options=(Option("date"),),
    )
