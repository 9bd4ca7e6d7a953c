"""How alike two names are. Likeness never joins two people: it checks an id, or makes a suggestion."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from batch.identity.directory import BLOCK
from batch.model.arrays import Array, objects
from batch.model.names import fold, fold_all, word_keys, words

#: rapidfuzz's ratio, out of 100, from which two names are close.
CLOSE = 88
#: Up to this many pairs, all are compared. Beyond, only neighbours in a few sorted orders.
ALL_PAIRS, NEIGHBOURS = 20_000_000, 4


def could_be(name: str, other: str) -> bool:
    """Whether one name may be the other cut short, given as initials, or misspelt."""
    from rapidfuzz.fuzz import ratio

    few, many = sorted((words(name), words(other)), key=len)

    def fits(word: str) -> bool:
        return any(word.startswith(each) or each.startswith(word) or ratio(word, each) >= 75 for each in many)

    return all(map(fits, few)) or ratio(fold(name), fold(other)) >= CLOSE


def _close_pairs(keys: list[str], first_new: int) -> Iterator[tuple[Array, Array]]:
    """A slip leaves a name's start or its end as it was, so its twin sorts close by one or the other."""
    from rapidfuzz import fuzz, process

    if (len(keys) - first_new) * len(keys) <= ALL_PAIRS:
        scores = process.cdist(keys[first_new:], keys, scorer=fuzz.ratio, score_cutoff=CLOSE, dtype=np.uint8)
        new, other = np.nonzero(scores)
        yield new + first_new, other
        return
    texts = objects(keys)
    for variant in (keys, [key[::-1] for key in keys]):
        order = np.array(sorted(range(len(keys)), key=variant.__getitem__))
        for step in range(1, NEIGHBOURS + 1):
            new, other = np.maximum(order[:-step], order[step:]), np.minimum(order[:-step], order[step:])
            new, other = new[new >= first_new], other[new >= first_new]
            close = process.cpdist(texts[new], texts[other], scorer=fuzz.ratio, score_cutoff=CLOSE) > 0
            yield new[close], other[close]


def _initials(keys: list[str], first_new: int) -> Iterator[tuple[int, int]]:
    """Pairs such as "Ames, J." and "Ames, John", or a name with and without its middle word."""
    short: dict[str, int] = {}
    for at, key in enumerate(keys):
        short.setdefault(key, at)
    for at, key in enumerate(keys):
        parts = key.split()
        for cut in range(len(parts)) if 2 <= len(parts) <= 4 else ():
            rest = parts[:cut] + parts[cut + 1 :]
            for shorter in [sorted([*rest, parts[cut][0]]), *([rest] if len(rest) > 1 else [])]:
                other = short.get(" ".join(shorter), at)
                if other != at and max(at, other) >= first_new:
                    yield max(at, other), min(at, other)


def _differ_by_number(name: str, other: str) -> bool:
    """As "Player 11" and "Player 12" are meant to."""
    return (
        name != other
        and re.sub("[0-9 ]", "", name) == re.sub("[0-9 ]", "", other)
        and bool(re.search("[0-9]", name + other))
    )


def _close_in(names: Sequence[str], first_new: int) -> list[tuple[int, int]]:
    keys = word_keys(names)
    pairs = set(_initials(keys, first_new))
    # A slip in a first letter can change the order of the sorted words, so names are compared as written too.
    for new, other in chain(_close_pairs(keys, first_new), _close_pairs(fold_all(names), first_new)):
        pairs.update(zip(new.tolist(), other.tolist(), strict=True))
    named = ((new, other) for new, other in pairs if other < new and keys[new])
    return sorted((new, other) for new, other in named if not _differ_by_number(keys[new], keys[other]))


def close_names(names: Sequence[str], first_new: int) -> list[tuple[int, int]]:
    """Pairs of a newcomer (from `first_new` on) and someone before them whose name is close."""
    pairs: set[tuple[int, int]] = set()
    step = max(BLOCK, len(names) - first_new)
    for start in range(0, first_new or 1, step):
        listed = range(start, min(start + step, first_new))
        at = [*listed, *range(first_new, len(names))]
        pairs.update(
            (at[new], at[other]) for new, other in _close_in([names[each] for each in at], len(listed))
        )
    return sorted(pairs)
