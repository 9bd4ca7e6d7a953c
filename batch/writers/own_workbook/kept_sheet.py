"""Writing the hidden sheet, which has what the next period needs and the user's list has no column for."""

from collections.abc import Mapping

from batch.model.rating_list import BELONGS_TO
from batch.readers.rating_list.kept_sheet import LIST_SHEET, MARK, RATING_TITLE, SHOWN, SWITCHED_OFF, TELLING
from batch.writers.own_workbook.list_cells import NAMES, NewColumn
from batch.writers.own_workbook.list_sheet import ListSheet
from batch.writers.own_workbook.worksheet import Worksheet

_NAME = "elobatch"
_PURPOSE = "The next period needs what is below. Do not delete this sheet."


def write_kept_sheet(listed: ListSheet, columns: Mapping[str, NewColumn]) -> None:
    """`columns` has all of ours."""
    cells = listed.cells
    package = listed.package
    shown = set(listed.columns)
    if not shown.isdisjoint((*NAMES, BELONGS_TO)):
        shown.add("name")
    if not cells.kept_sheet and not cells.switched_off and set(columns) <= shown:
        return
    name = cells.kept_sheet or package.add_hidden_sheet(_NAME)
    part = package.sheets()[name]
    del package.xml(part).findall("{*}sheetData")[0][:]
    sheet = Worksheet(package, name, part)
    heading = {
        MARK: _PURPOSE,
        LIST_SHEET: listed.sheet.name,
        RATING_TITLE: cells.rating_title or ("rating" if "rating" in shown else ""),
        SHOWN: " ".join(role for role in columns if role in shown),
        # The ratings are never switched off for good, since a list is there for them.
        SWITCHED_OFF: " ".join(sorted(cells.switched_off - {"rating"})),
    }
    for row, (label, value) in enumerate(heading.items(), 1):
        sheet.put(row, 1, label)
        sheet.put(row, 2, value)
    header_row = len(heading) + 2
    kept = [role for role in columns if role in TELLING or role not in shown]
    for column, role in enumerate(kept, 1):
        sheet.put(header_row, column, role)
        for player in range(len(columns[role].texts)):
            sheet.put(header_row + 1 + player, column, columns[role].value(player))
    sheet.fit_dimension()
