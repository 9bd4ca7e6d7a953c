"""When the games of a list were played, and in which events."""

import re
from dataclasses import replace

import numpy as np

from batch.model.arrays import Array, first_positions
from batch.model.days import UNDATED
from batch.model.findings import Finding, count, note, warning
from batch.model.names import clean, fold
from batch.model.results import Status
from batch.model.tables import Event
from batch.readers.cells.sheet import CodedColumn
from batch.readers.layouts.game_list.columns import GameColumns, paired
from batch.readers.parsing.dates import maybe_swapped, parse_dates
from batch.readers.parsing.titles import describe, title_lines
from batch.readers.parsing.values import unreadable


def _round(text: str) -> int:
    """3 in "3", "R3" or "3.1", which is round and board. 0 for a blank, and -1 for "Final"."""
    found = re.fullmatch(r"\D{0,8}([0-9]{1,4})(?:[.,][0-9.]*|\D{0,10})", clean(text))
    return int(found[1]) if found else -1 if text.strip("?- ") else 0


def _last_filled(filled: Array) -> Array:
    """For each row, the nearest row at or above it that is filled."""
    return np.maximum.accumulate(np.arange(len(filled)) * filled)


def _filled_down(listed: GameColumns, role: str) -> CodedColumn | None:
    """The column, where a value that is typed once (or merged) above a run of blanks holds for the run."""
    column = listed.column(role)
    if not column or all(text.strip() for text in column.values):
        return column
    filled = column.map(lambda text: bool(text.strip()), bool)
    typed = column.codes[filled]
    if not filled[0] or len(typed) * 3 > len(filled) * 2 or (typed[1:] == typed[:-1]).any():
        return column
    message = f"{count((~filled).sum(), 'game')} with no {role} took the one above."
    place = listed.place(int(np.argmin(filled)), listed.header.get(role))
    listed.findings.append(
        note("filled-down", place, message, f"If that is wrong, give each game its {role}.")
    )
    return CodedColumn(column.codes[_last_filled(filled)], column.values).take(slice(None))


def read_rounds(listed: GameColumns) -> None:
    column = listed.column("round") or listed.found.captioned("round")
    if column and ((rounds := column.map(_round, np.int32)) >= 0).all():
        # People type the round once, on its first game.
        listed.games.round = rounds[_last_filled(rounds > 0)]


def read_dates(listed: GameColumns) -> None:
    column = _filled_down(listed, "date") or listed.found.captioned("date")
    if not column:
        return
    dates, at = parse_dates(column.values, listed.hints.date_order), listed.header.get("date")
    listed.findings += dates.findings(listed.sheet.place())
    if swapped := maybe_swapped(column.values):
        message = (
            "Only the dates that could be read both ways are real dates here, so a spreadsheet may have "
            f"exchanged their day and month, as in {swapped}."
        )
        remedy = "Check them, and write all the dates in one way."
        listed.findings.append(warning("excel-changed-date", listed.sheet.place(), message, remedy))
    days = column.spread((day or 0 for day in dates.days), np.int32)

    def fault(game: int) -> Finding:
        remedy = "Write it as 2026-03-14, or pass --date-order."
        return unreadable(listed.place(game, at), column.text(game), "date", remedy)

    listed.refuse(np.flatnonzero(days == 0), fault)
    days[days == 0] = UNDATED
    listed.games.day = days


def _event_names(listed: GameColumns) -> list[str]:
    """Also gives each game its event. They are numbered in the order of their first games."""
    column = _filled_down(listed, "event")
    sections = _filled_down(listed, "section") or listed.found.captioned("section")
    if column and sections:
        column = paired(column, sections, lambda *names: ", ".join(filter(None, map(clean, names))))
    if not (column := column or sections):
        return [""]
    keys = CodedColumn.of(fold(clean(text)) for text in column.values)
    codes = keys.codes[column.codes]
    first = first_positions(codes, len(keys.values))
    listed.games.event = np.argsort(np.argsort(first)).astype(np.int32)[codes]
    return [clean(column.text(row)) for row in np.sort(first)]


def read_events(listed: GameColumns) -> None:
    """One event for each value of the event and section columns, dated by its games."""
    header, games = listed.header, listed.games
    whole = Event(listed.sheet.source, crosstable=False)
    describe(whole, title_lines(listed.sheet.head[: max(header.row, 0)]), listed.hints.date_order)
    names, dated = _event_names(listed), games.day != UNDATED
    start, end = np.full(len(names), UNDATED, np.int32), np.zeros(len(names), np.int32)
    np.minimum.at(start, games.event, games.day)
    np.maximum.at(end, games.event, games.day * dated)
    for at, name in enumerate(names):
        title = name if name and "event" in header else whole.title
        event = replace(
            whole, title=title, section=name if len(names) > 1 else "", findings=[*whole.findings]
        )
        if end[at]:
            event = replace(event, start=int(start[at]), end=int(end[at]), month_only=False, findings=[])
        listed.tables.events.append(event)


def check_undated(listed: GameColumns) -> None:
    """A played game with no date, among others that have one, may land in the wrong period."""
    games = listed.games
    undated = games.day == UNDATED
    if undated.any() and not undated.all():
        at = np.flatnonzero(undated & (games.status == Status.PLAYED))
        if len(at := at[np.isin(games.event[at], games.event[~undated])]):
            message = f"{count(len(at), 'game')} with no date, from here on, took the last date of the event."
            place = listed.place(at[0], listed.header.get("date"))
            listed.findings.append(warning("undated-games", place, message, "Give each game its date."))
