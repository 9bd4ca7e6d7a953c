"""When the games of a list were played."""

import re
from collections.abc import Sequence

import numpy as np

from batch.model.answers import TYPED_DATE, Answer, Rewrite
from batch.model.arrays import Array, groups
from batch.model.days import UNDATED, iso, month_of, months_of
from batch.model.findings import Finding, count
from batch.model.results import Status
from batch.readers.asking import with_guess
from batch.readers.cells.sheet import CodedColumn
from batch.readers.layouts.game_list.blanks import filled_above, filled_below, filled_down, took_the_one_above
from batch.readers.layouts.game_list.columns import GameColumns
from batch.readers.parsing.dates import Dates, in_words, moves, parse_dates, swapped_back
from batch.readers.parsing.values import unreadable

_HOUR_IN_UTC = re.compile(r"[T ]([0-9]{2}):[0-9:.]+ ?(?:Z|UTC|GMT|\+00:?00)$")
#: Clocks are up to ten hours behind UTC, in Hawaii, and up to thirteen ahead, in New Zealand.
_MOST_HOURS_BEHIND = 10
_MOST_HOURS_AHEAD = 13


def read_dates(listed: GameColumns) -> None:
    """Give each game its day, once it has its event."""
    column = filled_down(listed, "date") or listed.captioned("date")
    if not column:
        return
    dates = parse_dates(column.values, listed.hints.date_order)
    is_unreadable = column.spread((day is None for day in dates.days), bool)
    listed.refuse(is_unreadable, lambda game: _bad_date(listed, column, game))
    days = column.spread((UNDATED if day is None else day for day in dates.days), np.int32)
    # The error belongs to the period of the game above, or that period would be rated without a word.
    listed.games.day = days[filled_above(~is_unreadable)] if is_unreadable.any() else days
    if (days == UNDATED).any():
        _date_the_blanks(listed)
        _ask_about_undated(listed)
    for asked in dates.questions(listed.sheet.place()):
        listed.ask(asked, _read_otherwise(listed, column, dates, dates.month_first))
    _ask_about_excel(listed, column, dates)
    _ask_about_utc(listed, column, dates)


def _bad_date(listed: GameColumns, column: CodedColumn, game: int) -> Finding:
    text = column.text(game)
    fault = unreadable(listed.place(game, listed.header.get("date")), text, "date", "Write it as 2026-03-14.")
    status = listed.result(game).status
    answers = () if status == Status.INVALID else (TYPED_DATE._replace(effect=Rewrite(status)),)
    return fault._replace(facts=(text,), answers=answers)


def _read_otherwise(
    listed: GameColumns, column: CodedColumn, dates: Dates, other: Sequence[int | None]
) -> Array:
    """The games whose cells another reading changes, and those with no date that took theirs."""
    pairs = zip(dates.days, other, strict=True)
    may_move = column.spread((day == UNDATED or meant not in (None, day) for day, meant in pairs), bool)
    return np.flatnonzero(may_move & np.isin(listed.games.day, list(dict(moves(dates.days, other).days))))


def _ask_about_excel(listed: GameColumns, column: CodedColumn, dates: Dates) -> None:
    typed = swapped_back(column.values)
    change = moves(dates.days, typed)
    if not change.days:
        return
    shown, meant = change.days[0]
    message = (
        "Only the dates that could be read both ways are real dates here, so a spreadsheet may have "
        f"exchanged their day and month. Which day is {iso(shown)}?"
    )
    answers = [
        Answer("as-shown", f"It is {in_words(shown)}"),
        Answer("exchanged", f"It is {in_words(meant)}", change),
    ]
    days = [day for day in dates.days if day and day != UNDATED]
    meant_for = dict(change.days)
    if np.ptp([meant_for.get(day, day) for day in days]) < np.ptp(days):
        answers.reverse()
    asked = with_guess("excel-changed-date", listed.sheet.place(), message, (), *answers)
    listed.ask(asked, _read_otherwise(listed, column, dates, typed))


def _day_elsewhere(text: str, day: int | None) -> int | None:
    """For a time in UTC, the other day that a clock may then have shown."""
    hour = _HOUR_IN_UTC.search(text)
    if not hour or not day:
        return day
    return day - (int(hour[1]) < _MOST_HOURS_BEHIND) + (int(hour[1]) + _MOST_HOURS_AHEAD >= 24)


def _ask_about_utc(listed: GameColumns, column: CodedColumn, dates: Dates) -> None:
    """Ask where the club's own clock may have been in another month."""
    elsewhere = list(map(_day_elsewhere, column.values, dates.days))
    for day, other in moves(dates.days, elsewhere).days:
        if month_of(day) != month_of(other):
            message = f"The time is given in UTC, on {in_words(day)}. Which day was it where they played?"
            answers = (
                Answer("utc", f"It was {in_words(day)}"),
                Answer("local", f"It was {in_words(other)}", Rewrite(days=((day, other),))),
            )
            games = np.flatnonzero((listed.games.day == day) & (column.spread(elsewhere) == other))
            place = listed.place(games[0], listed.header.get("date"))
            listed.ask(with_guess("time-zone", place, message, (), *answers), games)


def _ask_when(listed: GameColumns, games: Array, taken: int, other: int) -> None:
    """About games with no date, which were given the day `taken`. The `other` is UNDATED if none fits."""
    message = f"No date is given for {count(len(games), 'game')}, from here on. When were they played?"
    answers = [Answer("as-read", f"It was on {in_words(taken)}")]
    if other not in (taken, UNDATED):
        change = Rewrite(days=((int(listed.games.day[games[0]]), other),))
        answers.append(Answer("below", f"It was on {in_words(other)}", change))
    place = listed.place(games[0], listed.header.get("date"))
    listed.ask(with_guess("undated-games", place, message, [str(len(games))], *answers, TYPED_DATE), games)


def _date_the_blanks(listed: GameColumns) -> None:
    """A played game with no date takes that of its event's game above. It asks if the month is in doubt."""
    games = listed.games
    is_dated = games.day != UNDATED
    above = filled_above(is_dated)
    blanks = np.flatnonzero(
        ~is_dated & listed.is_played() & is_dated[above] & (games.event[above] == games.event)
    )
    if not len(blanks) or "date" not in listed.header:
        return
    day_below = games.day[filled_below(is_dated)]
    games.day[blanks] = games.day[above[blanks]]
    in_doubt = blanks[months_of(day_below[blanks]) != months_of(games.day[blanks])]
    for run in groups(above[in_doubt]).values():
        first = in_doubt[run[0]]
        _ask_when(listed, in_doubt[run], int(games.day[first]), int(day_below[first]))
    if not len(in_doubt):
        listed.findings.append(took_the_one_above(listed, "date", blanks))


def _ask_about_undated(listed: GameColumns) -> None:
    """A played game that still has no date, among others that have one, takes its event's last."""
    games = listed.games
    is_dated = games.day != UNDATED
    last_days = np.zeros(games.event.max() + 1, np.int32)
    np.maximum.at(last_days, games.event[is_dated], games.day[is_dated])
    undated = np.flatnonzero(~is_dated & listed.is_played() & (last_days[games.event] > 0))
    day_below = games.day[filled_below(is_dated)]
    for event, own in groups(games.event[undated]).items():
        _ask_when(listed, undated[own], int(last_days[event]), int(day_below[undated[own[0]]]))
