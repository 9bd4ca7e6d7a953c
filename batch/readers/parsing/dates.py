"""Dates in cells, in titles and in the names of files."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from batch.model.days import UNDATED, month_start
from batch.model.findings import Finding, Place, quoted, warning
from batch.model.months import MONTHS
from batch.model.names import fold
from batch.readers.parsing.values import unwrapped

_EXCEL_ZERO = date(1899, 12, 30).toordinal()
_CLOCK = re.compile(r"[T ,]+(at )?[0-9]{1,2}:[0-9]{2}.*$")
_NUMBERS = re.compile(r"([0-9]{1,4}) ?([-/. 年]) ?([0-9]{1,2}) ?[-/. 月] ?([0-9]{1,4})[.日]?")
_IN_TEXT = re.compile(
    r"(?<![0-9])(?:[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|[0-9]{1,2}[-/.] ?[0-9]{1,2}[-/.] ?[0-9]{4}"
    r"|[0-9]{1,2}(?:st|nd|rd|th|\.)?[ -](?:de )?[^\W\d]{3,10}\.?,?[ -](?:de )?[0-9]{4}"
    r"|\b[^\W\d]{3,10}\.? [0-9]{1,2}(?:st|nd|rd|th)?, [0-9]{4})(?![0-9])"
)


def _day(year: int, month: int, day: int) -> int | None:
    if year < 100:
        year += 2000 if year < 60 else 1900
    try:
        return date(year, month, day).toordinal() if 1400 < year < 2200 else None
    except (ValueError, OverflowError):
        return None


def _month_end(year: int, month: int) -> int | None:
    return month_start(year * 12 + month) - 1 if _day(year, month, 1) and year > 100 else None


def serial_day(number: float) -> int:
    """Excel's count of days as ours."""
    return _EXCEL_ZERO + int(number)


def _with_month_name(text: str) -> int | None:
    months = [MONTHS[key] for word in re.findall(r"[^\W\d]+", text) if (key := fold(word)) in MONTHS]
    numbers = re.findall(r"[0-9]{1,4}", text)
    if not months or len(numbers) != 2:
        return None
    year, day = numbers if len(numbers[0]) == 4 else numbers[::-1]
    return _day(int(year), months[-1], int(day))


def parse_date(text: str, order: str = "dmy") -> int | None:
    """The day, UNDATED for a blank, or None for what is no date. `order` settles 03/04/2026."""
    text = _CLOCK.sub("", unwrapped(text))
    if not text.strip("-–?./0 ") or text.lower() in ("tbc", "tbd", "tba") or text.endswith("??.??"):
        return UNDATED
    if found := _NUMBERS.fullmatch(text):
        first, middle, last = int(found[1]), int(found[3]), int(found[4])
        if len(found[1]) == 4 or (order == "ymd" and len(found[4]) <= 2):
            return _day(first, middle, last)
        return _day(last, first, middle) if order == "mdy" else _day(last, middle, first)
    if found := re.fullmatch(r"([0-9]{4})[-/.]([0-9]{2})(\.\?\?)?", text):
        return _month_end(int(found[1]), int(found[2]))
    if re.fullmatch(r"[0-9]{8}", text):
        return _day(int(text[:4]), int(text[4:6]), int(text[6:]))
    if re.fullmatch(r"[1-6][0-9]{4}([.,][0-9]+)?", text):
        return serial_day(int(text[:5]))
    return _with_month_name(text)


def is_date(text: str) -> bool:
    return (parse_date(text) or parse_date(text, "mdy")) not in (None, UNDATED)


class Dates(NamedTuple):
    days: list[int | None]
    doubt: str = ""  # a date whose day and month could be the other way round

    def findings(self, place: Place) -> list[Finding]:
        if not self.doubt:
            return []
        message = (
            f"Dates such as {quoted(self.doubt)} were read with the day first, "
            "but could have the month first."
        )
        return [warning("guessed-date-order", place, message, "Pass --date-order dmy or --date-order mdy.")]


def parse_dates(texts: Sequence[str], order: str | None) -> Dates:
    """Dates that share one order. Unless told, it is the order under which most of them exist."""
    days = [parse_date(text, order or "dmy") for text in texts]
    if order:
        return Dates(days)
    other = [parse_date(text, "mdy") for text in texts]
    if other.count(None) != days.count(None):
        return Dates(min(days, other, key=lambda found: found.count(None)))
    # Nobody writes the month first with dots.
    doubts = (text for text, a, b in zip(texts, days, other, strict=True) if a != b and text.count(".") < 2)
    return Dates(days, next(doubts, ""))


def maybe_swapped(texts: Sequence[str]) -> str:
    """One of a column's dates, if a spreadsheet seems to have read them in the wrong order.

    It then turns 03/04/2026 into the wrong date, and leaves 14/04/2026, which it cannot read, as text.
    """
    converted = [found for text in texts if (found := re.match(r"[0-9]{4}-([0-9]{2})-([0-9]{2})", text))]
    typed = [found for text in texts if (found := re.match(r"([0-9]{1,2})[-/]([0-9]{1,2})[-/]", text))]
    if not typed or any(int(found[2]) > 12 for found in converted):
        return ""
    if any(max(int(found[1]), int(found[2])) <= 12 for found in typed):
        return ""
    return next((found[0] for found in converted if found[1] != found[2]), "")


def dates_in(text: str) -> list[str]:
    return _IN_TEXT.findall(text)


def date_in_name(name: str) -> tuple[int, bool]:
    """The date in a file's name, or UNDATED, and whether it names only a month."""
    year = r"(?<![0-9])((?:19|20)[0-9]{2})"
    for found in reversed(list(re.finditer(year + r"([-_.]?)([01][0-9])\2([0-3][0-9])(?![0-9])", name))):
        if day := _day(int(found[1]), int(found[3]), int(found[4])):
            return day, False
    for found in re.finditer(year + r"[-_]([01][0-9])(?![0-9])", name):
        if day := _month_end(int(found[1]), int(found[2])):
            return day, True
    return UNDATED, False
