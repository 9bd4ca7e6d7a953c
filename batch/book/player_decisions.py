"""The decisions about who is who: merge and separate. They change the entries before anyone is identified."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from batch.book.decisions import Decision
from batch.book.event_decisions import Unfit
from batch.columns import Array, objects
from batch.identity.directory import Directory, split_aliases
from batch.identity.ids import IdScheme
from batch.identity.likeness import could_be
from batch.names import fold, fold_all, id_key, word_key, word_keys
from batch.roster import People, Roster
from batch.tables import Entries
from batch.views.lookup import split_label


class Names:
    """Turns a decision's PLAYER, which is a name, an id or `Name [id]`, into a name and an id."""

    def __init__(self, people: People, entries: Entries, scheme: IdScheme) -> None:
        self.people, self.entries, self.scheme = people, entries, scheme

    @cached_property
    def listed(self) -> Directory:
        return Directory(self.people)

    def resolve(self, text: str) -> tuple[str, str]:
        name, player_id = split_label(text)
        if player_id or self.listed.by_name[fold(name)]:
            return name, player_id
        if found := self.listed.by_id[id_key(name)]:
            return self.people.name[found[0]], name
        if name in self.scheme.reserved:
            return next(key for key, ids in self.scheme.published.items() if name in ids).partition("|")[
                0
            ], name
        printed = np.flatnonzero(self.entries.id == name)
        return (self.entries.name[printed[0]], name) if len(printed) else (name, "")

    def row(self, name: str, player_id: str) -> int | None:
        """The player's row in the opening list."""
        named = self.listed.by_name[fold(name)] or self.listed.by_words[word_key(name)]
        if player_id:
            owners = self.listed.by_id[id_key(player_id)]
            named = [at for at in owners if at in named or not name] or [
                at for at in named if not self.people.id[at]
            ]
        return named[0] if len(named) == 1 else None

    def entries_of(self, name: str, player_id: str, among: Array, keys: Array) -> Array:
        """`keys` are the words of those entries' names. An entry with another real id is someone else."""
        ids, names = self.entries.id[among], self.entries.name[among]
        real = bool(player_id) and not self.scheme.is_ours(player_id)
        found: Array = (keys == word_key(name)) & (names != "")
        for at in np.flatnonzero((found | real) & (ids != "") if player_id else ()).tolist():
            if id_key(ids[at]) == id_key(player_id):
                found[at] = not names[at] or not name or could_be(names[at], name)
            elif real:
                found[at] = False
        return found

    def finder(self, merges: list[Decision], text: str, among: Array) -> Array:
        """The entries of a player under any spelling that the list or a merge knows."""
        known = [self.resolve(text)]
        if (row := self.row(*known[0])) is not None:
            known += [(each, self.people.id[row]) for each in self.listed.spellings(row)]
        for merge in reversed(merges):
            if word_key(self.resolve(merge.other)[0]) in [word_key(name) for name, _ in known]:
                known.append(self.resolve(merge.player))
        keys = objects(word_keys(self.entries.name[among].tolist()))
        exact = objects(fold_all(self.entries.name[among].tolist())) == fold(known[0][0])
        found: Array = np.any([self.entries_of(*each, among, keys) for each in known], axis=0)
        # "Li Wei" and "Wei Li" may both be there.
        return found & (exact | (keys != word_key(known[0][0]))) if (found & exact).any() else found


def add_aliases(people: People, at: int, *more: str) -> None:
    known = {fold(people.name[at]), fold(people.id[at]), ""}
    aliases = {
        fold(each): each for each in [*more, *split_aliases(people.aliases[at])] if fold(each) not in known
    }
    people.aliases[at] = "; ".join(sorted(aliases.values()))


def _merge_rows(
    roster: Roster, names: Names, player: tuple[str, str], into: tuple[str, str]
) -> Roster | None:
    """The opening list with PLAYER's row folded into INTO's, or None if it has no row of PLAYER's own."""
    gone, kept = names.row(*player), names.row(*into)
    if gone is None or gone == kept:
        return None
    roster = roster.copy()
    people, old = roster.people, (roster.people.name[gone], roster.people.id[gone])
    if kept is None:
        people.name[gone] = into[0] or old[0]
        if into[1] and (not old[1] or not names.scheme.is_ours(into[1]) or into[1] in names.scheme.reserved):
            people.id[gone] = into[1]
        add_aliases(people, gone, *old)
        return roster
    if np.isnan(roster.players.rating[kept]):
        for column in vars(roster.players).values():
            column[kept] = column[gone] if column[gone] == column[gone] else column[kept]
    for column in (*roster.own.values(), people.fide_id, people.club):
        column[kept] = column[kept] or column[gone]
    add_aliases(people, kept, *old, *split_aliases(people.aliases[gone]))
    return roster.take(np.arange(len(roster)) != gone)


class Identities:
    """Applies merges and separations in order, to its own copies of the entries and the opening list."""

    def __init__(self, roster: Roster, entries: Entries, scheme: IdScheme) -> None:
        self.roster, self.scheme = roster, scheme
        self.entries = replace(
            entries, name=entries.name.copy(), id=entries.id.copy(), fide_id=entries.fide_id.copy()
        )
        self.names = Names(roster.people, self.entries, scheme)
        #: (name, id) of a survivor, and of someone merged into them.
        self.merged: list[tuple[tuple[str, str], tuple[str, str]]] = []
        #: Pairs of names that are known to be two people.
        self.settled: set[frozenset[str]] = set()

    @cached_property
    def keys(self) -> Array:
        return objects(word_keys(self.entries.name.tolist()))

    def _of(self, who: tuple[str, str], inside: Array) -> Array:
        at = np.flatnonzero(inside & ((self.keys == word_key(who[0])) | (self.entries.id != "")))
        return at[self.names.entries_of(*who, at, self.keys[at])]

    def _known(self, who: tuple[str, str]) -> bool:
        listed = self.names.listed
        everywhere = np.ones(len(self.entries), bool)
        return bool(
            listed.by_words[word_key(who[0])]
            or listed.by_id[id_key(who[1])]
            or len(self._of(who, everywhere))
        )

    def merge(self, decision: Decision, inside: Array) -> None:
        entries, player, into = (
            self.entries,
            self.names.resolve(decision.player),
            self.names.resolve(decision.other),
        )
        if not self._known(into):
            raise Unfit(f"there is no player {decision.other}")
        at = self._of(player, inside)
        if not player[1] and word_key(player[0]) == word_key(into[0]):
            at = at[entries.id[at] == ""]
        roster = None if decision.event else _merge_rows(self.roster, self.names, player, into)
        if roster is not None:
            self.roster, self.names = roster, Names(roster.people, entries, self.scheme)
        elif not len(at):
            raise Unfit(f"there is no player {decision.player}" + " in that event" * bool(decision.event))
        if (row := self.names.row(*into)) is not None:
            into = self.roster.people.name[row], self.roster.people.id[row] or into[1]
        # Both rows of a crosstable need the id, to be one player who entered again.
        at = np.union1d(at, self._of(into, np.isin(entries.event, entries.event[at]) & (entries.id == "")))
        entries.name[at], entries.id[at], entries.fide_id[at], self.keys[at] = *into, "", word_key(into[0])
        if not decision.event:
            self.merged.append((into, player))

    def separate(self, decision: Decision, inside: Array) -> None:
        entries, player, other = (
            self.entries,
            self.names.resolve(decision.player),
            self.names.resolve(decision.other),
        )
        for who, text in ((player, decision.player), (other, decision.other)):
            if not self._known(who):
                raise Unfit(f"there is no player {text}")
        self.settled.add(frozenset((word_key(player[0]), word_key(other[0]))))
        at = self._of(player, inside)
        at = at[objects(fold_all(entries.name[at].tolist())) == fold(player[0])]
        if player[1]:
            if id_key(player[1]) == id_key(other[1]):
                entries.id[at] = ""
            return
        row = self.names.row(*player)
        by_alias = row is not None and row == self.names.row(*other)
        if word_key(player[0]) != word_key(other[0]) and not by_alias:
            return
        if fold(player[0]) == fold(other[0]) and not decision.event:
            raise Unfit("they have one name. Say with --event where the first of them played")
        at = at[
            (entries.id[at] == "") | (entries.id[at] == other[1]) | np.isin(entries.id[at], self.scheme.apart)
        ]
        if not len(at):
            raise Unfit(f"{decision.player} is in no such event without an id")
        own = self.scheme.derived(f"{fold(player[0])}|apart")
        entries.id[at], self.scheme = own, replace(self.scheme, apart=(*self.scheme.apart, own))
        rest = self._of(other, entries.id == "")
        entries.id[rest] = other[1] or self.scheme.derived(word_key(other[0]))
