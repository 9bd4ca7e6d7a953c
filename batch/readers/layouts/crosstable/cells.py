"""One cell of a table by round: `12w1`, `W12`, `+B12`, `+ 12B`, `12:W`, a bye or a blank."""

import re
from functools import lru_cache
from typing import NamedTuple

from batch.model.names import clean, fold, is_nobody
from batch.model.results import Status, plain_marks


class Cell(NamedTuple):
    opponent: int  # 0 for none
    colour: str
    status: Status
    points: float


PLAIN, LETTERS, SIGNS = DIALECTS = ("plain", "letters", "signs")
"""`12w` is White with no result yet, but a win among `12L` and `12D`.

`-1` is a bye, but a loss among `+5`.
"""

#: Stands for the points of a win or a draw that has lost its sign.
UNSIGNED = 0.75

_PLAYED, _FORFEIT = Status.PLAYED, Status.FORFEIT
_POINTS = {"1": 1.0, "0": 0.0, "½": 0.5, "x": 0.5, "=": 0.5, "+": 1.0, "-": 0.0, "w": 1.0, "d": 0.5, "l": 0.0}
_BYES = {"h": 0.5, "b": 1.0, "x": 1.0, "f": 0.0, "exe": 1.0, ">": 1.0, "<": 0.0, "1f": 1.0, "0f": 0.0}
_LETTERS = {"w": 1.0, "d": 0.5, "l": 0.0, "x": 1.0, "f": 0.0, "z": 0.5}
_ABSENT = frozenset(["", "u", "z", "n", "abs", "absent", "wd", "w/d", "np", "n/a", ":", ".", "*", "·"])
_NUMBER, _COLOUR = "([0-9]{1,6})", "([wbsznpc])"
#: Spaces may be all that parts a number from a result, so these orders are rewritten before they are lost.
_SPACED = [
    (re.compile(pattern), order)
    for pattern, order in (
        (f"{_NUMBER} ([10½])", r"\1:\2"),
        (f"{_NUMBER} ([10½=+-]) {_COLOUR}", r"\1\3\2"),
        (f"{_COLOUR} ?{_NUMBER} ([10½=+-])", r"\2\1\3"),
        (f"([10½]) {_COLOUR}{_NUMBER}", r"\3\2\1"),
    )
]
MATCH_POINTS = re.compile(f"{_NUMBER}{_COLOUR}([2-9]½?|1½|[1-9][.,]5)")


def squeezed(text: str) -> str:
    text = re.sub(r"(?<=[0-9])[.,]0+$", "", plain_marks(clean(text[:100])))
    return re.sub(r"[\s()'\"]", "", text).replace("б", "w").replace("ч", "b")  # Russian White and Black


def _bye(points: float) -> Cell:
    return Cell(0, "", Status.BYE if points else Status.ABSENT, points)


def _unpaired(text: str) -> Cell | None:
    if text.strip("-") in _ABSENT or re.fullmatch("[uz]-*0|0+", text):
        return _bye(0)
    if found := re.fullmatch("-?([hbxf]|exe|[<>]|[10]f)-*0?", text):
        # Swiss-Manager writes a half-point bye as -x, and WinTD a forfeit win as -X-.
        return _bye(0.5 if text == "-x" else _BYES[found[1]])
    if found := re.fullmatch(r"(?:0*:|-*|0+[wb-])([10½x=+wdl-]?)", text):
        return None if text in ("w", "d", "l") else _bye(_POINTS.get(found[1], 0))
    word = re.sub(r"[10½=+-]", "", text)
    if word == "half" or (word.isalpha() and is_nobody(fold(word))):
        mark = re.search(r"[10½=+]|^-", text)
        return Cell(0, "", Status.BYE, _POINTS[mark[0]] if mark else 0.5 if "half" in word else 1.0)
    return None


def _marked(opponent: str, colour: str, mark: str, dialect: str) -> Cell:
    """`mark` is the result that follows the opponent's number: none, 1, ½, + or 1F, say."""
    if not mark:
        status = Status.PENDING
    elif len(mark) > 1 or (mark in "+-" and dialect != SIGNS):
        status = _FORFEIT
    else:
        status = _PLAYED
    return Cell(int(opponent), colour, status, _POINTS.get(mark[:1], 0))


def _paired(text: str, dialect: str) -> Cell | None:
    if dialect == LETTERS and (found := re.fullmatch(f"{_NUMBER}([wdl])([wb]?)", text)):  # 12W
        return _marked(found[1], found[3], found[2], dialect)
    if found := re.fullmatch(f"{_NUMBER}(?:{_COLOUR}|-(?=[+-]))([10½x=+-]?|[10][fkr])", text):  # 12w1
        return _marked(found[1], found[2] or "", found[3], dialect)
    if found := re.fullmatch(f"([wdlxfz])-*{_NUMBER}([wb]?)", text):  # W12
        return Cell(int(found[2]), found[3], _PLAYED if found[1] in "wdl" else _FORFEIT, _LETTERS[found[1]])
    if found := re.fullmatch(f"a{_NUMBER}", text):  # WinTD's A12, paired and not yet played
        return _marked(found[1], "", "", dialect)
    if found := re.fullmatch(f"([+=-])([wbf]){_NUMBER}", text):  # Vega's +W12
        status = _FORFEIT if found[2] == "f" else _PLAYED
        return Cell(int(found[3]), found[2].strip("f"), status, _POINTS[found[1]])
    found = re.fullmatch(f"([+=<>-]){_NUMBER}{_COLOUR}?", text)  # the French + 12B
    if found and (found[3] or dialect == SIGNS or found[1] in "<>"):
        status = _FORFEIT if found[1] in "<>" else _PLAYED
        return Cell(int(found[2]), found[3] or "", status, _POINTS.get(found[1], float(found[1] == ">")))
    if found := re.fullmatch(f"{_NUMBER}(?::0?([10])(?::00)?|:([wdl½=+-]?)|([+=-]))", text):  # 12:W or 12+
        return _marked(found[1], "", found[2] or found[3] or found[4] or "", dialect)
    return None


def _single(text: str, dialect: str) -> Cell | None:
    cell = _paired(text, dialect)
    if cell and cell.opponent:
        return cell
    if dialect == SIGNS and re.fullmatch("[1-9][0-9]{0,5}", text):
        # What Excel made of +5 or of =5. The opponent's cell tells which.
        return Cell(int(text), "", _PLAYED, UNSIGNED)
    return _unpaired(text)


def _in_order(text: str) -> str:
    spaced = re.sub(r"(?<= [01])[.,]0+\b", "", plain_marks(clean(text[:100])))
    for pattern, order in _SPACED:
        if found := pattern.fullmatch(spaced):
            return found.expand(order)
    return text


@lru_cache(maxsize=1 << 16)
def parse_round_cell(text: str, dialect: str = PLAIN) -> tuple[Cell, ...] | None:
    """The cell's games, which are two in a double round, or None if it cannot be read."""
    word = squeezed(_in_order(text) if " " in text.strip() else text)
    if cell := _single(word, dialect):
        return (cell,)
    if found := re.fullmatch(f"([wdlxf])([wdlxf])-*{_NUMBER}", word):
        parts = [found[1] + found[3], found[2] + found[3]]
    else:
        # In 2w1/2b0 the 1/2 is no half.
        apart = re.sub(r"(?<=[A-Za-z]1)/(?=2[0-9]*[A-Za-z])", " ", clean(text[:100]))
        parts = [squeezed(part) for part in re.split(r"[\s,;/&]+", plain_marks(apart))]
    cells = tuple(cell for part in parts if (cell := _single(part, dialect)))
    return cells if len(cells) == len(parts) > 1 and len({cell.opponent for cell in cells}) == 1 else None


def names_opponent(text: str) -> bool:
    games = parse_round_cell(text) if text else None
    return bool(games and games[0].opponent)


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
    signed = any(re.fullmatch(r"[+=][0-9]+|-[2-9]|-[1-9][0-9]+", squeezed(text)) for text in texts)
    signs = _PLAYED not in wins and (len(wins) >= 2 or signed)
    letters = any(re.fullmatch("[0-9]+[dl][wb]?", squeezed(text)) for text in texts)
    return max([PLAIN, *[LETTERS] * letters, *[SIGNS] * signs], key=decided)
