"""The text of a PDF, as lines of phrases with their places."""

import io
import logging
import re
import zlib
from bisect import insort
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise
from statistics import median
from typing import Any, NamedTuple

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTFigure, LTImage, LTItem
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import stream_value

from batch.model.findings import Place, refusal
from batch.readers.cells.files import protected, unpacking
from batch.readers.cells.lined_up import Phrase, Printed
from batch.readers.limits import (
    MOST_LETTERS_ON_A_PAGE,
    MOST_PDF_BYTES,
    MOST_PDF_DRAWING,
    MOST_PDF_PAGES,
    too_large_a_pdf,
)

# In ems. Letters that are further apart have a space between them, and words are then in two cells.
_SPACE = 0.15
_WIDEST_SPACE = 0.45
#: A space that the PDF spells out may be as wide as a typewriter's.
_WIDEST_SPELT_SPACE = 0.7
_SAME_LINE = 0.3
_UNKNOWN_LETTER = "\ufffd"
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_PACKED_STREAM = re.compile(rb"stream\r?\n(?=[\x08\x18\x28\x38\x48\x58\x68\x78])")
_CHUNK_BYTES = 1 << 12

# The library reports what it mends in a damaged file, which the user can do nothing with.
logging.getLogger("pdfminer").addHandler(logging.NullHandler())


class PdfPage(NamedTuple):
    lines: list[Printed]
    #: The width of every letter of its main font, if they all have one, as a typewriter's do. Otherwise 0.
    pitch: float
    is_picture: bool


class _Device(PDFPageAggregator):
    """It counts what it is given to draw, since a small file can ask for one drawing again and again."""

    def __init__(self, place: Place) -> None:
        super().__init__(PDFResourceManager())
        self.place = place
        self.drawing = 0
        self.letters: Counter[int] = Counter()

    def render_char(self, *args: Any, **options: Any) -> float:
        self.letters[self.pageno] += 1
        if self.letters[self.pageno] > MOST_LETTERS_ON_A_PAGE:
            raise too_large_a_pdf(self.place)
        return super().render_char(*args, **options)

    def handle_undefined_char(self, font: Any, cid: int) -> str:
        return _UNKNOWN_LETTER

    def paint_path(self, *_: Any, **__: Any) -> None:
        """Ruled lines are of no use, since many tables have none."""


class _Interpreter(PDFPageInterpreter):
    device: _Device

    def execute(self, streams: Sequence[object]) -> None:
        self.device.drawing += sum(len(stream_value(each).get_data()) + _CHUNK_BYTES for each in streams)
        if self.device.drawing > MOST_PDF_DRAWING:
            raise too_large_a_pdf(self.device.place)
        super().execute(streams)


def _check_unpacked_size(data: bytes, place: Place) -> None:
    """Before the library unpacks anything whole."""
    size = len(data)
    for start in _PACKED_STREAM.finditer(data):
        unpacker = zlib.decompressobj()
        position = start.end()
        with suppress(zlib.error):
            while not unpacker.eof and position < len(data) and size <= MOST_PDF_BYTES:
                size += len(unpacker.decompress(data[position : position + _CHUNK_BYTES]))
                position += _CHUNK_BYTES
    if size > MOST_PDF_BYTES:
        raise too_large_a_pdf(place)


def _items(container: Any) -> Iterator[LTItem]:
    for item in container:
        yield from _items(item) if isinstance(item, LTFigure) else [item]


def _runs(letters: list[LTChar]) -> list[Printed]:
    """Each phrase, by the order in which letters are drawn. A long name may run under the next cell."""
    unspelt = _SPACE if any(letter.get_text().isspace() for letter in letters) else _WIDEST_SPACE
    widest = unspelt
    runs: list[Printed] = []
    for letter in letters:
        own = Phrase(letter.x0, max(letter.x1, letter.x0 + 0.1), letter.get_text().translate(_LIGATURES))
        if not own.text.strip():
            widest = _WIDEST_SPELT_SPACE
            continue
        run = runs[-1] if runs and _is_level(runs[-1], letter.matrix[5], runs[-1].size) else None
        if run and -_WIDEST_SPACE < (gap := (own.start - run.phrases[0].stop) / run.size) < widest:
            run.phrases[0] = run.phrases[0].joined(own, " " if gap > _SPACE else "")
        else:
            runs.append(Printed([own], height=letter.matrix[5], size=letter.size))
        widest = unspelt
    return runs


def _is_level(line: Printed, height: float, size: float) -> bool:
    return abs(line.height - height) < _SAME_LINE * size


def _lines(letters: list[LTChar]) -> list[Printed]:
    lines: list[Printed] = []
    for run in sorted(_runs(letters), key=lambda run: -run.height):
        if lines and _is_level(lines[-1], run.height, run.size):
            insort(lines[-1].phrases, run.phrases[0])
        else:
            lines.append(run)
    for line in lines:
        # Bold type may be drawn twice, a little apart.
        line.phrases[1:] = [
            phrase
            for before, phrase in pairwise(line.phrases)
            if before.text != phrase.text or phrase.start - before.start > _SPACE * line.size
        ]
    return lines


def _pitch(letters: list[LTChar]) -> float:
    ((font, _),) = Counter(each.fontname for each in letters).most_common(1)
    own = [each for each in letters if each.fontname == font]
    widths = {round(each.width / each.size, 2) for each in own}
    return median(each.width for each in own) if len(widths) == 1 else 0


def _page(items: list[LTItem]) -> PdfPage:
    """Text that is turned, such as a watermark, is left out."""
    letters = [item for item in items if isinstance(item, LTChar)]
    letters = [each for each in letters if each.size > 0 and each.matrix[0] > 10 * abs(each.matrix[1])]
    legible = sum(each.get_text() != _UNKNOWN_LETTER for each in letters)
    if legible * 2 <= len(letters):
        return PdfPage([], 0, is_picture=any(isinstance(item, LTChar | LTImage) for item in items))
    return PdfPage(_lines(letters), _pitch(letters), is_picture=False)


def read_pdf(data: bytes, file: str) -> list[PdfPage]:
    """Raises InputError if it is damaged, is past a limit, or has no text."""
    place = Place(file)
    _check_unpacked_size(data, place)
    device = _Device(place)
    pages = []
    with unpacking(file):
        try:
            listed = list(islice(PDFPage.get_pages(io.BytesIO(data)), MOST_PDF_PAGES + 1))
        except PDFEncryptionError:
            raise protected(file) from None
        if len(listed) > MOST_PDF_PAGES:
            raise too_large_a_pdf(place)
        for page in listed:
            _Interpreter(device.rsrcmgr, device).process_page(page)
            pages.append(_page(list(_items(device.get_result()))))
    if not any(page.lines for page in pages):
        message = "It is a PDF with no text that can be read, such as a scan."
        raise refusal("not-a-table", place, message, "Ask for the table as Excel, CSV or TRF, or type it in.")
    return pages
