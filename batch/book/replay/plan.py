"""A book's inputs with its decisions applied, cut into periods, ready to be replayed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from batch.book.decisions.correct import Correction
from batch.book.decisions.decision import Decision, Unfit
from batch.book.decisions.log import Log, read_log
from batch.book.decisions.merge_separate import MergedPlayers
from batch.book.decisions.void_date import date, named_events, names_key, no_event, void
from batch.book.folder.inputs import Inputs, read_inputs
from batch.book.folder.settings import DECISIONS, BookFolder
from batch.book.published.records import Published
from batch.book.replay.assign_periods import Placing, list_months
from batch.book.replay.remedies import command
from batch.identity.ids import IdScheme, give_ids, keep_published_ids
from batch.model.arrays import Array, groups
from batch.model.days import UNDATED, Period, months_of
from batch.model.findings import NOWHERE, Finding, OptionError, Place, error, warning
from batch.model.rating_list import RatingList
from batch.model.results import Status
from batch.model.tables import Entries, Event, Tables
from batch.pipeline.schedule import arrange_events, as_they_stood, game_order, without_idle
from batch.readers.read_files import Progress
from batch.repeats.overlap import PairingFingerprints
from batch.repeats.superseded import supersede

#: A longer gap between games than this many months is more likely a mistyped year.
LONG_GAP = 24


@dataclass
class Part:
    """One period's games, in the order of rating."""

    tables: Tables
    keys: PairingFingerprints
    list_month: Array


@dataclass
class Fitted:
    """What a decision was found to be about."""

    events: list[str]  # their keys
    which: str = ""  # of a correction: the game, as a `GameSelector`


@dataclass
class Plan:
    book: BookFolder
    published: Published
    decisions: list[Decision]
    files: dict[str, str]
    tables: Tables
    keys: PairingFingerprints
    #: The games of each period, by its first month.
    games_in: dict[int, Array]
    #: FIDE: for each game, the first month of the period whose list it uses.
    list_month: Array
    who: MergedPlayers
    #: The entries that a merge or a separation has changed.
    decided: Entries
    fitted: dict[int, Fitted]  # by the decision's number
    #: The key of each superseded or renamed event, and of the event that has its games now.
    superseded: dict[str, str]
    findings: list[Finding]

    @cached_property
    def printed_ids(self) -> set[str]:
        return set(self.tables.entries.id.tolist())

    @cached_property
    def last_months(self) -> Array:
        """For each event, the last period that it reaches, by its end or by a game that was carried."""
        last: Array = months_of(self.tables.of_events("end")) // self.book.months * self.book.months
        for month, games in self.games_in.items():
            events = self.tables.games.event[games]
            last[events] = np.maximum(last[events], month)
        return last

    def periods(self, through: Period | None = None) -> list[Period]:
        """From the first with a game, a decision or a published list to the last, with none left out."""
        decided = [Period.parse(each.period) for each in self.decisions if each.period]
        months = [
            *self.games_in,
            *(each.month for each in (*decided, *self.published.latest, through) if each),
        ]
        step = self.book.months
        return [Period(month, step) for month in range(min(months), max(months) + 1, step)] if months else []

    def refuse_far_off(self, period: Period) -> None:
        """A mistyped year would add hundreds of empty periods, and a published one is there for good."""
        known = self.periods()
        if known and not known[0].month - LONG_GAP <= period.month <= known[-1].month + LONG_GAP:
            raise OptionError(f"{period} is far outside the book, which runs from {known[0]} to {known[-1]}.")

    def part(self, period: Period) -> Part:
        at = self.games_in.get(period.month, np.arange(0))
        tables, keys = self.tables.part(at, np.zeros(len(self.tables.events), bool)), self.keys.take(at)
        goes_on = self.last_months[np.unique(self.tables.games.event[at])] > period.month
        if (goes_on := goes_on & tables.of_events("crosstable", bool)).any():
            tables = _as_first_sent(tables, keys, goes_on)
        tables = as_they_stood(replace(tables, findings=[]), period)
        order = game_order(tables)
        return Part(
            replace(tables, games=tables.games.take(order)), keys.take(order), self.list_month[at[order]]
        )


def _as_first_sent(tables: Tables, keys: PairingFingerprints, events: Array) -> Tables:
    """A league's later table has later ratings and players, and a grid's rows move with the standings."""
    games = tables.games
    at = np.flatnonzero(events[games.event] & keys.played)
    at = at[np.argsort(games.day[at], kind="stable")][::-1]
    tables.entries.rating[games.entry[:, at].T.ravel()] = keys.printed[:, at].T.ravel()
    games.round[at] = keys.round[at]
    return without_idle(tables, events)


def _undated(events: list[Event], book: BookFolder) -> list[Finding]:
    return [
        error(
            "undated",
            event.source.place(),
            f"{event.name} has no date, so its period is unknown.",
            "Put the date in the file's name, as in 2026-03-14-open.csv, or run: "
            + command(book, "date", event.key.removeprefix("events/"), "YYYY-MM-DD"),
        )
        for event in events
        if event.end == UNDATED
    ]


def _gaps(tables: Tables) -> list[Finding]:
    months = np.unique(months_of(np.unique(tables.game_days())))
    return [
        warning(
            "long-gap",
            NOWHERE,
            f"There are no games between {Period(first, 1)} and {Period(last, 1)}.",
            "Check the events' dates.",
        )
        for first, last in zip(months.tolist(), months[1:].tolist(), strict=False)
        if last - first > LONG_GAP
    ]


def _lost_log(published: Published) -> Iterator[Finding]:
    last = published.last
    if last and not (published.book.folder / DECISIONS).exists() and last.inputs.decisions:
        message = f"It is missing, so the decisions behind the list of {last.period} no longer apply."
        yield warning("no-decisions", Place(DECISIONS), message, "Put it back.")


def _opening(rating_list: RatingList, scheme: IdScheme) -> RatingList:
    """The opening list with an id for everyone."""
    rating_list = replace(rating_list, people=rating_list.people.copy(), findings=[])
    if scheme.published:
        keep_published_ids(rating_list, 0, scheme)
    give_ids(rating_list, np.arange(len(rating_list)), scheme, set())
    return rating_list


class _Planner:
    def __init__(self, book: BookFolder, inputs: Inputs, log: Log, published: Published) -> None:
        self.book, self.decisions, self.fitted = book, log.in_force(), dict[int, Fitted]()
        tables, stale = void(inputs.tables, self.decisions)
        self.filed, dated = inputs.tables.events, date(tables, self.decisions, inputs.tables.events)
        self.stale = [*log.stale_undos(), *stale, *dated.stale]
        games = dated.tables.games
        redated = replace(games, day=np.where(dated.overruled, UNDATED, games.day))
        self.tables = tables = arrange_events(replace(dated.tables, games=redated))
        tables.games = tables.games.copy()
        # A game is known by the date that its file gives it, whatever joining or a decision makes of that.
        self.keys = replace(PairingFingerprints.of(tables), day=games.day.copy())
        self.successors, self.resent = supersede(tables, self.keys, self._may_supersede)
        self.placing = Placing(tables, self.keys, published, self.decisions, self.successors, dated.undated)
        scheme = IdScheme(book.values["id_prefix"], published.ids)
        self.who = MergedPlayers(_opening(inputs.rating_list, scheme), tables, scheme, self.decisions)
        self.filed_entries, tables.entries = tables.entries, self.who.entries
        for decision in (each for each in self.decisions if each.action in ("correct", "merge", "separate")):
            try:
                self._apply(decision)
            except Unfit as why:
                self.stale.append(decision.stale(str(why)))

    def _may_supersede(self, file: str) -> bool:
        return bool(self.book.for_file(file).get("supersede", True))

    def _events_of(self, text: str) -> list[int]:
        """A decision about a file follows its games, into the event that it joined or a later file."""
        tables = self.tables
        named = named_events(text, tables.events)
        if not named:
            parts = [at for at, each in enumerate(tables.sources) if names_key(text, each.file)]
            named = np.unique(tables.games.event[np.isin(tables.games.source, parts)]).tolist()
        named = named or [at for key, at in self.placing.renamed.items() if names_key(text, key)]
        if not named:
            raise (
                Unfit("that event is void") if named_events(text, self.filed) else no_event(text, self.filed)
            )
        return [self.successors.get(at, at) for at in named]

    def _apply(self, decision: Decision) -> None:
        events = self._events_of(decision.event) if decision.event else []
        fitted = Fitted([self.tables.events[at].key for at in events])
        if decision.action == "correct":
            correction = Correction(self.tables, self.keys, decision, events, self.who.finder)
            fitted.which = str(correction.which())
            correction.apply()
        else:
            inside = np.isin(self.tables.entries.event, events) | (not decision.event)
            (self.who.merge if decision.action == "merge" else self.who.separate)(decision, inside)
        self.fitted[decision.number] = fitted


def make_plan(book: BookFolder, inputs: Inputs, log: Log, published: Published) -> Plan:
    planner = _Planner(book, inputs, log, published)
    tables, events = planner.tables, planner.tables.events
    month, placed = planner.placing.months()
    current = np.array([at not in planner.successors for at in range(len(events))], bool)
    undated = _undated([events[at] for at in np.flatnonzero(current)], book)
    current &= tables.of_events("end") != UNDATED
    kept = np.flatnonzero(current[tables.games.event] & (tables.games.status != Status.ABSENT))
    keys = planner.keys
    decided = tables.entries.take(planner.who.changed(planner.filed_entries) & current[tables.entries.event])
    decided.event = (np.cumsum(current) - 1)[decided.event]
    if len(kept) < len(month) or not current.all():
        tables, keys, month = tables.part(kept, current), keys.take(kept), month[kept]
    moved = {events[old].key: new for old, new in planner.successors.items()} | planner.placing.renamed
    findings = [*tables.findings, *inputs.rating_list.findings, *_lost_log(published), *planner.stale]
    return Plan(
        book=book,
        published=published,
        decisions=planner.decisions,
        files=inputs.files,
        tables=tables,
        keys=keys,
        games_in=groups(month),
        list_month=list_months(tables, month, book.months) if book.is_fide else month,
        who=planner.who,
        decided=decided,
        fitted=planner.fitted,
        superseded={key: events[new].key for key, new in moved.items()},
        findings=[*findings, *planner.resent, *undated, *placed, *_gaps(tables)],
    )


def open_plan(book: BookFolder, progress: Progress | None = None) -> Plan:
    return make_plan(book, read_inputs(book, progress), read_log(book), Published(book))
