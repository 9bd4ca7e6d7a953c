"""A column of names, and what is typed around them: a number, a code, a rating or a colour."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from batch.model.answers import Answer, Option
from batch.model.findings import Finding, Place, quoted
from batch.model.names import clean_all
from batch.readers.asking import with_guess
from batch.readers.options import Hints, in_sheet
from batch.readers.parsing.headers import Header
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
#: Numbers that are all under these may be no ratings: where most names have one, and where few have.
_LOW = 400
_LOW_IF_FEW = 1000
ARE_RATINGS = Option("also-read", "numbers in names")


def without_places(cells: Sequence[str]) -> list[str]:
    """The cleaned names, without the place in `3. Ames` or the points in `Ames (2.5,1900)`."""
    names = clean_all([unescaped(cell) if cell[:1] == "'" else cell for cell in cells])
    names = [_POINTS_BESIDE.sub("", name) if name[-1:] == ")" else name for name in names]
    return [_PLACE.sub("", name) if name[:1].isdigit() else name for name in names]


def _are_namesakes(names: Iterable[str]) -> bool:
    """Given a name once for each of its numbers: if only one has several, they may tell namesakes apart."""
    return sum(times > 1 for times in Counter(names).values()) == 1


def bare_names(cells: Sequence[str]) -> list[str]:
    """The names in a list of games, without the place, the colour or the points of the day."""
    names = without_places(cells)
    marked = [name for name in names if name[-1:] in ")]"]
    # Alone, (W) may mark a withdrawal, and (B) a second team.
    if len({found[1].upper() for found in map(_COLOUR.search, marked) if found}) == 2:
        names = [_COLOUR.sub("", name) for name in names]
    if len(marked) * 2 <= len(names):
        return names
    bare = {name: _POINTS.sub("", name).strip() for name in names}
    return names if _are_namesakes(bare.values()) else [bare[name] for name in names]


def split_code(name: str) -> tuple[str, str]:
    """The code, or blank, and the name in a cell such as `123456A Ames, Jo`."""
    match = _CODE_BEFORE_NAME.fullmatch(name)
    return (match["code"], match["name"]) if match else ("", name)


def _numbered(names: list[str]) -> dict[str, re.Match[str]]:
    """The names that have a number after them, unless all could be years of birth, or else before them."""
    short = [name for name in names if 0 < len(name) <= _LONGEST_NAME]
    may_end = (name for name in short if name[-1] in ")]0123456789")
    after = (_IN_BRACKETS.fullmatch(name) or _AFTER_A_WHOLE_NAME.fullmatch(name) for name in may_end)
    found = list(filter(None, after))
    if all(int(match["rating"]) in YEARS_OF_BIRTH for match in found):
        found = list(filter(None, (_BEFORE_A_NAME.fullmatch(name) for name in short if name[0].isdigit())))
    return {match.string: match for match in found}


def _may_belong_to_names(found: list[re.Match[str]], names: list[str], are_few: bool) -> bool:
    """Whether the numbers may be members' numbers or years of birth, which the list has in its names too."""
    if found[0].re is _BEFORE_A_NAME:
        return True
    bare = [match["name"] for match in found]
    numbers = [int(match["rating"]) for match in found]
    if not are_few:
        return max(numbers) < _LOW and _are_namesakes(bare)
    has_a_year = any(number in YEARS_OF_BIRTH for number in numbers)
    return has_a_year or min(numbers) < _LOW or len(set(bare) - set(names)) < len(found)


def whether_ratings(example: str, place: Place, facts: Sequence[str]) -> Finding:
    message = f"The names have numbers with them, as in {quoted(example)}. Are those ratings?"
    yes = Answer("ratings", "Yes, they are ratings", in_sheet(place.sheet, ARE_RATINGS))
    return with_guess("unused-column", place, message, facts, Answer("none", "No, they are not"), yes)


def split_ratings(
    names: list[str], header: Header, column: int, hints: Hints
) -> tuple[list[tuple[str, float]], list[Finding]]:
    """Each name with its rating or NaN, unless the cells stay whole, and what must be asked."""
    numbered = _numbered(names)
    if not numbered:
        return [], []
    taken = {cell: (match["name"], float(match["rating"])) for cell, match in numbered.items()}
    rated = [taken.get(name) or (_UNRATED.sub("", name), math.nan) for name in names]
    if len(dict(rated)) < 2:
        return [], []
    are_few = sum(name in numbered for name in names) * 2 <= len(names)
    are_low = max(number for _, number in taken.values()) < (_LOW_IF_FEW if are_few else _LOW)
    stay_whole = _may_belong_to_names(list(numbered.values()), names, are_few)
    without_ratings = [] if stay_whole else [(name, math.nan) for name, _ in rated]
    if "rating" in header.switched_off:
        return without_ratings, []
    if (are_low or stay_whole) and ARE_RATINGS.value not in hints.also_read:
        asked = whether_ratings(next(iter(numbered)), header.place(column), header.facts([column]))
        return without_ratings, [asked]
    return rated, []
