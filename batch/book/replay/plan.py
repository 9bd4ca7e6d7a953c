"""A book's inputs with its decisions applied, cut into periods, ready to be replayed."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from batch.book.decisions.decision import Decision
from batch.book.decisions.log import Log
from batch.book.decisions.merge_separate import Merge
from batch.book.decisions.player_entries import Who
from batch.book.folder.inputs import Inputs
from batch.book.folder.settings import BookFolder
from batch.book.published.records import Published
from batch.book.replay.apply_decisions import DecidedTables, Fitted
from batch.book.replay.assign_periods import assign_periods, list_months
from batch.book.replay.plan_findings import changed_opening_list, lost_decisions, undated_events
from batch.book.replay.published_games import period_months
from batch.identity.ids import IdScheme
from batch.model.arrays import Array, groups
from batch.model.days import UNDATED, Period
from batch.model.findings import Finding, OptionError
from batch.model.rating_list import RatingList
from batch.model.results import Status
from batch.model.tables import Entries, Tables
from batch.pipeline.schedule import as_they_stood, game_order, without_idle
from batch.pipeline.walk import LONG_GAP, long_gaps, periods_between
from batch.repeats.overlap import PairingFingerprints


@dataclass
class Part:
    """One period's games, in the order of rating. The fields are as in `Plan`."""

    tables: Tables
    keys: PairingFingerprints
    list_month: Array


@dataclass
class Plan:
    """All that a replay needs. Its arrays name a period by its first month, as `Period.month` does."""

    book: BookFolder
    published: Published
    #: Those in force.
    decisions: list[Decision]
    #: The ids of the questions that the officer has marked as seen.
    seen: set[str]
    #: A digest of each input file, by its path in the book.
    files: dict[str, str]
    #: With the merges applied, and an id for everyone.
    opening_list: RatingList
    id_scheme: IdScheme
    tables: Tables
    #: The games as their files have them, before any decision.
    fingerprints: PairingFingerprints
    #: The rows of each period's games.
    games_in: dict[int, Array]
    #: For each game, the period whose list gives its expected scores.
    list_month: Array
    merged: list[Merge]
    #: Pairs that a decision says are two people.
    separated: list[tuple[Who, Who]]
    #: The entries that a merge or a separation has changed.
    decided_entries: Entries
    #: What each decision is about, by its number.
    fitted: dict[int, Fitted]
    #: The key of each superseded or renamed event, and of the event that has its games now.
    superseded: dict[str, str]
    findings: list[Finding]
    #: A replay of it leaves the cache as it is.
    read_only: bool = False

    @cached_property
    def printed_ids(self) -> set[str]:
        """The ids that stand in the events' files."""
        return set(self.tables.entries.id.tolist())

    @cached_property
    def last_months(self) -> Array:
        """For each event, the last period that it reaches, by its end or by a game that was carried."""
        last = period_months(self.tables.of_events("end"), self.book.months)
        for month, games in self.games_in.items():
            events = self.tables.games.event[games]
            last[events] = np.maximum(last[events], month)
        return last

    def periods(self, through: Period | None = None) -> list[Period]:
        """Every period from the first with a game, a decision or a published list to the last.

        The range is widened to take in `through`.
        """
        months = list(self.games_in)
        months += [Period.parse(decision.period).month for decision in self.decisions if decision.period]
        months += [period.month for period in self.published.latest]
        if through:
            months.append(through.month)
        return periods_between(months, self.book.months)

    def refuse_far_off(self, period: Period) -> None:
        """Raise OptionError for a period far outside the book.

        A mistyped year would add hundreds of empty periods, and a published one is there for good.
        """
        known = self.periods()
        if known and not known[0].month - LONG_GAP <= period.month <= known[-1].month + LONG_GAP:
            raise OptionError(f"{period} is far outside the book, which runs from {known[0]} to {known[-1]}.")

    def rows_of(self, period: Period) -> Array:
        """The rows of a period's games."""
        return self.games_in.get(period.month, np.arange(0))

    def part(self, period: Period) -> Part:
        """Cut out one period's games, with their events as they stood at its end."""
        rows = self.rows_of(period)
        tables = self.tables.part(rows, np.zeros(len(self.tables.events), bool))
        fingerprints = self.fingerprints.take(rows)
        goes_on = self.last_months[np.unique(self.tables.games.event[rows])] > period.month
        unfinished_tables = goes_on & tables.of_events("crosstable", bool)
        if unfinished_tables.any():
            tables = _as_first_sent(tables, fingerprints, unfinished_tables)
        tables = as_they_stood(replace(tables, findings=[]), period)
        order = game_order(tables)
        tables = replace(tables, games=tables.games.take(order))
        return Part(tables, fingerprints.take(order), self.list_month[rows[order]])


def _as_first_sent(tables: Tables, fingerprints: PairingFingerprints, chosen_events: Array) -> Tables:
    """The tables with the chosen events' ratings, rounds and players as the first copy of each had them.

    A league's later table has later ratings and players, and a grid's rows move with the standings.
    """
    games = tables.games
    rows = np.flatnonzero(chosen_events[games.event] & fingerprints.played)
    # The earliest game comes last, so that its printed rating is the one that stays.
    rows = rows[np.argsort(games.day[rows], kind="stable")][::-1]
    entries = games.entry[:, rows].T.ravel()
    tables.entries.rating[entries] = fingerprints.printed[:, rows].T.ravel()
    games.round[rows] = fingerprints.round[rows]
    return without_idle(tables, chosen_events)


def make_plan(book: BookFolder, inputs: Inputs, log: Log, published: Published) -> Plan:
    """Apply the decisions to the inputs, and give each game its period. `inputs` is left as it is."""
    decided = DecidedTables(book, inputs, log, published)
    tables = decided.tables
    fingerprints = decided.fingerprints
    month, period_findings = assign_periods(decided.published_games)

    is_current = ~np.isin(np.arange(len(tables.events)), list(decided.successors))
    undated = undated_events([tables.events[event] for event in np.flatnonzero(is_current)], book)
    is_rated = is_current & (tables.of_events("end") != UNDATED)
    rows = np.flatnonzero(is_rated[tables.games.event] & (tables.games.status != Status.ABSENT))
    if len(rows) < len(month) or not is_rated.all():
        tables = tables.part(rows, is_rated)
        fingerprints = fingerprints.take(rows)
        month = month[rows]

    list_month = month
    if book.rules.system.uses_list_at_start:
        list_month = list_months(tables, month, book.months)
    return Plan(
        book=book,
        published=published,
        decisions=decided.decisions,
        seen={decision.value for decision in log.in_force() if decision.action == "seen"},
        files=inputs.files,
        opening_list=decided.players.rating_list,
        id_scheme=decided.players.scheme,
        tables=tables,
        fingerprints=fingerprints,
        games_in=groups(month),
        list_month=list_month,
        merged=decided.players.merged,
        separated=decided.players.settled,
        decided_entries=decided.changed_entries(is_rated),
        fitted=decided.fitted,
        superseded=decided.superseded(),
        findings=[
            *tables.findings,
            *inputs.rating_list.findings,
            *lost_decisions(published, log),
            *changed_opening_list(published, inputs.files, decided.players.rating_list),
            *decided.findings,
            *undated,
            *period_findings,
            *long_gaps(tables.game_days()),
        ],
    )
