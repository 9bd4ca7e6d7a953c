"""The report's tables as CSV files."""

from collections.abc import Callable
from typing import Any, BinaryIO

from batch.report.contests import winners_table
from batch.report.frames import findings_frame
from batch.report.public import public_list
from batch.report.report import Report
from batch.report.standings import standings_table
from batch.writers.csv_json import write_csv
from batch.writers.formats import Contents


def _writer_of(table: Callable[[Report], Any]) -> Callable[[Contents, BinaryIO], None]:
    return lambda contents, file: write_csv(table(contents.report), file)


write_ratings = _writer_of(lambda report: report.ratings)
write_changes = _writer_of(lambda report: report.changes)
write_games = _writer_of(lambda report: report.games)
write_standings = _writer_of(lambda report: standings_table(report.standings))
write_prizes = _writer_of(lambda report: winners_table(report.prizes))
write_history = _writer_of(lambda report: report.history)


def write_findings(contents: Contents, file: BinaryIO) -> None:
    write_csv(findings_frame([*contents.report.findings, *contents.notes]), file)


def write_public_list(contents: Contents, file: BinaryIO) -> None:
    write_csv(public_list(contents.report, contents.public_columns), file)


def has_prizes(report: Report) -> bool:
    return len(report.placings) > 0


def has_history(report: Report) -> bool:
    return report.history is not None
