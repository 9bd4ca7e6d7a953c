"""`elobatch compare`."""

from typing import Any

import click

from batch.cli.options import answering, run_options


@click.command()
@run_options(repeat=True)
def compare(style: str, **options: Any) -> None:
    """Rate the same games under several K values, modes or rule sets.

    Each column holds the new ratings. The players who differ most come first.
    """
    from batch.cli.findings import show_findings
    from batch.cli.printing import print_table
    from batch.cli.terminal import say
    from batch.model.replies import of_all_runs
    from batch.report.comparison import comparison_frame, variants
    from batch.report.report import Report
    from batch.rules.load import parse_settings

    chosen = variants(options["rules"], options["mode"], options["k"], parse_settings(options["settings"]))
    reports = answering(
        options, lambda run: {label: Report(run.rate(rules)) for label, rules in chosen.items()}
    )
    frame = comparison_frame({label: report.changes for label, report in reports.items()})
    if style == "table":
        first = next(iter(reports.values()))
        say(f"{first.about.title}: new ratings, with those that differ most first", bold=True)
    print_table(frame, style)
    show_findings(of_all_runs([report.findings for report in reports.values()]))
