"""What a TRF says of its event: the title, the dates, the speed and the scoring."""

import re

from batch.model.days import UNDATED, month_of
from batch.model.findings import Finding, Place, quoted
from batch.model.tables import Event, Source
from batch.readers.parsing.dates import Dates, moves, order_question, parse_date, parse_dates
from batch.readers.parsing.time_controls import coded_speed, stated_speed
from batch.readers.parsing.titles import describe, when_played

_TITLE = "012"
_START_DATE = "042"
_END_DATE = "052"
_TIME_IN_WORDS = "122"
_TIME_AS_CODE = "222"
_SCORING = "162"
#: Before there was such a line, bbpPairings had one for each kind of result, and JaVaFo one for all.
_BBP_SCORING = {"BBW": "W", "BBD": "D", "BBL": "L", "BBZ": "A", "BBU": "P", "BBF": "FL"}
_JAVAFO_SCORING = "XXS"
_JAVAFO_NAMES = {"WW": "W", "BW": "W", "WD": "D", "BD": "D", "WL": "L", "BL": "L", "ZPB": "A", "PAB": "P"}

#: Read the wrong way round, two days of one event come out about a year or more apart.
_IMPLAUSIBLE_DAYS = 360


def read_event(source: Source, records: dict[str, str], order: str | None) -> Event:
    speed = coded_speed(records.get(_TIME_AS_CODE, "")) or stated_speed(records.get(_TIME_IN_WORDS, ""))
    event = Event(source, records.get(_TITLE, ""), time_control=speed)
    texts = [records[code] for code in (_START_DATE, _END_DATE) if records.get(code)]
    dates = _dates(texts, order, source.place(), event.findings)
    event.findings += dates.questions(source.place())
    for text, day in zip(texts, dates.days, strict=True):
        if day is None:
            event.findings.append(when_played(event, f"{quoted(text)} cannot be read as its date.", text))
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
    change = moves(year_first.days, year_last.days)
    if change.days:
        text = texts[year_first.days.index(change.days[0][0])]
        findings.append(order_question(place, text, ("ymd", "dmy"), change))
    return year_first


def _is_plausible(dates: Dates) -> bool:
    """Whether all are dates, and could be the first and last days of one event."""
    days = [day for day in dates.days if day]
    if not days or len(days) < len(dates.days):
        return False
    return 0 <= days[-1] - days[0] < _IMPLAUSIBLE_DAYS


def date_by_rounds(event: Event, records: dict[str, str], texts: list[str]) -> None:
    """Where the last day is not stated, it is that of the last round."""
    days = [parse_date(text.strip(), "ymd") or UNDATED for text in texts]
    if records.get(_END_DATE) or not days or UNDATED in days or days != sorted(days):
        return
    if event.end == UNDATED or event.start == days[0]:
        event.start = days[0]
        event.end = days[-1]
        event.month_only = False


def round_days(event: Event, texts: list[str]) -> list[int]:
    """The day of each round, or none if they are not needed or cannot be right.

    They are needed only where the event is in more than one month. Real files have them in any order of
    year, month and day, or with a wrong year, so they count only if they run from its start to its end.
    """
    if event.end == UNDATED or month_of(event.start) == month_of(event.end):
        return []
    for order in ("ymd", "dmy", "mdy"):
        days = [parse_date(text.strip(), order) or UNDATED for text in texts]
        if days == sorted(days) and all(event.start <= day <= event.end for day in days):
            return days
    if any(text.strip() for text in texts):
        message = "Its rounds' dates do not run from its first day to its last, so all games have the last."
        event.findings.append(when_played(event, message, "rounds"))
    return []


def scoring(records: dict[str, str]) -> dict[str, float]:
    """The points for a Win, Draw, Loss, Absence and Pairing-allocated bye, by those letters.

    FPB and HPB are the full-point and half-point byes, and FL is a loss by forfeit.
    """
    older = [f"{name} {records[code]}" for code, name in _BBP_SCORING.items() if code in records]
    older.append(records.get(_JAVAFO_SCORING, ""))
    stated = re.findall(r"([A-Z]+)[ =]*([0-9]+(?:\.[0-9]+)?)", records.get(_SCORING) or " ".join(older))
    points = {"W": 1.0, "D": 0.5, "L": 0.0, "A": 0.0}
    points |= {_JAVAFO_NAMES.get(name, name): float(value) for name, value in stated}
    lost_by_forfeit = points["A"] if records.get(_SCORING) else 0.0
    return {"P": points["W"], "FPB": points["W"], "HPB": points["D"], "FL": lost_by_forfeit} | points
