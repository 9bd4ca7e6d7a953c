"""Ratings that disagree, and results that the ratings make hard to believe."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from batch.engine.modes import Rated
from batch.identity.identify import Identified
from batch.model.answers import Option
from batch.model.arrays import Array
from batch.model.findings import MOST_OF_A_KIND, NOWHERE, Finding, count, note, some, warning
from batch.model.tables import NOBODY, Tables

#: Events print whole numbers, so a smaller difference from the list is only rounding.
ROUNDING = 1
#: A score this many standard deviations from the expected one comes by chance about once in 100,000 players.
SURPRISE = 4.5
#: In any large open, some junior plays 500 points above their rating. So a performance must be this far off.
FAR_OFF = 800
#: Where a score is all but certain, its variance is still taken to be that of one even game.
#: So it takes three games to make a surprise.
_LEAST_VARIANCE = 0.25
#: Many a newcomer wins a game or two, so it takes this many to make a perfect score worth a question.
FEWEST_FOR_A_PERFECT_SCORE = 3


def _first_entries(person: Array, chosen: Array) -> list[int]:
    """The row of each person's first entry among the `chosen`."""
    rows = np.flatnonzero(chosen)
    return list(rows[~pd.Index(person[rows]).duplicated()][:MOST_OF_A_KIND])


def _warn(code: str, tables: Tables, row: int, name: str, message: str, remedy: str) -> Finding:
    """A warning about a player, at one of their entries."""
    return warning(code, tables.place(tables.entries, row), message, remedy, players=(name,))


def printed_ratings(
    tables: Tables, identified: Identified, has_list: bool, event_ratings: bool
) -> Iterator[Finding]:
    """Where the rating that an event prints is not the one that the player opens on."""
    names, printed = tables.entries.name, tables.entries.rating
    person = identified.person
    players = identified.rating_list.players
    is_printed = (printed > 0) & (person != NOBODY)
    if not is_printed.any():
        return
    opening = players.rating[person]
    is_listed = (person < identified.listed) & has_list
    agrees = np.abs(printed - opening) < ROUNDING
    differs = is_printed & ~agrees & ~(players.guest[person] | event_ratings)
    for row in _first_entries(person, differs & is_listed):
        says = "says unrated" if np.isnan(opening[row]) else f"has {opening[row]:g}"
        message = f"{names[row]} is rated {printed[row]:g} here, but the list {says}."
        yield _warn("rating-differs", tables, row, names[row], message, "The list wins.")
    for row in _first_entries(person, is_printed & ~is_listed & has_list):
        message = f"{names[row]} is not on the list, and opens on the printed rating, {opening[row]:g}."
        remedy = "If they are listed under another name, make this one an alias."
        yield _warn("not-on-list", tables, row, names[row], message, remedy)
    if rows := _first_entries(person, differs & ~is_listed):
        message = f"Printed with more than one rating, and opening on the first: {some(names[rows])}."
        remedy = "Each event's own ratings can be used instead."
        yield note("first-rating-used", NOWHERE, message, remedy, options=(Option("event-ratings"),))


def list_unused(identified: Identified, entered: Array) -> list[Finding]:
    """A warning if no player is on the list, which is most often the wrong one."""
    source = identified.rating_list.source
    if source is None or not entered.any() or entered[: identified.listed].any() or identified.fault.any():
        return []
    message = f"None of the {count(entered.sum(), 'player')} in the events is on this list."
    return [warning("list-unused", source.place(), message, "Check that it is the right list.")]


def newcomers(rated: Rated, names: Array) -> Iterator[Finding]:
    if new_names := names[rated.system.newcomer].tolist():
        yield note(
            "newcomers", NOWHERE, f"{count(len(new_names), 'player')} had no rating: {some(new_names)}."
        )


def implausible(tables: Tables, identified: Identified, rated: Rated) -> Iterator[Finding]:
    """Scores that the rating cannot explain. Often the identity is wrong, or the rating lacks a digit."""
    old, expected = rated.system.old, rated.expected
    variance = np.maximum(expected * (1 - expected / np.maximum(rated.games, 1)), _LEAST_VARIANCE)
    is_surprise = np.abs(rated.score - expected) > SURPRISE * np.sqrt(variance)
    is_far_off = np.abs(rated.performance - old) >= FAR_OFF
    for person, row, name in _entered(identified, is_surprise & is_far_off & ~rated.system.newcomer):
        message = (
            f"{name}, rated {old[person]:g}, scored {rated.score[person]:g} out of "
            f"{rated.games[person]}, where {expected[person]:.1f} was expected."
        )
        remedy = "Check the rating, and that it is the right player."
        yield _warn("implausible", tables, row, name, message, remedy)


def perfect_starts(tables: Tables, identified: Identified, rated: Rated) -> Iterator[Finding]:
    """First ratings that rest on wins alone, which say only that the player is stronger than these."""
    system = rated.system
    if not system.rates_newcomers_by_results(system.rules):
        return
    players = system.players
    has_no_start = np.isnan(players.start_rating) & np.isnan(players.standard_rating)
    is_first_rating = system.newcomer & has_no_start & ~np.isnan(players.rating)
    wins = np.where(is_first_rating & (rated.score == rated.games), rated.score, 0)
    for person in np.flatnonzero(wins).tolist():
        wins[person] += sum(event.score for event in identified.rating_list.players.pool[person])
    is_perfect = (wins == players.games) & (wins >= FEWEST_FOR_A_PERFECT_SCORE)
    for person, row, name in _entered(identified, is_perfect):
        message = (
            f"{name} won all {wins[person]:g} games, so the first rating of "
            f"{players.rating[person]:.0f} is only a guess."
        )
        remedy = "If they have a rating elsewhere, put it in the list."
        yield _warn("perfect-score", tables, row, name, message, remedy)


def _entered(identified: Identified, is_chosen: Array) -> Iterator[tuple[int, int, str]]:
    """Each chosen person, with the row of their first entry and their name."""
    for person in np.flatnonzero(is_chosen)[:MOST_OF_A_KIND].tolist():
        yield person, int(np.argmax(identified.person == person)), identified.rating_list.people.name[person]
