"""Findings as a book gives them: with the command that settles each, and not again once it is settled."""

import re
import shlex
from collections.abc import Collection, Iterable, Iterator

from batch.book.settings import SETTINGS, Book
from batch.findings import ERROR, Finding
from batch.names import word_key
from batch.views.lookup import split_label

_OPTIONS = re.compile("--(column|sheet|layout|encoding|date-order)")


def _quoted(word: str) -> str:
    """Double quotes work in every shell, unless the text has what a shell would act on within them."""
    if re.fullmatch(r"[\w./:-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`\\!]', word) else f'"{word}"'


def command(book: Book, action: str, *words: str) -> str:
    if action in ("merge", "separate") and any(word.startswith("-") for word in words[:2]):
        words = (*words[2:], "--", *words[:2])
    return " ".join(["elobatch", "book", action, *map(_quoted, [book.folder.as_posix(), *words])])


def _remedy(book: Book, finding: Finding) -> str:
    event = finding.place.file.removeprefix("events/")
    if finding.code in ("close-name", "namesake", "id-of-another", "name-differs") and finding.about:
        merge, separate = (command(book, action, *finding.about) for action in ("merge", "separate"))
        return f"If they are one person: {merge}   If they are two: {separate}"
    if finding.code == "ambiguous-name" and finding.about:
        return f"Say who it is there, as in: {command(book, 'merge', *finding.about, '--event', event)}"
    if finding.level == ERROR and finding.code in ("not-mirrored", "bad-result", "no-such-opponent"):
        words = event, "PLAYER", "OPPONENT", "RESULT", "--round", "N"
        return f"Decide it with: {command(book, 'correct', *words)}"
    if finding.level == ERROR and finding.code in ("sent-twice", "already-rated", "time-control"):
        return f"To leave this file out: {command(book, 'void', event)}"
    if _OPTIONS.search(finding.remedy):
        return f'{finding.remedy} A book takes such options under [files."{event}"] in {SETTINGS}.'
    return finding.remedy


def advised(
    book: Book, findings: Iterable[Finding], settled: Collection[frozenset[str]]
) -> Iterator[Finding]:
    for finding in findings:
        pair = frozenset(word_key(split_label(text)[0]) for text in finding.about)
        # A book knows which games it has rated, so it needs no warning from the list's dates.
        if finding.code != "before-last-played" and not (
            finding.code in ("close-name", "namesake") and pair in settled
        ):
            yield finding._replace(remedy=_remedy(book, finding))
