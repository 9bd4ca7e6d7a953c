"""Games that stand in two lists of one file, such as "This week" and "All results"."""

import re

import numpy as np

from batch.model.arrays import Array, groups, occurrences, repeated, row_hash
from batch.model.findings import count
from batch.model.months import MONTHS
from batch.model.names import words
from batch.model.results import Status
from batch.model.tables import Doubt, Event, Tables
from batch.readers.asking import players_of, whether_copies
from batch.readers.cells.sheet import CodedColumn


def _series(event: Event) -> str:
    """ "Week 1" and "Week 2" are parts of one list, in which a game may well come again."""
    return " ".join(word for word in words(re.sub("[0-9]", " ", event.section)) if word not in MONTHS)


def _have_one_player(players: Array) -> bool:
    """Whether someone plays in all of these games."""
    return any((players == player).any(axis=0).all() for player in players[:, 0])


def games_told_again(tables: Tables) -> list[Doubt]:
    """A question if all the games of a list are in the sheet's other lists, or in other players' sheets."""
    if sum(not event.crosstable for event in tables.events) < 2:
        return []
    series = CodedColumn.of(map(_series, tables.events))
    rows = np.flatnonzero(tables.games.status == Status.PLAYED)
    if len(series.values) < 2 or not len(rows):
        return []
    games = tables.games.take(rows)
    players = CodedColumn.of(tables.entries.name + tables.entries.id).codes[games.entry]
    part = series.codes[games.event]
    # Two whole sheets are compared as two files are, once their players are known.
    lists = (players[:, own] for own in groups(part).values())
    are_by_player = len(series.values) > 2 and all(map(_have_one_player, lists))
    sheet = CodedColumn.of("" if are_by_player else event.source.sheet for event in tables.events).codes
    # A return game is another game. With no colours, either player may be named first.
    is_in_order = games.coloured | (players[0] < players[1])
    first, second = np.where(is_in_order, players, players[::-1])
    half_points = (2 * np.where(is_in_order, games.points[0], games.points[1])).astype(int)
    key = row_hash(first, second, half_points, games.day, games.round, sheet[games.event])
    key = row_hash(key, occurrences(row_hash(key, part)))
    shared = np.bincount(part[repeated(key)], minlength=len(series.values))
    is_held = ((shared == np.bincount(part, minlength=len(shared))) & (shared > 1))[part]
    order = np.argsort(is_held, kind="stable")
    copies = np.sort(rows[order[(occurrences(key[order]) > 0) & is_held[order]]])
    if not len(copies):
        return []
    white, black = players_of(tables, copies[0])
    message = (
        f"Another list of this file has {count(len(copies), 'game')} too, such as {white} against {black}. "
        "Are they the same games?"
    )
    place = tables.place(tables.games, copies[0])
    return [whether_copies("repeated-row", place, message, copies, is_likely=True)]
