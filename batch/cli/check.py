"""`elobatch check`."""

from typing import Any

import click

from batch.cli.options import request_from, rules_from, run_options
from batch.model.findings import LEVELS, InputError, count, has_errors


@click.command()
@run_options()
def check(style: str, **options: Any) -> None:
    """Report every finding, and write nothing.

    With --format csv or json, the findings also go to standard output as a table.
    """
    from batch.cli.printing import print_data
    from batch.cli.terminal import progress_bar, say, show_findings
    from batch.pipeline.run import Run
    from batch.report.frames import findings_frame
    from batch.writers.csv_json import json_bytes, records

    request = request_from(options)
    try:
        with progress_bar() as progress:
            rules = rules_from(options)
            findings = Run(request, progress).rate(rules).findings
    except InputError as refused:
        findings = refused.findings
    show_findings(findings, everything=True)
    if style == "table":
        levels = [finding.level for finding in findings]
        say(", ".join(count(levels.count(level), level) for level in LEVELS) + ".")
    elif style == "json":
        rows = records(findings_frame(findings))
        for row, finding in zip(rows, findings, strict=True):
            row["id"] = finding.id if finding.answers else None
            row["answers"] = [{"key": a.key, "label": a.label, "needs": a.needs} for a in finding.answers]
        click.echo(json_bytes(rows), nl=False)
    else:
        print_data(findings_frame(findings), style)
    raise SystemExit(int(has_errors(findings)))
