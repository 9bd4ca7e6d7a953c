"""The runs of a sheet's rows that could be a table's players, each with a number."""

from collections.abc import Callable, Iterator
from itertools import chain, product
from typing import NamedTuple

import numpy as np

from batch.model.arrays import Array
from batch.model.names import clean
from batch.readers.cells.page import FEWEST_CELLS
from batch.readers.cells.sheet import CodedColumn, Sheet
from batch.readers.parsing.name_columns import WORD
from batch.readers.parsing.values import parse_whole

#: So many columns are tried as the players' numbers, and as their names. Time then grows with the table.
_COLUMNS_TRIED = 30
#: A header may take so many rows.
_HEADER_ROWS = 2
#: Fewer players than this are numbered with few gaps. More may go by their ids.
_FEWEST_WITH_IDS = 10


class Cells:
    """A sheet as a rectangle of codes for its distinct texts."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        coded = CodedColumn.of(
            chain.from_iterable(row + [""] * (sheet.width - len(row)) for row in sheet.rows)
        )
        cleaned = CodedColumn.of(map(clean, coded.values))
        self.texts = cleaned.values
        self.codes: Array = cleaned.codes[coded.codes].reshape(sheet.height, sheet.width)
        self.is_filled = self.each(bool, bool)
        self.has_word = self.each(lambda text: bool(WORD.search(text)), bool)

    def each(self, parse: Callable[[str], object], dtype: type) -> Array:
        """Every cell, parsed."""
        parsed: Array = np.fromiter(map(parse, self.texts), dtype, len(self.texts))[self.codes]
        return parsed

    def column(self, column: int, rows: Array) -> list[str]:
        return [self.texts[code] for code in self.codes[rows, column].tolist()]


class Roster(NamedTuple):
    rows: Array
    numbers: Array

    def players(self, numbers: Array) -> Array:
        """The position of the row that has each of these numbers, or -1."""
        order = np.argsort(self.numbers)
        nearest = order[np.searchsorted(self.numbers, numbers, sorter=order).clip(max=len(order) - 1)]
        return np.where(self.numbers[nearest] == numbers, nearest, -1)


def _consecutive(rows: Array, step: int = 1) -> list[Array]:
    return np.split(rows, np.flatnonzero(np.diff(rows) > step) + 1)


def _pieces(numbers: Array, rows: Array) -> Iterator[Array]:
    """The stretches of rows whose numbers all differ. A section may start again at 1 with no gap."""
    for stretch in _consecutive(rows):
        if len(set(numbers[stretch].tolist())) == len(stretch):
            yield stretch
        else:
            sections = np.split(stretch, np.flatnonzero(numbers[stretch] == 1))
            yield from (rows for rows in sections if len(rows) > 1 and (np.diff(numbers[rows]) == 1).all())


def _numbered(numbers: Array, rows: Array) -> Iterator[Roster]:
    """A table goes on past a caption or a second row, until a number comes again."""
    runs: list[list[int]] = []
    seen: set[int] = set()
    for piece in _pieces(numbers, rows):
        own = set(numbers[piece].tolist())
        if not runs or seen & own:
            runs.append([])
            seen = set()
        runs[-1] += piece.tolist()
        seen |= own
    for run in runs:
        if len(run) >= _FEWEST_WITH_IDS or (len(run) > 1 and np.ptp(numbers[run]) < 2 * len(run)):
            yield Roster(np.array(run), numbers[run])


def _in_order(rows: Array, names: Array) -> Iterator[Roster]:
    """Where no column numbers the players, their rows do. Each may have two, and a header may come first."""
    for stretch in (*_consecutive(rows), *_consecutive(rows, step=2)):
        for first, step in product(range(_HEADER_ROWS + 1), (1, 2)):
            players = stretch[first::step]
            if len(players) > step + 1 and len(set(names[players].tolist())) * 2 > len(players) + 1:
                yield Roster(players, np.arange(1, len(players) + 1))


def _columns_with(is_of_kind: Array) -> Array:
    return np.flatnonzero(is_of_kind.sum(axis=0) > 1)[:_COLUMNS_TRIED]


def rosters(cells: Cells) -> list[Roster]:
    may_be_player = cells.has_word.any(axis=1) & (cells.is_filled.sum(axis=1) >= FEWEST_CELLS)
    numbers = cells.each(lambda text: parse_whole(text.rstrip(")")) or 0, int)
    is_numbered = (numbers > 0) & may_be_player[:, None]
    is_named = cells.has_word & (cells.is_filled.sum(axis=1) > 1)[:, None]
    found: list[Roster] = []
    for column in _columns_with(is_numbered):
        found += _numbered(numbers[:, column], np.flatnonzero(is_numbered[:, column]))
    for column in _columns_with(is_named):
        found += _in_order(np.flatnonzero(is_named[:, column]), cells.codes[:, column])
    return list({(roster.rows.tobytes(), roster.numbers.tobytes()): roster for roster in found}.values())
