"""The shape of a rating list: its header, which column is which of ours, and the rows that are players."""

import re

import numpy as np

from batch.model.arrays import Array
from batch.model.findings import MOST_OF_A_KIND, Finding, note, quoted, warning
from batch.model.list_columns import AS_TYPED, LIST_COLUMNS
from batch.model.names import clean, words
from batch.readers.cells.sheet import Sheet
from batch.readers.options import Hints
from batch.readers.parsing.headers import Header, header_key, is_total, stacked
from batch.readers.parsing.values import is_error_value
from batch.readers.parsing.vocabulary import RATING_LIST
from batch.rules.system import Rules

_WHO = ("name", "last_name", "id", "fide_id")
_SUMMARY_WORDS = frozenset(
    "club rating ratings elo players members games number no of count avg median highest lowest".split()
)


def speed_of(rules: Rules) -> str:
    """Which of a federation's three ratings these rules are for."""
    return str(rules.settings.get("list", rules.settings["time_control"])).replace("any", "standard")


def find_list_header(sheet: Sheet, hints: Hints) -> Header | None:
    """The first of the rows that name most of our columns, among them the player's."""
    headers = []
    for row, (cells, below) in enumerate(zip(sheet.head[:60], [*sheet.head[1:], []], strict=False)):
        header = Header.read(sheet, row, cells, RATING_LIST, hints, "list")
        if any(role in header for role in _WHO):
            headers.append(header)
            if below and not re.search("[0-9]", "".join(below)):
                both = stacked(cells, below, RATING_LIST)
                headers.append(Header.read(sheet, row + 1, both, RATING_LIST, hints, "list"))
    headers = [header for header in headers if any(role in header for role in _WHO)]
    return max(headers, key=lambda header: len(header.roles), default=None)


def _choose_rating(header: Header, rules: Rules) -> None:
    """A federation's list has a national and a FIDE rating, or one for each speed."""
    keys, roles, speed = [header_key(cell) for cell in header.cells], header.roles, speed_of(rules)
    ratings = {keys[at]: at for at in roles.get("rating", []) if at < len(keys)}
    if "rtgint" in ratings and len(ratings) > 1:
        roles["fide_rating"] = [ratings["rtgint"]]
    if ratings.keys() == {"rtgnat", "rtgint"}:
        roles["rating"] = [ratings["rtgint" if rules.system.federation == "FIDE" else "rtgnat"]]
    of_speed = [key for key in (f"revised{speed}", f"{speed}rating", f"{speed[0]}rtng", speed) if key in keys]
    if of_speed and "rating" not in roles and "rating" not in header.switched_off:
        roles["rating"] = [keys.index(of_speed[0])]
        if speed == "standard":
            roles.pop("standard_rating", None)


def choose_columns(header: Header, rules: Rules, hints: Hints) -> list[Finding]:
    """Settle `header.roles`. Returns an error for each of our columns that two of theirs could be."""
    header.apply_letters(hints)
    roles, faults = header.roles, []
    for role in {name for name, column in LIST_COLUMNS.items() if column.only_by_rules} - set(
        rules.system.list_columns(rules)
    ):
        roles.pop(role, None)
    _choose_rating(header, rules)
    for role, columns in ((role, columns) for role, columns in roles.items() if len(columns) > 1):
        exact = [at for at in columns if header.title(at) == role]
        # Only in a list that we wrote is a column called "rating" surely the one.
        if len(exact) == 1 and (role != "rating" or "last_event" in roles):
            roles[role] = exact
        elif role not in (*AS_TYPED, "id", "fide_id"):
            faults.append(header.ambiguity(role, columns))
    return faults


def _is_summary_label(text: str) -> bool:
    """Whether it is such as "Total", "Club average" or "Number of players"."""
    return all(is_total(word) or word in _SUMMARY_WORDS for word in words(text) or [text])


def _is_remark(cells: list[str], header: Header, is_last: bool) -> bool:
    """Units under the header, or a total or a footnote under the players."""
    if len(cells) == 1 and len(header.roles) > 1:
        return len(cells[0]) > 50 or cells[0].startswith("```") or is_total(cells[0])
    labels = [cell for cell in cells if re.search(r"[^\W\d]", cell) and not is_error_value(cell)]
    is_summary = is_last and bool(labels) and all(map(_is_summary_label, labels))
    if "id" in header and cells[0] not in labels and not is_error_value(cells[0]):
        is_summary = False  # it starts with an id
    return is_summary or all(cell[0] in "([" for cell in cells)


def player_rows(header: Header, findings: list[Finding]) -> Array:
    sheet, below = header.sheet, slice(header.row + 1, None)
    columns = [header.roles[role][0] for role in _WHO if role in header]
    who = [sheet.column(column, below) for column in columns]
    named = np.any([column.map(lambda text: bool(text.strip()), bool) for column in who], axis=0)
    rows = np.arange(len(named)) + header.row + 1
    for column in header.roles.get("rating", [])[:1]:
        has_rating = sheet.column(column, rows[~named]).map(lambda text: bool(text.strip("0 ")), bool)
        for row in rows[~named][has_rating][:MOST_OF_A_KIND]:
            message = "This row has a rating but no name or id, and is left out of the new list."
            findings.append(warning("row-passed-over", sheet.place(row), message, "Type the name."))
    # The header may come again on each printed page.
    titles = [header.title(column) for column in columns]
    again = [
        each.map(title.__eq__, bool) for each, title in zip(who, titles, strict=True) if title in each.values
    ]
    if len(again) == len(who):
        named &= ~np.all(again, axis=0)
    filled = np.flatnonzero(named)
    for at in sorted({*filled[:1].tolist(), *filled[-5:].tolist()}, reverse=True):
        cells = [text for cell in sheet.row(rows[at]) if (text := clean(cell))]
        if cells and _is_remark(cells, header, is_last=named[at + 1 :].sum() <= 1):
            named[at] = False
            findings.append(
                note("row-passed-over", sheet.place(rows[at]), f"{quoted(cells[0])} is no player.")
            )
    kept: Array = rows[named]
    return kept
