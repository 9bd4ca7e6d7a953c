"""Games as numbers that can be compared between files and between runs."""

import zlib
from collections.abc import Iterable

import numpy as np

from batch.model.arrays import Array, row_hash
from batch.model.names import word_keys
from batch.model.tables import Entries


def text_fingerprints(texts: Iterable[str]) -> Array:
    return np.array([zlib.crc32(text.encode("utf-8", "replace")) for text in texts], np.int64)


def entry_fingerprints(entries: Entries) -> Array:
    """A number for each entry, from the words of its name or else its id, and at the end 0 for NOBODY."""
    import pandas as pd

    codes, names = pd.factorize(np.where(entries.name == "", entries.id + entries.fide_id, entries.name))
    return np.append(text_fingerprints(word_keys(names.tolist()))[codes], 0)


def game_fingerprints(player: Array, points: Array) -> Array:
    """The same for the same two people and result, whoever is named first."""
    low, high = player.min(axis=0), player.max(axis=0)
    halves = (2 * np.where(player[0] == low, points[0], points[1])).astype(np.int64)
    return row_hash(low.astype(np.int64) << 2 | halves, high)
