"""A sheet of crosstables, by round or all-play-all. Each table on it is a section."""

import numpy as np

from batch.findings import Finding, InputError
from batch.hints import Hints
from batch.readers.cells.sheet import Sheet
from batch.readers.headers import round_header
from batch.readers.layouts.grid import looks_like_grid, read_grid
from batch.readers.layouts.pairings import Pairings
from batch.readers.layouts.player_rows import Table, find_tables
from batch.readers.layouts.rounds import read_rounds
from batch.readers.titles import describe, title_lines
from batch.readers.values import parse_points
from batch.tables import Entries, Event, Tables


def as_tables(pairings: Pairings, entries: Entries) -> Tables:
    if pairings.dummies:
        entries = entries.take(np.array([at not in pairings.dummies for at in range(len(entries))]))
    return Tables([pairings.event.source], [pairings.event], entries, pairings.games())


def _is_grid(table: Table, hints: Hints) -> bool:
    if hints.layout:
        return hints.layout == "grid"
    worded = (round_header(table.header.cells[table.results[0][1].start]) or (0, False))[1]
    return not worded and looks_like_grid(table)


def _read(table: Table, event: Event, hints: Hints) -> Tables:
    findings: list[Finding] = []
    entries = table.entries(findings)
    pairings = Pairings(event, table.names, entries.row.tolist())
    points = (read_grid if _is_grid(table, hints) else read_rounds)(table, pairings)
    if (column := table.header.get("points")) is not None:
        for player, (text, counted) in enumerate(zip(table.cells(column), points, strict=False)):
            pairings.check_points(player, table.header.sheet.file_column(column), parse_points(text), counted)
    tables = as_tables(pairings, entries)
    tables.findings, tables.hints_used = findings, table.header.hints_used
    return tables


def read_crosstables(sheet: Sheet, hints: Hints) -> Tables | None:
    found = find_tables(sheet, hints)
    parts, after, first_lines = [], 0, list[str]()
    for number, table in enumerate(found, 1):
        lines = title_lines(sheet.rows[after : table.top])
        first_lines, after = first_lines or lines, table.rows[-1] + 1
        event = Event(sheet.source)
        describe(event, lines, hints.date_order, first_lines if number > 1 else [])
        if len(found) > 1:
            event.section = event.section or (lines[-1] if lines else f"table {number}")
        try:
            parts.append(_read(table, event, hints))
        except InputError as refused:
            parts.append(Tables(findings=refused.findings))
    return Tables.join(parts) if parts else None
