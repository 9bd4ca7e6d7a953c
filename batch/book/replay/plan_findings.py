"""What is wrong or doubtful about a book as a whole, before anything is rated."""

from batch.book.folder.settings import DECISIONS, BookFolder
from batch.book.published.records import Published
from batch.model.days import UNDATED
from batch.model.findings import Finding, Place, error, warning
from batch.model.remedies import Proposal
from batch.model.tables import Event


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


def lost_log(published: Published) -> list[Finding]:
    """A warning if the last list was published with decisions, and the log is gone."""
    last = published.last
    if last is None or (published.book.folder / DECISIONS).exists() or not last.inputs.decisions:
        return []
    message = f"It is missing, so the decisions behind the list of {last.period} no longer apply."
    return [warning("no-decisions", Place(DECISIONS), message, "Put it back.")]
