"""A crosstable tells each game twice. This makes one game of the two tellings, where they agree."""

from collections.abc import Callable, Sequence

import numpy as np

from batch.model.findings import MOST_OF_A_KIND, Finding, Place, error, warning
from batch.model.names import fold_all, is_nobody
from batch.model.results import Status
from batch.model.tables import NOBODY, Event, Games
from batch.readers.layouts.crosstable.cells import Cell
from batch.readers.parsing.results import CORRECT_ONE_SIDE

#: The games of each player in one round, or None where the cell cannot be read.
Round = Sequence[tuple[Cell, ...] | None]


class Pairings:
    """Players are counted from 0, in the order of their rows. Rows and columns are those of the file."""

    def __init__(self, event: Event, names: list[str], rows: list[int]) -> None:
        self.event, self.names, self.rows = event, names, rows
        #: The rows that only stand for the bye.
        self.dummies = {at for at, key in enumerate(fold_all(names)) if key and is_nobody(key)}
        self.white_letter = "w"
        self._games: list[tuple[float, ...]] = []
        self._faults: dict[int, Finding] = {}

    def place(self, player: int, column: int) -> Place:
        return self.event.source.place(self.rows[player], column)

    def unpaired(self, number: int, player: int, column: int, cell: Cell) -> None:
        if cell.status != Status.ABSENT:
            row = self.rows[player]
            self._games.append((number, row, column, player, NOBODY, cell.points, 0, Status.BYE, False))

    def invalid(self, number: int, player: int, opponent: int, column: int, fault: Finding) -> None:
        if player in self.dummies:
            return
        opponent = NOBODY if opponent in self.dummies else opponent
        if len(self._faults) >= MOST_OF_A_KIND:
            message = f"There are more errors here than the {MOST_OF_A_KIND:,} listed."
            fault = error(fault.code, self.event.source.place(), message, "Mend those first.")
        self._faults[len(self._games)] = fault
        self._games.append((number, self.rows[player], column, player, opponent, 0, 0, Status.INVALID, False))

    def meet(self, number: int, player: int, opponent: int, column: int, mine: Cell, theirs: Cell) -> bool:
        """Record one game from both its sides. False if they disagree."""
        total = mine.points + theirs.points
        if Status.PLAYED in (mine.status, theirs.status):
            if mine.status != theirs.status or total != 1:
                return False
        elif total > 1:
            return False
        row, coloured = self.rows[player], mine.colour != theirs.colour
        if not coloured and mine.colour and mine.status == Status.PLAYED:
            message = f"{self.names[player]} and {self.names[opponent]} have one colour in round {number}."
            remedy = "The game is rated, with its colours unknown."
            self.event.findings.append(warning("same-colour", self.place(player, column), message, remedy))
        if coloured and (
            mine.colour != self.white_letter if mine.colour else theirs.colour == self.white_letter
        ):
            player, opponent, mine, theirs = opponent, player, theirs, mine
        self._games.append(
            (number, row, column, player, opponent, mine.points, theirs.points, mine.status, coloured)
        )
        return True

    def disagreement(
        self, player: int, opponent: int, columns: tuple[int, int], told: str, reply: str
    ) -> Finding:
        theirs = self.place(opponent, columns[1]).cell
        message = f"{self.names[player]} {told}, but {theirs} says that {self.names[opponent]} {reply}."
        return error("not-mirrored", self.place(player, columns[0]), message, CORRECT_ONE_SIDE)

    def add_round(
        self,
        number: int,
        column: int,
        cells: Round,
        index: dict[int, int],
        unreadable: Callable[[int], Finding],
    ) -> None:
        """`index` gives the player for each opponent's number."""
        for player, mine in enumerate(cells):
            if player in self.dummies:
                continue
            if mine is None:
                claims = (
                    at
                    for at, theirs in enumerate(cells)
                    if theirs and index.get(theirs[0].opponent) == player
                )
                opponent = next(claims, NOBODY) if len(self._faults) < MOST_OF_A_KIND else NOBODY
                self.invalid(number, player, opponent, column, unreadable(player))
                continue
            opponent = index.get(mine[0].opponent, NOBODY)
            if not mine[0].opponent or opponent in self.dummies:
                for cell in mine:
                    self.unpaired(number, player, column, cell)
            elif opponent in (NOBODY, player):
                self.invalid(
                    number, player, NOBODY, column, self._impossible(number, player, column, mine[0], index)
                )
            elif (theirs := cells[opponent]) is not None:
                mutual = index.get(theirs[0].opponent) == player
                if not mutual or player < opponent:
                    self._both(number, player, opponent, column, mine, theirs, mutual)

    def _both(
        self,
        number: int,
        player: int,
        opponent: int,
        column: int,
        mine: tuple[Cell, ...],
        theirs: tuple[Cell, ...],
        mutual: bool,
    ) -> None:
        agreed = len(self._games)
        if mutual and len(mine) == len(theirs):
            if len(mine) == 1 and self.meet(number, player, opponent, column, mine[0], theirs[0]):
                return
            if all(
                self.meet(number, player, opponent, column, *game) for game in zip(mine, theirs, strict=True)
            ):
                return
        elif not mutual and mine[0].status == Status.FORFEIT and not theirs[0].opponent:
            # Some programs name no opponent on the side of the player who did not come.
            self.meet(number, player, opponent, column, mine[0], Cell(0, "", Status.FORFEIT, 0))
            return
        del self._games[agreed:]
        told = f"{' and '.join(map(_told, mine))} in round {number}"
        fault = self.disagreement(player, opponent, (column, column), told, " and ".join(map(_told, theirs)))
        self.invalid(number, player, opponent, column, fault)

    def _impossible(
        self, number: int, player: int, column: int, cell: Cell, index: dict[int, int]
    ) -> Finding:
        place, remedy = self.place(player, column), "Correct the opponent's number, or pass --skip-invalid."
        if cell.opponent in index:
            return error(
                "self-paired",
                place,
                f"{self.names[player]} is paired with themself in round {number}.",
                remedy,
            )
        message = (
            f"{self.names[player]} met no. {cell.opponent} in round {number}, but there is no such player."
        )
        return error("no-such-opponent", place, message, remedy)

    def check_points(self, player: int, column: int, printed: float | None, counted: float) -> None:
        if printed is not None and abs(printed - counted) > 0.01 and player not in self.dummies:
            message = (
                f"{self.names[player]} has {printed:g} points here, but the cells add up to {counted:g}."
            )
            remedy = "The cells are rated. Check them."
            self.event.findings.append(
                warning(
                    "points-differ",
                    self.place(player, column),
                    message,
                    remedy,
                    players=(self.names[player],),
                )
            )

    def games(self) -> Games:
        """With the dummies' rows left out of the count of players."""
        table = np.array(self._games, float).reshape(-1, 9).T
        games = Games.blank(table.shape[1])
        games.round[:], games.row[:], games.column[:] = table[:3]
        games.entry[:], games.points[:], games.status[:], games.coloured[:] = (
            table[3:5],
            table[5:7],
            *table[7:],
        )
        if self.dummies:
            games.entry -= np.searchsorted(sorted(self.dummies), games.entry).astype(np.int32)
        for at, fault in self._faults.items():
            games.fault[at] = fault
        return games


def mirrors(rounds: Sequence[Round], index: dict[int, int]) -> int:
    """How many cells name an opponent who names them back."""
    total = 0
    for cells in rounds:
        met = [index.get(games[0].opponent, NOBODY) if games else NOBODY for games in cells]
        total += sum(other >= 0 and met[other] == player != other for player, other in enumerate(met))
    return total


def _told(cell: Cell) -> str:
    if not cell.opponent:
        return "had a bye" if cell.status == Status.BYE else "was not paired"
    if cell.status == Status.PENDING:
        return f"has no result against no. {cell.opponent}"
    verb = {1.0: "beat", 0.5: "drew with", 0.0: "lost to"}[cell.points]
    how = {Status.FORFEIT: " by forfeit", Status.NOT_RATED: " in a game not for rating"}.get(cell.status, "")
    return f"{verb} no. {cell.opponent}{how}"


def cut_short(event: Event, players: int, absent: set[int]) -> Finding | None:
    """A table that names several opponents past its last row has lost its end."""
    if len(absent) < 3 or min(absent) <= players:
        return None
    message = f"The table stops after {players} players, but names opponents up to no. {max(absent)}."
    remedy = (
        "Export the whole table. chess-results.com stops at 150 rows until you ask for the complete list."
    )
    return error("cut-short", event.source.place(), message, remedy)
