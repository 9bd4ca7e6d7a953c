"""What FIDE's regulations need to know of each player's events. `sides` is a mask with two rows."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from batch.model.arrays import Array
from batch.model.players import PoolEvent
from batch.rules.arithmetic import half_up
from batch.rules.system import LONG_EVENT_DAYS, Played


class PlayedEvent(NamedTuple):
    start: int
    result: PoolEvent


def _entries(games: Played, side: Array, game: Array) -> Array:
    """A number for each side, the same for one player in one event, and rising with the event."""
    players = int(games.player.max(initial=0)) + 1
    entries: Array = games.event[game].astype(np.int64) * players + games.player[side, game]
    return entries


def widest_leads(games: Played, lead: Array, sides: Array) -> Array:
    """Of these sides, the one in each event where its player leads by most. Of equals, the best score."""
    side, game = np.nonzero(sides)
    widest_first = np.lexsort((-games.score[side, game], -lead[side, game]))
    _, first = np.unique(_entries(games, side, game)[widest_first], return_index=True)
    widest = widest_first[first]
    is_widest = np.zeros(sides.shape, bool)
    is_widest[side[widest], game[widest]] = True
    return is_widest


def first_days(games: Played, list_size: int, day: int) -> Array:
    """When each player's first event of the period started, or else `day`. That day's list gives K."""
    starts = np.where(games.end - games.start >= LONG_EVENT_DAYS, games.day, games.start)
    first = np.full(list_size, day, starts.dtype)
    for player in games.player:
        np.minimum.at(first, player, starts)
    return first


def events_by_player(
    games: Played, opponent: Array, sides: Array, month: int | None
) -> dict[int, list[PlayedEvent]]:
    """These sides, summed for each player and event, with the events in order."""
    side, game = np.nonzero(sides)
    _, firsts, entry = np.unique(_entries(games, side, game), return_index=True, return_inverse=True)
    played = np.bincount(entry)
    score = np.bincount(entry, games.score[side, game])
    average = half_up(np.bincount(entry, opponent[side, game]) / played)
    player = games.player[side[firsts], game[firsts]]
    start = games.start[game[firsts]]
    events = defaultdict(list)
    for row in range(len(firsts)):
        result = PoolEvent(month, int(played[row]), float(score[row]), int(average[row]))
        events[int(player[row])].append(PlayedEvent(int(start[row]), result))
    return events
