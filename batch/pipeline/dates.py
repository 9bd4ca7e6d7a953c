"""Questions about when games were played."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import pairwise

import numpy as np

from batch.model.answers import AS_READ, TYPED_DATE, Answer, Rewrite
from batch.model.arrays import Array, groups
from batch.model.book_paths import short_event_path
from batch.model.days import UNDATED, Period, iso, month_label, month_of, month_start, months_of
from batch.model.decision import Decision
from batch.model.findings import NOWHERE, Finding, count, question, some, warning
from batch.model.results import Status
from batch.model.tables import Tables
from batch.pipeline.filing import NO_PERIOD, Filing
from batch.readers.doubts import game_facts, move_days, rewrite, typed_day
from batch.repeats.compare import told_games

#: A longer gap between games than this many months is unusual.
LONG_GAP = 24
#: Games more than nine months from their neighbours may have the wrong year,
FAR_OFF_DAYS = 270
#: if another year brings them within about six weeks.
NEAR_DAYS = 45
#: With nothing else to go by, games this many years from today are still taken as they are dated.
FAR_AHEAD_YEARS = 5
#: A list that jumps so far more often than this is not in order of date, and its order tells nothing.
MOST_JUMPS = 6
_YEAR_DAYS = 365


def is_about_days(asked: Finding) -> bool:
    """Whether its answers differ in nothing but dates."""
    effects = [answer.effect for answer in asked.answers]
    if not all(isinstance(each, Rewrite) and each._replace(days=()) == AS_READ for each in effects):
        return False
    return any(answer.needs == "date" or answer.effect != AS_READ for answer in asked.answers)


def undate_months(filing: Filing, within: Period | None) -> None:
    """Where periods are weeks, a month is no date. Those that lie outside the time wanted can stay."""
    events = filing.tables.events
    for number, event in enumerate(events):
        if event.month_only and event.end != UNDATED:
            first, last = (Period.holding(day, "month") for day in (event.start, event.end))
            if within is None or (first.first <= within.last and within.first <= last.last):
                events[number] = replace(event, start=UNDATED, end=UNDATED, month_only=False)


def ask_undated(filing: Filing, within: Period | None) -> None:
    """Ask for the date of each event that has none. It may be taken to be `within` one period."""
    tables = filing.tables
    undated = np.flatnonzero((tables.game_days() == UNDATED) & filing.is_live)
    for number, own in groups(tables.games.event[undated]).items():
        event = tables.events[number]
        rows = undated[own]
        path = short_event_path(event.key)
        answers = [
            TYPED_DATE._replace(decision=Decision(action="date", event=path)),
            Answer("leave-out", "It is not to be rated", decision=Decision(action="void", event=path)),
        ]
        if within:
            answers.insert(0, Answer("in-period", f"It belongs to {within}"))
        is_whole = len(rows) == (tables.games.event == number).sum()
        what = event.name if is_whole else f"The new part of {event.name}"
        asked = question(
            "undated",
            event.source.place(),
            f"{what} has no date, so its period is unknown. When was it played?",
            facts=[f"{filing.filed.result[rows].sum():x}"],
            answers=answers,
            guess="in-period" if within else "",
        )
        reply = filing.ask(asked._replace(event=event.key), rows)
        if reply and reply.value:
            filing.date_event(number, typed_day(reply.value))
        elif reply and reply.answer.key == "leave-out":
            filing.is_live[rows] = False


def ask_about_years(filing: Filing, last_published: Period | None) -> None:
    """Ask about games that lie a year or more from their fellows, and would fit among them in another."""
    tables = filing.tables
    day = tables.game_days()
    rows = np.flatnonzero((day != UNDATED) & filing.is_live)
    if not len(rows):
        return
    if np.ptp(day[rows]) <= FAR_OFF_DAYS and last_published is None:
        years_ahead = date.fromordinal(day[rows].min()).year - date.today().year
        if years_ahead > FAR_AHEAD_YEARS:
            for own in groups(tables.games.event[rows]).values():
                _ask_year(filing, rows[own], day, -years_ahead, "as-written")
        return
    rows = rows[told_games(tables)[rows]]
    is_long = tables.of_events("end") - tables.of_events("start") > FAR_OFF_DAYS
    in_long = rows[is_long[tables.games.event[rows]] & (tables.games.day[rows] != UNDATED)]
    strays = [
        (*stray, "mend")
        for own in groups(tables.games.event[in_long]).values()
        for stray in _strays(in_long[own], day, is_one_file=True)
    ]
    strays += [(*stray, "as-written") for stray in _strays(rows[np.argsort(day[rows], kind="stable")], day)]
    if last_published:
        strays += [(*stray, "as-written") for stray in _late_by_a_year(filing, rows, day, last_published)]
    is_asked = np.zeros(len(day), bool)
    for stray, years, guess in strays:
        for own in groups(tables.games.event[stray]).values():
            if not is_asked[stray[own]].any():
                is_asked[stray[own]] = True
                _ask_year(filing, stray[own], day, years, guess)


def _strays(rows: Array, day: Array, is_one_file: bool = False) -> Iterator[tuple[Array, int]]:
    """Runs of these games that are far from their neighbours, and the years that would bring them near."""
    jumps = np.flatnonzero(np.abs(np.diff(day[rows])) > FAR_OFF_DAYS) + 1
    if len(jumps) > MOST_JUMPS:
        return
    runs = np.split(rows, jumps)
    next_year = date.today().toordinal() + _YEAR_DAYS
    found = None
    for position, run in enumerate(runs):
        beside = [runs[other] for other in (position - 1, position + 1) if 0 <= other < len(runs)]
        if not beside or np.ptp(day[run]) > NEAR_DAYS:
            continue
        larger = max(beside, key=len)
        # One event a year is no slip, so a run must be small beside the others. One file's two runs need not.
        is_small = 2 * len(run) <= len(larger) or (is_one_file and len(runs) == 2 and len(run) <= len(larger))
        is_between = len(beside) == 2 and abs(day[beside[0][-1]] - day[beside[1][0]]) <= NEAR_DAYS
        is_future = day[run].min() > next_year >= day[larger].max()
        if found is larger or day[larger].min() > next_year or not (is_small or is_between or is_future):
            continue
        edge = day[larger[-1] if position and larger is runs[position - 1] else larger[0]]
        years = round((edge - day[run[0]]) / _YEAR_DAYS)
        moved = _in_another_year(day[run[0]], years)
        if years and day[larger].min() - NEAR_DAYS <= moved <= day[larger].max() + NEAR_DAYS:
            found = run
            yield run, years


def _late_by_a_year(filing: Filing, rows: Array, day: Array, last: Period) -> Iterator[tuple[Array, int]]:
    """New games that would be of the period now being rated, had they a later year."""
    is_new = filing.held.period[rows] == NO_PERIOD
    late = rows[is_new & (day[rows] < last.last - FAR_OFF_DAYS)]
    years = np.round((last.last - day[late]) / _YEAR_DAYS).astype(int)
    fits = np.abs(day[late] + years * _YEAR_DAYS - last.last) <= NEAR_DAYS
    for number, own in groups(years[fits]).items():
        yield late[fits][own], number


def _in_another_year(day: int, years: int) -> int:
    when = date.fromordinal(day)
    with suppress(ValueError):  # 29 February
        return when.replace(year=when.year + years).toordinal()
    return int(day) + years * _YEAR_DAYS


def move_to_year(tables: Tables, rows: Array, year: int) -> None:
    """Move these games by whole years, so that the last of them is in this one."""
    days = np.setdiff1d(tables.game_days()[rows], [UNDATED]).tolist()
    if days:
        years = year - date.fromordinal(days[-1]).year
        move_days(tables, rows, {day: _in_another_year(day, years) for day in days})


def ask_about_months(filing: Filing) -> None:
    """Ask about games that break a list's order of dates, and would keep it in their neighbours' month."""
    games = filing.tables.games
    dated = np.flatnonzero(filing.is_live & (games.day != UNDATED))
    for own in groups(games.event[dated]).values():
        rows = dated[own]
        # Rows of one day are taken together, since a date is often filled down.
        starts = np.flatnonzero(np.diff(games.day[rows], prepend=0))
        days = games.day[rows[starts]]
        for at, meant in _out_of_order(days).items():
            of_that_day = rows[starts[at] : starts[at + 1]]
            _ask_date(filing, of_that_day, "month", {int(days[at]): meant}, "as-written")


def _out_of_order(days: Array) -> dict[int, int]:
    """By position, the days that are meant, if other months put all of these in order, up or down."""
    steps = np.sign(np.diff(days))
    turns = np.flatnonzero(steps[1:] != steps[:-1]) + 1
    if len(turns) > 2 * MOST_JUMPS:
        return {}
    meant = {}
    for at in turns.tolist():
        low, high = sorted(days[[at - 1, at + 1]].tolist())
        moved = month_start(month_of(low)) + date.fromordinal(days[at]).day - 1
        if month_of(low) == month_of(high) and low <= moved <= high and abs(moved - days[at]) <= FAR_OFF_DAYS:
            meant[at] = moved
    steps = np.diff([meant.get(at, day) for at, day in enumerate(days.tolist())])
    return meant if (steps >= 0).all() or (steps <= 0).all() else {}


def _ask_year(filing: Filing, rows: Array, day: Array, years: int, guess: str) -> None:
    meant = {each: _in_another_year(each, years) for each in np.unique(day[rows]).tolist()}
    _ask_date(filing, rows, "year", meant, guess)


def _ask_date(filing: Filing, rows: Array, part: str, meant: dict[int, int], guess: str) -> None:
    """Ask whether the year or month of these games is right. `meant` has what each of their days may be."""
    tables = filing.tables
    written = some(map(iso, meant))
    event = tables.events[tables.games.event[rows[0]]]
    # A book must keep these answers once later games have made the date look ordinary.
    dating = Decision(action="date", event=short_event_path(event.key))
    year = str(date.fromordinal(max(meant.values())).year)
    mended = f"No, it should be {some(map(iso, meant.values()))}"
    answers = [
        Answer("mend", mended, Rewrite(days=tuple(meant.items())), decision=dating._replace(value=year)),
        Answer("as-written", f"Yes, {written} is right"),
        Answer("on", "No, it should be this day", needs="date", decision=dating),
    ]
    asked = question(
        f"odd-{part}",
        tables.place(tables.games, rows[0]) if tables.games.day[rows[0]] != UNDATED else event.source.place(),
        f"The date of {count(len(rows), 'game')}, {written}, looks out of place. Is the {part} right?",
        facts=[*map(iso, meant), *game_facts(tables, rows[:1])],
        answers=sorted(answers, key=lambda answer: answer.key != guess),
        guess=guess,
    )
    # Later games may make published ones look out of place, but these were settled as they were published.
    if (filing.held.period[rows] != NO_PERIOD).all() and not filing.replies.to(asked):
        return
    if reply := filing.ask(asked, rows):
        rewrite(tables, rows, reply)


def skipped_games(filing: Filing, days: Array, period: Period, last_played: Array) -> Array:
    """Ask about games between the list's last one and the period. Returns those to be rated in it."""
    last_played = last_played[last_played != UNDATED]
    is_played = filing.is_live & (filing.tables.games.status == Status.PLAYED)
    rows = np.flatnonzero(is_played & (days < period.first) & (days > last_played.max(initial=0)))
    if not len(last_played) or not len(rows):
        return rows[:0]
    skipped = dict.fromkeys(str(Period.holding(day, period.length)) for day in np.unique(days[rows]).tolist())
    asked = question(
        "skipped-period",
        NOWHERE,
        f"The list's last game was on {iso(last_played.max())}, so it lacks {count(len(rows), 'game')} of "
        f"{some(skipped)}. Unless you rate those first, what is to become of them?",
        facts=[str(period), f"{filing.filed.key[rows].sum():x}"],
        answers=[
            Answer("leave-out", "They are not to be rated"),
            Answer("include", f"Rate them in {period}"),
        ],
        guess="leave-out",
    )
    filing.findings.append(asked)
    return rows if filing.replies.key(asked) == "include" else rows[:0]


def long_gaps(days: Array) -> list[Finding]:
    """A warning for each stretch of years in which none of these days falls."""
    months = np.unique(months_of(np.unique(days[days != UNDATED]))).tolist()
    findings = []
    for before, after in pairwise(months):
        if after - before > LONG_GAP:
            message = f"There are no games between {month_label(before)} and {month_label(after)}."
            findings.append(warning("long-gap", NOWHERE, message, "Check the events' dates."))
    return findings
