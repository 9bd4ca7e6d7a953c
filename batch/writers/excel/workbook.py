"""ratings.xlsx: which sheets it has, and what stands in them."""

from typing import BinaryIO

import pandas as pd

from batch.model.days import iso
from batch.report.frames import findings_frame
from batch.report.report import Report
from batch.writers.excel.cells import MOST_ROWS
from batch.writers.excel.sheets import Sheet, write_sheets
from batch.writers.formats import Contents, TooLong

#: Past this, a sheet of games or of findings takes minutes to write and to open.
MOST_GAME_ROWS = 50_000
#: The Run sheet is for reading, and names no more events than this.
MOST_EVENTS_NAMED = 5000

#: The columns of the Games sheet that fit on a page. They come first, and only they are printed.
_PRINTED = (
    "event date round white white_rating black black_rating result white_change black_change reason".split()
)
#: The columns of the list that only carry one period's state to the next.
_FOR_THE_PROGRAM = "last_played last_event volatility history wins draws events pool".split()


def _made_up_ids(table: pd.DataFrame, report: Report) -> list[str]:
    """The columns of ids in which none is the club's own."""
    names = table.columns.intersection(["id", "white_id", "black_id"])
    return [name for name in names if not any(map(report.about.real_id, table[name].tolist()))]


def too_long(report: Report) -> list[TooLong]:
    """The tables that are left to their CSV files."""
    tables = []
    if len(report.ratings) > MOST_ROWS:
        tables.append(TooLong("Ratings", "sheet"))
    if len(report.changes) > MOST_ROWS:
        tables.append(TooLong("Changes", "sheet"))
    if report.about.games > MOST_GAME_ROWS:
        tables.append(TooLong("Games", "sheet"))
    return tables


def _ratings_sheet(report: Report) -> Sheet:
    ratings = report.ratings
    ours = ratings.columns[: list(ratings.columns).index("last_event") + 1]
    hidden = [*ours.intersection(_FOR_THE_PROGRAM), *_made_up_ids(ratings, report)]
    return Sheet("Ratings", ratings, as_typed=True, bold_column="rating", hidden_columns=hidden)


def _changes_sheet(report: Report) -> Sheet:
    hidden = _made_up_ids(report.changes, report)
    return Sheet("Changes", report.changes, bold_column="new_rating", hidden_columns=hidden)


def _games_sheet(report: Report) -> Sheet:
    others = [name for name in report.games.columns if name not in _PRINTED]
    games = report.games[_PRINTED + others]
    return Sheet("Games", games, printed_columns=len(_PRINTED), hidden_columns=_made_up_ids(games, report))


def _run_sheet(report: Report) -> Sheet:
    about = report.about
    events = report.events.head(MOST_EVENTS_NAMED)
    facts = [
        ("Title", about.title),
        ("Period", about.period),
        ("Last day", iso(about.day)),
        ("Rules", about.rules),
        ("Rated", about.summary),
        *(("Event", f"{event.event} ({event.file})") for event in events.itertuples()),
        ("Note", about.disclaimer),
    ]
    table = pd.DataFrame(facts, columns=["item", "value"])
    return Sheet("Run", table[table["value"] != ""], has_filter=False)


def write_workbook(contents: Contents, file: BinaryIO) -> None:
    report = contents.report
    pointers = {
        long.table: Sheet(long.table, pd.DataFrame({"message": [long.pointer]})) for long in too_long(report)
    }
    sheets = [
        pointers.get("Ratings") or _ratings_sheet(report),
        pointers.get("Changes") or _changes_sheet(report),
        pointers.get("Games") or _games_sheet(report),
        Sheet("Findings", findings_frame(report.findings[:MOST_GAME_ROWS])),
        _run_sheet(report),
    ]
    write_sheets(sheets, report.about, file)
