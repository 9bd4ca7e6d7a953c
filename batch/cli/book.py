"""`elobatch book`, and its commands that are not decisions."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from batch.cli.decisions import DECISION_COMMANDS
from batch.cli.options import (
    PATH,
    PERIOD_LENGTHS,
    folder_argument,
    format_option,
    lenient_options,
    list_option,
    rule_options,
    write_option,
)
from batch.model.book_paths import EVENTS

T = TypeVar("T")


class _InOrder(click.Group):
    """Lists its commands in the order of a month's work, not of the alphabet."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_InOrder)
def book() -> None:
    """Keep a rating book: replay, correct and publish it month by month.

    Each month: drop the files into DIR/events, run, settle what it asks about, publish.
    """


@book.command()
@folder_argument
@click.option("--ratings", type=PATH, metavar="LIST", help="The opening rating list, which is copied in.")
@rule_options()
@click.option("--bands", default="", metavar="1400,1600", help="The ratings that prize bands are under.")
@click.option("--period", type=PERIOD_LENGTHS, default="month", help="Default: month.")
@click.option(
    "--late",
    type=click.Choice(["replay", "carry"]),
    default="replay",
    help="What late events do. Default: replay.",
)
@click.option("--name", help="The book's title. Default: the folder's name.")
@click.option("--column", multiple=True, metavar="OURS=THEIRS", help="Name a column of the opening list.")
@click.option("--sheet", metavar="NAME", help="The sheet that holds the opening list.")
@click.option("--encoding", metavar="NAME", help="That of an opening list that is not Unicode.")
def init(
    folder: Path,
    ratings: Path | None,
    rules: str | None,
    mode: str | None,
    k: float | None,
    settings: tuple[str, ...],
    bands: str,
    period: str,
    late: str,
    name: str | None,
    column: tuple[str, ...],
    sheet: str | None,
    encoding: str | None,
) -> None:
    """Make a new book."""
    from batch.book.api import Book
    from batch.cli.findings import show_findings
    from batch.cli.terminal import say
    from batch.rules.load import parse_settings

    created = Book.create(
        folder,
        ratings=ratings,
        rules=rules or "elo",
        mode=mode,
        k=k,
        settings=parse_settings(settings),
        bands=bands,
        period=period,
        late=late,
        name=name,
        columns=column,
        sheet=sheet,
        encoding=encoding,
    )
    show_findings(created.findings)
    events = folder / EVENTS
    say(f"Made the book {folder}. Put the events' files in {events}, then run `elobatch book run`.", err=True)


@book.command("add-list")
@folder_argument
@click.argument("name")
@click.option(
    "--rules", metavar="NAME|FILE", help="A rule set, or your own TOML file. Default: the main list's."
)
@click.option("--k", type=float, metavar="N", help="One K for everybody.")
@click.option(
    "--ratings", type=PATH, metavar="LIST", help="Its opening list. Others start on their main rating."
)
def add_list(folder: Path, name: str, **options: Any) -> None:
    """Add a second list, such as blitz, with the same members, decisions and site."""
    from batch.book.api import Book
    from batch.cli.findings import show_findings
    from batch.cli.terminal import say

    show_findings(Book(folder).add_list(name, **options))
    say(f"Added the list {name}. Put its events' files in {folder / EVENTS / name}.", err=True)


def _answering(folder: Path, work: Callable[..., T], **options: Any) -> T:
    """Call a method of the book, again after each question that is answered in the terminal."""
    from batch.book.api import Book
    from batch.cli.findings import asking
    from batch.cli.terminal import progress_bar

    def attempt() -> T:
        with progress_bar() as progress:
            return work(Book(folder), progress=progress, **options)

    return asking(attempt, lambda asked, text: Book(folder).answer({asked.id: text}), folder)


@book.command()
@folder_argument
@format_option
@lenient_options
def check(folder: Path, style: str, **options: Any) -> None:
    """List the open questions and other findings, and write nothing."""
    from batch.book.api import Book
    from batch.cli.check import print_findings

    print_findings(Book(folder).finding_list(**options), style, folder)


@book.command()
@folder_argument
@click.option("--period", metavar="2026-03", help="The period to print and write. Default: the last.")
@list_option
@format_option
@write_option
@click.option("--force", is_flag=True, help="Write over reports that were edited by hand.")
@lenient_options
def run(folder: Path, style: str, **options: Any) -> None:
    """Replay the book, and write the current figures and the site to DIR/reports."""
    from batch.book.api import Book
    from batch.cli.findings import show_findings
    from batch.cli.printing import print_changes
    from batch.cli.terminal import say

    figures = _answering(folder, Book.run, **options)
    print_changes(figures.report, style)
    show_findings(figures.findings, book=folder)
    if figures.written:
        say(f"Wrote {' and '.join(map(str, figures.written))}", err=True, bold=True)


@book.command()
@folder_argument
@click.argument("period")
@click.option("--revise", is_flag=True, help="Add a revision beside a list that is published already.")
@click.option("--through", is_flag=True, help="Publish every unpublished period up to this one.")
@lenient_options
def publish(folder: Path, **options: Any) -> None:
    """Freeze a period's list in DIR/published. With --guess, the guesses are recorded as decisions."""
    from batch.book.api import Book
    from batch.cli.findings import show_findings
    from batch.cli.terminal import say

    published = _answering(folder, Book.publish, **options)
    show_findings(published.findings, book=folder)
    for earlier in published.earlier:
        say(f"Published {earlier}.", err=True)
    public = published.folder / "public"
    say(f"Published {published.folder}. The copy for the public is in {public}.", err=True, bold=True)


@book.command()
@folder_argument
@click.argument("period")
@list_option
@format_option
@lenient_options
def diff(folder: Path, period: str, style: str, **options: Any) -> None:
    """Show who differs from a published list, and why."""
    from batch.book.api import Book
    from batch.cli.findings import show_findings
    from batch.cli.printing import print_table
    from batch.cli.terminal import say

    differences = _answering(folder, Book.diff, period=period, **options)
    if style == "table" and differences.players.empty:
        say(f"Nobody differs from the list published for {period}.")
    else:
        print_table(differences.players, style)
    show_findings(differences.findings, book=folder)
    if not options["list"] and (others := Book(folder).lists()[1:]):
        say(f"That is the main list. See also --list {' and --list '.join(others)}.", err=True)


@book.command()
@folder_argument
@click.argument("player")
@list_option
@format_option
@lenient_options
def explain(folder: Path, style: str, **options: Any) -> None:
    """Show a player's whole history, as statements."""
    from batch.book.api import Book
    from batch.cli.printing import print_history
    from batch.writers.figures import figure

    history = _answering(folder, Book.explain, **options)
    heading = f"{history.player}: {figure(history.rating) or 'unrated'}"
    heading += "".join(f" ({name}: {figure(rating)})" for name, rating in history.other_ratings.items())
    print_history(heading, list(history.statements), history.corrections, style)


@book.command()
@folder_argument
@click.argument("first", metavar="FROM")
@click.argument("last", metavar="TO")
@click.option("--best", type=click.IntRange(1), metavar="N", help="Count each player's best N events.")
@list_option
@format_option
@click.option("--write", type=click.Choice(["all", "none"]), default="all", help="With none, only print it.")
@click.option("--force", is_flag=True, help="Write over a workbook that was edited by hand.")
@lenient_options
def season(folder: Path, style: str, write: str, force: bool, **options: Any) -> None:
    """Add up the periods FROM to TO: a table, a workbook to pin up, and a page of the site."""
    from batch.book.api import Book
    from batch.cli.findings import show_findings
    from batch.cli.printing import print_season
    from batch.cli.terminal import say

    work = Book.season if write == "none" else partial(Book.write_season, force=force)
    figures = _answering(folder, work, **options)
    print_season(figures.season, style)
    show_findings(figures.findings, book=folder)
    if figures.written:
        say(f"Wrote {' and '.join(map(str, figures.written))}", err=True, bold=True)


for command in DECISION_COMMANDS:
    book.add_command(command)
