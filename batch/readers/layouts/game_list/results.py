"""Each game's result. It is made one text, however the list gives it, and each distinct text is parsed."""

import re

import numpy as np

from batch.model.answers import TYPED_RESULT
from batch.model.arrays import Array
from batch.model.findings import MOST_OF_A_KIND, NOWHERE, Finding, InputError, error, quoted
from batch.model.names import clean, fold, words
from batch.model.placeholders import is_nobody
from batch.model.results import DRAW, GAME_RESULT, LOSS, WIN, Result, Status, parse_result, plain_marks
from batch.readers.asking import candidates
from batch.readers.cells.sheet import CodedColumn, paired
from batch.readers.layouts.game_list.columns import GameColumns
from batch.readers.layouts.game_list.header import BY_COLOUR, BY_WINNER
from batch.readers.parsing.results import ask_about_signs, match_points, not_mirrored, recover_result
from batch.readers.parsing.signs import tells_a_draw
from batch.readers.parsing.values import unreadable
from batch.readers.parsing.vocabulary import BLACK_WORDS, WHITE_WORDS

_WON = frozenset(
    "won wins gewinnt gewonnen wint gagne gana ganan gagnent gagnant vince vencem ganha venceu".split()
)
#: Win, draw and loss in Spanish and Portuguese, French, German and Dutch, and as on a football coupon.
_INITIALS = ("ved", "gep", "gtp", "vnd", "gnp", "srn", "grv", "wrv", "1x2")
_WAYS_TO_LOSE = "time timeout flagged resigns resigned checkmate checkmated mate mated".split()
_COLOURS = {"white": WHITE_WORDS, "black": BLACK_WORDS}
_MATCH_SCORE = re.compile(r"[0-9]?[½.,5]* ?[-:] ?[0-9]?[½.,5]*")


def _by_part_of_a_name(winner: str, first: str, second: str) -> str:
    """The first player's score, if the cell is part of just one player's name. Else the cell itself."""
    named = {word for word in words(winner) if len(word) > 1} - _WON
    fits = [bool(named) and named <= set(words(name)) for name in (first, second)]
    if all(fits):
        return f"{winner}, which fits both names,"
    if not any(fits):
        colours = [colour for colour, own in _COLOURS.items() if named and named.issubset(own)]
        return colours[0] if colours else winner
    score = "1" if fits[0] else "0"
    if parse_result(winner) not in (None, parse_result(score)):
        return f"{winner}, which is a name and a result,"  # as Drew and White are
    return score


def _winners_as_scores(listed: GameColumns, cells: CodedColumn) -> CodedColumn:
    """The cells, with the first player's score for each that names a player, or a side as Challenger does."""
    first, second = map(listed.column, listed.sides)
    if not first or not second:
        return cells
    titles = [fold(listed.header.title(column)) for column in listed.players.values()]
    by_title = dict(zip(titles, "10", strict=True)) if titles[0] != titles[1] and all(titles) else {}
    texts = cells.map(lambda text: text if parse_result(text) else by_title.get(fold(text), text))
    winner, *players = (column.map(lambda text: fold(clean(text))) for column in (cells, first, second))
    first_won, second_won = ((winner == player) & (winner != "") for player in players)
    texts[second_won] = "0"
    texts[first_won] = "1"
    has_letters = cells.map(lambda text: any(map(str.isalpha, text)), bool)
    for game in np.flatnonzero(has_letters & ~first_won & ~second_won).tolist():
        texts[game] = _by_part_of_a_name(texts[game], first.text(game), second.text(game))
    return CodedColumn.of(texts)


def _second_scores(listed: GameColumns, texts: CodedColumn) -> CodedColumn | None:
    """The other side's scores: under a title of their own, or under one that spans `1`, `-` and `0`."""
    if "result" not in listed.header and (scores := listed.column(f"{listed.sides[1]}_score")):
        return scores
    first = listed.result_column + 1
    for column in range(listed.sheet.width)[first : first + 2]:
        if listed.header.title(column) or any(map(GAME_RESULT.search, texts.values)):
            break
        cells = listed.cells(column)
        marks = {plain_marks(clean(text)) for text in cells.values} - {""}
        if not marks <= {"-", ":"}:
            # Without a 1 or a ½, these could be the halves of 1,0 and 0,0.
            is_sure = column > first or marks & {"1", "½"}
            return cells if is_sure and marks <= {"0", "1", "½", "+", "-"} else None
    return None


def _two_scores(first: str, second: str) -> str:
    first, second = clean(first), clean(second)
    if first == second and tells_a_draw(first):
        return "½-½"
    for own, other, score in ((first, second, "1-0"), (second, first, "0-1")):
        is_loss = other.lower() in _WAYS_TO_LOSE or (other.isalpha() and parse_result(other) == LOSS)
        if own.isalpha() and parse_result(own) == WIN and is_loss:
            return score
    return f"{first} - {second}" if first or second else ""


def _text_of_each_row(listed: GameColumns) -> CodedColumn:
    texts = listed.cells(listed.result_column)
    if listed.sides == BY_WINNER:
        # Here a result only marks a draw or a forfeit.
        marks = [text.strip() if "result" in listed.header else "" for text in texts.values]
        marks = ["1-0" if not mark or parse_result(mark) in (WIN, LOSS) else mark for mark in marks]
        return CodedColumn(texts.codes, marks)
    if scores := _second_scores(listed, texts):
        return paired(texts, scores, _two_scores)
    if listed.result_column == listed.header.get("winner") or not all(map(parse_result, texts.values)):
        texts = _winners_as_scores(listed, texts)
    if second_games := listed.column("second_result"):
        texts = paired(texts, second_games, lambda *games: "; ".join(filter(str.strip, games)))
    return texts


def _games_in(text: str) -> list[str]:
    """`1-0, ½-½` is two games. Anything else is left whole."""
    has_only_results = not GAME_RESULT.sub("", text).strip(" ,/&\n")
    parts = GAME_RESULT.findall(text) if has_only_results else text.split(";")
    return parts if len(parts) > 1 and all(map(parse_result, parts)) else [text]


def result_texts(listed: GameColumns) -> tuple[GameColumns, CodedColumn]:
    """The list, in which a row that holds several games now stands once for each, and each game's text."""
    texts = _text_of_each_row(listed)
    games_of_text = list(map(_games_in, texts.values))
    if all(len(games) == 1 for games in games_of_text):
        return listed, texts
    rows = np.repeat(listed.rows, texts.spread(map(len, games_of_text), np.int32))
    texts = CodedColumn.of(game for code in texts.codes.tolist() for game in games_of_text[code])
    return GameColumns(listed.header, rows, listed.hints), texts


def _from_initials(marks: list[str]) -> tuple[str, ...] | None:
    """The marks as 1, = and 0, if all the languages whose initials they could be agree."""
    languages = (dict(zip(initials, "1=0", strict=True)) | {"": ""} for initials in _INITIALS)
    readings = {tuple(each[mark] for mark in marks) for each in languages if set(marks) <= set(each)}
    return readings.pop() if len(readings) == 1 else None


def _result(text: str) -> Result:
    if result := parse_result(text):
        return result
    if text.strip().isalpha() and is_nobody(fold(text)):
        return Result(Status.PENDING)  # such as "spielfrei"
    recovered = recover_result(text, NOWHERE)
    return recovered[0] if recovered else Result(Status.INVALID)


def _fault(listed: GameColumns, game: int, text: str) -> Finding:
    place = listed.place(game, listed.result_column)
    told = list(map(parse_result, text.split(" or ")))
    if all(told):
        return not_mirrored(place, f"The result is given as {text}.", *filter(None, told))
    fault = unreadable(place, text, "result", "Write 1-0, ½-½ or 0-1, or +/- for a forfeit.")
    if _MATCH_SCORE.fullmatch(text):
        message = f"{quoted(text)} is not the result of one game."
        return fault._replace(message=message, remedy="Give each game its own row.")
    return fault


def read_results(listed: GameColumns, texts: CodedColumn) -> dict[int, Finding]:
    """Fill in each game's status and points. Returns the warnings about what Excel has changed, by game."""
    column = listed.result_column
    marks = [plain_marks(clean(text)) for text in texts.values]
    totals = np.flatnonzero(texts.spread((mark in ("2", "3") for mark in marks), bool))
    if len(totals) > 1 and set(marks) <= {"", "0", "1", "2", "3"}:
        raise InputError(*(match_points(listed.place(game, column), texts.text(game)) for game in totals[:5]))
    # A mark is read by its company: + is a win beside =, and D a loss beside V.
    are_signs = {"+", "="} <= set(marks) <= {"+", "=", "-", ""}
    if are_signs:
        texts = CodedColumn(texts.codes, [{"+": "1", "-": "0"}.get(mark, mark) for mark in marks])
    elif not all(map(parse_result, marks)):
        texts = CodedColumn(texts.codes, list(_from_initials(marks) or texts.values))

    results = list(map(_result, texts.values))
    listed.games.status[:] = texts.spread((result.status for result in results), np.int8)
    listed.games.points[0] = texts.spread((result.points for result in results), np.float32)
    listed.games.points[1] = texts.spread((result.other for result in results), np.float32)
    is_invalid = listed.games.status == Status.INVALID
    listed.refuse(is_invalid, lambda game: _fault(listed, game, clean(texts.text(game))))
    _refuse_split_draws(listed, column)
    if are_signs:
        ask_about_signs(listed.tables, listed.sheet.place())
    changed = np.flatnonzero(texts.map(lambda text: not parse_result(text), bool) & ~is_invalid)
    return {
        game: recovered[1]
        for game in changed[:MOST_OF_A_KIND].tolist()
        if (recovered := recover_result(texts.text(game), listed.place(game, column)))
    }


def _refuse_split_draws(listed: GameColumns, column: int) -> None:
    """An unquoted 0,5 in a file of commas is two cells, and the first alone would read as a loss."""
    if column + 1 >= listed.sheet.width or listed.header.title(column + 1):
        return
    is_split = listed.cells(column + 1).map(lambda text: text.strip() in ("5", "50"), bool)
    is_split &= listed.cells(column).map(lambda text: text.strip() not in ("1-0", "0-1"), bool)

    def fault(game: int) -> Finding:
        message = "The next cell holds a 5, so this may be a 0,5 that its comma has split."
        answers = (*candidates(DRAW), TYPED_RESULT)
        return error("bad-result", listed.place(game, column), message, "Write it as 0.5.", answers=answers)

    listed.refuse(is_split & listed.is_played() & (listed.games.points[0] != DRAW.points), fault)


def take_winners(listed: GameColumns, texts: CodedColumn) -> Array | None:
    """Where a list has winners beside its results: the points that they give, or NaN. They fill in blanks."""
    column = listed.header.get("winner")
    if column is None or column == listed.result_column or listed.sides == BY_WINNER:
        return None
    points_of = {"1": 1.0, "0": 0.0}
    # A word such as White says nothing about the first player, unless that one had White.
    if listed.sides == BY_COLOUR:
        points_of |= {"white": 1.0, "black": 0.0}
    winners = listed.cells(column)
    scores = _winners_as_scores(listed, winners)
    points = scores.map(lambda text: 0.5 if parse_result(text) == DRAW else points_of.get(fold(text)), float)
    points[winners.map(lambda text: text.strip().isdigit(), bool)] = np.nan  # It may be a player's number.
    is_unfilled = ~np.isnan(points) & ~texts.map(str.strip, bool)
    listed.games.status[is_unfilled] = Status.PLAYED
    listed.games.points[:, is_unfilled] = [points[is_unfilled], 1 - points[is_unfilled]]
    return points


def refuse_other_winners(listed: GameColumns, points: Array) -> None:
    """Once each result is the first player's, it must give the points that the winner's cell does."""

    def fault(game: int) -> Finding:
        named = Result(Status.PLAYED, float(points[game]), 1 - float(points[game]))
        place = listed.place(game, listed.header.get("winner"))
        return not_mirrored(place, "This winner contradicts the result.", listed.result(game), named)

    listed.refuse(~np.isnan(points) & listed.is_played() & (listed.games.points[0] != points), fault)
