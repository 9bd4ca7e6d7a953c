"""Plain Elo with K 20, one game at a time, for the tests to compare the book with."""

import math


def expected(own, opponent):
    return 1 / (1 + 10 ** ((opponent - own) / 400))


def period(ratings, *steps, adjust=None, k=20):
    """The closing ratings. A step is a list of (white, black, White's score), all rated at once."""
    ratings = dict(ratings)
    for games in steps:
        before = {name: ratings.setdefault(name, 1500) for game in games for name in game[:2]}
        for white, black, score in games:
            change = k * (score - expected(before[white], before[black]))
            ratings[white] += change
            ratings[black] -= change
    return {name: math.floor(value + (adjust or {}).get(name, 0) + 0.5) for name, value in ratings.items()}


def periods(ratings, *months):
    """Each month is one step."""
    for games in months:
        ratings = period(ratings, games)
    return ratings
