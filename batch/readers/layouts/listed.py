"""Games that were not in cells, set out as a sheet for the reader of game lists."""

from collections.abc import Sequence
from typing import NamedTuple

from batch.model.tables import Source
from batch.readers.cells.sheet import Sheet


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


def listed_sheet(
    source: Source, games: Sequence[ListedGame], title: str = "", positions: Sequence[int] | None = None
) -> Sheet:
    """A title, a header and a row for each game. `positions` are the games' own rows or lines in the file."""
    # What is given for one side, such as a rating, has a column for both.
    facts = {name: name.rpartition("_")[2] for name in ListedGame._fields}
    given = {fact for name, fact in facts.items() if any(getattr(game, name) for game in games)}
    names = [name for name, fact in facts.items() if fact in given or name in ("home", "away", "result")]
    rows = [[getattr(game, name) for name in names] for game in games]
    head = [[title], [name.replace("_", " ").capitalize() for name in names]]
    row_at = None if positions is None else [0, 0, *positions]
    sheet = Sheet(source, [*head, *rows], row_at=row_at)
    # A return game with the same result is no second telling of the first.
    sheet.layout = "games"
    return sheet
