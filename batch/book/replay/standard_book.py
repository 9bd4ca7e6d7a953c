"""The ratings of another book, which stand in for players who have none in this one."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from batch.book.folder.settings import BookFolder
from batch.book.replay.standard_ids import same_person
from batch.identity.directory import Directory
from batch.identity.identify import Identified
from batch.model.arrays import Array
from batch.model.book_paths import SETTINGS
from batch.model.days import Period
from batch.model.findings import InputError, Place, refusal
from batch.model.rating_list import RatingList
from batch.model.tables import NOBODY
from batch.pipeline.rate_period import Outcome


def open_standard(book: BookFolder) -> BookFolder:
    """Open the book that `standard_book` names."""
    standard = BookFolder.open(book.folder / book.settings.standard_book)
    if standard.settings.standard_book:
        message = "The standard book names a standard book of its own."
        raise refusal("bad-book", Place(SETTINGS), message, "Name the one that holds the standard ratings.")
    return standard


class StandardBook:
    """The standard book's lists. It is replayed when they are first needed."""

    def __init__(
        self,
        book: BookFolder,
        opening_list: RatingList,
        outcomes: Iterable[tuple[Period, Outcome]],
        digest: str,
    ) -> None:
        """`book` is the one that borrows. The rest is the standard book's: `digest` covers its inputs."""
        self.digest = digest
        self._opening_list = opening_list
        self._outcomes = outcomes
        self._place = Place((book.folder / book.settings.standard_book).as_posix())
        self._column = book.rules.system.stand_in_column

    def fill_in(self, period: Period, identified: Identified) -> Array:
        """Lend a rating to the period's unrated players whose own list has no stand-in for them.

        Returns those players, whether or not the standard book knows them.
        """
        standard = self._list_in_force(period.first)
        directory = Directory(standard.people)
        people = identified.rating_list.people
        players = identified.rating_list.players
        stand_ins = getattr(players, self._column)
        entered = np.unique(identified.person[identified.person != NOBODY])
        unrated: Array = entered[np.isnan(players.rating[entered]) & np.isnan(stand_ins[entered])]
        for player in unrated.tolist():
            row = same_person(directory, people.name[player], people.id[player], people.fide_id[player])
            if row is not None:
                stand_ins[player] = standard.players.rating[row]
        return unrated

    def take_back(self, closing: RatingList, players: Array) -> None:
        """Clear what `fill_in` lent, so that the next period asks afresh."""
        getattr(closing.players, self._column)[players] = np.nan

    def _list_in_force(self, day: int) -> RatingList:
        if self._later_lists is None:
            message = "The standard book has errors."
            raise refusal("bad-book", self._place, message, "Run it, and mend them first.")
        starts = [start for start in self._later_lists if start <= day]
        return self._later_lists[max(starts)] if starts else self._opening_list

    @cached_property
    def _later_lists(self) -> dict[int, RatingList] | None:
        """The lists by the first day on which each is in force, or None if the book has errors."""
        lists = {}
        try:
            for period, outcome in self._outcomes:
                lists[period.first] = outcome.prepared.identified.rating_list
                lists[period.next.first] = outcome.closing
        except InputError:
            return None
        return lists
