"""Who each entry is: someone on the list, or a newcomer."""

from dataclasses import dataclass
from functools import partial
from itertools import repeat

import numpy as np
import pandas as pd

from batch.identity.directory import Directory
from batch.identity.ids import give_ids, keep_published_ids
from batch.identity.junk import results_as_names, without_junk_ids
from batch.identity.matching import Match, Matcher, Printed
from batch.identity.namesakes import Namesakes, names_with_several_clubs
from batch.identity.questions import Newcomers
from batch.identity.register import Register, Ruled
from batch.identity.rows import Rows, add_aliases
from batch.model.arrays import Array, first_positions, look_up
from batch.model.findings import Finding
from batch.model.names import fold, fold_all
from batch.model.rating_list import RatingList
from batch.model.replies import Replies
from batch.model.tables import NOBODY, Entries, Tables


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
    entries = tables.entries
    directory = Directory(rating_list.people, (entries.name, entries.id, entries.fide_id))
    matcher = Matcher(directory, register.ids, replies)
    spelling, first_entries = _spellings(entries)
    person, fault, ambiguous = _match(tables, first_entries, matcher)
    person = person[spelling]
    fault = np.where(entries.fault.astype(bool), entries.fault, fault[spelling])

    namesakes = Namesakes(tables, person, fault, matcher, rating_list.players.rating)
    for number, fitting in ambiguous.items():
        namesakes.choose(np.flatnonzero(spelling == number), fitting)
    namesakes.part_rival_ids()
    namesakes.part_rows_of_a_crosstable()
    namesakes.part_sections()
    if "rating" in rating_list.present and not uses_printed:
        namesakes.part_far_from_the_list(rating_list.players.guest)
    namesakes.part_born_in_other_years(rating_list.players.birth_year)

    listed = len(rating_list)
    whole = _with_newcomers(rating_list, matcher)
    if register.ids.published:
        keep_published_ids(whole, listed, register.ids)
    give_ids(whole, np.flatnonzero(np.bincount(person[person != NOBODY])), register.ids, matcher.namesakes)
    rows = Rows(whole, listed)
    register.borrow_ids(rows, list(range(listed, len(whole))))
    register.merge(rows, partial(_opening_rating, whole, entries, person), ruled)
    findings += (
        matcher.findings + ruled.notes + Newcomers(tables, person, matcher, rows, register).questions()
    )
    whole, person = rows.finished(person)
    person[fault.astype(bool)] = NOBODY
    return Identified(whole, listed, person, fault, findings, ruled.applied)


def _opening_rating(rating_list: RatingList, entries: Entries, person: Array, row: int) -> float:
    """The list's, or else the first that is printed for them. NaN if there is neither."""
    ratings = [rating_list.players.rating[row], *entries.rating[person == row]]
    return float(next((rating for rating in ratings if rating > 0), np.nan))


def _spellings(entries: Entries) -> tuple[Array, Array]:
    """A code for each entry, equal where name, ids and club are, and each code's earliest entry."""
    order = np.argsort(entries.event, kind="stable")
    codes, distinct = pd.factorize(entries.name[order])
    for column in (entries.id, entries.fide_id, entries.club):
        if column.any():
            more_codes, values = pd.factorize(column[order])
            codes, distinct = pd.factorize(codes * len(values) + more_codes)
    spelling = np.empty(len(order), np.int64)
    spelling[order] = codes
    return spelling, order[first_positions(codes, len(distinct))]


def _match(tables: Tables, rows: Array, matcher: Matcher) -> tuple[Array, Array, dict[int, list[int]]]:
    """The person and the fault of each of these entries, and by position whom each ambiguous one fits."""
    spelt = tables.entries.take(rows)
    has_id = (spelt.id != "") | (spelt.fide_id != "")
    matcher.weigh_ids(zip(spelt.name[has_id], spelt.id[has_id], strict=True))
    matcher.namesakes = names_with_several_clubs(tables.entries)
    person = np.full(len(rows), NOBODY, np.int32)
    fault = np.empty(len(rows), object)
    ambiguous = {}

    def printed(row: int) -> Printed:
        place = partial(tables.place, spelt, row)
        return Printed(spelt.name[row], spelt.id[row], spelt.fide_id[row], spelt.club[row], place)

    def settle(row: int, match: Match) -> None:
        if isinstance(match, Finding):
            fault[row] = match
        elif isinstance(match, list):
            ambiguous[row] = match.copy()
        else:
            person[row] = match

    # Those with ids go first, and then those with clubs, so that a bare name can find them.
    for row in np.flatnonzero(has_id).tolist():
        settle(row, matcher.by_id(printed(row)))
    person[~has_id] = _only_one_so_named(spelt.name[~has_id], matcher)
    rest = np.flatnonzero(~has_id & (person == NOBODY) & (spelt.name != ""))
    no_names = results_as_names(tables, rows[rest])
    for row in rest[np.argsort(spelt.club[rest] == "", kind="stable")].tolist():
        settle(row, no_names.get(rows[row]) or matcher.by_name(printed(row)))
    return person, fault, ambiguous


def _only_one_so_named(names: Array, matcher: Matcher) -> Array:
    """The one person with each name, or NOBODY. Most names need no more than this look."""
    by_name = matcher.people.by_name
    in_doubt = by_name.several.keys() | matcher.namesakes
    keys = fold_all(names.tolist())
    if in_doubt:
        keys = ["" if key in in_doubt else key for key in keys]
    return np.fromiter(map(by_name.one.get, keys, repeat(NOBODY)), np.int32, len(keys))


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
