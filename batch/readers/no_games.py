"""A sheet with no games: say what it seems to be, and what to export instead."""

import re
from typing import NamedTuple

from batch.model.answers import Answer, Option
from batch.model.findings import Finding, error, note, question, quoted
from batch.model.names import clean
from batch.model.results import GAME_RESULT
from batch.readers.asking import row_facts, unread
from batch.readers.cells.page import FEWEST_CELLS
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.crosstable.cells import names_opponent
from batch.readers.layouts.game_list.no_header import ways_to_read
from batch.readers.options import LEFT_OUT, Hints, in_sheet
from batch.readers.parsing.headers import Header, cell_at, header_key, round_header
from batch.readers.parsing.name_columns import WORD
from batch.readers.parsing.vocabulary import CROSSTABLE, GAME_LIST

#: A longer cell is prose, even if it starts like a result.
_LONGEST_RESULT = 11
_TIME_OF_DAY = re.compile("[0-9]{1,2}:00")
#: A crosstable's rounds start within this many columns. Looking further would slow down a wide sheet.
_COLUMNS_SEARCHED = 100


class _Diagnosis(NamedTuple):
    message: str
    remedy: str
    options: tuple[Option, ...] = ()


_EXPORT = (
    'Export the crosstable, which has a column for each round ("Ranking crosstable" on chess-results.com).'
)
_EMPTY = _Diagnosis("It is empty.", "Give the file that holds the results.")
_ONE_SIDED_FORM = _Diagnosis(
    "It is a form for an event abroad, which tells each game from one player's side only.",
    "Give the event's own crosstable, or list the games as player, opponent, result.",
)
_GAME_LIST_HEADER = _Diagnosis(
    "It has the header of a list of games, but no games.", "Give the file with the results."
)
_PAIRINGS = _Diagnosis(
    "It lists pairings, but no results.", "Add a column headed Result, with 1-0, ½-½ or 0-1."
)
_CROSSTABLE_HEADER = _Diagnosis("It has the header of a crosstable, but no players.", "Export it again.")
_STANDINGS = _Diagnosis("It seems to be a table of standings, which does not say who played whom.", _EXPORT)
_PLAYER_LIST = _Diagnosis(
    "It seems to be a start list or a rating list, with no games.",
    f"{_EXPORT} A rating list is given apart from the results.",
    (Option("ratings"),),
)
SIMPLEST_LAYOUT = (
    "The simplest layout is three columns headed White, Black and Result, with a game in each row, "
    "as in: Jo Ames | Al Bose | 1-0. Paste the games into that."
)
#: So many of a sheet's rows, and so many cells of each, show how it was seen.
_ROWS_SHOWN = 3
_CELLS_SHOWN = 8


def is_empty(sheet: Sheet) -> bool:
    """Whether all the rows in which a header is looked for are blank."""
    return not any(cell.strip() for row in sheet.head for cell in row)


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
    diagnosis = _diagnosis(sheet, hints)
    answers = [] if hints.layout or hints.header_row is not None else ways_to_read(sheet)
    if not answers:
        return error(
            "no-games", sheet.place(), diagnosis.message, diagnosis.remedy, options=diagnosis.options
        )
    message = "It may be a list of games, but no header says which column is which. How is it to be read?"
    none = Answer("no-games", "It has no games, so leave it out", in_sheet(sheet.source.sheet, LEFT_OUT))
    return question("no-games", sheet.place(), message, _first_rows(sheet), [*answers, none])


def _first_rows(sheet: Sheet) -> tuple[str, ...]:
    return row_facts(sheet, *[row for row, cells in enumerate(sheet.head) if any(cells)][:_ROWS_SHOWN])


def passed_over(no_games: Finding, sheet: Sheet) -> Finding:
    """For a sheet with no games beside others that have some: a note, or a question if it may hide games."""
    readings = no_games.answers[:-1]
    is_standings = _diagnosis(sheet, Hints()) is _STANDINGS
    if not readings and not holds_results(sheet, halves=not is_standings):
        return note("sheet-passed-over", no_games.place, f"Passed over. {no_games.message}")
    message = f"It has cells that look like results, but no games could be read. {no_games.message}"
    asked = unread(no_games.place, message, _first_rows(sheet), *readings)
    return asked._replace(options=no_games.options)


def _diagnosis(sheet: Sheet, hints: Hints) -> _Diagnosis:
    if is_empty(sheet):
        return _EMPTY
    if hints.layout:
        message = f"No games were found in it in the layout {quoted(hints.layout)}."
        return _Diagnosis(message, "Give another, or leave it out.", (Option("layout"),))
    if hints.ranges or (hints.columns_of("event") and not hints.for_both):
        message = "No games were found in it with the columns that were given."
        return _Diagnosis(message, "Check them, or leave them out.", (Option("column"),))
    if _is_one_sided_form(sheet):
        return _ONE_SIDED_FORM
    for row in range(len(sheet.head)):
        if diagnosis := _by_header(sheet, row, hints):
            return diagnosis
    return _unread(sheet, "Its layout is not one that elobatch knows.")


def _unread(sheet: Sheet, what: str) -> _Diagnosis:
    """For a sheet that may well have results: its first rows as they were seen, and what does work."""
    rows = [[clean(cell) for cell in row if cell.strip()] for row in sheet.head]
    # The titles above a table would leave no room for its own rows.
    start = next((index for index, cells in enumerate(rows) if len(cells) >= FEWEST_CELLS), 0)
    lines = dict.fromkeys(" | ".join(cells[:_CELLS_SHOWN]) for cells in rows[start:] if cells)
    shown = list(map(quoted, lines))[:_ROWS_SHOWN]
    return _Diagnosis(f"{what} Its first rows were read as: {', '.join(shown)}.", SIMPLEST_LAYOUT)


def _without_result_header(header: Header) -> _Diagnosis:
    """For pairings under this header, none of whose columns is known to be the result."""
    sheet = header.sheet
    below = [cells for cells in sheet.head[header.row + 1 :] if any(cells)]
    if holds_results(sheet) or any(GAME_RESULT.search(cell) for cells in below for cell in cells):
        return _unread(sheet, "It lists pairings, but their results could not be read.")
    others = (cell_at(cells, column) for column in header.unused_columns() for cells in below)
    if any(text and not text.isdigit() for text in others):
        return _unread(sheet, "It lists pairings, but no column is headed Result or Winner.")
    return _PAIRINGS


def _is_one_sided_form(sheet: Sheet) -> bool:
    """Whether it is the Irish Chess Union's form for events abroad."""
    return {"event", "rounds", "player", "total"} <= {header_key(row[0]) for row in sheet.head if row}


def _names_opponents(header: Header) -> bool:
    """Whether most players' rows have another player's name in them."""
    rows = [cells for cells in header.sheet.head[header.row + 1 :] if any(cells)]
    own = [cell_at(cells, header.get("name", "last_name")) for cells in rows]
    names = set(filter(WORD.search, own))
    naming = [names.intersection(cells) - {name} for name, cells in zip(own, rows, strict=True)]
    return sum(map(bool, naming)) * 2 > len(rows)


def _by_header(sheet: Sheet, row: int, hints: Hints) -> _Diagnosis | None:
    """What the sheet is, if this row is a header that shows it."""
    cells = sheet.head[row]
    of_players = Header.read(sheet, row, cells, CROSSTABLE, hints, "event")
    of_games = Header.read(sheet, row, cells, GAME_LIST, hints, "event")
    has_rows = any(map(any, sheet.head[row + 1 :]))
    if ("white" in of_games and "black" in of_games) or "opponent" in of_games:
        if not has_rows:
            return _GAME_LIST_HEADER
        if "result" in of_games:
            return _unread(sheet, "It seems to be a list of games, but its rows could not be read.")
        return _without_result_header(of_games)
    if "name" not in of_players and "last_name" not in of_players:
        return None
    if _names_opponents(of_players):
        return _unread(
            sheet, "Its rows seem to give opponents by name, but no results that both sides agree on."
        )
    rounds = [cell for cell in cells[:_COLUMNS_SEARCHED] if cell and round_header(cell)]
    if len(rounds) > 1 and has_rows:
        return _unread(
            sheet, "It seems to be a crosstable, but no cell was found to name an opponent and a result."
        )
    if len(rounds) > 1:
        return _CROSSTABLE_HEADER
    if holds_results(sheet, halves=False):
        return None
    if "result" in of_games and "round" in of_games:
        return _unread(sheet, "It seems to be one player's card, which has only that player's games.")
    if "points" in of_players or any(cell.strip().upper() == "TB1" for cell in cells):
        return _STANDINGS
    if len(of_players.roles) > 1 and "result" not in of_games and not holds_results(sheet):
        return _PLAYER_LIST
    return None
