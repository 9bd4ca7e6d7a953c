"""An all-play-all grid: a row and a column for each player, and only results in the cells."""

import re
from itertools import chain, combinations, permutations, zip_longest

from batch.model.findings import InputError, Place, count, error, note, quoted, refusal, warning
from batch.model.names import clean, words
from batch.model.results import Status
from batch.model.tables import NO_ROUND, NOBODY
from batch.readers.layouts.crosstable.cells import Cell, squeezed
from batch.readers.layouts.crosstable.grid_cells import (
    LOST,
    PENDING,
    WON,
    GridTexts,
    filled_columns,
    grid_cell,
    grid_texts,
    parse_grid_cell,
)
from batch.readers.layouts.crosstable.pairings import Pairings
from batch.readers.layouts.crosstable.table import Numbering, Table
from batch.readers.parsing.results import match_points, recover_result
from batch.readers.parsing.values import is_error_value, parse_points, unreadable
from batch.readers.parsing.vocabulary import BLACK_WORDS, WHITE_WORDS

_MATCH_POINTS = re.compile(r"[2-9]½?|[1-9][.,]5")
#: The two games of a double round give each player one point in at most this share of the pairs.
_SHARE_BY_CHANCE = 3 / 4


def berger_round(player: int, opponent: int, size: int, cycle: int = 0) -> int:
    """The round in which two players, counted from 0, meet in FIDE's Berger tables."""
    rounds = size - 1 + size % 2
    total = 2 * min(player, opponent) if rounds in (player, opponent) else player + opponent
    return total % rounds + 1 + cycle * rounds


def _from_the_other_side(cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
    return tuple(cell if cell == PENDING else cell._replace(points=1 - cell.points) for cell in cells)


class _Grid:
    """A grid under one numbering. Players and opponents are both counted from 0, in the order of the rows."""

    def __init__(self, table: Table, texts: GridTexts, pairings: Pairings, numbering: Numbering) -> None:
        self.pairings = pairings
        self.size = len(table.rows)
        self.columns = [-1] * self.size
        self.texts = [("",) * self.size] * self.size
        for number, (column, *_) in table.results:
            if number in numbering and number in texts:
                self.columns[numbering[number]] = table.header.sheet.file_column(column)
                self.texts[numbering[number]] = texts[number]
        #: The two players of each pairing that has something in either cell.
        self.pairs = [pair for pair in combinations(range(self.size), 2) if any(self.both(*pair))]

    def both(self, player: int, opponent: int) -> tuple[str, str]:
        """The player's cell, and the opponent's."""
        return self.texts[opponent][player], self.texts[player][opponent]

    def place(self, player: int, opponent: int) -> Place:
        return self.pairings.place(player, self.columns[opponent])

    def agreeing(self) -> int:
        """How many pairs of cells share one point."""
        games = (map(parse_grid_cell, self.both(*pair)) for pair in self.pairs)
        return sum(mine[0].points + theirs[0].points == 1 for mine, theirs in games if mine and theirs)

    def is_half_filled(self) -> bool:
        """Whether each game is told once, on whichever side of the diagonal."""
        told = ([parse_grid_cell(text) or is_error_value(text) for text in self.both(*p)] for p in self.pairs)
        return len(self.pairs) > 2 and max(sum(map(bool, sides)) for sides in told) == 1

    def has_a_cell_for_each_colour(self, table: Table) -> bool:
        """Whether two facing cells are two games. They then disagree, and the header or totals say why."""
        if self.agreeing() >= _SHARE_BY_CHANCE * len(self.pairs):
            return False
        if any(len(parse_grid_cell(text) or ()) > 1 for text in chain(*self.texts)):
            return False
        top = table.header.sheet.rows[max(table.header.row - 1, 0) : table.rows[0] + 1]
        said = set(words(" ".join(chain(*top))))
        if said.intersection(WHITE_WORDS) and said.intersection(BLACK_WORDS):
            return True
        scores = [0.0] * self.size
        for player, opponent in permutations(range(self.size), 2):
            for cell in parse_grid_cell(self.texts[opponent][player]) or ():
                scores[player] += cell.points
                scores[opponent] += _from_the_other_side((cell,))[0].points
        totals = map(table.cells, table.header.roles.get("points", []))
        return any(list(map(parse_points, cells)) == scores for cells in totals)

    def _games(self, player: int, opponent: int) -> tuple[Cell, ...] | None:
        """One side's games, with what Excel did to them undone. A cell that cannot be read is recorded."""
        text, reply = self.both(player, opponent)
        if reply.lower().count("f") == text.lower().count("x") > 0 and text.strip().isalpha():
            text = re.sub("[xX]", "+", text)  # It faces an F.
        if {text.lower(), reply.lower()} == {"w", "b"}:
            return ()  # They are the colours of a game that is yet to be played.
        cells = parse_grid_cell(text)
        findings = self.pairings.event.findings
        if cells is None:
            place = self.place(player, opponent)
            if recovered := recover_result(text, place):
                result, finding = recovered
                findings.append(finding)
                return (grid_cell(Status.PLAYED, result.points),)
            fault = unreadable(place, text, "result", "Write 1, ½ or 0, or + and - for a forfeit.")
            number = berger_round(player, opponent, self.size)
            self.pairings.invalid(number, player, opponent, self.columns[opponent], fault)
            return None
        unanswered = (parse_grid_cell(reply) or ())[: -len(cells)]
        if set(unanswered) == {WON} and text.strip().isdigit():
            meant = "0" * len(unanswered) + text.strip()
            message = f"{quoted(text)} was read as {meant}: Excel drops leading zeros."
            place = self.place(player, opponent)
            findings.append(warning("excel-changed-result", place, message, "Format the cells as text."))
            return (LOST,) * len(unanswered) + cells
        return cells

    def add(self, player: int, opponent: int, is_told_once: bool) -> None:
        """Add the games of two players to the pairings."""
        pairings = self.pairings
        mine = self._games(player, opponent)
        theirs = self._games(opponent, player)
        if mine is None or theirs is None:
            return
        if is_told_once:
            mine += _from_the_other_side(theirs)
            theirs = _from_the_other_side(mine)
        # Each row may list its games in its own order, such as the one with White first.
        if sorted(_from_the_other_side(mine)) == sorted(theirs):
            theirs = _from_the_other_side(mine)
        columns = (self.columns[opponent], self.columns[player])
        for cycle, cells in enumerate(zip_longest(mine, theirs, fillvalue=PENDING)):
            number = berger_round(player, opponent, self.size, cycle)
            if not pairings.meet(number, player, opponent, columns[0], *cells):
                text, reply = (quoted(clean(each)) for each in self.both(player, opponent))
                claims = (f"has {text} against {pairings.names[opponent]}", f"has {reply}")
                pairings.disagree(number, (player, opponent), columns, cells, claims)

    def check_diagonal(self) -> None:
        for player, cells in enumerate(self.texts):
            if any(cell.points for cell in parse_grid_cell(cells[player]) or ()):
                name = self.pairings.names[player]
                message = f"{name} has {quoted(clean(cells[player]))} against themself."
                fault = error("self-paired", self.place(player, player), message, "Empty the cell.")
                self.pairings.invalid(NO_ROUND, player, NOBODY, self.columns[player], fault)

    def refuse_match_points(self) -> None:
        sides = (side for pair in self.pairs for side in (pair, pair[::-1]))
        totals = [side for side in sides if _MATCH_POINTS.fullmatch(squeezed(self.both(*side)[0]))]
        if len(totals) > 1:
            raise InputError(*(match_points(self.place(*side), self.both(*side)[0]) for side in totals[:5]))


def _best_grid(table: Table, pairings: Pairings) -> _Grid:
    """The grid under the numbering by which most cells agree. Raises InputError if none fits."""
    texts = grid_texts(table, pairings)
    filled = filled_columns(texts)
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
    pairings.may_be_transposed = not is_half_filled and grid.has_a_cell_for_each_colour(table)
    if is_told_once := is_half_filled or pairings.may_be_transposed:
        message = "The grid tells each game once, so no result could be checked against its mirror."
        pairings.event.findings.append(note("half-grid", table.header.sheet.place(), message))
    grid.check_diagonal()
    for pair in grid.pairs:
        if pairings.dummies.isdisjoint(pair):
            grid.add(*pair, is_told_once)
    pairings.event.grid = True
