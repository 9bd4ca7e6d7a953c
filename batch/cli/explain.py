"""`elobatch explain`."""

from typing import Any

import click

from batch.cli.options import answering, prize_options, rules_from, run_options
from batch.model.findings import NOTE

#: The notes that say which rules made a statement.
_NOTES_SHOWN = ("rules", "what-if", "newest-rules")


@click.command()
@click.argument("player")
@run_options()
@prize_options
def explain(player: str, style: str, **options: Any) -> None:
    """Show one player's statement, game by game, with the arithmetic.

    PLAYER is an id, a name, or enough of a name to fit one player.
    """
    from batch.cli.findings import show_findings
    from batch.cli.printing import print_data, print_statement
    from batch.report.prize_giving import PrizeGiving
    from batch.report.report import Report
    from batch.report.statements import with_ends
    from batch.writers.csv_json import records

    rules = rules_from(options)
    giving = PrizeGiving.from_options(options)
    report = answering(options, lambda run: Report(run.rate(rules), giving_of=giving.of_file).settled())
    summary, lines = report.statement_of(player)
    if style == "table":
        print_statement(report.about, records(summary)[0], records(lines))
    else:
        print_data(with_ends(summary, lines), style)
    show_findings(
        finding for finding in report.findings if finding.level != NOTE or finding.code in _NOTES_SHOWN
    )
