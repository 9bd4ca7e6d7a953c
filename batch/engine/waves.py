"""Waves: steps that share no player, and so can be rated in one call."""

from collections.abc import Iterator

import numpy as np

from batch.model.arrays import Array, groups

#: Under this many games a wave, on average, NumPy's cost for each call outweighs its speed.
NARROW = 40


def is_narrow(player: Array) -> bool:
    """There are at least as many waves as the busiest player has games."""
    games = player.shape[1]
    return bool(games and np.bincount(player.ravel()).max() * NARROW > games)


def game_waves(player: Array) -> Iterator[Array]:
    """Each wave holds the games for which both players' previous games are done."""
    games = player.shape[1]
    # Sorting player and side as one number lines up each player's games in their order.
    packed = (player.T.ravel().astype(np.int64) << 32) | np.arange(2 * games)
    packed.sort()
    side = (packed & 0xFFFFFFFF).astype(np.int32)
    packed >>= 32
    following = np.full(2 * games, games, np.int32)
    following[side[:-1]] = np.where(packed[1:] == packed[:-1], side[1:] >> 1, games)
    waiting = np.bincount(following, minlength=games + 1).astype(np.int8)
    waiting[games] = 0
    after_white, after_black = following[0::2].copy(), following[1::2].copy()
    wave = np.flatnonzero(waiting[:games] == 0)
    while len(wave):
        yield wave
        freed = np.sort(np.concatenate([after_white[wave], after_black[wave]]))
        freed = freed[: np.searchsorted(freed, games)]
        np.subtract.at(waiting, freed, np.int8(1))
        freed = freed[waiting[freed] == 0]
        wave = freed[np.diff(freed, prepend=-1) > 0].astype(np.int64)


def event_waves(player: Array, event: Array, size: int) -> Iterator[Array]:
    """Each event goes in the wave after the last one that any of its players is in."""
    reached, wave = np.zeros(size, np.int64), np.zeros(len(event), np.int64)
    for games in groups(event).values():
        who = player[:, games]
        reached[who] = wave[games] = reached[who].max() + 1
    yield from groups(wave).values()
