"""The book's commands that each append one decision."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from batch.cli.options import folder_argument, together


def _decide(action: str, folder: Path, game: int | None = None, **given: Any) -> None:
    from batch.book.decide import decide
    from batch.book.decisions.decision import Decision
    from batch.book.folder.settings import BookFolder
    from batch.cli.terminal import say
    from batch.model.names import clean

    fields: dict[str, Any] = {name: clean(str(value)) for name, value in given.items() if value is not None}
    if game:
        fields["round"] = f"{fields.get('round', '')}#{game}"
    recorded = decide(BookFolder.open(folder), Decision(action=action, **fields))
    say(f"Recorded {recorded}. Run the book to bring its reports up to date.", err=True)


def _command(action: str, text: str, *parameters: Callable[[Any], Any]) -> click.Command:
    reason = click.option("--reason", metavar="TEXT", help="Why, for the log.")
    callback = together(folder_argument, *parameters, reason)(lambda **given: _decide(action, **given))
    # A negative number of points, or a result such as -/+, is no option.
    settings = {"ignore_unknown_options": action in ("adjust", "correct")}
    return click.command(action, help=text, context_settings=settings)(callback)


def _argument(name: str, shown: str = "") -> Callable[[Any], Any]:
    return click.argument(name, metavar=shown or name.upper())


def _only_in() -> Callable[[Any], Any]:
    return click.option("--event", metavar="EVENT", help="Only for PLAYER's entry in this event.")


DECISION_COMMANDS = (
    _command(
        "correct",
        "Correct a game's result.\n\nRESULT is from PLAYER's side: win, draw, loss, +/-, -/+ or unplayed. "
        "EVENT is a path under events/, with #section if it has several.",
        _argument("event"),
        _argument("player"),
        _argument("other", "OPPONENT"),
        _argument("value", "RESULT"),
        click.option("--round", type=click.IntRange(1), help="The round, if they met more than once."),
        click.option("--game", type=click.IntRange(1), help="Which of their games, where no round tells."),
    ),
    _command("void", "Leave an event out.", _argument("event")),
    _command("date", "Give an event its last day.", _argument("event"), _argument("value", "YYYY-MM-DD")),
    _command("merge", "Make two players one.", _argument("player"), _argument("other", "INTO"), _only_in()),
    _command("separate", "Keep two players apart.", _argument("player"), _argument("other"), _only_in()),
    _command(
        "set",
        "Set a column of the list for a player, from a period's start.",
        _argument("player"),
        _argument("value", "FIELD=VALUE"),
        click.option("--period", metavar="2026-03", help="Default: the first unpublished one."),
    ),
    _command(
        "adjust",
        "Add points to a rating, or take them, at a period's end.",
        _argument("player"),
        _argument("value", "POINTS"),
        click.option("--period", metavar="2026-03", required=True, help="The period."),
    ),
    _command(
        "undo",
        "Undo a decision: by default the last.",
        click.argument("value", type=click.IntRange(1), required=False, metavar="[NUMBER]"),
    ),
)
