"""A formula's stored value goes if the update may have changed it, and the workbook computes it on opening.

The others stay, so that a name or a result that is a formula can be read again without Excel.
"""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Sequence

from batch.writers.own_workbook.package import WORKBOOK, Package, new_element
from batch.writers.own_workbook.references import has_unseen_cells, references
from batch.writers.own_workbook.worksheet import Formula, Worksheet

#: Each pass finds the formulas that use those found before. After so many, no value is trusted.
MOST_PASSES = 10

#: What precedes the settings for computing, in a workbook's XML.
_BEFORE_SETTINGS = ("sheets", "functionGroups", "externalReferences", "definedNames")


class _Changed:
    """The cells whose values may have changed."""

    def __init__(self) -> None:
        self._rows: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))

    def add(self, sheet: Worksheet, row: int, column: int) -> None:
        insort(self._rows[sheet.name.casefold()][column], row)

    def reach(self, formula: str, home: Worksheet) -> bool:
        """Whether the formula may use any of them."""
        for sheet, area in references(formula, home.name):
            columns = area.columns
            for column, rows in self._rows[sheet.casefold()].items():
                if column in columns and bisect_left(rows, area.rows.start) < bisect_left(
                    rows, area.rows.stop
                ):
                    return True
        return has_unseen_cells(formula)


def _drop_values(sheet: Worksheet, formula: Formula, changed: _Changed) -> None:
    area = formula.area
    for row in area.rows:
        for column in area.columns:
            changed.add(sheet, row, column)
            if (cell := sheet.get(row, column)) is None:
                continue
            cell.attrib.pop("t", "")
            for value in [*cell.iterfind("{*}v"), *cell.iterfind("{*}is")]:
                cell.remove(value)


def drop_stale_values(sheets: Sequence[Worksheet]) -> None:
    changed = _Changed()
    for sheet in sheets:
        for row, column in sorted(sheet.changed):
            changed.add(sheet, row, column)
    trusted = [(sheet, formula) for sheet in sheets for formula in sheet.formulas()]
    for _ in range(MOST_PASSES):
        still_trusted = []
        for sheet, formula in trusted:
            if not formula.text or changed.reach(formula.text, sheet):
                _drop_values(sheet, formula, changed)
            else:
                still_trusted.append((sheet, formula))
        if len(still_trusted) == len(trusted):
            return
        trusted = still_trusted
    for sheet, formula in trusted:
        _drop_values(sheet, formula, changed)


def compute_on_opening(package: Package) -> None:
    package.drop("calcChain")  # the order of computing, which Excel makes anew
    workbook = package.xml(WORKBOOK)
    settings = workbook.find("{*}calcPr")
    if settings is None:
        settings = new_element(workbook, "calcPr")
        before = list(workbook.iterchildren(*(f"{{*}}{tag}" for tag in _BEFORE_SETTINGS)))
        before[-1].addnext(settings)
    settings.set("fullCalcOnLoad", "1")
