"""The decisions about whole events, void and date. They change the tables, never the files."""

import re
import unicodedata
from dataclasses import dataclass, replace
from difflib import get_close_matches

import numpy as np

from batch.book.decisions.decision import Decision, Unfit
from batch.book.folder.settings import fits
from batch.model.arrays import Array
from batch.model.book_paths import EVENTS, is_event_path, short_event_path
from batch.model.days import UNDATED, day_of
from batch.model.findings import Finding, some
from batch.model.names import fold
from batch.model.tables import Event, Tables

#: The findings about an event's dates, which giving it a date settles.
_DATE_CODES = ("bad-date", "date-from-title", "excel-changed-date", "guessed-date-order", "undated-games")
#: A mistyped EVENT is compared with only this many of the last events, since comparing is slow.
_EVENTS_COMPARED = 200
#: How many events a message suggests.
_EVENTS_SUGGESTED = 3
_FIRST_DAY = 1


def event_path(text: str) -> str:
    """An EVENT as a path within the book, which starts with events/."""
    text = unicodedata.normalize("NFC", text).removeprefix("./")
    return text if is_event_path(text) else f"{EVENTS}/{text}"


def names_event(text: str, file: str, *sections: str) -> bool:
    """Whether an EVENT names this file, or one of these sections of it, as `FILE#SECTION`. * is any text."""
    path = event_path(text)
    if "*" in path and is_event_path(file):
        keys = [file, *(f"{file}#{section}" for section in sections if section and "#" in path)]
        return any(fits(path, key) for key in keys)
    if path.startswith(f"{file}#"):
        return fold(path.removeprefix(f"{file}#")) in map(fold, sections)
    return path == file


def names_key(text: str, key: str) -> bool:
    """Whether an EVENT names the event with this key, which is `FILE` or `FILE#SECTION`."""
    if names_event(text, key):
        return True
    # A file's name may have a # in it too, so each is tried as the divider.
    for divider in re.finditer("#", key):
        file = key[: divider.start()]
        section = key[divider.end() :]
        sheet, _, _ = section.partition(", ")  # a section may start with its sheet's name
        if names_event(text, file, section, sheet):
            return True
    return False


def named_events(text: str, events: list[Event]) -> list[int]:
    """The numbers of the events that an EVENT names."""
    path = event_path(text)
    return [
        number
        for number, event in enumerate(events)
        if ("*" in path or path.startswith(event.source.file))
        and names_event(text, event.source.file, event.section or event.title, event.source.sheet)
    ]


def no_event(text: str, events: list[Event]) -> Unfit:
    """The exception for an EVENT that names nothing, with those that may have been meant."""
    message = f"there is no event {text}"
    keys = [short_event_path(event.key) for event in events]
    containing = [key for key in keys if text.lower() in key.lower()]
    close = containing or get_close_matches(text, keys[-_EVENTS_COMPARED:], 1)
    if close:
        message += f". The nearest: {some(close, _EVENTS_SUGGESTED)}"
    elif keys:
        message += f". The last: {some(keys[-_EVENTS_SUGGESTED:])}"
    return Unfit(message)


def void(tables: Tables, decisions: list[Decision]) -> tuple[Tables, list[Finding]]:
    """The tables without the voided events and their files' errors, and the decisions that fit nothing."""
    is_kept = np.ones(len(tables.events), bool)
    dropped_findings: set[Finding] = set()
    stale = []
    for decision in decisions:
        if decision.action != "void":
            continue
        events = named_events(decision.event, tables.events)
        findings = [
            finding
            for finding in tables.findings
            if names_event(decision.event, finding.place.file, finding.place.sheet)
        ]
        if not events and not findings:
            stale.append(decision.stale(str(no_event(decision.event, tables.events))))
        is_kept[events] = False
        dropped_findings.update(findings)
    kept_findings = [finding for finding in tables.findings if finding not in dropped_findings]
    tables = replace(tables, findings=kept_findings)
    if not is_kept.all():
        tables = tables.part(is_kept[tables.games.event], is_kept)
    return tables, stale


@dataclass
class Dated:
    """The tables after the `date` decisions, and what these have done."""

    tables: Tables
    #: The games whose own dates give way to their event's.
    overruled: Array
    #: The keys of the events whose files give no date at all.
    undated: set[str]
    stale: list[Finding]


def _ending_on(event: Event, day: int) -> Event:
    """The event moved to end on this day, with its length kept and no doubts left about its date."""
    start = max(_FIRST_DAY, day - (event.end - event.start))
    findings = [finding for finding in event.findings if finding.code not in _DATE_CODES]
    return replace(event, start=start, end=day, month_only=False, findings=findings)


def date(tables: Tables, decisions: list[Decision], filed: list[Event]) -> Dated:
    """Apply the `date` decisions. `filed` are all the events, the voided ones too."""
    events = list(tables.events)
    moved: set[int] = set()
    stale = []
    for decision in decisions:
        if decision.action != "date":
            continue
        if not named_events(decision.event, filed):
            stale.append(decision.stale(str(no_event(decision.event, filed))))
        for number in named_events(decision.event, events):
            events[number] = _ending_on(events[number], day_of(decision.value))
            moved.add(number)
    return Dated(
        tables=replace(tables, events=events),
        overruled=np.isin(tables.games.event, list(moved)),
        undated={events[number].key for number in moved if tables.events[number].end == UNDATED},
        stale=stale,
    )
