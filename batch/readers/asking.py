"""Putting questions about what a file says. `finished` completes those that the layouts have begun."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from batch.model.answers import AS_READ, LEAVE_OUT, LEAVE_OUT_A_COPY, Answer, Rewrite
from batch.model.arrays import Array, groups, objects
from batch.model.days import UNDATED, iso
from batch.model.findings import QUESTION, Finding, Place, question
from batch.model.results import DRAW, Result, Status, result_text
from batch.model.tables import NOBODY, Doubt, Source, Tables
from batch.readers.cells.sheet import Sheet
from batch.readers.doubts import faults_of_games, game_facts
from batch.readers.options import LEFT_OUT
from batch.readers.parsing.dates import date_in_name

#: Games with no date are told from another file's by so many of them.
_GAMES_IN_AN_ID = 20

_RATE = Answer("rate", "Rate what is in doubt")
_LEAVE_OUT = Answer("leave-out", "Leave out what is in doubt", LEAVE_OUT)
_LEAVE_GAME_OUT = Answer("leave-out", "Leave the game out", LEAVE_OUT_A_COPY)
_PLAYED_AGAIN = Answer("played", "Each is a game of its own")
_COPY = Answer("copy", "Count each game once", LEAVE_OUT_A_COPY)
_PASS_OVER = Answer("pass-over", "Pass it over, and rate the rest")
WAIT = Answer("wait", "Leave out the whole file until it is mended", LEFT_OUT)


def with_guess(code: str, place: Place, message: str, facts: Sequence[str], *answers: Answer) -> Finding:
    """A question whose first answer is likelier than the others."""
    return question(code, place, message, facts, answers, guess=answers[0].key)


def whether_to_rate(code: str, place: Place, message: str, facts: Sequence[str], is_likely: bool) -> Finding:
    answers = (_RATE, _LEAVE_OUT) if is_likely else (_LEAVE_OUT, _RATE)
    return with_guess(code, place, message, facts, *answers)


def whether_copies(code: str, place: Place, message: str, rows: Array, is_likely: bool) -> Doubt:
    """An answer holds for these rows only, so a further one makes it another question."""
    answers = (_COPY, _PLAYED_AGAIN) if is_likely else (_PLAYED_AGAIN, _COPY)
    return Doubt(with_guess(code, place, message, [str(len(rows))], *answers), rows)


def unread(place: Place, message: str, facts: Sequence[str], *readings: Answer) -> Finding:
    """About what looks like games and was not read. `readings` are the ways to read it, if there are any."""
    return with_guess("unread-games", place, message, facts, _PASS_OVER, *(readings or [WAIT]))


def file_date(source: Source) -> str:
    """The date in the file's name, or a blank."""
    return iso(date_in_name(source.file.rpartition("/")[2])[0])


def row_facts(sheet: Sheet, *rows: int) -> tuple[str, ...]:
    """For a question about a sheet: the cells of these rows, and any date that the file's name gives."""
    cells = (cell.strip() for row in rows if 0 <= row < sheet.height for cell in sheet.row(row))
    return file_date(sheet.source), *filter(None, cells)


def candidates(*results: Result) -> tuple[Answer, ...]:
    """Answers about one game, which `finished` words once the game has its players."""
    possible = (Status.PLAYED, Status.FORFEIT, Status.PENDING)
    return tuple(
        Answer("", "", Rewrite.to(each)) for each in dict.fromkeys(results) if each.status in possible
    )


def result_answer(result: Result, first: str, second: str) -> Answer:
    if result.status == Status.PENDING:
        key, label = "unplayed", "The game has not been played"
    elif result.points > result.other:
        key, label = "win", f"{first} won"
    elif result.points < result.other:
        key, label = "loss", f"{second} won"
    else:
        key, label = "draw", "The game was drawn" if result.points else "Both lost"
    if result.status == Status.FORFEIT:
        key, label = f"forfeit-{key}", f"{label} by forfeit"
    return Answer(key, label, Rewrite.to(result))


def players_of(tables: Tables, row: int) -> list[str]:
    entries = tables.entries
    sides = [side for side in tables.games.entry[:, row] if side != NOBODY]
    return [entries.name[side] or entries.id[side] or entries.fide_id[side] for side in sides]


def finished(tables: Tables) -> Tables:
    """One file's tables, in which each question about games is a doubt, and has those games in its id."""
    seen: Counter[tuple[str, ...]] = Counter()

    def identified(finding: Finding, rows: Array) -> Finding:
        if not all(answer.key for answer in finding.answers):
            players = players_of(tables, rows[0])
            worded = (answer if answer.key else _worded(answer, *players) for answer in finding.answers)
            finding = finding._replace(answers=tuple(worded))
        facts = (*finding.facts, *_first_games(tables, rows))
        seen[finding.code, *facts] += 1
        return finding._replace(facts=(*facts, str(seen[finding.code, *facts])))

    doubts = [*tables.doubts, *about_events(tables, _taken_from_events(tables)), *_unequal_results(tables)]
    doubts = [Doubt(identified(finding, rows), rows) for finding, rows in doubts if len(rows)]
    for fault, rows in faults_of_games(tables):
        answerable = fault._replace(answers=_answers_to_fault(tables, fault, rows[0]))
        tables.games.fault[rows] = objects([identified(answerable, rows)])
    return replace(tables, doubts=doubts)


def _first_games(tables: Tables, rows: Array) -> tuple[str, ...]:
    """The facts of the earliest of these games, which stay as they are when the file grows."""
    games = tables.games
    event = tables.events[games.event[rows[0]]]
    if event.end == UNDATED:
        return game_facts(tables, rows[:_GAMES_IN_AN_ID])
    if event.crosstable:
        # Its rows change places from round to round.
        return game_facts(tables, rows[games.round[rows] == games.round[rows[0]]])[:1]
    return game_facts(tables, rows[:1])


def _is_about_games(finding: Finding) -> bool:
    """A question about printed ratings stays with its event, to be asked only if someone needs one."""
    return finding.level == QUESTION and finding.code != "unused-column"


def about_events(tables: Tables, questions: Iterable[tuple[int, Finding]]) -> list[Doubt]:
    """Each question comes with its event's number. It is about all the games of the events that share it."""
    events_of: dict[Finding, set[int]] = {}
    for number, finding in questions:
        events_of.setdefault(finding, set()).add(number)
    games_of = groups(tables.games.event) if events_of else {}
    rows_of = {each: [games_of[n] for n in sorted(own) if n in games_of] for each, own in events_of.items()}
    return [Doubt(finding, np.concatenate(rows)) for finding, rows in rows_of.items() if rows]


def _taken_from_events(tables: Tables) -> Iterator[tuple[int, Finding]]:
    for number, event in enumerate(tables.events):
        yield from ((number, finding) for finding in event.findings if _is_about_games(finding))
        event.findings = [finding for finding in event.findings if not _is_about_games(finding)]


def _unequal_results(tables: Tables) -> Iterator[Doubt]:
    """An arbiter may score a game ½-0 or 0-0, but so may a slip of the hand."""
    games = tables.games
    is_unequal = (games.points[0] + games.points[1] != 1) & (games.status == Status.PLAYED)
    for row in np.flatnonzero(is_unequal).tolist():
        white, black = players_of(tables, row)
        scored = result_text(Status.PLAYED, *games.points[:, row].tolist())
        message = f"{white} against {black} is scored {scored}. Did the arbiter decide that?"
        answers = (
            Answer("as-scored", f"Yes, rate it as {scored}", AS_READ),
            result_answer(DRAW, white, black),
            _LEAVE_OUT._replace(label="The game was not played, or is not for rating"),
        )
        asked = with_guess("unequal-result", tables.place(games, row), message, [scored], *answers)
        yield Doubt(asked._replace(players=(white, black)), np.array([row]))


def _answers_to_fault(tables: Tables, fault: Finding, row: int) -> tuple[Answer, ...]:
    """Any game with a fault can be left out, but only one between two players can be put right."""
    players = players_of(tables, row)
    worded = [_worded(answer, *players) for answer in fault.answers] if len(players) == 2 else []
    return *worded, _LEAVE_GAME_OUT


def _worded(answer: Answer, first: str, second: str) -> Answer:
    effect = answer.effect
    if answer.needs == "result":
        return answer._replace(label=f"{first} had this result against {second}")
    if isinstance(effect, Rewrite) and effect.status is not None and effect.points:
        return result_answer(Result(effect.status, *effect.points), first, second)
    return answer
