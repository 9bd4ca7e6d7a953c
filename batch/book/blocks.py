"""The inputs of a replay as blocks of plain arrays: what publishing records, and what `diff` compares."""

import numpy as np

from batch.book.pairing_keys import Keys
from batch.book.record import Block
from batch.columns import mix
from batch.game_keys import numbers_of
from batch.period import Outcome
from batch.roster import Roster


def games_block(outcome: Outcome, keys: Keys) -> Block:
    """A period's pairings: their keys as the files have them, and how they were rated."""
    prepared = outcome.prepared
    tables, roster = prepared.tables, prepared.found.roster
    games = tables.games
    people, player = np.unique(prepared.player, return_inverse=True)
    stand_in = np.fmax(roster.players.standard_rating, roster.players.start_rating)
    return {
        **vars(keys),
        "events": np.array([event.key for event in tables.events], str),
        "event": games.event,
        "ids": np.append(roster.people.id, "")[people].astype(str),
        "player": player.reshape(2, -1).astype(np.int32),
        "status": prepared.status,
        "points": games.points,
        "coloured": games.coloured,
        "rated_on": tables.game_days(),
        "start": tables.of_events("start")[games.event],
        "printed": np.nan_to_num(np.append(tables.entries.rating, 0)[games.entry], nan=-1),
        "stand_in": np.nan_to_num(np.append(stand_in, 0)[prepared.player]),
    }


def opening_block(roster: Roster) -> Block:
    """Each player of the opening list, with one number for all that the list says about them."""
    players, people = roster.players, roster.people
    numbers = [
        np.nan_to_num(column.astype(float) * 1e6, nan=-1).astype(np.int64)
        for column in vars(players).values()
        if column.dtype != object
    ]
    texts = (
        numbers_of(map(str, column.tolist()))
        for column in (people.name, people.aliases, people.fide_id, players.pool)
    )
    return {"ids": people.id.astype(str), "marks": mix(*numbers, *texts)}
