"""Who was in each event of a period, and their points in its own scoring."""

from functools import cached_property

import numpy as np
import pandas as pd

from batch.model.arrays import Array, look_up, row_hash
from batch.model.results import Status
from batch.model.tables import NOBODY, USUAL_SCORING
from batch.pipeline.rate_period import Prepared

_KEY = ["event_number", "position", "person"]


class Entrants:
    """An entrant is a row of a crosstable, or a person in a list of games. So a re-entry is a second one.

    `table` has them in order of event, with the columns:

    - `event_number`, `person`, `entry` (their first), and `position`, their order in a crosstable;
    - `given` and `printed`, the place and the rating that the file gives, or NaN;
    - `points`, with byes and forfeits;
    - `stands`, which is false for an entry that a re-entry has replaced.
    """

    def __init__(self, prepared: Prepared) -> None:
        self.prepared = prepared
        tables = prepared.tables
        entries = tables.entries
        games = tables.games
        in_a_table = tables.of_events("crosstable", bool)[entries.event]
        # The points for a table's blank cells go to the period that has its first round.
        starts_now = np.isin(entries.event, games.event[games.round == 1])
        columns = {
            "event_number": entries.event.astype(np.int64),
            "position": np.where(in_a_table, np.arange(len(entries)), 0),
            "person": prepared.identified.person.astype(np.int64),
            "entry": np.arange(len(entries)),
            "given": np.where(in_a_table, entries.place, np.nan),
            "printed": np.where(entries.rating > 0, entries.rating, np.nan),
            "points": np.where(starts_now, entries.blank_points, 0).astype(float),
        }
        set_aside = np.setdiff1d(
            games.event[games.status == Status.INVALID], games.event[games.status == Status.PLAYED]
        )
        takes_part = (prepared.identified.person != NOBODY) & ~np.isin(entries.event, set_aside)
        by_entrant = pd.DataFrame(columns)[takes_part].groupby(_KEY)
        of_entry = np.full(len(entries), NOBODY, np.int32)
        of_entry[takes_part] = by_entrant.ngroup()
        #: Two rows: the entrants of every pairing.
        self.of_sides = look_up(of_entry, games.entry, missing=NOBODY)
        self.table = by_entrant.first().reset_index()
        is_somebody = self.of_sides != NOBODY
        self.table["points"] += np.bincount(
            self.of_sides[is_somebody], self.earned[is_somebody], len(self.table)
        )
        self.table["stands"] = self._stands()

    def column(self, name: str, entrants: Array) -> Array:
        values: Array = self.table[name].to_numpy()[entrants]
        return values

    @cached_property
    def status(self) -> Array:
        """Each pairing's status in the standings. A second telling of a game is ABSENT."""
        games = self.prepared.tables.games
        rated_as = self.prepared.status
        is_copy = (games.status == Status.NOT_RATED) & (games.points.sum(axis=0) == 0)
        is_dropped = (games.status == Status.PLAYED) & (rated_as == Status.NOT_RATED)
        if is_dropped.any():
            # It gave way to another game of its round. A whole round that was rated earlier still counts.
            rounds = row_hash(games.event, games.round)
            is_copy |= is_dropped & (games.round > 0) & np.isin(rounds, rounds[rated_as == Status.PLAYED])
        return np.where(is_copy, Status.ABSENT, games.status)

    @cached_property
    def earned(self) -> Array:
        """Two rows: what each pairing adds to its players' points."""
        tables = self.prepared.tables
        games = tables.games
        earned = USUAL_SCORING.earned(self.status, games.points)
        for scoring in {event.scoring for event in tables.events} - {USUAL_SCORING}:
            rows = np.array([event.scoring == scoring for event in tables.events])[games.event]
            earned[:, rows] = scoring.earned(self.status[rows], games.points[:, rows])
        return earned

    def _stands(self) -> "pd.Series[bool]":
        """Of one person's entries in an event, the one that was paired last stands, or else the better."""
        person = ["event_number", "person"]
        if not self.table.duplicated(person).any():
            return pd.Series(True, self.table.index)
        is_paired = (self.of_sides != NOBODY).all(axis=0)
        last_round = np.zeros(len(self.table))
        for entrants in self.of_sides[:, is_paired]:
            np.maximum.at(last_round, entrants, self.prepared.tables.games.round[is_paired])
        ordered = self.table.assign(last_round=last_round).sort_values(["last_round", "points"])
        stands: pd.Series[bool] = ~ordered.duplicated(person, keep="last")
        return stands
