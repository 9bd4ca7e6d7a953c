"""A list of games while it is being read: its columns, and the tables that they fill."""

from collections.abc import Callable

import numpy as np

from batch.model.arrays import Array
from batch.model.findings import MOST_OF_A_KIND, Finding, Place, error
from batch.model.results import Status
from batch.model.tables import Games, Tables
from batch.readers.cells.sheet import CodedColumn
from batch.readers.layouts.game_list.rows import GameRows
from batch.readers.options import Hints
from batch.readers.parsing.headers import Header


def mark_faults(faults: Array, at: Array, fault: Callable[[int], Finding]) -> None:
    """Give these rows their errors. Past a thousand, one error stands for all the rest."""
    for row in at[:MOST_OF_A_KIND].tolist():
        faults[row] = last = fault(row)
    if len(at) > MOST_OF_A_KIND:
        message = f"{len(at) - MOST_OF_A_KIND:,} more rows have an error of this kind."
        rest = np.empty(1, object)
        rest[0] = error(last.code, last.place._replace(cell=""), message, last.remedy)
        faults[at[MOST_OF_A_KIND:]] = rest


def paired(first: CodedColumn, second: CodedColumn, join: Callable[[str, str], str]) -> CodedColumn:
    """Two columns as one."""
    size = len(second.values)
    pairs, codes = np.unique(first.codes.astype(np.int64) * size + second.codes, return_inverse=True)
    texts = [join(first.values[pair // size], second.values[pair % size]) for pair in pairs.tolist()]
    return CodedColumn(codes.astype(np.int32), texts)


class GameColumns:
    def __init__(self, header: Header, sides: tuple[str, str], found: GameRows, hints: Hints) -> None:
        self.header, self.sheet, self.sides = header, header.sheet, sides
        self.found, self.rows, self.hints = found, found.rows, hints
        self.games = Games.blank(len(self.rows))
        self.games.row = self.sheet.file_rows(self.rows)
        self.findings = found.findings
        self.tables = Tables(
            [self.sheet.source], games=self.games, findings=self.findings, hints_used=header.hints_used
        )

    def column(self, role: str) -> CodedColumn | None:
        at = self.header.get(role)
        return None if at is None else self.sheet.column(at, self.rows)

    def place(self, game: int, column: int | None) -> Place:
        return self.sheet.place(self.rows[game], -1 if column is None else column)

    def refuse(self, games: Array, fault: Callable[[int], Finding]) -> None:
        mark_faults(self.games.fault, games, fault)
        self.games.status[games] = Status.INVALID
