"""Which doubts about games need an answer, and which periods each holds up."""

from collections.abc import Iterator

import numpy as np

from batch.identity.directory import Directory
from batch.model.answers import Rewrite
from batch.model.arrays import Array
from batch.model.days import UNDATED, period_numbers
from batch.model.findings import NOTE, QUESTION, Finding
from batch.model.names import word_key, word_keys
from batch.model.rating_list import Identities
from batch.model.results import Status
from batch.model.tables import Tables
from batch.pipeline.dates import is_about_days
from batch.pipeline.filing import NO_PERIOD, Filing
from batch.pipeline.periods import Schedule


def questions_to_ask(filing: Filing, period_of: Array, schedule: Schedule) -> Iterator[Finding]:
    """Those about games that are rated, or that would be under another answer."""
    tables = filing.tables
    if not tables.doubts:
        return
    day = tables.game_days()
    has_order = any(rules.mode != "simultaneous" for rules in schedule.all_rules)
    known_days = np.unique(day[filing.is_live]) if has_order else day[:0]
    for asked, rows in tables.doubts:
        if filing.replies.to(asked):
            yield asked
            continue
        published_on = filing.held.rated_on[rows[filing.held.period[rows] != NO_PERIOD]]
        filed_on = filing.filed.dated[rows]
        rows = rows[filing.is_live[rows]]
        is_fault = tables.games.status[rows] == Status.INVALID
        if not len(rows) or (is_fault.all() and tables.games.fault[rows[0]] == asked):
            continue
        moves = _moved_days(asked)
        days = np.concatenate([day[rows], moves.ravel(), published_on])
        within = schedule.within
        any_day = np.append(days, filed_on)
        may_be_within = within and ((within.first <= any_day) & (any_day <= within.last)).any()
        has_no_known_day = (days == UNDATED).any() or (is_about_days(asked) and not len(moves))
        if not (may_be_within or has_no_known_day or (period_of[rows] != NO_PERIOD).any()):
            continue
        if is_about_days(asked) and asked.code != "odd-year" and not _matters(asked, known_days, schedule):
            yield asked._replace(level=NOTE, remedy="No rating depends on it.", answers=(), options=())
        else:
            yield asked._replace(first_day=0 if has_no_known_day else int(days.min()))


def _moves_by_answer(asked: Finding) -> list[dict[int, int]]:
    """For each answer, the day that it makes of each day that was read."""
    return [dict(answer.effect.days) for answer in asked.answers if isinstance(answer.effect, Rewrite)]


def _moved_days(asked: Finding) -> Array:
    """Those of all the answers, as rows of two days."""
    return np.array([move for moves in _moves_by_answer(asked) for move in moves.items()], int).reshape(-1, 2)


def _matters(asked: Finding, known_days: Array, schedule: Schedule) -> bool:
    """Whether an answer about dates could change a game's period, its place in the order, or its rules."""
    if any(rules.system.rates_events_whole or rules.system.uses_age(rules) for rules in schedule.all_rules):
        return True
    moves = _moved_days(asked)
    if not len(moves):
        return schedule.length is not None or len(known_days) > 1
    if schedule.length:
        read, meant = period_numbers(moves, schedule.length).T
        if (read != meant).any():
            return True
    if not len(known_days):
        return False
    days = np.union1d(np.setdiff1d(known_days, moves[:, 1]), moves[:, 0]).tolist()
    orders = ([meant.get(day, day) for day in days] for meant in _moves_by_answer(asked))
    return any((np.diff(order) <= 0).any() for order in orders)


def with_lines_of_players(findings: list[Finding], tables: Tables, people: Identities) -> list[Finding]:
    """A typed line with two names and no result is a question if both are players', and otherwise nothing."""
    lines = dict.fromkeys(each for each in findings if (each.code, each.level) == ("unread-games", NOTE))
    if not lines:
        return findings
    listed = Directory(people)
    playing = set(word_keys(tables.entries.name.tolist()))
    asked = [
        line._replace(level=QUESTION)
        for line in lines
        if all(word_key(name) in playing or listed.named(name) for name in line.players)
    ]
    return [finding for finding in findings if finding not in lines] + asked
