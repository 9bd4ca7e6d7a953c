"""A run's events: their dates, the files that are rounds of one, and their order."""

from dataclasses import replace

import numpy as np

from batch.model.arrays import Array, groups
from batch.model.days import UNDATED, Period
from batch.model.findings import count, note, quoted
from batch.model.names import fold
from batch.model.tables import NO_ROUND, Event, Tables
from batch.readers.parsing.dates import date_in_name


def dated(tables: Tables, day: int) -> Tables:
    """The tables with a date for each undated event, if `day` or the name of a folder gives one."""
    return replace(
        tables, events=[_dated(event, day) if event.end == UNDATED else event for event in tables.events]
    )


def _dated(event: Event, day: int) -> Event:
    """An undated event with that day, or else the date with which the name of a folder around it starts."""
    if day != UNDATED:
        return replace(event, start=day, end=day)
    for folder in reversed(event.source.file.split("/")[:-1]):
        day, month_only = date_in_name(folder)
        if day != UNDATED and folder[:4].isdigit():
            message = f"The date was taken from the name of the folder {quoted(folder)}."
            findings = [*event.findings, note("date-from-folder", event.source.place(), message)]
            return replace(event, start=day, end=day, month_only=month_only, findings=findings)
    return event


def arrange_events(tables: Tables, is_live: Array) -> Tables:
    """Put the events in the order of rating. No game moves.

    Those of one folder that have one title, and different rounds among their live games, become one.
    """
    first_part = _first_parts(tables, is_live)
    events = {}
    for first, parts in groups(first_part).items():
        later = [tables.events[part] for part in parts if part != first]
        events[first] = _whole([tables.events[first], *later])
    if len(events) < len(tables.events):
        tables = _with_dates_of_parts(tables, events, first_part)
    return _events_in_order(tables, events, first_part)


def _with_one_title(events: list[Event]) -> list[list[int]]:
    """The numbers of the events that share a folder, a title and a section, where there are several."""
    alike: dict[tuple[str, str, str], list[int]] = {}
    for number, event in enumerate(events):
        if event.title and not event.grid:
            folder = event.source.file.rpartition("/")[0]
            section = event.section.replace(event.title, "")
            alike.setdefault((folder, fold(event.title), section), []).append(number)
    return [numbers for numbers in alike.values() if len(numbers) > 1]


def _first_parts(tables: Tables, is_live: Array) -> Array:
    """For each event, the number of the first of those that it is joined with."""
    events = tables.events
    first_part = np.arange(len(events))
    candidates = _with_one_title(events)
    if not candidates:
        return first_part
    games_of = groups(np.where(is_live, tables.games.event, -1))
    for parts in candidates:
        rounds = {
            part: set(tables.games.round[games_of[part]].tolist()) for part in parts if part in games_of
        }
        numbered = [part for part in rounds if NO_ROUND not in rounds[part]]
        first = None
        rounds_so_far: set[int] = set()
        seen = set()
        for part in sorted(numbered, key=lambda part: (events[part].end, min(rounds[part]))):
            # A second file of one day's round is a copy or a correction, and starts no new event.
            if (version := (events[part].end, *sorted(rounds[part]))) in seen or events[part].edition:
                continue
            seen.add(version)
            repeats_a_round = rounds_so_far & rounds[part]
            if first is None or repeats_a_round or events[part].source.file == events[first].source.file:
                first = part
                rounds_so_far = set()
            first_part[part] = first
            rounds_so_far |= rounds[part]
    return first_part


def _whole(parts: list[Event]) -> Event:
    first = parts[0]
    if len(parts) == 1:
        return first
    message = f"{count(len(parts), 'file')} hold different rounds of {first.name}, and were joined."
    findings = [finding for part in parts for finding in part.findings]
    findings.append(note("joined", first.source.place(), message, event=first.key))
    return replace(
        first,
        start=min(part.start for part in parts),
        end=max((part.end for part in parts if part.end != UNDATED), default=UNDATED),
        crosstable=False,
        findings=findings,
    )


def _with_dates_of_parts(tables: Tables, events: dict[int, Event], first_part: Array) -> Tables:
    """Give the games of joined files their own file's date.

    Otherwise each round that is added would move the earlier ones to its period, to be rated there again.
    """
    games = tables.games
    part_end = tables.of_events("end")
    event_end = np.array([events[first].end for first in first_part.tolist()])
    has_several_dates = np.isin(first_part, first_part[part_end < event_end])
    needs_date = has_several_dates[games.event] & (games.day == UNDATED)
    day = np.where(needs_date, part_end[games.event], games.day)
    return replace(tables, games=replace(games, day=day))


def _events_in_order(tables: Tables, events: dict[int, Event], now_in: Array) -> Tables:
    """The tables with `events` for their events, in the order of rating.

    `now_in` has, for each event of `tables`, its key in `events`.
    """

    def position(number: int) -> tuple[int, int, str, int]:
        event = events[number]
        return event.end, event.start, event.source.file, number

    order = sorted(events, key=position)
    rank = np.zeros(len(now_in), np.int32)
    rank[order] = np.arange(len(order))
    new_number = rank[now_in]
    return replace(
        tables,
        events=[events[number] for number in order],
        entries=replace(tables.entries, event=new_number[tables.entries.event]),
        games=replace(tables.games, event=new_number[tables.games.event]),
    )


def game_order(tables: Tables) -> Array:
    """The rows of the games by date, event and round, and otherwise as they stand."""
    return np.lexsort((tables.games.round, tables.games.event, tables.game_days()))


def without_idle(part: Tables, chosen: Array) -> Tables:
    """A `Tables.part` without those players of the `chosen` crosstables who have no pairing in them."""
    # `Tables.part` keeps the idle players only of what it takes for a crosstable.
    if not (chosen & part.of_events("crosstable", bool)).any():
        return part
    events = [
        replace(event, crosstable=False) if is_chosen else event
        for event, is_chosen in zip(part.events, chosen, strict=True)
    ]
    kept = replace(part, events=events).part(np.arange(len(part.games)), np.ones(len(events), bool))
    return replace(kept, events=part.events)


def as_they_stood(part: Tables, period: Period) -> Tables:
    """Let each event that goes on after the period end with its last game in the period.

    So a league's later rounds change neither its place among the period's events, nor who took part.
    The games keep their rows.
    """
    end = part.of_events("end")
    goes_on = (end > period.last) & (end != UNDATED)
    if not goes_on.any():
        return part
    events = dict(enumerate(part.events))
    days = part.game_days()
    for number, games in groups(part.games.event).items():
        if goes_on[number]:
            start = min(events[number].start, int(days[games].min()))
            events[number] = replace(events[number], start=start, end=int(days[games].max()))
    return _events_in_order(without_idle(part, goes_on), events, np.arange(len(events)))
