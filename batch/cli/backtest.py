"""`elobatch backtest`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from batch.cli.options import PATH, PERIOD_LENGTHS, answering, run_options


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
    from batch.cli.findings import show_findings
    from batch.cli.printing import print_table
    from batch.cli.terminal import say
    from batch.model.days import period_length
    from batch.model.findings import NOTE
    from batch.pipeline.predictions import predict
    from batch.report.backtest import Backtest, settings_to_try
    from batch.rules.load import parse_settings
    from batch.writers.atomic import of_bytes, write_together
    from batch.writers.csv_json import write_csv
    from batch.writers.html.backtest_page import backtest_page

    overrides = parse_settings(options["settings"])
    settings = settings_to_try(options["rules"], options["mode"], options["k"], overrides)
    predictions = answering(options, lambda run: predict(run, settings, period_length(every)))
    scored = Backtest(predictions)
    if out:
        page = of_bytes(backtest_page(scored))
        write_together(out, {"backtest.html": page, "backtest.csv": partial(write_csv, scored.table)})
    show_findings(finding for finding in predictions.findings if finding.level != NOTE)
    print_table(scored.table, style)
    if out:
        say(f"Wrote backtest.html and backtest.csv to {out}", err=True)
    say(scored.advice, err=style != "table", bold=True)
