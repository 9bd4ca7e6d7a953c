"""When things happened: the order of events and games, and the period that each game falls in."""

from dataclasses import replace

import numpy as np

from batch.model.answers import Option
from batch.model.arrays import Array, groups
from batch.model.days import UNDATED, Period, iso
from batch.model.findings import NOWHERE, Finding, count, note, quoted, some, warning
from batch.model.results import Status
from batch.model.tables import Event, Tables
from batch.pipeline.join_rounds import join_rounds
from batch.readers.parsing.dates import date_in_name
from batch.rules.system import LONG_EVENT_DAYS, Rules


def arrange(tables: Tables, day: int = UNDATED) -> Tables:
    """`arrange_events`, with the games in the order of rating too."""
    return _games_in_order(arrange_events(tables, day))


def arrange_events(tables: Tables, day: int = UNDATED) -> Tables:
    """Date the undated events with `day`, join rounds, and put the events in the order of rating."""
    events = [_dated(event, day) if event.end == UNDATED else event for event in tables.events]
    joined = join_rounds(replace(tables, events=events))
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


def _games_in_order(tables: Tables) -> Tables:
    rows = game_order(tables)
    if (np.diff(rows) > 0).all():
        return tables
    return replace(tables, games=tables.games.take(rows))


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


def long_events(tables: Tables) -> Array:
    """Which events a federation rates month by month. If only its months are known, two make it long."""
    length = tables.of_events("end") - tables.of_events("start")
    is_long: Array = length >= np.where(tables.of_events("month_only", bool), 1, LONG_EVENT_DAYS)
    return is_long


def rating_days(tables: Tables, rules: Rules) -> Array:
    """The day that decides each game's period."""
    if not rules.system.rates_events_whole:
        return tables.game_days()
    event = tables.games.event
    return np.where(long_events(tables)[event], tables.game_days(), tables.of_events("end")[event])


def in_period(tables: Tables, period: Period, rules: Rules) -> Tables:
    """Only this period's games. An undated event is taken to be in it."""
    kept = _fall_in(period, rating_days(tables, rules))
    part = tables.part(kept, _fall_in(period, tables.of_events("end")))
    part = _games_in_order(as_they_stood(part, period))
    return replace(part, findings=tables.findings + _period_findings(tables, period, rules, kept))


def skipped_periods(tables: Tables, period: Period, rules: Rules, last_played: Array) -> list[Finding]:
    """A warning if games before the period are later than all that the opening list has rated."""
    last_played = last_played[last_played != UNDATED]
    if not len(last_played):
        return []
    last_rated = int(last_played.max())
    days = rating_days(tables, rules)
    is_skipped = (tables.games.status == Status.PLAYED) & (days < period.first) & (days > last_rated)
    if not is_skipped.any():
        return []
    skipped = dict.fromkeys(
        str(Period.holding(day, period.months)) for day in np.unique(days[is_skipped]).tolist()
    )
    games = count(int(is_skipped.sum()), "game")
    message = f"The list's last game was on {iso(last_rated)}, so it lacks {games} of {some(skipped)}."
    remedy = (
        f"Rate those first, and use that list for {period}. If they are not to be rated, nothing is wrong."
    )
    return [warning("skipped-period", NOWHERE, message, remedy)]


def _fall_in(period: Period, days: Array) -> Array:
    inside: Array = ((days >= period.first) & (days <= period.last)) | (days == UNDATED)
    return inside


def _period_findings(tables: Tables, period: Period, rules: Rules, kept: Array) -> list[Finding]:
    """What the user should know of how the `kept` games were picked."""
    findings = [_taken_to_be_in(period, event) for event in tables.events if event.end == UNDATED]
    moved = kept != _fall_in(period, tables.game_days())
    for number in np.unique(tables.games.event[moved]).tolist():
        event = tables.events[number]
        message = f"{rules.system.federation} rates {event.name} whole, in the period where it ends."
        findings.append(note("rated-whole", event.source.place(), message, event=event.key))
    if not kept.all():
        message = f"{count((~kept).sum(), 'pairing')} outside {period} left out."
        findings.append(note("other-periods", NOWHERE, message))
    if not kept.any():
        findings.append(empty_period(period))
    return findings


def empty_period(period: Period) -> Finding:
    message = f"There are no games in {period}."
    return warning("empty-period", NOWHERE, message, "Check --period.", options=(Option("period"),))


def _taken_to_be_in(period: Period, event: Event) -> Finding:
    return warning(
        "undated",
        event.source.place(),
        f"{event.name} has no date, and is taken to be in {period}.",
        "Pass --date, or put the date in the file's name.",
        event=event.key,
        options=(Option("date"),),
    )
