"""One crosstable of a sheet: its players' rows, read by column."""

from dataclasses import dataclass, field
from functools import cached_property

from batch.model.findings import Finding
from batch.model.names import clean_all, full_name
from batch.readers import values
from batch.readers.headers import Header, header_key
from batch.readers.layouts.result_columns import Results


@dataclass
class Table:
    header: Header
    results: Results
    top: int  # the header's first row, or the row after the section above where they share a header
    rows: list[int] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    @property
    def name_column(self) -> int:
        return (self.header.roles.get("name") or self.header.roles["last_name"])[0]

    @cached_property
    def _columns(self) -> list[tuple[str, ...]]:
        rows = [self.header.sheet.rows[at] for at in self.rows]
        width = max(map(len, rows))
        return list(zip(*(row + [""] * (width - len(row)) for row in rows), strict=True))

    def cells(self, column: int) -> tuple[str, ...]:
        return self._columns[column] if column < len(self._columns) else ("",) * len(self.rows)

    def joined(self, columns: tuple[int, ...]) -> tuple[str, ...]:
        """Swiss-Manager splits a round into opponent, colour and result."""
        if len(columns) == 1:
            return self.cells(columns[0])
        return tuple(" ".join(parts).strip() for parts in zip(*map(self.cells, columns), strict=True))

    @cached_property
    def names(self) -> list[str]:
        names = clean_all([values.unescaped(name) for name in self.cells(self.name_column)])
        first, last = self.header.get("first_name"), self.header.get("last_name")
        if first is not None:
            lasts, firsts = names, clean_all(self.cells(first))
        elif last is not None and last != self.name_column:
            # Beside "Apellidos", "Nombre" is the first name.
            lasts, firsts = clean_all(self.cells(last)), names
        else:
            return names
        for at, title in enumerate(self.header.cells):
            if header_key(title) == "tussenvoegsel":
                lasts = clean_all([" ".join(parts) for parts in zip(self.cells(at), lasts, strict=True)])
        return list(map(full_name, lasts, firsts))

    def number_columns(self) -> list[int]:
        unnamed = [at for at in range(self.name_column) if not self.header.title(at)]
        return self.header.roles.get("number", []) + unnamed

    def numberings(self) -> list[dict[int, int]]:
        """The ways in which an opponent's number could name a row. The likeliest comes first."""
        found = []
        for column in self.number_columns() + self.header.roles.get("id", []):
            numbers = [values.parse_whole(cell) or at + 1 for at, cell in enumerate(self.cells(column))]
            if len(set(numbers)) == len(numbers):
                found.append({number: at for at, number in enumerate(numbers)})
        found.append({at + 1: at for at in range(len(self.rows))})
        return [index for at, index in enumerate(found) if index not in found[:at]]
