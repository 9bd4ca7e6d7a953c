"""Opponents who are given by a name or by initials, as numbers that the search can follow."""

import re
from collections.abc import Iterator
from functools import cache, partial
from itertools import combinations

from batch.model.findings import Finding, quoted
from batch.model.names import fold
from batch.readers.asking import row_facts, unread
from batch.readers.cells.page import FEWEST_CELLS
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.crosstable.cells import parse_round_cell
from batch.readers.layouts.crosstable.table import Table
from batch.readers.parsing.name_columns import WORD, are_names, numbers_by_name

#: A name of up to four words, with any that tell the result.
_WORDS = re.compile(r"[^\W\d½]+(?:[ .,'’-]+[^\W\d½]+){0,6}")
#: Any whole number but a result.
_ROW_NUMBER = re.compile(r"(?<![0-9.,/])(?:[2-9]|[0-9]{2})")


def _with_number(numbers: dict[str, str], found: re.Match[str]) -> str:
    """The words, with a number for the longest run of them that is a player's name."""
    parts = found[0].split()
    for start, stop in sorted(combinations(range(len(parts) + 1), 2), key=lambda ends: ends[0] - ends[1]):
        if number := numbers.get(fold(" ".join(parts[start:stop]))):
            return " ".join([*parts[:start], number, *parts[stop:]])
    return found[0]


def with_opponents_numbered(sheet: Sheet) -> Sheet | None:
    """The sheet with row numbers for the opponents, and in a further column. None unless it names several."""
    rows = [row + [""] * (sheet.width - len(row)) for row in sheet.rows]
    full = [at for at, row in enumerate(rows) if sum(map(bool, row)) >= FEWEST_CELLS]
    columns = enumerate(zip(*(rows[at] for at in full), strict=True))
    own = next((at for at, cells in columns if are_names([*filter(None, cells)] or [""])), sheet.width - 1)
    numbers = numbers_by_name({at + 1: rows[at][own] for at in full})
    numbered = cache(partial(_WORDS.sub, partial(_with_number, numbers)))
    most_named = 0
    for at in full:
        cells = [*rows[at][: own + 1], *map(numbered, rows[at][own + 1 :])]
        named = sum(map(str.__ne__, cells, rows[at]))
        rows[at] = [*cells, str(at + 1)] if named else cells
        most_named = max(most_named, named)
    # With one opponent to a row it is a list of games, in which a return game may look like a mirror.
    column_at = sheet.column_at and [*sheet.column_at, -1]
    return Sheet(sheet.source, rows, None, sheet.row_at, column_at) if most_named > 1 else None


def about_strangers(table: Table) -> Iterator[Finding]:
    """A question about each opponent's name that is nobody's in the table, and so would pass for a bye."""
    sheet = table.header.sheet
    for column, *_ in (result.span for result in table.results):
        for row, text in zip(table.rows, table.cells(column), strict=True):
            if WORD.search(text) and not parse_round_cell(text) and not _ROW_NUMBER.search(text):
                message = f"{quoted(text)} names none of the table's players. Is it a game?"
                yield unread(sheet.place(row, column), message, (text, *row_facts(sheet, row)))
