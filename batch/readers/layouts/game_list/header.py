"""The header of a list of games, and which side each of its columns belongs to."""

from functools import lru_cache
from typing import NamedTuple

from batch.readers.cells.sheet import Sheet
from batch.readers.options import SIDE_COLUMNS, Hints
from batch.readers.parsing.dates import is_date
from batch.readers.parsing.headers import Header, cell_at, header_key, stacked
from batch.readers.parsing.vocabulary import GAME_LIST


class Sides(NamedTuple):
    """The roles of the two columns of players. Results are the first one's."""

    first: str
    second: str


BY_COLOUR = Sides("white", "black")
BY_PLAYER = Sides("player", "opponent")
BY_WINNER = Sides("winner", "loser")

#: These head other things than dates as well: a weekday, a count or a yes.
_PERHAPS_DATES = ("day", "played", "data")


def player_column(header: Header, side: str) -> int | None:
    """The column that says who played on this side."""
    return header.get(side, f"{side}_id", f"{side}_fide_id")


def sides_of(header: Header) -> Sides | None:
    for sides in (BY_COLOUR, BY_PLAYER, BY_WINNER):
        if all(player_column(header, side) is not None for side in sides):
            return sides
    return None


def _name_the_sides(header: Header) -> None:
    """`Name` is the player beside `Opponent`, and two of them are the two sides."""
    roles = header.roles
    if "opponent" in roles and "name" in roles and "player" not in roles:
        roles["player"] = roles.pop("name")
    names = roles.get("name") or roles.get("player", [])
    if len(names) == 2 and not sides_of(header):
        roles["player"] = names[:1]
        roles["opponent"] = names[1:]


def _share_out(header: Header, sides: Sides) -> None:
    """Give each side its own columns. A pairing list has Rtg twice, and each stands by its player."""
    roles = header.roles
    if len(roles.get("result", [])) == 2 and "score" not in roles:
        roles["score"] = roles.pop("result")
    elif "result" not in roles and len(roles.get("score", [])) == 1:
        roles["result"] = roles.pop("score")
    left_to_right = sorted(sides, key=lambda side: roles.get(side, [0]))
    for role in SIDE_COLUMNS:
        columns = roles.pop(role, [])
        if role in header.switched_off:
            for side in sides:
                roles.pop(f"{side}_{role}", None)
        if len(columns) == 2:
            for side, column in zip(left_to_right, columns, strict=True):
                roles.setdefault(f"{side}_{role}", [column])
        elif len(columns) == 1 and sides == BY_PLAYER:
            roles.setdefault(f"player_{role}", columns)


def _drop_false_dates(header: Header) -> None:
    below = header.sheet.head[header.row + 1 :]

    def holds_dates(column: int) -> bool:
        is_doubtful = header_key(header.title(column)) in _PERHAPS_DATES
        return not is_doubtful or any(is_date(cell_at(row, column)) for row in below)

    if columns := list(filter(holds_dates, header.roles.pop("date", []))):
        header.roles["date"] = columns


def settle(header: Header, hints: Hints) -> bool:
    """Give the header's columns to the two sides. False if it heads no list of games."""
    _name_the_sides(header)
    if sides_of(header):
        header.apply_letters(hints)
    sides = sides_of(header)
    # A crosstable may have an opponent and a result under each round.
    opponents_of_a_row = len(header.roles.get("opponent", []))
    if not sides or opponents_of_a_row > max(len(header.roles.get("player", [])), 1):
        return False
    _share_out(header, sides)
    _drop_false_dates(header)
    return result_column(header, sides) is not None


def result_column(header: Header, sides: Sides) -> int | None:
    return header.get("result", f"{sides.first}_score", "winner")


def _is_lower_header(cells: list[str]) -> bool:
    """Whether a row goes on with the header.

    A first game may hold a W and a B, or a Mr White, but it has a figure or few words of ours.
    """
    keys = [header_key(cell) for cell in cells if cell]
    roles = {GAME_LIST[key] for key in keys if len(key) > 1 and key in GAME_LIST}
    return len(roles) > 1 and not any(key[:1].isdigit() for key in keys)


@lru_cache(maxsize=8192)
def _may_name_a_column(cell: str) -> bool:
    """A quick look, which spares every row of a crosstable being read as a header."""
    return "(" in cell or header_key(cell) in GAME_LIST


def find_header(sheet: Sheet, hints: Hints) -> Header | None:
    head = sheet.head
    for row in sheet.possible_headers:
        cells = head[row]
        if not hints.columns and sum(map(_may_name_a_column, cells)) < 2:
            continue
        header = Header.read(sheet, row, cells, GAME_LIST, hints, "event")
        if sum(map(len, header.roles.values())) < 2:
            continue
        # "White" may stand over "Name" and "Rating".
        below = head[row + 1] if row + 1 < len(head) else []
        if _is_lower_header(below):
            both = Header.read(sheet, row + 1, stacked(cells, below, GAME_LIST), GAME_LIST, hints, "event")
            if settle(both, hints):
                return both
        if settle(header, hints):
            return header
    return None
