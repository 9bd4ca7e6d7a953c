"""One period, from its tables and opening list to its closing list: identify, check, rate."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from batch.checks import births, byes, pairings, ratings, rule_set
from batch.engine.modes import Rated, rate_games
from batch.identity.identify import Identified, identify
from batch.identity.register import Register
from batch.model.arrays import Array, look_up, objects
from batch.model.days import UNDATED, Period
from batch.model.findings import NOWHERE, SKIPPED, WARNING, Finding, by_level, count, note
from batch.model.players import RatingState
from batch.model.rating_list import Identities, RatingList
from batch.model.replies import Replies
from batch.model.results import Status
from batch.model.tables import NOBODY, Tables
from batch.pipeline import fide_ratings
from batch.pipeline.closing_list import closing_list
from batch.pipeline.printed_values import (
    findings_of_events,
    open_on_printed_ratings,
    take_printed_birth_years,
    take_printed_federations,
    with_national_ratings,
)
from batch.repeats.already_rated import PlayedGames
from batch.rules.system import Played, Rules


@dataclass(frozen=True)
class Setup:
    """How a period is to be rated."""

    rules: Rules
    period: Period | None = None
    event_ratings: bool = False
    skip_invalid: bool = False
    replies: Replies = field(default_factory=Replies)
    register: Register = field(default_factory=Register)
    #: The people of the list that the first period opens on, which may hold some of the games already.
    opening: Identities = field(default_factory=lambda: Identities.blank(0))


@dataclass
class Prepared:
    """A period that has been checked. A book may still change the arrays before it is rated."""

    setup: Setup
    tables: Tables
    identified: Identified
    player: Array  # two rows: the people of every pairing
    status: Array  # of every pairing, once the faults of identity are known
    played: Array  # the rows of the pairings that go to the rules
    entered: Array  # for each person, whether they are in an event
    games: Played
    fingerprints: list[str]  # one for each event
    day: int  # the period's last
    findings: list[Finding]
    #: The points that a book's decisions add, by person.
    adjustment: Array | None = None


@dataclass
class Outcome:
    """A rated period."""

    prepared: Prepared
    rated: Rated
    findings: list[Finding]
    #: What a book adds to the opening ratings, by person, where they differ from those last published.
    correction: Array | None = None
    #: Gives those of its events whose rounds began in an earlier period, with all their games so far.
    continued: Callable[[], Tables] | None = None
    #: By their keys, the list's ratings when those events began, where the run goes back so far.
    first_ratings: dict[str, Array] = field(default_factory=dict)

    @cached_property
    def closing(self) -> RatingList:
        """The list that the next period opens on."""
        opening = self.prepared.identified.rating_list
        return closing_list(opening, self.rated.system, self.prepared.fingerprints)


def prepare(
    tables: Tables, rating_list: RatingList, setup: Setup, amend: Callable[[Identified], None] | None = None
) -> Prepared:
    """Identify the players and check the games. `amend` may change the players' opening values.

    A game that has an error is left out, so that one pass finds all that is wrong.
    """
    has_list = "rating" in rating_list.present
    is_of_fide = setup.rules.system.is_international
    tables = fide_ratings.with_only_fides_ratings(tables) if is_of_fide else with_national_ratings(tables)
    tables, findings = byes.with_answered_byes(tables, setup.replies)
    wrong_speeds = rule_set.wrong_speeds(tables.events, setup.rules)
    findings += [asked for asked in wrong_speeds.values() if not (setup.skip_invalid and asked.is_open)]
    wrong_speeds = {
        event: asked
        for event, asked in wrong_speeds.items()
        if setup.replies.key(asked) == "leave-out" or (setup.skip_invalid and not setup.replies.to(asked))
    }
    is_set_aside = np.zeros(len(tables.entries), bool)
    if wrong_speeds:
        tables, is_set_aside = _with_games_set_aside(tables, wrong_speeds, setup.rules)
    identified = identify(tables, rating_list, setup.register, setup.replies, setup.event_ratings)
    del rating_list  # `identified` has its own copy, and a federation's list is large
    findings = findings_of_events(tables, identified, setup.event_ratings or not has_list) + findings
    if is_of_fide and has_list and identified.rating_list.is_fides and not setup.event_ratings:
        findings += fide_ratings.ask_about_unlisted(tables, identified, setup.replies)
    open_on_printed_ratings(tables, identified, has_list)
    if setup.rules.system.uses_age(setup.rules):
        take_printed_birth_years(tables, identified)
    take_printed_federations(tables, identified)
    if amend:
        amend(identified)

    people = identified.rating_list.people
    player = look_up(identified.person, tables.games.entry, missing=NOBODY)
    status, faults = _with_faults(tables, identified, player)
    faults += [fault for fault in wrong_speeds.values() if fault not in faults]
    faults = [fault for fault in faults if not setup.replies.to(fault)]
    findings += _as_skipped(faults, status) if setup.skip_invalid else faults
    findings += identified.findings
    tables, about_repeats = pairings.count_once(tables, status, player, people.name, setup.replies)
    findings += about_repeats
    games = PlayedGames(tables, np.flatnonzero(status == Status.PLAYED), player, people.id)
    for asked, rows in games.held_by(setup.opening):
        findings.append(asked)
        if setup.replies.key(asked) == "rated":
            status[rows] = Status.NOT_RATED
    played = np.flatnonzero(status == Status.PLAYED)
    entered = np.zeros(len(people), bool)
    takes_part = (identified.person != NOBODY) & ~is_set_aside
    entered[identified.person[takes_part]] = True
    prepared = Prepared(
        setup=setup,
        tables=tables,
        identified=identified,
        player=player,
        status=status,
        played=played,
        entered=entered,
        games=_games_for_the_rules(tables, identified, player, played, setup.event_ratings),
        fingerprints=games.last_events(),
        day=_last_day(tables, setup.period),
        findings=findings,
    )
    prepared.findings += fide_ratings.apply_lifts(identified, prepared.games, setup.rules, setup.period)
    prepared.findings += _checks(prepared, has_list)
    return prepared


def rate_prepared(prepared: Prepared) -> Outcome:
    rules = prepared.setup.rules
    opening = prepared.identified.rating_list

    def rate(players: RatingState, day: int) -> Rated:
        return rate_games(rules, players, prepared.games, prepared.entered, day, prepared.adjustment)

    about_births = []
    if rules.system.uses_age(rules) and prepared.day == UNDATED:
        about_births = births.ask_for_a_day(opening.players, prepared.entered, rules, rate)
    elif rules.system.uses_age(rules):
        about_births = births.ask_about_ages(
            opening, prepared.entered, prepared.day, rate, prepared.setup.replies
        )
    rated = rate(opening.players, prepared.day)
    findings = [
        *prepared.findings,
        *about_births,
        *ratings.implausible(prepared.tables, prepared.identified, rated),
        *ratings.perfect_starts(prepared.tables, prepared.identified, rated),
        *ratings.newcomers(rated, opening.people.name),
        note("rules", NOWHERE, disclaimer(rules)),
    ]
    return Outcome(prepared, rated, by_level(findings))


def disclaimer(rules: Rules) -> str:
    return f"Rated by elobatch under {rules}. This is not a federation's official publication."


def _with_games_set_aside(tables: Tables, faults: dict[int, Finding], rules: Rules) -> tuple[Tables, Array]:
    """The tables with each event's fault on its games of another speed, and which entries have no others.

    Those entries lose the ratings that they print.
    """
    games = tables.games.copy()
    is_wrong = rule_set.of_wrong_speed(tables, list(faults), rules)
    played = np.flatnonzero(is_wrong & (games.status == Status.PLAYED))
    games.status[played] = Status.INVALID
    games.fault[played] = objects(faults[event] for event in games.event[played].tolist())
    entries = tables.entries
    has_others = np.isin(np.arange(len(entries)), games.entry[:, ~is_wrong])
    is_set_aside = np.isin(entries.event, list(faults)) & ~has_others
    ratings = np.where(is_set_aside, np.nan, entries.rating)
    return replace(tables, games=games, entries=replace(entries, rating=ratings)), is_set_aside


def _with_faults(tables: Tables, identified: Identified, player: Array) -> tuple[Array, list[Finding]]:
    """Each pairing's status, INVALID where it or one of its players has an error, and those errors."""
    games = tables.games
    status = games.status.copy()
    self_paired = pairings.self_pairings(tables, player, identified.rating_list.people.name)
    status[list(self_paired)] = Status.INVALID
    unknown = np.flatnonzero(
        ((player == NOBODY) & (games.entry != NOBODY)).any(axis=0) & (status == Status.PLAYED)
    )
    has_fault = identified.fault[games.entry[:, unknown]].astype(bool).any(axis=0)
    status[unknown] = np.where(has_fault, Status.INVALID, Status.FORFEIT)
    faults = [
        *identified.fault[identified.person == NOBODY],
        *games.fault[games.status == Status.INVALID],
        *self_paired.values(),
    ]
    return status, [fault for fault in dict.fromkeys(faults) if fault]


def _as_skipped(faults: list[Finding], status: Array) -> list[Finding]:
    """The errors as the warnings that skipping makes of them, and a note of how many games went."""
    if not faults:
        return []
    warnings = [fault._replace(level=WARNING, remedy=SKIPPED, options=(), answers=()) for fault in faults]
    games = count((status == Status.INVALID).sum(), "game")
    return [*warnings, note("skipped", NOWHERE, f"{games} with errors left out.")]


def _games_for_the_rules(
    tables: Tables, identified: Identified, player: Array, played: Array, event_ratings: bool
) -> Played:
    games = tables.games
    # A slice spares a copy of every column.
    rows = slice(None) if len(played) == len(games) else played
    player = player[:, rows].astype(np.intp)
    event = games.event[rows]
    guest = identified.rating_list.players.guest
    given = np.broadcast_to(np.nan, player.shape)
    if event_ratings or guest.any():
        printed = tables.entries.rating[games.entry[:, rows]]
        given = np.where(event_ratings | guest[player], printed, np.nan)
    return Played(
        player=player,
        score=games.points[:, rows].astype(float),
        given=given,
        coloured=games.coloured[rows],
        event=event,
        start=tables.of_events("start")[event],
        end=tables.of_events("end")[event],
        day=tables.game_days()[rows],
    )


def _last_day(tables: Tables, period: Period | None) -> int:
    if period:
        return period.last
    return max((event.end for event in tables.events if event.end != UNDATED), default=UNDATED)


def _checks(prepared: Prepared, has_list: bool) -> list[Finding]:
    setup = prepared.setup
    tables = prepared.tables
    opening = prepared.identified.rating_list
    findings = rule_set.events_fit(tables, setup.rules)
    if len(prepared.games):
        findings += rule_set.nobody_rated(setup.rules, opening.players.rating[prepared.entered])
    if setup.period is None:
        findings += rule_set.long_period(setup.rules, prepared.games.day)
    findings += ratings.printed_ratings(tables, prepared.identified, has_list, setup.event_ratings)
    findings += ratings.list_unused(prepared.identified, prepared.entered)
    findings += pairings.left_out(prepared.status)
    return findings
