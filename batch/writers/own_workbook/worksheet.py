"""The cells of one worksheet's XML. Rows and columns count from 1."""

from bisect import bisect_left
from collections.abc import Iterator

from openpyxl.formula.translate import Translator
from openpyxl.utils import get_column_letter
from openpyxl.utils.cell import coordinate_to_tuple

from batch.writers.excel.sheets import escaped
from batch.writers.own_workbook.package import Element, Package, add_child, new_element

_KEEP_SPACES = "{http://www.w3.org/XML/1998/namespace}space"


def address(row: int, column: int) -> str:
    return f"{get_column_letter(column)}{row}"


def formula_of(cell: Element | None) -> Element | None:
    return None if cell is None else cell.find("{*}f")


def is_blank(cell: Element | None) -> bool:
    return cell is None or not "".join(cell.itertext())


def clear(cell: Element) -> None:
    """Leave the cell only its place and its style."""
    del cell[:]
    for attribute in set(cell.keys()) - {"r", "s"}:
        del cell.attrib[attribute]


class Worksheet:
    def __init__(self, package: Package, name: str, part: str) -> None:
        self.name = name
        self.part = part
        self.root = package.xml(part)
        self.data = self.root.findall("{*}sheetData")[0]
        self.rows: dict[int, Element] = {}
        #: By row, and then by column.
        self.cells: dict[int, dict[int, Element]] = {}
        #: The row and column of each cell that has been written to.
        self.changed: set[tuple[int, int]] = set()
        self._index()

    def _index(self) -> None:
        """Find the cells. A row or a cell that does not give its place follows the one before."""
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

    def is_hidden(self, column: int) -> bool:
        formats = self.root.iterfind("{*}cols/{*}col")
        hidden = (each for each in formats if each.get("hidden") in ("1", "true"))
        return any(int(each.attrib["min"]) <= column <= int(each.attrib["max"]) for each in hidden)

    def formulas(self) -> Iterator[tuple[int, int, Element]]:
        """Each formula's row, column and element."""
        for row, cells in self.cells.items():
            for column, cell in cells.items():
                if (formula := formula_of(cell)) is not None:
                    yield row, column, formula

    def unshare_formulas(self) -> None:
        """Give each cell its own text of a formula that Excel has stored once for many."""
        shared = [each for each in self.formulas() if each[2].get("t") == "shared"]
        originals = {
            formula.get("si"): Translator(f"={formula.text}", address(row, column))
            for row, column, formula in shared
            if formula.text
        }
        for row, column, formula in shared:
            if not formula.text:
                formula.text = originals[formula.get("si")].translate_formula(address(row, column))[1:]
            formula.attrib.clear()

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
        clear(cell)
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
        """Move the cells from this row on. What refers to them is left to the caller."""
        for number, row in self.rows.items():
            if number >= first_row:
                row.set("r", str(number + rows))
                for column, cell in self.cells[number].items():
                    cell.set("r", address(number + rows, column))
        self.rows = {}
        self.cells = {}
        self._index()

    def fit_dimension(self) -> None:
        """State the extent of the cells anew, since some programs read no further."""
        columns = [column for cells in self.cells.values() for column in cells]
        for dimension in self.root.iterfind("{*}dimension"):
            dimension.set("ref", f"A1:{address(max(self.rows), max(columns))}")
