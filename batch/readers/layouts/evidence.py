"""How well a layout's reading of a sheet bears itself out, and the choice among the readings."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from batch.model.findings import ERROR, InputError
from batch.model.results import Status
from batch.model.tables import Tables
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.pointing import under_pointed_header
from batch.readers.layouts.registry import sheet_layouts
from batch.readers.options import HEADER_ROW, Hints


class Evidence(NamedTuple):
    played: int
    #: The games that cannot be read or are told in two ways, and the tables that were refused.
    faults: int
    #: The printed totals that the games contradict.
    odd_totals: int

    @classmethod
    def of(cls, tables: Tables) -> "Evidence":
        statuses = np.bincount(tables.games.status, minlength=len(Status)).tolist()
        refusals = sum(finding.level == ERROR for finding in tables.findings)
        findings = [doubt.question for doubt in tables.doubts]
        findings += [finding for event in tables.events for finding in event.findings]
        odd_totals = sum(finding.code == "points-differ" for finding in findings)
        return cls(statuses[Status.PLAYED], statuses[Status.INVALID] + refusals, odd_totals)

    @property
    def is_clean(self) -> bool:
        return self.played > 0 and not self.faults and not self.odd_totals

    def outweighs(self, other: "Evidence") -> bool:
        """Fewer faults alone do not, since a reading could come by them by leaving cells out."""
        if self.played != other.played:
            return self.played > other.played
        return self.played > 0 and self.faults == other.faults and self.odd_totals * 2 < other.odd_totals


def best_reading(sheet: Sheet, hints: Hints) -> Tables | None:
    """The sheet's games, where the user may have pointed at them. A refusal is among the findings.

    It is None if no layout came near a reading.
    """
    used = set()
    if pointed := under_pointed_header(sheet, hints, "event"):
        sheet, hints = pointed
        used.add(HEADER_ROW)
    if hints.ranges and not sheet.layout:
        hints = replace(hints, layout=hints.ranges[-1].role)
        used |= {hint.ours for hint in hints.ranges}
    if reading := _weightiest(sheet, hints):
        reading.hints_used |= used
    return reading


def _weightiest(sheet: Sheet, hints: Hints) -> Tables | None:
    """The first layout that knows the sheet has it, unless it leaves doubts and a proof does better."""
    best = None
    nearly_read = None
    for layout in sheet_layouts(hints.layout):
        if best and not layout.proves:
            continue
        try:
            reading = layout.read(sheet, hints)
        except InputError as refused:
            reading = Tables(findings=refused.findings)
        if reading is None:
            continue
        evidence = Evidence.of(reading)
        if evidence.is_clean and not best:
            return reading
        if layout.proves and not evidence.played:
            nearly_read = reading
        elif not best or evidence.outweighs(Evidence.of(best)):
            best = reading
    return best or nearly_read
