"""The options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from batch.cli import BOOK
from batch.model.findings import Finding
from batch.model.modes import MODES
from batch.readers.layouts.registry import layout_names
from batch.readers.options import DATE_ORDERS, Hints
from batch.writers.formats import all_kinds, default_kinds

if TYPE_CHECKING:
    from batch.pipeline.run import Request, Run
    from batch.rules.system import Rules

T = TypeVar("T")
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


def folder_argument(command: F) -> F:
    def note(ctx: click.Context, _: click.Parameter, folder: Path) -> Path:
        ctx.meta[BOOK] = folder
        return folder

    return click.argument("folder", type=PATH, metavar="DIR", callback=note)(command)


def format_option(command: F) -> F:
    choices = click.Choice(["table", "csv", "json"])
    return click.option(
        "--format", "style", type=choices, default="table", help="What goes to standard output."
    )(command)


list_option = click.option("--list", metavar="NAME", help="Which of the book's lists. Default: the main one.")


def write_option(command: F) -> F:
    option = click.option(
        "--write",
        default=",".join(default_kinds()),
        show_default=True,
        metavar="KINDS",
        help=f"The kinds of file to write, among {','.join(all_kinds())}, or none.",
    )
    return option(command)


def prize_options(command: F) -> F:
    apply: Callable[[F], F] = together(
        click.option(
            "--tie-breaks",
            metavar="NAMES",
            help="Order equal points by some of buchholz-cut1, buchholz, sonneborn-berger, wins, progressive "
            "and direct, with commas between them.",
        ),
        click.option("--bands", metavar="1400,1600", help="Give prizes under each of these ratings."),
        click.option("--categories", metavar="U12,S50,women", help="Give prizes by age and sex."),
    )
    return apply(command)


def lenient_options(command: F) -> F:
    """Those with which every command that rates goes on where it would stop."""
    apply: Callable[[F], F] = together(
        click.option(
            "--skip-invalid", is_flag=True, help="Leave out the games that have errors, and rate the rest."
        ),
        click.option("--guess", is_flag=True, help="Take the likeliest answer to each open question."),
    )
    return apply(command)


def rule_options(repeat: bool = False, default: str = "elo") -> Callable[[F], F]:
    more = " May repeat." if repeat else ""
    return together(
        click.option(
            "--rules",
            multiple=repeat,
            metavar="NAME|FILE",
            help=f"A rule set, or your own TOML file. Default: {default}.{more}",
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
        click.option(
            "--period", metavar="2026-03", help="Rate only this month, week (2026-W10), quarter or year."
        ),
        rule_options(repeat),
        click.option(
            "--event-ratings", is_flag=True, help="Expected scores use the ratings printed in each event."
        ),
        click.option("--date", metavar="YYYY-MM-DD", help="The date of events that carry none."),
        lenient_options,
        click.option("--answer", multiple=True, metavar="Q-ID=KEY", help="Answer a question. May repeat."),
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
            help="Name a column by header or letter, or a range, as in rounds=D:H. none switches it off.",
        ),
        click.option(
            "--header-row", type=click.IntRange(0), metavar="ROW", help="The events' header row; 0 for none."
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


def answering(options: dict[str, Any], work: Callable[["Run"], T]) -> T:
    """Read the files and do the work, again after each question that is answered in the terminal."""
    from batch.cli.findings import asking
    from batch.cli.terminal import progress_bar
    from batch.model.replies import reply_to
    from batch.pipeline.run import Run
    from batch.readers.doubts import check_value

    given = list(options["answer"])

    def attempt() -> T:
        with progress_bar() as progress:
            return work(Run(request_from(options | {"answer": given}), progress))

    def take(asked: Finding, text: str) -> None:
        check_value(reply_to(asked, text))
        given.append(f"{asked.id}={text}")

    return asking(attempt, take)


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
