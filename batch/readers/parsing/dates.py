"""Dates in cells, in titles and in the names of files."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from batch.model.answers import AS_READ, Answer, Option, Rewrite
from batch.model.days import UNDATED, iso, month_start
from batch.model.findings import Finding, Place, question, quoted
from batch.model.months import MONTHS
from batch.model.names import fold
from batch.readers.parsing.values import unwrapped

_EXCEL_ZERO = date(1899, 12, 30).toordinal()
#: A year of two digits is in the 2000s if it is under this.
_CENTURY_TURNS_AT = 60
_FIRST_PART = {"dmy": "day", "mdy": "month", "ymd": "year"}
_CLOCK = re.compile(r"[T ,]+(at )?[0-9]{1,2}:[0-9]{2}.*$")
_THREE_NUMBERS = re.compile(r"([0-9]{1,4}) ?[-/. 年] ?([0-9]{1,2}) ?[-/. 月] ?([0-9]{1,4})[.日]?")
_YEAR_AND_MONTH = re.compile(r"([0-9]{4})[-/.]([0-9]{2})(?:\.\?\?)?")
_EXCEL_SERIAL = re.compile(r"([1-6][0-9]{4})(?:[.,][0-9]+)?")
_IN_TEXT = re.compile(
    r"(?<![0-9])(?:[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}"  # 2026-03-14
    r"|[0-9]{1,2}[-/.] ?[0-9]{1,2}[-/.] ?[0-9]{4}"  # 14.3.2026
    r"|[0-9]{1,2}(?:st|nd|rd|th|\.)?[ -](?:de |of )?[^\W\d]{3,10}\.?,?[ -](?:de )?[0-9]{4}"  # 14th March 2026
    r"|\b[^\W\d]{3,10}\.? [0-9]{1,2}(?:st|nd|rd|th)?,? [0-9]{4}(?![-/.][0-9]))(?![0-9])"  # May 4, 2026
)
_DAY_IN_NAME = re.compile(r"(?<![0-9])((?:19|20)[0-9]{2})([-_.]?)([01][0-9])\2([0-3][0-9])(?![0-9])")
_MONTH_IN_NAME = re.compile(r"(?<![0-9])((?:19|20)[0-9]{2})[-_]([01][0-9])(?![0-9])")


def _day(year: str, month: str | int, day: str | int) -> int | None:
    number = int(year)
    if number < 100:
        number += 2000 if number < _CENTURY_TURNS_AT else 1900
    try:
        return date(number, int(month), int(day)).toordinal() if 1400 < number < 2200 else None
    except ValueError:
        return None


def _month_end(year: str, month: str) -> int | None:
    return month_start(int(year) * 12 + int(month)) - 1 if int(year) > 100 and _day(year, month, 1) else None


def parse_date(text: str, order: str = "dmy") -> int | None:
    """The day, UNDATED for a blank, or None for what is no date. `order` settles 03/04/2026."""
    text = _CLOCK.sub("", unwrapped(text))
    if not text.strip("-–?./0 ") or text.lower() in ("tbc", "tbd", "tba") or text.endswith("??.??"):
        return UNDATED
    if match := _THREE_NUMBERS.fullmatch(text):
        if len(match[1]) == 4 or (order == "ymd" and len(match[3]) <= 2):
            return _day(*match.groups())
        return _day(*match.group(3, 1, 2)) if order == "mdy" else _day(*match.group(3, 2, 1))
    if match := _YEAR_AND_MONTH.fullmatch(text):
        return _month_end(*match.groups())
    if re.fullmatch(r"[0-9]{8}", text):
        return _day(text[:4], text[4:6], text[6:])
    if match := _EXCEL_SERIAL.fullmatch(text):
        return _EXCEL_ZERO + int(match[1])
    months = [MONTHS[word] for word in map(fold, re.findall(r"[^\W\d]+", text)) if word in MONTHS]
    numbers = re.findall(r"[0-9]{1,4}", text)
    if not months or len(numbers) != 2:
        return None
    year, day = numbers if len(numbers[0]) == 4 else reversed(numbers)
    return _day(year, months[-1], day)


def is_date(text: str) -> bool:
    return (parse_date(text) or parse_date(text, "mdy")) not in (None, UNDATED)


def in_words(day: int) -> str:
    when = date.fromordinal(day)
    return f"{when.day} {when:%B %Y}"


def moves(read: Sequence[int | None], meant: Sequence[int | None]) -> Rewrite:
    """The change from one reading of some dates to another."""
    pairs = ((one, other) for one, other in zip(read, meant, strict=True) if one and other and one != other)
    return Rewrite(days=tuple(dict.fromkeys(pairs)))


class Dates(NamedTuple):
    days: list[int | None]
    #: A date that could be read in another order of day, month and year.
    doubt: str = ""
    #: If so, the days in the second of the two orders.
    other_days: Sequence[int | None] = ()
    orders: tuple[str, str] = ("dmy", "mdy")

    def questions(self, place: Place) -> list[Finding]:
        if not self.doubt:
            return []
        example = [parse_date(self.doubt, order) for order in self.orders]
        change = moves([example[0], *self.days], [example[1], *self.other_days])
        answers = [
            Answer(order, f"The {_FIRST_PART[order]} comes first, so that is {in_words(day)}", effect)
            for order, day, effect in zip(self.orders, change.days[0], (AS_READ, change), strict=True)
        ]
        message = f"Dates such as {quoted(self.doubt)} can be read in two ways. Which is meant?"
        facts = sorted(map(iso, change.days[0]))
        asked = question("guessed-date-order", place, message, facts, answers, guess=self.orders[0])
        return [asked._replace(options=tuple(Option("date-order", order) for order in self.orders))]


def in_doubt(
    texts: Sequence[str], days: list[int | None], others: list[int | None], orders: tuple[str, str]
) -> Dates:
    """Dates that were read in the first order, and could as well be in the second."""
    for text, day, other in zip(texts, days, others, strict=True):
        # Nobody writes the month first with dots.
        if day and other and day != other and ("mdy" not in orders or text.count(".") < 2):
            return Dates(days, text, others, orders)
    return Dates(days)


def parse_dates(texts: Sequence[str], order: str | None) -> Dates:
    """Dates that share one order. Unless told, it is the order under which most of them exist."""
    days = [parse_date(text, order or "dmy") for text in texts]
    others = days if order else [parse_date(text, "mdy") for text in texts]
    if order or days.count(None) != others.count(None):
        return Dates(min(days, others, key=lambda each: each.count(None)))
    return in_doubt(texts, days, others, ("dmy", "mdy"))


def swapped_back(texts: Sequence[str]) -> list[int | None]:
    """For each of a column's dates, the day that was typed if a spreadsheet seems to have changed it.

    It turns 03/04/2026 into the wrong date, and leaves 14/04/2026, which it cannot read, as text.
    """
    converted = [re.match(r"([0-9]{4})-([0-9]{2})-([0-9]{2})", text) for text in texts]
    typed = [match for text in texts if (match := re.match(r"([0-9]{1,2})[-/]([0-9]{1,2})[-/]", text))]
    highest_converted = max((max(int(each[2]), int(each[3])) for each in converted if each), default=0)
    if not highest_converted <= 12 < min((max(map(int, each.groups())) for each in typed), default=0):
        return [None] * len(texts)
    return [each and _day(each[1], month=each[3], day=each[2]) for each in converted]


def dates_in(text: str) -> list[str]:
    return _IN_TEXT.findall(text)


def date_in_name(name: str) -> tuple[int, bool]:
    """The date in a file's name, or UNDATED, and whether it names only a month."""
    for year, _, month, day in reversed(_DAY_IN_NAME.findall(name)):
        if found := _day(year, month, day):
            return found, False
    for year, month in _MONTH_IN_NAME.findall(name):
        if found := _month_end(year, month):
            return found, True
    return UNDATED, False
