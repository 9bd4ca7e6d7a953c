"""The cells of a rating list, column by column. Each parser gives None for what it cannot read."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from batch.model.list_columns import STATE_COLUMNS, Cell
from batch.model.names import clean, fold
from batch.model.players import ALL_LOSSES, ALL_WINS, MIXED, parse_pool
from batch.readers.parsing.values import RATING_REMEDY, parse_number, parse_rating


class Kind(NamedTuple):
    parse: Callable[[str], Any]
    remedy: str


def _number(low: float, high: float, is_count: bool = False) -> Kind:
    """Where 0 is out of range it means unknown, as a K of 0 does in FIDE's lists."""

    def parse(text: str) -> float | None:
        number = parse_number(text, thousands=is_count) if text.strip("-–? ") else math.nan
        if number is None or math.isnan(number):
            return number
        if number == 0 < low:
            return math.nan
        return number if low <= number <= high and (number.is_integer() or not is_count) else None

    what = "a whole number" if is_count else "a number"
    return Kind(parse, f"Type {what} from {low:g} to {high:,.10g}, or leave it blank.")


def _word(meanings: dict[str, Any], remedy: str) -> Kind:
    known = {word: meaning for words, meaning in meanings.items() for word in words.split(" ")}
    return Kind(lambda text: known.get(fold(clean(text))), f"Type {remedy}, or leave it blank.")


_BY_CELL = {
    Cell.RATING: Kind(lambda text: (cell := parse_rating(text)) and (cell.rating or math.nan), RATING_REMEDY),
    Cell.COUNT: _number(0, 10**9, is_count=True),
    Cell.HISTORY: _word({"wins": ALL_WINS, "losses": ALL_LOSSES, "mixed - ": MIXED}, "wins or losses"),
    Cell.YES_OR_NO: _word(
        {"yes y true 1 x ja si sim oui wahr guest": True, "no n false 0 nein nee non nao falsch - ": False},
        "yes",
    ),
    Cell.POOL: Kind(
        lambda text: parse_pool(clean(text)),
        'Write each event as in "2026-01: 1.5/3 v 1650", with ; between.',
    ),
}

#: How to read each column of the `RatingState`.
KINDS = {name: _BY_CELL.get(column.cell) or _number(*column.limits) for name, column in STATE_COLUMNS.items()}
