"""Replaying a book, period by period, from its opening list or from a checkpoint."""

from collections.abc import Container, Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from batch.book.published.frozen_report import FrozenReport
from batch.book.published.records import Published, Snapshot, block_name
from batch.book.published.snapshots import games_snapshot
from batch.book.replay.checkpoints import Checkpoint, Checkpoints
from batch.book.replay.plan import BookPlan
from batch.model.arrays import Array
from batch.model.book_paths import MAIN
from batch.model.days import Period
from batch.model.findings import NOTE, WARNING, Finding, InputError, by_level, has_errors
from batch.model.rating_list import RatingList
from batch.pipeline.members import ALREADY_MEMBER
from batch.pipeline.plan import Part, Plan
from batch.pipeline.rate_period import Outcome
from batch.pipeline.walk import RatedPeriod, Walk
from batch.report.contests import contests_of
from batch.report.report import Report
from batch.report.unlisted import unlisted_ids

#: A difference between two ratings is rounded to this many decimals, to drop the noise of floats.
DIFFERENCE_DECIMALS = 6


class BookPeriod(NamedTuple):
    period: Period
    part: Part
    outcome: Outcome


class Replay(Walk):
    """A walk that starts from a checkpoint where it can, and knows what has been published."""

    plan: BookPlan

    def __init__(self, plan: BookPlan, through: Period | None = None) -> None:
        super().__init__(plan, plan.opened.progress, through)
        self.stand_ins = plan.opened.standard
        self._through = through
        self._snapshot_names: dict[str, dict[str, str]] = {name: {} for name in plan.lists}

    @cached_property
    def _checkpoints(self) -> Checkpoints:
        return Checkpoints(self.plan, self.plan.book_periods(self._through))

    @property
    def snapshot_names(self) -> dict[str, str]:
        """The name under which a record holds, or would hold, each period's games so far."""
        return self._snapshot_names[self.plan.name]

    def on_every_list(self, period: Period) -> dict[str, BookPeriod]:
        """The period that has just been yielded, by the name of each list."""
        return {name: BookPeriod(period, part, outcome) for name, (_, part, outcome) in self.rated.items()}

    def book_periods(
        self, first: Period | None = None, last: Period | None = None, *, with_errors: bool = False
    ) -> Iterator[BookPeriod]:
        """As `rated_periods`."""
        for period, part, outcome in self.rated_periods(first, last, with_errors=with_errors):
            if period:
                yield BookPeriod(period, part, outcome)
        self._checkpoints.remove_stale()

    def to_the_end(self) -> None:
        """Bring `state` to the last period, as quickly as the checkpoints allow."""
        list(self.book_periods(first=self.periods[-1] if self.periods else None))

    def up_to(self, last: Period, stored: Container[str]) -> tuple[BookPeriod, dict[str, Snapshot]]:
        """Rate as far as a period. Returns it, and by name the games' snapshots that are not `stored`.

        It starts from a checkpoint, and goes further back only for snapshots that it has to make.
        """
        (rated,) = self.book_periods(last, last)
        missing = [Period.parse(period) for period, name in self.snapshot_names.items() if name not in stored]
        replayed = [rated] if missing in ([], [last]) else self.book_periods(min(missing), last)
        snapshots = {}
        for rated in replayed:
            if rated.period in missing:
                snapshots[self.snapshot_names[str(rated.period)]] = self.games_snapshot(
                    rated.part, rated.outcome
                )
        return rated, snapshots

    def games_snapshot(self, part: Part, outcome: Outcome) -> Snapshot:
        """A period's games as a published record holds them."""
        return _snapshot(self.plan, part, outcome)

    def _start_before(self, first: Period | None) -> Period | None:
        start = self._checkpoints.latest_before(first) if first else None
        self.state = start.state if start else self._opening_state()
        self._snapshot_names = start.snapshot_names if start else {name: {} for name in self.plan.lists}
        return start.period if start else None

    def _rate(self, period: Period | None) -> RatedPeriod:
        rated = super()._rate(period)
        if period:
            self._checkpoints.save(Checkpoint(period, self.state, self._snapshot_names))
        return rated

    def _rate_list(self, plan: Plan, period: Period | None) -> RatedPeriod:
        opening = self.state.rating_list
        rated = super()._rate_list(plan, period)
        published = self.plan.lists[plan.name].published
        if period:
            self._ask_about_prizes(period, rated.outcome)
            self._snapshot_names[plan.name][str(period)] = block_name(
                _snapshot(plan, rated.part, rated.outcome)
            )
            rated.outcome.correction = _correction(published, period, opening, len(rated.outcome.closing))
            if self._needs_another_period(published, period):
                self.periods.append(period.next)
        return rated

    def _ask_about_prizes(self, period: Period, outcome: Outcome) -> None:
        """Add the findings of the prize-giving. Those from before the last published list stop nothing."""
        contests = contests_of(outcome, self.plan.book.prize_giving)
        found = [finding for contest in contests for finding in contest.findings]
        last = self.plan.lists[MAIN].published.last
        if last and period < last.period:
            found = [each._replace(level=WARNING) if each.is_open else each for each in found]
        self.state.findings[period.number] += [finding for finding in found if finding.level != NOTE]
        outcome.findings = by_level(outcome.findings + self.plan.setup.replies.concluded(found))

    def _of_the_plan(self, outcome: Outcome | None) -> list[Finding]:
        """Notes are kept only for the files of the period that is shown, and for new copies."""
        shown = {event.source.file for event in outcome.prepared.tables.events} if outcome else set()
        last = self.plan.lists[MAIN].published.last
        new_files = self.plan.files.keys() - (last.inputs.files if last else ())
        return [
            finding
            for finding in self.plan.setup.replies.concluded(super()._of_the_plan(outcome))
            if finding.level != NOTE
            or finding.place.file in (new_files if finding.code == "copy" else shown)
            or finding.code == "late"
        ]

    def _of_periods(self) -> list[Finding]:
        """A warning has been seen once its period is published, unless it is about a decision."""
        last = self.plan.lists[MAIN].published.last
        replies = self.plan.setup.replies
        findings = [
            finding
            for number, own in self.state.findings.items()
            for finding in own
            if (finding.level != NOTE or finding.code == ALREADY_MEMBER) and not replies.to(finding)
            if finding.is_open or finding.decision or not (last and number <= last.period.number)
        ]
        has_reached_the_end = self.periods and str(self.periods[-1]) in self.snapshot_names
        is_sound = not has_errors(finding for finding in findings if not finding.guess)
        return findings + self.unapplied() if has_reached_the_end and is_sound else findings

    def report(self, rated: BookPeriod) -> Report:
        """A period's report as the book shows it. Under `carry`, a published period stands as it was."""
        record = self.plan.published.latest.get(rated.period)
        if record and self.plan.book.carries:
            return self.published_report(rated)
        return self.replayed_report(rated)

    def published_report(self, rated: BookPeriod) -> Report:
        """A published period's report as it stood, but without those who have been unlisted since."""
        report = FrozenReport(self.plan.published.get(rated.period).folder)
        # A tournament report has the corrected results, whatever was published.
        report.outcome = rated.outcome
        report.giving_of = self.plan.book.prize_giving
        report.unlisted = unlisted_ids(rated.outcome.closing)
        return self.ranked(report)

    def replayed_report(self, rated: BookPeriod) -> Report:
        """A period's report from the present inputs, whatever was published."""
        return self.ranked(
            Report(rated.outcome, f"{self.plan.book.name}, {rated.period}", self.plan.book.prize_giving)
        )

    def ranked(self, report: Report) -> Report:
        """The report, set to rank players as the book does."""
        report.inactive_months = self.plan.book.settings.inactive_months
        report.records_from = next(filter(None, self.periods)).first
        return report

    def _needs_another_period(self, published: Published, period: Period) -> bool:
        """Under `carry`, whether the last period is published and a change needs a later one to land in."""
        if not (self.plan.book.carries and period == self.periods[-1] and period in published.latest):
            return False
        return bool(_differences(published.ratings(period), self.state.rating_list).any())


def _snapshot(plan: Plan, part: Part, outcome: Outcome) -> Snapshot:
    return games_snapshot(outcome, plan.filing.filed.take(part.rows), plan.list_period[part.rows])


def _correction(published: Published, period: Period, opening: RatingList, size: int) -> Array | None:
    """For each of `size` players, how far they open from the last period's list, if it is published."""
    if period.previous not in published.latest:
        return None
    correction = np.zeros(size)
    correction[: len(opening)] = _differences(published.ratings(period.previous), opening)
    return correction


def open_findings(replay: Replay) -> list[Finding]:
    """Replay the book as far as it goes, and return its open findings."""
    with suppress(InputError):
        replay.to_the_end()
    return replay.findings()


def _differences(published: Snapshot, current: RatingList) -> Array:
    """For each player now listed, their rating less the published one, or 0 where either is missing."""
    published_ratings = pd.Series(published["ratings"], pd.Index(published["ids"].tolist(), dtype=object))
    then = published_ratings.reindex(pd.Index(current.people.id, dtype=object)).to_numpy()
    differences: Array = np.round(np.nan_to_num(current.players.rating - then), DIFFERENCE_DECIMALS)
    return differences
