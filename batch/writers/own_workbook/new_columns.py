"""A column beside the list, for a list that has none for the ratings, or for the names."""

from openpyxl.utils import get_column_letter

from batch.writers.own_workbook.package import WORKBOOK, Element, Package, add_child
from batch.writers.own_workbook.references import Area, rewritten
from batch.writers.own_workbook.worksheet import Worksheet

#: No two columns of an Excel table may have one header. These are read as the same columns of ours.
_SECOND_TITLE = {"rating": "new rating", "name": "player"}


def _widened(area: Area, header_row: int, column: int) -> Area:
    """The area with this column, if it starts in the header row and ends just before the column."""
    if area.rows.start != header_row or area.columns.stop != column:
        return area
    dollar = "$" if area.end.column.startswith("$") else ""
    return Area(area.start, area.end._replace(column=dollar + get_column_letter(column)))


def _widen(element: Element, header_row: int, column: int) -> bool:
    """Widen an element's range, and return whether it changed."""
    area = Area.parse(element.attrib["ref"])
    widened = _widened(area, header_row, column)
    element.set("ref", str(widened))
    return widened != area


def add_column(package: Package, sheet: Worksheet, header_row: int, column: int, role: str) -> None:
    """A filter or an Excel table that ends beside the column takes it in, so that it sorts with them."""
    taken = {each.attrib["name"].lower() for table in sheet.tables for each in table.iter("{*}tableColumn")}
    title = _SECOND_TITLE[role] if role in taken else role
    sheet.put(header_row, column, title)
    sheet.cell(header_row, column).set("s", sheet.cell(header_row, column - 1).get("s", "0"))

    def on_this_sheet(name: str, area: Area) -> Area:
        return _widened(area, header_row, column) if name == sheet.name else area

    for tree in (sheet.root, *sheet.tables):
        for auto_filter in tree.iterfind("{*}autoFilter[@ref]"):
            _widen(auto_filter, header_row, column)
    # Excel keeps a filter's range under a hidden name too.
    for defined in package.xml(WORKBOOK).iterfind(".//{*}definedName[@name='_xlnm._FilterDatabase']"):
        defined.text = rewritten(defined.text or "", "", on_this_sheet)
    for table in sheet.tables:
        if _widen(table, header_row, column):
            named = table.findall("{*}tableColumns")[0]
            number = max(int(each.attrib["id"]) for each in named) + 1
            add_child(named, "tableColumn", id=str(number), name=title)
            named.set("count", str(len(named)))
