"""A list of games whose columns are lined up with spaces."""

import re

from batch.model.results import GAME_RESULT
from batch.readers.cells.page import FEWEST_CELLS
from batch.readers.parsing.headers import header_key
from batch.readers.parsing.vocabulary import GAME_LIST

_LONGEST_LINE = 300
#: A single space may stand within a name or a result.
_CELL = re.compile(r"\S+(?: \S+)*")


def heads_pairings(line: str) -> bool:
    """Whether it has both sides and the result, with only spaces between the titles."""
    if len(line) > _LONGEST_LINE or "  " not in line or re.search("[\t;,|]", line):
        return False
    roles = {GAME_LIST.get(header_key(title)) for title in _CELL.findall(line)}
    return {"white", "black", "result"} <= roles or {"player", "opponent", "result"} <= roles


def _under(titles: list[re.Match[str]], cells: list[re.Match[str]]) -> list[str]:
    """A row that lacks some cells has each of the others under the title that it overlaps most."""
    row = [""] * len(titles)
    for cell in cells:
        overlaps = [min(title.end(), cell.end()) - max(title.start(), cell.start()) for title in titles]
        column = overlaps.index(max(overlaps))
        row[column] = f"{row[column]} {cell[0]}".strip()
    return row


def pairing_rows(lines: list[str]) -> list[list[str]] | None:
    """A row for each line, or None if a result shares its cell, as it does where the lines were typed."""
    rows = []
    titles: list[re.Match[str]] = []
    for line in lines:
        cells = list(_CELL.finditer(line))
        if heads_pairings(line):
            titles = cells
        if not titles or len(cells) < FEWEST_CELLS or len(line) > _LONGEST_LINE:
            row = [line.strip()]
        else:
            row = [cell[0] for cell in cells] if len(cells) == len(titles) else _under(titles, cells)
        if GAME_RESULT.search(line) and not any(GAME_RESULT.match(text) for text in row):
            return None
        rows.append(row)
    return rows
