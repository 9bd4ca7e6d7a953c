"""Days as whole numbers (`date.toordinal`), and the periods that they fall in."""

import re
from datetime import date
from typing import NamedTuple, Self

import numpy as np

from batch.model.arrays import Array
from batch.model.findings import OptionError

#: Later than any real day, so that what is undated sorts last and gets the newest rules.
UNDATED = date.max.toordinal()
PERIOD_MONTHS = {"month": 1, "quarter": 3, "year": 12}
#: By default, a player with no game in so many months is inactive.
INACTIVE_MONTHS = 12
_EPOCH = date(1970, 1, 1).toordinal()
_PERIOD = re.compile(r"(?P<year>[12][0-9]{3})(?:-(?P<month>0?[1-9]|1[0-2])|-?[Qq](?P<quarter>[1-4]))?")


def period_length(word: str) -> int:
    """The months in a "month", "quarter" or "year". Raises OptionError for any other word."""
    if word not in PERIOD_MONTHS:
        raise OptionError(f"There is no period {word!r}. Choose from: {', '.join(PERIOD_MONTHS)}.")
    return PERIOD_MONTHS[word]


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


class Period(NamedTuple):
    """A calendar month, quarter or year."""

    month: int  # its first
    months: int  # its length

    @classmethod
    def parse(cls, text: str) -> Self:
        match = _PERIOD.fullmatch(text.strip())
        if not match:
            raise OptionError(f"{text!r} is not a period. Write it as 2026-03, 2026-Q1 or 2026.")
        january = int(match["year"]) * 12
        if match["month"]:
            return cls(january + int(match["month"]) - 1, 1)
        if match["quarter"]:
            return cls(january + 3 * (int(match["quarter"]) - 1), 3)
        return cls(january, 12)

    @classmethod
    def holding(cls, day: int, months: int) -> Self:
        """The period of that length in which the day falls."""
        return cls(month_of(day) // months * months, months)

    @property
    def first(self) -> int:
        return month_start(self.month)

    @property
    def last(self) -> int:
        return month_start(self.month + self.months) - 1

    @property
    def next(self) -> "Period":
        return Period(self.month + self.months, self.months)

    @property
    def previous(self) -> "Period":
        return Period(self.month - self.months, self.months)

    def __str__(self) -> str:
        year, month = divmod(self.month, 12)
        if self.months == PERIOD_MONTHS["year"]:
            return str(year)
        if self.months == PERIOD_MONTHS["quarter"]:
            return f"{year}-Q{month // 3 + 1}"
        return month_label(self.month)
