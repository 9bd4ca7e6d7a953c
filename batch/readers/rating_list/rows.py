"""Which rows of a rating list are players."""

import re

import numpy as np

from batch.model.arrays import Array
from batch.model.findings import MOST_OF_A_KIND, Finding, error, note, quoted, warning
from batch.model.names import clean, words
from batch.readers.parsing.headers import Header, cell_at, header_key, is_total
from batch.readers.parsing.values import is_error_value
from batch.readers.parsing.vocabulary import RATING_LIST
from batch.readers.rating_list.header import WHO

_LONGEST_NAME = 50
_SURELY_A_SUMMARY = frozenset(("average", "total", "totals", "durchschnitt"))
_SUMMARY_WORDS = frozenset(
    "club rating ratings elo players members games number no of count avg median highest lowest".split()
)


def _filled_cells(header: Header, row: int) -> list[str]:
    return [text for cell in header.sheet.row(row) if (text := clean(cell))]


def _labels(cells: list[str]) -> list[str]:
    """The cells that hold words."""
    return [cell for cell in cells if re.search(r"[^\W\d]", cell) and not is_error_value(cell)]


def _passed_over(header: Header, row: int) -> Finding:
    cells = _filled_cells(header, row)
    return note(
        "row-passed-over", header.sheet.place(row), f"{quoted((_labels(cells) or cells)[0])} is no player."
    )


def _is_summary_label(text: str) -> bool:
    """Whether it is such as "Total", "Number of players" or "Average of the first team"."""
    parts = words(text) or [text]
    return bool(_SURELY_A_SUMMARY.intersection(parts)) or all(
        is_total(word) or word in _SUMMARY_WORDS for word in parts
    )


def _is_summary(header: Header, row: int) -> bool:
    """Whether the row's only words are those of a total, and it has no player's id."""
    labels = _labels(_filled_cells(header, row))
    player_id = clean(cell_at(header.sheet.row(row), header.get("id")))
    return bool(labels) and all(map(_is_summary_label, labels)) and not player_id.isdigit()


def _is_remark(header: Header, row: int, is_last: bool) -> bool:
    """Whether a row holds units under the header, or a total or a footnote under the players."""
    cells = _filled_cells(header, row)
    if is_last and _is_summary(header, row):
        return True
    if len(cells) == 1 and len(header.roles) > 1:
        return len(cells[0]) > _LONGEST_NAME or cells[0].startswith("```") or is_total(cells[0])
    return bool(cells) and all(cell[0] in "([" for cell in cells)


def _remarks(header: Header, rows: Array) -> list[int]:
    """Those of the first and the last rows that are remarks."""
    remarks: list[int] = []
    for row in sorted({*rows[:1].tolist(), *rows[-5:].tolist()}, reverse=True):
        players_below = (rows > row).sum() - len(remarks)
        if _is_remark(header, row, is_last=players_below <= 1):
            remarks.insert(0, row)
    return remarks


def _nameless_ratings(header: Header, nameless: Array) -> list[Finding]:
    column = header.get("rating")
    if column is None:
        return []
    has_rating = header.sheet.column(column, nameless).map(lambda text: bool(text.strip("0 ")), bool)
    message = "This row has a rating but no name or id, and is left out of the new list."
    rows = [row for row in nameless[has_rating][:MOST_OF_A_KIND] if not _is_summary(header, row)]
    return [warning("row-passed-over", header.sheet.place(row), message, "Type the name.") for row in rows]


def _meaning(title: str) -> str:
    return RATING_LIST.get(header_key(title), header_key(title))


def _is_header(header: Header, row: int) -> bool:
    """Whether a row whose player is called "Name", or the like, is a further header."""
    cells = header.sheet.row(row)
    who = header.get(*WHO)
    has_figures = any(cell.strip()[:1].isdigit() for cell in cells)
    return cell_at(cells, who) == cell_at(header.cells, who) or (
        not has_figures and len(_filled_cells(header, row)) > 1
    )


def _further_headers(header: Header, candidates: Array, findings: list[Finding]) -> list[int]:
    """The rows of headers that come again, as on each printed page, and of the captions above them."""
    sheet = header.sheet
    used = [column for columns in header.roles.values() for column in columns]
    rows = []
    for row in candidates.tolist():
        if not _is_header(header, row):
            continue
        rows.append(row)
        cells = sheet.row(row)
        if any(_meaning(cell_at(cells, column)) != _meaning(header.title(column)) for column in used):
            message = "A second table starts here, and its columns are not those of the first."
            remedy = "Give both tables the same columns, in the same order."
            findings.append(error("ambiguous-column", sheet.place(row), message, remedy))
        stands_apart = row - 2 > header.row and not _filled_cells(header, row - 2)
        if stands_apart and len(_filled_cells(header, row - 1)) == 1 and len(used) > 1:
            rows.append(row - 1)
            findings.append(_passed_over(header, row - 1))
    return rows


def player_rows(header: Header, findings: list[Finding]) -> Array:
    below = np.arange(header.row + 1, header.sheet.height)
    columns = [header.roles[role][0] for role in WHO if role in header]
    who = [header.sheet.column(column, slice(header.row + 1, None)) for column in columns]
    is_named = np.any([cells.map(lambda text: bool(text.strip()), bool) for cells in who], axis=0)
    findings += _nameless_ratings(header, below[~is_named])

    titles = {*RATING_LIST, header.title(columns[0]).lower()} - {""}
    has_title = who[0].map(lambda text: text.strip().lower() in titles, bool)
    rows = below[is_named & ~np.isin(below, _further_headers(header, below[has_title], findings))]
    remarks = _remarks(header, rows)
    findings += [_passed_over(header, row) for row in remarks]
    players: Array = rows[~np.isin(rows, remarks)]
    return players
