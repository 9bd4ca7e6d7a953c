"""A PDF's pages as one long page, without what the printer put on each of them."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from batch.model.findings import Finding, Place, count, some
from batch.model.results import GAME_RESULT
from batch.readers.asking import unread
from batch.readers.cells.lined_up import Phrase, Printed, blocks_of
from batch.readers.cells.page import FEWEST_CELLS, Line, Page
from batch.readers.cells.pdf import PdfLine, PdfPage, read_pdf
from batch.readers.layouts.printed.read import printed_sheet

#: A page's number stands in so many of its first lines, or of its last.
_MARGIN_LINES = 2
#: A line that is nearer to a row than this share of the usual distance is the rest of a wrapped cell.
_WRAPPED = 0.9


def _text(line: PdfLine) -> str:
    return " ".join(phrase.text for phrase in line.phrases)


def _without_stamps(lines: list[PdfLine], number: int, pages: int) -> list[PdfLine]:
    """The lines without the page's number, and the time of printing, which is not the event's date."""
    stamp = re.compile(
        rf"(?:[^\W\d]+\.?:? )?{number} ?(?:/|[^\W\d]+) ?{pages}"
        rf"|(?:page|p[aá]gina|seite|blad|sid[ae]|strona|strana) {number}"
        r"|[0-9./-]{6,10},? [0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?: [AP]M)?",
        re.IGNORECASE,
    )
    if lines and re.fullmatch(rf"(?:[^\W\d]+\.?:? )?-? ?{number} ?-?", _text(lines[-1])):
        lines = lines[:-1]
    kept = []
    for position, line in enumerate(lines):
        phrases = line.phrases
        is_in_margin = position < _MARGIN_LINES or position >= len(lines) - _MARGIN_LINES
        # A draw may be written 1/2, so a row as full as its neighbours is left alone.
        neighbours = lines[max(position - 1, 0) : position] + lines[position + 1 : position + 2]
        is_row = len(phrases) >= FEWEST_CELLS and any(
            len(each.phrases) == len(phrases) for each in neighbours
        )
        if is_in_margin and len(phrases) <= FEWEST_CELLS and not is_row:
            phrases = [each for each in phrases if not stamp.fullmatch(each.text)]
        if phrases:
            kept.append(line._replace(phrases=phrases))
    return kept


def _may_be_a_game(line: PdfLine) -> bool:
    """A header that counts 1, 2, 3 is none."""
    texts = {phrase.text for phrase in line.phrases}
    has_a_score = not texts.isdisjoint(("0", "½", "0.5", "0,5", "1/2", "1")) and not {"1", "2"} <= texts
    return has_a_score or bool(GAME_RESULT.search(_text(line)))


def _shared(first: list[PdfLine], later: list[PdfLine]) -> int:
    """How many lines two pages start with alike. A game is never a heading."""
    alike = 0
    for own, other in zip(first, later, strict=False):
        if _text(own) != _text(other) or _may_be_a_game(own):
            break
        alike += 1
    return alike


def _bodies(pages: list[PdfPage]) -> Iterator[list[PdfLine]]:
    """Each page's lines, without its number and the head and foot that it has from the page before."""
    before: list[PdfLine] = []
    for number, page in enumerate(pages, 1):
        lines = _without_stamps(page.lines, number, len(pages))
        head = _shared(before, lines)
        foot = _shared(before[::-1], lines[head:][::-1])
        yield lines[head : len(lines) - foot]
        before = lines


def _joined(upper: PdfLine, lower: PdfLine) -> list[Phrase] | None:
    """The phrases of two lines as one, if each of the shorter line's lies over at most one of the other's."""
    phrases = list(upper.phrases)
    for start, stop, text in lower.phrases:
        over = [at for at, each in enumerate(phrases) if each.start < stop and start < each.stop]
        if len(over) > 1:
            return None
        if over:
            own = phrases.pop(over[0])
            space = "" if own.text.endswith("-") else " "
            start, stop, text = min(start, own.start), max(stop, own.stop), own.text + space + text
        phrases.append(Phrase(start, stop, text))
    return sorted(phrases)


def _unwrapped(lines: list[PdfLine]) -> list[PdfLine]:
    """A long name may be wrapped, so that a row takes several lines which stand closer than rows do."""
    full = [line.height for line in lines if len(line.phrases) >= FEWEST_CELLS]
    if len(full) < 3:
        return lines
    usual = median(upper - lower for upper, lower in pairwise(full))
    rows: list[PdfLine] = []
    for before, line in zip([None, *lines], lines, strict=False):
        is_close = before and before.height - line.height < min(_WRAPPED * usual, 1.4 * line.size)
        shorter = min(line, before or line, key=lambda each: len(each.phrases))
        are_words = len(shorter.phrases) < FEWEST_CELLS and not re.search("[0-9]", _text(shorter))
        is_in_table = full[-1] - usual < line.height < full[0] + usual
        if is_close and are_words and is_in_table and (phrases := _joined(rows[-1], line)):
            rows[-1] = rows[-1]._replace(phrases=phrases)
        else:
            rows.append(line)
    return rows


def _typed(line: PdfLine, pitch: float, left: float) -> str:
    """The line as a typewriter would have it."""
    text = ""
    for phrase in line.phrases:
        text = text.ljust(max(round((phrase.start - left) / pitch), len(text) + bool(text))) + phrase.text
    return text


def _about_pictures(pages: list[PdfPage], file: str) -> Iterator[Finding]:
    if numbers := [str(number) for number, page in enumerate(pages, 1) if page.is_picture]:
        message = f"No text can be read on {count(len(numbers), 'page')} ({some(numbers)}), as on a scan."
        facts = [*numbers, *map(_text, next(page.lines for page in pages if page.lines)[:3])]
        yield unread(Place(file), f"{message} Is anything there needed?", facts)


def pdf_page(data: bytes, file: str) -> tuple[Page, list[Finding]]:
    """Text that was printed as a pairing program wrote it stays text. The rest is cut into cells."""
    pages = read_pdf(data, file)
    findings = list(_about_pictures(pages, file))
    bodies = list(_bodies(pages))
    pitches = [page.pitch for page in pages if page.lines]
    lines = [line for body in bodies for line in body]
    left = min((line.phrases[0].start for line in lines), default=0)
    pitch = max(min(filter(None, pitches), default=0), 1) if all(pitches) else None
    texts = [_typed(line, pitch, left) if pitch else _text(line) for line in lines]
    has_columns = sum(
        len(line.phrases) >= FEWEST_CELLS and ".." not in _text(line) for line in lines
    ) * 2 > len(lines)
    if (pitch or not has_columns) and printed_sheet("\n".join(texts), file):
        return Page(
            "", [Line(text, position, is_printed=True) for position, text in enumerate(texts)]
        ), findings
    printed: list[Printed] = []
    for body in bodies:
        for number, line in enumerate(_unwrapped(body)):
            printed.append(Printed(line.phrases, len(printed), is_first=number == 0))
    return Page("", blocks_of(printed)), findings
