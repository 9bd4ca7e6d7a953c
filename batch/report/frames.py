"""The changes, the rating list, the games, the events and the findings, as DataFrames."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from batch.model.arrays import Array, blanks, objects
from batch.model.days import as_dates
from batch.model.findings import Finding, column_letters
from batch.model.list_columns import LIST_COLUMNS
from batch.model.players import pool_text
from batch.model.rating_list import RatingList
from batch.model.results import REASONS, Status, result_text
from batch.model.tables import NOBODY
from batch.pipeline.rate_period import Outcome
from batch.rules.system import Rules


def by_rating(ratings: Array, names: Array) -> Array:
    """Highest first, then by name, and the unrated last."""
    by_name = np.array(sorted(range(len(names)), key=names.tolist().__getitem__), int)
    return by_name[np.argsort(-np.nan_to_num(ratings[by_name], nan=-1), kind="stable")]


def changes_frame(outcome: Outcome, wanted: Array | None = None) -> pd.DataFrame:
    prepared, rated = outcome.prepared, outcome.rated
    people, system = prepared.identified.rating_list.people, rated.system
    shown = prepared.entered if prepared.adjustment is None else prepared.entered | (prepared.adjustment != 0)
    columns = {
        "id": people.id,
        "name": people.name,
        "status": rated.status,
        "old_rating": system.old,
        "games": rated.games,
        "score": rated.score,
        "expected": rated.expected,
        "k": rated.k,
        "change": rated.change,
        "new_rating": system.players.rating,
        "performance": rated.performance,
        **system.own_columns(),
    }
    if outcome.correction is not None and outcome.correction.any():
        columns["correction"], shown = outcome.correction, shown | (outcome.correction != 0)
    who = np.flatnonzero(shown if wanted is None else wanted)
    who = who[by_rating(system.players.rating[who], people.name[who])]
    return pd.DataFrame({name: column[who] for name, column in columns.items()}, copy=False)


def ratings_frame(rating_list: RatingList, rules: Rules) -> pd.DataFrame:
    people, players = rating_list.people, rating_list.players
    wanted = {name for name, column in LIST_COLUMNS.items() if column.always}
    wanted |= {*rating_list.present, *rules.system.list_columns(rules)}
    wanted |= {name for name in ("fide_id", "aliases") if getattr(people, name).any()}
    as_text: dict[str, Callable[[], Array]] = {
        "history": lambda: objects(["losses", "", "wins"])[players.history + 1],
        "guest": lambda: objects(["", "yes"])[players.guest.astype(int)],
        "pool": lambda: objects(pool_text(pool) if pool else "" for pool in players.pool),
        "last_played": lambda: as_dates(people.last_played),
    }
    columns = {
        name: as_text[name]()
        if name in as_text
        else getattr(people if hasattr(people, name) else players, name)
        for name in LIST_COLUMNS
        if name in wanted
    }
    if "club" not in rating_list.own_roles and people.club.any():
        columns["club"] = people.club
    for header, column in rating_list.own.items():
        columns[f"{header} (own)" if header.lower() in columns else header] = column
    order = by_rating(players.rating, people.name)
    return pd.DataFrame({name: column[order] for name, column in columns.items()}, copy=False)


def people_frame(outcome: Outcome) -> pd.DataFrame:
    rating_list = outcome.closing
    texts = {role: rating_list.text(role) for role in ("sex", "federation", "fide_rating")}
    columns = {
        "status": outcome.rated.status,
        "birth_year": rating_list.players.birth_year,
        "club": rating_list.people.club,
        **texts,
    }
    order = by_rating(rating_list.players.rating, rating_list.people.name)
    return pd.DataFrame({name: column[order] for name, column in columns.items()}, copy=False)


def results_of(status: Array, points: Array) -> Array:
    codes, first = pd.factorize(
        status.astype(np.int64) * 16 + (points[0] * 8 + points[1] * 2).astype(np.int64)
    )
    return objects(
        result_text(Status(code // 16), code % 16 // 4 / 2, code % 4 / 2) for code in first.tolist()
    )[codes]


def _places(outcome: Outcome) -> dict[str, Array]:
    tables = outcome.prepared.tables
    games, by_line = tables.games, np.array([source.by_line for source in tables.sources], bool)
    columns, codes = np.unique(np.where(by_line[games.source], -2, games.column), return_inverse=True)
    heads = objects(
        {-2: "line ", -1: "row "}.get(column) or column_letters(column) for column in columns.tolist()
    )
    return {
        "file": objects(source.file for source in tables.sources)[games.source],
        "sheet": objects(source.sheet for source in tables.sources)[games.source],
        "cell": heads[codes] + objects(map(str, (games.row + 1).tolist())),
    }


def games_frame(outcome: Outcome) -> pd.DataFrame:
    prepared, system = outcome.prepared, outcome.rated.system
    tables, played, terms = prepared.tables, prepared.played, system.terms
    games, player, size = tables.games, prepared.player, len(prepared.status)
    ids = np.append(prepared.identified.rating_list.people.id, "")[player]
    names = np.append(prepared.identified.rating_list.people.name, "")[player]
    unknown = (player == NOBODY) & (games.entry != NOBODY)
    names[unknown] = tables.entries.name[games.entry[unknown]]
    counted, reason = np.zeros(size, int), objects(REASONS)[prepared.status]
    counted[played] = terms.counted[0] + 2 * terms.counted[1]
    remark = np.where(terms.counted[0], terms.remark[1] * ~terms.counted[1], terms.remark[0])
    reason[played] = objects(system.phrases)[remark]
    columns = {
        "event": objects(event.name for event in tables.events)[games.event],
        "date": as_dates(tables.game_days()),
        "round": np.where(games.round > 0, games.round, np.nan),
        "white_id": ids[0],
        "white": names[0],
        "black_id": ids[1],
        "black": names[1],
        "result": results_of(games.status, games.points),
        "counted": objects(["no", "white", "black", "yes"])[counted],
        "reason": reason,
        "colours": objects(["unknown", "known", ""])[np.where(games.entry[1] == NOBODY, 2, games.coloured)],
    }
    for name, column in (
        ("rating", terms.rating),
        ("score", prepared.games.score),
        ("expected", terms.expected),
        ("k", terms.k),
        ("change", terms.change),
    ):
        whole = blanks((2, size))
        whole[:, played] = column
        columns[f"white_{name}"], columns[f"black_{name}"] = whole
    return pd.DataFrame(columns | _places(outcome), copy=False)


def events_frame(outcome: Outcome) -> pd.DataFrame:
    prepared = outcome.prepared
    tables, person = prepared.tables, prepared.identified.person
    size = len(tables.events)
    entered = np.unique((tables.entries.event.astype(np.int64) << 32 | person)[person != NOBODY]) >> 32
    counted = prepared.games.event[outcome.rated.system.terms.counted.any(axis=0)]
    return pd.DataFrame(
        {
            "event": objects(event.name for event in tables.events),
            "start": as_dates(tables.of_events("start")),
            "end": as_dates(tables.of_events("end")),
            "players": np.bincount(entered, minlength=size),
            "games": np.bincount(counted, minlength=size),
            "file": objects(event.key for event in tables.events),
        }
    )


def findings_frame(findings: Sequence[Finding]) -> pd.DataFrame:
    rows = [
        (finding.level, finding.code, *finding.place, finding.message, finding.advice) for finding in findings
    ]
    return pd.DataFrame(rows, columns=["level", "code", "file", "sheet", "cell", "message", "remedy"])
