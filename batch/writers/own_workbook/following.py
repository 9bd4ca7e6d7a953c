"""When the list gains rows, all that refers to its cells or stands under it follows, as in Excel."""

import re
from collections.abc import Sequence
from html import escape, unescape

from batch.writers.own_workbook.package import WORKBOOK, Element, Package, tag_of
from batch.writers.own_workbook.references import Area, Growth
from batch.writers.own_workbook.worksheet import Worksheet, anchors_of, data_area

#: The elements whose text is a formula, but for those in cells.
_FORMULAS = "f formula formula1 formula2 definedName calculatedColumnFormula totalsRowFormula".split()
#: The attributes that are formulas: of form controls, of a shape's linked text, and of links.
_FORMULA_ATTRIBUTES = "fmlaLink fmlaRange linkedCell listFillRange textlink location".split()
#: The attributes that are ranges on the same sheet. The last two are a data table's inputs.
_PLACES = ("ref", "sqref", "r1", "r2")
#: The elements whose range is to take in no newcomers.
_NEVER_GROWN = ("mergeCell", "comment", "threadedComment")

# Comments and form controls are drawn in VML, which is not always well-formed XML. It counts from 0.
_VML_FORMULA = re.compile(r"(?:(?<=:FmlaLink>)|(?<=:FmlaRange>))[^<]+(?=</)")
_VML_ROW = re.compile(r"(?<=:Row>)[0-9]+(?=</)")
_VML_ANCHOR = re.compile(r"(?<=:Anchor>)[0-9,\s]+(?=</)")
#: Where the top row and the bottom row stand among an anchor's numbers.
_TOP = 2
_BOTTOM = 6


def _moved_ranges(text: str, growth: Growth, grows: bool) -> str:
    """A list of ranges with spaces between, afterwards."""
    areas = [Area.parse(each) for each in text.split()]
    return " ".join(str(growth.grown(area) if grows else growth.moved(area)) for area in areas)


def _shift_at(row_from_0: str | None, growth: Growth) -> int:
    row = int(row_from_0 or 0) + 1
    return growth.moved_row(row) - row


def _move_places(tree: Element, growth: Growth) -> None:
    """Bring up to date all that says where on the list's sheet something stands."""
    for element in tree.iter():
        tag = tag_of(element)
        for attribute in _PLACES:
            if text := element.get(attribute):
                grows = tag not in _NEVER_GROWN and (tag != "f" or ":" in text)
                element.set(attribute, _moved_ranges(text, growth, grows))
        if tag == "sqref" and element.text:
            element.text = _moved_ranges(element.text, growth, grows=True)
        elif tag == "rowBreaks":
            for page_break in element:
                row = page_break.get("id", "0")
                page_break.set("id", str(int(row) + _shift_at(row, growth)))
    # A picture goes with its top corner, and keeps its size.
    for anchor in anchors_of(tree):
        shift = _shift_at(anchor.findtext("{*}from/{*}row"), growth)
        for corner in anchor.iterfind("*/{*}row"):
            corner.text = str(int(corner.text or 0) + shift)


def _move_formulas(tree: Element, home: str, growth: Growth) -> None:
    for element in tree.iter():
        if tag_of(element) == "hyperlink" and element.xpath("@*[local-name() = 'id']"):
            continue  # it leads to another file
        if element.text and tag_of(element) in _FORMULAS:
            element.text = growth.formula(element.text, home)
        for attribute in _FORMULA_ATTRIBUTES:
            if text := element.get(attribute):
                element.set(attribute, growth.formula(text, home))


def _follow_in_cells(sheet: Worksheet, growth: Growth) -> None:
    has_the_list = sheet.name == growth.sheet
    formulas = list(sheet.formulas())
    texts = [
        growth.formula(formula.text, sheet.name, is_a_players=has_the_list and formula.row in growth.rows)
        for formula in formulas
    ]
    if not has_the_list and texts == [formula.text for formula in formulas]:
        return
    sheet.unshare_formulas()
    for formula, text in zip(formulas, texts, strict=True):
        formula.element.text = text
        if has_the_list:
            _move_places(formula.element, growth)


def _follow_in_vml(drawing: bytes, home: str, growth: Growth) -> bytes:
    def moved_anchor(anchor: re.Match[str]) -> str:
        numbers = anchor[0].split(",")
        shift = _shift_at(numbers[_TOP], growth)
        for at in (_TOP, _BOTTOM):
            numbers[at] = f" {int(numbers[at]) + shift}"
        return ",".join(numbers)

    text = drawing.decode("utf-8", "surrogateescape")
    text = _VML_FORMULA.sub(lambda found: escape(growth.formula(unescape(found[0]), home), quote=False), text)
    if home == growth.sheet:
        text = _VML_ROW.sub(lambda row: str(int(row[0]) + _shift_at(row[0], growth)), text)
        text = _VML_ANCHOR.sub(moved_anchor, text)
    return text.encode("utf-8", "surrogateescape")


def _follow_beside_the_cells(package: Package, sheet: Worksheet, growth: Growth) -> None:
    """In a sheet's formats, filters, tables, comments, pictures and controls."""
    trees = [child for child in sheet.root if tag_of(child) not in ("sheetData", "sheetViews")]
    for kind in ("table", "comments", "threadedComment", "drawing", "pivotTable", "ctrlProp"):
        trees += package.trees(sheet.part, kind)
    for tree in trees:
        _move_formulas(tree, sheet.name, growth)
        if sheet.name == growth.sheet:
            _move_places(tree, growth)
    for table in sheet.tables:
        # Excel takes a table for damaged if its filter does not end just above its totals.
        for auto_filter in table.iterfind("{*}autoFilter"):
            auto_filter.set("ref", str(data_area(table)))
    for part in package.linked(sheet.part, "vmlDrawing").values():
        package.parts[part] = _follow_in_vml(package.parts[part], sheet.name, growth)


def follow(package: Package, sheets: Sequence[Worksheet], growth: Growth) -> None:
    """Bring up to date all but the places of the cells themselves."""
    for sheet in sheets:
        _follow_in_cells(sheet, growth)
        _follow_beside_the_cells(package, sheet, growth)
    charts = [part for part in package.parts if re.fullmatch(r"xl/charts/chart[^/]*\.xml", part)]
    for part in (WORKBOOK, *charts):
        _move_formulas(package.xml(part), "", growth)
    for cache in package.trees(WORKBOOK, "pivotCacheDefinition"):
        for source in cache.iter("{*}worksheetSource"):
            if source.get("sheet") == growth.sheet:
                _move_places(source, growth)
