"""A list of games with no header that we know: the columns that its cells point to."""

import re
from collections import defaultdict

from batch.model.results import GAME_RESULT, Status, parse_result
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.game_list.header import settle, sides_of
from batch.readers.options import Hints
from batch.readers.parsing.dates import is_date
from batch.readers.parsing.headers import Header, cell_at, header_key
from batch.readers.parsing.vocabulary import GAME_LIST

_MOST_COLUMNS = 30
#: A column is of a kind if this share of its filled cells are.
_NEARLY_ALL = 0.8

Rows = list[list[str]]


def _nearly_all(answers: list[bool]) -> bool:
    return bool(answers) and sum(answers) / len(answers) >= _NEARLY_ALL


def _cells(rows: Rows, column: int) -> list[str]:
    return [cell_at(row, column) for row in rows]


def _are_results(cells: list[str]) -> bool:
    results = [parse_result(cell) for cell in cells]
    if not any(result and result.status == Status.PLAYED for result in results):
        return False
    below_header = results if results[0] else results[1:]
    return _nearly_all([result is not None for result in below_header])


def _kind(cells: list[str]) -> str:
    """What nearly all of a column's cells are: "result", "date", "text" or none of these."""
    filled = [cell for cell in cells if cell]
    if len(filled) * 2 <= len(cells) and not any(map(GAME_RESULT.fullmatch, filled)):
        return ""
    if _are_results(filled):
        return "result"
    # The first cell may be a header.
    if _nearly_all([len(cell) > 5 and is_date(cell) for cell in filled[1:] or filled]):
        return "date"
    return "text" if _nearly_all([bool(re.search(r"[^\W\d]", cell)) for cell in filled]) else ""


def _result_roles(rows: Rows, columns: list[int]) -> dict[str, list[int]]:
    """Of several columns that could be results, one may be a round of 1s, or each may be a side's score."""
    spelt_out = [column for column in columns if any(map(GAME_RESULT.fullmatch, _cells(rows, column)))]
    if len(columns) == 2 and not spelt_out:
        scores = zip(_cells(rows, columns[0]), _cells(rows, columns[1]), strict=True)
        if _nearly_all([bool(parse_result(f"{first}-{second}")) for first, second in scores]):
            return {"score": columns}
    return {"result": spelt_out or columns}


def _are_players(rows: Rows, columns: list[int]) -> bool:
    """Whether two columns of text are both of players, rather than of names and clubs."""
    first, second = (set(_cells(rows, column)) for column in columns)
    someone_is_in_both = bool((first & second) - {""})
    nobody_repeats = len(first) == len(second) == len(rows)
    both_vary = len(first) > 1 and len(second) > 1
    has_results = any(GAME_RESULT.fullmatch(cell) for row in rows for cell in row)
    return someone_is_in_both or nobody_repeats or (both_vary and has_results)


def _guess_roles(header: Header, rows: Rows, hints: Hints) -> None:
    columns_of = defaultdict(list)
    for column in header.unused_columns():
        columns_of[_kind(_cells(rows, column))].append(column)
    texts = columns_of["text"]
    if not sides_of(header) and len(texts) == 2 and (hints.layout or _are_players(rows, texts)):
        header.roles["white"] = texts[:1]
        header.roles["black"] = texts[1:]
    if columns_of["result"] and "result" not in header and "result" not in header.switched_off:
        header.roles |= _result_roles(rows, columns_of["result"])
    if columns_of["date"] and "date" not in header.switched_off:
        header.roles.setdefault("date", columns_of["date"])


def _starts_with_header(rows: Rows, header: Header) -> bool:
    """Whether the first row has a word for its result, and no player of the rows below."""
    columns = [column for side in sides_of(header) or () for column in header.roles.get(side, [])]
    players = {cell for column in columns for cell in _cells(rows[1:], column)}
    result = cell_at(rows[0], header.get("result", "white_score"))
    is_word = bool(re.search(r"[^\W\d]{2}", result)) and not parse_result(result)
    return is_word and not any(cell_at(rows[0], column) in players for column in columns)


def guess_header(sheet: Sheet, hints: Hints) -> Header | None:
    """A header for two columns of names and one of results, and perhaps one of dates."""
    full_rows = [row for row, cells in enumerate(sheet.head) if sum(bool(cell.strip()) for cell in cells) > 2]
    if not full_rows or sheet.width > _MOST_COLUMNS:
        return None
    rows = [sheet.head[row] for row in full_rows]
    if len(rows) == 1 and any(GAME_LIST.get(header_key(cell)) == "result" for cell in rows[0]):
        return None
    header = Header.read(sheet, full_rows[0] - 1, [], GAME_LIST, hints, "event")
    header.apply_letters(hints)
    _guess_roles(header, rows, hints)
    if not settle(header, hints) or header.get("result", "white_score") is None:
        return None
    if not _starts_with_header(rows, header):
        return header
    header.row += 1
    if hints.layout or hints.columns:
        return header
    # Under a header, a doubtful table is a start list or standings.
    return None if _contradicts(rows[0], header) or is_doubtful(header) else header


def _contradicts(titles: list[str], header: Header) -> bool:
    """Whether a word that we do know, such as "Black score", heads a column that was taken for another."""
    for role, columns in header.roles.items():
        known = GAME_LIST.get(header_key(cell_at(titles, columns[0])), "")
        if known.startswith(("white", "black")) and known != role:
            return True
    return False


def is_doubtful(header: Header) -> bool:
    """Whether the two columns of names could as well be names and clubs, since nobody is in both."""
    if not all(role in header for role in ("white", "black", "result")):
        return False
    rows = header.sheet.head[header.row + 1 :]
    white, black, results = (_cells(rows, header.roles[role][0]) for role in ("white", "black", "result"))
    names = [name for name in white + black if name]
    is_one_round = len(set(names)) == len(names) and any(map(GAME_RESULT.fullmatch, results))
    someone_is_in_both = bool((set(white) & set(black)) - {""})
    return not is_one_round and not someone_is_in_both
