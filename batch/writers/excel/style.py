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
_FORMATS = {"expected": "0.00", "score": "0.0", "bonus": "0.00", "rd": "0.0", "volatility": "0.0000"}
_FORMATS |= dict.fromkeys(_SIGNED, "+0.0;-0.0;0.0")
_RATINGS = ("rating", "old_rating", "new_rating", "peak", "k")
_RULED = Border(bottom=Side("hair", color="B0B0B0"))
_GREEN, _RED = "17692F", "B3261E"
_LINE_HEIGHT, _PORTRAIT_WIDTH = 15, 130


def _kind(name: str) -> str:
    return name.removeprefix("white_").removeprefix("black_")


def number_format(name: str, values: list[Any], decimals: int) -> str:
    if _kind(name) not in _RATINGS:
        return _FORMATS.get(_kind(name), "General")
    whole = all(not isinstance(value, float) or value.is_integer() for value in values[:2000])
    return "0" if whole else "0." + "0" * (decimals or 1)


def _length(value: Any) -> int:
    if isinstance(value, str):
        return len(value)
    return 0 if value is None else 10 if isinstance(value, date) else len(f"{value:.0f}") + 3


def column_width(name: str, values: list[Any]) -> int:
    """With room in the header for the filter's button."""
    widest = max(map(_length, values[:: len(values) // 5000 + 1]), default=0)
    return min(max(widest + 3, len(name) + 4), WRAPPED.get(name, 50))


def row_height(texts: list[tuple[str, int]]) -> int:
    """For texts with their columns' widths. Not every program fits a row to its wrapped text."""
    return min(400, _LINE_HEIGHT * max(len(text) // (width - 4) + 1 for text, width in texts))


def style_header(cell: Any, is_text: bool) -> None:
    cell.font = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
    cell.fill = PatternFill("solid", fgColor="24425E")
    cell.alignment = Alignment("left", indent=1) if is_text else Alignment("center")


def style_body(cell: Any, side: str, shown_as: str, wrapped: bool = False, bold: bool = False) -> None:
    cell.border, cell.number_format = _RULED, shown_as
    cell.alignment = Alignment(side, "top", wrap_text=wrapped, indent=int(side != "center"))
    cell.font = Font(name="Calibri", size=11, bold=bold)


def colour_changes(sheet: Any, name: str, cells: str) -> None:
    """By rule, since a colour in a number format is another one in LibreOffice than in Excel."""
    for operator, colour in (("greaterThan", _GREEN), ("lessThan", _RED)) if _kind(name) in _SIGNED else ():
        rule = CellIsRule(operator, ["0"], font=Font(color=colour))  # type: ignore[no-untyped-call]
        sheet.conditional_formatting.add(cells, rule)


def set_page(sheet: Any, about: About, width: int) -> None:
    sheet.page_setup.orientation = "landscape" if width > _PORTRAIT_WIDTH else "portrait"
    sheet.page_setup.fitToHeight, sheet.print_title_rows = 0, "1:1"
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_margins.left = sheet.page_margins.right = 0.5
    # Excel allows 255 characters in each, and takes & as the start of a code.
    title, footer = (
        UNSAFE.sub(" ", text).replace("&", "&&")[:most].rstrip("&")
        for text, most in ((about.title, 120), (about.disclaimer, 200))
    )
    # The space keeps a title's first digits from being read as part of the font size.
    sheet.oddHeader.left.text, sheet.oddHeader.left.size = f" {title}", 13
    sheet.oddHeader.right.text = f"&A {iso(about.day)}"
    sheet.oddFooter.left.text, sheet.oddFooter.left.size = footer, 8
    sheet.oddFooter.right.text, sheet.oddFooter.right.size = "Page &P of &N", 8
