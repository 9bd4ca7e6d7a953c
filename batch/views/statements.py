"""Statements: each player's pairings and other terms in order. Their changes add up to the new rating."""

import numpy as np
import pandas as pd

from batch.columns import Array, blanks, filled, objects
from batch.days import UNDATED, as_dates
from batch.period import Outcome
from batch.results import REASONS, Status
from batch.rules.shape import CLOSING, OPENING
from batch.tables import NOBODY

Part = dict[str, Array]
_TEXT = ("colour", "opponent_id", "opponent", "note")
_NUMBERS = ("round", "score", "rating", "opponent_rating", "expected", "k", "change")


def _part(person: Array, place: Array, kind: str, **columns: Array) -> Part:
    """`place` orders a player's lines: three times the pairing's position, less one before it,
    plus one after.
    """
    size = len(person)
    blank = {name: filled(size, "") for name in _TEXT} | {name: blanks(size) for name in _NUMBERS}
    fixed = {"event": np.full(size, -1), "day": np.full(size, UNDATED), "kind": filled(size, kind)}
    return {"person": person, "place": place, **blank, **fixed, **columns}


def _pairings(outcome: Outcome, wanted: Array) -> list[Part]:
    prepared, system = outcome.prepared, outcome.rated.system
    tables, people, terms = prepared.tables, prepared.found.roster.people, system.terms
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
        3 * game,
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
    told = told[np.argsort(person[played[told]], kind="stable")]
    who, why = person[played[told]], terms.why_k[at][told]
    new = (np.diff(who, prepend=-1) != 0) | (np.diff(why, prepend=-1) != 0)
    first = np.diff(who, prepend=-1)[new] != 0
    reasons = "Why this K: " + phrases[why[new]]
    return [_part(who[new], np.where(first, -2, 3 * game[played[told[new]]] - 1), "term", note=reasons), part]


def _terms(outcome: Outcome, wanted: Array) -> list[Part]:
    prepared, parts = outcome.prepared, []
    for line in outcome.rated.system.lines:
        at = np.flatnonzero(wanted[line.players])
        after = line.after[at].astype(np.int64)
        within = (after != OPENING) & (after != CLOSING)
        place, event = np.where(after == OPENING, -2, 3 * CLOSING), np.full(len(at), -1)
        place[within], event[within] = (
            3 * prepared.played[after[within]] + 1,
            prepared.games.event[after[within]],
        )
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
    parts = _pairings(outcome, wanted) + _terms(outcome, wanted)
    whole = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    order = np.lexsort((whole["place"], whole["person"]))
    whole = {name: column[order] for name, column in whole.items()}
    people, events = outcome.prepared.found.roster.people, outcome.prepared.tables.events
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
