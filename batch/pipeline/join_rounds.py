"""Files that each hold some rounds of one event become one event."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from batch.model.arrays import Array, groups
from batch.model.days import UNDATED
from batch.model.findings import count, note
from batch.model.names import fold
from batch.model.tables import NO_ROUND, Event, Tables


class Joined(NamedTuple):
    #: The tables, whose events are still the parts.
    tables: Tables
    #: For each part, the number of the first part of its event.
    first_part: Array
    #: The whole events, by the numbers of their first parts.
    events: dict[int, Event]


def join_rounds(tables: Tables, is_live: Array) -> Joined:
    """Join the events of one folder that have one title and different rounds."""
    first_part = _first_parts(tables, is_live)
    events = {}
    for first, parts in groups(first_part).items():
        later = [tables.events[part] for part in parts if part != first]
        events[first] = _whole([tables.events[first], *later])
    if len(events) < len(tables.events):
        tables = _with_dates_of_parts(tables, events, first_part)
    return Joined(tables, first_part, events)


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
