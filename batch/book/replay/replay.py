"""Replaying a book, period by period, from its opening list or from a checkpoint."""

from collections.abc import Container, Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from batch.book.decisions.log import read_log
from batch.book.folder.digest import digest
from batch.book.folder.inputs import read_inputs
from batch.book.folder.settings import BookFolder
from batch.book.published.frozen_report import FrozenReport
from batch.book.published.records import Published, Snapshot, block_name
from batch.book.published.snapshots import games_snapshot
from batch.book.replay.checkpoints import Checkpoints, State, period_digests
from batch.book.replay.one_period import PeriodReplay
from batch.book.replay.open_findings import open_findings, unapplied_sets
from batch.book.replay.plan import Part, Plan, make_plan
from batch.book.replay.remedies import Adviser
from batch.book.replay.standard_book import StandardBook, open_standard
from batch.model.arrays import Array
from batch.model.days import Period
from batch.model.findings import NOTE, Finding, InputError, by_level, has_errors
from batch.model.rating_list import RatingList
from batch.pipeline.rate_period import Outcome
from batch.pipeline.walk import rate_despite_errors
from batch.readers.read_files import Progress
from batch.report.report import Report
from batch.report.unlisted import unlisted_ids

#: A difference between two ratings is rounded to this many decimals, to drop the noise of floats.
DIFFERENCE_DECIMALS = 6


class RatedPeriod(NamedTuple):
    period: Period
    part: Part
    outcome: Outcome

    def games_snapshot(self) -> Snapshot:
        """The period's games as a published record holds them."""
        return games_snapshot(self.outcome, self.part.keys, self.part.list_month)


class Replay:
    """Rates a plan's periods in order. `state` is the book after the last period that was rated."""

    def __init__(
        self,
        plan: Plan,
        skip_invalid: bool = False,
        through: Period | None = None,
        progress: Progress | None = None,
    ) -> None:
        """`through` is a period to take in, even if it lies outside the book."""
        self.plan = plan
        self.periods = plan.periods(through)
        self.state = State(plan.opening_list)
        self._skip_invalid = skip_invalid
        self._progress = progress
        self._reached_the_end = False
        self._standard = _standard_book(plan)

    def rated_periods(
        self, first: Period | None = None, last: Period | None = None, *, with_errors: bool = False
    ) -> Iterator[RatedPeriod]:
        """Yield the periods from `first` to `last`, by default all.

        Raises InputError at the end if any period up to `last` has an error. From the first error on,
        only `with_errors` yields the periods, whose ratings then lack the games with errors.
        """
        checkpoints = self._checkpoints()
        start = checkpoints.latest_before(first) if first else None
        self.state = start.state if start else State(self.plan.opening_list)
        # The loop may add a period to the list that it runs over.
        for position, period in enumerate(self.periods):
            if start and period <= start.period:
                continue
            if last and period > last:
                break
            if self._progress:
                self._progress(f"Rating {period}", position, len(self.periods))
            opening = self.state.rating_list
            part = self.plan.part(period)
            outcome = self._rate(period, part)
            checkpoints.save(period, self.state)
            if outcome is None or (self._has_errors() and not with_errors):
                continue
            if self._needs_another_period(period):
                self.periods.append(period.next)
            if first is None or period >= first:
                outcome.correction = self._correction(period, opening, len(outcome.closing))
                yield RatedPeriod(period, part, outcome)
        checkpoints.remove_stale()
        self._reached_the_end = last is None or last >= self.periods[-1]
        if self._has_errors():
            raise InputError(*self.findings())

    def to_the_end(self) -> None:
        """Bring `state` to the last period, as quickly as the checkpoints allow."""
        last = self.periods[-1] if self.periods else None
        for _ in self.rated_periods(first=last):
            pass

    def up_to(self, last: Period, stored: Container[str]) -> tuple[RatedPeriod, dict[str, Snapshot]]:
        """Rate as far as a period. Returns it, and by name the games' snapshots that are not `stored`.

        It starts from a checkpoint, and goes further back only for snapshots that it has to make.
        """
        (rated,) = self.rated_periods(last, last)
        missing = [
            Period.parse(period) for period, name in self.state.snapshot_names.items() if name not in stored
        ]
        replayed = [rated] if missing in ([], [last]) else self.rated_periods(min(missing), last)
        snapshots = {}
        for rated in replayed:
            if rated.period in missing:
                snapshots[self.state.snapshot_names[str(rated.period)]] = rated.games_snapshot()
        return rated, snapshots

    def findings(self, outcome: Outcome | None = None) -> list[Finding]:
        """The findings of the book that are still open, with all those of one period if it is given."""
        findings = list(outcome.findings) if outcome else []
        findings += open_findings(self.plan, self.state, outcome)
        if self._reached_the_end and self.periods and not self._has_errors():
            findings += unapplied_sets(self.plan, self.state)
        return self.advised(findings)

    def report(self, rated: RatedPeriod) -> Report:
        """A period's report as the book shows it. Under `carry`, a published period stands as it was."""
        record = self.plan.published.latest.get(rated.period)
        if record and self.plan.book.carries:
            return self.published_report(rated)
        return self.replayed_report(rated)

    def published_report(self, rated: RatedPeriod) -> Report:
        """A published period's report as it stood, but without those who have been unlisted since."""
        report = FrozenReport(self.plan.published.get(rated.period).folder)
        report.unlisted = unlisted_ids(rated.outcome.closing)
        return self._ranked(report)

    def replayed_report(self, rated: RatedPeriod) -> Report:
        """A period's report from the present inputs, whatever was published."""
        report = Report(rated.outcome, f"{self.plan.book.name}, {rated.period}", self.plan.book.bands)
        report.findings = self.advised(rated.outcome.findings)
        return self._ranked(report)

    def _ranked(self, report: Report) -> Report:
        """The report, set to rank players as the book does."""
        report.inactive_months = self.plan.book.settings.inactive_months
        report.records_from = self.periods[0].first
        return report

    def advised(self, findings: list[Finding]) -> list[Finding]:
        """The findings as a book gives them."""
        adviser = Adviser(self.plan.book, self.plan.tables, self.plan.separated)
        return by_level(map(self._unless_seen, adviser.advised(findings)))

    def _unless_seen(self, finding: Finding) -> Finding:
        if not finding.is_question or finding.id not in self.plan.seen:
            return finding
        return finding._replace(level=NOTE, remedy="Marked as seen.", proposals=(), options=(), is_seen=True)

    def _has_errors(self) -> bool:
        return has_errors(self.plan.findings) or any(map(has_errors, self.state.findings.values()))

    def _checkpoints(self) -> Checkpoints:
        standard_digest = self._standard.digest if self._standard else ""
        digests = period_digests(self.plan, self.periods, self._skip_invalid, standard_digest)
        return Checkpoints(self.plan, dict(zip(self.periods, digests, strict=True)), self._needed_lists)

    @cached_property
    def _needed_lists(self) -> set[int]:
        """The first months of the periods whose lists a later period uses."""
        if not self.plan.book.rules.system.uses_list_at_start:
            return set()
        needed = set()
        for month, games in self.plan.games_in.items():
            for list_month in np.unique(self.plan.list_month[games]).tolist():
                if list_month < month:
                    needed.add(max(list_month, self.periods[0].month))
        return needed

    def _rate(self, period: Period, part: Part) -> Outcome | None:
        """Rate a period, and move `state` on. Returns None if it cannot be rated at all."""
        attempts: list[PeriodReplay] = []

        def rate(skip_invalid: bool) -> Outcome:
            attempts.append(PeriodReplay(self.plan, period, self.state, self._standard))
            return attempts[-1].rate(part, skip_invalid)

        outcome, errors = rate_despite_errors(rate, self._skip_invalid)
        if outcome:
            self.state = attempts[-1].next_state(outcome, self._needed_lists)
            name = block_name(RatedPeriod(period, part, outcome).games_snapshot())
            self.state.snapshot_names = self.state.snapshot_names | {str(period): name}
        if errors:
            self.state = replace(self.state, findings=self.state.findings_with(period, errors))
        return outcome

    def _correction(self, period: Period, opening: RatingList, size: int) -> Array | None:
        """For each of `size` players, how far they open from the last period's list, if it is published."""
        published = self.plan.published
        if period.previous not in published.latest:
            return None
        correction = np.zeros(size)
        correction[: len(opening)] = _differences(published.ratings(period.previous), opening)
        return correction

    def _needs_another_period(self, period: Period) -> bool:
        """Under `carry`, whether the last period is published and a change needs a later one to land in."""
        published = self.plan.published
        if not (self.plan.book.carries and period == self.periods[-1] and period in published.latest):
            return False
        return bool(_differences(published.ratings(period), self.state.rating_list).any())


def standard_plan(book: BookFolder, read_only: bool) -> Plan:
    """The plan of the book that `standard_book` names."""
    standard = open_standard(book)
    plan = make_plan(
        standard, read_inputs(standard, None, read_only), read_log(standard), Published(standard)
    )
    return replace(plan, read_only=read_only)


def _standard_book(plan: Plan) -> StandardBook | None:
    if not plan.book.settings.standard_book:
        return None
    standard = standard_plan(plan.book, plan.read_only)
    replay = Replay(standard)
    outcomes = ((rated.period, rated.outcome) for rated in replay.rated_periods())
    inputs_digest = digest(period_digests(standard, replay.periods), standard.files)
    return StandardBook(plan.book, standard.opening_list, outcomes, inputs_digest)


def _differences(published: Snapshot, current: RatingList) -> Array:
    """For each player now listed, their rating less the published one, or 0 where either is missing."""
    published_ratings = pd.Series(published["ratings"], pd.Index(published["ids"].tolist(), dtype=object))
    then = published_ratings.reindex(pd.Index(current.people.id, dtype=object)).to_numpy()
    differences: Array = np.round(np.nan_to_num(current.players.rating - then), DIFFERENCE_DECIMALS)
    return differences
