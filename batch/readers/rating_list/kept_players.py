"""Which row of the hidden sheet is which player's, after the user has sorted and edited the list."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from math import isnan

import numpy as np

from batch.model.arrays import Array
from batch.model.findings import MOST_OF_A_KIND, Finding, error, note, some
from batch.model.names import fold_all, id_keys, word_keys
from batch.model.rating_list import RatingList

#: The columns that tell whose a row is. The hidden sheet has a copy of those that the list has.
TELLING = ("name", "id", "fide_id", "club", "rating")
#: The surest first. Each pairs the rows that are still alone, and that it leaves in no doubt.
_KEYS = (("id", "name"), ("name", "rating"), ("name", "club"), ("name",), ("id",), ("fide_id",))
#: Out of 100. One slip in a name of seven letters keeps so much, and another first name seldom does.
ALIKE_FROM = 85

Facts = dict[str, list[str]]


def _facts(rating_list: RatingList) -> Facts:
    people = rating_list.people
    return {
        "name": word_keys(people.name.tolist()),
        "id": id_keys(people.id.tolist()),
        "fide_id": id_keys(people.fide_id.tolist()),
        "club": fold_all(people.club.tolist()),
        "rating": [
            "" if isnan(rating) else f"{rating:.2f}" for rating in rating_list.players.rating.tolist()
        ],
    }


def _grouped(facts: Facts, rows: Iterable[int], roles: Sequence[str]) -> dict[tuple[str, ...], list[int]]:
    """The rows by their values in these columns. Those whose first is blank are left out."""
    groups = defaultdict(list)
    for row in sorted(rows):
        key = tuple(facts[role][row] for role in roles)
        if key[0]:
            groups[key].append(row)
    return groups


def has_mostly_the_same_players(listed: RatingList, kept: RatingList) -> bool:
    """Whether more than half of the kept players are on the list, with the same ratings."""
    now, then = (set(zip(each["name"], each["rating"], strict=True)) for each in map(_facts, (listed, kept)))
    return len(then & now) > len(then - now)


class Pairing:
    """`shown` has our columns that the list had when the hidden sheet was written."""

    def __init__(self, listed: RatingList, kept: RatingList, shown: Collection[str]) -> None:
        self._listed = listed
        self._kept = kept
        self._now = _facts(listed)
        self._then = _facts(kept)
        self._pairs: dict[int, int] = {}
        #: The rows of each that have no partner yet.
        self._new = set(range(len(listed)))
        self._gone = set(range(len(kept)))
        telling = [role for role in TELLING if role in shown]
        # Rows that agree in all of these cannot be told apart, so they keep their order.
        for new, gone in self._agreeing(telling):
            self._pair(new, gone)
        for roles in filter(set(telling).issuperset, _KEYS):
            for new, gone in self._agreeing(roles):
                if len(new) == len(gone) == 1:
                    self._pair(new, gone)
        self._pair_renamed()

    def _agreeing(self, roles: Sequence[str]) -> list[tuple[list[int], list[int]]]:
        """The rows of the list and of the hidden sheet that are still alone, and agree in these columns."""
        now = _grouped(self._now, self._new, roles)
        then = _grouped(self._then, self._gone, roles)
        return [(now[key], rows) for key, rows in then.items() if key in now]

    def _pair(self, new: Sequence[int], gone: Sequence[int]) -> None:
        for row, kept_row in zip(new, gone, strict=False):
            self._pairs[row] = kept_row
            self._new.remove(row)
            self._gone.remove(kept_row)

    def _share_a_word(self, row: int, kept_row: int) -> bool:
        return not set(self._now["name"][row].split()).isdisjoint(self._then["name"][kept_row].split())

    def _pair_renamed(self) -> None:
        """A name was corrected if the rating is the same, and so is a word of the name."""
        for new, gone in self._agreeing(["rating"]):
            if len(new) == len(gone) == 1 and self._share_a_word(new[0], gone[0]):
                self._pair(new, gone)

    def kept_rows(self, missing: int) -> Array:
        """For each listed player, their row of the hidden sheet."""
        return np.array([self._pairs.get(row, missing) for row in range(len(self._listed))], int)

    def _may_be_one(self, row: int, kept_row: int) -> bool:
        from rapidfuzz.fuzz import token_set_ratio

        rating = self._now["rating"][row]
        if rating == self._then["rating"][kept_row] and (rating or self._share_a_word(row, kept_row)):
            return True
        return token_set_ratio(self._now["name"][row], self._then["name"][kept_row]) >= ALIKE_FROM

    def _doubts(self, gone: Sequence[int]) -> Iterator[Finding]:
        kept = self._kept
        new = sorted(self._new)
        for kept_row in gone:
            row = next((row for row in new if self._may_be_one(row, kept_row)), None)
            if row is None:
                continue
            assert kept.source is not None
            assert kept.cells is not None
            message = (
                f"This hidden sheet has the past of {kept.people.label(kept_row)}, who fits no row of the "
                f"list. It may be that of {self._listed.people.label(row)}."
            )
            remedy = (
                "Unhide the sheet. If they are one person, give this row the name and the rating that the "
                "list has now. If not, delete the row."
            )
            yield error("renamed-player", kept.source.place(int(kept.cells.rows[kept_row])), message, remedy)

    def findings(self) -> list[Finding]:
        """What is to be said of the kept players who fit no row of the list."""
        gone = sorted(self._gone)
        last_event = self._kept.people.last_event
        have_played = [row for row in gone if last_event[row] or "last_event" not in self._kept.present]
        if doubts := list(islice(self._doubts(have_played), MOST_OF_A_KIND)):
            return doubts
        if not gone:
            return []
        assert self._listed.source is not None
        message = f"No longer on the list, and so left out: {some(map(self._kept.people.label, gone))}."
        return [note("left-the-list", self._listed.source.place(), message)]
