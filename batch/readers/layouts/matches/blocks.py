"""The matches of a sheet: for each its captions, its header, its boards and its total."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from batch.model.names import clean, fold
from batch.model.results import GAME_RESULT, Result, parse_result
from batch.readers.layouts.captions import LONGEST_CAPTION, date_in
from batch.readers.layouts.matches.header import (
    BOARDS_SAMPLED,
    Columns,
    board_number,
    cell,
    has_header_word,
    has_letters,
    has_match_score,
    is_first_board,
    is_two_sided,
    match_score,
    read_columns,
)
from batch.readers.parsing.headers import header_key, is_total
from batch.readers.parsing.vocabulary import HOME_WORDS, VERSUS

_TOTAL_WORDS = frozenset(
    "matchscore matchresult finalscore score result totalscore teamscore matchtotal match endstand "
    "gesamtergebnis ergebnis eindstand uitslag".split()
)
_ADJUSTMENTS = frozenset(("adjustment", "penalty", "handicap", "average", "averagerating", "averagegrade"))
_MOST_GAMES_ON_A_BOARD = 2
_MOST_BOARDS = 100
_VERSUS = re.compile(f" (?:{VERSUS}) ", re.IGNORECASE)
_BETWEEN_TEAMS = re.compile(f" (?:{VERSUS}|[-–—]) |[,:;()|]|[0-9½]+ ?- ?[0-9½]+", re.IGNORECASE)


@dataclass
class Match:
    """Rows are positions in the sheet."""

    columns: Columns
    header: int
    captions: list[int]
    boards: list[int] = field(default_factory=list)
    total: int | None = None
    #: The header is the match's own score, or a caption names the teams that head the columns.
    is_announced: bool = False


def result_text(row: list[str], columns: Columns) -> str:
    return "-".join(filter(None, (cell(row, column) for column in columns.results)))


def board_points(rows: list[list[str]], match: Match) -> tuple[float, float] | None:
    """Each side's points on the boards, or None if a result cannot be read."""
    results: list[Result] = []
    for position in match.boards:
        result = parse_result(result_text(rows[position], match.columns))
        if result is None:
            return None
        results.append(result)
    return sum(result.points for result in results), sum(result.other for result in results)


def _starts_boards(rows: list[list[str]], position: int) -> bool:
    """Whether a row with a match's score stands above its boards, and not below them or among them."""
    below = rows[position + 1] if position + 1 < len(rows) else []
    if not any(map(is_two_sided, below)):
        return False
    if is_first_board(below):
        return True
    follows_board = position > 0 and any(map(is_two_sided, rows[position - 1]))
    return not follows_board and _is_sum_of_rows_below(rows, position)


def _is_sum_of_rows_below(rows: list[list[str]], position: int) -> bool:
    """Whether the results right under the row add up to its score. If not, it may be a game mistyped."""
    home = away = 0.0
    for row in rows[position + 1 : position + 1 + _MOST_BOARDS]:
        result = parse_result(next(filter(is_two_sided, row), "?"))
        if result is None:
            break
        home += result.points
        away += result.other
    return (home, away) in map(match_score, rows[position])


def _headers(rows: list[list[str]]) -> dict[int, list[str]]:
    """The headers by their rows. Where the sheet has none, the teams above each first board serve."""
    headers = {
        position: row
        for position, row in enumerate(rows)
        if has_header_word(row) or (has_match_score(row) and _starts_boards(rows, position))
    }
    return headers or {
        position: titles for position in range(len(rows)) if (titles := _teams_over_names(rows, position))
    }


def _teams_over_names(rows: list[list[str]], position: int) -> list[str]:
    """Where a first board has no header: the teams that the row above it names, each over its player."""
    if (
        position + 1 == len(rows)
        or not is_first_board(rows[position + 1])
        or any(map(is_two_sided, rows[position]))
    ):
        return []
    names, filled = (
        [column for column, text in enumerate(row) if has_letters(text)]
        for row in (rows[position + 1], rows[position])
    )
    if len(names) != 2:
        return []
    caption = clean(" ".join(rows[position])[:LONGEST_CAPTION])
    teams = (
        [rows[position][column] for column in names]
        if names == filled
        else _VERSUS.split(caption.replace(date_in(caption), ""))
    )
    if len(teams) != 2:
        return []
    titles = dict(zip(names, teams, strict=True))
    return [titles.get(column, "") for column in range(names[1] + 1)]


def _teams(rows: list[list[str]], match: Match) -> set[str]:
    """The folded names that may be the teams', from the captions."""
    texts = [clean(text[:200]) for position in match.captions[-3:] for text in rows[position] if text]
    texts = [text.replace(date, ",") if (date := date_in(text)) else text for text in texts]
    return {fold(part) for text in texts for part in _BETWEEN_TEAMS.split(text) if has_letters(part)}


def _are_teams(rows: list[list[str]], names: list[str], match: Match, teams: set[str]) -> bool:
    """Whether both names start or end what the captions or the header call the teams.

    A caption such as "Ames v Bose" may also name the two players of all the games under it.
    """
    players = {fold(cell(rows[match.boards[0]], column)) for column in match.columns.names}
    keys = {fold(name) for name in names} - players - {""}
    # Below numbered boards, a row with no number may also have longer names, such as Ash School for Ash.
    is_unnumbered = match.columns.board is not None
    return len(keys) == 2 and all(
        any(
            team.startswith(key) or team.endswith(key) or (is_unnumbered and key.startswith(team))
            for team in teams
        )
        for key in keys
    )


def _is_total(rows: list[list[str]], position: int, match: Match, teams: set[str]) -> bool:
    row = rows[position]
    columns = match.columns
    if not match.boards or board_number(cell(row, columns.board)) is not None:
        return False
    names = [cell(row, column) for column in columns.names]
    labels = [text for text in map(clean, row) if has_letters(text)]
    if labels and (is_total(labels[0]) or header_key(labels[0]) in _TOTAL_WORDS):
        return True
    if not result_text(row, columns):
        return False
    if match.total is None and _are_teams(rows, names, match, teams):
        return True
    score = match_score(result_text(row, columns))
    if score is None or sum(score) <= 1 or match.total is not None:
        return False
    is_nameless = not any(map(has_letters, names))
    if is_nameless or columns.board is not None:
        return True
    if columns.are_colours():
        return False
    fits_the_boards = sum(score) * 2 >= len(match.boards)
    return fits_the_boards and score == board_points(rows, match)


def _is_board(row: list[str], match: Match, follows_board: bool) -> bool:
    columns = match.columns
    names = [cell(row, column) for column in columns.names]
    if board_number(cell(row, columns.board)) is not None and any(names):
        return True
    if any(GAME_RESULT.search(text) for text in row):
        return True
    if not all(map(has_letters, names)) or any(name.endswith(":") for name in names):
        return is_two_sided(result_text(row, columns))
    result = result_text(row, columns)
    if result.lower().rstrip(".") in ("v", "vs"):
        return False
    return follows_board if not result else match.total is None or parse_result(result) is not None


def _starts_again(rows: list[list[str]], position: int, match: Match, between: list[int]) -> bool:
    """Whether this board is the first of another match under the same header."""
    if match.total is not None:
        return True
    is_first = board_number(cell(rows[position], match.columns.board)) == 1
    is_captioned = any(_VERSUS.search(" ".join(rows[row])) for row in between)
    return bool(between) and (is_captioned or (is_first and bool(match.boards)))


def _sort_rows(rows: list[list[str]], match: Match, stop: int) -> tuple[list[Match], list[int]]:
    """The matches under one header, with their boards and totals, and the rows that are left after them."""
    teams = _teams(rows, match)
    headed = {fold(team) for team in match.columns.teams}
    match.is_announced = has_match_score(rows[match.header]) or (bool(headed) and headed <= teams)
    matches = [match]
    others: list[int] = []
    for position in range(match.header + 1, stop):
        first = next(filter(None, map(clean, rows[position])), "")
        if not first or header_key(first) in _ADJUSTMENTS:
            continue
        follows_board = match.total is None and position - 1 in (match.header, *match.boards[-1:])
        if _is_total(rows, position, match, teams | headed):
            match.total = position if match.total is None else match.total
        elif _is_board(rows[position], match, follows_board) and not _announces_next(rows, position, stop):
            if _starts_again(rows, position, match, others):
                earlier = [] if match.boards else match.captions
                match = Match(match.columns, match.header, earlier + others)
                matches.append(match)
                teams = _teams(rows, match)
            else:
                # Lines between boards, such as a remark, are for the reader of lists.
                match.boards += others
            match.boards.append(position)
            others = []
        else:
            others.append(position)
    return matches, others


def _announces_next(rows: list[list[str]], position: int, stop: int) -> bool:
    """Whether the row is a caption with the next match's score, between a blank row and its header."""
    is_apart = not any(text.strip() for text in rows[position - 1])
    return position + 1 == stop < len(rows) and is_apart and has_match_score(rows[position])


def _headed_matches(rows: list[list[str]]) -> list[Match]:
    """A match for each header that has boards under it."""
    headers = _headers(rows)
    matches: list[Match] = []
    worded: int | None = None
    for position, stop in pairwise([*headers, len(rows)]):
        below = _up_to_a_gap(rows[position + 1 : min(stop, position + 1 + BOARDS_SAMPLED)])
        columns = read_columns(headers[position], below)
        if has_header_word(rows[position]):
            worded = position
        elif columns and worded is not None:
            # The teams and their score stand under a header that says more about the columns.
            shared = read_columns(rows[worded], below)
            columns = shared if shared and shared.names == columns.names else columns
        if not columns and matches and _is_like(rows[position], rows[matches[-1].header]):
            # A match that is not yet played has no results by which to tell its columns.
            columns = matches[-1].columns._replace(teams=())
        if columns:
            matches.append(Match(columns, position, []))
    return matches


def find_matches(rows: list[list[str]]) -> list[Match]:
    """The matches from top to bottom. All the rows above the first are its captions."""
    headed = _headed_matches(rows)
    matches: list[Match] = []
    captions = list(range(headed[0].header)) if headed else []
    for match, stop in zip(headed, [*(each.header for each in headed[1:]), len(rows)], strict=False):
        match.captions = captions
        found, captions = _sort_rows(rows, match, stop)
        matches += found
    return matches


def lists_fixtures(rows: list[list[str]], match: Match) -> bool:
    """Whether its rows are whole matches between a home and an away team, and not boards."""
    scores = [match_score(result_text(rows[position], match.columns)) for position in match.boards]
    totals = [sum(score) for score in scores if score and any(score)]
    title = header_key(cell(rows[match.header], match.columns.names[0]))
    return title in HOME_WORDS and bool(totals) and min(totals) > _MOST_GAMES_ON_A_BOARD


def _up_to_a_gap(rows: list[list[str]]) -> list[list[str]]:
    """The rows down to the last that has a result, so that no caption of the next match is among them."""
    with_results = [position for position, row in enumerate(rows) if any(map(is_two_sided, row))]
    if with_results:
        return rows[: with_results[-1] + 1]
    blank = [
        position for position, row in enumerate(rows) if position and not any(text.strip() for text in row)
    ]
    return rows[: blank[0]] if blank else rows


def _is_like(header: list[str], earlier: list[str]) -> bool:
    """Whether the two headers differ in no more than their teams."""
    return sum(text != other for text, other in zip(header, earlier, strict=False)) <= 2
