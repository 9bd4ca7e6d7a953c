"""Vega's web pages, which tell colours, forfeits and ratings only by the classes of boxes within a cell."""

from batch.model.names import clean

#: The class of the box with the opponent's number, and its letter in Vega's text. F is a game not played.
_LETTERS = {".cw": "W", ".cb": "B", ".cf": "F"}
BOXES = frozenset((".player-name", ".rating", ".res", ".idn", ".title", *_LETTERS))
_SIGNS = {"1": "+", "½": "=", "0": "-", "0.5": "=", "1/2": "=", "=": "="}
_FORFEIT_SIGNS = {"1F": "+", "0F": "-", "+": "+", "-": "-"}

#: The pieces of text in a cell's boxes of each kind.
Boxes = dict[str, list[str]]


def box_kind(classes: list[str]) -> str:
    """Which of the boxes an element of these classes is, if any."""
    kinds = (".player-name" if name.startswith("player-name") else f".{name}" for name in classes)
    return next((kind for kind in kinds if kind in BOXES), "")


def _text(boxes: Boxes, kind: str) -> str:
    return clean("".join(boxes.get(kind, ())))


def is_player(boxes: Boxes) -> bool:
    return ".player-name" in boxes and ".rating" in boxes


def rating(boxes: Boxes) -> str:
    return _text(boxes, ".rating") if is_player(boxes) else ""


def cell_text(boxes: Boxes, shown: str) -> str:
    """A name without the start number, the title and the (W) of a withdrawal, or a round such as +W7."""
    if is_player(boxes):
        return _text(boxes, ".player-name").removesuffix("(W)").strip()
    if ".res" in boxes and (kind := next((kind for kind in _LETTERS if kind in boxes), None)):
        return _round_text(_text(boxes, kind), _LETTERS[kind], _text(boxes, ".res").upper())
    name = shown.removeprefix(_text(boxes, ".idn")).strip().removeprefix(_text(boxes, ".title"))
    return (name.removesuffix("(W)").strip() if ".idn" in boxes else "") or shown


def _round_text(opponent: str, letter: str, result: str) -> str:
    sign = _SIGNS.get(result) or _FORFEIT_SIGNS.get(result)
    if not opponent.isdecimal() or not opponent.strip("0"):
        return f"{sign}BYE" if sign and (sign != "-" or opponent.isalpha()) else "--"
    if not sign:
        return f"{opponent}{'b' if letter == 'B' else 'w'}{result.strip('*.?')}"
    return f"{sign}{'F' if result in _FORFEIT_SIGNS else letter}{opponent}"
