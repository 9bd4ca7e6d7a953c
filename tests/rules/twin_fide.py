"""FIDE's regulations in exact fractions, one player at a time: the slow twin of batch/rules/fide*.py."""

import math
from datetime import date
from fractions import Fraction

from tests.rules.periods import sides, steps

# fmt: off
#: Handbook B.02, 8.1.2: the gap at which each band begins, and the higher-rated player's hundredths.
BANDS = {
    0: 50, 4: 51, 11: 52, 18: 53, 26: 54, 33: 55, 40: 56, 47: 57, 54: 58, 62: 59,
    69: 60, 77: 61, 84: 62, 92: 63, 99: 64, 107: 65, 114: 66, 122: 67, 130: 68, 138: 69,
    146: 70, 154: 71, 163: 72, 171: 73, 180: 74, 189: 75, 198: 76, 207: 77, 216: 78, 226: 79,
    236: 80, 246: 81, 257: 82, 268: 83, 279: 84, 291: 85, 303: 86, 316: 87, 329: 88, 345: 89,
    358: 90, 375: 91, 392: 92, 412: 93, 433: 94, 457: 95, 485: 96, 518: 97, 560: 98, 620: 99,
    736: 100,
}
#: 8.1.1: dp for 0%, 1% ... 100%.
DP = [
    -800, -677, -589, -538, -501, -470, -444, -422, -401, -383, -366, -351, -336, -322, -309,
    -296, -284, -273, -262, -251, -240, -230, -220, -211, -202, -193, -184, -175, -166, -158,
    -149, -141, -133, -125, -117, -110, -102, -95, -87, -80, -72, -65, -57, -50, -43,
    -36, -29, -21, -14, -7, 0, 7, 14, 21, 29, 36, 43, 50, 57, 65,
    72, 80, 87, 95, 102, 110, 117, 125, 133, 141, 149, 158, 166, 175, 184,
    193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351,
    366, 383, 401, 422, 444, 470, 501, 538, 589, 677, 800,
]
# fmt: on


def nearest(value):
    return math.floor(value + Fraction(1, 2))


def expected(gap):
    higher = BANDS[max(first for first in BANDS if first <= abs(gap))]
    return Fraction(higher if gap >= 0 else 100 - higher, 100)


def is_junior(born, day):
    if day.year >= 2022:
        return day.year <= born.year + 18
    return day < born.replace(year=born.year + 18)


def k_of(player, day, fast):
    peak = max(player["rating"], player.get("peak") or 0)
    is_19 = "born" in player and day.year == player["born"].year + 19
    if player.get("k") and not (player["k"] == 40 and is_19 and (player.get("games") or 0) >= 30):
        return player["k"]
    if fast and day < date(2022, 10, 1):
        return 20
    if peak >= 2400:
        return 10
    if "born" in player and is_junior(player["born"], day) and peak < 2300:
        return 40
    return 40 if player.get("games") is not None and player["games"] < 30 else 20


def limits(rating, met, fast):
    """The widest gap allowed in each of a player's games. `met` is (opponent's rating, score, game)."""
    for at, (_, _, game) in enumerate(met):
        if game.start < date(2009, 7, 1):
            yield 350
        elif not fast and date(2022, 1, 1) <= game.start < date(2024, 3, 1):
            weakest, widest = min((each[0], n) for n, each in enumerate(met) if each[2].event == game.event)
            yield 400 if widest == at and weakest < rating else math.inf
        elif not fast and game.start >= date(2025, 10, 1) and rating >= 2650:
            yield math.inf
        else:
            yield 400


def first_rating(met):
    events = [[each for each in met if each[2] in step] for step in steps([m[2] for m in met], "per-event")]
    while events and not any(score for _, score, _ in events[0]):
        del events[0]
    games = sum(map(len, events))
    if games < 5:
        return None
    points = Fraction(sum(score for event in events for _, score, _ in event))
    total = sum(nearest(Fraction(sum(m[0] for m in event), len(event))) * len(event) for event in events)
    if events[-1][0][2].start >= date(2024, 3, 1):
        dp = DP[nearest(100 * (points + 1) / (games + 2))]
        return min(2200, nearest(Fraction(total + 3600, games + 2) + dp))
    above = 2 * points - games
    return nearest(Fraction(total, games) + (20 * above if above >= 0 else DP[nearest(100 * points / games)]))


def is_rated(own, other, game, fast):
    if other is None:
        return False
    if own is None or not fast or game.start < date(2024, 12, 1):
        return True
    return abs(own - other) < 600 or max(own, other) <= 2600


def rate(people, games, fast=False):
    """Each player's rating on the next list, or None."""
    lowest = 1400 if max(game.end for game in games) >= date(2024, 3, 1) else 1000
    ratings = []
    for at, player in enumerate(people):
        rating = player.get("rating")
        every = [(people[other].get("rating"), s, game) for own, other, s, game in sides(games) if own == at]
        met = [each for each in every if is_rated(rating, each[0], each[2], fast)]
        if rating is None:
            rating = first_rating(met)
        elif met:
            k = min(k_of(player, every[0][2].start, fast), 700 // len(met))
            change = k * sum(
                Fraction(score) - expected(max(-limit, min(limit, rating - other)))
                for (other, score, _), limit in zip(met, limits(rating, met, fast), strict=True)
            )
            rating += nearest(change) if change > 0 else -nearest(-change)
        ratings.append(None if met and rating is not None and rating < lowest else rating)
    return ratings
