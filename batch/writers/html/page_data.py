"""What the public pages show, picked from a report. Nothing else of the rating list reaches a page."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from batch.model.days import UNDATED, years_of
from batch.model.names import fold
from batch.report.public import _hidden
from batch.report.report import Report
from batch.writers.csv_json import records
from batch.writers.figures import points

Row = dict[str, Any]
TOP, MOST_LISTED, MOST_ROUNDS = 10, 10_000, 30
_WOMEN = ("f", "w", "female", "woman", "v")


@dataclass
class Crosstable:
    event: Row
    rounds: list[int] = field(default_factory=list)
    players: list[Row] = field(default_factory=list)


def public_lines(report: Report) -> list[Row]:
    """Everyone's statement. Where the start is hidden, one line stands for all the arithmetic."""
    lines, changes = report.statements(), report.changes
    hidden = changes[_hidden(changes)]
    theirs = lines["id"].isin(hidden["id"])
    lines = lines.assign(**{name: lines[name].mask(theirs) for name in ("rating", "expected", "k", "change")})
    rows = records(lines[~theirs | (lines["kind"] != "term")])
    term = dict.fromkeys(lines.columns) | {"kind": "term", "event_number": -1, "note": "First rating"}
    return rows + [term | {"id": row["id"], "change": row["new_rating"]} for row in records(hidden)]


def top_lists(report: Report, shown: pd.DataFrame) -> list[tuple[str, str, list[Row]]]:
    """(title, the column that it ranks by, rows). A category with nobody in it, or everybody, is left out."""
    rated = shown[shown["rating"].notna()]
    people = report.people.loc[rated.index]
    age = (
        years_of(np.array(report.about.day)) - people["birth_year"]
        if report.about.day != UNDATED
        else people["birth_year"] * np.nan
    )
    categories = {
        "Women": people["sex"].str.strip().str.lower().isin(_WOMEN) if len(people) else np.zeros(0, bool),
        "Under 18": age <= 18,
        "Under 12": age <= 12,
        "50 and over": age >= 50,
        "65 and over": age >= 65,
        "Rated under 2000": rated["rating"] < 2000,
        "Rated under 1600": rated["rating"] < 1600,
    }
    for column in (name for name in shown.columns if fold(name) in ("category", "cat")):
        categories |= {str(value): rated[column] == value for value in sorted(set(rated[column]) - {""})[:12]}
    lists = [("Highest rated", "rating", rated)]
    improved = rated[(rated["change"] > 0) & (rated["status"] != "new")]
    lists.append(("Most improved", "change", improved.sort_values("change", ascending=False, kind="stable")))
    lists.append(
        (
            "Most active",
            "played",
            shown[shown["played"] > 0].sort_values("played", ascending=False, kind="stable"),
        )
    )
    lists += [(title, "rating", rated[chosen]) for title, chosen in categories.items() if not chosen.all()]
    return [(title, column, records(frame.head(TOP))) for title, column, frame in lists if len(frame)]


def grouped(lines: list[Row], key: Callable[[Row], Any]) -> dict[Any, list[Row]]:
    found: dict[Any, list[Row]] = {}
    for line in lines:
        found.setdefault(key(line), []).append(line)
    return found


def _cell(line: Row, number: dict[str, int]) -> str:
    if not line["opponent"] and not line["opponent_id"]:
        return f"bye {points(line['score'])}" if line["note"] == "bye" else "?"
    opponent, forfeit = number.get(line["opponent_id"], "?"), line["note"] == "forfeit"
    if not line["colour"]:
        letters = {1: "X", 0: "F"} if forfeit else {1: "W", 0.5: "D", 0: "L"}
        return f"{letters.get(line['score'], 'v ')}{opponent}"
    mark = {1: "+", 0: "−"}.get(line["score"], "") if forfeit else points(line["score"])
    return f"{opponent}{line['colour'][0]}{mark}"


def crosstables(report: Report, lines: list[Row]) -> list[Crosstable]:
    """From the statements' lines. An event with no rounds, or very many, gets only each player's totals."""
    tables = [Crosstable(event) for event in records(report.events)]
    for at, of_event in grouped(lines, lambda line: line["event_number"]).items():
        if at < 0:
            continue
        table = tables[at]
        for own in grouped(of_event, lambda line: line["id"]).values():
            pairings = [line for line in own if line["kind"] != "term"]
            changes = [line["change"] for line in own if line["change"] is not None]
            table.players.append(
                {
                    **{name: own[0][name] for name in ("id", "name")},
                    "rating": next((line["rating"] for line in own if line["rating"] is not None), None),
                    "points": sum(line["score"] or 0 for line in pairings),
                    "games": sum(line["kind"] == "game" for line in own),
                    "change": sum(changes) if changes else None,
                    "by_round": grouped(pairings, lambda line: line["round"]),
                }
            )
        table.players.sort(key=lambda player: (-player["points"], -(player["rating"] or 0)))
        number = {player["id"]: place for place, player in enumerate(table.players, 1)}
        rounds = {each for player in table.players for each in player["by_round"]}
        table.rounds = sorted(rounds) if None not in rounds and len(rounds) <= MOST_ROUNDS else []
        for player in table.players:
            player["cells"] = [
                " ".join(_cell(line, number) for line in player["by_round"].get(r, ())) for r in table.rounds
            ]
    return tables


def graph(values: list[tuple[str, float]]) -> Row | None:
    """Labelled ratings as the coordinates of a line, 600 wide and 160 high."""
    if len(values) < 2:
        return None
    low, high = min(value for _, value in values), max(value for _, value in values)
    low, high = (low - 1) // 10 * 10, high // 10 * 10 + 10
    dots = [
        (
            round(60 + 525 * at / (len(values) - 1), 1),
            round(130 - 115 * (value - low) / (high - low), 1),
            name,
            value,
        )
        for at, (name, value) in enumerate(values)
    ]
    return {"dots": dots, "low": low, "high": high}


def game_by_game(summary: Row, lines: list[Row]) -> Row | None:
    if summary["old_rating"] is None:
        return None
    values = [("start", summary["old_rating"])]
    for line in (line for line in lines if line["change"] is not None):
        name, total = f"game {len(values)}", values[-1][1] + line["change"]
        if line["kind"] == "term" and len(values) > 1:
            name = values.pop()[0]
        values.append((name, total))
    return graph(values)
