"""Reading a book's folder as far as a plan, and keeping what a command has added to its log."""

from dataclasses import replace

from batch.book.folder.decided import anchored, read_anchors, write_anchors
from batch.book.folder.log import read_log
from batch.book.folder.settings import FORMAT, BookFolder
from batch.book.migration import finish_migration, inherited_answers, migrated
from batch.book.published.records import Published
from batch.book.replay.plan import BookPlan, Opened
from batch.book.replay.replay import Replay
from batch.book.replay.standard_book import StandardBook, open_standard
from batch.decisions.anchors import anchor_key
from batch.model.memory import Memory
from batch.readers.read_files import Progress


def open_plan(
    book: BookFolder,
    progress: Progress | None = None,
    *,
    read_only: bool,
    skip_invalid: bool = False,
    guess: bool = False,
    memory: Memory | None = None,
) -> BookPlan:
    """If `read_only`, neither this nor a replay of the plan writes to the cache."""
    log = read_log(book)
    published = Published(book)
    recorded = published.newest.inputs.decisions if published.newest else []
    standard = None
    if book.settings.standard_book:
        standard = StandardBook(
            book, Replay(open_plan(open_standard(book), read_only=read_only, guess=guess))
        )
    opened = Opened(
        book=book,
        published=published,
        log=log,
        anchors=read_anchors(book, [*recorded, *log.decisions]),
        inherited=inherited_answers(book),
        read_only=read_only,
        skip_invalid=skip_invalid,
        guess=guess,
        progress=progress,
        standard=standard,
        memory=memory,
    )
    return BookPlan(migrated(opened))


def is_untidy(plan: BookPlan) -> bool:
    """Whether `kept` has a migration to finish, or a decision that names only a path."""
    opened = plan.opened
    loose = (each.event and anchor_key(each) not in opened.anchors for each in opened.log.decisions)
    return opened.book.settings.format < FORMAT or any(loose)


def kept(plan: BookPlan) -> BookPlan:
    """Save the plan's log, if it differs from the file, and finish a migration. The caller holds the lock.

    Each decision that names only a path is first tied to the games that are there.
    """
    opened = plan.opened
    book = opened.book
    anchors = dict(opened.anchors)
    decisions = []
    for decision in opened.log.decisions:
        if decision.event and anchor_key(decision) not in anchors:
            decision = anchored(decision, plan.decided.locator.anchor(decision.event), anchors)
        decisions.append(decision)
    log = replace(opened.log, decisions=decisions)
    write_anchors(book, decisions, anchors)
    if log != read_log(book):
        log.save(book)
    if book.settings.format < FORMAT:
        finish_migration(opened)
    return plan if log == opened.log else plan.with_log(log, anchors)
