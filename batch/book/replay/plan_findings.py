"""What is wrong or doubtful about a book as a whole, before anything is rated."""

from itertools import pairwise

import numpy as np

from batch.book.folder.settings import DECISIONS, BookFolder
from batch.book.published.records import Published
from batch.model.days import UNDATED, month_label, months_of
from batch.model.findings import NOWHERE, Finding, Place, error, warning
from batch.model.remedies import Proposal
from batch.model.tables import Event, Tables

#: A longer gap between games than this many months is more likely a mistyped year.
LONG_GAP = 24


def undated_events(events: list[Event], book: BookFolder) -> list[Finding]:
    """An error for each event that has no date."""
    return [_undated(event, book) for event in events if event.end == UNDATED]


def _undated(event: Event, book: BookFolder) -> Finding:
    path = event.key.removeprefix("events/")
    return error(
        "undated",
        event.source.place(),
        f"{event.name} has no date, so its period is unknown.",
        "Put the date in the file's name, as in 2026-03-14-open.csv.",
        event=event.key,
        proposals=(Proposal("Or run", book.folder.as_posix(), "date", event=path, value="YYYY-MM-DD"),),
    )


def long_gaps(tables: Tables) -> list[Finding]:
    """A warning for each long stretch with no games."""
    days = np.unique(tables.game_days())
    findings = []
    for earlier, later in pairwise(np.unique(months_of(days)).tolist()):
        if later - earlier > LONG_GAP:
            message = f"There are no games between {month_label(earlier)} and {month_label(later)}."
            findings.append(warning("long-gap", NOWHERE, message, "Check the events' dates."))
    return findings


def lost_log(published: Published) -> list[Finding]:
    """A warning if the last list was published with decisions, and the log is gone."""
    last = published.last
    if last is None or (published.book.folder / DECISIONS).exists() or not last.inputs.decisions:
        return []
    message = f"It is missing, so the decisions behind the list of {last.period} no longer apply."
    return [warning("no-decisions", Place(DECISIONS), message, "Put it back.")]
