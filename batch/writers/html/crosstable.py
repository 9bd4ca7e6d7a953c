"""A competition's table: its standings with a cell for each round, or else with a list of its games."""

from collections import defaultdict, deque
from typing import NamedTuple

from batch.model.results import REASONS, Status
from batch.writers.figures import points
from batch.writers.html.competitions import Competition
from batch.writers.html.rendering import Row

#: With more rounds than this, a crosstable is too wide to read, and the games are listed under it.
MOST_ROUNDS = 30


class Cell(NamedTuple):
    text: str
    #: The opponent's row, from 1, or None in a bye.
    row: int | None = None
    is_corrected: bool = False


class Game(NamedTuple):
    #: The line of White, or of either player if the colours are unknown.
    line: Row
    result: str


class Crosstable(NamedTuple):
    competition: Competition
    rounds: list[int]
    #: By player's id and round. A round may have more than one game.
    cells: dict[tuple[str, int], list[Cell]]
    games: list[Game]
    #: Some places are shared or left out, so the cells need the rows to have numbers of their own.
    numbers_rows: bool = False
    has_colours: bool = False
    has_letters: bool = False
    is_corrected: bool = False


def _cell(pairing: Row, rows: dict[str, int]) -> Cell:
    """A pairing as a crosstable prints it: 7w1 or 7b+, or W7 or X7 if the colours are unknown."""
    score = pairing["score"]
    if not pairing["opponent"]:
        return Cell(f"bye {points(score)}" if pairing["note"] == REASONS[Status.BYE] else "–")
    row = rows.get(pairing["opponent_id"])
    is_forfeit = pairing["note"] == REASONS[Status.FORFEIT]
    if pairing["colour"]:
        result = {1: "+", 0: "−"}.get(score, "") if is_forfeit else points(score)
        text = f"{row or '?'}{pairing['colour'][0]}{result}"
    else:
        letters = {1: "X", 0: "F"} if is_forfeit else {1: "W", 0.5: "D", 0: "L"}
        text = f"{letters.get(score, 'v ')}{row or '?'}"
    return Cell(text, row, bool(pairing["mark"]))


def _games(pairings: list[Row]) -> list[Game]:
    """Each game once, by day and round, from the lines of its two players."""
    waiting: dict[tuple[str, str], deque[Row]] = defaultdict(deque)
    games = []
    for line in (line for line in pairings if line["opponent"]):
        others = waiting[line["opponent_id"], line["id"]]
        if not others:
            waiting[line["id"], line["opponent_id"]].append(line)
            continue
        other = others.popleft()
        first, second = (line, other) if line["colour"] == "white" else (other, line)
        result = "" if first["score"] is None else f"{points(first['score'])}–{points(second['score'])}"
        games.append(Game(first, result))
    return sorted(games, key=lambda game: (game.line["date"] or "", game.line["round"] or 0))


def crosstable(competition: Competition) -> Crosstable:
    pairings = [line for line in competition.lines if line["kind"] != "term"]
    rounds = {line["round"] for line in pairings}
    if None in rounds or len(rounds) > MOST_ROUNDS:
        return Crosstable(competition, [], {}, _games(pairings))
    rows = {player["id"]: row for row, player in enumerate(competition.standings, 1)}
    cells = defaultdict(list)
    for line in pairings:
        cells[line["id"], line["round"]].append(_cell(line, rows))
    coloured = {bool(line["colour"]) for line in pairings if line["opponent"]}
    return Crosstable(
        competition,
        sorted(rounds),
        dict(cells),
        games=[],
        numbers_rows=any(player["place"] != row for row, player in enumerate(competition.standings, 1)),
        has_colours=True in coloured,
        has_letters=False in coloured,
        is_corrected=any(line["mark"] for line in pairings),
    )
