"""Who each entry is: someone on the list, or a newcomer."""

from dataclasses import dataclass

import numpy as np

from batch.identity.ids import give_ids
from batch.identity.junk import without_junk_ids
from batch.identity.matching import Matcher
from batch.identity.namesakes import Namesakes
from batch.identity.questions import Newcomers
from batch.identity.register import Register, Ruled
from batch.identity.rows import Rows, add_aliases
from batch.model.arrays import Array, look_up
from batch.model.findings import Finding
from batch.model.names import fold
from batch.model.rating_list import RatingList
from batch.model.replies import Replies
from batch.model.tables import NOBODY, Tables


@dataclass
class Identified:
    #: The list, with the newcomers after its `listed` players.
    rating_list: RatingList
    listed: int
    #: For each entry, its row of that list, or NOBODY and the error or question that stands in the way.
    #: An entry with neither stands for no player.
    person: Array
    fault: Array
    findings: list[Finding]
    #: The numbers of the rulings that found their players.
    ruled: set[int]

    def is_unlisted(self) -> Array:
        """For each entry, whether it is a newcomer, or is known only from another of a book's lists."""
        is_away = self.rating_list.people.is_away & np.isnan(self.rating_list.players.rating)
        return np.asarray((self.person >= self.listed) | look_up(is_away, self.person, missing=False))


def identify(
    tables: Tables, rating_list: RatingList, register: Register, replies: Replies, uses_printed: bool = False
) -> Identified:
    """`uses_printed` says that the events' own ratings are meant to differ from the list's."""
    ruled = Ruled()
    tables, findings = without_junk_ids(tables, rating_list.people, register.ids)
    tables = register.respelt(tables, rating_list.people, ruled)
    matcher = Matcher(tables, rating_list.people, register.ids, replies)
    ambiguous = matcher.match()
    namesakes = Namesakes(matcher, rating_list.players)
    for entries, fitting in ambiguous:
        namesakes.choose(entries, fitting)
    namesakes.part_rival_ids()
    namesakes.part_rows_of_a_crosstable()
    namesakes.part_sections()
    if "rating" in rating_list.present and not uses_printed:
        namesakes.part_far_from_the_list()
    namesakes.part_born_in_other_years()

    person = matcher.person
    listed = len(rating_list)
    whole = _with_newcomers(rating_list, matcher)

    def opens_on(row: int) -> float:
        """The list's rating, or else the first that is printed for them. NaN if there is neither."""
        ratings = [whole.players.rating[row], *tables.entries.rating[person == row]]
        return float(next((rating for rating in ratings if rating > 0), np.nan))

    entered = np.flatnonzero(np.bincount(person[person != NOBODY]))
    give_ids(whole.people, listed, entered, register.ids, matcher.namesakes)
    rows = Rows(whole, listed)
    register.borrow_ids(rows, range(listed, len(whole)))
    register.merge(rows, opens_on, ruled)
    findings += matcher.findings + ruled.notes + Newcomers(matcher, rows, register).questions()
    whole, person = rows.finished(person)
    person[matcher.fault.astype(bool)] = NOBODY
    return Identified(whole, listed, person, matcher.fault, findings, ruled.applied)


def _with_newcomers(rating_list: RatingList, matcher: Matcher) -> RatingList:
    """A copy of the list with the newcomers, and with the names of those whom it had only by id."""
    newcomers = matcher.people.newcomers()
    if "club" not in rating_list.own_roles:
        # A list with no clubs gains only those that tell namesakes apart.
        for row in np.flatnonzero(newcomers.club != "").tolist():
            if fold(newcomers.name[row]) not in matcher.namesakes:
                newcomers.club[row] = ""
    whole = rating_list.with_newcomers(newcomers)
    for person in np.flatnonzero(rating_list.people.name == "").tolist():
        whole.people.name[person] = matcher.people.names[person]
    for person, name in matcher.other_names:
        add_aliases(whole.people, person, name)
    return whole
