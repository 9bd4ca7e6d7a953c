"""A sheet with no games: say what it seems to be, and what to export instead."""

from batch.findings import Finding, error
from batch.hints import Hints
from batch.readers.cells.sheet import Sheet
from batch.readers.headers import Header, round_header
from batch.readers.vocabulary import CROSSTABLE, GAME_LIST

_CROSSTABLE = (
    'Export the crosstable, which has a column for each round ("Ranking crosstable" on chess-results.com).'
)


def diagnose(sheet: Sheet, hints: Hints) -> Finding:
    def finding(message: str, remedy: str) -> Finding:
        return error("no-games", sheet.place(), message, remedy)

    if not any(cell.strip() for row in sheet.head for cell in row):
        return finding("It is empty.", "Give the file that holds the results.")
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
            if len(table.roles) > 1 and "result" not in games:
                remedy = f"{_CROSSTABLE} A rating list goes after --ratings."
                return finding("It is a start list or a rating list, with no games.", remedy)
    remedy = (
        "A crosstable needs a Name column and one for each round, and a list needs white, black and result. "
        "Name your own headers with --column OURS=THEIRS, or the kind of file with --layout."
    )
    return finding("No crosstable or list of games was found in it.", remedy)
