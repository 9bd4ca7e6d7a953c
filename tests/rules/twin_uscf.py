"""US Chess's five steps, one player at a time: the slow twin of batch/rules/uscf.py.

The special formula is solved by the search of Glickman and Doan's paper, corner by corner.
"""

import math
from collections import Counter
from datetime import date

from tests.rules.periods import sides, steps


def threshold(day):
    for first, value in [
        (date(2025, 1, 1), 10),
        (date(2023, 2, 1), 12),
        (date(2017, 5, 1), 14),
        (date(2015, 6, 1), 12),
        (date(2014, 3, 20), 10),
        (date(2012, 8, 4), 8),
        (date(2008, 6, 1), 6),
    ]:
        if day >= first:
            return value
    return 10


def effective_games(rating, games, day):
    if day >= date(2013, 5, 18):
        most = 50 / math.sqrt(0.662 + 0.00000739 * (2569 - rating) ** 2) if rating <= 2355 else 50
    else:
        most = 50 / math.sqrt(1 + (2200 - rating) ** 2 / 100000) if rating <= 2200 else 50
    return most if games is None else min(games, most)


def special(rating, weight, history, opponents, score):
    prior = rating + {"wins": -400, "losses": 400, None: 0}[history]
    score += {"wins": weight, "losses": 0, None: weight / 2}[history]

    def f(r):
        each = [(weight, prior), *((1, opponent) for opponent in opponents)]
        return sum(n * max(0, min(1, 0.5 + (r - other) / 800)) for n, other in each) - score

    corners = [other + side for other in [prior, *opponents] for side in (-400, 400)]
    m = prior
    while abs(f(m)) > 1e-10:
        z = max(c for c in corners if c < m) if f(m) > 0 else min(c for c in corners if c > m)
        m = z if f(z) * f(m) >= 0 else m - f(m) * (m - z) / (f(m) - f(z))
    return min(m, 2700)


def one_pass(player, met, ratings, day, dual):
    """`met` is (opponent, score)."""
    rating, m = player["rating"], len(met)
    weight, score = effective_games(rating, player["games"], day), sum(s for _, s in met)
    opponents = [ratings[other] for other, _ in met]
    if (player["games"] is not None and player["games"] <= 8) or player.get("history"):
        return max(100, special(rating, weight, player.get("history"), opponents, score))
    top = 800
    if dual and day >= date(2013, 5, 18) and rating > 2200:
        top = 200 if rating >= 2500 else 800 * (6.5 - 0.0025 * rating)
    k = player.get("k") or top / (weight + m)
    change = k * (score - sum(1 / (1 + 10 ** ((other - rating) / 400)) for other in opponents))
    most = max(Counter(other for other, _ in met).values())
    if (m > 3 and most <= 2) or (m == 3 and most == 1):
        change += max(0, change - threshold(day) * math.sqrt(max(m, 4)))
    return max(100, rating + change)


def note_peak(player):
    if player["games"] is None or player["games"] > 25:
        player["peak"] = max(player.get("peak") or 0, player["rating"])


def floor(player):
    absolute = min(150, 100 + 4 * player["wins"] + 2 * player["draws"] + player["events"])
    earned = min(2100, (math.floor((player.get("peak") or 0) + 0.5) - 200) // 100 * 100)
    return max(absolute, earned if earned >= 1200 else 0, player.get("floor") or 0)


def section(players, games, dual):
    day, met = {}, {}
    for own, other, score, game in sides(games):
        day[own] = game.end
        met.setdefault(own, []).append((other, score))
    before = {at: players[at]["rating"] for at in met}
    third = dict(before)
    for at in (at for at in met if players[at]["games"] == 0):
        opponents, score = [before[other] for other, _ in met[at]], sum(s for _, s in met[at])
        third[at] = max(100, special(before[at], 1, None, opponents, score))
    fourth = {at: one_pass(players[at], met[at], third, day[at], dual) for at in met}
    fifth = {at: one_pass(players[at], met[at], fourth, day[at], dual) for at in met}
    for at, rating in fifth.items():
        player, scores = players[at], [score for _, score in met[at]]
        if day[at] < date(2014, 9, 18):
            rating = round(rating, 7)
            rating = math.ceil(rating) if rating > before[at] + 1e-7 else math.floor(rating)
        record = {(1,): "wins", (0,): "losses"}.get(tuple(set(scores)))
        player["history"] = record if player["games"] == 0 or player.get("history") == record else None
        player["games"] = None if player["games"] is None else player["games"] + len(scores)
        player["wins"] += scores.count(1)
        player["draws"] += scores.count(0.5)
        player["events"] += len(scores) >= 3
        player["rating"] = max(rating, floor(player))
        note_peak(player)


def rate(people, games, mode, dual=False):
    players = [{"rating": None, "games": 0, "wins": 0, "draws": 0, "events": 0} | each for each in people]
    for own, _, _, game in sides(games):
        player = players[own]
        if player["rating"] is None:
            age = (game.end - player["born"]).days / 365.25 if "born" in player else 0
            player["rating"] = 750 if age < 3 else 50 * age if age <= 26 else 1300
        note_peak(player)
    for step in steps(games, mode):
        section(players, step, dual)
    return players
