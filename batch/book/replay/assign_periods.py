"""Which period each game is rated in, and which period's list it uses. Each is given by its first month."""

import numpy as np
import pandas as pd

from batch.book.replay.published_games import PublishedGames, period_months
from batch.model.arrays import Array
from batch.model.days import UNDATED
from batch.model.findings import Finding, count, note
from batch.model.results import Status
from batch.model.tables import Tables
from batch.pipeline.schedule import long_events


def assign_periods(games: PublishedGames) -> tuple[Array, list[Finding]]:
    """Each game's period, and findings about the games that are gone, held or late.

    A published game keeps its period. Any other goes by its date, unless it is late in a book that
    carries. The findings count played games, so call this once the results are corrected.
    """
    last = games.published.last
    if last is None:
        return games.month_by_date, []

    month = np.where(games.is_held, games.held_month, games.month_by_date)
    is_elsewhere = month != games.month_by_date
    kept = _notes(games, is_elsewhere, "kept-in-period", "Kept in the period of their first list")

    is_late = ~games.is_held & (month <= last.period.month)
    if games.published.book.carries:
        month[is_late] = last.period.next.month
        late = _notes(games, is_late, "late", f"Came after publication, and carried to {last.period.next}")
    else:
        what = "Came after publication, and rated in their own period"
        late = _notes(games, is_late, "late", what, "`book diff` shows the effect.")
    return month, [*games.gone, *kept, *late]


def _notes(games: PublishedGames, chosen: Array, code: str, what: str, remedy: str = "") -> list[Finding]:
    """A note for each event, which counts the played games among the `chosen`."""
    tables = games.tables
    counted = chosen & games.is_current & (tables.games.status == Status.PLAYED)
    totals = pd.Series(tables.games.event[counted]).value_counts().sort_index()
    notes = []
    for number, total in zip(totals.index, totals, strict=True):
        event = tables.events[number]
        message = f"{what}: {count(total, 'game')}."
        notes.append(note(code, event.source.place(), message, remedy))
    return notes


def list_months(tables: Tables, month: Array, period_length: int) -> Array:
    """For each game, the period in which its event started, for rules that use the list then in force.

    A long event with dated games goes month by month, so there it is the period of the game's own date.
    It is never later than `month`, the period in which the game is rated.
    """
    event = tables.games.event
    has_dated_games = np.isin(np.arange(len(tables.events)), event[tables.games.day != UNDATED])
    goes_by_month = long_events(tables) & has_dated_games
    days = np.where(goes_by_month[event], tables.game_days(), tables.of_events("start")[event])
    months: Array = np.minimum(period_months(days, period_length), month)
    return months
