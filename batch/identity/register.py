"""The register of people: all that is known of who is who, beyond the list that a period opens on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

import numpy as np

from batch.identity.directory import Directory
from batch.identity.ids import IdScheme, give_ids, person_key
from batch.identity.lookup import only_fit, same_person
from batch.identity.rows import Rows, Who, add_aliases
from batch.model.arrays import Array, objects
from batch.model.findings import NOWHERE, Finding, note
from batch.model.names import fold, fold_all, id_key, id_keys, word_key, word_keys
from batch.model.rating_list import Identities, RatingList
from batch.model.tables import Entries, Tables


class Ruling(NamedTuple):
    """A decision that two players are one person, who is then `other`, or that they are two."""

    number: int
    are_one: bool
    who: Who
    other: Who
    #: The keys of the events in which it holds for `who`. None is everywhere.
    events: tuple[str, ...] | None = None


def apart_id(name: str, scheme: IdScheme) -> str:
    """The id of someone who has only a name, and is kept apart from a namesake."""
    return scheme.derived(f"{fold(name)}|apart")


def apart_ids(rulings: list[Ruling], listed: Identities, scheme: IdScheme) -> tuple[str, ...]:
    """The ids for those whom a ruling keeps apart from someone for whom their name would be taken."""
    separations = [ruling for ruling in rulings if not ruling.are_one and not ruling.who.id]
    if not separations:
        return ()
    directory = Directory(listed)
    return tuple(
        apart_id(who.name, scheme)
        for _, _, who, other, _ in separations
        if word_key(who.name) == word_key(other.name)
        or set(directory.named(who.name)) & set(directory.named(other.name))
    )


@dataclass
class Ruled:
    """What the rulings did in one period."""

    #: The numbers of those that found their players.
    applied: set[int] = field(default_factory=set)
    notes: list[Finding] = field(default_factory=list)


@dataclass(frozen=True)
class Register:
    ids: IdScheme = field(default_factory=IdScheme)
    rulings: tuple[Ruling, ...] = ()
    #: The ids that stand in the events' files.
    printed_ids: frozenset[str] = frozenset()
    #: The people of another list. Newcomers to this one take their names and ids from there.
    elsewhere: Identities | None = None

    def find(self, directory: Directory, who: Who) -> int | None:
        """The player whom a decision names, or None if they have not appeared yet.

        A namesake must not stand in for them. So where nobody has the decision's id, the name decides only if
        an id of ours and a federation's may be those of one person.
        """
        person = only_fit(directory, *who)
        if person is None or not who.id or directory.with_id(who.id):
            return person
        own_id = directory.ids[person]
        if fold(who.name) not in map(fold, directory.spellings(person)) or own_id in self.ids.apart:
            return None
        if self.ids.is_ours(who.id):
            return None if self._is_one_of_namesakes(who) else person
        return person if self.ids.is_ours(own_id) or who.id not in self.printed_ids else None

    def are_apart(self, one: Who, other: Who) -> bool:
        """Whether a ruling says that they are two people."""
        # The first may be named with the other's id, beside which they were printed.
        separations = [
            (Who(who.name) if who.id == apart_from.id else who, apart_from)
            for _, are_one, who, apart_from, _ in self.rulings
            if not are_one
        ]
        return any(all(map(_means, pair, two)) for two in separations for pair in permutations((one, other)))

    def opened(self, rating_list: RatingList, ruled: Ruled) -> RatingList:
        """A copy of a book's opening list with an id for everyone, and with its merges made."""
        rating_list = rating_list.copy()
        had_no_id = np.flatnonzero(rating_list.people.id == "")
        give_ids(rating_list.people, 0, had_no_id, self.ids, set())
        rows = Rows(rating_list, 0)
        self.borrow_ids(rows, had_no_id.tolist())
        self.merge(rows, rating_list.players.rating.item, ruled)
        return rows.finished(np.arange(0))[0]

    def respelt(self, tables: Tables, listed: Identities, ruled: Ruled) -> Tables:
        """The tables, as if they had printed whom the rulings say some entries are."""
        if not self.rulings:
            return tables
        copies = {column: getattr(tables.entries, column).copy() for column in ("name", "id", "fide_id")}
        spellings = _Spellings(replace(tables.entries, **copies), Directory(listed), self.ids)
        keys = objects(event.key for event in tables.events)
        for ruling in self.rulings:
            rows = spellings.named(ruling.who.name)
            if ruling.events is not None:
                rows = rows[np.isin(keys[tables.entries.event[rows]], ruling.events)]
            if len(spellings.merge(ruling, rows) if ruling.are_one else spellings.separate(ruling, rows)):
                ruled.applied.add(ruling.number)
        return replace(tables, entries=spellings.entries)

    def merge(self, rows: Rows, opens_on: Callable[[int], float], ruled: Ruled) -> None:
        """Make the merges that hold everywhere, for each player who has now appeared."""
        rulings = [ruling for ruling in self.rulings if ruling.events is None]
        if not rulings:
            return
        directory = Directory(rows.people)
        for ruling in rulings:
            row, kept = (self.find(directory, who) for who in (ruling.who, ruling.other))
            if row is not None and (ruling.are_one or kept is not None):
                ruled.applied.add(ruling.number)
            if not ruling.are_one:
                continue
            if row is None or row == kept:
                if kept is not None and not self._is_one_of_namesakes(ruling.who):
                    _add_free_aliases(rows.people, rows.now(kept), ruling.who, directory)
            elif kept is None:
                rows.rename(rows.now(row), ruling.other, self.ids)
                directory = Directory(rows.people)
            else:
                ruled.notes += _dropped_rating(ruling, opens_on(row), opens_on(kept))
                rows.join(row, kept)

    def _is_one_of_namesakes(self, who: Who) -> bool:
        """Whether we made their id from more than their name."""
        return self.ids.is_ours(who.id) and who.id != self.ids.derived(person_key(who.name))

    @cached_property
    def _elsewhere(self) -> Directory:
        return Directory(self.elsewhere or Identities.blank(0))

    def borrow_ids(self, rows: Rows, new_rows: Sequence[int]) -> None:
        """Make these newcomers the people of the other list, unless they are known here by their own ids."""
        if self.elsewhere is None or not new_rows:
            return
        people = rows.people
        here = Directory(people)
        ruled_on = {who.id for ruling in self.rulings for who in (ruling.who, ruling.other)}
        for row in new_rows:
            name, own_id = people.name[row], people.id[row]
            there = same_person(self._elsewhere, name, own_id, people.fide_id[row])
            is_known = not self.ids.is_ours(own_id) or own_id in self.ids.reserved or own_id in ruled_on
            if there is None or is_known or own_id in self.ids.apart or len(here.named(name)) > 1:
                continue
            spellings = self._elsewhere.spellings(there)
            known = Who(spellings[0], self._elsewhere.ids[there])
            twins = {twin for spelling in spellings for twin in here.named(spelling) if twin < row}
            if len(twins) == 1:
                people.id[row] = ""
                rows.join(row, twins.pop())
            elif not here.with_id(known.id) and self._is_free(known):
                people.id[row] = known.id
                rows.rename(row, known, self.ids)

    def _is_free(self, who: Who) -> bool:
        """Whether their id has been published for nobody else."""
        return who.id not in self.ids.reserved or who.id in self.ids.published.get(person_key(who.name), ())


class _Spellings:
    """A period's entries, whose names and ids rulings change. Each method returns the rows it changed."""

    def __init__(self, entries: Entries, listed: Directory, scheme: IdScheme) -> None:
        self.entries = entries
        self._listed = listed
        self._scheme = scheme
        self._rows_by_words: dict[str, list[int]] = {}
        for row, key in enumerate(word_keys(entries.name.tolist())):
            self._rows_by_words.setdefault(key, []).append(row)

    def named(self, name: str) -> Array:
        """The entries that print the words of this name."""
        return np.array(self._rows_by_words.get(word_key(name), ()), int)

    def _with_id(self, rows: Array, player_id: str) -> Array:
        """Those that print this id. With a blank one, those that print none."""
        ids, fide_ids = (
            objects(id_keys(column[rows].tolist())) for column in (self.entries.id, self.entries.fide_id)
        )
        wanted = id_key(player_id)
        found: Array = rows[(ids == wanted) | (fide_ids == wanted) if wanted else ids + fide_ids == ""]
        return found

    def merge(self, ruling: Ruling, rows: Array) -> Array:
        """A merge that holds everywhere is left to the list, unless the entry's own print is in doubt."""
        if not len(rows):
            return rows
        who, other = ruling.who, ruling.other
        if ruling.events is not None:
            rows = np.union1d(self._with_id(rows, who.id), self._with_id(rows, ""))
        elif who.id or word_key(who.name) == word_key(other.name):
            rows = self._with_id(rows, who.id)
        else:
            return rows[:0]
        has_no_club = self.entries.club[rows] == ""
        if word_key(who.name) == word_key(other.name) and not who.id and has_no_club.any():
            rows = rows[has_no_club]  # a club says who the others are
        self.entries.name[rows] = other.name
        self.entries.id[rows] = other.id
        self.entries.fide_id[rows] = ""
        return rows

    def separate(self, ruling: Ruling, rows: Array) -> Array:
        who, other = ruling.who, ruling.other
        rows = np.extract(objects(fold_all(self.entries.name[rows].tolist())) == fold(who.name), rows)
        if who.id:
            return self._without_id_of(other, rows, who.id)
        new_id = apart_id(who.name, self._scheme)
        if new_id not in self._scheme.apart:
            return rows
        rows = rows[np.isin(self.entries.id[rows], ["", other.id, *self._scheme.apart])]
        self.entries.id[rows] = new_id
        others = self.named(other.name)
        others = others[self.entries.id[others] == ""]
        self.entries.id[others] = other.id or self._scheme.derived(word_key(other.name))
        return rows

    def _without_id_of(self, owner: Who, rows: Array, printed_id: str) -> Array:
        """Blank the printed id in these entries if it is the owner's, whom they are known not to be."""
        is_listed_so = set(self._listed.with_id(printed_id)) & set(self._listed.with_id(owner.id))
        if not len(rows) or not (is_listed_so or id_key(printed_id) == id_key(owner.id)):
            return rows[:0]
        for column in (self.entries.id, self.entries.fide_id):
            column[rows[objects(id_keys(column[rows].tolist())) == id_key(printed_id)]] = ""
        return rows


def _means(player: Who, who: Who) -> bool:
    """Whether the names agree, and so do the ids if both have one."""
    ids_agree = player.id == who.id or not player.id or not who.id
    return word_key(player.name) == word_key(who.name) and ids_agree


def _add_free_aliases(people: Identities, row: int, who: Who, directory: Directory) -> None:
    """Keep a merged name and id as aliases, unless they are someone else's."""
    name = "" if directory.named(who.name) else who.name
    add_aliases(people, row, name, "" if directory.with_id(who.id) else who.id)


def _dropped_rating(ruling: Ruling, dropped: float, kept: float) -> list[Finding]:
    if not (dropped > 0 and kept > 0) or dropped == kept:
        return []
    message = (
        f"The opening rating of {ruling.who.name}, {dropped:g}, is dropped. "
        f"That of {ruling.other.name}, {kept:g}, stays."
    )
    remedy = "To keep the other, set the player's rating."
    return [note("rating-dropped", NOWHERE, message, remedy, decision=ruling.number)]
