"""A rating list with no header, or with one in words that we do not know."""

from batch.model.findings import Finding
from batch.readers.cells.sheet import Sheet
from batch.readers.options import Hints
from batch.readers.parsing.headers import LIKE_A_RATING, Header, are_ratings, cell_at
from batch.readers.parsing.name_columns import WORD, are_names, find_names
from batch.readers.parsing.values import YEARS_OF_BIRTH, parse_rating, parse_whole
from batch.readers.parsing.vocabulary import RATING_LIST

#: A wider table is no list that lacks a header.
_MOST_COLUMNS = 30


def _rated_rows(sheet: Sheet) -> list[int]:
    """The first rows that have both a word and a figure like a rating."""
    return [
        row
        for row, cells in enumerate(sheet.head)
        if any(map(WORD.search, cells)) and any(LIKE_A_RATING.fullmatch(cell.strip()) for cell in cells)
    ]


def header_by_cells(sheet: Sheet, hints: Hints) -> Header | None:
    """Its roles are all the columns that hold names, and all that look like ratings."""
    rated = _rated_rows(sheet) if sheet.width <= _MOST_COLUMNS else []
    rows = [sheet.head[row] for row in rated]
    ratings = [column for column in range(sheet.width) if are_ratings(rows, column)]
    if len(rated) < 2 or not ratings:
        return None
    names = [column for column in range(sheet.width) if are_names([cell_at(row, column) for row in rows])]
    if not names:
        return None
    above = next((row for row in rated if cell_at(sheet.head[row], names[0])), rated[0]) - 1
    # An unrated player may come first.
    while (
        above >= 0
        and sum(map(bool, sheet.head[above])) > 1
        and parse_rating(cell_at(sheet.head[above], ratings[0]))
    ):
        above -= 1
    titles = sheet.head[above] if above >= 0 and sum(map(bool, sheet.head[above])) > 1 else []
    header = Header.read(sheet, above, titles, RATING_LIST, hints, "list")
    header.roles["name"] = names
    if "rating" not in header.switched_off:
        header.roles.setdefault("rating", ratings)
    return header


def settle_by_cells(header: Header, hints: Hints) -> list[Finding]:
    """Choose its column of names. Ratings that could all be years of birth are left to a question."""
    rows = [header.sheet.head[row] for row in _rated_rows(header.sheet)]
    del header.roles["name"]
    ratings = header.roles.get("rating", [])
    if len(ratings) == 1 and all(parse_whole(cell_at(row, ratings[0])) in YEARS_OF_BIRTH for row in rows):
        del header.roles["rating"]
    header.apply_letters(hints)
    if header.get("name", "last_name") is not None:
        return []
    return list(filter(None, [find_names(header, rows, header.unused_columns())]))
