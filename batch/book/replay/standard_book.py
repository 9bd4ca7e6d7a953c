"""The ratings of another book, which stand in for players who have none in this one."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from batch.book.folder.settings import SETTINGS, BookFolder
from batch.identity.directory import Directory
from batch.identity.identify import Identified
from batch.identity.likeness import could_be
from batch.identity.lookup import lookup
from batch.model.arrays import Array
from batch.model.days import Period
from batch.model.findings import InputError, Place, refusal
from batch.model.names import id_key
from batch.model.rating_list import RatingList
from batch.pipeline.rate_period import Outcome


def open_standard(book: BookFolder) -> BookFolder:
    other = BookFolder.open(book.folder / book.values["standard_book"])
    if other.values["standard_book"]:
        message = "The standard book names a standard book of its own."
        raise refusal("bad-book", Place(SETTINGS), message, "Name the one that holds the standard ratings.")
    return other


def _same_person(standard: Directory, name: str, player_id: str, fide_id: str) -> int | None:
    """The two books' ids need not be of one kind, so the name must bear an id out."""
    for at in standard.by_id[id_key(fide_id)] + standard.by_id[id_key(player_id)]:
        if not name or any(could_be(name, each) for each in standard.spellings(at)):
            return at
    named = lookup(standard, name, "")
    return None if named is None or (fide_id and standard.fide_ids[named]) else named


class StandardBook:
    def __init__(
        self, book: BookFolder, opening: RatingList, outcomes: Iterator[tuple[Period, Outcome]], mark: str
    ) -> None:
        """`outcomes` are the standard book's, and `mark` changes whenever they may."""
        self.opening, self.outcomes, self.mark = opening, outcomes, mark
        self.place = Place((book.folder / book.values["standard_book"]).as_posix())
        self.column = "standard_rating" if book.is_fide else "start_rating"

    @cached_property
    def _lists(self) -> dict[int, RatingList]:
        """By the first day on which each is in force. Empty if the standard book has errors."""
        lists = {0: self.opening}
        try:
            for period, outcome in self.outcomes:
                lists[period.first], lists[period.next.first] = (
                    outcome.prepared.identified.rating_list,
                    outcome.closing,
                )
        except InputError:
            return {}
        return lists

    def fill_in(self, period: Period, found: Identified) -> Array:
        """For the unrated players of a period whose own list gives no value. Returns who they are."""
        if not self._lists:
            raise refusal(
                "bad-book", self.place, "The standard book has errors.", "Run it, and mend them first."
            )
        standard = self._lists[max(day for day in self._lists if day <= period.first)]
        people, players, directory = (
            found.rating_list.people,
            found.rating_list.players,
            Directory(standard.people),
        )
        column, entered = getattr(players, self.column), np.unique(found.person[found.person >= 0])
        wanting: Array = entered[np.isnan(players.rating[entered]) & np.isnan(column[entered])]
        for at in wanting.tolist():
            if (
                other := _same_person(directory, people.name[at], people.id[at], people.fide_id[at])
            ) is not None:
                column[at] = standard.players.rating[other]
        return wanting
