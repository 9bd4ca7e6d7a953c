"""Replaying a book, period by period, from its opening list or from a checkpoint."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

import numpy as np

from batch.book.published.frozen_report import FrozenReport
from batch.book.published.records import Snapshot, block_name
from batch.book.published.snapshots import games_snapshot
from batch.book.replay.checkpoints import Checkpoint, Checkpoints
from batch.book.replay.plan import BookPlan
from batch.decisions.values import stale
from batch.model.days import Period
from batch.model.findings import NOTE, WARNING, Finding, InputError, by_level, has_errors
from batch.pipeline.members import ALREADY_MEMBER
from batch.pipeline.one_period import State
from batch.pipeline.rate_period import Outcome
from batch.pipeline.walk import RatedPeriod, Walk
from batch.report.contests import contests_of
from batch.report.report import Report
from batch.report.unlisted import unlisted_ids


class Replay(Walk):
    """A walk that starts from a checkpoint where it can, and knows what has been published."""

    plan: BookPlan

    def __init__(self, plan: BookPlan, through: Period | None = None) -> None:
        super().__init__(plan, plan.opened.progress, through)
        self.stand_ins = plan.opened.standard.ratings_of if plan.opened.standard else None
        self.through = through
        self._snapshot_names: dict[str, dict[str, str]] = {name: {} for name in plan.lists}

    @cached_property
    def _checkpoints(self) -> Checkpoints:
        return Checkpoints(self.plan, self.plan.periods(self.through))

    @property
    def snapshot_names(self) -> dict[str, str]:
        """The name under which a record holds, or would hold, each period's games so far."""
        return self._snapshot_names[self.plan.name]

    def rated_periods(
        self, first: Period | None = None, last: Period | None = None, *, with_errors: bool = False
    ) -> Iterator[RatedPeriod]:
        yield from super().rated_periods(first, last, with_errors=with_errors)
        self._checkpoints.remove_stale()

    def to_the_end(self) -> None:
        """Bring `state` to the last period, as quickly as the checkpoints allow."""
        list(self.rated_periods(first=self.periods[-1] if self.periods else None))

    def open_findings(self) -> list[Finding]:
        """Replay the book as far as it goes, and return its findings."""
        with suppress(InputError):
            self.to_the_end()
        return self.findings()

    def up_to(self, last: Period) -> tuple[RatedPeriod, dict[str, Snapshot]]:
        """Rate as far as a period. Returns it, and by name the games' snapshots that no record holds.

        It starts from a checkpoint, and goes further back only for snapshots that it has to make.
        """
        (rated,) = self.rated_periods(last, last)
        stored = self.plan.published.blocks
        names = self.snapshot_names
        missing = {Period.parse(each): name for each, name in names.items() if name not in stored}
        snapshots = {}
        replayed = [rated] if missing.keys() <= {last} else self.rated_periods(min(missing), last)
        for rated in replayed:
            if rated.period in missing:
                snapshots[missing[rated.period]] = games_snapshot(self.plan, rated)
        return rated, snapshots

    def _start_before(self, first: Period | None) -> Period | None:
        start = self._checkpoints.latest_before(first) if first else None
        self.state = start.state if start else State.opening(self.plan)
        self._snapshot_names = start.snapshot_names if start else {name: {} for name in self.plan.lists}
        return start.period if start else None

    def _rate(self, period: Period) -> None:
        before = self.state
        super()._rate(period)
        for name, plan in self.plan.lists.items():
            rated = self.rated[name]
            self._ask_about_prizes(period, rated.outcome)
            self._snapshot_names[name][str(period)] = block_name(games_snapshot(plan, rated))
            if record := plan.published.latest.get(period.previous):
                correction = plan.published.differences(record, before.list_of(name))
                newcomers = len(rated.outcome.closing) - len(correction)
                rated.outcome.correction = np.pad(correction, (0, newcomers))
            # Under `carry`, a change to the last published list needs a later period to land in.
            record = plan.published.latest.get(period)
            is_last = plan.book.carries and period == self.periods[-1]
            if record and is_last and plan.published.differences(record, self.state.list_of(name)).any():
                self.periods.append(period.next)
        self._checkpoints.save(Checkpoint(period, self.state, self._snapshot_names))

    def _ask_about_prizes(self, period: Period, outcome: Outcome) -> None:
        """Add the findings of the prize-giving. Those from before the last published list stop nothing."""
        contests = contests_of(outcome, self.plan.book.prize_giving)
        found = [finding for contest in contests for finding in contest.findings]
        last = self.plan.opened.published.last
        if last and period < last.period:
            found = [each._replace(level=WARNING) if each.is_open else each for each in found]
        self.state.findings[period.number] += [finding for finding in found if finding.level != NOTE]
        outcome.findings = by_level(outcome.findings + self.plan.setup.replies.concluded(found))

    def findings(self, outcome: Outcome | None = None) -> list[Finding]:
        """The plan's findings, the problems of the periods so far, and all the findings of one period."""
        own = outcome.findings if outcome else []
        return self.plan.concluded([*self._of_the_plan(outcome), *own, *self._of_periods()])

    def _of_the_plan(self, outcome: Outcome | None) -> list[Finding]:
        """Notes are kept only for the files of the period that is shown, and for new copies."""
        shown = {event.source.file for event in outcome.prepared.tables.events} if outcome else set()
        last = self.plan.opened.published.last
        new_files = self.plan.files.keys() - (last.inputs.files if last else ())
        return [
            finding
            for finding in self.plan.setup.replies.concluded(self._plan_findings)
            if finding.level != NOTE
            or finding.place.file in (new_files if finding.code == "copy" else shown)
            or finding.code == "late"
        ]

    def _of_periods(self) -> list[Finding]:
        """A warning has been seen once its period is published, unless it is about a decision."""
        last = self.plan.opened.published.last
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
        return findings + self._unapplied() if has_reached_the_end and is_sound else findings

    def _unapplied(self) -> list[Finding]:
        """A warning for each decision whose player has not appeared by the end."""
        waiting = {ruling.number for ruling in self.plan.setup.register.rulings}
        return [
            stale(decision, f"there is no such player as {decision.player}")
            for decision in self.plan.decisions
            if (decision.action in ("set", "leave") or decision.number in waiting)
            and decision.number not in self.state.applied
        ]

    def report(self, rated: RatedPeriod) -> Report:
        """A period's report as the book shows it. Under `carry`, a published period stands as it was."""
        stands = self.plan.book.carries and rated.period in self.plan.published.latest
        return self.published_report(rated) if stands else self.replayed_report(rated)

    def published_report(self, rated: RatedPeriod) -> Report:
        """A published period's report as it stood, but without those who have been unlisted since."""
        report = FrozenReport(self.plan.published.get(rated.period).folder)
        # A tournament report has the corrected results, whatever was published.
        report.outcome = rated.outcome
        report.giving_of = self.plan.book.prize_giving
        report.unlisted = unlisted_ids(rated.outcome.closing)
        return self.ranked(report)

    def replayed_report(self, rated: RatedPeriod) -> Report:
        """A period's report from the present inputs, whatever was published."""
        book = self.plan.book
        return self.ranked(Report(rated.outcome, f"{book.name}, {rated.period}", book.prize_giving))

    def ranked(self, report: Report) -> Report:
        """The report, set to rank players as the book does."""
        report.inactive_months = self.plan.book.settings.inactive_months
        report.records_from = self.periods[0].first
        return report
