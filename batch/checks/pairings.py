"""Games that cannot have been played as they are listed."""

import numpy as np

from batch.model.arrays import Array, occurrences, repeated, row_hash
from batch.model.days import UNDATED
from batch.model.findings import MOST_OF_A_KIND, Finding, Place, count, error, note, warning
from batch.model.results import Status
from batch.model.tables import NOBODY, Tables


def self_pairings(tables: Tables, player: Array, names: Array) -> dict[int, Finding]:
    """By game. `player` has the two people of each game."""
    found = np.flatnonzero(
        (player[0] == player[1]) & (player[0] != NOBODY) & (tables.games.status == Status.PLAYED)
    )
    remedy = "Correct one of the names, or pass --skip-invalid."
    return {
        at: error(
            "self-paired",
            tables.place(tables.games, at),
            f"{names[player[0, at]]} is paired with themself.",
            remedy,
        )
        for at in found.tolist()
    }


def _repeats(keys: Array) -> Array:
    """The positions of keys that came before."""
    at = repeated(keys)
    return at[occurrences(keys[at]) > 0]


def twice_in_a_round(tables: Tables, played: Array, player: Array, names: Array) -> list[Finding]:
    """In a list of games. Meeting the same opponent twice, with colours exchanged, is a double round."""
    games = tables.games
    at = played[(games.round[played] > 0) & ~tables.of_events("crosstable", bool)[games.event[played]]]
    at = np.delete(at, _repeats(row_hash(games.event[at], games.round[at], *np.sort(player[:, at], axis=0))))
    game, who = np.repeat(at, 2), player[:, at].T.ravel()
    findings = []
    for side in _repeats(row_hash(games.event[game], games.round[game], games.day[game], who))[
        :MOST_OF_A_KIND
    ].tolist():
        message = f"{names[who[side]]} has more than one game in round {games.round[game[side]]}."
        findings.append(
            warning(
                "two-in-a-round", tables.place(games, game[side]), message, "Both are rated. Check the rows."
            )
        )
    return findings


def repeated_rows(tables: Tables, played: Array, player: Array, names: Array) -> list[Finding]:
    """Rows of a list that agree in everything, a date or a round included, as when a block is
    pasted twice.
    """
    games = tables.games
    told = (games.round > 0) | (games.day != UNDATED)
    at = played[(told & ~tables.of_events("crosstable", bool)[games.event])[played]]
    who = player[0, at].astype(np.int64) << 32 | player[1, at]
    when = (
        games.day[at].astype(np.int64) << 41 | games.event[at].astype(np.int64) << 16 | games.round[at] << 2
    )
    again = at[_repeats(row_hash(who, when | (games.points[0, at] * 2).astype(np.int64)))]
    _, firsts, sizes = np.unique(games.source[again], return_index=True, return_counts=True)
    return [
        _repeated(tables, int(again[at]), int(size), player, names)
        for at, size in zip(firsts, sizes, strict=True)
    ]


def _repeated(tables: Tables, at: int, rows: int, player: Array, names: Array) -> Finding:
    more = f", and so do {count(rows - 1, 'other row')}" if rows > 1 else ""
    message = f"{names[player[0, at]]} against {names[player[1, at]]} repeats an earlier row exactly{more}."
    return warning(
        "repeated-row",
        tables.place(tables.games, at),
        message,
        "Each row is rated. Delete any that is a copy.",
    )


def left_out(status: Array) -> list[Finding]:
    kinds = {
        Status.BYE: "bye",
        Status.FORFEIT: "forfeit",
        Status.PENDING: "unplayed game",
        Status.NOT_RATED: "unrated game",
    }
    totals = np.bincount(status, minlength=len(Status))
    parts = [count(totals[kind], noun) for kind, noun in kinds.items() if totals[kind]]
    return (
        [note("not-counted", Place(), f"Left out, as they never count: {', '.join(parts)}.")] if parts else []
    )
