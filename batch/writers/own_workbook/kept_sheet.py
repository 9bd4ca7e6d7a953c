"""Writing the hidden sheet, which has what the next period needs and the user's list has no column for."""

from collections.abc import Collection, Mapping
from itertools import count

from batch.model.rating_list import RatingList
from batch.readers.rating_list.kept_sheet import LIST_SHEET, MARK, RATING_TITLE, SHOWN, SWITCHED_OFF, TELLING
from batch.writers.own_workbook.list_cells import NewColumn
from batch.writers.own_workbook.package import Package
from batch.writers.own_workbook.worksheet import Worksheet

_NAME = "elobatch"
_PURPOSE = "The next period needs what is below. Do not delete this sheet."


def _empty_sheet(package: Package, name: str) -> Worksheet:
    """The sheet of this name without its cells, or a new one if the name is blank."""
    if not name:
        taken = set(map(str.lower, package.sheet_names()))
        names = (f"{_NAME} {number}" if number > 1 else _NAME for number in count(1))
        name = next(name for name in names if name not in taken)
        package.add_hidden_sheet(name)
    part = package.sheets()[name]
    del package.xml(part).findall("{*}sheetData")[0][:]
    return Worksheet(package, name, part)


def write_kept_sheet(
    package: Package, opening: RatingList, columns: Mapping[str, NewColumn], shown: Collection[str]
) -> None:
    """`columns` has all of ours, and `shown` names those that the list has."""
    assert opening.source is not None
    assert opening.cells is not None
    cells = opening.cells
    if not cells.kept_sheet and not cells.switched_off and set(columns) <= set(shown):
        return
    sheet = _empty_sheet(package, cells.kept_sheet)
    heading = {
        MARK: _PURPOSE,
        LIST_SHEET: opening.source.sheet,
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
