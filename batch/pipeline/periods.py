"""Which period each game is rated in, and under which rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from batch.model.answers import Option
from batch.model.arrays import Array, groups
from batch.model.days import UNDATED, Period, period_numbers
from batch.model.findings import NOWHERE, Finding, count, note, warning
from batch.model.results import Status
from batch.model.tables import Tables
from batch.pipeline.filing import NO_PERIOD, Filing
from batch.rules.system import LONG_EVENT_DAYS, Rules


class Era(NamedTuple):
    """The rules that hold up to a day."""

    rules: Rules
    event_ratings: bool
    last_day: int = UNDATED


def era_of(eras: list[Era], day: int) -> Era:
    return next(era for era in eras if day <= era.last_day)


@dataclass(frozen=True)
class Schedule:
    #: The rules of each list, oldest first. The main list comes first, and only a book has others.
    eras: Mapping[str, list[Era]]
    #: That of the periods. With None, all the games are one period.
    length: str | None = None
    #: Whether period follows period, each on the list before it.
    is_walk: bool = False
    #: Only the games of this time are rated.
    within: Period | None = None
    #: The date of the events that have none.
    day: int = UNDATED
    #: Whether a late event is rated in the first unpublished period, and not in its own.
    carries: bool = False

    @property
    def all_rules(self) -> list[Rules]:
        """Those of every period and list."""
        return [era.rules for eras in self.eras.values() for era in eras]


def long_events(tables: Tables) -> Array:
    """Which events a federation rates month by month. If only its months are known, two make it long."""
    length = tables.of_events("end") - tables.of_events("start")
    is_long: Array = length >= np.where(tables.of_events("month_only", bool), 1, LONG_EVENT_DAYS)
    return is_long


def rating_days(tables: Tables, eras: list[Era]) -> Array:
    """The day that decides each game's period."""
    days = tables.game_days()
    is_whole = np.zeros(len(days), bool)
    for era in reversed(eras):
        is_whole[days <= era.last_day] = era.rules.system.rates_events_whole
    if not is_whole.any():
        return days
    event = tables.games.event
    return np.where(is_whole & ~long_events(tables)[event], tables.of_events("end")[event], days)


def held_periods(filing: Filing, by_date: Array, schedule: Schedule, last: Period | None) -> Array:
    """Each game's period. A published game keeps its own, unless it has been given another date.

    Any other goes by its date, unless it is late in a book that carries.
    """
    if last is None:
        return by_date
    was_published = filing.held.period != NO_PERIOD
    is_held = was_published & (filing.held.rated_on == filing.tables.game_days())
    period = np.where(is_held, filing.held.period, by_date)
    _note(filing, period != by_date, "kept-in-period", "Kept in the period of their first list")
    is_late = ~was_published & (period <= last.number)
    if schedule.carries:
        period[is_late] = last.next.number
        _note(filing, is_late, "late", f"Came after publication, and carried to {last.next}")
    else:
        _note(filing, is_late, "late", "Came after publication, and rated in their own period")
    return period


def _note(filing: Filing, chosen: Array, code: str, what: str) -> None:
    """Add a note for each event, which counts the played games among the `chosen`."""
    tables = filing.tables
    counted = chosen & filing.is_live & (tables.games.status == Status.PLAYED)
    for number, rows in groups(tables.games.event[counted]).items():
        message = f"{what}: {count(len(rows), 'game')}."
        filing.findings.append(note(code, tables.events[number].source.place(), message))


def list_periods(tables: Tables, period: Array, length: str) -> Array:
    """For each game, the period in which its event started, for rules that use the list then in force.

    A long event with dated games goes month by month, so there it is the period of the game's own date.
    It is never later than the `period` in which the game is rated.
    """
    event = tables.games.event
    has_dated_games = np.isin(np.arange(len(tables.events)), event[tables.games.day != UNDATED])
    goes_by_month = long_events(tables) & has_dated_games
    days = np.where(goes_by_month[event], tables.game_days(), tables.of_events("start")[event])
    periods: Array = np.minimum(period_numbers(days, length), period)
    return periods


def period_notes(filing: Filing, is_rated: Array, days: Array, period: Period, rules: Rules) -> list[Finding]:
    """What the user should know of how one period's games were picked by their rating `days`."""
    tables = filing.tables
    is_inside, is_dated_inside = (
        (period.first <= day) & (day <= period.last) for day in (days, tables.game_days())
    )
    findings = []
    for number in np.unique(tables.games.event[filing.is_live & (is_inside != is_dated_inside)]).tolist():
        event = tables.events[number]
        message = f"{rules.system.federation} rates {event.name} whole, in the period where it ends."
        findings.append(note("rated-whole", event.source.place(), message, event=event.key))
    if outside := int((filing.is_live & ~is_rated).sum()):
        findings.append(
            note("other-periods", NOWHERE, f"{count(outside, 'pairing')} outside {period} left out.")
        )
    if not is_rated.any():
        message = f"There are no games in {period}."
        findings.append(
            warning("empty-period", NOWHERE, message, "Check the period.", options=(Option("period"),))
        )
    return findings
