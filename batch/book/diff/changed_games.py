"""Which of a period's games differ from those that were published, and whose doing each is."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from batch.book.diff.changed_inputs import Changes
from batch.book.diff.spread import OPENING, Cause, steps_of
from batch.book.published.records import Snapshot
from batch.book.published.snapshots import whole
from batch.model.arrays import Array, groups, occurrences, row_hash
from batch.model.results import Status
from batch.repeats.fingerprints import game_fingerprints, text_fingerprints

#: The fields of `set`, folded, that say who someone is.
_IDENTITY = ("id", "fideid", "name", "aliases", "club")


def _numbered(keys: Array) -> Array:
    return row_hash(keys, occurrences(keys))


def _both_sides(block: Snapshot, column: Array) -> Array:
    """One number for a column of two rows, whichever player stands first."""
    player = text_fingerprints(block["ids"].tolist())[block["player"]]
    marks: Array = row_hash(player[0], whole(column[0])) + row_hash(player[1], whole(column[1]))
    return marks


@dataclass
class _Side:
    """A period's pairings, then or now, beside those of the other time."""

    month: int
    block: Snapshot
    step: Array  # where each stands among the present steps
    refiled: Array  # the files of the other time do not have it so


class GameChanges:
    def __init__(self, changes: Changes) -> None:
        self.changes, self.book = changes, changes.plan.book

    def _as_rated(self, block: Snapshot) -> Array:
        """A number for each pairing, from all of it that the book's rules and mode can feel."""
        rules = self.book.rules
        player = text_fingerprints(block["ids"].tolist())[block["player"]]
        parts = [
            game_fingerprints(player, block["points"]),
            block["status"],
            _both_sides(block, block["brought"]),
        ]
        if rules.mode == "sequential":
            parts += [block["rated_on"], block["round"]]
        elif rules.mode == "per-event":
            parts.append(block["event_ends"][block["event"]])
        if rules.settings.get("white_advantage"):
            parts.append(player[0] * block["coloured"])
        return row_hash(*parts, block["list_month"])

    def _unmatched(self, block: Snapshot, other: Snapshot | None) -> Array:
        """The played games that the other time lacks. Of two alike, it is the one in another event."""
        left: Array = block["status"] == Status.PLAYED
        if other is None:
            return left
        marks, free = [self._as_rated(each) for each in (block, other)], other["status"] == Status.PLAYED
        events = [text_fingerprints(each["events"].tolist())[each["event"]] for each in (block, other)]
        for own, theirs in ([row_hash(*pair) for pair in zip(marks, events, strict=True)], marks):
            mine, others = _numbered(own[left]), _numbered(theirs[free])
            left[left], free[free] = ~np.isin(mine, others), ~np.isin(others, mine)
        return left

    def touches(self, month: int, then: Snapshot | None, now: Snapshot | None) -> Iterator[Cause]:
        for block, other in ((now, then), (then, now)):
            if block is None:
                continue
            changed = self._unmatched(block, other)
            if other is not None and self.book.values["standard_book"]:
                yield from self._stand_ins(month, block, other)
            if not changed.any():
                continue
            filed = [
                _numbered(row_hash(each["result"], each["day"]))
                for each in (block, other)
                if each is not None
            ]
            refiled = ~np.isin(filed[0], filed[1] if other is not None else [])
            side = _Side(month, block, self._steps(block, now), refiled)
            for event in np.unique(block["event"][changed]).tolist():
                yield from self._of_event(
                    side, str(block["events"][event]), changed & (block["event"] == event)
                )

    def _steps(self, block: Snapshot, now: Snapshot | None) -> Array:
        """A game that is still there keeps its step. One that is gone comes before those of its day."""
        mode = self.book.rules.mode
        if now is None or not len(now["event"]):
            return np.zeros(len(block["event"]), int)
        steps = steps_of(now, mode)
        if block is now or mode == "simultaneous":
            return steps if block is now else np.zeros(len(block["event"]), int)
        if mode == "per-event":
            before = np.searchsorted(now["event_ends"], block["event_ends"][block["event"]]) - 1
        else:
            before = np.searchsorted(now["rated_on"], block["rated_on"]) - 1
        was, has = (pd.Index(_numbered(row_hash(each["pair"], each["rated_on"]))) for each in (block, now))
        at = has.get_indexer(was)
        return np.where(at < 0, before, steps[at])

    def _stand_ins(self, month: int, block: Snapshot, other: Snapshot) -> Iterator[Cause]:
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
            yield Cause("the standard book's ratings", month, OPENING, ids)

    def _of_event(self, side: _Side, key: str, changed: Array) -> Iterator[Cause]:
        """A game is its file's doing where the files differ in it, or no decision accounts for it."""
        block, decided, moved = side.block, np.zeros(len(changed), bool), False
        for decision, cause in self.changes.decisions:
            if decision.action in ("void", "date"):
                if self.changes.fits(decision, key):
                    moved = True
                    yield from _touches(cause, side, changed)
                continue
            is_about_who = decision.action in ("merge", "separate") or decision.assignment[0] in _IDENTITY
            if not is_about_who and decision.action != "correct":
                continue
            ids = self.changes.ids_of(decision)
            named = np.isin(block["ids"], ids)[block["player"]]
            if is_about_who:
                games = changed & ~side.refiled & named.any(axis=0)
            else:
                # A file that has been renamed since is not known by the decision's name for it.
                games = changed & named.all(axis=0) & (~side.refiled | self.changes.fits(decision, key))
            decided |= games
            yield from _touches(cause, side, games, ids)
        left = changed & (side.refiled | ~decided)
        causes = self.changes.file_causes(key)
        if not causes and not moved and self.changes.list_cause:
            causes = [self.changes.list_cause]
        for cause in causes:
            yield from _touches(cause, side, left)


def _touches(cause: str, side: _Side, games: Array, named: list[str] | None = None) -> Iterator[Cause]:
    """If the cause names players, it is direct only for them."""
    block, at = side.block, np.flatnonzero(games)
    for step, rows in groups(side.step[at] + 1).items():
        ids = block["ids"][np.unique(block["player"][:, at[rows]])].tolist()
        yield Cause(cause, side.month, step - 1, [own for own in ids if named is None or own in named])
        yield Cause(cause, side.month, step - 1, ids, direct=False)
    # A newcomer's printed rating is the one that all their opponents of the period meet.
    brought = block["player"][:, at][block["brought"][:, at] > 0]
    if named is None and len(brought):
        yield Cause(cause, side.month, OPENING, block["ids"][np.unique(brought)].tolist())
