"""The decisions about whole events, void and date. They change the tables, never the files."""

import unicodedata
from dataclasses import dataclass, replace
from difflib import get_close_matches

import numpy as np

from batch.book.decisions.decision import Decision, Unfit
from batch.model.arrays import Array
from batch.model.days import UNDATED, day_of
from batch.model.findings import Finding, some
from batch.model.names import fold
from batch.model.tables import Event, Tables


def event_path(text: str) -> str:
    text = unicodedata.normalize("NFC", text).removeprefix("./")
    return text if text.startswith("events/") else f"events/{text}"


def names_event(text: str, file: str, *sections: str) -> bool:
    """Whether an EVENT names this file, or this section of it."""
    path = event_path(text)
    return path == file or (
        path.startswith(f"{file}#") and fold(path[len(file) + 1 :]) in map(fold, sections)
    )


def names_key(text: str, key: str) -> bool:
    """The same for an event of which only the key is known. Its section may start with its sheet's name."""
    cuts = [at for at, letter in enumerate(key) if letter == "#"]
    return event_path(text) == key or any(
        names_event(text, key[:at], key[at + 1 :], key[at + 1 :].partition(", ")[0]) for at in cuts
    )


def named_events(text: str, events: list[Event]) -> list[int]:
    path = event_path(text)
    files = ((at, event) for at, event in enumerate(events) if path.startswith(event.source.file))
    return [at for at, e in files if names_event(text, e.source.file, e.section or e.title, e.source.sheet)]


def no_event(text: str, events: list[Event]) -> Unfit:
    known = [event.key.removeprefix("events/") for event in events]
    close = [key for key in known if text.lower() in key.lower()] or get_close_matches(text, known[-200:], 1)
    hint = f". The nearest: {some(close, 3)}" if close else f". The last: {some(known[-3:])}"
    return Unfit(f"there is no event {text}{hint if known else ''}")


def void(tables: Tables, decisions: list[Decision]) -> tuple[Tables, list[Finding]]:
    """The tables without the voided events and their files' errors, and the decisions that fit nothing."""
    kept, findings, stale = np.ones(len(tables.events), bool), tables.findings, []
    for decision in (each for each in decisions if each.action == "void"):
        named = named_events(decision.event, tables.events)
        about = {f for f in tables.findings if names_event(decision.event, f.place.file, f.place.sheet)}
        if not named and not about:
            stale.append(decision.stale(str(no_event(decision.event, tables.events))))
        kept[named], findings = False, [each for each in findings if each not in about]
    tables = replace(tables, findings=findings)
    return tables if kept.all() else tables.part(kept[tables.games.event], kept), stale


@dataclass
class Dated:
    tables: Tables
    #: The games whose own dates give way to their event's.
    overruled: Array
    #: The keys of the events whose files give no date at all.
    undated: set[str]
    stale: list[Finding]


def date(tables: Tables, decisions: list[Decision], filed: list[Event]) -> Dated:
    """An event keeps its length. `filed` are all the events, the voided ones too."""
    events, dated, stale = list(tables.events), set[int](), []
    for decision in (each for each in decisions if each.action == "date"):
        if not named_events(decision.event, filed):
            stale.append(decision.stale(str(no_event(decision.event, filed))))
        for at in named_events(decision.event, events):
            event, day = events[at], day_of(decision.value)
            others = [each for each in event.findings if "date" not in each.code]
            start = day - (event.end - event.start)
            events[at] = replace(event, start=max(1, start), end=day, month_only=False, findings=others)
            dated.add(at)
    undated = {events[at].key for at in dated if tables.events[at].end == UNDATED}
    return Dated(replace(tables, events=events), np.isin(tables.games.event, list(dated)), undated, stale)
