"""Sheets many of whose games have errors. The fault is then the sheet's, and no game's own."""

import numpy as np

from batch.model.arrays import objects
from batch.model.findings import ERROR, error
from batch.model.results import Status
from batch.model.tables import Tables

#: Fewer errors than this may be slips, however short the sheet is.
FEWEST_FOR_A_PATTERN = 3
_GAMES_FOR_AN_UNREAD_CELL = 3

_SORTED = (
    "Many games here have errors. Check that the opponents' numbers are those of the rows as they stand."
)
_REMEDIES = {
    "bad-result": "Many games here have errors. Write each game's result as 1-0, ½-½ or 0-1, "
    "or in a crosstable as 1, ½ or 0 with any opponent's number, as in 12w1.",
    "not-mirrored": _SORTED,
    "no-such-opponent": _SORTED,
    "self-paired": _SORTED,
}


def refuse_misread_sheets(tables: Tables) -> None:
    """Where too many of a sheet's games have faults, give it an error of its own, which cannot be skipped."""
    games = tables.games
    faulty = np.flatnonzero(games.status == Status.INVALID)
    if len(faulty) < FEWEST_FOR_A_PATTERN:
        return
    sheets = len(tables.sources)
    faults = np.bincount(games.source[faulty], minlength=sheets)
    played = np.bincount(games.source[games.status == Status.PLAYED], minlength=sheets)
    # Many cells of a crosstable that cannot be read at all show that its notation was not understood.
    is_unread = np.array([fault.level == ERROR for fault in games.fault[faulty]])
    is_unread &= tables.of_events("crosstable", bool)[games.event[faulty]]
    unread = np.bincount(games.source[faulty[is_unread]], minlength=sheets)
    is_misread = (faults >= FEWEST_FOR_A_PATTERN) & (faults > played)
    is_misread |= (unread >= FEWEST_FOR_A_PATTERN) & (unread * _GAMES_FOR_AN_UNREAD_CELL > played)
    faulty = faulty[is_misread[games.source[faulty]]]
    games.fault[faulty] = objects(
        fault._replace(level=ERROR, remedy=_REMEDIES[fault.code], answers=())
        if fault.code in _REMEDIES
        else fault
        for fault in games.fault[faulty]
    )
    for sheet in np.flatnonzero(is_misread):
        message = (
            f"{faults[sheet]:,} of its {faults[sheet] + played[sheet]:,} games have errors, "
            "so the rest may be misread too."
        )
        remedy = "Mend the sheet, or leave it out."
        tables.findings.append(error("misread", tables.sources[sheet].place(), message, remedy))
