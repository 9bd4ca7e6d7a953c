"""A list of games while it is being read: its columns, and the tables that they fill."""

from collections.abc import Callable

import numpy as np

from batch.model.arrays import Array, objects
from batch.model.findings import MOST_OF_A_KIND, Finding, Place, error
from batch.model.results import Result, Status
from batch.model.tables import Doubt, Games, Tables
from batch.readers.cells.sheet import CodedColumn
from batch.readers.layouts.game_list.header import Sides
from batch.readers.layouts.game_list.rows import GameRows
from batch.readers.options import Hints
from batch.readers.parsing.headers import Header


def mark_faults(faults: Array, rows: Array, fault_of: Callable[[int], Finding]) -> None:
    """Give these rows their errors. Past a thousand, one error stands for all the rest."""
    listed = rows[:MOST_OF_A_KIND]
    rest = rows[MOST_OF_A_KIND:]
    for row in listed.tolist():
        faults[row] = fault_of(row)
    if len(rest):
        last = faults[listed[-1]]
        message = f"{len(rest):,} more rows have an error of this kind."
        faults[rest] = objects(
            [
                error(
                    last.code, last.place._replace(cell=""), message, last.remedy or "Mend those above first."
                )
            ]
        )


class GameColumns:
    """Games are counted from 0, in the order of `rows`."""

    def __init__(self, header: Header, sides: Sides, game_rows: GameRows, hints: Hints) -> None:
        self.header = header
        self.sheet = header.sheet
        self.sides = sides
        self.hints = hints
        self.rows = game_rows.rows
        self.captioned = game_rows.captioned
        self.findings = game_rows.findings
        self.games = Games.blank(len(self.rows))
        self.games.row = self.sheet.file_rows(self.rows)
        self.tables = Tables(
            [self.sheet.source], games=self.games, findings=self.findings, hints_used=header.hints_used
        )

    def column(self, role: str) -> CodedColumn | None:
        column = self.header.get(role)
        return None if column is None else self.sheet.column(column, self.rows)

    def place(self, game: int, column: int | None) -> Place:
        """The place of a game's cell, or with no column of its row."""
        return self.sheet.place(self.rows[game], -1 if column is None else column)

    def is_played(self) -> Array:
        played: Array = self.games.status == Status.PLAYED
        return played

    def ask(self, asked: Finding, games: Array) -> None:
        self.tables.doubts.append(Doubt(asked, games))

    def result(self, game: int) -> Result:
        return Result(Status(self.games.status[game]), *self.games.points[:, game].tolist())

    def refuse(self, is_faulty: Array, fault_of: Callable[[int], Finding]) -> None:
        """Make these games invalid."""
        games = np.flatnonzero(is_faulty)
        mark_faults(self.games.fault, games, fault_of)
        self.games.status[games] = Status.INVALID
