"""Tables as sheets, ready to print: real numbers and dates, a frozen header with filters, fitted widths."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from datetime import date
from math import isnan
from typing import Any, BinaryIO, NamedTuple

import pandas as pd
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import get_column_letter
from pandas.api.types import is_datetime64_dtype, is_numeric_dtype

from batch.report.report import About
from batch.writers.csv_json import column_texts, rounded
from batch.writers.excel import style
from batch.writers.excel.page_setup import set_page
from batch.writers.excel.saving import Rows, Value, cell_xml, row_xml, save

#: Excel's own limit, less the header.
MOST_ROWS = 1_048_575

#: Columns that are text even where they look like numbers.
_ALWAYS_TEXT = "Name id fide_id name aliases event white black white_id black_id file sheet".split()
#: A number that Excel shows just as it was typed: no leading or trailing zeros, and 11 digits at most.
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,10}|-?(0|[1-9][0-9]{0,6})\.[0-9]{0,3}[1-9]")
_ISO_DATE = re.compile(r"(19|20)[0-9]{2}-[0-9]{2}-[0-9]{2}")
#: Excel takes 1900 for a leap year, so programs disagree on earlier dates.
_FIRST_SAFE_DATE = "1900-03-01"
# Only the top of a long table is looked at, for speed.
_ROWS_THAT_SET_ALIGNMENT = 200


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


def escaped(text: str) -> str:
    """Excel's own escape, for control characters and for text that looks like that escape."""
    return style.UNSAFE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def _text_value(text: str) -> str | None:
    return escaped(text) or None


def _typed_value(text: str) -> Value:
    """A number or a date where that reads back as the same text, and else the text."""
    if _PLAIN_NUMBER.fullmatch(text):
        return float(text) if "." in text else int(text)
    if _ISO_DATE.fullmatch(text) and text >= _FIRST_SAFE_DATE:
        with suppress(ValueError):
            return date.fromisoformat(text)
    return _text_value(text)


def cell_values(name: str, column: "pd.Series[Any]", as_typed: bool) -> list[Any]:
    if is_numeric_dtype(column):
        return [None if isnan(number) else number for number in rounded(column).tolist()]
    texts = column_texts(column)
    if is_datetime64_dtype(column) or (as_typed and name not in _ALWAYS_TEXT):
        value_of = {text: _typed_value(text) for text in set(texts)}
    else:
        value_of = {text: _text_value(text) for text in set(texts)}
    return [value_of[text] for text in texts]


def _style_id(worksheet: Any, side: str, shown_as: str, wrapped: bool = False, bold: bool = False) -> int:
    cell = WriteOnlyCell(worksheet)
    style.style_body(cell, side, shown_as, wrapped, bold)
    return cell.style_id


class _Column:
    """A column's header, values and width, and a style for each kind of value."""

    def __init__(self, worksheet: Any, sheet: Sheet, name: str, decimals: int) -> None:
        column = sheet.table[name]
        self.name = name
        self.values = cell_values(name, column, sheet.as_typed)
        self.width = style.column_width(name, self.values)
        is_text = any(isinstance(value, str) for value in self.values[:_ROWS_THAT_SET_ALIGNMENT])

        self.header = WriteOnlyCell(worksheet, escaped(name))
        self.header.data_type = "s"
        style.style_header(self.header, is_text)

        text_format = "@" if name in _ALWAYS_TEXT else "General"
        self._text_style = _style_id(worksheet, "left", text_format, wrapped=name in style.WRAPPED)
        if sheet.as_typed and not is_numeric_dtype(column):
            number_format = "General"
        else:
            number_format = style.number_format(name, self.values, decimals)
        side = "left" if is_text else "right"
        self._number_style = _style_id(worksheet, side, number_format, bold=name == sheet.bold_column)
        self._date_style = _style_id(worksheet, "center", "yyyy-mm-dd")

    def _style_of(self, value: Value) -> int:
        if isinstance(value, str):
            return self._text_style
        return self._date_style if isinstance(value, date) else self._number_style

    def cells(self) -> list[str]:
        """Each row's cell as XML. Each distinct value is worded once."""
        xml_of = {value: cell_xml(value, self._style_of(value)) for value in set(self.values)}
        return [xml_of[value] for value in self.values]


def _rows(columns: list[_Column]) -> Iterator[bytes]:
    """The rows under the header, as XML."""
    letters = [get_column_letter(number) for number in range(1, len(columns) + 1)]
    wrapped = [column for column in columns if column.name in style.WRAPPED]
    for row, cells in enumerate(zip(*(column.cells() for column in columns), strict=True)):
        heights = [style.wrapped_height(str(column.values[row]), column.width) for column in wrapped]
        yield row_xml(row + 2, max(heights, default=None), letters, cells)  # the header is row 1


def _add_sheet(workbook: Workbook, sheet: Sheet, about: About) -> Iterator[bytes]:
    """Add the sheet with its header, and return its other rows."""
    worksheet: Any = workbook.create_sheet(sheet.title)
    columns = [_Column(worksheet, sheet, name, about.decimals) for name in sheet.table.columns]
    last_row = len(sheet.table) + 1
    for number, column in enumerate(columns, 1):
        letter = get_column_letter(number)
        worksheet.column_dimensions[letter].width = column.width
        worksheet.column_dimensions[letter].hidden = column.name in sheet.hidden_columns
        style.colour_changes(worksheet, column.name, f"{letter}2:{letter}{last_row + 1}")
    worksheet.freeze_panes = "A2"
    if sheet.has_filter and len(sheet.table):
        worksheet.auto_filter.ref = f"A1:{get_column_letter(len(columns))}{last_row}"
    printed = columns[: sheet.printed_columns]
    if len(printed) < len(columns):
        worksheet.print_area = f"A1:{get_column_letter(len(printed))}{last_row}"
    shown = [column for column in printed if column.name not in sheet.hidden_columns]
    set_page(worksheet, about, sum(column.width for column in shown))

    worksheet.append([column.header for column in columns])
    return _rows(columns)


def write_sheets(sheets: Sequence[Sheet], about: About, file: BinaryIO) -> None:
    workbook = Workbook(write_only=True)
    rows = [Rows(_add_sheet(workbook, sheet, about)) for sheet in sheets]
    save(workbook, about, file, rows)
