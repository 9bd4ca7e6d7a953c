"""The values in cells: numbers, ratings, ids and error values, as people and Excel write them."""

import math
import re
import unicodedata
from functools import lru_cache

from batch.model.findings import Finding, Place, error, quoted
from batch.model.names import clean, fold
from batch.model.players import HIGHEST_RATING
from batch.model.results import plain_marks
from batch.readers.cells.sheet import UNCOMPUTED

_ERROR_VALUE = re.compile(
    r"#(N/?[AVDB]|N\.A\.|¡?[A-ZÄ/0_]{3,}[!?]|¿[A-Z]+\?|GETTING_DATA)|Err:\d{3}|=[A-Z]+\(.*", re.IGNORECASE
)
_UNRATED = frozenset(
    "unr ur unrated unrat nr nnnn none null nan na new ug ungraded sinelo semelo nc ohne geen".split()
)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}(?!\1)([.,][0-9]+)?")


def is_error_value(text: str) -> bool:
    return text[:1] in ("#", "E", "=", " ") and bool(_ERROR_VALUE.fullmatch(text.strip()))


def unwrapped(text: str) -> str:
    """Without the apostrophe or the ="..." that keeps a value as text in Excel."""
    text = clean(text)
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text.removeprefix("'")


def unescaped(text: str) -> str:
    """Undo the apostrophe that a CSV gains ahead of text that Excel would run."""
    return (
        text[1:] if text[:1] == "'" and text.lstrip("'").lstrip(" ").startswith(tuple("=+-@\t\r\n")) else text
    )


def parse_number(text: str, thousands: bool = True) -> float | None:
    """NaN for a blank. With `thousands`, 1,980 and 1.980 are nearly two thousand."""
    text = re.sub(r"[ '’]", "", unicodedata.normalize("NFKC", unwrapped(text))).replace("−", "-")
    if not text:
        return math.nan
    if thousands and (found := _GROUPED.fullmatch(text)) and (found[2] or text[1] == found[1]):
        text = text.replace(found[1], "", 1)
    if not re.fullmatch(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]{1,2})?", text) or len(text) > 40:
        return None
    return float(text.replace(",", "."))


@lru_cache(maxsize=16384)
def parse_whole(text: str) -> int | None:
    """A place or a pairing number: 12, 12. or 12.0."""
    number = parse_number(text, thousands=False)
    return int(number) if number is not None and number.is_integer() and 0 <= number < 2**31 else None


@lru_cache(maxsize=4096)
def parse_points(text: str) -> float | None:
    """A total such as 7.5, 7,5, 7½ or 7x."""
    found = re.fullmatch(r"([0-9]{0,4}) *[½x]", plain_marks(clean(text).replace("½", " ½")).strip())
    return int(found[1] or 0) + 0.5 if found else parse_number(text, thousands=False)


@lru_cache(maxsize=16384)
def parse_rating(text: str) -> tuple[float, float] | None:
    """The rating (0 for unrated) and the games behind it (NaN if not given), or None if it is neither."""
    text = unwrapped(text)
    if is_error_value(text):
        return None
    if fold(text) in _UNRATED or not text.strip("-–—?.*/ "):
        return 0.0, math.nan
    rating, games = parse_number(text), math.nan
    if rating is None:
        if found := re.fullmatch(r"([0-9]{1,4}) ?(?:[Pp/] ?([0-9]{1,3})|\([Pp]([0-9]{1,2})\))", text):
            rating, games = float(found[1]), float(found[2] or found[3])
        elif found := re.fullmatch(r"\(?([0-9]{3,4})\)? ?[A-Za-z*?]?", text):
            rating = float(found[1])
    # 1.98 is what a workbook makes of 1.980.
    if rating is None or not 0 <= rating <= HIGHEST_RATING or (1 < rating < 4 and rating % 1):
        return None
    return rating, games if rating else math.nan


def parse_id(text: str) -> str:
    """Ids are text. 0 is none, and 5009197.0 is what a workbook made of 5009197."""
    if not (text.isalnum() and text.isascii()):
        text = unescaped(clean(text))
        if found := re.fullmatch(r"""'([0-9]+)|="(.*)"|([0-9]+)[.,]0{1,2}""", text):
            text = found[1] or found[2] or found[3] or ""
        elif re.fullmatch(r"[1-9][0-9]{0,2}([ ,.'][0-9]{3})+", text):
            text = re.sub(r"\D", "", text)
    return text if text.strip("0-–?") and text.lower() not in ("n/a", "none", "null", "nan", "new") else ""


def is_broken_id(text: str) -> bool:
    """An error value, or a long number that Excel shortened to 1.23E+11."""
    return not text.isalnum() and (
        is_error_value(text) or bool(re.fullmatch(r"[0-9][.,][0-9]+E\+[0-9]+", text))
    )


def parse_year(text: str) -> float:
    """The year in a year or a date of birth. NaN where it has none, as in 0000."""
    found = re.search(
        r"(?<![0-9])(18|19|20)[0-9]{2}(?![0-9])", text.replace(",", "") if len(text) < 8 else text
    )
    return float(found[0]) if found else math.nan


def unreadable(place: Place, text: str, what: str, remedy: str) -> Finding:
    """The error for a cell that is not the `what` that its column needs."""
    text = clean(text)
    if text == UNCOMPUTED:
        message = f"The formula here was saved without its value, so the {what} is unknown."
        return error("error-value", place, message, "Open the file in Excel and save it, or type the value.")
    if is_error_value(text):
        message = f"The cell shows {text} in place of the {what}."
        return error("error-value", place, message, "Mend the formula, or type the value.")
    code = what if what in ("result", "rating", "date") else "value"
    return error(f"bad-{code}", place, f"{quoted(text)} cannot be read as the {what}.", remedy)


def bad_rating(place: Place, text: str) -> Finding:
    remedy = (
        f"Type a number within the limit of 0 to {HIGHEST_RATING}, or leave it blank for an unrated player."
    )
    return unreadable(place, text, "rating", remedy)
