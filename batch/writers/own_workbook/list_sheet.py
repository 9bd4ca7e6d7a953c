"""The rating list within its workbook: where it stands, and writing to it. Rows and columns count from 1."""

from datetime import datetime

from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from batch.model.findings import MOST_OF_A_KIND, Finding, InputError, Place, error, refusal, some, warning
from batch.model.names import words
from batch.model.rating_list import RatingList
from batch.writers.own_workbook.growing import add_column, add_rows
from batch.writers.own_workbook.list_cells import NAMES, NewColumn
from batch.writers.own_workbook.package import WORKBOOK, Package
from batch.writers.own_workbook.references import LAST_ROW, Area, Growth
from batch.writers.own_workbook.worksheet import Worksheet, address, data_area, is_blank

#: A newcomer's cells in these columns are ours to fill, even where the row above has a formula.
_ALWAYS_TYPED = ("id", *NAMES, "rating")
#: In a caption above those who no longer play, in the languages of the headers.
_CAPTION_WORDS = frozenset(
    "former past left inactive lapsed retired members players ehemalige inaktive mitglieder anciens membres "
    "antiguos inactivos bajas socios antigos inativos oud leden".split()
)


class ListSheet:
    def __init__(self, package: Package, opening: RatingList) -> None:
        assert opening.source is not None
        assert opening.cells is not None
        self.package = package
        self.source = opening.source
        self.cells = opening.cells
        self.names = opening.people.name
        self.sheets = [Worksheet(package, name, part) for name, part in package.sheets().items()]
        self.sheet = next(sheet for sheet in self.sheets if sheet.name == self.source.sheet)
        self.header_row = opening.cells.header_row + 1
        #: For each row of the closing list, once the newcomers have theirs.
        self.rows: list[int] = (opening.cells.rows + 1).tolist()
        self.columns = {role: column + 1 for role, column in opening.cells.columns.items()}

    def _place(self, row: int, column: int) -> Place:
        return self.source.place(row - 1, column - 1)

    def refuse_rating_formulas(self) -> None:
        if "rating" not in self.columns:
            return
        column = self.columns["rating"]
        computed = sorted(self.sheet.computed_rows(column).intersection(self.rows))[:MOST_OF_A_KIND]
        message = "This rating is a formula, and would be lost."
        remedy = "Type the rating in its place, or rate without updating the workbook."
        if computed:
            raise InputError(
                *(error("rating-formula", self._place(row, column), message, remedy) for row in computed)
            )

    def _table_at(self, column: int) -> Area | None:
        """The Excel table that has this column in the header's row."""
        tables = map(data_area, self.sheet.tables)
        with_header = (area for area in tables if self.header_row in area.rows)
        return next((area for area in with_header if column in area.columns), None)

    def _width(self) -> range:
        """Our columns, and all beside them up to another table, or to an empty column."""
        first = min(self.columns.values())
        own_table = self._table_at(first)

        def is_the_lists(column: int) -> bool:
            if table := self._table_at(column):
                return table == own_table
            return not self.sheet.is_empty([self.header_row, *self.rows[-1:]], column)

        # The hidden columns that older versions added may stand beyond another table.
        shown = [column for column in self.columns.values() if not self.sheet.is_column_hidden(column)]
        last = max(shown, default=first)
        while is_the_lists(first - 1):
            first -= 1
        while is_the_lists(last + 1):
            last += 1
        return range(first, last + 1)

    def _first_block(self, columns: range) -> range:
        """The rows of the players down to the first gap or caption. Former members may stand below that."""
        rows: list[int] = []
        for row, name in zip(self.rows, self.names, strict=True):
            has_only_a_name = sum(not is_blank(self.sheet.get(row, column)) for column in columns) == 1
            # A caption is read as an unrated player.
            is_caption = has_only_a_name and not _CAPTION_WORDS.isdisjoint(words(name))
            if rows and (is_caption or row > rows[-1] + 1):
                break
            if rows or not has_only_a_name:
                rows.append(row)
        rows = rows or self.rows
        if not rows:
            return range(self.header_row + 1, self.header_row + 1)
        return range(rows[0], rows[-1] + 1)

    def add_newcomers(self, added: int) -> None:
        """Raises InputError if there is no place for them."""
        if not added:
            return
        columns = self._width()
        block = self._first_block(columns)
        typed = [self.columns[role] for role in _ALWAYS_TYPED if role in self.columns]
        new_rows = range(block.stop, block.stop + added)
        # An Excel table with no players still has one row.
        table = self._table_at(min(self.columns.values()))
        if not block and table and block.stop in table.rows:
            block = range(block.start, block.stop + 1)
            added -= 1
        if self.sheet.last_used_row() + added > LAST_ROW:
            message = "There is no room for the newcomers, since the sheet is used down to its last rows."
            raise refusal("no-room", self.source.place(), message, "Delete what stands in those rows.")
        if added:
            wanted = Growth(self.sheet.name, block, columns, added, shift=added)
            self.rows = list(map(add_rows(self.package, self.sheets, wanted, typed).moved_row, self.rows))
        for column in typed:
            self._refuse_shared_cells(new_rows, column)
        self.rows += new_rows

    def _refuse_shared_cells(self, rows: range, column: int) -> None:
        boxes = [area for area in self.sheet.merges() if area.rows.start < rows.start]
        arrays = [formula.area for formula in self.sheet.formulas() if len(formula.area.rows) > 1]
        if any(area.meets(rows, range(column, column + 1)) for area in boxes + arrays):
            message = "A newcomer cannot go under this cell, which is merged or filled by an array formula."
            remedy = "Unmerge it, or type the values in place of the formula."
            raise refusal("no-room", self._place(rows.start - 1, column), message, remedy)

    def add_column(self, role: str) -> None:
        """Add one of our columns on the right of the list. Raises InputError if that place is taken."""
        width = self._width()
        rows = range(self.header_row, max(self.rows, default=self.header_row) + 1)
        column = width.stop
        is_covered = any(area.meets(rows, range(column, column + 1)) for area in self.sheet.fixtures())
        if is_covered or not self.sheet.is_empty(rows, column):
            message = f"The list needs a column for the {role}, and the one beside it is in use."
            raise refusal("no-room", self._place(self.header_row, column), message, "Insert an empty column.")
        add_column(self.package, self.sheet, self.header_row, column, role)
        self.columns[role] = column

    def _date_style(self, column: int) -> str | None:
        """The style of the dates in a column, or None if it holds them as text."""
        filled = (self.sheet.cell(row, column) for row in self.rows if not self.sheet.is_empty([row], column))
        return next((cell.get("s") for cell in filled if cell.get("t", "n") == "n"), None)

    def _day_number(self, text: str) -> float:
        settings = self.package.xml(WORKBOOK).find("{*}workbookPr")
        from_1904 = settings is not None and settings.get("date1904") in ("1", "true")
        epoch = MAC_EPOCH if from_1904 else WINDOWS_EPOCH
        return (datetime.fromisoformat(text) - epoch).days

    def write(self, role: str, new: NewColumn) -> list[Finding]:
        """Write the cells that have changed. A formula stays, with a warning.

        A column that the user has added since the last period takes over the hidden sheet's values.
        """
        column = self.columns[role]
        players = set(new.changed)
        if role in self.cells.kept:
            blank = (player for player, row in enumerate(self.rows) if is_blank(self.sheet.get(row, column)))
            players.update(player for player in blank if new.texts[player])
        date_style = self._date_style(column) if role == "last_played" else None
        computed = self.sheet.computed_rows(column)
        left = []
        for player in sorted(players):
            row = self.rows[player]
            if row in computed:
                left.append(row)
            elif date_style:
                self.sheet.put(row, column, self._day_number(new.texts[player]))
                self.sheet.cell(row, column).set("s", date_style)
            else:
                self.sheet.put(row, column, new.value(player))
        if not left:
            return []
        cells = some(address(row, column) for row in left)
        message = f"The formulas in {cells} stay, so the new values of {role} were not written there."
        remedy = "Check that they give what ratings.csv has, since the next period reads them."
        return [warning("not-updated", self._place(left[0], column), message, remedy)]
