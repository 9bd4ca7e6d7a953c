"""`elobatch rate`."""

from pathlib import Path
from typing import Any

import click

from batch.cli.options import (
    PATH,
    PERIOD_LENGTHS,
    answering,
    prize_options,
    rules_from,
    run_options,
    write_option,
)
from batch.model.findings import Finding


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
def rate(every: str | None, out: Path | None, write: str, force: bool, style: str, **options: Any) -> None:
    """Rate events, and write the updated rating sheets.

    PATH is a crosstable, a list of games, a TRF or PGN file, or a folder of them.
    """
    from batch.cli.findings import show_findings
    from batch.cli.printing import print_changes
    from batch.cli.terminal import say
    from batch.model.days import period_length
    from batch.pipeline.list_file import ListFile, workbook_to_update
    from batch.pipeline.run import Run
    from batch.report.history import history_report
    from batch.report.prize_giving import PrizeGiving
    from batch.report.report import Report
    from batch.writers.formats import parse_kinds
    from batch.writers.output_folder import default_folder, write_folder

    kinds = parse_kinds(write)
    giving = PrizeGiving.from_options(options)
    rules = rules_from(options)
    if options["update"]:
        workbook_to_update(options["ratings"])

    def work(run: Run) -> tuple[Report, Path, list[Path], list[Finding]]:
        if every:
            report = history_report(run, rules, period_length(every), giving)
        else:
            report = Report(run.rate(rules), giving_of=giving.of_file).settled()
        if run.progress:
            run.progress("Writing", 2, 2)
        folder = out or default_folder(report)
        list_file = ListFile(run) if options["update"] else None
        return report, folder, *write_folder(report, folder, kinds, force, run.inputs, list_file)

    report, folder, written, notes = answering(options, work)
    print_changes(report, style)
    show_findings([*report.findings, *notes])
    if written:
        say(f"Wrote {', '.join(path.name for path in written)} to {folder}", err=True, bold=True)
