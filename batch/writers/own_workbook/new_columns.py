"""Columns on the right of the list, for what the next period needs."""

from collections.abc import Sequence
from copy import deepcopy

from openpyxl.utils import get_column_letter

from batch.writers.own_workbook.package import WORKBOOK, Element, Package, new_element, remove
from batch.writers.own_workbook.references import Area, rewritten
from batch.writers.own_workbook.worksheet import Worksheet, is_blank

_WIDTH = "12"


def first_free_column(sheet: Worksheet) -> int:
    """The first column to the right of all that the sheet holds, pictures apart."""
    used = [column for cells in sheet.cells.values() for column, cell in cells.items() if not is_blank(cell)]
    merged = [Area.parse(merge.attrib["ref"]).columns[-1] for merge in sheet.root.iter("{*}mergeCell")]
    return max(used + merged) + 1


def hide_column(sheet: Worksheet, column: int) -> None:
    """A format that several columns share is split around it."""
    formats = sheet.root.find("{*}cols")
    if formats is None:
        formats = new_element(sheet.root, "cols")
        sheet.data.addprevious(formats)
    for shared in list(formats):
        first = int(shared.attrib["min"])
        last = int(shared.attrib["max"])
        if not first <= column <= last:
            continue
        for part in (range(first, column), range(column + 1, last + 1)):
            if part:
                formats.append(deepcopy(shared))
                formats[-1].attrib.update({"min": str(part[0]), "max": str(part[-1])})
        remove(shared)
    number = str(column)
    formats.append(new_element(formats, "col", min=number, max=number, width=_WIDTH, hidden="1"))
    formats[:] = sorted(formats, key=lambda each: int(each.attrib["min"]))


def _widened(area: Area, header_row: int, columns: range) -> Area:
    """The area with these columns, if it starts in the header row and ends just before them."""
    if area.rows.start != header_row or area.columns.stop != columns.start:
        return area
    dollar = "$" if area.end.column.startswith("$") else ""
    return Area(area.start, area.end._replace(column=dollar + get_column_letter(columns[-1])))


def _widen(element: Element, header_row: int, columns: range) -> bool:
    """Widen an element's range, and return whether it changed."""
    area = Area.parse(element.attrib["ref"])
    widened = _widened(area, header_row, columns)
    element.set("ref", str(widened))
    return widened != area


def join_to_the_list(
    package: Package, sheet: Worksheet, header_row: int, columns: range, headers: Sequence[str]
) -> None:
    """Take the columns into a filter or an Excel table that ends beside them, so that they sort with it."""
    for auto_filter in sheet.root.iterfind("{*}autoFilter[@ref]"):
        if _widen(auto_filter, header_row, columns):
            _widen_filter_name(package, sheet, header_row, columns)
    for table in package.trees(sheet.part, "table"):
        if not _widen(table, header_row, columns):
            continue
        for auto_filter in table.iterfind("{*}autoFilter[@ref]"):
            _widen(auto_filter, header_row, columns)
        named = table.findall("{*}tableColumns")[0]
        first_id = max(int(column.attrib["id"]) for column in named) + 1
        for number, header in enumerate(headers, first_id):
            named.append(new_element(named, "tableColumn", id=str(number), name=header))
        named.set("count", str(len(named)))


def _widen_filter_name(package: Package, sheet: Worksheet, header_row: int, columns: range) -> None:
    """Excel keeps a filter's range under a hidden name too."""

    def change(name: str, area: Area) -> Area:
        return _widened(area, header_row, columns) if name == sheet.name else area

    for defined in package.xml(WORKBOOK).iterfind(".//{*}definedName[@name='_xlnm._FilterDatabase']"):
        defined.text = rewritten(defined.text or "", "", change)
