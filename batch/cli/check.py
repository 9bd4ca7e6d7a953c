"""`elobatch check`."""

from pathlib import Path
from typing import Any, NoReturn

import click

from batch.cli.options import PERIOD_LENGTHS, prize_options, request_from, rules_from, run_options
from batch.model.findings import Finding, InputError, has_errors


@click.command()
@run_options()
@prize_options
@click.option("--every", type=PERIOD_LENGTHS, help="Check each such period in turn.")
def check(every: str | None, style: str, **options: Any) -> None:
    """Report every finding, and write nothing.

    With --format csv or json, the findings also go to standard output as a table.
    """
    from batch.cli.terminal import progress_bar
    from batch.pipeline.run import Run
    from batch.report.history import history_report
    from batch.report.prize_giving import PrizeGiving
    from batch.report.report import Report

    request = request_from(options)
    giving = PrizeGiving.from_options(options)
    try:
        with progress_bar() as progress:
            rules = rules_from(options)
            run = Run(request, progress)
            if every:
                findings = history_report(run, rules, every, giving).findings
            else:
                findings = Report(run.rate(rules), giving_of=giving.of_file).settled().findings
    except InputError as refused:
        findings = refused.findings
    print_findings(findings, style)


def print_findings(findings: list[Finding], style: str, book: Path | None = None) -> NoReturn:
    """Print them all, and exit as a run on the same input would."""
    from batch.cli.findings import show_findings, show_how_to_answer, tally
    from batch.cli.printing import print_data
    from batch.cli.terminal import say
    from batch.report.frames import findings_frame
    from batch.writers.csv_json import json_bytes, records

    show_findings(findings, everything=True, book=book)
    show_how_to_answer(findings, book)
    if style == "table":
        say(f"{tally(findings)}.")
    elif style == "csv":
        print_data(findings_frame(findings), style)
    else:
        rows = records(findings_frame(findings))
        for row, finding in zip(rows, findings, strict=True):
            row["answers"] = [
                {"key": each.key, "label": each.label, "needs": each.needs} for each in finding.answers
            ]
        click.echo(json_bytes(rows), nl=False)
    raise SystemExit(int(has_errors(findings)))
