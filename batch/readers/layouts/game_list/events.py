"""The round, the date and the event of each game of a list."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from batch.model.answers import TYPED_DATE, Answer, Rewrite
from batch.model.arrays import Array, first_positions, groups
from batch.model.days import UNDATED, iso, month_of, months_of
from batch.model.findings import Finding, count, note
from batch.model.names import clean, fold
from batch.model.results import Status
from batch.model.tables import NO_ROUND, Doubt, Event
from batch.readers.asking import with_guess
from batch.readers.cells.sheet import CodedColumn, paired
from batch.readers.layouts.game_list.columns import GameColumns
from batch.readers.layouts.game_list.rows import GameRows, captioned
from batch.readers.parsing.dates import in_words, is_date, moves, parse_dates, swapped_back
from batch.readers.parsing.headers import header_key
from batch.readers.parsing.time_controls import column_speeds
from batch.readers.parsing.titles import describe, title_lines
from batch.readers.parsing.values import unreadable

#: A column is typed once for each run of games only if at most this share of its cells are filled.
_MOST_FILLED = 2 / 3
_ROUND = re.compile(r"\D{0,8}([0-9]{1,4})(?:[.,][0-9.]*|\D{0,10})")
#: A column under one of these may say Blitz or Rapid.
_KINDS = frozenset("type gametype ratingtype format category art tipo soort".split())
_DITTO = frozenset(('"', "''", "”", "〃", ",,", "ditto", "idem"))
_HOUR_IN_UTC = re.compile(r"[T ]([0-9]{2}):[0-9:.]+ ?(?:Z|UTC|GMT|\+00:?00)$")
#: Clocks are up to ten hours behind UTC, in Hawaii, and up to thirteen ahead, in New Zealand.
_MOST_HOURS_BEHIND = 10
_MOST_HOURS_AHEAD = 13

#: A reading of a column's distinct dates. None stands for what it cannot read.
Days = Sequence[int | None]


def read_events(listed: GameColumns, captions: GameRows) -> None:
    """A column says more than the captions do."""
    if rounds := listed.column("round") or captioned(captions.rounds, listed.rows):
        _read_rounds(listed, rounds)
    events = _filled_down(listed, "event")
    sections = _filled_down(listed, "section") or captioned(captions.sections, listed.rows)
    if events and sections:
        events = paired(events, sections, lambda *names: ", ".join(filter(None, map(clean, names))))
    names = _number_events(listed, column) if (column := events or sections) else [""]
    if dates := _filled_down(listed, "date") or captioned(captions.dates, listed.rows):
        _read_dates(listed, dates)
    _make_events(listed, names)
    _read_speeds(listed)


def _filled_above(is_filled: Array) -> Array:
    """For each row, the nearest filled row at or above it, or the first row."""
    return np.maximum.accumulate(np.where(is_filled, np.arange(len(is_filled)), 0))


def _filled_down(listed: GameColumns, role: str) -> CodedColumn | None:
    """The column, where a value that is typed once (or merged) above a run of blanks holds for the run."""
    column = listed.column(role)
    if column and not _DITTO.isdisjoint(column.values):
        column = column.take(_filled_above(~column.map(_DITTO.__contains__, bool)))
    if not column or all(map(str.strip, column.values)):
        return column
    is_filled = column.map(str.strip, bool)
    is_typed_twice = not np.diff(column.codes[is_filled]).all()
    if not is_filled[0] or is_filled.mean() > _MOST_FILLED or is_typed_twice:
        return column
    _note_blanks(listed, role, np.flatnonzero(~is_filled))
    return column.take(_filled_above(is_filled))


def _note_blanks(listed: GameColumns, role: str, games: Array) -> None:
    message = f"{count(len(games), 'game')} with no {role} took the one above."
    remedy = f"If that is wrong, give each game its {role}."
    place = listed.place(games[0], listed.header.get(role))
    listed.tables.findings.append(note("filled-down", place, message, remedy))


def _round(text: str) -> int | None:
    """3 in "3", "R3" or "3.1", which is round and board. None for a word such as "Final"."""
    if match := _ROUND.fullmatch(clean(text)):
        return int(match[1])
    return None if text.strip("?- ") else NO_ROUND


def _read_rounds(listed: GameColumns, column: CodedColumn) -> None:
    numbers = list(map(_round, column.values))
    if None not in numbers:
        rounds = column.spread(numbers, np.int32)
        # People type the round once, on its first game.
        listed.games.round = rounds[_filled_above(rounds != NO_ROUND)]


def _number_events(listed: GameColumns, names: CodedColumn) -> list[str]:
    """Give each game its event, in the order of their first games, and return their names."""
    keys = CodedColumn.of(fold(clean(text)) for text in names.values)
    key_of_game = keys.codes[names.codes]
    first_games = first_positions(key_of_game, len(keys.values))
    listed.games.event = np.argsort(np.argsort(first_games)).astype(np.int32)[key_of_game]
    return [clean(names.text(game)) for game in np.sort(first_games)]


def _last_days(listed: GameColumns) -> Array:
    """The day of each event's last game, or 0."""
    games = listed.games
    last_days = np.zeros(games.event.max() + 1, np.int32)
    np.maximum.at(last_days, games.event, np.where(games.day == UNDATED, 0, games.day))
    return last_days


def _make_events(listed: GameColumns, names: list[str]) -> None:
    """One event for each name, dated by its games."""
    whole = Event(listed.sheet.source, crosstable=False)
    describe(whole, title_lines(listed.header.above), listed.hints.date_order)
    first_days = np.full(len(names), UNDATED, np.int32)  # which is later than any day
    np.minimum.at(first_days, listed.games.event, listed.games.day)
    for name, start, end in zip(names, first_days.tolist(), _last_days(listed).tolist(), strict=True):
        event = replace(whole, section=name if len(names) > 1 else "", findings=[*whole.findings])
        if name and "event" in listed.header:
            event.title = name
        if start != UNDATED:
            event = replace(event, start=start, end=end, month_only=False, findings=[])
        listed.tables.events.append(event)


def _read_speeds(listed: GameColumns) -> None:
    header = listed.header
    is_of_lichess = any("lichess.org/" in cell for row in listed.sheet.head[: header.row + 2] for cell in row)
    of_a_kind = [column for column in header.unused_columns() if header_key(header.title(column)) in _KINDS]
    for cells in map(listed.cells, header.roles.get("time_control", of_a_kind)[:1]):
        speeds = cells.spread(column_speeds(cells.values, is_of_lichess))
        is_stated = speeds.astype(bool)
        listed.sheet.speeds.update(zip(listed.games.row[is_stated].tolist(), speeds[is_stated], strict=True))


def _read_dates(listed: GameColumns, column: CodedColumn) -> None:
    """Give each game its day, once it has its event."""
    dates = parse_dates(column.values, listed.hints.date_order)
    is_unreadable = column.spread((day is None for day in dates.days), bool)
    listed.refuse(is_unreadable, lambda game: _bad_date(listed, column.text(game), game))
    days = column.spread((day or UNDATED for day in dates.days), np.int32)
    # The error belongs to the period of the game above, or that period would be rated without a word.
    listed.games.day = days[_filled_above(~is_unreadable)] if is_unreadable.any() else days
    if (days == UNDATED).any():
        _date_the_blanks(listed)
    other_readings = [(asked, dates.other_days) for asked in dates.questions(listed.sheet.place())]
    typed = swapped_back(column.values)
    if moves(dates.days, typed).days:
        other_readings.append((_whether_excel_changed(listed, dates.days, typed), typed))
    for asked, other in other_readings:
        # It touches the games whose cells it changes, and those with no date that took theirs.
        pairs = zip(dates.days, other, strict=True)
        may_move = column.spread((day == UNDATED or meant not in (None, day) for day, meant in pairs), bool)
        may_move &= np.isin(listed.games.day, list(dict(moves(dates.days, other).days)))
        listed.tables.doubts.append(Doubt(asked, np.flatnonzero(may_move)))
    _ask_about_utc(listed, column, dates.days)


def _bad_date(listed: GameColumns, text: str, game: int) -> Finding:
    remedy = "Write it as 2026-03-14."
    if is_date(f"{text} 2000"):
        remedy = "It has no year. Give the workbook, which keeps it, or add it."
    fault = unreadable(listed.place(game, listed.header.get("date")), text, "date", remedy)
    status = listed.result(game).status
    answers = () if status == Status.INVALID else (TYPED_DATE._replace(effect=Rewrite(status)),)
    return fault._replace(facts=(text,), answers=answers)


def _whether_excel_changed(listed: GameColumns, days: Days, typed: Days) -> Finding:
    change = moves(days, typed)
    shown, meant = change.days[0]
    message = (
        "Only the dates that could be read both ways are real dates here, so a spreadsheet may have "
        f"exchanged their day and month. Which day is {iso(shown)}?"
    )
    as_shown = Answer("as-shown", f"It is {in_words(shown)}")
    exchanged = Answer("exchanged", f"It is {in_words(meant)}", change)
    read = {day: other or day for day, other in zip(days, typed, strict=True) if day and day != UNDATED}
    is_closer = np.ptp(list(read.values())) < np.ptp(list(read))
    answers = (exchanged, as_shown) if is_closer else (as_shown, exchanged)
    return with_guess("excel-changed-date", listed.sheet.place(), message, (), *answers)


def _day_elsewhere(text: str, day: int | None) -> int | None:
    """For a time in UTC, the other day that a clock may then have shown."""
    hour = _HOUR_IN_UTC.search(text)
    if not hour or not day:
        return day
    return day - (int(hour[1]) < _MOST_HOURS_BEHIND) + (int(hour[1]) + _MOST_HOURS_AHEAD >= 24)


def _ask_about_utc(listed: GameColumns, column: CodedColumn, days: Days) -> None:
    """Ask where the club's own clock may have been in another month."""
    elsewhere = list(map(_day_elsewhere, column.values, days))
    for day, other in moves(days, elsewhere).days:
        if month_of(day) != month_of(other):
            message = f"The time is given in UTC, on {in_words(day)}. Which day was it where they played?"
            utc = Answer("utc", f"It was {in_words(day)}")
            local = Answer("local", f"It was {in_words(other)}", Rewrite(days=((day, other),)))
            games = np.flatnonzero((listed.games.day == day) & (column.spread(elsewhere) == other))
            listed.question("time-zone", games, listed.header.get("date"), message, (), utc, local)


def _date_the_blanks(listed: GameColumns) -> None:
    """A played game with no date takes that of its event's game above, and asks if the month is in doubt.

    With no such game, it takes its event's last date, and asks.
    """
    games = listed.games
    is_dated = games.day != UNDATED
    last_days = _last_days(listed)[games.event]
    blanks = np.flatnonzero(~is_dated & listed.is_played() & (last_days > 0))
    above = _filled_above(is_dated)[blanks]
    day_below = games.day[::-1][_filled_above(is_dated[::-1])][::-1]
    follows = is_dated[above] & (games.event[above] == games.event[blanks]) & ("date" in listed.header)
    games.day[blanks[follows]] = games.day[above[follows]]
    in_doubt = ~follows | (months_of(day_below[blanks]) != months_of(games.day[blanks]))
    if follows.any() and not in_doubt[follows].any():
        _note_blanks(listed, "date", blanks[follows])
    # Those under one dated game are one doubt, and so are the rest of an event's.
    for run in groups(np.where(follows, above, len(games) + games.event[blanks])[in_doubt]).values():
        own = blanks[in_doubt][run]
        day, below, last = (int(days[own[0]]) for days in (games.day, day_below, last_days))
        taken = last if day == UNDATED else day
        answers = [Answer("as-read", f"It was on {in_words(taken)}"), TYPED_DATE]
        if below not in (taken, UNDATED):
            answers.insert(1, Answer("below", f"It was on {in_words(below)}", Rewrite(days=((day, below),))))
        message = f"No date is given for {count(len(own), 'game')}, from here on. When were they played?"
        listed.question("undated-games", own, listed.header.get("date"), message, [str(len(own))], *answers)
