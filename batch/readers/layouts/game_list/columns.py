"""A list of games while it is being read: its columns, and the tables that they fill."""

from collections.abc import Callable, Sequence

import numpy as np

from batch.model.answers import Answer
from batch.model.arrays import Array, objects
from batch.model.findings import MOST_OF_A_KIND, Finding, Place, error
from batch.model.results import Result, Status
from batch.model.tables import Doubt, Games, Tables
from batch.readers.asking import with_guess
from batch.readers.cells.sheet import CodedColumn
from batch.readers.layouts.game_list.header import player_columns
from batch.readers.options import Hints
from batch.readers.parsing.headers import Header


def mark_faults(faults: Array, is_faulty: Array, fault_of: Callable[[int], Finding]) -> None:
    """Give these rows their errors. Past a thousand, one error stands for all the rest."""
    first, rest = np.split(np.flatnonzero(is_faulty), [MOST_OF_A_KIND])
    faults[first] = objects(map(fault_of, first.tolist()))
    if len(rest):
        last = faults[first[-1]]
        message = f"{len(rest):,} more rows have an error of this kind."
        remedy = last.remedy or "Mend those above first."
        faults[rest] = objects([error(last.code, last.place._replace(cell=""), message, remedy)])


class GameColumns:
    """Games are counted from 0, in the order of `rows`, which are their rows in the sheet."""

    def __init__(self, header: Header, rows: Array, hints: Hints) -> None:
        self.header = header
        self.sheet = header.sheet
        self.rows = rows
        self.hints = hints
        self.players = player_columns(header)
        self.sides = tuple(self.players)
        self.result_column = header.get("result", f"{self.sides[0]}_score", "winner") or 0
        self.games = Games.blank(len(rows))
        self.games.row = self.sheet.file_rows(rows)
        self.games.column[:] = self.sheet.file_column(self.result_column)
        self.tables = Tables([self.sheet.source], games=self.games, hints_used=header.hints_used)

    def cells(self, column: int) -> CodedColumn:
        return self.sheet.column(column, self.rows)

    def column(self, role: str) -> CodedColumn | None:
        return self.cells(self.header.roles[role][0]) if role in self.header else None

    def place(self, game: int, column: int | None) -> Place:
        """The place of a game's cell, or with no column of its row."""
        return self.sheet.place(self.rows[game], -1 if column is None else column)

    def is_played(self) -> Array:
        return np.asarray(self.games.status == Status.PLAYED)

    def result(self, game: int) -> Result:
        return Result(Status(self.games.status[game]), *self.games.points[:, game].tolist())

    def question(
        self, code: str, games: Array, column: int | None, text: str, facts: Sequence[str], *answers: Answer
    ) -> None:
        """Ask about these games, if there are any, at the first one's cell. The first answer is the guess."""
        if len(games):
            asked = with_guess(code, self.place(games[0], column), text, facts, *answers)
            self.tables.doubts.append(Doubt(asked, games))

    def refuse(self, is_faulty: Array, fault_of: Callable[[int], Finding]) -> None:
        """Make these games invalid."""
        mark_faults(self.games.fault, is_faulty, fault_of)
        self.games.status[is_faulty] = Status.INVALID
