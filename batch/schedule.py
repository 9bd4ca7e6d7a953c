"""When things happened: the order of events and games, and the period that each game falls in."""

from dataclasses import replace

import numpy as np

from batch.columns import Array, groups
from batch.days import UNDATED, Period
from batch.findings import Place, count, note, warning
from batch.names import fold
from batch.rules.shape import Rules
from batch.tables import Event, Tables

#: A federation rates an event of more days than this month by month, if its games are dated.
LONG_EVENT_DAYS = 30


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


def arrange(tables: Tables, day: int = UNDATED) -> Tables:
    """Date the undated events with `day`, join rounds, and put events and games in the order of rating."""
    events = [
        replace(event, start=day, end=day) if event.end == UNDATED else event for event in tables.events
    ]
    leader = _joined(replace(tables, events=events))
    whole = {
        first: _whole([events[first], *(events[at] for at in parts if at != first)])
        for first, parts in groups(leader).items()
    }
    order = sorted(whole, key=lambda at: (whole[at].end, whole[at].start, whole[at].source.file, at))
    rank = np.zeros(len(events), np.int32)
    rank[order] = np.arange(len(order))
    entries = replace(tables.entries, event=rank[leader][tables.entries.event])
    games = replace(tables.games, event=rank[leader][tables.games.event])
    tables = replace(tables, events=[whole[at] for at in order], entries=entries, games=games)
    rows = game_order(tables)
    if (np.diff(rows) < 0).any():
        tables.games = games.take(rows)
    return tables


def game_order(tables: Tables) -> Array:
    """By date, event and round, and otherwise as they stand."""
    games = tables.games
    key = tables.game_days().astype(np.int64) << 41 | games.event.astype(np.int64) << 15
    return np.argsort(key | np.minimum(games.round, 2**15 - 1), kind="stable")


def rating_days(tables: Tables, rules: Rules) -> Array:
    """The day that decides each game's period."""
    if not rules.system.federation:
        return tables.game_days()
    start, end, event = tables.of_events("start"), tables.of_events("end"), tables.games.event
    return np.where((end - start >= LONG_EVENT_DAYS)[event], tables.game_days(), end[event])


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
    return replace(tables.part(kept, holds(tables.of_events("end"))), findings=findings)
