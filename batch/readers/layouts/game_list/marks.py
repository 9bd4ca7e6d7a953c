"""What a list's other columns say about a game: that it was drawn, forfeited or not for rating."""

import re

import numpy as np

from batch.model.answers import Answer, Rewrite
from batch.model.arrays import Array, groups
from batch.model.findings import count, quoted, some
from batch.model.names import clean, fold
from batch.model.results import DRAW, Status, parse_result
from batch.readers.asking import whether_to_rate, with_guess
from batch.readers.cells.sheet import CodedColumn
from batch.readers.layouts.game_list.columns import GameColumns
from batch.readers.layouts.game_list.header import BY_WINNER
from batch.readers.parsing.headers import header_key
from batch.readers.parsing.signs import asks_whether_it_counts, speaks_against_a_game, tells_a_draw

YES = frozenset("1 x y yes true ja si sim oui wahr vrai waar verdadero forfeit draw ✓ ✔".split())
NO = frozenset("0 n no false nein nee non nao falsch faux onwaar falso unrated casual ✗ ✘ ❌".split())
UNMARKED = frozenset(("", "-", "–"))
#: In a column of ratings, these are said of a player.
_OF_A_PLAYER = ("unrated", "ungraded")
#: A longer cell is the moves of a game, or the like.
LONGEST_REMARK = 300
#: A longer remark is a sentence, in which such a word may well be said of something else.
_MOST_WORDS_OF_A_MARK = 4
#: What kind of column it is shows in so many of its distinct cells.
_VALUES_SAMPLED = 100


def says(column: CodedColumn, words: frozenset[str]) -> Array:
    return column.map(lambda text: fold(clean(text)) in words, bool)


def _read_draws(listed: GameColumns) -> None:
    """In a list that names the winners, another column may mark the draws."""
    games = listed.games
    is_drawn = np.zeros(len(games), bool)
    if draws := listed.column("draw"):
        is_drawn |= says(draws, YES) | draws.map(tells_a_draw, bool)
    names_no_winner = (games.status == Status.PENDING) | (listed.sides == BY_WINNER)
    for column in listed.header.roles.get("remark", []):
        remarks = listed.sheet.column(column, listed.rows)
        is_drawn |= names_no_winner & remarks.map(lambda text: parse_result(text) == DRAW, bool)
    is_drawn &= np.isin(games.status, (Status.PLAYED, Status.PENDING))
    games.status[is_drawn] = Status.PLAYED
    games.points[:, is_drawn] = DRAW.points

    undecided = np.flatnonzero(games.status == Status.PENDING)
    if len(undecided) and "result" not in listed.header and not (games.points == DRAW.points).any():
        message = f"No winner is given for {count(len(undecided), 'game')}, from here on. Are they draws?"
        answers = (
            Answer("unplayed", "No, they have not been played"),
            Answer("draws", "Yes, they were drawn", Rewrite.to(DRAW)),
        )
        place = listed.place(undecided[0], listed.header.get("winner"))
        listed.ask(with_guess("unread-games", place, message, [str(len(undecided))], *answers), undecided)


def obey_marks(listed: GameColumns) -> None:
    """Act on the columns that can mean only one thing."""
    if "winner" in listed.header:
        _read_draws(listed)
    meanings = (
        ("forfeit", YES, Status.FORFEIT),
        ("rated", NO, Status.NOT_RATED),
        ("void", YES, Status.NOT_RATED),
    )
    for role, words, status in meanings:
        if column := listed.column(role):
            listed.games.status[says(column, words) & listed.is_played()] = status


def _speak_against_rating(title: str, cells: CodedColumn) -> Array:
    """For each game, whether its cell in this column does."""
    keys = {fold(clean(text)) for text in cells.values[:_VALUES_SAMPLED]}
    if speaks_against_a_game(title):
        # Under "Forfeit" or "Friendly", anything but a no is a mark.
        return ~says(cells, NO | UNMARKED)
    if asks_whether_it_counts(title) and keys <= YES | NO | UNMARKED and keys & (YES | NO) - {"0"}:
        # Where only the exceptions say no, a blank means yes.
        has_yes = not keys.isdisjoint(YES)
        return says(cells, NO | UNMARKED if has_yes and keys.isdisjoint(NO) else NO)
    texts = [text for text in cells.values if len(text) <= LONGEST_REMARK and not text.isdigit()]
    against = set(filter(speaks_against_a_game, texts))
    if any(re.fullmatch("[0-9]{3,4}", key) for key in keys):
        against = {text for text in against if fold(text) not in _OF_A_PLAYER}
    return cells.map(against.__contains__, bool)


def question_remarks(listed: GameColumns) -> None:
    """Ask about each remark against rating games that are rated, in any column that has no other use."""
    header = listed.header
    is_played = listed.is_played()
    roles = ("remark", "rated", "forfeit", "void")
    of_remarks = [column for role in roles for column in header.roles.get(role, [])]
    for column in of_remarks + header.unused_columns():
        cells = listed.sheet.column(column, listed.rows)
        doubtful = np.flatnonzero(_speak_against_rating(header.title(column), cells) & is_played)
        for same_remark in groups(cells.codes[doubtful]).values():
            _ask(listed, doubtful[same_remark], column, clean(cells.text(doubtful[same_remark[0]])))


def _ask(listed: GameColumns, games: Array, column: int, remark: str) -> None:
    header = listed.header
    source = (
        "Its remark" if column in header.roles.get("remark", []) else f"Beside it, {header.describe(column)}"
    )
    message = f"Does this game count? {source} " + (f"says {quoted(remark)}." if remark else "is blank.")
    if len(games) > 1:
        rows = some(str(row + 1) for row in listed.games.row[games[1:]].tolist())
        message += f" The same goes for {count(len(games) - 1, 'more game')}, by row: {rows}."
    facts = (header_key(header.title(column)), fold(remark))
    is_passing_mention = len(remark.split()) > _MOST_WORDS_OF_A_MARK
    listed.ask(
        whether_to_rate("remark", listed.place(games[0], column), message, facts, is_passing_mention), games
    )
