"""Rating one period of a book: what `rate` does, with the book's decisions and its memory of
earlier lists.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from batch.book.decisions import Decision
from batch.book.list_decisions import find, note_merges, set_value
from batch.book.plan import Plan
from batch.book.state import State
from batch.columns import Array
from batch.days import UNDATED, Period, months_of
from batch.findings import NOTE, Finding, OptionError
from batch.identity import Identified
from batch.identity.directory import Directory
from batch.identity.ids import person_key
from batch.period import Outcome, Prepared, Setup, prepare, rate_prepared
from batch.roster import Roster
from batch.schedule import LONG_EVENT_DAYS
from batch.tables import Tables

#: Given a period and its players, fills in the ratings that stand in from another book.
StandIns = Callable[[Period, Identified], None]


def start_months(tables: Tables, period: Period) -> Array:
    """FIDE: for each game, the first month of the period whose list it uses."""
    start, end, event = tables.of_events("start"), tables.of_events("end"), tables.games.event
    monthly = (end - start >= LONG_EVENT_DAYS)[event] & np.isin(event, event[tables.games.day != UNDATED])
    first = months_of(np.where(monthly, tables.game_days(), start[event])) // period.months * period.months
    return np.where(first < period.month, first, period.month)


class Step:
    def __init__(self, plan: Plan, period: Period, state: State, stand_ins: StandIns | None) -> None:
        self.plan, self.period, self.state, self.stand_ins = plan, period, state, stand_ins
        self.applied, self.findings = set(state.applied), list[Finding]()

    def _find(self, directory: Directory, decision: Decision) -> int | None:
        return find(directory, decision.player, self.plan.printed_ids)

    def _due(self, action: str) -> list[Decision]:
        own = (
            each for each in self.plan.decisions if each.action == action and each.number not in self.applied
        )
        return [
            each
            for each in own
            if each.period == str(self.period) or (action == "set" and each.period <= str(self.period))
        ]

    def _set(self, roster: Roster) -> None:
        """A `set` for someone who has not appeared yet waits for them."""
        due = self._due("set")
        directory = Directory(roster.people) if due else None
        for decision in due:
            if directory and (at := self._find(directory, decision)) is not None:
                self.applied.add(decision.number)
                try:
                    set_value(roster, at, decision.value)
                except OptionError as fault:
                    self.findings.append(decision.stale(str(fault).rstrip(".")))

    def _amend(self, found: Identified) -> None:
        if self.plan.who.merged:
            note_merges(found.roster, Directory(found.roster.people), self.plan.who.merged)
        if self.stand_ins:
            self.stand_ins(self.period, found)
        self._set(found.roster)

    def _adjust(self, prepared: Prepared) -> None:
        due, roster = self._due("adjust"), prepared.found.roster
        if not due:
            return
        directory, prepared.adjustment = Directory(roster.people), np.zeros(len(roster))
        for decision in due:
            at = self._find(directory, decision)
            if at is None or (np.isnan(roster.players.rating[at]) and not prepared.entered[at]):
                self.findings.append(decision.stale(f"the player has no rating in {self.period}"))
            else:
                prepared.adjustment[at] += float(decision.value)

    def _earlier_lists(self, prepared: Prepared) -> None:
        """FIDE takes expected scores from the list in force when the event started."""
        games, players = prepared.games, prepared.found.roster.players
        months, given = start_months(prepared.tables, self.period)[prepared.played], games.given.copy()
        stands_in = (players.standard_rating > 0) & (self.plan.book.rules.settings["list"] != "standard")
        for month in (
            month for month in np.unique(months).tolist() if month < self.period.month and self.state.lists
        ):
            then = self.state.lists[max(month, min(self.state.lists))]
            ratings = np.append(np.nan_to_num(then), np.full(len(players) - len(then), np.nan))
            ratings[(ratings == 0) & stands_in] = np.nan
            at = (months == month) & np.isnan(given) & ~players.guest[games.player]
            given[at] = ratings[games.player[at]]
        games.given = given

    def rate(self, tables: Tables, skip_invalid: bool) -> Outcome:
        book, roster = self.plan.book, self.state.roster
        if self._due("set"):
            roster = roster.copy()
            self._set(roster)
        setup = Setup(
            book.rules, self.period, book.values["event_ratings"], skip_invalid, self.plan.who.scheme
        )
        prepared = prepare(tables, roster, setup, self._amend)
        self._adjust(prepared)
        if book.rules.system.federation == "FIDE":
            self._earlier_lists(prepared)
        prepared.findings += self.findings
        return rate_prepared(prepared)

    def next_state(self, outcome: Outcome, needed: set[int]) -> State:
        """`needed` are the months whose lists later events will ask for."""
        state, found, month = self.state, outcome.prepared.found, self.period.month
        lists = {}
        if self.plan.book.rules.system.federation == "FIDE":
            old = outcome.rated.system.old
            kept = {
                at: then
                for at, then in state.lists.items()
                if at in needed or at >= month - self.period.months
            }
            lists = {at: np.append(then, old[len(then) :]) for at, then in kept.items()} | {month: old}
        people, published = found.roster.people, self.plan.who.scheme.published
        keys = map(person_key, people.name[found.listed :].tolist())
        ids = [
            (key, own, list(published.get(key, ())))
            for key, own in zip(keys, people.id[found.listed :], strict=True)
        ]
        findings = [(month, each) for each in outcome.findings if each.level != NOTE]
        return replace(
            state,
            roster=outcome.closing,
            lists=lists,
            applied=frozenset(self.applied),
            findings=state.findings + findings,
            ids=state.ids + ids,
        )
