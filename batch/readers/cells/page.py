"""What a web page or a Markdown file is made of: lines of text, and tables."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Line(NamedTuple):
    text: str
    #: Where it stands, counted from 0: a line of Markdown, or a row of a web page.
    position: int = 0
    is_heading: bool = False
    #: It is part of a <pre>, so its spaces may set out columns.
    is_printed: bool = False
    #: From 1 to 6 for a heading that has a level, as a table's caption has not.
    level: int = 0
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

#: Two players and a result need this many cells in a row. A narrower table is a menu or a list of facts.
FEWEST_CELLS = 3


@dataclass
class Page:
    title: str = ""
    blocks: list[Block] = field(default_factory=list)
