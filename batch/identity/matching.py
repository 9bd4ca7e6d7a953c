"""Which person an entry is: by id, checked against the name, then by the folded name, then by its words."""

from itertools import repeat

import numpy as np
import pandas as pd
from anyascii import anyascii

from batch.identity.directory import Directory
from batch.identity.ids import IdScheme
from batch.identity.junk import result_as_name
from batch.identity.likeness import Pair, could_be, is_shortened
from batch.model.answers import Answer
from batch.model.arrays import Array, filled, first_positions, objects
from batch.model.decision import Decision
from batch.model.findings import Finding, Place, note, question, some, warning
from batch.model.names import club_key, fold, fold_all, id_key, label, word_key, words
from batch.model.rating_list import Identities
from batch.model.replies import Replies
from batch.model.tables import NOBODY, Entries, Tables

#: Ids whose lengths differ by this much are of different kinds, as a club's 101 and FIDE's 4100018 are.
OTHER_KIND_OF_LENGTH = 3
#: The events use the list's kind of id unless more names than this, and than one in so many of those whose
#: ids are known, are listed under other ids.
FEW_OTHER_IDS = 2
KNOWN_FOR_EACH_OTHER = 4
#: A message names this many of the people whom a name could mean.
MOST_NAMED = 5


def choices(directory: Directory, people: list[int]) -> dict[str, int]:
    """Each of these people, by the key of the answer that picks them."""
    if len(people) == 1:
        return {"same": people[0]}
    by_key: dict[str, int] = {}
    for person in people:
        key = "-".join(["is", *words(anyascii(directory.mark(person)))])
        by_key[f"{key}-{len(by_key) + 1}" if key in by_key else key] = person
    return by_key


def _of_one_kind(one: str, other: str) -> bool:
    """Whether two ids could be of one kind."""
    gap = abs(len(id_key(one)) - len(id_key(other)))
    return one.isdigit() == other.isdigit() and gap < OTHER_KIND_OF_LENGTH


def _first_alike(entries: Entries) -> tuple[Array, Array]:
    """The earliest entry with each name, ids and club, and for every entry the one that is like it."""
    order = np.argsort(entries.event, kind="stable")
    codes, distinct = pd.factorize(entries.name[order])
    for column in (entries.id, entries.fide_id, entries.club):
        if column.any():
            more_codes, values = pd.factorize(column[order])
            codes, distinct = pd.factorize(codes * len(values) + more_codes)
    firsts = order[first_positions(codes, len(distinct))]
    first_of = np.empty_like(order)
    first_of[order] = firsts[codes]
    return firsts, first_of


def _names_with_several_clubs(entries: Entries, rows: Array) -> set[str]:
    """The folded names that one sheet prints for different clubs in these entries. A club's teams are one."""
    if not len(rows):
        return set()
    codes, clubs = pd.factorize(entries.club[rows])
    names = fold_all(entries.name[rows].tolist())
    columns = {"source": entries.source[rows], "name": names, "club": objects(map(club_key, clubs))[codes]}
    printed = pd.DataFrame(columns).drop_duplicates()
    return set(printed["name"][printed.duplicated(["source", "name"])])


class Matcher:
    """Finds the person of each entry, or `row`, and adds the newcomers to the directory."""

    def __init__(self, tables: Tables, listed: Identities, scheme: IdScheme, replies: Replies) -> None:
        entries = tables.entries
        self.tables = tables
        self.entries = entries
        self.scheme = scheme
        self.replies = replies
        self.people = Directory(listed, (entries.name, entries.id, entries.fide_id))
        self.findings: list[Finding] = []
        #: For each entry, its person, or NOBODY and the error or question that stands in the way.
        self.person = np.full(len(entries), NOBODY, np.int32)
        self.fault = np.empty(len(entries), object)
        self.has_id = entries.id.astype(bool) | entries.fide_id.astype(bool)
        #: The folded names that one file prints with no id and different clubs.
        self.namesakes = _names_with_several_clubs(
            entries, np.flatnonzero(entries.club.astype(bool) & ~self.has_id)
        )
        #: Whether the events use the list's own kind of id, so that another id means another person.
        self._shared_ids = False
        #: Those who were found by name alone for an id that nobody had, with the keys of those ids.
        self.assumed: dict[int, set[str]] = {}
        #: Each newcomer whom only an id tells from another of their name, with that other.
        self.under_other_ids: list[Pair] = []
        #: The newcomers who are known to be no one else of their name.
        self.parted: set[int] = set()
        #: The pairs of people whom an answer has shown to be two.
        self.told_apart: set[Pair] = set()
        #: The ids that an answer has shown to stand beside another name of their owner's, with those names.
        self.other_names: list[tuple[int, str]] = []
        self._ambiguous: dict[int, list[int]] = {}

    def match(self) -> list[tuple[Array, list[int]]]:
        """Fill in `person` and `fault`. Returns the entries that are left, with the people whom they fit."""
        entries = self.entries
        firsts, first_of = _first_alike(entries)
        with_id, without_id = firsts[self.has_id[firsts]], firsts[~self.has_id[firsts]]
        self._shared_ids = self._are_the_lists_ids(with_id)
        # Those with ids go first, and then those with clubs, so that a bare name can find them.
        for row in with_id.tolist():
            self.person[row] = self._by_id(row)
        self.person[without_id] = self._only_one_so_named(entries.name[without_id])
        rest = without_id[(self.person[without_id] == NOBODY) & (entries.name[without_id] != "")]
        for row in rest[np.argsort(entries.club[rest] == "", kind="stable")].tolist():
            self.fault[row] = result_as_name(self.tables, row)
            if not self.fault[row]:
                self.person[row] = self._by_name(row)
        self.person = self.person[first_of]
        self.fault = np.where(entries.fault.astype(bool), entries.fault, self.fault[first_of])
        return [(np.flatnonzero(first_of == row), fitting) for row, fitting in self._ambiguous.items()]

    def place(self, row: int) -> Place:
        return self.tables.place(self.entries, row)

    def label(self, row: int) -> str:
        """The name and the id that an entry prints."""
        return label(self.entries.name[row], self.entries.id[row] or self.entries.fide_id[row])

    def add(self, row: int) -> int:
        """Add a newcomer as this entry prints them, and return their position."""
        entries = self.entries
        return self.people.add(entries.name[row], entries.id[row], entries.fide_id[row], entries.club[row])

    def ask(self, asked: Finding, rows: Array) -> str | None:
        """The key of the answer that is taken. With none, these entries are nobody for now."""
        key = self.replies.key(asked)
        if key is None:
            self.person[rows] = NOBODY
            self.fault[rows] = filled(len(rows), asked)
        else:
            self.findings.append(asked)
        return key

    def has_foreign_id(self, person: int) -> bool:
        """Whether they have an id that we did not make."""
        return self.scheme.is_foreign(self.people.ids[person])

    def ids_differ(self, player_id: str, fide_id: str, person: int) -> bool:
        """Whether someone with these ids, which are not this person's, must be another."""
        if fide_id and self.people.fide_ids[person]:
            return True
        is_one_numbering = self._shared_ids or person >= self.people.listed
        have_ids = bool(player_id) and self.has_foreign_id(person)
        return have_ids and is_one_numbering and _of_one_kind(player_id, self.people.ids[person])

    def _are_the_lists_ids(self, rows: Array) -> bool:
        known = 0
        listed_under_another = 0
        for name, player_id in zip(self.entries.name[rows], self.entries.id[rows], strict=True):
            if self.people.with_id(player_id):
                known += 1
            elif player_id and any(map(self.has_foreign_id, self.people.named(name))):
                listed_under_another += 1
        return listed_under_another <= max(FEW_OTHER_IDS, known // KNOWN_FOR_EACH_OTHER)

    def _by_id(self, row: int) -> int:
        people = self.people
        player_id, fide_id = self.entries.id[row], self.entries.fide_id[row]
        if owners := people.with_id(player_id) + people.with_id(fide_id):
            return self._checked_against_name(row, owners)
        named = people.named(self.entries.name[row])
        possible = [person for person in named if self._may_have_ids(person, player_id, fide_id)]
        if len(possible) > 1:
            return self._undecided(row, possible)
        if possible:
            return self._assume(row, possible[0])
        new = self.add(row)
        if named and player_id not in self.scheme.apart and people.ids[named[0]] not in self.scheme.apart:
            self.under_other_ids += [Pair(new, other) for other in named]
        return new

    def _undecided(self, row: int, fitting: list[int]) -> int:
        self._ambiguous[row] = fitting
        return NOBODY

    def _may_have_ids(self, person: int, player_id: str, fide_id: str) -> bool:
        """Whether these ids, which nobody has, could be this person's."""
        if self.people.ids[person] in self.scheme.apart or player_id in self.scheme.apart:
            return False
        if not self.scheme.is_foreign(player_id):
            return not self.ids_differ("", fide_id, person)
        is_new_with_an_id = person >= self.people.listed and self.has_foreign_id(person)
        return not is_new_with_an_id and not self.ids_differ(player_id, fide_id, person)

    def _assume(self, row: int, person: int) -> int:
        """Take the printed ids to be this person's."""
        if self.scheme.is_foreign(self.entries.id[row]) and self.has_foreign_id(person):
            message = f"{self.label(row)} is taken to be {self.people.label(person)}, by the name alone."
            remedy = "The event numbers its players in another way than the list."
            self.findings.append(note("other-id", self.place(row), message, remedy))
        for key in filter(None, (id_key(self.entries.id[row]), id_key(self.entries.fide_id[row]))):
            self.people.by_id.add(key, person)
            self.assumed.setdefault(person, set()).add(key)
        return person

    def _checked_against_name(self, row: int, owners: list[int]) -> int:
        """The owner of the id whom the printed name bears out."""
        people = self.people
        name = self.entries.name[row]
        for person in owners:
            people.names[person] = people.names[person] or name
            if name in ("", people.names[person]) or people.is_spelt(person, name):
                return person
        others = [person for person in people.named(name) if person not in owners]
        alike = [owner for owner in owners if any(could_be(name, known) for known in people.spellings(owner))]
        if others or not alike:
            return self._id_or_name(row, owners[0], others, guess="")
        person = alike[0]
        if not any(is_shortened(name, known) for known in people.spellings(person)):
            # It is likelier a slip, but a relative's name is just as near.
            return self._id_or_name(row, person, others, guess="id")
        message = f"{name} has the id of {people.label(person)}, and is taken to be them."
        remedy = "If that is right, add the spelling to aliases."
        players = self.label(row), people.short_label(person)
        self.findings.append(warning("name-differs", self.place(row), message, remedy, players=players))
        people.by_name.add(fold(name), person)
        return person

    def _id_or_name(self, row: int, owner: int, others: list[int], guess: str) -> int:
        """Ask which is right, where the id is one person's and the name is not theirs."""
        people, entries = self.people, self.entries
        name, owners_name = entries.name[row], people.names[owner]
        printed_id = entries.id[row] if owner in people.with_id(entries.id[row]) else entries.fide_id[row]
        fits = f" That name fits {some(people.labels(others))}." if others else ""
        message = f"The id {printed_id} belongs to {owners_name}, not to {name}.{fits} Which is right?"
        players = label(name, printed_id), people.short_label(owner)
        merge = Decision(action="merge", player=players[0], other=players[1])
        separate = merge._replace(action="separate")
        answers = [
            Answer("name", f"The name is right, and this is not {owners_name}", decision=separate),
            Answer("id", f"The id is right, and this is {owners_name}", decision=merge),
        ]
        answers.sort(key=lambda answer: answer.key != guess)
        facts = word_key(name), id_key(printed_id)
        asked = question("id-of-another", self.place(row), message, facts, answers, guess, players)
        key = self.ask(asked, np.array([row]))
        if key != "id":
            person = self._by_name(row) if key else NOBODY
            self.told_apart.add(Pair(person, owner))
            return person
        if guess:
            people.by_name.add(fold(name), owner)
        # A book records the user's answer as a merge. A stored one is a guess, or stands for format 1.
        if not others and self.replies.to(asked) and not self.replies.are_stored:
            self.other_names.append((owner, name))
        return owner

    def _only_one_so_named(self, names: Array) -> Array:
        """The one person with each name, or NOBODY. Most names need no more than this look."""
        by_name = self.people.by_name
        keys = fold_all(names.tolist())
        if in_doubt := by_name.several.keys() | self.namesakes:
            keys = ["" if key in in_doubt else key for key in keys]
        return np.fromiter(map(by_name.one.get, keys, repeat(NOBODY)), np.int32, len(keys))

    def _by_name(self, row: int) -> int:
        people = self.people
        name, club = self.entries.name[row], self.entries.club[row]
        fitting = people.named(name)
        needs_club = fold(name) in self.namesakes
        if club and (needs_club or len(fitting) > 1):
            of_the_club = people.of_club(fitting, club)
            if of_the_club or (needs_club and all(people.clubs[person] for person in fitting)):
                fitting = of_the_club
            elif needs_club:
                return self._undecided(row, fitting)
        if not fitting and not needs_club:
            # A column of players may hold their ids.
            fitting = people.with_id(name)
        if not fitting:
            return people.add(name, club=club)
        if len(fitting) > 1:
            return self._undecided(row, fitting)
        if not people.by_name[fold(name)] and not needs_club and not people.with_id(name):
            message = f"{name} is taken to be {people.names[fitting[0]]}: the same words in another order."
            self.findings.append(note("name-order", self.place(row), message))
        return fitting[0]
