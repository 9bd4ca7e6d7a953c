"""The results of a list of games, from one column, a column for each side, or the winner's name."""

import re
from collections.abc import Callable

import numpy as np

from batch.columns import Array
from batch.findings import MOST_OF_A_KIND, Finding, Place, error, quoted
from batch.names import clean, fold
from batch.readers.cells.sheet import Coded, Sheet
from batch.readers.mangled import recover_result
from batch.readers.values import unreadable
from batch.results import DRAW, LOSS, WIN, Result, Status, parse_result
from batch.tables import Games

_REMEDY = "Write 1-0, ½-½ or 0-1, or +/- for a forfeit, or pass --skip-invalid."
_INVALID = Result(Status.INVALID)


def mark_faults(faults: Array, at: Array, fault: Callable[[int], Finding]) -> None:
    """Give these rows their errors. Past a thousand, one error stands for all the rest."""
    for row in at[:MOST_OF_A_KIND].tolist():
        faults[row] = last = fault(row)
    if len(at) > MOST_OF_A_KIND:
        message = f"{len(at) - MOST_OF_A_KIND:,} more rows have an error of this kind."
        rest = np.empty(1, object)
        rest[0] = error(last.code, last.place._replace(cell=""), message, last.remedy)
        faults[at[MOST_OF_A_KIND:]] = rest


def paired(first: Coded, second: Coded, join: Callable[[str, str], str]) -> Coded:
    """Two columns as one."""
    size = len(second.values)
    pairs, codes = np.unique(first.codes.astype(np.int64) * size + second.codes, return_inverse=True)
    texts = [join(first.values[pair // size], second.values[pair % size]) for pair in pairs.tolist()]
    return Coded(codes.astype(np.int32), texts)


def two_scores(first: str, second: str) -> str:
    first, second = clean(first), clean(second)
    return f"{first} - {second}" if first or second else ""


def by_winner(winner: Coded, white: Coded, black: Coded) -> Coded:
    """A column that names the winner, as results.

    What names neither player is left to be read as a result.
    """
    keys = [column.map(lambda text: fold(clean(text))) for column in (winner, white, black)]
    codes = np.select(
        [keys[0] == "", keys[0] == keys[1], keys[0] == keys[2]], [winner.codes + 2, 0, 1], winner.codes + 2
    )
    return Coded(codes, ["1-0", "0-1", *winner.values])


def by_loser(text: str) -> str:
    """In a list of winners and losers, a result only marks a draw or a forfeit."""
    return "1-0" if not text.strip() or parse_result(text) in (WIN, LOSS) else text


def read_results(games: Games, column: Coded, place: Callable[[int], Place]) -> list[tuple[int, Finding]]:
    """Fill in each game's status and points. Returns the warnings, each with its game."""
    results = [parse_result(text) for text in column.values]
    recovered = [
        result is None and recover_result(text, Place())
        for result, text in zip(results, column.values, strict=True)
    ]
    final = [
        result or (found[0] if found else _INVALID) for result, found in zip(results, recovered, strict=True)
    ]
    games.status[:] = column.spread((result.status for result in final), np.int8)
    games.points[0] = column.spread((result.points for result in final), np.float32)
    games.points[1] = column.spread((result.other for result in final), np.float32)

    def fault(at: int) -> Finding:
        text = clean(column.text(at))
        if re.fullmatch(r"[0-9]?[½.,5]* ?[-:] ?[0-9]?[½.,5]*", text):
            message = f"{quoted(text)} is not the result of one game."
            return error(
                "bad-result", place(at), message, "Give each game its own row, or pass --skip-invalid."
            )
        return unreadable(place(at), text, "result", _REMEDY)

    mark_faults(games.fault, np.flatnonzero(games.status == Status.INVALID), fault)
    changed = np.flatnonzero(column.spread(map(bool, recovered), bool))
    found = ((at, recover_result(column.text(at), place(at))) for at in changed[:MOST_OF_A_KIND])
    return [(int(at), recovery[1]) for at, recovery in found if recovery]


def split_draws(sheet: Sheet, games: Games, rows: Array, column: int, place: Callable[[int], Place]) -> None:
    """An unquoted 0,5 in a file of commas is two cells, and the first alone would read as a loss."""
    halves = sheet.column(column + 1, rows).map(lambda text: text.strip() in ("5", "50"), bool)
    at = np.flatnonzero(halves & (games.points[0] != DRAW.points) & (games.status == Status.PLAYED))
    message = "The next cell holds a 5, so this may be a 0,5 that its comma has split."
    mark_faults(games.fault, at, lambda game: error("bad-result", place(game), message, "Write it as 0.5."))
    games.status[at] = Status.INVALID
