"""Which rows of a rating list are players."""

import re

import numpy as np

from batch.model.arrays import Array
from batch.model.findings import MOST_OF_A_KIND, Finding, error, note, quoted, warning
from batch.model.names import clean_all, words
from batch.readers.parsing.headers import Header, cell_at, filled, header_key, is_total
from batch.readers.parsing.values import is_error_value, rating_in
from batch.readers.parsing.vocabulary import RATING_LIST
from batch.readers.rating_list.header import WHO

_LONGEST_NAME = 50
_SURELY_A_SUMMARY = frozenset(("average", "total", "totals", "durchschnitt", "updated"))
#: A group's caption, or a footnote. "Junior" and "Senior" may be names.
_NO_NAME = re.compile(
    r"\b(?:juniors|seniors|adults|members|players|ladies|jugend|senioren|junioren|jeugd|jeunes|updated)\b"
    r"|^(?:group|section|division|class|gruppe|groep|groupe|grupo) \w$|^(?:under|over)[ -]?[0-9]+s?$|^\W+=",
    re.IGNORECASE,
)
_SUMMARY_WORDS = frozenset(
    "club rating ratings elo players members games number no of count avg median highest lowest "
    "team season k factor mittelwert moyenne promedio gemiddeld gemiddelde".split()
)


def _filled(header: Header, row: int) -> list[str]:
    return filled(clean_all(header.sheet.row(row)))


def _labels(header: Header, row: int) -> list[str]:
    """The row's cells that hold words."""
    return [cell for cell in _filled(header, row) if re.search(r"[^\W\d]", cell) and not is_error_value(cell)]


def _is_summary(header: Header, row: int) -> bool:
    """Whether the row has no id, and only such words as "Number of players" or "Average of the team"."""
    labels = [set(words(label) or [label]) for label in _labels(header, row)]
    if not labels or cell_at(header.sheet.row(row), header.get("id")).isdigit():
        return False
    return all(label & _SURELY_A_SUMMARY or all(map(is_total, label - _SUMMARY_WORDS)) for label in labels)


def _is_mean(header: Header, row: int, rows: Array) -> bool:
    """Whether the row has the mean of the whole numbers above it, with decimals, whatever it is called."""
    column = header.get("rating")
    if column is None or not rating_in(cell_at(header.sheet.row(row), column)) % 1 > 0:
        return False
    ratings = header.sheet.column(column, rows[rows <= row]).map(rating_in, float)
    above = ratings[:-1][ratings[:-1] >= 0]
    # A spreadsheet's mean takes in any zeros.
    counts = () if (above % 1).any() else (len(above), int(np.count_nonzero(above)))
    return any(count > 2 and abs(above.sum() / count - ratings[-1]) < 0.1 for count in counts)


def _remarks(header: Header, rows: Array) -> list[int]:
    """The rows that hold units under the header, or a total or a footnote under the players."""
    remarks: list[int] = []
    for row in sorted({*rows[:1].tolist(), *rows[-5:].tolist()}, reverse=True):
        cells = _filled(header, row)
        if len(cells) == 1 and len(header.roles) > 1:
            is_remark = len(cells[0]) > _LONGEST_NAME or cells[0].startswith("```") or is_total(cells[0])
        else:
            is_remark = bool(cells) and all(cell[0] in "([" for cell in cells)
        players_below = (rows > row).sum() - len(remarks)
        if is_remark or (players_below <= 1 and (_is_summary(header, row) or _is_mean(header, row, rows))):
            remarks.insert(0, row)
    return remarks


def _is_header(header: Header, row: int) -> bool:
    """Whether a row whose player is called "Name", or the like, is a further header."""
    who = header.get(*WHO)
    cells = _filled(header, row)
    has_only_words = len(cells) > 1 and not any(cell[0].isdigit() for cell in cells)
    return has_only_words or cell_at(header.sheet.row(row), who) == cell_at(header.cells, who)


def _is_unrated(header: Header, row: int) -> bool:
    cells = header.sheet.row(row)
    return bool(cell_at(cells, header.get(*WHO))) and not cell_at(cells, header.get("rating"))


def _meanings(header: Header, titles: list[str]) -> list[str]:
    """What these titles say of the columns that are in use."""
    keys = (header_key(cell_at(titles, column)) for columns in header.roles.values() for column in columns)
    return [RATING_LIST.get(key, key) for key in keys]


def player_rows(header: Header, findings: list[Finding]) -> Array:
    """The rows that name someone, but for remarks, and for headers that come again with their captions."""
    sheet = header.sheet
    below = np.arange(header.row + 1, sheet.height)
    who = [sheet.column(header.roles[role][0], slice(header.row + 1, None)) for role in WHO if role in header]
    is_named = np.any([cells.map(lambda text: bool(text.strip()), bool) for cells in who], axis=0)
    for column in header.roles.get("rating", [])[:1]:
        is_rated = sheet.column(column, below[~is_named]).map(lambda text: bool(text.strip("0 ")), bool)
        for row in below[~is_named][is_rated][:MOST_OF_A_KIND]:
            may_be_mean = _is_summary(header, row) or (row == below[-1] and is_rated.sum() == 1)
            if row - 1 > header.row and not may_be_mean and _is_unrated(header, row - 1):
                message = "This row has a rating but no name, and the player above it has no rating."
                findings.append(error("bad-list", sheet.place(row), message, "Put the two in one row."))
            elif not _is_summary(header, row):
                message = "This row has a rating but no name or id, and is left out of the new list."
                findings.append(warning("row-passed-over", sheet.place(row), message, "Type the name."))

    titles = {*RATING_LIST, cell_at(header.cells, header.get(*WHO)).lower()} - {""}
    keys = who[0]._replace(values=[text.strip().lower() for text in who[0].values])
    headers = [row for row in below[keys.map(titles.__contains__, bool)].tolist() if _is_header(header, row)]
    meanings = _meanings(header, header.cells)
    captions = []
    for row in headers:
        if _meanings(header, sheet.row(row)) != meanings:
            message = "A second table starts here, and its columns are not those of the first."
            remedy = "Give both tables the same columns, in the same order."
            findings.append(error("ambiguous-column", sheet.place(row), message, remedy))
        stands_apart = row - 2 > header.row and not _filled(header, row - 2)
        if stands_apart and len(_filled(header, row - 1)) == 1 and len(meanings) > 1:
            captions.append(row - 1)

    lone = {row: "".join(cells) for row, cells in enumerate(sheet.head) if sum(map(bool, cells)) == 1}
    captions += (row for row in lone if row > header.row and _NO_NAME.search(lone[row]))
    summaries = below[keys.map(_SURELY_A_SUMMARY.__contains__, bool)].tolist()
    captions = sorted({*captions, *(row for row in summaries if _is_summary(header, row))})
    rows = below[is_named & ~np.isin(below, headers + captions)]
    remarks = _remarks(header, rows)
    for row in captions + remarks:
        text = (_labels(header, row) or _filled(header, row))[0]
        findings.append(note("row-passed-over", sheet.place(row), f"{quoted(text)} is no player."))
    return np.setdiff1d(rows, remarks, assume_unique=True)
