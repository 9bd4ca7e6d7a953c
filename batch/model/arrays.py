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
        names = vars(tables[0])
        return cls(**{n: np.concatenate([getattr(t, n) for t in tables], axis=-1) for n in names})


def objects(values: Iterable[Any]) -> Array:
    """A flat array of Python objects: text is not cut to a width, and tuples stay whole."""
    return np.fromiter(values, dtype=object)


def filled(size: int, value: object) -> Array:
    column = np.empty(size, dtype=object)
    column.fill(value)
    return column


def blanks(size: int | tuple[int, int]) -> Array:
    return np.full(size, np.nan)


def first_positions(codes: Array, size: int) -> Array:
    """Where each code from 0 to size - 1 first occurs, or len(codes) if it never does."""
    first = np.full(size, len(codes), dtype=np.int64)
    np.minimum.at(first, codes, np.arange(len(codes)))
    return first


def groups(codes: Array) -> dict[int, Array]:
    """The positions of each code that occurs, in their order."""
    order = np.argsort(codes, kind="stable")
    starts = np.flatnonzero(np.diff(codes[order], prepend=-2))
    return dict(zip(codes[order[starts]].tolist(), np.split(order, starts[1:]), strict=False))


def repeated(keys: Array) -> Array:
    """The positions of keys that occur more than once. Sorting alone is quick, and there are seldom any."""
    ordered = np.sort(keys)
    again = ordered[1:][ordered[1:] == ordered[:-1]]
    return np.flatnonzero(np.isin(keys, again)) if len(again) else np.arange(0)


def occurrences(keys: Array) -> Array:
    """For each key, how many equal ones came before it."""
    order = np.argsort(keys, kind="stable")
    ordered, places = keys[order], np.arange(len(keys))
    starts = np.ones(len(keys), dtype=bool)
    starts[1:] = ordered[1:] != ordered[:-1]
    counts = np.empty(len(keys), dtype=np.int64)
    counts[order] = places - np.maximum.accumulate(np.where(starts, places, 0))
    return counts


def row_hash(first: Array, *others: Array) -> Array:
    """One 64-bit hash a row from integer columns, the same on every machine (SplitMix64's finaliser)."""
    state = np.zeros(len(first), dtype=np.uint64)
    for column in (first, *others):
        state += column.astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
            state ^= state >> np.uint64(shift)
            state *= np.uint64(factor)
        state ^= state >> np.uint64(31)
    return state
