"""Files that hold the games of a void event, and so would bring them back."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from batch.book.decisions.decision import Decision
from batch.book.decisions.void_date import named_events
from batch.book.published.records import Published
from batch.model.findings import Finding, warning
from batch.model.tables import Event, Tables
from batch.repeats.overlap import PairingFingerprints, holders


class Copy(NamedTuple):
    decision: Decision
    void: Event
    kept: Event


def copies_of_void(tables: Tables, decisions: list[Decision]) -> Iterator[Copy]:
    """Each event that is rated, and has half or more of a void one's games on the same days."""
    voided_by = {
        event: decision
        for decision in decisions
        if decision.action == "void"
        for event in named_events(decision.event, tables.events)
    }
    if not voided_by:
        return
    games = replace(PairingFingerprints.of(tables), day=tables.game_days())
    event = tables.games.event
    is_void = np.isin(event, list(voided_by))
    for void, kept in holders(games.take(is_void), event[is_void], games.take(~is_void), event[~is_void]):
        yield Copy(voided_by[void], tables.events[void], tables.events[kept])


def kept_beside(tables: Tables, decisions: list[Decision]) -> str:
    """For the last decision, a `void`: the events that repeat its games now, and are meant to stay."""
    copies = [copy for copy in copies_of_void(tables, decisions) if copy.decision == decisions[-1]]
    return "; ".join(dict.fromkeys(_kept(copy.kept) for copy in copies))


def _kept(event: Event) -> str:
    return f"keep {event.key.removeprefix('events/')}"


def _was_published(copy: Copy, published: Published) -> bool:
    if published.newest is None:
        return False
    inputs = published.newest.inputs
    was_void = any(decision.content == copy.decision.content for decision in inputs.decisions)
    return was_void and copy.kept.source.file in inputs.files


def void_copy_questions(tables: Tables, decisions: list[Decision], published: Published) -> list[Finding]:
    """A question for each copy that came after the decision."""
    findings = []
    for copy in copies_of_void(tables, decisions):
        if f"; {_kept(copy.kept)}; " in f"; {copy.decision.value}; " or _was_published(copy, published):
            continue
        message = f"It has the games of {copy.void.key}, which is void, and is rated."
        findings.append(warning("copy-of-void", copy.kept.source.place(), message, event=copy.kept.key))
    return findings
