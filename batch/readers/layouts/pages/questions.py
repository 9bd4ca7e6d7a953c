"""What is said about a page whose games stand in more than one place."""

from collections import Counter

from batch.model.answers import Option
from batch.model.findings import MOST_OF_A_KIND, Finding, note, quoted, warning
from batch.model.results import Status, parse_result
from batch.model.tables import Source, Tables
from batch.readers.cells.page import Line
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.pages.repeats import GameKey, game_key, keys_in_any_round
from batch.readers.layouts.typed.line import parse_line

_SHEET = (Option("sheet"),)


def passed_over(sheet: Sheet, name: str, reading: Tables, doubtful: Counter[GameKey]) -> Finding:
    """For a table that others repeat. `doubtful` are the rated games that no such table has as played."""
    table = f"The table {quoted(name)}" if name else "The table that ends here"
    message = f"{table} was passed over, since the page's other tables have all its games."
    place = sheet.place(sheet.height - 1)
    # A grid often shows a forfeit as 1 and 0.
    if not any(game in doubtful for game in keys_in_any_round([reading], Status.FORFEIT)):
        return note("sheet-passed-over", place, message)
    message += " But it shows one of the rated games as a forfeit."
    return warning(
        "remark", place, message, "To rate this table instead, name it with --sheet.", options=_SHEET
    )


def partly_repeated(sheet: Sheet) -> Finding:
    message = "This table has games that a table above it has too. Both are rated."
    remedy = "If they are the same games, name the tables to rate with --sheet, or delete the repeats."
    return warning("repeated-row", sheet.place(), message, remedy, options=_SHEET)


def games_in_prose(lines: list[Line], readings: list[Tables], source: Source) -> list[Finding]:
    """A question for each game that is typed beside the tables, and is in none of them."""
    in_tables = keys_in_any_round(readings)
    findings: list[Finding] = []
    for line in lines:
        for game in parse_line(line.text):
            result = parse_result(game.result)
            if not result or result.status != Status.PLAYED:
                continue
            if game_key(game.home, game.away, result.points) not in in_tables:
                message = f"The tables were rated, and the line {quoted(line.text)} was not."
                remedy = "If it is a further game, add it to a table, or put it in a file of its own."
                findings.append(warning("unread-games", source.place(line.position), message, remedy))
    return findings[:MOST_OF_A_KIND]
