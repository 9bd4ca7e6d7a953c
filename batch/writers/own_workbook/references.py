"""The cell references in formulas, and what becomes of them when the list gains rows.

Rows and columns count from 1, as in Excel.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, Self

from openpyxl.utils import column_index_from_string, get_column_letter

LAST_ROW = 1_048_576
LAST_COLUMN = 16_384

_COLUMN = r"\$?[A-Z]{1,3}"
_ROW = r"\$?[0-9]+"
_SHEET = r"'(?:[^']|'')+'|(?:\[[0-9]+\])?[\w.]+"
#: A reference, or else text in quotes or brackets, in which nothing is a reference.
_TOKEN = re.compile(
    rf"(?<![\w.$])(?:(?P<sheet>{_SHEET})!)?"
    rf"(?P<cells>{_COLUMN}{_ROW}(?::{_COLUMN}{_ROW})?|{_COLUMN}:{_COLUMN}|{_ROW}:{_ROW})(?![\w(!\[.])"
    r'|"(?:[^"]|"")*"|\[[^\[\]]*\]'
)
_CORNER = re.compile(rf"({_COLUMN})?({_ROW})?")
#: A name that is no function's, or a function whose cells cannot be seen in the formula.
_UNSEEN_CELLS = re.compile(r"\b(?!TRUE\b|FALSE\b)[^\W\d][\w.]*+(?!\()|\b(INDIRECT|OFFSET|ROW)\(")


class Corner(NamedTuple):
    """As written, with any $. One of the two is blank in a reference to whole rows or whole columns."""

    column: str
    row: str

    @property
    def column_number(self) -> int:
        return column_index_from_string(self.column.lstrip("$"))

    @property
    def row_number(self) -> int:
        return int(self.row.lstrip("$"))

    @property
    def row_is_fixed(self) -> bool:
        return self.row.startswith("$")

    def in_row(self, number: int) -> Self:
        dollar = "$" if self.row_is_fixed else ""
        return self._replace(row=f"{dollar}{min(number, LAST_ROW)}")

    def copied(self, rows: int, columns: int) -> Self:
        """As it is in a formula that is copied so far down and to the right."""
        corner = self.in_row(self.row_number + rows) if self.row and not self.row_is_fixed else self
        if not self.column or self.column.startswith("$"):
            return corner
        return corner._replace(column=get_column_letter(self.column_number + columns))


class Area(NamedTuple):
    """A cell or a range."""

    start: Corner
    end: Corner

    @classmethod
    def parse(cls, text: str) -> Self:
        corners = [Corner(*_CORNER.findall(corner)[0]) for corner in text.split(":")]
        return cls(corners[0], corners[-1])

    def __str__(self) -> str:
        start = "".join(self.start)
        is_one_cell = self.start == self.end and all(self.start)
        return start if is_one_cell else f"{start}:{''.join(self.end)}"

    @property
    def rows(self) -> range:
        if not self.start.row:
            return range(1, LAST_ROW + 1)
        return range(self.start.row_number, self.end.row_number + 1)

    @property
    def columns(self) -> range:
        if not self.start.column:
            return range(1, LAST_COLUMN + 1)
        return range(self.start.column_number, self.end.column_number + 1)

    def meets(self, rows: range, columns: range) -> bool:
        """Whether it has a cell in these rows and columns."""
        return _overlap(self.rows, rows) and _overlap(self.columns, columns)


def _overlap(one: range, other: range) -> bool:
    return max(one.start, other.start) < min(one.stop, other.stop)


def _sheet_of(token: re.Match[str], home: str) -> str:
    written = token["sheet"]
    if not written:
        return home
    return written[1:-1].replace("''", "'") if written.startswith("'") else written


def references(formula: str, home: str) -> Iterator[tuple[str, Area]]:
    """Each reference with its sheet's name. `home` is the sheet on which the formula stands."""
    for token in _TOKEN.finditer(formula):
        if token["cells"]:
            yield _sheet_of(token, home), Area.parse(token["cells"])


def has_unseen_cells(formula: str) -> bool:
    """Whether the formula may depend on more than its references show."""
    return "[" in formula or bool(_UNSEEN_CELLS.search(_TOKEN.sub(" ", formula)))


def rewritten(formula: str, home: str, change: Callable[[str, Area], Area]) -> str:
    """The formula with each reference changed. `change` is given its sheet's name too."""

    def replacement(token: re.Match[str]) -> str:
        if not token["cells"]:
            return token[0]
        area = Area.parse(token["cells"])
        changed = change(_sheet_of(token, home), area)
        return token[0] if changed == area else token[0].removesuffix(token["cells"]) + str(changed)

    return _TOKEN.sub(replacement, formula)


def filled(formula: str, rows: int, columns: int = 0) -> str:
    """The formula as it is when copied so many rows down, and columns to the right."""
    return rewritten(formula, "", lambda _, area: Area(*(corner.copied(rows, columns) for corner in area)))


class Growth(NamedTuple):
    """Rows for newcomers, right under a block of players."""

    sheet: str
    #: Those of the players above them.
    rows: range
    columns: range
    added: int
    #: How far all that is under the list moves down. It is 0 if there was room.
    shift: int

    def moved_row(self, row: int) -> int:
        return row + self.shift if row >= self.rows.stop else row

    def moved(self, area: Area) -> Area:
        """Where the same cells are afterwards."""
        if not area.start.row:
            return area
        return Area(*(corner.in_row(self.moved_row(corner.row_number)) for corner in area))

    def grown(self, area: Area) -> Area:
        """As `moved`, but a range over all the players takes in the newcomers."""
        moved = self.moved(area)
        has_all_rows = area.rows.start <= self.rows.start and self.rows.stop <= area.rows.stop
        if not (area.start.row and has_all_rows and area.meets(self.rows, self.columns)):
            return moved
        return Area(moved.start, moved.end.in_row(max(moved.end.row_number, self.rows[-1] + self.added)))

    def formula(self, formula: str, home: str, is_a_players: bool = False) -> str:
        """The formula afterwards. `is_a_players` says that it stands in a player's row."""

        def change(sheet: str, area: Area) -> Area:
            if sheet.casefold() != self.sheet.casefold():
                return area
            # The last player's SUM(D$4:D11) is a running total, and not one of the whole list.
            is_running = is_a_players and area.start.row_is_fixed and not area.end.row_is_fixed
            return self.moved(area) if is_running or len(area.rows) == 1 else self.grown(area)

        return rewritten(formula, home, change)
