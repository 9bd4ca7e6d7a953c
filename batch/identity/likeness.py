"""How alike two names are. Likeness never joins two people: it checks an id, or raises a question."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from operator import le
from typing import NamedTuple

import numpy as np

from batch.identity.directory import BLOCK, keyed
from batch.identity.pet_names import are_one_name
from batch.model.arrays import Array, objects
from batch.model.names import fold, fold_all, word_key, word_keys, words

#: rapidfuzz's ratio, out of 100, from which two names are close: one slip in eight letters.
CLOSE = 87.5
#: From this ratio on, two names may still be a couple of slips apart, and are compared word by word.
WORTH_A_LOOK = 76
#: So many slips may stand in a name, and a word has room for one in each three letters, or else for one.
MOST_SLIPS = 2
LETTERS_FOR_A_SLIP = 3
#: The same for two words beside one id, which needs less proof: one slip in four letters.
CLOSE_WORD = 75
#: Up to this many pairs of names are all compared, which takes under a second.
ALL_PAIRS = 20_000_000
_NEWCOMERS_AT_A_TIME = 256
#: Beyond that, each name is compared with this many neighbours in a few sorted orders.
NEIGHBOURS = 4
#: A name of more words than this is not looked for in shorter forms.
_MOST_WORDS = 4
#: A lone word that is in more names than this, such as "Player", points to nobody.
MOST_SHARING_A_WORD = 5
#: WIM is not among them, since Wim is a first name.
_FORMS_OF_ADDRESS = frozenset(
    "mr mrs ms miss dr prof rev sir herr frau mme sr sra dhr mevr drs ir ing dipl mag med phd "
    "gm im fm cm nm wgm wfm wcm".split()
)
_FORM_OF_ADDRESS = re.compile(f" (?:{'|'.join(sorted(_FORMS_OF_ADDRESS))})(?= )")
#: What a letter with an accent is spelt out as, where `fold` leaves only the first: ä, ö, ü, å and đ.
_SPELT_OUT = ("ae", "oe", "ue", "aa", "dj")
#: Spellings of one sound, which count as no slip. An accent may be spelt out as a second letter.
_SOUNDS = {"ph": "f", "th": "t", "ck": "k", "c": "k", "q": "k", "x": "ks", "z": "s", "y": "i", "w": "v"}
_SOUNDS |= {"ae": "a", "oe": "o", "ue": "u"}
_SOUNDS |= {"mk": "mak", "ei": "e", "ea": "e", "v": "f"}
_DOUBLED = re.compile(r"([a-z])(?=\1)")
#: A rating or the points of the day, or a namesake's year of birth. Names are compared without it.
_NUMBER_IN_BRACKETS = re.compile(r" ?\((?=[^()]*[0-9](?:[0-9]{2}|\.[05]))[^()]{3,20}\)$")


class Pair(NamedTuple):
    """Two positions among the names: a newcomer's, and an earlier one."""

    new: int
    other: int


def could_be(name: str, other: str) -> bool:
    """Whether one name may be the other cut short, given as initials, or misspelt."""
    from rapidfuzz.fuzz import ratio

    def alike(word: str, rival: str) -> bool:
        return word.startswith(rival) or rival.startswith(word) or ratio(word, rival) >= CLOSE_WORD

    fewer, more = sorted((words(name), words(other)), key=len)
    if all(any(alike(word, rival) for rival in more) for word in fewer):
        return True
    return ratio(fold(name), fold(other)) > CLOSE


def is_shortened(name: str, other: str) -> bool:
    """Whether the two differ only in words that one leaves out, or gives as initials."""
    return _is_cut_short(word_key(name), word_key(other), _is_an_initial)


def close_names(names: Sequence[str], first_new: int) -> list[Pair]:
    """Each newcomer, from `first_new` on, with everyone before them whose name is close to theirs."""
    newcomers = range(first_new, len(names))
    block = max(BLOCK, len(newcomers))
    pairs: set[Pair] = set()
    for start in range(0, max(first_new, 1), block):
        listed = range(start, min(start + block, first_new))
        positions = [*listed, *newcomers]
        close = _close_among([*names[start : listed.stop], *names[first_new:]], len(listed))
        pairs.update(Pair(positions[new], positions[other]) for new, other in close)
    return sorted(pairs)


def _close_among(names: list[str], first_new: int) -> Iterator[tuple[int, int]]:
    names = [_NUMBER_IN_BRACKETS.sub("", name) if name.endswith(")") else name for name in names]
    keys = keyed(names, word_keys, list)
    pairs = {*_shortened(keys), *_same_when_bare(keys, first_new)}
    # A bare surname or first name is looked for in a list of any length.
    pairs.update(_sharing_a_word(keys, keys, set(filter(str.isalpha, keys)), first_new))
    if _are_all_compared(keys, first_new):
        sounded = keyed(keys, _all_sounded, list)
        new_words = {word for word in " ".join(sounded[first_new:]).split() if word[1:] and word.isalpha()}
        pairs.update(_sharing_a_word(keys, sounded, new_words, first_new))
    # A slip in a first letter can change the order of the sorted words, so names are compared as written too.
    for spellings in (keys, keyed(names, fold_all, list)):
        for ones, others, ratios in _worth_a_look(spellings, first_new):
            is_open = ~_are_of_one_series(keys, ones, others)
            found = (column[is_open].tolist() for column in (ones, others, ratios))
            for one, other, ratio in zip(*found, strict=True):
                if ratio >= CLOSE or _are_slips_apart(names[one], names[other]):
                    pairs.add((one, other))
    for other, new in map(sorted, pairs):
        if new >= first_new and new != other and keys[new] and not _differ_by_number(keys[new], keys[other]):
            yield new, other


def _are_of_one_series(keys: list[str], ones: Array, others: Array) -> Array:
    """For these pairs, whether both are one key, or are blank, or are like "Player 11" and "Player 12".

    Each name of such a series is close to all the others, which are too many to look at in turn.
    """
    series = np.arange(len(keys))
    first_of: dict[str, int] = {}
    are_two = ones != others
    for position in np.flatnonzero(np.bincount(np.append(ones[are_two], others[are_two]))).tolist():
        if not keys[position] or re.search("[0-9]", keys[position]):
            series[position] = first_of.setdefault(re.sub("[0-9 ]", "", keys[position]), position)
    return np.asarray(series[ones] == series[others])


def _are_all_compared(keys: list[str], first_new: int) -> bool:
    return (len(keys) - first_new) * len(keys) <= ALL_PAIRS


def _bare(keys: Sequence[str]) -> list[str]:
    # One long text is several times as fast as a name at a time.
    text = _FORM_OF_ADDRESS.sub("", " " + " \n ".join(keys) + " ")
    for spelt_out in _SPELT_OUT:
        text = text.replace(spelt_out, spelt_out[0])
    return text.split("\n")


def _all_sounded(keys: Sequence[str]) -> list[str]:
    return _sounded("\n".join(keys)).split("\n")


def _same_when_bare(keys: list[str], first_new: int) -> Iterator[tuple[int, int]]:
    """Pairs such as "Prof. Dr. Jo Mueller" and "Jo Müller", however many others have like names."""
    bare = keyed(keys, _bare, list)
    new = {key: position for position, key in enumerate(bare[first_new:], first_new) if key.strip()}
    return ((new[key], position) for position, key in enumerate(bare) if key in new)


def _sounded(text: str) -> str:
    """Folded words with each sound spelt in one way, and no letter doubled."""
    for spelling, sound in _SOUNDS.items():
        text = text.replace(spelling, sound)
    return _DOUBLED.sub("", text)


def _are_slips_apart(name: str, other: str) -> bool:
    """Whether each word of one name is a word of the other, but for a slip or two in all.

    A slip is a letter that is wrong, missing or out of place, as in Aims for Ames.
    """
    from rapidfuzz.distance.LCSseq import distance

    ours, theirs = (_sounded(" ".join(words(text))).split() for text in (name, other))
    if len(ours) != len(theirs):
        return False
    slips = [min(distance(word, rival) for rival in theirs) for word in ours]
    room = [max(1, len(word) // LETTERS_FOR_A_SLIP) for word in ours]
    return sum(slips) <= MOST_SLIPS and all(map(le, slips, room))


def _worth_a_look(keys: list[str], first_new: int) -> Iterator[tuple[Array, Array, Array]]:
    """The positions of new keys and of keys that are worth a look, with their ratios, some at a time."""
    from rapidfuzz import process
    from rapidfuzz.fuzz import ratio

    if _are_all_compared(keys, first_new):
        for start in range(first_new, len(keys), _NEWCOMERS_AT_A_TIME):
            so_far = keys[: start + _NEWCOMERS_AT_A_TIME]
            scores = process.cdist(
                so_far[start:], so_far, scorer=ratio, score_cutoff=WORTH_A_LOOK, dtype=np.uint8, workers=-1
            )
            new, other = np.divmod(np.flatnonzero(scores > 0), len(so_far))  # far quicker than `nonzero`
            yield new + start, other, scores[new, other]
        return
    # A slip leaves a name's start or its end as it was, so its twin sorts close by one or the other.
    texts = objects(keys)
    for sort_keys in (keys, [key[::-1] for key in keys]):
        order = np.array(sorted(range(len(keys)), key=sort_keys.__getitem__))
        for step in range(1, NEIGHBOURS + 1):
            neighbours = np.sort([order[:-step], order[step:]], axis=0)
            other, new = neighbours[:, neighbours[1] >= first_new]
            scores = process.cpdist(texts[new], texts[other], scorer=ratio, score_cutoff=WORTH_A_LOOK)
            yield new[scores > 0], other[scores > 0], scores[scores > 0]


def _shortened(keys: list[str]) -> Iterator[tuple[int, int]]:
    """Pairs such as "Ames, John" and "Ames, J.", or a name with and without its middle word."""
    first_with = dict(zip(reversed(keys), reversed(range(len(keys))), strict=True))
    # The shorter forms of a name of two words all have an initial, which most lists never do.
    has_initials = 1 in map(len, " ".join(keys).split())
    for position, key in enumerate(keys):
        if not has_initials and key.count(" ") < 2:
            continue
        for shorter in _shorter_forms(key.split()):
            if shorter in first_with:
                yield position, first_with[shorter]


def _shorter_forms(parts: list[str]) -> Iterator[str]:
    """The keys of a name with one word cut to its initial, or left out if two remain."""
    if not 2 <= len(parts) <= _MOST_WORDS:
        return
    for cut, word in enumerate(parts):
        rest = parts[:cut] + parts[cut + 1 :]
        yield " ".join(sorted([*rest, word[0]]))
        if len(rest) > 1:
            yield " ".join(rest)


def _sharing_a_word(
    keys: list[str], spellings: list[str], wanted: set[str], first_new: int
) -> Iterator[tuple[int, int]]:
    """Pairs such as "Rob Smyth" and "Robert Smith", or "Ames" and "Jo Ames".

    The `spellings` of their keys both have one of the `wanted` words.
    """
    holders = defaultdict(list)
    for position, spelling in enumerate(spellings if wanted else ()):
        for word in wanted.intersection(spelling.split()):
            holders[word].append(position)
    for positions in holders.values():
        if len(positions) <= MOST_SHARING_A_WORD + 1:
            for one, other in combinations(positions, 2):
                if other >= first_new and _is_cut_short(keys[one], keys[other], _are_forms):
                    yield one, other


def _is_cut_short(key: str, other: str, are_forms: Callable[[str, str], bool]) -> bool:
    """Whether each word that one name has of its own is a form of one of the other's, or the other way."""
    ones, others = (
        {_sounded(word): word for word in text.split() if word not in _FORMS_OF_ADDRESS}
        for text in (key, other)
    )
    ours = [word for sound, word in ones.items() if sound not in others]
    theirs = [word for sound, word in others.items() if sound not in ones]
    fewer, more = sorted((ours, theirs), key=len)
    return all(any(are_forms(word, rival) for rival in more) for word in fewer)


def _is_an_initial(word: str, other: str) -> bool:
    return word == other[0] or other == word[0]


def _are_forms(word: str, other: str) -> bool:
    return word.startswith(other) or other.startswith(word) or are_one_name(word, other)


def _differ_by_number(key: str, other: str) -> bool:
    """Whether they differ only in their digits, as "Player 11" and "Player 12" are meant to.

    A rating or a year after just one of them is no such number.
    """
    numbers = re.findall("[0-9]+", f"{key} {other}")
    if not numbers or (len(numbers) == 1 and len(numbers[0]) > 2):
        return False
    return key != other and re.sub("[0-9 ]", "", key) == re.sub("[0-9 ]", "", other)
