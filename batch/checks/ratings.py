"""Ratings that disagree, and results that the ratings make hard to believe."""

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
    first = rows[~pd.Index(person[rows]).duplicated()]
    return list(first[:MOST_OF_A_KIND].tolist())


def printed_ratings(
    tables: Tables, identified: Identified, has_list: bool, event_ratings: bool
) -> list[Finding]:
    """Where the rating that an event prints is not the one that the player opens on."""
    entries = tables.entries
    person = identified.person
    players = identified.rating_list.players
    printed = (entries.rating > 0) & (person != NOBODY)
    if not printed.any():
        return []
    opening = players.rating[person]
    listed = (person < identified.listed) & has_list
    agrees = np.abs(entries.rating - opening) < ROUNDING
    is_used = players.guest[person] | event_ratings
    differs = printed & ~agrees & ~is_used
    findings = [
        _rating_differs(tables, row, opening[row]) for row in _first_entries(person, differs & listed)
    ]
    if has_list:
        findings += [
            _not_on_list(tables, row, opening[row]) for row in _first_entries(person, printed & ~listed)
        ]
    if rows := _first_entries(person, differs & ~listed):
        message = f"Printed with more than one rating, and opening on the first: {some(entries.name[rows])}."
        remedy = "Each event's own ratings can be used instead."
        findings.append(
            note("first-rating-used", NOWHERE, message, remedy, options=(Option("event-ratings"),))
        )
    return findings


def _rating_differs(tables: Tables, row: int, opening: float) -> Finding:
    entries = tables.entries
    name = entries.name[row]
    says = "says unrated" if np.isnan(opening) else f"has {opening:g}"
    message = f"{name} is rated {entries.rating[row]:g} here, but the list {says}."
    return warning("rating-differs", tables.place(entries, row), message, "The list wins.", players=(name,))


def _not_on_list(tables: Tables, row: int, opening: float) -> Finding:
    name = tables.entries.name[row]
    message = f"{name} is not on the list, and opens on the printed rating, {opening:g}."
    remedy = "If they are listed under another name, make this one an alias."
    return warning("not-on-list", tables.place(tables.entries, row), message, remedy, players=(name,))


def list_unused(identified: Identified, entered: Array) -> list[Finding]:
    """A warning if no player is on the list, which is most often the wrong one."""
    source = identified.rating_list.source
    if source is None or not entered.any() or entered[: identified.listed].any() or identified.fault.any():
        return []
    message = f"None of the {count(entered.sum(), 'player')} in the events is on this list."
    return [warning("list-unused", source.place(), message, "Check that it is the right list.")]


def newcomers(rated: Rated, names: Array) -> list[Finding]:
    new_names = names[rated.system.newcomer]
    if not len(new_names):
        return []
    return [
        note("newcomers", NOWHERE, f"{count(len(new_names), 'player')} had no rating: {some(new_names)}.")
    ]


def _is_implausible(rated: Rated) -> Array:
    expected = rated.expected
    variance = np.maximum(expected * (1 - expected / np.maximum(rated.games, 1)), _LEAST_VARIANCE)
    is_surprise = np.abs(rated.score - expected) > SURPRISE * np.sqrt(variance)
    is_far_off = np.abs(rated.performance - rated.system.old) >= FAR_OFF
    implausible: Array = is_surprise & is_far_off & ~rated.system.newcomer
    return implausible


def implausible(tables: Tables, identified: Identified, rated: Rated) -> list[Finding]:
    """Scores that the rating cannot explain. Often the identity is wrong, or the rating lacks a digit."""
    suspects = np.flatnonzero(_is_implausible(rated))[:MOST_OF_A_KIND]
    if not len(suspects):
        return []
    rows = _first_entries(identified.person, np.isin(identified.person, suspects))
    findings = []
    for row in sorted(rows, key=lambda row: int(identified.person[row])):
        person = identified.person[row]
        name = identified.rating_list.people.name[person]
        message = (
            f"{name}, rated {rated.system.old[person]:g}, scored {rated.score[person]:g} out of "
            f"{rated.games[person]}, where {rated.expected[person]:.1f} was expected."
        )
        remedy = "Check the rating, and that it is the right player."
        findings.append(
            warning("implausible", tables.place(tables.entries, row), message, remedy, players=(name,))
        )
    return findings


def perfect_starts(tables: Tables, identified: Identified, rated: Rated) -> list[Finding]:
    """First ratings that rest on wins alone, which say only that the player is stronger than these."""
    system = rated.system
    if not system.rates_newcomers_by_results(system.rules):
        return []
    players = system.players
    has_no_start = np.isnan(players.start_rating) & np.isnan(players.standard_rating)
    is_first_rating = system.newcomer & has_no_start & ~np.isnan(players.rating)
    wins = np.where(is_first_rating & (rated.score == rated.games), rated.score, 0)
    for person in np.flatnonzero(wins).tolist():
        wins[person] += sum(event.score for event in identified.rating_list.players.pool[person])
    is_perfect = (wins == players.games) & (wins >= FEWEST_FOR_A_PERFECT_SCORE)
    findings = []
    for row in _first_entries(identified.person, np.append(is_perfect, False)[identified.person]):
        person = identified.person[row]
        name = identified.rating_list.people.name[person]
        message = (
            f"{name} won all {wins[person]:g} games, so the first rating of "
            f"{players.rating[person]:.0f} is only a guess."
        )
        remedy = "If they have a rating elsewhere, put it in the list."
        place = tables.place(tables.entries, row)
        findings.append(warning("perfect-score", place, message, remedy, players=(name,)))
    return findings
