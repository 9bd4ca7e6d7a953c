"""A table of a web page, from its cells to rows of text. A table that only arranges the page is undone."""

from dataclasses import dataclass, field, replace

from batch.model.findings import column_letters
from batch.model.results import GAME_RESULT
from batch.readers.cells.page import FEWEST_CELLS, Block, Line, Row, Table
from batch.readers.cells.vega import bare_name, player_box, round_text
from batch.readers.parsing.headers import header_key
from batch.readers.parsing.vocabulary import GAME_LIST

#: A cell spans no further than this column, so that a small page cannot make a huge sheet.
_LAST_SPANNED_COLUMN = 100
_LONGEST_REPEATED = 100
#: A table with other tables or headings in it holds data only if it has this many full rows.
_FEWEST_ROWS = 3


@dataclass(slots=True)
class Cell:
    columns: int = 1
    rows: int = 1
    blocks: list[Block] = field(default_factory=list)
    #: The pieces of text in the elements of each class.
    boxes: dict[str, list[str]] = field(default_factory=dict)
    is_struck_out: bool = False
    #: One that the page shows only when it is asked to.
    hidden_result: str = ""

    @property
    def lines(self) -> list[Line]:
        return [block for block in self.blocks if isinstance(block, Line)]

    @property
    def text(self) -> str:
        if player := player_box(self.boxes):
            return player.name
        shown = " ".join(line.text for line in self.lines if not line.is_hidden)
        return round_text(self.boxes) or bare_name(self.boxes, shown) or self.hidden_result


def _heads_games(cells: list[Cell]) -> bool:
    """Whether the row is the header of a list with one game to a row."""
    roles = [GAME_LIST.get(header_key(cell.text)) for cell in cells if len(cell.text) > 1]
    return sum(role in ("black", "opponent", "loser") for role in roles) == 1


def _placed(rows: list[list[Cell]]) -> list[list[Cell]]:
    """The cells in their columns, with a blank one wherever another spans, as in a workbook.

    A row with a game of its own has instead the cells that reach down into it, such as a date or a player.
    """
    blank = Cell()
    free_from_row: dict[int, int] = {}
    from_above: dict[int, Cell] = {}
    placed = []
    header = next((number for number, cells in enumerate(rows[:_FEWEST_ROWS]) if _heads_games(cells)), None)
    for number, cells in enumerate(rows):
        row: list[Cell] = []
        has_result = bool(from_above) and any(GAME_RESULT.fullmatch(cell.text) for cell in cells)
        is_game = has_result or (header is not None and len(cells) > 1)
        # The last one takes in the cells that reach down at the end of the row.
        for cell in (*cells, None):
            while free_from_row.get(len(row), 0) > number:
                row.append(from_above[len(row)] if is_game else blank)
            if cell is None:
                break
            spanned = range(len(row), min(len(row) + cell.columns, _LAST_SPANNED_COLUMN))
            if cell.rows > 1:
                free_from_row.update(dict.fromkeys(spanned, number + cell.rows))
                from_above.update(dict.fromkeys(spanned, blank))
                if header is None or number > header:
                    from_above[len(row)] = Cell(blocks=[Line(cell.text[:_LONGEST_REPEATED])])
            row += [cell, *[blank] * (len(spanned) - 1)]
        placed.append(row)
    return placed


def _row_for_each_game(row: list[Cell]) -> list[list[Cell]]:
    """The row, or a row for each line if its cells hold several games, one under another."""
    stacked = [cell for cell in row if len(cell.blocks) > 1]
    sizes = {len(cell.lines) for cell in stacked}
    if len(stacked) < FEWEST_CELLS or len(sizes) > 1:
        return [row]
    if not any(GAME_RESULT.fullmatch(line.text) for cell in stacked for line in cell.lines):
        return [row]
    return [
        [replace(cell, blocks=[cell.blocks[line]]) if len(cell.blocks) > 1 else cell for cell in row]
        for line in range(sizes.pop())
    ]


def _without_sheet_labels(rows: list[Row]) -> list[Row]:
    """A page that a spreadsheet has saved may show the letters of its columns and the numbers of its rows."""
    corner, *letters = rows[0].cells
    body = [row for row in rows[1:] if row.filled]
    has_letters = not corner and list(filter(None, letters))[:3] == list(map(column_letters, range(3)))
    if has_letters and body and all(row.cells[0].isdecimal() for row in body):
        return [row._replace(cells=row.cells[1:]) for row in body]
    return rows


def _rows(rows: list[list[Cell]]) -> list[Row]:
    """The rows as text. The ratings in Vega's player boxes get a column beside the names."""
    placed = [line for row in _placed(rows) for line in _row_for_each_game(row)]
    boxed = {column for row in placed for column, cell in enumerate(row) if player_box(cell.boxes)}
    result: list[Row] = []
    for row in placed:
        texts = []
        is_header = not result or not any(player_box(cell.boxes) for cell in row)
        for column, cell in enumerate(row):
            texts.append(cell.text)
            if column in boxed and (player := player_box(cell.boxes)):
                texts.append(player.rating)
            elif column in boxed:
                texts.append("Rating" if is_header and cell.text else "")
        result.append(Row(texts, is_struck_out=any(cell.is_struck_out for cell in row)))
    return result


def _holds_data(rows: list[list[Cell]]) -> bool:
    full_rows = sum(sum(bool(cell.blocks) for cell in row) >= FEWEST_CELLS for row in rows)
    blocks = (block for row in rows for cell in row for block in cell.blocks)
    is_frame = any(isinstance(block, Table) or block.is_heading or block.is_printed for block in blocks)
    return full_rows >= (_FEWEST_ROWS if is_frame else 1)


def _undone(row: list[Cell]) -> list[Block]:
    """What the row holds. A label and its value, in two cells, become `Label : value`."""
    blocks = [block for cell in row for block in cell.blocks]
    texts = [cell.text for cell in row if len(cell.blocks) == len(cell.lines) == 1]
    if len(texts) == len(blocks) == 2:
        return [Line(f"{texts[0].rstrip(': ')} : {texts[1]}")]
    return blocks


def table_blocks(rows: list[list[Cell]]) -> list[Block]:
    """The table, after the captions in its first rows and before the tables within it."""
    if not _holds_data(rows):
        return [block for row in rows for block in _undone(row)]
    first = next(index for index, row in enumerate(rows) if len(row) > 1)
    captions = [block for row in rows[:first] for cell in row for block in cell.blocks]
    headings = [block._replace(is_heading=True) if isinstance(block, Line) else block for block in captions]
    body = rows[first:]
    inner = [block for row in body for cell in row for block in cell.blocks if isinstance(block, Table)]
    return [*headings, Table(_without_sheet_labels(_rows(body))), *inner]
