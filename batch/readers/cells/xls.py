"""Excel's older xls, through xlrd, which unlike calamine tells which rows are hidden or struck out."""

import io
from collections.abc import Iterator

import xlrd

from batch.model.tables import Source
from batch.readers.cells.sheet import HIDDEN, STRUCK_OUT, Sheet, cell_text

#: Excel counts days from 1900. A number this large is no date, whatever its cell's format says.
_TOO_MANY_DAYS = 2_000_000


def _text(cell: xlrd.sheet.Cell, datemode: int) -> str:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code.get(cell.value, "#N/A"))
    if cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value < _TOO_MANY_DAYS:
        when = xlrd.xldate_as_datetime(cell.value, datemode)
        return cell_text(when.time() if cell.value < 1 else when)
    return cell_text(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)


def read_xls(data: bytes, file: str) -> Iterator[Sheet]:
    book = xlrd.open_workbook(
        file_contents=data, ragged_rows=True, formatting_info=True, logfile=io.StringIO()
    )
    fonts = {number for number, font in enumerate(book.font_list) if font.struck_out}
    struck = {style.xf_index for style in book.xf_list if style.font_index in fonts}
    for stored in book.sheets():
        rows = []
        signs = {}
        for number, cells in enumerate(stored.get_rows()):
            while cells and cells[-1].value == "":
                cells.pop()  # it has only a format
            rows.append([_text(cell, book.datemode) for cell in cells])
            if any(cell.value != "" and cell.xf_index in struck for cell in cells):
                signs[number] = STRUCK_OUT
        sheet = Sheet.of_rows(Source(file, stored.name), rows)
        sheet.is_hidden = bool(stored.visibility)
        sheet.signs = signs | {number: HIDDEN for number, row in stored.rowinfo_map.items() if row.hidden}
        yield sheet
