"""Names and ids: cleaning them for display, and folding them for comparison."""

import re
import unicodedata
from collections.abc import Sequence

_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|"  # a terminal's colour codes, which come along with copied text
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_ASCII_MARKS = bytes(code for code in range(128) if not chr(code).isalnum() and code != 10)
_MARKS_TO_SPACES = bytes.maketrans(_ASCII_MARKS, b" " * len(_ASCII_MARKS))
_NOBODY = frozenset(
    "bye byes thebye halfbye fullbye halfpointbye fullpointbye notpaired unpaired noopponent "
    "spielfrei freilos nichtausgelost vrij oneven exempt exempte descansa descanso libre noemparejado "
    "folga isento".split()
)


def clean(text: str) -> str:
    """Text as it is meant to be seen: composed, singly spaced, and with no invisible characters."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def clean_all(texts: Sequence[str]) -> list[str]:
    joined = "|".join(texts)
    if joined.isprintable() and joined.isascii() and "  " not in joined:
        return [text.strip() for text in texts]
    return [clean(text) for text in texts]


class _Folding(dict[int, str]):
    """Latin letters lose their accents.

    Other scripts keep their letters, which transliteration would merge.
    """

    def __missing__(self, code: int) -> str:
        letter = chr(code)
        if letter in "'`´’ʼ" or 0x300 <= code < 0x370:
            folded = ""
        elif unicodedata.category(letter)[0] not in "LNM":
            folded = " "
        elif code > 127 and "LATIN" in unicodedata.name(letter, ""):
            from anyascii import anyascii

            folded = "".join(filter(str.isalnum, anyascii(letter))).lower()
        else:
            folded = letter.casefold()
        self[code] = folded
        return folded


_FOLDING = _Folding()


def words(name: str) -> list[str]:
    return unicodedata.normalize("NFKC", name).translate(_FOLDING).split()


def fold(name: str) -> str:
    """The name with case, accents, spacing and punctuation left out."""
    return "".join(words(name)) or name.strip()


def fold_all(names: Sequence[str]) -> list[str]:
    """`fold` for many cleaned names, at the speed of one long string."""
    plain = "\n".join(names).encode("ascii", "ignore").lower().translate(None, _ASCII_MARKS).decode()
    keys = plain.split("\n") if len(names) else []
    return [key if key and name.isascii() else fold(name) for key, name in zip(keys, names, strict=True)]


def word_key(name: str) -> str:
    """The same for a name in any order of its words."""
    return " ".join(sorted(words(name))) or name.strip()


def word_keys(names: Sequence[str]) -> list[str]:
    """`word_key` for many cleaned names."""
    plain = "\n".join(names).encode("ascii", "ignore").lower().translate(_MARKS_TO_SPACES, b"'`").decode()
    lines = plain.split("\n") if len(names) else []
    keys = (" ".join(sorted(line.split())) for line in lines)
    return [key if key and name.isascii() else word_key(name) for key, name in zip(keys, names, strict=True)]


def id_key(text: str) -> str:
    """Excel drops leading zeros, so 0007 and 7 are one id."""
    return text.upper().lstrip("0")


def is_nobody(key: str) -> bool:
    """Whether a folded name stands for a missing opponent."""
    return key in _NOBODY or not key.strip("-–—?*.0")


def label(name: str, player_id: str) -> str:
    return f"{name} [{player_id}]" if name and player_id else name or player_id


def split_label(text: str) -> tuple[str, str]:
    """The name and the id in `Ames, Jo [1042]`."""
    found = re.fullmatch(r"(.*?)\s*\[([^\[\]]+)\]", clean(text))
    return (found[1], found[2]) if found else (clean(text), "")


def full_name(last: str, first: str) -> str:
    if not first or f" {first} " in f" {last} ".replace(",", " "):
        return last
    return f"{last}, {first}".lstrip(", ")
