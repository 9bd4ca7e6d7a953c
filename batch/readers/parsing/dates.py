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
    r"|[0-9]{1,2}(?:st|nd|rd|th|\.)?[ -](?:de )?[^\W\d]{3,10}\.?,?[ -](?:de )?[0-9]{4}"  # 14th March 2026
    r"|\b[^\W\d]{3,10}\.? [0-9]{1,2}(?:st|nd|rd|th)?, [0-9]{4})(?![0-9])"  # March 14, 2026
)
_YEAR_IN_NAME = r"(?<![0-9])(?P<year>(?:19|20)[0-9]{2})"
_DAY_IN_NAME = re.compile(_YEAR_IN_NAME + r"([-_.]?)(?P<month>[01][0-9])\2(?P<day>[0-3][0-9])(?![0-9])")
_MONTH_IN_NAME = re.compile(_YEAR_IN_NAME + r"[-_](?P<month>[01][0-9])(?![0-9])")


def _day(year: int, month: int, day: int) -> int | None:
    if year < 100:
        year += 2000 if year < _CENTURY_TURNS_AT else 1900
    try:
        return date(year, month, day).toordinal() if 1400 < year < 2200 else None
    except (ValueError, OverflowError):
        return None


def _month_end(year: int, month: int) -> int | None:
    if year <= 100 or not _day(year, month, 1):
        return None
    return month_start(year * 12 + month) - 1


def _with_month_name(text: str) -> int | None:
    words = map(fold, re.findall(r"[^\W\d]+", text))
    months = [MONTHS[word] for word in words if word in MONTHS]
    numbers = re.findall(r"[0-9]{1,4}", text)
    if not months or len(numbers) != 2:
        return None
    year, day = numbers if len(numbers[0]) == 4 else reversed(numbers)
    return _day(int(year), months[-1], int(day))


def _from_numbers(first: str, middle: str, last: str, order: str) -> int | None:
    if len(first) == 4 or (order == "ymd" and len(last) <= 2):
        return _day(year=int(first), month=int(middle), day=int(last))
    if order == "mdy":
        return _day(year=int(last), month=int(first), day=int(middle))
    return _day(year=int(last), month=int(middle), day=int(first))


def parse_date(text: str, order: str = "dmy") -> int | None:
    """The day, UNDATED for a blank, or None for what is no date. `order` settles 03/04/2026."""
    text = _CLOCK.sub("", unwrapped(text))
    if not text.strip("-–?./0 ") or text.lower() in ("tbc", "tbd", "tba") or text.endswith("??.??"):
        return UNDATED
    if match := _THREE_NUMBERS.fullmatch(text):
        return _from_numbers(match[1], match[2], match[3], order)
    if match := _YEAR_AND_MONTH.fullmatch(text):
        return _month_end(int(match[1]), int(match[2]))
    if re.fullmatch(r"[0-9]{8}", text):
        return _day(int(text[:4]), int(text[4:6]), int(text[6:]))
    if match := _EXCEL_SERIAL.fullmatch(text):
        return _EXCEL_ZERO + int(match[1])
    return _with_month_name(text)


def is_date(text: str) -> bool:
    return (parse_date(text) or parse_date(text, "mdy")) not in (None, UNDATED)


def in_words(day: int) -> str:
    when = date.fromordinal(day)
    return f"{when.day} {when:%B %Y}"


def moves(read: Sequence[int | None], meant: Sequence[int | None]) -> Rewrite:
    """The change from one reading of some dates to another."""
    pairs = ((one, other) for one, other in zip(read, meant, strict=True) if one and other and one != other)
    return Rewrite(days=tuple(dict.fromkeys(pairs)))


def order_question(place: Place, text: str, orders: tuple[str, str], change: Rewrite) -> Finding:
    """The dates were read in the first order, and `change` puts them in the second. `text` is one of them."""
    message = f"Dates such as {quoted(text)} can be read in two ways. Which is meant?"
    answers = [
        Answer(order, f"The {_FIRST_PART[order]} comes first, so that is {in_words(day)}", effect)
        for order, day, effect in zip(orders, change.days[0], (AS_READ, change), strict=True)
    ]
    facts = sorted(map(iso, change.days[0]))
    asked = question("guessed-date-order", place, message, facts, answers, guess=orders[0])
    return asked._replace(options=tuple(Option("date-order", order) for order in orders))


class Dates(NamedTuple):
    days: list[int | None]
    #: A date whose day and month could be the other way round.
    doubt: str = ""
    #: If so, the days with the month first.
    month_first: Sequence[int | None] = ()

    def questions(self, place: Place) -> list[Finding]:
        if not self.doubt:
            return []
        example = [parse_date(self.doubt, order) for order in ("dmy", "mdy")]
        change = moves([example[0], *self.days], [example[1], *self.month_first])
        return [order_question(place, self.doubt, ("dmy", "mdy"), change)]


def parse_dates(texts: Sequence[str], order: str | None) -> Dates:
    """Dates that share one order. Unless told, it is the order under which most of them exist."""
    if order:
        return Dates([parse_date(text, order) for text in texts])
    day_first = [parse_date(text, "dmy") for text in texts]
    month_first = [parse_date(text, "mdy") for text in texts]
    if month_first.count(None) < day_first.count(None):
        return Dates(month_first)
    if month_first.count(None) == day_first.count(None):
        for text, one, other in zip(texts, day_first, month_first, strict=True):
            # Nobody writes the month first with dots.
            if one and other and one != other and text.count(".") < 2:
                return Dates(day_first, text, month_first)
    return Dates(day_first)


def swapped_back(texts: Sequence[str]) -> list[int | None]:
    """For each of a column's dates, the day that was typed if a spreadsheet seems to have changed it.

    It turns 03/04/2026 into the wrong date, and leaves 14/04/2026, which it cannot read, as text.
    """
    converted = [re.match(r"[0-9]{4}-([0-9]{2})-([0-9]{2})", text) for text in texts]
    typed = [match for text in texts if (match := re.match(r"([0-9]{1,2})[-/]([0-9]{1,2})[-/]", text))]
    if (
        not typed
        or not all(map(_reads_both_ways, filter(None, converted)))
        or any(map(_reads_both_ways, typed))
    ):
        return [None] * len(texts)
    return [match and _day(int(match[0][:4]), month=int(match[2]), day=int(match[1])) for match in converted]


def _reads_both_ways(day_and_month: re.Match[str]) -> bool:
    return max(map(int, day_and_month.groups())) <= 12


def dates_in(text: str) -> list[str]:
    return _IN_TEXT.findall(text)


def date_in_name(name: str) -> tuple[int, bool]:
    """The date in a file's name, or UNDATED, and whether it names only a month."""
    for match in reversed(list(_DAY_IN_NAME.finditer(name))):
        if day := _day(int(match["year"]), int(match["month"]), int(match["day"])):
            return day, False
    for match in _MONTH_IN_NAME.finditer(name):
        if day := _month_end(int(match["year"]), int(match["month"])):
            return day, True
    return UNDATED, False
