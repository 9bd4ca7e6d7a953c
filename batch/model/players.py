"""All that the rating systems keep about the players between periods."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from batch.model.arrays import Array, Columns, blanks, filled
from batch.model.days import month_label

LOWEST_RATING, HIGHEST_RATING = 0, 4000

ALL_WINS, MIXED, ALL_LOSSES = 1, 0, -1


class PoolEvent(NamedTuple):
    """One event of a player who is gathering games for a first FIDE rating."""

    month: int | None
    games: int
    score: float
    average: int


@dataclass
class RatingState(Columns):
    """All that any system keeps about a player between periods. NaN is unknown, or unrated."""

    rating: Array
    games: Array
    k: Array
    peak: Array
    floor: Array
    start_rating: Array
    standard_rating: Array
    birth_year: Array
    birth_day: Array
    wins: Array
    draws: Array
    events: Array
    rd: Array
    volatility: Array
    history: Array
    pool: Array
    guest: Array

    @classmethod
    def unrated(cls, size: int) -> Self:
        columns = {name: blanks(size) for name in cls.__dataclass_fields__}
        columns.update(history=np.zeros(size, np.int8), pool=filled(size, ()), guest=np.zeros(size, bool))
        return cls(**columns)


_EVENT = re.compile(
    r"(?:([0-9]{4})-(0[1-9]|1[0-2])|undated): ?([0-9]{1,4}(?:\.5)?)/([0-9]{1,4}) v ([0-9]{1,4})"
)


def pool_text(pool: tuple[PoolEvent, ...]) -> str:
    return "; ".join(
        f"{'undated' if month is None else month_label(month)}: {score:g}/{games} v {average}"
        for month, games, score, average in pool
    )


def parse_pool(text: str) -> tuple[PoolEvent, ...] | None:
    events = []
    for part in filter(None, (part.strip() for part in text.split(";"))):
        found = _EVENT.fullmatch(part)
        if not found or not int(found[4]) or float(found[3]) > int(found[4]):
            return None
        month = int(found[1]) * 12 + int(found[2]) - 1 if found[1] else None
        events.append(PoolEvent(month, int(found[4]), float(found[3]), int(found[5])))
    return tuple(events)
