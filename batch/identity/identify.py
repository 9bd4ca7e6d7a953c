"""Who each entry is: someone on the list, or a newcomer."""

from dataclasses import dataclass
from functools import partial
from itertools import repeat

import numpy as np
import pandas as pd

from batch.identity.directory import Directory
from batch.identity.ids import IdScheme, give_ids, keep_published_ids
from batch.identity.junk import results_as_names, without_junk_ids
from batch.identity.matching import Matcher, Printed
from batch.identity.namesakes import Namesakes, names_with_several_clubs
from batch.identity.questions import close_name_questions, different_club_questions, odd_name_questions
from batch.model.arrays import Array, first_positions
from batch.model.findings import Finding
from batch.model.names import fold, fold_all
from batch.model.rating_list import RatingList
from batch.model.tables import NOBODY, Entries, Tables


@dataclass
class Identified:
    #: The list, with the newcomers after its `listed` players.
    rating_list: RatingList
    listed: int
    #: For each entry, its row of that list, or NOBODY and the error that stands in the way.
    person: Array
    fault: Array
    findings: list[Finding]


def identify(tables: Tables, rating_list: RatingList, scheme: IdScheme) -> Identified:
    tables, findings = without_junk_ids(tables, rating_list.people, scheme)
    entries = tables.entries
    people = Directory(rating_list.people, (entries.name, entries.id, entries.fide_id))
    matcher = Matcher(people, scheme)
    spelling, first_entries = _spellings(entries)
    person, fault = _match(tables, first_entries, matcher)
    person = person[spelling]
    fault = np.where(entries.fault.astype(bool), entries.fault, fault[spelling])

    namesakes = Namesakes(tables, person, fault, matcher)
    namesakes.part_rival_ids(first_entries)
    namesakes.part_rows_of_a_crosstable()
    namesakes.part_sections(rating_list.players.rating)
    findings += matcher.findings + close_name_questions(tables, person, people)
    findings += odd_name_questions(tables, person, people, findings)

    whole = _with_newcomers(rating_list, matcher)
    if scheme.published:
        keep_published_ids(whole, len(rating_list), scheme)
    give_ids(whole, np.flatnonzero(np.bincount(person[person != NOBODY])), scheme, matcher.namesakes)
    findings += namesakes.section_questions(whole.people)
    findings += different_club_questions(tables, person, matcher, whole.people)
    person[fault.astype(bool)] = NOBODY
    return Identified(whole, len(rating_list), person, fault, findings)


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


def _match(tables: Tables, rows: Array, matcher: Matcher) -> tuple[Array, Array]:
    """The person and the fault of each of these entries."""
    spelt = tables.entries.take(rows)
    has_id = (spelt.id != "") | (spelt.fide_id != "")
    matcher.weigh_ids(zip(spelt.name[has_id], spelt.id[has_id], strict=True))
    matcher.namesakes = names_with_several_clubs(tables.entries)
    person = np.full(len(rows), NOBODY, np.int32)
    fault = np.empty(len(rows), object)

    def printed(row: int) -> Printed:
        place = partial(tables.place, spelt, row)
        return Printed(spelt.name[row], spelt.id[row], spelt.fide_id[row], spelt.club[row], place)

    def settle(row: int, answer: int | Finding) -> None:
        if isinstance(answer, Finding):
            fault[row] = answer
        else:
            person[row] = answer

    # Those with ids go first, and then those with clubs, so that a bare name can find them.
    for row in np.flatnonzero(has_id).tolist():
        settle(row, matcher.by_id(printed(row)))
    person[~has_id] = _only_one_so_named(spelt.name[~has_id], matcher)
    rest = np.flatnonzero(~has_id & (person == NOBODY) & (spelt.name != ""))
    no_names = results_as_names(tables, rows[rest])
    for row in rest[np.argsort(spelt.club[rest] == "", kind="stable")].tolist():
        settle(row, no_names.get(rows[row]) or matcher.by_name(printed(row)))
    return person, fault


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
    return whole
