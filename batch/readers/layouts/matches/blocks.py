"""The matches of a sheet: for each its captions, its header, its boards and its total."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from batch.model.names import clean, fold
from batch.model.results import GAME_RESULT, Result, parse_result
from batch.readers.layouts.matches.header import (
    BOARDS_SAMPLED,
    Columns,
    board_number,
    cell,
    has_header_word,
    has_letters,
    has_match_score,
    is_two_sided,
    match_score,
    read_columns,
)
from batch.readers.parsing.headers import header_key, is_total

_TOTAL_WORDS = frozenset(
    "matchscore matchresult finalscore score result totalscore teamscore matchtotal match endstand "
    "gesamtergebnis ergebnis eindstand uitslag".split()
)
_ADJUSTMENTS = frozenset(("adjustment", "penalty", "handicap", "average", "averagerating", "averagegrade"))
_BETWEEN_TEAMS = re.compile(
    r" (?:vs?\.?|versus|[-–—]|gegen|tegen|contre|contra) |[,:;()|]|[0-9½]+ ?- ?[0-9½]+", re.I
)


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
    for at in match.boards:
        result = parse_result(result_text(rows[at], match.columns))
        if result is None:
            return None
        results.append(result)
    return sum(result.points for result in results), sum(result.other for result in results)


def _starts_boards(rows: list[list[str]], at: int) -> bool:
    """Whether a row with a match's score stands above its boards, and not below them or among them."""
    below = rows[at + 1] if at + 1 < len(rows) else []
    if not any(map(is_two_sided, below)):
        return False
    first = next(filter(None, map(clean, below)), "")
    return board_number(first) == 1 or not at or not any(map(is_two_sided, rows[at - 1]))


def _header_rows(rows: list[list[str]]) -> list[int]:
    return [
        at
        for at, row in enumerate(rows)
        if has_header_word(row) or (has_match_score(row) and _starts_boards(rows, at))
    ]


def _teams(rows: list[list[str]], match: Match) -> set[str]:
    """The folded names that may be the teams', from the captions."""
    texts = [clean(text[:200]) for at in match.captions[-3:] for text in rows[at] if text]
    return {fold(part) for text in texts for part in _BETWEEN_TEAMS.split(text) if has_letters(part)}


def _is_total(rows: list[list[str]], at: int, match: Match, teams: set[str]) -> bool:
    row = rows[at]
    columns = match.columns
    if not match.boards or board_number(cell(row, columns.board)) is not None:
        return False
    names = [cell(row, column) for column in columns.names]
    labels = [text for text in map(clean, row) if has_letters(text)]
    if labels and (is_total(labels[0]) or header_key(labels[0]) in _TOTAL_WORDS):
        return True
    if all(fold(name) in teams for name in names):
        return True
    score = match_score(result_text(row, columns))
    if score is None or sum(score) <= 1:
        return False
    is_nameless = not any(map(has_letters, names))
    return is_nameless or columns.board is not None or score == board_points(rows, match)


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


def _sort_rows(rows: list[list[str]], match: Match, stop: int) -> list[int]:
    """Give the match its boards and total. Returns the rows after them, which are the next one's captions."""
    in_captions = _teams(rows, match)
    headed = {fold(team) for team in match.columns.teams}
    match.is_announced = has_match_score(rows[match.header]) or (bool(headed) and headed <= in_captions)
    others: list[int] = []
    for at in range(match.header + 1, stop):
        first = next(filter(None, map(clean, rows[at])), "")
        if not first or header_key(first) in _ADJUSTMENTS:
            continue
        follows_board = at - 1 in (match.header, *match.boards[-1:])
        if match.total is None and _is_total(rows, at, match, in_captions | headed):
            match.total = at
            others = []
        elif _is_board(rows[at], match, follows_board) and not _announces_next(rows, at, stop):
            # Lines between boards, such as a round's caption, are for the reader of lists.
            match.boards += [*others, at]
            others = []
        else:
            others.append(at)
    return others


def _announces_next(rows: list[list[str]], at: int, stop: int) -> bool:
    """Whether the row is a caption with the next match's score, between a blank row and its header."""
    is_apart = not any(text.strip() for text in rows[at - 1])
    return at + 1 == stop < len(rows) and is_apart and has_match_score(rows[at])


def find_matches(rows: list[list[str]]) -> list[Match]:
    """Each header that has boards under it, with the rows down to the next such header."""
    matches: list[Match] = []
    for at, stop in pairwise([*_header_rows(rows), len(rows)]):
        below = rows[at + 1 : min(stop, at + 1 + BOARDS_SAMPLED)]
        if columns := read_columns(rows[at], _up_to_a_gap(below)):
            matches.append(Match(columns, at, []))
        elif matches and _is_like(rows[at], rows[matches[-1].header]):
            # A match that is not yet played has no results by which to tell its columns.
            matches.append(Match(matches[-1].columns._replace(teams=()), at, []))
    captions = list(range(matches[0].header)) if matches else []
    for match, stop in zip(matches, [*(each.header for each in matches[1:]), len(rows)], strict=False):
        match.captions = captions
        captions = _sort_rows(rows, match, stop)
    return matches


def _up_to_a_gap(rows: list[list[str]]) -> list[list[str]]:
    """The rows down to the last that has a result, so that no caption of the next match is among them."""
    with_results = [at for at, row in enumerate(rows) if any(map(is_two_sided, row))]
    if with_results:
        return rows[: with_results[-1] + 1]
    blank = [at for at, row in enumerate(rows) if at and not any(text.strip() for text in row)]
    return rows[: blank[0]] if blank else rows


def _is_like(header: list[str], earlier: list[str]) -> bool:
    """Whether the two headers differ in no more than their teams."""
    return sum(text != other for text, other in zip(header, earlier, strict=False)) <= 2
