"""The games of a run or a book, with the answers and decisions applied, cut into periods."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property, partial
from typing import NamedTuple, Self, cast

import numpy as np

from batch.decisions.anchors import Anchors
from batch.identity.ids import IdScheme
from batch.identity.register import Register, Ruled, apart_ids
from batch.model.answers import Answer
from batch.model.arrays import Array, groups
from batch.model.book_paths import MAIN, short_event_path
from batch.model.days import UNDATED, Period, period_numbers
from batch.model.decision import Decision
from batch.model.findings import ERROR, Finding, by_level
from batch.model.memory import Memory
from batch.model.rating_list import Identities, RatingList
from batch.model.results import Status
from batch.model.tables import NO_ROUND, Games, Tables
from batch.pipeline.dates import (
    ask_about_months,
    ask_about_years,
    ask_undated,
    long_gaps,
    skipped_games,
    undate_months,
)
from batch.pipeline.decided import Decided
from batch.pipeline.events import arrange_events, as_they_stood, dated, game_order, without_idle
from batch.pipeline.filing import NO_PERIOD, Filing, Held
from batch.pipeline.lists import Sorter, list_code, lists_by_folder
from batch.pipeline.open_doubts import questions_to_ask, with_lines_of_players
from batch.pipeline.periods import Schedule, era_of, held_periods, list_periods, period_notes, rating_days
from batch.pipeline.published_games import PublishedGames, hold_published
from batch.pipeline.rate_period import Setup
from batch.readers.doubts import rewritten
from batch.repeats.fingerprints import Filed, entry_fingerprints
from batch.repeats.resolve import Resolution, Resolver

#: Stands for the one period of a run that names none.
_ALL_IN_ONE = 0


@dataclass(frozen=True)
class Past:
    """What a book knows beyond its files. A run has none of it."""

    #: Those in force, and the games that they are about.
    decisions: list[Decision] = field(default_factory=list)
    anchors: Anchors = field(default_factory=dict)
    published: PublishedGames | None = None
    published_periods: tuple[Period, ...] = ()
    #: A digest of each input file, by its path in the book.
    files: Mapping[str, str] = field(default_factory=dict)
    ids: IdScheme = field(default_factory=IdScheme)
    #: The people of the list from which this one takes its newcomers' names and ids.
    elsewhere: Identities | None = None
    #: Whether a file is known to repeat no other.
    is_apart: Callable[[str], bool] = lambda _: False
    memory: Memory | None = None
    #: What is wrong with the book itself.
    findings: list[Finding] = field(default_factory=list)

    @property
    def last_published(self) -> Period | None:
        return max(self.published_periods, default=None)


class Part(NamedTuple):
    """One period's games, in the order of rating."""

    tables: Tables
    #: For each pairing, its row in the plan's tables.
    rows: Array
    #: As in an `Outcome`.
    continued: Callable[[], Tables] | None


class Plan:
    """All that a walk through the periods needs. Its arrays name a period by its `number`.

    It is the plan of the main list. Each of a book's other `lists` has a copy with its own rules and games.
    """

    def __init__(
        self, tables: Tables, opening: RatingList, setup: Setup, schedule: Schedule, past: Past | None = None
    ) -> None:
        """The inputs are left as they are."""
        self.schedule = schedule
        self.is_book = past is not None
        self.past = past = past or Past()
        self.setup = setup
        self.filing = self._file(dated(tables, schedule.day))
        self.decided = Decided(self.filing, past.decisions, past.anchors, past.files)
        self.decided.void_and_date()
        if schedule.length == "week":
            undate_months(self.filing, schedule.within)
        if schedule.length:
            ask_undated(self.filing, None if schedule.is_walk else schedule.within)
        ask_about_years(self.filing, past.last_published)
        if schedule.within:
            ask_about_months(self.filing)
        self.filing.tables = arrange_events(self.filing.tables, self.filing.is_live)
        #: For each event that has given way to another, that one.
        self.successors: dict[int, int] = {}
        handed_to = self._count_repeats_once()
        #: The games before any decision corrected them.
        self.uncorrected: Games = self.tables.games
        if past.decisions:
            self.tables.games = self.uncorrected.copy()
        rulings = self.decided.correct_and_rule(opening.people, self.successors, handed_to)

        printed_ids = frozenset(self.tables.entries.id.tolist() if past.decisions else ())
        ids = replace(past.ids, apart=apart_ids(rulings, opening.people, past.ids))
        register = Register(ids, tuple(rulings), printed_ids, past.elsewhere)
        self.ruled = Ruled()
        self.opening_list = replace(
            register.opened(opening, self.ruled) if self.is_book else opening, findings=[]
        )
        self.setup = replace(setup, register=register, opening=self.opening_list.people)

        self.name = MAIN
        #: The number of the first period in which the list's ratings move on. A further list may have none.
        self.begins: int | None = 0
        self.lists: dict[str, Self] = {MAIN: cast(Self, self)}
        #: For each pairing, the `list_code` of its list.
        self.on_list = np.zeros(len(self.tables.games), np.int64)
        if len(schedule.eras) > 1:
            sorter = Sorter(self.filing, list(schedule.eras), setup.rules.settings["time_control"])
            self.on_list = sorter.sort(self._filed_under, self.successors)
        #: For each pairing, the period in which it is rated, or NO_PERIOD.
        self.period_of = self._assign_periods()
        self.games_in = self._by_period(MAIN)
        self.findings = [
            *with_lines_of_players(self._findings_of_files(), self.tables, self.opening_list.people),
            *opening.findings,
            *past.findings,
            *self.filing.findings,
            *self.ruled.notes,
            *questions_to_ask(self.filing, self.period_of, schedule),
        ]

    @property
    def tables(self) -> Tables:
        """All the games, those that are not rated too."""
        return self.filing.tables

    def _file(self, tables: Tables) -> Filing:
        size = len(tables.games)
        make_filed = partial(Filed.of, tables)
        tables = rewritten(tables, self.setup.replies)
        # A million games are slow to copy whole, and only their days are changed in place.
        games = replace(tables.games, day=tables.games.day.copy())
        tables = replace(tables, games=games, events=list(tables.events))
        filing = Filing(tables, make_filed, self.setup.replies, Held.blank(size), np.ones(size, bool))
        return hold_published(filing, self.past.published, self.past.files) if self.past.published else filing

    def _count_repeats_once(self) -> Array:
        """Returns, for each pairing, the row in which it is rated."""
        filing = self.filing
        tables = filing.tables
        has_grown = np.flatnonzero(filing.held.earlier_day != UNDATED)
        done = Resolution(filing.is_live)
        if len(tables.sources) > 1:
            player = entry_fingerprints(tables.entries)[tables.games.entry]
            resolver = Resolver(tables, player, filing.is_live, self.setup.replies)
            resolver.filed_under = self._filed_under
            done = resolver.resolve(self.past.is_apart, has_grown, self.past.memory)
        filing.is_live = done.is_live
        filing.findings += done.notes
        self.successors = done.successors
        filing.keep_earlier_days(has_grown, filing.held.earlier_day[has_grown])
        for handover in done.handovers:
            filing.hand_over(handover)
        handed_to = np.arange(len(tables.games), dtype=np.int32)
        for (old, new), _ in reversed(done.handovers):
            handed_to[old] = handed_to[new]
        for asked, rows in done.doubts:
            filing.ask(asked, np.append(rows, handed_to[rows]))
        return handed_to

    @cached_property
    def _filed_under(self) -> dict[int, str]:
        """For each event that is in a list's folder, that list."""
        return lists_by_folder(self.tables.events, list(self.schedule.eras))

    def _by_period(self, list_name: str) -> dict[int, Array]:
        rows = groups(np.where(self.on_list == list_code(list_name), self.period_of, NO_PERIOD))
        rows.pop(NO_PERIOD, None)
        return rows

    def has_begun(self, period: Period) -> bool:
        return self.begins is not None and period.number >= self.begins

    def concluded(self, findings: list[Finding]) -> list[Finding]:
        """All of a run's findings as they are shown, once the answers and guesses are taken."""
        replies = self.setup.replies
        return by_level(replies.concluded(findings) + replies.unused(findings))

    def _assign_periods(self) -> Array:
        filing = self.filing
        schedule = self.schedule
        if not schedule.length:
            return np.where(filing.is_live, np.int32(_ALL_IN_ONE), np.int32(NO_PERIOD))
        days = np.full(len(self.on_list), UNDATED, np.int32)
        for name, eras in schedule.eras.items():
            np.copyto(days, rating_days(self.tables, eras), where=self.on_list == list_code(name))
        by_date = period_numbers(days, schedule.length)
        period = held_periods(filing, by_date, schedule, self.past.last_published)
        is_rated = filing.is_live & (days != UNDATED)
        if within := schedule.within:
            first, last = (Period.holding(day, schedule.length).number for day in (within.first, within.last))
            last_played = self.opening_list.people.last_played
            period[skipped_games(filing, days, within, last_played)] = first
            if not schedule.is_walk:
                period[days == UNDATED] = first
                is_rated = filing.is_live.copy()
            is_rated &= (first <= period) & (period <= last)
            filing.findings += period_notes(filing, is_rated, days, within, self.setup.rules)
        if schedule.is_walk:
            filing.findings += long_gaps(days[is_rated])
        return np.where(is_rated, period, NO_PERIOD)

    def _findings_of_files(self) -> list[Finding]:
        """Without those of a file whose games have all given way to another's."""
        events = self.tables.events
        is_live = np.bincount(self.tables.games.event[self.filing.is_live], minlength=len(events)) > 0
        replaced = {events[number].source.file for number in self.successors if not events[number].edition}
        replaced -= {event.source.file for event, live in zip(events, is_live, strict=True) if live}
        findings = [finding for finding in self.tables.findings if finding.place.file not in replaced]
        unread = self.past.files.keys() - {event.source.file for event in events}
        return [_or_void(each) if each.place.file in unread else each for each in findings]

    def periods(self, through: Period | None = None) -> list[Period]:
        """Every period from the first with a result, a decision or a published list to the last.

        The range is widened to take in `through`.
        """
        within, length = self.schedule.within, self.schedule.length
        if not length:
            return []
        if within:
            return Period.holding(within.first, length).through(Period.holding(within.last, length))
        has_result = np.isin(self.tables.games.status, (Status.PLAYED, Status.INVALID))
        # Fixtures that are yet to be played add no periods, unless there is nothing else.
        games_in = [each for plan in self.lists.values() for each in plan.games_in.items()]
        numbers = [number for number, rows in games_in if has_result[rows].any()]
        known = [Period(number, length) for number in numbers or dict(games_in)]
        # Rules may be fixed long before they hold.
        decisions = [decision for decision in self.past.decisions if decision.action != "rules"]
        known += [Period.parse(decision.period) for decision in decisions if decision.period]
        known += filter(None, (*self.past.published_periods, through))
        if not known and any(decision.action == "add" for decision in decisions):
            return [Period.holding(date.today().toordinal(), length)]  # for a new club's first pairing list
        return min(known).through(max(known)) if known else []

    def setup_of(self, period: Period) -> Setup:
        era = era_of(self.schedule.eras[self.name], period.last)
        return replace(self.setup, period=period, rules=era.rules, event_ratings=era.event_ratings)

    def rows_of(self, period: Period | None) -> Array:
        """The rows of a period's games."""
        return self.games_in.get(period.number if period else _ALL_IN_ONE, np.arange(0))

    @cached_property
    def list_period(self) -> Array:
        """For each game, the period whose list gives its expected scores."""
        looks_back = any(era.rules.system.uses_list_at_start for era in self.schedule.eras[self.name])
        if not (looks_back and self.schedule.length):
            return self.period_of
        return list_periods(self.tables, self.period_of, self.schedule.length)

    @cached_property
    def needed_lists(self) -> set[int]:
        """The periods whose lists a later period uses. Before the first, that one's serves."""
        earlier = np.unique(self.list_period[self.list_period < self.period_of]).tolist()
        first = self.periods()[0].number if earlier else 0
        return {max(number, first) for number in earlier}

    @cached_property
    def last_periods(self) -> Array:
        """For each event, the last period that it reaches, by its end or by a game that was carried."""
        ends = self.tables.of_events("end")
        last = np.where(ends == UNDATED, NO_PERIOD, period_numbers(ends, self.schedule.length or "year"))
        for number, games in self.games_in.items():
            events = self.tables.games.event[games]
            last[events] = np.maximum(last[events], number)
        return last

    @cached_property
    def _has_no_games(self) -> Array:
        is_kept = [
            event.key not in self.filing.left_out and self._filed_under.get(number, MAIN) == self.name
            for number, event in enumerate(self.tables.events)
        ]
        is_empty = np.bincount(self.tables.games.event, minlength=len(is_kept)) == 0
        has_no_games: Array = np.logical_and(is_kept, is_empty)
        return has_no_games

    def part(self, period: Period | None) -> Part:
        """Cut out one period's games, with their events as they stood at its end."""
        rows = self.rows_of(period)
        tables = replace(self.tables, findings=[], doubts=[])
        if period or len(rows) < len(tables.games):
            ends_now = np.isin(self.last_periods, (period.number, NO_PERIOD)) if period else True
            tables = tables.part(rows, self._has_no_games & ends_now)
        if period:
            tables = as_they_stood(self._as_first_sent(tables, rows, period), period)
        order = game_order(tables)
        if not (np.diff(order) > 0).all():
            tables = replace(tables, games=tables.games.take(order))
            rows = rows[order]
        return Part(tables, rows, partial(self._continued, rows, period) if period else None)

    def _continued(self, own: Array, period: Period) -> Tables:
        """The events of a period's `own` rows that have rounds before it, with their games up to its end."""
        games = self.tables.games
        is_before = self.tables.game_days() < period.first
        is_earlier = self.filing.is_live & (games.round != NO_ROUND) & is_before
        is_earlier[own] = False
        events = np.intersect1d(games.event[is_earlier], games.event[own])
        rows = np.union1d(np.flatnonzero(is_earlier), own)
        return self.tables.part(
            rows[np.isin(games.event[rows], events)], np.zeros(len(self.tables.events), bool)
        )

    def _as_first_sent(self, part: Tables, rows: Array, period: Period) -> Tables:
        """The crosstables that go on after the period, with their first ratings, rounds and players.

        A league's later table has later ratings and players, and a grid's rows move with the standings.
        """
        games = part.games
        goes_on = np.zeros(len(part.events), bool)
        goes_on[games.event] = self.last_periods[self.tables.games.event[rows]] > period.number
        goes_on &= part.of_events("crosstable", bool)
        if not goes_on.any():
            return part
        filed = self.filing.filed.take(rows)
        played = np.flatnonzero(goes_on[games.event] & filed.played)
        # The earliest game comes last, so that its printed rating is the one that stays.
        played = played[np.argsort(games.day[played], kind="stable")][::-1]
        part.entries.rating[games.entry[:, played].T.ravel()] = filed.printed[:, played].T.ravel()
        games.round[played] = filed.round[played]
        return without_idle(part, goes_on)


def _or_void(fault: Finding) -> Finding:
    """An error that keeps a book's file from being read can be answered by leaving the file out."""
    if fault.level != ERROR or fault.answers:
        return fault
    void = Decision(action="void", event=short_event_path(fault.place.file))
    return fault._replace(
        facts=fault.place, answers=(Answer("leave-out", "Leave this file out", decision=void),)
    )
