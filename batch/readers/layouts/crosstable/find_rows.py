"""The crosstables of a sheet: which rows under each header are players, and where a section ends."""

import re
from dataclasses import replace
from itertools import pairwise

from batch.model.answers import Answer, Option
from batch.model.findings import note, some
from batch.readers.asking import unread
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.crosstable.cells import names_opponent, parse_round_cell
from batch.readers.layouts.crosstable.find_headers import find_headers
from batch.readers.layouts.crosstable.grid_cells import parse_grid_cell
from batch.readers.layouts.crosstable.pairings import mirrors
from batch.readers.layouts.crosstable.result_columns import ResultColumns, points_by_column
from batch.readers.layouts.crosstable.table import Table
from batch.readers.layouts.crosstable.wall_chart import are_totals, has_second_rows
from batch.readers.options import Hints, in_sheet
from batch.readers.parsing.headers import cell_at, is_total
from batch.readers.parsing.values import parse_whole

_NOT_A_ROUND = re.compile("play.?off|tie.?break|armageddon|stich|desempate|barrage|^tb", re.IGNORECASE)
#: Anything longer in the column of numbers is a footer.
_LONGEST_NUMBER = 7
_ROWS_SAMPLED = 20


def _is_name(name: str, cells: list[str]) -> bool:
    """In a row that has neither a number nor a game, which may be a total, a unit or a footer."""
    has_letters = bool(re.search(r"[^\W\d]", name))
    return has_letters and name[0] not in "([" and not is_total(name) and not is_total(cells[0])


def _is_result(text: str) -> bool:
    return bool(text.strip() and (parse_round_cell(text) or parse_grid_cell(text)))


def _player_rows(table: Table, stop: int, hints: Hints) -> list[int]:
    """Rows with a name or with games, down to the last that is surely a player's."""
    header = table.header
    name_column = table.name_column
    number_column = next((column for column in header.roles.get("number", []) if column < name_column), None)
    result_columns = [column for result in table.results for column in result.span] or [0, header.sheet.width]
    results = slice(min(result_columns), max(result_columns) + 1)
    first_rows = header.sheet.rows[header.row + 1 : min(header.row + _ROWS_SAMPLED, stop)]
    is_on_two_rows = number_column is not None and has_second_rows([cells[results] for cells in first_rows])

    rows: list[int] = []
    sure_rows = 0
    is_after_gap = False
    for row in range(header.row + 1, stop):
        cells = header.sheet.rows[row]
        name = cell_at(cells, name_column)
        number_text = cell_at(cells, number_column)
        number = parse_whole(number_text) if name else None
        if number is not None and not is_after_gap:
            rows.append(row)
            sure_rows = len(rows)
            continue
        if is_on_two_rows and not number_text and rows[-1:] == [row - 1] and are_totals(cells[results]):
            continue
        filled = sum(bool(cell.strip()) for cell in cells)
        if rows and not filled:
            is_after_gap = True
        has_games = any(map(names_opponent, cells[results]))
        if not has_games and number is None:
            is_caption = filled == 1 and number_column is not None
            if is_caption or len(number_text) > _LONGEST_NUMBER or not _is_name(name, cells):
                continue
        rows.append(row)
        # What follows a blank row may be a list of prizes, so it has to show that it goes on with the table.
        goes_on = number == len(rows) or any(map(_is_result, cells[results]))
        if has_games or (goes_on if is_after_gap else filled > 1):
            sure_rows = len(rows)
            is_after_gap = False
    # In a grid that tells each game once, the last player has only a name.
    return rows[: sure_rows + (hints.layout == "grid" and sure_rows == len(table.results) - 1)]


def _is_mirrored(table: Table, column: int) -> bool:
    """Whether most of the opponents that a column names, name their players back."""
    cells = list(map(parse_round_cell, table.cells(column)))
    named = sum(map(names_opponent, table.cells(column)))
    return any(mirrors([cells], numbering) > named / 2 for numbering in table.numberings())


def without_play_offs(table: Table, columns: list[int], hints: Hints) -> list[int]:
    """The columns of games that are rounds. The table gains a question about each of the others."""
    header = table.header
    sheet = header.sheet
    rounds = []
    for column in columns:
        if not _NOT_A_ROUND.search(header.title(column)) or header.letters(column) in hints.also_read:
            rounds.append(column)
            continue
        message = (
            f"There are games in {header.describe(column)}, which is not headed as a round. Do they count?"
        )
        option = in_sheet(sheet.source.sheet, Option("also-read", header.letters(column)))
        rate = Answer("rate", "Rate them as a further round", option)
        table.findings.append(unread(sheet.place(header.row, column), message, header.facts([column]), rate))
    return rounds


def _add_unheaded_rounds(table: Table, hints: Hints) -> None:
    """A column of games is never left out in silence, whatever its header."""
    header = table.header
    sheet = header.sheet
    sample = [sheet.rows[row] for row in table.rows[:6] + table.rows[6:][-6:]]
    columns = [
        column for column in points_by_column(header, table.results, sample) if _is_mirrored(table, column)
    ]
    rounds = without_play_offs(table, columns, hints)
    if rounds:
        message = f"Read as rounds, by their cells: {some(map(header.describe, rounds))}."
        table.findings.append(note("columns", sheet.place(header.row, rounds[0]), message))
        spans = sorted([result.span for result in table.results] + [(column,) for column in rounds])
        table.results = [ResultColumns(number, span) for number, span in enumerate(spans, 1)]


def _joined_over_pages(tables: list[Table]) -> list[Table]:
    """A header that is repeated on each printed page does not start a new table."""
    whole: list[Table] = []
    for table in tables:
        first_number = parse_whole(
            cell_at(table.header.sheet.rows[table.rows[0]], table.header.get("number"))
        )
        if whole and whole[-1].header.cells == table.header.cells and first_number == len(whole[-1].rows) + 1:
            whole[-1].rows += table.rows
        else:
            whole.append(table)
    return whole


def _runs_from_one(cells: tuple[str, ...]) -> list[slice]:
    """The runs of 1, 2, 3 ... that make up a column, or none if it holds anything else."""
    numbers = list(map(parse_whole, cells))
    starts = [position for position, number in enumerate(numbers) if number == 1]
    runs = [range(start, stop) for start, stop in pairwise([*starts, len(numbers)])]
    counted = [number for run in runs for number in range(1, len(run) + 1)]
    if numbers != counted or any(len(run) < 2 for run in runs):
        return []
    return [slice(run.start, run.stop) for run in runs]


def _sections(table: Table) -> list[Table]:
    """Sections may share one header. Each then numbers its players from 1 again."""
    columns = table.number_columns() + table.unheaded_columns()
    runs = next(filter(None, (_runs_from_one(table.cells(column)) for column in columns)), [])
    if len(runs) < 2:
        return [table]
    return [
        replace(table, rows=table.rows[run], top=table.rows[run.start], findings=[*table.findings])
        for run in runs
    ]


def find_tables(sheet: Sheet, hints: Hints, stop: int) -> list[Table]:
    """The tables above the row `stop`."""
    tables = [table for table in find_headers(sheet, hints) if table.top < stop]
    ends = [table.top for table in tables[1:]] + [stop]
    for table, end in zip(tables, ends, strict=False):
        table.rows = _player_rows(table, end, hints)
    whole = _joined_over_pages([table for table in tables if table.rows])
    sections = [section for table in whole for section in _sections(table)]
    for section in () if hints.ranges else sections:
        _add_unheaded_rounds(section, hints)
    return [section for section in sections if section.results]
