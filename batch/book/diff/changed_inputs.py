"""What has changed in a book's inputs since a list was published, and which players each change meets."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from batch.book.diff.spread import CLOSING, OPENING, Cause
from batch.book.published.records import Record, Snapshot
from batch.book.published.snapshots import changed_ids, opening_block
from batch.book.replay.changed_book import list_files
from batch.book.replay.eras import changed_settings, settings_in
from batch.book.replay.plan import BookPlan
from batch.decisions.event_names import file_of, names_key
from batch.decisions.set_value import is_for_another_list, set_affects
from batch.identity.directory import Directory
from batch.identity.register import apart_id
from batch.model.arrays import groups
from batch.model.days import Period
from batch.model.decision import Decision
from batch.model.list_columns import Affects
from batch.model.names import fold, id_key, split_label


class ChangedInputs:
    """The settings, the opening list, the decisions and the files, now and as a record has them."""

    def __init__(
        self, plan: BookPlan, record: Record, directories: list[Directory], with_reasons: bool
    ) -> None:
        """`directories` are those of the present list and of the published one."""
        self.plan = plan
        self._record = record
        self._then = record.inputs
        self._directories = directories
        self._files = {*plan.files, *self._then.files}

        #: The words for each decision that has been made or undone since.
        self.decisions: dict[Decision, str] = {}
        for decision in _only_in(plan.decisions, self._then.decisions):
            reason = f', for the reason "{decision.reason}"' if with_reasons and decision.reason else ""
            self.decisions[decision] = f"{decision}{reason}"
        for decision in _only_in(self._then.decisions, plan.decisions):
            self.decisions[decision] = f"{decision} undone"

        list_now = list_files(plan.files)
        list_then = list_files(self._then.files)
        #: The words for a change to the opening list, or None if its file is as it was.
        self.list_change: str | None = None
        if list_now != list_then:
            self.list_change = f"changed file {next(iter(list_now or list_then))}"

    def setting_causes(self, first: Period) -> Iterator[Cause]:
        """A cause that meets everybody for each changed setting. Another rule set counts as one."""
        period = self._record.period
        then = settings_in(period, self.plan.name, self._then.settings, self._then.decisions)
        now = settings_in(period, self.plan.name, self.plan.book.rating_settings(), self.plan.decisions)
        for change in changed_settings(then, now):
            yield Cause(f"setting {change}", first, OPENING, None)

    def list_causes(self, first: Period) -> Iterator[Cause]:
        """The causes that change the list itself: decisions about players or rules, and its file."""
        in_list = changed_ids(
            self.plan.published.block(self._record.opening), opening_block(self.plan.opening_list)
        )
        for decision, text in self.decisions.items():
            if decision.action == "merge":
                ids = self.ids_of(decision)
                if not in_list.isdisjoint(ids):
                    yield Cause(text, first, OPENING, ids)
                    in_list.difference_update(ids)
            elif (step := self._step_felt_from(decision)) is not None:
                period = max(first, Period.parse(decision.period)) if decision.period else first
                yield Cause(text, period, step, None if decision.action == "rules" else self.ids_of(decision))
        if self.list_change:
            yield Cause(self.list_change, first, OPENING, sorted(in_list))

    def loose_causes(self, period: Period, snapshots: list[Snapshot]) -> Iterator[Cause]:
        """Any changed input that meets a player at all, for a difference that nothing closer explains."""
        for decision, text in self.decisions.items():
            yield Cause(text, period, OPENING, None if decision.action == "answer" else self.ids_of(decision))
        for games in snapshots:
            for event, rows in groups(games["event"]).items():
                key = str(games["events"][event])
                ids = games["ids"][np.unique(games["player"][:, rows])].tolist()
                if file_change := self._file_change(key):
                    yield Cause(file_change, period, OPENING, ids)
                for decision, text in self.decisions.items():
                    if not decision.player and self.is_about(decision, key):
                        yield Cause(text, period, OPENING, ids)

    def ids_of(self, decision: Decision) -> list[str]:
        """Every id that the decision's players have or had."""
        ids: set[str] = set()
        for player in filter(None, (decision.player, decision.other)):
            name, player_id = split_label(player)
            for people in self._directories:
                rows = people.by_id[id_key(player_id or name)]
                if not rows or decision.other:
                    rows = rows + people.by_name[fold(name)]
                ids.update(people.ids[row] for row in rows)
            if decision.action == "separate":
                ids.add(apart_id(name, self.plan.id_scheme))
        return sorted(ids)

    def is_about(self, decision: Decision, key: str) -> bool:
        """Whether a decision names the event with this key, or one whose games are now in it."""
        if any(names_key(decision.event, known_as) for known_as in [key, *self._replaced_by(key)]):
            return True
        return decision in self.plan.decisions and key in self.plan.decided.events_of.get(decision.number, ())

    def file_changes(self, key: str) -> list[str]:
        """The words for each changed file behind an event.

        A later copy answers for the file that it replaces, and a file for the event that it joined.
        """
        if change := self._file_change(self.plan.superseded.get(key, key)):
            return [change]
        tables = self.plan.tables
        events = [number for number, event in enumerate(tables.events) if event.key == key]
        sources = np.unique(tables.games.source[np.isin(tables.games.event, events)])
        files = [tables.sources[source].file for source in sources] + self._replaced_by(key)
        return [change for change in map(self._file_change, files) if change]

    def _step_felt_from(self, decision: Decision) -> int | None:
        """OPENING if the period's opponents can feel a change to the list, and CLOSING if only later ones.

        It is None for any other decision, and for one that moves no rating.
        """
        if is_for_another_list(decision, self.plan.name):
            return None
        if decision.action == "adjust":
            return CLOSING
        if decision.action in ("add", "rules"):
            return OPENING
        rules = self.plan.setup_of(self._record.period).rules
        affects = set_affects(decision)
        if affects is Affects.OPPONENTS:
            return OPENING
        if affects is Affects.OWN_RATING or (affects is Affects.AGE and rules.system.uses_age(rules)):
            opponents_meet_opening_rating = rules.mode == "simultaneous" and rules.system.has_k
            return CLOSING if opponents_meet_opening_rating else OPENING
        return None

    def _replaced_by(self, key: str) -> list[str]:
        """The keys of the superseded or renamed events whose games are now in this one."""
        return [old for old, new in self.plan.superseded.items() if new == key]

    def _file_change(self, key: str) -> str | None:
        """The words for what has happened to an event's file, or None if it is as it was."""
        file = file_of(key, self._files)
        then = self._then.files.get(file)
        now = self.plan.files.get(file)
        if then == now:
            return None
        if then is None:
            return f"late file {file}"
        return None if now is None else f"changed file {file}"


def _only_in(decisions: list[Decision], others: list[Decision]) -> Iterator[Decision]:
    """The decisions that `others` lacks. The same decision twice counts twice.

    They are compared by content, since rows may be numbered afresh.
    """
    unmatched = Counter(decision.content for decision in others)
    for decision in decisions:
        if unmatched[decision.content]:
            unmatched[decision.content] -= 1
        else:
            yield decision
