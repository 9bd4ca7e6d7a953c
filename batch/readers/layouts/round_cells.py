"""One cell of a table by round: `12w1`, `W12`, `+B12`, `+ 12B`, `12:W`, a bye or a blank."""

import re
from functools import lru_cache
from typing import NamedTuple

from batch.names import clean, fold, is_nobody
from batch.results import Status, plain_marks


class Cell(NamedTuple):
    opponent: int  # 0 for none
    colour: str
    status: Status
    points: float


PLAIN, LETTERS, SIGNS = DIALECTS = ("plain", "letters", "signs")
"""`12w` is White with no result yet, but a win among `12L` and `12D`.

`-1` is a bye, but a loss among `+5`.
"""

_PLAYED, _FORFEIT = Status.PLAYED, Status.FORFEIT
_POINTS = {"1": 1.0, "0": 0.0, "½": 0.5, "x": 0.5, "=": 0.5, "+": 1.0, "-": 0.0, "w": 1.0, "d": 0.5, "l": 0.0}
_BYES = {"h": 0.5, "b": 1.0, "x": 1.0, "f": 0.0, "exe": 1.0, ">": 1.0, "<": 0.0, "1f": 1.0, "0f": 0.0}
_ABSENT = frozenset(["", "u", "z", "abs", "absent", "wd", "w/d", "np", "n/a", ":", ".", "*", "·"])
_NUMBER, _COLOUR = "([0-9]{1,6})", "([wbsznp])"
MATCH_POINTS = re.compile(f"{_NUMBER}{_COLOUR}([2-9]½?|1½|[1-9][.,]5)")


def squeezed(text: str) -> str:
    text = re.sub(r"(?<=[0-9])[.,]0+$", "", plain_marks(clean(text[:100])))
    return re.sub(r"[\s()'\"]", "", text)


def _bye(points: float) -> Cell:
    return Cell(0, "", Status.BYE if points else Status.ABSENT, points)


def _unpaired(text: str) -> Cell | None:
    if text.strip("-") in _ABSENT or re.fullmatch("[uz]-*0|0+", text):
        return _bye(0)
    if found := re.fullmatch(r"(?:0*:|-*|0+[wb-])([10½x=+wdl-]?)", text):
        return _bye(_BYES["x"] if text == "x" else _POINTS.get(found[1], 0)) if text not in "wdl" else None
    if (found := re.fullmatch("([hbxf]|exe|[<>]|[10]f)-*0?", text)) and found[1] in _BYES:
        return _bye(_BYES[found[1]])
    word = re.sub(r"[10½=+-]", "", text)
    if word and is_nobody(fold(word)) and word.isalpha():
        mark = re.search(r"[10½=+]|^-", text)
        return Cell(0, "", Status.BYE, _POINTS[mark[0]] if mark else 0.5 if "half" in word else 1.0)
    return None


def _paired(text: str, dialect: str) -> Cell | None:
    by_sign = _PLAYED if dialect == SIGNS else _FORFEIT
    if dialect == LETTERS and (found := re.fullmatch(f"{_NUMBER}([wdl])([wb]?)", text)):
        return Cell(int(found[1]), found[3], _PLAYED, _POINTS[found[2]])
    if found := re.fullmatch(f"{_NUMBER}(?:{_COLOUR}|-(?=[+-]))([10½x=+-]?|[10][fkr])", text):
        mark = found[3]
        status = (
            Status.PENDING
            if not mark
            else _FORFEIT
            if len(mark) > 1
            else by_sign
            if mark in "+-"
            else _PLAYED
        )
        return Cell(int(found[1]), found[2] or "", status, _POINTS.get(mark[:1], 0))
    if found := re.fullmatch(f"([wdlxf])-*{_NUMBER}([wb]?)", text):
        status = _FORFEIT if found[1] in "xf" else _PLAYED
        return Cell(
            int(found[2]), found[3], status, {"x": 1.0, "f": 0.0}.get(found[1], _POINTS.get(found[1], 0))
        )
    if found := re.fullmatch(f"([+=-])([wbf]){_NUMBER}", text):
        return Cell(
            int(found[3]), found[2].strip("f"), _FORFEIT if found[2] == "f" else _PLAYED, _POINTS[found[1]]
        )
    found = re.fullmatch(f"([+=<>-]){_NUMBER}{_COLOUR}?", text)
    if found and (found[3] or dialect == SIGNS or found[1] in "<>"):
        status = _FORFEIT if found[1] in "<>" else _PLAYED
        return Cell(int(found[2]), found[3] or "", status, _POINTS.get(found[1], float(found[1] == ">")))
    if found := re.fullmatch(f"{_NUMBER}(?::0?([10])|:([wdl½=+-]?)|([+=-]))", text):
        mark = found[2] or found[3] or found[4] or ""
        status = Status.PENDING if not mark else by_sign if mark in "+-" else _PLAYED
        return Cell(int(found[1]), "", status, _POINTS.get(mark, 0))
    return None


def _single(text: str, dialect: str) -> Cell | None:
    cell = _paired(text, dialect)
    if cell and cell.opponent:
        return cell
    # Among signs, a bare number is what Excel made of +5 or of =5, and there is no telling which.
    return None if dialect == SIGNS and text == "1" else _unpaired(text)


@lru_cache(maxsize=1 << 16)
def parse_round_cell(text: str, dialect: str = PLAIN) -> tuple[Cell, ...] | None:
    """The cell's games, which are two in a double round, or None if it cannot be read."""
    word = squeezed(text)
    if cell := _single(word, dialect):
        return (cell,)
    if found := re.fullmatch(f"([wdlxf])([wdlxf])-*{_NUMBER}", word):
        parts = [found[1] + found[3], found[2] + found[3]]
    else:
        parts = [squeezed(part) for part in re.split(r"[\s,;/&]+", plain_marks(clean(text[:100])))]
    cells = tuple(cell for part in parts if (cell := _single(part, dialect)))
    return cells if len(cells) == len(parts) > 1 and len({cell.opponent for cell in cells}) == 1 else None


def choose_dialect(texts: set[str]) -> str:
    """From a table's distinct cells."""
    cells = [parse_round_cell(text) for text in texts]
    wins = [found[0].status for found in cells if found and found[0].opponent and found[0].points == 1]
    if wins.count(_PLAYED) * 2 > len(wins) and cells.count(None) * 4 <= len(cells):
        return PLAIN

    def decided(dialect: str) -> int:
        found = (parse_round_cell(text, dialect) for text in texts)
        return sum(1 for each in found if each and each[0].opponent and each[0].status == _PLAYED)

    # Signs are results only where no win is written in another way.
    signs = _PLAYED not in wins and (
        len(wins) >= 2 or any(re.fullmatch(r"[+=][0-9]+", squeezed(t)) for t in texts)
    )
    return max([PLAIN, LETTERS, SIGNS] if signs else [PLAIN, LETTERS], key=decided)
