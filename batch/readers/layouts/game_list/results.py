"""The results of a list of games, from one column, a column for each side, or the winner's name."""

import re

import numpy as np

from batch.model.findings import MOST_OF_A_KIND, Finding, InputError, Place, count, error, quoted, warning
from batch.model.names import clean, fold
from batch.model.results import DRAW, GAME_RESULT, LOSS, WIN, Result, Status, parse_result, plain_marks
from batch.readers.cells.sheet import CodedColumn
from batch.readers.layouts.game_list.columns import GameColumns, paired
from batch.readers.layouts.game_list.rows import GameRows
from batch.readers.parsing.headers import Header
from batch.readers.parsing.results import match_points, recover_result, signs_as_results
from batch.readers.parsing.values import unreadable

_REMEDY = "Write 1-0, ½-½ or 0-1, or +/- for a forfeit, or pass --skip-invalid."
_INVALID = Result(Status.INVALID)
#: Win, draw and loss in Spanish and Portuguese, French, German and Dutch.
_INITIALS = ("ved", "gep", "gtp", "vnd", "gnp", "srn", "grv", "wrv")
_YES = frozenset("1 x y yes true ja si sim oui forfeit draw".split())
_NO = frozenset("0 n no false nein nee non nao unrated casual".split())
_NOT_FOR_RATING = re.compile(
    r"(?<!time )forfeit|default|walk.?over|\bw/o\b|no.?show|kampflos|forfait|incomparec"
    r"|unrated|not rated|ungraded|friendly",
    re.IGNORECASE,
)


def _two_scores(first: str, second: str) -> str:
    first, second = clean(first), clean(second)
    return f"{first} - {second}" if first or second else ""


def _by_winner(winner: CodedColumn, white: CodedColumn, black: CodedColumn) -> CodedColumn:
    """A column that names the winner, as results. What names neither player is left to be read as one."""
    keys = [column.map(lambda text: fold(clean(text))) for column in (winner, white, black)]
    cases = [keys[0] == "", keys[0] == keys[1], keys[0] == keys[2]]
    codes = np.select(cases, [winner.codes + 2, 0, 1], winner.codes + 2)
    return CodedColumn(codes, ["1", "0", *winner.values]).take(slice(None))


def _by_loser(text: str) -> str:
    """In a list of winners and losers, a result only marks a draw or a forfeit."""
    return "1-0" if not text.strip() or parse_result(text) in (WIN, LOSS) else text


def _second_score(header: Header, found: GameRows, at: int) -> CodedColumn | None:
    """A header may span `1`, `-` and `0` in cells of their own."""
    for column in range(at + 1, min(at + 3, header.sheet.width)):
        if header.title(column):
            break
        cells = header.sheet.column(column, found.rows)
        marks = {plain_marks(clean(text)) for text in cells.values} - {""}
        if not marks <= {"-", ":"}:
            # Without a 1 or a ½, these could be the halves of 1,0 and 0,0.
            sure = column > at + 1 or marks & {"1", "½"}
            return cells if sure and marks <= {"0", "1", "½", "+", "-"} else None
    return None


def _result_texts(header: Header, sides: tuple[str, str], found: GameRows, at: int) -> CodedColumn:
    def column(role: str) -> CodedColumn | None:
        return header.sheet.column(header.roles[role][0], found.rows) if role in header else None

    texts = header.sheet.column(at, found.rows)
    if sides[0] == "winner":
        return CodedColumn(
            texts.codes, [_by_loser(text if "result" in header else "") for text in texts.values]
        )
    if "result" not in header and (other := column(f"{sides[1]}_score")):
        return paired(texts, other, _two_scores)
    if not any(map(GAME_RESULT.search, texts.values)) and (other := _second_score(header, found, at)):
        return paired(texts, other, _two_scores)
    may_name = at in header.roles.get("winner", []) or not all(map(parse_result, texts.values))
    if may_name and (white := column(sides[0])) and (black := column(sides[1])):
        texts = _by_winner(texts, white, black)
    if second := column("second_result"):
        texts = paired(texts, second, lambda *games: "; ".join(game for game in games if game.strip()))
    return texts


def _games_in(text: str) -> list[str]:
    """`1-0, ½-½` is two games. Anything else is left whole."""
    if parse_result(text):
        return [text]
    parts = text.split(";") if ";" in text else GAME_RESULT.findall(text)
    rest = "" if ";" in text else GAME_RESULT.sub("", text).strip(" ,/&\n")
    return parts if len(parts) > 1 and not rest and all(map(parse_result, parts)) else [text]


def result_column(header: Header, sides: tuple[str, str], found: GameRows, at: int) -> CodedColumn:
    """One result for each of `found.rows`, in which a row that holds several games is then repeated."""
    texts = _result_texts(header, sides, found, at)
    games = list(map(_games_in, texts.values))
    if all(len(each) == 1 for each in games):
        return texts
    sizes = texts.spread(map(len, games), np.int32)
    message = (
        f"{count((sizes > 1).sum(), 'row')} with several games, from here on, "
        "read with the first-named player's score first in each."
    )
    place = header.sheet.place(found.rows[np.argmax(sizes > 1)], at)
    found.findings.append(
        warning("result-side", place, message, "If that is wrong, give each game its own row.")
    )
    found.rows = np.repeat(found.rows, sizes)
    return CodedColumn.of(game for code in texts.codes.tolist() for game in games[code])


def _respelt(listed: GameColumns, column: CodedColumn, at: int) -> CodedColumn:
    """Some marks mean what the column's other marks say: D is a loss beside V, and + a win beside =."""
    marks = [plain_marks(clean(text)) for text in column.values]
    seen = set(marks) - {""}
    totals = np.flatnonzero(column.spread((mark in ("2", "3") for mark in marks), bool))
    if len(totals) > 1 and seen <= {"0", "1", "2", "3"}:
        raise InputError(*(match_points(listed.place(game, at), column.text(game)) for game in totals[:5]))
    if {"+", "="} <= seen <= {"+", "=", "-"}:
        listed.findings.append(signs_as_results(listed.sheet.place(), "+/- and -/+"))
        return CodedColumn(column.codes, [{"+": "1", "-": "0"}.get(mark, mark) for mark in marks])
    if not all(map(parse_result, seen)):
        fitting = (dict(zip(letters, "1=0", strict=True)) for letters in _INITIALS if seen <= set(letters))
        readings = {tuple(results.get(mark, "") for mark in marks) for results in fitting}
        if len(readings) == 1:
            return CodedColumn(column.codes, list(readings.pop()))
    return column


def read_results(listed: GameColumns, column: CodedColumn, at: int) -> list[tuple[int, Finding]]:
    """Fill in each game's status and points. Returns the warnings, each with its game."""
    games, column = listed.games, _respelt(listed, column, at)
    parsed = [parse_result(text) for text in column.values]
    recovered = [
        None if result else recover_result(text, Place())
        for result, text in zip(parsed, column.values, strict=True)
    ]
    results = [
        result or (found[0] if found else _INVALID) for result, found in zip(parsed, recovered, strict=True)
    ]
    games.column[:] = listed.sheet.file_column(at)
    games.status[:] = column.spread((result.status for result in results), np.int8)
    games.points[0] = column.spread((result.points for result in results), np.float32)
    games.points[1] = column.spread((result.other for result in results), np.float32)

    def fault(game: int) -> Finding:
        text, place = clean(column.text(game)), listed.place(game, at)
        if re.fullmatch(r"[0-9]?[½.,5]* ?[-:] ?[0-9]?[½.,5]*", text):
            message = f"{quoted(text)} is not the result of one game."
            return error("bad-result", place, message, "Give each game its own row, or pass --skip-invalid.")
        return unreadable(place, text, "result", _REMEDY)

    listed.refuse(np.flatnonzero(games.status == Status.INVALID), fault)
    _refuse_split_draws(listed, at)
    _read_marks(listed)
    changed = np.flatnonzero(column.spread(map(bool, recovered), bool))[:MOST_OF_A_KIND].tolist()
    found = ((game, recover_result(column.text(game), listed.place(game, at))) for game in changed)
    return [(game, recovery[1]) for game, recovery in found if recovery]


def _refuse_split_draws(listed: GameColumns, at: int) -> None:
    """An unquoted 0,5 in a file of commas is two cells, and the first alone would read as a loss."""
    games = listed.games
    if at + 1 >= listed.sheet.width or listed.header.title(at + 1):
        return
    halves = listed.sheet.column(at + 1, listed.rows).map(lambda text: text.strip() in ("5", "50"), bool)
    message = "The next cell holds a 5, so this may be a 0,5 that its comma has split."
    listed.refuse(
        np.flatnonzero(halves & (games.points[0] != DRAW.points) & (games.status == Status.PLAYED)),
        lambda game: error("bad-result", listed.place(game, at), message, "Write it as 0.5."),
    )


def _read_draws(listed: GameColumns) -> None:
    """In a list that names the winners."""
    games, drawn = listed.games, np.zeros(len(listed.rows), bool)
    if column := listed.column("draw"):
        drawn |= column.map(lambda text: fold(clean(text)) in _YES, bool)
    for at in listed.header.roles.get("remark", []):
        drawn |= listed.sheet.column(at, listed.rows).map(lambda text: parse_result(text) == DRAW, bool)
    drawn &= np.isin(games.status, (Status.PLAYED, Status.PENDING))
    games.status[drawn], games.points[:, drawn] = Status.PLAYED, DRAW.points
    blank = np.flatnonzero(games.status == Status.PENDING)
    if len(blank) and "result" not in listed.header and not (games.points == DRAW.points).any():
        message = f"{count(len(blank), 'game')} with no winner, from here on, counted as not yet played."
        place = listed.place(blank[0], listed.header.get("winner"))
        listed.findings.append(warning("unread-games", place, message, "For a draw, type draw."))


def _read_marks(listed: GameColumns) -> None:
    """Other columns may say that a game was a forfeit or not for rating, or that it had no winner."""
    games = listed.games
    if "winner" in listed.header:
        _read_draws(listed)
    for role, words, status in (("forfeit", _YES, Status.FORFEIT), ("rated", _NO, Status.NOT_RATED)):
        if column := listed.column(role):
            marked = column.spread((fold(clean(text)) in words for text in column.values), bool)
            games.status[marked & (games.status == Status.PLAYED)] = status
    for at in listed.header.roles.get("remark", []):
        remarks = listed.sheet.column(at, listed.rows)
        doubtful = remarks.map(lambda text: bool(_NOT_FOR_RATING.search(text)), bool)
        for game in np.flatnonzero(doubtful & (games.status == Status.PLAYED))[:MOST_OF_A_KIND]:
            message = f"The game is rated, though its remark says {quoted(clean(remarks.text(game)))}."
            remedy = "If it should not count, write its result as +/-, -/+ or unplayed."
            listed.findings.append(warning("remark", listed.place(game, at), message, remedy))
