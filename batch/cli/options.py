"""The options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from batch.cli import BOOK
from batch.model.modes import MODES
from batch.readers.layouts.registry import layout_names
from batch.readers.options import DATE_ORDERS
from batch.writers.formats import all_kinds, default_kinds

F = TypeVar("F", bound=Callable[..., Any])
PERIOD_LENGTHS = click.Choice(["week", "month", "quarter", "year"])


class _Path(click.Path):
    """A path that may start at ~, which Windows's shells pass on as it is."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path = Path(value)
        return path.expanduser() if path.parts[:1] == ("~",) else path


PATH = _Path(readable=False)


def together(*options: Callable[[F], F]) -> Callable[[F], F]:
    """Several of Click's decorators as one."""

    def apply(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


def _noted_as_the_book(ctx: click.Context, _: click.Parameter, folder: Path) -> Path:
    ctx.meta[BOOK] = folder
    return folder


def _parsed_settings(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, Any]:
    from batch.rules.load import parse_settings

    return parse_settings(pairs)


folder_argument = click.argument("folder", type=PATH, metavar="DIR", callback=_noted_as_the_book)
list_option = click.option("--list", metavar="NAME", help="Which of the book's lists. Default: the main one.")
_STYLES = click.Choice(["table", "csv", "json"])
format_option = click.option(
    "--format", "style", type=_STYLES, default="table", help="What goes to standard output."
)
write_option = click.option(
    "--write",
    default=",".join(default_kinds()),
    show_default=True,
    metavar="KINDS",
    help=f"The kinds of file to write, among {','.join(all_kinds())}, or none.",
)
prize_options = together(
    click.option(
        "--tie-breaks",
        metavar="NAMES",
        help="Order equal points by some of buchholz-cut1, buchholz, sonneborn-berger, wins, progressive "
        "and direct, with commas between them.",
    ),
    click.option("--bands", metavar="1400,1600", help="Give prizes under each of these ratings."),
    click.option("--categories", metavar="U12,S50,women", help="Give prizes by age and sex."),
)
#: Those with which every command that rates goes on where it would stop.
lenient_options = together(
    click.option(
        "--skip-invalid", is_flag=True, help="Leave out the games that have errors, and rate the rest."
    ),
    click.option("--guess", is_flag=True, help="Take the likeliest answer to each open question."),
)


def _repeating(*names: str, help: str, repeat: bool = True, **settings: Any) -> Callable[[F], F]:
    """An option that may be given several times, and whose help says so."""
    return click.option(*names, multiple=repeat, help=f"{help} May repeat." if repeat else help, **settings)


def rule_options(repeat: bool = False, default: str | None = "elo") -> Callable[[F], F]:
    rules = f"A rule set, or your own TOML file. Default: {default or 'as before'}."
    return together(
        _repeating(
            "--rules", repeat=repeat, default=() if repeat else default, metavar="NAME|FILE", help=rules
        ),
        _repeating("--mode", repeat=repeat, type=click.Choice(MODES), help="Default: the rule set's own."),
        _repeating("--k", repeat=repeat, type=float, metavar="N", help="One K for everybody."),
        _repeating(
            "--set",
            "settings",
            metavar="KEY=VALUE",
            callback=_parsed_settings,
            help="Override a key of the rule set.",
        ),
    )


def run_options(repeat: bool = False) -> Callable[[F], F]:
    return together(
        click.argument("events", nargs=-1, required=True, type=PATH, metavar="PATH..."),
        click.option(
            "--ratings",
            type=PATH,
            metavar="LIST",
            help="The opening rating list. It wins over printed ratings.",
        ),
        click.option(
            "--period", metavar="2026-03", help="Rate only this month, week (2026-W10), quarter or year."
        ),
        rule_options(repeat),
        click.option(
            "--event-ratings", is_flag=True, help="Expected scores use the ratings printed in each event."
        ),
        click.option("--date", metavar="YYYY-MM-DD", help="The date of events that carry none."),
        lenient_options,
        _repeating("--answer", "answers", metavar="Q-ID=KEY", help="Answer a question."),
        _repeating("--ignore", metavar="PATTERN", help='Pass over these files, as in "*.yml".'),
        click.option(
            "--column",
            "columns",
            multiple=True,
            metavar="OURS=THEIRS",
            help="Name a column by header or letter, or a range, as in rounds=D:H. none switches it off.",
        ),
        click.option(
            "--header-row", type=click.IntRange(0), metavar="ROW", help="The events' header row; 0 for none."
        ),
        _repeating("--sheet", "sheets", metavar="NAME", help="Read only this sheet of a workbook."),
        click.option(
            "--layout", type=click.Choice(layout_names()), help="The events' layout, if it is not recognised."
        ),
        click.option("--encoding", metavar="NAME", help="That of text that is not Unicode, such as cp1250."),
        click.option("--date-order", type=click.Choice(DATE_ORDERS), help="How to read 03/04/2026."),
        format_option,
    )
