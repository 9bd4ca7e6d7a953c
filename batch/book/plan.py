"""A book's inputs with its decisions applied, cut into periods, ready to be replayed."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from batch.book.advice import command
from batch.book.decisions import Decision
from batch.book.event_decisions import Unfit, correct, named_events, no_event, void_and_date
from batch.book.inputs import Inputs
from batch.book.pairing_keys import Keys
from batch.book.placing import place_games
from batch.book.player_decisions import Identities, Names
from batch.book.record import Published
from batch.book.resent import supersede
from batch.book.settings import Book
from batch.columns import Array, groups
from batch.days import UNDATED, Period, months_of
from batch.findings import NOWHERE, Finding, error, warning
from batch.identity import give_ids
from batch.identity.ids import IdScheme
from batch.results import Status
from batch.schedule import arrange, game_order
from batch.tables import Tables

#: A longer gap between games than this many months is more likely a mistyped year.
_LONG_GAP = 24


@dataclass
class Plan:
    book: Book
    published: Published
    decisions: list[Decision]
    files: dict[str, str]
    tables: Tables
    keys: Keys
    games_in: dict[int, Array]  # by a period's first month
    who: Identities
    #: The keys of the events that each decision fits, by its number.
    reached: dict[int, list[str]]
    #: The key of each superseded event, and of its successor.
    superseded: dict[str, str]
    findings: list[Finding]

    @cached_property
    def printed_ids(self) -> set[str]:
        return {*self.tables.entries.id.tolist(), *self.who.roster.people.id.tolist()}

    def periods(self, through: Period | None = None) -> list[Period]:
        """From the first with a game, a decision or a published list to the last, with none left out."""
        months = [
            *self.games_in,
            *(Period.parse(each.period).month for each in self.decisions if each.period),
        ]
        months += [period.month for period in (*self.published.latest, through) if period]
        step = self.book.months
        return [Period(month, step) for month in range(min(months), max(months) + 1, step)] if months else []

    def part(self, period: Period) -> tuple[Tables, Keys]:
        at = self.games_in.get(period.month, np.arange(0))
        return replace(
            self.tables.part(at, np.zeros(len(self.tables.events), bool)), findings=[]
        ), self.keys.take(at)


def _undated(tables: Tables, book: Book) -> list[Finding]:
    return [
        error(
            "undated",
            event.source.place(),
            f"{event.name} has no date, so its period is unknown.",
            "Put the date in the file's name, as in 2026-03-14-open.csv, or run: "
            + command(book, "date", event.key.removeprefix("events/"), "YYYY-MM-DD"),
        )
        for event in tables.events
        if event.end == UNDATED
    ]


def _gaps(tables: Tables) -> list[Finding]:
    months = np.unique(months_of(tables.game_days()))
    return [
        warning(
            "long-gap",
            NOWHERE,
            f"There are no games between {Period(first, 1)} and {Period(last, 1)}.",
            "Check the events' dates.",
        )
        for first, last in zip(months.tolist(), months[1:].tolist(), strict=False)
        if last - first > _LONG_GAP
    ]


def _events_of(text: str, tables: Tables, successors: dict[int, int]) -> list[int]:
    """A decision about a file follows its games, into the event that it joined or the file that
    superseded it.
    """
    named = named_events(text, tables.events)
    if not named:
        parts = [at for at, source in enumerate(tables.sources) if source.file in (text, f"events/{text}")]
        named = np.unique(tables.games.event[np.isin(tables.games.source, parts)]).tolist()
    if not named:
        raise no_event(text, tables.events)
    return [successors.get(at, at) for at in named]


def make_plan(book: Book, inputs: Inputs, decisions: list[Decision], published: Published) -> Plan:
    tables, stale = void_and_date(inputs.tables, decisions)
    tables = arrange(tables)
    games = tables.games
    tables.games = games = replace(
        games,
        **{name: getattr(games, name).copy() for name in ("entry", "points", "status", "coloured", "day")},
    )
    keys = Keys.of(tables)
    successors, resent = supersede(tables, keys, lambda file: book.for_file(file).get("supersede", True))
    scheme = IdScheme(book.values["id_prefix"], published.ids)
    find = partial(
        Names(inputs.roster.people, tables.entries, scheme).finder,
        [each for each in decisions if each.action == "merge"],
    )
    who, reached = Identities(inputs.roster, tables.entries, scheme), {}
    superseded = {tables.events[old].key: tables.events[new].key for old, new in successors.items()}
    for decision in (each for each in decisions if each.action in ("correct", "merge", "separate")):
        try:
            events = _events_of(decision.event, tables, successors) if decision.event else []
            if decision.action == "correct":
                correct(tables, decision, events, find)
            else:
                inside = np.isin(tables.entries.event, events) | (not decision.event)
                getattr(who, decision.action)(decision, inside)
            reached[decision.number] = [tables.events[at].key for at in events]
        except Unfit as why:
            stale.append(decision.stale(str(why)))
    tables.entries = who.entries
    current = np.ones(len(tables.events), bool)
    current[list(successors)] = False
    findings = [*tables.findings, *inputs.roster.findings, *stale, *resent]
    findings += _undated(replace(tables, events=[tables.events[at] for at in np.flatnonzero(current)]), book)
    current &= tables.of_events("end") != UNDATED
    order = game_order(tables)
    order = order[(current[games.event] & (games.status != Status.ABSENT))[order]]
    tables, keys = tables.part(order, current), keys.take(order)
    month, placed = place_games(tables, keys, published, decisions)
    who.roster = replace(who.roster, people=who.roster.people.copy(), findings=[])
    give_ids(who.roster, np.arange(len(who.roster)), who.scheme, set())
    findings += placed + _gaps(tables)
    return Plan(
        book,
        published,
        decisions,
        inputs.files,
        tables,
        keys,
        groups(month),
        who,
        reached,
        superseded,
        findings,
    )
