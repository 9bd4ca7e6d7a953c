"""One cell of a table by round: `12w1`, `W12`, `+B12`, `+ 12B`, `12:W`, a bye or a blank."""

import re
from functools import lru_cache
from typing import NamedTuple

from batch.model.names import clean, fold
from batch.model.placeholders import is_nobody
from batch.model.results import Bye, Status, plain_marks

NO_OPPONENT = 0


class Cell(NamedTuple):
    """One side of one game."""

    opponent: int
    colour: str
    status: Status
    points: float
    bye: Bye = Bye.WORTH_ONLY


_POINTS = dict.fromkeys("1+w", 1.0) | dict.fromkeys("½=xd", 0.5)
#: These are forfeits where they stand before the opponent's number.
_POINTS_OF_FORFEITS = {"x": 1.0, ">": 1.0, "+f": 1.0, "z": 0.5, "=f": 0.5, "f": 0.0, "<": 0.0, "-f": 0.0}
_POINTS_OF_BYES = {"h": 0.5, "b": 1, "x": 1, "f": 0, "exe": 1, ">": 1, "<": 0, "1f": 1, "0f": 0}
_KINDS_OF_BYES = {"h": Bye.REQUESTED} | dict.fromkeys(("f", "<", "0f"), Bye.FORFEIT)
#: How the words begin that stand for a round with no game and no point.
_SAT_OUT = tuple(
    "zero not non unpaired with did dn nicht niet noemp naoemp afw abwes fehl ent rit ass".split()
)
_ABSENT = frozenset(["", *"u z n abs absent rit. wd w/d np n/a : . * ·".split()])
_NUMBER = "(?P<opponent>[0-9]{1,6})"
_COLOUR = "(?P<colour>[wbsznpc])"
_LONGEST_CELL = 100

#: The result stands `before` the opponent's number or `after` it.
_NOTATIONS = [
    re.compile(f"{_NUMBER}(?:{_COLOUR}|-(?=[+-]))(?P<after>[10½x=+-]?|[10][fkr])"),  # 12w1
    re.compile(f"(?P<before>[wdlxfz])-*{_NUMBER}(?P<colour>[wb]?)"),  # W12
    re.compile(f"(?P<before>[+=-]f?)(?P<colour>[wb]|(?<=f)){_NUMBER}"),  # Vega's +W12 and +F12
    re.compile(f"(?P<before>[<>]|[+=-](?=.*[a-z])){_NUMBER}{_COLOUR}?"),  # + 12B and >12
    re.compile(f"a{_NUMBER}"),  # WinTD's game that is not yet played
    re.compile(f"{_NUMBER}:0?(?P<after>[10])(?::00)?"),  # 12:1, which Excel may have taken for a time
    re.compile(f"{_NUMBER}(?::|(?=[+=-]))(?P<after>[wdl½=+-]?)"),  # 12:W and 12+
]
#: Spaces may be all that parts a number from a result, so these are tried before the spaces are lost.
_SPACED = [
    re.compile(f"{_NUMBER} (?P<after>[10½])"),
    re.compile(f"{_NUMBER} (?P<after>[10½=+-]) {_COLOUR}"),
    re.compile(f"{_COLOUR} ?{_NUMBER} (?P<after>[10½=+-])"),
    re.compile(f"(?P<after>[10½]) {_COLOUR}{_NUMBER}"),
]
_TWO_LETTERS = re.compile(r"([wdlxf])([wdlxf])-*([0-9]+)")  # WD12
MATCH_POINTS = re.compile(f"{_NUMBER}{_COLOUR}([2-9]½?|1½|[1-9][.,]5)")


def _plain(text: str) -> str:
    return re.sub(r"(?<=[0-9])[.,]0+\b", "", plain_marks(clean(text[:_LONGEST_CELL])))


def squeezed(text: str) -> str:
    """The cell in plain marks, without spaces, brackets or needless decimals."""
    word = re.sub(r"[\s()'\"]", "", _plain(text))
    return word.replace("б", "w").replace("ч", "b")  # Russian White and Black


def _bye(points: float, kind: Bye = Bye.WORTH_ONLY) -> Cell:
    return Cell(NO_OPPONENT, "", Status.BYE if points else Status.ABSENT, float(points), kind)


def _unpaired(text: str) -> Cell | None:
    if text.strip("-") in _ABSENT or re.fullmatch("[uz]-*0|0+", text):
        return _bye(0)
    if text == "-x":
        return _bye(0.5)  # Swiss-Manager's half-point bye. WinTD's -X- is a win by forfeit.
    if match := re.fullmatch("-?([hbxf]|exe|[<>]|[10]f)-*0?", re.sub("(?<=[10])(?:def|ff|w/?o)$", "f", text)):
        return _bye(_POINTS_OF_BYES[match[1]], _KINDS_OF_BYES.get(match[1], Bye.WORTH_ONLY))
    if match := re.fullmatch(r"([wdl+=])-*0|(?![wdl]$)(?:0*:|-*|0+[wb-])([10½x=+wdl-]?)", text):
        return _bye(_POINTS.get(match[1] or match[2], 0))
    word = re.sub(r"[10½=+-]", "", text)
    if word != "half" and not (word.isalpha() and is_nobody(fold(word))):
        return None
    if mark := re.search(r"[10½=+]|^-", text):
        return Cell(NO_OPPONENT, "", Status.BYE, _POINTS.get(mark[0], 0))
    if word.startswith(_SAT_OUT):
        return _bye(0)
    return _bye(0.5, Bye.REQUESTED) if "half" in word else _bye(1, Bye.NOT_EVEN_ITS_WORTH)


def _paired(text: str, notations: list[re.Pattern[str]]) -> Cell | None:
    match = next(filter(None, (notation.fullmatch(text) for notation in notations)), None)
    if not match:
        return None
    parts = match.groupdict("")
    before, after = parts.get("before", ""), parts.get("after", "")
    points = _POINTS.get(before + after[:1], 0.0)
    cell = Cell(int(parts["opponent"]), parts.get("colour", ""), Status.PLAYED, points)
    if before in _POINTS_OF_FORFEITS:
        return cell._replace(status=Status.FORFEIT, points=_POINTS_OF_FORFEITS[before])
    if len(after) > 1 or after in ("+", "-"):
        return cell._replace(status=Status.FORFEIT)
    return cell if before or after else cell._replace(status=Status.PENDING)


def _single(text: str) -> Cell | None:
    cell = _paired(_plain(text), _SPACED) or _paired(squeezed(text), _NOTATIONS)
    if cell and cell.opponent:
        return cell
    return _unpaired(squeezed(text)) or (cell and _bye(cell.points))


@lru_cache(maxsize=1 << 16)
def parse_round_cell(text: str) -> tuple[Cell, ...] | None:
    """The cell's games, which are two in a double round, or None if it cannot be read."""
    if cell := _single(text):
        return (cell,)
    if match := _TWO_LETTERS.fullmatch(squeezed(text)):
        text = match.expand(r"\1\3 \2\3")
    # In 2w1/2b0 the 1/2 is no half.
    apart = re.sub(r"(?<=[A-Za-z]1)/(?=2[0-9]*[A-Za-z])", " ", text)
    parts = re.split(r"[\s,;/&]+", _plain(apart))
    cells = tuple(filter(None, map(_single, parts)))
    have_one_opponent = len({cell.opponent for cell in cells}) == 1
    return cells if len(cells) == len(parts) > 1 and have_one_opponent else None


def names_opponent(text: str) -> bool:
    games = parse_round_cell(text) if text else None
    return bool(games and games[0].opponent)
