"""A game is known by its two players, its round and its occurrence, never by its row or its file's name."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from batch.columns import Array, Columns, groups, mix, occurrences
from batch.game_keys import game_keys, printed_numbers
from batch.results import Status
from batch.tables import Tables

#: An event is looked for in others by this many of its games.
_SAMPLE = 5


@dataclass
class Keys(Columns):
    """As the files have them, before any decision.

    Published records hold these, so their sums must not change.
    """

    pair: Array  # the two printed names and the round
    result: Array  # the same with the result
    day: Array  # the game's own date
    played: Array

    @classmethod
    def of(cls, tables: Tables) -> "Keys":
        games = tables.games
        player = printed_numbers(tables.entries)[games.entry]
        pair = mix(game_keys(player, np.zeros_like(games.points)), games.round)
        result = mix(game_keys(player, games.points), games.round, games.status)
        return cls(pair, result, games.day.copy(), games.status == Status.PLAYED)


def _positions(old: Array, new: Array) -> Array:
    found: Array = pd.Index(mix(new, occurrences(new))).get_indexer(pd.Index(mix(old, occurrences(old))))
    return found


def match(old: Keys, new: Keys, any_day: bool = False) -> Array:
    """For each old game its position among the new, or -1.

    Those that agree in everything are paired first.
    """
    if len(old) == len(new) and (old.result == new.result).all() and (old.day == new.day).all():
        return np.arange(len(old))
    found, free = np.full(len(old), -1), np.ones(len(new), bool)
    for names in [("result", "day"), ("pair", "day"), *([("pair",)] if any_day else [])]:
        left, right = np.flatnonzero(found < 0), np.flatnonzero(free)
        if len(left) and len(right):
            at = _positions(
                *(
                    mix(*(getattr(keys, name)[rows] for name in names))
                    for keys, rows in ((old, left), (new, right))
                )
            )
            found[left[at >= 0]], free[right[at[at >= 0]]] = right[at[at >= 0]], False
    return found


def holders(old: Keys, old_event: Array, new: Keys, new_event: Array) -> Iterator[tuple[int, int]]:
    """Pairs of an old event and a new one that may hold its games: it has most of a sample of them."""
    samples = {}
    for event, games in groups(old_event).items():
        played = games[old.played[games]]
        chosen = played[:: -(-len(played) // _SAMPLE) or 1]
        samples[event] = set(mix(old.result[chosen], old.day[chosen]).tolist())
    keys, wanted = (
        mix(new.result, new.day),
        np.array([key for sample in samples.values() for key in sample], np.uint64),
    )
    at = np.flatnonzero(pd.Index(keys).isin(wanted))
    events_with: dict[int, set[int]] = {}
    for key, event in zip(keys[at].tolist(), new_event[at].tolist(), strict=True):
        events_with.setdefault(key, set()).add(event)
    for event, sample in samples.items():
        hits = Counter(other for key in sample for other in events_with.get(key, ()))
        yield from ((event, other) for other, total in sorted(hits.items()) if 2 * total > len(sample))
