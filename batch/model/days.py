"""Days as whole numbers (`date.toordinal`), and the periods that they fall in."""

import re
from datetime import date
from typing import NamedTuple, Self

import numpy as np

from batch.model.arrays import Array
from batch.model.findings import OptionError

#: Later than any real day, so that what is undated sorts last and gets the newest rules.
UNDATED = date.max.toordinal()
LENGTHS = ("week", "month", "quarter", "year")
#: How far apart the numbers of two periods of each length are.
_STEPS = {"week": 1, "month": 1, "quarter": 3, "year": 12}
#: By default, a player with no game in so many months is inactive.
INACTIVE_MONTHS = 12
_EPOCH = date(1970, 1, 1).toordinal()
_PERIOD = re.compile(
    r"(?P<year>[12][0-9]{3})(?:-(?P<month>0?[1-9]|1[0-2])|-?Q(?P<quarter>[1-4])|-?W(?P<week>[0-9]{1,2}))?",
    re.IGNORECASE,
)


def period_length(word: str) -> str:
    """The word, if it is one of `LENGTHS`. Raises OptionError for any other."""
    if word not in LENGTHS:
        raise OptionError(f"There is no period {word!r}. Choose from: {', '.join(LENGTHS)}.")
    return word


def day_of(text: str) -> int:
    """The day that is written as YYYY-MM-DD. Raises OptionError for any other text."""
    try:
        return date.fromisoformat(text).toordinal()
    except ValueError:
        raise OptionError(f"{text!r} is not a date. Write it as YYYY-MM-DD, such as 2026-03-14.") from None


def iso(day: int) -> str:
    return "" if day == UNDATED else date.fromordinal(day).isoformat()


def as_dates(days: Array) -> Array:
    """NumPy dates, with NaT for what is undated."""
    return np.where(days == UNDATED, np.datetime64("NaT", "D"), (days - _EPOCH).astype("datetime64[D]"))


def months_of(days: Array) -> Array:
    """Months counted from January of the year 0."""
    return (days - _EPOCH).astype("datetime64[D]").astype("datetime64[M]").astype(np.int64) + 1970 * 12


def years_of(days: Array) -> Array:
    return np.where(days == UNDATED, np.nan, months_of(days) // 12)


def mid_year(year: float) -> float:
    """1 July of that year, which is taken for the birthday where only the year is known."""
    return date(int(year), 7, 1).toordinal() if year > 0 else np.nan


def month_of(day: int) -> int:
    """`months_of` for one day."""
    when = date.fromordinal(day)
    return when.year * 12 + when.month - 1


def month_label(month: int) -> str:
    return f"{month // 12:04}-{month % 12 + 1:02}"


def month_start(month: int) -> int:
    return date(month // 12, month % 12 + 1, 1).toordinal()


def period_numbers(days: Array, length: str) -> Array:
    """For each day, the `Period.number` of the period of that length in which it falls."""
    numbers: Array = (
        (days - 1) // 7 if length == "week" else months_of(days) // _STEPS[length] * _STEPS[length]
    )
    return numbers


class Period(NamedTuple):
    """An ISO week, or a calendar month, quarter or year."""

    #: Its first month, as `month_of` counts. Weeks are counted from the first of the calendar.
    number: int
    length: str

    @classmethod
    def parse(cls, text: str) -> Self:
        fault = OptionError(f"{text!r} is not a period. Write it as 2026-03, 2026-W10, 2026-Q1 or 2026.")
        match = _PERIOD.fullmatch(text.strip())
        if not match:
            raise fault
        year = int(match["year"])
        if match["week"]:
            try:
                return cls.holding(date.fromisocalendar(year, int(match["week"]), 1).toordinal(), "week")
            except ValueError:
                raise fault from None
        if match["month"]:
            return cls(year * 12 + int(match["month"]) - 1, "month")
        if match["quarter"]:
            return cls(year * 12 + 3 * (int(match["quarter"]) - 1), "quarter")
        return cls(year * 12, "year")

    @classmethod
    def of_length(cls, text: str, length: str) -> Self:
        """As `parse`, for a book that goes by periods of one length."""
        period = cls.parse(text)
        if period.length != length:
            example = cls.holding(period.first, length)
            raise OptionError(f"This book goes by the {length}, so write the period as in {example}.")
        return period

    @classmethod
    def holding(cls, day: int, length: str) -> Self:
        """The period of that length in which the day falls."""
        return cls(int(period_numbers(np.array([day]), length)[0]), length)

    @property
    def first(self) -> int:
        return self.number * 7 + 1 if self.length == "week" else month_start(self.number)

    @property
    def last(self) -> int:
        return self.next.first - 1

    @property
    def next(self) -> "Period":
        return Period(self.number + _STEPS[self.length], self.length)

    @property
    def previous(self) -> "Period":
        return Period(self.number - _STEPS[self.length], self.length)

    def through(self, last: "Period") -> list["Period"]:
        """This period and those after it, up to the last."""
        numbers = range(self.number, last.number + 1, _STEPS[self.length])
        return [Period(number, self.length) for number in numbers]

    def __str__(self) -> str:
        if self.length == "week":
            week = date.fromordinal(self.first).isocalendar()
            return f"{week.year}-W{week.week:02}"
        year, month = divmod(self.number, 12)
        if self.length == "year":
            return str(year)
        return f"{year}-Q{month // 3 + 1}" if self.length == "quarter" else month_label(self.number)
