"""Rating one period of a book: what `rate` does, with the book's decisions and its memory of
earlier lists.
"""

from dataclasses import replace

import numpy as np

from batch.book.decisions.decision import Decision
from batch.book.decisions.set_value import note_merges, set_value
from batch.book.replay.checkpoints import State
from batch.book.replay.plan import Part, Plan
from batch.book.replay.standard_book import StandardBook
from batch.identity.directory import Directory
from batch.identity.identify import Identified
from batch.identity.ids import person_key
from batch.identity.lookup import find
from batch.model.arrays import Array
from batch.model.days import Period
from batch.model.findings import NOTE, Finding, OptionError
from batch.model.rating_list import RatingList
from batch.pipeline.rate_period import Outcome, Prepared, Setup, prepare, rate_prepared


class PeriodReplay:
    def __init__(self, plan: Plan, period: Period, state: State, standard: StandardBook | None) -> None:
        self.plan, self.period, self.state, self.standard = plan, period, state, standard
        self.applied, self.findings = set(state.applied), list[Finding]()
        #: The key and the id of each newcomer, before a decision changes either.
        self.newcomers: list[tuple[str, str]] = []
        self.stood_in: Array = np.arange(0)
        self.adjusted: list[tuple[Decision, int]] = []

    def _find(self, directory: Directory, decision: Decision) -> int | None:
        return find(directory, decision.player, self.plan.printed_ids, self.plan.who.scheme)

    def _due(self, action: str) -> list[Decision]:
        now, waiting = str(self.period), (each for each in self.plan.decisions if each.action == action)
        if action == "adjust":
            return [each for each in waiting if each.period == now]
        due = [each for each in waiting if each.period <= now and each.number not in self.applied]
        return sorted(due, key=lambda each: each.period)

    def _set(self, rating_list: RatingList) -> None:
        """A `set` for someone who has not appeared yet waits for them."""
        due = self._due("set")
        directory = Directory(rating_list.people) if due else None
        for decision in due:
            if directory and (at := self._find(directory, decision)) is not None:
                self.applied.add(decision.number)
                try:
                    if decision.assignment[0] == "id" and self._is_published(
                        rating_list.people.id[at], decision
                    ):
                        raise OptionError("A published id is never changed. Set fide_id or aliases instead")
                    set_value(rating_list, at, decision.value)
                except OptionError as fault:
                    self.findings.append(decision.stale(str(fault).rstrip(".")))
                if decision.assignment[0] in ("id", "fideid", "name", "aliases"):
                    directory = Directory(rating_list.people)

    def _is_published(self, player_id: str, decision: Decision) -> bool:
        """Whether it would replace a published id with one that is not."""
        reserved = self.plan.who.scheme.reserved
        return player_id in reserved and decision.assignment[1] not in reserved

    def _amend(self, found: Identified) -> None:
        people = found.rating_list.people
        keys = map(person_key, people.name[found.listed :].tolist())
        self.newcomers = list(zip(keys, people.id[found.listed :].tolist(), strict=True))
        if self.plan.who.merged:
            note_merges(found.rating_list, Directory(people), self.plan.who.merged)
        self._set(found.rating_list)
        if self.standard:
            self.stood_in = self.standard.fill_in(self.period, found)

    def _adjust(self, prepared: Prepared) -> None:
        due, rating_list = self._due("adjust"), prepared.identified.rating_list
        if not due:
            return
        directory, prepared.adjustment = Directory(rating_list.people), np.zeros(len(rating_list))
        for decision in due:
            if (at := self._find(directory, decision)) is None:
                self.findings.append(decision.stale(f"the player has no rating in {self.period}"))
            else:
                prepared.adjustment[at] += float(decision.value)
                self.adjusted.append((decision, at))

    def _earlier_lists(self, prepared: Prepared, months: Array) -> None:
        """FIDE takes expected scores from the list in force when the event started."""
        games, players, lists = prepared.games, prepared.identified.rating_list.players, self.state.lists
        given = games.given.copy()
        stands_in = (players.standard_rating > 0) & (self.plan.book.rules.settings["list"] != "standard")
        for month in np.unique(months[months < self.period.month]).tolist() if lists else ():
            then = lists[max((each for each in lists if each <= month), default=min(lists))]
            # 0 says "unrated at the time", and NaN leaves a player who has joined since as they are now.
            ratings = np.append(np.nan_to_num(then), np.full(len(players) - len(then), np.nan))
            ratings[(ratings == 0) & stands_in] = np.nan
            at = (months == month) & np.isnan(given) & ~players.guest[games.player]
            given[at] = ratings[games.player[at]]
        games.given = given

    def rate(self, part: Part, skip_invalid: bool) -> Outcome:
        book, rating_list = self.plan.book, self.state.rating_list
        if self._due("set"):
            rating_list = rating_list.copy()
            self._set(rating_list)
        setup = Setup(
            book.rules, self.period, book.values["event_ratings"], skip_invalid, self.plan.who.scheme
        )
        prepared = prepare(part.tables, rating_list, setup, self._amend)
        self._adjust(prepared)
        if book.is_fide:
            self._earlier_lists(prepared, part.list_month[prepared.played])
        prepared.findings += self.findings
        outcome = rate_prepared(prepared)
        system = outcome.rated.system
        for decision, at in self.adjusted:
            if np.isnan(system.old[at]) and np.isnan(system.players.rating[at]):
                outcome.findings.append(decision.stale(f"the player has no rating in {self.period}"))
        if self.standard:
            getattr(outcome.closing.players, self.standard.column)[self.stood_in] = np.nan
        return outcome

    def next_state(self, outcome: Outcome, needed: set[int]) -> State:
        """`needed` are the months whose lists later events will ask for."""
        state, month, lists = self.state, self.period.month, {}
        if self.plan.book.is_fide:
            old, previous = outcome.rated.system.old, month - self.period.months
            kept = {at: then for at, then in state.lists.items() if at in needed or at >= previous}
            lists = {at: np.append(then, old[len(then) :]) for at, then in kept.items()} | {month: old}
        published = self.plan.who.scheme.published
        ids = [(key, own, list(published.get(key, ()))) for key, own in self.newcomers]
        findings = [(month, each) for each in outcome.findings if each.level != NOTE]
        return replace(
            state,
            rating_list=outcome.closing,
            lists=lists,
            applied=frozenset(self.applied),
            findings=state.findings + findings,
            ids=state.ids + ids,
        )
