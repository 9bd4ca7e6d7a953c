"""Games that would be rated twice: in two files of one run, or in a run and in the list that it opens on."""

from collections import Counter

import numpy as np

from batch.columns import Array, groups, mix, occurrences
from batch.days import UNDATED, iso
from batch.findings import ERROR, MOST_OF_A_KIND, WARNING, Finding, count, error, some, warning
from batch.game_keys import game_keys, numbers_of
from batch.names import id_key
from batch.roster import People
from batch.tables import Tables

#: So many games between different pairs do not come out the same twice by chance.
TELLING = 20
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
    ordered = np.sort(keys)
    at = np.flatnonzero(np.isin(keys, ordered[1:][ordered[1:] == ordered[:-1]]))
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


def _level(shared: int, size: int, dated_alike: bool) -> str | None:
    """For two events that share so many of `size` games. A copy may have a few results corrected."""
    nearly_all = shared >= size - max(size // 10, size >= 5)
    if nearly_all and (shared >= 3 or dated_alike):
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
        dated_alike = size == len(smaller) and UNDATED not in (mine.end, theirs.end)
        if shared and (level := _level(shared, size, dated_alike)):
            repeated = count(min(shared, size), "game")
            message = f"{theirs.key} repeats {repeated} from here, with the same players and results."
            remedy = "Keep one copy, or pick a sheet with --sheet. If they are two events, date each of them."
            findings.append(Finding(level, "sent-twice", mine.source.place(), message, remedy))
    return findings[:MOST_OF_A_KIND]


def fingerprints(tables: Tables, played: Array, player: Array, people: People) -> list[str]:
    """For each event, a short mark of who played whom with what result, whatever the order or the layout."""
    who = np.flatnonzero(np.bincount(player[:, played].ravel(), minlength=len(people)))
    number = np.zeros(len(people), np.int64)
    number[who] = numbers_of(map(id_key, people.id[who].tolist()))
    totals = np.zeros(len(tables.events), np.uint64)
    np.add.at(
        totals,
        tables.games.event[played],
        game_keys(number[player[:, played]], tables.games.points[:, played]),
    )
    return [f"E-{total >> 32:08X}" for total in totals.tolist()]


def already_rated(
    tables: Tables, played: Array, player: Array, people: People, marks: list[str]
) -> list[Finding]:
    if not people.last_event.any() and (people.last_played == UNDATED).all():
        return []
    days, in_list, findings = tables.game_days(), set(people.last_event.tolist()), []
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
        early = (last != UNDATED) & (when <= last)
        if early.any():
            names = some(people.name[np.unique(sides[early])], 3)
            message = (
                f"{count(early.any(axis=0).sum(), 'game')} here are no later than the list's last_played "
                f"({iso(last[early].max())}) for {names}."
            )
            remedy = "They may be rated already. Check that this is the right list, or pass --period."
            findings.append(warning("before-last-played", event.source.place(), message, remedy))
    return findings
