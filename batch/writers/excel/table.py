"""A table on a sheet: a frozen header, and ruled rows of real numbers and dates."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

from openpyxl.cell import WriteOnlyCell
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter

from batch.writers.excel.cells import Value, cell_xml, escaped, row_xml

# Widths are in characters, and heights in points.
CELL_MARGIN = 3
FILTER_BUTTON = 4
TALLEST_ROW = 400  # Excel allows 409
TEXT_SIZE = 11
_LINE_HEIGHT = 15

_RULED = Border(bottom=Side("hair", color="B0B0B0"))
_NAVY = PatternFill("solid", fgColor="24425E")
#: Gains are green and losses red. A colour in a number format would differ in LibreOffice and Excel.
_SIGN_COLOURS = {"greaterThan": "17692F", "lessThan": "B3261E"}


class Column(NamedTuple):
    name: str
    values: list[Value]
    width: int
    #: It stands on the left, and so do any numbers in it.
    is_text: bool
    #: Numbers that are shown with a plus are coloured too.
    number_format: str
    is_bold: bool = False
    text_format: str = "General"
    is_wrapped: bool = False


def style_id(worksheet: Any, alignment: Alignment, font: Font, **others: object) -> int:
    """The number by which a cell's XML names a style."""
    cell = WriteOnlyCell(worksheet)
    for name, value in {"alignment": alignment, "font": font, **others}.items():
        setattr(cell, name, value)
    return cell.style_id


def _header_cell(worksheet: Any, column: Column, number_side: str) -> str:
    alignment = Alignment("left", indent=1) if column.is_text else Alignment(number_side)
    font = Font("Calibri", TEXT_SIZE, bold=True, color="FFFFFF")
    return cell_xml(escaped(column.name), style_id(worksheet, alignment, font, fill=_NAVY))


def _body_styles(worksheet: Any, column: Column) -> dict[type, int]:
    """The style of each type of value."""

    def style(side: str, shown_as: str, is_wrapped: bool = False) -> int:
        alignment = Alignment(side, "top", wrap_text=is_wrapped, indent=1 if side == "left" else 0)
        font = Font("Calibri", TEXT_SIZE, bold=column.is_bold)
        return style_id(worksheet, alignment, font, border=_RULED, number_format=shown_as)

    of_numbers = style("left" if column.is_text else "right", column.number_format)
    of_texts = style("left", column.text_format, column.is_wrapped)
    return defaultdict(lambda: of_numbers, {str: of_texts, date: style("center", "yyyy-mm-dd")})


def _body_cells(values: list[Value], styles: dict[type, int]) -> list[str]:
    """Each distinct value is worded once."""
    xml_of = {value: cell_xml(value, styles[type(value)]) for value in set(values)}
    return [xml_of[value] for value in values]


def _wrapped_height(column: Column, row: int) -> int:
    """Not every program fits a row to its wrapped text."""
    lines = len(str(column.values[row])) // (column.width - FILTER_BUTTON) + 1
    return min(lines * _LINE_HEIGHT, TALLEST_ROW)


def add_table(
    worksheet: Any, columns: Sequence[Column], header_row: int, number_side: str
) -> Iterator[bytes]:
    """Set up the sheet's columns, and return its rows as XML. The numbers' headers stand on `number_side`."""
    letters = [get_column_letter(number) for number in range(1, len(columns) + 1)]
    first_row = header_row + 1
    worksheet.freeze_panes = f"A{first_row}"
    for letter, column in zip(letters, columns, strict=True):
        worksheet.column_dimensions[letter].width = column.width
        if not column.number_format.startswith("+"):
            continue
        cells = f"{letter}{first_row}:{letter}{first_row + len(column.values)}"
        for operator, colour in _SIGN_COLOURS.items():
            rule = CellIsRule(operator, ["0"], font=Font(color=colour))  # type: ignore[no-untyped-call]
            worksheet.conditional_formatting.add(cells, rule)
    # The styles must be there before the workbook is saved. Only then are the rows made.
    header = [_header_cell(worksheet, column, number_side) for column in columns]
    styles = [_body_styles(worksheet, column) for column in columns]
    wrapped = [column for column in columns if column.is_wrapped]

    def rows() -> Iterator[bytes]:
        yield row_xml(header_row, None, letters, header)
        body = map(_body_cells, (column.values for column in columns), styles)
        for row, cells in enumerate(zip(*body, strict=True)):
            height = max([_wrapped_height(column, row) for column in wrapped], default=None)
            yield row_xml(first_row + row, height, letters, cells)

    return rows()
