"""The book's commands that each add one decision to its log."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from batch.cli.options import folder_argument

if TYPE_CHECKING:
    from batch.book.api import Book, Decision

#: A negative number of points, or a result such as -/+, is no option.
_ALLOW_DASHES = {"ignore_unknown_options": True}

reason_option = click.option("--reason", default="", metavar="TEXT", help="Why, for the log.")
event_option = click.option(
    "--event", default="", metavar="EVENT", help="Only for PLAYER's entry in this event."
)


def _book(folder: Path) -> "Book":
    from batch.book.api import Book

    return Book(folder)


def _confirm(decision: "Decision") -> None:
    from batch.cli.terminal import say

    say(f"Recorded {decision}. Run the book to bring its reports up to date.", err=True)


@click.command(context_settings=_ALLOW_DASHES)
@folder_argument
@click.argument("event")
@click.argument("player")
@click.argument("opponent")
@click.argument("result")
@click.option("--round", type=click.IntRange(1), help="The round, if they met more than once.")
@click.option("--game", type=click.IntRange(1), help="Which of their games, where no round tells.")
@reason_option
def correct(
    folder: Path,
    event: str,
    player: str,
    opponent: str,
    result: str,
    round: int | None,
    game: int | None,
    reason: str,
) -> None:
    """Correct a game's result.

    RESULT is from PLAYER's side: win, draw, loss, +/-, -/+ or unplayed. EVENT is a path under events/,
    with #section if it has several.
    """
    _confirm(_book(folder).correct(event, player, opponent, result, round=round, game=game, reason=reason))


@click.command()
@folder_argument
@click.argument("event")
@reason_option
def void(folder: Path, event: str, reason: str) -> None:
    """Leave an event out.

    A * in EVENT stands for any text.
    """
    _confirm(_book(folder).void(event, reason=reason))


@click.command()
@folder_argument
@click.argument("event")
@click.argument("day", metavar="YYYY-MM-DD")
@reason_option
def date(folder: Path, event: str, day: str, reason: str) -> None:
    """Give an event its last day.

    A * in EVENT stands for any text.
    """
    _confirm(_book(folder).date(event, day, reason=reason))


@click.command()
@folder_argument
@click.argument("player")
@click.argument("into")
@event_option
@reason_option
def merge(folder: Path, player: str, into: str, event: str, reason: str) -> None:
    """Make two players one."""
    from batch.cli.findings import show_findings

    book = _book(folder)
    decision = book.merge(player, into, event=event, reason=reason)
    show_findings(book.notes_on(decision))
    _confirm(decision)


@click.command()
@folder_argument
@click.argument("player")
@click.argument("other")
@event_option
@reason_option
def separate(folder: Path, player: str, other: str, event: str, reason: str) -> None:
    """Keep two players apart."""
    _confirm(_book(folder).separate(player, other, event=event, reason=reason))


@click.command("set")
@folder_argument
@click.argument("player")
@click.argument("assignment", metavar="FIELD=VALUE")
@click.option("--period", default="", metavar="2026-03", help="Default: the first unpublished one.")
@reason_option
def set_value(folder: Path, player: str, assignment: str, period: str, reason: str) -> None:
    """Set a column of the list for a player, from a period's start."""
    _confirm(_book(folder).set(player, assignment, period=period, reason=reason))


@click.command(context_settings=_ALLOW_DASHES)
@folder_argument
@click.argument("player")
@click.argument("points")
@click.option("--period", metavar="2026-03", required=True, help="The period.")
@reason_option
def adjust(folder: Path, player: str, points: str, period: str, reason: str) -> None:
    """Add points to a rating, or take them, at a period's end."""
    _confirm(_book(folder).adjust(player, points, period=period, reason=reason))


@click.command()
@folder_argument
@click.argument("answers", metavar="Q-ID=KEY...", nargs=-1, required=True)
@reason_option
def answer(folder: Path, answers: tuple[str, ...], reason: str) -> None:
    """Answer open questions, as in Q-3FA92C01=same or Q-0B1C2D3E=on:2026-03-10."""
    for decision in _book(folder).answer(answers, reason=reason):
        _confirm(decision)


@click.command()
@folder_argument
@click.argument("number", type=click.IntRange(1), required=False)
@reason_option
def undo(folder: Path, number: int | None, reason: str) -> None:
    """Undo a decision: by default the last."""
    _confirm(_book(folder).undo(number, reason=reason))


DECISION_COMMANDS = (answer, correct, void, date, merge, separate, set_value, adjust, undo)
