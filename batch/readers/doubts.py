"""Honouring the answers to questions about what a file says."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from batch.model.answers import AS_READ, Option, Rewrite
from batch.model.arrays import Array, groups
from batch.model.days import UNDATED, iso
from batch.model.findings import Finding, InputError, OptionError, quoted
from batch.model.names import word_key
from batch.model.rating_list import RatingList
from batch.model.replies import Replies, Reply
from batch.model.results import Result, Status, parse_result
from batch.model.tables import NOBODY, Doubt, Tables
from batch.readers.options import Hints
from batch.readers.parsing.dates import parse_dates


def game_facts(tables: Tables, rows: Iterable[int]) -> tuple[str, ...]:
    """Who played these games, when and with what result, for a question's id."""
    games = tables.games
    entries = tables.entries
    facts = []
    for row in rows:
        sides = [entry for entry in games.entry[:, row] if entry != NOBODY]
        names = [word_key(entries.name[side]) or entries.id[side] or entries.fide_id[side] for side in sides]
        day = games.day[row] if games.day[row] != UNDATED else tables.events[games.event[row]].end
        facts.append("|".join([*names, iso(day), str(games.round[row]), f"{games.points[0, row]:g}"]))
    return tuple(sorted(facts))


def typed_day(text: str, order: str | None = None) -> int:
    """The day that the user has typed. Raises OptionError unless it can be only one."""
    dates = parse_dates([text], order)
    if dates.doubt:
        raise OptionError(f"{quoted(text)} can be read in two ways. Name the month, as in 4 March 2026.")
    day = dates.days[0]
    if day is None or day == UNDATED:
        raise OptionError(f"{quoted(text)} is not a date. Write it as 2026-03-14.")
    return day


def _typed_result(text: str) -> Result:
    result = parse_result(text)
    if result is None:
        raise OptionError(f"{quoted(text)} is not a result. Write 1-0, draw or 0-1.")
    return result


def check_value(reply: Reply) -> None:
    """Raise OptionError if the reply's date or result cannot be read."""
    if reply.answer.needs == "date":
        typed_day(reply.value)
    elif reply.answer.needs == "result":
        _typed_result(reply.value)


def questions_in(tables: Tables) -> list[Finding]:
    """All the findings of a reading that have answers."""
    doubts = [doubt.question for doubt in (*tables.doubts, *faults_of_games(tables))]
    of_events = [finding for event in tables.events for finding in event.findings]
    return [finding for finding in dict.fromkeys([*tables.findings, *doubts, *of_events]) if finding.answers]


def option_chosen(questions: Iterable[Finding], replies: Replies, done: list[Finding]) -> Option | None:
    """The next option that an answer or a standing guess gives. Its question joins those `done`."""
    for question in questions:
        reply = replies.taken(question) if replies.guesses else replies.to(question)
        if reply and isinstance(reply.answer.effect, Option) and question not in done:
            done.append(question)
            return reply.answer.effect
    return None


def read_as_answered(
    tables: Tables, hints: Hints, replies: Replies, read: Callable[[Hints], Tables]
) -> Tables:
    """A file's tables, read again with the option of each answer that gives one."""
    done: list[Finding] = []
    while (replies.given or replies.guesses) and (
        option := option_chosen(questions_in(tables), replies, done)
    ):
        hints = hints.with_option(option)
        tables = read(hints)
    return replace(tables, findings=[*done, *tables.findings]) if done else tables


def list_as_answered(hints: Hints, replies: Replies, read: Callable[[Hints], RatingList]) -> RatingList:
    """The same for a rating list. One that is refused is empty, and holds its errors."""
    done: list[Finding] = []
    while True:
        try:
            rating_list = read(hints)
        except InputError as refused:
            rating_list = RatingList(findings=refused.findings)
        option = option_chosen(rating_list.findings, replies, done)
        if option is None:
            return replace(rating_list, findings=[*done, *rating_list.findings])
        hints = hints.with_option(option)


def rewritten(tables: Tables, replies: Replies) -> Tables:
    """The tables with the games changed as the answers say, or else the guesses. No row moves."""
    faults = faults_of_games(tables) if replies.given else []
    tables = replace(tables, doubts=[*tables.doubts, *(each for each in faults if replies.to(each.question))])
    changes = [(doubt.rows, reply) for doubt in tables.doubts if (reply := replies.taken(doubt.question))]
    changes = [(rows, reply) for rows, reply in changes if reply.value or reply.answer.effect != AS_READ]
    if changes:
        tables = replace(tables, games=tables.games.copy(), events=list(tables.events))
    for rows, reply in sorted(changes, key=lambda change: _has_the_last_word(change[1])):
        rewrite(tables, rows, reply)
    return tables


def _has_the_last_word(reply: Reply) -> bool:
    """A game that one answer leaves out stays out, and a date that was typed is not moved again."""
    effect = reply.answer.effect
    return reply.answer.needs == "date" or (isinstance(effect, Rewrite) and effect.status == Status.NOT_RATED)


def faults_of_games(tables: Tables) -> list[Doubt]:
    """A game that has no result until the user gives one carries its question as its fault."""
    rows_of: dict[Finding, list[int]] = {}
    for row in np.flatnonzero(tables.games.status == Status.INVALID).tolist():
        rows_of.setdefault(tables.games.fault[row], []).append(row)
    return [Doubt(fault, np.array(rows)) for fault, rows in rows_of.items() if fault]


def rewrite(tables: Tables, rows: Array, reply: Reply) -> None:
    """Change these games, and their events' dates, in place."""
    change = reply.answer.effect
    if not isinstance(change, Rewrite):
        return
    games = tables.games
    if reply.answer.needs == "result":
        change = Rewrite.to(_typed_result(reply.value))
    if change.status is not None:
        games.status[rows] = change.status
    if change.points:
        points = np.array(change.points)[:, None]
        tables.forget_places(rows[(games.points[:, rows] != points).any(axis=0)])
        games.points[:, rows] = points
    if change.exchanges:
        games.points[:, rows] = games.points[::-1][:, rows]
    if reply.answer.needs == "date":
        set_days(tables, rows, np.full(len(rows), typed_day(reply.value)))
    elif change.days:
        move_days(tables, rows, dict(change.days))


def set_days(tables: Tables, rows: Array, days: Array) -> None:
    """Give these games their days, in place. Their events then run from their first game to their last."""
    games = tables.games
    games.day[rows] = days
    touched = np.flatnonzero(np.isin(games.event, games.event[rows]))
    played_on = tables.game_days()
    for number, own in groups(games.event[touched]).items():
        known = played_on[touched[own]]
        known = known[known != UNDATED]
        if len(known):
            start, end = int(known.min()), int(known.max())
            tables.events[number] = replace(tables.events[number], start=start, end=end, month_only=False)


def move_days(tables: Tables, rows: Array, meant: dict[int, int]) -> None:
    for number in np.unique(tables.games.event[rows]).tolist():
        event = tables.events[number]
        start, end = sorted(meant.get(day, day) for day in (event.start, event.end))
        tables.events[number] = replace(event, start=start, end=end)
    moved = rows[np.isin(tables.games.day[rows], list(meant))]
    if len(moved):
        days, position = np.unique(tables.games.day[moved], return_inverse=True)
        set_days(tables, moved, np.array([meant[day] for day in days.tolist()])[position])
