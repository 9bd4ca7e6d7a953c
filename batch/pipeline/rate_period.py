"""One period, from its tables and opening list to its closing list: identify, check, rate."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from batch.checks import pairings, ratings
from batch.checks import rule_set as fit
from batch.engine.modes import Rated, rate_games
from batch.identity.identify import Identified, identify
from batch.identity.ids import IdScheme
from batch.model.arrays import Array, blanks, first_positions, objects
from batch.model.days import UNDATED, Period, mid_year
from batch.model.findings import NOWHERE, WARNING, Finding, InputError, by_level, count, has_errors, note
from batch.model.rating_list import RatingList
from batch.model.results import Status
from batch.model.tables import NOBODY, Tables
from batch.repeats import sent_twice as repeats
from batch.repeats.already_rated import against_the_list
from batch.rules.system import Played, Rules


@dataclass(frozen=True)
class Setup:
    rules: Rules
    period: Period | None = None
    event_ratings: bool = False
    skip_invalid: bool = False
    ids: IdScheme = field(default_factory=IdScheme)


@dataclass
class Prepared:
    """A period that has passed its checks. A book may still change the arrays before it is rated."""

    setup: Setup
    tables: Tables
    identified: Identified
    player: Array  # two rows: the people of every pairing
    status: Array
    played: Array  # the pairings that go to the rules
    entered: Array
    games: Played
    fingerprints: list[str]  # one for each event
    day: int
    findings: list[Finding]
    adjustment: Array | None = None


@dataclass
class Outcome:
    prepared: Prepared
    rated: Rated
    findings: list[Finding]
    #: What a book adds to the opening ratings, by person, where they differ from those last published.
    correction: Array | None = None

    @cached_property
    def closing(self) -> RatingList:
        """The list that the next period opens on."""
        prepared, system = self.prepared, self.rated.system
        opening, games = prepared.identified.rating_list, prepared.games
        people, players = replace(opening.people, last_event=opening.people.last_event.copy()), system.players
        last = np.full(len(people), -1)
        np.maximum.at(last, games.player.ravel(), np.tile(np.arange(len(games)), 2))
        who = np.flatnonzero(last >= 0)
        people.last_event[who] = objects(prepared.fingerprints)[games.event[last[who]]]
        latest = np.where(people.last_played == UNDATED, 0, people.last_played)
        np.maximum.at(latest, games.player.ravel(), np.tile(games.day * (games.day != UNDATED), 2))
        people.last_played = np.where(latest == 0, UNDATED, latest).astype(np.int32)
        present = opening.present | {"rating", *system.list_columns(system.rules)}
        return replace(opening, people=people, players=players, present=present, findings=[])


def _open_on_printed(tables: Tables, found: Identified, has_list: bool, uses_age: bool) -> None:
    """Whoever the list says nothing about opens on the first real rating printed for them."""
    entries, players = tables.entries, found.rating_list.players
    order = np.argsort(entries.event, kind="stable")
    if not tables.of_events("crosstable", bool).all() and (entries.rating > 0).any():
        # In a list of games, the first is that of the earliest game, wherever its row is.
        first_game = first_positions(tables.games.entry.T.ravel() % (len(entries) + 1), len(entries) + 1)[:-1]
        order = np.lexsort((first_game, entries.event))
    order = order[found.person[order] != NOBODY]

    def firsts(chosen: Array) -> tuple[Array, Array]:
        at = order[chosen[order]]
        who, first = np.unique(found.person[at], return_index=True)
        return who, at[first]

    who, at = firsts((entries.rating > 0) & (found.person >= (found.listed if has_list else 0)))
    players.rating[who] = entries.rating[at]
    players.games[who] = np.where(np.isnan(players.games[who]), entries.games[at], players.games[who])
    if uses_age and len(order):
        who, at = firsts((entries.birth_year > 0) & np.isnan(players.birth_year[found.person]))
        years = entries.birth_year[at]
        players.birth_year[who], players.birth_day[who] = years, [mid_year(year) for year in years]
        found.rating_list.set_text("birth_year", who, [f"{year:.0f}" for year in years])


def _faults(tables: Tables, found: Identified, player: Array, status: Array, skip: bool) -> list[Finding]:
    """The errors of entries and games. Their games become invalid, and with `skip` they are only warnings."""
    games = tables.games
    faults = [*found.fault[found.person == NOBODY], *games.fault[games.status == Status.INVALID]]
    selves = pairings.self_pairings(tables, player, found.rating_list.people.name)
    status[list(selves)] = Status.INVALID
    if faults:
        status[((player == NOBODY) & (games.entry != NOBODY)).any(axis=0) & (status == Status.PLAYED)] = (
            Status.INVALID
        )
    findings = [fault for fault in dict.fromkeys([*faults, *selves.values()]) if fault]
    if not skip or not findings:
        return findings
    total = note(
        "skipped", NOWHERE, f"{count((status == Status.INVALID).sum(), 'game')} with errors left out."
    )
    return [
        *(
            fault._replace(level=WARNING, remedy="Left out by --skip-invalid.", skipped=True)
            for fault in findings
        ),
        total,
    ]


def _played(tables: Tables, found: Identified, player: Array, at: Array, event_ratings: bool) -> Played:
    games, guest = tables.games, found.rating_list.players.guest
    rows = slice(None) if len(at) == len(games) else at
    player, event = player[:, rows].astype(np.intp), games.event[rows]
    given = np.broadcast_to(np.nan, player.shape)
    if event_ratings or guest.any():
        given = np.where(
            event_ratings | guest[player], tables.entries.rating[games.entry[:, rows]], blanks(player.shape)
        )
    start, end = tables.of_events("start")[event], tables.of_events("end")[event]
    score = games.points[:, rows].astype(float)
    return Played(player, score, given, games.coloured[rows], event, start, end, tables.game_days()[rows])


def _last_day(tables: Tables, period: Period | None) -> int:
    if period:
        return period.last
    return max((event.end for event in tables.events if event.end != UNDATED), default=UNDATED)


def prepare(
    tables: Tables, rating_list: RatingList, setup: Setup, amend: Callable[[Identified], None] | None = None
) -> Prepared:
    """Raises InputError, with every finding, if there is an error. `amend` may change the opening values."""
    rules, has_list = setup.rules, "rating" in rating_list.present
    found = identify(tables, rating_list, setup.ids)
    _open_on_printed(tables, found, has_list, rules.system.uses_age(rules))
    if amend:
        amend(found)
    people, status = found.rating_list.people, tables.games.status.copy()
    player = np.append(found.person, np.int32(NOBODY))[tables.games.entry]
    findings = [
        *tables.findings,
        *rating_list.findings,
        *(each for event in tables.events for each in event.findings),
    ]
    del rating_list  # `found` has its own copy, and a federation's list is large
    findings += _faults(tables, found, player, status, setup.skip_invalid) + found.findings
    played = np.flatnonzero(status == Status.PLAYED)
    entered = np.bincount(found.person[found.person != NOBODY], minlength=len(people)) > 0
    games = _played(tables, found, player, played, setup.event_ratings)
    marks, held = against_the_list(tables, played, player, people)
    day = _last_day(tables, setup.period)
    findings += [
        *repeats.sent_twice(tables, played, player),
        *held,
        *fit.events_fit(tables, rules),
        *fit.players_fit(rules, found.rating_list.players, entered, games.day, day, setup.period is not None),
        *pairings.twice_in_a_round(tables, played, player, people.name),
        *pairings.repeated_rows(tables, played, player, people.name),
        *ratings.printed_ratings(tables, found, has_list, setup.event_ratings),
        *ratings.list_unused(found, entered),
        *pairings.left_out(status),
    ]
    if has_errors(findings):
        raise InputError(*findings)
    return Prepared(setup, tables, found, player, status, played, entered, games, marks, day, findings)


def rate_prepared(prepared: Prepared) -> Outcome:
    rules, rating_list = prepared.setup.rules, prepared.identified.rating_list
    rated = rate_games(
        rules, rating_list.players, prepared.games, prepared.entered, prepared.day, prepared.adjustment
    )
    findings = [
        *prepared.findings,
        *ratings.implausible(prepared.tables, prepared.identified, rated),
        *ratings.newcomers(rated, rating_list.people.name),
        note("rules", NOWHERE, disclaimer(rules)),
    ]
    return Outcome(prepared, rated, by_level(findings))


def disclaimer(rules: Rules) -> str:
    return f"Rated by elobatch under {rules}. This is not a federation's official publication."
