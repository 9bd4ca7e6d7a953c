"""The inputs of a replay as blocks of plain arrays: what publishing records, and what `diff` compares."""

import numpy as np

from batch.book.published.records import Snapshot
from batch.book.replay.plan import Part
from batch.model.arrays import Array, row_hash
from batch.model.rating_list import RatingList
from batch.pipeline.rate_period import Outcome
from batch.repeats.fingerprints import text_fingerprints
from batch.repeats.overlap import event_fingerprints

#: What the opening list can say that a rating depends on. Their order is part of the book's format.
_OPENING_NUMBERS = (
    *("rating", "games", "k", "peak", "floor", "start_rating", "standard_rating", "birth_year", "birth_day"),
    *("wins", "draws", "events", "rd", "volatility", "history", "guest"),
)


def whole(numbers: Array) -> Array:
    """In millionths, and -1 where unknown."""
    rounded: Array = np.nan_to_num(np.round(numbers.astype(float) * 1e6), nan=-1).astype(np.int64)
    return rounded


def games_block(outcome: Outcome, part: Part) -> Snapshot:
    """A period's pairings: their keys as the files have them, and how they were rated."""
    prepared = outcome.prepared
    tables, players = prepared.tables, prepared.identified.rating_list.players
    games = tables.games
    people, player = np.unique(prepared.player, return_inverse=True)
    stand_in = np.fmax(players.standard_rating, players.start_rating)
    # A printed rating counts for a guest, for a newcomer, and where the settings ask for it.
    counts = (
        players.guest | (np.arange(len(players)) >= prepared.identified.listed) | prepared.setup.event_ratings
    )
    printed = np.append(tables.entries.rating, np.nan)[games.entry]
    return {
        **vars(part.keys),
        "events": np.array([event.key for event in tables.events], str),
        "event_marks": event_fingerprints(part.keys, games.event, len(tables.events)),
        "event_ends": tables.of_events("end"),
        "event": games.event,
        "ids": np.append(prepared.identified.rating_list.people.id, "")[people].astype(str),
        "player": player.reshape(2, -1).astype(np.int32),
        "status": prepared.status,
        "points": games.points,
        "coloured": games.coloured,
        "rated_on": tables.game_days(),
        "list_month": part.list_month.astype(np.int32),
        "brought": np.where(np.append(counts, False)[prepared.player] & (printed > 0), printed, 0),
        "stand_in": np.nan_to_num(np.append(stand_in, 0)[prepared.player]),
    }


def opening_block(rating_list: RatingList) -> Snapshot:
    """Each player of the opening list, with one number for all of it that a rating depends on."""
    numbers = (whole(getattr(rating_list.players, name)) for name in _OPENING_NUMBERS)
    pools = text_fingerprints(
        str([tuple(event) for event in pool]) for pool in rating_list.players.pool.tolist()
    )
    return {"ids": rating_list.people.id.astype(str), "marks": row_hash(pools, *numbers)}


def closing_block(rating_list: RatingList) -> Snapshot:
    people = rating_list.people
    return {
        "ids": people.id.astype(str),
        "names": people.name.astype(str),
        "ratings": rating_list.players.rating,
    }
