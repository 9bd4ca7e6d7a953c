"""What the commands print: the changes, a statement, or any table, in the format asked for."""

import sys
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click
import pandas as pd

from batch.cli.findings import show_findings, show_how_to_answer, tally
from batch.cli.terminal import Align, say, show_table
from batch.model.findings import Finding, count, has_errors
from batch.model.names import label
from batch.report.corrections import CorrectedRating, Correction, Section, with_corrections
from batch.report.frames import findings_frame
from batch.report.report import MOST_DECIMALS_SHOWN, About, Report, Statement
from batch.report.season import Season
from batch.report.statements import TIE_BREAK
from batch.writers.csv_json import csv_chunks, json_bytes, records
from batch.writers.figures import figure, k_figure, points, signed

if TYPE_CHECKING:
    from batch.book.api import History

#: A terminal shows this many rows of a table. CSV and JSON have all.
MOST_ROWS = 500

_SIGNED = ("change", "correction", "difference")
#: For the columns that are not shown with a rating's decimals.
_DECIMALS = {"expected": 2, "volatility": 4, "rd": 1, "games": 0, "events": 0, "k": 0, "performance": 0}
_DECIMALS |= dict.fromkeys(("log_loss", "brier", "behind", "margin"), 4)
_SHORT_HEADERS = {"old_rating": "old", "new_rating": "new", "performance": "perf"}
_SHORT_HEADERS |= {"start_rating": "start", "end_rating": "end"}
_STATEMENT_COLUMNS = (
    ("round", Align.RIGHT),
    ("", Align.LEFT),  # the colour
    ("opponent", Align.LEFT),
    ("own", Align.RIGHT),
    ("theirs", Align.RIGHT),
    ("score", Align.RIGHT),
    ("expected", Align.RIGHT),
    ("K", Align.RIGHT),
    ("change", Align.SIGNED),
    ("", Align.LEFT),  # the note
)


def print_data(frame: pd.DataFrame, style: str) -> None:
    """Print CSV or JSON, as UTF-8 whatever the terminal's code page."""
    sys.stdout.flush()
    if style == "csv":
        sys.stdout.buffer.writelines(csv_chunks(frame, "\n"))
    else:
        sys.stdout.buffer.write(json_bytes(records(frame)))
    sys.stdout.buffer.flush()


def _cell(name: str, value: Any, decimals: int) -> str:
    if isinstance(value, str):
        return value
    if name in _SIGNED:
        return signed(value, decimals or 1)
    if name in ("score", "points"):
        return points(value)
    return figure(value, _DECIMALS.get(name, decimals))


def _column(name: str, frame: pd.DataFrame) -> tuple[str, Align]:
    header = _SHORT_HEADERS.get(name, name)
    if name in _SIGNED:
        return header, Align.SIGNED
    is_number = frame[name].dtype.kind in "iuf"
    return header, Align.RIGHT if is_number else Align.LEFT


def print_table(frame: pd.DataFrame, style: str, decimals: int = 0) -> None:
    if style != "table":
        print_data(frame, style)
        return
    rows = [
        [_cell(name, value, decimals) for name, value in row.items()]
        for row in records(frame.head(MOST_ROWS))
    ]
    show_table([_column(name, frame) for name in frame.columns], rows)
    if len(frame) > MOST_ROWS:
        say(f"... and {count(len(frame) - MOST_ROWS, 'more row')}. --format csv prints all.")


def print_findings(findings: list[Finding], style: str, book: Path | None = None) -> NoReturn:
    """Print them all, and exit as a run on the same input would."""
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


def print_changes(report: Report, style: str) -> None:
    if style == "table":
        say(report.about.title, bold=True)
        say(f"{report.about.summary}. Rules: {report.about.rules}.")
        say()
    changes = report.changes if report.history is None else report.history
    print_table(changes, style, report.about.decimals)


def print_season(season: Season, style: str) -> None:
    if style == "table":
        say(season.title, bold=True)
        for line in (season.summary, *season.highlights, ""):
            say(line)
    print_table(season.table, style, season.about.decimals)


def _game_row(line: dict[str, Any], decimals: int) -> list[str]:
    note = f"not counted: {line['note']}" if line["kind"] == "left out" else line["note"]
    return [
        figure(line["round"]),
        line["colour"][:1],
        line["opponent"],
        figure(line["rating"], decimals),
        figure(line["opponent_rating"], decimals),
        points(line["score"]),
        figure(line["expected"], 3),
        k_figure(line["k"]),
        signed(line["change"], 2),
        ", ".join(filter(None, (note, line["mark"]))),
    ]


def _statement_rows(lines: list[dict[str, Any]], decimals: int) -> list[list[str] | str]:
    """A row for each line, and a heading wherever the event or the day changes."""
    rows: list[list[str] | str] = []
    event_and_day = None
    for line in lines:
        if line["mark"] == TIE_BREAK:
            continue
        if line["kind"] == "term":
            cells = [signed(line["change"], 2), line["note"]]
            rows.append([""] * (len(_STATEMENT_COLUMNS) - len(cells)) + cells)
            continue
        if event_and_day != (line["event_number"], line["date"]):
            event_and_day = line["event_number"], line["date"]
            rows.append(", ".join(filter(None, (line["event"], line["date"]))))
        rows.append(_game_row(line, decimals))
    return rows


def print_statement(statement: Statement, style: str) -> None:
    if style == "table":
        _print_lines(statement.about, records(statement.summary)[0], records(statement.lines))
    else:
        print_data(statement.with_ends(), style)


def _print_lines(about: About, summary: dict[str, Any], lines: list[dict[str, Any]]) -> None:
    """`summary` is the player's row of the changes table."""
    old = figure(summary["old_rating"], about.decimals) or "unrated"
    new = figure(summary["new_rating"], about.decimals) or "unrated"
    player = label(summary["name"], summary["id"])
    say(f"{player}, {summary['status']}. {about.title}. Rules: {about.rules}.", bold=True)
    say(f"Opening rating: {old}")
    if lines:
        show_table(_STATEMENT_COLUMNS, _statement_rows(lines, about.decimals))
    if summary["old_rating"] is not None and summary["new_rating"] is not None:
        total = signed(summary["new_rating"] - summary["old_rating"], 2)
        sign = "-" if total.startswith("-") else "+"
        new = f"{old} {sign} {total.lstrip('+-')} = {new}"
    say(f"New rating: {new}", bold=True)
    for line in lines:
        if line["mark"] == TIE_BREAK:
            say(f"Tie-breaks in {line['event']}:", bold=True)
            for working in line["note"].splitlines():
                say(f"  {working}")


def _corrected_figures(rating: CorrectedRating) -> str:
    published, corrected = (
        "unrated" if isnan(value) else f"{round(value, MOST_DECIMALS_SHOWN):g}"
        for value in (rating.published, rating.corrected)
    )
    return f"{rating.period}: published {published}, corrected {corrected}."


def _print_correction(correction: Correction) -> None:
    say(f"The list of {_corrected_figures(correction.first)}", bold=True)
    for game in correction.games:
        say(str(game))
    if correction.cause:
        say(f"Cause: {correction.cause}.")
    if correction.last:
        say(f"It carries over to the lists up to {_corrected_figures(correction.last)}")


def print_history(history: "History", style: str) -> None:
    statements = history.statements
    if style != "table":
        parts = [statement.with_ends().assign(period=statement.about.period) for statement in statements]
        print_data(pd.concat(parts or [pd.DataFrame(columns=["id", "name", "kind", "period"])]), style)
        return
    abouts = {about.period: about for about, _, _ in statements}
    sections = [Section(about.period, records(row)[0], records(lines)) for about, row, lines in statements]
    for section in with_corrections(sections, history.corrections):
        if section.summary:
            _print_lines(abouts[section.period], section.summary, section.lines or [])
        for correction in section.corrections:
            _print_correction(correction)
        say()
    heading = f"{history.player}: {figure(history.rating) or 'unrated'}"
    heading += "".join(f" ({name}: {figure(rating)})" for name, rating in history.other_ratings.items())
    say(heading + ("" if statements else ", with no games in this book"), bold=True)
