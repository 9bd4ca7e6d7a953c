"""A column of names, and what is typed around them: a number, a code, a rating or a colour."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from batch.model.answers import Answer, Option
from batch.model.findings import Finding, Place, quoted
from batch.model.names import clean_all
from batch.readers.asking import with_guess
from batch.readers.options import Hints, in_sheet
from batch.readers.parsing.headers import LIKE_A_RATING, Header
from batch.readers.parsing.values import YEARS_OF_BIRTH, unescaped

_PLACE = re.compile(r"^[0-9]{1,3}[.)] ?(?=[^\W\d])")
#: The points so far: `Ames (2½)` or `Ames [1.5]`.
_POINTS = re.compile(r"(?<=\D) ?[(\[](?:[0-9]{1,2}(?:[.,][05])?|[0-9]? ?½)[)\]]$")
#: The points beside a rating, as in `Ames (2.5,1900)` and `Ames (1900 : 2.5)`.
_POINTS_BESIDE = re.compile(r"(?<=\()[0-9]{1,2}\.[05], ?|(?<=\S) ?[:,] ?[0-9]{1,2}\.[05](?=\)$)")
_COLOUR = re.compile(r" ?\(([WB])\)$", re.IGNORECASE)
_UNRATED = re.compile(r" ?\((?:unr\.?|unrated|nnnn|ug|0)\)$", re.IGNORECASE)
_CODE_BEFORE_NAME = re.compile(r"(?P<code>[0-9]{5,9}[A-Za-z]?)[ ,]+(?P<name>[^\W\d].*)")
_RATING = "(?P<rating>[1-9][0-9]{2}|[12][0-9]{3})"
#: A name may have brackets of its own, as in `Ames (ENG)`.
_OF_A_NAME = r"(?:[^\d()]|\([^()\d]+\))"
#: Such as `Ames (1900)`, `Ames [Elo 1900]`, `Ames (1900P)` and `Ames (1900 +8)`.
_IN_BRACKETS = re.compile(
    rf"(?P<name>(?:\d|{_OF_A_NAME})+?) ?[(\[] ?(?:(?i:elo|dwz|ecf|fide|rtg|rating):? ?)?{_RATING}"
    r"(?:[Pp*?][0-9]{0,2}| [+−-][0-9]{1,3})? ?[)\]]?"
)
#: With no brackets it needs a whole name, since "Player 101" is one.
_AFTER_A_WHOLE_NAME = re.compile(rf"(?P<name>[^\d() ]+ {_OF_A_NAME}+?)(?:[,:]| [-–])? {_RATING}")
_BEFORE_A_NAME = re.compile(rf"{_RATING} (?P<name>[^\W\d]\D*)")
_LONGEST_NAME = 200
ARE_RATINGS = Option("also-read", "numbers in names")


def without_places(cells: Sequence[str]) -> list[str]:
    """The cleaned names, without the place in `3. Ames` or the points in `Ames (2.5,1900)`."""
    names = clean_all([unescaped(cell) if cell[:1] == "'" else cell for cell in cells])
    names = [_POINTS_BESIDE.sub("", name) if name[-1:] == ")" else name for name in names]
    return [_PLACE.sub("", name) if name[:1].isdigit() else name for name in names]


def bare_names(cells: Sequence[str]) -> list[str]:
    """The names in a list of games, without the place, the colour or the points of the day."""
    names = without_places(cells)
    placed = [name for cell, name in zip(cells, names, strict=True) if _PLACE.match(cell)]
    # Where nobody else has a place, "1. Ames" and "2. Ames" are namesakes.
    if len(placed) > 1 and len(set(placed)) == 1:
        names = clean_all(cells)
    marked = [name for name in names if name[-1:] in ")]"]
    # Alone, (W) may mark a withdrawal, and (B) a second team.
    if len({found[1].upper() for found in map(_COLOUR.search, marked) if found}) == 2:
        names = [_COLOUR.sub("", name) for name in names]
    if len(marked) * 2 <= len(names):
        return names
    bare = {name: _POINTS.sub("", name).strip() for name in names}
    # Where only one name has several numbers, they may tell namesakes apart.
    has_namesakes = sum(times > 1 for times in Counter(bare.values()).values()) == 1
    return names if has_namesakes else [bare[name] for name in names]


def split_code(name: str) -> tuple[str, str]:
    """The code, or blank, and the name in a cell such as `123456A Ames, Jo`."""
    match = _CODE_BEFORE_NAME.fullmatch(name)
    return (match["code"], match["name"]) if match else ("", name)


def _ratings_after_names(names: list[str]) -> list[tuple[str, float]] | None:
    """Each name and its rating or NaN, if they are like `Jo Ames (1650)`.

    None if the numbers may tell namesakes apart: all could be years of birth, or just a few names have one,
    and any of those could be, or is needed to tell two names apart.
    """
    if not any(name[-1] in ")]0123456789" for name in names if name):
        return None
    short = (name if len(name) <= _LONGEST_NAME else "" for name in names)
    matches = [_IN_BRACKETS.fullmatch(name) or _AFTER_A_WHOLE_NAME.fullmatch(name) for name in short]
    found = list(filter(None, matches))
    are_years = [int(match["rating"]) in YEARS_OF_BIRTH for match in found]
    if all(are_years):
        return None
    if len(found) * 2 <= len(names):
        bare = {match["name"] for match in found}
        are_like_ratings = all(LIKE_A_RATING.fullmatch(match["rating"]) for match in found)
        are_handles = any(match.re is _AFTER_A_WHOLE_NAME and len(match["rating"]) < 4 for match in found)
        if any(are_years) or are_handles or not are_like_ratings or len(bare - set(names)) < len(found):
            return None
    pairs = zip((_UNRATED.sub("", name) for name in names), matches, strict=True)
    rated = [(match["name"], float(match["rating"])) if match else (name, math.nan) for name, match in pairs]
    return rated if len(dict(rated)) > 1 else None


def _numbers_before_names(names: list[str]) -> list[tuple[str, float]] | None:
    """Each name and its number or NaN, if most are like `1650 Jo Ames`."""
    matches = {name: _BEFORE_A_NAME.fullmatch(name) for name in names if name[:1].isdigit()}
    found = {name: (match["name"], float(match["rating"])) for name, match in matches.items() if match}
    if sum(name in found for name in names) * 2 <= len(names):
        return None
    return [found.get(name, (name, math.nan)) for name in names]


def whether_ratings(example: str, place: Place, facts: Sequence[str]) -> Finding:
    message = f"The names have numbers with them, as in {quoted(example)}. Are those ratings?"
    yes = Answer("ratings", "Yes, they are ratings", in_sheet(place.sheet, ARE_RATINGS))
    return with_guess("unused-column", place, message, facts, Answer("none", "No, they are not"), yes)


def split_ratings(
    names: list[str], header: Header, column: int, hints: Hints
) -> tuple[list[tuple[str, float]], list[Finding]]:
    """Each name and the rating in its cell, if they have any, and what must be asked about those.

    Numbers that stand before the names, or are all low, may well be members' numbers.
    """
    after = _ratings_after_names(names)
    rated = after or _numbers_before_names(names)
    if not rated:
        return [], []
    is_off = "rating" in header.switched_off
    numbers = [number for _, number in rated if number > 0]
    are_few_and_low = len(numbers) * 2 <= len(names) and max(numbers) < 1000
    are_plain = after and not are_few_and_low and LIKE_A_RATING.fullmatch(f"{max(numbers):.0f}")
    if are_plain or ARE_RATINGS.value in hints.also_read:
        return [(name, math.nan if is_off else rating) for name, rating in rated], []
    numbered = {cell: name for cell, (name, number) in zip(names, rated, strict=True) if number > 0}
    namesakes = Counter(numbered.values())
    bare = [cell if namesakes[name] > 1 else name for cell, (name, _) in zip(names, rated, strict=True)]
    asked = whether_ratings(next(iter(numbered)), header.place(column), header.facts([column]))
    return [(name, math.nan) for name in bare], [] if is_off else [asked]
