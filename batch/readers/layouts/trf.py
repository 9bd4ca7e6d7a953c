"""FIDE's Tournament Report File: TRF-06, TRF-16 and TRF-25/26. Fields have fixed positions."""

import re
import unicodedata
from functools import partial

from batch.model.days import UNDATED
from batch.model.findings import Finding, InputError, error, quoted, warning
from batch.model.names import clean
from batch.model.results import Status
from batch.model.tables import Entries, Event, Source, Tables
from batch.readers.layouts.crosstable.cells import Cell
from batch.readers.layouts.crosstable.pairings import Pairings, cut_short
from batch.readers.layouts.crosstable.read import as_tables
from batch.readers.options import Hints
from batch.readers.parsing import values
from batch.readers.parsing.dates import Dates, parse_dates
from batch.readers.parsing.titles import describe, stated_speed

_FIRST_ROUND, _ROUND_WIDTH = 90, 10
_NAME_END = 47
#: From the rating to the points.
_AFTER_NAME = re.compile(r" [ 0-9]{4} .{27}[ 0-9]{2}[.,][0-9] ")
_SHIFTS = sorted(range(-33, 34), key=abs)
#: Read the wrong way round, two days of one event come out a year or more apart.
_LONGEST = 360
_RESULTS = {
    mark: (status, points)
    for status, marks in ((Status.PLAYED, "1=0"), (Status.NOT_RATED, "wdl"), (Status.FORFEIT, "+ -"))
    for mark, points in zip(marks, (1.0, 0.5, 0.0), strict=True)
} | {"": (Status.PENDING, 0.0), "½": (Status.PLAYED, 0.5), "*": (Status.PENDING, 0.0)}
_BYES = {"h": 0.5, "f": 1.0, "u": 1.0, "z": 0.0}


def is_trf(text: str) -> bool:
    return bool(re.search(r"^001 [ 0-9]{3}[0-9] ", text[:100_000], re.MULTILINE))


def _cell(text: str) -> tuple[Cell, ...] | None:
    found = re.fullmatch(r"\s*(?:([0-9]+)\s*)?(?:([wb-])(?=\s+\S|$))?\s*(\S?)\s*", text.lower().rstrip())
    if not found:
        return None
    opponent, colour, mark = int(found[1] or 0), (found[2] or "").strip("-"), found[3]
    if not opponent and (mark in _BYES or mark in _RESULTS):
        points = _BYES[mark] if mark in _BYES else _RESULTS[mark][1]
        return (Cell(0, "", Status.BYE if points else Status.ABSENT, points),)
    return (Cell(opponent, colour, *_RESULTS[mark]),) if mark in _RESULTS else None


def _aligned(line: str) -> str:
    """A name that is padded by its bytes, or is too long, shifts the rest of the line. Shift it back."""
    if not line.isascii():
        line = unicodedata.normalize("NFC", line)
    for shift in _SHIFTS:
        if _AFTER_NAME.match(line + " ", _NAME_END + shift):
            return line[: _NAME_END + min(shift, 0)].ljust(_NAME_END) + line[_NAME_END + shift :]
    return line


def _speed(records: dict[str, str]) -> str:
    """By FIDE's definitions: the time for 60 moves, from a code such as 5400+30."""
    if found := re.fullmatch(r"([0-9]{1,6})(?:\+([0-9]{1,4}))?", records.get("222", "")):
        seconds = int(found[1]) + 60 * int(found[2] or 0)
        return "blitz" if seconds <= 600 else "rapid" if seconds < 3600 else "standard"
    return stated_speed(records.get("122", ""))


def _dates(texts: list[str], order: str | None) -> tuple[Dates, str]:
    """Also a date such as 10.09.13, which the format reads with the year first, but people the other way."""
    if order or not all(re.fullmatch(r"[0-9]{2}\D[0-9]{2}\D[0-9]{2}", text) for text in texts):
        return parse_dates(texts, order), ""

    def span(dates: Dates) -> int:
        days = [day or 0 for day in dates.days] or [0]
        return days[-1] - days[0] if all(days) and days[0] <= days[-1] else _LONGEST

    year_first, other = parse_dates(texts, "ymd"), parse_dates(texts, None)
    if span(other) < _LONGEST <= span(year_first):
        return other, ""
    return year_first, texts[0] if span(other) < _LONGEST and other.days != year_first.days else ""


def _event(source: Source, records: dict[str, str], order: str | None) -> Event:
    event = Event(source, records.get("012", ""), time_control=_speed(records))
    texts = [records[code] for code in ("042", "052") if records.get(code)]
    dates, doubt = _dates(texts, order)
    if doubt:
        message = f"{quoted(doubt)} was read with the year first, but could have the day first."
        remedy = "Pass --date-order ymd or --date-order dmy."
        event.findings.append(warning("guessed-date-order", source.place(), message, remedy))
    event.findings += dates.findings(source.place())
    for text in (text for text, day in zip(texts, dates.days, strict=True) if day is None):
        message = f"{quoted(text)} cannot be read as the event's date."
        event.findings.append(warning("bad-date", source.place(), message, "Write it as 2026/03/14."))
    if days := [day for day in dates.days if day and day != UNDATED]:
        event.start, event.end = min(days), max(days)
    describe(event, [], order)
    return event


def _entries(source: Source, players: dict[int, str]) -> Entries:
    entries = Entries.blank(len(players))
    for at, (row, line) in enumerate(players.items()):
        entries.row[at], entries.name[at] = row, clean(line[14:47])
        entries.id[at], entries.birth_year[at] = values.parse_id(line[57:68]), values.parse_year(line[69:79])
        if rating := values.parse_rating(line[47:53] if line[47:53].strip().isdigit() else line[48:52]):
            entries.rating[at] = rating[0]
        else:
            entries.fault[at] = values.bad_rating(source.place(row), line[48:52])
        if not entries.name[at] and not entries.id[at]:
            entries.fault[at] = error("no-name", source.place(row), "This player has no name.", "Type it.")
    return entries


def read_trf(text: str, file: str, hints: Hints) -> Tables:
    source, lines = Source(file, by_line=True), text.replace("\xa0", " ").split("\n")
    players = {row: _aligned(line) for row, line in enumerate(lines) if line.startswith("001")}
    event = _event(source, {line[:3]: clean(line[4:]) for line in reversed(lines)}, hints.date_order)
    index: dict[int, int] = {}
    faults = []
    for at, (row, line) in enumerate(players.items()):
        number = values.parse_whole(line[4:8])
        if not number or index.setdefault(number, at) != at:
            message = f"The start number {quoted(line[4:8].strip())} is missing, or is another player's too."
            faults.append(error("bad-value", source.place(row), message, "Export the report again."))
    if faults:
        raise InputError(*faults)
    entries = _entries(source, players)
    pairings = Pairings(event, entries.name.tolist(), list(players))
    starts = range(
        _FIRST_ROUND, max((len(line.rstrip()) for line in players.values()), default=0), _ROUND_WIDTH
    )
    texts = [[line[start : start + _ROUND_WIDTH] for line in players.values()] for start in starts[:999]]
    rounds = [list(map(_cell, cells)) for cells in texts]
    absent = {games[0].opponent for cells in rounds for games in cells if games} - {0, *index}
    if fault := cut_short(event, len(players), absent):
        raise InputError(fault)

    def bad_cell(at: int, player: int) -> Finding:
        remedy = f"Round {at + 1} needs an opponent, a colour and a result in their fixed positions."
        return values.unreadable(pairings.place(player, -1), texts[at][player], "result", remedy)

    for at, cells in enumerate(rounds):
        pairings.add_round(at + 1, -1, cells, index, partial(bad_cell, at))
    for player, line in enumerate(players.values()):
        counted = sum(games[0].points if (games := cells[player]) else float("nan") for cells in rounds)
        pairings.check_points(player, -1, values.parse_points(line[80:84]), counted)
    return as_tables(pairings, entries)
