"""Finding the crosstables of a sheet: the header, the result columns, and the rows that are players."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from batch.findings import Finding, error, note
from batch.hints import Hints
from batch.names import clean, clean_all, fold
from batch.readers import values
from batch.readers.cells.sheet import Sheet
from batch.readers.headers import Header, header_key, is_total, round_header, stacked
from batch.readers.layouts.round_cells import parse_round_cell
from batch.readers.vocabulary import CROSSTABLE
from batch.tables import Entries


def full_name(last: str, first: str) -> str:
    return (
        last
        if not first or f" {first} " in f" {last} ".replace(",", " ")
        else f"{last}, {first}".lstrip(", ")
    )


@dataclass
class Table:
    header: Header
    #: For each round, or each opponent of a grid: its number and its columns.
    results: list[tuple[int, range]]
    top: int  # the header's first row
    rows: list[int]

    @property
    def name_column(self) -> int:
        return (self.header.roles.get("name") or self.header.roles["last_name"])[0]

    @cached_property
    def _columns(self) -> list[tuple[str, ...]]:
        width = max(
            len(self.header.cells), self.results[-1][1].stop, *(c[0] + 1 for c in self.header.roles.values())
        )
        rows = (self.header.sheet.rows[at] for at in self.rows)
        return list(
            zip(*(row if len(row) == width else (row + [""] * width)[:width] for row in rows), strict=True)
        )

    def cells(self, column: int) -> tuple[str, ...]:
        return self._columns[column] if column < len(self._columns) else ("",) * len(self.rows)

    def joined(self, columns: range) -> tuple[str, ...]:
        """Swiss-Manager splits a round into opponent, colour and result."""
        if len(columns) == 1:
            return self.cells(columns[0])
        return tuple(" ".join(parts).strip() for parts in zip(*map(self.cells, columns), strict=True))

    @cached_property
    def names(self) -> list[str]:
        names = clean_all([values.unescaped(name) for name in self.cells(self.name_column)])
        first, last = self.header.get("first_name"), self.header.get("last_name")
        if first is None and last not in (None, self.name_column):
            return list(map(full_name, clean_all(self.cells(last or 0)), names))
        return names if first is None else list(map(full_name, names, clean_all(self.cells(first))))

    def numberings(self) -> list[dict[int, int]]:
        """The ways in which an opponent's number could name a row. The likeliest comes first."""
        found = []
        unnamed = [at for at in range(self.name_column) if not self.header.title(at)]
        for column in self.header.roles.get("number", []) + unnamed + self.header.roles.get("id", []):
            numbers = [values.parse_whole(cell) or at + 1 for at, cell in enumerate(self.cells(column))]
            if len(set(numbers)) == len(numbers):
                found.append({number: at for at, number in enumerate(numbers)})
        found.append({at + 1: at for at in range(len(self.rows))})
        return [index for at, index in enumerate(found) if index not in found[:at]]

    def _rating_column(self, findings: list[Finding]) -> int | None:
        header = self.header
        plain, named = (
            [at for at in header.roles.get(role, []) if any(cell.strip("0 ") for cell in self.cells(at))]
            for role in ("rating", "named_rating")
        )
        columns = [] if "rating" in header.switched_off else plain or named
        if len({self.cells(column) for column in columns}) > 1:
            findings.append(header.ambiguity("rating", columns))
        elif plain and named:
            message = f"Ratings were taken from {header.describe(plain[0])}, not {header.describe(named[0])}."
            remedy = f"For the other, pass {header.option('rating', named[0])}."
            findings.append(note("columns", header.sheet.place(header.row, plain[0]), message, remedy))
        elif not columns and "rating" not in header:
            findings += header.unused_ratings("rating", [header.sheet.rows[at] for at in self.rows[:50]])
        return columns[0] if columns else header.get("rating")

    def entries(self, findings: list[Finding]) -> Entries:
        header, sheet = self.header, self.header.sheet
        entries = Entries.blank(len(self.rows))
        entries.row[:], entries.column[:] = (
            sheet.file_rows(np.array(self.rows)),
            sheet.file_column(self.name_column),
        )
        entries.name[:] = self.names
        if (column := self._rating_column(findings)) is not None:
            ratings = list(map(values.parse_rating, self.cells(column)))
            entries.rating[:], entries.games[:] = zip(
                *(rating or (np.nan, np.nan) for rating in ratings), strict=True
            )
            for at in (at for at, rating in enumerate(ratings) if rating is None):
                entries.fault[at] = values.bad_rating(
                    sheet.place(self.rows[at], column), self.cells(column)[at]
                )
        for role, parse in (("id", values.parse_id), ("fide_id", values.parse_id), ("club", clean)):
            if (column := header.get(role)) is not None:
                getattr(entries, role)[:] = texts = list(map(parse, self.cells(column)))
                for at in (
                    at for at, text in enumerate(texts) if role != "club" and values.is_broken_id(text)
                ):
                    place = sheet.place(self.rows[at], column)
                    entries.fault[at] = values.unreadable(
                        place, texts[at], "id", "Type the id in full, as text."
                    )
        if (column := header.get("birth_year")) is not None:
            entries.birth_year[:] = list(map(values.parse_year, self.cells(column)))
        for at, name in enumerate(self.names):
            if values.is_error_value(name) or not (name or entries.id[at] or entries.fide_id[at]):
                place = sheet.place(self.rows[at], self.name_column)
                missing = error(
                    "no-name", place, "This row has results but no name.", "Type the player's name."
                )
                entries.fault[at] = values.unreadable(place, name, "name", "") if name else missing
        return entries


def _result_columns(cells: list[str], width: int) -> list[tuple[int, range]]:
    found = {at: parsed for at, cell in enumerate(cells) if cell and (parsed := round_header(cell))}
    if any(worded for _, worded in found.values()):
        found = {at: parsed for at, parsed in found.items() if parsed[1]}
    else:
        # Bare numbers run from 1. Any other, such as a year, heads something else.
        numbers = {number for number, _ in found.values()}
        last = next(number for number in range(len(numbers) + 1) if number + 1 not in numbers)
        found = {at: parsed for at, parsed in found.items() if 0 < parsed[0] <= last + 2}
        if not last:
            return []
    columns = list(found)
    # A round takes the unnamed columns after it, if every round has as many.
    step = columns[1] - columns[0] if len(columns) > 1 else 1
    spans = [range(at, at + step) for at in columns]
    unnamed = not any(cell.strip() for span in spans for cell in cells[span.start + 1 : span.stop])
    split = 1 < step <= 4 and unnamed and spans[-1].stop <= width
    return [(found[span.start][0], span if split else span[:1]) for span in spans]


def _name_headers(sheet: Sheet, row: int) -> tuple[int, list[str]] | None:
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


def _header_at(sheet: Sheet, row: int, hints: Hints) -> Table | None:
    """A row that has a name column and result columns, alone or with the row above or below it."""
    rows = sheet.rows
    for top, last in ((row, row), (row, row + 1), (row - 1, row)):
        if top >= 0 and last < len(rows):
            cells = rows[row] if top == last else stacked(rows[top], rows[last], CROSSTABLE)
            header = Header.read(sheet, last, cells, CROSSTABLE, hints, "event")
            results = _result_columns(cells, sheet.width)
            enough = len(results) > (top != last) and (top == last or not any(map(_names_opponent, cells)))
            name = header.roles.get("name") or header.roles.get("last_name")
            # Under the name's header there is a name, unless that row is part of the header too.
            under = "".join(rows[last][name[0] :][:1]).strip() if name and last > row else ""
            if enough and name and (not under or under[0] in "([" or header_key(under) in CROSSTABLE):
                header.apply_letters(hints, "event")
                return Table(header, results, top, [])
    return None


def _names_opponent(cell: str) -> bool:
    games = parse_round_cell(cell) if cell else None
    return bool(games and games[0].opponent)


def _unlabelled(sheet: Sheet, hints: Hints) -> Table | None:
    """A table whose column of names has no header, or one that we do not know."""
    for row, cells in enumerate(sheet.head[:30]):
        if row and len(Header.read(sheet, row, sheet.head[row - 1], CROSSTABLE, hints, "event").roles) > 1:
            return None
        named = _name_headers(sheet, row)
        results = _result_columns(named[1] if named else cells, sheet.width)
        if len(results) < 2 or sorted(number for number, _ in results) != list(range(1, len(results) + 1)):
            continue
        header = Header.read(sheet, row, named[1] if named else cells, CROSSTABLE, hints, "event")
        header.apply_letters(hints, "event")
        taken = {at for _, span in results for at in span} | {at[0] for at in header.roles.values()}
        letters = {
            column: sum(
                len(re.findall(r"[^\W\d]", c[column])) for c in sheet.head[row + 1 :] if column < len(c)
            )
            for column in range(len(cells))
            if column not in taken
        }
        texts = [column for column, size in letters.items() if size * 2 > max(letters.values())]
        if named or "name" in header or len(texts) == 1:
            header.roles.setdefault("name", [named[0]] if named else texts)
            return Table(header, results, row, [])
    return None


def _player_rows(table: Table, stop: int) -> list[int]:
    """Rows with a name or with games. A lone cell after the last of those is a footer or a caption."""
    header, name_column = table.header, table.name_column
    numbers = [at for at in header.roles.get("number", []) if at < name_column]
    first, last = table.results[0][1].start, table.results[-1][1].stop
    rows: list[int] = []
    sure = 0
    for at in range(header.row + 1, stop):
        row = header.sheet.rows[at]
        name = row[name_column].strip() if name_column < len(row) else ""
        numbered = bool(numbers and name and values.parse_whole(row[numbers[0]]) is not None)
        if not numbered:
            if any(map(_names_opponent, row[first:last])):
                numbered = True
            elif (
                not re.search(r"[^\W\d]", name)
                or name[0] in "(["
                or is_total(name)
                or is_total(row[0])
                or (numbers and len(row[numbers[0]].strip()) > 7)
            ):
                continue
        rows.append(at)
        if numbered or sum(bool(cell.strip()) for cell in row) > 1:
            sure = len(rows)
    return rows[:sure]


def find_tables(sheet: Sheet, hints: Hints) -> list[Table]:
    names = {key for key, role in CROSSTABLE.items() if role in ("name", "last_name")}
    names |= {
        header_key(theirs) for _, role, theirs in hints.columns_of("event") if role in ("name", "last_name")
    }
    first = next(
        (at for at, row in enumerate(sheet.head) if not names.isdisjoint(map(header_key, row))), None
    )
    tables: list[Table] = []
    for at in range(first or 0, sheet.height) if first is not None else ():
        # A further table repeats the first one's word for "name", and that is quick to look for.
        row = sheet.rows[at]
        if (
            tables
            and tables[0].header.cells[tables[0].name_column] not in row
            and not _may_be_header(row, names)
        ):
            continue
        if not tables and at >= len(sheet.head):
            break
        if (not tables or at > tables[-1].header.row) and (table := _header_at(sheet, at, hints)):
            tables.append(table)
    if not tables and (table := _unlabelled(sheet, hints)):
        tables = [table]
    for table, stop in zip(tables, [table.top for table in tables[1:]] + [sheet.height], strict=False):
        table.rows = _player_rows(table, stop)
    return _continued([table for table in tables if table.rows])


def _may_be_header(row: list[str], names: set[str]) -> bool:
    return bool(row) and not row[0].isdigit() and not names.isdisjoint(map(header_key, row[:8]))


def _continued(tables: list[Table]) -> list[Table]:
    """A header that is repeated on each printed page does not start a new table."""
    whole: list[Table] = []
    for table in tables:
        column = table.header.get("number")
        row = table.header.sheet.rows[table.rows[0]]
        number = values.parse_whole(row[column]) if column is not None and column < len(row) else None
        if whole and whole[-1].header.cells == table.header.cells and number == len(whole[-1].rows) + 1:
            whole[-1].rows += table.rows
        else:
            whole.append(table)
    return whole
