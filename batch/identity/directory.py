"""Looking people up by id and by name: the listed players, and the newcomers as they are met."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from batch.model.arrays import Array, objects
from batch.model.names import club_key, fold, fold_all, id_key, id_keys, label, word_key, word_keys
from batch.model.rating_list import Identities

#: The keys of a long list are made for this many players at a time, to spare memory.
BLOCK = 200_000


class Index:
    """From a key to the people who have it. Nearly every key has one, so only the others cost a list."""

    def __init__(self, keys: list[str]) -> None:
        """`keys` has one for each person. A blank one is left out."""
        self._size = len(keys)
        #: For a key that several people have, this holds one of them.
        self.one = dict(zip(keys, range(len(keys)), strict=True))
        self.several: dict[str, list[int]] = {}
        if len(self.one) < len(keys):
            shared = {key for person, key in enumerate(keys) if key and self.one[key] != person}
            for person, key in enumerate(keys):
                if key in shared:
                    self.several.setdefault(key, []).append(person)
        self.one.pop("", None)

    def add(self, key: str, person: int) -> None:
        if key and self.one.setdefault(key, person) != person and person not in self[key]:
            self.several[key] = [*self[key], person]

    def extend(self, keys: list[str]) -> None:
        """Add more people, with a key each."""
        for person, key in enumerate(keys, self._size):
            self.add(key, person)
        self._size += len(keys)

    def copy(self) -> "Index":
        index = copy(self)
        index.one = self.one.copy()
        index.several = self.several.copy()
        return index

    def __getitem__(self, key: str) -> list[int]:
        """The list is never changed afterwards."""
        return self.several.get(key) or ([self.one[key]] if key in self.one else [])


KeysOf = Callable[[Sequence[str]], list[str]]
_Keys = TypeVar("_Keys", Index, list[str])
#: The texts that `keyed` was last given, with what it made of them.
_last_keyed: dict[tuple[KeysOf, type], tuple[list[str], Any]] = {}


def keyed(texts: list[str], keys_of: KeysOf, kept_in: type[_Keys]) -> _Keys:
    """The texts' keys, in a list or an `Index`.

    Each period's list is the one before it with some newcomers, so only these need their keys made.
    """
    known, keys = _last_keyed.pop((keys_of, kept_in), ([], None))
    if not known or texts[: len(known)] != known:
        keys = kept_in(keys_of(texts))
    elif len(texts) > len(known):
        keys.extend(keys_of(texts[len(known) :]))
    own: _Keys = keys.copy()
    _last_keyed[keys_of, kept_in] = texts.copy(), keys
    return own


def split_aliases(text: str) -> list[str]:
    return [alias.strip() for alias in text.split(";") if alias.strip()]


def _id_key_of_alias(alias: str) -> str:
    """An alias with a digit in it may be an id."""
    return id_key(alias) if any(map(str.isdigit, alias)) else ""


class Directory:
    """A person is a position: first the `listed` ones in the list's order, then those added."""

    def __init__(self, people: Identities, asked: Sequence[Array] = ()) -> None:
        """If only the names and ids in `asked` will be looked up, a long list needs no index of the rest."""
        self.listed = len(people)
        self._asked = None
        if asked and len(people) > BLOCK + len(asked[0]):
            self._asked = np.concatenate(asked).tolist()
        self.names: list[str] = people.name.tolist()
        self.ids: list[str] = people.id.tolist()
        self.fide_ids: list[str] = people.fide_id.tolist()
        self.clubs: list[str] = people.club.tolist()
        with_aliases = np.flatnonzero(people.aliases != "").tolist()
        self.aliases = {person: split_aliases(people.aliases[person]) for person in with_aliases}
        self.by_name = self._with_aliases(self._index(self.names, fold_all), fold)

    def _index(self, texts: list[str], keys_of: KeysOf) -> Index:
        if self._asked is None:
            return keyed(texts, keys_of, Index)
        index = Index([])
        wanted = set(keys_of(self._asked))
        for start in range(0, len(texts), BLOCK):
            for person, key in enumerate(keys_of(texts[start : start + BLOCK]), start):
                if key in wanted:
                    index.add(key, person)
        return index

    def _with_aliases(self, index: Index, key_of: Callable[[str], str]) -> Index:
        for person, aliases in self.aliases.items():
            for alias in aliases:
                index.add(key_of(alias), person)
        return index

    @cached_property
    def by_words(self) -> Index:
        """By the words of a name, in any order."""
        return self._with_aliases(self._index(self.names, word_keys), word_key)

    @cached_property
    def by_id(self) -> Index:
        """By id, FIDE id, or an id kept among the aliases."""
        index = self._index(self.ids, id_keys)
        for person, fide_id in enumerate(self.fide_ids):
            if fide_id:
                index.add(id_key(fide_id), person)
        return self._with_aliases(index, _id_key_of_alias)

    @cached_property
    def are_whole_names(self) -> bool:
        """Whether most names have more than one word."""
        return sum(" " in name for name in self.names) > len(self.names) / 2

    def named(self, name: str) -> list[int]:
        """Those who have this name, or else its words in another order."""
        return self.by_name[fold(name)] or self.by_words[word_key(name)]

    def with_id(self, player_id: str) -> list[int]:
        return self.by_id[id_key(player_id)]

    def add(self, name: str, player_id: str = "", fide_id: str = "", club: str = "") -> int:
        """Add a newcomer, and return their position."""
        person = len(self.names)
        self.names.append(name)
        self.ids.append(player_id)
        self.fide_ids.append(fide_id)
        self.clubs.append(club)
        self.by_name.add(fold(name), person)
        self.by_words.add(word_key(name), person)
        for known_id in filter(None, (player_id, fide_id)):
            self.by_id.add(id_key(known_id), person)
        return person

    def spellings(self, person: int) -> list[str]:
        return [self.names[person], *self.aliases.get(person, ())]

    def is_spelt(self, person: int, name: str) -> bool:
        """Whether it is their name or an alias, with its words in any order."""
        spellings = self.spellings(person)
        return fold(name) in map(fold, spellings) or word_key(name) in map(word_key, spellings)

    def of_club(self, people: list[int], club: str) -> list[int]:
        """Those of this very team, or else of its club."""
        of_the_team = [person for person in people if fold(self.clubs[person]) == fold(club)]
        return of_the_team or [person for person in people if club_key(self.clubs[person]) == club_key(club)]

    def mark(self, person: int) -> str:
        """What tells them from everyone else, for a question's facts and its answers' keys."""
        return self.ids[person] or f"{word_key(self.names[person])} {fold(self.clubs[person])}".strip()

    def short_label(self, person: int) -> str:
        """As a decision names them."""
        return label(self.names[person], self.ids[person])

    def label(self, person: int) -> str:
        """As a message names them, with their club."""
        text = label(self.names[person], self.ids[person] or self.fide_ids[person])
        return f"{text} of {self.clubs[person]}" if self.clubs[person] else text

    def labels(self, people: Iterable[int]) -> list[str]:
        return [self.label(person) for person in people]

    def newcomers(self) -> Identities:
        people = Identities.blank(len(self.names) - self.listed)
        people.name = objects(self.names[self.listed :])
        people.id = objects(self.ids[self.listed :])
        people.fide_id = objects(self.fide_ids[self.listed :])
        people.club = objects(self.clubs[self.listed :])
        return people
