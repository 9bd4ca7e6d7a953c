"""A plan's periods in turn, each on the list before it."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from batch.checks.rule_set import outlasts_its_period
from batch.model.arrays import Array
from batch.model.book_paths import MAIN
from batch.model.days import Period
from batch.model.findings import Finding, InputError, by_level, has_errors
from batch.pipeline.one_period import PeriodRun, StandIns, State, main_ratings
from batch.pipeline.plan import Plan
from batch.pipeline.rate_period import Outcome
from batch.readers.read_files import Progress


class RatedPeriod(NamedTuple):
    period: Period
    #: For each pairing, its row in the plan's tables.
    rows: Array
    outcome: Outcome


class Walk:
    """`state` is the list, and all else that is handed on, after the last period that was rated.

    A book's lists go through each period together. The walk shows the one that its plan is of.
    """

    def __init__(self, plan: Plan, progress: Progress | None = None, through: Period | None = None) -> None:
        """`through` is a period to take in, even if it lies outside the plan."""
        self.plan = plan
        self.periods = plan.periods(through)
        self.state = State.opening(plan)
        self.stand_ins: StandIns | None = None
        #: The last period that was rated, on each list.
        self.rated: dict[str, RatedPeriod] = {}
        self._progress = progress
        self._plan_findings = plan.findings

    def rated_periods(
        self, first: Period | None = None, last: Period | None = None, *, with_errors: bool = False
    ) -> Iterator[RatedPeriod]:
        """Yield the periods from `first` to `last`, by default all.

        Raises InputError at the end if an error or a question touches a period up to `last`. From the first
        of these on, only `with_errors` yields the periods, whose ratings then rest on guesses.
        """
        self._plan_findings = [each for each in self.plan.findings if not last or each.first_day <= last.last]
        done = self._start_before(first)
        is_held_up = has_errors(self.findings())
        # The loop may add a period to the list that it runs over.
        for position, period in enumerate(self.periods):
            if (done and period <= done) or (last and period > last):
                continue
            if self._progress:
                self._progress(f"Rating {period}", position, len(self.periods))
            self._rate(period)
            is_held_up = is_held_up or any(has_errors(each.outcome.findings) for each in self.rated.values())
            if (with_errors or not is_held_up) and not (first and period < first):
                yield self.rated[self.plan.name]
        if is_held_up:
            raise InputError(*self.findings())

    def _start_before(self, first: Period | None) -> Period | None:
        """Set `state` to that of some period before `first`, and return that period. None is the start."""
        self.state = State.opening(self.plan)
        return None

    def _rate(self, period: Period) -> None:
        stand_ins = self.stand_ins
        for name, plan in self.plan.lists.items():
            part = plan.part(period)
            run = PeriodRun(plan, period, self.state.turned_to(name), stand_ins)
            outcome = run.rate(part)
            self.state = run.next_state(outcome)
            outcome.findings = by_level(plan.setup.replies.concluded(outcome.findings))
            self.rated[name] = RatedPeriod(period, part.rows, outcome)
            if name == MAIN:
                stand_ins = main_ratings(outcome.prepared.identified.rating_list.players)
        self.state = self.state.turned_to(self.plan.name)
        for _, _, outcome in self.rated.values():
            # A game on any list brings a leaver back to all.
            outcome.closing.people.left = self.state.rating_list.people.left[: len(outcome.closing)]

    def findings(self) -> list[Finding]:
        """The plan's findings, and the problems of the periods so far."""
        *earlier, last = self.state.findings.values() or [[]]
        lasting = filter(outlasts_its_period, chain(*earlier))
        return self.plan.concluded([*self._plan_findings, *lasting, *last])
