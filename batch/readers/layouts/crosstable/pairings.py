"""A crosstable has each game in both players' rows. This makes one game of the two, where they agree."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

import numpy as np

from batch.model.findings import MOST_OF_A_KIND, Finding, Place, error, warning
from batch.model.names import fold_all
from batch.model.placeholders import is_nobody
from batch.model.results import Bye, Result, Status
from batch.model.tables import NOBODY, Event, Games
from batch.readers.layouts.crosstable.cells import NO_OPPONENT, Cell
from batch.readers.layouts.crosstable.table import Numbering
from batch.readers.parsing.results import not_mirrored
from batch.readers.parsing.values import unreadable

#: The games of each player in one round, or None where the cell cannot be read.
Round = Sequence[tuple[Cell, ...] | None]

#: One or two opponents past the last row may be slips of the hand.
_FEWEST_MISSING_ROWS = 3
#: Stands for the second game of a double round, in a cell that has only one.
_NO_RESULT = Cell(NO_OPPONENT, "", Status.PENDING, 0)


class _Game(NamedTuple):
    """As the row of `player` tells it."""

    round: int
    column: int
    player: int
    opponent: int
    status: Status
    points: float = 0
    other: float = 0
    coloured: bool = False
    had_black: bool = False
    bye: Bye = Bye.WORTH_ONLY


class Pairings:
    """Players are counted from 0, in the order of their rows. Rows and columns are those of the file.

    `number` is always that of the round.
    """

    def __init__(self, event: Event, names: list[str], rows: list[int]) -> None:
        self.event = event
        self.names = names
        self.rows = rows
        #: The rows that only stand for the bye.
        self.dummies = {player for player, key in enumerate(fold_all(names)) if key and is_nobody(key)}
        self.white_letter = "w"
        #: Whether + and - were read as wins and losses, and whether x was read as a draw.
        self.has_signs = False
        self.has_x_for_draws = False
        #: Whether a grid's cell may have the result of its column's player.
        self.may_be_transposed = False
        #: Whether a game may be scored ½-0 or 0-0.
        self.may_be_unequal = False
        self._games: list[tuple[float, ...]] = []
        self._faults: dict[int, Finding] = {}

    def place(self, player: int, column: int) -> Place:
        return self.event.source.place(self.rows[player], column)

    def unpaired(self, number: int, player: int, column: int, cell: Cell) -> None:
        if cell.status != Status.ABSENT or cell.bye == Bye.FORFEIT:
            self._games.append(_Game(number, column, player, NOBODY, Status.BYE, cell.points, bye=cell.bye))

    def invalid(self, number: int, player: int, opponent: int, column: int, fault: Finding) -> None:
        if player in self.dummies:
            return
        if opponent in self.dummies:
            opponent = NOBODY
        if len(self._faults) >= MOST_OF_A_KIND:
            message = f"There are more errors here than the {MOST_OF_A_KIND:,} listed."
            fault = error(fault.code, self.event.source.place(), message, "Mend those first.")
        self._faults[len(self._games)] = fault
        self._games.append(_Game(number, column, player, opponent, Status.INVALID))

    def meet(self, number: int, player: int, opponent: int, column: int, mine: Cell, theirs: Cell) -> bool:
        """Record one game from both its sides. False if they disagree."""
        is_plain = mine.points + theirs.points == 1 and mine.status == theirs.status
        if not is_plain and not _agree(mine, theirs, self.may_be_unequal):
            return False
        coloured = mine.colour != theirs.colour
        if not coloured and mine.colour and mine.status == Status.PLAYED:
            message = f"{self.names[player]} and {self.names[opponent]} have one colour in round {number}."
            remedy = "The game is rated, with its colours unknown."
            self.event.findings.append(warning("same-colour", self.place(player, column), message, remedy))
        had_black = mine.colour != self.white_letter if mine.colour else theirs.colour == self.white_letter
        had_black &= coloured
        status = theirs.status if had_black else mine.status
        # A _Game would take as long to make as all the rest takes.
        self._games.append(
            (number, column, player, opponent, status, mine.points, theirs.points, coloured, had_black, 0)
        )
        return True

    def disagree(
        self,
        number: int,
        sides: tuple[int, int],
        columns: tuple[int, int],
        cells: Sequence[Cell],
        claims: tuple[str, str],
    ) -> None:
        """Record a game whose two sides disagree. `cells` lacks the opponent's if that is of another game."""
        player, opponent = sides
        there = self.place(opponent, columns[1]).cell
        message = (
            f"{self.names[player]} {claims[0]}, but {there} says that {self.names[opponent]} {claims[1]}."
        )
        told = [_result(cells[0]), *(_result(cell, is_opponents=True) for cell in cells[1:])]
        had_black = cells[0].colour not in ("", self.white_letter)
        if had_black:
            told = [Result(status, other, points) for status, points, other in told]
        fault = not_mirrored(self.place(player, columns[0]), message, *told)
        self.invalid(number, player, opponent, columns[0], fault)
        game = _Game._make(self._games.pop())
        self._games.append(game._replace(coloured=bool(cells[0].colour), had_black=had_black))

    def add_round(
        self, number: int, column: int, cells: Round, numbering: Numbering, texts: Sequence[str], remedy: str
    ) -> None:
        """The cells' own `texts`, and the `remedy`, are for the error about a cell that cannot be read."""
        opponents = _opponents(cells, numbering)
        for player, mine in enumerate(cells):
            opponent = opponents[player]
            is_told_already = NOBODY < opponent < player and opponents[opponent] == player
            if player in self.dummies or (is_told_already and opponent not in self.dummies):
                continue
            if mine is None:
                is_named = len(self._faults) < MOST_OF_A_KIND and player in opponents
                opponent = opponents.index(player) if is_named else NOBODY
                fault = unreadable(self.place(player, column), texts[player], "result", remedy)
                self.invalid(number, player, opponent, column, fault)
            elif mine[0].opponent == NO_OPPONENT or opponent in self.dummies:
                for cell in mine:
                    self.unpaired(number, player, column, cell)
            elif opponent in (NOBODY, player):
                fault = self._impossible(number, player, column, mine[0], is_self=opponent == player)
                self.invalid(number, player, NOBODY, column, fault)
            elif (theirs := cells[opponent]) is None:
                continue  # The opponent's own error stands for the game.
            elif opponents[opponent] != player:
                for cell in mine:
                    self._not_named_back(number, player, opponent, column, cell, theirs[0])
            else:
                for cell, reply in zip_longest(mine, theirs, fillvalue=_NO_RESULT):
                    if not self.meet(number, player, opponent, column, cell, reply):
                        claims = (f"{_in_words(cell)} in round {number}", _in_words(reply))
                        self.disagree(number, (player, opponent), (column, column), (cell, reply), claims)

    def _not_named_back(
        self, number: int, player: int, opponent: int, column: int, mine: Cell, theirs: Cell
    ) -> None:
        if mine.status == Status.FORFEIT and theirs.opponent == NO_OPPONENT:
            # Some programs name no opponent on the side of the player who did not come.
            self.meet(number, player, opponent, column, mine, Cell(NO_OPPONENT, "", Status.FORFEIT, 0))
        else:
            claims = (f"{_in_words(mine)} in round {number}", _in_words(theirs))
            self.disagree(number, (player, opponent), (column, column), [mine], claims)

    def _impossible(self, number: int, player: int, column: int, cell: Cell, is_self: bool) -> Finding:
        place = self.place(player, column)
        name = self.names[player]
        remedy = "Correct the opponent's number."
        if is_self:
            return error("self-paired", place, f"{name} is paired with themself in round {number}.", remedy)
        message = f"{name} met no. {cell.opponent} in round {number}, but there is no such player."
        return error("no-such-opponent", place, message, remedy)

    def games(self) -> Games:
        """The games, with the dummies' rows left out of the count of players."""
        games = Games.blank(len(self._games))
        values = np.fromiter(chain.from_iterable(self._games), float).reshape(-1, len(_Game._fields))
        columns = dict(zip(_Game._fields, values.T, strict=True))
        for name in ("round", "column", "status", "coloured", "bye"):
            getattr(games, name)[:] = columns[name]
        games.entry[:] = columns["player"], columns["opponent"]
        games.points[:] = columns["points"], columns["other"]
        games.row[:] = np.array(self.rows)[games.entry[0]]
        for sides in (games.entry, games.points):
            sides[:] = np.where(columns["had_black"], sides[::-1], sides)
        if self.dummies:
            games.entry -= np.searchsorted(sorted(self.dummies), games.entry).astype(np.int32)
        for game, fault in self._faults.items():
            games.fault[game] = fault
        return games


def _agree(mine: Cell, theirs: Cell, may_be_unequal: bool) -> bool:
    total = mine.points + theirs.points
    if Status.PLAYED in (mine.status, theirs.status):
        return mine.status == theirs.status and (total == 1 or (may_be_unequal and total < 1))
    return total <= 1


def _result(cell: Cell, is_opponents: bool = False) -> Result:
    """The player's result, by their own cell or by their opponent's."""
    if cell.status == Status.PENDING:
        return Result(Status.PENDING)
    points = 1 - cell.points if is_opponents else cell.points
    return Result(cell.status, points, 1 - points)


def _opponents(cells: Round, numbering: Numbering) -> list[int]:
    """The player whom each cell names, or NOBODY."""
    return [numbering.get(games[0].opponent, NOBODY) if games else NOBODY for games in cells]


def mirrored(cells: Round, numbering: Numbering) -> list[tuple[Cell, Cell]]:
    """Each cell that names an opponent who names its player back, with that opponent's cell."""
    opponents = _opponents(cells, numbering)
    return [
        (games[0], replies[0])
        for player, (games, opponent) in enumerate(zip(cells, opponents, strict=True))
        if opponent not in (NOBODY, player) and opponents[opponent] == player
        if games and (replies := cells[opponent])
    ]


def _in_words(cell: Cell) -> str:
    if cell == _NO_RESULT:
        return "had no such game"
    if cell.opponent == NO_OPPONENT:
        return "had a bye" if cell.status == Status.BYE else "was not paired"
    if cell.status == Status.PENDING:
        return f"has no result against no. {cell.opponent}"
    verb = {1.0: "beat", 0.5: "drew with", 0.0: "lost to"}[cell.points]
    how = {Status.FORFEIT: " by forfeit", Status.NOT_RATED: " in a game not for rating"}.get(cell.status, "")
    return f"{verb} no. {cell.opponent}{how}"


def cut_short(event: Event, players: int, absent: set[int]) -> Finding | None:
    """The error for a table that has lost its end, since it names several opponents past its last row."""
    if len(absent) < _FEWEST_MISSING_ROWS or min(absent) <= players:
        return None
    message = f"The table stops after {players} players, but names opponents up to no. {max(absent)}."
    remedy = (
        "Export the whole table. chess-results.com stops at 150 rows until you ask for the complete list."
    )
    return error("cut-short", event.source.place(), message, remedy)
