"""Which entry is which person."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from batch.identity.directory import Directory
from batch.identity.ids import IdScheme, give_ids, keep_published_ids
from batch.identity.matching import Matcher
from batch.identity.namesakes import (
    _namesakes,
    _part_ids,
    _part_rows,
    _parted_by_club,
    _suggestions,
)
from batch.model.arrays import Array, first_positions
from batch.model.findings import Finding
from batch.model.names import fold, fold_all
from batch.model.rating_list import RatingList
from batch.model.tables import NOBODY, Entries, Tables


@dataclass
class Identified:
    rating_list: RatingList  # the list, with the newcomers after the listed players
    listed: int
    person: Array  # for each entry; NOBODY where it has a fault
    fault: Array
    findings: list[Finding]


def _spellings(entries: Entries) -> tuple[Array, Array]:
    """A code for each entry, equal where name, ids and club are, and each code's first entry in
    event order.
    """
    import pandas as pd

    order = np.argsort(entries.event, kind="stable")
    codes, found = pd.factorize(entries.name[order])
    for column in (entries.id, entries.fide_id, entries.club):
        if column.any():
            more, values = pd.factorize(column[order])
            codes, found = pd.factorize(codes * len(values) + more)
    spelling = np.empty(len(order), np.int64)
    spelling[order] = codes
    return spelling, order[first_positions(codes, len(found))]


def _match(tables: Tables, first: Array, matcher: Matcher) -> tuple[Array, Array]:
    """The person and the fault of each spelling.

    Those with ids go first, so that a bare name can find them.
    """
    spelt, people = tables.entries.take(first), matcher.people
    fault = np.empty(len(first), object)
    has_id = (spelt.id != "") | (spelt.fide_id != "")
    keys = fold_all(spelt.name.tolist())
    matcher.weigh_ids(zip(spelt.name[has_id], spelt.id[has_id], strict=True))
    matcher.namesakes = _namesakes(tables.entries)
    person = np.full(len(first), NOBODY, np.int32)

    def settle(at: int, found: int | Finding) -> None:
        person[at], fault[at] = (NOBODY, found) if isinstance(found, Finding) else (found, None)

    for at in np.flatnonzero(has_id).tolist():
        place = partial(tables.place, spelt, at)
        settle(at, matcher.by_id(spelt.name[at], spelt.id[at], spelt.fide_id[at], spelt.club[at], place))
    # Most names fit exactly one person, and need no more than this look.
    one, doubtful = people.by_name.one, people.by_name.several.keys() | matcher.namesakes
    plain = np.array([NOBODY if key in doubtful else one.get(key, NOBODY) for key in keys], np.int32)
    person[~has_id] = plain[~has_id]
    rest = np.flatnonzero(~has_id & (plain == NOBODY) & (spelt.name != ""))
    for at in rest[np.argsort(spelt.club[rest] == "", kind="stable")].tolist():
        settle(at, matcher.by_name(spelt.name[at], spelt.club[at], partial(tables.place, spelt, at)))
    return person, fault


def identify(tables: Tables, rating_list: RatingList, scheme: IdScheme) -> Identified:
    findings: list[Finding] = []
    people = Directory(rating_list.people, (tables.entries.name, tables.entries.id, tables.entries.fide_id))
    matcher = Matcher(people, scheme, findings)
    spelling, first = _spellings(tables.entries)
    person, fault = (column[spelling] for column in _match(tables, first, matcher))
    fault = np.where(tables.entries.fault.astype(bool), tables.entries.fault, fault)
    if matcher.assumed:
        _part_ids(tables, first, person, fault, matcher)
    _part_rows(tables, person, fault, people, findings)
    if len(people.names) > people.listed:
        findings += _suggestions(tables, person, people)
    newcomers = people.newcomers()
    if "club" not in rating_list.own_roles:
        newcomers.club[
            [fold(name) not in matcher.namesakes for name in newcomers.name]
            if matcher.namesakes
            else slice(None)
        ] = ""
    whole = rating_list.with_newcomers(newcomers)
    for at in np.flatnonzero(rating_list.people.name == "").tolist():
        whole.people.name[at] = people.names[at]
    if scheme.published:
        keep_published_ids(whole, len(rating_list), scheme)
    give_ids(whole, np.unique(person[person != NOBODY]), scheme, matcher.namesakes)
    findings += _parted_by_club(tables, person, people, whole, matcher.namesakes)
    person[fault.astype(bool)] = NOBODY
    return Identified(whole, len(rating_list), person, fault, findings)
