"""Glickman's steps, one player at a time: the slow twin of batch/rules/glicko2.py."""

from math import exp, log, pi, sqrt

from tests.rules.periods import sides, steps

SCALE = 173.7178


def volatility(sigma, phi, v, delta, tau):
    def f(x):
        first = exp(x) * (delta**2 - phi**2 - v - exp(x)) / (2 * (phi**2 + v + exp(x)) ** 2)
        return first - (x - log(sigma**2)) / tau**2

    a = log(sigma**2)
    if delta**2 > phi**2 + v:
        b = log(delta**2 - phi**2 - v)
    else:
        b = a - tau
        while f(b) < 0:
            b -= tau
    fa, fb = f(a), f(b)
    while abs(b - a) > 1e-6:
        c = a + (a - b) * fa / (fb - fa)
        a, fa = (b, fb) if f(c) * fb <= 0 else (a, fa / 2)
        b, fb = c, f(c)
    return exp(a / 2)


def update(player, met, tau):
    mu, phi = (player["rating"] - 1500) / SCALE, player["rd"] / SCALE
    information = total = 0
    for other, score in met:
        g = 1 / sqrt(1 + 3 * (other["rd"] / SCALE) ** 2 / pi**2)
        expected = 1 / (1 + exp(-g * (mu - (other["rating"] - 1500) / SCALE)))
        information += g**2 * expected * (1 - expected)
        total += g * (score - expected)
    sigma = volatility(player["volatility"], phi, 1 / information, total / information, tau)
    phi = 1 / sqrt(1 / (phi**2 + sigma**2) + information)
    return {"rating": 1500 + SCALE * (mu + phi**2 * total), "rd": SCALE * phi, "volatility": sigma}


def rate(people, games, mode, tau=0.5):
    players = [{"rating": 1500, "rd": 350, "volatility": 0.06} | person for person in people]
    for step in steps(games, mode):
        met = {}
        for own, other, score, _ in sides(step):
            met.setdefault(own, []).append((players[other], score))
        players = [update(each, met[at], tau) if at in met else each for at, each in enumerate(players)]
    active = {own for own, *_ in sides(games)}
    for at, player in enumerate(players):
        if at not in active and "rd" in people[at]:
            player["rd"] = sqrt(player["rd"] ** 2 + (SCALE * player["volatility"]) ** 2)
    return players
