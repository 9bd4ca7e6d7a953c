"""How well a layout's reading of a sheet bears itself out, and the choice among the readings."""

from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from batch.model.answers import Answer, Option
from batch.model.findings import ERROR, InputError, note
from batch.model.names import word_key
from batch.model.results import GAME_RESULT, Status
from batch.model.tables import Tables
from batch.readers.asking import row_facts, unread
from batch.readers.cells.page import FEWEST_CELLS
from batch.readers.cells.sheet import HEAD_ROWS, Sheet
from batch.readers.layouts.pages.repeats import keys_in_any_round
from batch.readers.layouts.pointing import under_pointed_header
from batch.readers.layouts.registry import sheet_layouts
from batch.readers.options import HEADER_ROW, Hints, in_sheet
from batch.readers.parsing.name_columns import WORD

_BOTH = Option("also-read", "list")
#: A further crosstable has a header and two players, and the first table has its own header.
_FEWEST_ROWS = 4


class Evidence(NamedTuple):
    played: int
    #: The games that cannot be read or are told in two ways, and the tables that were refused.
    faults: int
    #: The printed totals that the games contradict.
    odd_totals: int
    #: The pairings that are forfeits, or have no result yet.
    unplayed: int

    @classmethod
    def of(cls, tables: Tables) -> "Evidence":
        statuses = np.bincount(tables.games.status, minlength=len(Status)).tolist()
        refusals = sum(finding.level == ERROR for finding in tables.findings)
        findings = [doubt.question for doubt in tables.doubts]
        findings += [finding for event in tables.events for finding in event.findings]
        odd_totals = sum(finding.code == "points-differ" for finding in findings)
        unplayed = statuses[Status.FORFEIT] + statuses[Status.PENDING]
        return cls(statuses[Status.PLAYED], statuses[Status.INVALID] + refusals, odd_totals, unplayed)

    @property
    def is_clean(self) -> bool:
        return self.played > 0 and not self.faults and not self.odd_totals

    def outweighs(self, other: "Evidence") -> bool:
        """Fewer faults alone do not, since a reading could come by them by leaving cells out."""
        if self.played != other.played:
            return self.played > other.played
        if self.faults < other.faults:
            return self.played > 0 and self.unplayed > other.unplayed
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
        if len(reading.games) and not (hints.layout or pointed):
            reading = _with_the_rest(sheet, reading, hints)
        reading.hints_used |= used
    return reading


def _read_rest(sheet: Sheet, reading: Tables, hints: Hints) -> Tables | None:
    """What stands around the tables that were read, or between them."""
    rows = np.append(reading.games.row, reading.entries.row)
    first, last = (sheet.position(row) for row in (rows.min(), rows.max()))
    is_crosstable = reading.events[0].crosstable
    players = map(sheet.position, reading.entries.row) if is_crosstable and len(reading.events) > 1 else ()
    near = {row + step for row in players for step in (-1, 0, 1)}  # with a header above, or a second row
    between = [row for row in range(first, last) if row not in near] if near else []
    cells = {row: sheet.row(row) for row in chain(range(first), between, range(last + 1, sheet.height))}
    # Beside a crosstable, rows of a place, a name and a prize are common, and need no reading.
    fewest = FEWEST_CELLS + 1 if is_crosstable else FEWEST_CELLS
    full_rows = [row for row in cells if sum(map(bool, cells[row])) >= fewest]
    header = max((row for row in full_rows if row < first), default=first)
    cells |= {row: [] for row in range(header, first)}
    names = [at for at, text in enumerate(sheet.row(first)) if WORD.search(text)]
    last_column = reading.games.column.max()
    start = next((at for at in names if sheet.file_column(at) > last_column), sheet.width)
    if start + FEWEST_CELLS < sheet.width and (is_crosstable or sheet.height <= HEAD_ROWS):
        cells |= {row: [""] * start + sheet.row(row)[start:] for row in range(header, last + 1)}
    elif is_crosstable and names and names[0] + FEWEST_CELLS < (stop := reading.entries.column[0]):
        cells |= {row: sheet.row(row)[:stop] for row in range(header, last + 1)}
    elif len(full_rows) < _FEWEST_ROWS and not GAME_RESULT.search(" ".join(chain(*cells.values()))):
        return None
    kept = [cells.get(row, []) for row in range(max(cells) + 1)]
    rest = Sheet(sheet.source, kept, row_at=sheet.positions[: len(kept)], column_at=sheet.column_at)
    return _weightiest(rest, hints)


def _with_the_rest(sheet: Sheet, reading: Tables, hints: Hints) -> Tables:
    """Beside a crosstable, another table may be a section of its own, or tell the same games again."""
    other = _read_rest(sheet, reading, hints)
    if not other or not len(other.games):
        return reading
    main, further = (reading, other) if reading.events[0].crosstable else (other, reading)
    # A list has its own questions about the games around it, and prizes below may look like a faulty table.
    is_sound = Evidence.of(other).played or other.games.row.max() < reading.games.row.min()
    if not main.events[0].crosstable or not is_sound:
        return reading
    has_other_players = set(map(word_key, main.entries.name)).isdisjoint(map(word_key, further.entries.name))
    if _BOTH.value in hints.also_read or (further.events[0].crosstable and has_other_players):
        return Tables.join([main, further])
    row = sheet.position(further.games.row.min())
    place = sheet.place(row)
    if keys_in_any_round([further]) <= keys_in_any_round([main]):
        main.findings.append(note("sheet-passed-over", place, "The crosstable has all of these games."))
        return main
    both = Answer("both", "Rate both the crosstable and these games", in_sheet(place.sheet, _BOTH))
    alone = Answer("list", "Rate the list alone", in_sheet(place.sheet, Option("layout", "games")))
    message = "There are games from here on that the crosstable has not. Are they to be rated?"
    answers = (both, alone) if further is reading else (both,)
    main.findings.append(unread(place, message, row_facts(sheet, row), *answers))
    return main


def _found_nothing(reading: Tables) -> bool:
    return not len(reading.games) and all(finding.code == "no-games" for finding in reading.findings)


def _weightiest(sheet: Sheet, hints: Hints) -> Tables | None:
    """The first layout that knows the sheet has it, unless it leaves doubts and a proof does better."""
    best = None
    nearly_read = None
    for layout in sheet_layouts(hints.layout):
        if best and not layout.proves and not _found_nothing(best):
            continue
        try:
            reading = layout.read(sheet, hints)
        except InputError as refused:
            reading = Tables(findings=refused.findings)
        if reading is None:
            continue
        evidence = Evidence.of(reading)
        if evidence.is_clean and (not best or _found_nothing(best)):
            return reading
        if layout.proves and not evidence.played:
            nearly_read = reading
        elif not best or (layout.proves and evidence.outweighs(Evidence.of(best))):
            best = reading
    return best or nearly_read
