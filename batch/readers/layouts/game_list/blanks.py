"""Blank cells under a value that is typed once for a run of games."""

import numpy as np

from batch.model.arrays import Array
from batch.model.findings import Finding, count, note
from batch.readers.cells.sheet import CodedColumn
from batch.readers.layouts.game_list.columns import GameColumns

#: A column is typed once for each run of games only if at most this share of its cells are filled.
_MOST_FILLED = 2 / 3


def filled_above(is_filled: Array) -> Array:
    """For each row, the nearest filled row at or above it, or the first row."""
    return np.maximum.accumulate(np.where(is_filled, np.arange(len(is_filled)), 0))


def filled_below(is_filled: Array) -> Array:
    """For each row, the nearest filled row at or below it, or the last row."""
    return len(is_filled) - 1 - filled_above(is_filled[::-1])[::-1]


def filled_down(listed: GameColumns, role: str) -> CodedColumn | None:
    """The column, where a value that is typed once (or merged) above a run of blanks holds for the run."""
    column = listed.column(role)
    if not column or all(text.strip() for text in column.values):
        return column
    is_filled = column.map(lambda text: bool(text.strip()), bool)
    typed = column.codes[is_filled]
    is_typed_twice = (typed[1:] == typed[:-1]).any()
    if not is_filled[0] or is_filled.mean() > _MOST_FILLED or is_typed_twice:
        return column
    listed.findings.append(took_the_one_above(listed, role, np.flatnonzero(~is_filled)))
    return CodedColumn(column.codes[filled_above(is_filled)], column.values).take(slice(None))


def took_the_one_above(listed: GameColumns, role: str, games: Array) -> Finding:
    message = f"{count(len(games), 'game')} with no {role} took the one above."
    place = listed.place(games[0], listed.header.get(role))
    return note("filled-down", place, message, f"If that is wrong, give each game its {role}.")
