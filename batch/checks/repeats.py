"""Games that would be rated twice: in two files of one run, or in a run and in the list that it opens on."""

import re
from collections import Counter

import numpy as np

from batch.game_keys import game_keys, numbers_of
from batch.model.arrays import Array, groups, mix, occurrences, repeated
from batch.model.days import UNDATED, iso
from batch.model.findings import ERROR, MOST_OF_A_KIND, WARNING, Finding, count, error, some, warning
from batch.model.names import fold, id_key, words
from batch.model.rating_list import People
from batch.model.tables import Event, Tables

#: So many games between different pairs do not come out the same twice by chance.
TELLING = 20
#: From so many games alike, another title, or a later date on a file that has grown, shows no other event.
_FAIRLY_TELLING = 10
_SPEEDS = frozenset(("bullet", "blitz", "rapid", "standard"))
#: Each game is compared with this many of the next games that have its players and result.
_LOOK_AHEAD = 8


def _spans(tables: Tables, at: Array) -> tuple[Array, Array]:
    """The first and last day on which each game may have been played."""
    day, event = tables.games.day[at], tables.games.event[at]
    start, end = tables.of_events("start"), tables.of_events("end")
    start = np.where(end == UNDATED, 0, np.where(tables.of_events("month_only", bool), end - 30, start))
    return np.where(day == UNDATED, start[event], day), np.where(day == UNDATED, end[event], day)


def _shared(keys: Array, event: Array, first: Array, last: Array) -> tuple[Counter[int], Counter[int]]:
    """For each pair of events, as one number: the games they share on days that agree, and on any days."""
    at = repeated(keys)
    turn = occurrences(mix(keys[at], event[at], first[at]))
    order = np.lexsort((last[at], turn, keys[at]))
    at, keys = at[order], mix(keys[at], turn)[order]
    found: tuple[Counter[int], Counter[int]] = Counter(), Counter()
    for step in range(1, _LOOK_AHEAD + 1):
        same = np.flatnonzero(keys[:-step] == keys[step:])
        a, b = at[same], at[same + step]
        pairs = np.minimum(event[a], event[b]).astype(np.int64) << 32 | np.maximum(event[a], event[b])
        agree = (first[a] <= last[b]) & (first[b] <= last[a])
        for counter, chosen in zip(found, (pairs[agree], pairs), strict=True):
            counter.update(
                dict(zip(*(part.tolist() for part in np.unique(chosen, return_counts=True)), strict=True))
            )
    return found


def _comparable(first: Array, last: Array, mine: Array, theirs: Array) -> int:
    """Lists of dated games may overlap in part. How many games has each, at least, on the days of both?"""
    start, end = max(first[mine].min(), first[theirs].min()), min(last[mine].max(), last[theirs].max())
    return min(int(((last[games] >= start) & (first[games] <= end)).sum()) for games in (mine, theirs))


def _least_for_a_copy(mine: Event, theirs: Event, whole: bool) -> int:
    """How many games alike are no chance. A small club's blitz and rapid may well go the same way, and a
    play-off repeats a game of its event. `whole` says that all of both events are compared.
    """
    speeds = [
        {event.time_control} - {""} or _SPEEDS.intersection(words(event.name)) for event in (mine, theirs)
    ]
    if all(speeds) and speeds[0] != speeds[1]:
        return TELLING
    titles = fold(mine.title), fold(theirs.title)
    if titles[0] not in titles[1] and titles[1] not in titles[0]:
        return _FAIRLY_TELLING
    dated = UNDATED not in (mine.end, theirs.end)
    return 1 if dated and (whole or all(titles)) else 3


def _level(shared: int, size: int, least: int) -> str | None:
    """For two events that share so many of `size` games. A copy may have a few results corrected."""
    nearly_all = shared >= size - max(size // 10, size >= 5)
    if nearly_all and shared >= least:
        return ERROR
    return WARNING if nearly_all or (shared >= 5 and 2 * shared >= size) else None


def sent_twice(tables: Tables, played: Array, player: Array) -> list[Finding]:
    events, games = tables.events, tables.games
    if len(tables.sources) < 2:
        return []
    keys, event = game_keys(player[:, played], games.points[:, played]), games.event[played]
    first, last = _spans(tables, played)
    same_days, any_days = _shared(keys, event, first, last)
    games_of = groups(event) if any_days else {}
    findings = []
    for pair, total in sorted(any_days.items()):
        a, b = pair >> 32, pair & 0xFFFFFFFF
        mine, theirs, shared = events[a], events[b], same_days[pair]
        if a == b or (mine.source == theirs.source and not mine.crosstable):
            continue
        smaller = min(games_of[a], games_of[b], key=len)
        size = len(smaller)
        if total >= max(size, TELLING) and len(np.unique(keys[smaller])) >= TELLING:
            shared = size
        elif shared and not (mine.crosstable or theirs.crosstable):
            size = _comparable(first, last, games_of[a], games_of[b])
        whole = size == len(games_of[a]) == len(games_of[b])
        # Most pairs of events share too few games for their titles to matter.
        if shared and _level(shared, size, 1):
            level = _level(shared, size, _least_for_a_copy(mine, theirs, whole)) or WARNING
            alike = count(min(shared, size), "game")
            message = f"{theirs.key} repeats {alike} from here, with the same players and results."
            remedy = (
                "Keep one copy, or pick a sheet with --sheet. "
                "If they are two events, give each its own date and title."
            )
            findings.append(Finding(level, "sent-twice", mine.source.place(), message, remedy))
    return findings[:MOST_OF_A_KIND]


def _lasting_keys(tables: Tables, played: Array, player: Array, people: People) -> Array:
    """A number for each played game that is the same in any run, since it rests on the players' ids."""
    who = np.flatnonzero(np.bincount(player[:, played].ravel(), minlength=len(people)))
    number = np.zeros(len(people), np.int64)
    number[who] = numbers_of(map(id_key, people.id[who].tolist()))
    return game_keys(number[player[:, played]], tables.games.points[:, played])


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
    tables: Tables, played: Array, player: Array, people: People, keys: Array, marks: list[str]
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
            telling = len(np.unique(game_keys(sides, tables.games.points[:, played[at]]))) >= TELLING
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
    tables: Tables, played: Array, player: Array, people: People
) -> tuple[list[str], list[Finding]]:
    """Each event's fingerprint, and the findings for games that the list may hold already."""
    keys = _lasting_keys(tables, played, player, people)
    marks = _fingerprints(tables, played, keys)
    return marks, _already_rated(tables, played, player, people, keys, marks)
