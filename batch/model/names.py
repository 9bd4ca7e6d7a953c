"""Names and ids: cleaning them for display, and folding them for comparison.

Books and lists store what follows from `fold` and `word_key`, so their results must never change.
"""

import re
import unicodedata
from collections.abc import Sequence

_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|"  # a terminal's colour codes, which come along with copied text
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_ASCII_MARKS = bytes(code for code in range(128) if not chr(code).isalnum() and chr(code) != "\n")
_MARKS_TO_SPACES = bytes.maketrans(_ASCII_MARKS, b" " * len(_ASCII_MARKS))
_COMBINING_ACCENTS = range(0x300, 0x370)
_TEAM_OF_A_CLUB = re.compile(
    r"[a-h]|[0-9]{1,2}(?:st|nd|rd|th)?|i{1,3}|iv|vi{0,3}|team|mannschaft|equip[aeo]"
    r"|juniors|reserves|kings|queens|rooks|bishops|knights|pawns"
)


def clean(text: str) -> str:
    """Text as it is meant to be seen: composed, singly spaced, and with no invisible characters."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def clean_all(texts: Sequence[str]) -> list[str]:
    """`clean` for many texts, which mostly need no more than stripping."""
    joined = "|".join(texts)
    if joined.isprintable() and joined.isascii() and "  " not in joined:
        return [text.strip() for text in texts]
    return [clean(text) for text in texts]


class _Folding(dict[int, str]):
    """A table for `str.translate` that fills itself in. Latin letters lose their accents.

    Other scripts keep their letters, which transliteration would merge.
    """

    def __missing__(self, code: int) -> str:
        letter = chr(code)
        if letter in "'`´’ʼ" or code in _COMBINING_ACCENTS:
            folded = ""
        elif unicodedata.category(letter)[0] not in "LNM":
            folded = " "
        elif not letter.isascii() and "LATIN" in unicodedata.name(letter, ""):
            from anyascii import anyascii

            folded = "".join(filter(str.isalnum, anyascii(letter))).lower()
        else:
            folded = letter.casefold()
        self[code] = folded
        return folded


_FOLDING = _Folding()


def words(name: str) -> list[str]:
    """The folded words of a name."""
    return unicodedata.normalize("NFKC", name).translate(_FOLDING).split()


def fold(name: str) -> str:
    """The name with case, accents, spacing and punctuation left out."""
    return "".join(words(name)) or name.strip()


def _ascii_lines(names: Sequence[str], table: bytes | None, delete: bytes) -> list[str]:
    """The ASCII part of each name, in lower case and translated, at the speed of one long string."""
    if not len(names):
        return []
    joined = "\n".join(names).encode("ascii", "ignore")
    return joined.lower().translate(table, delete).decode().split("\n")


def fold_all(names: Sequence[str]) -> list[str]:
    """`fold` for many cleaned names."""
    keys = _ascii_lines(names, None, delete=_ASCII_MARKS)
    if all(keys) and all(map(str.isascii, names)):
        return keys
    return [key if key and name.isascii() else fold(name) for key, name in zip(keys, names, strict=True)]


def word_key(name: str) -> str:
    """A key that is the same for a name in any order of its words."""
    return " ".join(sorted(words(name))) or name.strip()


def word_keys(names: Sequence[str]) -> list[str]:
    """`word_key` for many cleaned names."""
    lines = _ascii_lines(names, _MARKS_TO_SPACES, delete=b"'`")
    keys = (" ".join(sorted(line.split())) for line in lines)
    return [key if key and name.isascii() else word_key(name) for key, name in zip(keys, names, strict=True)]


def id_key(text: str) -> str:
    """An id as it is compared. Excel drops leading zeros, so 0007 and 7 are one id."""
    return text.upper().lstrip("0")


def id_keys(texts: Sequence[str]) -> list[str]:
    """`id_key` for many ids."""
    return [text.upper().lstrip("0") for text in texts]


def club_key(club: str) -> str:
    """The folded name of a club, without the letter or number of a team, as in Oakfield B."""
    parts = words(club)
    while parts and _TEAM_OF_A_CLUB.fullmatch(parts[-1]):
        parts.pop()
    return "".join(parts) or fold(club)


def label(name: str, player_id: str) -> str:
    """`Ames, Jo [1042]`, or whichever of the two is known."""
    return f"{name} [{player_id}]" if name and player_id else name or player_id


def split_label(text: str) -> tuple[str, str]:
    """The name and the id in `Ames, Jo [1042]`."""
    match = re.fullmatch(r"(.*?)\s*\[([^\[\]]+)\]", clean(text))
    return (match[1], match[2]) if match else (clean(text), "")


def full_name(last: str, first: str) -> str:
    """`Last, First`, unless the column of last names holds the first name already."""
    if not first or f" {first} " in f" {last} ".replace(",", " "):
        return last
    return f"{last}, {first}".lstrip(", ")
