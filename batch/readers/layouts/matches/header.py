"""The row that heads a match, and what it and the boards under it say about the columns."""

import re
from itertools import combinations
from typing import NamedTuple

from batch.model.names import clean
from batch.model.results import DRAW, LOSS, WIN, Status, parse_result, plain_marks
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.captions import date_in
from batch.readers.layouts.game_list.header import role_of, worded_rows
from batch.readers.parsing.headers import LIKE_A_RATING, filled, header_key, is_total
from batch.readers.parsing.values import parse_points
from batch.readers.parsing.vocabulary import HOME_WORDS, OPPONENT_WORDS

BOARD_WORDS = frozenset(
    "board boards boardno bd brd bo br brett bord tablero tab tabuleiro echiquier ech".split()
)
_VERSUS_WORDS = frozenset(("v", "vs", "versus"))
SIDES = ("white", "black", "player", "opponent")
#: As in "3", "3 (W)" or "1.3", which is match and board.
BOARD = re.compile(r"(?:(?:board|bd|b)\.? ?)?(?:[0-9]{1,3}[./])?([0-9]{1,2})\.? ?(?:\(? ?([WB]) ?\)?)?", re.I)
_SCORE = r"([0-9½][0-9½., ]{0,5})[-–—:]([0-9½., ]{1,6})"
_CELL_WITH_A_SCORE = re.compile(rf"\n *{_SCORE}$", re.MULTILINE)
ROWS_ABOVE_A_MATCH = 30
#: So many boards are looked at to tell the columns, and so many columns to find each side's score.
SAMPLED = 12
_GAMES = (WIN, DRAW, LOSS)


class Columns(NamedTuple):
    #: The header in words that a list of games knows.
    titles: tuple[str, ...]
    names: list[int]
    #: One column, or one for each side.
    results: list[int]
    board: int | None
    #: What headed the names, where that was not a word such as Home.
    teams: list[str]

    def players(self, row: list[str]) -> list[str]:
        return [cell(row, column) for column in self.names]

    def number(self, row: list[str]) -> int | None:
        return board_number(cell(row, self.board))

    def result(self, row: list[str]) -> str:
        return "-".join(filter(None, (cell(row, column) for column in self.results)))

    def are_colours(self) -> bool:
        """Whether the sides are White and Black, whose points add up to no team's score."""
        return role_of(self.titles[self.names[0]]) in ("white", "black")


def cell(row: list[str], column: int | None) -> str:
    return clean(row[column]) if column is not None and column < len(row) else ""


def has_letters(text: str) -> bool:
    return bool(re.search(r"[^\W\d½]{2}", text))


def is_like_a_name(text: str) -> bool:
    """A few capitals are a title or a federation."""
    return has_letters(text) and (not text.isupper() or " " in text or len(text) > len("WGM"))


def is_two_sided(text: str) -> bool:
    """Whether it is the result of a board from both sides, such as 1-0 or +/-."""
    result = parse_result(text) if 2 < len(text) < 16 and not text.isalpha() else None
    return bool(result and result.status != Status.PENDING and re.search("[-–—:/]", text))


def match_score(text: str) -> tuple[float, ...]:
    """The two figures in "2½-1½", or none."""
    found = re.fullmatch(_SCORE, plain_marks(text.replace("½", " ½")).strip()) if len(text) < 16 else None
    home, away = map(parse_points, found.groups()) if found else (None, None)
    return () if home is None or away is None else (home, away)


def has_match_score(row: list[str]) -> bool:
    """Whether the row has two names, and a score that is more than one game's."""
    scores = (match_score(text) for text in row if len(text) > 2 and text[0] in "0123456789½")
    return any(sum(score) > 1 for score in scores) and sum(map(has_letters, row)) > 1


def board_number(text: str) -> int | None:
    found = BOARD.fullmatch(text)
    return int(found[1]) if found else None


def may_hold_matches(sheet: Sheet) -> bool:
    """A quick look for a match's score or its header, which spares most other sheets the full search."""
    scores = set(_CELL_WITH_A_SCORE.findall("\n".join(map("\n".join, sheet.head))))
    if any(sum(match_score("-".join(score))) > 1 for score in scores):
        return True
    headers = (sheet.head[row] for row in worded_rows(sheet) if row < ROWS_ABOVE_A_MATCH)
    keys = {header_key(text) for row in headers for text in row if text[:1].isalpha()}
    roles = {role_of(key) for key in keys if len(key) > 1}
    if "white" in roles or not keys.isdisjoint(OPPONENT_WORDS):
        return False
    return "result" in roles or not keys.isdisjoint([*BOARD_WORDS, *_VERSUS_WORDS, *HOME_WORDS])


def _is_date(text: str) -> bool:
    return len(text) >= len("1/1/26") and date_in(text) == text


def has_header_word(row: list[str]) -> bool:
    """Whether the row starts with Board, or has Result or V and no figures but a date."""
    keys = [header_key(text) for text in row if text and not _is_date(text)]
    if keys and keys[0] in BOARD_WORDS and sum(map(has_letters, keys)) > 2:
        return not any(map(is_two_sided, row)) or not keys[1].isdigit() or "rtg" in keys
    is_worded = any(key in _VERSUS_WORDS or role_of(key) in ("result", "score") for key in keys)
    return is_worded and not any(key[:1].isdigit() or is_total(key) for key in keys)


def _are_players(cells: list[str]) -> bool:
    are_colours = {"white", "black", ""}.issuperset(map(str.lower, cells))
    return any(map(is_like_a_name, cells)) and not are_colours and not any(map(is_two_sided, cells))


def _title_by_cells(titles: list[str], cells: list[list[str]], names: list[int]) -> None:
    """A team's number or score in the header says nothing about the column under it, but its cells may."""
    for column, title in enumerate(titles):
        if not role_of(title) and (_is_date(title) or not has_letters(title)):
            are_colours = column < names[0] and {text.lower() for text in cells[column] if text} == {"w", "b"}
            titles[column] = "Colour" if are_colours else ""
    titles[names[0]] = "Home"
    titles[names[1]] = "Away"
    after_names = [name + 1 for name in names if titles[name + 1 : name + 2] == [""]]
    ratings = [text for column in after_names for text in cells[column] if text]
    if len(after_names) == 2 and ratings and all(map(LIKE_A_RATING.fullmatch, ratings)):
        titles[after_names[0]] = titles[after_names[1]] = "Rating"


def _score_columns(cells: dict[int, list[str]], boards: int) -> list[int]:
    """The two of these columns whose scores add up to one game on most of so many boards, if any do."""

    def games(pair: tuple[int, int]) -> int:
        texts = map("{}-{}".format, cells[pair[0]], cells[pair[1]])
        return sum(parse_result(text) in _GAMES for text in texts)

    scored = [column for column in cells if not {0, 0.5, 1}.isdisjoint(map(parse_points, cells[column]))]
    best = max(combinations(scored[:SAMPLED], 2), key=games, default=None)
    return list(best) if best and games(best) * 2 >= boards else []


def _title_results(titles: list[str], cells: dict[int, list[str]], boards: int) -> list[int]:
    """Find the result among these columns, or each side's score, and title them so."""
    headed = [column for column in cells if role_of(titles[column]) == "result"]
    winners = [column for column in cells if role_of(titles[column]) == "winner"]
    two_sided = [column for column in cells if any(map(is_two_sided, cells[column]))]
    scores = [] if two_sided else _score_columns(cells, boards) or headed[:2]
    results = scores or (headed or two_sided or winners)[:1]
    if len(results) == 2:
        for column in headed + results:
            titles[column] = "Score" if column in results else ""
    elif results and not headed and results[0] not in winners:
        titles[results[0]] = "Result"
    return results


def read_columns(header: list[str], below: list[list[str]]) -> Columns | None:
    """None unless the rows below have two columns of names under this row, and results."""
    boards = [row for row in below if len(filled(row)) > 2]
    columns = range(max(map(len, [header, *boards])))
    titles = [cell(header, column) for column in columns]
    cells = [[cell(row, column) for row in boards] for column in columns]
    names = [column for column in columns if role_of(titles[column]) in (*SIDES, "name")]
    teams = []
    if len(names) != 2:
        # Two teams have two names, so a title that each side has, such as Form, is neither.
        single = [each for each in columns if has_letters(titles[each]) and titles.count(titles[each]) == 1]
        free = [column for column in single if column in names or not role_of(titles[column])]
        names = [column for column in free if _are_players(cells[column])]
        teams = [titles[column] for column in names]
    if len(names) != 2 or not boards:
        return None
    if teams:
        _title_by_cells(titles, cells, names)
    headed = [column for column in range(names[0]) if header_key(cell(header, column)) in BOARD_WORDS]
    counting = [column for column in range(names[0]) if list(map(board_number, cells[column][:2])) == [1, 2]]
    board = next(iter(headed + counting), None)
    others = {column: cells[column] for column in columns if column not in (*names, board)}
    named = sum(any(has_letters(cell(row, column)) for column in names) for row in boards)
    results = _title_results(titles, others, named or len(boards))
    # "Ames, v, Bose, draw" has the words of a header, but is a game.
    is_a_game = len(results) == 1 and parse_result(cell(header, results[0])) in _GAMES
    while not titles[-1]:
        titles.pop()
    return Columns(tuple(titles), names, results, board, teams) if results and not is_a_game else None
