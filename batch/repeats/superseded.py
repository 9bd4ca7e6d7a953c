"""A file that repeats another's games and adds more, as a league's does, supersedes it."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from batch.model.arrays import Array, groups
from batch.model.days import UNDATED
from batch.model.findings import Finding, count, note, warning
from batch.model.tables import Tables
from batch.repeats.overlap import PairingFingerprints, holders, match
from batch.repeats.thresholds import GAMES_BEYOND_CHANCE

#: From this many games with no dates, a copy with a few results changed is still a copy.
_ENOUGH = 8
#: From this many, games that two files share are worth a question.
_SUSPICIOUS = 3


class _Pair:
    """How far a newer event repeats an older one."""

    def __init__(
        self, tables: Tables, keys: PairingFingerprints, old: int, new: int, games_of: dict[int, Array]
    ) -> None:
        self.old, self.new, self.successor = tables.events[old], tables.events[new], new
        before, after = games_of[old][keys.played[games_of[old]]], games_of[new]
        found = match(keys.take(before), keys.take(after))
        #: The games that both have, in the older event and in the newer.
        self.before, self.after = before[found >= 0], after[found[found >= 0]]
        self.size, self.added = len(before), int(keys.played[after].sum()) - len(before)
        self.same = int((keys.result[self.before] == keys.result[self.after]).sum())
        self.dated = bool((keys.day[before] != UNDATED).all())
        self.same_days = self.dated or (self.new.start <= self.old.end and self.old.start <= self.new.end)

        # A long list with no rounds or dates holds a short one's games by chance, but not in their order.
        mine, theirs = keys.result[before], keys.result[after[keys.played[after]]]
        in_order = any(np.array_equal(mine, run) for run in (theirs[: self.size], theirs[-self.size :]))
        self.placed = in_order or self.new.crosstable or bool(keys.round[before].all())

    def supersedes(self) -> bool:
        if self.same < self.size:
            few_changed = self.size - self.same <= max(1, self.size // 10)
            return self.added > 0 and few_changed and self.size >= (3 if self.dated else _ENOUGH)
        if self.added:
            return self.same_days or (self.size > 1 and self.new.end >= self.old.end)
        return self.same_days or self.size >= _ENOUGH

    def is_suspicious(self) -> bool:
        """A respelt name takes games out of a copy, but few of those that remain have another result."""
        return self.same >= max(_SUSPICIOUS, self.size / 2, 0.75 * len(self.before))

    @property
    def _if_different(self) -> str:
        where = f'[files."{self.old.source.file.removeprefix("events/")}"]'
        return f"If they are different events, put supersede = false under {where} in elobatch.toml."

    def doubt(self) -> Finding:
        message = f"{self.same} of its {self.size} games stand in {self.new.key} too. Both files are rated."
        return warning(
            "maybe-resent", self.old.source.place(), message, self._if_different, event=self.old.key
        )

    def finding(self) -> Finding:
        place = self.old.source.place()
        added = f" and adds {self.added}" if self.added else ""
        message = f"{self.new.key} repeats its {count(self.size, 'game')}{added}"
        if self.same < self.size:
            message += f", but {self.size - self.same} changed or gone. It supersedes this file."
            return warning("superseded", place, message, self._if_different)
        message += ", and supersedes it."
        one_league = self.added and self.old.title and self.old.title == self.new.title
        if self.dated or (self.placed and self.size >= (_ENOUGH if one_league else GAMES_BEYOND_CHANCE)):
            return note("superseded", place, message)
        return warning("superseded", place, message, self._if_different)

    def hand_on(self, tables: Tables, keys: PairingFingerprints) -> None:
        """A repeated game with no date of its own keeps that of the first file that had it."""
        games = tables.games
        first = np.where(games.day[self.before] == UNDATED, self.old.end, games.day[self.before])
        earlier = (keys.day[self.after] == UNDATED) & (
            first < np.minimum(games.day[self.after], self.new.end)
        )
        games.day[self.after[earlier]] = first[earlier]
        keys.inherit(self.after, keys.take(self.before))
        successor = tables.events[self.successor]
        tables.events[self.successor] = replace(successor, start=min(successor.start, self.old.start))


def supersede(
    tables: Tables, keys: PairingFingerprints, allowed: Callable[[str], bool]
) -> tuple[dict[int, int], list[Finding]]:
    """The successor of each superseded event. `tables` and `keys` gain what the earlier files knew."""
    games, events = tables.games, tables.events
    games_of, sizes = groups(games.event), np.bincount(games.event[keys.played], minlength=len(events))

    def rank(event: int) -> tuple[int, int]:
        """Of two equal copies the earlier one stands."""
        return sizes[event], -event

    best: dict[int, _Pair] = {}
    doubtful: dict[int, _Pair] = {}
    candidates = [pair for pair in holders(keys, games.event, keys, games.event) if pair[0] != pair[1]]
    for old, new in sorted(candidates, key=lambda pair: rank(pair[1]), reverse=True):
        files = events[old].source.file, events[new].source.file
        if old not in best and rank(new) > rank(old) and files[0] != files[1] and all(map(allowed, files)):
            pair = _Pair(tables, keys, old, new, games_of)
            if pair.supersedes():
                best[old] = pair
            elif pair.is_suspicious() and new not in best:
                doubtful.setdefault(old, pair)
    # The earliest telling is handed on last, so that it stands; and again, for a chain of near copies.
    for old in [*sorted(best, key=rank), *sorted(best, key=rank, reverse=True)]:
        best[old].hand_on(tables, keys)
    successors = {old: pair.successor for old, pair in best.items()}
    for old in sorted(successors, key=rank, reverse=True):
        successors[old] = successors.get(successors[old], successors[old])
    findings = [best[old].finding() for old in sorted(best)]
    for old, pair in sorted(doubtful.items()):
        if old not in best and pair.successor not in best:
            # Of two that are equally long, the later one is the correction.
            turned = not pair.added and _Pair(tables, keys, pair.successor, old, games_of)
            findings.append((turned or pair).doubt())
    return successors, findings
