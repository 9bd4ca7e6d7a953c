"""The inputs of a replay as blocks of plain arrays: what publishing records, and what `diff` compares."""

import numpy as np

from batch.book.published.records import Snapshot
from batch.model.arrays import Array, look_up, row_hash
from batch.model.list_columns import STATE_COLUMNS
from batch.model.players import RatingState
from batch.model.rating_list import RatingList
from batch.pipeline.plan import Plan
from batch.pipeline.rate_period import Prepared
from batch.pipeline.walk import RatedPeriod
from batch.repeats.fingerprints import summed_by_event, text_fingerprints

#: What the opening list can say that a rating depends on. Their order is part of the book's format.
_OPENING_NUMBERS = (
    *("rating", "games", "k", "peak", "floor", "start_rating", "standard_rating", "birth_year", "birth_day"),
    *("wins", "draws", "events", "rd", "volatility", "history", "guest"),
)
FILED_COLUMNS = ("pair", "result", "day", "played", "round", "first", "printed")


def whole(numbers: Array) -> Array:
    """In millionths, and -1 where unknown."""
    rounded: Array = np.nan_to_num(np.round(numbers.astype(float) * 1e6), nan=-1).astype(np.int64)
    return rounded


def _printed_ratings_used(prepared: Prepared) -> Array:
    """For each side of each game, the rating that the file prints if it counts, and otherwise 0.

    It counts for a guest, for a newcomer, and where the settings ask for it.
    """
    players = prepared.identified.rating_list.players
    is_newcomer = np.arange(len(players)) >= prepared.identified.listed
    is_newcomer |= prepared.identified.rating_list.people.is_away
    counts = players.guest | is_newcomer | prepared.setup.event_ratings
    printed = look_up(prepared.tables.entries.rating, prepared.tables.games.entry, missing=np.nan)
    return np.where(look_up(counts, prepared.player, missing=False) & (printed > 0), printed, 0)


def games_snapshot(plan: Plan, rated: RatedPeriod) -> Snapshot:
    """A period's pairings: their keys as the files have them, and how they were rated."""
    keys = plan.filing.filed.take(rated.rows)
    prepared = rated.outcome.prepared
    tables = prepared.tables
    games = tables.games
    rating_list = prepared.identified.rating_list
    list_rows, player = np.unique(prepared.player, return_inverse=True)
    stand_in = np.fmax(rating_list.players.standard_rating, rating_list.players.start_rating)
    stand_in = np.fmax(stand_in, np.where(rating_list.people.is_away, rating_list.players.rating, np.nan))
    return {
        **{name: getattr(keys, name) for name in FILED_COLUMNS},
        "events": np.array([event.key for event in tables.events], str),
        "event_marks": summed_by_event(row_hash(keys.result, keys.day), games.event, len(tables.events)),
        "event_ends": tables.of_events("end"),
        "event": games.event,
        "ids": look_up(rating_list.people.id, list_rows, missing="").astype(str),
        "player": player.reshape(2, -1).astype(np.int32),
        "status": prepared.status,
        "points": games.points,
        "coloured": games.coloured,
        "rated_on": tables.game_days(),
        "list_month": plan.list_period[rated.rows].astype(np.int32),
        "brought": _printed_ratings_used(prepared),
        "stand_in": np.nan_to_num(look_up(stand_in, prepared.player, missing=0)),
    }


def _with_further_column(fingerprints: Array, players: RatingState, name: str) -> Array:
    """Mix a column into the fingerprints of only those players who have a value in it.

    So a column that is added to the program changes nothing in a book that was published without it.
    """
    blank = getattr(RatingState.unrated(1), name)
    blank_fingerprint = text_fingerprints(f"{name}={value}" for value in blank.tolist())
    cells = text_fingerprints(f"{name}={value}" for value in getattr(players, name).tolist())
    return np.where(cells == blank_fingerprint, fingerprints, row_hash(fingerprints, cells))


def opening_block(rating_list: RatingList) -> Snapshot:
    """Each player of the opening list, with one fingerprint of all that their rating depends on."""
    rating_list = rating_list.without_the_away()
    players = rating_list.players
    numbers = (whole(getattr(players, name)) for name in _OPENING_NUMBERS)
    pools = text_fingerprints(str([tuple(event) for event in pool]) for pool in players.pool.tolist())
    fingerprints = row_hash(pools, *numbers)
    for name in STATE_COLUMNS:
        if name not in (*_OPENING_NUMBERS, "pool"):
            fingerprints = _with_further_column(fingerprints, players, name)
    return {"ids": rating_list.people.id.astype(str), "marks": fingerprints}


def changed_ids(then: Snapshot, now: Snapshot) -> set[str]:
    """The ids whose row of the opening list is new, gone, or changed in what a rating depends on."""
    rows_then, rows_now = (
        set(zip(block["ids"].tolist(), block["marks"].tolist(), strict=True)) for block in (then, now)
    )
    return {player_id for player_id, _ in rows_then ^ rows_now}


def closing_block(rating_list: RatingList) -> Snapshot:
    """The ids, names and ratings of a published list."""
    rating_list = rating_list.without_the_away()
    people = rating_list.people
    return {
        "ids": people.id.astype(str),
        "names": people.name.astype(str),
        "ratings": rating_list.players.rating,
    }
