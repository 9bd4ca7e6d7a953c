"""When things happened: the order of events and games, and the period that each game falls in."""

from dataclasses import replace

import numpy as np

from batch.model.arrays import Array, groups
from batch.model.days import UNDATED, Period
from batch.model.findings import Place, count, note, warning
from batch.model.names import fold
from batch.model.tables import Event, Tables
from batch.rules.system import LONG_EVENT_DAYS, Rules


def _joined(tables: Tables) -> Array:
    """For each event, the one it is part of. Files with one title and folder join if their rounds differ."""
    leader = np.arange(len(tables.events))
    alike: dict[tuple[str, str, str], list[int]] = {}
    for at, event in enumerate(tables.events):
        if event.title and not event.grid:
            key = (
                event.source.file.rpartition("/")[0],
                fold(event.title),
                event.section.replace(event.title, ""),
            )
            alike.setdefault(key, []).append(at)
    several = [events for events in alike.values() if len(events) > 1]
    games_of = groups(tables.games.event) if several else {}
    for events in several:
        rounds = {at: set(tables.games.round[games_of[at]].tolist()) for at in events if at in games_of}
        first, seen = -1, set[int]()
        for at in sorted(rounds, key=lambda at: (tables.events[at].end, min(rounds[at]))):
            if 0 in rounds[at]:
                continue
            if (
                first < 0
                or seen & rounds[at]
                or tables.events[at].source.file == tables.events[first].source.file
            ):
                first, seen = at, set()
            leader[at], seen = first, seen | rounds[at]
    return leader


def _whole(parts: list[Event]) -> Event:
    if len(parts) == 1:
        return parts[0]
    ends = [part.end for part in parts if part.end != UNDATED]
    message = f"{count(len(parts), 'file')} hold different rounds of {parts[0].name}, and were joined."
    findings = [
        *(finding for part in parts for finding in part.findings),
        note("joined", parts[0].source.place(), message),
    ]
    start, end = min(part.start for part in parts), max(ends, default=UNDATED)
    return replace(parts[0], start=start, end=end, crosstable=False, findings=findings)


def _in_order(tables: Tables, events: dict[int, Event], leader: Array) -> Tables:
    """With these events in the order of rating. `leader` says which of them each former event is now."""
    order = sorted(events, key=lambda at: (events[at].end, events[at].start, events[at].source.file, at))
    rank = np.zeros(len(leader), np.int32)
    rank[order] = np.arange(len(order))
    entries = replace(tables.entries, event=rank[leader][tables.entries.event])
    games = replace(tables.games, event=rank[leader][tables.games.event])
    return replace(tables, events=[events[at] for at in order], entries=entries, games=games)


def _with_dates_of_parts(
    tables: Tables, parts: list[Event], whole: dict[int, Event], leader: Array
) -> Tables:
    """The games of joined files keep their own file's date. Otherwise each round that is added would
    move the earlier ones to its period, to be rated there again.
    """
    if len(whole) == len(parts):
        return tables
    end, games = np.array([part.end for part in parts], np.int32), tables.games
    earlier = np.array(
        [part.end < whole[first].end for part, first in zip(parts, leader.tolist(), strict=True)]
    )
    spread = np.isin(leader, leader[earlier])
    day = np.where(spread[games.event] & (games.day == UNDATED), end[games.event], games.day)
    return replace(tables, games=replace(games, day=day))


def arrange_events(tables: Tables, day: int = UNDATED) -> Tables:
    """Date the undated events with `day`, join rounds, and put the events in the order of rating."""
    events = [
        replace(event, start=day, end=day) if event.end == UNDATED else event for event in tables.events
    ]
    leader = _joined(replace(tables, events=events))
    whole = {
        first: _whole([events[first], *(events[at] for at in parts if at != first)])
        for first, parts in groups(leader).items()
    }
    return _in_order(_with_dates_of_parts(tables, events, whole, leader), whole, leader)


def _games_in_order(tables: Tables) -> Tables:
    rows = game_order(tables)
    return replace(tables, games=tables.games.take(rows)) if (np.diff(rows) < 0).any() else tables


def arrange(tables: Tables, day: int = UNDATED) -> Tables:
    """`arrange_events`, with the games in the order of rating too."""
    return _games_in_order(arrange_events(tables, day))


def without_idle(part: Tables, chosen: Array) -> Tables:
    """Without the players of the chosen crosstables who have no pairing in `part`."""
    # `Tables.part` keeps the idle players only of what it takes for a crosstable.
    lists = [
        replace(event, crosstable=False) if chosen[at] else event for at, event in enumerate(part.events)
    ]
    kept = replace(part, events=lists).part(np.arange(len(part.games)), np.ones(len(lists), bool))
    return replace(kept, events=part.events)


def as_they_stood(part: Tables, period: Period) -> Tables:
    """An event that goes on after the period ends, for that period, with its last game in it.

    So a league's later rounds change neither its place among the period's events, nor who took part.
    The games keep their rows.
    """
    end = part.of_events("end")
    ongoing = (end > period.last) & (end != UNDATED)
    if not ongoing.any():
        return part
    events, days = dict(enumerate(part.events)), part.game_days()
    for at, games in groups(part.games.event).items():
        if ongoing[at]:
            start = min(events[at].start, int(days[games].min()))
            events[at] = replace(events[at], start=start, end=int(days[games].max()))
    return _in_order(without_idle(part, ongoing), events, np.arange(len(events)))


def game_order(tables: Tables) -> Array:
    """By date, event and round, and otherwise as they stand."""
    games = tables.games
    key = tables.game_days().astype(np.int64) << 41 | games.event.astype(np.int64) << 15
    return np.argsort(key | np.minimum(games.round, 2**15 - 1), kind="stable")


def long_events(tables: Tables) -> Array:
    """Where only the months are known, an event that is in two of them is long."""
    length = tables.of_events("end") - tables.of_events("start")
    long: Array = length >= np.where(tables.of_events("month_only", bool), 1, LONG_EVENT_DAYS)
    return long


def rating_days(tables: Tables, rules: Rules) -> Array:
    """The day that decides each game's period."""
    if not rules.system.federation:
        return tables.game_days()
    event = tables.games.event
    return np.where(long_events(tables)[event], tables.game_days(), tables.of_events("end")[event])


def in_period(tables: Tables, period: Period, rules: Rules) -> Tables:
    """Only this period's games. An undated event is taken to be in it."""

    def holds(days: Array) -> Array:
        inside: Array = ((days >= period.first) & (days <= period.last)) | (days == UNDATED)
        return inside

    kept = holds(rating_days(tables, rules))
    findings = [*tables.findings]
    for event in (event for event in tables.events if event.end == UNDATED):
        message, remedy = (
            f"{event.name} has no date, and is taken to be in {period}.",
            "Pass --date, or put the date in the file's name.",
        )
        findings.append(warning("undated", event.source.place(), message, remedy))
    for at in np.unique(tables.games.event[kept != holds(tables.game_days())]).tolist():
        event = tables.events[at]
        message = f"{rules.system.federation} rates {event.name} whole, in the period where it ends."
        findings.append(note("rated-whole", event.source.place(), message))
    if not kept.all():
        findings.append(
            note("other-periods", Place(), f"{count((~kept).sum(), 'pairing')} outside {period} left out.")
        )
    if not kept.any():
        findings.append(
            warning("empty-period", Place(), f"There are no games in {period}.", "Check --period.")
        )
    part = as_they_stood(tables.part(kept, holds(tables.of_events("end"))), period)
    return replace(_games_in_order(part), findings=findings)
