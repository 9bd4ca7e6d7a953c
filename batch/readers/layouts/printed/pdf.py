"""A PDF's pages as one long page, without what the printer put on each of them."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, takewhile

from batch.model.findings import Finding, Place, count, quoted, some
from batch.model.results import GAME_RESULT
from batch.readers.asking import unread
from batch.readers.cells.lined_up import Printed, blocks_of, touched
from batch.readers.cells.page import FEWEST_CELLS, Block, Line, Page
from batch.readers.cells.pdf import PdfPage, read_pdf
from batch.readers.layouts.captions import round_in
from batch.readers.layouts.pgn import is_pgn
from batch.readers.layouts.printed.read import printed_rows
from batch.readers.layouts.trf import is_trf
from batch.readers.parsing.headers import header_key, round_header
from batch.readers.parsing.vocabulary import CROSSTABLE, GAME_LIST, RATING_LIST

#: A page's number stands in so many of its first lines, or of its last.
_MARGIN_LINES = 2
#: A wrapped line is within this share of the distance between rows, and within so many ems.
_WRAPPED = 0.9
_MOST_LEADING = 1.4
_TITLES = {**CROSSTABLE, **RATING_LIST, **GAME_LIST}
_PLAYERS = {"name", "last_name", "white", "black", "player"}


def _without_stamps(lines: list[Printed], number: int, pages: int) -> Iterator[Printed]:
    """The lines without the page's number and address, and the time of printing, which dates no event."""
    stamp = re.compile(
        rf"(?:[^\W\d]+\.?:? )?{number} ?(?:/|[^\W\d]+) ?{pages}"
        rf"|(?:page|p[aá]gina|seite|blad|sid[ae]|strona|strana) {number}"
        r"|[0-9./-]{6,10},? [0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?: [AP]M)?"
        r"|(?:https?|file|about):\S+",
        re.IGNORECASE,
    )
    if lines and re.fullmatch(rf"(?:[^\W\d]+\.?:? )?-? ?{number} ?-?", lines[-1].text):
        lines = lines[:-1]
    widths = [len(line.phrases) for line in lines]
    for at, line in enumerate(lines):
        # A draw may be written 1/2, so a row as full as a neighbour is left alone.
        is_like_neighbour = widths[max(at - 1, 0) : at + 2].count(widths[at]) > 1
        is_row = widths[at] > FEWEST_CELLS or (widths[at] == FEWEST_CELLS and is_like_neighbour)
        if is_row or _MARGIN_LINES <= at < len(lines) - _MARGIN_LINES:
            yield line
        elif phrases := [each for each in line.phrases if not stamp.fullmatch(each.text)]:
            yield line._replace(phrases=phrases)


def _may_be_a_game(line: Printed) -> bool:
    """A header that counts 1, 2, 3 is none."""
    texts = {phrase.text for phrase in line.phrases}
    has_a_score = not texts.isdisjoint(("0", "½", "0.5", "0,5", "1/2", "1")) and not {"1", "2"} <= texts
    return has_a_score or bool(GAME_RESULT.search(line.text))


def _shared(first: list[Printed], later: list[Printed]) -> int:
    """How many lines two pages start with alike. A game is never a heading."""
    pairs = zip(first, later, strict=False)
    return sum(takewhile(bool, (own.text == other.text and not _may_be_a_game(own) for own, other in pairs)))


def _bodies(pages: list[PdfPage]) -> Iterator[list[Printed]]:
    """Each page's lines, without its number and the head and foot that it has from the page before."""
    before: list[Printed] = []
    for number, page in enumerate(pages, 1):
        lines = [line._replace(page=number) for line in _without_stamps(page.lines, number, len(pages))]
        head = _shared(before, lines)
        foot = _shared(before[::-1], lines[head:][::-1])
        yield lines[head : len(lines) - foot]
        before = lines


def _hangs_on(line: Printed, rows: list[Printed]) -> bool:
    """Whether it is words alone, and clearly nearer to the last row than that is to the one before."""
    if len(rows) < 2 or len(rows[-2].phrases) < FEWEST_CELLS or re.search("[0-9]", line.text):
        return False
    furthest = min(_WRAPPED * (rows[-2].height - rows[-1].height), _MOST_LEADING * line.size)
    return 0 < rows[-1].height - line.height < furthest


def _with_rows_whole(lines: Iterable[Printed]) -> list[Printed]:
    """The rest of a few cells may be drawn after their row, or on the next page."""
    rows: list[Printed] = []
    for line in lines:
        hangs = _hangs_on(line, rows)
        cells = rows[-1].phrases if hangs or (rows and rows[-1].page != line.page) else []
        rests = {at: own for own in line.phrases for at in touched(cells, own) if own.is_in_line(cells[at])}
        # A caption stands under the first cell, or is in line with none.
        is_caption = (0 in rests and not hangs) or round_in(line.text)
        if not is_caption and len(line.phrases) == len(rests) <= len(cells) / 2:
            cells[:] = [cell.wrapped(rests[at]) if at in rests else cell for at, cell in enumerate(cells)]
        else:
            rows.append(line._replace(position=len(rows)))
    return rows


def _typed(line: Printed, pitch: float, left: float) -> str:
    """The line as a typewriter would have it."""
    text = ""
    for phrase in line.phrases:
        text = text.ljust(max(round((phrase.start - left) / pitch), len(text) + bool(text))) + phrase.text
    return text


def _about_pictures(pages: list[PdfPage], file: str) -> Iterator[Finding]:
    if numbers := [str(number) for number, page in enumerate(pages, 1) if page.is_picture]:
        message = f"No text can be read on {count(len(numbers), 'page')} ({some(numbers)}), as on a scan."
        facts = [*numbers, *(line.text for line in next(page.lines for page in pages if page.lines)[:3])]
        yield unread(Place(file), f"{message} Is anything there needed?", facts)


def _about_strips(bodies: list[list[Printed]], file: str) -> Iterator[Finding]:
    """A sheet that is wider than the paper is printed in strips, whose headers name no players."""
    for header, row, *_ in (lines for lines in bodies[1:] if len(lines) > 1):
        keys = [header_key(title.text) for title in header.phrases]
        titles = sum(key in _TITLES or bool(round_header(key) and not key.isdigit()) for key in keys)
        is_header = titles * 2 >= len(keys) and (len(keys) > 1 or len(row.phrases) == 1)
        if is_header and _PLAYERS.isdisjoint(map(_TITLES.get, keys)) and not _may_be_a_game(header):
            message = f"Page {header.page} has columns with no players beside them: {quoted(header.text)}."
            yield unread(Place(file), f"{message} Is anything there needed?", [header.text, row.text])


def _about_the_edge(page: PdfPage, file: str) -> Iterator[Finding]:
    """Where a header ends with a round, further ones may have been cut off."""
    for line in page.lines if page.is_shrunk else ():
        has_names = any(_TITLES.get(header_key(each.text)) in _PLAYERS for each in line.phrases)
        if has_names and round_header(title := line.phrases[-1].text):
            message = f"The page was too wide for the paper, and is cut off after {quoted(title)}."
            yield unread(Place(file), f"{message} Is anything beyond that needed?", [line.text])


def pdf_page(data: bytes, file: str) -> tuple[Page, list[Finding]]:
    """Text that was printed as a pairing program wrote it stays text. The rest is cut into cells."""
    pages = read_pdf(data, file)
    bodies = list(_bodies(pages))
    findings = [*_about_pictures(pages, file), *_about_strips(bodies, file), *_about_the_edge(pages[0], file)]
    lines = _with_rows_whole(chain.from_iterable(bodies))
    left = min((line.phrases[0].start for line in lines), default=0)
    pitch = min(page.pitch for page in pages if page.lines)
    texts = [_typed(line, max(pitch, 1), left) if pitch else line.text for line in lines]
    rows = sum(len(line.phrases) >= FEWEST_CELLS and ".." not in line.text for line in lines)
    text = "\n".join(texts)
    is_text = is_pgn(text) or ((pitch or rows * 2 <= len(lines)) and (is_trf(text) or printed_rows(text)))
    blocks: list[Block] = [Line(text, at, is_printed=True) for at, text in enumerate(texts)]
    return Page("", blocks if is_text else blocks_of(lines)), findings
