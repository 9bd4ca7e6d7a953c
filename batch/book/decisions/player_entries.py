"""Whom a decision's PLAYER means: which row of the opening list, and which entries of the events."""

from collections.abc import Callable
from functools import cached_property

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

#: A name and an id. Either may be blank.
Who = tuple[str, str]


def _where(texts: Array, test: Callable[[str], object]) -> Array:
    codes, distinct = pd.factorize(texts)
    fits: Array = np.array([bool(text and test(text)) for text in distinct.tolist()], bool)[codes]
    return fits


class PlayerEntries:
    """A PLAYER is a name, an id or `Name [id]`."""

    def __init__(
        self, people: Identities, entries: Entries, scheme: IdScheme, decisions: list[Decision]
    ) -> None:
        self.people, self.entries, self.scheme, self.decisions = people, entries, scheme, decisions

    @cached_property
    def listed(self) -> Directory:
        return Directory(self.people)

    def _before_renaming(self, who: Who) -> Who:
        """`set` gives a name or an id that neither the files nor the opening list know."""
        for decision in reversed(self.decisions):
            field, value = decision.assignment
            name, player_id = split_label(decision.player)
            if field == "name" and fold(value) == fold(who[0]) and who[1] in ("", player_id):
                who = name, player_id
            elif field == "id" and value == who[1]:
                who = who[0], player_id
        return who

    def resolve(self, text: str) -> Who:
        name, player_id = self._before_renaming(split_label(text))
        if player_id or self.listed.by_name[fold(name)]:
            return name, player_id
        if found := self.listed.by_id[id_key(name)]:
            return self.people.name[found[0]], name
        if name in self.scheme.reserved:
            key = next(key for key, ids in self.scheme.published.items() if name in ids)
            return key.partition("|")[0], name
        printed = np.flatnonzero(self.entries.id == name)
        return (self.entries.name[printed[0]], name) if len(printed) else (name, "")

    def row(self, name: str, player_id: str) -> int | None:
        """The player's row in the opening list."""
        named = self.listed.by_name[fold(name)] or self.listed.by_words[word_key(name)]
        if player_id:
            owners = self.listed.by_id[id_key(player_id)]
            named = [at for at in owners if at in named or not name or not self.people.name[at]]
        return named[0] if len(named) == 1 else None

    @cached_property
    def _with_listed_ids(self) -> Array:
        """The sheets whose ids are of the list's kind."""
        listed = _where(self.entries.id, lambda text: self.listed.by_id[id_key(text)])
        return np.unique(self.entries.source[listed])

    def _is_another(self, player_id: str, row: int | None, at: int) -> bool:
        """Whether an entry with the player's name, but with other ids, is someone else."""
        printed, fide_id = self.entries.id[at], self.entries.fide_id[at]
        if self.scheme.is_ours(printed) or any(
            self.listed.by_id[id_key(each)] for each in (printed, fide_id)
        ):
            return True
        if row is None:
            return not self.scheme.is_ours(player_id) and bool(printed or player_id in self.entries.fide_id)
        shared = (
            printed
            and not self.scheme.is_ours(player_id)
            and self.entries.source[at] in self._with_listed_ids
        )
        return bool(shared or (fide_id and self.people.fide_id[row]))

    def _without_ids(self, name: str, player_id: str, row: int | None, at: Array) -> Array:
        """Which of these entries, with the player's name and no id, are not a namesake's."""
        if player_id in self.scheme.apart:
            return np.zeros(len(at), bool)
        clubs, listed = self.entries.club[at], self.listed.by_name[fold(name)]

        def made_the_id(club: str) -> bool:
            return self.scheme.derived(person_key(name, club)) == player_id

        by_club = _where(clubs, made_the_id)
        if row is None and (listed or by_club.any()):
            return by_club
        everywhere = np.flatnonzero(np.isin(self.entries.name, list(set(self.entries.name[at]))))
        printed = [(self.entries.source[each], fold(self.entries.club[each])) for each in everywhere]
        printed = [pair for pair in dict.fromkeys(printed) if pair[1]]
        if len(listed) < 2 and len(printed) == len({source for source, _ in printed}):
            return np.ones(len(at), bool)
        own = printed[0][1] if row is None else fold(self.people.club[row])
        return ~_where(clubs, lambda club: own and fold(club) != own)

    def entries_of(self, who: Who, among: Array, keys: Array) -> Array:
        """Which of the entries `among` are this player. `keys` are the words of their names."""
        (name, player_id), row = who, self.row(*who)
        ids, fide_ids, names = self.entries.id[among], self.entries.fide_id[among], self.entries.name[among]
        found: Array = (keys == word_key(name)) & (names != "")
        if len(set(fold_all(names[found].tolist()))) > 1:
            # "Li Wei" and "Wei Li" may be two people.
            others = _where(names[found], lambda text: fold(text) != fold(name))
            listed = _where(names[found], lambda text: self.listed.by_name[fold(text)])
            events = self.entries.event[among[found]]
            found[found] = ~(others & (listed | np.isin(events, events[~others])))
        if not player_id:
            return found

        def is_own(text: str) -> bool:
            return id_key(text) == id_key(player_id) or row in self.listed.by_id[id_key(text)]

        bare, carries = (ids == "") & (fide_ids == ""), _where(ids, is_own) | _where(fide_ids, is_own)
        for at in np.flatnonzero(found & ~bare & ~carries).tolist():
            found[at] = not self._is_another(player_id, row, among[at])
        if (found & bare).any():
            found[found & bare] = self._without_ids(name, player_id, row, among[found & bare])
        for at in np.flatnonzero(carries).tolist():
            # An id that is printed beside the wrong name is taken only with that very name.
            alike = row is not None or not self.listed.by_id[id_key(player_id)]
            found[at] |= not names[at] or not name or (alike and could_be(names[at], name))
        if row is not None:
            found |= _where(names, lambda text: text[-1].isdigit() and is_own(text))
        return found

    def finder(self, text: str, among: Array) -> Array:
        """The entries of a player under any spelling that the list or a decision knows."""
        known = [self.resolve(text)]
        if (row := self.row(*known[0])) is not None:
            known += [(each, self.people.id[row]) for each in self.listed.spellings(row)]
        keys = objects(word_keys(self.entries.name[among].tolist()))
        found: Array = np.any([self.entries_of(each, among, keys) for each in known], axis=0)
        for decision in self.decisions:
            field, aliases = decision.assignment
            if field == "aliases" and self.resolve(decision.player) == known[0]:
                found |= np.isin(keys, word_keys(aliases.split(";")))
        return found
