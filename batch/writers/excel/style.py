"""How a sheet looks: its number formats, widths and colours."""

import re
from datetime import date
from typing import Any

from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side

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
_CELL_MARGIN = 3
_FILTER_BUTTON = 4
_LINE_HEIGHT = 15
TALLEST_ROW = 400  # Excel allows 409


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
