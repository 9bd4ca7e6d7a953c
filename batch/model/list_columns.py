"""The columns of a rating list. A row here is all that a column needs to be read, kept and written."""

from enum import Enum, auto
from typing import NamedTuple

HIGHEST_K = 800
HIGHEST_RD = 5000
HIGHEST_VOLATILITY = 10


class Kept(Enum):
    """Where a `RatingList` keeps a column."""

    IDENTITY = auto()  # in its `Identities`
    STATE = auto()  # in its `RatingState`, which the rules move on
    AS_TYPED = auto()  # among the user's own columns: it is read, and written back as it came


class Cell(Enum):
    """What a column's cells hold."""

    TEXT = auto()
    DATE = auto()
    RATING = auto()
    COUNT = auto()
    NUMBER = auto()  # within the column's limits
    YES_OR_NO = auto()
    HISTORY = auto()
    POOL = auto()


class Affects(Enum):
    """What can change when a player's value does. `book diff` follows a `set` decision by it."""

    NOTHING = auto()
    IDENTITY = auto()  # which games are the player's
    OWN_RATING = auto()
    OPPONENTS = auto()  # the player's rating, and what opponents are rated against
    AGE = auto()  # the player's rating, under rules that look at age


class ListColumn(NamedTuple):
    name: str
    kept: Kept
    cell: Cell = Cell.TEXT
    affects: Affects = Affects.NOTHING
    limits: tuple[float, float] = (0, 0)
    #: It is written to every list.
    always: bool = False
    #: A club may well use the word for something else, so it is ours only under rules that need it.
    only_by_rules: bool = False


def _for_some_rules(
    name: str, cell: Cell, affects: Affects, limits: tuple[float, float] = (0, 0)
) -> ListColumn:
    return ListColumn(name, Kept.STATE, cell, affects, limits, only_by_rules=True)


#: In the order in which a list is written. A new column goes after the old ones.
_ROWS = (
    ListColumn("id", Kept.IDENTITY, affects=Affects.IDENTITY, always=True),
    ListColumn("fide_id", Kept.IDENTITY, affects=Affects.IDENTITY),
    ListColumn("name", Kept.IDENTITY, affects=Affects.IDENTITY, always=True),
    ListColumn("rating", Kept.STATE, Cell.RATING, Affects.OPPONENTS, always=True),
    ListColumn("games", Kept.STATE, Cell.COUNT, Affects.OWN_RATING),
    ListColumn("k", Kept.STATE, Cell.NUMBER, Affects.OWN_RATING, (0.01, HIGHEST_K)),
    _for_some_rules("rd", Cell.NUMBER, Affects.OPPONENTS, (0.01, HIGHEST_RD)),
    _for_some_rules("volatility", Cell.NUMBER, Affects.OWN_RATING, (0.000001, HIGHEST_VOLATILITY)),
    ListColumn("peak", Kept.STATE, Cell.RATING, Affects.OWN_RATING),
    ListColumn("floor", Kept.STATE, Cell.RATING, Affects.OWN_RATING),
    ListColumn("start_rating", Kept.STATE, Cell.RATING, Affects.OPPONENTS),
    ListColumn("standard_rating", Kept.STATE, Cell.RATING, Affects.OPPONENTS),
    _for_some_rules("history", Cell.HISTORY, Affects.OWN_RATING),
    _for_some_rules("wins", Cell.COUNT, Affects.OWN_RATING),
    _for_some_rules("draws", Cell.COUNT, Affects.OWN_RATING),
    _for_some_rules("events", Cell.COUNT, Affects.OWN_RATING),
    _for_some_rules("pool", Cell.POOL, Affects.OWN_RATING),
    ListColumn("guest", Kept.STATE, Cell.YES_OR_NO, Affects.OPPONENTS),
    ListColumn("aliases", Kept.IDENTITY, affects=Affects.IDENTITY),
    ListColumn("last_played", Kept.IDENTITY, Cell.DATE, always=True),
    ListColumn("last_event", Kept.IDENTITY, always=True),
    ListColumn("club", Kept.AS_TYPED, affects=Affects.IDENTITY),
    ListColumn("sex", Kept.AS_TYPED),
    ListColumn("federation", Kept.AS_TYPED),
    ListColumn("fide_rating", Kept.AS_TYPED),
    ListColumn("category", Kept.AS_TYPED),
    ListColumn("birth_year", Kept.AS_TYPED, affects=Affects.AGE),
    ListColumn("birth_date", Kept.AS_TYPED, affects=Affects.AGE),
    ListColumn("first_name", Kept.AS_TYPED),
    ListColumn("last_name", Kept.AS_TYPED),
    ListColumn("unlisted", Kept.AS_TYPED, Cell.YES_OR_NO),
)

LIST_COLUMNS = {column.name: column for column in _ROWS}
STATE_COLUMNS = {column.name: column for column in _ROWS if column.kept is Kept.STATE}
AS_TYPED = tuple(column.name for column in _ROWS if column.kept is Kept.AS_TYPED)
