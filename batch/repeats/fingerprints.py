"""Names, games and events as numbers to compare between files and runs. Books and lists store them."""

import zlib
from collections.abc import Iterable

import numpy as np
import pandas as pd

from batch.model.arrays import Array, row_hash
from batch.model.names import word_keys
from batch.model.tables import Entries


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
