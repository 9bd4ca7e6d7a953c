"""Questions about a sheet of matches: what its totals and captions say against its boards."""

import numpy as np

from batch.model.answers import LEAVE_OUT, Answer, Rewrite
from batch.model.arrays import Array, groups
from batch.model.findings import Finding, quoted, warning
from batch.model.names import clean, fold, words
from batch.model.results import DRAW, GAME_RESULT, Status, points_text
from batch.model.tables import Doubt, Tables
from batch.readers.asking import row_facts, unread, with_guess
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.matches.blocks import Match, board_points, result_text
from batch.readers.layouts.matches.header import match_score

_EXCHANGE = Rewrite(exchanges=True)


def check_matches(sheet: Sheet, matches: list[Match], tables: Tables) -> None:
    """Add the findings and doubts to the sheet's tables."""
    tables.findings += _results_above(sheet, matches[0])
    games_in_row: dict[int, Array] = {}
    for match in matches:
        finding = _total(sheet, match) or _order_of_teams(sheet, match)
        if finding and finding.answers:
            games_in_row = games_in_row or groups(tables.games.row)
            rows = _games_of(sheet, match, tables, games_in_row)
            if (tables.games.points[0, rows] != DRAW.points).any() or finding.code == "points-differ":
                tables.doubts.append(Doubt(finding, rows))
        elif finding:
            tables.findings.append(finding)


def _games_of(sheet: Sheet, match: Match, tables: Tables, games_in_row: dict[int, Array]) -> Array:
    """Its played games. Matches that stand side by side share their rows, so the names must fit too."""
    games = tables.games
    own = []
    for position in match.boards:
        on_board = set(words(" ".join(sheet.rows[position])))
        for game in games_in_row.get(sheet.row_at[position] if sheet.row_at else position, ()):
            names = " ".join(tables.entries.name[games.entry[:, game]])
            if games.status[game] == Status.PLAYED and on_board.issuperset(words(names)):
                own.append(game)
    return np.array(own, int)


def _results_above(sheet: Sheet, first: Match) -> list[Finding]:
    rows = [
        row for row in first.captions if any(GAME_RESULT.fullmatch(text.strip()) for text in sheet.rows[row])
    ]
    message = "This row has a result, but stands above the first header, such as Board, Home, Result, Away."
    return [unread(sheet.place(rows[0]), message, row_facts(sheet, *rows))] if rows else []


def _total(sheet: Sheet, match: Match) -> Finding | None:
    """A question if other results would give the match's score. None could give another number of points."""
    columns = match.columns
    if match.total is None or columns.are_colours():
        return None
    stated = match_score(result_text(sheet.rows[match.total], columns))
    counted = board_points(sheet.rows, match)
    if not stated or not counted or stated == counted:
        return None
    place = sheet.place(match.total, columns.results[0])
    score = "-".join(map(points_text, stated))
    message = f"The match's score is {score}, but its boards add up to {'-'.join(map(points_text, counted))}."
    if sum(stated) != sum(counted):
        return warning("points-differ", place, message, "The boards are rated. Check that none is missing.")
    answers = [Answer("boards", "The boards are right")]
    if stated == counted[::-1]:
        answers.append(Answer("exchanged", "Each board's result is the other way round", _EXCHANGE))
    answers.append(Answer("leave-out", "Leave out the match until its card is mended", LEAVE_OUT))
    return with_guess("points-differ", place, f"{message} Which is right?", [score], *answers)


def _order_of_teams(sheet: Sheet, match: Match) -> Finding | None:
    """A question if the caption names the teams in the other order than the columns."""
    if not match.columns.teams or not match.captions or len(match.columns.results) > 1:
        return None
    left, right = match.columns.teams
    caption = clean(" ".join(sheet.rows[match.captions[-1]]))
    if not any(f"{fold(right)}{versus}{fold(left)}" in fold(caption) for versus in ("v", "vs")):
        return None
    message = (
        f"The caption has {quoted(right)} first, but the columns {quoted(left)}. Whose score comes first?"
    )
    answers = (
        Answer("columns", f"The score of {quoted(left)} comes first"),
        Answer("caption", f"The score of {quoted(right)} comes first", _EXCHANGE),
    )
    return with_guess("result-side", sheet.place(match.header), message, ["teams"], *answers)
