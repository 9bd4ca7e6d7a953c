"""A sheet with no games: say what it seems to be, and what to export instead."""

from batch.model.findings import Finding, error
from batch.model.results import GAME_RESULT
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.crosstable.cells import names_opponent
from batch.readers.options import Hints
from batch.readers.parsing.headers import Header, header_key, round_header
from batch.readers.parsing.vocabulary import CROSSTABLE, GAME_LIST

_CROSSTABLE = (
    'Export the crosstable, which has a column for each round ("Ranking crosstable" on chess-results.com).'
)


def holds_results(sheet: Sheet) -> bool:
    cells = (cell.strip() for row in sheet.head for cell in row if len(cell) < 12)
    return sum(bool(GAME_RESULT.fullmatch(cell)) or names_opponent(cell) or cell == "½" for cell in cells) > 1


def _is_one_sided_form(sheet: Sheet) -> bool:
    """The Irish Chess Union's form for events abroad."""
    return {"event", "rounds", "player", "total"} <= {header_key(row[0]) for row in sheet.head if row}


def diagnose(sheet: Sheet, hints: Hints) -> Finding:
    def finding(message: str, remedy: str) -> Finding:
        return error("no-games", sheet.place(), message, remedy)

    if not any(cell.strip() for row in sheet.head for cell in row):
        return finding("It is empty.", "Give the file that holds the results.")
    if hints.layout:
        return finding(
            f"No games were found in it as --layout {hints.layout}.", "Give another, or leave it out."
        )
    if _is_one_sided_form(sheet):
        message = "It is a form for an event abroad, which tells each game from one player's side only."
        return finding(
            message, "Give the event's own crosstable, or list the games as player, opponent, result."
        )
    for row, cells in enumerate(sheet.head):
        table, games = (
            Header.read(sheet, row, cells, words, hints, "event") for words in (CROSSTABLE, GAME_LIST)
        )
        rounds = sum(bool(round_header(cell)) for cell in cells[:100] if cell)
        if ("white" in games and "black" in games) or "opponent" in games:
            if "result" in games:
                return finding(
                    "It has the header of a list of games, but no games.", "Give the file with the results."
                )
            return finding(
                "It lists pairings, but no results.", "Add a result column, or pass --column result=THEIRS."
            )
        if "name" in table or "last_name" in table:
            if rounds > 1:
                return finding("It has the header of a crosstable, but no players.", "Export it again.")
            if "points" in table or any(cell.strip().upper() == "TB1" for cell in cells):
                return finding("It is a table of standings, which does not say who played whom.", _CROSSTABLE)
            if len(table.roles) > 1 and "result" not in games and not holds_results(sheet):
                remedy = f"{_CROSSTABLE} A rating list goes after --ratings."
                return finding("It is a start list or a rating list, with no games.", remedy)
    remedy = (
        "A crosstable needs a Name column and one for each round, and a list needs white, black and result. "
        "Name your own headers with --column OURS=THEIRS, or the kind of file with --layout."
    )
    return finding("No crosstable or list of games was found in it.", remedy)
