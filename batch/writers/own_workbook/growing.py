"""Making the list larger: rows for the newcomers, and a column for the ratings or the names."""

from collections.abc import Collection, Sequence
from copy import deepcopy

from openpyxl.utils import get_column_letter

from batch.writers.own_workbook.following import follow
from batch.writers.own_workbook.package import WORKBOOK, Package, add_child
from batch.writers.own_workbook.references import Area, Growth, filled, rewritten
from batch.writers.own_workbook.worksheet import Worksheet, address, formula_of, is_blank

#: No two columns of an Excel table may have one header. These are read as the same columns of ours.
_SECOND_TITLE = {"rating": "new rating", "name": "player"}


def _is_free(sheet: Worksheet, row: int, model: int, columns: range) -> bool:
    """Whether the row has nothing in these columns, but for the model row's formulas filled down."""
    for column in columns:
        cell = sheet.get(row, column)
        if is_blank(cell):
            continue
        own = formula_of(cell)
        above = formula_of(sheet.get(model, column))
        if own is None or above is None or own.text != filled(above.text or "", row - model):
            return False
    return True


def _has_room(sheet: Worksheet, model: int, rows: range, columns: range) -> bool:
    """Whether these rows are free and in sight, with no box, picture or table's totals in them."""
    under = (area for area in sheet.fixtures() if area.rows.start > model)
    if any(area.meets(rows, columns) for area in under):
        return False
    return all(_is_free(sheet, row, model, columns) and not sheet.is_row_hidden(row) for row in rows)


def _copy_row(sheet: Worksheet, model: int, row: int, columns: range, typed: Collection[int]) -> None:
    """Give a row the model's height, styles and formulas. The `typed` columns get no formulas."""
    for attribute in ("ht", "customHeight", "s", "customFormat"):
        if value := sheet.row(model).get(attribute):
            sheet.row(row).set(attribute, value)
    for column in columns:
        original = sheet.get(model, column)
        if original is None:
            continue
        sheet.cell(row, column).set("s", original.get("s", "0"))
        formula = formula_of(original)
        if column in typed:
            sheet.put(row, column, "")
        if formula is None or column in typed or ":" in formula.get("ref", ""):
            continue
        copy = sheet.put_formula(row, column, filled(formula.text or "", row - model))
        if formula.get("t") == "array":
            copy.attrib.update({"t": "array", "ref": address(row, column)})
        if is_dynamic := original.get("cm"):
            sheet.cell(row, column).set("cm", is_dynamic)


def _copy_merges(sheet: Worksheet, model: int, rows: range, columns: range) -> None:
    for merges in sheet.root.iterfind("{*}mergeCells"):
        for merge in list(merges):
            area = Area.parse(merge.attrib["ref"])
            if area.rows != range(model, model + 1) or not area.meets(area.rows, columns):
                continue
            for row in rows:
                if not any(box.meets(range(row, row + 1), area.columns) for box in sheet.merges()):
                    merges.append(deepcopy(merge))
                    merges[-1].set("ref", str(Area(area.start.in_row(row), area.end.in_row(row))))
        merges.set("count", str(len(merges)))


def add_rows(package: Package, sheets: Sequence[Worksheet], wanted: Growth, typed: Collection[int]) -> Growth:
    """Make the rows of `wanted`, and return what was done.

    All under the list moves down, unless there is room and a row to spare.
    """
    sheet = next(sheet for sheet in sheets if sheet.name == wanted.sheet)
    model = wanted.rows.stop - 1
    rows = range(model + 1, model + wanted.added + 1)
    sheet.unshare_formulas()
    has_room = _has_room(sheet, model, range(rows.start, rows.stop + 1), wanted.columns)
    growth = wanted._replace(shift=0) if has_room else wanted
    follow(package, sheets, growth)
    sheet.move_down(rows.start, growth.shift)
    if wanted.rows:
        for row in rows:
            _copy_row(sheet, model, row, growth.columns, typed)
        _copy_merges(sheet, model, rows, growth.columns)
    return growth


def add_column(package: Package, sheet: Worksheet, header_row: int, column: int, role: str) -> None:
    """A filter or an Excel table that ends beside the column takes it in, so that it sorts with them."""
    taken = {each.attrib["name"].lower() for table in sheet.tables for each in table.iter("{*}tableColumn")}
    title = _SECOND_TITLE[role] if role in taken else role
    sheet.put(header_row, column, title)
    sheet.cell(header_row, column).set("s", sheet.cell(header_row, column - 1).get("s", "0"))

    def widened(name: str, area: Area) -> Area:
        if name != sheet.name or area.rows.start != header_row or area.columns.stop != column:
            return area
        dollar = "$" if area.end.column.startswith("$") else ""
        return Area(area.start, area.end._replace(column=dollar + get_column_letter(column)))

    for tree in (sheet.root, *sheet.tables):
        for auto_filter in tree.iterfind("{*}autoFilter[@ref]"):
            auto_filter.set("ref", rewritten(auto_filter.attrib["ref"], sheet.name, widened))
    # Excel keeps a filter's range under a hidden name too.
    for defined in package.xml(WORKBOOK).iterfind(".//{*}definedName[@name='_xlnm._FilterDatabase']"):
        defined.text = rewritten(defined.text or "", "", widened)
    for table in sheet.tables:
        cells = rewritten(table.attrib["ref"], sheet.name, widened)
        if cells != table.attrib["ref"]:
            table.set("ref", cells)
            named = table.findall("{*}tableColumns")[0]
            number = max(int(each.attrib["id"]) for each in named) + 1
            add_child(named, "tableColumn", id=str(number), name=title)
            named.set("count", str(len(named)))
