"""All that the rating systems keep about the players between periods."""

import re
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from batch.model.arrays import Array, Columns, blanks, filled
from batch.model.days import month_label
from batch.model.list_columns import STATE_COLUMNS, Cell

LOWEST_RATING = 0
HIGHEST_RATING = 4000

#: The values of the `history` column: how all of a player's games so far have ended.
ALL_WINS = 1
MIXED = 0
ALL_LOSSES = -1


class RatingState(Columns):
    """An array for each of `STATE_COLUMNS`, and the year and day of birth. NaN is unknown, or unrated."""

    def __init__(self, **columns: Array) -> None:
        vars(self).update(columns)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Array: ...

        def __setattr__(self, name: str, value: Array) -> None: ...

    @classmethod
    def unrated(cls, size: int) -> Self:
        columns = {name: _blank(column.cell, size) for name, column in STATE_COLUMNS.items()}
        return cls(**columns, birth_year=blanks(size), birth_day=blanks(size))


def _blank(cell: Cell, size: int) -> Array:
    if cell is Cell.HISTORY:
        return np.full(size, MIXED, np.int8)
    if cell is Cell.POOL:
        return filled(size, ())
    if cell is Cell.YES_OR_NO:
        return np.zeros(size, bool)
    return blanks(size)


class PoolEvent(NamedTuple):
    """One event of a player who is gathering games for a first FIDE rating."""

    month: int | None
    games: int
    score: float
    average: int


_POOL_EVENT = re.compile(
    r"(?:(?P<year>[0-9]{4})-(?P<month>0[1-9]|1[0-2])|undated): ?"
    r"(?P<score>[0-9]{1,4}(?:\.5)?)/(?P<games>[0-9]{1,4}) v (?P<average>[0-9]{1,4})"
)


def pool_text(pool: tuple[PoolEvent, ...]) -> str:
    """A cell of the `pool` column, as in `2026-01: 1.5/3 v 1650; 2026-02: 1/1 v 1720`."""
    parts = []
    for event in pool:
        when = "undated" if event.month is None else month_label(event.month)
        parts.append(f"{when}: {event.score:g}/{event.games} v {event.average}")
    return "; ".join(parts)


def parse_pool(text: str) -> tuple[PoolEvent, ...] | None:
    """The events in a cell of the `pool` column, or None if it cannot be read."""
    events = []
    for part in filter(str.strip, text.split(";")):
        match = _POOL_EVENT.fullmatch(part.strip())
        if not match:
            return None
        games = int(match["games"])
        score = float(match["score"])
        if not games or score > games:
            return None
        month = int(match["year"]) * 12 + int(match["month"]) - 1 if match["year"] else None
        events.append(PoolEvent(month, games, score, int(match["average"])))
    return tuple(events)
