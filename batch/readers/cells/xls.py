"""Excel's older xls, through xlrd, which unlike calamine tells an error value from a blank."""

import io
from collections.abc import Iterator
from typing import Any

from batch.model.tables import Source
from batch.readers.cells.sheet import Sheet, cell_text

#: Excel counts days from 1900. A number this large is no date, whatever its cell's format says.
_TOO_MANY_DAYS = 2_000_000


def read_xls(data: bytes, file: str) -> Iterator[Sheet]:
    import xlrd

    workbook = xlrd.open_workbook(file_contents=data, ragged_rows=True, logfile=io.StringIO())

    def text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code.get(cell.value, "#N/A"))
        if cell.ctype == xlrd.XL_CELL_BOOLEAN:
            return str(bool(cell.value))
        if cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value < _TOO_MANY_DAYS:
            when = xlrd.xldate_as_datetime(cell.value, workbook.datemode)
            return cell_text(when.time() if cell.value < 1 else when)
        return cell_text(cell.value)

    for sheet in workbook.sheets():
        yield Sheet.of_rows(Source(file, sheet.name), [list(map(text, row)) for row in sheet.get_rows()])
