"""An all-play-all grid: a row and a column for each player, and only results in the cells."""

import re
from itertools import zip_longest

from batch.model.findings import InputError, Place, count, error, note, quoted, refusal, warning
from batch.model.names import clean
from batch.model.results import Status
from batch.model.tables import NO_ROUND, NOBODY
from batch.readers.layouts.crosstable.cells import Cell, squeezed
from batch.readers.layouts.crosstable.grid_cells import (
    LOST,
    PENDING,
    WON,
    GridTexts,
    grid_cell,
    grid_texts,
    parse_grid_cell,
)
from batch.readers.layouts.crosstable.pairings import Pairings
from batch.readers.layouts.crosstable.table import Numbering, Table
from batch.readers.parsing.results import match_points, recover_result
from batch.readers.parsing.values import is_error_value, unreadable

_MATCH_POINTS = re.compile(r"[2-9]½?|[1-9][.,]5")


def _rounds_of_a_cycle(size: int) -> int:
    return size - 1 + size % 2


def berger_round(player: int, opponent: int, size: int) -> int:
    """The round in which two players, counted from 0, meet in FIDE's Berger tables."""
    last = _rounds_of_a_cycle(size)
    if last in (player, opponent):
        return 2 * min(player, opponent) % last + 1
    return (player + opponent) % last + 1


def _from_the_other_side(cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
    return tuple(cell if cell == PENDING else cell._replace(points=1 - cell.points) for cell in cells)


class _Grid:
    """A grid under one numbering. Players and opponents are both counted from 0, in the order of the rows."""

    def __init__(self, table: Table, texts: GridTexts, pairings: Pairings, numbering: Numbering) -> None:
        self.pairings = pairings
        self.size = len(table.rows)
        file_column = table.header.sheet.file_column
        known = [result for result in table.results if result.number in numbering]
        self.columns = {numbering[result.number]: file_column(result.span[0]) for result in known}
        self.texts = {numbering[number]: cells for number, cells in texts.items() if number in numbering}
        pairs = {
            (min(player, other), max(player, other)) for other in self.texts for player in range(self.size)
        }
        #: The two players of each pairing that has something in either cell.
        self.pairs = [
            (first, second)
            for first, second in sorted(pairs)
            if first != second and (self.text(first, second) or self.text(second, first))
        ]

    def text(self, player: int, opponent: int) -> str:
        return self.texts[opponent][player] if opponent in self.texts else ""

    def column(self, opponent: int) -> int:
        return self.columns.get(opponent, -1)

    def place(self, player: int, opponent: int) -> Place:
        return self.pairings.place(player, self.column(opponent))

    def sides(self) -> list[tuple[int, int]]:
        return [side for first, second in self.pairs for side in ((first, second), (second, first))]

    def agreeing(self) -> int:
        """How many pairs of cells share one point."""
        total = 0
        for first, second in self.pairs:
            mine = parse_grid_cell(self.text(first, second))
            theirs = parse_grid_cell(self.text(second, first))
            total += bool(mine and theirs and mine[0].points + theirs[0].points == 1)
        return total

    def is_half_filled(self) -> bool:
        """Whether each game is told once, on whichever side of the diagonal."""

        def is_told(text: str) -> bool:
            return bool(parse_grid_cell(text)) or is_error_value(text)

        tellings = {is_told(self.text(*pair)) + is_told(self.text(*pair[::-1])) for pair in self.pairs}
        return max(tellings, default=0) == 1 and len(self.pairs) > 2

    def _games(self, player: int, opponent: int) -> tuple[Cell, ...] | None:
        """One side's games, with what Excel did to them undone."""
        text = self.text(player, opponent)
        if self.text(opponent, player).strip().lower().count("f") == text.lower().count("x") > 0:
            text = re.sub("[xX]", "+", text) if text.strip().isalpha() else text  # It faces an F.
        cells = parse_grid_cell(text)
        findings = self.pairings.event.findings
        if cells is None and (recovered := recover_result(text, self.place(player, opponent))):
            result, finding = recovered
            findings.append(finding)
            return (grid_cell(Status.PLAYED, result.points),)
        replies = parse_grid_cell(self.text(opponent, player)) or ()
        missing = len(replies) - len(cells or ())
        if (
            cells
            and missing > 0
            and text.strip().isdigit()
            and all(cell == WON for cell in replies[:missing])
        ):
            message = f"{quoted(text)} was read as {'0' * missing}{text.strip()}: Excel drops leading zeros."
            place = self.place(player, opponent)
            findings.append(warning("excel-changed-result", place, message, "Format the cells as text."))
            return (LOST,) * missing + cells
        return cells

    def _refuse_unreadable(self, player: int, opponent: int) -> None:
        remedy = "Write 1, ½ or 0, or + and - for a forfeit."
        fault = unreadable(self.place(player, opponent), self.text(player, opponent), "result", remedy)
        number = berger_round(player, opponent, self.size)
        self.pairings.invalid(number, player, opponent, self.column(opponent), fault)

    def _refuse_disagreement(self, number: int, player: int, opponent: int, cells: tuple[Cell, Cell]) -> None:
        pairings = self.pairings
        claim = f"has {quoted(clean(self.text(player, opponent)))} against {pairings.names[opponent]}"
        reply = f"has {quoted(clean(self.text(opponent, player)))}"
        columns = (self.column(opponent), self.column(player))
        pairings.disagree(number, (player, opponent), columns, cells, (claim, reply))

    def add(self, player: int, opponent: int, is_half_filled: bool) -> None:
        """Add the games of two players to the pairings."""
        mine = self._games(player, opponent)
        theirs = self._games(opponent, player)
        if mine is None:
            self._refuse_unreadable(player, opponent)
        if theirs is None:
            self._refuse_unreadable(opponent, player)
        if mine is None or theirs is None:
            return
        if is_half_filled:
            mine = mine or _from_the_other_side(theirs)
            theirs = theirs or _from_the_other_side(mine)
        # Each row may list its games in its own order, such as the one with White first.
        if sorted(_from_the_other_side(mine)) == sorted(theirs):
            theirs = _from_the_other_side(mine)
        for cycle, (cell, reply) in enumerate(zip_longest(mine, theirs, fillvalue=PENDING)):
            number = berger_round(player, opponent, self.size) + cycle * _rounds_of_a_cycle(self.size)
            if not self.pairings.meet(number, player, opponent, self.column(opponent), cell, reply):
                self._refuse_disagreement(number, player, opponent, (cell, reply))

    def check_diagonal(self) -> None:
        for player in self.texts:
            text = self.text(player, player)
            if any(cell.points for cell in parse_grid_cell(text) or ()):
                message = f"{self.pairings.names[player]} has {quoted(clean(text))} against themself."
                fault = error("self-paired", self.place(player, player), message, "Empty the cell.")
                self.pairings.invalid(NO_ROUND, player, NOBODY, self.column(player), fault)

    def refuse_match_points(self) -> None:
        totals = [side for side in self.sides() if _MATCH_POINTS.fullmatch(squeezed(self.text(*side)))]
        if len(totals) > 1:
            raise InputError(*(match_points(self.place(*side), self.text(*side)) for side in totals[:5]))


def _best_grid(table: Table, pairings: Pairings) -> _Grid:
    """The grid under the numbering by which most cells agree. Raises InputError if none fits."""
    texts = grid_texts(table, pairings)
    filled = {number for number, cells in texts.items() if any(map(parse_grid_cell, cells))}
    fitting = [numbering for numbering in table.numberings() if filled <= set(numbering)]
    numbers = [result.number for result in table.results]
    if not fitting or len(numbers) < len(table.rows) - 1 or len(set(numbers)) < len(numbers):
        message = (
            f"It has {count(len(table.rows), 'player')} and {count(len(numbers), 'column')} of results that "
            "name no opponent."
        )
        remedy = "A grid needs one column for each player. A table by round needs cells such as 12w1."
        raise refusal("no-games", table.header.sheet.place(table.header.row), message, remedy)
    return max((_Grid(table, texts, pairings, numbering) for numbering in fitting), key=_Grid.agreeing)


def read_grid(table: Table, pairings: Pairings) -> None:
    """Add the grid's games to `pairings`."""
    grid = _best_grid(table, pairings)
    grid.refuse_match_points()
    is_half_filled = grid.is_half_filled()
    if is_half_filled:
        message = "The grid tells each game once, so no result could be checked against its mirror."
        pairings.event.findings.append(note("half-grid", table.header.sheet.place(), message))
    grid.check_diagonal()
    for pair in grid.pairs:
        if pairings.dummies.isdisjoint(pair):
            grid.add(*pair, is_half_filled)
    pairings.event.grid = True
