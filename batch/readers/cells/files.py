"""Opening a file: what kind it is, by its content, and its sheets or its text."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import ZipFile

import numpy as np

from batch.model.answers import Option
from batch.model.findings import InputError, Place, refusal
from batch.model.names import fold
from batch.model.tables import Source
from batch.readers.cells.sheet import CodedColumn, Sheet, cell_text
from batch.readers.limits import MOST_BYTES, MOST_COLUMNS, too_large, too_wide
from batch.readers.options import Hints

if TYPE_CHECKING:
    import pandas as pd

_EXPORT = "Ask for the crosstable as Excel, CSV or TRF. On chess-results.com, use Excel and Print."
#: Files that people send by mistake, by their first bytes.
_OTHER_KINDS = {
    "a picture": re.compile(rb"(?s)\x89PNG|\xff\xd8\xff|GIF8|II\*\0|MM\0\*|....ftyp|BM....\0\0\0\0"),
    "a picture or a recording": re.compile(rb"RIFF"),
    "a Word document": re.compile(rb"\{\\rtf"),
    "a packed archive": re.compile(rb"\x1f\x8b|Rar!|7z\xbc\xaf"),
}


@contextmanager
def opening(file: str) -> Iterator[None]:
    """Turn what the system can raise while a file is read into a refusal."""
    try:
        yield
    except FileNotFoundError:
        message = "There is no such file or folder."
        raise refusal("cannot-open", Place(file), message, "Check the path.") from None
    except OSError as fault:
        message = f"It cannot be opened: {fault.strerror or fault}."
        remedy = "Close it in other programs, and check the path."
        raise refusal("cannot-open", Place(file), message, remedy) from None
    except MemoryError:
        message = "It does not fit in this computer's memory."
        raise refusal("limit", Place(file), message, "Split it.") from None


def is_in_the_cloud(path: Path) -> bool:
    """Whether it is the stand-in, `.name.icloud`, that macOS leaves for a file it has moved to iCloud."""
    return path.name.startswith(".") and path.suffix == ".icloud"


def read_bytes(path: Path, file: str) -> bytes:
    """The file's content, unless it is over the limit, or is only iCloud's stand-in for a file."""
    if is_in_the_cloud(path):
        message = f"{path.stem[1:]} is in iCloud, and not on this computer."
        raise refusal("cannot-open", Place(file), message, "Choose Download Now for it in the Finder.")
    if path.stat().st_size > MOST_BYTES:
        raise too_large(Place(file))
    return path.read_bytes()


@contextmanager
def unpacking(file: str) -> Iterator[None]:
    """Turn what a damaged file makes its library raise into a refusal. A Rust panic is no Exception."""
    try:
        yield
    except (InputError, ImportError, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as fault:
        if "encrypted" in str(fault).lower():
            raise protected(file) from None
        message = "It is damaged, or was cut short in the download."
        raise refusal("damaged", Place(file), message, "Download or save it again.") from None


def protected(file: str) -> InputError:
    return refusal("password", Place(file), "It is protected by a password.", "Save a copy with no password.")


def check_unpacked_size(archive: ZipFile, file: str) -> None:
    if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
        raise too_large(Place(file))


def _no_table(file: str, kind: str, remedy: str = _EXPORT, *options: Option) -> InputError:
    return refusal("not-a-table", Place(file), f"It is {kind}.", remedy, options=options)


def _zip_sheets(data: bytes, file: str) -> Iterator[Sheet]:
    from batch.readers.cells.ods import read_ods
    from batch.readers.cells.xlsx import read_xlsx

    archive = ZipFile(io.BytesIO(data))
    check_unpacked_size(archive, file)
    names = archive.namelist()
    if "xl/workbook.xml" in names:
        return read_xlsx(data, archive, file)
    if "mimetype" in names and b"spreadsheet" in archive.read("mimetype"):
        if "content.xml" not in names or b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise protected(file)
        return read_ods(archive, file)
    if "xl/workbook.bin" in names or "Index/Document.iwa" in names:
        raise _no_table(file, "an xlsb or Numbers workbook", "Save it as xlsx.")
    if "word/document.xml" in names or "content.xml" in names:
        raise _no_table(file, "a document, not a workbook")
    raise _no_table(file, "a zip archive", "Unpack it, and give the files in it.")


def _ole_sheets(data: bytes, file: str) -> Iterator[Sheet]:
    """OLE is the container of xls, of Word's doc, and of an xlsx with a password."""
    from batch.readers.cells.xls import read_xls

    if "EncryptedPackage".encode("utf-16-le") in data:
        raise protected(file)
    if "WordDocument".encode("utf-16-le") in data:
        raise _no_table(file, "a Word document")
    return read_xls(data, file)


def _start(data: bytes) -> bytes:
    """As much as a web page that starts as XML needs to say what it is."""
    return data[:2000].lstrip(codecs.BOM_UTF8 + b" \t\r\n")


def is_pdf(data: bytes) -> bool:
    return _start(data).startswith(b"%PDF")


def workbook_sheets(data: bytes, file: str) -> list[Sheet] | None:
    """The sheets of a workbook, or None for what may be text. Any other kind of file is refused."""
    if read := {b"PK\x03\x04": _zip_sheets, b"\xd0\xcf\x11\xe0": _ole_sheets}.get(data[:4]):
        with unpacking(file):
            return list(read(data, file))
    for kind, first_bytes in _OTHER_KINDS.items():
        if first_bytes.match(data):
            raise _no_table(file, f"{kind}, which has no cells to read")
    start = _start(data).lower()
    if start.startswith(b"<?xml") and b"<html" not in start:
        remedy = "Open it in Excel and save it as xlsx. A federation's list is given apart from the results."
        raise _no_table(file, "XML, whatever its name says", remedy, Option("ratings"))
    return None


def frame_sheet(frame: "pd.DataFrame", file: str) -> Sheet:
    """A DataFrame as a sheet with its header in row 1."""
    import pandas as pd

    if any(name is not None for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    if frame.shape[1] > MOST_COLUMNS:
        raise too_wide(Place(file))
    columns = []
    for header, column in frame.items():
        codes, values = pd.factorize(column)
        title = "" if str(header).startswith("Unnamed: ") else cell_text(header)
        texts = [title, "", *map(cell_text, values.tolist())]
        # pandas gives a missing value the code -1, which so comes to mean the blank text.
        columns.append(CodedColumn(np.append(0, codes + 2).astype(np.int32), texts))
    return Sheet(Source(file), columns=columns)


def chosen_sheets(sheets: list[Sheet], hints: Hints) -> tuple[list[Sheet], set[str]]:
    """The sheets that the hints name, or all of a workbook that has none of them. Also the hints used."""
    wanted = {fold(name): name for name in hints.sheets}
    named = [sheet for sheet in sheets if fold(sheet.source.sheet) in wanted]
    return named or sheets, {f"sheet {wanted[fold(sheet.source.sheet)]}" for sheet in named}
