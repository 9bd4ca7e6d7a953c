"""Parting people who have one name, where the events show that they are two."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from batch.identity.matching import MOST_NAMED, Matcher
from batch.model.arrays import Array, filled, groups, repeated, row_hash
from batch.model.days import UNDATED, month_of
from batch.model.findings import Finding, error, warning
from batch.model.names import club_key, fold, fold_all, id_key, label
from batch.model.rating_list import Identities
from batch.model.tables import NOBODY, Entries, Tables

#: One player's ratings at two speeds, or on two lists, are seldom this far apart.
FAR_APART = 400
#: A year of birth that was worked out from an age may be out by one.
YEARS_APART = 2


def names_with_several_clubs(entries: Entries) -> set[str]:
    """The folded names that one sheet prints, with no id, for different clubs. A club's teams are one."""
    rows = np.flatnonzero(entries.club != "")
    rows = rows[(entries.id[rows] == "") & (entries.fide_id[rows] == "")]
    if not len(rows):
        return set()
    codes, clubs = pd.factorize(entries.club[rows])
    printed = pd.DataFrame(
        {
            "source": entries.source[rows],
            "name": fold_all(entries.name[rows].tolist()),
            "club": np.array(list(map(club_key, clubs)), object)[codes],
        }
    ).drop_duplicates()
    return set(printed["name"][printed.duplicated(["source", "name"])])


def _are_two(rating_gap: Array, years_apart: Array) -> Array:
    are_two: Array = (rating_gap >= FAR_APART) | (years_apart >= YEARS_APART)
    return are_two


class _Parted(NamedTuple):
    """Two entries of one name that were made two people."""

    kept: int
    new: int


class Namesakes:
    """Its methods change `person` and `fault`, which have a value for each entry, and add to the matcher."""

    def __init__(self, tables: Tables, person: Array, fault: Array, matcher: Matcher) -> None:
        self.tables = tables
        self.entries = tables.entries
        self.person = person
        self.fault = fault
        self.matcher = matcher
        self.people = matcher.people
        self._in_two_sections: list[_Parted] = []

    def part_rival_ids(self, first_entries: Array) -> None:
        """Look at each name that was taken for one person under two ids. Within an event, those are two."""
        if not self.matcher.assumed:
            return
        rows = first_entries[np.isin(self.person[first_entries], list(self.matcher.assumed))]
        rivals = {}
        for person, own in groups(self.person[rows]).items():
            if len(own) > 1 and (pair := self._rival_ids(rows[own], person)):
                rivals[person] = pair
        rows = np.flatnonzero(np.isin(self.person, list(rivals)))
        for person, own in groups(self.person[rows]).items():
            self._report_rivals(person, rows[own], rivals[person])

    def _rival_ids(self, rows: Array, person: int) -> list[int]:
        """Two of these entries that differ in an id and share none, where one was matched by name alone."""
        first_with: dict[tuple[str, str], int] = {}
        for row in rows.tolist():
            first_with.setdefault((id_key(self.entries.id[row]), id_key(self.entries.fide_id[row])), row)
        for ones, others in combinations(first_with, 2):
            differ = any(one and other and one != other for one, other in zip(ones, others, strict=True))
            shared = (set(ones) & set(others)) - {""}
            if differ and not shared and self.matcher.assumed[person].intersection(ones + others):
                return [first_with[ones], first_with[others]]
        return []

    def _report_rivals(self, person: int, rows: Array, rivals: list[int]) -> None:
        listed = self.people.short_label(person)
        remedy = "Put the right id in the list, or both in aliases if they are one person."
        for in_event in groups(self.entries.event[rows]).values():
            if pair := self._rival_ids(rows[in_event], person):
                message = f"{self._both(pair)} are in one event, and either could be {listed}."
                place = self.tables.place(self.entries, pair[1])
                self._refuse(rows, error("ambiguous-name", place, message, remedy))
                return
        own_id = self.people.ids[person]
        # Someone listed under a federation's id has this finding already.
        if not own_id or self.matcher.scheme.is_ours(own_id):
            message = f"{self._both(rivals)} are both taken to be {listed}, by the name alone."
            place = self.tables.place(self.entries, rivals[1])
            self.matcher.findings.append(warning("other-id", place, message, remedy))

    def _both(self, rows: list[int]) -> str:
        entries = self.entries
        return " and ".join(label(entries.name[row], entries.id[row] or entries.fide_id[row]) for row in rows)

    def _refuse(self, rows: Array, fault: Finding) -> None:
        self.person[rows] = NOBODY
        self.fault[rows] = filled(len(rows), fault)

    def _make_newcomer(self, row: int) -> None:
        entries = self.entries
        self.person[row] = self.people.add(
            entries.name[row], entries.id[row], entries.fide_id[row], entries.club[row]
        )

    def _sharing(self, scope: Array, rows: Array) -> list[Array]:
        """The groups of these entries that are one person within one event or sheet."""
        rows = rows[repeated(row_hash(scope[rows], self.person[rows]))]
        if not len(rows):
            return []
        by_person = pd.Series(rows).groupby([scope[rows], self.person[rows]])
        return [alike.to_numpy() for _, alike in by_person]

    def part_rows_of_a_crosstable(self) -> None:
        """Two rows of one crosstable are two people, unless they share an id."""
        entries = self.entries
        in_crosstable = self.tables.of_events("crosstable", bool)[entries.event]
        entries_each = np.bincount(self.person[self.person != NOBODY])
        for twins in self._sharing(entries.event, np.flatnonzero(in_crosstable & (self.person != NOBODY))):
            if not ((entries.id[twins] != "") | (entries.fide_id[twins] != "")).all():
                self._part_twins(twins, is_nowhere_else=entries_each[self.person[twins[0]]] == len(twins))

    def _part_twins(self, twins: Array, is_nowhere_else: bool) -> None:
        entries = self.entries
        person = self.person[twins[0]]
        spellings = set(map(fold, self.people.spellings(person)))
        spelt_so = [row for row in twins.tolist() if fold(entries.name[row]) in spellings]
        cells = " and ".join(self.tables.place(entries, row).cell for row in twins[:MOST_NAMED])
        place = self.tables.place(entries, twins[1])
        remedy = (
            "If it is one player who entered again, give both rows one id. If not, give them different ids."
        )
        if len(spelt_so) == 1:
            kept = spelt_so[0]
        elif person >= self.people.listed and is_nowhere_else:
            kept = twins[0]
        else:
            message = (
                f"{cells} each fit {self.people.label(person)}, but two rows of a crosstable are two people."
            )
            self._refuse(twins, error("ambiguous-name", place, message, remedy))
            return
        for row in twins[twins != kept].tolist():
            self._make_newcomer(row)
        message = f"{cells} each fit the name {self.people.names[person]}, and are rated as different people."
        self.matcher.findings.append(warning("namesake", place, message, remedy))

    def part_sections(self, listed_ratings: Array) -> None:
        """One name with no id is two people where two events print far-apart ratings or years of birth.

        The events are those of one day, or of one file and month. The listed player is the one whose
        rating is nearest to the list's.
        """
        events = self.tables.events
        if len(events) < 2:
            return
        by_day = [event.source.file if event.end == UNDATED else event.end for event in events]
        self._part_within(by_day, listed_ratings)
        if len({event.source.file for event in events}) < len(events):
            self._part_within(
                [f"{event.source.file} {month_of(event.end)}" for event in events], listed_ratings
            )

    def _part_within(self, occasions: Sequence[str | int], listed_ratings: Array) -> None:
        """`occasions` has a value for each event, which is equal for those that are compared."""
        entries = self.entries
        rows = np.flatnonzero(((entries.rating > 0) | (entries.birth_year > 0)) & (self.person != NOBODY))
        rows = rows[(entries.id[rows] == "") & (entries.fide_id[rows] == "")]
        occasion = pd.factorize(np.array(occasions, object))[0][entries.event]
        rows = rows[repeated(row_hash(occasion[rows], self.person[rows]))]
        if not len(rows):
            return
        printed = pd.DataFrame({"rating": self._ratings(rows), "born": entries.birth_year[rows]})
        by_person = printed.groupby([occasion[rows], self.person[rows]])
        gaps = by_person.transform("max") - by_person.transform("min")
        is_wide = _are_two(gaps["rating"].to_numpy(), gaps["born"].to_numpy())
        for alike in self._sharing(occasion, rows[is_wide]):
            person = self.person[alike[0]]
            rating = listed_ratings[person] if person < self.people.listed else np.nan
            nearness = np.nan_to_num(np.abs(entries.rating[alike] - rating))
            self._part_from(alike[np.argmin(nearness)], alike)

    def _ratings(self, rows: Array) -> Array:
        """Those that these entries print, and NaN for an unrated player."""
        return np.where(self.entries.rating[rows] > 0, self.entries.rating[rows], np.nan)

    def _part_from(self, kept: int, rows: Array) -> None:
        entries = self.entries
        rating_gaps = np.abs(self._ratings(rows) - self._ratings(np.array([kept])))
        is_far = _are_two(rating_gaps, np.abs(entries.birth_year[rows] - entries.birth_year[kept]))
        far = rows[is_far & (entries.event[rows] != entries.event[kept])]
        if len(far):
            self._make_newcomer(far[0])
            self.person[far] = self.person[far[0]]
            self._in_two_sections.append(_Parted(kept, far[0]))

    def section_questions(self, people: Identities) -> list[Finding]:
        """For those whom `part_sections` parted, once everyone has an id."""
        entries = self.entries
        findings = []
        for kept, new in self._in_two_sections:
            here, there = (self.tables.events[entries.event[row]] for row in (new, kept))
            is_by_birth = abs(entries.birth_year[new] - entries.birth_year[kept]) >= YEARS_APART
            verb, figure = (
                ("was born in", entries.birth_year) if is_by_birth else ("is rated", entries.rating)
            )
            message = (
                f"{entries.name[new]} {verb} {figure[new]:g} in {here.name}, and "
                f"{figure[kept]:g} in {there.name}. They are rated as two people."
            )
            remedy = "If they are one, correct that, or give both one id. If not, give them different ids."
            players = entries.name[new], people.label(self.person[kept])
            place = self.tables.place(entries, new)
            findings.append(warning("namesake", place, message, remedy, players=players, event=here.key))
        return findings
