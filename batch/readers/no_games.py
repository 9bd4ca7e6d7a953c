"""A sheet with no games: say what it seems to be, and what to export instead."""

import re
from itertools import chain

from batch.model.answers import Answer, Option
from batch.model.findings import NOWHERE, Finding, error, note, question, quoted
from batch.model.names import clean
from batch.model.results import GAME_RESULT
from batch.readers.asking import row_facts, unread
from batch.readers.cells.page import FEWEST_CELLS
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.crosstable.cells import names_opponent
from batch.readers.layouts.game_list.no_header import ways_to_read
from batch.readers.layouts.search.names import with_opponents_numbered
from batch.readers.options import LEFT_OUT, Hints, in_sheet
from batch.readers.parsing.headers import Header, cell_at, filled, header_key, round_header
from batch.readers.parsing.vocabulary import CROSSTABLE, GAME_LIST

#: A longer cell is prose, even if it starts like a result.
_LONGEST_RESULT = 11
_TIME_OF_DAY = re.compile("[0-9]{1,2}:00")
#: A crosstable's rounds start within this many columns. Looking further would slow down a wide sheet.
_COLUMNS_SEARCHED = 100


def _diagnosed(message: str, remedy: str, *options: Option) -> Finding:
    return error("no-games", NOWHERE, message, remedy, options=options)


_EXPORT = (
    'Export the crosstable, which has a column for each round ("Ranking crosstable" on chess-results.com).'
)
_STANDINGS = _diagnosed("It seems to be a table of standings, which does not say who played whom.", _EXPORT)
SIMPLEST_LAYOUT = (
    "The simplest layout is three columns headed White, Black and Result, with a game in each row, "
    "as in: Jo Ames | Al Bose | 1-0. Paste the games into that."
)
#: So many of a sheet's rows, and so many cells of each, show how it was seen.
_ROWS_SHOWN = 3
_CELLS_SHOWN = 8


def is_empty(sheet: Sheet) -> bool:
    """Whether all the rows in which a header is looked for are blank."""
    return not any(map(filled, sheet.head))


def holds_results(sheet: Sheet, halves: bool = True) -> bool:
    """Whether more than one cell looks like a result. A single one may be chance.

    `halves` counts a lone ½ too, which standings also have.
    """
    short = (cell.strip() for row in sheet.head for cell in row if len(cell) <= _LONGEST_RESULT)
    cells = (cell for cell in short if not _TIME_OF_DAY.fullmatch(cell))
    results = [
        cell
        for cell in cells
        if GAME_RESULT.fullmatch(cell) or names_opponent(cell) or (halves and cell == "½")
    ]
    return len(results) > 1


def diagnose(sheet: Sheet, hints: Hints) -> Finding:
    """The error for a sheet in which no layout found games, or a question if it may be a list of them."""
    answers = [] if hints.layout or hints.header_row is not None else ways_to_read(sheet)
    if not answers:
        return _diagnosis(sheet, hints)._replace(place=sheet.place())
    message = "It may be a list of games, but no header says which column is which. How is it to be read?"
    none = Answer("no-games", "It has no games, so leave it out", in_sheet(sheet.source.sheet, LEFT_OUT))
    return question("no-games", sheet.place(), message, _first_rows(sheet), [*answers, none])


def _first_rows(sheet: Sheet) -> tuple[str, ...]:
    return row_facts(sheet, *[row for row, cells in enumerate(sheet.head) if any(cells)][:_ROWS_SHOWN])


def passed_over(no_games: Finding, sheet: Sheet) -> Finding:
    """For a sheet with no games beside others that have some: a note, or a question if it may hide games."""
    readings = no_games.answers[:-1]
    is_standings = _diagnosis(sheet, Hints()) is _STANDINGS
    # An error with a cell of its own is about a table that was nearly read.
    if not (readings or no_games.place.cell or holds_results(sheet, halves=not is_standings)):
        return note("sheet-passed-over", no_games.place, f"Passed over. {no_games.message}")
    message = f"It has cells that look like results, but no games could be read. {no_games.message}"
    asked = unread(no_games.place, message, _first_rows(sheet), *readings)
    return asked._replace(options=no_games.options)


def _diagnosis(sheet: Sheet, hints: Hints) -> Finding:
    if is_empty(sheet):
        return _diagnosed("It is empty.", "Give the file that holds the results.")
    if hints.layout:
        message = f"No games were found in it in the layout {quoted(hints.layout)}."
        return _diagnosed(message, "Give another, or leave it out.", Option("layout"))
    if hints.ranges or (hints.columns_of("event") and not hints.for_both):
        message = "No games were found in it with the columns that were given."
        return _diagnosed(message, "Check them, or leave them out.", Option("column"))
    if {"event", "rounds", "player", "total"} <= {header_key(row[0]) for row in sheet.head if row}:
        # It is the Irish Chess Union's.
        message = "It is a form for an event abroad, which tells each game from one player's side only."
        remedy = "Give the event's own crosstable, or list the games as player, opponent, result."
        return _diagnosed(message, remedy)
    by_headers = (_by_header(sheet, row, hints) for row in range(len(sheet.head)))
    return next(filter(None, by_headers), None) or _unread(sheet, "Its layout is not one that elobatch knows")


def _unread(sheet: Sheet, what: str) -> Finding:
    """For a sheet that may well have results: its first rows as they were seen, and what does work."""
    rows = list(map(filled, sheet.head))
    # The titles above a table would leave no room for its own rows.
    start = next((index for index, cells in enumerate(rows) if len(cells) >= FEWEST_CELLS), 0)
    lines = dict.fromkeys(clean(" | ".join(cells[:_CELLS_SHOWN])) for cells in rows[start:] if cells)
    shown = list(map(quoted, lines))[:_ROWS_SHOWN]
    return _diagnosed(f"{what}. Its first rows were read as: {', '.join(shown)}.", SIMPLEST_LAYOUT)


def _of_pairings(header: Header, below: list[list[str]]) -> Finding:
    sheet = header.sheet
    if not below:
        return _diagnosed(
            "It has the header of a list of games, but no games.", "Give the file with the results."
        )
    if "result" in header or holds_results(sheet) or any(map(GAME_RESULT.search, chain(*below))):
        return _unread(sheet, "It seems to be a list of games, but its rows could not be read")
    others = (cell_at(cells, column) for column in header.unused_columns() for cells in below)
    if any(text and not text.isdigit() for text in others):
        return _unread(sheet, "It lists pairings, but no column is headed Result or Winner")
    return _diagnosed(
        "It lists pairings, but no results.", "Add a column headed Result, with 1-0, ½-½ or 0-1."
    )


def _by_header(sheet: Sheet, row: int, hints: Hints) -> Finding | None:
    """What the sheet is, if this row is a header that shows it."""
    cells = sheet.head[row]
    below = list(filter(any, sheet.head[row + 1 :]))
    of_players = Header.read(sheet, row, cells, CROSSTABLE, hints, "event")
    of_games = Header.read(sheet, row, cells, GAME_LIST, hints, "event")
    if ("white" in of_games and "black" in of_games) or "opponent" in of_games:
        return _of_pairings(of_games, below)
    if of_players.get("name", "last_name") is None:
        return None
    if with_opponents_numbered(Sheet(sheet.source, below)):
        return _unread(
            sheet, "Its rows seem to give opponents by name, but no results that both sides agree on"
        )
    if sum(bool(cell and round_header(cell)) for cell in cells[:_COLUMNS_SEARCHED]) > 1:
        if not below:
            return _diagnosed("It has the header of a crosstable, but no players.", "Export it again.")
        return _unread(sheet, "It seems to be a crosstable, but no cell names an opponent and a result")
    if holds_results(sheet, halves=False):
        return None
    if "result" in of_games and "round" in of_games:
        return _unread(sheet, "It seems to be one player's card, which has only that player's games")
    if "points" in of_players or "TB1" in map(str.upper, filled(cells)):
        return _STANDINGS
    if len(of_players.roles) > 1 and "result" not in of_games and not holds_results(sheet):
        remedy = f"{_EXPORT} A rating list is given apart from the results."
        return _diagnosed(
            "It seems to be a start list or a rating list, with no games.", remedy, Option("ratings")
        )
    return None
