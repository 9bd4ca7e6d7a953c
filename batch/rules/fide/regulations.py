"""FIDE's Rating Regulations (Handbook B.02) and its Rapid and Blitz Regulations, a function to a clause.

K is in k_factor.py, the first rating in first_rating.py, and the tables in tables.py.
By 0.1 a rule applies to the events that start on or after its date: `start` is an event's first day.
"""

import numpy as np

from batch.model.arrays import Array
from batch.model.days import day_of
from batch.rules.arithmetic import half_up
from batch.rules.fide.tables import expected_hundredths

LIMIT_400_FROM = day_of("2009-07-01")
ONCE_AN_EVENT_FROM = day_of("2022-01-01")
ONCE_AN_EVENT_UNTIL = day_of("2024-03-01")
LOWEST_1400_FROM = day_of("2024-03-01")
GAP_600_NOT_RATED_FROM = day_of("2024-12-01")
NO_LIMIT_AT_2650_FROM = day_of("2025-10-01")


def lowest_rating(day: Array | int) -> Array:
    """7.2.1: a player whose rating drops below 1400 becomes unrated. Before March 2024 it was 1000."""
    return np.where(day >= LOWEST_1400_FROM, 1400, 1000)


def lifted_in_2024(rating: Array) -> Array:
    """Once, in March 2024, a rating under 2000 gained two fifths of what it lacked of that."""
    return np.where((rating >= 1000) & (rating < 2000), half_up(rating + 0.4 * (2000 - rating)), rating)


def plays_at_standard_rating(is_unrated: Array, standard_rating: Array, day: Array) -> Array:
    """Rapid and Blitz, 7.2.1: an unrated player who has a standard rating plays as rated, at that rating."""
    stands_in: Array = is_unrated & (standard_rating >= lowest_rating(day))
    return stands_in


def is_too_wide_to_rate(rating: Array, opponent: Array, start: Array) -> Array:
    """Rapid and Blitz, from December 2024: not rated if the gap is 600 or more, and a player is over 2600."""
    is_too_wide: Array = (np.abs(rating - opponent) >= 600) & (np.fmax(rating, opponent) > 2600)
    return is_too_wide & np.greater_equal(start, GAP_600_NOT_RATED_FROM)


def as_opponents_see(rating: Array, was_unrated: Array) -> Array:
    """8.2.4: a player who was unrated at the event is so for the opponents, though rated by now."""
    return np.where(was_unrated, np.nan, rating)


def usual_gap_limit(start: Array) -> Array:
    """8.3.1: a gap of more than 400 points counts as 400. Before July 2009 the limit was 350."""
    return np.where(start >= LIMIT_400_FROM, 400.0, 350.0)


def is_limit_once_an_event(start: Array) -> Array:
    """8.3.1, from January 2022 to February 2024: the limit served only the favourite, once in an event."""
    return (start >= ONCE_AN_EVENT_FROM) & (start < ONCE_AN_EVENT_UNTIL)


def gap_limit(rating: Array, start: Array, is_widest_lead: Array, standard: bool) -> Array:
    """8.3.1: the widest gap that a player's expected score may use. Rapid and blitz have no exceptions."""
    limit = np.broadcast_to(usual_gap_limit(start), rating.shape)
    if not standard:
        return limit
    # Once an event: in the game where the player leads by the most.
    limit = np.where(is_limit_once_an_event(start) & ~is_widest_lead, np.inf, limit)
    # A player rated 2650 or more uses the true gap. The opponent's limit stays.
    return np.where((start >= NO_LIMIT_AT_2650_FROM) & (rating >= 2650), np.inf, limit)


def rating_gap(rating: Array, opponent: Array) -> Array:
    """8.3.1: the player's rating less the opponent's, both as whole numbers."""
    gap: Array = half_up(rating) - half_up(opponent)
    return gap


def expected_score(gap: Array, limit: Array) -> Array:
    """8.3.2: the score that table 8.1.2 gives for the limited gap, in hundredths."""
    limited = np.clip(np.nan_to_num(gap), -limit, limit)
    return np.where(np.isnan(gap), np.nan, expected_hundredths(limited))


def game_change(k: Array, score: Array, expected: Array) -> Array:
    """8.3.2: K x (score - expected score). `expected` and the change are in hundredths."""
    change: Array = k * (100 * score - expected)
    return change


def rounded_change(change: Array) -> Array:
    """8.3.4: the period's change is rounded once, to a whole number, with halves away from zero."""
    rounded: Array = np.sign(change) * half_up(np.abs(change))
    return rounded
