"""Rating one period of a plan, with a book's decisions about players and the lists of earlier periods."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TypedDict

import numpy as np

from batch.decisions.set_value import is_about_figures, set_affects, set_value
from batch.decisions.values import stale
from batch.identity.directory import Directory
from batch.identity.identify import Identified
from batch.identity.ids import person_key
from batch.identity.rows import Who
from batch.model.arrays import Array, blanks, look_up
from batch.model.book_paths import MAIN
from batch.model.days import Period
from batch.model.decision import Decision
from batch.model.findings import NOTE, NOWHERE, Finding, OptionError, count, note, some
from batch.model.list_columns import Affects
from batch.model.players import RatingState
from batch.model.rating_list import Identities, RatingList
from batch.model.tables import NOBODY
from batch.pipeline.closing_list import carried_over, rules_note
from batch.pipeline.lists import SPEEDS
from batch.pipeline.members import add_member, leave
from batch.pipeline.plan import Part, Plan
from batch.pipeline.rate_period import Outcome, Prepared, prepare, rate_prepared

#: The decisions that change the list as a period opens.
OPENING_ACTIONS = ("add", "leave", "set")
#: In an earlier period's ratings, for someone who was only on another of the book's lists.
_AWAY = -1
#: Gives another list's ratings of these rows of the people as a period opens, and NaN for anyone with none.
StandIns = Callable[[Period, Identities, Array], Array]


class Newcomer(TypedDict):
    """A player who is not on a book's opening list, before any `set` changed their name or id."""

    key: str  # their `person_key`
    id: str
    #: The ids that had been published under that key when they were given theirs.
    published_ids: list[str]


@dataclass
class State:
    """What one period hands to the next. Periods go by their numbers."""

    rating_list: RatingList
    #: The ratings that were in force in earlier periods, for rules that look back.
    earlier_lists: dict[int, Array] = field(default_factory=dict)
    #: The numbers of the decisions that have found their players.
    applied: frozenset[int] = frozenset()
    #: The errors, questions and warnings so far, before any answer or guess.
    findings: dict[int, list[Finding]] = field(default_factory=dict)
    newcomers: list[Newcomer] = field(default_factory=list)
    #: For each event that goes on in a later period, by its key: the ratings with which it began.
    first_ratings: dict[str, Array] = field(default_factory=dict)
    #: Which of a book's lists has the ratings here, and the state in which each other one was left.
    name: str = MAIN
    others: dict[str, "State"] = field(default_factory=dict)

    @classmethod
    def opening(cls, plan: Plan) -> "State":
        others = {name: cls(each.opening_list) for name, each in plan.lists.items() if each is not plan}
        return cls(plan.opening_list, applied=frozenset(plan.ruled.applied), name=plan.name, others=others)

    def turned_to(self, name: str) -> "State":
        """The state of another of the lists, which takes over the people as they now stand."""
        if name == self.name:
            return self
        others = self.others | {self.name: replace(self, others={})}
        own = others.pop(name)
        return replace(
            self,
            rating_list=own.rating_list.with_people_of(self.rating_list),
            earlier_lists=own.earlier_lists,
            first_ratings=own.first_ratings,
            name=name,
            others=others,
        )

    def list_of(self, name: str) -> RatingList:
        return self.turned_to(name).rating_list


def main_ratings(players: RatingState) -> StandIns:
    """What the main list's players stand in with on a book's further lists."""

    def ratings_of(period: Period, people: Identities, rows: Array) -> Array:
        ratings = np.where(players.rating > 0, players.rating, players.start_rating)
        return look_up(ratings, np.where(rows < len(ratings), rows, NOBODY), missing=np.nan)

    return ratings_of


class PeriodRun:
    """One period, from the state that the period before left."""

    def __init__(self, plan: Plan, period: Period, state: State, stand_ins: StandIns | None) -> None:
        self._plan = plan
        self._period = period
        self._state = state
        self._stand_ins = stand_ins
        self._setup = plan.setup_of(period)
        self._rules = self._setup.rules
        self._register = plan.setup.register
        self._applied = set(state.applied)
        self._findings: list[Finding] = []
        self._newcomers: list[Newcomer] = []
        #: The players for whom the other list was asked.
        self._stood_in: Array = np.arange(0)
        #: Those whom this list, or a decision, has given a rating.
        self._have_own_rating: Array = np.arange(0)

    def rate(self, part: Part) -> Outcome:
        rating_list = self._under_these_rules(self._state.rating_list)
        # A new member, name or id must be in place before the events' players are identified.
        if self._due():
            rating_list = self._apply_due(rating_list.copy())
        self._have_own_rating = np.flatnonzero(rating_list.players.rating > 0)
        prepared = prepare(part.tables, rating_list, self._setup, self._amend if self._plan.is_book else None)
        adjusted = self._add_adjustments(prepared)
        if self._rules.system.uses_list_at_start and self._state.earlier_lists:
            self._use_earlier_lists(prepared, self._plan.list_period[part.rows[prepared.played]])
        prepared.findings[:0] = self._findings

        outcome = rate_prepared(prepared)
        outcome.continued = part.continued
        outcome.first_ratings = self._state.first_ratings
        system = outcome.rated.system
        for decision, player in adjusted.items():
            if np.isnan(system.old[player]) and np.isnan(system.players.rating[player]):
                outcome.findings.append(self._nothing_to_adjust(decision))
        if self._stand_ins:
            # The next period asks afresh.
            getattr(outcome.closing.players, self._rules.system.stand_in_column)[self._stood_in] = np.nan
        return outcome

    def next_state(self, outcome: Outcome) -> State:
        problems = [finding for finding in outcome.findings if finding.level != NOTE or finding.decision]
        problems = self._state.findings.get(self._period.number, []) + problems
        has_begun = self._plan.has_begun(self._period)
        return replace(
            self._state,
            rating_list=outcome.closing if has_begun else outcome.prepared.identified.rating_list,
            earlier_lists=self._lists_to_keep(outcome),
            applied=frozenset(self._applied | outcome.prepared.identified.ruled),
            findings=self._state.findings | {self._period.number: problems},
            newcomers=self._state.newcomers + self._newcomers,
            first_ratings=self._first_ratings(outcome),
        )

    def _first_ratings(self, outcome: Outcome) -> dict[str, Array]:
        plan = self._plan
        kept = dict(self._state.first_ratings)
        for number in np.unique(plan.tables.games.event[plan.rows_of(self._period)]).tolist():
            key = plan.tables.events[number].key
            if plan.last_periods[number] > self._period.number:
                kept.setdefault(key, outcome.prepared.identified.rating_list.players.rating)
            else:
                kept.pop(key, None)
        return kept

    def _under_these_rules(self, rating_list: RatingList) -> RatingList:
        before = self._plan.setup_of(self._period.previous).rules
        if before == self._rules:
            return rating_list
        self._findings.append(rules_note(self._period, before, self._rules))
        return carried_over(rating_list, before, self._rules)

    def _note_newcomers(self, identified: Identified) -> None:
        people = identified.rating_list.people
        published = self._register.ids.published
        for player in range(identified.listed, len(people)):
            key = person_key(people.name[player])
            newcomer = Newcomer(key=key, id=people.id[player], published_ids=list(published.get(key, ())))
            self._newcomers.append(newcomer)

    def _amend(self, identified: Identified) -> None:
        """Change the opening values, now that the period's newcomers are on the list."""
        self._note_newcomers(identified)
        self._apply_due(identified.rating_list)
        if self._stand_ins:
            self._borrow_ratings(identified, self._stand_ins)

    def _borrow_ratings(self, identified: Identified, stand_ins_of: StandIns) -> None:
        """A member opens on their main rating. FIDE's faster lists and a standard book's only stand it in."""
        people = identified.rating_list.people
        players = identified.rating_list.players
        stand_ins = getattr(players, self._rules.system.stand_in_column)
        entered = np.unique(identified.person[identified.person != NOBODY])
        entered = entered[np.isnan(stand_ins[entered])]
        if self._plan.name == MAIN or self._rules.settings.get("list") in SPEEDS:
            self._stood_in = entered[np.isnan(players.rating[entered])]
            stand_ins[self._stood_in] = stand_ins_of(self._period, people, self._stood_in)
            return
        # A rating that an event prints gives way to it.
        rows = entered[~np.isin(entered, self._have_own_rating) & ~players.guest[entered]]
        ratings = stand_ins_of(self._period, people, rows)
        rows = rows[ratings > 0]
        players.rating[rows] = ratings[ratings > 0]
        # Where a first rating follows from results, one with no games behind it would count for nothing.
        players.games[rows] = np.nan if self._rules.system.rates_newcomers_by_results(self._rules) else 0
        if len(rows):
            message = f"{count(len(rows), 'player')} started on their main rating: {some(people.name[rows])}."
            self._findings.append(note("from-main-list", NOWHERE, message))

    def _find_player(self, directory: Directory, decision: Decision) -> int | None:
        return self._register.find(directory, Who.parse(decision.player))

    def _due(self) -> list[Decision]:
        """The `OPENING_ACTIONS` of this period or an earlier one that have not been applied, oldest first."""
        due = [
            decision
            for decision in self._plan.past.decisions
            if decision.action in OPENING_ACTIONS
            and (decision.period <= str(self._period) or decision.holds_throughout)
            and decision.number not in self._applied
            and (decision.is_for(self._plan.name) or not is_about_figures(decision))
        ]
        return sorted(due, key=lambda decision: decision.period)

    def _apply_due(self, rating_list: RatingList) -> RatingList:
        """In place, but that an `add` makes a longer list. One for someone who has not appeared waits."""
        due = self._due()
        if not due:
            return rating_list
        directory = Directory(rating_list.people)
        for decision in due:
            player = self._find_player(directory, decision)
            try:
                if decision.action == "add":
                    rating_list = self._add_member(rating_list, decision)
                elif player is None:
                    continue
                elif decision.action == "leave":
                    leave(rating_list.people, player, decision)
                else:
                    self._refuse_to_change_published_id(rating_list.people.id[player], decision)
                    set_value(rating_list, player, decision.value)
            except OptionError as fault:
                self._findings.append(stale(decision, str(fault).rstrip(".")))
            self._applied.add(decision.number)
            if decision.action == "add" or set_affects(decision) is Affects.IDENTITY:
                directory = Directory(rating_list.people)
        return rating_list

    def _add_member(self, rating_list: RatingList, decision: Decision) -> RatingList:
        identified = add_member(rating_list, decision, self._setup)
        self._note_newcomers(identified)
        self._findings += identified.findings
        self._applied |= identified.ruled
        return identified.rating_list

    def _refuse_to_change_published_id(self, player_id: str, decision: Decision) -> None:
        field, value = decision.assignment
        published_ids = self._register.ids.reserved
        if field == "id" and player_id in published_ids and value not in published_ids:
            raise OptionError("A published id is never changed. Set fide_id or aliases instead")

    def _add_adjustments(self, prepared: Prepared) -> dict[Decision, int]:
        """Hand the period's `adjust` decisions to the rules. Returns the player of each that has one."""
        due = [
            decision
            for decision in self._plan.past.decisions
            if decision.action == "adjust"
            and decision.period == str(self._period)
            and decision.is_for(self._plan.name)
        ]
        if not due:
            return {}
        people = prepared.identified.rating_list.people
        directory = Directory(people)
        prepared.adjustment = np.zeros(len(people))
        adjusted = {}
        for decision in due:
            player = self._find_player(directory, decision)
            if player is None:
                self._findings.append(self._nothing_to_adjust(decision))
            else:
                prepared.adjustment[player] += float(decision.value)
                adjusted[decision] = player
        return adjusted

    def _nothing_to_adjust(self, decision: Decision) -> Finding:
        return stale(decision, f"the player has no rating in {self._period}")

    def _use_earlier_lists(self, prepared: Prepared, list_period: Array) -> None:
        """Give each game of an event that started in an earlier period the ratings then in force."""
        games = prepared.games
        players = prepared.identified.rating_list.players
        given = games.given.copy()
        has_stand_in = (players.standard_rating > 0) & (self._rules.settings["list"] != "standard")
        lists = self._state.earlier_lists
        for number in np.unique(list_period[list_period < self._period.number]).tolist():
            # Before the book's first period, its opening ratings were in force.
            then = lists[max((start for start in lists if start <= number), default=min(lists))]
            # As `Played.given` has it: 0 for a player who was unrated then, and NaN for one who is
            # taken as they are now, having joined since or having a standard rating to stand in.
            ratings = blanks(len(players))
            ratings[: len(then)] = np.nan_to_num(then)
            ratings[((ratings == 0) & has_stand_in) | (ratings == _AWAY)] = np.nan
            sides = (list_period == number) & np.isnan(given) & ~players.guest[games.player]
            given[sides] = ratings[games.player[sides]]
        games.given = given

    def _lists_to_keep(self, outcome: Outcome) -> dict[int, Array]:
        """The lists of this period, of the one before, and of those that later events will ask for."""
        if not self._rules.system.uses_list_at_start:
            return {}
        opening = np.where(outcome.closing.people.is_away, _AWAY, outcome.rated.system.old)
        lists = {}
        for number, ratings in self._state.earlier_lists.items():
            if number in self._plan.needed_lists or number >= self._period.previous.number:
                # Those who have joined since stand in it as they first opened.
                ratings = np.append(ratings, opening[len(ratings) :])
                lists[number] = np.where(ratings == _AWAY, opening, ratings)
        lists[self._period.number] = opening
        return lists
