"""A finding: something wrong, doubtful or worth recording, with its place and its remedy."""

import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypedDict, Unpack

from batch.model.answers import Answer, Option

ERROR = "error"
QUESTION = "question"
WARNING = "warning"
NOTE = "note"
LEVELS = (ERROR, QUESTION, WARNING, NOTE)

#: The remedy of an error whose games have been skipped.
SKIPPED = "It is left out, as you asked."

#: Past this many findings of one kind in one table, the rest are counted in a single finding.
MOST_OF_A_KIND = 1000
#: A message shows this many characters of a cell.
LONGEST_QUOTE = 60


class Place(NamedTuple):
    file: str = ""
    sheet: str = ""
    cell: str = ""  # "F12", or "line 12" in a file that has no cells

    def __str__(self) -> str:
        return ", ".join(part for part in self if part)


NOWHERE = Place()


class Finding(NamedTuple):
    """`message` and `remedy` are for people. Code reads the other fields, and never those two."""

    level: str
    code: str
    place: Place
    message: str
    remedy: str = ""
    #: The players that it is about, each as a name or as `Name [id]`.
    players: tuple[str, ...] = ()
    #: The key of the event that it is about.
    event: str = ""
    #: The options that would settle it.
    options: tuple[Option, ...] = ()
    #: The number of the book's decision that it is about, and why that has no effect.
    decision: int = 0
    why_stale: str = ""
    #: What a question is about. Its id follows from these, so they hold no wording, path or row number.
    facts: tuple[str, ...] = ()
    #: The likeliest first. An error may have some too.
    answers: tuple[Answer, ...] = ()
    #: The key of the answer that is taken where guessing is allowed. Blank if none is likelier.
    guess: str = ""
    #: The earliest day whose period it holds up. With 0, it holds up all.
    first_day: int = 0

    @property
    def is_open(self) -> bool:
        """Whether it stops the run."""
        return self.level in (ERROR, QUESTION)

    @property
    def id(self) -> str:
        """The name by which it is answered. Books store it."""
        facts = "\n".join((self.code, *self.facts))
        return f"Q-{zlib.crc32(facts.encode('utf-8', 'replace')):08X}"

    def __str__(self) -> str:
        text = f"{self.message} {self.remedy}".strip()
        return f"{self.place}: {text}" if any(self.place) else text


class Facts(TypedDict, total=False):
    """The fields of a `Finding` that its maker may fill in."""

    players: tuple[str, ...]
    event: str
    options: tuple[Option, ...]
    decision: int
    why_stale: str
    facts: tuple[str, ...]
    answers: tuple[Answer, ...]


def error(code: str, place: Place, message: str, remedy: str, **facts: Unpack[Facts]) -> Finding:
    return Finding(ERROR, code, place, message, remedy, **facts)


def question(
    code: str,
    place: Place,
    message: str,
    facts: Sequence[str],
    answers: Sequence[Answer],
    guess: str = "",
    players: tuple[str, ...] = (),
) -> Finding:
    """A doubt that a rating depends on."""
    return Finding(
        QUESTION,
        code,
        place,
        message,
        facts=tuple(facts),
        answers=tuple(answers),
        guess=guess,
        players=players,
    )


def warning(code: str, place: Place, message: str, remedy: str = "", **facts: Unpack[Facts]) -> Finding:
    return Finding(WARNING, code, place, message, remedy, **facts)


def note(code: str, place: Place, message: str, remedy: str = "", **facts: Unpack[Facts]) -> Finding:
    return Finding(NOTE, code, place, message, remedy, **facts)


def by_level(findings: Iterable[Finding]) -> list[Finding]:
    """Each finding once, errors first, otherwise in the order found. One doubt in two places is one."""
    distinct: dict[object, Finding] = {}
    for finding in findings:
        distinct.setdefault((finding.level, finding.id) if finding.answers else finding, finding)
    return sorted(distinct.values(), key=lambda finding: LEVELS.index(finding.level))


def has_errors(findings: Iterable[Finding]) -> bool:
    """Whether there is an error, or a question that is still open."""
    return any(finding.is_open for finding in findings)


class InputError(Exception):
    """The input has errors or open questions, and nothing was written. `findings` has all that was found."""

    def __init__(self, *findings: Finding) -> None:
        super().__init__(*findings)
        self.findings = by_level(findings)

    def __str__(self) -> str:
        return "\n".join(str(finding) for finding in self.findings if finding.is_open)


class OptionError(ValueError):
    """An option or argument has a value that cannot be used."""


def refusal(code: str, place: Place, message: str, remedy: str, **facts: Unpack[Facts]) -> InputError:
    """An exception with one error, to be raised."""
    return InputError(error(code, place, message, remedy, **facts))


def column_letters(column: int) -> str:
    """Excel's name for a column counted from 0."""
    turns, letter = divmod(column, 26)
    last = chr(ord("A") + letter)
    return column_letters(turns - 1) + last if turns else last


def count(number: float, noun: str, plural: str = "") -> str:
    """The number with its noun, as in "1 game" and "1,200 games"."""
    if number != 1:
        noun = plural or f"{noun}s"
    return f"{number:,.10g} {noun}"


def some(items: Iterable[str], most: int = 5) -> str:
    """The first few items, and how many more there are. Names hold commas, so semicolons part them."""
    listed = list(items)
    rest = f" and {len(listed) - most:,} more" if len(listed) > most else ""
    return "; ".join(listed[:most]) + rest


def quoted(text: str) -> str:
    """People's text in quotation marks, cut short if it is long."""
    if len(text) > LONGEST_QUOTE:
        text = text[:LONGEST_QUOTE] + "…"
    return f'"{text}"'


def nearest(word: str, known: Iterable[str]) -> str:
    """A sentence that suggests the known word that was meant, or lists them all."""
    from difflib import get_close_matches

    choices = list(known)
    close = get_close_matches(word.lower(), choices, 1)
    return f"Did you mean {close[0]}?" if close else f"Choose from: {', '.join(choices)}."
