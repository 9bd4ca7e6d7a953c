"""Sheets to pin up: a title, a few lines, a table and its key, on upright pages."""

from collections.abc import Sequence
from typing import Any, BinaryIO, NamedTuple

import pandas as pd
from openpyxl import Workbook
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from pandas.api.types import is_numeric_dtype

from batch.report.report import About
from batch.writers.excel import style
from batch.writers.excel.page_setup import set_notice_page
from batch.writers.excel.saving import Rows, cell_xml, row_xml, save
from batch.writers.excel.sheets import cell_values, escaped

_SIGNED = "+0;-0;0"
_NUMBER_FORMATS = {"Change": _SIGNED, "Correction": _SIGNED, "Points": "0.0", "Score": "0.0"}
_TITLE_SIZE = 18
_TEXT_SIZE = 11
_KEY_SIZE = 9
# Widths are in characters. The names take what the other columns leave of a page.
_PAGE_WIDTH = 84
_NARROWEST_COLUMN = 9
_WIDEST_COLUMN = 45
_CELL_MARGIN = 3
#: A line's height in points, for each point of its font.
_LEADING = 1.45


class Notice(NamedTuple):
    sheet: str
    title: str
    lines_above: Sequence[str]
    table: pd.DataFrame
    lines_below: Sequence[str]
    bold_column: str | None = None


def _widths(table: pd.DataFrame) -> list[int]:
    widths = {}
    for name, column in table.items():
        texts = [] if is_numeric_dtype(column) else column.tolist()
        longest = max(map(len, [str(name), *texts]))
        widths[name] = min(max(longest + _CELL_MARGIN, _NARROWEST_COLUMN), _WIDEST_COLUMN)
    widths["Name"] = widths.get("Name", 0) + max(_PAGE_WIDTH - sum(widths.values()), 0)
    return list(widths.values())


def _put(sheet: Any, row: int, column: int, value: Any) -> Any:
    cell = sheet.cell(row, column, value)
    if isinstance(value, str):
        cell.data_type = "s"  # or openpyxl would take =1+1 for a formula
    return cell


def _put_line(sheet: Any, row: int, text: str, size: int, widths: list[int]) -> None:
    """A line across the whole table, wrapped if it is longer."""
    cell = _put(sheet, row, 1, escaped(text))
    cell.font = Font(name="Calibri", size=size, bold=size == _TITLE_SIZE)
    cell.alignment = Alignment("left", "top", wrap_text=True)
    if len(widths) > 1:
        sheet.merge_cells(start_row=row, start_column=1, end_row=row, end_column=len(widths))
    lines = len(text) * size // (sum(widths) * _TEXT_SIZE) + 1
    sheet.row_dimensions[row].height = min(lines * size * _LEADING, style.TALLEST_ROW)


def _put_column(sheet: Any, notice: Notice, name: str, header_row: int, number: int) -> list[str]:
    """Put the header and the last cell. Return the cells between them as XML, which is far quicker."""
    column = notice.table[name]
    side = "right" if is_numeric_dtype(column) else "left"
    header = _put(sheet, header_row, number, escaped(name))
    style.style_header(header, is_text=side == "left")
    if side == "right":
        header.alignment = Alignment(side)
    shown_as = _NUMBER_FORMATS.get(name, "General")
    if name == "Points" and (column % 0.5).any():
        shown_as = "0.00"
    values = cell_values(name, column, as_typed=False)
    if not values:
        return []
    last = _put(sheet, header_row + len(values), number, values.pop())
    style.style_body(last, side, shown_as, bold=name == notice.bold_column)
    letter = get_column_letter(number)
    style.colour_changes(sheet, name.lower(), f"{letter}{header_row + 1}:{letter}{last.row + 1}")
    style_id = last.style_id
    return [cell_xml(value, style_id) for value in values]


def _add_notice(workbook: Workbook, notice: Notice, about: About) -> Rows:
    """Add the sheet, and return the rest of its table."""
    sheet: Any = workbook.create_sheet(notice.sheet)
    sheet.sheet_view.showGridLines = False
    widths = _widths(notice.table)
    for number, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(number)].width = width
    _put_line(sheet, 1, notice.title, _TITLE_SIZE, widths)
    for row, text in enumerate(notice.lines_above, 2):
        _put_line(sheet, row, text, _TEXT_SIZE, widths)
    header_row = len(notice.lines_above) + 3
    letters = []
    columns = []
    for number, name in enumerate(notice.table.columns, 1):
        letters.append(get_column_letter(number))
        columns.append(_put_column(sheet, notice, name, header_row, number))
    for row, text in enumerate(notice.lines_below, header_row + len(notice.table) + 2):
        _put_line(sheet, row, text, _KEY_SIZE, widths)
    sheet.freeze_panes = f"A{header_row + 1}"
    set_notice_page(sheet, about, header_row)
    rows = enumerate(zip(*columns, strict=True), header_row + 1)
    return Rows((row_xml(row, None, letters, cells) for row, cells in rows), header_row + len(notice.table))


def write_notices(notices: Sequence[Notice], about: About, file: BinaryIO) -> None:
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    workbook.properties.subject = "elobatch noticeboard"  # by which a folder of events passes it over
    rows = [_add_notice(workbook, notice, about) for notice in notices]
    save(workbook, about, file, rows)
