"""Results that Excel turned into dates or times as they were typed."""

import re
from datetime import date

from batch.model.findings import Finding, Place, error, quoted, warning
from batch.model.months import MONTHS
from batch.model.names import clean, fold
from batch.model.results import DRAW, LOSS, WIN, Result
from batch.readers.parsing.dates import parse_date

#: By month and day: what was typed, and its result.
_AS_DATES: dict[tuple[int | None, int], tuple[str, Result]] = {
    (1, 2): ("1/2", DRAW),
    (2, 1): ("1/2", DRAW),
    (1, 0): ("1-0", WIN),
}


def _typed(text: str) -> tuple[str, Result] | None:
    if found := re.fullmatch(r"0?([01]):0([01])(:00)?( ?[AP]M)?", text):
        return {("1", "0"): ("1:0", WIN), ("0", "1"): ("0:1", LOSS)}.get((found[1], found[2]))
    short = re.fullmatch(r"([0-9]{1,2})[-./ ]+([^\W\d]+)\.?|([^\W\d]+)[-./ ]+([0-9]{1,2})", text)
    if short:
        month, day = MONTHS.get(fold(short[2] or short[3])), int(short[1] or short[4])
    elif (found_day := parse_date(text)) is not None:
        when = date.fromordinal(found_day)
        # Excel reads 1-0 as January of the year 2000.
        month, day = when.month, 0 if when == date(2000, 1, 1) else when.day
    else:
        return None
    return _AS_DATES.get((month, day))


def recover_result(text: str, place: Place) -> tuple[Result, Finding] | None:
    """The result and its warning, where only one result can have become this cell."""
    typed = _typed(clean(text))
    if typed is None:
        return None
    message = f"{quoted(clean(text))} was read as {typed[0]}, which Excel turns into a date or a time."
    return typed[1], warning(
        "excel-changed-result", place, message, "Format the column as text, and type it again."
    )


MEND = "Correct one of them, or pass --skip-invalid."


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
