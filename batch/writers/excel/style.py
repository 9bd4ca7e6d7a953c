"""How a sheet looks, on the screen and on paper."""

import re
from datetime import date
from typing import Any

from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.properties import PageSetupProperties

from batch.model.days import iso
from batch.report.report import About

#: What a workbook cannot hold as it is: control characters, and text that looks like their escape.
UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
#: Columns of long text, and their widths.
WRAPPED = {"message": 70, "remedy": 45, "value": 90}

_SIGNED = ("change", "correction")
_RATINGS = ("rating", "old_rating", "new_rating", "peak", "k")
_NUMBER_FORMATS = {
    "expected": "0.00",
    "score": "0.0",
    "bonus": "0.00",
    "rd": "0.0",
    "volatility": "0.0000",
    **dict.fromkeys(_SIGNED, "+0.0;-0.0;0.0"),
}
_RULED = Border(bottom=Side("hair", color="B0B0B0"))
_GREEN = "17692F"
_RED = "B3261E"

# A long column is judged by a sample of its cells, for speed.
_SAMPLE_FOR_DECIMALS = 2000
_SAMPLE_FOR_WIDTH = 5000
# Widths are in characters, and heights in points.
_WIDEST_COLUMN = 50
_WIDEST_PORTRAIT_PAGE = 130
_CELL_MARGIN = 3
_FILTER_BUTTON = 4
_LINE_HEIGHT = 15
TALLEST_ROW = 400  # Excel allows 409
# Excel allows 255 characters in a page's header, and as many in its footer.
_LONGEST_HEADER = 120
_LONGEST_FOOTER = 200


def _without_side(name: str) -> str:
    return name.removeprefix("white_").removeprefix("black_")


def number_format(name: str, values: list[Any], decimals: int) -> str:
    """Excel's format for a column. Ratings show decimals only if some have any."""
    quantity = _without_side(name)
    if quantity not in _RATINGS:
        return _NUMBER_FORMATS.get(quantity, "General")
    numbers = [value for value in values[:_SAMPLE_FOR_DECIMALS] if isinstance(value, float)]
    if all(number.is_integer() for number in numbers):
        return "0"
    return "0." + "0" * max(decimals, 1)


def _length(value: str | date | float | None) -> int:
    if value is None:
        return 0
    if isinstance(value, str | date):
        return len(str(value))
    return len(f"{value:.0f}.00")


def column_width(name: str, values: list[Any]) -> int:
    sample = values[:: len(values) // _SAMPLE_FOR_WIDTH + 1]
    longest = max(map(_length, sample), default=0)
    needed = max(longest + _CELL_MARGIN, len(name) + _FILTER_BUTTON)
    return min(needed, WRAPPED.get(name, _WIDEST_COLUMN))


def wrapped_height(text: str, width: int) -> int:
    """The height that a text needs. Not every program fits a row to its wrapped text."""
    lines = len(text) // (width - _FILTER_BUTTON) + 1
    return min(lines * _LINE_HEIGHT, TALLEST_ROW)


def style_header(cell: Any, is_text: bool) -> None:
    cell.font = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
    cell.fill = PatternFill("solid", fgColor="24425E")
    cell.alignment = Alignment("left", indent=1) if is_text else Alignment("center")


def style_body(cell: Any, side: str, shown_as: str, wrapped: bool = False, bold: bool = False) -> None:
    cell.border = _RULED
    cell.number_format = shown_as
    cell.alignment = Alignment(side, "top", wrap_text=wrapped, indent=1 if side == "left" else 0)
    cell.font = Font(name="Calibri", size=11, bold=bold)


def colour_changes(sheet: Any, name: str, cells: str) -> None:
    """Make gains green and losses red. A colour in a number format would differ in LibreOffice and Excel."""
    if _without_side(name) not in _SIGNED:
        return
    for operator, colour in (("greaterThan", _GREEN), ("lessThan", _RED)):
        rule = CellIsRule(operator, ["0"], font=Font(color=colour))  # type: ignore[no-untyped-call]
        sheet.conditional_formatting.add(cells, rule)


def _margin_text(text: str, longest: int) -> str:
    """Text for a header or a footer, where & starts a code."""
    return UNSAFE.sub(" ", text).replace("&", "&&")[:longest].rstrip("&")


def _fit_to_page(sheet: Any, about: About) -> None:
    """Print one page wide, with the disclaimer and the page's number at the foot."""
    sheet.page_setup.fitToHeight = 0
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_margins.left = sheet.page_margins.right = 0.5
    sheet.oddFooter.left.text = _margin_text(about.disclaimer, _LONGEST_FOOTER)
    sheet.oddFooter.right.text = "Page &P of &N"
    sheet.oddFooter.left.size = sheet.oddFooter.right.size = 8


def set_page(sheet: Any, about: About, width: int) -> None:
    """Print a table with its header row and the run's title on every page."""
    _fit_to_page(sheet, about)
    sheet.page_setup.orientation = "landscape" if width > _WIDEST_PORTRAIT_PAGE else "portrait"
    sheet.print_title_rows = "1:1"
    # The space keeps a title's first digits from being read as part of the font size.
    sheet.oddHeader.left.text = " " + _margin_text(about.title, _LONGEST_HEADER)
    sheet.oddHeader.left.size = 13
    sheet.oddHeader.right.text = f"&A {iso(about.day)}"


def set_notice_page(sheet: Any, about: About, header_row: int) -> None:
    """Print a notice upright, with all from its title to its header row on every page."""
    _fit_to_page(sheet, about)
    sheet.page_setup.orientation = "portrait"
    sheet.page_margins.top = 0.6
    sheet.print_title_rows = f"1:{header_row}"
    sheet.print_options.horizontalCentered = True
