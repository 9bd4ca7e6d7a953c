"""Results that Excel turned into dates or times, and the findings about results that all layouts share."""

import re
from datetime import date

import numpy as np

from batch.model.answers import TYPED_RESULT, Answer, Rewrite
from batch.model.days import UNDATED
from batch.model.findings import Finding, Place, error, note, question, quoted, warning
from batch.model.months import MONTHS
from batch.model.names import clean, fold
from batch.model.results import DRAW, Result, Status, parse_result
from batch.model.tables import Doubt, Tables
from batch.readers.asking import candidates, with_guess
from batch.readers.parsing.dates import parse_date

#: More games than this, with none won over the board, cannot all have been forfeited.
MOST_FORFEITS = 5

#: What was typed, by the month and the day that Excel made of it.
_TYPED_FOR_DATE = {(1, 2): "1/2", (2, 1): "1/2", (1, 0): "1-0"}
_TIME = re.compile(r"0?([01]):0(?!\1)([01])(?::00)?(?: ?[AP]M)?")
_DAY_THEN_MONTH = re.compile(r"(?P<day>[0-9]{1,2})[-./ ]+(?P<month>[^\W\d]+)\.?")
_MONTH_THEN_DAY = re.compile(r"(?P<month>[^\W\d]+)[-./ ]+(?P<day>[0-9]{1,2})")


def _typed(text: str) -> str:
    """What was typed into a cell that Excel now shows like this, or blank."""
    if time := _TIME.fullmatch(text):
        return f"{time[1]}:{time[2]}"
    if short := _DAY_THEN_MONTH.fullmatch(text) or _MONTH_THEN_DAY.fullmatch(text):
        return _TYPED_FOR_DATE.get((MONTHS.get(fold(short["month"]), 0), int(short["day"])), "")
    day = parse_date(text)
    # No spreadsheet writes a date with two kinds of mark, as 1/2-1 has.
    if day is None or day == UNDATED or {"/", "-"} <= set(text):
        return ""
    when = date.fromordinal(day)
    # Excel may also read 1-0 as January of the year 2000.
    return "1-0" if when == date(2000, 1, 1) else _TYPED_FOR_DATE.get((when.month, when.day), "")


def recover_result(text: str, place: Place) -> tuple[Result, Finding] | None:
    """The result and its warning, where only one result can have become this cell."""
    typed = _typed(clean(text))
    if not typed or not (result := parse_result(typed)):
        return None
    message = f"{quoted(clean(text))} was read as {typed}, which Excel turns into a date or a time."
    remedy = "Format the column as text, and type it again."
    return result, warning("excel-changed-result", place, message, remedy)


def match_points(place: Place, text: str) -> Finding:
    message = f"{quoted(clean(text))} gives match points or a total of games, so this table holds no results."
    return error("match-points", place, message, "Give each game's own result: 1, ½ or 0.")


def not_mirrored(place: Place, message: str, *told: Result) -> Finding:
    """The fault of a game that is told in two ways. The results are those of its first player."""
    facts = [f"{result.status:d} {result.points:g}" for result in told]
    answers = (*candidates(*told), TYPED_RESULT)
    return question("not-mirrored", place, f"{message} Which is right?", facts, answers)


def ask_about_signs(tables: Tables, place: Place) -> None:
    """For a table in which no game is won but by + and -."""
    games = tables.games
    decided = np.flatnonzero((games.status == Status.PLAYED) & (games.points[0] != DRAW.points))
    if len(decided) > MOST_FORFEITS:
        message = "The signs + and - were read as wins and losses."
        tables.findings.append(note("signs-as-results", place, message))
        return
    message = "No game is won but by the signs + and -. Were those games played?"
    answers = (
        Answer("played", "They are wins and losses over the board"),
        Answer("forfeits", "They are forfeits", Rewrite(Status.FORFEIT)),
    )
    tables.doubts.append(Doubt(with_guess("signs-as-results", place, message, ["+"], *answers), decided))
