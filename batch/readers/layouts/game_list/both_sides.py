"""Lists that have each game twice, in a row of each player's."""

from typing import NamedTuple

import numpy as np

from batch.model.answers import Answer, Option
from batch.model.arrays import Array, objects, occurrences, row_hash
from batch.model.findings import Finding, count, note
from batch.model.names import word_keys
from batch.model.results import Result, Status, points_text
from batch.model.tables import NO_ROUND, NOBODY, Doubt, Games, Tables
from batch.readers.asking import players_of, row_facts, whether_copies, with_guess
from batch.readers.layouts.game_list.columns import GameColumns
from batch.readers.options import in_sheet
from batch.readers.parsing.headers import header_key
from batch.readers.parsing.results import not_mirrored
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


def _people(tables: Tables) -> Array:
    """A number for each of the two players of every row."""
    import pandas as pd

    names = objects(word_keys(tables.entries.name.tolist()))
    person_of_entry, _ = pd.factorize(np.where(names == "", tables.entries.id, names))
    people: Array = np.append(person_of_entry, NOBODY)[tables.games.entry]
    return people


def _mirrors(tables: Tables, colours: Colours) -> Array:
    """For each row, the row with the same event, day and round and the players exchanged, or _NO_MIRROR."""
    import pandas as pd

    games = tables.games
    player, opponent = _people(tables)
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
        message = f"{count(agreeing, 'row')} could tell a game again from the other side. Do they?"
        both_sides = Option("layout", "both-sides")
        answers = (
            Answer("played", "No, each row is a game of its own"),
            Answer("copy", "Yes, count each game once", in_sheet(listed.sheet.source.sheet, both_sides)),
        )
        facts = row_facts(listed.sheet, *listed.rows[_agree(games, mirror)][:2])
        asked = with_guess("maybe-both-sides", listed.sheet.place(), message, facts, *answers)
        listed.findings.append(asked._replace(options=(both_sides, Option("layout", "games"))))
    return False


def _disagreement(listed: GameColumns, row: int, mirror: int) -> Finding:
    tables = listed.tables
    player, opponent = players_of(tables, row)
    own = listed.result(row)
    reply = listed.result(mirror)
    there = tables.place(listed.games, mirror).cell
    message = (
        f"{player} scores {points_text(own.points)} against {opponent}, "
        f"but in {there} {opponent} scores {points_text(reply.points)}."
    )
    theirs = Result(reply.status, reply.other, reply.points)
    return not_mirrored(tables.place(listed.games, row), message, own, theirs)


def _near_mirrors(listed: GameColumns, alone: Array) -> Array:
    """Of the rows with no mirror, those that would be an earlier one's but for one name, or for the time."""
    games = listed.games
    people = _people(listed.tables)
    waiting: dict[tuple[object, ...], list[int]] = {}
    answered: set[int] = set()
    copies = []

    def keys(player: int, opponent: int, points: float, row: int) -> list[tuple[object, ...]]:
        when = (games.event[row], games.day[row], games.round[row])
        return [(player, opponent, points), (player, None, points, when), (None, opponent, points, when)]

    for row in alone.tolist():
        player, opponent = people[:, row].tolist()
        earlier = (
            waiting[key].pop()
            for key in keys(opponent, player, games.points[1, row], row)
            if waiting.get(key)
        )
        first = next((each for each in earlier if each not in answered), None)
        if first is None:
            for key in keys(player, opponent, games.points[0, row], row):
                waiting.setdefault(key, []).append(row)
        else:
            answered.add(first)
            copies.append(row)
    return np.array(copies, int)


def _report(listed: GameColumns, has_mirror: Array) -> None:
    message = f"{count(has_mirror.sum() // 2, 'game')} told from both sides counted once."
    remedy = "If each row is a game, give that layout."
    options = (Option("layout", "games"),)
    listed.findings.append(note("both-sides", listed.sheet.place(), message, remedy, options=options))
    copies = _near_mirrors(listed, np.flatnonzero(~has_mirror & listed.is_played()))
    if len(copies):
        message = (
            f"{count(len(copies), 'row')}, from here on, would tell an earlier game from the other side, "
            "but for a name, a date, a round or a colour. Are they the same games?"
        )
        place = listed.tables.place(listed.games, copies[0])
        listed.tables.doubts.append(
            whether_copies("maybe-both-sides", place, message, copies, is_likely=True)
        )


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
    listed.refuse(disagrees, lambda row: _disagreement(listed, row, mirror[row]))
    _report(listed, has_mirror)

    # A player's own row may be the only one with their id and rating, and it may be the row that goes.
    own_entry = games.entry[0, mirror]
    has_rating = ~np.isnan(tables.entries.rating)
    own_says_more = has_mirror & (has_rating[own_entry] | ~has_rating[games.entry[1]])
    games.entry[1, own_says_more] = own_entry[own_says_more]
    is_kept: Array = ~has_mirror | is_unreadable | (comes_first & ~is_unreadable[mirror])
    kept_row = np.where(is_kept, np.arange(len(games)), mirror)
    tables.doubts = [Doubt(asked, np.unique(kept_row[rows])) for asked, rows in tables.doubts]
    return is_kept
