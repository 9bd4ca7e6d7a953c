"""When things happened: the order of events and games."""

from dataclasses import replace

import numpy as np

from batch.model.arrays import Array, groups
from batch.model.days import UNDATED, Period
from batch.model.findings import note, quoted
from batch.model.tables import Event, Tables
from batch.pipeline.join_rounds import join_rounds
from batch.readers.parsing.dates import date_in_name


def dated(tables: Tables, day: int) -> Tables:
    """The tables with a date for each undated event, if `day` or the name of a folder gives one."""
    return replace(
        tables, events=[_dated(event, day) if event.end == UNDATED else event for event in tables.events]
    )


def arrange_events(tables: Tables, is_live: Array) -> Tables:
    """Join rounds among the live games, and put the events in the order of rating. No game moves."""
    joined = join_rounds(tables, is_live)
    return _events_in_order(joined.tables, joined.events, joined.first_part)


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
