"""A list of player, opponent and result may tell each game once, or once from each side."""

import numpy as np

from batch.model.arrays import Array, mix, objects, occurrences
from batch.model.findings import Finding, count, error, note, warning
from batch.model.names import word_keys
from batch.model.results import Status, points_text
from batch.model.tables import NOBODY, Games, Tables
from batch.readers.headers import header_key
from batch.readers.layouts.game_columns import GameColumns
from batch.readers.layouts.pairings import MEND
from batch.readers.vocabulary import OPPONENT_WORDS

#: With no rounds, only a list in which this share of the rows mirror is taken to be two-sided.
_THROUGHOUT = 0.8


def _mirrors(tables: Tables, colours: Array) -> Array:
    """For each row, the row with the same event, day and round and the players exchanged, or -1."""
    import pandas as pd

    entries, games = tables.entries, tables.games
    names = objects(word_keys(entries.name.tolist()))
    person = np.append(pd.factorize(np.where(names == "", entries.id, names))[0], -1)[games.entry]
    # Two rows whose players both had White are two games.
    colours = colours * bool(colours[games.status == Status.PLAYED].all()) * (games.status == Status.PLAYED)
    when = games.event, games.day, games.round
    keys = mix(person[0], person[1], 1 + colours, *when)
    replies, turn = mix(person[1], person[0], 1 - colours, *when), occurrences(keys)
    found: Array = pd.Index(mix(keys, turn)).get_indexer(pd.Index(mix(replies, turn)))
    return np.where((games.entry[1] == NOBODY) | (person[0] == person[1]), -1, found)


def _agree(games: Games, mirror: Array) -> Array:
    same: Array = (games.points[0] == games.points[1, mirror]) & (games.status == games.status[mirror])
    return same & (mirror >= 0)


def agreement(tables: Tables, colours: Array) -> int:
    """How many rows have their result confirmed from the other side."""
    return int(_agree(tables.games, _mirrors(tables, colours)).sum())


def _is_two_sided(listed: GameColumns, mirror: Array) -> bool:
    games, layout = listed.games, listed.hints.layout
    agreeing = int(_agree(games, mirror).sum())
    if layout or not agreeing:
        return layout == "both-sides"
    throughout = agreeing >= _THROUGHOUT * (games.entry[1] != NOBODY).sum()
    # "Player 1" and "Player 2", or "Home" and "Away", head a list of pairings.
    titles = " ".join(map(header_key, listed.header.cells))
    own_view = any(word in titles for word in OPPONENT_WORDS)
    if own_view and (throughout or (games.round > 0).all()):
        return True
    if own_view or throughout:
        message = (
            f"{count(agreeing, 'row')} could repeat a game from the other side. Each was rated as a game."
        )
        remedy = "Pass --layout both-sides if they repeat, or --layout games if not."
        listed.findings.append(warning("maybe-both-sides", listed.sheet.place(), message, remedy))
    return False


def told_once(listed: GameColumns, colours: Array) -> Array:
    """The rows to keep, so that each game stands once."""
    tables, games = listed.tables, listed.games
    mirror, rows = _mirrors(tables, colours), np.arange(len(games))
    if not _is_two_sided(listed, mirror):
        return rows

    def fault(at: int) -> Finding:
        names, theirs = tables.entries.name[games.entry[:, at]], tables.place(games, mirror[at]).cell
        mine, reply = (points_text(float(games.points[0, row])) for row in (at, mirror[at]))
        message = f"{names[0]} scores {mine} against {names[1]}, but in {theirs} {names[1]} scores {reply}."
        return error("not-mirrored", tables.place(games, at), message, MEND)

    paired, unread = mirror >= 0, games.status == Status.INVALID
    listed.refuse(np.flatnonzero((mirror > rows) & ~_agree(games, mirror) & ~unread & ~unread[mirror]), fault)
    message = f"{count(paired.sum() // 2, 'game')} told from both sides counted once."
    remedy = "If each row is a game, pass --layout games."
    listed.findings.append(note("both-sides", listed.sheet.place(), message, remedy))
    if len(alone := np.flatnonzero(~paired & (games.status == Status.PLAYED))):
        message = f"{count(len(alone), 'row')} with no row from the other side, from here on, rated as games."
        remedy = "If two of them are one game, make their names, dates, rounds and colours agree."
        listed.findings.append(warning("maybe-both-sides", tables.place(games, alone[0]), message, remedy))
    # A player's own row may be the only one with their id and rating, and it may be the row that goes.
    own = games.entry[0, mirror]
    fuller = paired & (
        np.isnan(tables.entries.rating[games.entry[1]]) | ~np.isnan(tables.entries.rating[own])
    )
    games.entry[1, fuller] = own[fuller]
    return np.flatnonzero(~paired | unread | ((mirror > rows) & ~unread[mirror]))
