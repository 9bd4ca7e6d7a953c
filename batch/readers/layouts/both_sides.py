"""A list of player, opponent and result may tell each game once, or once from each side."""

import numpy as np

from batch.columns import Array, mix, objects, occurrences
from batch.findings import Finding, count, error, note, warning
from batch.names import fold_all
from batch.readers.layouts.game_results import mark_faults
from batch.readers.layouts.pairings import MEND
from batch.results import Status, points_text
from batch.tables import NOBODY, Tables


def _mirrors(tables: Tables) -> Array:
    """For each row, the row with the same event, day and round and the players exchanged, or -1."""
    import pandas as pd

    entries, games = tables.entries, tables.games
    names = objects(fold_all(entries.name.tolist()))
    person = np.append(pd.factorize(np.where(names == "", entries.id, names))[0], -1)[games.entry]
    when = games.event, games.day, games.round
    keys = mix(person[0], person[1], *when)
    turn = occurrences(keys)
    found: Array = pd.Index(mix(keys, turn)).get_indexer(
        pd.Index(mix(mix(person[1], person[0], *when), turn))
    )
    return np.where((games.entry[1] == NOBODY) | (person[0] == person[1]), -1, found)


def told_once(tables: Tables, layout: str | None) -> Array:
    """The rows to keep, so that each game stands once."""
    games, source = tables.games, tables.sources[0]
    mirror, rows = _mirrors(tables), np.arange(len(games))
    paired = mirror >= 0
    agree = paired & (games.points[0] == games.points[1, mirror]) & (games.status == games.status[mirror])
    share = agree.sum() / max(1, (games.entry[1] != NOBODY).sum())
    # Two rows of one round are surely one game. With no rounds, only a list that mirrors throughout is two-
    # sided.
    if layout == "games" or not (
        layout == "both-sides" or share >= 0.8 or ((games.round > 0).all() and agree.any())
    ):
        if agree.any() and not layout:
            message = (
                f"{count(agree.sum(), 'row')} could repeat a game from the other side. "
                "Each was rated as a game."
            )
            remedy = "Pass --layout both-sides if they repeat, or --layout games if not."
            tables.findings.append(warning("maybe-both-sides", source.place(), message, remedy))
        return rows

    def fault(at: int) -> Finding:
        names, theirs = tables.entries.name[games.entry[:, at]], tables.place(games, mirror[at]).cell
        mine, reply = (points_text(float(games.points[0, row])) for row in (at, mirror[at]))
        message = f"{names[0]} scores {mine} against {names[1]}, but in {theirs} {names[1]} scores {reply}."
        return error("not-mirrored", tables.place(games, at), message, MEND)

    unread = games.status == Status.INVALID
    clash = np.flatnonzero(paired & ~agree & (mirror > rows) & ~unread & ~unread[mirror])
    mark_faults(games.fault, clash, fault)
    games.status[clash] = Status.INVALID
    message = f"{count(paired.sum() // 2, 'game')} told from both sides counted once."
    tables.findings.append(
        note("both-sides", source.place(), message, "If each row is a game, pass --layout games.")
    )
    return np.flatnonzero(~paired | unread | ((mirror > rows) & ~unread[mirror]))
