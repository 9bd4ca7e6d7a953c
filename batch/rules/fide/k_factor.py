"""FIDE's K (Handbook B.02, 8.3.3): derived from a player's history."""

from enum import IntEnum

import numpy as np

from batch.model.arrays import Array
from batch.model.days import as_dates, day_of, months_of, years_of
from batch.model.players import RatingState

MASTER_RATING = 2400
JUNIOR_RATING = 2300
JUNIOR_AGE = 18
NEW_GAMES = 30
MOST_K_TIMES_GAMES = 700
#: K was 30, 15 and 10 before this, which is not applied.
PRESENT_TIERS_FROM = day_of("2014-07-01")
JUNIOR_TO_YEAR_END_FROM = day_of("2022-01-01")
FAST_TIERS_FROM = day_of("2022-10-01")


class Tier(IntEnum):
    """The reasons for a K."""

    EARLY_FAST_CHESS = 0
    MASTER = 1
    JUNIOR = 2
    NEW = 3
    OTHER = 4


K_OF_TIER = {Tier.EARLY_FAST_CHESS: 20, Tier.MASTER: 10, Tier.JUNIOR: 40, Tier.NEW: 40, Tier.OTHER: 20}


def tier_of(players: RatingState, peak: Array, day: Array, standard: bool) -> Array:
    """8.3.3: the first tier that fits. The text gives no order, and this one fits FIDE's lists."""
    never_reached_2300 = ~(peak >= JUNIOR_RATING)  # also with no peak at all, which is NaN
    fits = {
        Tier.EARLY_FAST_CHESS: (day < FAST_TIERS_FROM) & (not standard),
        Tier.MASTER: peak >= MASTER_RATING,
        Tier.JUNIOR: is_young(players, day) & never_reached_2300,
        Tier.NEW: players.games < NEW_GAMES,
    }
    return np.select(list(fits.values()), list(fits), Tier.OTHER)


def k_of(tier: Array) -> Array:
    return np.array([K_OF_TIER[member] for member in Tier], float).take(tier)


def is_young(players: RatingState, day: Array) -> Array:
    """8.3.3: until the end of the year of the 18th birthday. Before 2022, until the birthday itself."""
    young: Array = years_of(day) - players.birth_year <= JUNIOR_AGE
    by_birthday = young & (day < JUNIOR_TO_YEAR_END_FROM) & ~np.isnan(players.birth_day)
    born = players.birth_day[by_birthday].astype(np.int64)
    days = np.broadcast_to(day, young.shape)[by_birthday]
    young[by_birthday] = _whole_months(born, days) < 12 * JUNIOR_AGE
    return young


def _whole_months(first: Array, last: Array) -> Array:
    months = months_of(last) - months_of(first)
    return np.where(_days_into_month(last) < _days_into_month(first), months - 1, months)


def _days_into_month(days: Array) -> Array:
    dates = as_dates(days)
    elapsed: Array = dates - dates.astype("datetime64[M]")
    return elapsed


def capped_k(k: Array, games: Array) -> Array:
    """8.3.3: if K times the period's games is over 700, K is the largest whole number that is not."""
    return np.where(k * games > MOST_K_TIMES_GAMES, MOST_K_TIMES_GAMES // np.maximum(games, 1), k)
