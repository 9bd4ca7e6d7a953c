"""A sheet of matches becomes a list of games: one header, and each board with its match's date and round."""

import re
from dataclasses import replace

from batch.model.findings import Finding, warning
from batch.model.names import clean
from batch.model.results import points_text
from batch.model.tables import Tables
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.captions import date_in, round_in
from batch.readers.layouts.game_list.read import read_game_list
from batch.readers.layouts.listed import worded_result
from batch.readers.layouts.matches.blocks import Match, board_points, find_matches, result_text
from batch.readers.layouts.matches.header import board_colour, cell, match_score
from batch.readers.options import Hints
from batch.readers.parsing.headers import header_key
from batch.readers.parsing.vocabulary import GAME_LIST

_SIDE_ROLES = ("white", "black", "player", "opponent")
#: The ECF's league system prints a second rating in brackets, as in 1893 (1876).
_TWO_RATINGS = re.compile(r"([0-9]{3,4}[A-Z]?) ?\([0-9A-Z ]{0,6}\)")


def _is_match_sheet(matches: list[Match]) -> bool:
    """Whether there is more to it than a list of games: a total, or teams over numbered boards."""
    return any(
        match.total is not None
        or match.is_announced
        or (match.columns.teams and match.columns.board is not None)
        or (len(matches) > 1 and match.columns.teams != matches[0].columns.teams)
        for match in matches
    )


def _has_dated_matches(sheet: Sheet, matches: list[Match]) -> bool:
    """Whether blocks of Home and Away stand under captions with dates."""
    is_home = any(header_key(title).startswith("home") for title in matches[0].columns.titles)
    return is_home and len(matches) > 1 and all(date_in(_caption(sheet.head, match)) for match in matches)


def _caption(rows: list[list[str]], match: Match) -> str:
    """The caption that has the match's date, or else the last one."""
    lines = [clean(" ".join(filter(None, rows[at]))) for at in match.captions]
    return next((line for line in reversed(lines) if date_in(line)), lines[-1] if lines else "")


def read_matches(sheet: Sheet, hints: Hints) -> Tables | None:
    if any(hint.role in _SIDE_ROLES for hint in hints.columns_of("event")):
        return None
    matches = find_matches(sheet.head)
    if not matches or not (_is_match_sheet(matches) or _has_dated_matches(sheet, matches)):
        return None
    if sheet.height > len(sheet.head):
        matches = find_matches(sheet.rows)
    lists: dict[tuple[str, ...], list[Match]] = {}
    for match in matches:
        lists.setdefault(match.columns.titles, []).append(match)
    parts = []
    for same_columns in lists.values():
        listed = _as_list(sheet, same_columns, matches[0].captions)
        if tables := read_game_list(listed, replace(hints, layout="games")):
            parts.append(tables)
        elif any(match.boards for match in same_columns):
            return None
    if not parts:
        return None
    tables = Tables.join(parts)
    tables.findings += [finding for match in matches for finding in _check_total(sheet, match)]
    return tables


def _board(row: list[str], match: Match) -> list[str]:
    """The board's cells, as wide as the header."""
    columns = match.columns
    cells = [cell(row, column) for column in range(len(columns.titles))]
    return [found[1] if (found := _TWO_RATINGS.fullmatch(text)) else text for text in cells]


def _as_list(sheet: Sheet, matches: list[Match], title_rows: list[int]) -> Sheet:
    """The matches' boards in their own columns, and after those the columns that only captions gave."""
    rows = sheet.rows
    titles = matches[0].columns.titles
    boards = [(match, at) for match in matches for at in match.boards]
    dates = {match.header: date_in(_caption(rows, match)) for match in matches}
    rounds = _rounds(rows, matches)
    added = {
        "date": [dates[match.header] for match, _ in boards],
        "round": [rounds[match.header] for match, _ in boards],
        "colour": [board_colour(cell(rows[at], match.columns.board)) for match, at in boards],
    }
    roles = {GAME_LIST.get(header_key(title)) for title in titles}
    added = {role: texts for role, texts in added.items() if any(texts) and role not in roles}
    listed = []
    for number, (match, at) in enumerate(boards):
        cells = _board(rows[at], match)
        if sum(map(bool, cells)) > 1:
            cells += [texts[number] for texts in added.values()]
        if "player" in roles and len(match.columns.results) == 1:
            cells[match.columns.results[0]] = worded_result(cells[match.columns.results[0]])
        listed.append(cells)
    # With several matches, the caption just above the first is that match's and no title.
    above = [at for at in title_rows if any(rows[at])][: -1 if len(matches) > 1 else None]
    positions = [*above, matches[0].header, *(at for _, at in boards)]
    return Sheet(
        sheet.source,
        [*(rows[at] for at in above), [*titles, *added], *listed],
        row_at=[sheet.row_at[at] for at in positions] if sheet.row_at else positions,
        column_at=[*map(sheet.file_column, range(min(len(titles), sheet.width))), *[-1] * len(added)],
    )


def _rounds(rows: list[list[str]], matches: list[Match]) -> dict[int, str]:
    rounds = {}
    number = ""
    for match in matches:
        for at in match.captions:
            number = round_in(clean(" ".join(rows[at]))) or number
        rounds[match.header] = number
    return rounds


def _check_total(sheet: Sheet, match: Match) -> list[Finding]:
    """A question if the boards add up to another score than the match's."""
    rows = sheet.rows
    stated = match_score(result_text(rows[match.total], match.columns)) if match.total is not None else None
    counted = board_points(rows, match)
    if match.total is None or stated is None or counted is None or stated == counted:
        return []
    roles = {GAME_LIST.get(header_key(title)) for title in match.columns.titles}
    if "white" in roles:
        return []  # A team has White on only some boards.
    message = (
        f"The match's score is {'-'.join(map(points_text, stated))}, "
        f"but its boards add up to {'-'.join(map(points_text, counted))}. The boards were rated."
    )
    place = sheet.place(match.total, match.columns.results[0])
    return [
        warning("points-differ", place, message, "Check that each result has the home player's score first.")
    ]
