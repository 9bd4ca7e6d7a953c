"""Columns beside the result that may tell another one."""

import re

import numpy as np

from batch.model.answers import LEAVE_OUT, Answer, Rewrite
from batch.model.findings import MOST_OF_A_KIND, count, quoted
from batch.model.names import clean, fold
from batch.model.results import DRAW, GAME_RESULT, LOSS, WIN, parse_result
from batch.readers.asking import candidates, with_guess
from batch.readers.cells.sheet import CodedColumn
from batch.readers.layouts.game_list.columns import GameColumns
from batch.readers.layouts.game_list.header import BY_COLOUR, BY_WINNER
from batch.readers.layouts.game_list.marks import LONGEST_REMARK, NO, UNMARKED, YES, says
from batch.readers.parsing.headers import header_key
from batch.readers.parsing.signs import results_in, tells_a_draw

_ANSWERS = (
    Answer("as-entered", "The result is right as it was entered"),
    *candidates(WIN, DRAW, LOSS),
    Answer("leave-out", "Leave the game out", LEAVE_OUT),
)
_DRAWS = Answer("draws", "Yes, they were drawn", Rewrite.to(DRAW))
_WON = Answer("won", "No, the winner won")


def ask_about_other_results(listed: GameColumns) -> None:
    header = listed.header
    of_remarks = header.roles.get("draw", []) + header.roles.get("remark", [])
    for column in of_remarks + header.unused_columns():
        cells = listed.sheet.column(column, listed.rows)
        if listed.sides == BY_WINNER:
            _ask_about_draws(listed, column, cells)
        else:
            _ask_about_remarks(listed, column, cells, is_of_remarks=column in of_remarks)


def _ask_about_draws(listed: GameColumns, column: int, cells: CodedColumn) -> None:
    """A list of winners and losers has no place for its draws but such a column, whatever its header."""
    header = listed.header
    is_drawn = listed.games.points[0] == DRAW.points
    title_words = re.findall("[A-Z]+(?![a-z])|[A-Z]?[a-z]+", header.title(column))
    is_of_draws = any(tells_a_draw(word) for word in title_words if len(word) > 1)
    is_marked = ~says(cells, NO | UNMARKED)
    holds_marks = says(cells, YES | NO | UNMARKED).all() or (len(cells.values) == 2 and "" in cells.values)
    has_place_for_draws = "result" in header or "draw" in header or is_drawn.any()
    may_mark_draws = holds_marks and not has_place_for_draws and column in header.unused_columns()
    if not is_of_draws and not may_mark_draws:
        is_marked = cells.map(tells_a_draw, bool)
    elif not is_of_draws and is_marked.mean() > 0.5:
        is_marked = ~is_marked  # as under "Decisive"
    marked = np.flatnonzero(is_marked & listed.is_played() & ~is_drawn)
    if len(marked):
        mark = clean(cells.text(marked[0]))
        message = (
            f"There is a mark such as {quoted(mark)} in {header.describe(column)} "
            f"for {count(len(marked), 'game')}. Were they drawn?"
        )
        answers = (_DRAWS, _WON) if is_of_draws or tells_a_draw(mark) else (_WON, _DRAWS)
        facts = ("draws", header_key(header.title(column)))
        listed.ask(with_guess("remark", listed.place(marked[0], column), message, facts, *answers), marked)


def _ask_about_remarks(listed: GameColumns, column: int, cells: CodedColumn, is_of_remarks: bool) -> None:
    texts = [text for text in cells.values if len(text) <= LONGEST_REMARK and not text.isdigit()]
    if not is_of_remarks:
        # A column of bare results has a question of its own, and a lone letter or half may be anything.
        texts = [text for text in texts if not GAME_RESULT.fullmatch(text.strip())]
        texts = [text for text in texts if not parse_result(text) or (text.isalpha() and len(text) > 1)]
    told = {text: results for text in texts if (results := results_in(text, listed.sides == BY_COLOUR))}
    games = np.flatnonzero(cells.map(told.__contains__, bool) & listed.is_played()).tolist()
    differing = [game for game in games if set(told[cells.text(game)]) != {listed.result(game)}]
    for game in differing[:MOST_OF_A_KIND]:
        remark = clean(cells.text(game))
        message = f"The remark {quoted(remark)} tells another result. What was the result over the board?"
        asked = with_guess("remark", listed.place(game, column), message, ("result", fold(remark)), *_ANSWERS)
        listed.ask(asked, np.array([game]))
