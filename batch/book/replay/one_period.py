"""Rating one period of a book: what `rate` does, with `set`, `adjust` and the lists of earlier periods."""

import numpy as np

from batch.book.decisions.decision import Decision
from batch.book.decisions.set_value import note_merges, set_value
from batch.book.replay.checkpoints import Newcomer, State
from batch.book.replay.plan import Part, Plan
from batch.book.replay.standard_book import StandardBook
from batch.identity.directory import Directory
from batch.identity.identify import Identified
from batch.identity.ids import person_key
from batch.identity.lookup import decided_player
from batch.model.arrays import Array, blanks
from batch.model.days import Period
from batch.model.findings import NOTE, Finding, OptionError
from batch.model.list_columns import LIST_COLUMNS, Affects
from batch.model.names import fold
from batch.model.rating_list import RatingList
from batch.pipeline.rate_period import Outcome, Prepared, Setup, prepare, rate_prepared

_AFFECTS_BY_FIELD = {fold(name): column.affects for name, column in LIST_COLUMNS.items()}


def set_affects(decision: Decision) -> Affects:
    """What a `set` can change. It is NOTHING for a column of the user's own, and for any other decision."""
    field, _ = decision.assignment
    return _AFFECTS_BY_FIELD.get(field, Affects.NOTHING)


class PeriodReplay:
    """One attempt to rate a period, from the state that the period before left."""

    def __init__(self, plan: Plan, period: Period, state: State, standard: StandardBook | None) -> None:
        self._plan = plan
        self._period = period
        self._state = state
        self._standard = standard
        self._applied = set(state.applied)
        self._stale: list[Finding] = []
        self._newcomers: list[Newcomer] = []
        #: The players for whom the standard book was asked.
        self._stood_in: Array = np.arange(0)

    def rate(self, part: Part, skip_invalid: bool) -> Outcome:
        """Rate the period's games. Raises InputError if they have errors."""
        book = self._plan.book
        rating_list = self._state.rating_list
        # A new name or id must be in place before the events' players are identified.
        if self._sets_due():
            rating_list = rating_list.copy()
            self._apply_sets(rating_list)
        setup = Setup(
            rules=book.rules,
            period=self._period,
            event_ratings=book.settings.event_ratings,
            skip_invalid=skip_invalid,
            ids=self._plan.id_scheme,
        )
        prepared = prepare(part.tables, rating_list, setup, self._amend)
        adjusted = self._add_adjustments(prepared)
        if book.rules.system.uses_list_at_start:
            self._use_earlier_lists(prepared, part.list_month[prepared.played])
        prepared.findings += self._stale

        outcome = rate_prepared(prepared)
        system = outcome.rated.system
        for decision, player in adjusted.items():
            if np.isnan(system.old[player]) and np.isnan(system.players.rating[player]):
                outcome.findings.append(self._nothing_to_adjust(decision))
        if self._standard:
            self._standard.take_back(outcome.closing, self._stood_in)
        return outcome

    def next_state(self, outcome: Outcome, needed_lists: set[int]) -> State:
        """The state that the period leaves. Later events will ask for the lists of `needed_lists`."""
        problems = [finding for finding in outcome.findings if finding.level != NOTE]
        return State(
            rating_list=outcome.closing,
            earlier_lists=self._lists_to_keep(outcome, needed_lists),
            applied=frozenset(self._applied),
            findings=self._state.findings_with(self._period, problems),
            newcomers=self._state.newcomers + self._newcomers,
            snapshot_names=self._state.snapshot_names,
        )

    def _amend(self, identified: Identified) -> None:
        """Change the opening values, now that the period's newcomers are on the list."""
        rating_list = identified.rating_list
        people = rating_list.people
        published = self._plan.id_scheme.published
        for player in range(identified.listed, len(people)):
            key = person_key(people.name[player])
            newcomer = Newcomer(key=key, id=people.id[player], published_ids=list(published.get(key, ())))
            self._newcomers.append(newcomer)
        if self._plan.merged:
            note_merges(rating_list, Directory(people), self._plan.merged)
        self._apply_sets(rating_list)
        if self._standard:
            self._stood_in = self._standard.fill_in(self._period, identified)

    def _find_player(self, directory: Directory, decision: Decision) -> int | None:
        return decided_player(directory, decision.player, self._plan.printed_ids, self._plan.id_scheme)

    def _sets_due(self) -> list[Decision]:
        """The `set` decisions of this period or an earlier one that have not been applied, oldest first."""
        due = [
            decision
            for decision in self._plan.decisions
            if decision.action == "set"
            and (decision.period <= str(self._period) or decision.holds_throughout)
            and decision.number not in self._applied
        ]
        return sorted(due, key=lambda decision: decision.period)

    def _apply_sets(self, rating_list: RatingList) -> None:
        """Apply those that are due. One for someone who has not appeared yet waits for them."""
        due = self._sets_due()
        if not due:
            return
        directory = Directory(rating_list.people)
        for decision in due:
            player = self._find_player(directory, decision)
            if player is None:
                continue
            self._applied.add(decision.number)
            try:
                self._refuse_to_change_published_id(rating_list.people.id[player], decision)
                set_value(rating_list, player, decision.value)
            except OptionError as fault:
                self._stale.append(decision.stale(str(fault).rstrip(".")))
            if set_affects(decision) is Affects.IDENTITY:
                directory = Directory(rating_list.people)

    def _refuse_to_change_published_id(self, player_id: str, decision: Decision) -> None:
        field, value = decision.assignment
        published_ids = self._plan.id_scheme.reserved
        if field == "id" and player_id in published_ids and value not in published_ids:
            raise OptionError("A published id is never changed. Set fide_id or aliases instead")

    def _add_adjustments(self, prepared: Prepared) -> dict[Decision, int]:
        """Hand the period's `adjust` decisions to the rules. Returns the player of each that has one."""
        due = [
            decision
            for decision in self._plan.decisions
            if decision.action == "adjust" and decision.period == str(self._period)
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
                self._stale.append(self._nothing_to_adjust(decision))
            else:
                prepared.adjustment[player] += float(decision.value)
                adjusted[decision] = player
        return adjusted

    def _nothing_to_adjust(self, decision: Decision) -> Finding:
        return decision.stale(f"the player has no rating in {self._period}")

    def _use_earlier_lists(self, prepared: Prepared, list_month: Array) -> None:
        """Give each game of an event that started in an earlier period the ratings then in force."""
        games = prepared.games
        players = prepared.identified.rating_list.players
        given = games.given.copy()
        has_stand_in = (players.standard_rating > 0) & (self._plan.book.rules.settings["list"] != "standard")
        if self._state.earlier_lists:
            for month in np.unique(list_month[list_month < self._period.month]).tolist():
                then = self._list_in_force(month)
                # As `Played.given` has it: 0 for a player who was unrated then, and NaN for one who is
                # taken as they are now, having joined since or having a standard rating to stand in.
                ratings = blanks(len(players))
                ratings[: len(then)] = np.nan_to_num(then)
                ratings[(ratings == 0) & has_stand_in] = np.nan
                sides = (list_month == month) & np.isnan(given) & ~players.guest[games.player]
                given[sides] = ratings[games.player[sides]]
        games.given = given

    def _list_in_force(self, month: int) -> Array:
        """The ratings in force in a month. Before the book's first period, they are its opening ones."""
        lists = self._state.earlier_lists
        return lists[max((start for start in lists if start <= month), default=min(lists))]

    def _lists_to_keep(self, outcome: Outcome, needed_lists: set[int]) -> dict[int, Array]:
        """The lists of this period, of the one before, and of those that later events will ask for."""
        if not self._plan.book.rules.system.uses_list_at_start:
            return {}
        opening = outcome.rated.system.old
        lists = {}
        for month, ratings in self._state.earlier_lists.items():
            if month in needed_lists or month >= self._period.previous.month:
                # Those who have joined since stand in it as they first opened.
                lists[month] = np.append(ratings, opening[len(ratings) :])
        lists[self._period.month] = opening
        return lists
