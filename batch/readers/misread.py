"""Sheets most of whose games have errors. Skipping those would leave a few games that are misread too."""

import numpy as np

from batch.model.arrays import objects
from batch.model.results import Status
from batch.model.tables import Tables

#: Fewer errors than this may be slips, however short the sheet is.
FEWEST_FOR_A_PATTERN = 3

_SORTED = (
    "Most games here have errors. Check that the opponents' numbers are those of the rows as they stand."
)
_REMEDIES = {
    "bad-result": "Most games here have errors. Write each game's result as 1-0, ½-½ or 0-1, "
    "or in a crosstable as 1, ½ or 0 with any opponent's number, as in 12w1.",
    "not-mirrored": _SORTED,
    "no-such-opponent": _SORTED,
    "self-paired": _SORTED,
}


def advise_against_skipping(tables: Tables) -> None:
    """Give the errors of one sheet's games a remedy for the whole sheet, if most of its games have one."""
    games = tables.games
    faulty = np.flatnonzero(games.status == Status.INVALID)
    if len(faulty) < FEWEST_FOR_A_PATTERN or len(faulty) <= (games.status == Status.PLAYED).sum():
        return
    games.fault[faulty] = objects(
        fault._replace(remedy=_REMEDIES[fault.code], options=())
        if fault and fault.code in _REMEDIES
        else fault
        for fault in games.fault[faulty]
    )
