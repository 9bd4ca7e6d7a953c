"""The row that heads a match, and what it and the boards under it say about the columns."""

import re
from itertools import combinations
from typing import NamedTuple

from batch.model.names import clean
from batch.model.results import Status, parse_result, plain_marks
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.captions import date_in
from batch.readers.parsing.headers import header_key, is_total
from batch.readers.parsing.values import parse_points
from batch.readers.parsing.vocabulary import GAME_LIST, HOME_WORDS, OPPONENT_WORDS

BOARD_WORDS = frozenset(
    "board boards boardno bd brd bo br brett bord tablero tab tabuleiro echiquier ech".split()
)
_VERSUS_WORDS = frozenset(("v", "vs", "versus"))
_BOARD = re.compile(
    r"(?:(?:board|bd|b)\.? ?)?(?:[0-9]{1,3}[./])?([0-9]{1,2})\.? ?(?:\(? ?([WB]) ?\)?)?", re.I
)
#: A letter before it is the player's title.
_RATING = re.compile("(?:[a-z]{1,2} )?(?:[12][0-9]{3}|[4-9][0-9]{2})")
_MATCH_SCORE = re.compile(r"([0-9½][0-9½., ]{0,5})[-:]([0-9½., ]{1,6})")
_LIKE_A_SCORE = re.compile(r"^ *[0-9½][0-9½., ]{0,5}[-–—:][0-9½., ]{1,6}$", re.MULTILINE)
ROWS_ABOVE_A_MATCH = 30
_SHORTEST_DATE = len("1/1/26")
_COLOURS = frozenset(("w", "b", "white", "black"))
_SCORES = frozenset((0, 0.5, 1))
SIDES = {"white": 0, "player": 0, "black": 1, "opponent": 1}
#: So many boards are looked at to tell the columns.
BOARDS_SAMPLED = 12


class Columns(NamedTuple):
    #: The header in words that a list of games knows.
    titles: tuple[str, ...]
    names: tuple[int, int]
    #: One column, or one for each side.
    results: tuple[int, ...]
    board: int | None
    #: What headed the names, where that was not a word such as Home.
    teams: tuple[str, ...]

    def are_colours(self) -> bool:
        """Whether the sides are White and Black, whose points add up to no team's score."""
        return GAME_LIST.get(header_key(self.titles[self.names[0]])) in ("white", "black")


def cell(row: list[str], column: int | None) -> str:
    return clean(row[column]) if column is not None and column < len(row) else ""


def has_letters(text: str) -> bool:
    return bool(re.search(r"[^\W\d½]{2}", text))


def is_like_a_name(text: str) -> bool:
    """A few capitals are a title or a federation."""
    return has_letters(text) and (not text.isupper() or " " in text or len(text) > len("WGM"))


def _is_word(text: str) -> bool:
    return has_letters(text) and date_in(text) != text


def match_score(text: str) -> tuple[float, float] | None:
    """The two figures in "2½-1½"."""
    found = _MATCH_SCORE.fullmatch(plain_marks(text.replace("½", " ½")).strip()) if len(text) < 16 else None
    home = parse_points(found[1]) if found else None
    away = parse_points(found[2]) if found and found[2].strip() else None
    return None if home is None or away is None else (home, away)


def board_number(text: str) -> int | None:
    """3 in "3", "3 (W)" or "1.3", which is match and board."""
    found = _BOARD.fullmatch(text)
    return int(found[1]) if found else None


def board_colour(text: str) -> str:
    found = _BOARD.fullmatch(text)
    return (found and found[2]) or ""


def is_two_sided(text: str) -> bool:
    """Whether it is the result of a board from both sides, such as 1-0 or +/-."""
    result = parse_result(text) if 2 < len(text) < 16 and not text.isalpha() else None
    return bool(result and result.status != Status.PENDING and re.search("[-–—:/]", text))


def is_first_board(row: list[str]) -> bool:
    """Whether the row starts with the number 1, and has a result."""
    return board_number(next(filter(None, map(clean, row)), "")) == 1 and any(map(is_two_sided, row))


def may_hold_matches(sheet: Sheet) -> bool:
    """A quick look for a match's score or its header, which spares most other sheets the full search."""
    rows = sheet.head
    texts = set().union(*rows)
    scores = map(match_score, _LIKE_A_SCORE.findall("\n".join(texts)))
    if any(score and sum(score) > 1 for score in scores):
        return True
    headers = (rows[row] for row in sheet.possible_headers if row < ROWS_ABOVE_A_MATCH)
    keys = {header_key(text) for row in headers for text in row if text[:1].isalpha()}
    roles = {GAME_LIST.get(key) for key in keys if len(key) > 1}
    if "white" in roles or not keys.isdisjoint(OPPONENT_WORDS):
        return False
    return "result" in roles or not keys.isdisjoint(BOARD_WORDS | _VERSUS_WORDS | {*HOME_WORDS})


def has_header_word(row: list[str]) -> bool:
    """Whether the row starts with Board, or has Result or V and no figures but a date."""
    keys = [
        header_key(text) for text in row if text and (len(text) < _SHORTEST_DATE or date_in(text) != text)
    ]
    if keys and keys[0] in BOARD_WORDS and sum(map(has_letters, keys)) > 2:
        return not any(map(is_two_sided, row)) or not keys[1].isdigit() or "rtg" in keys
    is_worded = any(key in _VERSUS_WORDS or GAME_LIST.get(key) in ("result", "score") for key in keys)
    return is_worded and not any(key[:1].isdigit() or is_total(key) for key in keys)


def has_match_score(row: list[str]) -> bool:
    """Whether the row has two names, and a score that is more than one game's."""
    scores = (match_score(text) for text in row if 2 < len(text) < 16 and text[0] in "0123456789½")
    return any(score and sum(score) > 1 for score in scores) and sum(map(has_letters, row)) > 1


def _result_columns(boards: list[list[str]], board: int | None) -> tuple[int, ...]:
    """The column with results such as 1-0, or else two columns whose scores add up to one game."""
    width = max(map(len, boards))
    columns = [[cell(row, column) for row in boards] for column in range(width)]
    counts = [sum(map(is_two_sided, texts)) for texts in columns]
    if max(counts):
        return tuple(column for column in range(width) if counts[column])[:3]
    scores = [[parse_points(text) for text in texts] for texts in columns]
    scored = [column for column in range(width) if column != board and not _SCORES.isdisjoint(scores[column])]

    def games(pair: tuple[int, ...]) -> int:
        sides = zip(scores[pair[0]], scores[pair[1]], strict=True)
        return sum(home is not None and away is not None and home + away == 1 for home, away in sides)

    best = max(combinations(scored[:BOARDS_SAMPLED], 2), key=games, default=())
    return best if best and games(best) * 2 >= len(boards) else ()


def _name_columns(header: list[str], boards: list[list[str]]) -> tuple[list[int], bool]:
    """The columns of the two sides' names, and whether they are headed by teams."""
    roles = [GAME_LIST.get(header_key(text), "") for text in header]
    known = [column for column, role in enumerate(roles) if role in SIDES or role == "name"]
    if len(known) == 2:
        return known, False
    wordy = []
    for column, title in enumerate(header):
        texts = [cell(row, column) for row in boards]
        has_names = any(map(is_like_a_name, texts)) and not _COLOURS.issuperset(map(str.lower, texts))
        # Two teams have two names, so a title that each side has, such as Form, is neither.
        is_team = has_letters(title) and (not roles[column] or column in known) and header.count(title) == 1
        if is_team and has_names:
            wordy.append(column)
    return [column for column in wordy if not any(is_two_sided(cell(row, column)) for row in boards)], True


def _board_column(header: list[str], boards: list[list[str]], before: int) -> int | None:
    for column in range(before):
        if header_key(cell(header, column)) in BOARD_WORDS:
            return column
    for column in range(before):
        if [board_number(cell(row, column)) for row in boards[:2]] == [1, 2]:
            return column
    return None


def read_columns(header: list[str], below: list[list[str]]) -> Columns | None:
    """None unless the rows below have two columns of names under this row, and results."""
    boards = [row for row in below if sum(bool(text.strip()) for text in row) > 2]
    if not boards:
        return None
    names, is_teams = _name_columns(header, boards)
    if len(names) != 2:
        return None
    titles = [clean(text) for text in header]
    titles += [""] * (max(map(len, boards)) - len(titles))
    teams = tuple(titles[column] for column in names) if is_teams else ()
    if is_teams:
        # A team's number or score in the header says nothing about the column under it.
        titles = [title if _is_word(title) or header_key(title) in GAME_LIST else "" for title in titles]
        titles[names[0]] = "Home"
        titles[names[1]] = "Away"
        _title_ratings(titles, boards, names)
        _title_colours(titles, boards, names[0])
    headed = [column for column, title in enumerate(titles) if GAME_LIST.get(header_key(title)) == "result"]
    winners = [column for column, title in enumerate(titles) if GAME_LIST.get(header_key(title)) == "winner"]
    board = _board_column(header, boards, names[0])
    with_names = [row for row in boards if any(has_letters(cell(row, column)) for column in names)]
    results = _result_columns(with_names or boards, board) or tuple(headed or winners)
    is_split = len(results) == 2 and not any(is_two_sided(cell(row, results[0])) for row in boards)
    if is_split:
        for column in headed:
            titles[column] = ""
        titles[results[0]] = titles[results[1]] = "Score"
    elif not headed and results and results[0] not in winners:
        titles[results[0]] = "Result"
    if not results:
        return None
    results = results if is_split else tuple(headed or results)[:1]
    return Columns(tuple(titles), (names[0], names[1]), results, board, teams)


def _title_colours(titles: list[str], boards: list[list[str]], home: int) -> None:
    """Head the column of the home players' colours that stands, with no title, before their names."""
    for column in range(home):
        if not titles[column] and {cell(row, column).lower() for row in boards} - {""} == {"w", "b"}:
            titles[column] = "Colour"


def _title_ratings(titles: list[str], boards: list[list[str]], names: list[int]) -> None:
    """Head the columns of ratings that stand, with no title, after both names."""
    columns = [name + 1 for name in names]
    texts = [cell(row, column) for row in boards for column in columns]
    is_untitled = all(column < len(titles) and not titles[column] for column in columns)
    if is_untitled and any(texts) and all(_RATING.fullmatch(text) for text in texts if text):
        for column in columns:
            titles[column] = "Rating"
