"""What the commands print: the changes, a statement, or any table, in the format asked for."""

import sys
from typing import Any

import pandas as pd

from batch.cli.terminal import say, show_table
from batch.model.findings import count
from batch.model.names import label
from batch.report.report import About, Report
from batch.report.statements import with_ends
from batch.writers.csv_json import csv_chunks, json_bytes, records
from batch.writers.figures import figure, k_figure, points, signed

#: A terminal shows this many rows of a table. CSV and JSON have all.
MOST_ROWS = 500


def print_data(frame: pd.DataFrame, style: str) -> None:
    """As UTF-8, whatever the terminal's code page."""
    sys.stdout.flush()
    sys.stdout.buffer.writelines(csv_chunks(frame, "\n") if style == "csv" else [json_bytes(records(frame))])
    sys.stdout.buffer.flush()


def _cell(name: str, value: Any, decimals: int) -> str:
    if isinstance(value, str):
        return value
    if name in ("change", "correction", "difference"):
        return signed(value, decimals or 1)
    if name == "score":
        return points(value)
    return figure(
        value,
        {"expected": 2, "volatility": 4, "rd": 1, "games": 0, "k": 0, "performance": 0}.get(name, decimals),
    )


def print_table(frame: pd.DataFrame, style: str, decimals: int = 0) -> None:
    if style != "table":
        print_data(frame, style)
        return
    names = list(map(str, frame.columns))
    rows = [
        [_cell(name, value, decimals) for name, value in row.items()]
        for row in records(frame.head(MOST_ROWS))
    ]
    sides = (
        "s" if name in ("change", "correction", "difference") else "r" if c.dtype.kind in "iuf" else "l"
        for name, c in frame.items()
    )
    short = {"old_rating": "old", "new_rating": "new", "performance": "perf"}
    show_table([short.get(name, name) for name in names], rows, "".join(sides))
    if len(frame) > MOST_ROWS:
        say(f"... and {count(len(frame) - MOST_ROWS, 'more player')}. --format csv prints all.")


def print_changes(report: Report, style: str) -> None:
    if style == "table":
        say(report.about.title, bold=True)
        say(f"{report.about.summary}. Rules: {report.about.rules}.")
        say()
    print_table(report.changes, style, report.about.decimals)


def _statement_rows(lines: list[dict[str, Any]], about: About) -> list[list[str] | str]:
    rows: list[list[str] | str] = []
    event = None
    for line in lines:
        if line["kind"] == "term":
            rows.append([*[""] * 8, signed(line["change"], 2), line["note"]])
            continue
        if event != (line["event_number"], line["date"]):
            event = line["event_number"], line["date"]
            rows.append(", ".join(filter(None, (line["event"], line["date"]))))
        ratings = [figure(line[name], about.decimals) for name in ("rating", "opponent_rating")]
        note = f"not counted: {line['note']}" if line["kind"] == "left out" else line["note"]
        game = [figure(line["round"]), line["colour"][:1], line["opponent"], *ratings, points(line["score"])]
        rows.append(
            [*game, figure(line["expected"], 3), k_figure(line["k"]), signed(line["change"], 2), note]
        )
    return rows


def print_statement(about: About, summary: dict[str, Any], lines: pd.DataFrame) -> None:
    """`summary` is the player's row of the changes table."""
    old, new = (figure(summary[name], about.decimals) or "unrated" for name in ("old_rating", "new_rating"))
    say(
        f"{label(summary['name'], summary['id'])}, {summary['status']}. {about.title}. Rules: {about.rules}.",
        bold=True,
    )
    if correction := summary.get("correction"):
        say(f"The opening rating holds a correction of {signed(correction, 2)} to the list last published.")
    say(f"Opening rating: {old}")
    if len(lines):
        header = ["round", "", "opponent", "own", "theirs", "score", "expected", "K", "change", ""]
        show_table(header, _statement_rows(records(lines), about), "rllrrrrrsl")
    if summary["old_rating"] is not None and summary["new_rating"] is not None:
        total = signed(summary["new_rating"] - summary["old_rating"], 2)
        new = f"{old} {'-' if total[0] == '-' else '+'} {total.lstrip('+-')} = {new}"
    say(f"New rating: {new}", bold=True)


def print_history(
    heading: str, statements: list[tuple[About, pd.DataFrame, pd.DataFrame]], style: str
) -> None:
    """Each statement is a period's `About`, the player's row of its changes, and their lines."""
    if style != "table":
        parts = [
            with_ends(summary, lines).assign(period=about.period) for about, summary, lines in statements
        ]
        print_data(
            pd.concat(parts) if parts else pd.DataFrame(columns=["id", "name", "kind", "period"]), style
        )
        return
    for about, summary, lines in statements:
        print_statement(about, records(summary)[0], lines)
        say()
    say(heading + ("" if statements else ", with no games in this book"), bold=True)
