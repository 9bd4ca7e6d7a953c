"""A web page's lines and tables, through lxml. Nothing that the page refers to is loaded."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lxml import etree

from batch.model.findings import Place
from batch.model.names import clean
from batch.model.results import GAME_RESULT
from batch.readers.cells.html_table import Cell, table_blocks
from batch.readers.cells.markdown import split_front_matter, with_markdown
from batch.readers.cells.page import Block, Line, Page, Table
from batch.readers.cells.vega import box_kind
from batch.readers.limits import MOST_NESTING, too_deep

_UNSEEN = frozenset("script style template select textarea svg xml".split())
_LEVELS = {f"h{level}": level for level in range(1, 7)}
_HEADINGS = frozenset((*_LEVELS, "caption", "summary", "legend"))
_ENDS_A_LINE = _HEADINGS | frozenset(
    "p div br hr li ul ol dl dt dd pre table tr td th section article header footer nav main aside "
    "blockquote center form details figure figcaption title body".split()
)
_WITHIN_A_LINE = frozenset("span a b i em strong small sup sub abbr font label time data button".split())
#: A result may be a picture, or stand in the field of a form.
_SHOWS = {"img": "alt", "input": "value"}
_STRUCK_OUT = frozenset(("s", "del", "strike"))
#: The classes with which blogs mark the day on which a post was written.
_POST_DATES = frozenset(
    "entry-date entry-meta post-date post-meta posted-on date-header wp-block-post-date".split()
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
#: The classes with which the usual style sheets hide a sort key, a tip or words for a screen reader.
_HIDDEN_CLASSES = frozenset(
    "sr-only visually-hidden visuallyhidden screen-reader-text sortkey tooltiptext".split()
)
_STYLE_SHEET = re.compile(r"<style\b[^<>]*>([^<]*)", re.IGNORECASE)
#: Comments, and the rules that hold only on paper or on some screens.
_NOT_ALWAYS = re.compile(r"/\*[^*]*\*/|@media[^{}]*\{(?:[^{}]*+\{[^{}]*+\})*+")
_FOOTNOTE = re.compile(r"[\[(]?[0-9*†]{1,2}[\])]?")
_WHOLE_PAGE = re.compile(r"<(?:html|body)\b", re.IGNORECASE)
#: The parser is fed in pieces, so that a refusal need not wait for the end of the page.
_PIECE_BYTES = 1 << 16


class _Style(NamedTuple):
    """What holds for the text of an element, and of those within it."""

    is_seen: bool = True
    is_hidden: bool = False
    #: It is a hidden part of a line.
    is_tip: bool = False
    is_title: bool = False
    is_heading: bool = False
    level: int = 0
    is_printed: bool = False
    is_struck_out: bool = False
    is_raised: bool = False
    box: str = ""


@dataclass
class _OpenTable:
    rows: list[list[Cell]] = field(default_factory=list)
    #: The cell that is being read, and whether its row may get more.
    cell: Cell | None = None
    is_row_open: bool = False
    #: The first row of the open thead, tbody or tfoot.
    group_start: int = 0
    #: What stands in no cell: a caption before the rows, or what follows a table that was never closed.
    before: list[Block] = field(default_factory=list)
    after: list[Block] = field(default_factory=list)


def _span(attributes: Mapping[str, str], name: str) -> int:
    """A rowspan of 0 reaches to the end of its group of rows."""
    number = re.match(r"\s*([0-9]{1,5})(?![0-9])", attributes.get(name, ""))
    return int(number[1]) if number else 1


def _hidden_classes(text: str) -> set[str]:
    """The usual ones, and those that the page's own style sheets hide wherever they stand."""
    rules = _NOT_ALWAYS.sub("", "".join(_STYLE_SHEET.findall(text))).split("}")
    selectors = ",".join(rule.partition("{")[0] for rule in rules if _HIDDEN.search(rule))
    return {*_HIDDEN_CLASSES, *re.findall(r"(?:^|,)\s*\w*\.([\w-]+)\s*(?=,|$)", selectors)}


class _DepthGuard:
    """Takes the parser's events in a first pass, which is several times as fast as the one that reads."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self.depth = 0

    def start(self, _tag: str, _attributes: Mapping[str, str]) -> None:
        self.depth += 1
        if self.depth > MOST_NESTING:
            raise too_deep(self.place)

    def end(self, _tag: str) -> None:
        self.depth -= 1

    def close(self) -> None:
        pass


class _Collector:
    """Takes the parser's events. A row or a cell ends where the next starts, whether it is closed or not."""

    def __init__(self, may_be_markdown: bool, hidden_classes: set[str]) -> None:
        self.hidden_classes = hidden_classes
        self.may_be_markdown = may_be_markdown
        self.page = Page()
        self.styles = [_Style()]
        self.tables: list[_OpenTable] = []
        self.pieces: list[str] = []

    @property
    def cell(self) -> Cell | None:
        return self.tables[-1].cell if self.tables else None

    @property
    def blocks(self) -> list[Block]:
        """Where the next line or table belongs."""
        if self.cell:
            return self.cell.blocks
        if not self.tables:
            return self.page.blocks
        return self.tables[-1].after if self.tables[-1].rows else self.tables[-1].before

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag in _ENDS_A_LINE:
            self._break(tag)
        style = self._style(tag, attributes)
        self.styles.append(style)
        if not style.is_seen:
            return
        if style.box and self.cell:
            self.cell.boxes.setdefault(style.box, [])
        if tag in _SHOWS and GAME_RESULT.fullmatch(shown := attributes.get(_SHOWS[tag], "")):
            self.data(shown)
        if tag == "table" or (tag in ("tr", "td", "th") and not self.tables):
            self.tables.append(_OpenTable())
        if tag == "tr":
            self._end_row()
        elif tag in ("td", "th"):
            self._start_cell(Cell(_span(attributes, "colspan") or 1, _span(attributes, "rowspan")))

    def end(self, tag: str) -> None:
        if tag in _ENDS_A_LINE and tag != "br":
            self._end_line()
        style = self.styles.pop() if len(self.styles) > 1 else self.styles[0]
        if not style.is_seen or not self.tables:
            return
        if tag == "table":
            self._end_table()
        elif tag == "tr":
            self._end_row()
        elif tag in ("thead", "tbody", "tfoot"):
            self._end_group()
        elif tag in ("td", "th"):
            self.tables[-1].cell = None

    def data(self, text: str) -> None:
        style = self.styles[-1]
        if not style.is_seen or (style.is_raised and self._is_footnote(text)):
            return
        if self.cell and style.is_hidden and GAME_RESULT.fullmatch(text.strip()):
            self.cell.hidden_result = text.strip()
        if style.is_tip and (self.cell or not GAME_RESULT.search(text)):
            return
        self.pieces.append(text)
        if cell := self.cell:
            cell.is_struck_out |= style.is_struck_out and bool(text.strip())
            if style.box:
                cell.boxes.setdefault(style.box, []).append(text)

    def close(self) -> None:
        self._end_line()
        while self.tables:
            self._end_table()

    def _style(self, tag: str, attributes: Mapping[str, str]) -> _Style:
        outer = self.styles[-1]
        classes = attributes.get("class", "").split()
        has_hiding_style = bool(_HIDDEN.search(attributes.get("style", "")))
        hides = has_hiding_style or "hidden" in attributes or not self.hidden_classes.isdisjoint(classes)
        # A hidden block, table or row may be a tab of the page, but a part of a line is a tip or a sort key.
        is_tip = tag in _WITHIN_A_LINE and (hides or outer.is_tip)
        is_pop_up = tag == "div" and has_hiding_style and self.cell and len(self.tables[-1].rows[-1]) > 1
        is_day_of_post = not self.cell and not _POST_DATES.isdisjoint(classes)
        inherited_box = "" if tag in ("td", "th") else outer.box
        return _Style(
            is_seen=outer.is_seen and tag not in _UNSEEN and not is_pop_up and not is_day_of_post,
            is_hidden=tag not in ("td", "th") and (hides or outer.is_hidden),
            is_tip=is_tip,
            is_title=tag == "title",
            is_heading=tag in _HEADINGS or (outer.is_heading and tag != "table"),
            level=_LEVELS.get(tag, outer.level),
            is_printed=tag == "pre" or (outer.is_printed and tag != "table"),
            is_struck_out=outer.is_struck_out or tag in _STRUCK_OUT,
            is_raised=outer.is_raised or tag == "sup",
            box=box_kind(attributes.get("class", "")) or inherited_box,
        )

    def _is_footnote(self, raised: str) -> bool:
        """A raised figure after a word is one. After anything else it may be the top of a half."""
        follows_word = any(piece.rstrip()[-2:].isalpha() for piece in self.pieces[-1:])
        return follows_word and bool(_FOOTNOTE.fullmatch(raised.strip()))

    def _break(self, tag: str) -> None:
        if tag == "br" and self.styles[-1].is_printed:
            self.pieces.append("\n")
        else:
            self._end_line()

    def _end_line(self) -> None:
        text = "".join(self.pieces)
        self.pieces.clear()
        if not text.strip():
            return
        style = self.styles[-1]
        if style.is_title:
            self.page.title = self.page.title or clean(text)
        elif style.is_printed:
            self.blocks.extend(Line(line, is_printed=True) for line in text.split("\n"))
        elif self.may_be_markdown and not self.tables and not style.is_heading:
            self.blocks.extend(Line(clean(line)) for line in text.split("\n"))
        elif text := clean(text):
            self.blocks.append(
                Line(text, is_heading=style.is_heading, level=style.level, is_hidden=style.is_hidden)
            )

    def _start_cell(self, cell: Cell) -> None:
        table = self.tables[-1]
        if not table.is_row_open:
            table.rows.append([])
            table.is_row_open = True
        table.rows[-1].append(cell)
        table.cell = cell

    def _end_row(self) -> None:
        self.tables[-1].cell = None
        self.tables[-1].is_row_open = False

    def _end_group(self) -> None:
        """No cell reaches past its group of rows."""
        table = self.tables[-1]
        for left, row in enumerate(reversed(table.rows[table.group_start :]), 1):
            for cell in row:
                cell.rows = min(cell.rows or left, left)
        table.group_start = len(table.rows)

    def _end_table(self) -> None:
        self._end_group()
        table = self.tables.pop()
        self.blocks.extend([*table.before, *table_blocks(table.rows), *table.after])


def _numbered(blocks: list[Block]) -> Iterator[Block]:
    """The blocks with their lines and rows counted from the top, as if the page were pasted into a sheet."""
    position = 0
    for block in blocks:
        if isinstance(block, Table):
            yield Table([row._replace(position=number) for number, row in enumerate(block.rows, position)])
            position += len(block.rows)
        else:
            yield block._replace(position=position)
            position += 1


def _parse(data: bytes, target: Any) -> None:
    """The stubs of lxml want a target of their own protocol, which does not exist when the program runs."""
    parser = etree.HTMLParser(target=target, encoding="utf-8", no_network=True, huge_tree=True)
    for start in range(0, len(data), _PIECE_BYTES):
        parser.feed(data[start : start + _PIECE_BYTES])
    parser.close()


def read_html(text: str, file: str) -> Page:
    """A whole page or a fragment, well formed or not. A fragment may have Markdown around it."""
    title, body = split_front_matter(text)
    may_be_markdown = not _WHOLE_PAGE.search(body)
    # Older parsers stop at the end of the first page, where several were pasted together.
    data = re.sub(r"(?i)</(?:html|body)\s*>", "", body).encode("utf-8", "replace") + b"\n<p>"
    _parse(data, _DepthGuard(Place(file)))
    collector = _Collector(may_be_markdown, _hidden_classes(body))
    _parse(data, collector)
    page = collector.page
    blocks = list(with_markdown(page.blocks)) if may_be_markdown else page.blocks
    return Page(title or page.title, list(_numbered(blocks)))
