"""Applying a book's decisions about events and games. They change the tables, never the files."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from batch.decisions.anchors import Anchors, Found, Locator, anchor_key
from batch.decisions.correct import Correction, Spellings
from batch.decisions.event_names import names_event, no_event
from batch.decisions.values import Unfit, is_year, stale
from batch.identity.register import Ruling
from batch.identity.rows import Who
from batch.model.answers import Answer
from batch.model.arrays import Array
from batch.model.book_paths import short_event_path
from batch.model.days import UNDATED, day_of
from batch.model.decision import Decision
from batch.model.findings import QUESTION, Finding, Place, question
from batch.model.rating_list import Identities
from batch.model.results import Status
from batch.pipeline.dates import is_about_days, move_to_year
from batch.pipeline.filing import Filing
from batch.readers.doubts import set_days


class Decided:
    """Events are voided and dated before they are compared. Results and players are changed after that."""

    def __init__(
        self, filing: Filing, decisions: list[Decision], anchors: Anchors, files: Mapping[str, str]
    ) -> None:
        self._filing = filing
        self._decisions = decisions
        self._anchors = anchors
        self._events = list(filing.tables.events)
        self.locator = Locator(
            replace(filing.tables, events=self._events), lambda: filing.filed, filing.held.earlier_day, files
        )
        self._found = {
            decision.number: self.locator.find(decision, anchors.get(anchor_key(decision)))
            for decision in decisions
            if decision.event
        }
        self.is_void = np.zeros(len(filing.is_live), bool)
        #: By the number of a decision: the keys of its events, and for a correction its `GameSelector`.
        self.events_of: dict[int, list[str]] = {}
        self.game_of: dict[int, str] = {}

    def void_and_date(self) -> None:
        for decision in self._decisions:
            if decision.action not in ("void", "date"):
                continue
            found = self._found[decision.number]
            self.events_of[decision.number] = [self._events[each.event].key for each in found]
            fits_a_file = decision.action == "void" and self._drop_faults(decision)
            if not found and not fits_a_file and anchor_key(decision) not in self._anchors:
                self._filing.findings.append(stale(decision, str(no_event(decision.event, self._events))))
            for each in found:
                if decision.action == "date" and is_year(decision.value):
                    move_to_year(self._filing.tables, each.rows, int(decision.value))
                elif decision.action == "date":
                    self._date(each, day_of(decision.value))
                elif each.is_exact or self._is_void_too(each, decision):
                    self.is_void[each.rows] = True
                    self._filing.left_out.add(self._events[each.event].key)
        self._filing.is_live &= ~self.is_void

    def _drop_faults(self, void: Decision) -> bool:
        """Drop the findings of the files that could not be read, and say whether there were any."""
        anchor = self._anchors.get(anchor_key(void))
        places = {(file, each.section) for each in anchor or () for file in self.locator.same_files(each)}

        def is_void(place: Place) -> bool:
            goes_by_path = anchor is None or "*" in void.event
            return place[:2] in places or (goes_by_path and names_event(void.event, place.file, place.sheet))

        tables = self._filing.tables
        before = len(tables.findings)
        tables.findings = [finding for finding in tables.findings if not is_void(finding.place)]
        return len(tables.findings) < before

    def _is_void_too(self, found: Found, void: Decision) -> bool:
        event = self._events[found.event]
        again = Decision(action="void", event=short_event_path(event.key))
        asked = question(
            "copy-of-void",
            event.source.place(),
            f"It has most of the games of {void.event}, which is void. Is it void too?",
            facts=[f"{self._filing.filed.key[found.rows].sum():x}"],
            answers=[
                Answer("void", "Yes, leave this one out too", decision=again),
                Answer("rate", "No, rate this one"),
            ],
        )
        reply = self._filing.ask(asked, self.locator.rows(found.event))
        return bool(reply and reply.answer.key == "void")

    def _date(self, found: Found, day: int) -> None:
        filing = self._filing
        tables = filing.tables
        all_rows = self.locator.rows(found.event)
        if len(self.locator.told(found.rows)) == len(self.locator.told(all_rows)):
            filing.date_event(found.event, day)
            event = tables.events[found.event]
            findings = [finding for finding in event.findings if "date" not in finding.code]
            tables.events[found.event] = replace(event, findings=findings)
        else:
            tables.games.day[found.rows] = day
            is_dated = (tables.games.day[self.locator.told(all_rows)] != UNDATED).all()
            if is_dated or tables.events[found.event].end != UNDATED:
                set_days(tables, found.rows, tables.games.day[found.rows])
        tables.doubts = [
            doubt
            for doubt in tables.doubts
            if not (is_about_days(doubt.question) and np.isin(doubt.rows, found.rows).all())
        ]

    def _events_now(self, decision: Decision, successors: dict[int, int]) -> list[int]:
        """The events that have a decision's games, once the files are joined and compared.

        Raises Unfit if there is none.
        """
        found = self._found[decision.number]
        if not found:
            raise no_event(decision.event, self._events)
        rated = [each for each in found if not (len(each.rows) and self.is_void[each.rows].all())]
        if not rated:
            raise _Void("that event is void")
        exact = [each for each in rated if each.is_exact] or rated
        in_place = [
            each for each in exact if names_event(decision.event, self._events[each.event].source.file)
        ]
        rows = np.concatenate([each.rows for each in in_place or exact])
        events = np.unique(self._filing.tables.games.event[rows]).tolist()
        while not successors.keys().isdisjoint(events):
            events = [successors.get(event, event) for event in events]
        return list(dict.fromkeys(events))

    def correct_and_rule(
        self, listed: Identities, successors: dict[int, int], handed_to: Array
    ) -> list[Ruling]:
        """Correct the games, and return the merges and separations."""
        filing = self._filing
        rulings = []
        for decision in self._decisions:
            if decision.action not in ("correct", "merge", "separate"):
                continue
            try:
                events = self._events_now(decision, successors) if decision.event else []
                keys = self.events_of[decision.number] = [filing.tables.events[event].key for event in events]
                if decision.action == "correct":
                    self._correct(decision, events, listed, handed_to)
                    continue
            except Unfit as why:
                filing.findings.append(_unfit(decision, why))
                continue
            players = Who.parse(decision.player), Who.parse(decision.other)
            scope = tuple(keys) if decision.event else None
            rulings.append(Ruling(decision.number, decision.action == "merge", *players, scope))
        return rulings

    def _correct(self, decision: Decision, events: list[int], listed: Identities, handed_to: Array) -> None:
        filing = self._filing
        spellings = Spellings(listed, self._decisions, decision.number)
        correction = Correction(filing.tables, filing.filed, decision, events, spellings)
        self.game_of[decision.number] = str(correction.which())
        correction.apply(handed_to)
        filing.is_live &= filing.tables.games.status != Status.ABSENT


class _Void(Unfit):
    """The decision's event is left out, so no rating depends on it."""


def _unfit(decision: Decision, why: Unfit) -> Finding:
    """A correction that no longer finds its game may have let the wrong result back in."""
    warning = stale(decision, str(why))
    if decision.action != "correct" or isinstance(why, _Void):
        return warning
    undo = Decision(action="undo", value=str(decision.number))
    return warning._replace(
        level=QUESTION,
        remedy="If its game is still filed with the wrong result, correct it anew.",
        options=why.options,
        facts=decision.content,
        answers=(
            Answer("undo", "It is no longer needed, so undo it", decision=undo),
            Answer("keep", "Keep it, in case its game comes back"),
        ),
        guess="keep",
    )
