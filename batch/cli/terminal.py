"""The terminal: progress on standard error, tables on standard output."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum, auto

import click

OnProgress = Callable[[str, int, int], None]

_SIGN_COLOURS = {"+": "green", "-": "red"}
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
#: Work that is done sooner than this many seconds shows no progress bar.
QUIET_SECONDS = 0.7


class Align(Enum):
    LEFT = auto()
    RIGHT = auto()
    SIGNED = auto()  # to the right, with a gain in green and a loss in red


def plain(text: str) -> str:
    """The text without the characters that could move the cursor or change the colours."""
    return _CONTROLS.sub(" ", text)


def say(text: str = "", err: bool = False, bold: bool = False) -> None:
    click.secho(plain(text), err=err, bold=bold or None)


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
def progress_bar() -> Iterator[OnProgress]:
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
