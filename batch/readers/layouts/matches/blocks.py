"""The matches of a sheet: for each its captions, its header, its boards and its total."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from operator import ne

from batch.model.names import clean, fold, words
from batch.model.results import GAME_RESULT, Status, parse_result
from batch.readers.layouts.captions import LONGEST_CAPTION, Occasion, date_in
from batch.readers.layouts.matches.header import (
    SAMPLED,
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
from batch.readers.parsing.vocabulary import VERSUS

_TOTAL_WORDS = frozenset(
    "matchscore matchresult finalscore score result totalscore teamscore matchtotal match endstand "
    "gesamtergebnis ergebnis eindstand uitslag".split()
)
_ADJUSTMENTS = frozenset(("adjustment", "penalty", "handicap", "average", "averagerating", "averagegrade"))
_MOST_BOARDS = 100
#: The teams are named in so many lines above their match.
_LINES_WITH_TEAMS = 3
_VERSUS = re.compile(f" (?:{VERSUS}) ", re.IGNORECASE)

Rows = list[list[str]]


def line_of(row: list[str]) -> str:
    return clean(" ".join(row))


def _first_cell(row: list[str]) -> str:
    return next(filter(None, map(clean, row)), "")


def _teams_in(caption: list[str]) -> list[str]:
    """The words on either side of a "v", less any date."""
    line = line_of(caption)[:LONGEST_CAPTION]
    return _VERSUS.split(line.replace(date_in(line), ""))


def _result_in(row: list[str]) -> str:
    return next(filter(is_two_sided, row), "")


def _points(texts: Iterable[str]) -> tuple[float, ...]:
    """Each side's points by these results, or none if one cannot be read."""
    results = list(map(parse_result, texts))
    known = [(result.points, result.other) for result in results if result]
    return tuple(map(sum, zip(*known, strict=True))) if all(results) else ()


@dataclass
class Match:
    """Its captions, header, boards and total are positions in `rows`, which are the whole sheet's."""

    rows: Rows
    columns: Columns
    header: int
    captions: list[int]
    boards: list[int] = field(default_factory=list)
    total: int | None = None
    occasion: Occasion = field(default_factory=Occasion)
    #: By board: a name that stands for nobody.
    stand_ins: dict[int, str] = field(default_factory=dict)

    def results(self) -> list[str]:
        return [self.columns.result(self.rows[position]) for position in self.boards]

    def points(self) -> tuple[float, ...]:
        return _points(self.results())

    def captioned_words(self) -> set[str]:
        lines = (line_of(self.rows[position]) for position in self.captions[-_LINES_WITH_TEAMS:])
        return {word for line in lines for word in words(line[:LONGEST_CAPTION])}

    def teams_on_boards(self) -> dict[int, str]:
        """The boards that a team's own name loses, as for a default, each with that name."""
        captioned = (_teams_in(self.rows[position]) for position in self.captions[-_LINES_WITH_TEAMS:])
        teams = {fold(team) for pair in (self.columns.teams, *captioned) if len(pair) == 2 for team in pair}
        lost = {}
        for position, result in zip(self.boards, map(parse_result, self.results()), strict=True):
            names = self.columns.players(self.rows[position])
            sides = [side for side, name in enumerate(names) if name and fold(name) in teams]
            if len(sides) == 1 and result and result.status == Status.PLAYED:
                if (result.points, result.other)[sides[0]]:
                    return {}  # Whoever scores is a player, such as the giver of a simul.
                lost[position] = names[sides[0]]
        return lost

    def _are_teams(self, names: list[str]) -> bool:
        """Whether the captions or the header have both names, unless as those of a match of two players."""
        known = self.captioned_words() | set(words(" ".join(self.columns.teams)))
        own = [words(name) for name in names]
        if any(words(player) in own for player in self.columns.players(self.rows[self.boards[0]])):
            return False
        # Below numbered boards, a row with no number may also have longer names, such as Ash School for Ash.
        words_needed = None if self.columns.board is None else 1
        return all(name and known.issuperset(name[:words_needed]) for name in own)

    def is_total(self, row: list[str]) -> bool:
        columns = self.columns
        if not self.boards or columns.number(row) is not None:
            return False
        label = next(filter(has_letters, row), "")
        if is_total(label) or header_key(label) in _TOTAL_WORDS:
            return True
        if not columns.result(row) or self.total is not None:
            return False
        if self._are_teams(columns.players(row)):
            return True
        score = match_score(columns.result(row))
        if sum(score) <= 1:
            return False
        if columns.board is not None or not any(map(has_letters, columns.players(row))):
            return True
        return not columns.are_colours() and sum(score) * 2 >= len(self.boards) and score == self.points()

    def is_board(self, position: int) -> bool:
        row = self.rows[position]
        names = self.columns.players(row)
        result = self.columns.result(row)
        if (self.columns.number(row) is not None and any(names)) or any(map(GAME_RESULT.search, row)):
            return True
        if not all(map(has_letters, names)) or any(name.endswith(":") for name in names):
            return is_two_sided(result)
        if not result:
            return self.total is None and position - 1 in (self.header, *self.boards[-1:])
        return header_key(result) not in ("v", "vs") and (self.total is None or bool(parse_result(result)))

    def is_over(self, board: list[str], between: list[int]) -> bool:
        """Whether this board, after those other rows, is the first of another match."""
        is_first = bool(between and self.boards) and self.columns.number(board) == 1
        is_captioned = any(_VERSUS.search(line_of(self.rows[row])) for row in between)
        return self.total is not None or is_first or is_captioned


def _is_first_board(row: list[str]) -> bool:
    return board_number(_first_cell(row)) == 1 and bool(_result_in(row))


def _is_score_above_boards(rows: Rows, position: int) -> bool:
    """Whether the row has a match's score, and is no total under its boards, nor a game that is mistyped."""
    if not has_match_score(rows[position]):
        return False
    boards = list(takewhile(_result_in, rows[position + 1 : position + 1 + _MOST_BOARDS]))
    follows_a_board = position > 0 and _result_in(rows[position - 1])
    is_their_sum = _points(map(_result_in, boards)) in map(match_score, rows[position])
    return bool(boards) and (_is_first_board(boards[0]) or (is_their_sum and not follows_a_board))


def _is_versus_over_a_result(row: list[str], below: list[str]) -> bool:
    """As between two teams with their mean ratings, which unlike a board have no number."""
    has_no_number = cell(below, 0).isdigit() and not cell(row, 0)
    return has_no_number and "v" in row and is_two_sided(cell(below, row.index("v")))


def _teams_over_names(row: list[str], below: list[str]) -> list[str]:
    """Where a first board has no header: the teams that the row above it names, each over its player."""
    if not _is_first_board(below) or _result_in(row):
        return []
    names = [column for column, text in enumerate(below) if has_letters(text)]
    teams = list(filter(has_letters, row))
    if teams != [row[column] for column in names if column < len(row)] or len(teams) != 2:
        teams = _teams_in(row)
    titles = dict(zip(names, teams, strict=False))
    return [titles.get(column, "") for column in range(len(below))] if len(teams) == len(names) == 2 else []


def _boards_to_sample(rows: Rows) -> Rows:
    """The rows down to the last result, or else to a gap, which leaves out the next match's captions."""
    with_results = [position for position, row in enumerate(rows) if _result_in(row)]
    return rows[: with_results[-1] + 1] if with_results else [*rows[:1], *takewhile(_first_cell, rows[1:])]


def _headers(rows: Rows) -> dict[int, Columns]:
    """The headers that have boards under them, by their rows."""
    worded = {at: row for at, row in enumerate(rows) if has_header_word(row)}
    titles = {
        at: row
        for at, (row, below) in enumerate(pairwise([*rows, []]))
        if at in worded or _is_score_above_boards(rows, at) or _is_versus_over_a_result(row, below)
    }
    if not titles:
        titles = {at: teams for at, pair in enumerate(pairwise(rows)) if (teams := _teams_over_names(*pair))}
    headers: dict[int, Columns] = {}
    last_worded: list[str] = []
    for position, stop in pairwise([*titles, len(rows)]):
        below = _boards_to_sample(rows[position + 1 : min(stop, position + 1 + SAMPLED)])
        columns = read_columns(titles[position], below)
        if position in worded:
            last_worded = rows[position]
        elif columns and (shared := read_columns(last_worded, below)) and shared.names == columns.names:
            # The teams and their score stand under a header that says more about the columns.
            columns = shared
        last = next(reversed(headers), None)
        if columns:
            headers[position] = columns
        elif last is not None and sum(map(ne, rows[position], rows[last])) <= 2:
            # It differs in no more than its teams, but has no results yet by which to tell its columns.
            headers[position] = headers[last]._replace(teams=[])
    return headers


def find_matches(rows: Rows) -> list[Match]:
    """The matches from top to bottom. All the rows above the first are its captions."""
    headers = _headers(rows)
    top = min(headers, default=len(rows))
    matches: list[Match] = []
    others = list(range(top))
    for position, row in enumerate(rows[top:], top):
        if position in headers:
            match = Match(rows, headers[position], position, others)
            matches.append(match)
            others = []
        elif not _first_cell(row) or header_key(_first_cell(row)) in _ADJUSTMENTS:
            continue
        elif match.is_total(row):
            match.total = match.total or position
        elif position + 1 in headers and not _first_cell(rows[position - 1]) and has_match_score(row):
            others.append(position)  # It is a caption with the next match's score.
        elif match.is_board(position):
            if match.is_over(row, others):
                captions = others if match.boards else match.captions + others
                match = Match(rows, match.columns, match.header, captions)
                matches.append(match)
            else:
                # Lines between boards, such as a remark, are for the reader of lists.
                match.boards += others
            match.boards.append(position)
            others = []
        else:
            others.append(position)
    return matches
