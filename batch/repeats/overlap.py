"""A game is known by its two players, its round and its occurrence, never by its row or its file's name."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from batch.model.arrays import Array, Columns, occurrences, row_hash
from batch.model.results import Status
from batch.model.tables import Tables
from batch.repeats.fingerprints import entry_fingerprints, game_fingerprints

#: An event is looked for in others by this many of its games.
_SAMPLE = 12


@dataclass
class PairingFingerprints(Columns):
    """Pairings as the files have them, before any decision.

    Published records hold these, so the way their numbers are made is part of the book's format.
    """

    pair: Array  # the two printed names and the round
    result: Array  # the same with the result
    day: Array  # the game's own date
    played: Array
    round: Array
    first: Array  # the number of the name that stands first
    printed: Array  # two rows: the ratings beside the names

    @classmethod
    def of(cls, tables: Tables) -> "PairingFingerprints":
        games = tables.games
        player = entry_fingerprints(tables.entries)[games.entry]
        # A grid's rounds are made up from the order of its rows, which may follow the standings.
        number = games.round * ~tables.of_events("grid", bool)[games.event]
        return cls(
            pair=row_hash(game_fingerprints(player, np.zeros_like(games.points)), number),
            result=row_hash(game_fingerprints(player, games.points), number, games.status),
            day=games.day.copy(),
            played=games.status == Status.PLAYED,
            round=games.round.copy(),
            first=player[0].astype(np.uint32),
            printed=np.append(tables.entries.rating, np.nan)[games.entry],
        )

    def inherit(self, at: Array, earlier: "PairingFingerprints") -> None:
        """Take from an earlier telling of these games what a later one changes without meaning to."""
        self.round[at] = earlier.round
        same_way = self.first[at] == earlier.first
        self.printed[:, at] = np.where(same_way, earlier.printed, earlier.printed[::-1])


def _numbers(keys: PairingFingerprints, rows: Array, names: tuple[str, ...]) -> Array:
    return row_hash(*(getattr(keys, name)[rows] for name in names))


def _positions(old: Array, new: Array) -> Array:
    found: Array = pd.Index(row_hash(new, occurrences(new))).get_indexer(
        pd.Index(row_hash(old, occurrences(old)))
    )
    return found


def match(old: PairingFingerprints, new: PairingFingerprints, any_day: bool = False) -> Array:
    """For each old game its position among the new, or -1.

    Those that agree in everything are paired first.
    """
    if len(old) == len(new) and (old.result == new.result).all() and (old.day == new.day).all():
        return np.arange(len(old))
    found, free = np.full(len(old), -1), np.ones(len(new), bool)
    for names in [("result", "day"), ("pair", "day"), *([("result",)] if any_day else [])]:
        left, right = np.flatnonzero(found < 0), np.flatnonzero(free)
        if len(left) and len(right):
            at = _positions(_numbers(old, left, names), _numbers(new, right, names))
            found[left[at >= 0]], free[right[at[at >= 0]]] = right[at[at >= 0]], False
    return found


def holders(
    old: PairingFingerprints, old_event: Array, new: PairingFingerprints, new_event: Array
) -> Iterator[tuple[int, int]]:
    """Pairs of an old event and a new one that may hold its games: it has half of a sample of them."""
    played = np.flatnonzero(old.played)
    sizes = np.bincount(old_event[played])[old_event[played]]
    chosen = played[occurrences(old_event[played]) % -(-sizes // _SAMPLE) == 0]
    columns = ("result", "day")
    sample = pd.DataFrame({"key": _numbers(old, chosen, columns), "old": old_event[chosen]}).drop_duplicates()
    games = pd.DataFrame({"key": row_hash(new.result, new.day), "new": new_event})
    games = games[games["key"].isin(sample["key"])].drop_duplicates()
    wanted = np.bincount(sample["old"])
    # A few events at a time, since in a small club most events share a game with most others.
    for _, some in sample.groupby(sample["old"] // 256):
        both = some.merge(games, on="key")
        pairs, hits = np.unique(
            both["old"].to_numpy(np.int64) << 32 | both["new"].to_numpy(), return_counts=True
        )
        for pair in pairs[2 * hits >= wanted[pairs >> 32]].tolist():
            yield pair >> 32, pair & 0xFFFFFFFF


def event_fingerprints(keys: PairingFingerprints, event: Array, size: int) -> Array:
    """One number for each of `size` events, from all its pairings in any order."""
    marks = np.zeros(size, np.uint64)
    np.add.at(marks, event, row_hash(keys.result, keys.day))
    return marks
