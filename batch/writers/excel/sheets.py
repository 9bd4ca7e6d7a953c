"""Sheets to work in: one table from the first row, with filters and fitted widths, ready to print."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date
from typing import Any, BinaryIO, NamedTuple

import pandas as pd
from openpyxl import Workbook
from openpyxl.utils import get_column_letter
from pandas.api.types import is_numeric_dtype

from batch.model.days import iso
from batch.report.report import About
from batch.writers.excel.cells import Value, cell_values
from batch.writers.excel.saving import margin_text, save
from batch.writers.excel.table import CELL_MARGIN, FILTER_BUTTON, Column, add_table

#: Columns that are text even where they look like numbers.
_ALWAYS_TEXT = "Name id fide_id name aliases event white black white_id black_id file sheet".split()
#: Columns of long text, and their widths.
_WRAPPED = {"message": 70, "remedy": 45, "value": 90}
_RATINGS = ("rating", "old_rating", "new_rating", "peak", "k")
_NUMBER_FORMATS = {"expected": "0.00", "score": "0.0", "bonus": "0.00", "rd": "0.0", "volatility": "0.0000"}
_NUMBER_FORMATS |= dict.fromkeys(("change", "correction"), "+0.0;-0.0;0.0")

# A long column is judged by a sample of its cells, for speed.
_SAMPLE_FOR_ALIGNMENT = 200
_SAMPLE_FOR_DECIMALS = 2000
_SAMPLE_FOR_WIDTH = 5000
# In characters. Excel allows 255 in a page's header.
_WIDEST_COLUMN = 50
_WIDEST_PORTRAIT_PAGE = 130
_LONGEST_HEADER = 120


class Sheet(NamedTuple):
    title: str
    table: pd.DataFrame
    #: Its text columns hold what the user typed, which may be numbers or dates.
    as_typed: bool = False
    bold_column: str | None = None
    #: How many columns are printed, if not all.
    printed_columns: int | None = None
    has_filter: bool = True
    hidden_columns: Collection[str] = ()


def _number_format(name: str, values: list[Any], decimals: int) -> str:
    """Ratings show decimals only if some have any."""
    quantity = name.removeprefix("white_").removeprefix("black_")
    if quantity not in _RATINGS:
        return _NUMBER_FORMATS.get(quantity, "General")
    numbers = [value for value in values[:_SAMPLE_FOR_DECIMALS] if isinstance(value, float)]
    if all(number.is_integer() for number in numbers):
        return "0"
    return "0." + "0" * max(decimals, 1)


def _length(value: Value) -> int:
    if value is None:
        return 0
    if isinstance(value, str | date):
        return len(str(value))
    return len(f"{value:.0f}.00")


def _column(sheet: Sheet, name: str, decimals: int) -> Column:
    is_typed = sheet.as_typed and not is_numeric_dtype(sheet.table[name])
    values = cell_values(sheet.table[name], is_typed and name not in _ALWAYS_TEXT)
    longest = max(map(_length, values[:: len(values) // _SAMPLE_FOR_WIDTH + 1]), default=0)
    needed = max(longest + CELL_MARGIN, len(name) + FILTER_BUTTON)
    return Column(
        name,
        values,
        width=min(needed, _WRAPPED.get(name, _WIDEST_COLUMN)),
        is_text=any(isinstance(value, str) for value in values[:_SAMPLE_FOR_ALIGNMENT]),
        number_format="General" if is_typed else _number_format(name, values, decimals),
        is_bold=name == sheet.bold_column,
        text_format="@" if name in _ALWAYS_TEXT else "General",
        is_wrapped=name in _WRAPPED,
    )


def _add_sheet(workbook: Workbook, sheet: Sheet, about: About) -> Iterator[bytes]:
    """Add the sheet, and return its rows. It prints with its header and the run's title on every page."""
    worksheet: Any = workbook.create_sheet(sheet.title)
    columns = [_column(sheet, name, about.decimals) for name in sheet.table.columns]
    for number, column in enumerate(columns, 1):
        worksheet.column_dimensions[get_column_letter(number)].hidden = column.name in sheet.hidden_columns
    last_row = len(sheet.table) + 1
    if sheet.has_filter and len(sheet.table):
        worksheet.auto_filter.ref = f"A1:{get_column_letter(len(columns))}{last_row}"
    printed = columns[: sheet.printed_columns]
    if len(printed) < len(columns):
        worksheet.print_area = f"A1:{get_column_letter(len(printed))}{last_row}"
    width = sum(column.width for column in printed if column.name not in sheet.hidden_columns)
    worksheet.page_setup.orientation = "landscape" if width > _WIDEST_PORTRAIT_PAGE else "portrait"
    worksheet.print_title_rows = "1:1"
    # The space keeps a title's first digits from being read as part of the font size.
    worksheet.oddHeader.left.text = " " + margin_text(about.title, _LONGEST_HEADER)
    worksheet.oddHeader.left.size = 13
    worksheet.oddHeader.right.text = f"&A {iso(about.day)}"
    return add_table(worksheet, columns, header_row=1, number_side="center")


def write_sheets(sheets: Sequence[Sheet], about: About, file: BinaryIO) -> None:
    workbook = Workbook(write_only=True)
    save(workbook, about, file, [_add_sheet(workbook, sheet, about) for sheet in sheets])
