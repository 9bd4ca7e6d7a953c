"""Finding the headers of a sheet's crosstables."""

import re

from batch.model.names import clean, fold
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.crosstable.cells import names_opponent
from batch.readers.layouts.crosstable.result_columns import (
    ResultColumns,
    other_columns,
    result_columns,
    with_numbers,
)
from batch.readers.layouts.crosstable.table import Table
from batch.readers.layouts.pointing import pointed_columns
from batch.readers.options import Hints
from batch.readers.parsing.headers import Header, cell_at, header_key, stacked
from batch.readers.parsing.name_columns import are_names, find_names
from batch.readers.parsing.values import parse_points
from batch.readers.parsing.vocabulary import CROSSTABLE

_NAME_ROLES = ("name", "last_name")
_NAME_WORDS = frozenset(key for key, role in CROSSTABLE.items() if role in _NAME_ROLES)
#: A header that has no word for "name" is looked for in this many rows.
_UNLABELLED_ROWS = 30
_ROWS_SAMPLED = 8
_FEWEST_IN_A_GRID = 3


def _read_header(sheet: Sheet, row: int, cells: list[str], hints: Hints) -> Header:
    header = Header.read(sheet, row, cells, CROSSTABLE, hints, "event")
    header.apply_letters(hints)
    return header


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


def _rows_under(header: Header) -> list[list[str]]:
    rows = header.sheet.rows[header.row + 1 : header.row + _ROWS_SAMPLED]
    return [cells for cells in rows if sum(map(bool, cells)) > 1]


def _alone(table: Table, names: list[int]) -> Table | None:
    """The table without any other beside it. It is None if that is a crosstable, which the search reads."""
    if len(names) > 1:
        numbers = [result.number for result in table.results]
        if len(set(numbers)) < len(numbers):
            return None
        table.keep_to_own_columns(names, _rows_under(table.header))
    return table


def _in_one_row(sheet: Sheet, row: int, hints: Hints) -> Table | None:
    header = _read_header(sheet, row, with_numbers(sheet.rows[row]), hints)
    if header.get(*_NAME_ROLES) is None:
        return None
    results = _results(sheet, header.cells, hints)
    return _alone(Table(header, results, row), header.roles.get("name", [])) if results else None


def _in_two_rows(sheet: Sheet, upper: int, hints: Hints, may_be_player: bool) -> Table | None:
    """`may_be_player` says that the lower row could as well be the first player's."""
    if upper < 0 or upper + 1 >= sheet.height:
        return None
    lower = sheet.rows[upper + 1]
    header = _read_header(sheet, upper + 1, stacked(sheet.rows[upper], lower, CROSSTABLE), hints)
    name_column = header.get(*_NAME_ROLES)
    if name_column is None:
        return None
    results = _results(sheet, header.cells, hints)
    if len(results) < 2 or any(map(names_opponent, header.cells)):
        return None
    name = cell_at(lower, name_column)
    if may_be_player and name and name[0] not in "([" and header_key(name) not in CROSSTABLE:
        return None
    return _alone(Table(header, results, upper), header.roles.get("name", []))


def _labelled_at(sheet: Sheet, row: int, hints: Hints) -> Table | None:
    """The table of a row that has a word for "name", alone or with the row below or above it."""
    return (
        _in_one_row(sheet, row, hints)
        or _in_two_rows(sheet, row, hints, may_be_player=True)
        or _in_two_rows(sheet, row - 1, hints, may_be_player=False)
    )


def _key(cell: str) -> str:
    return fold(clean(cell[:200]))


def _names_as_numbers(sheet: Sheet, row: int) -> tuple[int, list[str]] | None:
    """A grid that heads its columns with the players' names: the column of names, and a numbered header."""
    keys = list(map(_key, sheet.rows[row]))
    if sum(map(bool, keys)) < _FEWEST_IN_A_GRID:
        return None
    below = [cells for cells in sheet.rows[row + 1 : row + 1 + 2 * len(keys)] if any(cells)]
    for name_column in range(min(len(keys), 4)):
        names = enumerate((_key(cell_at(cells, name_column)) for cells in below), 1)
        number_of = {name: number for number, name in names if re.search(r"[^\W\d]{2}|^[^\W\dx]$", name)}
        if len(number_of.keys() & keys[name_column + 1 :]) >= _FEWEST_IN_A_GRID:
            cells = list(sheet.rows[row])
            for column in range(name_column + 1, len(cells)):
                cells[column] = str(number_of.get(keys[column], cells[column]))
            return name_column, cells
    return None


def _heads_results(cells: list[str], results: list[ResultColumns]) -> bool:
    """Whether the numbers run from 1, in a row that has no other figures before them."""
    numbers = sorted(result.number for result in results)
    figures = sum(
        cell[:1].isdigit() and parse_points(cell) is not None for cell in cells[: results[-1].span[-1] + 1]
    )
    return numbers == list(range(1, len(results) + 1)) and len(results) > 1 and figures <= len(results)


def _unlabelled_at(sheet: Sheet, row: int, hints: Hints) -> Table | None:
    """A table whose column of names has no header, or one that we do not know."""
    name_column, cells = _names_as_numbers(sheet, row) or (None, with_numbers(sheet.rows[row]))
    results = _results(sheet, cells, hints)
    if not results or (not hints.ranges and not _heads_results(cells, results)):
        return None
    header = _read_header(sheet, row, cells, hints)
    table = Table(header, results, row)
    if "name" in header or "last_name" in header:
        name_column = header.get(*_NAME_ROLES)
    elif name_column is None:
        below = _rows_under(header)
        columns = other_columns(header, results) if below else []
        if not _alone(
            table, [each for each in columns if are_names([cell_at(cells, each) for cells in below])]
        ):
            return None
        columns = [column for column in columns if not table.panel or column in table.panel]
        table.findings += filter(None, [find_names(header, below, columns)])
        name_column = header.get("name")
    # A player's row may hold a 1 and a 2 as well, but on both sides of the name.
    if name_column is None or results[0].span[0] < name_column < results[-1].span[0]:
        return None
    if "last_name" not in header:
        header.roles.setdefault("name", [name_column])
    return table


def _unlabelled(sheet: Sheet, hints: Hints) -> list[Table]:
    tables: list[Table] = []
    for row in range(len(sheet.head)):
        above = sheet.head[row - 1] if row else []
        if not tables:
            is_under_a_header = len(Header.read(sheet, row, above, CROSSTABLE, hints, "event").roles) > 1
            if is_under_a_header or row >= _UNLABELLED_ROWS:
                break
        elif sum(bool(cell.strip()) for cell in above) > 1:
            continue  # A further table comes after a blank row or a caption.
        if table := _unlabelled_at(sheet, row, hints):
            tables.append(table)
    return tables


def _first_labelled(sheet: Sheet, hints: Hints, name_words: frozenset[str]) -> Table | None:
    for row, cells in enumerate(sheet.head):
        if not name_words.isdisjoint(map(header_key, cells)) and (table := _labelled_at(sheet, row, hints)):
            return table
    return None


def find_headers(sheet: Sheet, hints: Hints) -> list[Table]:
    """The sheet's tables from top to bottom, as yet without their rows."""
    hinted = {header_key(hint.theirs) for hint in hints.columns_of("event") if hint.role in _NAME_ROLES}
    name_words = (_NAME_WORDS | hinted) - {""}
    first = _first_labelled(sheet, hints, name_words)
    if first is None and sheet.header_row is not None:
        return list(filter(None, [_unlabelled_at(sheet, sheet.header_row, hints)]))
    if first is None:
        return [] if hints.ranges else _unlabelled(sheet, hints)
    first_word = first.header.title(first.name_column)

    def may_be_header(cells: list[str]) -> bool:
        """A further table mostly repeats the first one's word for "name", and that is quick to look for."""
        if first_word and first_word in cells:
            return True
        return (
            bool(cells) and not cells[0].isdigit() and not name_words.isdisjoint(map(header_key, cells[:8]))
        )

    tables = [first]
    for row in range(first.header.row + 1, sheet.height):
        is_candidate = row > tables[-1].header.row and may_be_header(sheet.rows[row])
        if is_candidate and (table := _labelled_at(sheet, row, hints)):
            tables.append(table)
    return tables
