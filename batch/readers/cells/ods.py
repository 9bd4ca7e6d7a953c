"""OpenDocument sheets, streamed from their XML, since calamine gives blanks for their error values."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from batch.model.tables import Source
from batch.readers.cells.sheet import UNCOMPUTED, Sheet, cell_text
from batch.readers.limits import MOST_COLUMNS, too_large, too_wide

_TABLE, _OFFICE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{n}:1.0}}" for n in ("table", "office", "text")
)
#: A cell can be declared once and repeated without end. This many would not fit in 2 GB if written out.
_MOST_REPEATED = 2_000_000


def _words(element: Element) -> str:
    own = {"s": " " * min(int(element.get(f"{_TEXT}c", 1)), 1000), "tab": "\t", "line-break": "\n"}
    start = own.get(element.tag.removeprefix(_TEXT), element.text or "")
    return start + "".join(_words(child) + (child.tail or "") for child in element)


def _text(cell: Element) -> str:
    shown = "\n".join(_words(paragraph) for paragraph in cell.iterfind(f"{_TEXT}p"))
    kind = cell.get(f"{_OFFICE}value-type")
    if "error" in cell.attrib.values():
        return shown or "#N/A"
    if kind in ("float", "percentage", "currency"):
        return cell_text(float(cell.get(f"{_OFFICE}value", "nan")))
    if kind == "date":
        return cell.get(f"{_OFFICE}date-value", "").removesuffix("T00:00:00").replace("T", " ")
    if kind == "time" and (found := re.match(r"PT(\d+)H(\d+)M", cell.get(f"{_OFFICE}time-value", ""))):
        return f"{int(found[1]):02}:{int(found[2]):02}"
    uncomputed = cell.get(f"{_TABLE}formula") and kind is None and cell.find(f"{_TEXT}p") is None
    return UNCOMPUTED if uncomputed else shown


def read_ods(archive: ZipFile, file: str) -> Iterator[Sheet]:
    cells: list[tuple[int, int, str]] = []
    row = repeated = 0
    with archive.open("content.xml") as content:
        for _, element in iterparse(content):
            if element.tag == f"{_TABLE}table":
                yield Sheet.of_cells(Source(file, element.get(f"{_TABLE}name", "")), cells)
                cells, row = [], 0
            elif element.tag == f"{_TABLE}table-row":
                down, column = int(element.get(f"{_TABLE}number-rows-repeated", 1)), 0
                for cell in element:
                    across = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
                    if text := _text(cell):
                        repeated += down * across - 1
                        if across > MOST_COLUMNS or repeated > _MOST_REPEATED:
                            raise (too_wide if across > MOST_COLUMNS else too_large)(Source(file).place())
                        cells += [(row + r, column + c, text) for r in range(down) for c in range(across)]
                    column += across
                row += down
                element.clear()
