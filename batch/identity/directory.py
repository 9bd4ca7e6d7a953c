"""Looking people up by id and by name: the listed players, and the newcomers as they are met."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np

from batch.model.arrays import Array, objects
from batch.model.names import fold, fold_all, id_key, label, word_key, word_keys
from batch.model.rating_list import Identities

#: The keys of a long list are made for this many players at a time, to spare memory.
BLOCK = 200_000


class Index:
    """Keys to people. Nearly every key has one person, so only the others cost a list."""

    def __init__(self, keys: list[str]) -> None:
        self.one = dict(zip(keys, range(len(keys)), strict=True))
        self.several: dict[str, list[int]] = {}
        if len(self.one) < len(keys):
            for person, key in enumerate(keys):
                if key and self.one[key] != person:
                    self.several.setdefault(key, [self.one[key]]).insert(-1, person)
        self.one.pop("", None)

    def add(self, key: str, person: int) -> None:
        if key and self.one.setdefault(key, person) != person and person not in self[key]:
            self.several.setdefault(key, [self.one[key]]).append(person)

    def __getitem__(self, key: str) -> list[int]:
        return self.several.get(key) or ([self.one[key]] if key in self.one else [])


def split_aliases(text: str) -> list[str]:
    return [alias.strip() for alias in text.split(";") if alias.strip()]


def _id_keys(ids: Sequence[str]) -> list[str]:
    return list(map(id_key, ids))


class Directory:
    """With `asked`, only those names and ids will be looked up, so a long list needs no index of the rest."""

    def __init__(self, people: Identities, asked: Sequence[Array] = ()) -> None:
        self.listed = len(people)
        self._asked = (
            np.concatenate(asked).tolist() if asked and len(people) > BLOCK + len(asked[0]) else None
        )
        self.names: list[str] = people.name.tolist()
        self.ids: list[str] = people.id.tolist()
        self.fide_ids: list[str] = people.fide_id.tolist()
        self.clubs: list[str] = people.club.tolist()
        self.aliases = {
            at: split_aliases(people.aliases[at]) for at in np.flatnonzero(people.aliases != "").tolist()
        }
        self.by_name = self._with_aliases(self._index(self.names, fold_all), fold)

    def _index(self, texts: list[str], keys_of: Callable[[Sequence[str]], list[str]]) -> Index:
        if self._asked is None:
            return Index(keys_of(texts))
        index, wanted = Index([]), set(keys_of(self._asked))
        for start in range(0, len(texts), BLOCK):
            for person, key in enumerate(keys_of(texts[start : start + BLOCK]), start):
                if key in wanted:
                    index.add(key, person)
        return index

    def _with_aliases(self, index: Index, key: Callable[[str], str]) -> Index:
        for person, aliases in self.aliases.items():
            for alias in aliases:
                index.add(key(alias), person)
        return index

    @cached_property
    def by_words(self) -> Index:
        return self._with_aliases(self._index(self.names, word_keys), word_key)

    @cached_property
    def by_id(self) -> Index:
        """By id, FIDE id, or an id kept among the aliases."""
        index = self._index(self.ids, _id_keys)
        for person, fide_id in enumerate(self.fide_ids):
            if fide_id:
                index.add(id_key(fide_id), person)
        return self._with_aliases(index, lambda alias: id_key(alias) if any(map(str.isdigit, alias)) else "")

    def add(self, name: str, player_id: str = "", fide_id: str = "", club: str = "") -> int:
        person = len(self.names)
        self.names.append(name)
        self.ids.append(player_id)
        self.fide_ids.append(fide_id)
        self.clubs.append(club)
        self.by_name.add(fold(name), person)
        self.by_words.add(word_key(name), person)
        for each in filter(None, (player_id, fide_id)):
            self.by_id.add(id_key(each), person)
        return person

    def spellings(self, person: int) -> list[str]:
        return [self.names[person], *self.aliases.get(person, ())]

    def label(self, person: int) -> str:
        club = f" of {self.clubs[person]}" if self.clubs[person] else ""
        return label(self.names[person], self.ids[person] or self.fide_ids[person]) + club

    def labels(self, people: Iterable[int]) -> list[str]:
        return [self.label(person) for person in people]

    def newcomers(self) -> Identities:
        people = Identities.blank(len(self.names) - self.listed)
        people.name, people.id = objects(self.names[self.listed :]), objects(self.ids[self.listed :])
        people.fide_id, people.club = (
            objects(self.fide_ids[self.listed :]),
            objects(self.clubs[self.listed :]),
        )
        return people
