"""Elo's system, change = K x (score - expected), with the settings that a club's house rules need."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar

import numpy as np

from batch.model.arrays import Array, blanks
from batch.model.days import years_of
from batch.rules.arithmetic import logistic
from batch.rules.fide.tables import performance
from batch.rules.system import Rules, System
from batch.rules.terms import CLOSING, OPENING

#: What a K tier may ask of a player: the value looked at, the test, and its words in a statement.
#: An unknown age fails both its tests. A player with no game count is taken to be established.
CONDITIONS: dict[str, tuple[str, Callable[[Array, float], Array], str]] = {
    "rating_from": ("rating", np.greater_equal, "rated {:g} or more"),
    "rating_above": ("rating", np.greater, "rated above {:g}"),
    "rating_under": ("rating", np.less, "rated under {:g}"),
    "peak_from": ("peak", np.greater_equal, "has reached {:g}"),
    "peak_under": ("peak", np.less, "has never reached {:g}"),
    "games_from": ("games", lambda games, least: ~(games < least), "{:g} games or more"),
    "games_under": ("games", np.less, "under {:g} games"),
    "age_from": ("age", np.greater_equal, "{:g} or older this year"),
    "age_up_to": ("age", np.less_equal, "no older than {:g} this year"),
}


def _asks_about(rules: Rules, value: str) -> bool:
    return any(CONDITIONS[key][0] == value for tier in rules.settings["k_tiers"] for key in _tests(tier))


def _tests(tier: Mapping[str, float]) -> list[str]:
    return [key for key in tier if key != "k"]


class Elo(System):
    defaults: ClassVar[dict[str, Any]] = {
        "mode": "simultaneous",
        "time_control": "any",
        "k": 20,
        "k_tiers": [],
        "gap_cap": 0,
        "floor": 0,
        "newcomers": "start",
        "start_rating": 1500,
        "established_games": 20,
        "white_advantage": 0,
        "decimals": 0,
    }

    @classmethod
    def list_columns(cls, rules: Rules) -> tuple[str, ...]:
        return ("games", "peak") if _asks_about(rules, "peak") else ("games",)

    @classmethod
    def uses_age(cls, rules: Rules) -> bool:
        return rules.k is None and _asks_about(rules, "age")

    def open(self) -> None:
        players = self.players
        who = np.flatnonzero(self.newcomer)
        start = self.settings["start_rating"] if self.settings["newcomers"] == "start" else np.nan
        own = ~np.isnan(players.start_rating[who])
        players.rating[who] = np.where(own, players.start_rating[who], start)
        self.say(who[own], OPENING, "No rating yet: starts at the list's start_rating")
        self.say(who[~own], OPENING, "No rating yet" + ("" if np.isnan(start) else f": starts at {start:g}"))
        players.peak[self.entered] = np.fmax(players.peak, players.rating)[self.entered]
        self.tiers = self.settings["k_tiers"] if self.rules.k is None else []
        self.opening_k, self.opening_why = self.choose_k(np.arange(len(players)), np.array(self.day))
        #: Whether some game may not count for one of its sides.
        self.any_left_out = self.any_given or bool(np.isnan(players.rating[self.entered]).any())

    def choose_k(self, player: Array, day: Array) -> tuple[Array, Array]:
        """`--k`, else the list's k, else the first tier that fits, else the rule set's k."""
        if self.rules.k is not None:
            return np.full(player.shape, self.rules.k), np.full(player.shape, self.phrase("set by --k"))
        k = np.full(player.shape, float(self.settings["k"]))
        why = np.full(player.shape, self.phrase("no other K applies" if self.tiers else "the rule set's K"))
        for tier in reversed(self.tiers):
            fits, words = np.ones(player.shape, bool), []
            for key in _tests(tier):
                value, test, phrase = CONDITIONS[key]
                fits &= test(self._value(value, player, day), tier[key])
                words.append(phrase.format(tier[key]))
            k[fits], why[fits] = tier["k"], self.phrase(" and ".join(words))
        own = self.players.k[player]
        return np.where(own > 0, own, k), np.where(own > 0, self.phrase("the list's k"), why)

    def _value(self, name: str, player: Array, day: Array) -> Array:
        if name == "age":
            age: Array = years_of(day) - self.players.birth_year[player]
            return age
        value: Array = getattr(self.players, name)[player]
        return value

    def _step_days(self, picked: Array | slice) -> Array:
        if self.rules.mode == "simultaneous":
            return np.array(self.day)
        days = self.games.day if self.rules.mode == "sequential" else self.games.end
        return np.minimum(days[picked], self.day)

    def step(self, picked: Array | slice) -> None:
        players = self.players
        player = self.games.player[:, picked]
        rating = self.ratings_for(picked, player)
        if self.tiers:
            k, why = self.choose_k(player, self._step_days(picked))
        else:
            k, why = self.opening_k[player], self.opening_why[player]
        change = self._change(picked, rating, k, why)
        counted: Array | float = 1.0
        if self.any_left_out:
            sides = self._leave_out(picked, player, rating)
            change, counted = np.where(sides, change, 0), sides.ravel().astype(float)
        flat = player.ravel()
        np.add.at(players.rating, flat, change.ravel())
        np.add.at(players.games, flat, counted)
        players.peak[flat] = np.fmax(players.peak[flat], players.rating[flat])

    def _change(self, picked: Array | slice, rating: Array, k: Array, why: Array) -> Array:
        lead = rating[0] - rating[1]
        if advantage := self.settings["white_advantage"]:
            coloured = self.games.coloured[picked]
            lead = lead + advantage * coloured
            words = f"White counts as {advantage:g} points stronger"
            remark = np.where(coloured, self.phrase(words), self.phrase("colours unknown, so no advantage"))
            self.record(picked, remark=np.stack([remark, remark]))
        if cap := self.settings["gap_cap"]:
            capped = self.phrase(f"gap limited to {cap:g}")
            self.record(picked, remark=np.where(np.abs(lead) > cap, capped, self.terms.remark[:, picked]))
            lead = np.clip(lead, -cap, cap)
        white = logistic(lead)
        expected = np.stack([white, 1 - white])
        change: Array = k * (self.games.score[:, picked] - expected)
        self.record(
            picked, rating=rating, opponent=rating[::-1], expected=expected, k=k, why_k=why, change=change
        )
        return change

    def _leave_out(self, picked: Array | slice, player: Array, rating: Array) -> Array:
        counted = self.leave_out_unrated(picked, player, rating[::-1])
        unrated = counted & np.isnan(self.players.rating[player])
        by_performance = self.settings["newcomers"] == "performance"
        self.leave_out(picked, unrated, "towards a first rating" if by_performance else "has no rating")
        if by_performance:
            self.terms.counted[:, picked] |= unrated
        rated: Array = counted & ~unrated
        return rated

    def chain(self, waves: Iterable[Array] | None) -> bool:
        """Where K is fixed, only the ratings must go game by game. All the terms follow from them at once."""
        if self.tiers or self.any_left_out:
            return False
        players, games = self.players, self.games
        k, edge = self.opening_k[games.player], games.coloured * float(self.settings["white_advantage"])
        before = self._by_loop(edge) if waves is None else self._by_waves(waves, edge)
        change = self._change(slice(None), before, k, self.opening_why.astype(np.int16)[games.player])
        np.maximum.at(players.peak, games.player.ravel(), (before + change).ravel())
        players.games += np.bincount(games.player.ravel(), minlength=len(players))
        return True

    def _by_waves(self, waves: Iterable[Array], edge: Array) -> Array:
        """Move the ratings on, and return those that each game began with."""
        ratings, games, cap = self.players.rating, self.games, self.settings["gap_cap"] or np.inf
        before = np.empty(games.player.shape)
        for wave in waves:
            white, black = games.player[0].take(wave), games.player[1].take(wave)
            before[0, wave], before[1, wave] = own, other = ratings[white], ratings[black]
            surprise = games.score[0].take(wave) - logistic(np.clip(own - other + edge.take(wave), -cap, cap))
            ratings[white] = own + self.opening_k[white] * surprise
            ratings[black] = other - self.opening_k[black] * surprise
        return before

    def _by_loop(self, edge: Array) -> Array:
        """The same, one game at a time."""
        ratings, ks, cap = self.players.rating.tolist(), self.opening_k.tolist(), self.settings["gap_cap"]
        columns = *self.games.player.tolist(), self.games.score[0].tolist(), edge.tolist()
        before: list[float] = []
        for white, black, score, advantage in zip(*columns, strict=True):
            own, other = ratings[white], ratings[black]
            before += own, other
            lead = own - other + advantage
            if cap:
                lead = max(-cap, min(cap, lead))
            surprise = score - 1 / (1 + 10 ** (lead / -400))
            ratings[white], ratings[black] = own + ks[white] * surprise, other - ks[black] * surprise
        self.players.rating[:] = ratings
        return np.array(before).reshape(-1, 2).T

    def close(self, moved: Array, adjustment: Array) -> Array:
        players = self.players
        if self.settings["newcomers"] == "performance":
            self._first_ratings()
        self.adjust(adjustment)
        floor = np.fmax(players.floor, self.settings["floor"])
        who = np.flatnonzero(moved & (players.rating < floor))
        self.move(who, CLOSING, floor[who], "Raised to the floor of {:g}", floor[who])
        players.peak[moved] = np.fmax(players.peak, players.rating)[moved]
        return self.store(moved, self.settings["decimals"])

    def _first_ratings(self) -> None:
        """A newcomer's first rating is their performance against the rated players of the period."""
        players = self.players
        sides = self.terms.counted & np.isnan(players.rating)[self.games.player]
        who, local = np.unique(self.games.player[sides], return_inverse=True)
        games = np.bincount(local)
        opponents = np.bincount(local, self.terms.opponent[sides])
        score = np.bincount(local, self.games.score[sides])
        players.games[who] += games
        self.opening_k[who] = blanks(len(who))
        words = "First rating: the performance of {:g} out of {} against an average of {:.1f}"
        self.move(who, CLOSING, performance(opponents, score, games), words, score, games, opponents / games)

    def provisional(self) -> Array:
        under: Array = self.players.games < self.settings["established_games"]
        return under
