"""Excel's xlsx. calamine reads the values, after a look at each sheet's XML for what it would get wrong:

it gives blanks for error values and uncomputed formulas, and one far-off cell makes it abort the process.
"""

import io
import posixpath
import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

from batch.model.tables import Source
from batch.readers.cells.sheet import HIDDEN, STRUCK_OUT, UNCOMPUTED, PlacedCell, Sheet, cell_text
from batch.readers.limits import MOST_COLUMNS, too_wide

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]{1,3})([0-9]+)["'][^>/]*>""")
_FORMULA_OR_ERROR = re.compile(rb"""<(?:\w+:)?f[\s>/]| t=["']e["']""")
_ROW = re.compile(rb"""row\s[^>]*?\br=["']([0-9]+)""")
_HIDDEN_ROW = re.compile(rb"""<(?:\w+:)?row\s(?=[^>]*?\bhidden=["'](?:1|true))[^>]*?\br=["']([0-9]+)""")
_STYLES = "xl/styles.xml"

_CHUNK_BYTES = 1 << 22
#: The end of one chunk is searched again with the next, so that no tag is cut in two.
_OVERLAP_BYTES = 200
#: Taken for the width of a sheet whose cells do not give their places.
_USUAL_WIDTH = 50
# calamine holds a sheet's whole rectangle. It is given one of up to this area, and more for each filled cell.
_HARMLESS_AREA = 200_000
_AREA_PER_CELL = 10


class _Survey(NamedTuple):
    is_sparse: bool
    has_formulas_or_errors: bool
    hidden_rows: set[int]


def _column_number(letters: str) -> int:
    """The position, counted from 0, of the column with these letters."""
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def _sheet_parts(archive: ZipFile) -> dict[str, str]:
    """For each sheet's name, the member of the archive that holds it."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {
        link.get("Id"): link.get("Target", "") for link in links if link.get("Type", "").endswith("worksheet")
    }
    parts = {}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
        if link in targets:
            parts[sheet.get("name", "")] = posixpath.normpath(posixpath.join("xl", targets[link])).lstrip("/")
    return parts


def _survey(archive: ZipFile, part: str, source: Source) -> _Survey:
    """A quick look at a sheet's XML, without parsing it."""
    columns: set[bytes] = set()
    cell_count = 0
    height = 0
    has_formulas_or_errors = False
    hidden_rows: set[int] = set()
    overlap = b""
    with archive.open(part) as file:
        while chunk := file.read(_CHUNK_BYTES):
            chunk = overlap + chunk
            cells = _FILLED_CELL.findall(chunk)
            columns.update(letters for letters, _ in cells)
            if len(columns) > MOST_COLUMNS:
                raise too_wide(source.place())
            rows = {row for _, row in cells} or _ROW.findall(chunk)
            cell_count += len(cells)
            height = max([height, *map(int, rows)])
            has_formulas_or_errors = has_formulas_or_errors or bool(_FORMULA_OR_ERROR.search(chunk))
            if b"hidden=" in chunk:
                hidden_rows.update(int(number) - 1 for number in _HIDDEN_ROW.findall(chunk))
            overlap = chunk[-_OVERLAP_BYTES:]
    width = max((_column_number(letters.decode()) + 1 for letters in columns), default=_USUAL_WIDTH)
    is_sparse = height * width > _HARMLESS_AREA + _AREA_PER_CELL * cell_count
    return _Survey(is_sparse, has_formulas_or_errors, hidden_rows)


def _cell_elements(archive: ZipFile, part: str) -> Iterator[tuple[int, int, ElementTree.Element]]:
    """Each cell with its row and column. One that does not give its place follows the one before."""
    row = -1
    with archive.open(part) as file:
        for _, element in ElementTree.iterparse(file):
            if not element.tag.endswith("}row"):
                continue
            row = int(element.attrib["r"]) - 1 if "r" in element.attrib else row + 1
            column = -1
            for cell in element:
                letters = cell.get("r", "").rstrip("0123456789")
                column = _column_number(letters) if letters else column + 1
                yield row, column, cell
            element.clear()


def _cells_without_values(archive: ZipFile, part: str, computes_on_opening: bool) -> list[PlacedCell]:
    """The cells that hold an error, or a formula with no stored value."""
    faulty = []
    zeros = []
    any_was_computed = False
    for row, column, cell in _cell_elements(archive, part):
        value = cell.findtext("{*}v")
        kind = cell.get("t")
        if kind == "e":
            faulty.append((row, column, value or "#N/A"))
        elif cell.find("{*}f") is not None:
            is_text = kind == "inlineStr" or (kind == "str" and value is not None)
            if not value and not is_text:
                faulty.append((row, column, UNCOMPUTED))
            elif value == "0":
                zeros.append((row, column, UNCOMPUTED))
            else:
                any_was_computed = True
    # Some libraries store 0 for every formula, and ask Excel to compute them all on opening.
    if computes_on_opening and not any_was_computed:
        return faulty + zeros
    return faulty


def _struck_styles(archive: ZipFile) -> set[str]:
    """The numbers of the cell styles whose font is struck out."""
    if _STYLES not in archive.namelist():
        return set()
    xml = archive.read(_STYLES)
    if b"strike" not in xml:
        return set()
    styles = ElementTree.fromstring(xml)
    struck_fonts = set()
    for number, font in enumerate(styles.iterfind("{*}fonts/{*}font")):
        strike = font.find("{*}strike")
        if strike is not None and strike.get("val") not in ("0", "false"):
            struck_fonts.add(str(number))
    cell_styles = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(number) for number, style in cell_styles if style.get("fontId") in struck_fonts}


def _struck_rows(archive: ZipFile, part: str, styles: set[str]) -> set[int]:
    if not styles:
        return set()
    return {row for row, _, cell in _cell_elements(archive, part) if len(cell) and cell.get("s") in styles}


def _sparse_cells(data: bytes, name: str) -> Iterator[PlacedCell]:
    """A sheet's cells through openpyxl, which is slow, but holds only one row at a time."""
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):
        sheet = load_workbook(io.BytesIO(data), read_only=True, data_only=True)[name]
        sheet.reset_dimensions()
        for row, values in enumerate(sheet.iter_rows(values_only=True)):
            for column, value in enumerate(values):
                if value is not None:
                    yield row, column, cell_text(value)


def _put_cells(rows: list[list[str]], cells: list[PlacedCell]) -> None:
    """Write the cells into the rows, which grow as need be."""
    for row, column, text in cells:
        rows.extend([] for _ in range(row + 1 - len(rows)))
        rows[row].extend([""] * (column + 1 - len(rows[row])))
        rows[row][column] = text


def read_xlsx(data: bytes, archive: ZipFile, file: str) -> Iterator[Sheet]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    computes_on_opening = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
    parts = _sheet_parts(archive)
    surveys = {name: _survey(archive, part, Source(file, name)) for name, part in parts.items()}
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    struck_styles = _struck_styles(archive)
    shown = {sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible}
    for name, survey in surveys.items():
        source = Source(file, name)
        faulty = []
        if survey.has_formulas_or_errors:
            faulty = _cells_without_values(archive, parts[name], computes_on_opening)
        if survey.is_sparse:
            sheet = Sheet.of_cells(source, [*_sparse_cells(data, name), *faulty])
        else:
            values = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
            rows = [list(map(cell_text, row)) for row in values]
            _put_cells(rows, faulty)
            sheet = Sheet.of_rows(source, rows)
        sheet.is_hidden = name not in shown
        sheet.signs = dict.fromkeys(_struck_rows(archive, parts[name], struck_styles), STRUCK_OUT)
        sheet.signs |= dict.fromkeys(survey.hidden_rows, HIDDEN)
        yield sheet
