"""Games that would be rated twice: in two files of one run, or in a run and in the list that it opens on."""

from collections import Counter

import numpy as np

from batch.model.arrays import Array, groups, occurrences, repeated, row_hash
from batch.model.days import UNDATED
from batch.model.findings import ERROR, MOST_OF_A_KIND, WARNING, Finding, count
from batch.model.names import fold, words
from batch.model.tables import Event, Tables
from batch.repeats.fingerprints import game_fingerprints
from batch.repeats.thresholds import _FAIRLY_TELLING, GAMES_BEYOND_CHANCE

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
    turn = occurrences(row_hash(keys[at], event[at], first[at]))
    order = np.lexsort((last[at], turn, keys[at]))
    at, keys = at[order], row_hash(keys[at], turn)[order]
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
        return GAMES_BEYOND_CHANCE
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
    keys, event = game_fingerprints(player[:, played], games.points[:, played]), games.event[played]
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
        if total >= max(size, GAMES_BEYOND_CHANCE) and len(np.unique(keys[smaller])) >= GAMES_BEYOND_CHANCE:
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
