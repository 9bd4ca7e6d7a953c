"""The match cards of the English Chess Federation's league management system."""

import re

from batch.readers.cells.markdown import plain_text
from batch.readers.layouts.captions import date_in
from batch.readers.layouts.listed import ListedGame
from batch.readers.layouts.programs.values import Record, records, text

_COLOUR = re.compile(r"\(\s*([WB])\s*\)")


def is_ecf(content: object) -> bool:
    return any("hname" in board for match in records(content) for board in records(match.get("data")))


def ecf_games(matches: object) -> list[ListedGame]:
    """A penalty is a plain list among the boards, and so is no record."""
    return [
        _game(board)._replace(date=date_in(text(match, "title")))
        for match in records(matches)
        for board in records(match.get("data"))
    ]


def _game(board: Record) -> ListedGame:
    colour = _COLOUR.search(text(board, "board"))
    return ListedGame(
        home=plain_text(text(board, "hname")),
        away=plain_text(text(board, "aname")),
        result=plain_text(text(board, "result")),
        colour=colour[1] if colour else "",
        home_rating=_rating(text(board, "hrating")),
        away_rating=_rating(text(board, "arating")),
    )


def _rating(cell: str) -> str:
    """The first of the two figures in "1893 (1876)". 0000 is none."""
    return cell.partition("(")[0].strip()
