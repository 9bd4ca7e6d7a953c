"""Glickman's Glicko-2. The step numbers are those of his "Example of the Glicko-2 system"."""

from typing import Any, ClassVar

import numpy as np

from batch.model.arrays import Array
from batch.model.list_columns import HIGHEST_RD, HIGHEST_VOLATILITY
from batch.rules.arithmetic import Sides, half_up
from batch.rules.system import Rules, System
from batch.rules.terms import CLOSING, OPENING

SCALE, TOLERANCE, MOST_ITERATIONS = 173.7178, 1e-6, 100


def g_of(rd: Array) -> Array:
    """Step 3: how much a game against someone with this deviation tells."""
    g: Array = 1 / np.sqrt(1 + 3 * (rd / (SCALE * np.pi)) ** 2)
    return g


def new_volatility(volatility: Array, spread: Array, delta: Array, tau: float) -> Array:
    """Step 5, by the Illinois method. `spread` is phi^2 + v. Both searches are bounded."""
    start, excess = np.log(volatility**2), delta**2 - spread

    def f(x: Array, at: Array | slice = slice(None)) -> Array:
        grown = np.exp(x)
        value: Array = (
            grown * (excess[at] - grown) / (2 * (spread[at] + grown) ** 2) - (x - start[at]) / tau**2
        )
        return value

    a, b = start.copy(), np.where(excess > 0, np.log(np.maximum(excess, 1e-300)), start - tau)
    fa, fb = f(a), f(b)
    for _ in range(MOST_ITERATIONS):
        at = np.flatnonzero((excess <= 0) & (fb < 0))
        if not len(at):
            break
        b[at] -= tau
        fb[at] = f(b[at], at)
    for _ in range(MOST_ITERATIONS):
        at = np.flatnonzero((np.abs(b - a) > TOLERANCE) & (fa != fb))
        if not len(at):
            break
        c = a[at] + (a[at] - b[at]) * fa[at] / (fb[at] - fa[at])
        fc = f(c, at)
        crossed = fc * fb[at] <= 0
        a[at], fa[at] = np.where(crossed, b[at], a[at]), np.where(crossed, fb[at], fa[at] / 2)
        b[at], fb[at] = c, fc
    solved: Array = np.exp(a / 2)
    return solved


class Glicko2(System):
    defaults: ClassVar[dict[str, Any]] = {
        "mode": "simultaneous",
        "time_control": "any",
        "tau": 0.5,
        "start_rating": 1500,
        "start_rd": 350,
        "start_volatility": 0.06,
        "established_rd": 110,
    }
    has_k = False
    has_deviation = True

    @classmethod
    def list_columns(cls, rules: Rules) -> tuple[str, ...]:
        return ("games", "rd", "volatility")

    def open(self) -> None:
        players, settings = self.players, self.settings
        who = np.flatnonzero(self.newcomer)
        own = players.start_rating[who]
        players.rating[who] = np.where(np.isnan(own), settings["start_rating"], own)
        self.say(who, OPENING, "No rating yet: starts at {:g}", players.rating[who])
        self.had_rd = ~np.isnan(players.rd) & ~self.newcomer
        who = np.flatnonzero(self.entered & np.isnan(players.rd))
        players.rd[who] = settings["start_rd"]
        self.say(who, OPENING, f"No deviation yet: starts at {settings['start_rd']:g}")
        missing = ~np.isnan(players.rd) & np.isnan(players.volatility)
        players.volatility[missing] = settings["start_volatility"]
        self.idle, self.g = np.ones(len(players), bool), g_of(players.rd)

    def step(self, picked: Array | slice) -> None:
        players = self.players
        player = self.games.player[:, picked]
        own = self.ratings_for(picked, player)
        self.record(picked, rating=own, opponent=own[::-1])
        sides = Sides(picked, player, self.leave_out_unrated(picked, player, own[::-1]), len(players))
        who = sides.who

        # Steps 2 to 4.
        phi = players.rd[who] / SCALE
        g = sides.of(self.g[player[::-1]])
        expected = 1 / (1 + np.exp(np.clip(g * sides.of(own[::-1] - own) / SCALE, -30, 30)))
        surprise = sides.of(self.games.score[:, picked]) - expected
        v, total = 1 / sides.total(g**2 * expected * (1 - expected)), sides.total(g * surprise)

        # Steps 5 to 8.
        volatility = new_volatility(players.volatility[who], phi**2 + v, v * total, self.settings["tau"])
        runaway, volatility = volatility > HIGHEST_VOLATILITY, np.minimum(volatility, HIGHEST_VOLATILITY)
        variance = np.minimum(1 / (1 / (phi**2 + volatility**2) + 1 / v), (HIGHEST_RD / SCALE) ** 2)
        # A game's weight stands in the place of K, so that each line of a statement can be checked.
        weight = (SCALE * variance)[sides.local] * g
        terms = {"expected": expected, "k": weight, "change": weight * surprise}
        self.record(picked, **{name: sides.spread(values) for name, values in terms.items()})
        rd, after = SCALE * np.sqrt(variance), sides.last_game()
        words = "Deviation {:.2f} becomes {:.2f}, and volatility {:.6f} becomes {:.6f}"
        self.say(who, after, words, players.rd[who], rd, players.volatility[who], volatility)
        words = (
            f"K is {{:.2f}} squared / {SCALE}, times g, which falls from 1 as the opponent's deviation grows"
        )
        self.say(who, after, words, rd)
        words = f"Volatility is held at {HIGHEST_VOLATILITY}: these results are too unlikely for Glicko-2"
        self.say(who[runaway], after[runaway], words)
        players.rating[who] += SCALE * variance * total
        players.rd[who], players.volatility[who], self.g[who] = rd, volatility, g_of(rd)
        players.games[who] += sides.games
        players.peak[who] = np.fmax(players.peak[who], players.rating[who])
        self.idle[who] = False

    def close(self, moved: Array, adjustment: Array) -> Array:
        players = self.players
        who = np.flatnonzero(self.idle & self.had_rd & ~players.guest & ~np.isnan(players.rating))
        rd = np.minimum(np.hypot(players.rd[who], SCALE * players.volatility[who]), HIGHEST_RD)
        at = self.entered[who]
        self.say(who[at], CLOSING, "No games: deviation {:.2f} grows to {:.2f}", players.rd[who][at], rd[at])
        players.rd[who] = rd
        players.rd, players.volatility = half_up(players.rd, 6), half_up(players.volatility, 6)
        self.adjust(adjustment)
        return self.store(moved, 6)

    def provisional(self) -> Array:
        unsure: Array = self.players.rd >= self.settings["established_rd"]
        return unsure

    def own_columns(self) -> dict[str, Array]:
        return {"rd": self.players.rd, "volatility": self.players.volatility}
