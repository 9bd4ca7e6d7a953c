"""Ids for players who have none. They follow from the name, so a rerun or a late event does not move them."""

import re
import zlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from batch.model.names import fold, id_key, word_key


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
