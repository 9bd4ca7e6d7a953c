"""An event of a book as a table in which each result leads to its correction."""

from typing import NamedTuple

import pandas as pd

from batch.book.api import Survey
from batch.model.results import Status, points_text
from batch.model.tables import NO_ROUND, NOBODY

#: With more rounds than this, or with games that have none, each player's games stand in one cell.
_MOST_COLUMNS = 20
#: A page of more results than this would be slow to show. The form for a correction has no such limit.
MOST_RESULTS = 20_000
_MARKS = {Status.PENDING: "*", Status.INVALID: "?"}


class Game(NamedTuple):
    """From one player's side."""

    result: str
    #: Blank for a bye.
    opponent: str
    #: The fields that name it in a correction.
    fields: dict[str, str]


class Row(NamedTuple):
    id: str
    name: str
    points: float
    #: By round, or all under NO_ROUND.
    games: dict[int, list[Game]]


class Crosstable(NamedTuple):
    rounds: list[int]
    #: Most points first.
    rows: list[Row]


def _result(status: int, points: float) -> str:
    if status == Status.FORFEIT:
        return "+" if points else "−"
    text = _MARKS.get(Status(status)) or points_text(points)
    return f"({text})" if status == Status.NOT_RATED else text


def _with_game_numbers(sides: pd.DataFrame) -> pd.DataFrame:
    """`game` says which of a pair's games it is, where the round does not. It is 0 if there is only one."""
    numbers = []
    for key in (["person", "opponent", "round"], ["person", "opponent"]):
        meetings = sides.groupby(key)["status"]
        numbers.append((meetings.cumcount() + 1).where(meetings.transform("size") > 1, 0))
    in_round, in_event = numbers
    return sides.assign(game=in_round.where(sides["round"] != NO_ROUND, in_event))


def crosstable(survey: Survey, event: str) -> Crosstable | None:
    """None if the event has too many results to show."""
    sides = survey.sides[(survey.sides["event"] == event) & (survey.sides["status"] != Status.ABSENT)]
    if len(sides) > MOST_RESULTS:
        return None
    rounds = sorted(set(sides["round"].tolist()))
    if NO_ROUND in rounds or len(rounds) > _MOST_COLUMNS:
        rounds = [NO_ROUND]
    ids, names, labels = (survey.players[column].to_dict() for column in ("id", "name", "label"))
    totals = sides.groupby("person")["points"].sum().sort_values(ascending=False, kind="stable")
    rows = {person: Row(ids[person], names[person], points, {}) for person, points in totals.items()}
    for side in _with_game_numbers(sides).to_dict("records"):
        person = side["person"]
        opponent = side["opponent"]
        fields = {}
        if opponent != NOBODY:
            fields = {"event": event, "player": labels[person], "other": labels[opponent]}
            fields |= {name: str(side[name]) for name in ("round", "game") if side[name]}
        game = Game(_result(side["status"], side["points"]), names.get(opponent, ""), fields)
        column = NO_ROUND if rounds == [NO_ROUND] else side["round"]
        rows[person].games.setdefault(column, []).append(game)
    return Crosstable(rounds, list(rows.values()))
