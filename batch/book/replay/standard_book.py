"""The ratings of another book, which stand in for players who have none in this one."""

from typing import NamedTuple

import numpy as np

from batch.identity.directory import Directory
from batch.identity.lookup import same_person
from batch.model.arrays import Array
from batch.model.days import Period
from batch.model.rating_list import Identities, RatingList


class StandardBook(NamedTuple):
    people: Identities
    #: By the first day on which each is in force.
    lists: dict[int, RatingList]
    #: Of all its inputs.
    digest: str

    def ratings_of(self, period: Period, people: Identities, rows: Array) -> Array:
        standard = self.lists[max(start for start in self.lists if start <= period.first)]
        directory = Directory(standard.people)
        there = (
            same_person(directory, people.name[row], people.id[row], people.fide_id[row]) for row in rows
        )
        return np.array([np.nan if row is None else standard.players.rating[row] for row in there])
