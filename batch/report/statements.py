"""Statements: each player's pairings and other terms in order. Their changes add up to the new rating.

While they are built, each line has a `person` and a `position`, by which the lines are ordered.
"""

import numpy as np
import pandas as pd

from batch.model.arrays import Array, look_up, objects
from batch.model.days import UNDATED, as_dates
from batch.model.results import REASONS, Status
from batch.pipeline.rate_period import Outcome
from batch.report.corrections import CORRECTED
from batch.report.games import names_of, rounds_of
from batch.rules.terms import CLOSING, WHY_K, WHY_K_HEADING

#: The `event_number` of a line that belongs to no event.
NO_EVENT = -1
#: The `mark` of a term that shows how the tie-breaks add up.
TIE_BREAK = "tie-break"
#: A pairing takes three positions: for the lines before it, for itself, and for the lines after it.
_POSITIONS_A_PAIRING = 3

#: What a line that is no pairing has in a pairing's columns, beside NaN for the numbers.
_TERM = {
    "kind": "term",
    "event_number": NO_EVENT,
    "day": UNDATED,
    "colour": "",
    "opponent_id": "",
    "opponent": "",
    "mark": "",
}
_DETAILS = (
    "round colour opponent_id opponent score rating opponent_rating expected k change note mark".split()
)


def _positions(outcome: Outcome) -> Array:
    """Each pairing's position. Where each event is a step, its pairings stay together."""
    event = pd.Series(outcome.prepared.tables.games.event)
    if outcome.prepared.setup.rules.mode == "per-event":
        return event.rank(method="first").to_numpy(np.int64) * _POSITIONS_A_PAIRING
    return np.arange(1, len(event) + 1) * _POSITIONS_A_PAIRING


def _pairings(outcome: Outcome, wanted: Array, positions: Array) -> pd.DataFrame:
    """A line for each side of each pairing of the wanted players."""
    prepared = outcome.prepared
    games = prepared.tables.games
    side, game = np.nonzero(look_up(wanted, prepared.player, missing=False))
    opponent = prepared.player[1 - side, game]
    status = prepared.status[game]
    has_result = ~np.isin(status, (Status.PENDING, Status.INVALID))
    arithmetic = _arithmetic(outcome, side, game)
    columns = {
        "person": prepared.player[side, game],
        "position": positions[game],
        "kind": np.where(arithmetic["counted"] == 1, "game", "left out").astype(object),
        "event_number": games.event[game].astype(np.int64),
        "day": prepared.tables.game_days()[game],
        "round": rounds_of(games)[game],
        "colour": np.where(games.coloured[game], objects(["white", "black"])[side], ""),
        "opponent_id": look_up(prepared.identified.rating_list.people.id, opponent, missing=""),
        "opponent": names_of(prepared, opponent, games.entry[1 - side, game]),
        "score": np.where(has_result, games.points[side, game], np.nan).astype(float),
        "note": np.where(status == Status.PLAYED, arithmetic["remark"], objects(REASONS)[status]),
        "mark": objects(["", CORRECTED])[games.corrected[game].astype(int)],
    }
    return pd.DataFrame(columns).join(arithmetic)


def _arithmetic(outcome: Outcome, side: Array, game: Array) -> pd.DataFrame:
    """What the system recorded for these sides of these pairings. It is blank where no game was played."""
    prepared = outcome.prepared
    terms = outcome.rated.system.terms
    phrases = objects(outcome.rated.system.phrases)
    rows = np.flatnonzero(prepared.status[game] == Status.PLAYED)
    recorded = side[rows], np.searchsorted(prepared.played, game[rows])
    columns = {
        "counted": terms.counted[recorded].astype(float),
        "rating": terms.rating[recorded],
        "opponent_rating": terms.opponent[recorded],
        "expected": terms.expected[recorded],
        "k": terms.k[recorded],
        "change": terms.change[recorded],
        "remark": phrases[terms.remark[recorded]],
        "why_k": phrases[terms.why_k[recorded]],
    }
    return pd.DataFrame(columns, index=rows).reindex(range(len(game)))


def _reasons_for_k(pairings: pd.DataFrame) -> pd.DataFrame:
    """The reason for a player's K stands before their first game, and again wherever it changes."""
    games = pairings.loc[pairings["why_k"].fillna("") != "", ["person", "position", "why_k"]]
    games = games.sort_values(["person", "position"])
    is_first = ~games["person"].duplicated()
    is_new = is_first | (games["why_k"] != games["why_k"].shift())
    columns = {
        **_TERM,
        "person": games["person"],
        "position": (games["position"] - 1).mask(is_first, WHY_K),
        "note": WHY_K_HEADING + games["why_k"],
    }
    return pd.DataFrame(columns)[is_new]


def _system_lines(outcome: Outcome, wanted: Array, positions: Array) -> pd.DataFrame:
    """The lines that the system added for the wanted players. It must have added at least one."""
    prepared = outcome.prepared
    # There may be lines for each of thousands of steps, too many to make a DataFrame of each.
    picked = [(line, np.flatnonzero(wanted[line.players])) for line in outcome.rated.system.lines]
    after = np.concatenate([line.after[rows] for line, rows in picked]).astype(np.int64)
    follows_a_game = (after >= 0) & (after != CLOSING)
    game = after[follows_a_game]
    position = np.where(after == CLOSING, CLOSING * _POSITIONS_A_PAIRING, after)
    position[follows_a_game] = positions[prepared.played[game]] + 1
    event = np.full(len(after), NO_EVENT)
    event[follows_a_game] = prepared.games.event[game]
    columns = {
        **_TERM,
        "person": np.concatenate([line.players[rows] for line, rows in picked]),
        "position": position,
        "event_number": event,
        "change": np.concatenate([line.amount[rows] for line, rows in picked]),
        "note": np.concatenate([objects(line.texts(rows)) for line, rows in picked]),
    }
    return pd.DataFrame(columns)


def _tie_break_lines(pairings: pd.DataFrame, workings: pd.DataFrame) -> pd.DataFrame:
    """How each tie-break adds up, after the player's last pairing in its event."""
    key = ["event_number", "person"]
    lines = workings.merge(pairings.groupby(key)["position"].max().add(1).reset_index(), on=key)
    return pd.DataFrame(_TERM | {"mark": TIE_BREAK} | {name: lines[name] for name in lines.columns})


def statement_frame(outcome: Outcome, wanted: Array, workings: pd.DataFrame) -> pd.DataFrame:
    """The lines of the players in the mask `wanted`.

    `kind` is game, left out or term. `event_number` is a row of the events table, or NO_EVENT.
    """
    positions = _positions(outcome)
    pairings = _pairings(outcome, wanted, positions)
    terms = [_reasons_for_k(pairings)]
    if outcome.rated.system.lines:
        terms.append(_system_lines(outcome, wanted, positions))
    if len(workings):
        terms.append(_tie_break_lines(pairings, workings))
    parts = [pairings, *(part for part in terms if len(part))]
    lines = pd.concat(parts).sort_values(["person", "position"])

    people = outcome.prepared.identified.rating_list.people
    event_names = objects([*(event.name for event in outcome.prepared.tables.events), ""])
    columns = {
        "id": people.id[lines["person"]],
        "name": people.name[lines["person"]],
        "kind": lines["kind"].to_numpy(),
        "event_number": lines["event_number"].to_numpy(),
        "event": event_names[lines["event_number"]],  # NO_EVENT picks the last
        "date": as_dates(lines["day"].to_numpy()),
    }
    return pd.DataFrame(columns | {name: lines[name].to_numpy() for name in _DETAILS})
