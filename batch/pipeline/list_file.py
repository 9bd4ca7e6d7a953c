"""The workbook that holds the rating list, read again in order to update a copy of it."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from batch.model.findings import InputError, OptionError, Place, refusal
from batch.model.rating_list import RatingList
from batch.model.replies import Replies
from batch.readers.cells.files import opening
from batch.readers.doubts import list_as_answered
from batch.readers.options import Hints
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


class ListFile(NamedTuple):
    path: Path
    place: Place
    hints: Hints
    replies: Replies
    #: Raises an exception if the list that is read now is not the one that was rated.
    refuse_if_changed: Callable[[RatingList], None]

    def read_again(self, rules: Rules) -> tuple[bytes, RatingList]:
        """The file's bytes, and its list."""
        read = partial(read_rating_list, self.path, self.place.file, rules)
        rating_list = list_as_answered(self.hints, self.replies, read)
        with opening(self.place.file):
            data = self.path.read_bytes()
        self.refuse_if_changed(rating_list)
        if rating_list.source is None:
            raise InputError(*rating_list.findings)
        if rating_list.cells is None:
            message = "Its list is not one table under a header, so it cannot be updated."
            remedy = "Set it out so, or use the new list that is written."
            raise refusal("no-room", self.place, message, remedy)
        return data, rating_list
