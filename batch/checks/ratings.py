"""Ratings that disagree, and results that the ratings make hard to believe."""

import numpy as np

from batch.engine.modes import Rated
from batch.identity.identify import Identified
from batch.model.arrays import Array, first_positions
from batch.model.findings import MOST_OF_A_KIND, Finding, Place, count, note, some, warning
from batch.model.tables import NOBODY, Tables

#: A score this many standard deviations from the expected one comes by chance about once in 100,000 players.
_SURPRISE = 4.5


def _firsts(person: Array, chosen: Array) -> list[int]:
    """The first of the chosen entries for each person."""
    at = np.flatnonzero(chosen)
    return list(np.sort(at[np.unique(person[at], return_index=True)[1]])[:MOST_OF_A_KIND])


def printed_ratings(tables: Tables, found: Identified, has_list: bool, event_ratings: bool) -> list[Finding]:
    entries, person, rating_list = tables.entries, found.person, found.rating_list
    printed = (entries.rating > 0) & (person != NOBODY)
    if not printed.any():
        return []
    opening, findings = rating_list.players.rating[person], []
    listed = (person < found.listed) & has_list
    differs = (
        printed
        & ~(np.abs(entries.rating - opening) < 1)
        & ~rating_list.players.guest[person]
        & (not event_ratings)
    )
    for at in _firsts(person, differs & listed):
        says = "says unrated" if np.isnan(opening[at]) else f"has {opening[at]:g}"
        message = f"{entries.name[at]} is rated {entries.rating[at]:g} here, but the list {says}."
        findings.append(warning("rating-differs", tables.place(entries, at), message, "The list wins."))
    for at in _firsts(person, printed & ~listed & has_list):
        message = f"{entries.name[at]} is not on the list, and opens on the printed rating, {opening[at]:g}."
        remedy = "If they are listed under another name, add this one to aliases."
        findings.append(warning("not-on-list", tables.place(entries, at), message, remedy))
    if others := _firsts(person, differs & ~listed):
        message = (
            f"Printed with more than one rating, and opening on the first: {some(entries.name[others])}."
        )
        findings.append(note("first-rating-used", Place(), message, "--event-ratings uses each event's own."))
    return findings


def list_unused(found: Identified, entered: Array) -> list[Finding]:
    """Most often the wrong list, or one that has ids where the events have names."""
    source = found.rating_list.source
    if source is None or not entered.any() or entered[: found.listed].any():
        return []
    message = f"None of the {count(entered.sum(), 'player')} in the events is on this list."
    return [warning("list-unused", source.place(), message, "Check that it is the right list.")]


def newcomers(rated: Rated, names: Array) -> list[Finding]:
    who = np.flatnonzero(rated.system.newcomer)
    return (
        [note("newcomers", Place(), f"{count(len(who), 'player')} had no rating: {some(names[who])}.")]
        if len(who)
        else []
    )


def implausible(tables: Tables, found: Identified, rated: Rated) -> list[Finding]:
    """Often a wrong identity, or a rating with a digit missing."""
    expected, games = np.nan_to_num(rated.expected), np.maximum(rated.games, 1)
    spread = np.sqrt(np.maximum(expected * (1 - expected / games), 0.25))
    settled = ~np.isnan(rated.expected) & ~rated.system.newcomer & (rated.games >= 3)
    far = np.abs(rated.performance - rated.system.old) >= 500
    who = np.flatnonzero(settled & far & (np.abs(rated.score - expected) > _SURPRISE * spread))[
        :MOST_OF_A_KIND
    ]
    if not len(who):
        return []
    entry = first_positions(found.person % (len(games) + 1), len(games) + 1)
    findings = []
    for at in who.tolist():
        message = (
            f"{found.rating_list.people.name[at]}, rated {rated.system.old[at]:g}, "
            f"scored {rated.score[at]:g} out of "
            f"{rated.games[at]}, where {expected[at]:.1f} was expected."
        )
        place = tables.place(tables.entries, entry[at])
        findings.append(
            warning("implausible", place, message, "Check the rating, and that it is the right player.")
        )
    return findings
