"""The book's commands that each add one decision to its log."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import batch
from batch.cli.findings import asking, show_findings, show_how_to_answer
from batch.cli.options import folder_argument, list_option, rule_options
from batch.cli.terminal import say
from batch.model.findings import Finding, InputError, has_errors

if TYPE_CHECKING:
    from batch.book.api import Decision

#: A negative number of points, or a result such as -/+, is no option.
_ALLOW_DASHES = {"ignore_unknown_options": True}

reason_option = click.option("--reason", default="", metavar="TEXT", help="Why, for the log.")
period_option = click.option(
    "--period", default="", metavar="2026-03", help="Default: the first unpublished one."
)
event_option = click.option(
    "--event", default="", metavar="EVENT", help="Only for PLAYER's entry in this event."
)


def _confirm(decision: "Decision") -> None:
    say(f"Recorded {decision}. Run the book to bring its reports up to date.", err=True)


def _confirm_with_notes(folder: Path, decision: "Decision") -> None:
    """A question that the decision raises is put at once in a terminal. Elsewhere it stays open."""
    book = batch.Book(folder)

    def settled_notes(_: object) -> list[Finding]:
        notes = book.notes_on(decision)
        if has_errors(notes):
            raise InputError(*notes)
        return notes

    _confirm(decision)
    try:
        notes = asking(settled_notes, lambda asked, text: _confirm(*book.answer({asked.id: text})), folder)
        show_findings(notes)
    except InputError as refused:
        show_findings(refused.findings, book=folder)
        show_how_to_answer(refused.findings, folder)
        raise SystemExit(1) from None


@click.command(context_settings=_ALLOW_DASHES)
@folder_argument
@click.argument("event")
@click.argument("player")
@click.argument("opponent")
@click.argument("result")
@click.option("--round", type=click.IntRange(1), help="The round, if they met more than once.")
@click.option("--game", type=click.IntRange(1), help="Which of their games, where no round tells.")
@reason_option
def correct(folder: Path, **options: Any) -> None:
    """Correct a game's result.

    RESULT is from PLAYER's side: win, draw, loss, +/-, -/+ or unplayed. EVENT is a path under events/,
    with #section if it has several.
    """
    _confirm(batch.Book(folder).correct(**options))


@click.command()
@folder_argument
@click.argument("event")
@reason_option
def void(folder: Path, event: str, reason: str) -> None:
    """Leave an event out.

    A * in EVENT stands for any text.
    """
    _confirm(batch.Book(folder).void(event, reason=reason))


@click.command()
@folder_argument
@click.argument("event")
@click.argument("day", metavar="YYYY-MM-DD")
@reason_option
def date(folder: Path, event: str, day: str, reason: str) -> None:
    """Give an event its last day.

    A * in EVENT stands for any text.
    """
    _confirm(batch.Book(folder).date(event, day, reason=reason))


@click.command()
@folder_argument
@click.argument("player")
@click.argument("into")
@event_option
@reason_option
def merge(folder: Path, player: str, into: str, event: str, reason: str) -> None:
    """Make two players one."""
    _confirm_with_notes(folder, batch.Book(folder).merge(player, into, event=event, reason=reason))


@click.command()
@folder_argument
@click.argument("player")
@click.argument("other")
@event_option
@reason_option
def separate(folder: Path, player: str, other: str, event: str, reason: str) -> None:
    """Keep two players apart."""
    _confirm(batch.Book(folder).separate(player, other, event=event, reason=reason))


@click.command("set")
@folder_argument
@click.argument("player")
@click.argument("assignment", metavar="FIELD=VALUE")
@period_option
@list_option
@reason_option
def set_value(folder: Path, **options: Any) -> None:
    """Set a column of the list for a player, from a period's start."""
    _confirm_with_notes(folder, batch.Book(folder).set(**options))


@click.command(context_settings=_ALLOW_DASHES)
@folder_argument
@click.argument("player")
@click.argument("points")
@click.option("--period", metavar="2026-03", required=True, help="The period.")
@list_option
@reason_option
def adjust(folder: Path, **options: Any) -> None:
    """Add points to a rating, or take them, at a period's end."""
    _confirm(batch.Book(folder).adjust(**options))


@click.command()
@folder_argument
@click.argument("answers", metavar="Q-ID=KEY...", nargs=-1, required=True)
@reason_option
def answer(folder: Path, answers: tuple[str, ...], reason: str) -> None:
    """Answer open questions, as in Q-3FA92C01=same or Q-0B1C2D3E=on:2026-03-10."""
    for decision in batch.Book(folder).answer(answers, reason=reason):
        _confirm(decision)


@click.command()
@folder_argument
@click.argument("number", type=click.IntRange(1), required=False)
@reason_option
def undo(folder: Path, number: int | None, reason: str) -> None:
    """Undo a decision: by default the last."""
    _confirm(batch.Book(folder).undo(number, reason=reason))


@click.command()
@folder_argument
@click.argument("name")
@click.argument("values", metavar="[FIELD=VALUE]...", nargs=-1)
@period_option
@reason_option
def add(folder: Path, name: str, values: tuple[str, ...], period: str, reason: str) -> None:
    """Make someone a member before their first game, as in: "Zed Zorn" rating=1650 games=30."""
    if bare := [text for text in values if "=" not in text]:
        raise click.UsageError(f"Write {bare[0]} as FIELD=VALUE, or put the whole name in quotation marks.")
    by_field = dict(text.split("=", 1) for text in values)
    _confirm_with_notes(folder, batch.Book(folder).add(name, by_field, period=period, reason=reason))


@click.command()
@folder_argument
@click.argument("player")
@period_option
@reason_option
def leave(folder: Path, player: str, period: str, reason: str) -> None:
    """Take a member off the lists that others see, until they play again."""
    _confirm_with_notes(folder, batch.Book(folder).leave(player, period=period, reason=reason))


@click.command()
@folder_argument
@click.option("--from", "start", metavar="2026-09", required=True, help="The first period that they hold in.")
@rule_options(default=None)
@list_option
@reason_option
def rules(folder: Path, **options: Any) -> None:
    """Change the rules from a period on. Without --rules, what you do not name stays as it is."""
    _confirm_with_notes(folder, batch.Book(folder).rules(**options))


DECISION_COMMANDS = (answer, correct, void, date, merge, separate, set_value, adjust, add, leave, rules, undo)
