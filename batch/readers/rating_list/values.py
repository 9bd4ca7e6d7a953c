"""The cells of a rating list, column by column. Each parser gives None for what it cannot read."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from batch.model.list_columns import STATE_COLUMNS, Cell
from batch.model.names import clean, fold
from batch.model.players import ALL_LOSSES, ALL_WINS, HIGHEST_RATING, MIXED, parse_pool
from batch.readers.parsing.values import parse_number, parse_rating


class Kind(NamedTuple):
    parse: Callable[[str], Any]
    remedy: str


def _number(low: float, high: float, whole: bool = False, thousands: bool = False) -> Kind:
    """Where 0 is out of range it means unknown, as a K of 0 does in FIDE's lists."""

    def parse(text: str) -> float | None:
        number = parse_number(text, thousands) if text.strip("-–? ") else math.nan
        if number is None:
            return None
        if math.isnan(number) or (number == 0 and low > 0):
            return math.nan
        return number if low <= number <= high and (number.is_integer() or not whole) else None

    what = "a whole number" if whole else "a number"
    return Kind(parse, f"Type {what} from {low:g} to {high:,.10g}, or leave it blank.")


def _rating(text: str) -> float | None:
    printed = parse_rating(text)
    if printed is None:
        return None
    return printed.rating or math.nan


def _word(meanings: dict[str, Any], remedy: str) -> Kind:
    known = {word: meaning for words, meaning in meanings.items() for word in words.split(" ")}
    return Kind(lambda text: known.get(fold(clean(text))), remedy)


_RATING = Kind(_rating, f"Type a number within the limit of 0 to {HIGHEST_RATING}, or leave it blank.")
_COUNT = _number(0, 10**9, whole=True, thousands=True)

_BY_CELL = {
    Cell.RATING: _RATING,
    Cell.COUNT: _COUNT,
    Cell.HISTORY: _word(
        {"wins": ALL_WINS, "losses": ALL_LOSSES, "mixed - ": MIXED}, "Type wins or losses, or leave it blank."
    ),
    Cell.YES_OR_NO: _word(
        {"yes y true 1 x ja si sim oui wahr guest": True, "no n false 0 nein nee non nao falsch - ": False},
        "Type yes, or leave it blank.",
    ),
    Cell.POOL: Kind(
        lambda text: parse_pool(clean(text)),
        'Write each event as in "2026-01: 1.5/3 v 1650", with ; between.',
    ),
}

#: How to read each column of the `RatingState`.
KINDS = {
    name: _number(*column.limits) if column.cell is Cell.NUMBER else _BY_CELL[column.cell]
    for name, column in STATE_COLUMNS.items()
}
