"""The status and the points of each game of a list, from the text of its result."""

import re

import numpy as np

from batch.model.answers import TYPED_RESULT
from batch.model.findings import MOST_OF_A_KIND, NOWHERE, Finding, InputError, error, quoted
from batch.model.names import clean
from batch.model.results import DRAW, Result, Status, parse_result, plain_marks
from batch.readers.asking import candidates
from batch.readers.cells.sheet import CodedColumn
from batch.readers.layouts.game_list.columns import GameColumns
from batch.readers.parsing.results import ask_about_signs, match_points, not_mirrored, recover_result
from batch.readers.parsing.values import unreadable

#: Win, draw and loss in Spanish and Portuguese, French, German and Dutch.
_INITIALS = ("ved", "gep", "gtp", "vnd", "gnp", "srn", "grv", "wrv")
_MATCH_SCORE = re.compile(r"[0-9]?[½.,5]* ?[-:] ?[0-9]?[½.,5]*")


def _refuse_match_points(listed: GameColumns, texts: CodedColumn, marks: list[str], column: int) -> None:
    totals = np.flatnonzero(texts.spread((mark in ("2", "3") for mark in marks), bool))
    if len(totals) > 1 and set(marks) <= {"", "0", "1", "2", "3"}:
        raise InputError(*(match_points(listed.place(game, column), texts.text(game)) for game in totals[:5]))


def _from_initials(marks: list[str]) -> list[str] | None:
    """The marks as 1, = and 0, if all the languages whose initials they could be agree."""
    readings = set()
    for initials in _INITIALS:
        result_of = dict(zip(initials, "1=0", strict=True)) | {"": ""}
        if set(marks) <= set(result_of):
            readings.add(tuple(result_of[mark] for mark in marks))
    return list(readings.pop()) if len(readings) == 1 else None


def _are_signs(marks: list[str]) -> bool:
    return {"+", "="} <= set(marks) <= {"+", "=", "-", ""}


def _respelt(marks: list[str]) -> list[str] | None:
    """The marks as read by their company, or None: D is a loss beside V, and + a win beside =."""
    if _are_signs(marks):
        return [{"+": "1", "-": "0"}.get(mark, mark) for mark in marks]
    return None if all(map(parse_result, marks)) else _from_initials(marks)


def _result(text: str) -> Result:
    if result := parse_result(text):
        return result
    recovered = recover_result(text, NOWHERE)
    return recovered[0] if recovered else Result(Status.INVALID)


def read_results(listed: GameColumns, texts: CodedColumn, column: int) -> dict[int, Finding]:
    """Fill in each game's status and points. Returns the warnings about what Excel has changed, by game."""
    marks = [plain_marks(clean(text)) for text in texts.values]
    _refuse_match_points(listed, texts, marks, column)
    texts = CodedColumn(texts.codes, _respelt(marks) or texts.values)
    results = list(map(_result, texts.values))
    games = listed.games
    games.column[:] = listed.sheet.file_column(column)
    games.status[:] = texts.spread((result.status for result in results), np.int8)
    games.points[0] = texts.spread((result.points for result in results), np.float32)
    games.points[1] = texts.spread((result.other for result in results), np.float32)

    def fault(game: int) -> Finding:
        text = clean(texts.text(game))
        place = listed.place(game, column)
        told = list(map(parse_result, text.split(" or ")))
        if all(told):
            return not_mirrored(place, f"The result is given as {text}.", *filter(None, told))
        unread = unreadable(place, text, "result", "Write 1-0, ½-½ or 0-1, or +/- for a forfeit.")
        if _MATCH_SCORE.fullmatch(text):
            message = f"{quoted(text)} is not the result of one game."
            return unread._replace(message=message, remedy="Give each game its own row.")
        return unread

    is_invalid = games.status == Status.INVALID
    listed.refuse(is_invalid, fault)
    _refuse_split_draws(listed, column)
    if _are_signs(marks):
        ask_about_signs(listed.tables, listed.sheet.place())

    is_recovered = texts.map(lambda text: not parse_result(text), bool) & ~is_invalid
    warnings = {}
    for game in np.flatnonzero(is_recovered)[:MOST_OF_A_KIND].tolist():
        if recovered := recover_result(texts.text(game), listed.place(game, column)):
            warnings[game] = recovered[1]
    return warnings


def _refuse_split_draws(listed: GameColumns, column: int) -> None:
    """An unquoted 0,5 in a file of commas is two cells, and the first alone would read as a loss."""
    if column + 1 >= listed.sheet.width or listed.header.title(column + 1):
        return
    next_cells = listed.sheet.column(column + 1, listed.rows)
    is_split = next_cells.map(lambda text: text.strip() in ("5", "50"), bool)
    is_whole = listed.sheet.column(column, listed.rows).map(lambda text: text.strip() in ("1-0", "0-1"), bool)
    message = "The next cell holds a 5, so this may be a 0,5 that its comma has split."
    answers = (*candidates(DRAW), TYPED_RESULT)
    listed.refuse(
        is_split & ~is_whole & listed.is_played() & (listed.games.points[0] != DRAW.points),
        lambda game: error(
            "bad-result", listed.place(game, column), message, "Write it as 0.5.", answers=answers
        ),
    )
