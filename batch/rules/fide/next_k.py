"""The K that the next list shows. This is no clause of FIDE's: it is what 8.3.3 implies for a listed K.

- A player who has reached 2400 gets 10.
- A player who had no K gets their tier's.
- A 40 gives way to the tier's K, unless it may rest on an age or a game count that the list does not have.
- Any other listed K stays.
"""

import numpy as np

from batch.model.arrays import Array
from batch.model.days import UNDATED, month_of, month_start, years_of
from batch.model.players import RatingState
from batch.rules.fide.k_factor import JUNIOR_AGE, JUNIOR_RATING, NEW_GAMES, Tier, is_young, k_of, tier_of


def next_k(
    players: RatingState, opening: Array, played: Array, entered: Array, day: int, standard: bool
) -> Array:
    """`players` are as the period that ends on `day` leaves them, and `opening` are their old ratings."""
    next_list = day if day == UNDATED else month_start(month_of(day) + 1)
    peak = np.fmax(players.peak, players.rating)
    tier = tier_of(players, peak, np.array(next_list), standard)

    forty_may_end = (players.k == 40) & ~_may_have_unseen_reason(players, peak, opening, played, day)
    had_no_k = np.isnan(players.k) & entered
    k = np.where((tier == Tier.MASTER) | forty_may_end | had_no_k, k_of(tier), players.k)
    is_not_rated_here = np.isnan(players.rating) | players.guest
    return np.where(is_not_rated_here & entered, np.nan, k)


def has_aged_out(players: RatingState, day: Array) -> Array:
    """Whether a listed 40 is that of last year's junior, from a list that was made before the year turned."""
    is_first_adult_year = years_of(day) - players.birth_year == JUNIOR_AGE + 1
    aged_out: Array = (players.k == 40) & is_first_adult_year & (players.games >= NEW_GAMES)
    return aged_out


def _may_have_unseen_reason(
    players: RatingState, peak: Array, opening: Array, played: Array, day: int
) -> Array:
    """Whether a K of 40 may rest on an age or a game count that the list lacks."""
    month_before = day if day == UNDATED else month_start(month_of(day)) - 1
    has_no_age = np.isnan(players.birth_year) | (day == UNDATED)
    has_reached_2300 = peak >= JUNIOR_RATING
    was_young = is_young(players, np.array(month_before)) | (has_no_age & has_reached_2300)
    was_junior = was_young & (opening < JUNIOR_RATING)
    was_new = players.games - played < NEW_GAMES
    may_be_junior = has_no_age & ~has_reached_2300 & ~was_new
    may_be_new = np.isnan(players.games) & (played < NEW_GAMES) & ~was_junior
    unseen: Array = may_be_junior | may_be_new
    return unseen
