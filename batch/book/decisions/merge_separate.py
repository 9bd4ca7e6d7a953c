"""The decisions about who is who: merge and separate. They change the entries before anyone is identified."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from batch.book.decisions.decision import Decision, Unfit
from batch.book.decisions.player_entries import PlayerEntries, Who
from batch.identity.directory import split_aliases
from batch.identity.ids import IdScheme
from batch.model.arrays import Array, objects
from batch.model.names import fold, fold_all, id_key, word_key, word_keys
from batch.model.rating_list import Identities, RatingList
from batch.model.tables import Entries, Tables

_DECIDED = ("name", "id", "fide_id")


def apart_id(name: str, scheme: IdScheme) -> str:
    """The id that `separate` gives to someone who has only a name, and shares it."""
    return scheme.derived(f"{fold(name)}|apart")


def add_aliases(people: Identities, at: int, *more: str) -> None:
    known = {fold(people.name[at]), fold(people.id[at]), ""}
    aliases = {
        fold(each): each for each in [*more, *split_aliases(people.aliases[at])] if fold(each) not in known
    }
    people.aliases[at] = "; ".join(sorted(aliases.values()))


def _merge_rows(rating_list: RatingList, names: PlayerEntries, player: Who, into: Who) -> RatingList | None:
    """The opening list with PLAYER's row folded into INTO's, or None if it has no row of PLAYER's own."""
    gone, kept = names.row(*player), names.row(*into)
    if gone is None or gone == kept:
        return None
    rating_list = rating_list.copy()
    people, old = rating_list.people, (rating_list.people.name[gone], rating_list.people.id[gone])
    if kept is None:
        people.name[gone] = into[0] or old[0]
        if into[1] and (
            names.scheme.is_ours(old[1])
            or not names.scheme.is_ours(into[1])
            or into[1] in names.scheme.reserved
        ):
            people.id[gone] = into[1]
        add_aliases(people, gone, *old)
        return rating_list
    if np.isnan(rating_list.players.rating[kept]):
        for column in vars(rating_list.players).values():
            column[kept] = column[gone] if column[gone] == column[gone] else column[kept]
    for column in (*rating_list.own.values(), people.fide_id, people.club):
        column[kept] = column[kept] or column[gone]
    add_aliases(people, kept, *old, *split_aliases(people.aliases[gone]))
    return rating_list.take(np.arange(len(rating_list)) != gone)


class MergedPlayers:
    """Applies merges and separations in order, to its own copies of the entries and the opening list."""

    def __init__(
        self, rating_list: RatingList, tables: Tables, scheme: IdScheme, decisions: list[Decision]
    ) -> None:
        self.rating_list, self.scheme, self.decisions = rating_list, scheme, decisions
        self.crosstable = tables.of_events("crosstable", bool)
        self.entries = replace(
            tables.entries, **{name: getattr(tables.entries, name).copy() for name in _DECIDED}
        )
        #: A survivor, and someone merged into them.
        self.merged: list[tuple[Who, Who]] = []
        #: Pairs that are known to be two people.
        self.settled: list[tuple[Who, Who]] = []
        self._look_again()

    def changed(self, filed: Entries) -> Array:
        """For each entry, whether a decision has changed it."""
        changed = np.zeros(len(filed), bool)
        for name in _DECIDED if any(each.action in ("merge", "separate") for each in self.decisions) else ():
            changed |= getattr(self.entries, name) != getattr(filed, name)
        return changed

    def _look_again(self) -> None:
        self.names = PlayerEntries(self.rating_list.people, self.entries, self.scheme, self.decisions)

    @cached_property
    def _keys(self) -> Array:
        return objects(word_keys(self.entries.name.tolist()))

    def _of(self, who: Who, inside: Array | None = None) -> Array:
        at = np.arange(len(self.entries)) if inside is None else np.flatnonzero(inside)
        return at[self.names.entries_of(who, at, self._keys[at])]

    def _known(self, text: str) -> Who:
        who, listed = self._survivor(self.names.resolve(text)), self.names.listed
        if not (listed.by_words[word_key(who[0])] or listed.by_id[id_key(who[1])] or len(self._of(who))):
            raise Unfit(f"there is no player {text}")
        return who

    def _survivor(self, who: Who) -> Who:
        """An earlier decision may have merged them away."""
        for into, (name, player_id) in self.merged:
            same_id = not who[1] or not player_id or who[1] == player_id
            who = into if fold(name) == fold(who[0]) and same_id else who
        return who

    def finder(self, text: str, among: Array) -> Array:
        """Which of these entries are that PLAYER, as the decisions so far leave them."""
        name, player_id = self._survivor(self.names.resolve(text))
        found = self.names.finder(f"{name} [{player_id}]" if player_id else name, among)
        return found if found.any() else self.names.finder(text, among)

    def _refuse_namesakes(self, at: Array, text: str) -> None:
        """Entries that only a row or a club tells apart must not become one person unnoticed."""
        entries = self.entries
        rows = entries.event[at[self.crosstable[entries.event[at]]]].tolist()
        clubs = {(entries.source[each], fold(entries.club[each])) for each in at if entries.club[each]}
        if len(rows) > len(set(rows)) or len(clubs) > len({source for source, _ in clubs}):
            raise Unfit(f"{text} is two people there. Set each one's club, or put their ids in the file")

    def merge(self, decision: Decision, inside: Array) -> None:
        entries, player, into = self.entries, self.names.resolve(decision.player), self._known(decision.other)
        at = self._of(player, inside)
        if not player[1]:
            if word_key(player[0]) == word_key(into[0]):
                at = at[(entries.id[at] == "") & (entries.fide_id[at] == "")]
                # Where some have a club, it is the others that are in doubt.
                at = at[entries.club[at] == ""] if (entries.club[at] == "").any() else at
            self._refuse_namesakes(at, decision.player)
        rating_list = None if decision.event else _merge_rows(self.rating_list, self.names, player, into)
        if rating_list is not None:
            self.rating_list = rating_list
            self._look_again()
        elif not len(at):
            raise Unfit(f"there is no player {decision.player}" + " in that event" * bool(decision.event))
        if (row := self.names.row(*into)) is not None:
            into = self.rating_list.people.name[row], self.rating_list.people.id[row]
        if word_key(player[0]) != word_key(into[0]) or player[1]:
            # Both rows of a crosstable need the id, to be one player who entered again.
            at = np.union1d(
                at, self._of(into, np.isin(entries.event, entries.event[at]) & (entries.id == ""))
            )
        entries.name[at], entries.id[at], entries.fide_id[at], self._keys[at] = *into, "", word_key(into[0])
        if not decision.event:
            self.merged.append((into, player))

    def separate(self, decision: Decision, inside: Array) -> None:
        entries, player, other = self.entries, self._known(decision.player), self._known(decision.other)
        self.settled.append((player, other))
        at = self._of(player, inside)
        at = at[objects(fold_all(entries.name[at].tolist())) == fold(player[0])]
        if player[1]:
            self._take_id_from(at, player[1], other)
            return
        row = self.names.row(*player)
        by_alias = row is not None and row == self.names.row(*other)
        if word_key(player[0]) != word_key(other[0]) and not by_alias:
            return
        if fold(player[0]) == fold(other[0]) and not decision.event:
            raise Unfit("they have one name. Say with --event where the first of them played")
        at = at[np.isin(entries.id[at], ["", other[1], *self.scheme.apart])]
        if not len(at):
            raise Unfit(f"{decision.player} is in no such event without an id")
        self._refuse_namesakes(at, decision.player)
        own = apart_id(player[0], self.scheme)
        entries.id[at], self.scheme = own, replace(self.scheme, apart=(*self.scheme.apart, own))
        self._look_again()
        entries.id[self._of(other, entries.id == "")] = other[1] or self.scheme.derived(word_key(other[0]))

    def _take_id_from(self, at: Array, printed: str, other: Who) -> None:
        """These entries are not `other`, so an id of that player's beside them is a slip."""
        owners = self.names.listed.by_id[id_key(printed)]
        fide_ids = self.entries.fide_id[self._of(other)].tolist()
        if id_key(printed) in map(id_key, [other[1], *fide_ids]) or self.names.row(*other) in owners:
            for column in (self.entries.id, self.entries.fide_id):
                column[[each for each in at.tolist() if id_key(column[each]) == id_key(printed)]] = ""
