"""Saving a workbook: the same figures give the same bytes, and a long table takes little time.

openpyxl writes all but the rows of the tables. For 50,000 players it takes 16 s over those, and this 2 s.
"""

import io
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from html import escape
from typing import BinaryIO, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from openpyxl import Workbook
from openpyxl.utils.datetime import WINDOWS_EPOCH
from openpyxl.writer.excel import ExcelWriter

from batch.report.report import About
from batch.writers.excel.style import UNSAFE

Value = str | float | date | None

_LONGEST_TITLE = 200
_LONGEST_TEXT = 32_767  # Excel's limit
#: In place of the clock.
_FIXED_TIME = datetime(2000, 1, 1)
_END_OF_ROWS = b"</sheetData>"
#: Compressing each row by itself is slow.
_BUFFER_BYTES = 1 << 16


class Rows(NamedTuple):
    """A sheet's rows that are not in the workbook, each as `row_xml` gives it."""

    xml: Iterable[bytes]
    #: The workbook's row that they stand above, or None if they come after all of those.
    above_row: int | None = None


def cell_xml(value: Value, style_id: int) -> str:
    """What follows a cell's address. Text is never a formula. A date must be later than February 1900."""
    if value is None:
        return f' s="{style_id}"/>'
    if isinstance(value, str):
        text = escape(value[:_LONGEST_TEXT], quote=False)
        return f' s="{style_id}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
    number = (value - WINDOWS_EPOCH.date()).days if isinstance(value, date) else value
    return f' s="{style_id}"><v>{number:.16g}</v></c>'


def row_xml(number: int, height: int | None, letters: Sequence[str], cells: Sequence[str]) -> bytes:
    """A row of what `cell_xml` gives."""
    size = f' ht="{height}" customHeight="1"' if height else ""
    placed = "".join([f'<c r="{letter}{number}"{cell}' for letter, cell in zip(letters, cells, strict=True)])
    return f'<row r="{number}"{size}>{placed}</row>'.encode()


def save(workbook: Workbook, about: About, file: BinaryIO, rows: Sequence[Rows]) -> None:
    """`rows` has those of each sheet in turn."""
    workbook.properties.creator = "elobatch"
    workbook.properties.title = UNSAFE.sub(" ", about.title[:_LONGEST_TITLE])
    workbook.properties.created = _FIXED_TIME
    workbook.properties.modified = _FIXED_TIME
    rows_of = {f"xl/worksheets/sheet{number}.xml": each for number, each in enumerate(rows, 1)}
    # On Windows, an archive that is still being written cannot be read back.
    drafted = io.BytesIO()
    ExcelWriter(workbook, ZipFile(drafted, "w")).save()
    with ZipFile(drafted) as draft, ZipFile(file, "w") as archive:
        for name in draft.namelist():
            member = ZipInfo(name, _FIXED_TIME.timetuple()[:6])
            member.compress_type = ZIP_DEFLATED
            xml, above_row = rows_of.get(name, Rows(()))
            mark = _END_OF_ROWS if above_row is None else f'<row r="{above_row}"'.encode()
            before, found, after = draft.read(name).partition(mark)
            with io.BufferedWriter(archive.open(member, "w"), _BUFFER_BYTES) as part:
                part.write(before)
                part.writelines(xml)
                part.write(found + after)
