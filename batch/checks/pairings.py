"""Games that cannot have been played as they are listed.

`player` has the two people of every pairing, `played` the rows of the games, and `names` all the names.
"""

import numpy as np
import pandas as pd

from batch.model.answers import Option
from batch.model.arrays import Array, groups, repeated, row_hash
from batch.model.days import UNDATED
from batch.model.findings import MOST_OF_A_KIND, NOWHERE, Finding, count, error, note, warning
from batch.model.results import Status
from batch.model.tables import NO_ROUND, NOBODY, Tables

_NEVER_COUNT = {
    Status.BYE: "bye",
    Status.FORFEIT: "forfeit",
    Status.PENDING: "unplayed game",
    Status.NOT_RATED: "unrated game",
}


def self_pairings(tables: Tables, player: Array, names: Array) -> dict[int, Finding]:
    """An error for each game, by its row, whose two players are one person."""
    games = tables.games
    is_one_person = (player[0] == player[1]) & (player[0] != NOBODY)
    faults = {}
    for game in np.flatnonzero(is_one_person & (games.status == Status.PLAYED)).tolist():
        name = names[player[0, game]]
        faults[game] = error(
            "self-paired",
            tables.place(games, game),
            f"{name} is paired with themself.",
            "Correct one of the names, or pass --skip-invalid.",
            players=(name,),
            options=(Option("skip-invalid"),),
        )
    return faults


def _in_game_lists(tables: Tables, rows: Array) -> Array:
    """Those of these games that are not from a crosstable."""
    in_lists: Array = rows[~tables.of_events("crosstable", bool)[tables.games.event[rows]]]
    return in_lists


def twice_in_a_round(tables: Tables, played: Array, player: Array, names: Array) -> list[Finding]:
    """Players with two opponents in one round. Meeting the same one twice is a double round."""
    games = tables.games
    rows = _in_game_lists(tables, played[games.round[played] != NO_ROUND])
    if not len(rows):
        return []
    game = np.repeat(rows, 2)
    sides = pd.DataFrame(
        {
            "event": games.event[game],
            "round": games.round[game],
            "day": games.day[game],
            "player": player[:, rows].T.ravel(),
            "opponent": player[::-1, rows].T.ravel(),
        },
        index=game,
    )
    sides = sides.drop_duplicates(["event", "round", "player", "opponent"])
    again = sides["player"][sides.duplicated(["event", "round", "day", "player"])].head(MOST_OF_A_KIND)
    return [
        warning(
            "two-in-a-round",
            tables.place(games, row),
            f"{names[person]} has more than one game in round {games.round[row]}.",
            "Both are rated. Check the rows.",
            players=(names[person],),
        )
        for row, person in zip(again.index.tolist(), again.tolist(), strict=True)
    ]


def repeated_rows(tables: Tables, played: Array, player: Array, names: Array) -> list[Finding]:
    """Rows of a list that agree in everything, a date or a round included, as when they are pasted twice."""
    games = tables.games
    has_a_time = (games.round != NO_ROUND) | (games.day != UNDATED)
    rows = _in_game_lists(tables, played[has_a_time[played]])
    # On a million games, sorting one hash finds the few candidates three times as fast as `duplicated`.
    rows = rows[repeated(row_hash(player[0, rows], player[1, rows], games.day[rows]))]
    if not len(rows):
        return []
    listed = pd.DataFrame(
        {
            "event": games.event[rows],
            "round": games.round[rows],
            "day": games.day[rows],
            "white": player[0, rows],
            "black": player[1, rows],
            "points": games.points[0, rows],
        }
    )
    copies = rows[listed.duplicated().to_numpy()]
    by_sheet = groups(games.source[copies]).values()
    return [_repeated_row(tables, copies[in_sheet].tolist(), player, names) for in_sheet in by_sheet]


def _repeated_row(tables: Tables, copies: list[int], player: Array, names: Array) -> Finding:
    white, black = names[player[:, copies[0]]]
    message = f"{white} against {black} repeats an earlier row exactly"
    if len(copies) > 1:
        message += f", and so do {count(len(copies) - 1, 'other row')}"
    place = tables.place(tables.games, copies[0])
    remedy = "Each row is rated. Delete any that is a copy."
    return warning("repeated-row", place, f"{message}.", remedy, players=(white, black))


def left_out(status: Array) -> list[Finding]:
    """A note of how many pairings are of the kinds that never count."""
    totals = {noun: int((status == kind).sum()) for kind, noun in _NEVER_COUNT.items()}
    parts = [count(total, noun) for noun, total in totals.items() if total]
    if not parts:
        return []
    return [note("not-counted", NOWHERE, f"Left out, as they never count: {', '.join(parts)}.")]
