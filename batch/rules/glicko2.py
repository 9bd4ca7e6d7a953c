"""Glickman's Glicko-2. The step numbers are those of his "Example of the Glicko-2 system"."""

from typing import ClassVar

import numpy as np

from batch.model.arrays import Array
from batch.model.list_columns import HIGHEST_RD, HIGHEST_VOLATILITY
from batch.model.players import HIGHEST_RATING
from batch.rules.arithmetic import half_up, logistic
from batch.rules.keys import Key, number
from batch.rules.sides import Sides
from batch.rules.system import ALL_GAMES, Picked, Rules, System, common_keys
from batch.rules.terms import CLOSING, OPENING

#: Step 2: rating points to one unit of the Glicko-2 scale.
SCALE = 173.7178
#: Step 5.1: the search for a volatility ends when its bounds are this close.
TOLERANCE = 1e-6
#: A search takes a handful of iterations. This ends one that absurd values would keep going.
MOST_ITERATIONS = 100
#: Not much beyond this an expected score would be exactly 1, and step 3 would divide by zero.
WIDEST_EXPONENT = 30
DECIMALS_KEPT = 6


def g_of(rd: Array) -> Array:
    """Step 3: how much a game against someone with this deviation tells, from 1 down to 0."""
    g: Array = 1 / np.sqrt(1 + 3 * (rd / (SCALE * np.pi)) ** 2)
    return g


def expected_score(lead: Array, g: Array) -> Array:
    """Step 3: E, for a player who is `lead` rating points above the opponent."""
    expected: Array = 1 / (1 + np.exp(np.clip(-g * lead / SCALE, -WIDEST_EXPONENT, WIDEST_EXPONENT)))
    return expected


def new_volatility(volatility: Array, spread: Array, delta: Array, tau: float) -> Array:
    """Step 5, by the Illinois method. `spread` is phi^2 + v, and a, b and c are the paper's A, B and C."""
    start = np.log(volatility**2)
    excess = delta**2 - spread

    def f(x: Array, rows: Array | slice = slice(None)) -> Array:
        grown = np.exp(x)
        fit = grown * (excess[rows] - grown) / (2 * (spread[rows] + grown) ** 2)
        value: Array = fit - (x - start[rows]) / tau**2
        return value

    # Step 5.2: bounds on both sides of the zero of f.
    a = start.copy()
    b = start - tau
    b[excess > 0] = np.log(excess[excess > 0])
    f_a = f(a)
    f_b = f(b)
    for _ in range(MOST_ITERATIONS):
        rows = np.flatnonzero((excess <= 0) & (f_b < 0))
        if not len(rows):
            break
        b[rows] -= tau
        f_b[rows] = f(b[rows], rows)

    # Step 5.4: narrow them.
    for _ in range(MOST_ITERATIONS):
        rows = np.flatnonzero((np.abs(b - a) > TOLERANCE) & (f_a != f_b))
        if not len(rows):
            break
        c = a[rows] + (a[rows] - b[rows]) * f_a[rows] / (f_b[rows] - f_a[rows])
        f_c = f(c, rows)
        crossed = f_c * f_b[rows] <= 0
        a[rows] = np.where(crossed, b[rows], a[rows])
        f_a[rows] = np.where(crossed, f_b[rows], f_a[rows] / 2)
        b[rows] = c
        f_b[rows] = f_c
    solved: Array = np.exp(a / 2)
    return solved


def new_variance(phi: Array, volatility: Array, v: Array) -> Array:
    """Steps 6 and 7: the new phi, squared. It is held at the highest deviation that a list may have."""
    variance: Array = np.minimum(1 / (1 / (phi**2 + volatility**2) + 1 / v), (HIGHEST_RD / SCALE) ** 2)
    return variance


def idle_rd(rd: Array, volatility: Array) -> Array:
    """Step 6 alone: the deviation after a period with no games."""
    grown: Array = np.minimum(np.hypot(rd, SCALE * volatility), HIGHEST_RD)
    return grown


class Glicko2(System):
    keys: ClassVar[dict[str, Key]] = {
        **common_keys(),
        "tau": number(0.5, 0.01, 5),
        "start_rating": number(1500, 1, HIGHEST_RATING),
        "start_rd": number(350, 1, 1000),
        "start_volatility": number(0.06, 0.001, 1),
        "established_rd": number(110, 0, HIGHEST_RATING),
    }
    has_k = False
    has_deviation = True
    curve = f"{System.curve}, with the gap shrunk by the opponent's deviation,"

    @classmethod
    def list_columns(cls, rules: Rules) -> tuple[str, ...]:
        return ("games", "rd", "volatility")

    def open(self) -> None:
        players = self.players
        settings = self.settings
        newcomers = np.flatnonzero(self.newcomer)
        players.rating[newcomers] = np.nan_to_num(
            players.start_rating[newcomers], nan=settings["start_rating"]
        )
        self.say(newcomers, OPENING, "No rating yet: starts at {:g}", players.rating[newcomers])

        self.had_rd = ~np.isnan(players.rd) & ~self.newcomer
        without_rd = np.flatnonzero(self.entered & np.isnan(players.rd))
        players.rd[without_rd] = settings["start_rd"]
        self.say(without_rd, OPENING, f"No deviation yet: starts at {settings['start_rd']:g}")

        without_volatility = ~np.isnan(players.rd) & np.isnan(players.volatility)
        players.volatility[without_volatility] = settings["start_volatility"]
        self.idle = np.ones(len(players), bool)
        self.g = g_of(players.rd)

    def foretell(self) -> Array:
        """In a prediction both players' deviations count, and not only the opponent's."""
        white, black = self.ratings_for(ALL_GAMES, self.games.player)
        white_rd, black_rd = self.players.rd[self.games.player]
        return logistic(g_of(np.hypot(white_rd, black_rd)) * (white - black))

    def step(self, picked: Picked) -> None:
        players = self.players
        player = self.games.player[:, picked]
        rating = self.ratings_for(picked, player)
        opponent = rating[::-1]
        self.record(picked, rating=rating, opponent=opponent)
        sides = Sides(picked, player, self.leave_out_unrated(picked, player, opponent), len(players))
        who = sides.who

        # Steps 2 to 4.
        phi = players.rd[who] / SCALE
        g = sides.of(self.g[player[::-1]])
        expected = expected_score(sides.of(rating - opponent), g)
        surprise = sides.of(self.games.score[:, picked]) - expected
        v = 1 / sides.total(g**2 * expected * (1 - expected))
        total_surprise = sides.total(g * surprise)

        # Steps 5 to 7.
        solved = new_volatility(players.volatility[who], phi**2 + v, v * total_surprise, self.settings["tau"])
        volatility = np.minimum(solved, HIGHEST_VOLATILITY)
        variance = new_variance(phi, volatility, v)

        # A game's weight stands in the place of K, so that each line of a statement can be checked.
        weight = sides.each(SCALE * variance) * g
        self.record(
            picked,
            expected=sides.spread(expected),
            k=sides.spread(weight),
            change=sides.spread(weight * surprise),
        )

        # Step 8.
        rd = SCALE * np.sqrt(variance)
        self._explain(sides, rd, volatility, is_held=solved > HIGHEST_VOLATILITY)
        players.rating[who] += SCALE * variance * total_surprise
        players.rd[who] = rd
        players.volatility[who] = volatility
        players.games[who] += sides.games
        self.raise_peaks(who)
        self.g[who] = g_of(rd)
        self.idle[who] = False

    def _explain(self, sides: Sides, rd: Array, volatility: Array, is_held: Array) -> None:
        """Add the step's lines to the statements. The players must still have their old values."""
        who = sides.who
        after = sides.last_game()
        words = "Deviation {:.2f} becomes {:.2f}, and volatility {:.6f} becomes {:.6f}"
        self.say(who, after, words, self.players.rd[who], rd, self.players.volatility[who], volatility)
        words = (
            f"K is {{:.2f}} squared / {SCALE}, times g, which falls from 1 as the opponent's deviation grows"
        )
        self.say(who, after, words, rd)
        words = f"Volatility is held at {HIGHEST_VOLATILITY}: these results are too unlikely for Glicko-2"
        self.say(who[is_held], after[is_held], words)

    def close(self, moved: Array, adjustment: Array) -> Array:
        players = self.players
        idle = self.idle & self.had_rd & ~players.guest & ~np.isnan(players.rating)
        grown = idle_rd(players.rd, players.volatility)
        shown = np.flatnonzero(idle & self.entered)
        self.say(
            shown, CLOSING, "No games: deviation {:.2f} grows to {:.2f}", players.rd[shown], grown[shown]
        )
        players.rd = half_up(np.where(idle, grown, players.rd), DECIMALS_KEPT)
        players.volatility = half_up(players.volatility, DECIMALS_KEPT)
        self.adjust(adjustment)
        under = np.flatnonzero(moved & (players.rating < players.floor))
        self.move(under, CLOSING, players.floor[under], "Raised to the floor of {:g}", players.floor[under])
        return self.store(moved, DECIMALS_KEPT)

    def provisional(self) -> Array:
        is_unsure: Array = self.players.rd >= self.settings["established_rd"]
        return is_unsure

    def own_columns(self) -> dict[str, Array]:
        return {"rd": self.players.rd, "volatility": self.players.volatility}
