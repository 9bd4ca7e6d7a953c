"""Tables whose columns are only lined up, as in plain text and in a PDF."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from batch.readers.cells.page import Block, Line, Row, Table

#: A longer line is prose.
_LONGEST_LINE = 5000
_WORD = re.compile(r"[^\s|]+")
_WITHIN_A_NAME = re.compile(r".\S.|[^\s0-9] [^\s0-9]")
#: One space parts two columns if so many of the lines have it. The others may be titles.
_SHARE_WITH_A_GUTTER = 0.9


class Phrase(NamedTuple):
    """Words that belong together, and where they start and stop in their line."""

    start: float
    stop: float
    text: str


class Printed(NamedTuple):
    phrases: list[Phrase]
    position: int
    #: A table may start here with other columns, as on a new page.
    is_first: bool = False

    @property
    def text(self) -> str:
        return " ".join(phrase.text for phrase in self.phrases)


def _gutters(lines: list[str]) -> set[int]:
    """The positions where nearly all lines with figures have a space, and most have a word beside it."""
    rows = [line for line in lines if re.search("[0-9].* .*[0-9]", line)]
    words = [word.span() for line in rows for word in _WORD.finditer(line)]
    covered = Counter(position for span in words for position in range(*span))
    before = Counter(start - 1 for start, _ in words)
    after = Counter(stop for _, stop in words)
    edges = (position for position, times in (before | after).items() if times * 2 > len(rows))
    gutters = (position for position in edges if covered[position] <= (1 - _SHARE_WITH_A_GUTTER) * len(rows))
    # Where all first names are of one length, the space after them parts no columns.
    return {at for at in gutters if not all(_WITHIN_A_NAME.fullmatch(line[at - 1 : at + 2]) for line in rows)}


def _phrases(line: str, gutters: set[int]) -> list[Phrase]:
    phrases: list[Phrase] = []
    for word in _WORD.finditer(line):
        gap = word.start() - 1
        if phrases and phrases[-1].stop == gap and line[gap] == " " and gap not in gutters:
            phrases[-1] = Phrase(phrases[-1].start, word.end(), f"{phrases[-1].text} {word[0]}")
        else:
            phrases.append(Phrase(*word.span(), word[0]))
    return phrases


@dataclass
class _Columns:
    """From left to right. They never overlap."""

    starts: list[float]
    stops: list[float]

    @classmethod
    def of(cls, lines: Sequence[Printed]) -> "_Columns":
        """The fullest lines have the first say. A phrase that runs over two columns has none."""
        columns = cls([], [])
        for line in sorted(lines, key=lambda line: -len(line.phrases)):
            for start, stop, _ in line.phrases:
                touched = columns.touched(start, stop)
                if not touched:
                    columns.starts.insert(touched.start, start)
                    columns.stops.insert(touched.start, stop)
                elif len(touched) == 1:
                    columns.starts[touched.start] = min(columns.starts[touched.start], start)
                    columns.stops[touched.start] = max(columns.stops[touched.start], stop)
        return columns._without_halves(lines)

    def touched(self, start: float, stop: float) -> range:
        return range(bisect_right(self.stops, start), bisect_left(self.starts, stop))

    def _without_halves(self, lines: Sequence[Printed]) -> "_Columns":
        """Text may keep left and figures right, so neighbours that no line fills both of are one column."""
        lines_in: list[set[int]] = [set() for _ in self.starts]
        for number, line in enumerate(lines):
            for phrase in line.phrases:
                lines_in[self.holding(phrase)].add(number)
        whole = _Columns([], [])
        last: set[int] = set()
        for start, stop, own in zip(self.starts, self.stops, lines_in, strict=True):
            if last and last.isdisjoint(own):
                whole.stops[-1] = stop
                last |= own
            else:
                whole.starts.append(start)
                whole.stops.append(stop)
                last = own
        return whole

    def holding(self, phrase: Phrase) -> int:
        """The first column that the phrase covers half of, or else the one that it covers most of."""
        touched = self.touched(phrase.start, phrase.stop)

        def cover(column: int) -> float:
            start, stop = self.starts[column], self.stops[column]
            return min((min(stop, phrase.stop) - max(start, phrase.start)) / (stop - start), 1 / 2)

        return max(touched, key=cover) if len(touched) > 1 else min(touched.start, len(self.starts) - 1)

    def fit(self, other: "_Columns") -> bool:
        """Whether they can be the same columns: no two of either meet one of the other, and most meet one."""
        met = [self.touched(*span) for span in zip(other.starts, other.stops, strict=True)]
        columns = [column for touched in met for column in touched]
        is_single = all(len(touched) < 2 for touched in met) and len(set(columns)) == len(columns)
        return is_single and len(columns) * 2 > min(len(met), len(self.starts))

    def cells(self, line: Printed) -> list[str]:
        if len(line.phrases) == 1:
            return [line.text]
        cells: list[list[str]] = [[] for _ in self.starts]
        for phrase in line.phrases:
            cells[self.holding(phrase)].append(phrase.text)
        return [" ".join(texts) for texts in cells]


def _stretches(lines: Sequence[Printed]) -> Iterator[list[Printed]]:
    """The lines, cut before each page and around each run of captions."""
    for _, alike in groupby(lines, key=lambda line: len(line.phrases) > 1):
        stretch: list[Printed] = []
        for line in alike:
            if line.is_first and stretch:
                yield stretch
                stretch = []
            stretch.append(line)
        yield stretch


def _as_blocks(lines: list[Printed]) -> list[Block]:
    """A table, or lines if most have only one phrase.

    Where the rows are not lined up, but all have as many phrases, their order gives the columns.
    """
    rows = [line for line in lines if len(line.phrases) > 1]
    if len(rows) * 2 <= len(lines):
        return [Line(line.text, line.position) for line in lines]
    columns = _Columns.of(rows)
    has_clash = any(len(set(map(columns.holding, line.phrases))) < len(line.phrases) for line in rows)
    if has_clash and len({len(line.phrases) for line in rows}) == 1:
        return [Table([Row([phrase.text for phrase in line.phrases], line.position) for line in lines])]
    return [Table([Row(columns.cells(line), line.position) for line in lines])]


def blocks_of(lines: Sequence[Printed]) -> list[Block]:
    """A table goes on past a caption or the end of a page, as long as it keeps its columns."""
    blocks: list[Block] = []
    table: list[Printed] = []
    captions: list[Printed] = []
    columns = _Columns([], [])
    for stretch in _stretches([line for line in lines if line.phrases]):
        if len(stretch[0].phrases) == 1:
            captions += stretch
            continue
        own = _Columns.of(stretch)
        if table and columns.fit(own):
            table += captions + stretch
        else:
            blocks += _as_blocks(table) + _as_blocks(captions)
            table, columns = stretch, own
        captions = []
    return blocks + _as_blocks(table) + _as_blocks(captions)


def blocks_in_text(text: str, is_tight: bool = False) -> list[Block]:
    """Two spaces part columns. With `is_tight`, so does one that nearly all the lines have."""
    lines = [line[:_LONGEST_LINE] for line in text.replace("\xa0", " ").expandtabs().split("\n")]
    gutters = _gutters(lines) if is_tight else set()
    return blocks_of([Printed(_phrases(line, gutters), position) for position, line in enumerate(lines)])
