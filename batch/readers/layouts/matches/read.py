"""A sheet of matches becomes a list of games: one header, and each board with its match's date and round."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from batch.model.answers import LEAVE_OUT, Answer, Rewrite
from batch.model.arrays import Array
from batch.model.findings import Finding, quoted, refusal, warning
from batch.model.names import clean, fold, words
from batch.model.results import DRAW, GAME_RESULT, Status, points_text
from batch.model.tables import Doubt, Tables
from batch.readers.asking import row_facts, unread, with_guess
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.captions import Occasion, date_in, date_near, round_in
from batch.readers.layouts.game_list.header import role_of
from batch.readers.layouts.game_list.read import read_game_list
from batch.readers.layouts.matches.blocks import Match, find_matches, line_of
from batch.readers.layouts.matches.header import (
    BOARD,
    SIDES,
    cell,
    has_header_word,
    has_letters,
    has_match_score,
    match_score,
    may_hold_matches,
)
from batch.readers.options import Hints
from batch.readers.parsing.headers import header_key
from batch.readers.parsing.vocabulary import HOME_WORDS

#: What a workbook shows where a date has lost its format.
_DAY_AS_NUMBER = re.compile("4[0-9]{4}")
#: The ECF's league system prints a second rating in brackets, and the 4NCL a title before it.
_RATING = re.compile(r"(?:[a-z]{1,2} )?([0-9]{3,4}[A-Z]?)(?: ?\([0-9A-Z ]{0,6}\))?")
_AFTER_A_NAME = re.compile(r" ?\((?:([0-9]{3,4})[A-Z]?|u/?g|unr\.?|c|capt\.?|captain)\)$", re.IGNORECASE)
_EMPTY_BOARD = re.compile(r"\bconceded\b|^a\.? ?n\.? other$", re.IGNORECASE)
_WINNING_SIDES = {"h": "1-0", "home": "1-0", "homewin": "1-0", "a": "0-1", "away": "0-1", "awaywin": "0-1"}
#: The columns that are added to a board's own, for what its captions, its number and its names say.
_ADDED = ("date", "round", "colour", "rating", "rating")
_MOST_GAMES_ON_A_BOARD = 2
_EXCHANGE = Rewrite(exchanges=True)


def _group(found: re.Match[str] | None, number: int) -> str:
    return (found and found[number]) or ""


def _colour(match: Match, position: int) -> str:
    return _group(BOARD.fullmatch(cell(match.rows[position], match.columns.board)), 2)


def _lists_fixtures(match: Match) -> bool:
    """Whether its rows are whole matches between a home and an away team, and not boards."""
    totals = [total for result in match.results() if (total := sum(match_score(result)))]
    title = header_key(match.columns.players(match.rows[match.header])[0])
    return title in HOME_WORDS and min(totals, default=0) > _MOST_GAMES_ON_A_BOARD


def _shows_teams(match: Match) -> bool:
    """Whether it has their score, or names them twice. A long list may have just a sum under it."""
    columns = match.columns
    if match.total is not None:
        total = match.rows[match.total]
        if (
            columns.teams
            or match_score(columns.result(total))
            or all(map(has_letters, columns.players(total)))
        ):
            return True
    is_captioned = bool(columns.teams) and match.captioned_words().issuperset(words(" ".join(columns.teams)))
    return is_captioned or has_match_score(match.rows[match.header]) or _lists_fixtures(match)


def _is_match_sheet(matches: list[Match]) -> bool:
    """Whether there is more to it than a list of games: teams, their scores, or a date for each match."""
    first = matches[0]
    if any(_shows_teams(match) or match.columns.teams != first.columns.teams for match in matches):
        return True
    if first.columns.teams:
        return first.columns.board is not None
    is_home = header_key(first.columns.titles[first.columns.names[0]]).startswith("home")
    names_a_side = any(fold(result) in _WINNING_SIDES for result in first.results())
    are_dated = len(matches) > 1 and all(_own_date(match) for match in matches if match.boards)
    return any(_colour(first, position) for position in first.boards) or (
        is_home and (names_a_side or are_dated)
    )


def _own_date(match: Match, earlier: str = "") -> str:
    """The date in the match's captions, or in a header that is its alone."""
    own = (
        [*match.captions, match.header] if match.header > max(match.captions, default=-1) else match.captions
    )
    dates = (date_near(line_of(match.rows[position]), earlier) for position in reversed(own))
    cells = (clean(text) for position in match.captions for text in match.rows[position])
    return next(filter(None, dates), "") or next(filter(_DAY_AS_NUMBER.fullmatch, cells), "")


def _occasions(matches: list[Match]) -> Iterator[Occasion]:
    """Each match's round and date. A caption that gives only those holds for all the matches under it."""
    occasion = Occasion()
    for match in matches:
        for line in (line_of(match.rows[position]) for position in match.captions):
            if round_in(line) or line == date_in(line):
                occasion = occasion.after(line)
        date = _own_date(match, occasion.last_date)
        occasion = occasion._replace(last_date=date or occasion.last_date)
        yield occasion._replace(date=date or occasion.date)


def _board(match: Match, position: int, occasion: Occasion, width: int) -> list[str]:
    """The board's cells as a list of games has them, and after those the cells that are _ADDED."""
    row = match.rows[position]
    columns = match.columns
    cells = [cell(row, column) for column in range(width)]
    cells = [_group(_RATING.fullmatch(text), 1) or text for text in cells]
    for column in columns.names:
        cells[column] = (
            "default" if _EMPTY_BOARD.search(cells[column]) else _AFTER_A_NAME.sub("", cells[column])
        )
    # A result may be given as the side or the team that won.
    winners = {} if columns.are_colours() else _WINNING_SIDES
    winners = winners | dict(zip(map(fold, columns.teams), ("1-0", "0-1"), strict=False))
    cells[columns.results[0]] = winners.get(fold(cells[columns.results[0]]), cells[columns.results[0]])
    if sum(map(bool, cells)) < 2:
        return cells + [""] * len(_ADDED)
    ratings = (_group(_AFTER_A_NAME.search(name), 1) for name in columns.players(row))
    return [*cells, occasion.date, occasion.round, _colour(match, position), *ratings]


def _as_list(
    sheet: Sheet, above: list[int], first: Match, titles: list[str], boards: dict[int, list[str]]
) -> Sheet:
    """The rows above, one header and the boards, without the added columns that say nothing new."""
    width = len(titles)
    given = {
        role for cells in boards.values() for role, text in zip(_ADDED, cells[width:], strict=True) if text
    }
    given -= {role_of(title).rpartition("_")[2] for title in titles}
    added = [column for column, role in enumerate(_ADDED, width) if role in given]
    rows = [row[:width] + [row[column] for column in added] for row in ([*titles, *_ADDED], *boards.values())]
    # A finding about what a caption or a name gave points at the board's first player.
    columns = [*range(width), *[first.columns.names[0]] * len(added), *range(width + len(added), sheet.width)]
    return Sheet(
        sheet.source,
        [sheet.rows[position] for position in above] + rows,
        row_at=sheet.file_rows(np.array([*above, first.header, *boards])).tolist(),
        column_at=list(map(sheet.file_column, columns)),
    )


def has_named_sides(hints: Hints) -> bool:
    """Whether the user has said where the players are, which is then so for the whole sheet."""
    return any(hint.role in SIDES for hint in hints.columns_of("event"))


def read_matches(sheet: Sheet, hints: Hints) -> Tables | None:
    if has_named_sides(hints) or not (hints.layout or may_hold_matches(sheet)):
        return None
    matches = find_matches(sheet.head)
    if not matches or not (hints.layout or _is_match_sheet(matches)):
        return None
    if sheet.height > len(sheet.head):
        matches = find_matches(sheet.rows)
    # Matches with the same columns make one list.
    width = max((len(match.columns.titles) for match in matches), default=0)
    lists: dict[tuple[str, ...], tuple[Match, dict[int, list[str]]]] = {}
    for match, occasion in zip(matches, _occasions(matches), strict=True):
        if match.boards and not _lists_fixtures(match):
            titles = (match.columns.titles + ("",) * width)[:width]
            _, boards = lists.setdefault(titles, (match, {}))
            boards |= {position: _board(match, position, occasion, width) for position in match.boards}
    if not lists and any(match.boards for match in matches):
        message = "It lists the scores of whole matches, which do not say who played whom."
        raise refusal("no-games", sheet.place(), message, "Give the match cards, with a row for each board.")
    if not lists:
        return None
    # The titles are the rows above the first match, less its own caption if it is one of several.
    above = [
        row for row in matches[0].captions if any(sheet.rows[row]) and not has_header_word(sheet.rows[row])
    ]
    above = above[:-1] if len(matches) > 1 else above
    sheets = (_as_list(sheet, above, first, [*titles], boards) for titles, (first, boards) in lists.items())
    # A return match with the same results is not the first match seen from the other side.
    parts = [read_game_list(each, replace(hints, layout="games")) for each in sheets]
    if not all(parts):
        return None
    tables = Tables.join(list(filter(None, parts)))
    _check(sheet, matches, tables)
    return tables


def _check(sheet: Sheet, matches: list[Match], tables: Tables) -> None:
    """Add what the totals and the captions say against the boards."""
    if rows := [
        row for row in matches[0].captions if any(map(GAME_RESULT.fullmatch, map(clean, sheet.rows[row])))
    ]:
        message = (
            "This row has a result, but stands above the first header, such as Board, Home, Result, Away."
        )
        tables.findings.append(unread(sheet.place(rows[0]), message, row_facts(sheet, *rows)))
    for match in matches:
        finding = _about_total(sheet, match) or _about_order_of_teams(sheet, match)
        if finding and finding.answers:
            games = _played_games(sheet, match, tables)
            if (tables.games.points[0, games] != DRAW.points).any() or finding.code == "points-differ":
                tables.doubts.append(Doubt(finding, games))
        elif finding:
            tables.findings.append(finding)


def _played_games(sheet: Sheet, match: Match, tables: Tables) -> Array:
    """Matches that stand side by side share their rows, so the names must fit too."""
    games = tables.games
    in_its_rows = np.isin(games.row, sheet.file_rows(np.array(match.boards, int)))
    played = np.flatnonzero(in_its_rows & (games.status == Status.PLAYED))
    on_boards = {word for position in match.boards for word in words(line_of(sheet.rows[position]))}
    names = tables.entries.name[games.entry[:, played]].T
    return played[[on_boards.issuperset(words(" ".join(pair))) for pair in names]]


def _about_total(sheet: Sheet, match: Match) -> Finding | None:
    """A question if other results would give the match's score. None could give another number of points."""
    if match.total is None or match.columns.are_colours():
        return None
    stated = match_score(match.columns.result(sheet.rows[match.total]))
    counted = match.points()
    if not stated or not counted or stated == counted:
        return None
    place = sheet.place(match.total, match.columns.results[0])
    score = "-".join(map(points_text, stated))
    message = f"The match's score is {score}, but its boards add up to {'-'.join(map(points_text, counted))}."
    if sum(stated) != sum(counted):
        return warning("points-differ", place, message, "The boards are rated. Check that none is missing.")
    answers = [Answer("boards", "The boards are right")]
    if stated == counted[::-1]:
        answers.append(Answer("exchanged", "Each board's result is the other way round", _EXCHANGE))
    answers.append(Answer("leave-out", "Leave out the match until its card is mended", LEAVE_OUT))
    return with_guess("points-differ", place, f"{message} Which is right?", [score], *answers)


def _about_order_of_teams(sheet: Sheet, match: Match) -> Finding | None:
    """A question if the caption names the teams in the other order than the columns."""
    if not match.columns.teams or not match.captions or len(match.columns.results) > 1:
        return None
    caption = fold(line_of(sheet.rows[match.captions[-1]]))
    if not re.search("vs?".join(re.escape(fold(team)) for team in match.columns.teams[::-1]), caption):
        return None
    left, right = map(quoted, match.columns.teams)
    message = f"The caption has {right} first, but the columns {left}. Whose score comes first?"
    by_columns = Answer("columns", f"The score of {left} comes first")
    by_caption = Answer("caption", f"The score of {right} comes first", _EXCHANGE)
    return with_guess("result-side", sheet.place(match.header), message, ["teams"], by_columns, by_caption)
