"""A sheet of crosstables, by round or all-play-all. Each table on it is a section."""

from collections.abc import Iterable

import numpy as np

from batch.model.answers import Answer, Rewrite
from batch.model.arrays import Array
from batch.model.days import UNDATED
from batch.model.findings import InputError, Place, question
from batch.model.names import clean
from batch.model.results import DRAW, Result, Status
from batch.model.tables import Doubt, Entries, Event, Tables
from batch.readers.asking import with_guess
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.crosstable.by_round import read_rounds
from batch.readers.layouts.crosstable.entries import table_entries
from batch.readers.layouts.crosstable.grid import read_grid
from batch.readers.layouts.crosstable.grid_cells import looks_like_grid
from batch.readers.layouts.crosstable.headed import headed_tables
from batch.readers.layouts.crosstable.pairings import Pairings
from batch.readers.layouts.crosstable.result_columns import result_columns
from batch.readers.layouts.crosstable.table import Table
from batch.readers.layouts.crosstable.totals import Totals
from batch.readers.options import Hints
from batch.readers.parsing.dates import parse_dates
from batch.readers.parsing.headers import is_total, round_header
from batch.readers.parsing.results import ask_about_signs
from batch.readers.parsing.titles import describe, set_dates, title_lines
from batch.readers.parsing.values import parse_points


def as_tables(pairings: Pairings, entries: Entries) -> Tables:
    if pairings.dummies:
        entries = entries.take(np.array([player not in pairings.dummies for player in range(len(entries))]))
    return Tables([pairings.event.source], [pairings.event], entries, pairings.games())


def printed_totals(pairings: Pairings, cells: Iterable[str]) -> Array:
    """Each player's total, or NaN."""
    totals = [parse_points(text) for player, text in enumerate(cells) if player not in pairings.dummies]
    return np.array(totals, float)


def _is_grid(table: Table, hints: Hints) -> bool:
    if table.is_grid is not None:
        return table.is_grid
    if hints.layout:
        return hints.layout == "grid"
    first = round_header(table.header.title(table.results[0].span[0]))
    return first is not None and not first.has_word and looks_like_grid(table)


def _date_rounds(table: Table, tables: Tables, order: str | None) -> None:
    """Date the games, where every round is headed by its date."""
    titles = [table.header.title(result.span[0]) for result in table.results]
    if any(map(round_header, titles)):
        return
    dates = parse_dates(titles, order)
    days = [day for day in dates.days if day and day != UNDATED]
    if len(days) < len(titles):
        return
    for result, day in zip(table.results, days, strict=True):
        tables.games.day[tables.games.round == result.number] = day
    set_dates(tables.events[0], dates)
    tables.events[0].month_only = False


def _has_all_rounds(table: Table, hints: Hints) -> bool:
    """The totals count any rounds that the user has left out."""
    header = table.header
    return not hints.ranges or len(table.results) >= len(result_columns(header.cells, header.sheet.width))


def _check_totals(table: Table, pairings: Pairings, tables: Tables) -> bool:
    """Returns whether the table has totals, and all are just what its cells give."""
    header = table.header
    columns = header.roles.get("points")
    if not columns:
        return False
    # Of running totals, which share one title, the last is the score.
    column = max(column for column in columns if header.title(column) == header.title(columns[0]))
    rounds = tables.games.round.max(initial=0) if pairings.event.grid else len(table.results)
    totals = Totals(
        tables, printed_totals(pairings, table.cells(column)), header.sheet.file_column(column), rounds
    )
    totals.find_scoring()
    totals.check()
    return totals.agree()


def _ask_about_x(tables: Tables, place: Place) -> None:
    games = tables.games
    drawn = np.flatnonzero((games.status == Status.PLAYED) & (games.points[0] == DRAW.points))
    message = "No draw is written in this grid, but some cells hold an x. What does it mean?"
    answers = (
        Answer("draws", "It is a draw"),
        Answer("unplayed", "It is no game", Rewrite.to(Result(Status.PENDING))),
    )
    tables.doubts.append(Doubt(with_guess("signs-as-results", place, message, ["x"], *answers), drawn))


def _has_totals_below(table: Table) -> bool:
    """A grid whose only totals are in the row below it may have each player's results in a column."""
    below = table.header.sheet.rows[table.rows[-1] + 1 : table.rows[-1] + 2]
    return "points" not in table.header and any(is_total(cell) for cells in below for cell in cells)


def _ask_if_transposed(tables: Tables, place: Place) -> None:
    message = "This grid may be meant to be read down its columns. Whose result does a cell give?"
    rows = Answer("rows", "That of the player in its row")
    columns = Answer("columns", "That of the player over its column", Rewrite(exchanges=True))
    asked = question("result-side", place, message, ["grid"], (rows, columns))
    tables.doubts.append(Doubt(asked, np.arange(len(tables.games))))


def read_table(table: Table, event: Event, hints: Hints) -> Tables:
    findings = [*table.findings]
    entries = table_entries(table, findings, event, hints)
    pairings = Pairings(event, table.names, entries.row.tolist())
    read_games = read_grid if _is_grid(table, hints) else read_rounds
    read_games(table, pairings)
    tables = as_tables(pairings, entries)
    tables.findings = findings
    tables.hints_used = table.header.hints_used
    totals_agree = _has_all_rounds(table, hints) and _check_totals(table, pairings, tables)
    if pairings.has_signs:
        ask_about_signs(tables, event.source.place())
    if pairings.has_x_for_draws and not totals_agree:
        _ask_about_x(tables, event.source.place())
    if event.grid and not totals_agree and (pairings.may_be_transposed or _has_totals_below(table)):
        _ask_if_transposed(tables, event.source.place())
    _date_rounds(table, tables, hints.date_order)
    return tables


def _section_in_cells(table: Table) -> str:
    column = table.header.get("section")
    return "" if column is None else clean(table.cells(column)[0])


def _caption_beside(table: Table) -> str:
    """A section's name that stands alone in a column with no header, in the first player's row."""
    for column in table.unheaded_columns():
        first, *rest = table.cells(column)
        if column > max(table.result_columns) and any(map(str.isalpha, first)) and not any(rest):
            return clean(first)
    return ""


def read_crosstables(sheet: Sheet, hints: Hints) -> Tables | None:
    """The crosstables that their headers show, or None."""
    tables = headed_tables(sheet, hints)
    return read_tables(tables, hints) if tables else None


def read_tables(tables: list[Table], hints: Hints) -> Tables:
    """One sheet's tables, from top to bottom. Each is a section."""
    sheet = tables[0].header.sheet
    parts = []
    shared_lines: list[str] = []
    first_free_row = 0
    for number, table in enumerate(tables, 1):
        above = [sheet.rows[row] for row in range(first_free_row, table.top) if row != table.header.row]
        lines = title_lines(above)
        event = Event(sheet.source)
        describe(event, lines, hints.date_order, shared_lines)
        shared_lines = shared_lines or lines
        first_free_row = table.rows[-1] + 1
        if len(tables) > 1 and not event.section:
            caption = lines[-1] if lines else _caption_beside(table)
            event.section = _section_in_cells(table) or caption or f"table {number}"
        try:
            parts.append(read_table(table, event, hints))
        except InputError as refused:
            parts.append(Tables(findings=refused.findings))
    return Tables.join(parts)
