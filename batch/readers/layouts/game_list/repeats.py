"""Rows of a list that stand twice in all their cells, as when they were pasted twice."""

import numpy as np

from batch.model.arrays import Array, groups, occurrences, repeated, row_hash
from batch.model.days import UNDATED
from batch.model.findings import count
from batch.model.tables import NO_ROUND
from batch.readers.asking import players_of, whether_copies
from batch.readers.layouts.game_list.columns import GameColumns
from batch.readers.layouts.game_list.header import BY_COLOUR
from batch.readers.parsing.headers import header_key

#: With no dates or rounds, a block is asked about if chance would give one in fewer lists than this share.
_RARE = 0.1
_REPORTERS = frozenset("yourname reportedby submittedby email emailaddress".split())


def ask_about_repeats(listed: GameColumns) -> None:
    """For each event, one question about its repeated blocks, and one about rows that repeat alone."""
    games = listed.games
    played = np.flatnonzero(listed.is_played())
    if listed.sheet.signs:
        played = played[~np.isin(games.row[played], list(listed.sheet.signs))]
    # Sorting one hash finds the few candidates, so that only their cells need be compared.
    keys = row_hash(games.entry[0, played], games.entry[1, played], games.day[played])
    alike = repeated(keys)
    if not len(alike):
        return
    rows = listed.rows[played[alike]]
    _ask_about_second_reports(listed, played[alike], keys[alike])
    # A result counts by its meaning. A date may hold the time of a rematch, so it counts as it is written.
    columns = set(range(listed.sheet.width)) - {listed.header.get("result")}
    cells = (listed.sheet.column(column, rows).codes for column in columns)
    half_points = (2 * games.points[0, played[alike]]).astype(int)
    keys[alike] = row_hash(keys[alike], games.round[played[alike]], half_points, occurrences(rows), *cells)
    is_again = np.zeros(len(played), bool)
    is_again[alike] = occurrences(keys[alike]) > 0
    for own in groups(games.event[played]).values() if is_again.any() else ():
        if is_again[own].any():
            _ask_in_event(listed, played[own], keys[own], is_again[own])


def _ask_about_second_reports(listed: GameColumns, alike: Array, keys: Array) -> None:
    """Both players may have filled in the form, each at their own time."""
    games = listed.games.take(alike)
    columns = [at for at, title in enumerate(listed.header.cells) if header_key(title) in _REPORTERS]
    if listed.sides != BY_COLOUR or not columns:
        return
    keys = row_hash(keys, games.round, (2 * games.points[0]).astype(int))
    earlier_of_own = occurrences(row_hash(keys, listed.cells(columns[0]).codes[alike]))
    copies = np.sort(alike[(occurrences(row_hash(keys, earlier_of_own)) > 0) & (games.day != UNDATED)])
    if len(copies):
        message = (
            f"Someone else has reported {count(len(copies), 'game')} too, from here on. Are they the same?"
        )
        place = listed.place(copies[0], listed.result_column)
        listed.tables.doubts.append(whether_copies("repeated-row", place, message, copies, is_likely=True))


def _ask_in_event(listed: GameColumns, played: Array, keys: Array, is_again: Array) -> None:
    games = listed.games
    has_a_time = (games.day[played] != UNDATED) | (games.round[played] != NO_ROUND)
    sides = games.entry[:, played]
    shortest = 2 if has_a_time.all() else _shortest_beyond_chance(len(played), len(np.unique(sides)))
    in_block = _block_lengths(keys, is_again, sides) >= shortest
    for is_copy, is_block in ((in_block, True), (is_again & has_a_time & ~in_block, False)):
        copies = played[is_copy]
        if not len(copies):
            continue
        white, black = players_of(listed.tables, copies[0])
        more = f", and so do {count(len(copies) - 1, 'other row')}" if len(copies) > 1 else ""
        message = f"{white} against {black} repeats an earlier row exactly{more}. Did they play again?"
        place = listed.place(copies[0], listed.result_column)
        listed.tables.doubts.append(whether_copies("repeated-row", place, message, copies, is_block))


def _block_lengths(keys: Array, is_again: Array, sides: Array) -> Array:
    """For each row, the length of the repeated block that holds it, or 0. A match of two is no block."""
    # A link is a row that, with the next, repeats two earlier neighbours.
    links = np.flatnonzero(is_again[:-1] & is_again[1:])
    if len(links):
        links = links[occurrences(row_hash(keys[:-1], keys[1:]))[links] > 0]
    block = np.cumsum(np.diff(links, prepend=-2) > 1)
    has_other_players = (np.sort(sides[:, links], axis=0) != np.sort(sides[:, links + 1], axis=0)).any(axis=0)
    length = (np.bincount(block) + 1) * (np.bincount(block, has_other_players) > 0)
    lengths = np.zeros(len(keys), int)
    lengths[links] = lengths[links + 1] = length[block]
    return lengths


def _shortest_beyond_chance(games: int, players: int) -> float:
    """The fewest rows in a block that so many games among so many players would seldom repeat by chance."""
    kinds_of_row = 2 * players * (players - 1)
    follows_by_chance = games / max(kinds_of_row, 1) ** 2
    if follows_by_chance >= 1:
        return np.inf
    return max(2, 1 + float(np.log(_RARE / games) / np.log(follows_by_chance)))
