"""The header of a list of games, or in its absence the columns that the cells point to."""

import re

from batch.days import UNDATED
from batch.hints import SIDE_COLUMNS, Hints
from batch.readers.cells.sheet import Sheet
from batch.readers.dates import parse_date
from batch.readers.headers import Header, stacked
from batch.readers.values import parse_rating, parse_whole
from batch.readers.vocabulary import GAME_LIST
from batch.results import Status, parse_result

SIDES = (("white", "black"), ("player", "opponent"), ("winner", "loser"))


def sides_of(header: Header) -> tuple[str, str] | None:
    for pair in SIDES:
        if all(any(side + suffix in header for suffix in ("", "_id", "_fide_id")) for side in pair):
            return pair
    return None


def _settled(header: Header, hints: Hints) -> Header | None:
    """The header with its columns given to the two sides, or None if it heads no list of games."""
    roles = header.roles
    if "opponent" in roles and "name" in roles and "player" not in roles:
        roles["player"] = roles.pop("name")
    if len(roles.get("name", roles.get("player", []))) == 2 and not sides_of(header):
        roles["player"], roles["opponent"] = ([at] for at in roles.get("name") or roles["player"])
    if not (sides := sides_of(header)):
        return None
    header.apply_letters(hints, "event")
    if "result" not in roles and len(roles.get("score", [])) == 1:
        roles["result"] = roles.pop("score")
    # A pairing list has Rtg twice, and each stands by its own player.
    ordered = sorted(sides, key=lambda side: roles.get(side, [0]))
    for role in SIDE_COLUMNS:
        columns = roles.get(role, [])
        owners = (
            ordered if len(columns) == 2 else ["player"] if len(columns) == 1 and "player" in sides else []
        )
        if role in header.switched_off:
            for side in sides:
                roles.pop(f"{side}_{role}", None)
        for side, column in zip(owners, columns, strict=False):
            roles.setdefault(f"{side}_{role}", [column])
        roles.pop(role, None)
    told = "result" in roles or "winner" in roles or f"{sides[0]}_score" in roles
    return header if told else None


def find_header(sheet: Sheet, hints: Hints) -> Header | None:
    head = sheet.head
    for row, cells in enumerate(head):
        if len(cells) < 2:
            continue
        header = Header.read(sheet, row, cells, GAME_LIST, hints, "event")
        if len(header.roles) < 2:
            continue
        # "White" over "Name" and "Rating".
        if (
            row + 1 < len(head)
            and len(Header.read(sheet, row, head[row + 1], GAME_LIST, Hints(), "event").roles) > 1
        ):
            both = Header.read(
                sheet, row + 1, stacked(cells, head[row + 1], GAME_LIST), GAME_LIST, hints, "event"
            )
            if _settled(both, hints):
                return both
        if _settled(header, hints):
            return header
    return None


def _kind(cells: list[str]) -> str:
    """What nearly all of a column's cells are."""

    def mostly(found: list[bool]) -> bool:
        return sum(found) * 5 >= len(found) * 4 > 0

    cells = [cell.strip() for cell in cells if cell.strip()]
    results = [parse_result(cell) for cell in cells]
    if mostly([bool(result) for result in results]) and any(r and r.status == Status.PLAYED for r in results):
        return "result"
    if mostly([len(c) > 5 and (parse_date(c) or parse_date(c, "mdy")) not in (None, UNDATED) for c in cells]):
        return "date"
    if mostly([bool(re.search(r"[^\W\d]", cell)) for cell in cells]):
        return "text"
    if mostly([parse_whole(cell) is not None or parse_rating(cell) is not None for cell in cells]):
        return "number"
    return "other" if cells else ""


def guess_header(sheet: Sheet, hints: Hints) -> Header | None:
    """For a list with no header: two columns of names and one of results, and perhaps dates."""
    rows = [(at, row) for at, row in enumerate(sheet.head) if sum(bool(cell.strip()) for cell in row) > 2]
    if not rows or sheet.width > 30:
        return None
    header = Header.read(sheet, rows[0][0] - 1, [], GAME_LIST, hints, "event")
    header.apply_letters(hints, "event")
    taken = {columns[0] for columns in header.roles.values()}
    kinds: dict[str, list[int]] = {}
    for column in (column for column in range(sheet.width) if column not in taken):
        kinds.setdefault(_kind([row[column] for _, row in rows if column < len(row)]), []).append(column)
    texts, roles = kinds.get("text", []), header.roles
    if not sides_of(header) and len(texts) == 2:
        names = [{row[column].strip() for _, row in rows if column < len(row)} for column in texts]
        # The same people play on both sides. In a table of names and clubs they do not.
        if names[0] & names[1] or hints.layout or all(len(side) == len(rows) for side in names):
            roles["white"], roles["black"] = [texts[0]], [texts[1]]
    for role in ("result", "date"):
        if role in kinds and role not in header.switched_off:
            roles.setdefault(role, kinds[role])
    if not _settled(header, hints) or "result" not in roles:
        return None
    # A header in words that we do not know is still no game.
    first = rows[0][1]
    if roles["result"][0] >= len(first) or re.search(r"[^\W\d]{4}", first[roles["result"][0]]):
        header.row += not parse_result("".join(first[roles["result"][0] :][:1]))
    return header
