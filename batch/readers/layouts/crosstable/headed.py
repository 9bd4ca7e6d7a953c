"""The crosstables that a plain header shows: its columns of results, the players' rows, and its sections.

Such a table is read even if it is small, unfinished or full of slips. Any other is left to the search.
"""

import re
from dataclasses import replace
from itertools import pairwise

from batch.model.names import clean, fold
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.crosstable.cells import names_opponent, parse_round_cell
from batch.readers.layouts.crosstable.grid_cells import parse_grid_cell
from batch.readers.layouts.crosstable.pairings import mirrored
from batch.readers.layouts.crosstable.result_columns import ResultColumns, result_columns, with_numbers
from batch.readers.layouts.crosstable.spellings import are_totals, has_second_rows
from batch.readers.layouts.crosstable.table import NAME_ROLES, Table
from batch.readers.layouts.pointing import pointed_columns
from batch.readers.options import Hints
from batch.readers.parsing.headers import Header, cell_at, filled, header_key, is_total
from batch.readers.parsing.name_columns import numbers_by_name
from batch.readers.parsing.values import parse_points, parse_whole
from batch.readers.parsing.vocabulary import CROSSTABLE

_NAME_WORDS = frozenset(key for key, role in CROSSTABLE.items() if role in NAME_ROLES)
#: A first header that has no word for "name" is looked for in this many rows.
_UNLABELLED_ROWS = 30
_ROWS_SAMPLED = 8
#: A wall chart shows its second rows within so many rows of its header.
_ROWS_TO_A_SECOND_ROW = 20
_FEWEST_IN_A_GRID = 3
#: Anything longer in the column of numbers is a footer.
_LONGEST_NUMBER = 7


def _results(sheet: Sheet, cells: list[str], hints: Hints) -> list[ResultColumns]:
    """By the header, or those that the user gave. The header may still number and group those."""
    by_header = result_columns(cells, sheet.width)
    pointed = pointed_columns(sheet, hints)
    if pointed is None:
        return by_header
    within = [result for result in by_header if result.span[0] in pointed]
    if sorted(column for result in within for column in result.span) == pointed:
        return within
    return [ResultColumns(number, (column,)) for number, column in enumerate(pointed, 1)]


def _with_names_as_numbers(sheet: Sheet, row: int) -> list[str]:
    """A grid may head its columns with the players' names. They become numbers, and their column "Name"."""
    keys = [fold(clean(cell[:200])) for cell in sheet.rows[row]]
    below = [cells for cells in sheet.rows[row + 1 : row + 1 + 2 * len(keys)] if any(cells)]
    for column in range(min(len(keys), 4)):
        number_of = numbers_by_name({at: cell_at(cells, column) for at, cells in enumerate(below, 1)})
        if len(number_of.keys() & keys[column + 1 :]) >= _FEWEST_IN_A_GRID:
            cells = [number_of.get(key, cell) for key, cell in zip(keys, sheet.rows[row], strict=True)]
            cells = [*sheet.rows[row][:column], "Name", *cells[column + 1 :]]
            if _heads_results(cells, result_columns(cells, sheet.width)):
                return cells
    return sheet.rows[row]


def _heads_results(cells: list[str], results: list[ResultColumns]) -> bool:
    """Whether the numbers run from 1, in a row that has no other figures before them."""
    numbers = [result.number for result in results]
    if len(numbers) < 2 or numbers != list(range(1, len(numbers) + 1)):
        return False
    before_the_end = cells[: max(result.span[-1] for result in results) + 1]
    figures = [cell for cell in before_the_end if cell[:1].isdigit() and parse_points(cell) is not None]
    return len(figures) <= len(numbers)


def _table_at(sheet: Sheet, row: int, hints: Hints) -> Table | None:
    """None unless the row heads results, and the names have a header or are plain from their cells."""
    cells = with_numbers(sheet.rows[row])
    results = _results(sheet, cells, hints)
    if not results:
        cells = _with_names_as_numbers(sheet, row)
        results = _results(sheet, cells, hints)
    if not results:
        return None
    header = Header.read(sheet, row, cells, CROSSTABLE, hints, "event")
    header.apply_letters(hints)
    table = Table(header, results, row)
    is_labelled = header.get(*NAME_ROLES) is not None
    if is_labelled and len(header.roles.get("name", [])) < 2:
        return table
    numbers = [result.number for result in results]
    are_side_by_side = len(set(numbers)) < len(numbers)
    if are_side_by_side or not (is_labelled or hints.ranges or _heads_results(cells, results)):
        return None
    rows = [cells for cells in sheet.rows[row + 1 : row + _ROWS_SAMPLED] if sum(map(bool, cells)) > 1]
    named = table.with_names(rows) if rows else None
    # A player's row may hold a 1 and a 2 as well, but on both sides of the name.
    columns = table.result_columns
    return None if not named or min(columns) < named.name_column < max(columns) else named


def _headers(sheet: Sheet, hints: Hints) -> list[Table]:
    """The sheet's tables from top to bottom, as yet without their rows."""
    hinted = {header_key(hint.theirs) for hint in hints.columns_of("event") if hint.role in NAME_ROLES}
    name_words = (_NAME_WORDS | hinted) - {""}

    def has_name_word(cells: list[str]) -> bool:
        return not name_words.isdisjoint(map(header_key, cells))

    labelled = (_table_at(sheet, row, hints) for row, cells in enumerate(sheet.head) if has_name_word(cells))
    if first := next(filter(None, labelled), None):
        # A further table mostly repeats the first one's word for "name", and that is quick to look for.
        word = first.header.title(first.name_column)
        further = [
            row
            for row, cells in enumerate(sheet.rows[first.top + 1 :], first.top + 1)
            if (word and word in cells) or (cells and not cells[0].isdigit() and has_name_word(cells[:8]))
        ]
        return [first, *filter(None, (_table_at(sheet, row, hints) for row in further))]
    if sheet.header_row is not None:
        return list(filter(None, [_table_at(sheet, sheet.header_row, hints)]))
    tables: list[Table] = []
    for row, above in enumerate([] if hints.ranges else [[], *sheet.head][:-1]):
        is_under_a_header = len({CROSSTABLE.get(header_key(cell)) for cell in above} - {None}) > 1
        if not tables and (is_under_a_header or row >= _UNLABELLED_ROWS):
            break
        # A further table comes after a blank row or a caption.
        if not tables or len(filled(above)) < 2:
            tables += filter(None, [_table_at(sheet, row, hints)])
    return tables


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
    results = slice(min(table.result_columns), max(table.result_columns) + 1)
    first_rows = header.sheet.rows[header.row + 1 : min(header.row + _ROWS_TO_A_SECOND_ROW, stop)]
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
        if is_after_gap and number is None and _NAME_WORDS.intersection(map(header_key, cells)):
            break  # Another table starts here, such as the standings.
        width = len(filled(cells))
        if rows and not width:
            is_after_gap = True
        has_games = any(map(names_opponent, cells[results]))
        if not has_games and number is None:
            is_caption = width == 1 and number_column is not None
            if is_caption or len(number_text) > _LONGEST_NUMBER or not _is_name(name, cells):
                continue
        rows.append(row)
        # What follows a blank row may be a list of prizes, so it has to show that it goes on with the table.
        goes_on = number == len(rows) or any(map(_is_result, cells[results]))
        if has_games or (goes_on if is_after_gap else width > 1):
            sure_rows = len(rows)
            is_after_gap = False
    # In a grid that tells each game once, the last player has only a name.
    is_grid = hints.layout == "grid" or header.cells != header.sheet.rows[header.row]
    return rows[: sure_rows + (is_grid and sure_rows == len(table.results) - 1)]


def _joined_over_pages(tables: list[Table]) -> list[Table]:
    """A header that is repeated on each printed page does not start a new table."""
    whole: list[Table] = []
    for table in tables:
        number = parse_whole(cell_at(table.header.sheet.rows[table.rows[0]], table.header.get("number")))
        if whole and whole[-1].header.cells == table.header.cells and number == len(whole[-1].rows) + 1:
            whole[-1].rows += table.rows
        else:
            whole.append(table)
    return whole


def _sections(table: Table) -> list[Table]:
    """Sections may share one header. Each then numbers its players from 1 again."""
    for column in table.number_columns() + table.unheaded_columns():
        numbers = list(map(parse_whole, table.cells(column)))
        starts = [position for position, number in enumerate(numbers) if number == 1]
        runs = [table.rows[start:stop] for start, stop in pairwise([*starts, None])]
        counted = [number for run in runs for number in range(1, len(run) + 1)]
        if numbers == counted and min(map(len, runs)) > 1:
            sections = [replace(table, rows=run, top=run[0]) for run in runs]
            return sections if len(runs) > 1 else [table]
    return [table]


def _has_unheaded_games(table: Table) -> bool:
    """Whether, in a column that is not headed as a round, most of the opponents name their players back."""
    for column in table.other_columns():
        if named := sum(map(names_opponent, table.cells(column))):
            cells = list(map(parse_round_cell, table.cells(column)))
            if any(len(mirrored(cells, numbering)) > named / 2 for numbering in table.numberings()):
                return True
    return False


def headed_tables(sheet: Sheet, hints: Hints) -> list[Table]:
    """There are none if a header leaves out a column of games."""
    tables = _headers(sheet, hints)
    for table, end in zip(tables, [*(table.top for table in tables[1:]), sheet.height], strict=False):
        table.rows = _player_rows(table, end, hints)
    whole = _joined_over_pages([table for table in tables if table.rows])
    sections = [section for table in whole for section in _sections(table)]
    return [] if not hints.ranges and any(map(_has_unheaded_games, sections)) else sections
