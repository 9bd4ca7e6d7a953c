"""Saving a workbook: the same figures give the same bytes, and a long table takes little time.

openpyxl writes all but the rows. For 50,000 players it takes 16 s over those, and this 2 s.
"""

import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from openpyxl import Workbook
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.writer.excel import ExcelWriter

from batch.report.report import About
from batch.writers.excel.cells import UNSAFE

_LONGEST_TITLE = 200
#: Excel allows 255 characters in a page's footer.
_LONGEST_FOOTER = 200
#: In place of the clock.
_FIXED_TIME = datetime(2000, 1, 1)
_NO_ROWS = re.compile(rb"<sheetData ?/>|<sheetData></sheetData>")
#: Compressing each row by itself is slow.
_BUFFER_BYTES = 1 << 16


def margin_text(text: str, longest: int) -> str:
    """Text for a header or a footer, where & starts a code."""
    return UNSAFE.sub(" ", text).replace("&", "&&")[:longest].rstrip("&")


def _fit_to_page(sheet: Any, about: About) -> None:
    """Print one page wide, with the disclaimer and the page's number at the foot."""
    sheet.page_setup.fitToHeight = 0
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_margins.left = sheet.page_margins.right = 0.5
    sheet.oddFooter.left.text = margin_text(about.disclaimer, _LONGEST_FOOTER)
    sheet.oddFooter.right.text = "Page &P of &N"
    sheet.oddFooter.left.size = sheet.oddFooter.right.size = 8


def save(workbook: Workbook, about: About, file: BinaryIO, rows: Sequence[Iterable[bytes]]) -> None:
    """The workbook's sheets have no cells. `rows` has the XML of each in turn."""
    workbook.properties.creator = "elobatch"
    workbook.properties.title = UNSAFE.sub(" ", about.title[:_LONGEST_TITLE])
    workbook.properties.created = _FIXED_TIME
    workbook.properties.modified = _FIXED_TIME
    for sheet in workbook.worksheets:
        _fit_to_page(sheet, about)
    rows_of = {f"xl/worksheets/sheet{number}.xml": each for number, each in enumerate(rows, 1)}
    # On Windows, an archive that is still being written cannot be read back.
    drafted = io.BytesIO()
    ExcelWriter(workbook, ZipFile(drafted, "w")).save()
    with ZipFile(drafted) as draft, ZipFile(file, "w") as archive:
        for name in draft.namelist():
            member = ZipInfo(name, _FIXED_TIME.timetuple()[:6])
            member.compress_type = ZIP_DEFLATED
            if name not in rows_of:
                archive.writestr(member, draft.read(name))
                continue
            before, after = _NO_ROWS.split(draft.read(name))
            with io.BufferedWriter(archive.open(member, "w"), _BUFFER_BYTES) as part:
                part.write(before + b"<sheetData>")
                part.writelines(rows_of[name])
                part.write(b"</sheetData>" + after)
