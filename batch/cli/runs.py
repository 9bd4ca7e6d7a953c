"""The commands that rate files with no book: `rate`, `check`, `explain`, `compare` and `backtest`.

Their options have the names of the Python API's arguments.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

import batch
from batch.cli.findings import asking, show_findings
from batch.cli.options import PATH, PERIOD_LENGTHS, prize_options, run_options, write_option
from batch.cli.terminal import progress_bar, say
from batch.model.findings import NOTE, Finding, InputError
from batch.writers.formats import parse_kinds

T = TypeVar("T")
#: The notes that say which rules made a statement.
_NOTES_ON_RULES = ("rules", "what-if", "newest-rules")


def _answering(work: Callable[..., T], options: dict[str, Any]) -> T:
    """Do the work with these options, again after each question that is answered in the terminal."""
    from batch.model.replies import reply_to
    from batch.readers.doubts import check_value

    def take(asked: Finding, text: str) -> None:
        check_value(reply_to(asked, text))
        options["answers"] += (f"{asked.id}={text}",)

    return asking(lambda progress: work(**options, progress=progress), take)


@click.command()
@run_options()
@click.option("--every", type=PERIOD_LENGTHS, help="Rate each such period in turn, on the list before it.")
@click.option(
    "--out", type=PATH, metavar="DIR", help="Default: a folder in reports/, named by the period or the event."
)
@write_option
@prize_options
@click.option(
    "--trf",
    multiple=True,
    metavar="city=Leeds",
    help="For --write trf: city, federation, arbiter or time_control.",
)
@click.option(
    "--update", is_flag=True, help="Also write a copy of the --ratings workbook, brought up to date."
)
@click.option("--force", is_flag=True, help="Write over the results of other events.")
def rate(out: Path | None, write: str, update: bool, force: bool, style: str, **options: Any) -> None:
    """Rate events, and write the updated rating sheets.

    PATH is a crosstable, a list of games, a TRF or PGN file, or a folder of them.
    """
    from batch.cli.printing import print_changes
    from batch.pipeline.list_file import workbook_to_update
    from batch.writers.output_folder import default_folder

    kinds = parse_kinds(write)
    if update:
        workbook_to_update(options["ratings"])

    def rate_and_write(**options: Any) -> tuple[batch.Result, list[Path]]:
        result = batch.rate(**options)
        options["progress"]("Writing", 2, 2)
        return result, result.write(out or default_folder(result.report), kinds, force, update)

    result, written = _answering(rate_and_write, options)
    print_changes(result.report, style)
    show_findings(result.finding_list)
    if written:
        say(f"Wrote {', '.join(path.name for path in written)} to {written[0].parent}", err=True, bold=True)


@click.command()
@run_options()
@prize_options
@click.option("--every", type=PERIOD_LENGTHS, help="Check each such period in turn.")
def check(style: str, **options: Any) -> None:
    """Report every finding, and write nothing.

    With --format csv or json, the findings also go to standard output as a table.
    """
    from batch.cli.printing import print_findings

    try:
        with progress_bar() as progress:
            findings = batch.rate(**options, progress=progress).finding_list
    except InputError as refused:
        findings = refused.findings
    print_findings(findings, style)


@click.command()
@click.argument("player")
@run_options()
@prize_options
def explain(player: str, style: str, **options: Any) -> None:
    """Show one player's statement, game by game, with the arithmetic.

    PLAYER is an id, a name, or enough of a name to fit one player.
    """
    from batch.cli.printing import print_statement

    report = _answering(batch.rate, options).report
    print_statement(report.statement_of(player), style)
    show_findings(each for each in report.findings if each.level != NOTE or each.code in _NOTES_ON_RULES)


@click.command()
@run_options(repeat=True)
def compare(style: str, **options: Any) -> None:
    """Rate the same games under several K values, modes or rule sets.

    Each column holds the new ratings. The players who differ most come first.
    """
    from batch.api import open_run
    from batch.cli.printing import print_table
    from batch.model.replies import of_all_runs
    from batch.report.comparison import comparison_frame, reports_under, variants

    chosen = variants(options.pop("rules"), options.pop("mode"), options.pop("k"), options["settings"])
    reports = _answering(lambda **options: reports_under(chosen, open_run(**options)), options)
    if style == "table":
        first = next(iter(reports.values()))
        say(f"{first.about.title}: new ratings, with those that differ most first", bold=True)
    print_table(comparison_frame(reports), style)
    show_findings(of_all_runs([report.findings for report in reports.values()]))


@click.command()
@run_options(repeat=True)
@click.option("--every", type=PERIOD_LENGTHS, default="month", help="The rating period. Default: month.")
@click.option(
    "--out", type=PATH, metavar="DIR", help="Write backtest.html, with plots, and backtest.csv here."
)
def backtest(every: str, out: Path | None, style: str, **options: Any) -> None:
    """Find the K, mode or rule set that best foretells your own results.

    Each period's games are predicted from the ratings as it opens. With no --k, a range of them is tried.
    """
    from batch.api import open_run
    from batch.cli.printing import print_table
    from batch.pipeline.predictions import predict
    from batch.report.backtest import Backtest, settings_to_try
    from batch.writers.html.backtest_page import write_backtest

    settings = settings_to_try(
        options.pop("rules"), options.pop("mode"), options.pop("k"), options["settings"]
    )

    def score_and_write(**options: Any) -> Backtest:
        run = open_run(**options)
        scored = Backtest(predict(run, settings, every))
        if out:
            write_backtest(scored, out, run.inputs)
        return scored

    scored = _answering(score_and_write, options)
    show_findings(finding for finding in scored.predictions.findings if finding.level != NOTE)
    print_table(scored.table, style)
    if out:
        say(f"Wrote backtest.html and backtest.csv to {out}", err=True)
    say(scored.advice, err=style != "table", bold=True)
