"""The cells of one worksheet's XML. Rows and columns count from 1."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from openpyxl.utils import get_column_letter
from openpyxl.utils.cell import coordinate_to_tuple

from batch.writers.excel.cells import escaped
from batch.writers.own_workbook.package import Element, Package, add_child, new_element
from batch.writers.own_workbook.references import LAST_ROW, Area, filled

_KEEP_SPACES = "{http://www.w3.org/XML/1998/namespace}space"


def address(row: int, column: int) -> str:
    return f"{get_column_letter(column)}{row}"


def formula_of(cell: Element | None) -> Element | None:
    return None if cell is None else cell.find("{*}f")


def is_blank(cell: Element | None) -> bool:
    return cell is None or not "".join(cell.itertext())


def data_area(table: Element) -> Area:
    """An Excel table's header and rows, without its totals."""
    area = Area.parse(table.attrib["ref"])
    return Area(area.start, area.end.in_row(area.rows[-1] - int(table.get("totalsRowCount", "0"))))


def anchors_of(tree: Element) -> list[Element]:
    """The elements that tie a picture, a chart or a control to cells."""
    return tree.findall(".//{*}from/..")


def _area_under(anchor: Element) -> Area:
    corners = (
        address(int(corner.findtext("{*}row", "0")) + 1, int(corner.findtext("{*}col", "0")) + 1)
        for corner in anchor.iterchildren("{*}from", "{*}to")
    )
    return Area.parse(":".join(corners))


class Formula(NamedTuple):
    row: int
    column: int
    element: Element
    #: This cell's own, also where Excel has stored one formula for many cells.
    text: str

    @property
    def area(self) -> Area:
        """The cells that it fills. An array formula may fill many."""
        own = address(self.row, self.column)
        return Area.parse(own if self.element.get("t") == "shared" else self.element.get("ref", own))


class Worksheet:
    def __init__(self, package: Package, name: str, part: str) -> None:
        self.name = name
        self.part = part
        self.root = package.xml(part)
        self.data = self.root.findall("{*}sheetData")[0]
        self.tables = package.trees(part, "table")
        self._package = package
        #: The row and column of each cell that has been written to.
        self.changed: set[tuple[int, int]] = set()
        self._index()

    def _index(self) -> None:
        """Find the cells. A row or a cell that does not give its place follows the one before."""
        self.rows: dict[int, Element] = {}
        #: By row, and then by column.
        self.cells: dict[int, dict[int, Element]] = {}
        number = 0
        for row in self.data:
            number = int(row.get("r", number + 1))
            row.set("r", str(number))
            row.attrib.pop("spans", "")
            self.rows[number] = row
            self.cells[number] = {}
            column = 0
            for cell in row.iterfind("{*}c"):
                column = coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
                cell.set("r", address(number, column))
                self.cells[number][column] = cell

    def get(self, row: int, column: int) -> Element | None:
        return self.cells.get(row, {}).get(column)

    def is_empty(self, rows: Iterable[int], column: int) -> bool:
        return all(is_blank(self.get(row, column)) for row in rows)

    def is_column_hidden(self, column: int) -> bool:
        formats = self.root.iterfind("{*}cols/{*}col")
        hidden = (each for each in formats if each.get("hidden") in ("1", "true"))
        return any(int(each.attrib["min"]) <= column <= int(each.attrib["max"]) for each in hidden)

    def is_row_hidden(self, row: int) -> bool:
        return row in self.rows and self.rows[row].get("hidden") in ("1", "true")

    def last_used_row(self) -> int:
        return max(row for row, cells in self.cells.items() if not all(map(is_blank, cells.values())))

    def merges(self) -> list[Area]:
        return [Area.parse(merge.attrib["ref"]) for merge in self.root.iterfind("{*}mergeCells/{*}mergeCell")]

    def fixtures(self) -> list[Area]:
        """Where there is no room, though the cells may be blank: boxes, pictures, tables and their totals."""
        areas = self.merges()
        for drawing in self._package.trees(self.part, "drawing"):
            areas += map(_area_under, anchors_of(drawing))
        for table in self.tables:
            whole = Area.parse(table.attrib["ref"])
            areas.append(whole)
            if whole != data_area(table):
                areas.append(Area(whole.start.in_row(whole.rows[-1]), whole.end))
        return areas

    def formulas(self) -> Iterator[Formula]:
        found = [
            Formula(row, column, element, element.text or "")
            for row, cells in self.cells.items()
            for column, cell in cells.items()
            if (element := formula_of(cell)) is not None
        ]
        originals = {formula.element.get("si"): formula for formula in found if formula.text}
        for formula in found:
            if formula.text or formula.element.get("t") != "shared":
                yield formula
                continue
            original = originals[formula.element.get("si")]
            text = filled(original.text, formula.row - original.row, formula.column - original.column)
            yield formula._replace(text=text)

    def computed_rows(self, column: int) -> set[int]:
        """The rows in which a formula fills this column."""
        areas = (formula.area for formula in self.formulas())
        return {row for area in areas if column in area.columns for row in area.rows}

    def unshare_formulas(self) -> None:
        """Give each cell its own text of a formula that Excel has stored once for many."""
        for formula in self.formulas():
            if formula.element.get("t") == "shared":
                formula.element.text = formula.text
                formula.element.attrib.clear()

    def row(self, number: int) -> Element:
        """The row, which is made if there is none."""
        if number not in self.rows:
            row = new_element(self.data, "row", r=str(number))
            above = next((self.rows[each] for each in range(number - 1, 0, -1) if each in self.rows), None)
            if above is None:
                self.data.insert(0, row)
            else:
                above.addnext(row)
            self.rows[number] = row
            self.cells[number] = {}
        return self.rows[number]

    def cell(self, row: int, column: int) -> Element:
        """The cell, which is made if there is none."""
        parent = self.row(row)
        cells = self.cells[row]
        if column not in cells:
            cell = new_element(parent, "c", r=address(row, column))
            parent.insert(bisect_left(sorted(cells), column), cell)
            cells[column] = cell
        return cells[column]

    def put(self, row: int, column: int, value: str | float) -> None:
        """Write a number or a text, which is never taken for a formula. The cell keeps its style."""
        cell = self.cell(row, column)
        del cell[:]
        for attribute in set(cell.keys()) - {"r", "s"}:
            del cell.attrib[attribute]
        self.changed.add((row, column))
        if not isinstance(value, str):
            add_child(cell, "v").text = f"{value:.15g}"
        elif value:
            cell.set("t", "inlineStr")
            text = add_child(add_child(cell, "is"), "t")
            text.set(_KEEP_SPACES, "preserve")
            text.text = escaped(value)

    def put_formula(self, row: int, column: int, text: str) -> Element:
        self.put(row, column, "")
        formula = add_child(self.cell(row, column), "f")
        formula.text = text
        return formula

    def move_down(self, first_row: int, rows: int) -> None:
        """Move the cells from this row on. Rows past the last are dropped. References are not followed."""
        for number, row in self.rows.items():
            if number + rows > LAST_ROW:
                self.data.remove(row)
            elif number >= first_row:
                row.set("r", str(number + rows))
        self._index()

    def fit_dimension(self) -> None:
        """State the extent of the cells anew, since some programs read no further."""
        rows = [row for row, cells in self.cells.items() if cells]
        columns = [column for cells in self.cells.values() for column in cells]
        for dimension in self.root.iterfind("{*}dimension"):
            dimension.set("ref", f"A1:{address(max(rows), max(columns))}")
