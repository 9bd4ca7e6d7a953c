"""Excel's xlsx. calamine reads the values, and the sheet's XML gives what it leaves out.

That is which rows are hidden or struck out, and which formulas have no value. A far-off cell makes it
abort the process, so openpyxl reads such a sheet.
"""

import io
import posixpath
import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, CellError, SheetVisibleEnum

from batch.model.tables import Source
from batch.readers.cells.sheet import HIDDEN, STRUCK_OUT, UNCOMPUTED, PlacedCell, Sheet, cell_text
from batch.readers.limits import MOST_COLUMNS, too_wide
from batch.readers.options import column_number

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]{1,3})([0-9]+)["'][^>/]*>""")
_FORMULA = re.compile(rb"<(?:\w+:)?f[\s>/]")
_ROW = re.compile(rb"""row\s[^>]*?\br=["']([0-9]+)""")
_HIDDEN_ROW = re.compile(rb"""row\s(?=[^>]*?\bhidden=["'](?:1|true))[^>]*?\br=["']([0-9]+)""")
_CHUNK_BYTES = 1 << 22
#: The end of one chunk is searched again with the next, so that no tag is cut in two.
_OVERLAP_BYTES = 200
#: Taken for the width of a sheet whose cells do not give their places.
_USUAL_WIDTH = 50
# calamine holds a sheet's whole rectangle. It is given one of up to this area, and more for each filled cell.
_HARMLESS_AREA = 200_000
_AREA_PER_CELL = 10


class _Survey(NamedTuple):
    part: str
    is_sparse: bool
    has_formulas: bool
    hidden_rows: set[int]


def _sheet_parts(archive: ZipFile) -> Iterator[tuple[str, str]]:
    """Each sheet's name, and the member of the archive that holds it."""
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {to.get("Id"): to.attrib["Target"] for to in links if to.attrib["Type"].endswith("worksheet")}
    for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
        if link in targets:
            yield sheet.get("name", ""), posixpath.normpath(posixpath.join("xl", targets[link])).lstrip("/")


def _survey(archive: ZipFile, part: str, source: Source) -> _Survey:
    """A quick look at a sheet's XML, without parsing it."""
    cell_count = 0
    height = 0
    columns: set[bytes] = set()
    hidden_rows: set[int] = set()
    has_formulas = False
    chunk = b""
    with archive.open(part) as file:
        while more := file.read(_CHUNK_BYTES):
            chunk = chunk[-_OVERLAP_BYTES:] + more
            cells = _FILLED_CELL.findall(chunk)
            columns.update(letters for letters, _ in cells)
            if len(columns) > MOST_COLUMNS:
                raise too_wide(source.place())
            cell_count += len(cells)
            height = max([height, *map(int, {row for _, row in cells} or _ROW.findall(chunk))])
            has_formulas = has_formulas or bool(_FORMULA.search(chunk))
            hidden_rows.update(int(number) - 1 for number in _HIDDEN_ROW.findall(chunk))
    width = max((column_number(letters.decode()) + 1 for letters in columns), default=_USUAL_WIDTH)
    is_sparse = height * width > _HARMLESS_AREA + _AREA_PER_CELL * cell_count
    return _Survey(part, is_sparse, has_formulas, hidden_rows)


def _elements(archive: ZipFile, part: str) -> Iterator[tuple[int, int, Element]]:
    """Each cell with its row and column. One that does not give its place follows the one before."""
    row = -1
    for _, element in iterparse(archive.open(part)):
        if element.tag.endswith("}row"):
            row = int(element.get("r", row + 2)) - 1
            column = -1
            for cell in element:
                letters = cell.get("r", "").rstrip("0123456789")
                column = column_number(letters) if letters else column + 1
                yield row, column, cell
            element.clear()


def _uncomputed(archive: ZipFile, part: str) -> list[PlacedCell]:
    """The formulas with no stored value. Some libraries store 0 for all, and ask Excel to compute them."""
    blanks: list[PlacedCell] = []
    zeros: list[PlacedCell] = []
    is_left_to_excel = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
    for row, column, cell in _elements(archive, part):
        if cell.find("{*}f") is None:
            continue
        value = cell.findtext("{*}v")
        is_text = cell.get("t") == "inlineStr" or (cell.get("t") == "str" and value is not None)
        if value == "0":
            zeros.append((row, column, UNCOMPUTED))
        elif value or is_text:
            is_left_to_excel = False
        else:
            blanks.append((row, column, UNCOMPUTED))
    return blanks + zeros if is_left_to_excel else blanks


def _struck_styles(archive: ZipFile) -> set[str]:
    """The numbers of the cell styles whose font is struck out."""
    if "xl/styles.xml" not in archive.namelist() or b"strike" not in (xml := archive.read("xl/styles.xml")):
        return set()
    styles = fromstring(xml)
    fonts = {
        str(number)
        for number, font in enumerate(styles.iterfind("{*}fonts/{*}font"))
        if any(strike.get("val") not in ("0", "false") for strike in font.iterfind("{*}strike"))
    }
    cell_styles = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(number) for number, style in cell_styles if style.get("fontId") in fonts}


def _sparse_cells(data: bytes, name: str) -> Iterator[PlacedCell]:
    """A sheet's cells through openpyxl, which is slow, but holds only one row at a time."""
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):
        sheet = load_workbook(io.BytesIO(data), read_only=True, data_only=True)[name]
        sheet.reset_dimensions()
        for row, values in enumerate(sheet.iter_rows(values_only=True)):
            yield from ((row, at, cell_text(value)) for at, value in enumerate(values) if value is not None)


def _rows(workbook: CalamineWorkbook, name: str, uncomputed: list[PlacedCell]) -> list[list[str]]:
    stored = workbook.get_sheet_by_name(name, load_merged_cells=False)
    values = stored.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [[cell.value if type(cell) is CellError else cell_text(cell) for cell in row] for row in values]
    for row, column, text in uncomputed:
        rows.extend([] for _ in range(row + 1 - len(rows)))
        rows[row].extend([""] * (column + 1 - len(rows[row])))
        rows[row][column] = text
    return rows


def read_xlsx(data: bytes, archive: ZipFile, file: str) -> Iterator[Sheet]:
    surveys = {name: _survey(archive, part, Source(file, name)) for name, part in _sheet_parts(archive)}
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    shown = {sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible}
    struck = _struck_styles(archive)
    for name, survey in surveys.items():
        uncomputed = _uncomputed(archive, survey.part) if survey.has_formulas else []
        if survey.is_sparse:
            sheet = Sheet.of_cells(Source(file, name), [*_sparse_cells(data, name), *uncomputed])
        else:
            sheet = Sheet.of_rows(Source(file, name), _rows(workbook, name, uncomputed))
        sheet.is_hidden = name not in shown
        if struck:
            cells = _elements(archive, survey.part)
            sheet.signs = {row: STRUCK_OUT for row, _, cell in cells if len(cell) and cell.get("s") in struck}
        sheet.signs |= dict.fromkeys(survey.hidden_rows, HIDDEN)
        yield sheet
