"""Finding the headers of a sheet's crosstables."""

import re

from batch.model.findings import note
from batch.model.names import clean, fold
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.crosstable.cells import names_opponent
from batch.readers.layouts.crosstable.result_columns import points_by_column, result_columns, with_numbers
from batch.readers.layouts.crosstable.table import Table
from batch.readers.options import Hints
from batch.readers.parsing.headers import Header, header_key, stacked
from batch.readers.parsing.vocabulary import CROSSTABLE

_NAME_ROLES = ("name", "last_name")
_NAME_WORDS = frozenset(key for key, role in CROSSTABLE.items() if role in _NAME_ROLES)
#: A header that has no word for "name" is looked for in this many rows.
_UNLABELLED_ROWS = 30


def _labelled_at(sheet: Sheet, row: int, hints: Hints) -> Table | None:
    """A row that has a name column and result columns, alone or with the row above or below it."""
    rows = sheet.rows
    for top, last in ((row, row), (row, row + 1), (row - 1, row)):
        if top < 0 or last >= len(rows):
            continue
        cells = with_numbers(rows[row]) if top == last else stacked(rows[top], rows[last], CROSSTABLE)
        header = Header.read(sheet, last, cells, CROSSTABLE, hints, "event")
        header.apply_letters(hints)
        name = header.roles.get("name") or header.roles.get("last_name")
        results = result_columns(cells, sheet.width) if name else []
        if not name or not results:
            continue
        if top != last and (len(results) < 2 or any(map(names_opponent, cells))):
            continue
        # Under the name's header there is a name, unless that row is part of the header too.
        under = "".join(rows[last][name[0] :][:1]).strip() if last > row else ""
        if not under or under[0] in "([" or header_key(under) in CROSSTABLE:
            return Table(header, results, top)
    return _known_by_cells(sheet, row, hints)


def _known_by_cells(sheet: Sheet, row: int, hints: Hints) -> Table | None:
    """A name column beside rounds that are headed in some other way, such as by their dates."""
    header = Header.read(sheet, row, sheet.rows[row], CROSSTABLE, hints, "event")
    header.apply_letters(hints)
    if not any(role in header for role in _NAME_ROLES) or any(map(names_opponent, header.cells)):
        return None
    # A category such as W12 has no loser, and a shared place such as 3= no winner.
    scores = points_by_column(header, [], sheet.rows[row + 1 : row + 60]).values()
    return Table(header, [], row) if any({0, 1} <= points for points in scores) else None


def _names_as_numbers(sheet: Sheet, row: int) -> tuple[int, list[str]] | None:
    """A grid that heads its columns with the players' names: the column of names, and a numbered header."""
    keys = [fold(clean(cell[:200])) for cell in sheet.rows[row]]
    below = [cells for cells in sheet.rows[row + 1 : row + 1 + 2 * len(keys)] if any(cells)]
    for column in range(min(len(keys), 4)) if sum(map(bool, keys)) >= 3 else ():
        names = [fold(clean(cells[column][:200])) if column < len(cells) else "" for cells in below]
        number = {name: at for at, name in enumerate(names, 1) if re.search(r"[^\W\d]{2}|^[^\W\dx]$", name)}
        if sum(key in number for key in set(keys[column + 1 :])) >= 3:
            pairs = enumerate(zip(keys, sheet.rows[row], strict=True))
            return column, [
                str(number[key]) if at > column and key in number else cell for at, (key, cell) in pairs
            ]
    return None


def _wordiest_column(header: Header, taken: set[int]) -> int | None:
    """The one column that has far more letters than any other."""
    below = header.sheet.head[header.row + 1 :]
    letters = {
        column: sum(len(re.findall(r"[^\W\d]", row[column])) for row in below if column < len(row))
        for column in range(len(header.cells))
        if column not in taken
    }
    wordy = [column for column, size in letters.items() if size * 2 > max(letters.values())]
    # Federations and clubs repeat, and names hardly do.
    texts = [row[at] for at in wordy[:1] for row in below if at < len(row) and row[at].strip()]
    return wordy[0] if len(wordy) == 1 and len(set(texts)) * 5 >= len(texts) * 4 else None


def _unlabelled_at(sheet: Sheet, row: int, hints: Hints) -> Table | None:
    """A table whose column of names has no header, or one that we do not know."""
    named = _names_as_numbers(sheet, row)
    cells = named[1] if named else with_numbers(sheet.rows[row])
    results = result_columns(cells, sheet.width)
    if len(results) < 2 or sorted(number for number, _ in results) != list(range(1, len(results) + 1)):
        return None
    header = Header.read(sheet, row, cells, CROSSTABLE, hints, "event")
    header.apply_letters(hints)
    taken = {at for _, span in results for at in span} | {at[0] for at in header.roles.values()}
    name = header.get("name") if "name" in header else named[0] if named else _wordiest_column(header, taken)
    # A player's row may hold a 1 and a 2 as well, but on both sides of the name.
    if name is None or results[0][1][0] < name < results[-1][1][0]:
        return None
    table = Table(header, results, row)
    if "name" not in header and not named:
        message = f"No header says which column has the names. They were taken from {header.describe(name)}."
        remedy = 'If that is wrong, head the right one "Name".'
        table.findings.append(note("columns", sheet.place(row, name), message, remedy))
    header.roles.setdefault("name", [name])
    return table


def _unlabelled(sheet: Sheet, hints: Hints) -> list[Table]:
    tables: list[Table] = []
    for row in range(len(sheet.head)):
        above = sheet.head[row - 1] if row else []
        if tables:
            # A further table comes after a blank row or a caption.
            if sum(bool(cell.strip()) for cell in above) > 1:
                continue
        elif (
            row >= _UNLABELLED_ROWS
            or len(Header.read(sheet, row, above, CROSSTABLE, hints, "event").roles) > 1
        ):
            break
        if table := _unlabelled_at(sheet, row, hints):
            tables.append(table)
    return tables


def find_headers(sheet: Sheet, hints: Hints) -> list[Table]:
    """The sheet's tables from top to bottom, as yet without their rows."""
    hinted = {header_key(theirs) for _, role, theirs in hints.columns_of("event") if role in _NAME_ROLES}
    words = (_NAME_WORDS | hinted) - {""}
    tables: list[Table] = []
    for at, row in enumerate(sheet.head):
        if not words.isdisjoint(map(header_key, row)) and (table := _labelled_at(sheet, at, hints)):
            tables.append(table)
            break
    else:
        return _unlabelled(sheet, hints)
    # A further table mostly repeats the first one's word for "name", and that is quick to look for.
    word = tables[0].header.title(tables[0].name_column) or None
    for at in range(tables[0].header.row + 1, sheet.height):
        row = sheet.rows[at]
        likely = word in row or (
            row and not row[0].isdigit() and not words.isdisjoint(map(header_key, row[:8]))
        )
        if likely and at > tables[-1].header.row and (table := _labelled_at(sheet, at, hints)):
            tables.append(table)
    return tables
