"""One crosstable of a sheet: its players' rows, read by column."""

from dataclasses import dataclass, field
from functools import cached_property

from batch.model.findings import Finding
from batch.model.names import clean_all, full_name
from batch.readers.layouts.crosstable.result_columns import ResultColumns, other_columns
from batch.readers.parsing import values
from batch.readers.parsing.headers import Header, cell_at, header_key, is_total
from batch.readers.parsing.name_columns import own_columns

#: The player, counted from 0, whom each opponent's number names.
Numbering = dict[int, int]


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
    #: By their span, the cells of an unknown notation in the usual one.
    respelt: dict[tuple[int, ...], tuple[str, ...]] = field(default_factory=dict)

    @property
    def name_column(self) -> int:
        return (self.header.roles.get("name") or self.header.roles["last_name"])[0]

    @cached_property
    def _columns(self) -> list[tuple[str, ...]]:
        rows = [self.header.sheet.rows[row] for row in self.rows]
        width = max(map(len, rows))
        return list(zip(*(row + [""] * (width - len(row)) for row in rows), strict=True))

    def cells(self, column: int) -> tuple[str, ...]:
        return self._columns[column] if column < len(self._columns) else ("",) * len(self.rows)

    def joined(self, span: tuple[int, ...]) -> tuple[str, ...]:
        """Each player's cells in these columns as one text, since a round may be split over several."""
        if self.respelt:
            return self.respelt[span]
        if len(span) == 1:
            return self.cells(span[0])
        return tuple(" ".join(parts).strip() for parts in zip(*map(self.cells, span), strict=True))

    @cached_property
    def _second_rows(self) -> list[list[str]]:
        """For each player, the row below if it is nobody else's and is no caption, or an empty one."""
        sheet = self.header.sheet
        of_players = set(self.rows)
        first_column = self.panel.start if self.panel else 0
        second_rows = []
        for row in self.rows:
            below = sheet.rows[row + 1] if row + 1 < sheet.height and row + 1 not in of_players else []
            has_label = any(cell.strip() for cell in below[first_column : max(self.name_column, 1)])
            is_caption = has_label or is_total(cell_at(below, self.name_column))
            second_rows.append([] if is_caption else below)
        return second_rows

    def under(self, span: tuple[int, ...]) -> list[str]:
        """As `joined`, but of each player's second row."""
        if span in self.respelt:
            return [""] * len(self.rows)
        return [" ".join(cell_at(row, column) for column in span).strip() for row in self._second_rows]

    @cached_property
    def names(self) -> list[str]:
        names = clean_all([values.unescaped(name) for name in self.cells(self.name_column)])
        first_column = self.header.get("first_name")
        last_column = self.header.get("last_name")
        if first_column is not None:
            return self._full_names(names, clean_all(self.cells(first_column)))
        if last_column is not None and last_column != self.name_column:
            # Beside "Apellidos", "Nombre" is the first name.
            return self._full_names(clean_all(self.cells(last_column)), names)
        return names

    def _full_names(self, last_names: list[str], first_names: list[str]) -> list[str]:
        for column, title in enumerate(self.header.cells):
            if header_key(title) == "tussenvoegsel":  # the van of a Dutch name
                last_names = clean_all(list(map("{} {}".format, self.cells(column), last_names)))
        return list(map(full_name, last_names, first_names))

    def keep_to_own_columns(self, names: list[int], rows: list[list[str]]) -> None:
        """Where several columns have names, give up those of any table that stands beside this one."""
        header = self.header
        self.panel = self.panel or range(header.sheet.width)
        if len(names) > 1:
            results = range(min(self.results[0].span), max(self.results[-1].span) + 1)
            self.panel = own_columns(rows, names, results, self.panel)
        roles = {role: [each for each in own if each in self.panel] for role, own in header.roles.items()}
        header.roles = {role: columns for role, columns in roles.items() if columns}

    def unheaded_columns(self) -> list[int]:
        return [
            column for column in other_columns(self.header, self.results) if not self.header.title(column)
        ]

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
