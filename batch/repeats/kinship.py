"""Whether two events that have games alike may be one event. That only ever leads to a question."""

import re
from datetime import date
from functools import cache, cached_property
from math import comb, log

import numpy as np

from batch.model.arrays import Array
from batch.model.days import UNDATED, month_of
from batch.model.months import MONTHS
from batch.model.names import words
from batch.model.tables import NO_ROUND, Event
from batch.repeats.compare import Comparison, Games

#: Games that would agree by chance less often than this are asked about.
#: A club that plays every week meets that about once a year.
WORTH_A_QUESTION = 3e-3
#: How often a game ends the same way again, if the player who scored more in the event won it, and if not.
FAVOURITE_WINS_AGAIN = 0.75
OTHER_RESULT_AGAIN = 1 / 3
#: Six players can be paired in fifteen ways in a round, and four in only three.
VARIED_FIELD = 6
#: So many games of a short night often come again in a longer one.
FEW_GAMES = 3
#: A series with several events in so many days is one of evenings, and not a table that grows.
RECENT_DAYS = 45

_NUMBER = re.compile("[0-9]+(?:st|nd|rd|th)?")
_SPEEDS = frozenset(("bullet", "blitz", "rapid", "standard"))
#: Words by which a title says how far its event has come.
_OF_A_STAGE = frozenset(
    "after round rounds rd final standings table results interim current so far as at of to "
    "nach der runde runden stand zwischenstand endstand tabelle endtabelle na ronde tussenstand eindstand "
    "apres la classement provisoire tras despues de ronda clasificacion provisional apos a rodada "
    "classificacao".split()
)


def series_of(event: Event) -> str:
    """The name, less its dates and stage, that a growing table's versions or an event's evenings share."""
    name = event.title or event.source.file.rpartition("/")[2].rpartition(".")[0]
    parts = words(_NUMBER.sub(" ", f"{name} {event.section}"))
    return " ".join(part for part in parts if part not in MONTHS and part not in _OF_A_STAGE)


def chance_of_each_again(player: Array, points: Array) -> Array:
    """For each game of one event, the chance that it would end the same way again."""
    _, local = np.unique(player, return_inverse=True)
    local = local.reshape(player.shape)
    total = np.bincount(local.ravel(), points.ravel())
    favourite_won = (total[local[0]] - total[local[1]]) * (points[0] - points[1]) > 0
    return np.where(favourite_won, FAVOURITE_WINS_AGAIN, OTHER_RESULT_AGAIN)


class Kinship:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._events = games.tables.events
        self._players = cache(self._players_of)

    @cached_property
    def series(self) -> list[str]:
        return list(map(series_of, self._events))

    def _players_of(self, event: int) -> frozenset[int]:
        return frozenset(self._games.player[:, self._games.rows_of[event]].ravel().tolist())

    def may_be_compared(self, one: int, other: int) -> bool:
        """False where the files show at a glance that they are two events."""
        first, second = self._events[one], self._events[other]
        if first.source == second.source and first.edition == second.edition and not first.crosstable:
            return False
        speeds = [
            {event.time_control} - {""} or set(words(event.name)) & _SPEEDS for event in (first, second)
        ]
        return not all(speeds) or not speeds[0].isdisjoint(speeds[1])

    def may_be_one(self, facts: Comparison) -> bool:
        if facts.on_same_days:
            return self._share_a_game(facts)
        if not facts.is_mostly_same:
            return False
        if self.days_may_agree(facts) and (facts.size > 1 or not len(facts.added)):
            return True
        return self._may_be_redated(facts) or self.is_likely_one(facts)

    def is_likely_one(self, facts: Comparison) -> bool:
        """For events that have no known day in common."""
        return self._may_have_grown(facts) or self._is_paired_alike(facts) or self._is_beyond_chance(facts)

    def _share_a_game(self, facts: Comparison) -> bool:
        """Two crosstables each tell all of their players' games, so one game alike among others is chance."""
        if facts.same.size and not facts.is_mostly_same and self._have_other_pairings(facts):
            return False
        return bool(facts.same.size) or (bool(facts.changed.size) and 2 * len(facts.missing) < facts.size)

    def _have_other_pairings(self, facts: Comparison) -> bool:
        """Whether both are crosstables, and most of the old one's players are not in the new one."""
        are_tables = self._events[facts.old].crosstable and self._events[facts.new].crosstable
        players = self._players(facts.old)
        return are_tables and 2 * len(players & self._players(facts.new)) <= len(players)

    def days_may_agree(self, facts: Comparison) -> bool:
        """Whether one has no date, or one is dated only by the month of the other."""
        old, new = self._events[facts.old], self._events[facts.new]
        is_vague = old.month_only or new.month_only
        return UNDATED in (old.end, new.end) or (is_vague and month_of(old.end) == month_of(new.end))

    def _may_have_grown(self, facts: Comparison) -> bool:
        """Whether the new event is what the old one's file would look like after more games."""
        games = self._games
        old, new = self._events[facts.old], self._events[facts.new]
        if not len(facts.added) or new.end < old.end or games.has_own_day[facts.same].all():
            return False
        is_lost = np.isin(games.player[:, facts.missing], list(self._players(facts.new))).all(axis=0)
        is_one_series = self.series[facts.old] == self.series[facts.new]
        is_named_so = old.source.file == new.source.file or (is_one_series and bool(old.title))
        is_slight = facts.size == 1 or (not facts.is_held_whole and facts.same.shape[1] <= FEW_GAMES)
        if is_lost.any() or (is_slight and not is_named_so):
            return False
        # Files that are named by their dates alone are one series, whatever they hold.
        is_telling = (
            not self.series[facts.new] and facts.is_held_whole and self._has_varied_pairings(facts.old)
        )
        if not is_telling and self._is_an_evening(facts):
            return False
        if not new.crosstable and (games.round[facts.same] == NO_ROUND).any():
            return self._is_in_place(facts) and (is_one_series or not (old.title and new.title))
        has_other_players = self._players(facts.old) != self._players(facts.new)
        is_kin = is_one_series or not (old.title or new.title) or (games.round[facts.same] != NO_ROUND).all()
        return bool(is_kin) and not (self.is_finished(facts.old) and has_other_players)

    def _is_an_evening(self, facts: Comparison) -> bool:
        """Whether the new event's series has lately had several others, with games that it lacks."""
        games = self._games
        end = self._events[facts.new].end
        results = games.result[games.rows_of[facts.new]]
        recent = (
            other
            for other in self._in_series[self.series[facts.new]]
            if end - RECENT_DAYS <= self._events[other].end < end and other != facts.old
        )
        unlike = [other for other in recent if not np.isin(games.result[games.rows_of[other]], results).all()]
        return len(unlike) > 1

    @cached_property
    def _in_series(self) -> dict[str, list[int]]:
        events: dict[str, list[int]] = {}
        for number in self._games.rows_of:
            events.setdefault(self.series[number], []).append(number)
        return events

    def _has_varied_pairings(self, event: int) -> bool:
        """Whether it has two rounds or more, of the many that its players could have had."""
        players = len(self._players(event))
        pairs = len(set(self._games.pair[self._games.rows_of[event]].tolist()))
        return VARIED_FIELD <= players <= pairs < comb(players, 2)

    def _is_paired_alike(self, facts: Comparison) -> bool:
        if len(facts.missing) or len(facts.added):
            return False
        return self._has_varied_pairings(facts.old) and not self._is_an_evening(facts)

    def _is_in_place(self, facts: Comparison) -> bool:
        """A long list holds a short one's games by chance, but not at its start or end and in their order."""
        games = self._games
        told = [games.rows_of[event] for event in facts[:2]]
        with_fixtures = [np.flatnonzero(games.event == event) for event in facts[:2]]
        for old, new in (told, with_fixtures):
            for part in (new[: len(old)], new[-len(old) :]):
                if len(part) == len(old) and 2 * (games.pair[old] == games.pair[part]).sum() > len(old):
                    return True
        return False

    def is_finished(self, event: int) -> bool:
        """Whether it is a table in which everyone has played everyone else."""
        if not self._events[event].crosstable:
            return False
        entries = int((self._games.tables.entries.event == event).sum())
        return len(set(self._games.pair[self._games.rows_of[event]].tolist())) == comb(entries, 2)

    def _may_be_redated(self, facts: Comparison) -> bool:
        """Whether they have the same games, and one has gone, or its name or date is like the other's."""
        if not facts.is_held_whole or len(facts.added) or facts.size == 1:
            return False
        old, new = self._events[facts.old], self._events[facts.new]
        if bool(old.edition) != bool(new.edition) and not self._games.has_own_day[facts.same].any():
            return True
        shorter, longer = sorted(
            (words(event.source.file.rpartition(".")[0]) for event in (old, new)), key=len
        )
        one, other = date.fromordinal(old.end), date.fromordinal(new.end)
        is_slip = sorted((one.day, one.month)) == sorted((other.day, other.month))
        return is_slip or (
            (old.source.file != new.source.file or old.edition != new.edition)
            and shorter == longer[: len(shorter)]
        )

    def _is_beyond_chance(self, facts: Comparison) -> bool:
        """Whether another event of these players would seldom have so many of the old one's games."""
        games = self._games
        if games.has_own_day[facts.same].all() and len(facts.added) > len(facts.missing):
            return False
        # A long list has several tries at each game.
        tries = (
            np.isin(games.pair[games.rows_of[facts.new]], games.pair[facts.same[0]]).sum()
            / facts.same.shape[1]
        )
        rows = games.rows_of[facts.old]
        chances = chance_of_each_again(games.player[:, rows], games.tables.games.points[:, rows])
        alike = np.log(1 - (1 - chances[np.isin(rows, facts.same[0])]) ** max(tries, 1))
        return bool(alike.sum() + log(comb(facts.size, len(alike))) < log(WORTH_A_QUESTION))
