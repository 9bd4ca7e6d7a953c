"""OpenDocument sheets, streamed from their XML. calamine tells no hidden rows, and fails on far-off cells."""

import re
from collections.abc import Iterator
from itertools import product
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from batch.model.tables import Source
from batch.readers.cells.sheet import HIDDEN, STRUCK_OUT, UNCOMPUTED, PlacedCell, Sheet, cell_text
from batch.readers.limits import too_large

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_WHITE_SPACE = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
#: A cell can be declared once and repeated without end. This many would not fit in 2 GB if written out.
_MOST_REPEATED = 2_000_000


def read_ods(archive: ZipFile, file: str) -> Iterator[Sheet]:
    styles: dict[str | None, str] = {}
    cells: list[PlacedCell] = []
    signs: dict[int, str] = {}
    rows = range(0)
    repeated = 0
    for _, element in iterparse(archive.open("content.xml")):
        if element.tag == f"{_STYLE}style":
            styles[element.get(f"{_STYLE}name")] = _sign_of_style(element)
        elif element.tag == f"{_TABLE}table-row":
            rows = range(rows.stop, rows.stop + int(element.get(f"{_TABLE}number-rows-repeated", 1)))
            columns = range(0)
            for cell in element:
                width = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
                columns = range(columns.stop, columns.stop + width)
                if not (text := _value(cell)):
                    continue
                repeated += len(rows) * len(columns) - 1
                if repeated > _MOST_REPEATED:
                    raise too_large(Source(file).place())
                cells += product(rows, columns, [text])
                if element.get(f"{_TABLE}visibility", "visible") != "visible":
                    signs |= dict.fromkeys(rows, HIDDEN)
                elif styles.get(cell.get(f"{_TABLE}style-name")) == STRUCK_OUT:
                    signs |= dict.fromkeys(rows, STRUCK_OUT)
            element.clear()
        elif element.tag == f"{_TABLE}table":
            sheet = Sheet.of_cells(Source(file, element.get(f"{_TABLE}name", "")), cells)
            sheet.is_hidden = styles.get(element.get(f"{_TABLE}style-name")) == HIDDEN
            sheet.signs = signs
            yield sheet
            cells, signs, rows = [], {}, range(0)


def _sign_of_style(style: Element) -> str:
    """HIDDEN for the style of a hidden sheet, STRUCK_OUT for that of such text, and otherwise blank."""
    if any(part.get(f"{_TABLE}display") == "false" for part in style):
        return HIDDEN
    is_struck = any(part.get(f"{_STYLE}text-line-through-style", "none") != "none" for part in style)
    return STRUCK_OUT if is_struck else ""


def _value(cell: Element) -> str:
    """The cell's value, spelt as `cell_text` spells it."""
    paragraphs = list(map(_words, cell.findall(f"{_TEXT}p")))
    kind = cell.get(f"{_OFFICE}value-type")
    if "error" in cell.attrib.values():
        return "".join(paragraphs) or "#N/A"
    if kind in ("float", "percentage", "currency"):
        return cell_text(float(cell.get(f"{_OFFICE}value", "nan")))
    if kind == "date":
        return cell.get(f"{_OFFICE}date-value", "").removesuffix("T00:00:00").replace("T", " ")
    if kind == "time" and (time := re.match(r"PT(\d+)H(\d+)M", cell.get(f"{_OFFICE}time-value", ""))):
        return f"{int(time[1]):02}:{int(time[2]):02}"
    is_uncomputed = cell.get(f"{_TABLE}formula") and not kind and not paragraphs
    return UNCOMPUTED if is_uncomputed else "\n".join(paragraphs)


def _words(element: Element) -> str:
    """The text of a paragraph, in which runs of spaces, tabs and line breaks are elements too."""
    start = _WHITE_SPACE.get(element.tag, element.text or "")
    return start + "".join(_words(child) + (child.tail or "") for child in element)
