"""One cell of a table by round: `12w1`, `W12`, `+B12`, `+ 12B`, `12:W`, a bye or a blank."""

import re
from collections.abc import Iterable
from enum import IntEnum, auto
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
    #: Excel has dropped the sign of +5 or =5, so only the opponent's cell can tell the points.
    lost_its_sign: bool = False
    bye: Bye = Bye.WORTH_ONLY


class Dialect(IntEnum):
    """How a table writes its results, where a cell alone could be read in two ways."""

    #: `12w` is White with no result yet, and `-1` is a bye.
    PLAIN = auto()
    #: `12W` is a win, as it stands among `12L` and `12D`.
    LETTERS = auto()
    #: `-1` is a loss to no. 1, as it stands among `+5`.
    SIGNS = auto()


_POINTS = {"1": 1.0, "0": 0.0, "½": 0.5, "x": 0.5, "=": 0.5, "+": 1.0, "-": 0.0, "w": 1.0, "d": 0.5, "l": 0.0}
_POINTS_OF_BYES = {"h": 0.5, "b": 1, "x": 1, "f": 0, "exe": 1, ">": 1, "<": 0, "1f": 1, "0f": 0}
_KINDS_OF_BYES = {"h": Bye.REQUESTED} | dict.fromkeys(("f", "<", "0f"), Bye.FORFEIT)
_POINTS_OF_FORFEITS = {"x": 1.0, "f": 0.0, "z": 0.5, ">": 1.0, "<": 0.0}
#: How the words begin that stand for a round with no game and no point.
_SAT_OUT = tuple("zero not non unpaired with did dn nicht niet noemp naoemp afwezig abwes fehl ent".split())
_ABSENT = frozenset(["", "u", "z", "n", "abs", "absent", "wd", "w/d", "np", "n/a", ":", ".", "*", "·"])
_NUMBER = "(?P<opponent>[0-9]{1,6})"
_COLOUR = "(?P<colour>[wbsznpc])"
_LONGEST_CELL = 100
#: About so many distinct cells tell a table's dialect. Many more would not fit in the cache of parsed cells.
_CELLS_SAMPLED = 5000

#: Spaces may be all that parts a number from a result, so these orders are rewritten before they are lost.
_SPACED = {
    re.compile(f"{_NUMBER} (?P<mark>[10½])"): r"\g<opponent>:\g<mark>",
    re.compile(f"{_NUMBER} (?P<mark>[10½=+-]) {_COLOUR}"): r"\g<opponent>\g<colour>\g<mark>",
    re.compile(f"{_COLOUR} ?{_NUMBER} (?P<mark>[10½=+-])"): r"\g<opponent>\g<colour>\g<mark>",
    re.compile(f"(?P<mark>[10½]) {_COLOUR}{_NUMBER}"): r"\g<opponent>\g<colour>\g<mark>",
}
MATCH_POINTS = re.compile(f"{_NUMBER}{_COLOUR}([2-9]½?|1½|[1-9][.,]5)")

_LETTER_AFTER = re.compile(f"{_NUMBER}(?P<mark>[wdl])(?P<colour>[wb]?)")  # 12W
_SWISS_MANAGER = re.compile(f"{_NUMBER}(?:{_COLOUR}|-(?=[+-]))(?P<mark>[10½x=+-]?|[10][fkr])")  # 12w1
_LETTER_BEFORE = re.compile(f"(?P<mark>[wdlxfz])-*{_NUMBER}(?P<colour>[wb]?)")  # W12
_NOT_YET_PLAYED = re.compile(f"a{_NUMBER}")  # WinTD's A12
_VEGA = re.compile(f"(?P<mark>[+=-])(?P<colour>[wbf]){_NUMBER}")  # +W12
_FRENCH = re.compile(f"(?P<mark>[+=<>-]){_NUMBER}{_COLOUR}?")  # + 12B
_NO_COLOUR = re.compile(f"{_NUMBER}(?::0?([10])(?::00)?|:([wdl½=+-]?)|([+=-]))")  # 12:W or 12+
_TWO_LETTERS = re.compile(f"(?P<first>[wdlxf])(?P<second>[wdlxf])-*{_NUMBER}")  # WD12


def squeezed(text: str) -> str:
    """The cell in plain marks, without spaces, brackets or needless decimals."""
    text = re.sub(r"(?<=[0-9])[.,]0+$", "", plain_marks(clean(text[:_LONGEST_CELL])))
    return re.sub(r"[\s()'\"]", "", text).replace("б", "w").replace("ч", "b")  # Russian White and Black


def _bye(points: float, kind: Bye = Bye.WORTH_ONLY) -> Cell:
    return Cell(NO_OPPONENT, "", Status.BYE if points else Status.ABSENT, float(points), bye=kind)


def _bye_in_words(text: str) -> Cell | None:
    word = re.sub(r"[10½=+-]", "", text)
    if word != "half" and not (word.isalpha() and is_nobody(fold(word))):
        return None
    if mark := re.search(r"[10½=+]|^-", text):
        return Cell(NO_OPPONENT, "", Status.BYE, _POINTS[mark[0]])
    if word.startswith(_SAT_OUT):
        return _bye(0)
    return _bye(0.5, Bye.REQUESTED) if "half" in word else _bye(1, Bye.NOT_EVEN_ITS_WORTH)


def _unpaired(text: str) -> Cell | None:
    if text.strip("-") in _ABSENT or re.fullmatch("[uz]-*0|0+", text):
        return _bye(0)
    if text == "-x":
        return _bye(0.5)  # Swiss-Manager's half-point bye. WinTD's -X- is a win by forfeit.
    if match := re.fullmatch("-?([hbxf]|exe|[<>]|[10]f)-*0?", text):
        return _bye(_POINTS_OF_BYES[match[1]], _KINDS_OF_BYES.get(match[1], Bye.WORTH_ONLY))
    if match := re.fullmatch("([wdl])-*0", text):
        return _bye(_POINTS[match[1]])
    if text in ("w", "d", "l"):
        return None
    if match := re.fullmatch(r"(?:0*:|-*|0+[wb-])([10½x=+wdl-]?)", text):
        return _bye(_POINTS.get(match[1], 0))
    return _bye_in_words(text)


def _marked(opponent: str, colour: str | None, mark: str, dialect: Dialect) -> Cell:
    """`mark` is the result that follows the opponent's number: none, 1, ½, + or 1F, say."""
    if not mark:
        status = Status.PENDING
    elif len(mark) > 1 or (mark in "+-" and dialect != Dialect.SIGNS):
        status = Status.FORFEIT
    else:
        status = Status.PLAYED
    return Cell(int(opponent), colour or "", status, _POINTS.get(mark[:1], 0))


def _result_first(match: re.Match[str]) -> Cell:
    opponent = int(match["opponent"])
    colour = match["colour"] or ""
    mark = match["mark"]
    if mark in _POINTS_OF_FORFEITS:
        return Cell(opponent, colour, Status.FORFEIT, _POINTS_OF_FORFEITS[mark])
    if colour == "f":
        return Cell(opponent, "", Status.FORFEIT, _POINTS[mark])
    return Cell(opponent, colour, Status.PLAYED, _POINTS[mark])


def _paired(text: str, dialect: Dialect) -> Cell | None:
    match = _LETTER_AFTER.fullmatch(text) if dialect == Dialect.LETTERS else None
    if match := match or _SWISS_MANAGER.fullmatch(text):
        return _marked(match["opponent"], match["colour"], match["mark"], dialect)
    if match := _LETTER_BEFORE.fullmatch(text) or _VEGA.fullmatch(text):
        return _result_first(match)
    if match := _NOT_YET_PLAYED.fullmatch(text):
        return _marked(match["opponent"], "", "", dialect)
    match = _FRENCH.fullmatch(text)
    if match and (match["colour"] or match["mark"] in "<>" or dialect == Dialect.SIGNS):
        return _result_first(match)
    if match := _NO_COLOUR.fullmatch(text):
        opponent, *marks = match.groups("")
        return _marked(opponent, "", "".join(marks), dialect)
    return None


def _single(text: str, dialect: Dialect) -> Cell | None:
    cell = _paired(text, dialect)
    if cell and cell.opponent:
        return cell
    if dialect == Dialect.SIGNS and re.fullmatch("[1-9][0-9]{0,5}", text):
        return Cell(int(text), "", Status.PLAYED, 1.0, lost_its_sign=True)
    return _unpaired(text)


def _in_order(text: str) -> str:
    if " " not in text.strip():
        return text
    spaced = re.sub(r"(?<= [01])[.,]0+\b", "", plain_marks(clean(text[:_LONGEST_CELL])))
    for pattern, order in _SPACED.items():
        if match := pattern.fullmatch(spaced):
            return match.expand(order)
    return text


def _parts_of_a_double_round(text: str) -> list[str]:
    if match := _TWO_LETTERS.fullmatch(squeezed(text)):
        return [match["first"] + match["opponent"], match["second"] + match["opponent"]]
    # In 2w1/2b0 the 1/2 is no half.
    apart = re.sub(r"(?<=[A-Za-z]1)/(?=2[0-9]*[A-Za-z])", " ", clean(text[:_LONGEST_CELL]))
    return [squeezed(part) for part in re.split(r"[\s,;/&]+", plain_marks(apart))]


@lru_cache(maxsize=1 << 16)
def parse_round_cell(text: str, dialect: Dialect = Dialect.PLAIN) -> tuple[Cell, ...] | None:
    """The cell's games, which are two in a double round, or None if it cannot be read."""
    if cell := _single(squeezed(_in_order(text)), dialect):
        return (cell,)
    parts = _parts_of_a_double_round(text)
    cells = tuple(cell for part in parts if (cell := _single(part, dialect)))
    have_one_opponent = len({cell.opponent for cell in cells}) == 1
    return cells if len(cells) == len(parts) > 1 and have_one_opponent else None


def names_opponent(text: str) -> bool:
    games = parse_round_cell(text) if text else None
    return bool(games and games[0].opponent)


def _pairings_in(texts: Iterable[str], dialect: Dialect) -> list[Cell]:
    """The first game of each cell that names an opponent."""
    cells = (parse_round_cell(text, dialect) for text in texts)
    return [games[0] for games in cells if games and games[0].opponent]


def choose_dialect(texts: set[str]) -> Dialect:
    """The dialect under which most of a table's distinct cells are played games."""
    if len(texts) > _CELLS_SAMPLED:
        texts = set(sorted(texts)[:: len(texts) // _CELLS_SAMPLED])
    parsed = list(filter(None, map(parse_round_cell, texts)))
    wins = [games[0].status for games in parsed if games[0].points == 1 and games[0].opponent]
    unreadable = len(texts) - len(parsed)
    if wins.count(Status.PLAYED) > len(wins) / 2 and unreadable <= len(texts) / 4:
        return Dialect.PLAIN

    dialects = [Dialect.PLAIN]
    if any(re.fullmatch("[0-9]+[dl][wb]?", squeezed(text)) for text in texts):
        dialects.append(Dialect.LETTERS)
    has_signs = any(re.fullmatch(r"[+=][0-9]+|-[2-9]|-[1-9][0-9]+", squeezed(text)) for text in texts)
    # Signs are results only where no win is written in another way.
    if Status.PLAYED not in wins and (len(wins) >= 2 or has_signs):
        dialects.append(Dialect.SIGNS)

    def games_played(dialect: Dialect) -> int:
        return sum(cell.status == Status.PLAYED for cell in _pairings_in(texts, dialect))

    return max(dialects, key=games_played)
