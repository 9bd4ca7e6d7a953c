"""Games that the opening list may hold already."""

import re

import numpy as np

from batch.model.arrays import Array, groups
from batch.model.days import UNDATED, iso
from batch.model.findings import ERROR, WARNING, Finding, count, error, some, warning
from batch.model.names import id_key
from batch.model.rating_list import Identities
from batch.model.tables import Event, Tables
from batch.repeats.fingerprints import game_fingerprints, text_fingerprints
from batch.repeats.thresholds import _FAIRLY_TELLING, GAMES_BEYOND_CHANCE


def _lasting_keys(tables: Tables, played: Array, player: Array, people: Identities) -> Array:
    """A number for each played game that is the same in any run, since it rests on the players' ids."""
    who = np.flatnonzero(np.bincount(player[:, played].ravel(), minlength=len(people)))
    number = np.zeros(len(people), np.int64)
    number[who] = text_fingerprints(map(id_key, people.id[who].tolist()))
    return game_fingerprints(number[player[:, played]], tables.games.points[:, played])


def _fingerprints(tables: Tables, played: Array, keys: Array) -> list[str]:
    """For each event, a short mark of who played whom with what result, whatever the order or the layout."""
    totals = np.zeros(len(tables.events), np.uint64)
    np.add.at(totals, tables.games.event[played], keys)
    return [f"E-{total >> 32:08X}" for total in totals.tolist()]


def _mark_numbers(last_event: Array) -> Array:
    """Each player's fingerprint as a number, or -1."""
    import pandas as pd

    codes, marks = pd.factorize(last_event)
    numbers = [int(mark[2:], 16) if re.fullmatch("E-[0-9A-F]{8}", mark) else -1 for mark in marks]
    return np.array(numbers, np.int64)[codes]


def _held_part(keys: Array, their_marks: Array, in_time: Array) -> int:
    """How many of an event's first or last games make up an event that the list holds.

    That is so when a file was rated, and has grown since. Only the players of the game at which the
    part ends are asked, so that no other event's fingerprint fits by chance.
    """
    for step in (1, -1):
        totals = (np.cumsum(keys[::step]) >> np.uint64(32)).astype(np.int64)
        fits = their_marks[:, ::step] == totals
        for end in np.flatnonzero(fits.any(axis=0)[:-1])[::-1].tolist():
            # An event may have been dated anew as it grew, and then only many games alike tell.
            telling = len(np.unique(keys[::step][: end + 1])) >= _FAIRLY_TELLING
            if telling or (fits[:, end] & in_time[:, ::step][:, end]).any():
                return int(end) + 1
    return 0


def _partly_rated(event: Event, games: int) -> Finding:
    message = f"The rating list already holds an event that is {count(games, 'game')} of {event.name}."
    remedy = "Use the list from before those games, or remove them. If they are other games, date them."
    return Finding(ERROR if games >= 5 else WARNING, "already-rated", event.source.place(), message, remedy)


def _already_rated(
    tables: Tables, played: Array, player: Array, people: Identities, keys: Array, marks: list[str]
) -> list[Finding]:
    if not people.last_event.any() and (people.last_played == UNDATED).all():
        return []
    days, in_list, findings = tables.game_days(), set(people.last_event.tolist()), []
    their_marks = _mark_numbers(people.last_event)
    for number, at in groups(tables.games.event[played]).items():
        event, sides, when = tables.events[number], player[:, played[at]], days[played[at]]
        last = people.last_played[sides]
        if marks[number] in in_list:
            same_day = (last == UNDATED) | (when == UNDATED) | (when <= last)
            telling = (
                len(np.unique(game_fingerprints(sides, tables.games.points[:, played[at]])))
                >= GAMES_BEYOND_CHANCE
            )
            if ((people.last_event[sides] == marks[number]) & (same_day | telling)).any():
                message = f"The rating list already holds {event.name}."
                remedy = (
                    "Use the list from before this event. If it is another event with the same games, "
                    "give it its date."
                )
                findings.append(error("already-rated", event.source.place(), message, remedy))
                continue
        day = tables.games.day[played[at]]
        earliest = np.where(day == UNDATED, event.start, day)
        in_time = (last == UNDATED) | (earliest == UNDATED) | (earliest <= last)
        if held := _held_part(keys[at], their_marks[sides], in_time):
            findings.append(_partly_rated(event, held))
            continue
        early = (last != UNDATED) & (when <= last)
        if early.any():
            names = some(people.name[np.unique(sides[early])], 3)
            message = (
                f"It has {count(early.any(axis=0).sum(), 'game')} no later than the list's last_played "
                f"({iso(last[early].max())}) for {names}."
            )
            remedy = "They may be rated already. Check that this is the right list, or pass --period."
            findings.append(warning("before-last-played", event.source.place(), message, remedy))
        elif event.end == UNDATED and (their_marks[sides] >= 0).all():
            # The list keeps only each player's latest fingerprint, so an earlier event is known by its date.
            message = f"{event.name} has no date, so the list cannot show whether it is rated already."
            remedy = "Pass --date, or put the date in the file's name."
            findings.append(warning("undated", event.source.place(), message, remedy))
    return findings


def against_the_list(
    tables: Tables, played: Array, player: Array, people: Identities
) -> tuple[list[str], list[Finding]]:
    """Each event's fingerprint, and the findings for games that the list may hold already."""
    keys = _lasting_keys(tables, played, player, people)
    marks = _fingerprints(tables, played, keys)
    return marks, _already_rated(tables, played, player, people, keys, marks)
