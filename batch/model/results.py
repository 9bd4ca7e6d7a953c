"""What became of a pairing, and the spellings of a result."""

import re
import unicodedata
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple


class Status(IntEnum):
    """Published books store these numbers."""

    PLAYED = 0
    FORFEIT = 1
    BYE = 2
    PENDING = 3
    NOT_RATED = 4
    ABSENT = 5
    INVALID = 6


class Bye(IntEnum):
    """What a file says of a round with no opponent. Published books store these numbers."""

    WORTH_ONLY = 0
    NOT_EVEN_ITS_WORTH = 1
    BY_PAIRING = 2
    REQUESTED = 3
    FORFEIT = 4


#: Why a pairing with each status does not count.
REASONS = ("", "forfeit", "bye", "not played", "marked as not rated", "not paired", "has an error")


class Result(NamedTuple):
    """The points of the first-named player (White) and of the other."""

    status: Status
    points: float = 0.0
    other: float = 0.0


WIN = Result(Status.PLAYED, 1.0, 0.0)
DRAW = Result(Status.PLAYED, 0.5, 0.5)
LOSS = Result(Status.PLAYED, 0.0, 1.0)

_SPELLINGS = {
    WIN: "1 1-0 1x0 w win won wins iwon yes,iwon white whitewins whitewon whitewin sieg gewonnen winst "
    "victoria vitoria gain",
    DRAW: "½ ½-½ = =-= x-x d draw drawn drew tie remis remise tablas empate nulle nul unentschieden "
    "patta stalemate ½x½ idrew wedrew itwasadraw",
    LOSS: "0 0-1 0x1 l loss lost ilost no,ilost lose loses black blackwins blackwon blackwin niederlage "
    "verloren verlies derrota defaite perte",
    Result(Status.PLAYED, 0.5, 0): "½-0",
    Result(Status.PLAYED, 0, 0.5): "0-½",
    Result(Status.FORFEIT, 1, 0): "+ +-- +- +/- 1f-0f 1f-0 1-0f 1-f 1-0ff 1-ff 1-0def 1-def w/o-def wo-def "
    "1-0d 1-0bydefault 1-0byforfeit 1-0forfeit 1-0default 1-0k 1k-0k 1r-0r 1-0r 1-0w/o "
    "1-0wo 1wo 1w/o 1f 1ff 1d 1def 1k 1r +f x-f w/o walkover",
    Result(Status.FORFEIT, 0, 1): "--+ -+ -/+ 0f-1f 0f-1 0-1f f-1 0-1ff ff-1 0-1def def-1 def-w/o def-wo "
    "0-1d 0-1bydefault 0-1byforfeit 0-1forfeit 0-1default 0-1k 0k-1k 0r-1r 0-1r 0-1w/o "
    "0-1wo 0wo 0w/o 0f 0ff 0d 0def 0k 0r -f f-x",
    Result(Status.FORFEIT): "0-0 --- -/- 0f-0f 0-0f f-f def-def def-0 0-def 0r-0r forfeit default def ff "
    "0-0def doubledefault doubleforfeit ½f-½f",
    Result(Status.NOT_RATED, 1, 0): "1u-0u",
    Result(Status.NOT_RATED, 0.5, 0.5): "½u-½u",
    Result(Status.NOT_RATED, 0, 1): "0u-1u",
    Result(Status.BYE, 1, 0): "bye 1-bye 1--",
    Result(Status.BYE, 0, 1): "bye-1",
    Result(Status.BYE, 0.5, 0): "½-bye ½-- halfbye ½bye",
    Result(Status.BYE, 0, 0.5): "bye-½",
    Result(Status.BYE): "0-bye bye-0 0--",
    Result(Status.PENDING): "* - -- ? tbc tbd tba pending postponed adjourned adj unplayed notplayed p-p "
    "cancelled canceled void",
}
_RESULTS = {word: result for result, words in _SPELLINGS.items() for word in words.split()}
_RESULTS[""] = Result(Status.PENDING)

# "˝" and "Ѕ" are what the byte for ½ becomes under the Central European and Cyrillic code pages.
_MARKS = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("˝Ѕ", "½"))
_A_HALF = "(?:1/2|0?[.,]5|½)"
#: A played game written from both sides, such as 1-0 or ½:½, which is seldom anything else.
GAME_RESULT = re.compile(rf"(?<![0-9.:-])(?:1 ?[-–:] ?0|0 ?[-–:] ?1|{_A_HALF} ?[-–:] ?{_A_HALF})(?![0-9:-])")
_HALF = re.compile(r"1[/⁄]2|(?<![0-9])0?[.,]50*(?![0-9])")
_NEEDLESS_DECIMALS = re.compile(r"(?<![0-9])([01])[.,]0+(?![0-9])")
_SCIENTIFIC = re.compile(r"[0-9]\.?[0-9]*e[+-]?[0-9]{1,2}")


def plain_marks(text: str) -> str:
    """Lower case, with one kind of dash, no accents or wide digits, and every spelling of a half as ½."""
    text = unicodedata.normalize("NFKD", text.translate(_MARKS)).lower()
    visible = "".join(letter for letter in text if unicodedata.category(letter) not in ("Mn", "Cf"))
    return _HALF.sub("½", visible)


@lru_cache(maxsize=4096)
def parse_result(text: str) -> Result | None:
    """The result as people type it, or None if it is none."""
    word = re.sub(r"[\s()]", "", plain_marks(text)).lstrip("'").replace(":", "-")
    word = _NEEDLESS_DECIMALS.sub(r"\1", word).rstrip(".")
    if _SCIENTIFIC.fullmatch(word):
        return {1.0: WIN, 0.5: DRAW, 0.0: LOSS}.get(float(word))
    return _RESULTS.get(word)


def points_text(points: float) -> str:
    whole = int(points)
    return f"{whole or ''}½" if points - whole == 0.5 else f"{points:g}"


def result_text(status: Status, points: float, other: float) -> str:
    """A result as it is shown. It has an en dash, since Excel would turn 1-0 into a date."""
    if status in (Status.PENDING, Status.INVALID):
        return ""
    if status == Status.BYE:
        return f"bye ({points_text(points or other)})"
    mark = "F" if status == Status.FORFEIT else ""
    return f"{points_text(points)}{mark}–{points_text(other)}{mark}"
