"""A column of names, and what is typed around them: a number, a code, a rating, a colour or a federation."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from batch.model.names import clean_all
from batch.readers.parsing.values import YEARS_OF_BIRTH, unescaped

#: The points so far, or a place: `Ames (2½)`, `Ames [1.5]` or `3. Ames`.
_STANDING = re.compile(r"^[0-9]{1,3}[.)] (?=\D)|(?<=\D) ?[(\[](?:[0-9]{1,2}(?:[.,][05])?|[0-9]? ?½)[)\]]$")
#: The points beside a rating, as in `Ames (2.5,1900)` and `Ames (1900 : 2.5)`.
_POINTS_BESIDE = re.compile(r"(?<=\()[0-9]{1,2}\.[05], ?|(?<=\S) ?[:,] ?[0-9]{1,2}\.[05](?=\)$)")
_FEDERATION = re.compile(r" \([A-Z]{3}\)$")
_COLOUR = re.compile(r" ?\(([WB])\)$", re.IGNORECASE)
_UNRATED = re.compile(r" ?\((?:unr\.?|unrated|nnnn|ug|0)\)$", re.IGNORECASE)
_CODE_BEFORE_NAME = re.compile(r"(?P<code>[0-9]{5,9}[A-Za-z]?)[ ,]+(?P<name>[^\W\d].*)")
#: With no brackets it needs a whole name, since "Player 101" is one.
_RATING_AFTER_NAME = re.compile(
    r"(?P<name>[^()]*[^() ](?= ?[(\[])|\D+ \D+(?= ))[ (\[]+(?P<rating>[1-9][0-9]{2}|[12][0-9]{3})[)\]]?"
)


def bare_names(cells: Sequence[str]) -> list[str]:
    """The cleaned names, without a place, a colour or a federation that many of them have."""
    names = clean_all([unescaped(cell) if cell[:1] == "'" else cell for cell in cells])
    marked = [name for name in names if name[-1:] in ")]" or name[:1].isdigit()]
    # Alone, (W) may mark a withdrawal, and (B) a second team.
    if len({found[1].upper() for found in map(_COLOUR.search, marked) if found}) == 2:
        names = [_COLOUR.sub("", name) for name in names]
    if len(marked) * 2 <= len(names):
        return names
    names = [_POINTS_BESIDE.sub("", name) for name in names]
    bare = {name: _STANDING.sub("", name).strip() for name in names}
    # Where only one name has several numbers, they may tell namesakes apart. So may a federation.
    if sum(times > 1 for times in Counter(bare.values()).values()) != 1:
        names = [bare[name] for name in names]
    stateless = [_FEDERATION.sub("", name) for name in names]
    return stateless if len(set(stateless)) == len(set(names)) else names


def split_code(name: str) -> tuple[str, str]:
    """The code, or blank, and the name in a cell such as `123456A Ames, Jo`."""
    match = _CODE_BEFORE_NAME.fullmatch(name)
    return (match["code"], match["name"]) if match else ("", name)


def ratings_after_names(names: list[str]) -> list[tuple[str, float]] | None:
    """Each name and its rating or NaN, if most are like `Jo Ames (1650)`.

    None if few are, or if all the numbers could be years of birth, since those tell namesakes apart.
    """
    if sum(name[-1:] in ")]0123456789" for name in names) * 2 <= len(names):
        return None
    matches = list(map(_RATING_AFTER_NAME.fullmatch, names))
    numbers = [int(match["rating"]) for match in matches if match]
    if len(numbers) * 2 <= len(names) or all(number in YEARS_OF_BIRTH for number in numbers):
        return None
    pairs = zip((_UNRATED.sub("", name) for name in names), matches, strict=True)
    rated = [(match["name"], float(match["rating"])) if match else (name, math.nan) for name, match in pairs]
    return rated if len(dict(rated)) > 1 else None
