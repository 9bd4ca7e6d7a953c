"""Findings on standard error, and questions put to a user who is at the terminal."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

import click

from batch.cli.flags import flag, shell_word
from batch.cli.terminal import OnProgress, plain, progress_bar, say
from batch.model.answers import LEAVE_OUT, Option, Rewrite
from batch.model.book_paths import SETTINGS, short_event_path
from batch.model.findings import (
    ERROR,
    LEVELS,
    NOTE,
    QUESTION,
    WARNING,
    Finding,
    InputError,
    OptionError,
    count,
)

T = TypeVar("T")
#: Records the reply to a question.
_Take = Callable[[Finding, str], object]
_COLOURS = {ERROR: "red", QUESTION: "magenta", WARNING: "yellow", NOTE: "cyan"}
#: The options that a book takes for each file, in its settings.
_FILE_OPTIONS = ("column", "sheet", "layout", "encoding", "date-order", "header-row")
#: Those that a book's commands have.
_BOOK_OPTIONS = ("skip-invalid", "revise", "event", "period", "force", "round", "game")
_SKIP = Option("skip-invalid")


def show_findings(findings: Iterable[Finding], everything: bool = False, book: Path | None = None) -> None:
    """Print the notes first, and what needs an answer last, where it is seen.

    Unless `everything` is asked for, each kind of note or warning gets one line. Every guess is shown.
    """
    kinds: dict[tuple[int, bool, str], list[Finding]] = {}
    for finding in findings:
        is_each_shown = finding.is_open or (finding.level == WARNING and bool(finding.facts))
        kinds.setdefault((-LEVELS.index(finding.level), is_each_shown, finding.code), []).append(finding)
    for (_, is_each_shown, _), alike in sorted(kinds.items(), key=lambda kind: kind[0][:2]):
        if everything or is_each_shown or len(alike) == 1:
            for finding in alike:
                _show(finding, book)
        else:
            _show(alike[0], book, f" And {len(alike) - 1:,} more like it, in findings.csv.")


def _show(finding: Finding, book: Path | None, ending: str = "") -> None:
    level = click.style(finding.level, fg=_COLOURS[finding.level], bold=True)
    mark = f"{finding.id} " if finding.answers and finding.level != NOTE else ""
    text = plain(str(finding) + _options(finding, book))
    click.echo(f"{level} [{finding.code}] {mark}{text}{ending}", err=True)
    if finding.is_open:
        keys = [
            f"{answer.key}:{answer.needs.upper()}" if answer.needs else answer.key
            for answer in finding.answers
        ]
        for key, answer in zip(keys, finding.answers, strict=True):
            say(f"  {key:{max(map(len, keys))}}  {answer.label}", err=True)


def _options(finding: Finding, book: Path | None) -> str:
    """A sentence that names the options which would settle it."""
    if book and any(option.name in _FILE_OPTIONS for option in finding.options):
        file = short_event_path(finding.place.file)
        return f' A book takes such options under [files."{file}"] in {SETTINGS}.'
    if finding.code == "inside-a-book":
        return f" See elobatch book run {shell_word(finding.place.file)}"
    options = [option for option in finding.options if not book or option.name in _BOOK_OPTIONS]
    if _is_about_one_game(finding) and _SKIP not in options:
        options.append(_SKIP)
    return f" See {' or '.join(map(flag, options))}" if options else ""


def _is_about_one_game(finding: Finding) -> bool:
    """An error that casts doubt on a whole sheet's reading does not offer to leave its game out."""
    effects = [answer.effect for answer in finding.answers if isinstance(answer.effect, Rewrite)]
    return finding.level == ERROR and any(effect.status == LEAVE_OUT.status for effect in effects)


def tally(findings: Iterable[Finding], levels: Iterable[str] = LEVELS) -> str:
    found = [finding.level for finding in findings]
    return ", ".join(count(found.count(level), level) for level in levels)


def show_refusal(findings: list[Finding], book: Path | None) -> None:
    """Print why nothing was written, and how to go on."""
    show_findings(findings, book=book)
    stopping = [level for level in (ERROR, QUESTION) if any(finding.level == level for finding in findings)]
    say(f"{tally(findings, stopping)}. Nothing was written.", err=True, bold=True)
    show_how_to_answer(findings, book)


def show_how_to_answer(findings: list[Finding], book: Path | None) -> None:
    asked = next((finding for finding in findings if finding.is_open and finding.answers), None)
    if asked:
        how = f"run elobatch book answer {shell_word(book.as_posix())}" if book else "add --answer"
        say(f"To answer, {how} {asked.id}=KEY, where KEY is the word before the answer.", err=True)


def asking(work: Callable[[OnProgress], T], take: _Take, book: Path | None = None) -> T:
    """Do the work. In a terminal, put each question that stops it, `take` its reply, and try again."""
    while True:
        try:
            with progress_bar() as progress:
                return work(progress)
        except InputError as refused:
            stopping = [finding for finding in refused.findings if finding.is_open]
            if not is_interactive() or any(finding.level != QUESTION for finding in stopping):
                raise
            _ask(stopping[0], len(stopping) - 1, take, book)


def is_interactive() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()


def _ask(asked: Finding, more: int, take: _Take, book: Path | None) -> None:
    say(err=True)
    _show(asked, book, f" ({count(more, 'more question')} after this)" if more else "")
    answers = {answer.key: answer for answer in asked.answers}
    while True:
        key = click.prompt("Your answer", err=True).strip()
        needs = answers[key].needs if key in answers else None
        try:
            take(asked, f"{key}:{click.prompt(f'Which {needs}', err=True)}" if needs else key)
        except OptionError as fault:
            say(str(fault), err=True)
        else:
            return
