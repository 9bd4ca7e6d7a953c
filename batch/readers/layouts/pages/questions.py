"""What is said about a page whose games stand in more than one place."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from batch.model.answers import Answer, Option, Rewrite
from batch.model.arrays import Array
from batch.model.findings import Finding, count, note, quoted
from batch.model.results import Status, parse_result
from batch.model.tables import Doubt, Source, Tables
from batch.readers.asking import players_of, unread, whether_copies, with_guess
from batch.readers.cells.page import Line
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.pages.repeats import GameKey, game_key
from batch.readers.layouts.typed.line import parse_line
from batch.readers.layouts.typed.worded import worded_games

#: The answer by which the games that are typed beside the tables are rated too.
LINES_BESIDE = Option("also-read", "lines")


def passed_over(sheet: Sheet, name: str) -> Finding:
    """For a table that others repeat."""
    table = f"The table {quoted(name)}" if name else "The table that ends here"
    message = f"{table} was passed over, since the page's other tables have all its games."
    return note("sheet-passed-over", sheet.place(sheet.height - 1), message)


def _rows_among(keys: Counter[GameKey], tables: Tables) -> Array:
    """The played games that are among these, each as often as it is there."""
    games = tables.games
    left = keys.copy()
    rows = []
    for row in np.flatnonzero(games.status == Status.PLAYED).tolist():
        first, second = tables.entries.name[games.entry[:, row]]
        key = game_key(first, second, float(games.points[0, row]))
        if left[key] > 0:
            left[key] -= 1
            rows.append(row)
    return np.array(rows, int)


def shown_as_forfeits(forfeits: Counter[GameKey], tables: Tables) -> Iterator[Doubt]:
    """A grid often shows as 1 and 0 what the table of its round shows as a forfeit."""
    for row in _rows_among(forfeits, tables).tolist():
        white, black = players_of(tables, row)
        message = f"Another table of the page shows {white} against {black} as a forfeit. Was it played?"
        answers = (
            Answer("forfeit", "No, it was a forfeit", Rewrite(Status.FORFEIT)),
            Answer("played", "Yes, rate it"),
        )
        asked = with_guess("remark", tables.place(tables.games, row), message, ["forfeit"], *answers)
        yield Doubt(asked, np.array([row]))


def partly_repeated(above: Counter[GameKey], tables: Tables) -> Iterator[Doubt]:
    rows = _rows_among(above, tables)
    if len(rows):
        message = f"A table above this one has {count(len(rows), 'game')} of it too. Are they the same games?"
        yield whether_copies("repeated-row", tables.sources[0].place(), message, rows, is_likely=True)


def games_in_prose(lines: list[Line], in_tables: Counter[GameKey]) -> dict[Line, bool]:
    """For each line with a played game, whether that is in none of the tables."""
    is_further = {}
    for line in lines:
        for game in parse_line(line.text) or worded_games(line.text):
            result = parse_result(game.result)
            if result and result.status == Status.PLAYED:
                is_further[line] = game_key(game.home, game.away, result.points) not in in_tables
    return is_further


def about_lines(further: list[Line], source: Source) -> Finding:
    message = f"The tables lack the games of {count(len(further), 'line')} such as {quoted(further[0].text)}."
    rate = Answer("rate", "Rate those lines too", LINES_BESIDE)
    texts = [line.text for line in further]
    return unread(source.place(further[0].position), f"{message} Are they further games?", texts, rate)
