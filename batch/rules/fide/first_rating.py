"""A player's first FIDE rating (Handbook B.02, 7.1.4 and 8.2), from games pooled over periods."""

from typing import NamedTuple

import numpy as np

from batch.model.days import day_of
from batch.model.players import PoolEvent
from batch.rules.arithmetic import half_up
from batch.rules.fide.tables import score_difference

LEAST_GAMES = 5
WINDOW_MONTHS = 26
CEILING = 2200
IMAGINARY_OPPONENT = 1800
FORMULA_OF_2024_FROM = day_of("2024-03-01")

Pool = tuple[PoolEvent, ...]


class Results(NamedTuple):
    games: int
    score: float
    opponents: int  # the sum of their ratings

    @property
    def average(self) -> float:
        return self.opponents / self.games


class FirstRating(NamedTuple):
    """A first rating, and the stages that lead to it."""

    results: Results
    has_imaginary_draws: bool
    is_by_table: bool
    unrounded: float
    rounded: float
    rating: float


def is_too_old(event: PoolEvent, month: int | None) -> bool:
    """7.1.4: games are gathered over at most 26 months. What is undated stays."""
    return month is not None and event.month is not None and month - event.month >= WINDOW_MONTHS


def has_enough_games(pool: Pool) -> bool:
    """7.1.4: a first rating needs 5 games against rated opponents."""
    return results_of(pool).games >= LEAST_GAMES


def is_disregarded(event: PoolEvent, earlier: Pool) -> bool:
    """8.2.1: a first event with no points is disregarded."""
    return not earlier and event.score == 0


def results_of(pool: Pool) -> Results:
    """FIDE's published figures follow from each event's rounded average, not from the exact sum."""
    return Results(
        games=sum(event.games for event in pool),
        score=sum(event.score for event in pool),
        opponents=sum(event.average * event.games for event in pool),
    )


def with_imaginary_draws(results: Results) -> Results:
    """8.2.2: two draws against opponents rated 1800 are added."""
    return Results(results.games + 2, results.score + 1, results.opponents + 2 * IMAGINARY_OPPONENT)


def by_table(results: Results) -> float:
    """8.2.3: Ru = Ra + dp."""
    return results.average + float(score_difference(np.array(results.score), np.array(results.games)))


def by_half_points(results: Results) -> float:
    """8.2 before March 2024, for a score of 50% or more: Ra, and 20 for each half point above even."""
    return results.average + 20 * (2 * results.score - results.games)


def first_rating(pool: Pool, start: int) -> FirstRating:
    """8.2, for a last event that began on `start`. Halves go up, and since March 2024 the most is 2200."""
    results = results_of(pool)
    is_of_2024 = start >= FORMULA_OF_2024_FROM
    if is_of_2024:
        results = with_imaginary_draws(results)
    is_by_table = is_of_2024 or results.score < results.games / 2
    unrounded = by_table(results) if is_by_table else by_half_points(results)
    rounded = float(half_up(np.array(unrounded)))
    rating = min(rounded, CEILING) if is_of_2024 else rounded
    return FirstRating(results, is_of_2024, is_by_table, unrounded, rounded, rating)
