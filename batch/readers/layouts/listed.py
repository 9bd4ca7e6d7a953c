"""Games that were not in cells, set out as a sheet for the reader of game lists."""

from collections.abc import Sequence
from typing import NamedTuple

from batch.model.results import DRAW, LOSS, WIN, parse_result
from batch.model.tables import Source
from batch.readers.cells.sheet import Sheet

#: Unlike 1-0, these can only be the first player's, whatever the colours.
_WORDS = {WIN: "win", DRAW: "draw", LOSS: "loss"}


class ListedGame(NamedTuple):
    """The fields are named as the columns of a list. `result` and `colour` are those of `home`."""

    home: str
    away: str
    result: str
    colour: str = ""
    home_rating: str = ""
    away_rating: str = ""
    home_id: str = ""
    away_id: str = ""
    event: str = ""
    section: str = ""
    date: str = ""
    round: str = ""
    remark: str = ""


def _is_used(name: str, games: Sequence[ListedGame]) -> bool:
    """Whether the field is given for some game, or the same field of the other side is."""
    names = {name, name.replace("home", "away"), name.replace("away", "home")}
    return name == "result" or any(getattr(game, each) for game in games for each in names)


def worded_result(text: str) -> str:
    """A played game's result as a word, and any other text as it is."""
    result = parse_result(text)
    return _WORDS.get(result, text) if result else text


def listed_sheet(
    source: Source, games: Sequence[ListedGame], title: str = "", positions: Sequence[int] | None = None
) -> Sheet:
    """A title, a header and a row for each game. `positions` are the games' own rows or lines in the file."""
    names = [name for name in ListedGame._fields if _is_used(name, games)]
    worded = (game._replace(result=worded_result(game.result)) for game in games)
    rows = [[getattr(game, name) for name in names] for game in worded]
    head = [[title], [name.replace("_", " ").capitalize() for name in names]]
    row_at = None if positions is None else [0, 0, *positions]
    return Sheet(source, [*head, *rows], row_at=row_at)
