"""A sheet of crosstables, by round or all-play-all. Each table on it is a section."""

import numpy as np

from batch.model.days import UNDATED
from batch.model.findings import InputError
from batch.model.names import clean
from batch.model.tables import Entries, Event, Tables
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.crosstable.by_round import read_rounds
from batch.readers.layouts.crosstable.find_rows import find_tables
from batch.readers.layouts.crosstable.grid import looks_like_grid, read_grid
from batch.readers.layouts.crosstable.pairings import Pairings
from batch.readers.layouts.crosstable.table import Table, table_entries
from batch.readers.options import Hints
from batch.readers.parsing.dates import parse_dates
from batch.readers.parsing.headers import round_header
from batch.readers.parsing.titles import describe, title_lines
from batch.readers.parsing.values import parse_points


def as_tables(pairings: Pairings, entries: Entries) -> Tables:
    if pairings.dummies:
        entries = entries.take(np.array([at not in pairings.dummies for at in range(len(entries))]))
    return Tables([pairings.event.source], [pairings.event], entries, pairings.games())


def _is_grid(table: Table, hints: Hints) -> bool:
    if hints.layout:
        return hints.layout == "grid"
    first = round_header(table.header.title(table.results[0][1][0]))
    return first is not None and not first[1] and looks_like_grid(table)


def _date_rounds(table: Table, tables: Tables, order: str | None) -> None:
    """Where every round is headed by its date."""
    titles = [table.header.title(span[0]) for _, span in table.results]
    if any(map(round_header, titles)):
        return
    dates, event = parse_dates(titles, order), tables.events[0]
    days = [day for day in dates.days if day and day != UNDATED]
    if len(days) == len(titles):
        for (number, _), day in zip(table.results, days, strict=True):
            tables.games.day[tables.games.round == number] = day
        event.start, event.end, event.month_only = min(days), max(days), False
        event.findings += dates.findings(event.source.place())


def _read(table: Table, event: Event, hints: Hints) -> Tables:
    entries = table_entries(table)
    pairings = Pairings(event, table.names, entries.row.tolist())
    points = (read_grid if _is_grid(table, hints) else read_rounds)(table, pairings)
    if columns := table.header.roles.get("points"):
        # Of running totals, which share one title, the last is the score.
        column = max(at for at in columns if table.header.title(at) == table.header.title(columns[0]))
        for player, (text, counted) in enumerate(zip(table.cells(column), points, strict=False)):
            pairings.check_points(player, table.header.sheet.file_column(column), parse_points(text), counted)
    tables = as_tables(pairings, entries)
    tables.findings, tables.hints_used = table.findings, table.header.hints_used
    _date_rounds(table, tables, hints.date_order)
    return tables


def _section_column(table: Table) -> str:
    column = table.header.get("section")
    return "" if column is None else clean(table.cells(column)[0])


def read_crosstables(sheet: Sheet, hints: Hints, stop: int | None = None) -> Tables | None:
    """With `stop`, only the tables above that row."""
    found = find_tables(sheet, hints, sheet.height if stop is None else stop)
    parts, after, first_lines = [], 0, list[str]()
    for number, table in enumerate(found, 1):
        lines = title_lines([sheet.rows[at] for at in range(after, table.top) if at != table.header.row])
        first_lines, after = first_lines or lines, table.rows[-1] + 1
        event = Event(sheet.source)
        describe(event, lines, hints.date_order, first_lines if number > 1 else [])
        if len(found) > 1:
            caption = lines[-1] if lines else f"table {number}"
            event.section = event.section or _section_column(table) or caption
        try:
            parts.append(_read(table, event, hints))
        except InputError as refused:
            parts.append(Tables(findings=refused.findings))
    return Tables.join(parts) if parts else None
