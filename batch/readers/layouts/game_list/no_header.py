"""A list of games with no header that we know: the columns that its cells point to."""

import re

from batch.model.results import GAME_RESULT, Status, parse_result
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.game_list.header import settle, sides_of
from batch.readers.options import Hints
from batch.readers.parsing.dates import is_date
from batch.readers.parsing.headers import Header, header_key
from batch.readers.parsing.vocabulary import GAME_LIST

_WIDEST = 30


def _mostly(found: list[bool]) -> bool:
    return sum(found) * 5 >= len(found) * 4 > 0


def _cells(rows: list[list[str]], column: int) -> list[str]:
    return [row[column].strip() if column < len(row) else "" for row in rows]


def _kind(cells: list[str]) -> str:
    """What nearly all of a column's cells are: "result", "date", "text" or none of these."""
    filled = [cell for cell in cells if cell]
    if len(filled) * 2 <= len(cells) and not any(map(GAME_RESULT.fullmatch, filled)):
        return ""
    results = [parse_result(cell) for cell in filled]
    played = any(result and result.status == Status.PLAYED for result in results)
    # The first cell may be a header.
    if played and _mostly([bool(result) for result in results[not results[0] :]]):
        return "result"
    if _mostly([len(cell) > 5 and is_date(cell) for cell in filled[len(filled) > 1 :]]):
        return "date"
    return "text" if _mostly([bool(re.search(r"[^\W\d]", cell)) for cell in filled]) else ""


def _result_roles(rows: list[list[str]], columns: list[int]) -> dict[str, list[int]]:
    """Of several columns that could be results, one may be a round of 1s, or each may be a side's score."""
    whole = [at for at in columns if any(map(GAME_RESULT.fullmatch, _cells(rows, at)))]
    if len(columns) == 2 and not whole:
        scores = zip(*(_cells(rows, at) for at in columns), strict=True)
        if _mostly([bool(parse_result(f"{first}-{second}")) for first, second in scores]):
            return {"score": columns}
    return {"result": whole or columns}


def _starts_with_header(rows: list[list[str]], header: Header) -> bool:
    """A header's words are no result, and no player of the rows below."""
    columns = [at for side in sides_of(header) or () for at in header.roles.get(side, [])]
    players = {cell for at in columns for cell in _cells(rows[1:], at)}
    result = _cells(rows[:1], (header.roles.get("result") or header.roles["white_score"])[0])[0]
    is_word = bool(re.search(r"[^\W\d]{2}", result)) and not parse_result(result)
    return is_word and not any(_cells(rows[:1], at)[0] in players for at in columns)


def guess_header(sheet: Sheet, hints: Hints) -> Header | None:
    """Two columns of names and one of results, and perhaps dates."""
    full = [at for at, row in enumerate(sheet.head) if sum(bool(cell.strip()) for cell in row) > 2]
    if not full or sheet.width > _WIDEST:
        return None
    rows, header = (
        [sheet.head[at] for at in full],
        Header.read(sheet, full[0] - 1, [], GAME_LIST, hints, "event"),
    )
    if len(rows) == 1 and any(GAME_LIST.get(header_key(cell)) == "result" for cell in rows[0]):
        return None
    header.apply_letters(hints)
    roles, taken = header.roles, {columns[0] for columns in header.roles.values()}
    kinds: dict[str, list[int]] = {}
    for column in (column for column in range(sheet.width) if column not in taken):
        kinds.setdefault(_kind(_cells(rows, column)), []).append(column)
    if not sides_of(header) and len(texts := kinds.get("text", [])) == 2:
        names = [set(_cells(rows, column)) for column in texts]
        # The same people play on both sides. In a table of names and clubs they do not.
        mixed, once_each = (names[0] & names[1]) - {""}, all(len(side) == len(rows) for side in names)
        spelt_out = min(map(len, names)) > 1 and any(
            GAME_RESULT.fullmatch(cell) for row in rows for cell in row
        )
        if mixed or once_each or spelt_out or hints.layout:
            roles["white"], roles["black"] = texts[:1], texts[1:]
    if "result" in kinds and "result" not in roles and "result" not in header.switched_off:
        roles |= _result_roles(rows, kinds["result"])
    if "date" in kinds and "date" not in header.switched_off:
        roles.setdefault("date", kinds["date"])
    if not settle(header, hints) or not ("result" in roles or "white_score" in roles):
        return None
    if not _starts_with_header(rows, header):
        return header
    header.row += 1
    told = hints.layout or hints.columns
    # Under a header, a doubtful table is a start list or standings.
    return header if told or not (_contradicts(rows[0], header) or is_doubtful(header)) else None


def _contradicts(titles: list[str], header: Header) -> bool:
    """Whether a word that we do know, such as "Black score", heads a column that was taken for another."""
    known = {at: GAME_LIST.get(header_key(title), "") for at, title in enumerate(titles)}
    return any(
        known.get(at, "").startswith(("white", "black")) and known[at] != role
        for role, (at, *_) in header.roles.items()
    )


def is_doubtful(header: Header) -> bool:
    """Whether the two columns of names could as well be names and clubs, since nobody is in both."""
    if not all(role in header for role in ("white", "black", "result")):
        return False
    rows = header.sheet.head[header.row + 1 :]
    white, black, results = (_cells(rows, header.roles[role][0]) for role in ("white", "black", "result"))
    names = [name for name in white + black if name]
    one_round = len(set(names)) == len(names) and any(map(GAME_RESULT.fullmatch, results))
    return not one_round and not (set(white) & set(black)) - {""}
