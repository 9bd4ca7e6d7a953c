"""A sheet with no games: say what it seems to be, and what to export instead."""

from typing import NamedTuple

from batch.model.findings import Finding, error
from batch.model.remedies import Option
from batch.model.results import GAME_RESULT
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.crosstable.cells import names_opponent
from batch.readers.options import Hints
from batch.readers.parsing.headers import Header, header_key, round_header
from batch.readers.parsing.vocabulary import CROSSTABLE, GAME_LIST

#: A longer cell is prose, even if it starts like a result.
_LONGEST_RESULT = 11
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
    "It lists pairings, but no results.",
    "Add a result column, or pass --column result=THEIRS.",
    (Option("column"),),
)
_CROSSTABLE_HEADER = _Diagnosis("It has the header of a crosstable, but no players.", "Export it again.")
_STANDINGS = _Diagnosis("It is a table of standings, which does not say who played whom.", _EXPORT)
_PLAYER_LIST = _Diagnosis(
    "It is a start list or a rating list, with no games.",
    f"{_EXPORT} A rating list goes after --ratings.",
    (Option("ratings"),),
)
_UNKNOWN = _Diagnosis(
    "No crosstable or list of games was found in it.",
    "A crosstable needs a Name column and one for each round, and a list needs white, black and result. "
    "Name your own headers with --column OURS=THEIRS, or the kind of file with --layout.",
    (Option("column"), Option("layout")),
)


def is_empty(sheet: Sheet) -> bool:
    """Whether all the rows in which a header is looked for are blank."""
    return not any(cell.strip() for row in sheet.head for cell in row)


def holds_results(sheet: Sheet) -> bool:
    """Whether more than one cell looks like a result. A single one may be chance."""
    cells = (cell.strip() for row in sheet.head for cell in row if len(cell) <= _LONGEST_RESULT)
    results = [cell for cell in cells if GAME_RESULT.fullmatch(cell) or names_opponent(cell) or cell == "½"]
    return len(results) > 1


def diagnose(sheet: Sheet, hints: Hints) -> Finding:
    """The error for a sheet in which no layout found games."""
    diagnosis = _diagnosis(sheet, hints)
    return error("no-games", sheet.place(), diagnosis.message, diagnosis.remedy, options=diagnosis.options)


def _diagnosis(sheet: Sheet, hints: Hints) -> _Diagnosis:
    if is_empty(sheet):
        return _EMPTY
    if hints.layout:
        message = f"No games were found in it as --layout {hints.layout}."
        return _Diagnosis(message, "Give another, or leave it out.", (Option("layout"),))
    if _is_one_sided_form(sheet):
        return _ONE_SIDED_FORM
    for row in range(len(sheet.head)):
        if diagnosis := _by_header(sheet, row, hints):
            return diagnosis
    return _UNKNOWN


def _is_one_sided_form(sheet: Sheet) -> bool:
    """Whether it is the Irish Chess Union's form for events abroad."""
    return {"event", "rounds", "player", "total"} <= {header_key(row[0]) for row in sheet.head if row}


def _by_header(sheet: Sheet, row: int, hints: Hints) -> _Diagnosis | None:
    """What the sheet is, if this row is a header that shows it."""
    cells = sheet.head[row]
    of_players = Header.read(sheet, row, cells, CROSSTABLE, hints, "event")
    of_games = Header.read(sheet, row, cells, GAME_LIST, hints, "event")
    if ("white" in of_games and "black" in of_games) or "opponent" in of_games:
        return _GAME_LIST_HEADER if "result" in of_games else _PAIRINGS
    if "name" not in of_players and "last_name" not in of_players:
        return None
    rounds = [cell for cell in cells[:_COLUMNS_SEARCHED] if cell and round_header(cell)]
    if len(rounds) > 1:
        return _CROSSTABLE_HEADER
    if "points" in of_players or any(cell.strip().upper() == "TB1" for cell in cells):
        return _STANDINGS
    if len(of_players.roles) > 1 and "result" not in of_games and not holds_results(sheet):
        return _PLAYER_LIST
    return None
