"""What is wrong or doubtful about a book as a whole, before anything is rated."""

from batch.book.decisions.log import Log
from batch.book.folder.settings import BookFolder
from batch.book.published.records import Published, Record
from batch.book.published.snapshots import changed_ids, opening_block
from batch.model.book_paths import DECISIONS, is_event_path, short_event_path
from batch.model.days import UNDATED
from batch.model.findings import Finding, Place, count, error, some, warning
from batch.model.rating_list import RatingList
from batch.model.remedies import Proposal
from batch.model.tables import Event


def list_files(files: dict[str, str]) -> dict[str, str]:
    """Of a book's files, those that are not events. That is the opening list, if there is one."""
    return {file: file_digest for file, file_digest in files.items() if not is_event_path(file)}


def undated_events(events: list[Event], book: BookFolder) -> list[Finding]:
    """An error for each event that has no date."""
    return [_undated(event, book) for event in events if event.end == UNDATED]


def _undated(event: Event, book: BookFolder) -> Finding:
    path = short_event_path(event.key)
    return error(
        "undated",
        event.source.place(),
        f"{event.name} has no date, so its period is unknown.",
        "Put the date in the file's name, as in 2026-03-14-open.csv.",
        event=event.key,
        proposals=(Proposal("Or run", book.folder.as_posix(), "date", event=path, value="YYYY-MM-DD"),),
    )


def lost_decisions(published: Published, log: Log) -> list[Finding]:
    """A question if a decision behind the newest list is no longer in the log, even as undone."""
    record = published.newest
    if record is None:
        return []
    logged = {decision.content for decision in log.decisions}
    lost = [decision for decision in record.inputs.decisions if decision.content not in logged]
    if not lost:
        return []
    if not (published.book.folder / DECISIONS).exists():
        message = f"It is missing, so the decisions behind the list of {record.period} no longer apply."
        return [warning("no-decisions", Place(DECISIONS), message, "Put it back.")]
    message = f"The list of {record.period} rests on what it no longer has: {some(map(str, lost))}."
    remedy = "If an older copy has replaced the file, put the newer one back, or decide again."
    return [warning("no-decisions", Place(DECISIONS), message, remedy)]


def changed_opening_list(published: Published, files: dict[str, str], opening: RatingList) -> list[Finding]:
    """An error if the newest list's opening list is gone, and a question if its players have changed."""
    record = published.newest
    if record is None:
        return []
    then = list_files(record.inputs.files)
    now = list_files(files)
    if then == now:
        return []
    if not now:
        message = f"It is missing, and the list of {record.period} rests on it."
        remedy = "Put it back under this name. Without it, everyone would start as a newcomer."
        return [error("opening-list-gone", Place(next(iter(then))), message, remedy)]
    ids = changed_ids(published.block(record.opening), opening_block(opening))
    if not ids:
        return []
    names = sorted(_names(ids, opening, published, record))
    message = (
        f"It has changed since the list of {record.period} was published, for {count(len(ids), 'player')}: "
        f"{some(names)}. The whole book is rated from it as it is now."
    )
    remedy = (
        "If that is not meant, put the old one back. It must hold the ratings from before the first event."
    )
    return [warning("opening-list-changed", Place(next(iter(now))), message, remedy)]


def _names(ids: set[str], opening: RatingList, published: Published, record: Record) -> list[str]:
    closing = published.block(record.closing, "ids", "names")
    name_of = dict(zip(closing["ids"].tolist(), closing["names"].tolist(), strict=True))
    name_of.update(zip(opening.people.id, opening.people.name, strict=True))
    return [name_of.get(player_id) or player_id for player_id in ids]
