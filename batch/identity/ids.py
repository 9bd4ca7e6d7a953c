"""Ids for players who have none. They follow from the name, so a rerun or a late event does not move them."""

import re
import zlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

from batch.model.arrays import Array, objects
from batch.model.names import fold, id_key, id_keys, word_key
from batch.model.rating_list import Identities

_DIGITS = re.compile("[0-9A-F]{6}")


def is_made_up(player_id: str, prefix: str) -> bool:
    """Whether it has the form of the ids that elobatch gives with this prefix."""
    return player_id.startswith(prefix) and bool(_DIGITS.fullmatch(player_id, len(prefix)))


@dataclass(frozen=True)
class IdScheme:
    """How ids are made. Below, `taken` holds the ids in use, as `id_key` gives them."""

    prefix: str = "N-"
    #: Ids that a book has published, by `person_key`. They are never changed, nor given to anyone else.
    published: Mapping[str, Sequence[str]] = field(default_factory=dict)
    #: Ids that a book's decisions gave to keep people apart. No name joins them to anyone.
    apart: tuple[str, ...] = ()

    @cached_property
    def reserved(self) -> set[str]:
        """Every published id."""
        return {player_id for ids in self.published.values() for player_id in ids}

    @cached_property
    def reserved_keys(self) -> set[str]:
        return set(map(id_key, self.reserved))

    def is_ours(self, player_id: str) -> bool:
        """Whether it has the form of the ids that this scheme makes."""
        return is_made_up(player_id, self.prefix)

    def is_foreign(self, player_id: str) -> bool:
        """Whether it is an id that we did not make."""
        return bool(player_id) and not self.is_ours(player_id)

    def derived(self, key: str, attempt: int = 0) -> str:
        """The id that follows from a `person_key`. A later attempt is for when that one is taken."""
        number = zlib.crc32(key.encode("utf-8", "replace")) + attempt
        return f"{self.prefix}{number % 16**6:06X}"

    def published_for(self, key: str, taken: Collection[str]) -> str:
        """The first free id that was published under this key, or a blank."""
        for player_id in self.published.get(key, ()):
            if id_key(player_id) not in taken and player_id not in self.apart:
                return player_id
        return ""

    def new_ids(self, keys: list[str], taken: set[str]) -> list[str]:
        """One id for each key, whatever the order of the keys. `taken` gains them."""
        ids = [""] * len(keys)
        for position in sorted(range(len(keys)), key=keys.__getitem__):
            ids[position] = self.published_for(keys[position], taken) or self._unused(keys[position], taken)
            taken.add(id_key(ids[position]))
        return ids

    def _unused(self, key: str, taken: set[str]) -> str:
        attempts = (self.derived(key, attempt) for attempt in count())
        return next(new for new in attempts if new not in self.reserved and id_key(new) not in taken)


def person_key(name: str, club: str = "") -> str:
    """What a person's id follows from. The club is given only to tell namesakes apart."""
    return f"{word_key(name)}|{fold(club)}" if club else word_key(name)


def give_ids(people: Identities, first_new: int, who: Array, scheme: IdScheme, by_club: set[str]) -> None:
    """Give each of these players who has no id their FIDE id, or else one of ours.

    The rows from `first_new` on are new to the book. `by_club` has the folded names of those whom only
    their clubs tell apart.
    """
    if scheme.published and first_new < len(people):
        _keep_published_ids(people, first_new, scheme)
    who = who[people.id[who] == ""]
    if not len(who):
        return
    # Only ids that a new one could equal: a federation's list has millions of others.
    rivals = scheme.reserved_keys.union(map(id_key, people.fide_id[who]))
    taken = {key for key in id_keys(people.id.tolist()) if key.startswith(scheme.prefix) or key in rivals}
    for person in who[people.fide_id[who] != ""].tolist():
        published = scheme.published_for(person_key(people.name[person]), taken)
        if id_key(people.fide_id[person]) not in taken and not scheme.is_ours(published):
            people.id[person] = people.fide_id[person]
    who = who[people.id[who] == ""]
    keys = [
        person_key(name, club if by_club and fold(name) in by_club else "")
        for name, club in zip(people.name[who], people.club[who], strict=True)
    ]
    people.id[who] = objects(scheme.new_ids(keys, taken))


def _keep_published_ids(people: Identities, first: int, scheme: IdScheme) -> None:
    """From row `first` on, give back our id to whoever was published under one and now has a federation's.

    The federation's becomes an alias.
    """
    taken = set(id_keys(people.id.tolist()))
    for person, own_id in enumerate(people.id[first:].tolist(), first):
        if not own_id or own_id in scheme.apart or own_id in scheme.reserved:
            continue
        published = scheme.published_for(person_key(people.name[person]), taken)
        if scheme.is_ours(published):
            people.aliases[person] = "; ".join(filter(None, (people.aliases[person], own_id)))
            people.id[person] = published
            taken.add(id_key(published))
