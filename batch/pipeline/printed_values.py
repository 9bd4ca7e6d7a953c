"""What the events print about players stands in where the list says nothing."""

from dataclasses import replace

import numpy as np
import pandas as pd

from batch.identity.identify import Identified
from batch.model.arrays import Array, first_positions, look_up
from batch.model.days import mid_year
from batch.model.findings import Finding
from batch.model.tables import NOBODY, Tables


def with_national_ratings(tables: Tables) -> Tables:
    """The tables with a printed national rating wherever an entry has no other, and nowhere else."""
    entries = tables.entries
    if np.isnan(entries.national_rating).all():
        return tables
    stands_in = (entries.national_rating > 0) & ~(entries.rating > 0)
    ratings = np.where(stands_in, entries.national_rating, entries.rating)
    national = np.where(stands_in, entries.national_rating, np.nan)
    return replace(tables, entries=replace(entries, rating=ratings, national_rating=national))


def open_on_printed_ratings(tables: Tables, identified: Identified, has_list: bool) -> None:
    """Give each player who is not on the list the first real rating that is printed for them."""
    entries = tables.entries
    players = identified.rating_list.players
    printed = (entries.rating > 0) & (identified.is_unlisted() if has_list else identified.person != NOBODY)
    rows = _first_entries(tables, identified.person, printed)
    who = identified.person[rows]
    players.rating[who] = entries.rating[rows]
    players.games[who] = np.where(np.isnan(players.games[who]), entries.games[rows], players.games[who])


def findings_of_events(tables: Tables, identified: Identified, all_need_ratings: bool) -> list[Finding]:
    """An event asks which column has its ratings only if one of its players could be rated on it."""
    is_guest = look_up(identified.rating_list.players.guest, identified.person, missing=False)
    needs_rating = all_need_ratings | is_guest | identified.is_unlisted()
    in_need = set(np.unique(tables.entries.event[needs_rating]).tolist())
    return [
        finding
        for number, event in enumerate(tables.events)
        for finding in event.findings
        if finding.code != "unused-column" or number in in_need
    ]


def take_printed_birth_years(tables: Tables, identified: Identified) -> None:
    """Give each player who has no year of birth the first that is printed for them."""
    players = identified.rating_list.players
    printed = (tables.entries.birth_year > 0) & (identified.person != NOBODY)
    printed[printed] = np.isnan(players.birth_year[identified.person[printed]])
    rows = _first_entries(tables, identified.person, printed)
    who = identified.person[rows]
    years = tables.entries.birth_year[rows]
    players.birth_year[who] = years
    players.birth_day[who] = [mid_year(year) for year in years]
    identified.rating_list.set_text("birth_year", who, [f"{year:.0f}" for year in years])


def take_printed_federations(tables: Tables, identified: Identified) -> None:
    """Note the last federation that is printed for each player."""
    entries = tables.entries
    rows = np.flatnonzero(entries.federation.astype(bool) & (identified.person != NOBODY))
    if not len(rows):
        return
    printed = pd.Series(entries.federation[rows], identified.person[rows], dtype=object)
    printed = printed.iloc[np.argsort(entries.event[rows], kind="stable")]
    latest = printed[~printed.index.duplicated(keep="last")]
    identified.rating_list.people.printed_federation[latest.index] = latest.to_numpy()


def _first_entries(tables: Tables, person: Array, chosen: Array) -> Array:
    """The row of each person's earliest entry among the `chosen`."""
    if not chosen.any():
        return np.arange(0)
    rows = _entries_in_order(tables)
    rows = rows[chosen[rows]]
    first: Array = rows[~pd.Index(person[rows]).duplicated()]
    return first


def _entries_in_order(tables: Tables) -> Array:
    """The rows of the entries by event. In a list of games, they follow each player's earliest game."""
    entries = tables.entries
    if tables.of_events("crosstable", bool).all() or not (entries.rating > 0).any():
        return np.argsort(entries.event, kind="stable")
    sides = tables.games.entry.T.ravel()
    first_game = first_positions(sides[sides != NOBODY], len(entries))
    return np.lexsort((first_game, entries.event))
