"""`elobatch book`, and its commands that are not decisions."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

import batch
from batch.cli.decisions import DECISION_COMMANDS
from batch.cli.findings import asking, show_findings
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
from batch.cli.terminal import say
from batch.model.book_paths import EVENTS

if TYPE_CHECKING:
    from batch.book.api import Figures, SeasonFigures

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
@click.option(
    "--column", "columns", multiple=True, metavar="OURS=THEIRS", help="Name a column of the opening list."
)
@click.option("--sheet", metavar="NAME", help="The sheet that holds the opening list.")
@click.option("--encoding", metavar="NAME", help="That of an opening list that is not Unicode.")
def init(folder: Path, **options: Any) -> None:
    """Make a new book."""
    show_findings(batch.Book.create(folder, **options).findings)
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
    show_findings(batch.Book(folder).add_list(name, **options))
    say(f"Added the list {name}. Put its events' files in {folder / EVENTS / name}.", err=True)


def _answering(folder: Path, work: Callable[..., T], **options: Any) -> T:
    """Call a method of the book, again after each question that is answered in the terminal."""
    book = batch.Book(folder)
    return asking(
        lambda progress: work(book, progress=progress, **options),
        lambda asked, text: book.answer({asked.id: text}),
        folder,
    )


def _show_outcome(figures: "Figures | SeasonFigures", folder: Path) -> None:
    show_findings(figures.findings, book=folder)
    if figures.written:
        say(f"Wrote {' and '.join(map(str, figures.written))}", err=True, bold=True)


@book.command()
@folder_argument
@format_option
@lenient_options
def check(folder: Path, style: str, **options: Any) -> None:
    """List the open questions and other findings, and write nothing."""
    from batch.cli.printing import print_findings

    print_findings(batch.Book(folder).finding_list(**options), style, folder)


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
    from batch.cli.printing import print_changes

    figures = _answering(folder, batch.Book.run, **options)
    print_changes(figures.report, style)
    _show_outcome(figures, folder)


@book.command()
@folder_argument
@click.argument("period")
@click.option("--revise", is_flag=True, help="Add a revision beside a list that is published already.")
@click.option("--through", is_flag=True, help="Publish every unpublished period up to this one.")
@lenient_options
def publish(folder: Path, **options: Any) -> None:
    """Freeze a period's list in DIR/published. With --guess, the guesses are recorded as decisions."""
    published = _answering(folder, batch.Book.publish, **options)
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
    from batch.cli.printing import print_table

    differences = _answering(folder, batch.Book.diff, period=period, **options)
    if style == "table" and differences.players.empty:
        say(f"Nobody differs from the list published for {period}.")
    else:
        print_table(differences.players, style)
    show_findings(differences.findings, book=folder)
    if not options["list"] and (others := batch.Book(folder).lists()[1:]):
        say(f"That is the main list. See also --list {' and --list '.join(others)}.", err=True)


@book.command()
@folder_argument
@click.argument("player")
@list_option
@format_option
@lenient_options
def explain(folder: Path, style: str, **options: Any) -> None:
    """Show a player's whole history, as statements."""
    from batch.cli.printing import print_history

    print_history(_answering(folder, batch.Book.explain, **options), style)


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
    from batch.cli.printing import print_season

    work = batch.Book.season if write == "none" else partial(batch.Book.write_season, force=force)
    figures = _answering(folder, work, **options)
    print_season(figures.season, style)
    _show_outcome(figures, folder)


for command in DECISION_COMMANDS:
    book.add_command(command)
