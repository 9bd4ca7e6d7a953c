"""The options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from batch.model.modes import MODES
from batch.readers.layouts.registry import layout_names
from batch.readers.options import DATE_ORDERS, Hints
from batch.writers.formats import default_kinds

if TYPE_CHECKING:
    from batch.pipeline.run import Request
    from batch.rules.system import Rules

F = TypeVar("F", bound=Callable[..., Any])
PERIOD_LENGTHS = click.Choice(["month", "quarter", "year"])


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


def folder_argument(command: F) -> F:
    return click.argument("folder", type=PATH, metavar="DIR")(command)


def format_option(command: F) -> F:
    choices = click.Choice(["table", "csv", "json"])
    return click.option(
        "--format", "style", type=choices, default="table", help="What goes to standard output."
    )(command)


def write_option(command: F) -> F:
    option = click.option(
        "--write",
        default=",".join(default_kinds()),
        show_default=True,
        metavar="KINDS",
        help="The kinds of file to write, or none.",
    )
    return option(command)


def skip_option(command: F) -> F:
    return click.option(
        "--skip-invalid", is_flag=True, help="Leave out the games that have errors, and rate the rest."
    )(command)


def rule_options(repeat: bool = False) -> Callable[[F], F]:
    more = " May repeat." if repeat else ""
    return together(
        click.option(
            "--rules",
            multiple=repeat,
            metavar="NAME|FILE",
            help=f"A rule set, or your own TOML file. Default: elo.{more}",
        ),
        click.option(
            "--mode", multiple=repeat, type=click.Choice(MODES), help=f"Default: the rule set's own.{more}"
        ),
        click.option("--k", multiple=repeat, type=float, metavar="N", help=f"One K for everybody.{more}"),
        click.option(
            "--set",
            "settings",
            multiple=True,
            metavar="KEY=VALUE",
            help="Override a key of the rule set. May repeat.",
        ),
    )


def run_options(repeat: bool = False) -> Callable[[F], F]:
    return together(
        click.argument("paths", nargs=-1, required=True, type=PATH, metavar="PATH..."),
        click.option(
            "--ratings",
            type=PATH,
            metavar="LIST",
            help="The opening rating list. It wins over printed ratings.",
        ),
        click.option("--period", metavar="2026-03", help="Rate only this month, quarter (2026-Q1) or year."),
        rule_options(repeat),
        click.option(
            "--event-ratings", is_flag=True, help="Expected scores use the ratings printed in each event."
        ),
        click.option("--date", metavar="YYYY-MM-DD", help="The date of events that carry none."),
        skip_option,
        click.option("--answer", multiple=True, metavar="Q-ID=KEY", help="Answer a question. May repeat."),
        click.option("--guess", is_flag=True, help="Take the likeliest answer to each open question."),
        click.option(
            "--ignore",
            multiple=True,
            metavar="PATTERN",
            help='Pass over these files, as in "*.yml". May repeat.',
        ),
        click.option(
            "--column",
            multiple=True,
            metavar="OURS=THEIRS",
            help="Name a column by its header or letter. OURS=none switches it off.",
        ),
        click.option(
            "--sheet", multiple=True, metavar="NAME", help="Read only this sheet of a workbook. May repeat."
        ),
        click.option(
            "--layout", type=click.Choice(layout_names()), help="The events' layout, if it is not recognised."
        ),
        click.option("--encoding", metavar="NAME", help="That of text that is not Unicode, such as cp1250."),
        click.option("--date-order", type=click.Choice(DATE_ORDERS), help="How to read 03/04/2026."),
        format_option,
    )


def rules_from(options: dict[str, Any]) -> "Rules":
    from batch.rules.load import load_rules, parse_settings

    return load_rules(
        options["rules"] or "elo", options["mode"], options["k"], parse_settings(options["settings"])
    )


def request_from(options: dict[str, Any]) -> "Request":
    from batch.model.days import UNDATED, Period, day_of
    from batch.model.replies import Replies, parse_replies
    from batch.pipeline.run import Request

    return Request(
        events=options["paths"],
        ratings=options["ratings"],
        period=None if options["period"] is None else Period.parse(options["period"]),
        day=UNDATED if options["date"] is None else day_of(options["date"]),
        event_ratings=options["event_ratings"],
        skip_invalid=options["skip_invalid"],
        ignore=options["ignore"],
        hints=Hints.from_options(options),
        replies=Replies(parse_replies(options["answer"]), options["guess"]),
    )
