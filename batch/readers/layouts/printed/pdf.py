"""A PDF's pages as one long page, without what the printer put on each of them."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise, takewhile
from statistics import median

from batch.model.findings import Finding, Place, count, some
from batch.model.results import GAME_RESULT
from batch.readers.asking import unread
from batch.readers.cells.lined_up import Phrase, Printed, blocks_of
from batch.readers.cells.page import FEWEST_CELLS, Line, Page
from batch.readers.cells.pdf import PdfPage, read_pdf
from batch.readers.layouts.printed.read import printed_rows

#: A page's number stands in so many of its first lines, or of its last.
_MARGIN_LINES = 2
#: The rest of a wrapped cell is nearer to its row than this share of the usual distance, and so many ems.
_WRAPPED_SHARE = 0.9
_WRAPPED_EMS = 1.4


def _without_stamps(lines: list[Printed], number: int, pages: int) -> Iterator[Printed]:
    """The lines without the page's number, and the time of printing, which is not the event's date."""
    stamp = re.compile(
        rf"(?:[^\W\d]+\.?:? )?{number} ?(?:/|[^\W\d]+) ?{pages}"
        rf"|(?:page|p[aá]gina|seite|blad|sid[ae]|strona|strana) {number}"
        r"|[0-9./-]{6,10},? [0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?: [AP]M)?",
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


def _joined(upper: Printed, lower: Printed) -> list[Phrase] | None:
    """The phrases of two lines as one, if each of the lower line's lies under at most one of the other's."""
    phrases = list(upper.phrases)
    for phrase in lower.phrases:
        over = [each for each in phrases if each.gap(phrase) < 0]
        if len(over) > 1:
            return None
        for own in over:
            phrases.remove(own)
            phrase = own.joined(phrase, "" if own.text.endswith("-") else " ")
        phrases.append(phrase)
    return sorted(phrases)


def _unwrapped(lines: list[Printed]) -> list[Printed]:
    """A long name may be wrapped, so that a row takes several lines which stand closer than rows do."""
    full = [line.height for line in lines if len(line.phrases) >= FEWEST_CELLS]
    if len(full) < 3:
        return lines
    usual = median(upper - lower for upper, lower in pairwise(full))
    rows = lines[:1]
    for before, line in pairwise(lines):
        is_close = before.height - line.height < min(_WRAPPED_SHARE * usual, _WRAPPED_EMS * line.size)
        shorter = min(line, before, key=lambda each: len(each.phrases))
        are_words = len(shorter.phrases) < FEWEST_CELLS and not re.search("[0-9]", shorter.text)
        is_in_table = full[-1] - usual < line.height < full[0] + usual
        if is_close and are_words and is_in_table and (phrases := _joined(rows[-1], line)):
            rows[-1] = rows[-1]._replace(phrases=phrases)
        else:
            rows.append(line)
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


def pdf_page(data: bytes, file: str) -> tuple[Page, list[Finding]]:
    """Text that was printed as a pairing program wrote it stays text. The rest is cut into cells."""
    pages = read_pdf(data, file)
    findings = list(_about_pictures(pages, file))
    bodies = list(_bodies(pages))
    lines = list(chain.from_iterable(bodies))
    left = min((line.phrases[0].start for line in lines), default=0)
    pitch = min(page.pitch for page in pages if page.lines)
    texts = [_typed(line, max(pitch, 1), left) if pitch else line.text for line in lines]
    rows = sum(len(line.phrases) >= FEWEST_CELLS and ".." not in line.text for line in lines)
    if (pitch or rows * 2 <= len(lines)) and printed_rows("\n".join(texts)):
        return Page("", [Line(text, at, is_printed=True) for at, text in enumerate(texts)]), findings
    whole = chain.from_iterable(map(_unwrapped, bodies))
    return Page("", blocks_of(line._replace(position=at) for at, line in enumerate(whole))), findings
