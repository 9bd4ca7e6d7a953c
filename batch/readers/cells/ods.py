"""OpenDocument sheets, streamed from their XML, since calamine gives blanks for their error values."""

import re
from collections.abc import Iterator
from itertools import product
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from batch.model.tables import Source
from batch.readers.cells.sheet import HIDDEN, STRUCK_OUT, UNCOMPUTED, PlacedCell, Sheet, cell_text
from batch.readers.limits import MOST_COLUMNS, too_large, too_wide

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
#: A cell can be declared once and repeated without end. This many would not fit in 2 GB if written out.
_MOST_REPEATED = 2_000_000
#: So can a space, and more than this many in a row say nothing more.
_MOST_SPACES = 1000


def read_ods(archive: ZipFile, file: str) -> Iterator[Sheet]:
    cells: list[PlacedCell] = []
    signs: dict[int, str] = {}
    styles: dict[str | None, str] = {}
    next_row = 0
    repeated = 0
    with archive.open("content.xml") as content:
        for _, element in iterparse(content):
            if element.tag == f"{_STYLE}style":
                styles[element.get(f"{_STYLE}name")] = _sign_of_style(element)
            elif element.tag == f"{_TABLE}table":
                sheet = Sheet.of_cells(Source(file, element.get(f"{_TABLE}name", "")), cells)
                sheet.is_hidden = styles.get(element.get(f"{_TABLE}style-name")) == HIDDEN
                sheet.signs = signs
                yield sheet
                cells = []
                signs = {}
                next_row = 0
            elif element.tag == f"{_TABLE}table-row":
                height = int(element.get(f"{_TABLE}number-rows-repeated", 1))
                rows = range(next_row, next_row + height)
                for columns, text in _filled_cells(element, file):
                    repeated += len(rows) * len(columns) - 1
                    if repeated > _MOST_REPEATED:
                        raise too_large(Source(file).place())
                    cells += [(row, column, text) for row, column in product(rows, columns)]
                if cells and cells[-1][0] in rows and (sign := _sign_of_row(element, styles)):
                    signs |= dict.fromkeys(rows, sign)
                next_row += height
                element.clear()


def _sign_of_style(style: Element) -> str:
    """HIDDEN for the style of a hidden sheet, STRUCK_OUT for that of such text, and otherwise blank."""
    if any(part.get(f"{_TABLE}display") == "false" for part in style):
        return HIDDEN
    if any(part.get(f"{_STYLE}text-line-through-style", "none") != "none" for part in style):
        return STRUCK_OUT
    return ""


def _sign_of_row(row: Element, styles: dict[str | None, str]) -> str:
    if row.get(f"{_TABLE}visibility", "visible") != "visible":
        return HIDDEN
    is_struck = any(len(cell) and styles.get(cell.get(f"{_TABLE}style-name")) == STRUCK_OUT for cell in row)
    return STRUCK_OUT if is_struck else ""


def _filled_cells(row: Element, file: str) -> Iterator[tuple[range, str]]:
    """Each text of a row, with the columns over which it is repeated."""
    column = 0
    for cell in row:
        width = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
        if text := _value(cell):
            if width > MOST_COLUMNS:
                raise too_wide(Source(file).place())
            yield range(column, column + width), text
        column += width


def _value(cell: Element) -> str:
    """The cell's value, spelt as `cell_text` spells it."""
    shown = "\n".join(_words(paragraph) for paragraph in cell.iterfind(f"{_TEXT}p"))
    kind = cell.get(f"{_OFFICE}value-type")
    if "error" in cell.attrib.values():
        return shown or "#N/A"
    if kind in ("float", "percentage", "currency"):
        return cell_text(float(cell.get(f"{_OFFICE}value", "nan")))
    if kind == "date":
        return cell.get(f"{_OFFICE}date-value", "").removesuffix("T00:00:00").replace("T", " ")
    if kind == "time" and (time := re.match(r"PT(\d+)H(\d+)M", cell.get(f"{_OFFICE}time-value", ""))):
        return f"{int(time[1]):02}:{int(time[2]):02}"
    if cell.get(f"{_TABLE}formula") and kind is None and cell.find(f"{_TEXT}p") is None:
        return UNCOMPUTED
    return shown


def _words(element: Element) -> str:
    """The text of a paragraph, in which spaces, tabs and line breaks are elements too."""
    spaces = " " * min(int(element.get(f"{_TEXT}c", 1)), _MOST_SPACES)
    white_space = {"s": spaces, "tab": "\t", "line-break": "\n"}
    start = white_space.get(element.tag.removeprefix(_TEXT), element.text or "")
    return start + "".join(_words(child) + (child.tail or "") for child in element)
