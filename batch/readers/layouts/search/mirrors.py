"""The places in a sheet where games are told twice: rounds whose opponents name each other, and squares."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from batch.model.arrays import Array
from batch.readers.layouts.crosstable.result_columns import MOST_PARTS
from batch.readers.layouts.search.rosters import Cells, Roster
from batch.readers.parsing.name_columns import are_names
from batch.readers.parsing.values import parse_number

#: The opponent is a cell's first number or its last. A result of one figure may touch it, on either side.
_OPPONENTS = (
    re.compile(r"([0-9]{1,9})"),
    re.compile(r"(?<!\b0[.,])([0-9]{1,9})[^0-9]*$"),
    re.compile(r"([0-9]{1,9}?)(?=0[.,]5|[0-9](?![0-9½=])|[½=])"),
    re.compile(r"(?:0[.,]5|[0-9½=])([0-9]{1,9})"),
)
_LONGEST_CELL = 30
#: A reading stands though this share of its games contradict it, since those may be slips.
SHARE_OF_SLIPS = 0.2
#: A roster is given up if so many of its first rows show no mirror.
_ROWS_SAMPLED = 30
#: So many squares of one roster are looked at in full. A real grid leaves no others to try.
_SQUARES_TRIED = 6


class Mirror(NamedTuple):
    """Some columns in which a roster's players tell their games twice."""

    roster: Roster
    columns: list[int]
    games: int
    #: What finds the opponent's number in a cell. A grid has none.
    opponent: re.Pattern[str] | None = None

    def within(self, columns: list[int]) -> "Mirror | None":
        """The rounds that are among these columns, or the grid if all of it is."""
        own = [column for column in self.columns if column in columns]
        return self._replace(columns=own) if own and (self.opponent or own == self.columns) else None

    def overlaps(self, other: "Mirror") -> bool:
        shares_columns = self.columns[0] <= other.columns[-1] and other.columns[0] <= self.columns[-1]
        return shares_columns and self.is_level_with(other)

    def is_level_with(self, other: "Mirror") -> bool:
        rows, other_rows = self.roster.rows, other.roster.rows
        return bool(rows[0] <= other_rows[-1] and other_rows[0] <= rows[-1])


def split_cell(opponent: re.Pattern[str], text: str) -> tuple[int, str]:
    """The opponent's number, or 0, and the rest of the cell."""
    match = opponent.search(text) if len(text) <= _LONGEST_CELL else None
    if not match:
        return 0, text
    return int(match[1]), f"{text[: match.start(1)]} {text[match.end(1) :]}"


def named_back(roster: Roster, named: Array, players: int | None = None) -> Array:
    """For the cells of the first players, whether they name someone who names them in the same column.

    `named` has the opponent's number in every cell of the sheet.
    """
    opponents = roster.players(named[roster.rows[:players]])
    replies = named[roster.rows[opponents], np.arange(named.shape[1])]
    own = np.arange(len(opponents))[:, None]
    is_mutual: Array = (opponents >= 0) & (opponents != own) & (replies == roster.numbers[own])
    return is_mutual


def _mirrored_games(roster: Roster, named: Array, players: int | None = None) -> Array:
    """For each column, how many games it tells twice. It is 0 unless those are most of its pairings."""
    mutual = named_back(roster, named, players).sum(axis=0)
    paired = (named[roster.rows[:players]] > 0).sum(axis=0)
    return np.where(mutual * 2 > paired, (mutual + 1) // 2, 0)


def _panels(cells: Cells, roster: Roster, columns: Array) -> list[Array]:
    """The columns of each table, where several stand side by side. Names come between them."""
    between = np.setdiff1d(range(columns[0], columns[-1]), columns).astype(int)
    names = [column for column in between if are_names(cells.column(column, roster.rows))]
    return np.split(columns, np.unique(np.searchsorted(columns, names)))


def _are_evenly_spaced(columns: Array) -> bool:
    """As rounds of bare numbers are, and figures that mirror by chance are not. One may be damaged."""
    steps = np.diff(columns)
    if not len(steps) or steps.min() > MOST_PARTS:
        return False
    return bool(steps.sum() <= steps.min() * (len(steps) + 1) and not (steps % steps.min()).any())


def _rounds_of(cells: Cells, roster: Roster, named: Array, is_bare: Array) -> Iterator[tuple[Array, int]]:
    """Each table's columns, and how many games they hold. Bare numbers are kept apart from other cells."""
    games = _mirrored_games(roster, named)
    are_bare = is_bare[roster.rows].min(axis=0)
    for alike in filter(np.any, (games * are_bare, games * ~are_bare)):
        for columns in _panels(cells, roster, np.flatnonzero(alike)):
            if not are_bare[columns[0]] or _are_evenly_spaced(columns):
                yield columns, int(games[columns].sum())


def rounds(cells: Cells, rosters: list[Roster]) -> Iterator[Mirror]:
    numbers = cells.each(lambda text: parse_number(text) or 0, float) // 1
    seen = set()
    for opponent in _OPPONENTS:
        named = np.array([split_cell(opponent, text)[0] for text in cells.texts])[cells.codes]
        is_bare = (named == numbers) | (named == 0)
        for number, roster in enumerate(rosters):
            if not _mirrored_games(roster, named, _ROWS_SAMPLED).any():
                continue
            for columns, games in _rounds_of(cells, roster, named, is_bare):
                # Where a cell has one number, it is both the first and the last.
                pairings = (number, columns[0], named[np.ix_(roster.rows, columns)].tobytes())
                if pairings not in seen:
                    seen.add(pairings)
                    yield Mirror(roster, columns.tolist(), games, opponent)


def partners(pairs: Counter[tuple[str, str]]) -> Counter[tuple[str, str]]:
    """Of the pairs of signs that face each other, the commonest that give no sign two partners."""
    either_way: Counter[tuple[str, str]] = Counter()
    for pair, times in pairs.items():
        either_way[min(pair), max(pair)] += times
    taken: set[str] = set()
    kept: Counter[tuple[str, str]] = Counter()
    for pair, times in sorted(either_way.items(), key=lambda item: (-item[1], item[0])):
        if taken.isdisjoint(pair):
            taken.update(pair)
            kept[pair] = times
    return kept


def _complementary_games(cells: Cells, square: Array, is_filled: Array, players: int) -> int:
    """How many pairs of the first players' cells complement each other. It is 0 unless nearly all do."""
    is_game = np.triu(is_filled[:players] | is_filled.T[:players], 1)
    is_told_twice = is_game & is_filled[:players] & is_filled.T[:players]
    sides = (square[:players][is_told_twice].tolist(), square.T[:players][is_told_twice].tolist())
    facing = Counter(zip(*sides, strict=True))
    pairs: Counter[tuple[str, str]] = Counter()
    for (own, other), times in facing.items():
        # Each row may list its games against one player in its own order.
        pairs["".join(sorted(cells.texts[own])), "".join(sorted(cells.texts[other]))] += times
    kept = partners(pairs)
    is_grid = kept.total() >= (1 - SHARE_OF_SLIPS) * is_game.sum() and any(
        own != other for own, other in kept
    )
    return kept.total() if is_grid else 0


def _squares(cells: Cells, roster: Roster, step: int) -> Iterator[Mirror]:
    """A player's column is the one whose position is that of their number. It may have a second beside it."""
    rows = roster.rows[np.argsort(roster.numbers)]
    offsets = np.arange(len(rows)) * step
    starts = np.arange(cells.sheet.width - offsets[-1] - step + 1)
    diagonals = cells.codes[rows, starts[:, None] + offsets]
    filled_diagonals = cells.is_filled[rows, starts[:, None] + offsets]
    marks = np.where(filled_diagonals, diagonals, -1).max(axis=1, keepdims=True)
    is_plain = ((diagonals == marks) | ~filled_diagonals).mean(axis=1) >= 1 - SHARE_OF_SLIPS
    # The busiest player's row and column must be filled in the same places.
    busiest = int(cells.is_filled[rows].sum(axis=1).argmax())
    across = cells.is_filled[rows[busiest], starts[:, None] + offsets]
    down = cells.is_filled[rows, starts[:, None] + offsets[busiest]]
    is_even = (across & down).sum(axis=1) > (across | down).sum(axis=1) / 2
    # With a column or a row for each colour, a player's first cell faces the opponent's second.
    is_lower = np.tri(len(rows), dtype=int)
    shifts = [(0, 0), (0, is_lower) if step > 1 else (is_lower, 0)]
    for start, (to_row, to_column) in product(starts[is_plain & is_even][:_SQUARES_TRIED], shifts):
        square = (rows[:, None] + to_row).clip(max=cells.sheet.height - 1), start + offsets + to_column
        codes, is_filled = cells.codes[square], cells.is_filled[square]
        is_likely = _complementary_games(cells, codes, is_filled, _ROWS_SAMPLED)
        if is_likely and (games := _complementary_games(cells, codes, is_filled, len(rows))) > 2:
            yield Mirror(roster, (start + offsets).tolist(), games)


def grids(cells: Cells, rosters: list[Roster]) -> Iterator[Mirror]:
    for roster in rosters:
        # The last row may be one of totals.
        for players in (roster, Roster(roster.rows[:-1], roster.numbers[:-1])):
            for step in (1, 2):
                if 2 < len(players.rows) <= cells.sheet.width // step:
                    yield from _squares(cells, players, step)
