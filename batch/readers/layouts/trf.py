"""FIDE's Tournament Report File: TRF-06, TRF-16 and TRF-25/26. Fields have fixed positions."""

import re
import unicodedata
from itertools import takewhile

import numpy as np

from batch.model.days import UNDATED, month_of
from batch.model.findings import InputError, error, quoted
from batch.model.names import clean
from batch.model.players import HIGHEST_RATING
from batch.model.results import Bye, Status
from batch.model.tables import USUAL_SCORING, Entries, Event, Scoring, Source, Tables
from batch.readers.layouts.crosstable.cells import Cell
from batch.readers.layouts.crosstable.pairings import Pairings, cut_short
from batch.readers.layouts.crosstable.read import as_tables, printed_totals
from batch.readers.layouts.crosstable.totals import Totals
from batch.readers.options import Hints
from batch.readers.parsing import values
from batch.readers.parsing.dates import Dates, in_doubt, parse_date, parse_dates
from batch.readers.parsing.time_controls import coded_speed, stated_speed
from batch.readers.parsing.titles import describe, set_dates, when_played

# The codes with which lines start.
_PLAYER = "001"
_TITLE = "012"
_START_DATE = "042"
_END_DATE = "052"
_TIME_IN_WORDS = "122"
_ROUND_DATES = "132"
_SCORING = "162"
_TIME_AS_CODE = "222"
_ABOUT_THE_EVENT = ("022", "032", "092", "102", "112", "122", "132", "182", "192", "202", "222")
#: A national record starts with its federation's code, and is laid out like a player's line.
_NATIONAL = re.compile(r"(?!XX|BB|DDD)[A-Z]{3} [ 0-9]{3}[0-9] ")
#: Before there was a line for the scoring, bbpPairings had one for each kind of result, and JaVaFo had XXS.
_BBP_SCORING = {"BBW": "W", "BBD": "D", "BBL": "L", "BBZ": "A", "BBU": "P", "BBF": "FL"}
_JAVAFO_NAMES = {"WW": "W", "BW": "W", "WD": "D", "BD": "D", "WL": "L", "BL": "L", "ZPB": "A", "PAB": "P"}

# The fields of a player's line, counted from 0.
_NUMBER = slice(4, 8)
_NAME = slice(14, 47)
_RATING = slice(48, 52)
_RATING_WITH_MARGINS = slice(47, 53)
_ID = slice(57, 68)
_BIRTH_DATE = slice(69, 79)
_POINTS = slice(80, 84)
_RANK = slice(85, 89)
_TEXTS = {"sex": slice(9, 10), "title": slice(10, 13), "name": _NAME, "federation": slice(53, 56)}
#: The format numbers its rounds with three digits.
_ROUNDS = [slice(start, start + 10) for start in range(90, 10_080, 10)]

#: The first player's line starts within this many characters.
_SEARCHED = 100_000
#: From the rating to the points.
_AFTER_NAME = re.compile(r" [ 0-9]{4} .{27}[ 0-9]{2}[.,][0-9] ")
#: A name can shift the fields after it by as much as its own width. The least shift is tried first.
_SHIFTS = sorted(range(-33, 34), key=abs)
#: Read the wrong way round, two days of one event come out about a year or more apart.
_IMPLAUSIBLE_DAYS = 360

_ROUND = re.compile(r"\s*(?:(?P<opponent>[0-9]+)\s*)?(?:(?P<colour>[wb-])(?=\s+\S|$))?\s*(?P<sign>\S?)\s*")
_POINTS_OF_SIGNS = dict.fromkeys("1w+", 1.0) | dict.fromkeys("=½d", 0.5)
_STATUSES = dict.fromkeys("1=½0", Status.PLAYED) | dict.fromkeys("wdl", Status.NOT_RATED)
_STATUSES |= dict.fromkeys("+-", Status.FORFEIT) | dict.fromkeys(("*", ""), Status.PENDING)
#: What a round with no opponent is worth, as a letter of the event's scoring. Others are worth nothing.
_BYES = {"u": "P", "f": "FPB", "h": "HPB", "z": "A"} | dict.fromkeys("1w+", "W") | dict.fromkeys("=½d", "D")
_KINDS_OF_BYES = {"u": Bye.BY_PAIRING, "f": Bye.REQUESTED, "h": Bye.REQUESTED, "z": Bye.REQUESTED}


def is_trf(text: str) -> bool:
    return bool(re.search(r"^001 [ 0-9]{3}[0-9] ", text[:_SEARCHED], re.MULTILINE))


def read_trf(text: str, file: str, hints: Hints) -> Tables:
    source = Source(file, by_line=True)
    lines = text.replace("\xa0", " ").split("\n")
    # Of several lines with one code, the first counts.
    records = {line[:3]: clean(line[4:]) for line in reversed(lines)}
    worth = _scoring(records)
    event = _event(source, records, hints.date_order)
    event.scoring = Scoring(worth["W"], worth["D"], worth["L"], worth["FL"])
    event.trf_header = [line.rstrip() for line in lines if line.startswith(_ABOUT_THE_EVENT)]

    rows = [row for row, line in enumerate(lines) if line.startswith(_PLAYER)]
    players = [_aligned(lines[row]) for row in rows]
    player_of_number = _start_numbers(source, rows, players)
    entries = _entries(source, rows, players)
    # Of several national records of one player, the first that has a rating counts.
    for line in filter(_NATIONAL.match, reversed(lines)):
        player = player_of_number.get(values.parse_whole(line[_NUMBER]) or 0)
        if player is not None and 0 < (rating := values.parse_whole(line[_RATING]) or 0) <= HIGHEST_RATING:
            entries.national_rating[player] = rating

    longest = max((len(line.rstrip()) for line in players), default=0)
    fields = list(takewhile(lambda field: field.start < longest, _ROUNDS))
    texts = [[line[field] for line in players] for field in fields]
    rounds = [[_cell(text, worth) for text in own] for own in texts]
    opponents = {games[0].opponent for cells in rounds for games in cells if games}
    if fault := cut_short(event, len(players), opponents - {0, *player_of_number}):
        raise InputError(fault)

    pairings = Pairings(event, entries.name.tolist(), rows)
    pairings.may_be_unequal = True
    for number, cells in enumerate(rounds, 1):
        remedy = f"Round {number} needs an opponent, a colour and a result in their fixed positions."
        pairings.add_round(number, -1, cells, player_of_number, texts[number - 1], remedy)
    tables = as_tables(pairings, entries)
    printed = printed_totals(pairings, (line[_POINTS] for line in players))
    totals = Totals(tables, printed, column=-1, rounds=len(rounds))
    if event.scoring == USUAL_SCORING:
        totals.find_scoring()
    totals.check()
    date_line = next((line for line in lines if line.startswith(_ROUND_DATES)), "")
    if any(dates := [date_line[field].strip() for field in fields]):
        _date_rounds(tables, dates, has_last_day=bool(records.get(_END_DATE)))
    return tables


def _scoring(records: dict[str, str]) -> dict[str, float]:
    """The points for a Win, Draw, Loss, Absence and Pairing-allocated bye, by those letters.

    FPB and HPB are the full-point and half-point byes, and FL is a loss by forfeit.
    """
    older = [f"{name} {records[code]}" for code, name in _BBP_SCORING.items() if code in records]
    line = records.get(_SCORING) or " ".join([*older, records.get("XXS", "")])
    stated = re.findall(r"([A-Z]+)[ =]*([0-9]+(?:\.[0-9]+)?)", line)
    points = {"W": 1.0, "D": 0.5, "L": 0.0, "A": 0.0}
    points |= {_JAVAFO_NAMES.get(name, name): float(value) for name, value in stated}
    lost_by_forfeit = points["A"] if records.get(_SCORING) else 0.0
    return {"P": points["W"], "FPB": points["W"], "HPB": points["D"], "FL": lost_by_forfeit} | points


def _event(source: Source, records: dict[str, str], order: str | None) -> Event:
    speed = coded_speed(records.get(_TIME_AS_CODE, "")) or stated_speed(records.get(_TIME_IN_WORDS, ""))
    event = Event(source, records.get(_TITLE, ""), time_control=speed)
    texts = [records[code] for code in (_START_DATE, _END_DATE) if records.get(code)]
    dates = parse_dates(texts, order)
    # The format reads 10.09.13 with the year first, but people write it the other way.
    if not order and all(re.fullmatch(r"[0-9]{2}\D[0-9]{2}\D[0-9]{2}", text) for text in texts):
        year_first = parse_dates(texts, "ymd")
        if not _is_plausible(dates):
            dates = year_first
        elif _is_plausible(year_first):
            dates = in_doubt(texts, year_first.days, dates.days, ("ymd", "dmy"))
    set_dates(event, dates)
    for text, day in zip(texts, dates.days, strict=True):
        if day is None:
            event.findings.append(when_played(event, f"{quoted(text)} cannot be read as its date.", text))
    describe(event, [], order)
    return event


def _is_plausible(dates: Dates) -> bool:
    """Whether all are dates, and could be the first and last days of one event."""
    days = [day for day in dates.days if day]
    return len(days) == len(dates.days) > 0 and 0 <= days[-1] - days[0] < _IMPLAUSIBLE_DAYS


def _date_rounds(tables: Tables, texts: list[str], has_last_day: bool) -> None:
    """The rounds date an event whose last day is not stated, and the games of one in several months.

    Real files have them in any order of year, month and day, or with a wrong year, so they count only if
    they run from the event's start to its end.
    """
    event = tables.events[0]
    for order in ("ymd", "dmy", "mdy"):
        days = [parse_date(text, order) or UNDATED for text in texts]
        are_in_order = days == sorted(days) and UNDATED not in days
        starts_it = event.end == UNDATED or event.start == days[0]
        if order == "ymd" and are_in_order and starts_it and not has_last_day:
            event.start, event.end, event.month_only = days[0], days[-1], False
        if month_of(event.start) == month_of(event.end):
            return
        if are_in_order and event.start <= days[0] and days[-1] <= event.end:
            tables.games.day = np.array(days, np.int32)[tables.games.round - 1]
            # The rounds' dates prove how the event's are to be read.
            event.findings = [finding for finding in event.findings if finding.code != "guessed-date-order"]
            return
    message = "Its rounds' dates do not run from its first day to its last, so all games have the last."
    event.findings.append(when_played(event, message, "rounds"))


def _aligned(line: str) -> str:
    """A name that is padded by its bytes, or is too long, shifts the rest of the line. Shift it back."""
    if not line.isascii():
        line = unicodedata.normalize("NFC", line)
    for shift in _SHIFTS:
        name_end = _NAME.stop + shift
        if _AFTER_NAME.match(line + " ", name_end):
            return line[: min(name_end, _NAME.stop)].ljust(_NAME.stop) + line[name_end:]
    return line


def _start_numbers(source: Source, rows: list[int], lines: list[str]) -> dict[int, int]:
    """For each start number, the player's position among the lines."""
    player_of_number: dict[int, int] = {}
    faults = []
    for player, (row, line) in enumerate(zip(rows, lines, strict=True)):
        number = values.parse_whole(line[_NUMBER])
        if number and number not in player_of_number:
            player_of_number[number] = player
            continue
        message = f"The start number {quoted(line[_NUMBER].strip())} is missing, or is another player's too."
        faults.append(error("bad-value", source.place(row), message, "Export the report again."))
    if faults:
        raise InputError(*faults)
    return player_of_number


def _entries(source: Source, rows: list[int], lines: list[str]) -> Entries:
    entries = Entries.blank(len(rows))
    entries.row[:] = rows
    for name, field in (_TEXTS | {"birth_date": _BIRTH_DATE}).items():
        getattr(entries, name)[:] = [clean(line[field]) for line in lines]
    entries.id[:] = [values.parse_id(line[_ID]) for line in lines]
    entries.birth_year[:] = [values.parse_year(line[_BIRTH_DATE]) for line in lines]
    for player, (row, line) in enumerate(zip(rows, lines, strict=True)):
        field = _RATING_WITH_MARGINS if line[_RATING_WITH_MARGINS].strip().isdigit() else _RATING
        if printed := values.parse_rating(line[field]):
            entries.rating[player] = printed.rating
        else:
            entries.fault[player] = values.bad_rating(source.place(row), line[_RATING])
        if not entries.name[player] and not entries.id[player]:
            message = "This player has no name."
            entries.fault[player] = error("no-name", source.place(row), message, "Type it.")
    # The ranks count only if they follow the points. Some programs fill the field with the start numbers.
    ranks = [values.parse_whole(line[_RANK]) or 0 for line in lines]
    points = [values.parse_points(lines[player][_POINTS]) or 0 for player in np.argsort(ranks, kind="stable")]
    if all(ranks) and points == sorted(points, reverse=True):
        entries.place[:] = ranks
    return entries


def _cell(text: str, worth: dict[str, float]) -> tuple[Cell, ...] | None:
    """The one game in a round's field, or None if it cannot be read."""
    parts = _ROUND.fullmatch(text.lower().rstrip())
    if not parts:
        return None
    opponent = int(parts["opponent"] or 0)
    sign = parts["sign"]
    if not opponent and (sign in _BYES or sign in _STATUSES):
        points = worth[_BYES[sign]] if sign in _BYES else 0.0
        status = Status.BYE if points else Status.ABSENT
        return (Cell(0, "", status, points, bye=_KINDS_OF_BYES.get(sign, Bye.WORTH_ONLY)),)
    if sign not in _STATUSES:
        return None
    colour = (parts["colour"] or "").strip("-")
    return (Cell(opponent, colour, _STATUSES[sign], _POINTS_OF_SIGNS.get(sign, 0.0)),)
