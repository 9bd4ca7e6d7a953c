"""Reading a book's folder as far as a plan, and keeping what a command has added to its log."""

from dataclasses import replace
from typing import TypedDict, Unpack

from batch.book.folder.digest import digest
from batch.book.folder.log import read_log
from batch.book.folder.settings import FORMAT, BookFolder
from batch.book.migration import finish_migration, inherited_answers, migrated
from batch.book.published.records import Published
from batch.book.replay.checkpoints import period_digests
from batch.book.replay.plan import BookPlan, Opened
from batch.book.replay.replay import Replay
from batch.book.replay.standard_book import StandardBook
from batch.model.book_paths import SETTINGS
from batch.model.findings import InputError, Place, refusal
from batch.model.memory import Memory
from batch.readers.read_files import Progress


class RunOptions(TypedDict, total=False):
    """What each method that rates takes."""

    skip_invalid: bool
    #: Take the likeliest answer to each open question. Only `publish` records them.
    guess: bool
    progress: Progress | None


def open_plan(
    book: BookFolder, read_only: bool, memory: Memory | None = None, **options: Unpack[RunOptions]
) -> BookPlan:
    """If `read_only`, neither this nor a replay of the plan writes to the cache."""
    log = read_log(book)
    published = Published(book)
    recorded = published.newest.inputs.decisions if published.newest else []
    log.read_anchors(book, recorded)
    standard = _standard_book(book, read_only, options.get("guess", False))
    opened = Opened(book, published, log, inherited_answers(book), standard, read_only, memory, **options)
    return BookPlan(migrated(opened))


def _standard_book(book: BookFolder, read_only: bool, guess: bool) -> StandardBook | None:
    """Replay the book that `standard_book` names."""
    if not book.settings.standard_book:
        return None
    standard = BookFolder.open(book.folder / book.settings.standard_book)
    if standard.settings.standard_book:
        message = "The standard book names a standard book of its own."
        raise refusal("bad-book", Place(SETTINGS), message, "Name the one that holds the standard ratings.")
    plan = open_plan(standard, read_only=read_only, guess=guess)
    replay = Replay(plan)
    lists = {0: plan.opening_list}
    try:
        for period, _, outcome in replay.rated_periods():
            lists[period.first] = outcome.prepared.identified.rating_list
            lists[period.next.first] = outcome.closing
    except InputError:
        place = Place(standard.folder.as_posix())
        message = "The standard book has errors or open questions."
        raise refusal("bad-book", place, message, "Run it, and settle them first.") from None
    inputs = digest(period_digests(plan, plan.periods()), plan.files, plan.decisions)
    return StandardBook(replay.state.rating_list.people, lists, inputs)


def is_untidy(plan: BookPlan) -> bool:
    """Whether `kept` has a migration to finish, or a decision that names only a path."""
    log = plan.opened.log
    return plan.book.settings.format < FORMAT or any(map(log.is_loose, log.decisions))


def kept(plan: BookPlan) -> BookPlan:
    """Save the plan's log, if it differs from the file, and finish a migration. The caller holds the lock.

    Each decision that names only a path is first tied to the games that are there.
    """
    opened = plan.opened
    book = opened.book
    log = opened.log
    anchor = plan.decided.locator.anchor
    decisions = [log.tied(each, anchor(each.event)) if log.is_loose(each) else each for each in log.decisions]
    log = replace(log, decisions=decisions)
    log.save(book)
    if book.settings.format < FORMAT:
        finish_migration(opened)
    return plan if log == opened.log else plan.with_log(log)
