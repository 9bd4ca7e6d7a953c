"""A sheet of matches becomes a list of games: one header, and each board with its match's date and round."""

import re
from bisect import bisect
from collections import defaultdict
from dataclasses import replace

import numpy as np

from batch.model.answers import LEAVE_OUT, Answer, Option, Rewrite
from batch.model.arrays import groups
from batch.model.findings import Finding, quoted, refusal, warning
from batch.model.names import clean, fold, words
from batch.model.results import DRAW, GAME_RESULT, Status, points_text
from batch.model.tables import Doubt, Tables
from batch.readers.asking import players_of, row_facts, unread, with_guess
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.captions import Occasion, date_in, date_near, round_in, whether_dates_stand_under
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
from batch.readers.options import Hints, in_sheet
from batch.readers.parsing.headers import LIKE_A_RATING, header_key
from batch.readers.parsing.name_cells import ARE_RATINGS, whether_ratings
from batch.readers.parsing.vocabulary import HOME_WORDS

#: What a workbook shows where a date has lost its format.
_DAY_AS_NUMBER = re.compile("4[0-9]{4}")
#: The ECF's league system prints a second rating in brackets, and the 4NCL a title before it.
_RATING = re.compile(r"(?:[a-z]{1,2} )?([0-9]{3,4}[A-Z]?)(?: ?\([0-9A-Z ]{0,6}\))?")
_AFTER_A_NAME = re.compile(r" ?\((?:([0-9]{3,4})[A-Z]?|u/?g|unr\.?|c|capt\.?|captain)\)$", re.IGNORECASE)
_EMPTY_BOARD = re.compile(r"\bconceded\b|^a\.? ?n\.? other$", re.IGNORECASE)
_WINNING_SIDES = {"h": "1-0", "home": "1-0", "homewin": "1-0", "a": "0-1", "away": "0-1", "awaywin": "0-1"}
_MOST_GAMES_ON_A_BOARD = 2
_EXCHANGE = Rewrite(exchanges=True)
_TEAMS_PLAY = Option("also-read", "teams on boards")


def _colour(match: Match, position: int) -> str:
    numbered = BOARD.fullmatch(cell(match.rows[position], match.columns.board))
    return (numbered and numbered[2]) or ""


def _rating_after(name: str) -> str:
    found = _AFTER_A_NAME.search(name)
    return (found and found[1]) or ""


def _lists_fixtures(match: Match) -> bool:
    """Whether its rows are whole matches between a home and an away team, and not boards."""
    totals = [total for result in match.results() if (total := sum(match_score(result)))]
    title = header_key(match.columns.players(match.rows[match.header])[0])
    return title in HOME_WORDS and min(totals, default=0) > _MOST_GAMES_ON_A_BOARD


def _shows_teams(match: Match) -> bool:
    """Whether it has their score, or names them twice. A long list may have just a sum under it."""
    columns = match.columns
    total = [] if match.total is None else match.rows[match.total]
    has_total = match_score(columns.result(total)) or all(map(has_letters, columns.players(total)))
    is_captioned = match.captioned_words().issuperset(words(" ".join(columns.teams)))
    has_teams = columns.teams and (total or is_captioned)
    return bool(has_total or has_teams) or has_match_score(match.rows[match.header]) or _lists_fixtures(match)


def _is_match_sheet(matches: list[Match]) -> bool:
    """Whether there is more to it than a list of games: teams, their scores, or a date for each match."""
    first = matches[0]
    if any(_shows_teams(match) or match.columns.teams != first.columns.teams for match in matches):
        return True
    if first.columns.teams:
        return first.columns.board is not None
    is_home = header_key(first.columns.titles[first.columns.names[0]]).startswith("home")
    has_colours = any(_colour(first, position) for position in first.boards)
    names_a_side = any(fold(result) in _WINNING_SIDES for result in first.results())
    are_dated = len(matches) > 1 and all(_own_date(match) for match in matches if match.boards)
    return has_colours or (is_home and (names_a_side or are_dated))


def _own_date(match: Match, earlier: str = "") -> str:
    """The date in a header that is the match's alone, or else in its captions."""
    header = [match.header] if match.header > max(match.captions, default=-1) else []
    dates = (date_near(line_of(match.rows[position]), earlier) for position in header + match.captions[::-1])
    cells = (clean(text) for position in match.captions for text in match.rows[position])
    return next(filter(None, dates), "") or next(filter(_DAY_AS_NUMBER.fullmatch, cells), "")


def _read_captions(matches: list[Match]) -> None:
    """Give each match its round and date. A caption that has only those holds for all under it."""
    occasion = Occasion()
    for match in matches:
        for line in (line_of(match.rows[position]) for position in match.captions):
            if round_in(line) or line == date_in(line):
                occasion = occasion.after(line)
        date = _own_date(match, occasion.last_date)
        occasion = occasion._replace(last_date=date or occasion.last_date)
        match.occasion = occasion._replace(date=date or occasion.date)


def _date_from_below(sheet: Sheet, matches: list[Match], hints: Hints) -> list[Finding]:
    """If the dates seem to stand under the matches, give each match the next one, and ask."""
    boards = [position for match in matches for position in match.boards]
    others = np.setdiff1d(range(sheet.height), boards).tolist()
    dates = {position: date for position in others if (date := date_in(line_of(sheet.rows[position])))}
    asked = whether_dates_stand_under(sheet.source, dates, boards, row_facts(sheet, *boards[:1]), hints)
    if not asked:
        return []
    dated = list(dates)
    for match in matches:
        if match.boards:
            match.occasion = match.occasion._replace(date=dates[dated[bisect(dated, match.boards[-1])]])
    return [asked._replace(place=sheet.place(dated[bisect(dated, boards[0])]))]


def _default_teams_on_boards(sheet: Sheet, matches: list[Match], hints: Hints) -> list[Finding]:
    """Where a team's name stands for a player, take the board as a default, and ask."""
    if _TEAMS_PLAY.value in hints.also_read:
        return []
    for match in matches:
        match.stand_ins = match.teams_on_boards()
    boards = [each for match in matches for each in match.stand_ins.items()]
    if not boards:
        return []
    position, team = boards[0]
    message = f"{quoted(team)} is the name of a team, but it loses on a board. Is it a player too?"
    defaults = Answer("defaults", "No, the team had nobody on such a board")
    players = Answer("players", "Yes, those are games", in_sheet(sheet.source.sheet, _TEAMS_PLAY))
    facts = row_facts(sheet, position)
    return [with_guess("odd-name", sheet.place(position), message, facts, defaults, players)]


def _board_cells(match: Match, position: int, width: int) -> list[str]:
    """The board's cells as a list of games would have them."""
    row, columns = match.rows[position], match.columns
    cells = [cell(row, column) for column in range(width)]
    cells = [found[1] if (found := _RATING.fullmatch(text)) else text for text in cells]
    for column, name in zip(columns.names, columns.players(row), strict=True):
        is_empty = _EMPTY_BOARD.search(name) or name == match.stand_ins.get(position)
        cells[column] = "default" if is_empty else _AFTER_A_NAME.sub("", name)
    # A result may be given as the side or the team that won.
    sides = {} if columns.are_colours() else _WINNING_SIDES
    winners = sides | dict(zip(map(fold, columns.teams), ("1-0", "0-1"), strict=False))
    cells[columns.results[0]] = winners.get(fold(cells[columns.results[0]]), cells[columns.results[0]])
    return cells


def _as_list(sheet: Sheet, matches: list[Match], above: list[int]) -> Sheet:
    """The boards in their own columns, and after those the columns that captions, numbers and names give."""
    columns = matches[0].columns
    boards = {position: match for match in matches for position in match.boards}
    width = max(len(columns.titles), *(len(sheet.rows[position]) for position in boards))
    added = [
        ("date", [match.occasion.date for match in boards.values()]),
        ("round", [match.occasion.round for match in boards.values()]),
        ("colour", [_colour(match, position) for position, match in boards.items()]),
        *(("rating", [_rating_after(cell(sheet.rows[at], name)) for at in boards]) for name in columns.names),
    ]
    known = {role_of(title).rpartition("_")[2] for title in columns.titles}
    new = {role for role, texts in added if any(texts)} - known
    added = [(role, texts) for role, texts in added if role in new]
    rows = [sheet.rows[position] for position in above]
    rows.append([*columns.titles, *[""] * (width - len(columns.titles)), *(role for role, _ in added)])
    for number, (position, match) in enumerate(boards.items()):
        cells = _board_cells(match, position, width)
        is_remark = sum(map(bool, cells)) < 2
        rows.append(cells if is_remark else cells + [texts[number] for _, texts in added])
    row_at = sheet.file_rows(np.array([*above, matches[0].header, *boards])).tolist()
    # A finding about an added column points at the board's first player.
    places = [*range(width), *[columns.names[0]] * len(added), *range(width + len(added), sheet.width)]
    return Sheet(sheet.source, rows, row_at=row_at, column_at=list(map(sheet.file_column, places)))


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
    _read_captions(matches)
    questions = _date_from_below(sheet, matches, hints) + _default_teams_on_boards(sheet, matches, hints)
    by_titles = defaultdict(list)
    for match in matches:
        if match.boards and not _lists_fixtures(match):
            by_titles[match.columns.titles].append(match)
    if not by_titles and any(match.boards for match in matches):
        message = "It lists the scores of whole matches, which do not say who played whom."
        raise refusal("no-games", sheet.place(), message, "Give the match cards, with a row for each board.")
    # The titles are the rows above the first match, less its own caption if it is one of several.
    top = matches[0].captions if matches else []
    above = [row for row in top if any(sheet.rows[row]) and not has_header_word(sheet.rows[row])]
    above = above[:-1] if len(matches) > 1 else above
    # A return match with the same results is not the first match seen from the other side.
    hints = replace(hints, layout="games")
    parts = [read_game_list(_as_list(sheet, alike, above), hints) for alike in by_titles.values()]
    if not parts or not all(parts):
        return None
    tables = Tables.join(list(filter(None, parts)))
    tables.findings += questions
    if unheaded := [row for row in top if any(map(GAME_RESULT.fullmatch, map(clean, sheet.rows[row])))]:
        message = "This row has a result, but is above the first header, such as Board, Home, Result, Away."
        tables.findings.append(unread(sheet.place(unheaded[0]), message, row_facts(sheet, *unheaded)))
    _check_boards(sheet, matches, tables)
    _check_numbers_in_names(sheet, matches, tables, hints)
    return tables


def _check_numbers_in_names(sheet: Sheet, matches: list[Match], tables: Tables, hints: Hints) -> None:
    """If the ratings came from the names and are all low, do without them, and ask."""
    ratings = tables.entries.rating
    taken = ratings[ratings > 0]
    if not len(taken) or ARE_RATINGS.value in hints.also_read:
        return
    boards = ((match.columns, sheet.rows[position]) for match in matches for position in match.boards)
    numbered = {name: _rating_after(name) for columns, row in boards for name in columns.players(row)}
    low = {float(text): name for name, text in numbered.items() if text and not LIKE_A_RATING.fullmatch(text)}
    if set(taken) <= set(low):
        first = matches[0]
        place = sheet.place(first.header, first.columns.names[0])
        asked = whether_ratings(low[taken[0]], place, row_facts(sheet, *first.boards[:1]))
        ratings[:] = np.nan
        for event in tables.events:
            event.findings.append(asked)


def _check_boards(sheet: Sheet, matches: list[Match], tables: Tables) -> None:
    """Add what the totals and the captions say against them."""
    games = tables.games
    played = np.flatnonzero(games.status == Status.PLAYED)
    played_in_row = groups(games.row[played])
    file_rows = sheet.file_rows(np.arange(sheet.height))
    for match in matches:
        finding = _about_total(sheet, match) or _about_order_of_teams(sheet, match)
        if finding and finding.answers:
            # Matches that stand side by side share their rows, so the names must fit too.
            named = {word for position in match.boards for word in words(line_of(sheet.rows[position]))}
            in_its_rows = (played[at] for row in file_rows[match.boards] for at in played_in_row.get(row, ()))
            own = [game for game in in_its_rows if named >= set(words(" ".join(players_of(tables, game))))]
            if (games.points[0, own] != DRAW.points).any() or finding.code == "points-differ":
                tables.doubts.append(Doubt(finding, np.array(own, int)))
        elif finding:
            tables.findings.append(finding)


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
