"""Tables whose columns are only lined up, as in plain text and in a PDF."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from batch.readers.cells.page import Block, Line, Row, Table

#: A longer line is prose.
LONGEST_LINE = 5000
RULE = re.compile(r"[-=_+| ]{10,}")
_WORD = re.compile(r"[^\s|]+")
_PHRASE = re.compile(r"[^\s|]+(?: [^\s|]+)*")
_WITHIN_A_NAME = re.compile(r".\S.|[^\s0-9] [^\s0-9]")
_START, _STOP = attrgetter("start"), attrgetter("stop")
#: One space parts two columns if so many of the lines have it. The others may be titles.
_SHARE_WITH_A_GUTTER = 0.9


class Phrase(NamedTuple):
    """Words that belong together, or a column, and where it starts and stops in its line."""

    start: float
    stop: float
    text: str = ""

    def gap(self, other: "Phrase") -> float:
        """Below 0, it is how far the two overlap."""
        return max(self.start, other.start) - min(self.stop, other.stop)

    def joined(self, other: "Phrase", space: str = " ") -> "Phrase":
        text = self.text + space + other.text
        return Phrase(min(self.start, other.start), max(self.stop, other.stop), text)

    def is_in_line(self, other: "Phrase") -> bool:
        """Whether the two start, stop or are centred within a point of each other."""
        left, right = self.start - other.start, self.stop - other.stop
        return min(abs(left), abs(right), abs(left + right)) < 1

    def wrapped(self, lower: "Phrase") -> "Phrase":
        """With its next line. A line may break after a hyphen, where there is no space."""
        return self.joined(lower, "" if re.search(r"\S-$", self.text[-2:]) else " ")


class Printed(NamedTuple):
    phrases: list[Phrase]
    position: int = 0
    #: A table may have other columns on each page.
    page: int = 0
    #: In a PDF, how far it is from the foot of the page, and the size of its letters.
    height: float = 0
    size: float = 0

    @property
    def text(self) -> str:
        return " ".join(phrase.text for phrase in self.phrases)


def phrases_in(line: str, pattern: re.Pattern[str] = _WORD) -> list[Phrase]:
    return [Phrase(match.start(), match.end(), match[0]) for match in pattern.finditer(line)]


def touched(columns: list[Phrase], span: Phrase) -> range:
    """The columns go from left to right, and never overlap."""
    return range(bisect_right(columns, span.start, key=_STOP), bisect_left(columns, span.stop, key=_START))


def _holding(columns: list[Phrase], phrase: Phrase) -> int:
    """The first column that the phrase covers half of, or else the one that it covers most of."""

    def cover(column: int) -> float:
        return min(-phrase.gap(columns[column]) / (columns[column].stop - columns[column].start), 1 / 2)

    met = touched(columns, phrase)
    return max(met, key=cover) if len(met) > 1 else min(met.start, len(columns) - 1)


def _columns(lines: list[Printed]) -> list[Phrase]:
    """The fullest lines have the first say. A phrase that runs over two columns has none."""
    columns: list[Phrase] = []
    for line in sorted(lines, key=lambda line: -len(line.phrases)):
        for phrase in line.phrases:
            met = touched(columns, phrase)
            if not met:
                columns.insert(met.start, Phrase(phrase.start, phrase.stop))
            elif len(met) == 1:
                columns[met.start] = columns[met.start].joined(phrase._replace(text=""), "")
    lines_in: list[set[int]] = [set() for _ in columns]
    for line in lines:
        for phrase in line.phrases:
            lines_in[_holding(columns, phrase)].add(line.position)
    # Text may keep left and figures right, so neighbours that no line fills both of are one column.
    whole: list[Phrase] = []
    last: set[int] = set()
    for column, own in zip(columns, lines_in, strict=True):
        is_other_half = bool(last) and last.isdisjoint(own)
        whole.append(whole.pop().joined(column, "") if is_other_half else column)
        last = last | own if is_other_half else own
    return whole


def _fit(columns: list[Phrase], others: list[Phrase]) -> bool:
    """Whether they can be the same columns: no two of either meet one of the other, and most meet one."""
    met = [touched(columns, other) for other in others]
    found = [column for each in met for column in each]
    is_single = all(len(each) < 2 for each in met) and len(set(found)) == len(found)
    return is_single and len(found) * 2 > min(len(others), len(columns))


def _as_blocks(lines: list[Printed]) -> list[Block]:
    """A table, or lines if most have only one phrase."""
    full = [line for line in lines if len(line.phrases) > 1]
    if len(full) * 2 <= len(lines):
        return [Line(line.text, line.position) for line in lines]
    columns = _columns(full)
    rows = []
    for line in lines:
        cells: list[list[str]] = [[] for _ in columns]
        for phrase in line.phrases:
            cells[_holding(columns, phrase)].append(phrase.text)
        rows.append(Row(list(map(" ".join, cells)) if len(line.phrases) > 1 else [line.text], line.position))
    # Where the rows are not lined up, but all have as many phrases, their order gives the columns.
    has_clash = any(len(row.filled) < len(line.phrases) for row, line in zip(rows, lines, strict=True))
    if has_clash and len({len(line.phrases) for line in full}) == 1:
        rows = [Row([phrase.text for phrase in line.phrases], line.position) for line in lines]
    return [Table(rows)]


def blocks_of(lines: Iterable[Printed]) -> list[Block]:
    """A table goes on past a caption or the end of a page, if it keeps its columns and has no new header."""
    blocks: list[Block] = []
    table: list[Printed] = []
    captions: list[Printed] = []
    columns: list[Phrase] = []
    filled = (line for line in lines if line.phrases)
    for (is_caption, _), alike in groupby(filled, key=lambda line: (len(line.phrases) == 1, line.page)):
        stretch = list(alike)
        if is_caption:
            captions += stretch
            continue
        own = _columns(stretch)
        starts_again = captions and table and stretch[0].text == table[0].text
        if _fit(columns, own) and not starts_again:
            table += captions + stretch
        else:
            blocks += _as_blocks(table) + _as_blocks(captions)
            table, columns = stretch, own
        captions = []
    return blocks + _as_blocks(table) + _as_blocks(captions)


def _gutters(lines: list[str]) -> set[int]:
    """The positions where nearly all lines with figures have a space, and most have a word beside it."""
    rows = [line for line in lines if re.search("[0-9].* .*[0-9]", line)]
    words = [word.span() for line in rows for word in _WORD.finditer(line)]
    covered = Counter(position for span in words for position in range(*span))
    beside = Counter(start - 1 for start, _ in words) | Counter(stop for _, stop in words)
    edges = (position for position, times in beside.items() if times * 2 > len(rows))
    gutters = (position for position in edges if covered[position] <= (1 - _SHARE_WITH_A_GUTTER) * len(rows))
    # Where all first names are of one length, the space after them parts no columns.
    return {at for at in gutters if not all(_WITHIN_A_NAME.fullmatch(line[at - 1 : at + 2]) for line in rows)}


def blocks_in_text(text: str, is_tight: bool = False) -> list[Block]:
    """Two spaces part columns, and so does a bar. With `is_tight`, so does one that nearly all lines have."""
    lines = [line[:LONGEST_LINE] for line in text.replace("\xa0", " ").expandtabs().split("\n")]
    lines = ["" if RULE.fullmatch(line) else line for line in lines]
    if is_tight and (gutters := _gutters(lines)):
        lines = [re.sub(" ", lambda space: "|" if space.start() in gutters else " ", line) for line in lines]
    return blocks_of(Printed(phrases_in(line, _PHRASE), position) for position, line in enumerate(lines))
