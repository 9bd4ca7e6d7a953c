"""The report's tables as CSV files."""

from typing import BinaryIO

from batch.report.contests import winners_table
from batch.report.frames import findings_frame
from batch.report.public import public_list
from batch.report.report import Report
from batch.report.standings import standings_table
from batch.writers.csv_json import write_csv
from batch.writers.formats import Contents


def write_ratings(contents: Contents, file: BinaryIO) -> None:
    write_csv(contents.report.ratings, file)


def write_changes(contents: Contents, file: BinaryIO) -> None:
    write_csv(contents.report.changes, file)


def write_games(contents: Contents, file: BinaryIO) -> None:
    write_csv(contents.report.games, file)


def write_standings(contents: Contents, file: BinaryIO) -> None:
    write_csv(standings_table(contents.report.standings), file)


def write_prizes(contents: Contents, file: BinaryIO) -> None:
    write_csv(winners_table(contents.report.prizes), file)


def has_prizes(report: Report) -> bool:
    return len(report.placings) > 0


def write_history(contents: Contents, file: BinaryIO) -> None:
    assert contents.report.history is not None
    write_csv(contents.report.history, file)


def has_history(report: Report) -> bool:
    return report.history is not None


def write_findings(contents: Contents, file: BinaryIO) -> None:
    write_csv(findings_frame([*contents.report.findings, *contents.notes]), file)


def write_public_list(contents: Contents, file: BinaryIO) -> None:
    write_csv(public_list(contents.report, contents.public_columns), file)
