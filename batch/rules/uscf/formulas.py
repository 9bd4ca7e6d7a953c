"""The formulas of Glickman and Doan's "The US Chess Rating System", a function to each.

R0 is the rating before the section, N the games behind it, and m the games played in the section.
A rule applies to the events that end on or after its date: `end` is an event's last day.
"""

import numpy as np

from batch.model.arrays import Array
from batch.model.days import day_of
from batch.model.players import MIXED
from batch.rules.arithmetic import half_up

LOWEST = 100
SPECIAL_CAP = 2700
SPECIAL_GAMES = 8
PROVISIONAL_GAMES = 25
FORMULAS_OF_2013_FROM = day_of("2013-05-18")
DECIMALS_KEPT_FROM = day_of("2014-09-18")

FIRST_BONUS_THRESHOLD = 10
BONUS_THRESHOLD_FROM = {
    day_of("2008-06-01"): 6,
    day_of("2012-08-04"): 8,
    day_of("2014-03-20"): 10,
    day_of("2015-06-01"): 12,
    day_of("2017-05-01"): 14,
    day_of("2023-02-01"): 12,
    day_of("2025-01-01"): 10,
}

# The search for the special formula's zero. Its reach is more than any change, and so many halvings of
# it leave an error far below the decimals that are trusted.
_REACH = 8192
_HALVINGS = 48
_NEARLY_ZERO = 1e-12
_TRUSTED_DECIMALS = 8


def rating_by_age(days_old: Array) -> Array:
    """Step 1: 50 for each year of age, up to 26. An age under 3 counts as unknown, and gives NaN."""
    age = days_old / 365.25
    return np.where(age >= 3, 50 * np.minimum(age, 26), np.nan)


def is_rating_by_age(rating: Array) -> Array:
    """Whether a rating is 50 times an age in whole days, as far as its six stored decimals can tell.

    A whole number is taken for none, since ordinary ratings such as 1600 would pass the test.
    """
    days_old = rating / 50 * 365.25
    is_by_age: Array = (np.abs(days_old - np.round(days_old)) < 1e-5) & (rating % 1 != 0)
    return is_by_age


def rating_without_age(is_adult: bool) -> int:
    """Step 1: with no birth date, 1300 for a known adult, else 750."""
    return 1300 if is_adult else 750


def effective_games(rating: Array, games: Array, end: Array) -> Array:
    """Step 2: N' = min(N, N*). Where N is unknown, N*."""
    since_2013 = np.where(rating <= 2355, 50 / np.sqrt(0.662 + 0.00000739 * (2569 - rating) ** 2), 50)
    earlier = np.where(rating <= 2200, 50 / np.sqrt(1 + (2200 - rating) ** 2 / 100000), 50)
    effective: Array = np.fmin(games, np.where(end >= FORMULAS_OF_2013_FROM, since_2013, earlier))
    return effective


def uses_special_formula(games: Array, history: Array) -> Array:
    """The special formula serves if N is 8 or less, or if all earlier games were wins, or all losses."""
    is_special: Array = (games <= SPECIAL_GAMES) | (history != MIXED)
    return is_special


def special_expected(lead: Array) -> Array:
    """The special formula's PWe = 0.5 + (R - Ri) / 800, held between 0 and 1."""
    expected: Array = np.clip(0.5 + lead / 800, 0, 1)
    return expected


def prior_lead(history: Array) -> Array:
    """R0 - R0'. R0' is 400 lower after only wins (history 1), and 400 higher after only losses (-1)."""
    return 400.0 * history


def special_change(player: Array, lead: Array, score: Array, effective: Array, history: Array) -> Array:
    """The change to the zero of f(R) = N' PWe(R, R0') + sum of PWe(R, Ri) - S' that is nearest to R0.

    `player` and `lead` have one value a game, the rest one a player. As f never falls, halving finds it.
    """
    prior_score = (1 + history) / 2  # each earlier game counts as a win, a draw or a loss

    def f(change: Array) -> Array:
        expected = np.bincount(player, special_expected(lead + change[player]), len(score))
        prior_expected = special_expected(change + prior_lead(history))
        surplus: Array = expected - score + effective * (prior_expected - prior_score)
        return surplus

    near = np.zeros(len(score))
    surplus = f(near)
    direction = np.where(np.abs(surplus) < _NEARLY_ZERO, 0, -np.sign(surplus))
    far = direction * _REACH
    for _ in range(_HALVINGS):
        middle = (near + far) / 2
        falls_short = f(middle) * direction < -_NEARLY_ZERO
        near = np.where(falls_short, middle, near)
        far = np.where(falls_short, far, middle)
    return np.round(far, _TRUSTED_DECIMALS)


def k_numerator(rating: Array, end: Array, dual_rated: bool) -> Array:
    """800. When dual-rated, 800 (6.5 - 0.0025 R0) for R0 between 2200 and 2500, and 200 from there up."""
    share = np.clip(6.5 - 0.0025 * rating, 0.25, 1)
    return 800 * np.where(dual_rated & (end >= FORMULAS_OF_2013_FROM), share, 1)


def standard_k(numerator: Array, effective: Array, played: Array) -> Array:
    """K = 800 / (N' + m)."""
    k: Array = numerator / (effective + played)
    return k


def standard_change(k: Array, score: Array, expected: Array) -> Array:
    """K (S - E). E is from the logistic curve, with no limit on the gap."""
    change: Array = k * (score - expected)
    return change


def may_earn_bonus(played: Array, most_meetings: Array) -> Array:
    """A bonus needs 3 games, with no opponent met more than twice. In exactly 3, none may be met twice."""
    allowed: Array = (played >= 3) & (most_meetings <= np.where(played == 3, 1, 2))
    return allowed


def bonus_threshold(end: Array) -> Array:
    """B, as it stood on that day."""
    era = np.searchsorted(list(BONUS_THRESHOLD_FROM), end, side="right")
    return np.array([FIRST_BONUS_THRESHOLD, *BONUS_THRESHOLD_FROM.values()]).take(era)


def bonus_games(played: Array) -> Array:
    """max(m, 4)."""
    games: Array = np.maximum(played, 4)
    return games


def bonus(change: Array, threshold: Array, played: Array) -> Array:
    """max(0, change - B sqrt(max(m, 4)))."""
    points: Array = np.maximum(change - threshold * np.sqrt(bonus_games(played)), 0)
    return points


def absolute_floor(wins: Array, draws: Array, events: Array) -> Array:
    """min(150, 100 + 4 wins + 2 draws + events of 3 games or more)."""
    floor: Array = np.minimum(LOWEST + 4 * wins + 2 * draws + events, 150)
    return floor


def counts_as_event(played: Array) -> Array:
    """An event raises the absolute floor if it has 3 rated games."""
    return played >= 3


def earned_floor(peak: Array) -> Array:
    """The rounded peak less 200, down to the hundred. Under 1200 there is none, and it is at most 2100."""
    floor = np.minimum((half_up(peak) - 200) // 100 * 100, 2100)
    return np.where(floor >= 1200, floor, np.nan)


def is_provisional(games: Array) -> Array:
    """A rating is established once N is over 25. So is one whose N is unknown."""
    return games <= PROVISIONAL_GAMES


def rounded_as_before_2014(old: Array, new: Array) -> Array:
    """Until decimals were kept, gains were rounded up and losses down."""
    new = np.round(new, _TRUSTED_DECIMALS)
    return np.where(new > np.round(old, _TRUSTED_DECIMALS), np.ceil(new), np.floor(new))
