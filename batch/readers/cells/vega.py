"""Vega's web pages, which tell colours, forfeits and ratings only by the classes of boxes within a cell."""

from typing import NamedTuple

from batch.model.names import clean

_NAME = "player-name"
_RATING = "rating"
_RESULT = "res"
_NUMBER = "idn"
_TITLE = "title"
_WITHDRAWN = "(W)"
#: The class of the box with the opponent's number, and its letter in Vega's text. F is a game not played.
_LETTERS = {"cw": "W", "cb": "B", "cf": "F"}
_SIGNS = {"1": "+", "½": "=", "0": "-", "0.5": "=", "1/2": "=", "=": "="}
_FORFEIT_SIGNS = {"1F": "+", "0F": "-", "+": "+", "-": "-"}

Boxes = dict[str, list[str]]


class Player(NamedTuple):
    name: str
    rating: str


def box_kind(classes: str) -> str:
    """Which of Vega's boxes an element with this class attribute is, if any."""
    for name in classes.split():
        if name.startswith(_NAME):
            return _NAME
        if name in (_RATING, _RESULT, _NUMBER, _TITLE, *_LETTERS):
            return name
    return ""


def _text(boxes: Boxes, kind: str) -> str:
    return clean("".join(boxes.get(kind, ())))


def player_box(boxes: Boxes) -> Player | None:
    if _NAME not in boxes or _RATING not in boxes:
        return None
    return Player(_text(boxes, _NAME).removesuffix(_WITHDRAWN).strip(), _text(boxes, _RATING))


def bare_name(boxes: Boxes, text: str) -> str:
    """The text of a player's cell without the start number, the title and the mark of a withdrawal.

    Any other cell's text is left as it is.
    """
    if _NUMBER not in boxes:
        return text
    name = text.removeprefix(_text(boxes, _NUMBER)).strip().removeprefix(_text(boxes, _TITLE))
    return name.removesuffix(_WITHDRAWN).strip() or text


def round_text(boxes: Boxes) -> str:
    """A round's boxes as Vega prints them in text, such as +W7, -F6 or =BYE. Blank for any other cell."""
    kind = next((kind for kind in _LETTERS if kind in boxes), None)
    if kind is None or _RESULT not in boxes:
        return ""
    opponent = _text(boxes, kind)
    result = _text(boxes, _RESULT).upper()
    sign = _SIGNS.get(result) or _FORFEIT_SIGNS.get(result)
    if not opponent.isdecimal() or not opponent.strip("0"):
        return f"{sign}BYE" if sign and (sign != "-" or opponent.isalpha()) else "--"
    if not sign:
        return f"{opponent}{'b' if kind == 'cb' else 'w'}{result.strip('*.?')}"
    letter = "F" if result in _FORFEIT_SIGNS else _LETTERS[kind]
    return f"{sign}{letter}{opponent}"
