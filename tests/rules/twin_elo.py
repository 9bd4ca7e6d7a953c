"""Elo, one game at a time: the slow twin of batch/rules/elo.py."""

import math

from tests.rules.periods import sides, steps


def fide_estimate_k(player, year):
    if player["rating"] >= 2400:
        return 10
    if player["games"] is not None and player["games"] < 30:
        return 40
    junior = "born" in player and year - player["born"].year <= 18
    return 40 if junior and player["rating"] < 2300 else 20


def uscf_estimate_k(player, year):
    if player["games"] is not None and player["games"] < 26:
        return 40
    return 24 if player["rating"] > 2100 else 32


def rate(people, games, mode, choose_k=lambda player, year: 20, start=1500, cap=math.inf, advantage=0):
    """The players as the period leaves them, before rounding. With no `start`, newcomers are left out."""
    players = [{"rating": start, "games": 0} | person for person in people]
    for player in players:
        player["peak"] = max(player.get("peak") or 0, player["rating"] or 0)
    for step in steps(games, mode):
        moves = []
        for own, other, score, game in sides(step):
            player, opponent = players[own], players[other]
            if player["rating"] is None or opponent["rating"] is None:
                continue
            lead = player["rating"] - opponent["rating"]
            if game.coloured:
                lead += advantage if own == game.white else -advantage
            expected = 1 / (1 + 10 ** (-max(-cap, min(cap, lead)) / 400))
            k = player.get("k") or choose_k(player, game.end.year)
            moves.append((player, k * (score - expected)))
        for player, change in moves:
            player["rating"] += change
            if player["games"] is not None:
                player["games"] += 1
        for player, _ in moves:
            player["peak"] = max(player["peak"], player["rating"])
    return players
