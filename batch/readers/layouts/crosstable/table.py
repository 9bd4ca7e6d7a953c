"""One crosstable of a sheet: its players' rows, read by column."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from batch.model.findings import Finding, Place
from batch.readers.layouts.crosstable.result_columns import ResultColumns
from batch.readers.parsing import values
from batch.readers.parsing.headers import Header, cell_at, is_total
from batch.readers.parsing.name_cells import without_places
from batch.readers.parsing.name_columns import are_names, find_names, own_columns, whole_names

NAME_ROLES = ("name", "last_name")
#: The player, counted from 0, whom each opponent's number names.
Numbering = dict[int, int]
#: For each round, or each opponent of a grid, every player's cell.
Texts = list[tuple[str, ...]]


@dataclass
class Table:
    header: Header
    results: list[ResultColumns]
    #: The header's first row, or the first player's where sections share a header.
    top: int
    rows: list[int] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    #: Its columns, which are not all the sheet's where tables stand side by side.
    panel: range | None = None
    # Only the search gives the rest.
    is_grid: bool | None = None
    numbering: Numbering | None = None
    #: The cells of an unknown notation in the usual one.
    respelt: Texts | None = None

    @property
    def name_column(self) -> int:
        return (self.header.roles.get("name") or self.header.roles["last_name"])[0]

    @property
    def result_columns(self) -> set[int]:
        return {column for result in self.results for column in result.span}

    @property
    def own_columns(self) -> range:
        return self.panel or range(self.header.sheet.width)

    def place(self, player: int, column: int) -> Place:
        return self.header.sheet.place(self.rows[player], column)

    @cached_property
    def _columns(self) -> Texts:
        rows = [self.header.sheet.rows[row] for row in self.rows]
        width = max(map(len, rows))
        return list(zip(*(row + [""] * (width - len(row)) for row in rows), strict=True))

    def cells(self, column: int) -> tuple[str, ...]:
        return self._columns[column] if column < len(self._columns) else ("",) * len(self.rows)

    @cached_property
    def texts(self) -> Texts:
        """A round may be split over several columns, which make one text here."""
        return self.respelt or [joined(*map(self.cells, result.span)) for result in self.results]

    def _is_caption(self, cells: list[str]) -> bool:
        has_label = any(cell.strip() for cell in cells[self.own_columns.start : max(self.name_column, 1)])
        return has_label or is_total(cell_at(cells, self.name_column))

    @cached_property
    def _further_rows(self) -> list[list[list[str]]]:
        """For each player, the row below, or two if all have two. A caption is none."""
        steps = [below - row for row, below in pairwise(self.rows)]
        most = 2 if set(steps) == {3} else 1
        own = zip(self.rows, [*steps, most + 1], strict=True)
        below = (self.header.sheet.rows[row + 1 : row + min(step, most + 1)] for row, step in own)
        return [[cells for cells in rows if not self._is_caption(cells)] for rows in below]

    def under(self, *columns: int) -> tuple[str, ...]:
        """These columns of each player's further rows, as one text."""
        cells = ((cell_at(row, at) for row in rows for at in columns) for rows in self._further_rows)
        return tuple(" ".join(own).strip() for own in cells)

    def second_texts(self) -> Texts:
        """As `texts`, but of the second rows. What was spelt again has taken those in already."""
        return [self.under() if self.respelt else self.under(*result.span) for result in self.results]

    def with_second_rows(self, texts: Texts) -> Texts:
        return list(map(joined, texts, self.second_texts()))

    @cached_property
    def names(self) -> list[str]:
        return whole_names(self.header, lambda column: without_places(self.cells(column)))

    def with_names(self, rows: list[list[str]]) -> "Table | None":
        """The table without any beside it. None unless its header or these rows show a column of names."""
        results = self.result_columns
        others = [column for column in self.own_columns if column not in results]
        headed = self.header.roles.get("name", [])
        names = [each for each in others if each in headed or are_names([cell_at(row, each) for row in rows])]
        panel = self.own_columns
        if len(names) > 1:
            panel = own_columns(rows, names, range(min(results), max(results) + 1), panel)
        kept = set(panel) - results
        roles = {role: [each for each in own if each in kept] for role, own in self.header.roles.items()}
        header = replace(self.header, roles={role: columns for role, columns in roles.items() if columns})
        table = replace(self, header=header, panel=panel)
        if header.get(*NAME_ROLES) is not None:
            return table
        finding = find_names(header, rows, [column for column in table.other_columns() if column in panel])
        return replace(table, findings=[*self.findings, finding]) if finding else None

    def other_columns(self) -> list[int]:
        """The columns that have no role and hold no results."""
        results = self.result_columns
        return [column for column in self.header.unused_columns() if column not in results]

    def unheaded_columns(self) -> list[int]:
        return [column for column in self.other_columns() if not self.header.title(column)]

    def number_columns(self) -> list[int]:
        """The columns that could hold the players' own numbers."""
        before_names = [column for column in range(self.name_column) if not self.header.title(column)]
        return self.header.roles.get("number", []) + before_names

    def numberings(self) -> list[Numbering]:
        """The ways in which an opponent's number could name a row. The likeliest comes first."""
        if self.numbering:
            return [self.numbering]
        in_order = list(range(1, len(self.rows) + 1))
        candidates = []
        for column in self.number_columns() + self.header.roles.get("id", []):
            cells = zip(self.cells(column), in_order, strict=True)
            candidates.append(tuple(values.parse_whole(cell) or position for cell, position in cells))
        candidates.append(tuple(in_order))
        usable = [numbers for numbers in dict.fromkeys(candidates) if len(set(numbers)) == len(numbers)]
        return [{number: player for player, number in enumerate(numbers)} for numbers in usable]


def joined(*columns: tuple[str, ...]) -> tuple[str, ...]:
    """Each player's cells in these columns as one text."""
    if len(columns) == 1:
        return columns[0]
    return tuple(" ".join(parts).strip() for parts in zip(*columns, strict=True))
