"""A plan's periods in turn, each on the list before it. Every command that rates goes this way."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

from batch.checks.rule_set import outlasts_its_period
from batch.decisions.values import stale
from batch.model.book_paths import MAIN
from batch.model.days import Period
from batch.model.findings import Finding, InputError, by_level, has_errors
from batch.pipeline.one_period import MainList, PeriodRun, StandIns, State
from batch.pipeline.plan import Part, Plan
from batch.pipeline.rate_period import Outcome
from batch.readers.read_files import Progress


class RatedPeriod(NamedTuple):
    period: Period | None
    part: Part
    outcome: Outcome


class Walk:
    """`state` is the list, and all else that is handed on, after the last period that was rated.

    A book's lists go through each period together. The walk shows the one that its plan is of.
    """

    def __init__(self, plan: Plan, progress: Progress | None = None, through: Period | None = None) -> None:
        """`through` is a period to take in, even if it lies outside the plan."""
        self.plan = plan
        self.periods = plan.periods(through)
        self.state = self._opening_state()
        self.stand_ins: StandIns | None = None
        #: The last period that was rated, on each list.
        self.rated: dict[str, RatedPeriod] = {}
        self._progress = progress
        #: Questions about later periods than this hold up nothing.
        self._last: Period | None = None

    def _opening_state(self) -> State:
        plan = self.plan
        return State(
            plan.opening_list,
            applied=frozenset(plan.ruled.applied),
            name=plan.name,
            others={name: State(each.opening_list) for name, each in plan.lists.items() if each is not plan},
        )

    def rated_periods(
        self, first: Period | None = None, last: Period | None = None, *, with_errors: bool = False
    ) -> Iterator[RatedPeriod]:
        """Yield the periods from `first` to `last`, by default all.

        Raises InputError at the end if an error or a question touches a period up to `last`. From the first
        of these on, only `with_errors` yields the periods, whose ratings then rest on guesses.
        """
        self._last = last
        done = self._start_before(first)
        is_held_up = any(finding.is_open for finding in self.findings())
        # The loop may add a period to the list that it runs over.
        for position, period in enumerate(self.periods):
            if period and ((done and period <= done) or (last and period > last)):
                continue
            if self._progress and period:
                self._progress(f"Rating {period}", position, len(self.periods))
            rated = self._rate(period)
            is_held_up = is_held_up or any(has_errors(each.outcome.findings) for each in self.rated.values())
            if (with_errors or not is_held_up) and not (first and period and period < first):
                yield rated
        if is_held_up:
            raise InputError(*self.findings())

    def _start_before(self, first: Period | None) -> Period | None:
        """Set `state` to that of some period before `first`, and return that period. None is the start."""
        self.state = self._opening_state()
        return None

    def _rate(self, period: Period | None) -> RatedPeriod:
        for name, plan in self.plan.lists.items():
            self.state = self.state.turned_to(name)
            self.rated[name] = self._rate_list(plan, period)
        self.state = self.state.turned_to(self.plan.name)
        for _, _, outcome in self.rated.values():
            # A game on any list brings a leaver back to all.
            outcome.closing.people.left = self.state.rating_list.people.left[: len(outcome.closing)]
        return self.rated[self.plan.name]

    def _rate_list(self, plan: Plan, period: Period | None) -> RatedPeriod:
        part = plan.part(period)
        stand_ins = self.stand_ins
        if plan.name != MAIN:
            stand_ins = MainList(self.rated[MAIN].outcome.prepared.identified.rating_list)
        run = PeriodRun(plan, period, self.state, stand_ins)
        outcome = run.rate(part)
        if period:
            outcome.continued = partial(self.plan.continued, part, period)
        self.state = run.next_state(outcome)
        outcome.findings = by_level(self.plan.setup.replies.concluded(outcome.findings))
        return RatedPeriod(period, part, outcome)

    def findings(self, outcome: Outcome | None = None) -> list[Finding]:
        """The plan's findings, the problems of the periods so far, and all the findings of one period."""
        findings = [*self._of_the_plan(outcome), *(outcome.findings if outcome else ()), *self._of_periods()]
        replies = self.plan.setup.replies
        return by_level(replies.concluded(findings) + replies.unused(findings))

    def _of_the_plan(self, outcome: Outcome | None) -> list[Finding]:
        last = self._last
        return [finding for finding in self.plan.findings if not (last and finding.first_day > last.last)]

    def _of_periods(self) -> list[Finding]:
        *earlier, last = self.state.findings.values() or [[]]
        return [*filter(outlasts_its_period, chain(*earlier)), *last]

    def unapplied(self) -> list[Finding]:
        """A warning for each decision whose player has not appeared by the end."""
        waiting = {ruling.number for ruling in self.plan.setup.register.rulings}
        return [
            stale(decision, f"there is no such player as {decision.player}")
            for decision in self.plan.past.decisions
            if (decision.action in ("set", "leave") or decision.number in waiting)
            and decision.number not in self.state.applied
        ]
