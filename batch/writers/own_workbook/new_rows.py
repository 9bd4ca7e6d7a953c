"""Rows for the newcomers, like the last player's. Totals, charts and all else follow, as in Excel."""

import re
from collections.abc import Collection, Sequence
from copy import deepcopy

from batch.writers.own_workbook.package import WORKBOOK, Element, Package, tag_of
from batch.writers.own_workbook.references import Area, Growth, filled_down
from batch.writers.own_workbook.worksheet import Worksheet, address, formula_of, is_blank

#: The elements whose text is a formula, but for those in cells.
_FORMULAS = "f formula formula1 formula2 definedName calculatedColumnFormula totalsRowFormula".split()
#: The elements whose range is to take in no newcomers.
_NEVER_GROWN = ("mergeCell", "comment", "threadedComment", "selection")
#: In the drawing of a comment. It counts from 0.
_COMMENT_ROW = re.compile(rb"(?<=:Row>)[0-9]+(?=</)")


def _is_free(sheet: Worksheet, row: int, model: int, columns: range) -> bool:
    """Whether the row has nothing in these columns, but for the model row's formulas filled down."""
    for column in columns:
        cell = sheet.get(row, column)
        if is_blank(cell):
            continue
        own = formula_of(cell)
        above = formula_of(sheet.get(model, column))
        if own is None or above is None or own.text != filled_down(above.text or "", row - model):
            return False
    return True


def _moved_ranges(text: str, growth: Growth, grows: bool) -> str:
    """A list of ranges with spaces between, afterwards."""
    areas = [Area.parse(each) for each in text.split()]
    return " ".join(str(growth.grown(area) if grows else growth.moved(area)) for area in areas)


def _move_places(tree: Element, growth: Growth) -> None:
    """Bring up to date all that says where on the list's sheet something stands."""
    for element in tree.iter():
        tag = tag_of(element)
        for attribute in ("ref", "sqref"):
            if text := element.get(attribute):
                element.set(attribute, _moved_ranges(text, growth, grows=tag not in _NEVER_GROWN))
        if tag == "sqref" and element.text:
            element.text = _moved_ranges(element.text, growth, grows=True)
        elif tag == "row" and element.text:  # a corner of a picture, which counts from 0
            element.text = str(growth.moved_row(int(element.text) + 1) - 1)
        elif tag == "brk" and element.get("id") and tag_of(next(element.iterancestors())) == "rowBreaks":
            element.set("id", str(growth.moved_row(int(element.attrib["id"]) + 1) - 1))


def _move_formulas(tree: Element, home: str, growth: Growth) -> None:
    for element in tree.iter(*(f"{{*}}{tag}" for tag in _FORMULAS)):
        if element.text:
            element.text = growth.formula(element.text, home)


def _beside_the_cells(package: Package, sheet: Worksheet) -> list[Element]:
    """All that belongs to a sheet and is no cell: its formats, filters, tables, comments and pictures."""
    trees = [child for child in sheet.root if child is not sheet.data]
    for kind in ("table", "comments", "threadedComment", "drawing", "pivotTable"):
        trees += package.trees(sheet.part, kind)
    return trees


def _follow_in_sheets(package: Package, sheets: Sequence[Worksheet], growth: Growth) -> None:
    for sheet in sheets:
        has_the_list = sheet.name == growth.sheet
        for row, _, formula in sheet.formulas():
            is_a_players = has_the_list and row in growth.rows
            formula.text = growth.formula(formula.text or "", sheet.name, is_a_players)
            if has_the_list and "ref" in formula.attrib:
                formula.set(
                    "ref", _moved_ranges(formula.attrib["ref"], growth, grows=":" in formula.attrib["ref"])
                )
        for tree in _beside_the_cells(package, sheet):
            _move_formulas(tree, sheet.name, growth)
            if has_the_list:
                _move_places(tree, growth)


def _follow_elsewhere(package: Package, sheet: Worksheet, growth: Growth) -> None:
    """In named ranges, charts, the sources of pivot tables and the drawings of comments."""
    charts = [part for part in package.parts if re.fullmatch(r"xl/charts/chart[^/]*\.xml", part)]
    for part in (WORKBOOK, *charts):
        _move_formulas(package.xml(part), "", growth)
    for cache in package.trees(WORKBOOK, "pivotCacheDefinition"):
        for source in cache.iter("{*}worksheetSource"):
            if source.get("sheet") == growth.sheet:
                _move_places(source, growth)
    for part in package.linked(sheet.part, "vmlDrawing").values():
        package.parts[part] = _COMMENT_ROW.sub(
            lambda row: b"%d" % (growth.moved_row(int(row[0]) + 1) - 1), package.parts[part]
        )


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
        if formula is not None and column not in typed and ":" not in formula.get("ref", ""):
            copy = sheet.put_formula(row, column, filled_down(formula.text or "", row - model))
            if formula.get("t") == "array":
                copy.attrib.update({"t": "array", "ref": address(row, column)})


def _copy_merges(sheet: Worksheet, model: int, rows: range) -> None:
    for merges in sheet.root.iterfind("{*}mergeCells"):
        areas = [(merge, Area.parse(merge.attrib["ref"])) for merge in merges]
        taken = {area.rows.start for _, area in areas}
        for merge, area in areas:
            if area.rows != range(model, model + 1):
                continue
            for row in sorted(set(rows) - taken):
                merges.append(deepcopy(merge))
                merges[-1].set("ref", str(Area(area.start.in_row(row), area.end.in_row(row))))
        merges.set("count", str(len(merges)))


def add_rows(package: Package, sheets: Sequence[Worksheet], wanted: Growth, typed: Collection[int]) -> None:
    """Make the rows of `wanted`. All under the list moves down, unless there is room and a row to spare."""
    sheet = next(sheet for sheet in sheets if sheet.name == wanted.sheet)
    model = wanted.rows[-1]
    rows = range(model + 1, model + wanted.added + 1)
    has_room = all(_is_free(sheet, row, model, wanted.columns) for row in (*rows, rows.stop))
    growth = wanted._replace(shift=0) if has_room else wanted
    _follow_in_sheets(package, sheets, growth)
    _follow_elsewhere(package, sheet, growth)
    sheet.move_down(rows.start, growth.shift)
    for row in rows:
        _copy_row(sheet, model, row, growth.columns, typed)
    _copy_merges(sheet, model, rows)
