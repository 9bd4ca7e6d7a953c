"""Elo's sequential mode in plain Python numbers, for a small club, where few games can be rated at once.

A loop moves the players on. It returns what each game began with, and the terms follow from that.
"""

from array import array
from math import inf, isnan, nan
from typing import NamedTuple

import numpy as np

from batch.model.arrays import Array
from batch.model.players import RatingState
from batch.rules.k_tiers import Tier, tier_finder
from batch.rules.system import Played


class Chained(NamedTuple):
    """Both columns have two rows."""

    #: The rating that each side brought.
    before: Array
    #: As `first_tiers` gives it.
    tier: Array


def with_fixed_k(ratings: Array, k: Array, games: Played, advantage: Array, gap_cap: float) -> Array:
    """Move `ratings` on, and return those that each side brought. Every game must count for both sides."""
    now = ratings.tolist()
    own_k = k.tolist()
    before = array("d")
    columns = *games.player, games.score[0], advantage
    for white, black, score, for_white in zip(*(column.data for column in columns), strict=True):
        before.append(now[white])
        before.append(now[black])
        lead = now[white] - now[black] + for_white
        if abs(lead) > gap_cap:
            lead = gap_cap if lead > 0 else -gap_cap
        surprise = score - 1 / (1 + 10 ** (lead / -400))
        now[white] += own_k[white] * surprise
        now[black] -= own_k[black] * surprise
    ratings[:] = now
    return np.asarray(before).reshape(-1, 2).T


def _standing(players: RatingState, player: int) -> dict[str, float]:
    """One player's values, as `tier_finder` takes them."""
    names = "rating", "peak", "games", "birth_year", "guest"
    standing = {name: float(getattr(players, name)[player]) for name in names}
    if isnan(standing["games"]):
        standing["games"] = inf
    return standing


def _k_by_tier(tiers: list[Tier], other_k: float, listed_k: float) -> list[float]:
    """One player's K in each tier, and then in none. The list's own K holds over any tier."""
    return [*(float(listed_k) if listed_k > 0 else tier["k"] for tier in tiers), float(other_k)]


def with_tiers(
    players: RatingState,
    tiers: list[Tier],
    other_k: Array,
    games: Played,
    years: Array,
    advantage: Array,
    gap_cap: float,
) -> Chained:
    """Move the players on, whatever the games. `other_k` is each one's K where no tier fits.

    A guest does not move, nor anyone where a rating is missing.
    """
    who = np.flatnonzero(np.bincount(games.player.ravel()))
    standings = {player: _standing(players, player) for player in who.tolist()}
    ks = {player: _k_by_tier(tiers, other_k[player], players.k[player]) for player in standings}
    first_tier = tier_finder(tiers)
    before = array("d")
    chosen = array("i")

    def move(player: int, surprise: float, year: float) -> None:
        standing = standings[player]
        standing["age"] = year - standing["birth_year"]
        tier = first_tier(standing)
        chosen.append(tier)
        if standing["guest"] or isnan(surprise + standing["rating"]):
            return
        standing["rating"] += ks[player][tier] * surprise
        standing["games"] += 1
        if standing["rating"] > standing["peak"]:
            standing["peak"] = standing["rating"]

    columns = *games.player, *games.given, *games.score, advantage, years
    rows = zip(*(column.data for column in columns), strict=True)
    for white, black, white_given, black_given, white_score, black_score, for_white, year in rows:
        white_rating = white_given if white_given > 0 else standings[white]["rating"]
        black_rating = black_given if black_given > 0 else standings[black]["rating"]
        before.append(white_rating)
        before.append(black_rating)
        lead = white_rating - black_rating + for_white
        if abs(lead) > gap_cap:
            lead = gap_cap if lead > 0 else -gap_cap
        white_expects = 1 / (1 + 10 ** (lead / -400))
        move(white, white_score - white_expects, year)
        move(black, black_score - (1 - white_expects), year)
    for player, standing in standings.items():
        players.rating[player] = standing["rating"]
        players.peak[player] = standing["peak"]
        players.games[player] = nan if standing["games"] == inf else standing["games"]
    return Chained(np.asarray(before).reshape(-1, 2).T, np.asarray(chosen).reshape(-1, 2).T)
