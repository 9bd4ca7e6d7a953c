"""The ratings of another book, which stand in for players who have none in this one."""

import numpy as np

from batch.book.folder.digest import digest
from batch.book.folder.settings import BookFolder
from batch.book.replay.checkpoints import period_digests
from batch.book.replay.replay import Replay
from batch.identity.directory import Directory
from batch.identity.lookup import same_person
from batch.model.arrays import Array
from batch.model.book_paths import SETTINGS
from batch.model.days import Period
from batch.model.findings import InputError, Place, refusal
from batch.model.rating_list import Identities


def open_standard(book: BookFolder) -> BookFolder:
    """Open the book that `standard_book` names."""
    standard = BookFolder.open(book.folder / book.settings.standard_book)
    if standard.settings.standard_book:
        message = "The standard book names a standard book of its own."
        raise refusal("bad-book", Place(SETTINGS), message, "Name the one that holds the standard ratings.")
    return standard


class StandardBook:
    """The standard book's people and lists."""

    def __init__(self, book: BookFolder, replay: Replay) -> None:
        """`book` is the one that borrows, and `replay` is of the standard book."""
        plan = replay.plan
        #: The lists by the first day on which each is in force.
        self._lists = {0: plan.opening_list}
        try:
            for period, _, outcome in replay.book_periods():
                self._lists[period.first] = outcome.prepared.identified.rating_list
                self._lists[period.next.first] = outcome.closing
        except InputError:
            place = Place((book.folder / book.settings.standard_book).as_posix())
            message = "The standard book has errors or open questions."
            raise refusal("bad-book", place, message, "Run it, and settle them first.") from None
        self.people = replay.state.rating_list.people
        self.digest = digest(period_digests(plan, plan.book_periods()), plan.files, plan.decisions)

    def ratings_of(self, period: Period, people: Identities, rows: Array) -> Array:
        standard = self._lists[max(start for start in self._lists if start <= period.first)]
        directory = Directory(standard.people)
        there = (
            same_person(directory, people.name[row], people.id[row], people.fide_id[row]) for row in rows
        )
        return np.array([np.nan if row is None else standard.players.rating[row] for row in there])
