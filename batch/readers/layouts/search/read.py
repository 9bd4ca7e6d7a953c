"""The search for the reading under which a sheet's tables mirror and add up."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from batch.model.findings import Finding, InputError, count, error, note
from batch.model.tables import Event, Tables
from batch.readers.asking import row_facts, unread
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.crosstable.cells import names_opponent
from batch.readers.layouts.crosstable.read import read_table, read_tables
from batch.readers.layouts.crosstable.spellings import spellings
from batch.readers.layouts.crosstable.table import Table
from batch.readers.layouts.evidence import Evidence
from batch.readers.layouts.pointing import pointed_columns
from batch.readers.layouts.search.mirrors import Mirror, grids, rounds
from batch.readers.layouts.search.names import about_strangers, with_opponents_numbered
from batch.readers.layouts.search.rosters import Cells, rosters
from batch.readers.layouts.search.signs import solve
from batch.readers.layouts.search.spelling import MOST_ANSWERS, Signs, further_signs, respelt
from batch.readers.layouts.search.tables import figures, possible_tables, shape, trimmed
from batch.readers.options import Hints
from batch.readers.parsing.headers import round_part

#: No crosstable is larger. A longer sheet is a list, which the search would only slow down.
MOST_ROWS = 20_000
MOST_CELLS = 4_000_000
#: Bare numbers and unknown signs could mirror by chance in fewer games than four players have together.
FEWEST_GAMES = 6
#: A grid of 1, ½ and 0 needs fewer with totals, and more where its diagonal is like its results.
_FEWEST_WITH_TOTALS = 3
_FEWEST_WITH_NO_DIAGONAL = 15
#: A fault is a slip, and no sign of a wrong reading, if so many further games stand against it.
_GAMES_FOR_A_FAULT = 3
#: So many mirrors are read in one part of a sheet, and the search ends after so many parts with no table.
_MIRRORS_TRIED = 8
_TABLES_TRIED = 4
_CELLS_SAMPLED = 50


class _Proposal(NamedTuple):
    mirror: Mirror
    table: Table
    evidence: Evidence
    is_asked_about: bool = False

    @property
    def merit(self) -> tuple[int, ...]:
        """Where signs are in doubt, a round's further columns may hold the results, and so are kept."""
        played, faults, odd_totals, _ = self.evidence
        width = len(self.table.results[0].span) if self.is_asked_about else 0
        return played - faults, -odd_totals, not self.is_asked_about, width


def _with_totals(table: Table, column: int | None) -> Table:
    if column is None:
        return table
    return replace(table, header=replace(table.header, roles=table.header.roles | {"points": [column]}))


def _games_needed(table: Table, mirror: Mirror) -> int:
    """How many games put a table beyond chance. A cell such as 2w1 is none, but a 2 beside a 1 may be."""
    first_column, *further = table.results[0].span
    if mirror.opponent:
        is_split = further and not round_part(table.header.title(first_column))
        return FEWEST_GAMES if is_split or table.respelt else 1
    cells = table.cells(first_column)
    own_cell = cells[int(mirror.roster.numbers.argmin())]
    if own_cell[:1].isdigit() or (own_cell.strip() and cells.count(own_cell) > 1):
        return _FEWEST_WITH_NO_DIAGONAL
    return _FEWEST_WITH_TOTALS if "points" in table.header and not table.respelt else FEWEST_GAMES


def _sound(table: Table, mirror: Mirror, hints: Hints) -> _Proposal | None:
    """None unless the table has enough games, and few faults beside them."""
    try:
        evidence = Evidence.of(read_table(table, Event(table.header.sheet.source), hints))
    except InputError:
        return None
    needed = _games_needed(table, mirror) + evidence.faults * _GAMES_FOR_A_FAULT
    is_asked_about = any(finding.code == "signs" and finding.is_open for finding in table.findings)
    return _Proposal(mirror, table, evidence, is_asked_about) if evidence.played >= needed else None


def _may_be_known(table: Table) -> bool:
    """A quick look at the first round, which spares a whole table being read in vain."""
    sample = replace(table, rows=table.rows[:_CELLS_SAMPLED], results=table.results[:1])
    return table.is_grid or any(any(map(names_opponent, each.texts[0])) for each in spellings(sample))


def _proposals(table: Table, mirror: Mirror, hints: Hints) -> Iterator[_Proposal | None]:
    """The table in a known notation, and unless that leaves nothing to explain, in the one that it proves."""
    all_signs = [Signs(table, mirror, under) for under in further_signs(table)]
    numbers = figures(table)
    solved = [(signs, solution) for signs in all_signs if (solution := solve(signs.told(numbers)))]
    totals = next((each.totals_column for _, each in solved if each.totals_column is not None), None)
    known = _sound(_with_totals(table, totals), mirror, hints) if _may_be_known(table) else None
    yield known
    if known and known.evidence.is_clean:
        return
    for signs, solution in solved:
        if len(solution.readings) > MOST_ANSWERS:
            continue
        # It is weighed as if unanswered, so that an answer cannot bring another table to the fore.
        totalled = _with_totals(table, solution.totals_column)
        proposal = _sound(respelt(totalled, signs, solution, ()), mirror, hints)
        if proposal and hints.also_read:
            proposal = proposal._replace(table=respelt(totalled, signs, solution, hints.also_read))
        yield proposal


def _mirrors(cells: Cells, hints: Hints) -> list[Mirror]:
    """The largest first."""
    players = rosters(cells)
    found: list[Mirror] = []
    if hints.layout != "grid":
        found += rounds(cells, players)
    if hints.layout != "rounds":
        found += grids(cells, players)
    if (pointed := pointed_columns(cells.sheet, hints)) is not None:
        found = [part for mirror in found if (part := mirror.within(pointed))]
    return sorted((trimmed(cells, mirror) for mirror in found), key=lambda mirror: -mirror.games)


def _is_no_chance(mirror: Mirror) -> bool:
    return mirror.games >= FEWEST_GAMES


def _is_of_a_table(other: Mirror, beside: Mirror) -> bool:
    """Whether it may be another table. Beside a small one, it may be as small."""
    return (_is_no_chance(other) or not _is_no_chance(beside)) and not other.overlaps(beside)


def _best_proposals(cells: Cells, mirrors: list[Mirror], hints: Hints) -> list[_Proposal]:
    """For each part of the sheet, the reading that explains most of it."""
    best: list[_Proposal] = []
    tried: list[Mirror] = []
    for mirror in mirrors:
        if len(tried) >= _MIRRORS_TRIED * (len(best) + _TABLES_TRIED):
            break
        rivals = [each for each in best if each.mirror.overlaps(mirror)]
        is_outdone = any(each.evidence.is_clean and each.evidence.played >= mirror.games for each in rivals)
        if is_outdone or sum(map(mirror.overlaps, tried)) >= _MIRRORS_TRIED:
            continue
        tried.append(mirror)
        others = [other for other in mirrors if _is_of_a_table(other, mirror)]
        tables = possible_tables(cells, mirror, others, hints)
        proposals = [each for table in tables for each in _proposals(table, mirror, hints) if each]
        own = max(proposals, key=lambda proposal: proposal.merit, default=None)
        if own and all(own.merit > rival.merit for rival in rivals):
            best = [*(each for each in best if not each.mirror.overlaps(mirror)), own]
    return sorted(best, key=lambda proposal: (proposal.table.top, proposal.mirror.columns))


def _where(sheet: Sheet, mirror: Mirror) -> str:
    rows = mirror.roster.rows
    first, last = sheet.place(rows[0], mirror.columns[0]), sheet.place(rows[-1], mirror.columns[-1])
    return f"{first.cell} to {last.cell}"


def _nearly_read(sheet: Sheet, mirror: Mirror) -> str:
    return (
        f"The cells from {_where(sheet, mirror)} pair its rows in {count(mirror.games, 'game')}, but it "
        "has no column of names, or no results of single games on which both sides agree."
    )


def _left_over(cells: Cells, table: Table, tables: list[Table]) -> Iterator[Finding]:
    """A question about the first row that has cells like the table's, and is in no table."""
    sheet = cells.sheet
    columns = [result.span[0] for result in table.results]
    kind = str if table.is_grid else shape
    kinds = {kind(cells.texts[code]) for code in np.unique(cells.codes[np.ix_(table.rows, columns)])} - {""}
    is_like = cells.each(lambda text: kind(text) in kinds, bool)[:, columns].sum(axis=1)
    is_left = (is_like > 1) & (is_like * 2 > cells.is_filled[:, columns].sum(axis=1))
    is_left &= cells.has_word[:, table.name_column]
    for each in tables:
        is_left[each.rows if each.is_grid else slice(each.top, each.rows[-1] + 1)] = False
    for row in np.flatnonzero(is_left)[:1].tolist():
        message = (
            "This row has cells like the crosstable's, but its games could not be proved. Do they count?"
        )
        yield unread(sheet.place(row), message, row_facts(sheet, row))


def search(sheet: Sheet, hints: Hints, is_by_name: bool = False) -> Tables | None:
    """The sheet's crosstables. Where one was nearly read, there are no games, and an error says so."""
    if not 1 < sheet.height <= MOST_ROWS or not 0 < sheet.height * sheet.width <= MOST_CELLS:
        return None
    cells = Cells(sheet)
    mirrors = _mirrors(cells, hints)
    proposals = _best_proposals(cells, mirrors, hints)
    numbered = None if proposals or is_by_name else with_opponents_numbered(sheet)
    if numbered and (by_name := search(numbered, hints, is_by_name=True)) and len(by_name.games):
        return by_name
    tables = [proposal.table for proposal in proposals]
    for mirror, table, *_ in proposals:
        message = f"The results are in {_where(sheet, mirror)}, where each game is told twice."
        table.findings = [note("columns", sheet.place(table.top), message), *table.findings]
        table.findings += about_strangers(table) if is_by_name else ()
    failed = [
        mirror
        for mirror in filter(_is_no_chance, mirrors)
        if not any(mirror.overlaps(proposal.mirror) for proposal in proposals)
    ]
    if not tables:
        remedy = "Head the players' column Name, and write each result as 1, ½ or 0, or in a round as 12w1."
        faults = [error("no-games", sheet.place(), _nearly_read(sheet, each), remedy) for each in failed[:1]]
        return Tables(findings=faults) if faults else None
    read = read_tables(tables, hints)
    for mirror in failed[:1]:
        row = int(mirror.roster.rows[0])
        message = f"{_nearly_read(sheet, mirror)} Do they count?"
        read.findings.append(unread(sheet.place(row), message, row_facts(sheet, row)))
    if not failed:
        read.findings += [finding for table in tables for finding in _left_over(cells, table, tables)][:1]
    return read
