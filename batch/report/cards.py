"""Setting out one event's pairings as its players' cards."""

import re
from collections import Counter

import numpy as np

from batch.model.arrays import Array, occurrences, repeated, row_hash
from batch.model.cards import Cards
from batch.model.results import Bye, Status
from batch.model.tables import NO_ROUND, NOBODY, Event
from batch.report.entrants import Entrants

_NO_RESULT = (Status.PENDING, Status.INVALID)
#: How a TRF's lines say what kind of event it is.
_SWISS = re.compile(r"^[01]92 .*(swiss|suisse|suizo|schweiz|dutch)", re.IGNORECASE | re.MULTILINE)
_ROUND_ROBIN = re.compile(r"^[01]92 .*(robin|berger|all.play.all)", re.IGNORECASE | re.MULTILINE)


def cards_of(entrants: Entrants, event: Event, own: Array, rows: Array) -> Cards:
    """`own` has the event's entrants, and `rows` its pairings."""
    games = entrants.prepared.tables.games
    rows = rows[(entrants.status[rows] != Status.ABSENT) & (entrants.of_sides[:, rows] != NOBODY).any(axis=0)]
    player = np.where(entrants.of_sides[:, rows] == NOBODY, NOBODY, entrants.of_sides[:, rows] - own[0])
    is_round_robin = _is_round_robin(event, player, len(own))
    if (games.round[rows] != NO_ROUND).all() and not event.grid:
        # The rounds that are still to be played are not yet on the cards.
        has_result = ~np.isin(entrants.status[rows], _NO_RESULT)
        is_due = games.round[rows] <= games.round[rows[has_result]].max(initial=0)
        rows = rows[is_due]
        player = player[:, is_due]
    column = _columns_by_round(player, games.round[rows])
    has_rounds = column is not None and not event.grid
    if column is None:
        column = _columns_in_order(player)

    side, pairing = np.nonzero(player != NOBODY)
    game = rows[pairing]
    opponent = player[1 - side, pairing]

    def spread(values: Array, blank: float) -> Array:
        cells = np.full((len(own), column.max(initial=0) + 1), blank, values.dtype)
        cells[player[side, pairing], column[pairing]] = values
        return cells

    return Cards(
        opponent=spread(opponent, NOBODY),
        status=spread(
            np.where(games.bye[game] == Bye.FORFEIT, Status.FORFEIT, entrants.status[game]), Status.ABSENT
        ),
        bye=spread(games.bye[game], Bye.WORTH_ONLY),
        points=spread(entrants.earned[side, game], 0),
        game=spread(game, NOBODY),
        side=spread(side, 0),
        scoring=event.scoring,
        is_round_robin=is_round_robin,
        has_rounds=has_rounds,
    )


def _is_round_robin(event: Event, player: Array, size: int) -> bool:
    """As the file says, or else whether everybody who was paired at all is paired with everybody."""
    stated = "\n".join(event.trf_header or ())
    if _SWISS.search(stated):
        return False
    if event.grid or _ROUND_ROBIN.search(stated):
        return True
    first, second = np.sort(player[:, (player != NOBODY).all(axis=0)], axis=0).astype(np.int64)
    paired = len(np.union1d(first, second))
    return len(np.unique(first * size + second)) == paired * (paired - 1) // 2


def _columns_by_round(player: Array, rounds: Array) -> Array | None:
    """Each pairing's column, with one for each game of a double round.

    None unless the rounds run from the first with no gap, and nobody has two opponents in one.
    """
    numbers = np.unique(rounds)
    if not np.array_equal(numbers, np.arange(1, len(numbers) + 1)):
        return None
    leg = occurrences(row_hash(rounds, *np.sort(player, axis=0)))
    _, column = np.unique(rounds * (leg.max(initial=0) + 1) + leg, return_inverse=True)
    side, pairing = np.nonzero(player != NOBODY)
    return None if len(repeated(row_hash(player[side, pairing], column[pairing]))) else column


def _columns_in_order(player: Array) -> Array:
    """For each pairing, the first column after all the earlier pairings of its players."""
    first_free: Counter[int] = Counter()
    columns = []
    for pair in player.T.tolist():
        column = max(first_free[each] for each in pair if each != NOBODY)
        columns.append(column)
        for each in pair:
            first_free[each] = column + 1
    return np.array(columns, int)
