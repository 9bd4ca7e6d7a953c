"""From the user's workbook and the closing list to the updated workbook."""

from datetime import datetime
from typing import NamedTuple
from zipfile import BadZipFile

from lxml.etree import XMLSyntaxError
from openpyxl.formula.tokenizer import TokenizerError
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from batch.model.findings import (
    MOST_OF_A_KIND,
    Finding,
    InputError,
    count,
    error,
    note,
    refusal,
    some,
    warning,
)
from batch.model.rating_list import RatingList
from batch.pipeline.list_file import ListFile
from batch.pipeline.rate_period import Outcome
from batch.writers.own_workbook.list_cells import NewColumn, new_columns
from batch.writers.own_workbook.new_columns import first_free_column, hide_column, join_to_the_list
from batch.writers.own_workbook.new_rows import add_rows
from batch.writers.own_workbook.package import WORKBOOK, Package
from batch.writers.own_workbook.references import Area, Growth
from batch.writers.own_workbook.stored_values import compute_on_opening, drop_stale_values
from batch.writers.own_workbook.worksheet import Worksheet, address, formula_of, is_blank

#: A newcomer's cells in these columns are ours to fill, even where the row above has a formula.
_ALWAYS_TYPED = ("id", "name", "first_name", "last_name", "rating")


class Updated(NamedTuple):
    data: bytes
    findings: list[Finding]


class _ListSheet:
    """The list within its workbook. Rows and columns count from 1."""

    def __init__(self, package: Package, opening: RatingList) -> None:
        assert opening.source is not None
        assert opening.cells is not None
        self.package = package
        self.source = opening.source
        self.sheets = [Worksheet(package, name, part) for name, part in package.sheets().items()]
        self.sheet = next(sheet for sheet in self.sheets if sheet.name == self.source.sheet)
        self.header_row = opening.cells.header_row + 1
        #: For each row of the closing list, once the newcomers have theirs.
        self.rows: list[int] = (opening.cells.rows + 1).tolist()
        self.columns = {role: column + 1 for role, column in opening.cells.columns.items()}
        for sheet in self.sheets:
            sheet.unshare_formulas()

    def refuse_rating_formulas(self) -> None:
        column = self.columns.get("rating")
        computed: set[int] = set()
        for row, cell_column, formula in self.sheet.formulas():
            area = Area.parse(formula.get("ref") or address(row, cell_column))
            if column in area.columns:
                computed.update(area.rows)
        remedy = "Type the rating in its place, or rate without updating the workbook."
        faults = []
        for row in sorted(computed.intersection(self.rows))[:MOST_OF_A_KIND]:
            place = self.source.place(row - 1, self.columns["rating"] - 1)
            faults.append(
                error("rating-formula", place, "This rating is a formula, and would be lost.", remedy)
            )
        if faults:
            raise InputError(*faults)

    def _table_columns(self) -> range:
        """Ours, and all beside them up to a column with nothing in the header or the last player's row."""

        def is_used(column: int) -> bool:
            return not all(
                is_blank(self.sheet.get(row, column)) for row in (self.header_row, *self.rows[-1:])
            )

        first = min(self.columns.values())
        # Our hidden columns may stand beyond another table.
        shown = [column for column in self.columns.values() if not self.sheet.is_hidden(column)]
        last = max(shown, default=first)
        while is_used(first - 1):
            first -= 1
        while is_used(last + 1):
            last += 1
        return range(first, last + 1)

    def add_newcomers(self, added: int) -> None:
        last = self.rows[-1] if self.rows else self.header_row
        if added and self.rows:
            growth = Growth(
                self.sheet.name, range(self.rows[0], last + 1), self._table_columns(), added, added
            )
            typed = [self.columns[role] for role in _ALWAYS_TYPED if role in self.columns]
            add_rows(self.package, self.sheets, growth, typed)
        elif added:
            self.sheet.move_down(last + 1, added)
        self.rows += range(last + 1, last + added + 1)

    def add_columns(self, roles: list[str]) -> None:
        """They are hidden, but for the rating."""
        if not roles:
            return
        first = first_free_column(self.sheet)
        style = self.sheet.cell(self.header_row, min(self.columns.values())).get("s", "0")
        for column, role in enumerate(roles, first):
            self.columns[role] = column
            self.sheet.put(self.header_row, column, role)
            self.sheet.cell(self.header_row, column).set("s", style)
            if role != "rating":
                hide_column(self.sheet, column)
        join_to_the_list(self.package, self.sheet, self.header_row, range(first, first + len(roles)), roles)

    def _date_style(self, column: int) -> str | None:
        """The style of the dates in a column, or None if it holds them as text."""
        cells = (self.sheet.get(row, column) for row in self.rows)
        dates = (
            cell for cell in cells if cell is not None and not is_blank(cell) and cell.get("t", "n") == "n"
        )
        return next((cell.get("s") for cell in dates), None)

    def _day_number(self, text: str) -> float:
        settings = self.package.xml(WORKBOOK).find("{*}workbookPr")
        from_1904 = settings is not None and settings.get("date1904") in ("1", "true")
        epoch = MAC_EPOCH if from_1904 else WINDOWS_EPOCH
        return (datetime.fromisoformat(text) - epoch).days

    def write(self, role: str, new: NewColumn) -> list[Finding]:
        """Write the cells that have changed. A formula stays, with a warning."""
        column = self.columns[role]
        date_style = self._date_style(column) if role == "last_played" else None
        kept = []
        for player in new.changed:
            row = self.rows[player]
            if formula_of(self.sheet.get(row, column)) is not None:
                kept.append(row)
            elif date_style:
                self.sheet.put(row, column, self._day_number(new.texts[player]))
                self.sheet.cell(row, column).set("s", date_style)
            else:
                self.sheet.put(row, column, new.value(player))
        if not kept:
            return []
        cells = some(address(row, column) for row in kept)
        message = f"The formulas in {cells} stay, so the new values of {role} were not written there."
        remedy = "Check that they give what ratings.csv has, since the next period reads them."
        return [warning("not-updated", self.source.place(kept[0] - 1, column - 1), message, remedy)]


def _left_to_the_user(package: Package, opening: RatingList) -> list[Finding]:
    assert opening.source is not None
    place = opening.source.place()
    findings = []
    if package.linked(WORKBOOK, "pivotCacheDefinition"):
        message = "Its pivot tables still show the old ratings."
        findings.append(warning("not-updated", place, message, "Choose Data, Refresh All in Excel."))
    if any(part.startswith("_xmlsignatures/") for part in package.parts):
        findings.append(
            warning("not-updated", place, "Its digital signature no longer holds.", "Sign it again.")
        )
    return findings


def _summary(opening: RatingList, closing: RatingList, ratings: NewColumn, rows: list[int]) -> Finding:
    assert opening.source is not None
    changed = sum(player < len(opening) for player in ratings.changed)
    message = f"The updated copy has {count(changed, 'new rating')}"
    if len(closing) > len(opening):
        message += f", and {count(len(closing) - len(opening), 'newcomer')} from row {rows[len(opening)]} on"
    return note("updated", opening.source.place(), f"{message}. It is the next period's rating list.")


def _updated(package: Package, opening: RatingList, outcome: Outcome) -> Updated:
    closing = outcome.closing
    columns = new_columns(opening, closing, outcome.prepared.setup.rules)
    listed = _ListSheet(package, opening)
    listed.refuse_rating_formulas()
    listed.add_newcomers(len(closing) - len(opening))
    listed.add_columns([role for role in columns if role not in listed.columns])
    findings = [finding for role, new in columns.items() for finding in listed.write(role, new)]
    listed.sheet.fit_dimension()
    drop_stale_values(listed.sheets)
    compute_on_opening(package)
    findings += _left_to_the_user(package, opening)
    if "rating" in columns:
        findings.append(_summary(opening, closing, columns["rating"], listed.rows))
    return Updated(package.to_bytes(), findings)


def updated_workbook(list_file: ListFile, outcome: Outcome) -> Updated:
    """Raises InputError if a rating is a formula, or the file cannot be edited."""
    data, opening = list_file.read_again(outcome.prepared.setup.rules)
    try:
        return _updated(Package(data), opening, outcome)
    except (BadZipFile, XMLSyntaxError, TokenizerError, LookupError, ValueError) as fault:
        message = "It is not built as an Excel workbook usually is, and cannot be updated."
        raise refusal(
            "damaged", list_file.place, message, "Open it in Excel, and save it as xlsx."
        ) from fault
