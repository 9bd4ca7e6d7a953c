"""Ids for players who have none. They follow from the name, so a rerun or a late event does not move them."""

import re
import zlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from batch.model.arrays import Array, objects
from batch.model.names import fold, id_key, word_key
from batch.model.rating_list import RatingList


@dataclass(frozen=True)
class IdScheme:
    prefix: str = "N-"
    #: Ids that a book has published, by `person_key`. They are never changed, nor given to anyone else.
    published: Mapping[str, Sequence[str]] = field(default_factory=dict)
    #: Ids that a book's decisions gave to keep people apart. No name joins them to anyone.
    apart: tuple[str, ...] = ()

    @cached_property
    def reserved(self) -> set[str]:
        return {each for ids in self.published.values() for each in ids}

    @cached_property
    def reserved_keys(self) -> set[str]:
        return set(map(id_key, self.reserved))

    def is_ours(self, player_id: str) -> bool:
        return bool(re.fullmatch(re.escape(self.prefix) + "[0-9A-F]{6}", player_id))

    def derived(self, key: str, attempt: int = 0) -> str:
        return f"{self.prefix}{(zlib.crc32(key.encode('utf-8', 'replace')) + attempt) & 0xFFFFFF:06X}"

    def published_for(self, key: str, taken: Collection[str]) -> str:
        free = (each for each in self.published.get(key, ()) if id_key(each) not in taken)
        return next((each for each in free if each not in self.apart), "")

    def new_ids(self, keys: list[str], taken: set[str]) -> list[str]:
        """One id for each key. `taken` has the ids in use, as `id_key` gives them, and gains the new ones."""
        ids = [""] * len(keys)
        for at in sorted(range(len(keys)), key=keys.__getitem__):
            candidate, attempt = self.published_for(keys[at], taken) if self.published else "", 0
            while not candidate:
                candidate, attempt = self.derived(keys[at], attempt), attempt + 1
                candidate = "" if candidate in self.reserved or id_key(candidate) in taken else candidate
            ids[at] = candidate
            taken.add(id_key(candidate))
        return ids


def person_key(name: str, club: str = "") -> str:
    return word_key(name) + (f"|{fold(club)}" if club else "")


def give_ids(rating_list: RatingList, who: Array, scheme: IdScheme, by_club: set[str]) -> None:
    """An id for each of these players who has none: their FIDE id, or else one of ours."""
    people = rating_list.people
    who = who[people.id[who] == ""]
    if len(who):
        # Only ids that a new one could equal: a federation's list has millions of others.
        rivals = scheme.reserved_keys.union(map(id_key, people.fide_id[who]))
        keys_in_use = map(id_key, people.id.tolist())
        taken = {key for key in keys_in_use if key.startswith(scheme.prefix) or key in rivals}
        for at in who[people.fide_id[who] != ""].tolist():
            published = scheme.published_for(person_key(people.name[at]), taken)
            if id_key(people.fide_id[at]) not in taken and not scheme.is_ours(published):
                people.id[at] = people.fide_id[at]
        who = who[people.id[who] == ""]
        names, clubs = people.name[who], people.club[who]
        keys = [
            person_key(name, club if by_club and fold(name) in by_club else "")
            for name, club in zip(names, clubs, strict=True)
        ]
        people.id[who] = objects(scheme.new_ids(keys, taken))


def keep_published_ids(rating_list: RatingList, first: int, scheme: IdScheme) -> None:
    """A federation's id may turn up for someone, from row `first` on, who was published under one of ours."""
    people = rating_list.people
    taken = set(map(id_key, people.id.tolist()))
    for at, own in enumerate(people.id[first:].tolist(), first):
        if not own or own in scheme.apart or own in scheme.reserved:
            continue
        published = scheme.published_for(person_key(people.name[at]), taken)
        if scheme.is_ours(published):
            people.aliases[at], people.id[at] = "; ".join(filter(None, (people.aliases[at], own))), published
            taken.add(id_key(published))
