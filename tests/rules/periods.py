"""Periods for the rule tests, as plain values: a player is a dict of list columns, and a game is a Game."""

import math
import random
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
from hypothesis import strategies as st

from batch.engine.modes import rate_games
from batch.model.players import RatingState
from batch.rules.load import load_rules
from batch.rules.system import Played

TODAY = date(2026, 3, 14)
MODES = ("simultaneous", "sequential", "per-event")
SEEDS = st.integers(0, 2**32)
_HISTORY = {"wins": 1, "losses": -1}


class Game(NamedTuple):
    white: int
    black: int
    score: float
    event: int = 0
    start: date = TODAY
    end: date = TODAY
    coloured: bool = True
    given: tuple[float, float] = (math.nan, math.nan)
    black_score: float | None = None  # where it is not the rest of the point


def _black_score(game):
    return 1 - game.score if game.black_score is None else game.black_score


def _period(people, games, day):
    """Everyone is entered. The period ends on `day`, or with its last event."""
    players = RatingState.unrated(len(people))
    for at, person in enumerate(people):
        for name, value in person.items():
            if name == "born":
                players.birth_year[at], players.birth_day[at] = value.year, value.toordinal()
            elif value is not None:
                getattr(players, name)[at] = _HISTORY[value] if name == "history" else value
    ends = np.array([game.end.toordinal() for game in games], int)
    played = Played(
        np.array([[game.white for game in games], [game.black for game in games]], int),
        np.array([[game.score for game in games], [_black_score(game) for game in games]], float),
        np.array([game.given for game in games], float).reshape(-1, 2).T,
        np.array([game.coloured for game in games], bool),
        np.array([game.event for game in games], int),
        np.array([game.start.toordinal() for game in games], int),
        ends,
        ends,
    )
    day = day or max((game.end for game in games), default=TODAY)
    return players, played, np.ones(len(people), bool), day.toordinal()


def opened(rules, people, games):
    """The system before its first step."""
    return rules.system(rules, *_period(people, games, None))


def rate(rules, people, games, day=None):
    rules = load_rules(rules) if isinstance(rules, str) else rules
    return rate_games(rules, *_period(people, games, day))


def against(rules, person, results, start=TODAY, end=None, guests=False):
    """Player 0 meets a new opponent in each of `results`, which are (rating, score).

    Guests' ratings stay fixed, also between US Chess's passes.
    """
    start, end = (date.fromisoformat(str(day)) for day in (start, end or start))
    person = person if isinstance(person, dict) else {"rating": person}
    people = [person, *({"rating": rating, "guest": guests} for rating, _ in results)]
    games = [Game(0, at, score, 0, start, end) for at, (_, score) in enumerate(results, 1)]
    return rate(rules, people, games)


def after(rated, column="rating", player=0):
    """A value of the closing list, or None if it is blank."""
    value = getattr(rated.system.players, column)[player]
    return None if isinstance(value, float) and math.isnan(value) else value


def column(rated, name="rating"):
    return [after(rated, name, at) for at in range(len(rated.games))]


def steps(games, mode):
    """The games of each step, as the modes are defined."""
    if mode == "simultaneous":
        return [games]
    if mode == "sequential":
        return [[game] for game in games]
    return [[game for game in games if game.event == event] for event in sorted({g.event for g in games})]


def sides(games):
    """(player, opponent, score, game) for both sides of each game."""
    for game in games:
        yield game.white, game.black, game.score, game
        yield game.black, game.white, 1 - game.score, game


def random_period(seed, size=None, games=None, low=1400, high=2850, unrated=0.2, years=(2026,)):
    """A few events of one month among players of every kind."""
    draw = random.Random(seed)
    size, year = size or draw.randint(2, 14), draw.choice(years)
    people = []
    for _ in range(size):
        person = {"born": date(year - draw.choice([2, 9, 17, 18, 19, 40]), draw.randint(1, 12), 10)}
        person = person if draw.random() < 0.5 else {}
        if draw.random() >= unrated:
            rating = draw.randint(low, high)
            person |= {"rating": rating, "games": draw.choice([None, 3, 8, 9, 25, 26, 29, 30, 400])}
            person["peak"] = draw.choice([None, None, rating + draw.randint(0, 400)])
            person["k"] = draw.choice([None, None, None, 10, 20, 40])
        people.append(person)
    month, events = date(year, draw.randint(1, 12), 1), draw.randint(1, 5)
    played = []
    for event in range(events):
        field = draw.sample(range(size), draw.randint(max(2, size // 4), size))
        start = month + timedelta(5 * event)
        for _ in range(games // events if games else draw.randint(1, 20)):
            score, coloured = draw.choice([0, 0.5, 1]), draw.random() < 0.8
            played.append(Game(*draw.sample(field, 2), score, event, start, start + timedelta(2), coloured))
    return people, played
