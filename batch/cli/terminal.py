"""The terminal: findings and progress on standard error, tables on standard output."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, IntEnum, auto
from pathlib import Path

import click

from batch.model.answers import Option
from batch.model.findings import ERROR, NOTE, QUESTION, WARNING, Finding, count
from batch.model.remedies import book_command, shell_word

_COLOURS = {ERROR: "red", QUESTION: "magenta", WARNING: "yellow", NOTE: "cyan"}
_SIGN_COLOURS = {"+": "green", "-": "red"}
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
#: Of each kind of question or skipped error, unless all are asked for. Errors are always shown.
MOST_SHOWN = 20
#: Work that is done sooner than this many seconds shows no progress bar.
QUIET_SECONDS = 0.7


class Urgency(IntEnum):
    """The order in which findings are printed."""

    NOTE = auto()
    ROUTINE = auto()
    SKIPPED = auto()
    QUESTION = auto()
    ERROR = auto()


class Align(Enum):
    LEFT = auto()
    RIGHT = auto()
    SIGNED = auto()  # to the right, with a gain in green and a loss in red


def plain(text: str) -> str:
    """The text without the characters that could move the cursor or change the colours."""
    return _CONTROLS.sub(" ", text)


def say(text: str = "", err: bool = False, bold: bool = False) -> None:
    click.secho(plain(text), err=err, bold=bold or None)


def show_findings(findings: Iterable[Finding], everything: bool = False, book: Path | None = None) -> None:
    """Print what is routine first, and what needs an answer last, where it is seen.

    Unless `everything` is asked for, each kind of note or routine warning gets one line.
    The questions of a `book` end with the mark by which they can be put to rest.
    """
    kinds: dict[tuple[Urgency, str], list[Finding]] = {}
    for finding in findings:
        if not finding.is_seen:
            kinds.setdefault((_urgency(finding), finding.code), []).append(finding)
    last_mark = ""
    for (urgency, code), alike in sorted(kinds.items(), key=lambda kind: kind[0][0]):
        if urgency <= Urgency.ROUTINE and len(alike) > 1 and not everything:
            _show(alike[0], f" And {len(alike) - 1:,} more like it, in findings.csv.")
            continue
        shown = alike if everything or urgency == Urgency.ERROR else alike[:MOST_SHOWN]
        for finding in shown:
            if book and finding.is_question:
                last_mark = finding.id
                _show(finding, f"   ({last_mark})")
            else:
                _show(finding)
        if len(alike) > len(shown):
            more = count(len(alike) - len(shown), f"more {code} warning")
            say(f"... and {more}. findings.csv and `elobatch check` have all.", err=True)
    if book and last_mark:
        command = book_command("seen", [book.as_posix(), last_mark])
        say(f"If a question needs no answer, give its mark to `{command}`.", err=True)


def _urgency(finding: Finding) -> Urgency:
    if finding.is_open:
        return Urgency.ERROR
    if finding.is_question:
        return Urgency.QUESTION
    if finding.skipped:
        return Urgency.SKIPPED
    return Urgency.NOTE if finding.level == NOTE else Urgency.ROUTINE


def _show(finding: Finding, ending: str = "") -> None:
    level = click.style(finding.level, fg=_COLOURS[finding.level], bold=True)
    mark = f"{finding.id} " if finding.is_open and finding.answers else ""
    click.echo(f"{level} [{finding.code}] {mark}{plain(str(finding))}{ending}", err=True)
    if mark:
        for answer in finding.answers:
            say(f"  {answer.key}  {answer.label}", err=True)
    if finding.options:
        say(f"  Options: {', '.join(flag(option) for option in finding.options)}", err=True)


def flag(option: Option) -> str:
    """The option as it is typed."""
    return f"--{option.name} {shell_word(option.value)}" if option.value else f"--{option.name}"


def _width(text: str) -> int:
    """How many of the terminal's cells the text takes."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _padded(text: str, width: int, align: Align) -> str:
    padding = " " * (width - _width(text))
    if align is Align.LEFT:
        return text + padding
    if align is Align.SIGNED and text[:1] in _SIGN_COLOURS:
        return padding + click.style(text, fg=_SIGN_COLOURS[text[0]])
    return padding + text


def show_table(columns: Sequence[tuple[str, Align]], rows: Sequence[Sequence[str] | str]) -> None:
    """Print a table whose `columns` each have a header and an alignment.

    A row that is one text runs across the table.
    """
    header = [plain(title) for title, _ in columns]
    aligns = [align for _, align in columns]
    body = [plain(row) if isinstance(row, str) else list(map(plain, row)) for row in rows]
    rows_of_cells = [row for row in body if not isinstance(row, str)]
    widths = [max(map(_width, column)) for column in zip(header, *rows_of_cells, strict=True)]

    def line(cells: list[str]) -> str:
        return "  ".join(map(_padded, cells, widths, aligns)).rstrip()

    click.secho(line(header), bold=True)
    click.echo("\n".join(row if isinstance(row, str) else line(row) for row in body))


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Yields a function to report progress to.

    A bar appears on a terminal once the work has taken a while.
    """
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from threading import Timer

    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True)
    task = bar.add_task("Reading", total=None)
    timer = Timer(QUIET_SECONDS, bar.start)
    timer.start()
    try:
        yield lambda work, done, total: bar.update(task, description=work, completed=done, total=total + 1)
    finally:
        timer.cancel()
        timer.join()
        bar.stop()
