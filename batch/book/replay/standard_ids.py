"""The ids and aliases of a `standard_book`, lent so that a person has one id and is merged once."""

from dataclasses import replace

import numpy as np
import pandas as pd

from batch.book.decisions.decision import Decision
from batch.identity.directory import Directory
from batch.identity.ids import IdScheme, person_key
from batch.identity.likeness import could_be
from batch.identity.lookup import only_fit
from batch.identity.namesakes import names_with_several_clubs
from batch.model.names import fold, id_key, split_label
from batch.model.rating_list import Identities, RatingList
from batch.model.tables import Entries, Tables


def same_person(standard: Directory, name: str, player_id: str, fide_id: str) -> int | None:
    """The player's row in the standard list, if they have one.

    The two books' ids need not be of one kind, so the name must bear an id out.
    """
    for row in standard.by_id[id_key(fide_id)] + standard.by_id[id_key(player_id)]:
        if not name or any(could_be(name, spelling) for spelling in standard.spellings(row)):
            return row
    namesake = only_fit(standard, name, "")
    if namesake is not None and fide_id and standard.fide_ids[namesake]:
        return None  # their FIDE ids differ
    return namesake


class StandardIds:
    """It lends only to players whom this book has not published, listed or decided on under another id."""

    def __init__(self, standard: Identities, scheme: IdScheme, decisions: list[Decision]) -> None:
        self._standard = Directory(standard)
        self._scheme = scheme
        self._decided: dict[str, set[str]] = {}
        for decision in decisions:
            if decision.action in ("merge", "separate"):
                for name, player_id in map(split_label, (decision.player, decision.other)):
                    self._decided.setdefault(person_key(name), set()).add(player_id)

    def _is_free_for(self, name: str, player_id: str) -> bool:
        """Whether this book knows the name under no other id."""
        key = person_key(name)
        published = self._scheme.published.get(key, ())
        return (not published or player_id in published) and self._decided.get(key, set()) <= {player_id}

    def _is_anothers(self, row: int) -> bool:
        """Whether this book has published the standard player's id for somebody else."""
        player_id = self._standard.ids[row]
        keys = map(person_key, self._standard.spellings(row))
        is_own = any(player_id in self._scheme.published.get(key, ()) for key in keys)
        return player_id in self._scheme.reserved and not is_own

    def lend_to_list(self, rating_list: RatingList) -> RatingList:
        """A copy of the opening list, with the standard ids of those who have none."""
        people = rating_list.people.copy()
        own = Directory(rating_list.people)
        taken = set(map(id_key, people.id))
        for person in np.flatnonzero(people.id == "").tolist():
            name = people.name[person]
            row = same_person(self._standard, name, "", people.fide_id[person])
            if row is None or len(own.named(name)) > 1 or self._is_anothers(row):
                continue
            player_id = self._standard.ids[row]
            if id_key(player_id) not in taken and self._is_free_for(name, player_id):
                people.id[person] = player_id
                taken.add(id_key(player_id))
        return replace(rating_list, people=people)

    def lend_to_entries(self, tables: Tables, listed: Identities) -> Entries:
        """A copy of the entries, as if the files had printed the standard book's names and ids."""
        entries = replace(tables.entries, name=tables.entries.name.copy(), id=tables.entries.id.copy())
        own = Directory(listed)
        namesakes = _namesakes(tables)
        printed_ids = set(map(id_key, entries.id))
        printed = pd.DataFrame({"name": entries.name, "id": entries.id, "fide_id": entries.fide_id})
        for rows in printed.groupby(list(printed)).indices.values():
            name = entries.name[rows[0]]
            printed_id = entries.id[rows[0]]
            row = same_person(self._standard, name, printed_id, entries.fide_id[rows[0]])
            if row is None or own.named(name) or fold(name) in namesakes:
                continue
            standard_name = self._standard.names[row]
            standard_id = self._standard.ids[row]
            has_other_id = printed_id and row not in self._standard.with_id(printed_id)
            if has_other_id or not self._is_free_for(name, standard_id):
                continue
            entries.name[rows] = standard_name
            is_in_use = id_key(standard_id) in printed_ids and self._is_printed_for_another(
                tables.entries, row
            )
            is_listed = own.named(standard_name) or own.with_id(standard_id)
            if own.with_id(standard_id) and not own.named(standard_name):
                # The list may have them under an alias.
                listed_name = listed.name[own.with_id(standard_id)[0]]
                if row in self._standard.named(listed_name):
                    entries.name[rows] = listed_name
            if not (is_in_use or is_listed or self._is_anothers(row)) and self._is_free_for(
                standard_name, standard_id
            ):
                entries.id[rows] = standard_id
        return entries

    def _is_printed_for_another(self, entries: Entries, row: int) -> bool:
        names = set(entries.name[entries.id == self._standard.ids[row]]) - {""}
        spellings = self._standard.spellings(row)
        return any(not any(could_be(name, spelling) for spelling in spellings) for name in names)


def _namesakes(tables: Tables) -> set[str]:
    """The folded names that stand for two people in this book's files."""
    entries = tables.entries
    rows = pd.DataFrame({"event": entries.event, "name": entries.name})
    in_crosstables = rows[tables.of_events("crosstable", bool)[entries.event]]
    twice = in_crosstables.loc[in_crosstables.duplicated(), "name"]
    return set(map(fold, twice)) | names_with_several_clubs(entries)
