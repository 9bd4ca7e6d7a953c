"""The text of a PDF, as lines of phrases with their places."""

import io
import logging
import re
import zlib
from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import islice, pairwise, starmap
from math import inf
from statistics import median, mode
from typing import Any, NamedTuple

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTFigure, LTImage, LTItem
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import stream_value

from batch.model.findings import Place, quoted, refusal
from batch.readers import limits
from batch.readers.cells.files import protected, unpacking
from batch.readers.cells.lined_up import Phrase, Printed, touched

# In ems. Letters that are further apart have a space between them, and words are then in two cells.
_SPACE = 0.15
_WIDEST_SPACE = 0.45
#: A space that the PDF spells out may be as wide as a typewriter's.
_WIDEST_SPELT_SPACE = 0.7
#: A text that is drawn by itself goes on with the last one only if it starts where that stopped.
_WIDEST_SEAM = 0.1
_SAME_LINE = 0.3
#: The lines of a wrapped cell are so far apart, and evenly: a step that is longer by this factor ends it.
_LEAST_LEADING, _MOST_LEADING = 0.9, 1.8
_UNEVEN = 1.08
#: Neither is wrapped text. Vega's web pages put a result over an opponent, and a name over a rating.
_FIGURES = re.compile("[0-9½]+")
_NAME_OVER_RATING = re.compile(r"\D{7,}+(?<=\n)(?:.*\n)*[0-9]{3,}(?!\S)")
#: The points to a pixel at which Chrome and Edge stop shrinking a wide page. They start at 0.75.
_LEAST_SCALE = 0.5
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
    #: It was shrunk as far as a browser goes to fit a page to the paper. The rest is cut off.
    is_shrunk: bool = False


class _Device(PDFPageAggregator):
    """It counts what it is given to draw, since a small file can ask for one drawing again and again."""

    def __init__(self, place: Place) -> None:
        super().__init__(PDFResourceManager())
        self.place = place
        self.drawing = 0
        self.letters: Counter[int] = Counter()

    def render_char(self, *args: Any, **options: Any) -> float:
        self.letters[self.pageno] += 1
        if self.letters[self.pageno] > limits.MOST_LETTERS_ON_A_PAGE:
            raise limits.too_large_a_pdf(self.place)
        return super().render_char(*args, **options)

    def handle_undefined_char(self, font: Any, cid: int) -> str:
        return _UNKNOWN_LETTER

    def paint_path(self, *_: Any, **__: Any) -> None:
        """Ruled lines are of no use, since many tables have none."""


class _Interpreter(PDFPageInterpreter):
    device: _Device

    def execute(self, streams: Sequence[object]) -> None:
        self.device.drawing += sum(len(stream_value(each).get_data()) + _CHUNK_BYTES for each in streams)
        if self.device.drawing > limits.MOST_PDF_DRAWING:
            raise limits.too_large_a_pdf(self.device.place)
        super().execute(streams)


def _check_unpacked_size(data: bytes, place: Place) -> None:
    """Before the library unpacks anything whole."""
    size = len(data)
    for start in _PACKED_STREAM.finditer(data):
        unpacker = zlib.decompressobj()
        position = start.end()
        with suppress(zlib.error):
            while not unpacker.eof and position < len(data) and size <= limits.MOST_PDF_BYTES:
                size += len(unpacker.decompress(data[position : position + _CHUNK_BYTES]))
                position += _CHUNK_BYTES
    if size > limits.MOST_PDF_BYTES:
        raise limits.too_large_a_pdf(place)


def _items(container: Any) -> Iterator[LTItem]:
    for item in container:
        yield from _items(item) if isinstance(item, LTFigure) else [item]


def _runs(letters: list[LTChar]) -> list[Printed]:
    """Each phrase, in the order of drawing. A long name may run under the next cell."""
    unspelt = _SPACE if any(letter.get_text().isspace() for letter in letters) else _WIDEST_SPACE
    widest = unspelt
    runs: list[Printed] = []
    for before, letter in pairwise([letters[0], *letters]):
        own = Phrase(letter.x0, max(letter.x1, letter.x0 + 0.1), letter.get_text().translate(_LIGATURES))
        is_new_text = letter.graphicstate is not before.graphicstate  # The library copies it for each text.
        if is_new_text and unspelt == _SPACE and letter.x0 - before.x1 > _WIDEST_SEAM * letter.size:
            widest = -_WIDEST_SPACE
        if not own.text.strip():
            widest = _WIDEST_SPELT_SPACE if widest > 0 else widest
            continue
        run = runs[-1] if runs and _is_level(runs[-1], letter.matrix[5], runs[-1].size) else None
        if run and -_WIDEST_SPACE < (gap := (own.start - run.phrases[0].stop) / run.size) < widest:
            run.phrases[0] = run.phrases[0].joined(own, " " if gap > _SPACE else "")
        else:
            runs.append(Printed([own], len(runs), height=letter.matrix[5], size=letter.size))
        widest = unspelt
    return runs


def _is_level(line: Printed, height: float, size: float) -> bool:
    return abs(line.height - height) < _SAME_LINE * size


def _step(upper: Printed, lower: Printed) -> float:
    """How many ems a run is under the one drawn before it, if it could be a cell's next line."""
    step = (upper.height - lower.height) / upper.size
    is_under = upper.phrases[0].gap(lower.phrases[0]) < 0 and _LEAST_LEADING < step < _MOST_LEADING
    return step if is_under and not _FIGURES.fullmatch(upper.text + lower.text) else inf


def _stacks(runs: list[Printed]) -> Iterator[list[Printed]]:
    """The runs, with those together that are drawn one under the other, at even steps."""
    steps = [inf, *starmap(_step, pairwise(runs)), inf]
    starts = [at for at, step in enumerate(steps) if step >= _UNEVEN * min(steps[max(at - 1, 0) : at + 2])]
    return (runs[start:stop] for start, stop in pairwise(starts))


def _unwrapped(runs: list[Printed], place: Place) -> Iterator[Printed]:
    """A stack is one cell if just one line of other cells stands beside it, and leaves room for it."""
    stacks = list(_stacks(runs))
    rows = _lines(stack[0] for stack in stacks if len(stack) == 1)[::-1]
    for stack in stacks:
        top, foot = stack[0], stack[-1]
        span = (foot.height - _SAME_LINE * foot.size, top.height + _SAME_LINE * top.size)
        first, stop = (bisect_left(rows, height, key=lambda row: row.height) for height in span)
        cell = reduce(Phrase.wrapped, (run.phrases[0] for run in stack))
        if len(stack) > 1 and stop - first == 1 and not touched((row := rows[first]).phrases, cell):
            if _NAME_OVER_RATING.match("\n".join(run.text for run in stack)):
                message = f"A cell of this PDF has figures under a name: {quoted(cell.text)}."
                raise refusal(
                    "not-a-table", place, message, "Give the web page or workbook that was printed."
                )
            # A caption, too, is drawn just before the first cell of the row under it.
            starts_the_row = foot.position < row.position and _is_level(row, foot.height, foot.size)
            if not starts_the_row or stack[-2].text.endswith((",", "-")):
                stack = [row._replace(phrases=[cell])]
        yield from stack


def _lines(runs: Iterable[Printed]) -> list[Printed]:
    lines: list[Printed] = []
    for run in sorted(runs, key=lambda run: -run.height):
        if not lines or not _is_level(lines[-1], run.height, run.size):
            lines.append(run._replace(phrases=[]))
        phrases, own = lines[-1].phrases, run.phrases[0]
        # Bold type may be drawn twice, a little apart.
        if not any(phrases[at].text == own.text for at in touched(phrases, own)[:1]):
            insort(phrases, own)
    return lines


def _pitch(letters: list[LTChar]) -> float:
    font = mode(each.fontname for each in letters)
    own = [each for each in letters if each.fontname == font]
    widths = {round(each.width / each.size, 2) for each in own}
    return median(each.width for each in own) if len(widths) == 1 else 0


def _page(items: list[LTItem], place: Place) -> PdfPage:
    """Text that is turned, such as a watermark, is left out."""
    letters = [item for item in items if isinstance(item, LTChar)]
    letters = [each for each in letters if each.size > 0 and each.matrix[0] > 10 * abs(each.matrix[1])]
    legible = sum(each.get_text() != _UNKNOWN_LETTER for each in letters)
    if legible * 2 <= len(letters):
        return PdfPage([], 0, is_picture=any(isinstance(item, LTChar | LTImage) for item in items))
    is_shrunk = mode(round(each.matrix[0], 3) for each in letters) == _LEAST_SCALE
    return PdfPage(_lines(_unwrapped(_runs(letters), place)), _pitch(letters), False, is_shrunk)


def read_pdf(data: bytes, file: str) -> list[PdfPage]:
    """Raises InputError if it is damaged, is past a limit, or has no text."""
    place = Place(file)
    _check_unpacked_size(data, place)
    device = _Device(place)
    pages = []
    with unpacking(file):
        try:
            listed = list(islice(PDFPage.get_pages(io.BytesIO(data)), limits.MOST_PDF_PAGES + 1))
        except PDFEncryptionError:
            raise protected(file) from None
        if len(listed) > limits.MOST_PDF_PAGES:
            raise limits.too_large_a_pdf(place)
        for page in listed:
            _Interpreter(device.rsrcmgr, device).process_page(page)
            pages.append(_page(list(_items(device.get_result())), place))
    if not any(page.lines for page in pages):
        message = "It is a PDF with no text that can be read, such as a scan."
        raise refusal("not-a-table", place, message, "Ask for the table as Excel, CSV or TRF, or type it in.")
    return pages
