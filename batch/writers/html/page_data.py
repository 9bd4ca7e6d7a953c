"""The top lists, crosstables and graphs of the pages, arranged from what the public may see."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd

from batch.report.public import public_categories
from batch.report.report import Report
from batch.writers.csv_json import records
from batch.writers.figures import points

Row = dict[str, Any]

TOP_LIST_LENGTH = 10
#: With more rounds than this, a crosstable is too wide to read, and has only each player's totals.
MOST_ROUNDS = 30

# The corners of a graph's line, in the 600 by 160 picture of parts.html.
_LEFT = 60
_RIGHT = 585
_TOP = 15
_BOTTOM = 130


def grouped(lines: list[Row], column: str) -> dict[Any, list[Row]]:
    """The lines by their value in one column, in order."""
    groups = defaultdict(list)
    for line in lines:
        groups[line[column]].append(line)
    return dict(groups)


class TopList(NamedTuple):
    title: str
    ranked_by: str
    rows: list[Row]


def top_lists(report: Report, listed: pd.DataFrame) -> list[TopList]:
    """The best of the public list. A category with nobody in it, or everybody, is left out."""
    rated = listed[listed["rating"].notna()]
    improved = rated[(rated["change"] > 0) & (rated["status"] != "new")]
    active = listed[listed["played"] > 0]
    lists = [
        _top_list("Highest rated", "rating", rated),
        _top_list("Most improved", "change", improved),
        _top_list("Most active", "played", active),
    ]
    if len(rated):
        for title, belongs in public_categories(report, rated).items():
            if belongs.any() and not belongs.all():
                lists.append(_top_list(title, "rating", rated[belongs]))
    return [top_list for top_list in lists if top_list.rows]


def _top_list(title: str, ranked_by: str, players: pd.DataFrame) -> TopList:
    ranked = players.sort_values(ranked_by, ascending=False, kind="stable")
    return TopList(title, ranked_by, records(ranked.head(TOP_LIST_LENGTH)))


@dataclass
class CrosstableRow:
    id: str
    name: str
    rating: float | None
    points: float
    games: int
    change: float | None
    pairings_by_round: dict[int | None, list[Row]]
    cells: list[str] = field(default_factory=list)


class Crosstable(NamedTuple):
    event: Row
    rounds: list[int]
    players: list[CrosstableRow]


def _crosstable_row(lines: list[Row]) -> CrosstableRow:
    """From one player's lines in one event."""
    pairings = [line for line in lines if line["kind"] != "term"]
    ratings = [line["rating"] for line in lines if line["rating"] is not None]
    changes = [line["change"] for line in lines if line["change"] is not None]
    return CrosstableRow(
        id=lines[0]["id"],
        name=lines[0]["name"],
        rating=ratings[0] if ratings else None,
        points=sum(line["score"] or 0 for line in pairings),
        games=sum(line["kind"] == "game" for line in lines),
        change=sum(changes) if changes else None,
        pairings_by_round=grouped(pairings, "round"),
    )


def _cell(pairing: Row, ranks: dict[str, int]) -> str:
    """A pairing as a crosstable prints it: 7w1 or 7b+, or W7 or X7 if the colours are unknown."""
    score = pairing["score"]
    if not pairing["opponent"] and not pairing["opponent_id"]:
        return f"bye {points(score)}" if pairing["note"] == "bye" else "?"
    opponent = ranks.get(pairing["opponent_id"], "?")
    is_forfeit = pairing["note"] == "forfeit"
    if not pairing["colour"]:
        letters = {1: "X", 0: "F"} if is_forfeit else {1: "W", 0.5: "D", 0: "L"}
        return f"{letters.get(score, 'v ')}{opponent}"
    result = {1: "+", 0: "−"}.get(score, "") if is_forfeit else points(score)
    return f"{opponent}{pairing['colour'][0]}{result}"


def _crosstable(event: Row, lines: list[Row]) -> Crosstable:
    players = [_crosstable_row(player_lines) for player_lines in grouped(lines, "id").values()]
    players.sort(key=lambda player: (player.points, player.rating or 0), reverse=True)
    numbers = {line["round"] for line in lines if line["kind"] != "term"}
    if None in numbers or len(numbers) > MOST_ROUNDS:
        return Crosstable(event, [], players)
    rounds = sorted(numbers)
    ranks = {player.id: rank for rank, player in enumerate(players, 1)}
    for player in players:
        for number in rounds:
            pairings = player.pairings_by_round.get(number, [])
            player.cells.append(" ".join(_cell(pairing, ranks) for pairing in pairings))
    return Crosstable(event, rounds, players)


def crosstables(report: Report, lines: list[Row]) -> list[Crosstable]:
    """One for each event, from the statements' lines."""
    by_event = grouped(lines, "event_number")
    return [_crosstable(event, by_event.get(row, [])) for row, event in enumerate(records(report.events))]


class Point(NamedTuple):
    label: str
    rating: float


class Dot(NamedTuple):
    x: float
    y: float
    label: str
    rating: float


class Graph(NamedTuple):
    dots: list[Dot]
    low: float
    high: float


def graph(course: list[Point]) -> Graph | None:
    """A line through the ratings, between the multiples of 10 just outside them. None if there is no line."""
    if len(course) < 2:
        return None
    ratings = [point.rating for point in course]
    low = (min(ratings) - 1) // 10 * 10
    high = max(ratings) // 10 * 10 + 10
    dots = []
    for step, point in enumerate(course):
        x = _LEFT + (_RIGHT - _LEFT) * step / (len(course) - 1)
        y = _BOTTOM - (_BOTTOM - _TOP) * (point.rating - low) / (high - low)
        dots.append(Dot(round(x, 1), round(y, 1), point.label, point.rating))
    return Graph(dots, low, high)


def game_by_game(summary: Row, lines: list[Row]) -> Graph | None:
    """A player's rating through one period. A term that follows a game is drawn as part of it."""
    if summary["old_rating"] is None:
        return None
    course = [Point("start", summary["old_rating"])]
    for line in lines:
        if line["change"] is None:
            continue
        rating = course[-1].rating + line["change"]
        if line["kind"] == "term" and len(course) > 1:
            course[-1] = Point(course[-1].label, rating)
        else:
            course.append(Point(f"game {len(course)}", rating))
    return graph(course)
