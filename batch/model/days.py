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
_EPOCH = date(1970, 1, 1).toordinal()


def day_of(text: str) -> int:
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
    """Where only the year of birth is known, the birthday is taken to be 1 July."""
    return date(int(year), 7, 1).toordinal() if year > 0 else np.nan


def month_of(day: int) -> int:
    when = date.fromordinal(day)
    return when.year * 12 + when.month - 1


def month_label(month: int) -> str:
    return f"{month // 12:04}-{month % 12 + 1:02}"


def month_start(month: int) -> int:
    return date(month // 12, month % 12 + 1, 1).toordinal()


class Period(NamedTuple):
    """A calendar month, quarter or year."""

    month: int  # its first
    months: int

    @classmethod
    def parse(cls, text: str) -> Self:
        found = re.fullmatch(r"([12][0-9]{3})(?:-(0?[1-9]|1[0-2])|-?[Qq]([1-4]))?", text.strip())
        if not found:
            raise OptionError(f"{text!r} is not a period. Write it as 2026-03, 2026-Q1 or 2026.")
        january = int(found[1]) * 12
        if found[2]:
            return cls(january + int(found[2]) - 1, 1)
        return cls(january + 3 * int(found[3]) - 3, 3) if found[3] else cls(january, 12)

    @classmethod
    def holding(cls, day: int, months: int) -> Self:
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

    def __str__(self) -> str:
        year, month = divmod(self.month, 12)
        return {1: month_label(self.month), 3: f"{year}-Q{month // 3 + 1}", 12: str(year)}[self.months]
