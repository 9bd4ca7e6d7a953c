"""The rating step alone, beside the elote and glicko2 packages. Each pair must agree before it is timed."""

import time
from collections.abc import Callable

import elote
import glicko2
import numpy as np

from batch.engine.modes import rate_games
from batch.model.arrays import Array
from batch.model.days import UNDATED
from batch.model.players import RatingState
from batch.rules.load import load_rules
from batch.rules.system import Played

Inputs = tuple[Array, Array, Array]  # ratings, the two players of each game, and White's scores
RD = 80.0


def _inputs(games: int) -> Inputs:
    rng, size = np.random.default_rng(0), games // 10
    white = rng.integers(size, size=games)
    player = np.stack([white, (white + rng.integers(1, size, games)) % size])
    return rng.integers(1400, 2400, size).astype(float), player, rng.integers(3, size=games) / 2


def _ours(rules: str, mode: str, inputs: Inputs) -> Callable[[], Array]:
    ratings, player, score = inputs
    players, days = RatingState.unrated(len(ratings)), np.full(len(score), UNDATED)
    players.rating[:], players.rd[:] = ratings, RD
    scores, given = np.stack([score, 1 - score]), np.full(player.shape, np.nan)
    games = Played(player, scores, given, score >= 0, np.zeros(len(score), int), days, days, days)
    chosen = load_rules(rules, mode)
    return lambda: ratings + rate_games(chosen, players, games, ratings > 0, UNDATED).change


def _elote(inputs: Inputs) -> Callable[[], Array]:
    ratings, (whites, blacks), scores = (column.tolist() for column in inputs)

    def rate() -> Array:
        people = [elote.EloCompetitor(rating, k_factor=20) for rating in ratings]
        for white, black, score in zip(whites, blacks, scores, strict=True):
            if score == 0.5:
                people[white].tied(people[black])
            else:
                people[white if score else black].beat(people[black if score else white])
        return np.array([each.rating for each in people])

    return rate


def _glicko2(inputs: Inputs) -> Callable[[], Array]:
    ratings, (whites, blacks), scores = (column.tolist() for column in inputs)

    def rate() -> Array:
        met: list[list[tuple[float, float, float]]] = [[] for _ in ratings]
        for white, black, score in zip(whites, blacks, scores, strict=True):
            met[white].append((ratings[black], RD, score))
            met[black].append((ratings[white], RD, 1 - score))
        people = [glicko2.Player(rating, RD) for rating in ratings]
        for person, games in zip(people, met, strict=True):
            if games:
                person.update_player(*zip(*games, strict=True))
        return np.array([each.rating for each in people])

    return rate


def _timed(work: Callable[[], Array]) -> tuple[float, Array]:
    began = time.perf_counter()
    ratings = work()
    return time.perf_counter() - began, ratings


def race(peer: str, games: int) -> tuple[float, float]:
    """Our best seconds of three, and theirs."""
    inputs = _inputs(games)
    ours = _ours("elo", "sequential", inputs) if peer == "elote" else _ours("glicko2", "simultaneous", inputs)
    theirs = _elote(inputs) if peer == "elote" else _glicko2(inputs)
    turns = [(_timed(ours), _timed(theirs)) for _ in range(3)]
    gap = np.abs(turns[0][0][1] - turns[0][1][1]).max()
    # The glicko2 package solves for the volatility with the rating where the paper has the deviation.
    if gap > (1e-6 if peer == "elote" else 2):
        raise SystemExit(f"elobatch and {peer} disagree by up to {gap:g} points")
    return min(turn[0][0] for turn in turns), min(turn[1][0] for turn in turns)
