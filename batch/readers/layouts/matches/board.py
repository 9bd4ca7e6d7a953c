"""What a board of a match sheet has in its cells, beyond what a list of games would."""

import re

from batch.model.names import fold
from batch.readers.layouts.matches.header import Columns, cell

#: The ECF's league system prints a second rating in brackets, and the 4NCL a title before it.
_RATING = re.compile(r"(?:[a-z]{1,2} )?([0-9]{3,4}[A-Z]?)(?: ?\([0-9A-Z ]{0,6}\))?")
_AFTER_A_NAME = re.compile(r" ?\((?:([0-9]{3,4})[A-Z]?|u/?g|unr\.?|c|capt\.?|captain)\)$", re.IGNORECASE)
_EMPTY_BOARD = re.compile(r"\bconceded\b|^a\.? ?n\.? other$", re.IGNORECASE)
_WINNING_SIDES = dict.fromkeys(("h", "home", "homewin"), "1-0") | dict.fromkeys(
    ("a", "away", "awaywin"), "0-1"
)


def names_a_side(result: str) -> bool:
    return fold(result) in _WINNING_SIDES


def rating_in(name: str) -> str:
    """The rating in brackets after a name, or a blank."""
    found = _AFTER_A_NAME.search(name)
    return (found and found[1]) or ""


def _result(text: str, columns: Columns) -> str:
    """A result may be given as the side or the team that won."""
    winners = dict(zip(map(fold, columns.teams), ("1-0", "0-1"), strict=False))
    if not columns.are_colours():
        winners = _WINNING_SIDES | winners
    return winners.get(fold(text), text)


def board_cells(row: list[str], columns: Columns) -> list[str]:
    """The board's cells, as wide as the header."""
    cells = [cell(row, column) for column in range(len(columns.titles))]
    cells = [found[1] if (found := _RATING.fullmatch(text)) else text for text in cells]
    for column in columns.names:
        cells[column] = (
            "default" if _EMPTY_BOARD.search(cells[column]) else _AFTER_A_NAME.sub("", cells[column])
        )
    cells[columns.results[0]] = _result(cells[columns.results[0]], columns)
    return cells
