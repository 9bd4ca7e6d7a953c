"""What has changed in a book's inputs since a list was published, and which players each change touches."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from batch.book.blocks import opening_block, whole
from batch.book.decisions import Decision
from batch.book.event_decisions import names_key
from batch.book.plan import Plan
from batch.book.player_decisions import apart_id
from batch.book.reach import CLOSING, OPENING, Touch, steps_of
from batch.book.record import Block, Record
from batch.columns import Array, groups, mix, occurrences
from batch.days import Period
from batch.game_keys import game_keys, numbers_of
from batch.identity.directory import Directory
from batch.names import fold, id_key
from batch.results import Status
from batch.views.lookup import split_label

#: The fields of `set`, folded: those that say who someone is, those that opponents are rated against, and
#: those that only a player's own change depends on.
_IDENTITY = ("id", "fideid", "name", "aliases", "club")
_SEEN = ("rating", "rd", "guest", "startrating", "standardrating")
_OWN = ("games", "k", "peak", "floor", "history", "wins", "draws", "events", "pool", "volatility")
_AGE = ("birthyear", "birthdate")
_NOT_ARITHMETIC = ("time_control",)


def _numbered(keys: Array) -> Array:
    return mix(keys, occurrences(keys))


def _both_sides(block: Block, column: Array) -> Array:
    """One number for a column of two rows, whichever player stands first."""
    player = numbers_of(block["ids"].tolist())[block["player"]]
    marks: Array = mix(player[0], whole(column[0])) + mix(player[1], whole(column[1]))
    return marks


def _only_in(decisions: list[Decision], others: list[Decision]) -> Iterator[Decision]:
    """By content, since rows may be numbered afresh. The same decision twice counts twice."""
    left = Counter(each.content for each in others)
    for decision in decisions:
        left[decision.content] -= 1
        if left[decision.content] < 0:
            yield decision


@dataclass
class _Side:
    """A period's pairings, then or now, beside those of the other time."""

    month: int
    block: Block
    step: Array  # where each stands among the present steps
    refiled: Array  # the files of the other time do not have it so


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

    def _ids(self, decision: Decision) -> list[str]:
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

    def of_the_settings(self, first: int) -> Iterator[Touch]:
        before, settings = self.then.settings, self.plan.book.rating_settings()
        keys = [key for key in settings if key in before and key not in _NOT_ARITHMETIC]
        for key in keys if settings["rules"] == before["rules"] else ["rules"]:
            if before[key] != settings[key]:
                then, now = (each[key].replace("null", "none") or "none" for each in (before, settings))
                yield Touch(f"setting {key}: {then} to {now}", first, OPENING, None)

    def of_the_list(self, first: int) -> Iterator[Touch]:
        rules = self.plan.book.rules
        blocks = self.plan.published.block(self.record.opening), opening_block(self.plan.who.roster)
        was, has = ({*zip(block["ids"].tolist(), block["marks"].tolist(), strict=True)} for block in blocks)
        changed = {own for own, _ in was ^ has}
        for decision, cause in self.decisions:
            month = max(Period.parse(decision.period).month, first) if decision.period else first
            field = decision.assignment[0]
            if decision.action == "merge" and (merged := changed.intersection(self._ids(decision))):
                yield Touch(cause, first, OPENING, self._ids(decision))
                changed -= merged
            elif decision.action == "adjust":
                yield Touch(cause, month, CLOSING, self._ids(decision))
            elif field in _SEEN + _OWN or (field in _AGE and rules.system.uses_age(rules)):
                unseen = field not in _SEEN and rules.mode == "simultaneous" and rules.system.has_k
                yield Touch(cause, month, CLOSING if unseen else OPENING, self._ids(decision))
        if self.list_cause:
            yield Touch(self.list_cause, first, OPENING, sorted(changed))

    def loosely(self, month: int, blocks: list[Block]) -> Iterator[Touch]:
        """Any changed input that meets a player at all, for a difference that nothing closer explains."""
        for decision, cause in self.decisions:
            yield Touch(cause, month, OPENING, self._ids(decision))
        for block in blocks:
            for event, games in groups(block["event"]).items():
                key, players = str(block["events"][event]), np.unique(block["player"][:, games])
                decided = [
                    cause for each, cause in self.decisions if not each.player and self._fits(each, key)
                ]
                for cause in filter(None, [self._file_cause(key), *decided]):
                    yield Touch(cause, month, OPENING, block["ids"][players].tolist())

    def _fits(self, decision: Decision, key: str) -> bool:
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

    def _any_file_cause(self, key: str) -> list[str]:
        """A later copy answers for the file that it replaces, and a file for the event that it joined."""
        if cause := self._file_cause(self.plan.superseded.get(key, key)):
            return [cause]
        tables = self.plan.tables
        events = [at for at, event in enumerate(tables.events) if event.key == key]
        sources = np.unique(tables.games.source[np.isin(tables.games.event, events)]).tolist()
        files = [tables.sources[at].file for at in sources]
        files += [old for old, new in self.plan.superseded.items() if new == key]
        return [cause for cause in map(self._file_cause, files) if cause]

    def _as_rated(self, block: Block) -> Array:
        """A number for each pairing, from all of it that the book's rules and mode can feel."""
        rules = self.plan.book.rules
        player = numbers_of(block["ids"].tolist())[block["player"]]
        parts = [game_keys(player, block["points"]), block["status"], _both_sides(block, block["brought"])]
        if rules.mode == "sequential":
            parts += [block["rated_on"], block["round"]]
        elif rules.mode == "per-event":
            parts.append(block["event_ends"][block["event"]])
        if rules.settings.get("white_advantage"):
            parts.append(player[0] * block["coloured"])
        return mix(*parts, block["list_month"])

    def _unmatched(self, block: Block, other: Block | None) -> Array:
        """The played games that the other time lacks. Of two alike, it is the one in another event."""
        left: Array = block["status"] == Status.PLAYED
        if other is None:
            return left
        marks, free = [self._as_rated(each) for each in (block, other)], other["status"] == Status.PLAYED
        events = [numbers_of(each["events"].tolist())[each["event"]] for each in (block, other)]
        for own, theirs in ([mix(*pair) for pair in zip(marks, events, strict=True)], marks):
            mine, others = _numbered(own[left]), _numbered(theirs[free])
            left[left], free[free] = ~np.isin(mine, others), ~np.isin(others, mine)
        return left

    def of_games(self, month: int, then: Block | None, now: Block | None) -> Iterator[Touch]:
        for block, other in ((now, then), (then, now)):
            if block is None:
                continue
            changed = self._unmatched(block, other)
            if other is not None and self.plan.book.values["standard_book"]:
                yield from self._stand_ins(month, block, other)
            if not changed.any():
                continue
            filed = [
                _numbered(mix(each["result"], each["day"])) for each in (block, other) if each is not None
            ]
            refiled = ~np.isin(filed[0], filed[1] if other is not None else [])
            side = _Side(month, block, self._steps(block, now), refiled)
            for event in np.unique(block["event"][changed]).tolist():
                yield from self._of_event(
                    side, str(block["events"][event]), changed & (block["event"] == event)
                )

    def _steps(self, block: Block, now: Block | None) -> Array:
        """A game that is still there keeps its step. One that is gone comes before those of its day."""
        mode = self.plan.book.rules.mode
        if now is None or not len(now["event"]):
            return np.zeros(len(block["event"]), int)
        steps = steps_of(now, mode)
        if block is now or mode == "simultaneous":
            return steps if block is now else np.zeros(len(block["event"]), int)
        if mode == "per-event":
            before = np.searchsorted(now["event_ends"], block["event_ends"][block["event"]]) - 1
        else:
            before = np.searchsorted(now["rated_on"], block["rated_on"]) - 1
        was, has = (pd.Index(_numbered(mix(each["pair"], each["rated_on"]))) for each in (block, now))
        at = has.get_indexer(was)
        return np.where(at < 0, before, steps[at])

    def _stand_ins(self, month: int, block: Block, other: Block) -> Iterator[Touch]:
        was, has = (
            dict(
                zip(
                    each["ids"][each["player"]].ravel().tolist(),
                    each["stand_in"].ravel().tolist(),
                    strict=True,
                )
            )
            for each in (block, other)
        )
        if ids := [own for own, rating in was.items() if has.get(own, rating) != rating]:
            yield Touch("the standard book's ratings", month, OPENING, ids)

    def _of_event(self, side: _Side, key: str, changed: Array) -> Iterator[Touch]:
        """A game is its file's doing where the files differ in it, or no decision accounts for it."""
        block, decided, moved = side.block, np.zeros(len(changed), bool), False
        for decision, cause in self.decisions:
            if decision.action in ("void", "date"):
                if self._fits(decision, key):
                    moved = True
                    yield from _touches(cause, side, changed)
                continue
            is_about_who = decision.action in ("merge", "separate") or decision.assignment[0] in _IDENTITY
            if not is_about_who and decision.action != "correct":
                continue
            ids = self._ids(decision)
            named = np.isin(block["ids"], ids)[block["player"]]
            if is_about_who:
                games = changed & ~side.refiled & named.any(axis=0)
            else:
                # A file that has been renamed since is not known by the decision's name for it.
                games = changed & named.all(axis=0) & (~side.refiled | self._fits(decision, key))
            decided |= games
            yield from _touches(cause, side, games, ids)
        left = changed & (side.refiled | ~decided)
        causes = self._any_file_cause(key)
        if not causes and not moved and self.list_cause:
            causes = [self.list_cause]
        for cause in causes:
            yield from _touches(cause, side, left)


def _touches(cause: str, side: _Side, games: Array, named: list[str] | None = None) -> Iterator[Touch]:
    """If the cause names players, it is direct only for them."""
    block, at = side.block, np.flatnonzero(games)
    for step, rows in groups(side.step[at] + 1).items():
        ids = block["ids"][np.unique(block["player"][:, at[rows]])].tolist()
        yield Touch(cause, side.month, step - 1, [own for own in ids if named is None or own in named])
        yield Touch(cause, side.month, step - 1, ids, direct=False)
    # A newcomer's printed rating is the one that all their opponents of the period meet.
    brought = block["player"][:, at][block["brought"][:, at] > 0]
    if named is None and len(brought):
        yield Touch(cause, side.month, OPENING, block["ids"][np.unique(brought)].tolist())
