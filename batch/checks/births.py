"""Ages that are unknown or cannot be, where a rating depends on them."""

from collections.abc import Callable
from datetime import date

import numpy as np

from batch.engine.modes import Rated
from batch.model.answers import Answer
from batch.model.arrays import Array
from batch.model.findings import MOST_OF_A_KIND, NOWHERE, Finding, question
from batch.model.names import word_key
from batch.model.players import RatingState
from batch.model.rating_list import RatingList
from batch.model.replies import Replies
from batch.readers.doubts import typed_day
from batch.rules.system import Rules

#: Nobody plays rated games at an age outside these, counted by the years alone.
YOUNGEST = 4
OLDEST = 110
NO_AGES = question(
    "no-ages",
    NOWHERE,
    "The rules look at players' ages, but the games have no date. When were they played?",
    facts=[],
    answers=[
        Answer("no-ages", "It is not known, so rate everyone as of unknown age"),
        Answer("on", "They were played on this day", needs="date"),
    ],
    guess="no-ages",
)

#: Rates the period for these players, as if it ended on this day.
Rate = Callable[[RatingState, int], Rated]


def ask_for_a_day(players: RatingState, entered: Array, rules: Rules, rate: Rate) -> list[Finding]:
    """For a period with no date. A federation's ages count most on its rules' first day, or else today."""
    with_births = np.flatnonzero(entered & ~np.isnan(players.birth_year))
    if not len(with_births):
        return []
    if not rules.system.known_from:
        return [NO_AGES]
    days = rules.system.known_from, date.today().toordinal()
    matters = any(len(_depending_on_age(players, with_births, day, rate)) for day in days)
    return [NO_AGES] if matters else []


def _depending_on_age(players: RatingState, among: Array, day: int, rate: Rate) -> Array:
    """Those of these players whose new rating or next K would be another if their age were unknown."""
    ageless = players.copy()
    ageless.birth_year[among] = ageless.birth_day[among] = np.nan
    as_written, as_unknown = (rate(state, day).system.players for state in (players, ageless))
    is_same = np.isclose(as_written.rating, as_unknown.rating, equal_nan=True)
    is_same &= np.isclose(as_written.k, as_unknown.k, equal_nan=True)
    depending: Array = among[~is_same[among]]
    return depending


def ask_about_ages(
    opening: RatingList, entered: Array, day: int, rate: Rate, replies: Replies
) -> list[Finding]:
    """For a period that ends on `day`. Answers change the opening list in place."""
    players = opening.players
    age = date.fromordinal(day).year - players.birth_year
    suspects = np.flatnonzero(entered & ((age < YOUNGEST) | (age > OLDEST)))[:MOST_OF_A_KIND]
    if not len(suspects):
        return []
    findings = []
    for person in _depending_on_age(players, suspects, day, rate).tolist():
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
