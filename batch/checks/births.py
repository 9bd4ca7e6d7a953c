"""Dates of birth that cannot be, where a rating depends on them."""

from collections.abc import Callable
from datetime import date

import numpy as np

from batch.engine.modes import Rated
from batch.model.answers import Answer
from batch.model.arrays import Array
from batch.model.days import UNDATED
from batch.model.findings import MOST_OF_A_KIND, NOWHERE, Finding, question
from batch.model.names import word_key
from batch.model.players import RatingState
from batch.model.rating_list import RatingList
from batch.model.replies import Replies
from batch.readers.doubts import typed_day

#: Nobody plays rated games at an age outside these, counted by the years alone.
YOUNGEST = 4
OLDEST = 110


def ask_about_ages(
    opening: RatingList, entered: Array, day: int, rate: Callable[[RatingState], Rated], replies: Replies
) -> list[Finding]:
    """Answers change the opening list in place. `rate` rates the period that ends on `day`."""
    players = opening.players
    age = date.fromordinal(day).year - players.birth_year
    suspects = np.flatnonzero(entered & ((age < YOUNGEST) | (age > OLDEST)))[:MOST_OF_A_KIND]
    if day == UNDATED or not len(suspects):
        return []
    ageless = players.copy()
    ageless.birth_year[suspects] = ageless.birth_day[suspects] = np.nan
    as_written, as_unknown = (rate(state).system.players.rating[suspects] for state in (players, ageless))
    findings = []
    for person in suspects[~np.isclose(as_written, as_unknown, equal_nan=True)].tolist():
        name = opening.people.name[person]
        asked = question(
            "odd-birth",
            opening.source.place() if opening.source else NOWHERE,
            f"{name} is said to be born in {players.birth_year[person]:.0f}, and the rating depends on it. "
            "Is that right?",
            facts=[word_key(name), f"{players.birth_year[person]:.0f}"],
            answers=[
                Answer("unknown", "No, and the date is not known"),
                Answer("on", "No, it is this day", needs="date"),
                Answer("right", "Yes, it is right"),
            ],
            guess="unknown",
            players=(name,),
        )
        findings.append(asked)
        reply = replies.taken(asked)
        if reply and reply.value:
            _set_birth(opening, person, typed_day(reply.value))
        elif reply and reply.answer.key == "unknown":
            players.birth_year[person] = players.birth_day[person] = np.nan
    return findings


def _set_birth(opening: RatingList, person: int, day: int) -> None:
    born = date.fromordinal(day)
    opening.players.birth_year[person] = born.year
    opening.players.birth_day[person] = day
    for role, text in (("birth_date", born.isoformat()), ("birth_year", str(born.year))):
        if role in opening.own_roles:
            opening.set_text(role, np.array([person]), [text])
