"""A web page's lines and tables, through lxml. Nothing that the page refers to is loaded."""

import re
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

from lxml import etree

from batch.model.findings import Place
from batch.model.names import clean
from batch.model.results import GAME_RESULT
from batch.readers.cells import vega
from batch.readers.cells.html_table import OpenTable
from batch.readers.cells.markdown import split_front_matter, with_markdown
from batch.readers.cells.page import Block, Line, Page, Table
from batch.readers.limits import MOST_NESTING, too_deep

# The marks that an element has beside its tag. A tip is a hidden part of a line, such as a sort key.
_GONE, _HIDDEN, _TIP = ":gone", ":hidden", ":tip"
_UNSEEN = frozenset((_GONE, *"script style template select textarea svg xml".split()))
_STRUCK_OUT = frozenset(("s", "del", "strike"))
_HEADINGS = frozenset("h1 h2 h3 h4 h5 h6 caption summary legend".split())
_ENDS_A_LINE = _HEADINGS | frozenset(
    "p div br hr li ul ol dl dt dd pre table tr td th section article header footer nav main aside "
    "blockquote center form details figure figcaption title body".split()
)
_WITHIN_A_LINE = frozenset("span a b i em strong small sup sub abbr font label time data button".split())
#: A result may be a picture, or stand in the field of a form.
_SHOWS = {"img": "alt", "input": "value"}
#: The classes with which blogs mark the day on which a post was written.
_POST_DATES = "entry-date entry-meta post-date post-meta posted-on date-header wp-block-post-date".split()
#: The classes with which the usual style sheets hide a sort key, a tip or words for a screen reader.
_HIDDEN_CLASSES = "sr-only visually-hidden visuallyhidden screen-reader-text sortkey tooltiptext".split()
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
#: Comments, and the rules that hold only on paper or on some screens.
_NOT_ALWAYS = re.compile(r"/\*[^*]*\*/|@media[^{}]*\{(?:[^{}]*+\{[^{}]*+\})*+")
_FOOTNOTE = re.compile(r"\s*[\[(]?[0-9*†]{1,2}[\])]?\s*")
#: The parser is fed in pieces, so that a refusal need not wait for the end of the page.
_PIECE_BYTES = 1 << 16


def _hidden_classes(text: str) -> set[str]:
    """The usual ones, and those that the page's own style sheets hide wherever they stand."""
    rules = _NOT_ALWAYS.sub("", "".join(re.findall(r"(?i)<style\b[^<>]*>([^<]*)", text))).split("}")
    selectors = ",".join(rule.partition("{")[0] for rule in rules if _HIDING_STYLE.search(rule))
    return {*_HIDDEN_CLASSES, *re.findall(r"(?:^|,)\s*\w*\.([\w-]+)\s*(?=,|$)", selectors)}


class _Collector:
    """Takes the parser's events. A tree would not do, since pages leave their cells and tables open."""

    def __init__(self, text: str, place: Place) -> None:
        self.place = place
        self.hidden_classes = _hidden_classes(text)
        self.is_fragment = not re.search(r"(?i)<(?:html|body)\b", text)
        self.title = ""
        #: For each open element, the tags and marks that hold for its text.
        self.marks: list[set[str]] = [set()]
        #: The first is the page itself, which so takes any rows that stand in no table.
        self.tables = [OpenTable()]
        self.pieces: list[str] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self.marks) > MOST_NESTING:
            raise too_deep(self.place)
        if tag == "br" and "pre" in self.marks[-1]:
            self.pieces.append("\n")
        elif tag in _ENDS_A_LINE:
            self._end_line()
        self.marks.append(self._marks(tag, attributes))
        if self.marks[-1] & _UNSEEN:
            return
        if tag == "table":
            self.tables.append(OpenTable())
        self.tables[-1].start(tag, attributes)
        if tag in _SHOWS and GAME_RESULT.fullmatch(shown := attributes.get(_SHOWS[tag], "")):
            self.data(shown)
        elif self.marks[-1] & vega.BOXES:
            self.data("")  # an empty box counts too

    def end(self, tag: str) -> None:
        if tag in _ENDS_A_LINE and tag != "br":
            self._end_line()
        if len(self.marks) > 1 and not self.marks.pop() & _UNSEEN:
            self.tables[-1].end(tag)
            if tag == "table" and len(self.tables) > 1:
                blocks = self.tables.pop().finished()
                self.tables[-1].blocks.extend(blocks)

    def data(self, text: str) -> None:
        marks = self.marks[-1]
        cell = self.tables[-1].cell
        # A raised figure after a word is a footnote. After anything else it may be the top of a half.
        follows_word = "sup" in marks and "".join(self.pieces[-1:]).rstrip()[-2:].isalpha()
        if marks & _UNSEEN or (follows_word and _FOOTNOTE.fullmatch(text)):
            return
        if cell and marks & {_HIDDEN, _TIP} and GAME_RESULT.fullmatch(text.strip()):
            cell.hidden_result = text.strip()
        if _TIP in marks and (cell or not GAME_RESULT.search(text)):
            return
        self.pieces.append(text)
        if cell:
            cell.is_struck_out |= bool(marks & _STRUCK_OUT and text.strip())
            for box in marks & vega.BOXES:
                cell.boxes.setdefault(box, []).append(text)

    def close(self) -> list[Block]:
        self._end_line()
        blocks: list[Block] = []
        for table in reversed(self.tables):
            table.blocks.extend(blocks)
            blocks = table.finished()
        return blocks

    def _marks(self, tag: str, attributes: Mapping[str, str]) -> set[str]:
        """An element has those of the one around it, but a table and a cell start afresh."""
        starts_afresh = tag in ("table", "td", "th")
        marks = {tag} | (self.marks[-1] & (_UNSEEN | _STRUCK_OUT) if starts_afresh else self.marks[-1])
        if _TIP in marks and tag not in _WITHIN_A_LINE:
            marks = marks - {_TIP} | {_HIDDEN}
        if not attributes:
            return marks
        table = self.tables[-1]
        classes = attributes.get("class", "").split()
        has_hiding_style = _HIDING_STYLE.search(attributes.get("style", ""))
        is_pop_up = tag == "div" and has_hiding_style and table.cell and len(table.rows[-1]) > 1
        if is_pop_up or (not table.cell and any(name in _POST_DATES for name in classes)):
            marks.add(_GONE)
        hides = has_hiding_style or "hidden" in attributes or self.hidden_classes.intersection(classes)
        if hides and not starts_afresh:
            marks.add(_TIP if tag in _WITHIN_A_LINE else _HIDDEN)
        return marks - vega.BOXES | {box} if (box := vega.box_kind(classes)) else marks

    def _end_line(self) -> None:
        text = "".join(self.pieces)
        self.pieces.clear()
        if not text.strip():
            return
        marks = self.marks[-1]
        table = self.tables[-1]
        heading = max(marks & _HEADINGS, default="")
        if "title" in marks:
            self.title = self.title or clean(text)
        elif "pre" in marks:
            table.blocks.extend(Line(line, is_printed=True) for line in text.split("\n"))
        elif self.is_fragment and len(self.tables) == 1 and not table.rows and not heading:
            table.blocks.extend(Line(clean(line)) for line in text.split("\n"))
        elif text := clean(text):
            table.blocks.append(Line(text, heading=heading, is_hidden=_HIDDEN in marks))


def _numbered(blocks: list[Block]) -> Iterator[Block]:
    """The blocks with their lines and rows counted from the top, as if the page were pasted into a sheet."""
    positions = count()
    for block in blocks:
        if isinstance(block, Table):
            yield Table([row._replace(position=next(positions)) for row in block.rows])
        else:
            yield block._replace(position=next(positions))


def read_html(text: str, file: str) -> Page:
    """A whole page or a fragment, well formed or not. A fragment may have Markdown around it."""
    title, body = split_front_matter(text)
    # Older parsers stop at the end of the first page, where several were pasted together.
    data = re.sub(r"(?i)</(?:html|body)\s*>", "", body).encode("utf-8", "replace") + b"\n<p>"
    # The stubs of lxml want a target of their own protocol, which does not exist when the program runs.
    collector: Any = _Collector(body, Place(file))
    parser = etree.HTMLParser(target=collector, encoding="utf-8", no_network=True, huge_tree=True)
    for start in range(0, len(data), _PIECE_BYTES):
        parser.feed(data[start : start + _PIECE_BYTES])
    blocks = with_markdown(parser.close()) if collector.is_fragment else parser.close()
    return Page(title or collector.title, list(_numbered(blocks)))
