"""A file that repeats another's games and adds more, as a league's does, supersedes it."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from batch.book.pairing_keys import Keys, holders, match
from batch.checks.repeats import TELLING
from batch.columns import Array, groups
from batch.days import UNDATED
from batch.findings import Finding, count, note, warning
from batch.tables import Tables

#: From this many games, a copy with a few results changed is still a copy.
_ENOUGH = 8


class _Pair:
    """How far a newer event repeats an older one."""

    def __init__(self, tables: Tables, keys: Keys, old: int, new: int, games_of: dict[int, Array]) -> None:
        self.old, self.new, self.successor = tables.events[old], tables.events[new], new
        self.before, after = games_of[old][keys.played[games_of[old]]], games_of[new]
        found = match(keys.take(self.before), keys.take(after))
        self.after = np.where(found < 0, -1, after[found])
        self.size, self.added = len(self.before), int(keys.played[after].sum()) - len(self.before)
        self.changed = int(((found < 0) | (keys.result[self.after] != keys.result[self.before])).sum())
        self.dated = bool((keys.day[self.before] != UNDATED).all())

    def supersedes(self) -> bool:
        same_days = self.dated or (self.new.start <= self.old.end and self.old.start <= self.new.end)
        if self.changed:
            return (
                self.added > 0
                and self.size >= (3 if self.dated else _ENOUGH)
                and self.changed <= max(1, self.size // 10)
            )
        if self.added:
            return same_days or (self.size > 1 and self.new.end >= self.old.end)
        return same_days or self.size >= _ENOUGH

    def finding(self) -> Finding:
        place = self.old.source.place()
        message = f"{self.new.key} repeats its {count(self.size, 'game')}" + f" and adds {self.added}" * (
            self.added > 0
        )
        remedy = (
            f'If they are different events, put supersede = false under [files."{self.old.source.file}"] in '
            "the settings."
        )
        if not self.supersedes():
            message = (
                f"{self.size - self.changed} of its {self.size} games stand in {self.new.key} too. "
                "Both files are rated."
            )
            return warning("sent-twice", place, message, "If one replaces the other, void the older one.")
        if self.changed:
            return warning(
                "superseded",
                place,
                f"{message}, but {self.changed} changed or gone. It supersedes this file.",
                remedy,
            )
        sure = self.dated or self.size >= TELLING or (self.old.title and self.old.title == self.new.title)
        return (
            note("superseded", place, f"{message}, and supersedes it.")
            if sure
            else warning("superseded", place, f"{message}, and supersedes it.", remedy)
        )


def supersede(
    tables: Tables, keys: Keys, allowed: Callable[[str], bool]
) -> tuple[dict[int, int], list[Finding]]:
    """The successor of each superseded event.

    In `tables`, a repeated game with no date gets its first file's.
    """
    games, events = tables.games, tables.events
    games_of, sizes = groups(games.event), np.bincount(games.event[keys.played], minlength=len(events))
    best: dict[int, _Pair] = {}
    findings = []
    # Of two equal copies the earlier one stands.
    for old, new in sorted(
        holders(keys, games.event, keys, games.event), key=lambda pair: (sizes[pair[1]], -pair[1])
    ):
        files = events[old].source.file, events[new].source.file
        if (sizes[new], -new) > (sizes[old], -old) and files[0] != files[1] and all(map(allowed, files)):
            pair = _Pair(tables, keys, old, new, games_of)
            if pair.supersedes():
                best[old] = pair
            elif (
                pair.added > 0
                and (pair.after >= 0).all()
                and pair.size - pair.changed >= max(3, 0.75 * pair.size)
            ):
                findings.append(pair.finding())
    for old in sorted(best, key=lambda old: sizes[old]):
        pair = best[old]
        found = pair.after >= 0
        first = np.where(games.day[pair.before] == UNDATED, pair.old.end, games.day[pair.before])[found]
        at = pair.after[found]
        earlier = (keys.day[at] == UNDATED) & (first < np.minimum(games.day[at], pair.new.end))
        games.day[at[earlier]] = first[earlier]
        events[pair.successor] = replace(
            events[pair.successor], start=min(events[pair.successor].start, pair.old.start)
        )
        findings.append(pair.finding())
    successors = {old: pair.successor for old, pair in best.items()}
    for old in sorted(successors, key=lambda old: (-sizes[old], old)):
        successors[old] = successors.get(successors[old], successors[old])
    return successors, findings
