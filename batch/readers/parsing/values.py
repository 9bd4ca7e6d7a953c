"""The values in cells: numbers, ratings, ids and error values, as people and Excel write them."""

import math
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from batch.model.answers import TYPED_RESULT
from batch.model.findings import Finding, Place, error, quoted
from batch.model.names import clean, fold
from batch.model.players import HIGHEST_RATING
from batch.model.results import plain_marks
from batch.readers.cells.sheet import UNCOMPUTED

_ERROR_VALUE = re.compile(
    r"#(N/?[AVDB]|N\.A\.|¡?[A-ZÄ/0_]{3,}[!?]|¿[A-Z]+\?|GETTING_DATA)|Err:\d{3}|=[A-Z]+\(.*", re.IGNORECASE
)
_UNRATED = frozenset(
    "unr ur unrated unrat nr nnnn none null nan na new ug ungraded "
    "se sinelo semelo nc ohne restp geen".split()
)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?P<mark>[.,])[0-9]{3}(?!\1)(?P<decimals>[.,][0-9]+)?")
_NUMBER = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]{1,2})?")
_LONGEST_NUMBER = 40
#: 1450P12, 1450/12 and 1450(P12)
_WITH_GAMES = re.compile(r"([0-9]{1,4}) ?(?:[Pp/] ?([0-9]{1,3})|\([Pp]([0-9]{1,2})\))")
#: 1450*, 1450 N, (1450), 1450 (prov), 1450 (+12), and a DWZ with the number of its evaluations, 1450-53
_MARK = r"[A-Za-z]|[*?!]{1,2}|\((?:[Pp](?:rov\.?)?|[+±−-][0-9]{1,3})\)|(?<=...)- ?1?[0-9]{1,2}"
_WITH_MARK = re.compile(rf"\(?([0-9]{{3,4}}|0)\)? ?(?:{_MARK})?")
_WRAPPED_ID = re.compile(r"""'([0-9]+)|="(.*)"|([0-9]+)[.,]0{1,2}""")
_GROUPED_ID = re.compile(r"[1-9][0-9]{0,2}([ ,.'][0-9]{3})+")
RATING_REMEDY = f"Type a number within the limit of 0 to {HIGHEST_RATING}, or leave it blank for none."
YEARS_OF_BIRTH = range(1920, 2050)
_YEAR = re.compile(r"(?<![0-9])(18|19|20)[0-9]{2}(?![0-9])")


class PrintedRating(NamedTuple):
    #: 0 for an unrated player.
    rating: float
    #: The games behind it, where the cell gives them.
    games: float = math.nan


#: Stands in for a cell that is no rating.
UNKNOWN_RATING = PrintedRating(math.nan)


def is_error_value(text: str) -> bool:
    return text[:1] in ("#", "E", "=", " ") and bool(_ERROR_VALUE.fullmatch(text.strip()))


def unwrapped(text: str) -> str:
    """Without the apostrophe or the ="..." that keeps a value as text in Excel."""
    text = clean(text)
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text.removeprefix("'")


def unescaped(text: str) -> str:
    """Undo the apostrophe that a CSV gains ahead of text that Excel would run."""
    if text[:1] == "'" and text.lstrip("'").lstrip(" ").startswith(tuple("=+-@\t\r\n")):
        return text[1:]
    return text


def parse_number(text: str, thousands: bool = True) -> float | None:
    """NaN for a blank. With `thousands`, 1,980 and 1.980 are nearly two thousand."""
    text = re.sub(r"[ '’]", "", unicodedata.normalize("NFKC", unwrapped(text))).replace("−", "-")
    if not text:
        return math.nan
    grouped = _GROUPED.fullmatch(text) if thousands else None
    if grouped and (grouped["decimals"] or text[1] == grouped["mark"]):
        text = text.replace(grouped["mark"], "", 1)
    if len(text) > _LONGEST_NUMBER or not _NUMBER.fullmatch(text):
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
    with_half = re.fullmatch(r"([0-9]{0,4}) *[½x]", plain_marks(clean(text).replace("½", " ½")).strip())
    if with_half:
        return int(with_half[1] or 0) + 0.5
    return parse_number(text, thousands=False)


def says_unrated(text: str) -> bool:
    return (fold(text) in _UNRATED and not is_error_value(text)) or not text.strip("0-–—?.*/ ")


@lru_cache(maxsize=16384)
def parse_rating(text: str) -> PrintedRating | None:
    """None if the cell is no rating, and does not say that the player has none."""
    text = unwrapped(text)
    if says_unrated(text):
        return PrintedRating(0.0)
    with_games = _WITH_GAMES.fullmatch(text)
    marked = with_games or _WITH_MARK.fullmatch(text)
    rating = parse_number(marked[1] if marked else text)
    # 1.98 is what a workbook makes of 1.980.
    if rating is None or not 0 <= rating <= HIGHEST_RATING or (1 < rating < 4 and not rating.is_integer()):
        return None
    games = float(with_games[2] or with_games[3]) if with_games and rating else math.nan
    return PrintedRating(rating or 0.0, games)


def rating_in(text: str) -> float:
    """0 for an unrated player, and NaN for a cell that is no rating."""
    return (parse_rating(text) or UNKNOWN_RATING).rating


def is_national(rating: str) -> bool:
    """Whether the cell marks its rating as national or estimated, as 1450 N and 1299 E do."""
    return rating.rstrip()[-1:] in ("N", "E", "n", "e") and bool(_WITH_MARK.fullmatch(clean(rating)))


def parse_id(text: str) -> str:
    """Ids are text. 0 is none, and 5009197.0 is what a workbook made of 5009197."""
    if not (text.isalnum() and text.isascii()):
        text = unescaped(clean(text))
        if wrapped := _WRAPPED_ID.fullmatch(text):
            text = "".join(wrapped.groups(""))
        elif _GROUPED_ID.fullmatch(text):
            text = re.sub(r"\D", "", text)
    if not text.strip("0-–?") or text.lower() in ("n/a", "none", "null", "nan", "new"):
        return ""
    return text


def is_broken_id(text: str) -> bool:
    """An error value, or a long number that Excel shortened to 1.23E+11."""
    return not text.isalnum() and (is_error_value(text) or bool(re.fullmatch(r"\d[.,]\d+E\+\d+", text)))


def parse_year(text: str) -> float:
    """The year in a year or a date of birth. NaN where it has none, as in 0000."""
    year = _YEAR.search(text.replace(",", "") if len(text) < 8 else text)  # A short one may be 1,990.
    return float(year[0]) if year else math.nan


def unreadable(place: Place, text: str, what: str, remedy: str) -> Finding:
    """The error for a cell that is not the `what` that its column needs."""
    text = clean(text)
    code = "error-value"
    if text == UNCOMPUTED:
        message = f"The formula here was saved without its value, so the {what} is unknown."
        remedy = "Open the file in Excel and save it, or type the value."
    elif is_error_value(text):
        message = f"The cell shows {text} in place of the {what}."
        remedy = "Mend the formula, or type the value."
    else:
        code = f"bad-{what}" if what in ("result", "rating", "date") else "bad-value"
        message = f"{quoted(text)} cannot be read as the {what}."
    fault = error(code, place, message, remedy)
    return fault._replace(facts=(text,), answers=(TYPED_RESULT,)) if what == "result" else fault


def bad_rating(place: Place, text: str) -> Finding:
    return unreadable(place, text, "rating", RATING_REMEDY)
