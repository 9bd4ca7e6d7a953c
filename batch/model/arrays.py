"""A table as a dataclass of equally long NumPy arrays. It needs no pandas, so the rules can use it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass
class Columns:
    """Subclasses declare one array a column. Rows run along the last axis."""

    def __len__(self) -> int:
        return int(next(iter(vars(self).values())).shape[-1])

    def take(self, rows: Array | slice) -> Self:
        """The rows picked by positions, a mask or a slice."""
        if isinstance(rows, slice):
            return type(self)(**{name: column[..., rows] for name, column in vars(self).items()})
        if rows.dtype == bool:
            rows = np.flatnonzero(rows)
        return type(self)(**{name: column.take(rows, axis=-1) for name, column in vars(self).items()})

    def copy(self) -> Self:
        return type(self)(**{name: column.copy() for name, column in vars(self).items()})

    @classmethod
    def concat(cls, tables: Sequence[Self]) -> Self:
        columns = {}
        for name in vars(tables[0]):
            columns[name] = np.concatenate([getattr(table, name) for table in tables], axis=-1)
        return cls(**columns)


def objects(values: Iterable[Any]) -> Array:
    """A flat array of Python objects: text is not cut to a width, and tuples stay whole."""
    return np.fromiter(values, dtype=object)


def filled(size: int, value: object) -> Array:
    """An array of Python objects, all this one."""
    column = np.empty(size, dtype=object)
    column.fill(value)
    return column


def blanks(size: int | tuple[int, int]) -> Array:
    """An array of unknown numbers."""
    return np.full(size, np.nan)


def look_up(values: Array, positions: Array, missing: object) -> Array:
    """The value at each position, and `missing` where the position is -1."""
    found: Array = np.append(values, np.array([missing], values.dtype))[positions]
    return found


def first_positions(codes: Array, size: int) -> Array:
    """Where each code from 0 to size - 1 first occurs, or len(codes) if it never does."""
    first = np.full(size, len(codes), dtype=np.int64)
    np.minimum.at(first, codes, np.arange(len(codes)))
    return first


def _run_starts(ordered: Array) -> Array:
    """For each value of a sorted array, whether it differs from the one before."""
    starts = np.ones(len(ordered), dtype=bool)
    starts[1:] = ordered[1:] != ordered[:-1]
    return starts


def groups(codes: Array) -> dict[int, Array]:
    """For each code that occurs, from the lowest up, its positions."""
    order = np.argsort(codes, kind="stable")
    ordered = codes[order]
    starts = np.flatnonzero(_run_starts(ordered))
    return dict(zip(ordered[starts].tolist(), np.split(order, starts[1:]), strict=False))


def repeated(keys: Array) -> Array:
    """The positions of keys that occur more than once. Sorting alone is quick, and there are seldom any."""
    ordered = np.sort(keys)
    again = ordered[~_run_starts(ordered)]
    if not len(again):
        return np.arange(0)
    return np.flatnonzero(np.isin(keys, again))


def occurrences(keys: Array) -> Array:
    """For each key, how many equal ones came before it."""
    order = np.argsort(keys, kind="stable")
    positions = np.arange(len(keys))
    run_start = np.maximum.accumulate(np.where(_run_starts(keys[order]), positions, 0))
    counts = np.empty(len(keys), dtype=np.int64)
    counts[order] = positions - run_start
    return counts


def row_hash(first: Array, *others: Array) -> Array:
    """One 64-bit hash for each row of some integer columns, by SplitMix64's finaliser.

    It is the same on every machine. Books and lists store its values, so it must never change.
    """
    state = np.zeros(len(first), dtype=np.uint64)
    for column in (first, *others):
        state += column.astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
        state ^= state >> np.uint64(30)
        state *= np.uint64(0xBF58476D1CE4E5B9)
        state ^= state >> np.uint64(27)
        state *= np.uint64(0x94D049BB133111EB)
        state ^= state >> np.uint64(31)
    return state
