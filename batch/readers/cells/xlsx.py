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
from batch.readers.cells.sheet import UNCOMPUTED, Sheet, cell_text
from batch.readers.limits import MOST_COLUMNS, too_wide

_FILLED = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]{1,3})([0-9]+)["'][^>/]*>""")
_ODD = re.compile(rb"""<(?:\w+:)?f[\s>/]| t=["']e["']""")
_ROW = re.compile(rb"""row\s[^>]*?\br=["']([0-9]+)""")


class _Survey(NamedTuple):
    sparse: bool
    odd: bool


def _column_number(letters: str) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - 64
    return number - 1


def _sheet_parts(archive: ZipFile) -> dict[str, str]:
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
    columns: set[bytes] = set()
    cells, height, odd, tail = 0, 0, False, b""
    with archive.open(part) as file:
        while chunk := file.read(1 << 22):
            chunk = tail + chunk
            found = _FILLED.findall(chunk)
            columns.update(letters for letters, _ in found)
            if len(columns) > MOST_COLUMNS:
                raise too_wide(source.place())
            rows = {row for _, row in found} or _ROW.findall(chunk)
            cells, height = cells + len(found), max(height, *map(int, rows), 0)
            odd, tail = odd or bool(_ODD.search(chunk)), chunk[-200:]
    width = max((_column_number(letters.decode()) + 1 for letters in columns), default=50)
    return _Survey(height * width > 200_000 + 10 * cells, odd)


def _odd_cells(archive: ZipFile, part: str, never_computed: bool) -> dict[tuple[int, int], str]:
    """Error values and formulas with no stored value, by row and column."""
    odd, zeros, computed, row = {}, [], False, -1
    with archive.open(part) as file:
        for _, element in ElementTree.iterparse(file):
            if not element.tag.endswith("}row"):
                continue
            row, column = int(element.get("r", row + 2)) - 1, -1
            for cell in element:
                letters = cell.get("r", "").rstrip("0123456789")
                column = _column_number(letters) if letters else column + 1
                value, kind = cell.findtext("{*}v"), cell.get("t")
                if kind == "e":
                    odd[row, column] = value or "#N/A"
                elif cell.find("{*}f") is not None:
                    if kind != "inlineStr" and (value is None or (not value and kind != "str")):
                        odd[row, column] = UNCOMPUTED
                    elif value == "0":
                        zeros.append((row, column))
                    else:
                        computed = True
            element.clear()
    # Some libraries store 0 for every formula, and ask Excel to compute them all on opening.
    return odd | dict.fromkeys(zeros if never_computed and not computed else (), UNCOMPUTED)


def _streamed(data: bytes, name: str) -> Iterator[tuple[int, int, str]]:
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):
        sheet = load_workbook(io.BytesIO(data), read_only=True, data_only=True)[name]
        sheet.reset_dimensions()
        for row, values in enumerate(sheet.iter_rows(values_only=True)):
            if values:
                yield from (
                    (row, at, cell_text(value)) for at, value in enumerate(values) if value is not None
                )


def read_xlsx(data: bytes, archive: ZipFile, file: str) -> Iterator[Sheet]:
    from python_calamine import CalamineWorkbook

    never_computed = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
    parts = _sheet_parts(archive)
    surveys = {name: _survey(archive, part, Source(file, name)) for name, part in parts.items()}
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for name, survey in surveys.items():
        source = Source(file, name)
        odd = _odd_cells(archive, parts[name], never_computed) if survey.odd else {}
        patches = [(row, column, text) for (row, column), text in odd.items()]
        if survey.sparse:
            yield Sheet.of_cells(source, [*_streamed(data, name), *patches])
            continue
        values = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
        rows = [[value if isinstance(value, str) else cell_text(value) for value in row] for row in values]
        for row, column, text in patches:
            rows.extend([] for _ in range(row + 1 - len(rows)))
            rows[row].extend([""] * (column + 1 - len(rows[row])))
            rows[row][column] = text
        yield Sheet.of_rows(source, rows)
