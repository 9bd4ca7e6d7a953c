"""The decision about one game: correct. It changes the tables, never the files."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from batch.book.decisions.decision import RESULTS, Decision, GameSelector, Unfit
from batch.model.arrays import Array
from batch.model.days import UNDATED
from batch.model.findings import some
from batch.model.results import Status
from batch.model.tables import NOBODY, Tables
from batch.repeats.overlap import PairingFingerprints

#: Given a PLAYER and some entries, says which of these are that player.
Finder = Callable[[str, Array], Array]


class Correction:
    """Finds the game that a decision means. Raises Unfit unless there is exactly one."""

    def __init__(
        self, tables: Tables, keys: PairingFingerprints, decision: Decision, events: list[int], find: Finder
    ) -> None:
        self.tables, self.keys, self.decision = tables, keys, decision
        games, asked = tables.games, GameSelector.parse(decision.round)
        entries = np.flatnonzero(np.isin(tables.entries.event, events))
        self.sides = [entries[find(text, entries)] for text in (decision.player, decision.other)]
        for text, found in zip((decision.player, decision.other), self.sides, strict=True):
            if not len(found):
                raise Unfit(f"{text} is not in that event")
        at = np.flatnonzero(np.isin(games.event, events) & (games.status != Status.ABSENT))
        at = at[np.lexsort((games.round[at], games.day[at], games.event[at]))]
        one, other = (np.isin(games.entry[:, at], side) for side in self.sides)
        #: The pairings of the two with each other, and those of either, in the order of play.
        self.meetings = at[(one[0] & other[1]) | (one[1] & other[0])]
        self.theirs = at[(one | other).any(axis=0)]
        found = self._among(self.meetings, asked)
        found = found[asked.occurrence - 1 :][:1] if asked.occurrence else found
        if len(found) > 1:
            rounds = sorted(set(games.round[found].tolist()) - {0})
            how = f"--round: {some(map(str, rounds))}" if len(rounds) > 1 else "--game 1, --game 2 and so on"
            raise Unfit(f"they have {len(found)} games there. Say which with {how}")
        self.at, *self.twins = self._with_twins(int(found[0])) if len(found) else self._broken_cells(asked)

    def _among(self, at: Array, which: GameSelector) -> Array:
        at = at[self.tables.games.round[at] == which.round] if which.round else at
        return at if which.day == UNDATED else at[self.keys.day[at] == which.day]

    def _told_wrongly(self, number: int) -> Array:
        """A crosstable has one cell for a player's round, so its broken ones tell of this game."""
        games, at = self.tables.games, self._among(self.theirs, GameSelector(number))
        in_own_row = np.isin(games.entry[0, at], np.concatenate(self.sides))
        crosstable = self.tables.of_events("crosstable", bool)[games.event[at]]
        broken: Array = at[crosstable & in_own_row & (games.status[at] == Status.INVALID) & (number > 0)]
        return broken

    def _with_twins(self, at: int) -> list[int]:
        if RESULTS[self.decision.value].status == Status.PENDING:
            return [at]
        games = self.tables.games
        broken = self._told_wrongly(games.round[at])
        return [at, *broken[(broken != at) & (games.event[broken] == games.event[at])].tolist()]

    def _broken_cells(self, asked: GameSelector) -> list[int]:
        """A mistyped opponent's number leaves no game between the two, but broken or empty cells."""
        games, at = self.tables.games, self._among(self.theirs, asked)
        free = np.union1d(self._told_wrongly(asked.round), at[games.entry[1, at] == NOBODY])
        busy = (games.status[at] == Status.PLAYED).any()
        if not asked.round or asked.occurrence or busy or len(set(games.event[free].tolist())) != 1:
            raise Unfit("they have no such game there")
        return list(free.tolist())

    def which(self) -> GameSelector:
        """What tells this game from any that the two may yet play in a longer copy of the file."""
        games, at = self.tables.games, self.at
        number = 0 if self.tables.events[games.event[at]].grid else int(games.round[at])
        which = GameSelector(number) if number else GameSelector(day=int(self.keys.day[at]))
        alike = self._among(self.meetings, which).tolist()
        return (
            which._replace(occurrence=alike.index(at) + 1)
            if len(alike) > 1 or which == GameSelector()
            else which
        )

    def apply(self) -> None:
        tables, games, at = self.tables, self.tables.games, self.at
        games.status[self.twins] = Status.ABSENT
        own = 0 if games.entry[0, at] in self.sides[0] or games.entry[1, at] in self.sides[1] else 1
        for side, found in zip((own, 1 - own), self.sides, strict=True):
            if games.entry[side, at] not in found:
                games.entry[side, at] = found[np.argmax(tables.entries.event[found] == games.event[at])]
                games.coloured[at] = False
        games.status[at], games.points[own, at], games.points[1 - own, at] = RESULTS[self.decision.value]
        event, names = tables.events[games.event[at]], tuple(tables.entries.name[games.entry[:, at]])
        others = [f for f in event.findings if f.code != "points-differ" or f.players[0] not in names]
        tables.events[games.event[at]] = replace(event, findings=others)
