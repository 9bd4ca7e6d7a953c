"""The workbook that holds the rating list, read again in order to update a copy of it."""

import os
from functools import partial
from pathlib import Path

from batch.model.findings import InputError, OptionError, Place, refusal
from batch.model.rating_list import RatingList
from batch.pipeline.run import Run, saved_at
from batch.readers.cells.files import opening
from batch.readers.doubts import list_as_answered
from batch.readers.rating_list.read import read_rating_list
from batch.rules.system import Rules

_SUFFIXES = (".xlsx", ".xlsm")


def workbook_to_update(ratings: object) -> Path:
    """Raises OptionError unless what was given as the list is the path of an Excel workbook."""
    if not isinstance(ratings, str | os.PathLike) or Path(ratings).suffix.lower() not in _SUFFIXES:
        raise OptionError(
            "Only a rating list in an Excel workbook can be updated. Give yours as xlsx or xlsm."
        )
    return Path(ratings)


class ListFile:
    def __init__(self, run: Run) -> None:
        self.path = workbook_to_update(run.request.ratings)
        self.place = Place(run.request.name_of(self.path))
        self._hints = run.hints
        self._replies = run.request.replies
        self._saved_at = run.list_saved_at

    def read_again(self, rules: Rules) -> tuple[bytes, RatingList]:
        """The file's bytes, and its list. Raises InputError if it has been saved since the run read it."""
        read = partial(read_rating_list, self.path, self.place.file, rules)
        rating_list = list_as_answered(self._hints, self._replies, read)
        with opening(self.place.file):
            data = self.path.read_bytes()
        if saved_at(self.path) not in self._saved_at:
            raise refusal("cannot-open", self.place, "It has changed since it was rated.", "Rate again.")
        if rating_list.source is None:
            raise InputError(*rating_list.findings)
        if rating_list.cells is None:
            message = "Its list is not one table under a header, so it cannot be updated."
            raise refusal(
                "no-room", self.place, message, "Set it out so, or use the new list that is written."
            )
        return data, rating_list
