"""Results that Excel turned into dates or times, and the findings about results that all layouts share."""

import re
from datetime import date

from batch.model.days import UNDATED
from batch.model.findings import Finding, Place, error, quoted, warning
from batch.model.months import MONTHS
from batch.model.names import clean, fold
from batch.model.results import DRAW, LOSS, WIN, Result
from batch.readers.parsing.dates import parse_date

CORRECT_ONE_SIDE = "Correct one of them, or pass --skip-invalid."

_RESULT_OF_TYPED = {"1:0": WIN, "0:1": LOSS, "1/2": DRAW, "1-0": WIN}
#: What was typed, by the month and the day that Excel made of it.
_TYPED_FOR_DATE = {(1, 2): "1/2", (2, 1): "1/2", (1, 0): "1-0"}
_TIME = re.compile(r"0?([01]):0([01])(?::00)?(?: ?[AP]M)?")
_DAY_THEN_MONTH = re.compile(r"(?P<day>[0-9]{1,2})[-./ ]+(?P<month>[^\W\d]+)\.?")
_MONTH_THEN_DAY = re.compile(r"(?P<month>[^\W\d]+)[-./ ]+(?P<day>[0-9]{1,2})")


def _typed(text: str) -> str:
    """What was typed into a cell that Excel now shows like this, or blank."""
    if time := _TIME.fullmatch(text):
        return f"{time[1]}:{time[2]}"
    if short := _DAY_THEN_MONTH.fullmatch(text) or _MONTH_THEN_DAY.fullmatch(text):
        return _TYPED_FOR_DATE.get((MONTHS.get(fold(short["month"]), 0), int(short["day"])), "")
    day = parse_date(text)
    if day is None or day == UNDATED:
        return ""
    when = date.fromordinal(day)
    if when == date(2000, 1, 1):
        return "1-0"  # Excel reads it as January of the year 2000.
    return _TYPED_FOR_DATE.get((when.month, when.day), "")


def recover_result(text: str, place: Place) -> tuple[Result, Finding] | None:
    """The result and its warning, where only one result can have become this cell."""
    typed = _typed(clean(text))
    if typed not in _RESULT_OF_TYPED:
        return None
    message = f"{quoted(clean(text))} was read as {typed}, which Excel turns into a date or a time."
    remedy = "Format the column as text, and type it again."
    return _RESULT_OF_TYPED[typed], warning("excel-changed-result", place, message, remedy)


def match_points(place: Place, text: str) -> Finding:
    message = (
        f"{quoted(clean(text))} gives match points or a total of games, so this table does not hold results."
    )
    return error("match-points", place, message, "Give each game's own result: 1, ½ or 0.")


def signs_as_results(place: Place, forfeits: str) -> Finding:
    message = (
        "The signs + and - were read as wins and losses, not forfeits, since no game is won in another way."
    )
    return warning("signs-as-results", place, message, f"If they are forfeits, write them as {forfeits}.")
