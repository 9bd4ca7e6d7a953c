"""When the games of a list were played, and in which events."""

import re
from dataclasses import replace

import numpy as np

from batch.model.arrays import Array, first_positions
from batch.model.days import UNDATED, months_of
from batch.model.findings import Finding, count, note, warning
from batch.model.names import clean, fold
from batch.model.tables import NO_ROUND, Event
from batch.readers.cells.sheet import CodedColumn
from batch.readers.layouts.game_list.columns import GameColumns, paired
from batch.readers.parsing.dates import maybe_swapped, parse_dates
from batch.readers.parsing.headers import header_key
from batch.readers.parsing.time_controls import stated_speed
from batch.readers.parsing.titles import describe, title_lines
from batch.readers.parsing.values import unreadable

_ROUND = re.compile(r"\D{0,8}([0-9]{1,4})(?:[.,][0-9.]*|\D{0,10})")
#: A column under one of these may say Blitz or Rapid.
_KINDS = frozenset("type gametype ratingtype format category art tipo soort".split())
#: A column is typed once for each run of games only if at most this share of its cells are filled.
_MOST_FILLED = 2 / 3


def _round(text: str) -> int | None:
    """3 in "3", "R3" or "3.1", which is round and board. None for a word such as "Final"."""
    if match := _ROUND.fullmatch(clean(text)):
        return int(match[1])
    return None if text.strip("?- ") else NO_ROUND


def _filled_above(is_filled: Array) -> Array:
    """For each row, the nearest filled row at or above it, or the first row."""
    return np.maximum.accumulate(np.where(is_filled, np.arange(len(is_filled)), 0))


def _filled_below(is_filled: Array) -> Array:
    """For each row, the nearest filled row at or below it, or the last row."""
    return len(is_filled) - 1 - _filled_above(is_filled[::-1])[::-1]


def _filled_down(listed: GameColumns, role: str) -> CodedColumn | None:
    """The column, where a value that is typed once (or merged) above a run of blanks holds for the run."""
    column = listed.column(role)
    if not column or all(text.strip() for text in column.values):
        return column
    is_filled = column.map(lambda text: bool(text.strip()), bool)
    typed = column.codes[is_filled]
    is_typed_twice = (typed[1:] == typed[:-1]).any()
    if not is_filled[0] or is_filled.mean() > _MOST_FILLED or is_typed_twice:
        return column
    listed.findings.append(_took_the_one_above(listed, role, np.flatnonzero(~is_filled)))
    return CodedColumn(column.codes[_filled_above(is_filled)], column.values).take(slice(None))


def _took_the_one_above(listed: GameColumns, role: str, games: Array) -> Finding:
    message = f"{count(len(games), 'game')} with no {role} took the one above."
    place = listed.place(games[0], listed.header.get(role))
    return note("filled-down", place, message, f"If that is wrong, give each game its {role}.")


def _read_rounds(listed: GameColumns) -> None:
    column = listed.column("round") or listed.captioned("round")
    if not column:
        return
    numbers = list(map(_round, column.values))
    if None not in numbers:
        rounds = column.spread(numbers, np.int32)
        # People type the round once, on its first game.
        listed.games.round = rounds[_filled_above(rounds != NO_ROUND)]


def _read_dates(listed: GameColumns) -> None:
    column = _filled_down(listed, "date") or listed.captioned("date")
    if not column:
        return
    dates = parse_dates(column.values, listed.hints.date_order)
    listed.findings += dates.findings(listed.sheet.place())
    if swapped := maybe_swapped(column.values):
        message = (
            "Only the dates that could be read both ways are real dates here, so a spreadsheet may have "
            f"exchanged their day and month, as in {swapped}."
        )
        remedy = "Check them, and write all the dates in one way."
        listed.findings.append(warning("excel-changed-date", listed.sheet.place(), message, remedy))

    def fault(game: int) -> Finding:
        place = listed.place(game, listed.header.get("date"))
        return unreadable(place, column.text(game), "date", "Write it as 2026-03-14, or pass --date-order.")

    is_unreadable = column.spread((day is None for day in dates.days), bool)
    listed.refuse(is_unreadable, fault)
    days = column.spread((UNDATED if day is None else day for day in dates.days), np.int32)
    # The error belongs to the period of the game above, or that period would be rated without a word.
    listed.games.day = days[_filled_above(~is_unreadable)] if is_unreadable.any() else days


def _date_the_blanks(listed: GameColumns) -> None:
    """A played game with no date takes that of its event's game above. It asks if the month is in doubt."""
    games = listed.games
    is_dated = games.day != UNDATED
    if is_dated.all() or "date" not in listed.header:
        return
    above = _filled_above(is_dated)
    blanks = np.flatnonzero(
        ~is_dated & listed.is_played() & is_dated[above] & (games.event[above] == games.event)
    )
    if not len(blanks):
        return
    day_below = games.day[_filled_below(is_dated)[blanks]]
    games.day[blanks] = games.day[above[blanks]]
    in_doubt = blanks[(day_below == UNDATED) | (months_of(day_below) != months_of(games.day[blanks]))]
    if len(in_doubt):
        message = f"{count(len(in_doubt), 'game')} with no date, from here on, took the date above."
        place = listed.place(in_doubt[0], listed.header.get("date"))
        listed.findings.append(warning("undated-games", place, message, "Give each game its date."))
    else:
        listed.findings.append(_took_the_one_above(listed, "date", blanks))


def _event_and_section(event: str, section: str) -> str:
    return ", ".join(filter(None, (clean(event), clean(section))))


def _number_events(listed: GameColumns) -> list[str]:
    """Give each game its event, in the order of their first games, and return their names."""
    events = _filled_down(listed, "event")
    sections = _filled_down(listed, "section") or listed.captioned("section")
    names = paired(events, sections, _event_and_section) if events and sections else events or sections
    if not names:
        return [""]
    keys = CodedColumn.of(fold(clean(text)) for text in names.values)
    key_of_game = keys.codes[names.codes]
    first_games = first_positions(key_of_game, len(keys.values))
    event_of_key = np.argsort(np.argsort(first_games)).astype(np.int32)
    listed.games.event = event_of_key[key_of_game]
    return [clean(names.text(game)) for game in np.sort(first_games)]


def _make_events(listed: GameColumns, names: list[str]) -> None:
    """One event for each name, dated by its games."""
    header = listed.header
    games = listed.games
    whole = Event(listed.sheet.source, crosstable=False)
    describe(whole, title_lines(listed.sheet.head[: max(header.row, 0)]), listed.hints.date_order)
    # UNDATED is later than any day.
    first_days = np.full(len(names), UNDATED, np.int32)
    np.minimum.at(first_days, games.event, games.day)
    last_days = np.zeros(len(names), np.int32)
    np.maximum.at(last_days, games.event, np.where(games.day == UNDATED, 0, games.day))
    for name, start, end in zip(names, first_days.tolist(), last_days.tolist(), strict=True):
        event = replace(whole, findings=[*whole.findings])
        if name and "event" in header:
            event.title = name
        event.section = name if len(names) > 1 else ""
        if start != UNDATED:
            event = replace(event, start=start, end=end, month_only=False, findings=[])
        listed.tables.events.append(event)


def _read_speeds(listed: GameColumns) -> None:
    header = listed.header
    of_a_kind = [column for column in header.unused_columns() if header_key(header.title(column)) in _KINDS]
    for position in header.roles.get("time_control", of_a_kind)[:1]:
        column = listed.sheet.column(position, listed.rows)
        speeds = zip(listed.games.row.tolist(), column.map(stated_speed).tolist(), strict=True)
        listed.sheet.speeds |= {row: speed for row, speed in speeds if speed}


def read_events(listed: GameColumns) -> None:
    """Give each game its round, its date and its event."""
    _read_rounds(listed)
    _read_dates(listed)
    names = _number_events(listed)
    _date_the_blanks(listed)
    _make_events(listed, names)
    _read_speeds(listed)


def check_undated(listed: GameColumns) -> None:
    """A played game with no date, among others that have one, may land in the wrong period."""
    games = listed.games
    is_undated = games.day == UNDATED
    if is_undated.all() or not is_undated.any():
        return
    in_dated_event = np.isin(games.event, games.event[~is_undated])
    undated = np.flatnonzero(is_undated & in_dated_event & listed.is_played())
    if len(undated):
        message = (
            f"{count(len(undated), 'game')} with no date, from here on, took the last date of the event."
        )
        place = listed.place(undated[0], listed.header.get("date"))
        listed.findings.append(warning("undated-games", place, message, "Give each game its date."))
