"""The terminal: findings and progress on standard error, tables on standard output."""

import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

import click

from batch.model.findings import ERROR, NOTE, WARNING, Finding, count

_COLOURS = {ERROR: "red", WARNING: "yellow", NOTE: "cyan"}
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
#: Of each kind of warning or note, unless all are asked for. Errors are always shown.
MOST_SHOWN = 20


def plain(text: str) -> str:
    """People's text cannot move the cursor or change the colours."""
    return _CONTROLS.sub(" ", text)


def say(text: str = "", err: bool = False, bold: bool = False) -> None:
    click.secho(plain(text), err=err, bold=bold or None)


def show_findings(findings: Iterable[Finding], everything: bool = False) -> None:
    seen: Counter[tuple[str, str]] = Counter()
    for finding in findings:
        seen[finding.level, finding.code] += 1
        if everything or finding.level == ERROR or seen[finding.level, finding.code] <= MOST_SHOWN:
            level = click.style(finding.level, fg=_COLOURS[finding.level], bold=True)
            click.echo(f"{level} [{finding.code}] {plain(str(finding))}", err=True)
    for (level, code), total in seen.items():
        if not everything and level != ERROR and total > MOST_SHOWN:
            say(
                f"... and {count(total - MOST_SHOWN, f'more {code} {level}')}. "
                "findings.csv and `elobatch check` have all.",
                err=True,
            )


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def show_table(header: Sequence[str], rows: Sequence[Sequence[str] | str], align: str) -> None:
    """`align` has a letter a column: l for left, r for right, s for a signed change in green or red.

    A row that is one text runs across the table.
    """
    table = [row if isinstance(row, str) else [plain(cell) for cell in row] for row in (list(header), *rows)]
    widths = [max(_width(row[at]) for row in table if not isinstance(row, str)) for at in range(len(header))]

    def line(row: Sequence[str], coloured: bool) -> str:
        cells = []
        for text, width, side in zip(row, widths, align, strict=True):
            padding = " " * (width - _width(text))
            colour = {"+": "green", "-": "red"}.get(text[:1]) if side == "s" and coloured else None
            cells.append(
                text + padding
                if side == "l"
                else padding + (click.style(text, fg=colour) if colour else text)
            )
        return "  ".join(cells).rstrip()

    click.secho(line(table[0], False), bold=True)
    click.echo("\n".join(plain(row) if isinstance(row, str) else line(row, True) for row in table[1:]))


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
    task, timer = bar.add_task("Reading", total=None), Timer(0.7, bar.start)
    timer.start()
    try:
        yield lambda work, done, total: bar.update(task, description=work, completed=done, total=total + 1)
    finally:
        timer.cancel()
        timer.join()
        bar.stop()
