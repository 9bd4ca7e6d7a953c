"""The crosstables of a sheet: which rows under each header are players, and where a section ends."""

import re
from dataclasses import replace
from itertools import pairwise

from batch.model.findings import note, some, warning
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.crosstable.cells import names_opponent, parse_round_cell
from batch.readers.layouts.crosstable.find_headers import find_headers
from batch.readers.layouts.crosstable.grid import parse_grid_cell
from batch.readers.layouts.crosstable.pairings import mirrors
from batch.readers.layouts.crosstable.result_columns import points_by_column
from batch.readers.layouts.crosstable.table import Table
from batch.readers.options import Hints
from batch.readers.parsing.headers import is_total
from batch.readers.parsing.values import parse_whole

_NOT_A_ROUND = re.compile("play.?off|tie.?break|armageddon|stich|desempate|barrage|^tb", re.IGNORECASE)


def _cell(row: list[str], column: int | None) -> str:
    return row[column].strip() if column is not None and column < len(row) else ""


def _is_name(name: str, row: list[str], number: str) -> bool:
    """In a row that has neither a number nor a game. It may be a total, a unit or a footer."""
    odd = not re.search(r"[^\W\d]", name) or name[0] in "([" or is_total(name) or is_total(row[0])
    return not odd and len(number) <= 7


def _is_result(text: str) -> bool:
    return bool(text.strip() and (parse_round_cell(text) or parse_grid_cell(text)))


def _player_rows(table: Table, stop: int) -> list[int]:
    """Rows with a name or with games, down to the last that is surely a player's."""
    header, name_column = table.header, table.name_column
    number_column = next((at for at in header.roles.get("number", []) if at < name_column), None)
    spans = [at for _, span in table.results for at in span] or [0, header.sheet.width]
    results = slice(min(spans), max(spans) + 1)
    rows: list[int] = []
    sure, after_gap = 0, False
    for at in range(header.row + 1, stop):
        row = header.sheet.rows[at]
        name, number = _cell(row, name_column), _cell(row, number_column)
        numbered = parse_whole(number) if name else None
        if numbered is not None and not after_gap:
            rows.append(at)
            sure = len(rows)
            continue
        filled = sum(bool(cell.strip()) for cell in row)
        after_gap |= bool(rows) and not filled
        has_games = any(map(names_opponent, row[results]))
        if not has_games and numbered is None:
            caption = filled == 1 and number_column is not None
            if caption or not _is_name(name, row, number):
                continue
        rows.append(at)
        # What follows a blank row may be a list of prizes, so it has to show that it goes on with the table.
        goes_on = numbered == len(rows) or any(map(_is_result, row[results]))
        if has_games or (goes_on if after_gap else filled > 1):
            sure, after_gap = len(rows), False
    return rows[:sure]


def _is_mirrored(table: Table, column: int) -> bool:
    cells = list(map(parse_round_cell, table.cells(column)))
    named = sum(bool(games and games[0].opponent) for games in cells)
    return any(mirrors([cells], index) * 2 > named for index in table.numberings())


def _with_unheaded_rounds(table: Table) -> Table:
    """A column of games is never left out in silence, whatever its header."""
    header, sheet = table.header, table.header.sheet
    sample = [sheet.rows[at] for at in table.rows[:6] + table.rows[6:][-6:]]
    columns = [at for at in points_by_column(header, table.results, sample) if _is_mirrored(table, at)]
    apart = [at for at in columns if _NOT_A_ROUND.search(header.title(at))]
    rounds = [at for at in columns if at not in apart]
    for column in apart:
        message = (
            f"{header.describe(column)} holds games, but is not headed as a round, so they are not rated."
        )
        remedy = f'To rate them, head it "Round {len(table.results) + len(rounds) + 1}".'
        table.findings.append(warning("unread-games", sheet.place(header.row, column), message, remedy))
    if rounds:
        message = f"Read as rounds, by their cells: {some(map(header.describe, rounds))}."
        table.findings.append(note("columns", sheet.place(header.row, rounds[0]), message))
        spans = sorted([span for _, span in table.results] + [(column,) for column in rounds])
        table.results = list(enumerate(spans, 1))
    return table


def _continued(tables: list[Table]) -> list[Table]:
    """A header that is repeated on each printed page does not start a new table."""
    whole: list[Table] = []
    for table in tables:
        number = parse_whole(_cell(table.header.sheet.rows[table.rows[0]], table.header.get("number")))
        if whole and whole[-1].header.cells == table.header.cells and number == len(whole[-1].rows) + 1:
            whole[-1].rows += table.rows
        else:
            whole.append(table)
    return whole


def _sections(table: Table) -> list[Table]:
    """Sections may share one header. Each then numbers its players from 1 again."""
    for column in table.number_columns():
        numbers = [parse_whole(cell) for cell in table.cells(column)]
        starts = [at for at, number in enumerate(numbers) if number == 1]
        spans = list(pairwise([*starts, len(numbers)]))
        counting = [at + 1 for start, stop in spans for at in range(stop - start)]
        if numbers != counting or any(stop - start < 2 for start, stop in spans):
            continue
        if len(spans) == 1:
            break
        return [
            replace(table, rows=table.rows[start:stop], top=table.rows[start], findings=[*table.findings])
            for start, stop in spans
        ]
    return [table]


def find_tables(sheet: Sheet, hints: Hints, stop: int) -> list[Table]:
    """The tables above the row `stop`."""
    tables = [table for table in find_headers(sheet, hints) if table.top < stop]
    for table, end in zip(tables, [table.top for table in tables[1:]] + [stop], strict=False):
        table.rows = _player_rows(table, end)
    whole = _continued([table for table in tables if table.rows])
    sections = (_with_unheaded_rounds(section) for table in whole for section in _sections(table))
    return [section for section in sections if section.results]
