"""Questions about a sheet of matches: what its totals and captions say against its boards."""

from collections.abc import Iterator

from batch.model.findings import MOST_OF_A_KIND, Finding, quoted, warning
from batch.model.names import clean, fold
from batch.model.results import GAME_RESULT, points_text
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.matches.blocks import Match, board_points, result_text
from batch.readers.layouts.matches.header import match_score


def check_matches(sheet: Sheet, matches: list[Match]) -> list[Finding]:
    findings = list(_results_above(sheet, matches[0]))[:1]
    for match in matches:
        findings += _total(sheet, match)
        findings += _order_of_teams(sheet, match)
    return findings[:MOST_OF_A_KIND]


def _results_above(sheet: Sheet, first: Match) -> Iterator[Finding]:
    for position in first.captions:
        if any(GAME_RESULT.fullmatch(text.strip()) for text in sheet.rows[position]):
            message = "This row has a result, but stands above the first header, and is not rated."
            remedy = "If it is a game, put a header such as Board, Home, Result, Away above it."
            yield warning("unread-games", sheet.place(position), message, remedy)


def _total(sheet: Sheet, match: Match) -> Iterator[Finding]:
    """A question if the boards add up to another score than the match's."""
    columns = match.columns
    if match.total is None or columns.are_colours():
        return
    stated = match_score(result_text(sheet.rows[match.total], columns))
    counted = board_points(sheet.rows, match)
    if stated and counted and stated != counted:
        message = (
            f"The match's score is {'-'.join(map(points_text, stated))}, "
            f"but its boards add up to {'-'.join(map(points_text, counted))}. The boards were rated."
        )
        remedy = "Check that each result has the home player's score first."
        yield warning("points-differ", sheet.place(match.total, columns.results[0]), message, remedy)


def _order_of_teams(sheet: Sheet, match: Match) -> Iterator[Finding]:
    """A question if the caption names the teams in the other order than the columns."""
    if not match.columns.teams or not match.captions or len(match.columns.results) > 1:
        return
    left, right = match.columns.teams
    caption = clean(" ".join(sheet.rows[match.captions[-1]]))
    if any(f"{fold(right)}{versus}{fold(left)}" in fold(caption) for versus in ("v", "vs")):
        message = (
            f"The results were read with the score of {quoted(left)} first, "
            f"though the caption has {quoted(right)} first."
        )
        remedy = "If that is wrong, exchange the two teams' columns."
        yield warning("result-side", sheet.place(match.header), message, remedy)
