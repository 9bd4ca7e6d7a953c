"""Excel's older xls, through xlrd, which unlike calamine tells an error value from a blank."""

import io
from collections.abc import Iterator
from typing import Any

from batch.model.tables import Source
from batch.readers.cells.sheet import HIDDEN, STRUCK_OUT, Sheet, cell_text

#: Excel counts days from 1900. A number this large is no date, whatever its cell's format says.
_TOO_MANY_DAYS = 2_000_000


def read_xls(data: bytes, file: str) -> Iterator[Sheet]:
    import xlrd

    workbook = xlrd.open_workbook(
        file_contents=data, ragged_rows=True, formatting_info=True, logfile=io.StringIO()
    )

    def text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code.get(cell.value, "#N/A"))
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return str(bool(cell.value))
        if cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value < _TOO_MANY_DAYS:
            when = xlrd.xldate_as_datetime(cell.value, workbook.datemode)
            return cell_text(when.time() if cell.value < 1 else when)
        return cell_text(cell.value)

    struck_styles = {style.xf_index for style in workbook.xf_list if _is_struck(workbook, style.font_index)}
    for stored in workbook.sheets():
        cells = list(stored.get_rows())
        sheet = Sheet.of_rows(Source(file, stored.name), [_trimmed(list(map(text, row))) for row in cells])
        sheet.is_hidden = bool(stored.visibility)
        for number, row in enumerate(cells):
            if number in stored.rowinfo_map and stored.rowinfo_map[number].hidden:
                sheet.signs[number] = HIDDEN
            elif any(cell.value != "" and cell.xf_index in struck_styles for cell in row):
                sheet.signs[number] = STRUCK_OUT
        yield sheet


def _is_struck(workbook: Any, font: int) -> bool:
    return font < len(workbook.font_list) and bool(workbook.font_list[font].struck_out)


def _trimmed(row: list[str]) -> list[str]:
    """The row without the cells at its end that have only a format."""
    while row and not row[-1]:
        row.pop()
    return row
