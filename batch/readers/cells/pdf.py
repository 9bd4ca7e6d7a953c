"""The text of a PDF, as lines of phrases with their places."""

import io
import logging
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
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
from batch.readers.cells.lined_up import Phrase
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


class PdfLine(NamedTuple):
    phrases: list[Phrase]
    #: How far it is from the foot of the page, and the size of its letters.
    height: float
    size: float


class PdfPage(NamedTuple):
    lines: list[PdfLine]
    #: The width of every letter of its main font, if they all have one, as a typewriter's do.
    pitch: float | None
    is_picture: bool


class _Pages(PDFPageAggregator):
    """It counts what it is given to draw, since a small file can ask for one drawing again and again."""

    def __init__(self, resources: PDFResourceManager, place: Place) -> None:
        super().__init__(resources)
        self.place = place
        self.drawing = 0
        self.letters: Counter[int] = Counter()

    def count(self, drawing: int = 0, letters: int = 0) -> None:
        self.drawing += drawing
        self.letters[self.pageno] += letters
        if self.drawing > MOST_PDF_DRAWING or self.letters[self.pageno] > MOST_LETTERS_ON_A_PAGE:
            raise too_large_a_pdf(self.place)

    def render_char(self, *args: Any, **options: Any) -> float:
        self.count(letters=1)
        return super().render_char(*args, **options)

    def handle_undefined_char(self, font: Any, cid: int) -> str:
        return _UNKNOWN_LETTER

    def paint_path(self, *_: Any, **__: Any) -> None:
        """Ruled lines are of no use, since many tables have none."""


class _Interpreter(PDFPageInterpreter):
    def execute(self, streams: Sequence[object]) -> None:
        assert isinstance(self.device, _Pages)
        self.device.count(drawing=sum(len(stream_value(each).get_data()) + _CHUNK_BYTES for each in streams))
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


def _runs(letters: list[LTChar]) -> Iterator[PdfLine]:
    """Each phrase, by the order in which letters are drawn. A long name may run under the next cell."""
    spells_spaces = any(letter.get_text().isspace() for letter in letters)
    run: PdfLine | None = None
    has_space = False
    for letter in letters:
        text = letter.get_text().translate(_LIGATURES)
        if not text.strip():
            has_space = True
            continue
        height = letter.matrix[5]
        if run:
            start, stop, so_far = run.phrases[0]
            gap = (letter.x0 - stop) / run.size
            widest = _WIDEST_SPELT_SPACE if has_space else _SPACE if spells_spaces else _WIDEST_SPACE
            if abs(height - run.height) < _SAME_LINE * run.size and -_WIDEST_SPACE < gap < widest:
                space = " " if gap > _SPACE else ""
                run.phrases[0] = Phrase(start, max(stop, letter.x1), so_far + space + text)
                has_space = False
                continue
            yield run
        run = PdfLine([Phrase(letter.x0, max(letter.x1, letter.x0 + 0.1), text)], height, letter.size)
        has_space = False
    if run:
        yield run


def _lines(letters: list[LTChar]) -> list[PdfLine]:
    lines: list[PdfLine] = []
    for run in sorted(_runs(letters), key=lambda run: -run.height):
        if not lines or lines[-1].height - run.height >= _SAME_LINE * run.size:
            lines.append(run._replace(phrases=[]))
        lines[-1].phrases.extend(run.phrases)
    for line in lines:
        # Bold type may be drawn twice, a little apart.
        phrases = sorted(line.phrases)
        line.phrases[:] = [
            phrase
            for phrase, before in zip(phrases, [None, *phrases], strict=False)
            if not before or before.text != phrase.text or phrase.start - before.start > _SPACE * line.size
        ]
    return lines


def _pitch(letters: list[LTChar]) -> float | None:
    ((font, _),) = Counter(each.fontname for each in letters).most_common(1)
    own = [each for each in letters if each.fontname == font]
    widths = {round(each.width / each.size, 2) for each in own}
    return median(each.width for each in own) if len(widths) == 1 else None


def _page(items: list[LTItem]) -> PdfPage:
    """Text that is turned, such as a watermark, is left out."""
    letters = [item for item in items if isinstance(item, LTChar)]
    letters = [each for each in letters if each.size > 0 and each.matrix[0] > 10 * abs(each.matrix[1])]
    legible = sum(each.get_text() != _UNKNOWN_LETTER for each in letters)
    if legible * 2 <= len(letters):
        return PdfPage([], None, is_picture=any(isinstance(item, LTChar | LTImage) for item in items))
    return PdfPage(_lines(letters), _pitch(letters), is_picture=False)


def read_pdf(data: bytes, file: str) -> list[PdfPage]:
    """Raises InputError if it is damaged, is past a limit, or has no text."""
    place = Place(file)
    _check_unpacked_size(data, place)
    resources = PDFResourceManager()
    device = _Pages(resources, place)
    pages = []
    with unpacking(file):
        try:
            listed = list(islice(PDFPage.get_pages(io.BytesIO(data)), MOST_PDF_PAGES + 1))
        except PDFEncryptionError:
            raise protected(file) from None
        if len(listed) > MOST_PDF_PAGES:
            raise too_large_a_pdf(place)
        for page in listed:
            _Interpreter(resources, device).process_page(page)
            pages.append(_page(list(_items(device.get_result()))))
    if not any(page.lines for page in pages):
        message = "It is a PDF with no text that can be read, such as a scan."
        raise refusal("not-a-table", place, message, "Ask for the table as Excel, CSV or TRF, or type it in.")
    return pages
