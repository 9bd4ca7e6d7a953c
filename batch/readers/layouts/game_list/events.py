"""The rounds and the events of a list of games."""

import re
from dataclasses import replace

import numpy as np

from batch.model.arrays import first_positions
from batch.model.days import UNDATED
from batch.model.names import clean, fold
from batch.model.tables import NO_ROUND, Event
from batch.readers.cells.sheet import CodedColumn, paired
from batch.readers.layouts.game_list.blanks import filled_above, filled_down
from batch.readers.layouts.game_list.columns import GameColumns
from batch.readers.layouts.game_list.dates import read_dates
from batch.readers.parsing.headers import header_key
from batch.readers.parsing.time_controls import column_speeds
from batch.readers.parsing.titles import describe, title_lines

_ROUND = re.compile(r"\D{0,8}([0-9]{1,4})(?:[.,][0-9.]*|\D{0,10})")
#: A column under one of these may say Blitz or Rapid.
_KINDS = frozenset("type gametype ratingtype format category art tipo soort".split())


def _round(text: str) -> int | None:
    """3 in "3", "R3" or "3.1", which is round and board. None for a word such as "Final"."""
    if match := _ROUND.fullmatch(clean(text)):
        return int(match[1])
    return None if text.strip("?- ") else NO_ROUND


def _read_rounds(listed: GameColumns) -> None:
    column = listed.column("round") or listed.captioned("round")
    if not column:
        return
    numbers = list(map(_round, column.values))
    if None not in numbers:
        rounds = column.spread(numbers, np.int32)
        # People type the round once, on its first game.
        listed.games.round = rounds[filled_above(rounds != NO_ROUND)]


def _event_and_section(event: str, section: str) -> str:
    return ", ".join(filter(None, (clean(event), clean(section))))


def _number_events(listed: GameColumns) -> list[str]:
    """Give each game its event, in the order of their first games, and return their names."""
    events = filled_down(listed, "event")
    sections = filled_down(listed, "section") or listed.captioned("section")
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
    is_of_lichess = any("lichess.org/" in cell for row in listed.sheet.head[: header.row + 2] for cell in row)
    of_a_kind = [column for column in header.unused_columns() if header_key(header.title(column)) in _KINDS]
    for position in header.roles.get("time_control", of_a_kind)[:1]:
        column = listed.sheet.column(position, listed.rows)
        speeds = zip(
            listed.games.row.tolist(),
            column.spread(column_speeds(column.values, is_of_lichess)).tolist(),
            strict=True,
        )
        listed.sheet.speeds |= {row: speed for row, speed in speeds if speed}


def read_events(listed: GameColumns) -> None:
    """Give each game its round, its date and its event."""
    _read_rounds(listed)
    names = _number_events(listed)
    read_dates(listed)
    _make_events(listed, names)
    _read_speeds(listed)
