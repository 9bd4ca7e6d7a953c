"""Names, games and events as numbers to compare between files and runs. Books and lists store them."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from batch.model.arrays import Array, Columns, look_up, occurrences, row_hash
from batch.model.names import word_keys
from batch.model.results import Status
from batch.model.tables import NO_ROUND, Entries, Tables


def text_fingerprint(text: str) -> int:
    return zlib.crc32(text.encode("utf-8", "replace"))


def text_fingerprints(texts: Iterable[str]) -> Array:
    return np.fromiter(map(text_fingerprint, texts), np.int64)


def entry_fingerprints(entries: Entries) -> Array:
    """One for each entry, from the words of its name or else its id, and at the end 0 for NOBODY."""
    codes, names = pd.factorize(np.where(entries.name == "", entries.id + entries.fide_id, entries.name))
    return np.append(text_fingerprints(word_keys(names.tolist()))[codes], 0)


def game_fingerprints(player: Array, points: Array) -> Array:
    """One for each game. It is the same for the same two people and result, whoever is named first."""
    low = player.min(axis=0).astype(np.int64)
    high = player.max(axis=0)
    half_points_of_low = (2 * np.where(player[0] == low, points[0], points[1])).astype(np.int64)
    return row_hash(4 * low + half_points_of_low, high)


def summed_by_event(fingerprints: Array, event: Array, events: int) -> Array:
    """One for each of so many events, from its games in any order. The sums are meant to wrap around."""
    totals = np.zeros(events, np.uint64)
    np.add.at(totals, event, fingerprints)
    return totals


def numbered(keys: Array) -> Array:
    """The keys made distinct, so that the second of two alike matches only another second."""
    return row_hash(keys, occurrences(keys))


def own_rounds(tables: Tables) -> Array:
    """Each game's round. A grid's are made up from the order of its rows, so it has none."""
    return np.where(tables.of_events("grid", bool)[tables.games.event], NO_ROUND, tables.games.round)


@dataclass
class Filed(Columns):
    """Pairings as their files have them, before any answer or decision.

    Published records hold these, so the way their numbers are made is part of the book's format.
    """

    pair: Array  # the two printed names and the round
    result: Array  # the same with the result
    day: Array  # the game's own date
    played: Array
    round: Array
    first: Array  # the fingerprint of the name that stands first
    printed: Array  # two rows: the ratings beside the names
    dated: Array  # its own date, or else its event's
    #: What a book knows the game by, in whatever file: `result`, `dated`, and which it is of those alike.
    key: Array

    @classmethod
    def of(cls, tables: Tables) -> "Filed":
        games = tables.games
        player = entry_fingerprints(tables.entries)[games.entry]
        number = own_rounds(tables)
        dated = tables.game_days()
        result = row_hash(game_fingerprints(player, games.points), number, games.status)
        return cls(
            pair=row_hash(game_fingerprints(player, np.zeros_like(games.points)), number),
            result=result,
            day=games.day.copy(),
            played=games.status == Status.PLAYED,
            round=games.round.copy(),
            first=player[0].astype(np.uint32),
            printed=look_up(tables.entries.rating, games.entry, missing=np.nan),
            dated=dated,
            key=game_keys(result, dated, games.event),
        )

    def inherit(self, rows: Array, earlier: "Filed") -> None:
        """Take from an earlier version of these games what a later one changes without meaning to."""
        self.round[rows] = earlier.round
        same_way = self.first[rows] == earlier.first
        self.printed[:, rows] = np.where(same_way, earlier.printed, earlier.printed[::-1])


def game_keys(result: Array, day: Array, event: Array) -> Array:
    """`Filed.key`."""
    alike = row_hash(result, day)
    return row_hash(alike, occurrences(row_hash(alike, event)))
