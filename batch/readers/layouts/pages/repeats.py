"""A page often shows its games twice, as a crosstable and as the pairings of each round."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from batch.model.names import word_key
from batch.model.results import Status
from batch.model.tables import NO_ROUND, NOBODY, Tables

#: With no rounds to compare, fewer games than this could have the same players and results by chance.
FEWEST_WITHOUT_ROUNDS = 6


class GameKey(NamedTuple):
    """A played game, whichever player is named first."""

    first: str
    second: str
    points: float
    round: int = NO_ROUND


def game_key(first: str, second: str, points: float, number: int = NO_ROUND) -> GameKey:
    keys = word_key(first), word_key(second)
    if keys[0] <= keys[1]:
        return GameKey(keys[0], keys[1], points, number)
    return GameKey(keys[1], keys[0], 1 - points, number)


def game_keys(tables: Tables, status: Status = Status.PLAYED) -> Counter[GameKey]:
    games = tables.games.take((tables.games.status == status) & (tables.games.entry != NOBODY).all(axis=0))
    first, second = tables.entries.name[games.entry].tolist()
    return Counter(map(game_key, first, second, games.points[0].tolist(), games.round.tolist()))


def without_rounds(games: Counter[GameKey]) -> Counter[GameKey]:
    return Counter(game._replace(round=NO_ROUND) for game in games.elements())


def keys_in_any_round(readings: Iterable[Tables], status: Status = Status.PLAYED) -> Counter[GameKey]:
    """The games of all these tables, without their rounds."""
    each = (without_rounds(game_keys(tables, status)) for tables in readings)
    return Counter(game for games in each for game in games.elements())


class _Known:
    """The games of some of a page's tables."""

    def __init__(self, of_tables: Iterable[Counter[GameKey]] = ()) -> None:
        self.games: Counter[GameKey] = Counter()
        self.in_any_round: Counter[GameKey] = Counter()
        for games in of_tables:
            self.add(games)

    def add(self, games: Counter[GameKey]) -> None:
        self.games.update(games)
        self.in_any_round.update(without_rounds(games))

    def has_all_by_round(self, games: Counter[GameKey]) -> bool:
        is_by_round = games.total() > 1 and all(game.round != NO_ROUND for game in games)
        return is_by_round and all(self.games[game] >= times for game, times in games.items())

    def has_all(self, games: Counter[GameKey]) -> bool:
        """Whether all these games are known, and not by chance."""
        if self.has_all_by_round(games):
            return True
        return games.total() >= FEWEST_WITHOUT_ROUNDS and self.has_all_in_any_round(games)

    def has_all_in_any_round(self, games: Counter[GameKey]) -> bool:
        return all(self.in_any_round[game] >= times for game, times in without_rounds(games).items())

    def has_many(self, games: Counter[GameKey]) -> bool:
        """Whether most of these games are known, or all those of one round."""
        rounds: defaultdict[int, Counter[GameKey]] = defaultdict(Counter)
        for game, times in games.items():
            rounds[game.round][game] = times
        known = Counter({game: times for game, times in games.items() if game in self.games})
        is_most = known.total() * 2 > games.total()
        return (is_most and self.has_all(known)) or any(map(self.has_all, rounds.values()))


def _is_crosstable(tables: Tables) -> bool:
    return any(event.crosstable for event in tables.events)


def _earlier_states(readings: list[Tables], games: list[Counter[GameKey]]) -> set[int]:
    """The crosstables by round that a later state, or another order of the same players, has whole."""
    by_round = [
        index
        for index, tables in enumerate(readings)
        if any(event.crosstable and not event.grid for event in tables.events)
    ]
    known = _Known()
    earlier = set()
    for index in sorted(by_round, key=lambda index: -games[index].total()):
        if known.has_all_by_round(games[index]):
            earlier.add(index)
        else:
            known.add(games[index])
    return earlier


def overlapping(readings: list[Tables]) -> Iterator[tuple[int, Counter[GameKey]]]:
    """The positions of the tables that share many games with those above them, each with those games."""
    known = _Known()
    by_kind = {True: _Known(), False: _Known()}
    for index, tables in enumerate(readings):
        games = game_keys(tables)
        other_kind = by_kind[not _is_crosstable(tables)]
        if known.has_many(games) or (games.total() > 1 and other_kind.has_all_in_any_round(games)):
            yield index, without_rounds(games) & known.in_any_round
        known.add(games)
        by_kind[_is_crosstable(tables)].add(games)


def repeated(readings: list[Tables]) -> set[int]:
    """The positions of the lists that a crosstable repeats, and of the crosstables that other tables do."""
    games = list(map(game_keys, readings))
    crosstables = {index for index, tables in enumerate(readings) if _is_crosstable(tables)}
    lists = set(range(len(readings))) - crosstables
    in_crosstables = _Known(games[index] for index in crosstables)
    repeated_lists = {index for index in lists if in_crosstables.has_all(games[index])}
    in_lists = _Known(games[index] for index in lists - repeated_lists)
    repeated_crosstables = {index for index in crosstables if in_lists.has_all(games[index])}
    return repeated_lists | repeated_crosstables | _earlier_states(readings, games)
