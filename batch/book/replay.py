"""Replaying a book, period by period, from its opening list or from a checkpoint."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd

from batch.book.advice import advised
from batch.book.cache import digest
from batch.book.decisions import read_log
from batch.book.frozen import FrozenReport
from batch.book.inputs import read_inputs
from batch.book.list_decisions import lookup
from batch.book.plan import Plan, make_plan
from batch.book.record import Published
from batch.book.settings import SETTINGS, Book
from batch.book.state import Checkpoints, State, period_digests
from batch.book.step import Step, start_months
from batch.columns import Array
from batch.days import Period
from batch.findings import ERROR, NOTE, Finding, InputError, Place, by_level, has_errors, refusal
from batch.identity import Identified
from batch.identity.directory import Directory
from batch.names import word_key
from batch.period import Outcome
from batch.readers.many import Progress
from batch.roster import Roster
from batch.views import Report


def open_plan(book: Book, progress: Progress | None = None) -> Plan:
    return make_plan(book, read_inputs(book, progress), read_log(book).in_force(), Published(book))


def differences(published: Roster, current: Roster) -> Array:
    """For each player now listed: their rating less the published one, or 0 where either is missing."""
    ids = pd.Index(published.people.id)
    known = ~ids.duplicated()
    at = ids[known].get_indexer(pd.Index(current.people.id))
    then = np.append(published.players.rating[known], np.nan)[at]
    moved: Array = np.round(np.nan_to_num(current.players.rating - then), 6)
    return moved


class StandardBook:
    """The ratings of another book, for players who have none in this one."""

    def __init__(self, book: Book) -> None:
        other = Book.open(book.folder / book.values["standard_book"])
        if other.values["standard_book"]:
            message = "The standard book names a standard book of its own."
            raise refusal(
                "bad-book", Place(SETTINGS), message, "Name the one that holds the standard ratings."
            )
        self.column = "standard_rating" if book.rules.system.federation == "FIDE" else "start_rating"
        self.replay = Replay(open_plan(other))
        self.mark = digest(period_digests(self.replay.plan, self.replay.periods), self.replay.plan.files)

    @cached_property
    def _lists(self) -> dict[int, Roster]:
        """By the first day on which each is in force."""
        lists = {0: self.replay.plan.who.roster}
        try:
            for period, outcome in self.replay.outcomes():
                lists[period.first], lists[period.next.first] = outcome.prepared.found.roster, outcome.closing
        except InputError:
            place = Place(self.replay.plan.book.folder.as_posix())
            raise refusal(
                "bad-book", place, "The standard book has errors.", "Run it, and mend them first."
            ) from None
        return lists

    def __call__(self, period: Period, found: Identified) -> None:
        standard = self._lists[max(day for day in self._lists if day <= period.first)]
        people, players, directory = found.roster.people, found.roster.players, Directory(standard.people)
        entered = np.unique(found.person[found.person >= 0])
        for at in entered[np.isnan(players.rating[entered])].tolist():
            other = lookup(directory, people.name[at], people.fide_id[at] or people.id[at])
            if (
                other is not None
                and people.name[at]
                and word_key(people.name[at]) not in map(word_key, directory.spellings(other))
            ):
                # The two books' ids need not be of one kind.
                other = lookup(directory, people.name[at], "")
            if other is not None:
                getattr(players, self.column)[at] = standard.players.rating[other]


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
        self.state, self.reached_the_end = State(plan.who.roster), False
        self.standard = StandardBook(plan.book) if plan.book.values["standard_book"] else None

    @cached_property
    def _needed_lists(self) -> set[int]:
        plan = self.plan
        if plan.book.rules.system.federation != "FIDE":
            return set()
        starts = ((period, start_months(plan.part(period)[0], period)) for period in self.periods)
        return {
            max(month, self.periods[0].month)
            for period, months in starts
            for month in np.unique(months).tolist()
            if month < period.month
        }

    def _rate(self, period: Period) -> Outcome | None:
        """After an error the replay goes on as best it can, so that one pass finds the later ones too."""
        tables = self.plan.part(period)[0]
        for skip in (self.skip_invalid, True):
            step = Step(self.plan, period, self.state, self.standard)
            try:
                outcome = step.rate(tables, skip)
            except InputError as refused:
                found = [(period.month, each) for each in refused.findings if each.level == ERROR]
                self.state = replace(self.state, findings=self.state.findings + found)
                continue
            if skip != self.skip_invalid:
                outcome.findings = []
            self.state = step.next_state(outcome, self._needed_lists)
            return outcome
        return None

    def _with_correction(self, period: Period, outcome: Outcome, opening: Roster) -> Outcome:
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
        return bool(differences(published.ratings(period), self.state.roster).any())

    def outcomes(
        self, first: Period | None = None, last: Period | None = None
    ) -> Iterator[tuple[Period, Outcome]]:
        """Those from `first` to `last`.

        Raises InputError at the end if any period up to `last` has an error.
        """
        marks = Checkpoints(self.plan, self.periods, self.skip_invalid, self.standard and self.standard.mark)
        done, self.state = (first and marks.latest_before(first, self._needed_lists)) or (
            None,
            State(self.plan.who.roster),
        )
        for at, period in enumerate(self.periods):
            if (done and period <= done) or (last and period > last):
                continue
            if self.progress:
                self.progress(f"Rating {period}", at, len(self.periods))
            opening, outcome = self.state.roster, self._rate(period)
            marks.save(period, self.state)
            if outcome and not has_errors(self._findings()):
                if self._owes_a_period(period):
                    self.periods.append(period.next)
                if not first or period >= first:
                    yield period, self._with_correction(period, outcome, opening)
        marks.tidy()
        self.reached_the_end = bool(self.periods) and (not last or last >= self.periods[-1])
        if has_errors(self._findings()):
            raise InputError(*self.findings())

    def _findings(self) -> Iterator[Finding]:
        yield from self.plan.findings
        yield from (finding for _, finding in self.state.findings)

    def findings(self, outcome: Outcome | None = None, whole: bool = True) -> list[Finding]:
        """A period's own, and if `whole` the book's: published periods' warnings only where a
        name is in doubt.
        """
        plan, found = self.plan, list(outcome.findings if outcome else ())
        if whole:
            frozen = plan.published.last.period.month if plan.published.last else -1
            open_still = (
                each
                for month, each in self.state.findings
                if month > frozen or each.level == ERROR or each.about
            )
            files = {event.source.file for event in outcome.prepared.tables.events} if outcome else set()
            general = (
                each
                for each in plan.findings
                if each.level != NOTE or each.place.file in files or each.code in ("late", "superseded")
            )
            found += [*general, *open_still]
            if self.reached_the_end and not has_errors(found):
                waiting = (
                    each
                    for each in plan.decisions
                    if each.action == "set" and each.number not in self.state.applied
                )
                found += [each.stale(f"there is no player {each.player}") for each in waiting]
        return by_level(advised(plan.book, found, plan.who.settled))

    def report(self, period: Period, outcome: Outcome, as_published: bool = True) -> Report:
        """Under `carry`, a published period stands as it was."""
        book, published = self.plan.book, self.plan.published
        if as_published and book.carries and period in published.latest:
            return FrozenReport(published.latest[period].folder)
        report = Report(outcome, f"{book.name}, {period}")
        report.findings = self.findings(outcome, whole=False)
        return report
