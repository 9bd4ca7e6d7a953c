"""Whom a decision's PLAYER means: which row of the opening list, and which entries of the events.

A PLAYER is a name, an id or `Name [id]`. An entry is one player's appearance in one event. Below, `among`
is an array of entries' numbers, and a method that asks "which of these" returns a boolean for each.
"""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from batch.book.decisions.decision import Decision
from batch.identity.directory import Directory
from batch.identity.ids import IdScheme, person_key
from batch.identity.likeness import could_be
from batch.model.arrays import Array, objects
from batch.model.names import fold, fold_all, id_key, split_label, word_key, word_keys
from batch.model.rating_list import Identities
from batch.model.tables import Entries


class Who(NamedTuple):
    """A player as a decision names them. Either field may be blank."""

    name: str
    id: str


def _passing(texts: Array, test: Callable[[str], object]) -> Array:
    """Which texts pass the test. A blank one never does, and each distinct text is tested once."""
    codes, distinct = pd.factorize(texts)
    passes = np.array([bool(text and test(text)) for text in distinct.tolist()], bool)
    passing: Array = passes[codes]
    return passing


def printed_clubs(entries: Entries, among: Array) -> list[tuple[int, str]]:
    """The distinct pairs of a sheet and a folded club that these entries have, in order."""
    with_club = among[entries.club[among] != ""]
    pairs = zip(entries.source[with_club].tolist(), fold_all(entries.club[with_club].tolist()), strict=True)
    return list(dict.fromkeys(pairs))


def two_clubs_on_a_sheet(clubs: list[tuple[int, str]]) -> bool:
    """Whether one sheet has two of these `printed_clubs`, which shows that a name is two people's."""
    return len(clubs) > len({sheet for sheet, _ in clubs})


class PlayerEntries:
    """Looks players up in the opening list and in the entries of the events."""

    def __init__(
        self, people: Identities, entries: Entries, scheme: IdScheme, decisions: list[Decision]
    ) -> None:
        self.people = people
        self.entries = entries
        self.scheme = scheme
        self.decisions = decisions

    @cached_property
    def listed(self) -> Directory:
        return Directory(self.people)

    def rows_with_id(self, player_id: str) -> list[int]:
        """The rows of the opening list that have this id, of any kind."""
        return self.listed.by_id[id_key(player_id)]

    def _rows_with_name(self, name: str) -> list[int]:
        return self.listed.by_name[fold(name)]

    def _before_renaming(self, who: Who) -> Who:
        """The player before any `set` gave them a name or an id that the files and the list do not know."""
        for decision in reversed(self.decisions):
            field, value = decision.assignment
            before = Who(*split_label(decision.player))
            if field == "name" and fold(value) == fold(who.name) and who.id in ("", before.id):
                who = before
            elif field == "id" and value == who.id:
                who = Who(who.name, before.id)
        return who

    def resolve(self, text: str) -> Who:
        """The name and the id that a PLAYER stands for."""
        who = self._before_renaming(Who(*split_label(text)))
        if who.id or self._rows_with_name(who.name):
            return who
        # It is no listed name, so it may be an id: of the list, of a published list, or in a file.
        possible_id = who.name
        if rows := self.rows_with_id(possible_id):
            return Who(self.people.name[rows[0]], possible_id)
        if possible_id in self.scheme.reserved:
            key = next(key for key, ids in self.scheme.published.items() if possible_id in ids)
            name, _, _ = key.partition("|")
            return Who(name, possible_id)
        with_that_id = np.flatnonzero(self.entries.id == possible_id)
        if len(with_that_id):
            return Who(self.entries.name[with_that_id[0]], possible_id)
        return who

    def row(self, who: Who) -> int | None:
        """The player's row in the opening list, or None unless exactly one fits."""
        rows = self._rows_with_name(who.name) or self.listed.by_words[word_key(who.name)]
        if who.id:
            rows = [
                row
                for row in self.rows_with_id(who.id)
                if row in rows or not who.name or not self.people.name[row]
            ]
        return rows[0] if len(rows) == 1 else None

    def finder(self, text: str, among: Array) -> Array:
        """Which of these entries are that PLAYER, under any spelling that the list or a decision knows."""
        who = self.resolve(text)
        spellings = [who]
        row = self.row(who)
        if row is not None:
            spellings += [Who(name, self.people.id[row]) for name in self.listed.spellings(row)]
        keys = objects(word_keys(self.entries.name[among].tolist()))
        is_player: Array = np.any([self.entries_of(spelling, among, keys) for spelling in spellings], axis=0)
        for decision in self.decisions:
            field, aliases = decision.assignment
            if field == "aliases" and self.resolve(decision.player) == who:
                is_player |= np.isin(keys, word_keys(aliases.split(";")))
        return is_player

    def entries_of(self, who: Who, among: Array, keys: Array) -> Array:
        """Which of these entries are this player. `keys` are the `word_keys` of their names."""
        has_name = self._has_name(who.name, among, keys)
        if not who.id:
            return has_name
        row = self.row(who)

        def is_players_id(text: str) -> bool:
            return id_key(text) == id_key(who.id) or row in self.rows_with_id(text)

        names = self.entries.name[among]
        ids = self.entries.id[among]
        fide_ids = self.entries.fide_id[among]
        has_no_id = (ids == "") & (fide_ids == "")
        has_players_id = _passing(ids, is_players_id) | _passing(fide_ids, is_players_id)

        is_player = has_name & has_players_id
        name_alone = has_name & has_no_id
        if name_alone.any():
            is_player[name_alone] = self._fits_by_club(who, row, among[name_alone])
        name_with_other_id = has_name & ~has_no_id & ~has_players_id
        is_player[name_with_other_id] = [
            not self._id_shows_a_namesake(who, row, entry) for entry in among[name_with_other_id]
        ]
        id_with_other_name = has_players_id & ~has_name
        is_player[id_with_other_name] = [
            self._id_outweighs_name(who, row, name) for name in names[id_with_other_name]
        ]
        if row is not None:
            # Some files have the id in place of the name.
            is_player |= _passing(names, lambda name: name[-1].isdigit() and is_players_id(name))
        return is_player

    def _has_name(self, name: str, among: Array, keys: Array) -> Array:
        """Which of these entries have the name, with its words in any order.

        "Li Wei" and "Wei Li" are two people, though, if the other is listed or is in the same event.
        """
        has_words: Array = (keys == word_key(name)) & (self.entries.name[among] != "")
        names = self.entries.name[among[has_words]]
        if len(set(fold_all(names.tolist()))) <= 1:
            return has_words
        events = self.entries.event[among[has_words]]
        is_reordered = _passing(names, lambda text: fold(text) != fold(name))
        is_listed = _passing(names, self._rows_with_name)
        in_same_event = np.isin(events, events[~is_reordered])
        has_name = has_words.copy()
        has_name[has_words] = ~(is_reordered & (is_listed | in_same_event))
        return has_name

    def _fits_by_club(self, who: Who, row: int | None, among: Array) -> Array:
        """Which of these entries, with the player's name and no id, are not a namesake's."""
        if who.id in self.scheme.apart:
            # `separate` has put this id on all of the player's entries.
            return np.zeros(len(among), bool)
        clubs = self.entries.club[among]
        listed_with_name = self._rows_with_name(who.name)
        # A newcomer who has a namesake is given an id that is made from their name and club.
        gives_the_id = _passing(clubs, lambda club: self.scheme.derived(person_key(who.name, club)) == who.id)
        if row is None and (listed_with_name or gives_the_id.any()):
            return gives_the_id
        in_any_event = np.flatnonzero(np.isin(self.entries.name, list(set(self.entries.name[among]))))
        printed = [(sheet, club) for sheet, club in printed_clubs(self.entries, in_any_event) if club]
        has_namesake = len(listed_with_name) > 1 or two_clubs_on_a_sheet(printed)
        if not has_namesake:
            return np.ones(len(among), bool)
        if row is None:
            # Of two newcomers with one name, the first to appear has the id without a club.
            _, players_club = printed[0]
        else:
            players_club = fold(self.people.club[row])
        in_other_club = _passing(clubs, lambda club: players_club and fold(club) != players_club)
        return ~in_other_club

    @cached_property
    def _sheets_with_listed_ids(self) -> Array:
        """The sheets whose ids are of the list's kind."""
        return np.unique(self.entries.source[_passing(self.entries.id, self.rows_with_id)])

    def _id_shows_a_namesake(self, who: Who, row: int | None, entry: int) -> bool:
        """Whether an entry with the player's name, but with other ids, is someone else."""
        printed_id = self.entries.id[entry]
        fide_id = self.entries.fide_id[entry]
        if self.scheme.is_ours(printed_id) or self.rows_with_id(printed_id) or self.rows_with_id(fide_id):
            return True
        # What is left is an id that nobody is known by. It counts if the player has another of its kind.
        has_outside_id = not self.scheme.is_ours(who.id)
        if row is None:
            return has_outside_id and bool(printed_id or who.id in self.entries.fide_id)
        if printed_id and has_outside_id and self.entries.source[entry] in self._sheets_with_listed_ids:
            return True
        return bool(fide_id and self.people.fide_id[row])

    def _id_outweighs_name(self, who: Who, row: int | None, printed_name: str) -> bool:
        """Whether an entry with the player's id, but with another name, is the player."""
        if not printed_name or not who.name:
            return True
        if row is None and self.rows_with_id(who.id):
            # The decision is about a listed id beside the wrong name, so it means only that very name.
            return False
        return could_be(printed_name, who.name)
