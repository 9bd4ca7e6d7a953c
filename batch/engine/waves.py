"""Waves: steps that share no player, and so can be rated in one call."""

from collections.abc import Iterator

import numpy as np

from batch.model.arrays import Array, groups

#: Under this many games a wave, on average, NumPy's cost for each call outweighs its speed.
NARROW = 40


def is_narrow(player: Array) -> bool:
    """Whether waves would be too small. There are at least as many as the busiest player has games."""
    games: int = player.shape[1]
    return games > 0 and int(np.bincount(player.ravel()).max()) * NARROW > games


def _next_games(player: Array) -> Array:
    """For each side, its player's next game, or the number of games if there is none. It has two rows."""
    games = player.shape[1]
    # Sorting player and side as one number lines up each player's games in their order. It is several
    # times as fast as a stable argsort.
    packed = (player.T.ravel().astype(np.int64) << 32) | np.arange(2 * games)
    packed.sort()
    side = (packed & 0xFFFFFFFF).astype(np.int32)
    sorted_player = packed >> 32
    following = np.full(2 * games, games, np.int32)
    following[side[:-1]] = np.where(sorted_player[1:] == sorted_player[:-1], side[1:] // 2, games)
    return following.reshape(games, 2).T.copy()


def game_waves(player: Array) -> Iterator[Array]:
    """Each wave holds the games for which both players' previous games are done."""
    games = player.shape[1]
    following = _next_games(player)
    after_white, after_black = following
    waiting_for = np.bincount(following.ravel(), minlength=games)[:games].astype(np.int8)
    wave = np.flatnonzero(waiting_for == 0)
    while len(wave):
        yield wave
        next_games = np.sort(np.concatenate([after_white[wave], after_black[wave]]))
        next_games = next_games[next_games < games]
        np.subtract.at(waiting_for, next_games, np.int8(1))
        ready = next_games[waiting_for[next_games] == 0]
        is_distinct = np.diff(ready, prepend=-1) > 0  # both its players may have just become free
        wave = ready[is_distinct].astype(np.int64)


def event_waves(player: Array, event: Array, list_size: int) -> Iterator[Array]:
    """Each event goes in the wave after the last one that any of its players is in."""
    players_last_wave = np.zeros(list_size, np.int64)
    wave_of_game = np.zeros(len(event), np.int64)
    for games in groups(event).values():
        who = player[:, games]
        wave = players_last_wave[who].max() + 1
        players_last_wave[who] = wave
        wave_of_game[games] = wave
    yield from groups(wave_of_game).values()
