"""Replaying a book, period by period, from its opening list or from a checkpoint."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd

from batch.book.decisions.void_date import names_key
from batch.book.folder.digest import digest
from batch.book.published.frozen_report import FrozenReport
from batch.book.published.records import Snapshot
from batch.book.replay.checkpoints import Checkpoints, State, period_digests
from batch.book.replay.one_period import PeriodReplay
from batch.book.replay.plan import Plan, open_plan
from batch.book.replay.remedies import Adviser
from batch.book.replay.standard_book import StandardBook, open_standard
from batch.model.arrays import Array
from batch.model.days import Period
from batch.model.findings import ERROR, NOTE, Finding, InputError, by_level, has_errors
from batch.model.rating_list import RatingList
from batch.pipeline.rate_period import Outcome
from batch.readers.read_files import Progress
from batch.report.report import Report

_ABOUT_WHO = ("close-name", "namesake", "name-differs", "id-of-another", "ambiguous-name")


def differences(published: Snapshot, current: RatingList) -> Array:
    """For each player now listed: their rating less the published one, or 0 where either is missing."""
    at = pd.Index(published["ids"].tolist(), dtype=object).get_indexer(
        pd.Index(current.people.id, dtype=object)
    )
    then = np.append(published["ratings"], np.nan)[at]
    moved: Array = np.round(np.nan_to_num(current.players.rating - then), 6)
    return moved


class Replay:
    def __init__(
        self,
        plan: Plan,
        skip_invalid: bool = False,
        through: Period | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.plan, self.skip_invalid, self.progress = plan, skip_invalid, progress
        self.periods = plan.periods(through)
        self.state, self.reached_the_end = State(plan.who.rating_list), False
        self.standard = None
        if plan.book.values["standard_book"]:
            other = Replay(open_plan(open_standard(plan.book)))
            mark = digest(period_digests(other.plan, other.periods), other.plan.files)
            self.standard = StandardBook(plan.book, other.plan.who.rating_list, other.outcomes(), mark)

    @cached_property
    def _needed_lists(self) -> set[int]:
        """FIDE: the first months of the periods whose lists a later period uses."""
        plan, needed = self.plan, set[int]()
        for month, games in plan.games_in.items() if plan.book.is_fide else ():
            earlier = (each for each in np.unique(plan.list_month[games]).tolist() if each < month)
            needed |= {max(each, self.periods[0].month) for each in earlier}
        return needed

    def _rate(self, period: Period) -> Outcome | None:
        """After an error the replay goes on as best it can, so that one pass finds the later ones too."""
        part = self.plan.part(period)
        for skip in dict.fromkeys((self.skip_invalid, True)):
            step = PeriodReplay(self.plan, period, self.state, self.standard)
            try:
                outcome = step.rate(part, skip)
            except InputError as refused:
                found = [(period.month, each) for each in refused.findings if each.level == ERROR]
                self.state = replace(self.state, findings=self.state.findings + found)
                continue
            if skip != self.skip_invalid:
                outcome.findings = []
            self.state = step.next_state(outcome, self._needed_lists)
            return outcome
        return None

    def _with_correction(self, period: Period, outcome: Outcome, opening: RatingList) -> Outcome:
        before, published = Period(period.month - period.months, period.months), self.plan.published
        if before in published.latest:
            correction = differences(published.ratings(before), opening)
            outcome.correction = np.append(correction, np.zeros(len(outcome.closing) - len(opening)))
        return outcome

    def _owes_a_period(self, period: Period) -> bool:
        """Under `carry`, what a decision changes in published periods needs an unpublished one to land in."""
        published = self.plan.published
        if not (self.plan.book.carries and period == self.periods[-1] and period in published.latest):
            return False
        return bool(differences(published.ratings(period), self.state.rating_list).any())

    def outcomes(
        self, first: Period | None = None, last: Period | None = None
    ) -> Iterator[tuple[Period, Outcome]]:
        """Those from `first` to `last`.

        Raises InputError at the end if any period up to `last` has an error.
        """
        mark = self.standard and self.standard.mark
        marks = Checkpoints(self.plan, self.periods, self._needed_lists, self.skip_invalid, mark)
        done, self.state = (first and marks.latest_before(first)) or (None, State(self.plan.who.rating_list))
        for at, period in enumerate(self.periods):
            if (done and period <= done) or (last and period > last):
                continue
            if self.progress:
                self.progress(f"Rating {period}", at, len(self.periods))
            opening, outcome = self.state.rating_list, self._rate(period)
            marks.save(period, self.state)
            if outcome and not has_errors(self._findings()):
                if self._owes_a_period(period):
                    self.periods.append(period.next)
                if not first or period >= first:
                    yield period, self._with_correction(period, outcome, opening)
        marks.tidy()
        self.reached_the_end = not last or last >= self.periods[-1]
        if has_errors(self._findings()):
            raise InputError(*self.findings())

    def _findings(self) -> Iterator[Finding]:
        yield from self.plan.findings
        yield from (finding for _, finding in self.state.findings)

    def to_the_end(self) -> None:
        """Bring `state` to the last period, as quickly as the checkpoints allow."""
        for _ in self.outcomes(self.periods[-1] if self.periods else None):
            pass

    def _was_superseded(self, file: str) -> bool:
        """Whether the last list was published with this file and its successors as they are now."""
        plan, last = self.plan, self.plan.published.last
        keys = [new for old, new in plan.superseded.items() if names_key(file, old)]
        files = [file, *(key if key in plan.files else key.partition("#")[0] for key in keys)]
        return bool(last and all(last.inputs.files.get(name) == plan.files.get(name, "") for name in files))

    def _of_the_book(self, outcome: Outcome | None) -> Iterator[Finding]:
        plan = self.plan
        files = {event.source.file for event in outcome.prepared.tables.events} if outcome else set()
        for each in plan.findings:
            if each.code == "superseded":
                if not self._was_superseded(each.place.file):
                    yield each
            elif each.level != NOTE or each.place.file in files or each.code == "late":
                yield each
        # A published period's warnings have been seen, but a name in doubt stays so until it is settled.
        frozen = plan.published.last.period.month if plan.published.last else -1
        for month, each in self.state.findings:
            if (
                month > frozen
                or each.level == ERROR
                or each.decision
                or (each.code in _ABOUT_WHO and each.players)
            ):
                yield each
        if self.reached_the_end and self.periods and not has_errors(self._findings()):
            for decision in plan.decisions:
                if decision.action == "set" and decision.number not in self.state.applied:
                    yield decision.stale(f"there is no player {decision.player}")

    def findings(self, outcome: Outcome | None = None, whole: bool = True) -> list[Finding]:
        """A period's own, and if `whole` the book's."""
        found = [*(outcome.findings if outcome else ()), *(self._of_the_book(outcome) if whole else ())]
        adviser = Adviser(self.plan.book, self.plan.tables, self.plan.who.settled)
        return by_level(adviser.advised(found))

    def report(self, period: Period, outcome: Outcome, as_published: bool = True) -> Report:
        """Under `carry`, a published period stands as it was."""
        book, published = self.plan.book, self.plan.published
        if as_published and book.carries and period in published.latest:
            return FrozenReport(published.latest[period].folder)
        report = Report(outcome, f"{book.name}, {period}")
        report.findings = self.findings(outcome, whole=False)
        return report
