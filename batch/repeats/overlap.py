"""A game is known by its two players, its round and its occurrence, never by its row or its file's name."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from batch.model.arrays import Array, Columns, occurrences, repeated, row_hash
from batch.model.results import Status
from batch.model.tables import NO_ROUND, Tables
from batch.repeats.fingerprints import entry_fingerprints, game_fingerprints, summed_by_event
from batch.repeats.thresholds import LOOK_AHEAD, SAMPLE

UNMATCHED = -1
#: In a small club most events share a game with most others, so a join of them all would fill the memory.
_EVENTS_AT_A_TIME = 256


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
    first: Array  # the fingerprint of the name that stands first
    printed: Array  # two rows: the ratings beside the names

    @classmethod
    def of(cls, tables: Tables) -> "PairingFingerprints":
        games = tables.games
        player = entry_fingerprints(tables.entries)[games.entry]
        # A grid's rounds are made up from the order of its rows, which may follow the standings.
        number = np.where(tables.of_events("grid", bool)[games.event], NO_ROUND, games.round)
        return cls(
            pair=row_hash(game_fingerprints(player, np.zeros_like(games.points)), number),
            result=row_hash(game_fingerprints(player, games.points), number, games.status),
            day=games.day.copy(),
            played=games.status == Status.PLAYED,
            round=games.round.copy(),
            first=player[0].astype(np.uint32),
            printed=np.append(tables.entries.rating, np.nan)[games.entry],
        )

    def inherit(self, rows: Array, earlier: "PairingFingerprints") -> None:
        """Take from an earlier version of these games what a later one changes without meaning to."""
        self.round[rows] = earlier.round
        same_way = self.first[rows] == earlier.first
        self.printed[:, rows] = np.where(same_way, earlier.printed, earlier.printed[::-1])


def numbered(keys: Array) -> Array:
    """The keys made distinct, so that the second of two alike matches only another second."""
    return row_hash(keys, occurrences(keys))


def match(old: PairingFingerprints, new: PairingFingerprints, any_day: bool = False) -> Array:
    """For each old game its position among the new, or UNMATCHED.

    Those that agree in everything are paired first, then those with another result, and with `any_day`
    last those with another day.
    """
    if len(old) == len(new) and (old.result == new.result).all() and (old.day == new.day).all():
        return np.arange(len(old))
    passes = [(row_hash(old.result, old.day), row_hash(new.result, new.day))]
    passes.append((row_hash(old.pair, old.day), row_hash(new.pair, new.day)))
    if any_day:
        passes.append((old.result, new.result))
    positions = np.full(len(old), UNMATCHED)
    is_free = np.ones(len(new), bool)
    for old_keys, new_keys in passes:
        waiting = np.flatnonzero(positions == UNMATCHED)
        free = np.flatnonzero(is_free)
        if not len(waiting) or not len(free):
            break
        among_free = pd.Index(numbered(new_keys[free])).get_indexer(pd.Index(numbered(old_keys[waiting])))
        is_matched = among_free != UNMATCHED
        taken = free[among_free[is_matched]]
        positions[waiting[is_matched]] = taken
        is_free[taken] = False
    return positions


def holders(
    old: PairingFingerprints, old_event: Array, new: PairingFingerprints, new_event: Array
) -> Iterator[tuple[int, int]]:
    """Pairs of an old event and a new one that may hold its games: it has half of a sample of them."""
    played = pd.DataFrame({"key": row_hash(old.result, old.day), "old": old_event})[old.played]
    by_event = played.groupby("old")["key"]
    stride = np.ceil(by_event.transform("size") / SAMPLE)
    sample = played[by_event.cumcount() % stride == 0].drop_duplicates()
    sample["wanted"] = sample.groupby("old")["key"].transform("size")
    games = pd.DataFrame({"key": row_hash(new.result, new.day), "new": new_event})
    games = games[games["key"].isin(sample["key"])].drop_duplicates()
    for _, some in sample.groupby(sample["old"] // _EVENTS_AT_A_TIME):
        hits = some.merge(games, on="key").groupby(["old", "new", "wanted"]).size().reset_index(name="hits")
        enough = hits[2 * hits["hits"] >= hits["wanted"]]
        yield from zip(enough["old"].tolist(), enough["new"].tolist(), strict=True)


def near_twins(keys: Array) -> tuple[Array, Array]:
    """The positions of each key, and of each of the next few that equal it, as two columns."""
    rows = repeated(keys)
    rows = rows[np.argsort(keys[rows], kind="stable")]
    earlier = []
    later = []
    for step in range(1, LOOK_AHEAD + 1):
        is_twin = keys[rows[:-step]] == keys[rows[step:]]
        earlier.append(rows[:-step][is_twin])
        later.append(rows[step:][is_twin])
    return np.concatenate(earlier), np.concatenate(later)


def event_fingerprints(keys: PairingFingerprints, event: Array, size: int) -> Array:
    """One for each of `size` events, from all its pairings in any order."""
    return summed_by_event(row_hash(keys.result, keys.day), event, size)
