"""The header of a list of games, and which side each of its columns belongs to."""

import re
from functools import lru_cache, partial

from batch.model.results import parse_result
from batch.readers.cells.sheet import Sheet
from batch.readers.options import SIDE_COLUMNS, Hints
from batch.readers.parsing.dates import is_date
from batch.readers.parsing.headers import Header, cell_at, gist, header_key, stacked
from batch.readers.parsing.values import parse_points
from batch.readers.parsing.vocabulary import GAME_LIST

# The roles of the two columns of players. Results are the first one's.
BY_COLOUR = ("white", "black")
BY_PLAYER = ("player", "opponent")
BY_WINNER = ("winner", "loser")

#: These head other things than dates as well: a weekday, a count or a yes.
_PERHAPS_DATES = ("day", "played", "data")
_FIGURE = re.compile("[WDL]?[0-9][0-9.,]*½?")


@lru_cache(maxsize=8192)
def role_of(title: str) -> str:
    """The role of a column under this title, or a blank."""
    return GAME_LIST.get(header_key(title)) or GAME_LIST.get(gist(title), "")


def player_columns(header: Header) -> dict[str, int]:
    """The two sides, each with the column that says who played. It is empty if the header lacks one."""
    for sides in (BY_COLOUR, BY_PLAYER, BY_WINNER):
        first, second = (header.get(side, f"{side}_id", f"{side}_fide_id") for side in sides)
        if first is not None and second is not None:
            return dict(zip(sides, (first, second), strict=True))
    return {}


def _share_out(header: Header, sides: tuple[str, ...]) -> None:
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
            if left_to_right[1] in header_key(header.title(columns[0])):
                columns.reverse()  # as in "Black ECF, White ECF"
            for side, column in zip(left_to_right, columns, strict=True):
                roles.setdefault(f"{side}_{role}", [column])
        elif len(columns) == 1 and sides == BY_PLAYER:
            roles.setdefault(f"player_{role}", columns)


def _holds_dates(header: Header, column: int) -> bool:
    cells = (cell_at(row, column) for row in header.sheet.head[header.row + 1 :])
    return header_key(header.title(column)) not in _PERHAPS_DATES or any(map(is_date, cells))


def _drop_points_so_far(header: Header, roles: list[str]) -> None:
    """Two columns of points are no results if most of their rows do not share one point."""
    if not all(role in header for role in roles):
        return
    rows = header.sheet.head[header.row + 1 :]
    pairs = [[parse_points(cell_at(row, header.get(role))) or 0 for role in roles] for row in rows]
    totals = [total for total in map(sum, pairs) if total > 0]
    if totals.count(1) * 2 < len(totals):
        for role in roles:
            del header.roles[role]


def settle(header: Header, hints: Hints) -> bool:
    """Give the header's columns to the two sides. False if it heads no list of games."""
    roles = header.roles
    # Name is the player beside Opponent, and two of them are the two sides.
    if "opponent" in roles and "name" in roles and "player" not in roles:
        roles["player"] = roles.pop("name")
    names = roles.get("name") or roles.get("player", [])
    if len(names) == 2 and not player_columns(header):
        roles.update(player=names[:1], opponent=names[1:])
    if player_columns(header):
        header.apply_letters(hints)
    sides = tuple(player_columns(header))
    # A crosstable may have an opponent and a result under each round.
    opponents_of_a_row = len(header.roles.get("opponent", []))
    if not sides or opponents_of_a_row > max(len(header.roles.get("player", [])), 1):
        return False
    if sides == BY_PLAYER and "white" in header and "colour" not in header:
        header.roles["colour"] = header.roles.pop("white")
    _share_out(header, sides)
    if "winner" in header:
        _drop_points_so_far(header, [f"{side}_score" for side in sides])
    if dates := [column for column in header.roles.pop("date", []) if _holds_dates(header, column)]:
        header.roles["date"] = dates
    return header.get("result", f"{sides[0]}_score", "winner") is not None


def _is_lower_header(header: Header, cells: list[str]) -> bool:
    """A first game may hold a W and a B, or a Mr White, but has a result, a figure or few words of ours."""
    player, result = (cell_at(cells, header.get(*roles)) for roles in (("white", "player"), ("result",)))
    if player and not role_of(player) and result and parse_result(result):
        return False
    keys = [header_key(cell) for cell in cells if cell]
    return sum(len(key) > 1 and key in GAME_LIST for key in keys) > 1 and not any(
        key[:1].isdigit() for key in keys
    )


def worded_rows(sheet: Sheet) -> list[int]:
    """The rows that could head games. A crosstable's start with a number, and end with W12 or a total."""
    rows = ((row, sheet.head[row]) for row in sheet.possible_headers)
    return [row for row, cells in rows if cells and not (cells[0].isdigit() and _FIGURE.fullmatch(cells[-1]))]


def find_header(sheet: Sheet, hints: Hints) -> Header | None:
    for row in worded_rows(sheet):
        cells = sheet.head[row]
        if not hints.columns and sum(map(bool, map(role_of, cells))) < 2:
            continue
        header = Header.read(sheet, row, cells, GAME_LIST, hints, "event")
        if sum(map(len, header.roles.values())) < 2:
            continue
        # "White" may stand over "Name" and "Rating".
        for below in filter(partial(_is_lower_header, header), sheet.head[row + 1 : row + 2]):
            both = Header.read(sheet, row + 1, stacked(cells, below, GAME_LIST), GAME_LIST, hints, "event")
            if settle(both, hints):
                return both
        if settle(header, hints):
            return header
    return None
