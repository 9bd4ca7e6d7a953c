"""The decision about one game: correct. It changes the tables, never the files."""

from dataclasses import replace

import numpy as np

from batch.decisions.values import RESULTS, GameSelector, Unfit
from batch.identity.directory import Directory, split_aliases
from batch.identity.likeness import could_be
from batch.identity.lookup import only_fit
from batch.identity.rows import Who
from batch.model.answers import Option
from batch.model.arrays import Array
from batch.model.days import UNDATED
from batch.model.decision import Decision
from batch.model.findings import Finding, some
from batch.model.names import id_key, word_key
from batch.model.rating_list import Identities
from batch.model.results import Status
from batch.model.tables import NOBODY, Entries, Tables
from batch.repeats.fingerprints import Filed


class Spellings:
    """The names and ids under which a player may be printed, by the list and the decisions before one."""

    def __init__(self, listed: Identities, decisions: list[Decision], before: int) -> None:
        self._listed = Directory(listed)
        self._decisions = [decision for decision in decisions if decision.number < before]

    def _of(self, who: Who) -> list[Who]:
        known = [who]
        row = only_fit(self._listed, *who)
        if row is not None:
            known += [Who(name, self._listed.ids[row]) for name in self._listed.spellings(row)]
            known.append(Who(self._listed.names[row], self._listed.fide_ids[row]))
        for decision in [*reversed(self._decisions), *self._decisions]:
            field, value = decision.assignment
            one = [Who.parse(decision.player)]
            if decision.action == "merge":
                one.append(Who.parse(decision.other))
            elif field in ("name", "aliases"):
                one += [Who(name, one[0].id) for name in split_aliases(value)]
            if len(one) > 1 and {word_key(each.name) for each in one} & {
                word_key(each.name) for each in known
            }:
                known += one
        return known

    def entries_of(self, player: str, entries: Entries, among: Array) -> Array:
        """Those of these entries that are this PLAYER. Raises Unfit if there is none."""
        known = self._of(Who.parse(player))
        names = {word_key(who.name) for who in known}
        ids = {id_key(who.id or who.name) for who in known}
        by_name, by_id = [], []
        for entry in among.tolist():
            name = entries.name[entry]
            printed = {id_key(text) for text in (entries.id[entry], entries.fide_id[entry], name)}
            is_named = word_key(name) in names
            may_be_named = is_named or id_key(name) in ids or any(could_be(name, who.name) for who in known)
            if printed & ids - {""} and may_be_named:
                by_id.append(entry)
            elif is_named:
                by_name.append(entry)
        # Beside the player's own id, another id shows a namesake.
        found = by_id + [entry for entry in by_name if not (by_id and entries.id[entry])]
        if not found:
            raise Unfit(f"{player} is not in that event")
        return np.array(found)


class Correction:
    """The game that a decision means, and the change to it. Raises Unfit unless there is exactly one."""

    def __init__(
        self, tables: Tables, keys: Filed, decision: Decision, events: list[int], spellings: Spellings
    ) -> None:
        self.tables = tables
        self.games = tables.games
        self.keys = keys
        self.result = RESULTS[decision.value]
        selector = GameSelector.parse(decision.round)
        entries = np.flatnonzero(np.isin(tables.entries.event, events))
        self.players_entries = spellings.entries_of(decision.player, tables.entries, entries)
        self.others_entries = spellings.entries_of(decision.other, tables.entries, entries)

        pairings = self._pairings_in(events)
        is_player = np.isin(self.games.entry[:, pairings], self.players_entries)
        is_other = np.isin(self.games.entry[:, pairings], self.others_entries)
        #: The pairings of the two with each other, in the order of play.
        self.meetings = pairings[(is_player[0] & is_other[1]) | (is_player[1] & is_other[0])]
        self.pairings_of_either = pairings[(is_player | is_other).any(axis=0)]

        meeting = self._meeting(selector)
        versions = self._broken_cells(selector) if meeting is None else self._versions_of(meeting)
        #: The pairing that gets the result, and others that are broken accounts of the same game.
        self.game, *self.duplicates = versions

    def _pairings_in(self, events: list[int]) -> Array:
        """The pairings of these events, in the order of play."""
        games = self.games
        rows = np.flatnonzero(np.isin(games.event, events) & (games.status != Status.ABSENT))
        return rows[np.lexsort((games.round[rows], games.day[rows], games.event[rows]))]

    def _selected(self, pairings: Array, selector: GameSelector) -> Array:
        """Those pairings that are in the selector's round and on its day."""
        if selector.round:
            pairings = pairings[self.games.round[pairings] == selector.round]
        if selector.day != UNDATED:
            pairings = pairings[self.keys.day[pairings] == selector.day]
        return pairings

    def _meeting(self, selector: GameSelector) -> int | None:
        """The two players' game that the selector means, if any. Raises Unfit if several fit."""
        meetings = self._selected(self.meetings, selector)
        if selector.occurrence:
            meetings = meetings[selector.occurrence - 1 : selector.occurrence]
        if len(meetings) > 1:
            rounds = sorted(set(self.games.round[meetings].tolist()) - {0})
            how = f"round: {some(map(str, rounds))}" if len(rounds) > 1 else "game: 1, 2 and so on"
            option = Option("round" if len(rounds) > 1 else "game")
            raise Unfit(f"they have {len(meetings)} games there. Say which {how}", option)
        return int(meetings[0]) if len(meetings) else None

    def _invalid_cells(self, round_number: int) -> Array:
        """The invalid pairings that come from either player's own cell for this round of a crosstable."""
        if not round_number:
            return np.array([], int)
        pairings = self._selected(self.pairings_of_either, GameSelector(round_number))
        both_players = np.concatenate([self.players_entries, self.others_entries])
        in_own_row = np.isin(self.games.entry[0, pairings], both_players)
        in_crosstable = self.tables.of_events("crosstable", bool)[self.games.event[pairings]]
        invalid: Array = pairings[
            in_crosstable & in_own_row & (self.games.status[pairings] == Status.INVALID)
        ]
        return invalid

    def _versions_of(self, game: int) -> list[int]:
        """The game, and then the invalid cells of its round, since a player has only one game in a round."""
        if self.result.status == Status.PENDING:
            return [game]
        invalid = self._invalid_cells(self.games.round[game])
        in_same_event = self.games.event[invalid] == self.games.event[game]
        return [game, *invalid[in_same_event & (invalid != game)].tolist()]

    def _broken_cells(self, selector: GameSelector) -> list[int]:
        """The invalid or empty cells that a mistyped opponent's number leaves in place of the game."""
        pairings = self._selected(self.pairings_of_either, selector)
        without_opponent = pairings[self.games.entry[1, pairings] == NOBODY]
        cells = np.union1d(self._invalid_cells(selector.round), without_opponent)
        names_one_round = selector.round and not selector.occurrence
        played_someone_else = (self.games.status[pairings] == Status.PLAYED).any()
        in_one_event = len(set(self.games.event[cells].tolist())) == 1
        if not names_one_round or played_someone_else or not in_one_event:
            raise Unfit("they have no such game there")
        return list(cells.tolist())

    def which(self) -> GameSelector:
        """A selector that tells this game from any that the two may yet play in a longer copy of the file."""
        event = self.tables.events[self.games.event[self.game]]
        round_number = int(self.games.round[self.game])
        if round_number and not event.grid:
            selector = GameSelector(round_number)
        else:
            selector = GameSelector(day=int(self.keys.day[self.game]))
        alike = self._selected(self.meetings, selector).tolist()
        if len(alike) > 1 or selector == GameSelector():
            return selector._replace(occurrence=alike.index(self.game) + 1)
        return selector

    def apply(self, handed_to: Array) -> None:
        """Put the two players and the result into the game, and drop its duplicates.

        `handed_to` has the row in which each pairing is rated, which is another where two events share it.
        """
        games = self.games
        rows = np.array([self.game, handed_to[self.game]])
        before = games.take(rows)
        first, second = games.entry[:, self.game]
        players_side = 0 if first in self.players_entries or second in self.others_entries else 1
        others_side = 1 - players_side
        self._seat(players_side, self.players_entries)
        self._seat(others_side, self.others_entries)
        status, players_points, others_points = self.result
        games.status[self.duplicates] = Status.ABSENT
        games.status[self.game] = status
        games.points[players_side, self.game] = players_points
        games.points[others_side, self.game] = others_points
        self._drop_settled_doubts()
        if (rated := handed_to[self.game]) != self.game:
            is_same_way = self.keys.first[rated] == self.keys.first[self.game]
            games.status[rated] = status
            games.points[:, rated] = games.points[:: 1 if is_same_way else -1, self.game]
        has_other_points = (games.points[:, rows] != before.points).any(axis=0)
        games.corrected[rows] |= has_other_points | (games.status[rows] != before.status)
        self.tables.forget_places(rows[has_other_points])

    def _seat(self, side: int, entries: Array) -> None:
        """Put the player with these entries on a side of the game, unless they are there already."""
        if self.games.entry[side, self.game] not in entries:
            in_event = self.tables.entries.event[entries] == self.games.event[self.game]
            self.games.entry[side, self.game] = entries[np.argmax(in_event)]
            self.games.coloured[self.game] = False

    def _drop_settled_doubts(self) -> None:
        """The totals that the file prints for these two players no longer have to match their cells."""
        names = set(self.tables.entries.name[self.games.entry[:, self.game]])

        def is_settled(finding: Finding) -> bool:
            return finding.code == "points-differ" and not names.isdisjoint(finding.players)

        number = self.games.event[self.game]
        event = self.tables.events[number]
        findings = [finding for finding in event.findings if not is_settled(finding)]
        self.tables.events[number] = replace(event, findings=findings)
        self.tables.doubts = [
            doubt
            for doubt in self.tables.doubts
            if doubt.rows.tolist() != [self.game]
            and not (is_settled(doubt.question) and self.games.event[doubt.rows[0]] == number)
        ]
