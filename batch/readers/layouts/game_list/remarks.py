"""What a list's other columns say about a game: that it does not count, or that it had another result."""

import re

import numpy as np

from batch.model.answers import LEAVE_OUT, Answer, Rewrite
from batch.model.arrays import Array, groups
from batch.model.findings import MOST_OF_A_KIND, count, quoted, some
from batch.model.names import clean, fold, words
from batch.model.results import DRAW, LOSS, WIN, Status, parse_result
from batch.model.tables import Doubt
from batch.readers.asking import candidates, whether_to_rate
from batch.readers.cells.sheet import CodedColumn
from batch.readers.layouts.game_list.columns import GameColumns
from batch.readers.layouts.game_list.header import BY_COLOUR, BY_WINNER, role_of
from batch.readers.parsing import signs
from batch.readers.parsing.headers import header_key

_YES = frozenset("1 x y yes true ja si sim oui wahr vrai waar verdadero forfeit draw ✓ ✔".split())
_NO = frozenset("0 n no false nein nee non nao falsch faux onwaar falso unrated casual ✗ ✘ ❌".split())
_NO_OR_BLANK = _NO | {"", "-", "–"}
#: The columns that can mean only one thing: the words that mark a game there, and what it then is.
_MARKS = {
    "forfeit": (_YES, Status.FORFEIT),
    "rated": (_NO, Status.NOT_RATED),
    "void": (_YES, Status.NOT_RATED),
}
#: In a column of ratings, these are said of a player.
_OF_A_PLAYER = ("unrated", "ungraded")
#: A longer cell is the moves of a game, or the like.
_LONGEST_REMARK = 300
#: A longer remark is a sentence, in which such a word may well be said of something else.
_MOST_WORDS_OF_A_MARK = 4
#: What kind of column it is shows in so many of its distinct cells.
_VALUES_SAMPLED = 100

_DRAWS = Answer("draws", "Yes, they were drawn", Rewrite.to(DRAW))
_WON = Answer("won", "No, the winner won")
_UNPLAYED = Answer("unplayed", "No, they have not been played")
_OTHER_RESULTS = (
    Answer("as-entered", "The result is right as it was entered"),
    *candidates(WIN, DRAW, LOSS),
    Answer("leave-out", "Leave the game out", LEAVE_OUT),
)


def _says(cells: CodedColumn, keys: frozenset[str]) -> Array:
    return cells.map(lambda text: fold(clean(text)) in keys, bool)


def _remarks_in(cells: CodedColumn) -> list[str]:
    return [text for text in cells.values if len(text) <= _LONGEST_REMARK and not text.isdigit()]


def obey_marks(listed: GameColumns) -> None:
    """Act on the columns that leave no doubt."""
    if "winner" in listed.header:
        _read_draws(listed)
    for role, (keys, status) in _MARKS.items():
        if cells := listed.column(role):
            listed.games.status[_says(cells, keys) & listed.is_played()] = status


def _read_draws(listed: GameColumns) -> None:
    """In a list that names the winners, another column may mark the draws."""
    games = listed.games
    is_drawn = np.zeros(len(games), bool)
    if draws := listed.column("draw"):
        is_drawn |= _says(draws, _YES) | draws.map(signs.tells_a_draw, bool)
    names_no_winner = (games.status == Status.PENDING) | (listed.sides == BY_WINNER)
    for remarks in map(listed.cells, listed.header.roles.get("remark", [])):
        is_drawn |= names_no_winner & remarks.map(lambda text: parse_result(text) == DRAW, bool)
    is_drawn &= np.isin(games.status, (Status.PLAYED, Status.PENDING))
    games.status[is_drawn] = Status.PLAYED
    games.points[:, is_drawn] = DRAW.points
    if "result" not in listed.header and not (games.points == DRAW.points).any():
        undecided = np.flatnonzero(games.status == Status.PENDING)
        message = f"No winner is given for {count(len(undecided), 'game')}, from here on. Are they draws?"
        column = listed.header.get("winner")
        listed.question("unread-games", undecided, column, message, [str(len(undecided))], _UNPLAYED, _DRAWS)


def question_remarks(listed: GameColumns) -> None:
    """Ask about what is said of rated games in the columns of remarks, and in those that have no use."""
    roles = listed.header.roles
    unused = listed.header.unused_columns()
    for column in [column for role in ("remark", *_MARKS) for column in roles.get(role, [])] + unused:
        _ask_whether_they_count(listed, column, listed.cells(column))
    # Beside a result, "Won by" may say how, and not by whom.
    for column in roles.get("winner", []) if "result" in roles and listed.sides != BY_WINNER else ():
        of_names = {word for name in set(listed.tables.entries.name) for word in words(name)}
        cells = listed.cells(column)
        texts = ["" if of_names.issuperset(words(text)) else text for text in cells.values]
        _ask_whether_they_count(listed, column, cells._replace(values=texts))
    for column in roles.get("draw", []) + roles.get("remark", []) + unused:
        ask = _ask_about_draws if listed.sides == BY_WINNER else _ask_about_other_results
        ask(listed, column, listed.cells(column), has_no_use=column in unused)


def _speak_against_rating(title: str, cells: CodedColumn) -> Array:
    """For each game, whether its cell in this column does."""
    keys = {fold(clean(text)) for text in cells.values[:_VALUES_SAMPLED]}
    if signs.speaks_against_a_game(title):
        # Under "Forfeit" or "Friendly", anything but a no is a mark.
        return ~_says(cells, _NO_OR_BLANK)
    if signs.asks_whether_it_counts(title) and keys <= _YES | _NO_OR_BLANK and keys & (_YES | _NO) - {"0"}:
        # Where only the exceptions say no, a blank means yes.
        return _says(cells, _NO if keys & _NO else _NO_OR_BLANK)
    against = set(filter(signs.speaks_against_a_game, _remarks_in(cells)))
    if any(re.fullmatch("[0-9]{3,4}", key) for key in keys):
        against = {text for text in against if fold(text) not in _OF_A_PLAYER}
    return cells.map(against.__contains__, bool)


def _ask_whether_they_count(listed: GameColumns, column: int, cells: CodedColumn) -> None:
    title = listed.header.title(column)
    source = "Its remark" if role_of(title) == "remark" else f"Beside it, {listed.header.describe(column)}"
    doubtful = np.flatnonzero(_speak_against_rating(title, cells) & listed.is_played())
    for code, with_this_remark in groups(cells.codes[doubtful]).items():
        games = doubtful[with_this_remark]
        remark = clean(cells.values[code])
        message = f"Does this game count? {source} " + (f"says {quoted(remark)}." if remark else "is blank.")
        if len(games) > 1:
            rows = some(map(str, listed.games.row[games[1:]] + 1))
            message += f" The same goes for {count(len(games) - 1, 'more game')}, by row: {rows}."
        facts = (header_key(title), fold(remark))
        is_passing_mention = len(remark.split()) > _MOST_WORDS_OF_A_MARK
        asked = whether_to_rate("remark", listed.place(games[0], column), message, facts, is_passing_mention)
        listed.tables.doubts.append(Doubt(asked, games))


def _ask_about_draws(listed: GameColumns, column: int, cells: CodedColumn, has_no_use: bool) -> None:
    """A list of winners and losers has no place for its draws but such a column, whatever its header."""
    header = listed.header
    is_drawn = listed.games.points[0] == DRAW.points
    title_words = re.findall("[A-Z]+(?![a-z])|[A-Z]?[a-z]+", header.title(column))
    is_of_draws = any(signs.tells_a_draw(word) for word in title_words if len(word) > 1)
    is_marked = ~_says(cells, _NO_OR_BLANK)
    holds_marks = _says(cells, _YES | _NO_OR_BLANK).all() or (len(cells.values) == 2 and "" in cells.values)
    has_place_for_draws = "result" in header or "draw" in header or is_drawn.any()
    may_mark_draws = holds_marks and has_no_use and not has_place_for_draws
    if not is_of_draws and not may_mark_draws:
        is_marked = cells.map(signs.tells_a_draw, bool)
    elif not is_of_draws and is_marked.mean() > 0.5:
        is_marked = ~is_marked  # as under "Decisive"
    marked = np.flatnonzero(is_marked & listed.is_played() & ~is_drawn)
    if len(marked):
        mark = clean(cells.text(marked[0]))
        where = f"in {header.describe(column)} for {count(len(marked), 'game')}"
        message = f"There is a mark such as {quoted(mark)} {where}. Were they drawn?"
        answers = (_DRAWS, _WON) if is_of_draws or signs.tells_a_draw(mark) else (_WON, _DRAWS)
        facts = ("draws", header_key(header.title(column)))
        listed.question("remark", marked, column, message, facts, *answers)


def _ask_about_other_results(listed: GameColumns, column: int, cells: CodedColumn, has_no_use: bool) -> None:
    has_colours = listed.sides == BY_COLOUR
    texts = _remarks_in(cells)
    if has_no_use:
        # A column of bare results has a question of its own, and a lone letter or half may be anything.
        texts = [text for text in texts if not parse_result(text) or (text.isalpha() and len(text) > 1)]
    told = {text: results for text in texts if (results := signs.results_in(text, has_colours))}
    games = np.flatnonzero(cells.map(told.__contains__, bool) & listed.is_played()).tolist()
    differing = [game for game in games if set(told[cells.text(game)]) != {listed.result(game)}]
    for game in differing[:MOST_OF_A_KIND]:
        remark = clean(cells.text(game))
        message = f"The remark {quoted(remark)} tells another result. What was the result over the board?"
        facts = ("result", fold(remark))
        listed.question("remark", np.array([game]), column, message, facts, *_OTHER_RESULTS)
