"""What has changed in a book's inputs since a list was published, and which players each change touches."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from batch.book.decisions.decision import Decision
from batch.book.decisions.merge_separate import apart_id
from batch.book.decisions.void_date import names_key
from batch.book.diff.spread import CLOSING, OPENING, Cause
from batch.book.published.records import Record, Snapshot
from batch.book.published.snapshots import opening_block
from batch.book.replay.plan import Plan
from batch.identity.directory import Directory
from batch.model.arrays import groups
from batch.model.days import Period
from batch.model.names import fold, id_key, split_label

#: The fields of `set`, folded, that opponents are rated against, and those that only one's own change needs.
_SEEN = ("rating", "rd", "guest", "startrating", "standardrating")
_OWN = ("games", "k", "peak", "floor", "history", "wins", "draws", "events", "pool", "volatility")
_AGE = ("birthyear", "birthdate")
_NOT_ARITHMETIC = ("time_control",)


def _only_in(decisions: list[Decision], others: list[Decision]) -> Iterator[Decision]:
    """By content, since rows may be numbered afresh. The same decision twice counts twice."""
    left = Counter(each.content for each in others)
    for decision in decisions:
        left[decision.content] -= 1
        if left[decision.content] < 0:
            yield decision


class Changes:
    def __init__(self, plan: Plan, record: Record, directories: list[Directory]) -> None:
        self.plan, self.record, self.then, self.directories = plan, record, record.inputs, directories
        self.decisions = [(each, str(each)) for each in _only_in(plan.decisions, self.then.decisions)]
        self.decisions += [(each, f"{each} undone") for each in _only_in(self.then.decisions, plan.decisions)]
        lists = [
            {file: mark for file, mark in files.items() if not file.startswith("events/")}
            for files in (plan.files, self.then.files)
        ]
        self.list_cause = f"changed file {next(iter(lists[0] or lists[1]))}" if lists[0] != lists[1] else ""

    def ids_of(self, decision: Decision) -> list[str]:
        """Every id that the decision's players have or had."""
        ids = set()
        for name, player_id in map(split_label, filter(None, (decision.player, decision.other))):
            for people in self.directories:
                found = people.by_id[id_key(player_id or name)]
                if not found or decision.other:
                    found = found + people.by_name[fold(name)]
                ids |= {people.ids[at] for at in found}
            if decision.action == "separate":
                ids.add(apart_id(name, self.plan.who.scheme))
        return sorted(ids)

    def of_the_settings(self, first: int) -> Iterator[Cause]:
        before, settings = self.then.settings, self.plan.book.rating_settings()
        keys = [key for key in settings if key in before and key not in _NOT_ARITHMETIC]
        for key in keys if settings["rules"] == before["rules"] else ["rules"]:
            if before[key] != settings[key]:
                then, now = (each[key].replace("null", "none") or "none" for each in (before, settings))
                yield Cause(f"setting {key}: {then} to {now}", first, OPENING, None)

    def of_the_list(self, first: int) -> Iterator[Cause]:
        rules = self.plan.book.rules
        blocks = self.plan.published.block(self.record.opening), opening_block(self.plan.who.rating_list)
        was, has = ({*zip(block["ids"].tolist(), block["marks"].tolist(), strict=True)} for block in blocks)
        changed = {own for own, _ in was ^ has}
        for decision, cause in self.decisions:
            month = max(Period.parse(decision.period).month, first) if decision.period else first
            field = decision.assignment[0]
            if decision.action == "merge" and (merged := changed.intersection(self.ids_of(decision))):
                yield Cause(cause, first, OPENING, self.ids_of(decision))
                changed -= merged
            elif decision.action == "adjust":
                yield Cause(cause, month, CLOSING, self.ids_of(decision))
            elif field in _SEEN + _OWN or (field in _AGE and rules.system.uses_age(rules)):
                unseen = field not in _SEEN and rules.mode == "simultaneous" and rules.system.has_k
                yield Cause(cause, month, CLOSING if unseen else OPENING, self.ids_of(decision))
        if self.list_cause:
            yield Cause(self.list_cause, first, OPENING, sorted(changed))

    def loosely(self, month: int, blocks: list[Snapshot]) -> Iterator[Cause]:
        """Any changed input that meets a player at all, for a difference that nothing closer explains."""
        for decision, cause in self.decisions:
            yield Cause(cause, month, OPENING, self.ids_of(decision))
        for block in blocks:
            for event, games in groups(block["event"]).items():
                key, players = str(block["events"][event]), np.unique(block["player"][:, games])
                decided = [
                    cause for each, cause in self.decisions if not each.player and self.fits(each, key)
                ]
                for cause in filter(None, [self._file_cause(key), *decided]):
                    yield Cause(cause, month, OPENING, block["ids"][players].tolist())

    def fits(self, decision: Decision, key: str) -> bool:
        keys = [key, *(old for old, new in self.plan.superseded.items() if new == key)]
        fitted = self.plan.fitted.get(decision.number) if decision in self.plan.decisions else None
        return any(names_key(decision.event, each) for each in keys) or bool(fitted and key in fitted.events)

    def _file_cause(self, key: str) -> str:
        files = self.then.files, self.plan.files
        file = next(
            (name for name in (key, key.partition("#")[0]) if name in files[0] or name in files[1]), ""
        )
        file = file or key.rpartition("#")[0]
        then, now = (each.get(file) for each in files)
        return (
            ""
            if then == now
            else f"{'late' if then is None else 'removed' if now is None else 'changed'} file {file}"
        )

    def file_causes(self, key: str) -> list[str]:
        """A later copy answers for the file that it replaces, and a file for the event that it joined."""
        if cause := self._file_cause(self.plan.superseded.get(key, key)):
            return [cause]
        tables = self.plan.tables
        events = [at for at, event in enumerate(tables.events) if event.key == key]
        sources = np.unique(tables.games.source[np.isin(tables.games.event, events)]).tolist()
        files = [tables.sources[at].file for at in sources]
        files += [old for old, new in self.plan.superseded.items() if new == key]
        return [cause for cause in map(self._file_cause, files) if cause]
