"""A page often shows its games twice, as a crosstable and as the pairings of each round."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from typing import NamedTuple

import numpy as np

from batch.model.answers import Answer, Rewrite
from batch.model.findings import count
from batch.model.names import word_key
from batch.model.results import Status
from batch.model.tables import NO_ROUND, NOBODY, Doubt, Tables
from batch.readers.asking import players_of, whether_copies, with_guess

#: With no rounds to compare, fewer games than this could have the same players and results by chance.
FEWEST_WITHOUT_ROUNDS = 6


class GameKey(NamedTuple):
    """A game, whichever player is named first. With None for its round, it is that game in any round."""

    first: str
    second: str
    points: float
    round: int | None


def game_key(first: str, second: str, points: float, number: int | None = None) -> GameKey:
    one, other = word_key(first), word_key(second)
    return GameKey(one, other, points, number) if one <= other else GameKey(other, one, 1 - points, number)


def _keys(tables: Tables, status: Status = Status.PLAYED) -> dict[int, GameKey]:
    """The games by their rows."""
    rows = np.flatnonzero((tables.games.status == status) & (tables.games.entry != NOBODY).all(axis=0))
    games = tables.games.take(rows)
    first, second = tables.entries.name[games.entry].tolist()
    keys = map(game_key, first, second, games.points[0].tolist(), games.round.tolist())
    return dict(zip(rows.tolist(), keys, strict=True))


def _in_any_round(games: Iterable[GameKey]) -> list[GameKey]:
    return [game._replace(round=None) for game in games]


def keys_in_any_round(readings: Iterable[Tables], status: Status = Status.PLAYED) -> Counter[GameKey]:
    return Counter(_in_any_round(game for tables in readings for game in _keys(tables, status).values()))


class _Known(Counter[GameKey]):
    """The games of some of a page's tables, each in its own round and in any."""

    def add(self, games: list[GameKey]) -> None:
        self.update(chain(games, _in_any_round(games)))

    def has(self, games: list[GameKey]) -> bool:
        return len(games) > 1 and all(self[game] >= times for game, times in Counter(games).items())

    def has_by_round(self, games: list[GameKey]) -> bool:
        return all(game.round != NO_ROUND for game in games) and self.has(games)

    def has_surely(self, games: list[GameKey]) -> bool:
        """Whether it has them all, and not by chance."""
        are_many = len(games) >= FEWEST_WITHOUT_ROUNDS
        return self.has_by_round(games) or (are_many and self.has(_in_any_round(games)))


def _is_crosstable(tables: Tables) -> bool:
    return any(event.crosstable for event in tables.events)


def repeated(readings: list[Tables]) -> set[int]:
    """The positions of the lists that crosstables repeat, and of the crosstables that other tables do."""
    games = {index: list(_keys(tables).values()) for index, tables in enumerate(readings)}
    crosstables = {index for index in games if _is_crosstable(readings[index])}
    lists = games.keys() - crosstables
    repeats: set[int] = set()
    for kind, other_kind in ((lists, crosstables), (crosstables, lists)):
        known = _Known()
        for index in other_kind - repeats:
            known.add(games[index])
        repeats |= {index for index in kind if known.has_surely(games[index])}
    # A crosstable by round may come again in a later state, or in another order.
    known = _Known()
    for index in sorted(crosstables, key=lambda index: (-len(games[index]), index)):
        if known.has_by_round(games[index]):
            repeats.add(index)
        else:
            known.add(games[index])
    return repeats


def overlapping(readings: list[Tables]) -> Iterator[tuple[int, Counter[GameKey]]]:
    """The tables that share most of their games, or a round, with those above them, each with those games."""
    known = _Known()
    of_kind = {True: _Known(), False: _Known()}
    for index, tables in enumerate(readings):
        games = sorted(_keys(tables).values(), key=lambda game: game.round or 0)
        shared = [game for game in games if game in known]
        parts = [list(own) for _, own in groupby(games, key=lambda game: game.round)]
        if len(shared) * 2 > len(games):
            parts.append(shared)
        if any(map(known.has_surely, parts)) or of_kind[not _is_crosstable(tables)].has(_in_any_round(games)):
            yield index, Counter(_in_any_round(games)) & known
        known.add(games)
        of_kind[_is_crosstable(tables)].add(games)


def _rows_among(keys: Counter[GameKey], tables: Tables) -> Iterator[int]:
    """The played games that are among these, each as often as it is there."""
    left = keys.copy()
    for row, game in _keys(tables).items():
        left[game._replace(round=None)] -= 1
        if left[game._replace(round=None)] >= 0:
            yield row


def shown_as_forfeits(forfeits: Counter[GameKey], tables: Tables) -> Iterator[Doubt]:
    """A grid often shows as 1 and 0 what the table of its round shows as a forfeit."""
    forfeit = Answer("forfeit", "No, it was a forfeit", Rewrite(Status.FORFEIT))
    played = Answer("played", "Yes, rate it")
    for row in _rows_among(forfeits, tables):
        white, black = players_of(tables, row)
        message = f"Another table of the page shows {white} against {black} as a forfeit. Was it played?"
        asked = with_guess("remark", tables.place(tables.games, row), message, ["forfeit"], forfeit, played)
        yield Doubt(asked, np.array([row]))


def partly_repeated(above: Counter[GameKey], tables: Tables) -> Iterator[Doubt]:
    rows = np.fromiter(_rows_among(above, tables), int)
    if len(rows):
        message = f"A table above this one has {count(len(rows), 'game')} of it too. Are they the same games?"
        yield whether_copies("repeated-row", tables.sources[0].place(), message, rows, is_likely=True)
