"""A sheet of matches becomes a list of games: one header, and each board with its match's date and round."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from batch.model.findings import refusal
from batch.model.names import clean
from batch.model.tables import Tables
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.captions import Occasion, date_in, date_near, round_in
from batch.readers.layouts.game_list.read import read_game_list
from batch.readers.layouts.matches.blocks import (
    Match,
    find_matches,
    lists_fixtures,
    result_text,
)
from batch.readers.layouts.matches.board import board_cells, names_a_side, rating_in
from batch.readers.layouts.matches.checks import check_matches
from batch.readers.layouts.matches.header import (
    board_colour,
    cell,
    has_header_word,
    has_letters,
    match_score,
    may_hold_matches,
)
from batch.readers.options import Hints
from batch.readers.parsing.headers import header_key
from batch.readers.parsing.vocabulary import GAME_LIST

SIDE_ROLES = ("white", "black", "player", "opponent")
#: What a workbook shows where a date has lost its format.
_DAY_AS_NUMBER = re.compile("4[0-9]{4}")


class _DatedMatch(NamedTuple):
    match: Match
    occasion: Occasion


def _is_match_sheet(rows: list[list[str]], matches: list[Match]) -> bool:
    """Whether there is more to it than a list of games: teams, their scores, or a date for each match."""
    first = matches[0].columns
    for match in matches:
        if match.is_announced or match.columns.teams != first.teams or lists_fixtures(rows, match):
            return True
        if match.total is not None and _has_score(rows[match.total], match):
            return True
    if first.teams:
        return first.board is not None
    if any(board_colour(cell(rows[position], first.board)) for position in matches[0].boards):
        return True
    is_home = header_key(first.titles[first.names[0]]).startswith("home")
    if is_home and any(names_a_side(result_text(rows[position], first)) for position in matches[0].boards):
        return True
    return is_home and len(matches) > 1 and all(_own_date(rows, match) for match in matches if match.boards)


def _has_score(total: list[str], match: Match) -> bool:
    """Whether the row of totals has a score or the teams, and not just a sum under a long list."""
    has_teams = all(has_letters(cell(total, column)) for column in match.columns.names)
    return has_teams or bool(match.columns.teams or match_score(result_text(total, match.columns)))


def _captions(rows: list[list[str]], match: Match) -> list[str]:
    return [clean(" ".join(rows[position])) for position in match.captions]


def _own_date(rows: list[list[str]], match: Match, earlier: str = "") -> str:
    """The date in the match's captions, or in a header that is its alone."""
    lines = _captions(rows, match)
    if match.header > max(match.captions, default=-1):
        lines.append(clean(" ".join(rows[match.header])))
    dates = [date for line in lines if (date := date_near(line, earlier))]
    cells = (clean(text) for position in match.captions for text in rows[position])
    return dates[-1] if dates else next(filter(_DAY_AS_NUMBER.fullmatch, cells), "")


def _occasions(rows: list[list[str]], matches: list[Match]) -> Iterator[Occasion]:
    """Each match's round and date. A caption that gives only those holds for all the matches under it."""
    occasion = Occasion()
    for match in matches:
        for line in _captions(rows, match):
            if round_in(line) or line == date_in(line):
                occasion = occasion.after(line)
        date = _own_date(rows, match, occasion.last_date)
        occasion = occasion._replace(last_date=date or occasion.last_date)
        yield occasion._replace(date=date or occasion.date)


def read_matches(sheet: Sheet, hints: Hints) -> Tables | None:
    if any(hint.role in SIDE_ROLES for hint in hints.columns_of("event")):
        return None
    if not hints.layout and not may_hold_matches(sheet):
        return None
    matches = find_matches(sheet.head)
    if not matches or not (hints.layout or _is_match_sheet(sheet.head, matches)):
        return None
    rows = sheet.rows
    if sheet.height > len(sheet.head):
        matches = find_matches(rows)
    lists: dict[tuple[str, ...], list[_DatedMatch]] = {}
    width = max((len(match.columns.titles) for match in matches), default=0)
    for match, occasion in zip(matches, _occasions(rows, matches), strict=True):
        if match.boards and not lists_fixtures(rows, match):
            titles = match.columns.titles + ("",) * (width - len(match.columns.titles))
            match.columns = match.columns._replace(titles=titles)
            lists.setdefault(titles, []).append(_DatedMatch(match, occasion))
    if not lists and any(match.boards for match in matches):
        message = "It lists the scores of whole matches, which do not say who played whom."
        raise refusal("no-games", sheet.place(), message, "Give the match cards, with a row for each board.")
    parts = []
    for same_columns in lists.values():
        tables = read_game_list(_as_list(sheet, same_columns, _title_rows(rows, matches)), _as_games(hints))
        if tables is None:
            return None
        parts.append(tables)
    if not parts:
        return None
    tables = Tables.join(parts)
    check_matches(sheet, matches, tables)
    return tables


def _as_games(hints: Hints) -> Hints:
    """A return match with the same results is not the first match seen from the other side."""
    return replace(hints, layout="games")


def _title_rows(rows: list[list[str]], matches: list[Match]) -> list[int]:
    """The rows above the first match, less its own caption if it is one of several."""
    above = [
        position
        for position in matches[0].captions
        if any(rows[position]) and not has_header_word(rows[position])
    ]
    return above[:-1] if len(matches) > 1 else above


def _as_list(sheet: Sheet, matches: list[_DatedMatch], above: list[int]) -> Sheet:
    """The matches' boards in their own columns, and after those the columns that only captions gave."""
    rows = sheet.rows
    first = matches[0].match
    titles = first.columns.titles
    boards = [(match, position) for match, _ in matches for position in match.boards]
    of_captions = {
        "date": [occasion.date for match, occasion in matches for _ in match.boards],
        "round": [occasion.round for match, occasion in matches for _ in match.boards],
        "colour": [board_colour(cell(rows[position], match.columns.board)) for match, position in boards],
    }
    roles = {GAME_LIST.get(header_key(title)) for title in titles}
    added = [(role, texts) for role, texts in of_captions.items() if any(texts) and role not in roles]
    ratings = [
        [rating_in(cell(rows[position], column)) for _, position in boards] for column in first.columns.names
    ]
    if any(map(any, ratings)) and not any(role and role.endswith("rating") for role in roles):
        added += [("rating", texts) for texts in ratings]
    listed = []
    for number, (match, position) in enumerate(boards):
        cells = board_cells(rows[position], match.columns)
        if sum(map(bool, cells)) > 1:
            cells += [texts[number] for _, texts in added]
        listed.append(cells)
    positions = [*above, first.header, *(position for _, position in boards)]
    # A finding about what a caption or a name gave points at the board's first player.
    columns = [*range(len(titles)), *[first.columns.names[0]] * len(added)]
    columns += range(len(columns), sheet.width)
    return Sheet(
        sheet.source,
        [*(rows[position] for position in above), [*titles, *(role for role, _ in added)], *listed],
        row_at=[sheet.row_at[position] for position in positions] if sheet.row_at else positions,
        column_at=list(map(sheet.file_column, columns)),
    )
