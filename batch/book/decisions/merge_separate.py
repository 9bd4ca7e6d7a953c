"""The decisions about who is who: merge and separate. They change the entries before anyone is identified."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from batch.book.decisions.decision import Decision, Unfit
from batch.book.decisions.merge_rows import merge_rows
from batch.book.decisions.player_entries import PlayerEntries, Who, printed_clubs, two_clubs_on_a_sheet
from batch.identity.ids import IdScheme
from batch.model.arrays import Array, objects
from batch.model.findings import NOWHERE, Finding, note
from batch.model.names import fold, fold_all, id_key, word_key, word_keys
from batch.model.rating_list import RatingList
from batch.model.tables import Entries, Tables

#: The columns of the entries that these decisions change.
_CHANGED_COLUMNS = ("name", "id", "fide_id")


class Merge(NamedTuple):
    survivor: Who
    merged_away: Who


class _Opening(NamedTuple):
    #: The number of the event that prints the rating.
    event: int
    rating: float
    name: str


#: In place of an event's number. The list comes before them all.
_ON_THE_LIST = -1


def apart_id(name: str, scheme: IdScheme) -> str:
    """The id that `separate` gives to someone who has only a name, and shares it."""
    return scheme.derived(f"{fold(name)}|apart")


class MergedPlayers:
    """Applies merges and separations in order, to its own copies of the entries and the opening list."""

    def __init__(
        self, rating_list: RatingList, tables: Tables, scheme: IdScheme, decisions: list[Decision]
    ) -> None:
        self.rating_list = rating_list
        self.scheme = scheme
        self.decisions = decisions
        self._is_crosstable = tables.of_events("crosstable", bool)
        copies = {column: getattr(tables.entries, column).copy() for column in _CHANGED_COLUMNS}
        self.entries = replace(tables.entries, **copies)
        #: The merges that hold in every event.
        self.merged: list[Merge] = []
        #: Pairs that are known to be two people.
        self.settled: list[tuple[Who, Who]] = []
        #: What the merges have done to ratings.
        self.notes: list[Finding] = []
        self._renew_lookup()

    def changed(self, filed: Entries) -> Array:
        """For each entry, whether it differs from what its file says."""
        changed = np.zeros(len(filed), bool)
        for column in _CHANGED_COLUMNS:
            changed |= getattr(self.entries, column) != getattr(filed, column)
        return changed

    def finder(self, text: str, among: Array) -> Array:
        """Which of these entries are that PLAYER, as the decisions so far leave them."""
        who = self._survivor(self.lookup.resolve(text))
        is_survivor = self.lookup.finder(f"{who.name} [{who.id}]" if who.id else who.name, among)
        return is_survivor if is_survivor.any() else self.lookup.finder(text, among)

    def merge(self, decision: Decision, in_scope: Array) -> None:
        """Give PLAYER's entries the name and id of OTHER. `in_scope` marks the entries that may change."""
        player = self.lookup.resolve(decision.player)
        into = self._existing(decision.other)
        to_rename = self._entries_of(player, in_scope)
        if not player.id:
            if word_key(player.name) == word_key(into.name):
                to_rename = self._in_doubt(to_rename)
            self._refuse_namesakes(to_rename, decision.player)

        if not decision.event:
            self._note_dropped_rating(decision, player, into)
        merged_list = None if decision.event else merge_rows(self.rating_list, self.lookup, player, into)
        if merged_list is not None:
            self.rating_list = merged_list
            self._renew_lookup()
        elif not len(to_rename):
            where = " in that event" if decision.event else ""
            raise Unfit(f"there is no player {decision.player}{where}")

        into = self._as_listed(into)
        if player.id or word_key(player.name) != word_key(into.name):
            # Both rows of a crosstable need the id, to be one player who entered again.
            in_same_event = np.isin(self.entries.event, self.entries.event[to_rename])
            to_rename = np.union1d(to_rename, self._entries_of(into, in_same_event & (self.entries.id == "")))
        self._rename(to_rename, into)
        if not decision.event:
            self.merged.append(Merge(survivor=into, merged_away=player))

    def separate(self, decision: Decision, in_scope: Array) -> None:
        """Keep PLAYER apart from OTHER. `in_scope` marks the entries of PLAYER's that may change."""
        player = self._existing(decision.player)
        other = self._existing(decision.other)
        self.settled.append((player, other))
        in_any_word_order = self._entries_of(player, in_scope)
        spellings = objects(fold_all(self.entries.name[in_any_word_order].tolist()))
        players_entries = in_any_word_order[spellings == fold(player.name)]
        if player.id:
            self._remove_mistaken_id(players_entries, player.id, other)
        elif self._would_be_taken_for_one(player, other):
            if fold(player.name) == fold(other.name) and not decision.event:
                raise Unfit("they have one name. Say with --event where the first of them played")
            has_no_id_of_own = np.isin(self.entries.id[players_entries], ["", other.id, *self.scheme.apart])
            if not has_no_id_of_own.any():
                raise Unfit(f"{decision.player} is in no such event without an id")
            self._refuse_namesakes(players_entries[has_no_id_of_own], decision.player)
            self._give_separate_ids(players_entries[has_no_id_of_own], player, other)

    def _opening(self, who: Who) -> _Opening | None:
        """The rating that the player opens on: the list's, or else the first that an event prints."""
        row = self.lookup.row(who)
        if row is not None and self.rating_list.players.rating[row] > 0:
            return _Opening(_ON_THE_LIST, self.rating_list.players.rating[row], who.name)
        entries = self._entries_of(who, self.entries.rating > 0)
        if not len(entries):
            return None
        first = entries[np.argmin(self.entries.event[entries])]
        return _Opening(self.entries.event[first], self.entries.rating[first], who.name)

    def _note_dropped_rating(self, decision: Decision, player: Who, into: Who) -> None:
        kept = self._opening(into)
        dropped = self._opening(player)
        if not kept or not dropped or kept.rating == dropped.rating:
            return
        if dropped.event < kept.event:
            kept, dropped = dropped, kept
        message = (
            f"The opening rating of {dropped.name}, {dropped.rating:g}, is dropped. "
            f"That of {kept.name}, {kept.rating:g}, stays."
        )
        if dropped.event == _ON_THE_LIST:
            remedy = "To keep the other, undo this, and merge them the other way round."
        else:
            remedy = "To keep the other, put it in the opening list."
        self.notes.append(note("rating-dropped", NOWHERE, message, remedy, decision=decision.number))

    def _renew_lookup(self) -> None:
        """To be called whenever the opening list or the id scheme has changed."""
        self.lookup = PlayerEntries(self.rating_list.people, self.entries, self.scheme, self.decisions)

    @cached_property
    def _word_keys(self) -> Array:
        """The `word_key` of each entry's name. `_rename` keeps it up to date."""
        return objects(word_keys(self.entries.name.tolist()))

    def _entries_of(self, who: Who, in_scope: Array | None = None) -> Array:
        """The numbers of the player's entries: all, or those that `in_scope` marks."""
        among = np.arange(len(self.entries)) if in_scope is None else np.flatnonzero(in_scope)
        return among[self.lookup.entries_of(who, among, self._word_keys[among])]

    def _existing(self, text: str) -> Who:
        """Whom a PLAYER now means. Raises Unfit if they are neither on the list nor in an event."""
        who = self._survivor(self.lookup.resolve(text))
        is_listed = self.lookup.listed.by_words[word_key(who.name)] or self.lookup.rows_with_id(who.id)
        if not is_listed and not len(self._entries_of(who)):
            raise Unfit(f"there is no player {text}")
        return who

    def _survivor(self, who: Who) -> Who:
        """Whom earlier decisions have merged the player into, or else the player."""
        for survivor, merged_away in self.merged:
            ids_agree = not who.id or not merged_away.id or who.id == merged_away.id
            if ids_agree and fold(merged_away.name) == fold(who.name):
                who = survivor
        return who

    def _as_listed(self, who: Who) -> Who:
        """The player with the name and id of their row in the opening list, if they have one."""
        row = self.lookup.row(who)
        if row is None:
            return who
        return Who(self.rating_list.people.name[row], self.rating_list.people.id[row])

    def _in_doubt(self, among: Array) -> Array:
        """Of entries with one name, those with no id. If some of these have no club either, only those."""
        without_id: Array = among[(self.entries.id[among] == "") & (self.entries.fide_id[among] == "")]
        without_club: Array = without_id[self.entries.club[without_id] == ""]
        return without_club if len(without_club) else without_id

    def _refuse_namesakes(self, among: Array, text: str) -> None:
        """Raise Unfit if these entries are two people, whom only their rows or their clubs tell apart."""
        events = self.entries.event[among]
        crosstables = events[self._is_crosstable[events]].tolist()
        twice_in_a_crosstable = len(crosstables) > len(set(crosstables))
        if twice_in_a_crosstable or two_clubs_on_a_sheet(printed_clubs(self.entries, among)):
            raise Unfit(f"{text} is two people there. Set each one's club, or put their ids in the file")

    def _rename(self, among: Array, who: Who) -> None:
        self.entries.name[among] = who.name
        self.entries.id[among] = who.id
        self.entries.fide_id[among] = ""
        self._word_keys[among] = word_key(who.name)

    def _would_be_taken_for_one(self, player: Who, other: Who) -> bool:
        """Whether their names have the same words, or lead to one row of the list, as an alias does."""
        row = self.lookup.row(player)
        share_a_row = row is not None and row == self.lookup.row(other)
        return share_a_row or word_key(player.name) == word_key(other.name)

    def _give_separate_ids(self, players_entries: Array, player: Who, other: Who) -> None:
        """Put a new id on the player's entries, and the other's id on those of the other's that have none."""
        new_id = apart_id(player.name, self.scheme)
        self.entries.id[players_entries] = new_id
        self.scheme = replace(self.scheme, apart=(*self.scheme.apart, new_id))
        self._renew_lookup()
        others_id = other.id or self.scheme.derived(word_key(other.name))
        self.entries.id[self._entries_of(other, self.entries.id == "")] = others_id

    def _remove_mistaken_id(self, among: Array, printed_id: str, other: Who) -> None:
        """Blank the id in these entries if it is `other`'s, since they are known not to be that player."""
        others_ids = [other.id, *self.entries.fide_id[self._entries_of(other)].tolist()]
        is_listed_for_other = self.lookup.row(other) in self.lookup.rows_with_id(printed_id)
        if not is_listed_for_other and id_key(printed_id) not in map(id_key, others_ids):
            return
        for column in (self.entries.id, self.entries.fide_id):
            mistaken = [entry for entry in among.tolist() if id_key(column[entry]) == id_key(printed_id)]
            column[mistaken] = ""
