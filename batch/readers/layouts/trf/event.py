"""What a TRF says of its event: the title, the dates, the speed and the scoring."""

import re

from batch.model.days import UNDATED
from batch.model.findings import Finding, Place, quoted, warning
from batch.model.remedies import Option
from batch.model.tables import Event, Source
from batch.readers.layouts.trf.read import (
    _speed,
)
from batch.readers.parsing.dates import Dates, parse_dates
from batch.readers.parsing.titles import describe

_TITLE = "012"

_START_DATE = "042"

_END_DATE = "052"

_TIME_IN_WORDS = "122"

_TIME_AS_CODE = "222"

#: Read the wrong way round, two days of one event come out about a year or more apart.
_IMPLAUSIBLE_DAYS = 360


def _event(source: Source, records: dict[str, str], order: str | None) -> Event:
    event = Event(source, records.get(_TITLE, ""), time_control=_speed(records))
    texts = [records[code] for code in (_START_DATE, _END_DATE) if records.get(code)]
    dates = _dates(texts, order, source.place(), event.findings)
    event.findings += dates.findings(source.place())
    for text, day in zip(texts, dates.days, strict=True):
        if day is None:
            message = f"{quoted(text)} cannot be read as the event's date."
            event.findings.append(warning("bad-date", source.place(), message, "Write it as 2026/03/14."))
    if days := [day for day in dates.days if day and day != UNDATED]:
        event.start = min(days)
        event.end = max(days)
    describe(event, [], order)
    return event


def _dates(texts: list[str], order: str | None, place: Place, findings: list[Finding]) -> Dates:
    """The event's dates. The format reads 10.09.13 with the year first, but people write it the other way."""
    if order or not all(re.fullmatch(r"[0-9]{2}\D[0-9]{2}\D[0-9]{2}", text) for text in texts):
        return parse_dates(texts, order)
    year_first = parse_dates(texts, "ymd")
    year_last = parse_dates(texts, None)
    if not _is_plausible(year_last):
        return year_first
    if not _is_plausible(year_first):
        return year_last
    if year_last.days != year_first.days:
        message = f"{quoted(texts[0])} was read with the year first, but could have the day first."
        remedy = "Pass --date-order ymd or --date-order dmy."
        options = (Option("date-order", "ymd"), Option("date-order", "dmy"))
        findings.append(warning("guessed-date-order", place, message, remedy, options=options))
    return year_first


def _is_plausible(dates: Dates) -> bool:
    """Whether all are dates, and could be the first and last days of one event."""
    days = [day for day in dates.days if day]
    if not days or len(days) < len(dates.days):
        return False
    return 0 <= days[-1] - days[0] < _IMPLAUSIBLE_DAYS
