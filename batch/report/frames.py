"""The changes, the rating list, the events and the findings, as DataFrames."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from batch.model.arrays import Array, objects
from batch.model.days import as_dates
from batch.model.findings import Finding
from batch.model.list_columns import LIST_COLUMNS, Cell, Kept, ListColumn
from batch.model.players import ALL_LOSSES, ALL_WINS, pool_text
from batch.model.rating_list import RatingList
from batch.model.tables import NOBODY
from batch.pipeline.rate_period import Outcome
from batch.rules.system import Rules


def _by_rating(ratings: Array, names: Array) -> Array:
    """The order of a list: highest first, then by name, and the unrated last."""
    # For 100,000 players this takes 0.09 s, and `sort_values` on both columns 0.23 s.
    texts = names.tolist()
    by_name = np.array(sorted(range(len(texts)), key=texts.__getitem__), int)
    return by_name[np.argsort(-ratings[by_name], kind="stable")]


def _frame_of(columns: dict[str, Array], rows: Array) -> pd.DataFrame:
    return pd.DataFrame({name: column[rows] for name, column in columns.items()}, copy=False)


def _yes_or_blank(flags: Array) -> Array:
    return np.where(flags, "yes", "").astype(object)


def _has_news(outcome: Outcome) -> Array:
    """Who was in an event, or had their rating moved by a book."""
    has_news = outcome.prepared.entered
    for points in (outcome.prepared.adjustment, outcome.correction):
        if points is not None:
            has_news = has_news | (points != 0)
    return has_news


def changes_frame(outcome: Outcome, wanted: Array | None = None) -> pd.DataFrame:
    """A row for each player who has news, or for each of the mask `wanted`."""
    return pd.DataFrame(changes_columns(outcome, wanted), copy=False)


def changes_columns(outcome: Outcome, wanted: Array | None = None) -> dict[str, Array]:
    """The columns of `changes_frame`."""
    people = outcome.prepared.identified.rating_list.people
    rated = outcome.rated
    system = rated.system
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
    }
    for name, values in system.own_columns().items():
        columns[name] = _yes_or_blank(values) if values.dtype == bool else values
    if outcome.correction is not None and outcome.correction.any():
        columns["correction"] = outcome.correction
    rows = np.flatnonzero(_has_news(outcome) if wanted is None else wanted)
    rows = rows[_by_rating(system.players.rating[rows], people.name[rows])]
    return {name: column[rows] for name, column in columns.items()}


def _as_written(rating_list: RatingList, column: ListColumn) -> Array:
    """One of our columns, with the values that its cells get."""
    holder = rating_list.players if column.kept is Kept.STATE else rating_list.people
    values: Array = getattr(holder, column.name)
    match column.cell:
        case Cell.DATE:
            return as_dates(values)
        case Cell.YES_OR_NO:
            return _yes_or_blank(values)
        case Cell.HISTORY:
            return np.select([values == ALL_WINS, values == ALL_LOSSES], ["wins", "losses"], "").astype(
                object
            )
        case Cell.POOL:
            return objects(pool_text(pool) for pool in values)
        case _:
            return values


def our_columns(rating_list: RatingList, rules: Rules) -> dict[str, Array]:
    """Those of our columns that the list had or now needs, with its rows as they stand."""
    people = rating_list.people
    needed = {*rating_list.present, *rules.system.list_columns(rules)}
    needed |= {name for name in ("fide_id", "aliases") if getattr(people, name).any()}
    return {
        name: _as_written(rating_list, column)
        for name, column in LIST_COLUMNS.items()
        if column.always or name in needed
    }


def ratings_frame(rating_list: RatingList, rules: Rules) -> pd.DataFrame:
    """The rating list: our columns, and then the user's own."""
    rating_list = rating_list.without_the_away()
    people = rating_list.people
    columns = our_columns(rating_list, rules)
    if "club" not in rating_list.own_roles and people.club.any():
        columns["club"] = people.club
    if people.left.any():
        columns["left"] = _yes_or_blank(people.left > 0)
    for header, values in rating_list.own.items():
        if header.lower() in columns:
            columns[f"{header} (own)"] = values
        else:
            columns[header] = values
    return _frame_of(columns, _by_rating(rating_list.players.rating, people.name))


def people_frame(outcome: Outcome) -> pd.DataFrame:
    """For each row of the closing list, facts about the player under our names for them."""
    closing = outcome.closing
    federation = closing.text("federation")
    columns = {
        "status": outcome.rated.status,
        "birth_year": closing.players.birth_year,
        "club": closing.people.club,
        "sex": closing.text("sex"),
        "federation": np.where(federation == "", closing.people.printed_federation, federation),
        "fide_rating": closing.text("fide_rating"),
        "has_left": closing.people.left > 0,
    }
    if outcome.rated.system.is_international:
        columns["fide_rating"] = np.nan_to_num(closing.players.rating)
    if closing.is_fides:
        is_fide_id = (closing.people.fide_id == "") & np.fromiter(map(str.isdigit, closing.people.id), bool)
        columns["fide_id"] = np.where(is_fide_id, closing.people.id, closing.people.fide_id)
    rows = _by_rating(closing.players.rating, closing.people.name)
    return _frame_of(columns, rows[~closing.people.is_away[rows]])


def events_frame(outcome: Outcome) -> pd.DataFrame:
    """A row for each event, with how many people were in it and how many of its games counted."""
    prepared = outcome.prepared
    tables = prepared.tables
    events = pd.RangeIndex(len(tables.events))
    entries = pd.DataFrame({"event": tables.entries.event, "person": prepared.identified.person})
    players = entries[entries["person"] != NOBODY].groupby("event")["person"].nunique()
    counted = outcome.rated.system.terms.counted.any(axis=0)
    games = pd.Series(prepared.games.event[counted]).value_counts(sort=False)
    return pd.DataFrame(
        {
            "event": objects(event.name for event in tables.events),
            "start": as_dates(tables.of_events("start")),
            "end": as_dates(tables.of_events("end")),
            "players": players.reindex(events, fill_value=0),
            "games": games.reindex(events, fill_value=0),
            "file": objects(event.key for event in tables.events),
        }
    )


def findings_frame(findings: Sequence[Finding]) -> pd.DataFrame:
    """`id` is blank for a finding that has no answers."""
    rows = [
        (each.level, each.code, *each.place, each.message, each.remedy, each.id if each.answers else "")
        for each in findings
    ]
    return pd.DataFrame(rows, columns=["level", "code", "file", "sheet", "cell", "message", "remedy", "id"])
