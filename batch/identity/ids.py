"""Ids for players who have none. They follow from the name, so a rerun or a late event does not move them."""

import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field

from batch.names import fold, id_key, word_key


@dataclass(frozen=True)
class IdScheme:
    prefix: str = "N-"
    #: Ids that a book has published, by `person_key`. They are never changed, nor given to anyone else.
    published: Mapping[str, str] = field(default_factory=dict)

    def is_ours(self, player_id: str) -> bool:
        return bool(re.fullmatch(re.escape(self.prefix) + "[0-9A-F]{6}", player_id))

    def new_ids(self, keys: list[str], taken: set[str]) -> list[str]:
        """One id for each key. `taken` holds the ids in use, as `id_key` gives them, and gains the new ones."""
        reserved = set(self.published.values())
        ids = [""] * len(keys)
        for at in sorted(range(len(keys)), key=keys.__getitem__):
            candidate, number = (
                self.published.get(keys[at], ""),
                zlib.crc32(keys[at].encode("utf-8", "replace")),
            )
            while not candidate or id_key(candidate) in taken:
                candidate, number = f"{self.prefix}{number & 0xFFFFFF:06X}", number + 1
                candidate = "" if candidate in reserved else candidate
            ids[at] = candidate
            taken.add(id_key(candidate))
        return ids


def person_key(name: str, club: str = "") -> str:
    return word_key(name) + (f"|{fold(club)}" if club else "")
