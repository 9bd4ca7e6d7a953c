"""Lists that have each game twice, in a row of each player's."""

from typing import NamedTuple

import numpy as np

from batch.model.answers import Option
from batch.model.arrays import Array, objects, occurrences, row_hash
from batch.model.findings import Finding, count, error, note, warning
from batch.model.names import word_keys
from batch.model.results import Status, points_text
from batch.model.tables import NO_ROUND, NOBODY, Games, Tables
from batch.readers.layouts.game_list.columns import GameColumns
from batch.readers.parsing.headers import header_key
from batch.readers.parsing.results import CORRECT_ONE_SIDE
from batch.readers.parsing.vocabulary import OPPONENT_WORDS

#: With no rounds, only a list in which this share of the rows mirror is taken to be two-sided.
_THROUGHOUT = 0.8
_NO_MIRROR = -1


class Colours(NamedTuple):
    """For each row, what the list says of its first player."""

    is_white: Array
    is_black: Array

    @property
    def is_known(self) -> Array:
        known: Array = self.is_white | self.is_black
        return known


def _mirrors(tables: Tables, colours: Colours) -> Array:
    """For each row, the row with the same event, day and round and the players exchanged, or _NO_MIRROR."""
    import pandas as pd

    games = tables.games
    names = objects(word_keys(tables.entries.name.tolist()))
    person_of_entry, _ = pd.factorize(np.where(names == "", tables.entries.id, names))
    player, opponent = np.append(person_of_entry, NOBODY)[games.entry]
    # Two rows whose players both had White are two games, if colours are given throughout.
    is_played = games.status == Status.PLAYED
    colour_counts = is_played & colours.is_known[is_played].all()
    is_white = colours.is_white & colour_counts
    is_black = colours.is_black & colour_counts
    when = (games.event, games.day, games.round)
    rows = row_hash(player, opponent, is_white, is_black, *when)
    replies = row_hash(opponent, player, is_black, is_white, *when)
    # The second of two like rows is answered by the second reply.
    turn = occurrences(rows)
    mirror = pd.Index(row_hash(rows, turn)).get_indexer(pd.Index(row_hash(replies, turn)))
    return np.where((games.entry[1] == NOBODY) | (player == opponent), _NO_MIRROR, mirror)


def _agree(games: Games, mirror: Array) -> Array:
    is_same: Array = (games.points[0] == games.points[1, mirror]) & (games.status == games.status[mirror])
    is_same &= mirror != _NO_MIRROR
    return is_same


def agreement(tables: Tables, colours: Colours) -> int:
    """How many rows have their result confirmed from the other side."""
    return int(_agree(tables.games, _mirrors(tables, colours)).sum())


def _is_two_sided(listed: GameColumns, mirror: Array) -> bool:
    games = listed.games
    agreeing = int(_agree(games, mirror).sum())
    if listed.hints.layout or not agreeing:
        return listed.hints.layout == "both-sides"
    mirrors_throughout = agreeing >= _THROUGHOUT * (games.entry[1] != NOBODY).sum()
    # "Player 1" and "Player 2", or "Home" and "Away", head a list of pairings.
    titles = " ".join(map(header_key, listed.header.cells))
    names_opponents = any(word in titles for word in OPPONENT_WORDS)
    if names_opponents and (mirrors_throughout or (games.round != NO_ROUND).all()):
        return True
    if names_opponents or mirrors_throughout:
        message = (
            f"{count(agreeing, 'row')} could repeat a game from the other side. Each was rated as a game."
        )
        options = (Option("layout", "both-sides"), Option("layout", "games"))
        remedy = f"Pass {options[0]} if they repeat, or {options[1]} if not."
        listed.findings.append(
            warning("maybe-both-sides", listed.sheet.place(), message, remedy, options=options)
        )
    return False


def _disagreement(tables: Tables, row: int, mirror: int) -> Finding:
    games = tables.games
    player, opponent = tables.entries.name[games.entry[:, row]]
    score = points_text(float(games.points[0, row]))
    reply = points_text(float(games.points[0, mirror]))
    there = tables.place(games, mirror).cell
    message = f"{player} scores {score} against {opponent}, but in {there} {opponent} scores {reply}."
    return error("not-mirrored", tables.place(games, row), message, CORRECT_ONE_SIDE)


def _report(listed: GameColumns, has_mirror: Array) -> None:
    message = f"{count(has_mirror.sum() // 2, 'game')} told from both sides counted once."
    option = Option("layout", "games")
    remedy = f"If each row is a game, pass {option}."
    listed.findings.append(note("both-sides", listed.sheet.place(), message, remedy, options=(option,)))
    alone = np.flatnonzero(~has_mirror & listed.is_played())
    if len(alone):
        message = f"{count(len(alone), 'row')} with no row from the other side, from here on, rated as games."
        remedy = "If two of them are one game, make their names, dates, rounds and colours agree."
        place = listed.tables.place(listed.games, alone[0])
        listed.findings.append(warning("maybe-both-sides", place, message, remedy))


def rows_to_keep(listed: GameColumns, colours: Colours) -> Array:
    """For each row, whether to keep it, so that each game stands once."""
    tables = listed.tables
    games = listed.games
    mirror = _mirrors(tables, colours)
    if not _is_two_sided(listed, mirror):
        return np.ones(len(games), bool)
    has_mirror = mirror != _NO_MIRROR
    comes_first = mirror > np.arange(len(games))
    is_unreadable = games.status == Status.INVALID
    disagrees = comes_first & ~_agree(games, mirror) & ~is_unreadable & ~is_unreadable[mirror]
    listed.refuse(disagrees, lambda row: _disagreement(tables, row, mirror[row]))
    _report(listed, has_mirror)

    # A player's own row may be the only one with their id and rating, and it may be the row that goes.
    own_entry = games.entry[0, mirror]
    has_rating = ~np.isnan(tables.entries.rating)
    own_says_more = has_mirror & (has_rating[own_entry] | ~has_rating[games.entry[1]])
    games.entry[1, own_says_more] = own_entry[own_says_more]
    is_kept: Array = ~has_mirror | is_unreadable | (comes_first & ~is_unreadable[mirror])
    return is_kept
