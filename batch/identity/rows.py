"""Making two rows of a rating list one person, whose other name and id stay as aliases."""

from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from batch.identity.directory import split_aliases
from batch.identity.ids import IdScheme
from batch.model.arrays import Array, look_up
from batch.model.names import fold, label, split_label
from batch.model.rating_list import Identities, RatingList
from batch.model.tables import NOBODY


class Who(NamedTuple):
    """A player as a decision names them. Either field may be blank."""

    name: str
    id: str = ""

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(*split_label(text))

    def __str__(self) -> str:
        return label(self.name, self.id)


def add_aliases(people: Identities, row: int, *new_aliases: str) -> None:
    """Add to a player's aliases, but for blanks, repeats, and their own name and id."""
    needless = {fold(people.name[row]), fold(people.id[row]), ""}
    aliases = {fold(alias): alias for alias in [*new_aliases, *split_aliases(people.aliases[row])]}
    people.aliases[row] = "; ".join(sorted(alias for key, alias in aliases.items() if key not in needless))


class Rows:
    """A list whose rows are being joined, in place. The first `listed` are earlier periods', and all stay."""

    def __init__(self, rating_list: RatingList, listed: int) -> None:
        self.rating_list = rating_list
        self.people = rating_list.people
        self.listed = listed
        self._joined_to: dict[int, int] = {}

    def now(self, row: int) -> int:
        """The row that this one has been joined to, or else itself."""
        while row in self._joined_to:
            row = self._joined_to[row]
        return row

    def who(self, row: int) -> Who:
        return Who(self.people.name[row], self.people.id[row])

    def drop(self, row: int) -> None:
        self._joined_to[row] = NOBODY

    def join(self, row: int, kept: int, keeps_name: bool = True) -> None:
        """The row's values fill the blanks of the kept one, which takes its rating only if it has none."""
        row, kept = self.now(row), self.now(kept)
        if row == kept or row < self.listed:
            return
        people = self.people
        if np.isnan(self.rating_list.players.rating[kept]) and self.rating_list.players.rating[row] > 0:
            for column in vars(self.rating_list.players).values():
                if not pd.isna(column[row]):
                    column[kept] = column[row]
        for column in (*self.rating_list.own.values(), people.fide_id, people.club):
            column[kept] = column[kept] or column[row]
        if keeps_name:
            add_aliases(people, kept, people.name[row], people.id[row], *split_aliases(people.aliases[row]))
        self._joined_to[row] = kept

    def rename(self, row: int, into: Who, scheme: IdScheme) -> None:
        """Give a row the name and id of someone who has no row yet."""
        people = self.people
        old = self.who(row)
        people.name[row] = into.name or old.name
        # An id that we made up replaces the list's own only once it has been published.
        is_made_up = scheme.is_ours(into.id) and into.id not in scheme.reserved
        if into.id and (scheme.is_ours(old.id) or not is_made_up):
            people.id[row] = into.id
        add_aliases(people, row, *old)

    def finished(self, person: Array) -> tuple[RatingList, Array]:
        """The list without the rows that were joined to others, and where these people stand in it."""
        if not self._joined_to:
            return self.rating_list, person
        is_kept = ~np.isin(np.arange(len(self.rating_list)), list(self._joined_to))
        new_row = np.cumsum(is_kept) - 1
        for row in self._joined_to:
            new_row[row] = NOBODY if self.now(row) == NOBODY else new_row[self.now(row)]
        return self.rating_list.take(is_kept), look_up(new_row, person, missing=NOBODY)
