"""Byes of which the file does not say what they were worth. No rating depends on them, but a prize may."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from batch.model.answers import Answer
from batch.model.arrays import Array
from batch.model.days import iso
from batch.model.findings import Finding, question
from batch.model.names import word_key
from batch.model.replies import Replies
from batch.model.results import Bye, Status
from batch.model.tables import Scoring, Tables

_IN_WORDS = {"full": "a full-point bye", "half": "a half-point bye", "zero": "no point"}


def worths(scoring: Scoring) -> dict[str, float]:
    """What each kind of bye is worth, by the key of its answer."""
    return {"half": scoring.draw, "full": scoring.win, "zero": 0.0}


def bye_question(tables: Tables, entry: int, rounds: Sequence[int], choices: list[list[str]]) -> Finding:
    """Each choice has a kind of bye for each of the rounds. The first is the guess."""
    event = tables.events[tables.entries.event[entry]]
    name = tables.entries.name[entry]
    when = [f" in round {number}" if number else "" for number in rounds]
    answers = []
    for kinds in choices:
        told = ", and ".join(
            _IN_WORDS[kind] + round_text for kind, round_text in zip(kinds, when, strict=True)
        )
        answers.append(Answer("-".join(kinds), f"{name} had {told}"))
    message = f"The file does not say what {name} was given for not playing{' or'.join(when)}."
    return question(
        "bye-kind",
        tables.place(tables.entries, entry),
        f"{message} A prize depends on it. Which was it?",
        facts=(event.title, event.section, iso(event.start), word_key(name), *map(str, rounds)),
        answers=answers,
        guess=answers[0].key,
        players=(name,),
    )


def unvalued_byes(tables: Tables, rows: Array) -> dict[int, Finding]:
    """The question about each such bye among these rows. The guess is a point, if it was read so."""
    games = tables.games
    asked = {}
    is_unvalued = (games.status[rows] == Status.BYE) & (games.bye[rows] == Bye.NOT_EVEN_ITS_WORTH)
    for row in rows[is_unvalued].tolist():
        about = bye_question(tables, games.entry[0, row], [games.round[row]], [[kind] for kind in _IN_WORDS])
        if not games.round[row]:
            about = about._replace(facts=(*about.facts, iso(games.day[row])))
        asked[row] = about._replace(
            place=tables.place(games, row), guess="full" if games.points[0, row] else ""
        )
    return asked


def with_answered_byes(tables: Tables, replies: Replies) -> tuple[Tables, list[Finding]]:
    """The tables with these byes worth what the user has said, and the questions that were answered."""
    asked = unvalued_byes(tables, np.arange(len(tables.games))) if replies.given else {}
    answered = {row: about for row, about in asked.items() if replies.to(about)}
    if not answered:
        return tables, []
    games = tables.games.copy()
    for row, about in answered.items():
        games.points[0, row] = worths(tables.events[games.event[row]].scoring)[str(replies.key(about))]
        games.bye[row] = Bye.WORTH_ONLY
    return replace(tables, games=games), list(answered.values())
