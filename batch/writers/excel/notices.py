"""Sheets to pin up: a title, a few lines, a table and its key, on upright pages."""

from collections.abc import Sequence
from datetime import date
from typing import Any, BinaryIO, NamedTuple

import pandas as pd
from openpyxl import Workbook
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from pandas.api.types import is_numeric_dtype

from batch.report.report import About
from batch.writers.excel.cells import cell_values, cell_xml, escaped, row_xml
from batch.writers.excel.saving import save
from batch.writers.excel.table import CELL_MARGIN, TALLEST_ROW, TEXT_SIZE, Column, add_table, style_id

_NUMBER_FORMATS = {"Change": "+0;-0;0", "Correction": "+0;-0;0", "Points": "0.0", "Score": "0.0"}
_TITLE_SIZE = 18
_KEY_SIZE = 9
# Widths are in characters. The names take what the other columns leave of a page.
_PAGE_WIDTH = 84
_NARROWEST_COLUMN = 9
_WIDEST_COLUMN = 45
#: A line's height in points, for each point of its font.
_LEADING = 1.45


class Notice(NamedTuple):
    sheet: str
    title: str
    lines_above: Sequence[str]
    table: pd.DataFrame
    lines_below: Sequence[str]
    bold_column: str | None = None


def _column(notice: Notice, name: str) -> Column:
    column = notice.table[name]
    values = cell_values(column)
    is_text = not is_numeric_dtype(column)
    longest = max(len(str(value)) for value in (name, *values) if isinstance(value, str | date))
    width = min(max(longest + CELL_MARGIN, _NARROWEST_COLUMN), _WIDEST_COLUMN)
    has_quarters = name == "Points" and not is_text and (column % 0.5).any()
    shown_as = "0.00" if has_quarters else _NUMBER_FORMATS.get(name, "General")
    return Column(name, values, width, is_text, shown_as, is_bold=name == notice.bold_column)


def _add_notice(workbook: Workbook, notice: Notice) -> list[bytes]:
    """Add the sheet, and return its rows. It prints with all down to its header on every page."""
    sheet: Any = workbook.create_sheet(notice.sheet)
    header_row = len(notice.lines_above) + 3
    sheet.sheet_view.showGridLines = False
    sheet.page_setup.orientation = "portrait"
    sheet.page_margins.top = 0.6
    sheet.print_title_rows = f"1:{header_row}"
    sheet.print_options.horizontalCentered = True
    columns = {name: _column(notice, name) for name in notice.table.columns}
    width = sum(column.width for column in columns.values())
    spare = max(_PAGE_WIDTH - width, 0)
    if columns:
        columns["Name"] = columns["Name"]._replace(width=columns["Name"].width + spare)
    else:
        sheet.column_dimensions["A"].width = spare

    def line(row: int, text: str, size: int) -> bytes:
        """A line across the whole table, wrapped if it is longer."""
        if columns:
            sheet.merged_cells.add(f"A{row}:{get_column_letter(len(columns))}{row}")
        font = Font("Calibri", size, bold=size == _TITLE_SIZE)
        cell = cell_xml(escaped(text), style_id(sheet, Alignment("left", "top", wrap_text=True), font))
        lines = len(text) * size // ((width + spare) * TEXT_SIZE) + 1
        return row_xml(row, min(lines * size * _LEADING, TALLEST_ROW), ["A"], [cell])

    key_row = header_row + len(notice.table) + 2
    return [
        line(1, notice.title, _TITLE_SIZE),
        *(line(row, text, TEXT_SIZE) for row, text in enumerate(notice.lines_above, 2)),
        *add_table(sheet, list(columns.values()), header_row, number_side="right"),
        *(line(row, text, _KEY_SIZE) for row, text in enumerate(notice.lines_below, key_row)),
    ]


def write_notices(notices: Sequence[Notice], about: About, file: BinaryIO) -> None:
    workbook = Workbook(write_only=True)
    workbook.properties.subject = "elobatch noticeboard"  # by which a folder of events passes it over
    save(workbook, about, file, [_add_notice(workbook, notice) for notice in notices])
