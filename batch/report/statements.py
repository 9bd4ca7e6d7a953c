"""Statements: each player's pairings and other terms in order. Their changes add up to the new rating."""

import numpy as np
import pandas as pd

from batch.identity.lookup import find_player
from batch.model.arrays import Array, blanks, filled, objects
from batch.model.days import UNDATED, as_dates
from batch.model.results import REASONS, Status
from batch.model.tables import NOBODY
from batch.pipeline.rate_period import Outcome
from batch.report.frames import changes_frame
from batch.rules.terms import CLOSING, WHY_K

Part = dict[str, Array]
_TEXT = ("colour", "opponent_id", "opponent", "note")
_NUMBERS = ("round", "score", "rating", "opponent_rating", "expected", "k", "change")


def _part(person: Array, place: Array, kind: str, **columns: Array) -> Part:
    """`place` orders a player's lines."""
    size = len(person)
    blank = {name: filled(size, "") for name in _TEXT} | {name: blanks(size) for name in _NUMBERS}
    fixed = {"event": np.full(size, -1), "day": np.full(size, UNDATED), "kind": filled(size, kind)}
    return {"person": person, "place": place, **blank, **fixed, **columns}


def _places(outcome: Outcome) -> Array:
    """Each pairing's place in a statement, with room for a line before it and one after.

    Events may overlap in time. Where each is a step, its pairings stay together.
    """
    event = outcome.prepared.tables.games.event
    places = 3 * np.arange(len(event)) + 1
    if outcome.prepared.setup.rules.mode == "per-event":
        places[np.argsort(event, kind="stable")] = places.copy()
    return places


def _pairings(outcome: Outcome, wanted: Array, places: Array) -> list[Part]:
    prepared, system = outcome.prepared, outcome.rated.system
    tables, people, terms = prepared.tables, prepared.identified.rating_list.people, system.terms
    games = tables.games
    game, side = np.nonzero(np.append(wanted, False)[prepared.player].T)
    person, other, status = (
        prepared.player[side, game],
        prepared.player[1 - side, game],
        prepared.status[game],
    )
    names = np.where(
        other == NOBODY, np.append(tables.entries.name, "")[games.entry[1 - side, game]], people.name[other]
    )
    part = _part(
        person,
        places[game],
        "left out",
        event=games.event[game],
        day=tables.game_days()[game],
        round=np.where(games.round[game] > 0, games.round[game], np.nan),
        colour=objects(["white", "black", ""])[np.where(games.coloured[game], side, 2)],
        opponent_id=np.append(people.id, "")[other],
        opponent=names,
        score=np.where(
            np.isin(status, (Status.PENDING, Status.INVALID)), np.nan, games.points[side, game]
        ).astype(float),
        note=objects(REASONS)[status],
    )
    played = np.flatnonzero(status == Status.PLAYED)
    at = side[played], np.searchsorted(prepared.played, game[played])
    for name, column in (
        ("rating", terms.rating),
        ("opponent_rating", terms.opponent),
        ("expected", terms.expected),
        ("k", terms.k),
        ("change", terms.change),
    ):
        part[name][played] = column[at]
    phrases = objects(system.phrases)
    part["note"][played], part["kind"][played[terms.counted[at]]] = phrases[terms.remark[at]], "game"

    # The reason for K stands before the first game, and again wherever it changes.
    told = np.flatnonzero(terms.why_k[at] > 0)
    told = told[np.lexsort((places[game[played[told]]], person[played[told]]))]
    who, why = person[played[told]], terms.why_k[at][told]
    new = (np.diff(who, prepend=-1) != 0) | (np.diff(why, prepend=-1) != 0)
    first = np.diff(who, prepend=-1)[new] != 0
    place = np.where(first, WHY_K, places[game[played[told[new]]]] - 1)
    reasons = "Why this K: " + phrases[why[new]]
    return [_part(who[new], place, "term", note=reasons), part]


def _terms(outcome: Outcome, wanted: Array, places: Array) -> list[Part]:
    prepared, parts = outcome.prepared, []
    for line in outcome.rated.system.lines:
        at = np.flatnonzero(wanted[line.players])
        after = line.after[at].astype(np.int64)
        within = (after >= 0) & (after != CLOSING)
        place, event = np.where(after == CLOSING, 3 * CLOSING, after), np.full(len(at), -1)
        place[within] = places[prepared.played[after[within]]] + 1
        event[within] = prepared.games.event[after[within]]
        values = zip(*(value[at].tolist() for value in line.values), strict=True)
        notes = (
            objects(line.template.format(*each) for each in values)
            if line.values
            else filled(len(at), line.template)
        )
        parts.append(_part(line.players[at], place, "term", event=event, note=notes, change=line.amount[at]))
    return parts


def statement_frame(outcome: Outcome, wanted: Array) -> pd.DataFrame:
    """`kind` is game, left out or term. `event_number` is a row of the events table, or -1."""
    places = _places(outcome)
    parts = _pairings(outcome, wanted, places) + _terms(outcome, wanted, places)
    whole = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    order = np.lexsort((whole["place"], whole["person"]))
    whole = {name: column[order] for name, column in whole.items()}
    people, events = outcome.prepared.identified.rating_list.people, outcome.prepared.tables.events
    columns = {
        "id": people.id[whole["person"]],
        "name": people.name[whole["person"]],
        "kind": whole["kind"],
        "event_number": whole["event"],
        "event": objects([*(event.name for event in events), ""])[whole["event"]],
        "date": as_dates(whole["day"]),
    }
    rest = (
        "round",
        "colour",
        "opponent_id",
        "opponent",
        "score",
        "rating",
        "opponent_rating",
        "expected",
        "k",
        "change",
        "note",
    )
    return pd.DataFrame(columns | {name: whole[name] for name in rest}, copy=False)


def with_ends(summary: pd.DataFrame, lines: pd.DataFrame) -> pd.DataFrame:
    """One player's lines, between an opening and a closing line that hold the old and the new rating."""
    row = summary.iloc[0]
    whole = lines.drop(columns="event_number").reindex(range(-1, len(lines) + 1)).reset_index(drop=True)
    whole = whole.assign(id=row["id"], name=row["name"]).fillna(dict.fromkeys(("event", *_TEXT), ""))
    whole["kind"] = ["opening", *lines["kind"], "closing"]
    whole["rating"] = [row["old_rating"], *lines["rating"], row["new_rating"]]
    return whole


def statement_of(outcome: Outcome, text: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A player's row of the changes table, even if they were idle, and the lines of their statement."""
    people = outcome.prepared.identified.rating_list.people
    wanted = np.arange(len(people)) == find_player(people, text)
    return changes_frame(outcome, wanted), statement_frame(outcome, wanted)
