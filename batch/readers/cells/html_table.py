"""A table of a web page, from its tags to rows of text. A table that only arranges the page is undone."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from batch.model.results import GAME_RESULT
from batch.readers.cells import vega
from batch.readers.cells.page import FEWEST_CELLS, Block, Line, Row, Table
from batch.readers.parsing.headers import header_key
from batch.readers.parsing.vocabulary import GAME_LIST

#: So that a small page cannot make a huge sheet: the last column that a cell spans, and the letters repeated.
_MOST_SPANNED = 100
#: A table with other tables or headings in it holds data only if it has this many full rows.
_FEWEST_ROWS = 3


@dataclass(slots=True)
class Cell:
    blocks: list[Block] = field(default_factory=list)
    columns: int = 1
    rows: int = 1
    boxes: vega.Boxes = field(default_factory=dict)
    is_struck_out: bool = False
    #: One that the page shows only when it is asked to.
    hidden_result: str = ""

    @property
    def lines(self) -> list[Line]:
        return [block for block in self.blocks if isinstance(block, Line)]

    @property
    def text(self) -> str:
        shown = " ".join(line.text for line in self.lines if not line.is_hidden)
        return (vega.cell_text(self.boxes, shown) if self.boxes else shown) or self.hidden_result


def _span(text: str) -> int:
    number = re.match(r"\s*([0-9]{1,5})(?![0-9])", text)
    return int(number[1]) if number else 1


class OpenTable:
    """Takes the tags within a table. A row or a cell ends where the next starts, closed or not."""

    def __init__(self) -> None:
        self.rows: list[list[Cell]] = []
        self.cell: Cell | None = None
        self._is_row_open = False
        #: The first row of the open thead, tbody or tfoot.
        self._group_start = 0
        #: What stands in no cell: a caption before the rows, or what follows a table that was never closed.
        self._before: list[Block] = []
        self._after: list[Block] = []

    @property
    def blocks(self) -> list[Block]:
        """Where the next line or table belongs."""
        return self.cell.blocks if self.cell else self._after if self.rows else self._before

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag == "tr":
            self.end(tag)
        elif tag in ("td", "th"):
            self.cell = Cell([], _span(attributes.get("colspan", "")), _span(attributes.get("rowspan", "")))
            if not self._is_row_open:
                self.rows.append([])
            self.rows[-1].append(self.cell)
            self._is_row_open = True

    def end(self, tag: str) -> None:
        if tag in ("tr", "td", "th"):
            self.cell = None
            self._is_row_open &= tag != "tr"
        elif tag in ("thead", "tbody", "tfoot"):
            # No cell reaches past its group of rows, and a rowspan of 0 reaches to its end.
            for left, row in enumerate(reversed(self.rows[self._group_start :]), 1):
                for cell in row:
                    cell.rows = min(cell.rows or left, left)
            self._group_start = len(self.rows)

    def finished(self) -> list[Block]:
        """The table, after the captions in its first rows and before the tables within it."""
        self.end("tbody")
        if not _holds_data(self.rows):
            return [*self._before, *(block for row in self.rows for block in _undone(row)), *self._after]
        first = next(index for index, row in enumerate(self.rows) if len(row) > 1)
        captions = [
            block._replace(heading=block.heading or "caption") if isinstance(block, Line) else block
            for block in _blocks(self.rows[:first])
        ]
        inner = [block for block in _blocks(self.rows[first:]) if isinstance(block, Table)]
        return [*self._before, *captions, Table(_rows(self.rows[first:])), *inner, *self._after]


def _blocks(rows: list[list[Cell]]) -> list[Block]:
    return [block for row in rows for cell in row for block in cell.blocks]


def _holds_data(rows: list[list[Cell]]) -> bool:
    full_rows = sum(sum(bool(cell.blocks) for cell in row) >= FEWEST_CELLS for row in rows)
    is_frame = any(isinstance(block, Table) or block.heading or block.is_printed for block in _blocks(rows))
    return full_rows >= (_FEWEST_ROWS if is_frame else 1)


def _undone(row: list[Cell]) -> list[Block]:
    """What the row holds. A label and its value, in two cells, become `Label : value`."""
    blocks = _blocks([row])
    texts = [cell.text for cell in row if len(cell.blocks) == len(cell.lines) == 1]
    return [Line(f"{texts[0].rstrip(': ')} : {texts[1]}")] if len(texts) == len(blocks) == 2 else blocks


def _heads_games(cells: list[Cell]) -> bool:
    """Whether the row is the header of a list with one game to a row."""
    roles = [GAME_LIST.get(header_key(cell.text)) for cell in cells if len(cell.text) > 1]
    return sum(role in ("black", "opponent", "loser") for role in roles) == 1


def _placed(rows: list[list[Cell]]) -> Iterator[list[Cell]]:
    """The cells in their columns, with a blank one wherever another spans, as in a workbook.

    A row with a game of its own has instead the cells that reach down into it, such as a date or a player.
    """
    blank = Cell()
    free_from_row: dict[int, int] = {}
    from_above: dict[int, Cell] = {}
    header = next((number for number, cells in enumerate(rows[:_FEWEST_ROWS]) if _heads_games(cells)), -1)
    for number, cells in enumerate(rows):
        row: list[Cell] = []
        has_result = bool(from_above) and any(GAME_RESULT.fullmatch(cell.text) for cell in cells)
        is_game = has_result or (header >= 0 and len(cells) > 1)
        # The last one takes in the cells that reach down at the end of the row.
        for cell in (*cells, None):
            while free_from_row.get(len(row), 0) > number:
                row.append(from_above[len(row)] if is_game else blank)
            if cell is None:
                break
            spanned = range(len(row), min(len(row) + (cell.columns or 1), _MOST_SPANNED))
            for column in spanned if cell.rows > 1 else ():
                free_from_row[column] = number + cell.rows
                is_repeated = column == len(row) and number > header
                from_above[column] = Cell([Line(cell.text[:_MOST_SPANNED])]) if is_repeated else blank
            row += [cell, *[blank] * (len(spanned) - 1)]
        yield from _row_for_each_game(row)


def _row_for_each_game(row: list[Cell]) -> list[list[Cell]]:
    """The row, or a row for each line if its cells hold several games, one under another."""
    stacked = [cell for cell in row if len(cell.blocks) > 1]
    sizes = {len(cell.lines) for cell in stacked}
    results = (GAME_RESULT.fullmatch(line.text) for cell in stacked for line in cell.lines)
    if len(stacked) < FEWEST_CELLS or len(sizes) > 1 or not any(results):
        return [row]
    return [
        [replace(cell, blocks=[cell.lines[line]]) if len(cell.blocks) > 1 else cell for cell in row]
        for line in range(sizes.pop())
    ]


def _rows(cells: list[list[Cell]]) -> list[Row]:
    """The rows as text. The ratings in Vega's player boxes get a column beside the names."""
    placed = list(_placed(cells))
    boxed = {column for row in placed for column, cell in enumerate(row) if vega.is_player(cell.boxes)}
    rows = []
    for row in placed:
        texts = [cell.text for cell in row]
        is_header = bool(boxed) and not any(vega.is_player(cell.boxes) for cell in row)
        for column in sorted(boxed.intersection(range(len(row))), reverse=True):
            rating = "Rating" if is_header and texts[column] else vega.rating(row[column].boxes)
            texts.insert(column + 1, rating)
        rows.append(Row(texts, is_struck_out=any(cell.is_struck_out for cell in row)))
    # A page that a spreadsheet has saved may show the letters of its columns and the numbers of its rows.
    body = [row for row in rows[1:] if row.filled]
    has_letters = not rows[0].cells[0] and rows[0].filled[:3] == ["A", "B", "C"]
    if has_letters and body and all(row.cells[0].isdecimal() for row in body):
        return [row._replace(cells=row.cells[1:]) for row in body]
    return rows
