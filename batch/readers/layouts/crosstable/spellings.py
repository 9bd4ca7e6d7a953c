"""Rounds whose cells mean something only beside the others, spelt again so that each can be read alone."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from batch.model.names import clean
from batch.model.results import Status, points_text
from batch.readers.layouts.crosstable.cells import parse_round_cell, squeezed
from batch.readers.layouts.crosstable.table import Table, Texts
from batch.readers.parsing.values import parse_points

_LETTER_AFTER = re.compile("([0-9]+)([wdl])([wb]?)")
_SIGN_BEFORE = re.compile("(?P<sign>[+=-]?)(?P<opponent>[1-9][0-9]*)(?P<colour>)")
_SIGN_AFTER = re.compile("(?P<opponent>[1-9][0-9]*)[:-]?(?P<colour>[a-z]?)(?P<sign>[+-])")
_RESULT_OF_SIGN = {"+": "1", "": "1", "=": "½", "-": "0"}
#: A wall chart's pairing. SwissSys marks a forfeit before the total, as in W 5 X2.0.
_PAIRING = re.compile(r"(?:[wbsz] ?[0-9]{1,5}|[0-9]{1,5} ?[wbsz])(?![^\s(\[])", re.IGNORECASE)
_TOTAL = re.compile(r"(?<![0-9])(?P<forfeit>[XF]?)(?P<total>[0-9]{1,2}(?:[.,][05]0?| ?½)?|½)[)\]]?$", re.I)
_BYES = {0: "", 0.5: "h", 1: "b"}


class Notation(Enum):
    USUAL = auto()
    #: `-1` is a loss to no. 1, and `5+` a win over the board.
    SIGNS = auto()
    WALL_CHART = auto()


class Spelling(NamedTuple):
    texts: Texts
    notation: Notation = Notation.USUAL


def _with_letter_first(text: str) -> str:
    """Among `12L` and `12D`, `12W` is a win, and no colour."""
    match = _LETTER_AFTER.fullmatch(squeezed(text))
    return match.expand(r"\2\1\3") if match else text


def _sign_as_result(text: str) -> str:
    """Excel drops the sign of +5 or =5. It is taken for a win until the opponent's cell says otherwise."""
    match = _SIGN_BEFORE.fullmatch(squeezed(text)) or _SIGN_AFTER.fullmatch(squeezed(text))
    return match["opponent"] + (match["colour"] or ":") + _RESULT_OF_SIGN[match["sign"]] if match else text


def _wins_by_signs(texts: set[str]) -> bool:
    """Signs are results only where no win is written in another way. A lone + is a forfeit."""
    wins = 0
    for games in filter(None, map(parse_round_cell, texts)):
        if games[0].points == 1 and games[0].opponent:
            if games[0].status == Status.PLAYED:
                return False
            wins += 1
    return wins > 1 or any(re.fullmatch(r"[+=][0-9]+|-(?![01]$)[0-9]+", squeezed(text)) for text in texts)


def _opponent_and_colour(pairing: str) -> tuple[str, str]:
    return re.sub(r"\D", "", pairing), re.sub(r"[0-9 ]", "", pairing)


def _as_game(text: str, pairing: str, forfeit: str, gain: float) -> str:
    """A wall chart's cell as an ordinary crosstable would have it."""
    if gain not in _BYES:
        return f"{text}, a gain of {gain:g}"
    if _PAIRING.fullmatch(pairing):
        opponent, colour = _opponent_and_colour(pairing)
        return forfeit + opponent if forfeit else opponent + colour + points_text(gain)
    games = parse_round_cell(pairing)
    if not games:
        return text
    # A forfeit such as X5 names its opponent, and a bye does not.
    return pairing if games[0].opponent else _BYES[gain]


def _without_running_totals(cells: Sequence[str]) -> Iterator[str]:
    """One player's rounds. A pairing with no total has not been played."""
    before = 0.0
    for text in map(clean, cells):
        if _PAIRING.fullmatch(text):
            yield "".join(_opponent_and_colour(text))
        elif (found := _TOTAL.search(text)) and (total := parse_points(found["total"])) is not None:
            yield _as_game(text, text[: found.start()].rstrip(" (["), found["forfeit"], total - before)
            before = total
        else:
            yield text


def are_totals(cells: list[str]) -> bool:
    totals = [text.strip() for text in cells if text.strip()]
    return bool(totals) and all(map(_TOTAL.match, totals))


def has_second_rows(rows: list[list[str]]) -> bool:
    """Whether, in these cells of the rounds, some player's pairings have the points under them."""
    return any(has_pairings(upper) and are_totals(lower) for upper, lower in pairwise(rows))


def has_pairings(cells: Sequence[str]) -> bool:
    """Whether any cell could be a wall chart's."""
    return any(map(_PAIRING.match, map(str.lstrip, cells)))


def spellings(table: Table) -> Iterator[Spelling]:
    """The ways in which the table's rounds could be meant. The first is as they stand."""
    texts = table.texts
    yield Spelling(texts)
    distinct = set().union(*texts)
    if not all(map(parse_round_cell, distinct)):
        yield Spelling([tuple(map(_with_letter_first, cells)) for cells in texts])
    if _wins_by_signs(distinct):
        yield Spelling([tuple(map(_sign_as_result, cells)) for cells in texts], Notation.SIGNS)
    if has_pairings(texts[0]):
        on_two_rows = table.with_second_rows(texts)
        by_player = map(_without_running_totals, zip(*on_two_rows, strict=True))
        yield Spelling(list(zip(*by_player, strict=True)), Notation.WALL_CHART)
        # The second row may have each round's result, and not the running total.
        yield Spelling(on_two_rows)
