"""What a web page, a PDF or a text is made of: lines, and tables."""

from typing import NamedTuple

from batch.model.tables import Source
from batch.readers.cells.sheet import STRUCK_OUT, Sheet

#: Two players and a result need this many cells in a row. A narrower table is a menu or a list of facts.
FEWEST_CELLS = 3


class Line(NamedTuple):
    text: str
    #: Where it stands, counted from 0: a line of text, or a row of a web page.
    position: int = 0
    #: The tag that makes it a heading, such as h2 or caption.
    heading: str = ""
    #: It is part of a <pre>, so its spaces may set out columns.
    is_printed: bool = False
    #: It is in a hidden block, which may be a tab of the page, but is no part of a cell's text.
    is_hidden: bool = False


class Row(NamedTuple):
    cells: list[str]
    position: int = 0
    is_struck_out: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Table(NamedTuple):
    rows: list[Row]


Block = Line | Table


class Page(NamedTuple):
    title: str
    blocks: list[Block]

    @property
    def lines(self) -> list[Line]:
        return [block for block in self.blocks if isinstance(block, Line)]


def as_rows(blocks: list[Block] | list[Line]) -> list[Row]:
    """A line is a row of one cell."""
    rows: list[Row] = []
    for block in blocks:
        rows += block.rows if isinstance(block, Table) else [Row([block.text], block.position)]
    return rows


def as_sheet(source: Source, rows: list[Row]) -> Sheet:
    sheet = Sheet.of_rows(source, [row.cells for row in rows])
    sheet.row_at = [rows[index].position for index in sheet.positions]
    sheet.signs = {row.position: STRUCK_OUT for row in rows if row.is_struck_out}
    return sheet
