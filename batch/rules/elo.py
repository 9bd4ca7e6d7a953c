"""Elo's system, change = K x (score - expected), with the settings that a club's house rules need."""

from collections.abc import Iterable
from typing import ClassVar

import numpy as np

from batch.model.arrays import Array
from batch.model.days import years_of
from batch.model.players import HIGHEST_RATING
from batch.rules import elo_loops
from batch.rules.arithmetic import logistic
from batch.rules.fide.tables import performance
from batch.rules.k_tiers import K_KEY, asks_about, describe_tier, first_tiers, tier_faults
from batch.rules.keys import Key, number, one_of
from batch.rules.system import ALL_GAMES, Picked, Rules, System, common_keys
from batch.rules.terms import CLOSING, GIVEN_K, LISTED_K, OPENING, USUAL_K


class Elo(System):
    keys: ClassVar[dict[str, Key]] = {
        **common_keys(),
        "k": K_KEY,
        "k_tiers": Key([], lambda _, tiers: tier_faults(tiers, Elo.keys)),
        "gap_cap": number(0, 0, HIGHEST_RATING),
        "floor": number(0, 0, HIGHEST_RATING),
        "newcomers": one_of("start", ("start", "performance", "left-out")),
        "start_rating": number(1500, 1, HIGHEST_RATING),
        "established_games": number(20, 0, HIGHEST_RATING),
        "white_advantage": number(0, -400, 400),
        "decimals": one_of(0, range(7)),
    }

    @classmethod
    def list_columns(cls, rules: Rules) -> tuple[str, ...]:
        if asks_about(rules.settings["k_tiers"], "peak"):
            return ("games", "peak")
        return ("games",)

    @classmethod
    def uses_age(cls, rules: Rules) -> bool:
        return rules.k is None and asks_about(rules.settings["k_tiers"], "age")

    @classmethod
    def rates_newcomers_by_results(cls, rules: Rules) -> bool:
        return bool(rules.settings["newcomers"] != "start")

    def open(self) -> None:
        players = self.players
        self._start_newcomers()
        self.raise_peaks(self.entered)
        self.tiers = self.settings["k_tiers"] if self.rules.k is None else []
        self.gap_cap = self.settings["gap_cap"] or np.inf
        self.opening_k, self.opening_why_k = self._choose_k(np.arange(len(players)), np.array(self.day))
        #: Whether some game may not count for one of its sides.
        self.any_left_out = self.any_given or bool(np.isnan(players.rating[self.entered]).any())

    def _start_newcomers(self) -> None:
        players = self.players
        has_start_rating = ~np.isnan(players.start_rating)
        listed = np.flatnonzero(self.newcomer & has_start_rating)
        players.rating[listed] = players.start_rating[listed]
        self.say(listed, OPENING, "No rating yet: starts at the list's start_rating")

        others = np.flatnonzero(self.newcomer & ~has_start_rating)
        if self.settings["newcomers"] == "start":
            players.rating[others] = self.settings["start_rating"]
            self.say(others, OPENING, f"No rating yet: starts at {self.settings['start_rating']:g}")
        else:
            self.say(others, OPENING, "No rating yet")

    def _choose_k(self, player: Array, day: Array) -> tuple[Array, Array]:
        return self._k_in_tier(player, first_tiers(self.tiers, self.players, player, day))

    def _k_in_tier(self, player: Array, tier: Array) -> tuple[Array, Array]:
        """K and why: the run's, else the list's k, else that of the player's tier, else the rule set's k."""
        if self.rules.k is not None:
            return np.full(player.shape, self.rules.k), np.full(player.shape, self.phrase(GIVEN_K))
        ks = [*(each["k"] for each in self.tiers), self.settings["k"]]
        reasons = [*map(describe_tier, self.tiers), "no other K applies" if self.tiers else USUAL_K]
        k = np.array(ks, float)[tier]
        why_k = np.array(list(map(self.phrase, reasons)), self.terms.why_k.dtype)[tier]
        listed_k = self.players.k[player]
        is_listed = listed_k > 0
        return np.where(is_listed, listed_k, k), np.where(is_listed, self.phrase(LISTED_K), why_k)

    def _step_days(self, picked: Picked) -> Array:
        """The day on which each game's step ends, which gives the players' ages."""
        if self.rules.mode == "simultaneous":
            return np.array(self.day)
        days = self.games.day if self.rules.mode == "sequential" else self.games.end
        return np.minimum(days[picked], self.day)

    def _white_advantage(self, picked: Picked) -> Array:
        advantage: Array = np.where(self.games.coloured[picked], float(self.settings["white_advantage"]), 0)
        return advantage

    def _white_expects(self, lead: Array) -> Array:
        return logistic(np.clip(lead, -self.gap_cap, self.gap_cap))

    def foretell(self) -> Array:
        white, black = self.ratings_for(ALL_GAMES, self.games.player)
        return self._white_expects(white - black + self._white_advantage(ALL_GAMES))

    def step(self, picked: Picked) -> None:
        players = self.players
        player = self.games.player[:, picked]
        rating = self.ratings_for(picked, player)
        if self.tiers:
            k, why_k = self._choose_k(player, self._step_days(picked))
        else:
            k = self.opening_k[player]
            why_k = self.opening_why_k[player]
        change = self._record_changes(picked, rating, k, why_k)
        if self.any_left_out:
            is_rated = self._leave_out(picked, player, rating)
            moved = player[is_rated]
            change = change[is_rated]
        else:
            moved = player.ravel()
        np.add.at(players.rating, moved, change.ravel())
        np.add.at(players.games, moved, 1.0)
        # In one step for all games, the list is far shorter than the sides.
        self.raise_peaks(np.flatnonzero(self.entered) if isinstance(picked, slice) else player.ravel())

    def _record_changes(self, picked: Picked, rating: Array, k: Array, why_k: Array) -> Array:
        """Record the terms of games that began with these ratings, and return each side's change."""
        lead = rating[0] - rating[1]
        if self.settings["white_advantage"]:
            lead += self._white_advantage(picked)
            self._remark_on_colours(picked)
        if self.settings["gap_cap"]:
            limited = self.phrase(f"gap limited to {self.gap_cap:g}")
            remark = np.where(np.abs(lead) > self.gap_cap, limited, self.terms.remark[:, picked])
            self.record(picked, remark=remark)
        white_expects = self._white_expects(lead)
        expected = np.stack([white_expects, 1 - white_expects])
        change: Array = k * (self.games.score[:, picked] - expected)
        self.record(
            picked, rating=rating, opponent=rating[::-1], expected=expected, k=k, why_k=why_k, change=change
        )
        return change

    def _remark_on_colours(self, picked: Picked) -> None:
        known = self.phrase(f"White counts as {self.settings['white_advantage']:g} points stronger")
        unknown = self.phrase("colours unknown, so no advantage")
        remark = np.where(self.games.coloured[picked], known, unknown)
        self.record(picked, remark=np.stack([remark, remark]))

    def _leave_out(self, picked: Picked, player: Array, rating: Array) -> Array:
        """Leave out the sides that move no rating, and return a mask of the others."""
        counted = self.leave_out_unrated(picked, player, rating[::-1])
        unrated = counted & np.isnan(self.players.rating[player])
        if self.settings["newcomers"] == "performance":
            self.leave_out(picked, unrated, "towards a first rating")
            self.terms.counted[:, picked] |= unrated  # it has no change of its own, but is among their games
        else:
            self.leave_out(picked, unrated, "has no rating")
        is_rated: Array = counted & ~unrated
        return is_rated

    def chain(self, waves: Iterable[Array] | None) -> bool:
        """Only the ratings must go game by game. All the terms follow from them at once."""
        games = self.games
        # After a result such as 0-0, Black's change does not mirror White's.
        is_plain = not self.tiers and not self.any_left_out and (games.score.sum(axis=0) == 1).all()
        if is_plain:
            self._chain_with_fixed_k(waves)
        elif waves is None:
            self._chain_with_tiers()
        return bool(is_plain) or waves is None

    def _chain_with_fixed_k(self, waves: Iterable[Array] | None) -> None:
        players = self.players
        player = self.games.player
        if waves is None:
            advantage = self._white_advantage(ALL_GAMES)
            before = elo_loops.with_fixed_k(
                players.rating, self.opening_k, self.games, advantage, self.gap_cap
            )
        else:
            before = self._chain_by_waves(waves)
        why_k = self.opening_why_k.astype(self.terms.why_k.dtype)[player]
        change = self._record_changes(ALL_GAMES, before, self.opening_k[player], why_k)
        np.maximum.at(players.peak, player.ravel(), (before + change).ravel())
        players.games += np.bincount(player.ravel(), minlength=len(players))

    def _chain_with_tiers(self) -> None:
        players = self.players
        everyone = np.arange(len(players))
        other_k, _ = self._k_in_tier(everyone, np.full(len(players), len(self.tiers)))
        years = years_of(self._step_days(ALL_GAMES))
        advantage = self._white_advantage(ALL_GAMES)
        before, tier = elo_loops.with_tiers(
            players, self.tiers, other_k, self.games, years, advantage, self.gap_cap
        )
        player = self.games.player
        self._record_changes(ALL_GAMES, before, *self._k_in_tier(player, tier))
        if self.any_left_out:
            self._leave_out(ALL_GAMES, player, before)

    def _chain_by_waves(self, waves: Iterable[Array]) -> Array:
        """Move the ratings on, and return those that each game began with."""
        ratings = self.players.rating
        games = self.games
        advantage = self._white_advantage(ALL_GAMES)
        before = np.empty(games.player.shape)
        for wave in waves:
            white = games.player[0].take(wave)
            black = games.player[1].take(wave)
            white_rating = ratings[white]
            black_rating = ratings[black]
            before[0, wave] = white_rating
            before[1, wave] = black_rating
            lead = white_rating - black_rating + advantage.take(wave)
            surprise = games.score[0].take(wave) - self._white_expects(lead)
            ratings[white] = white_rating + self.opening_k[white] * surprise
            ratings[black] = black_rating - self.opening_k[black] * surprise
        return before

    def close(self, moved: Array, adjustment: Array) -> Array:
        players = self.players
        if self.settings["newcomers"] == "performance":
            self._give_first_ratings()
        self.adjust(adjustment)
        floor = np.fmax(players.floor, self.settings["floor"])
        under = np.flatnonzero(moved & (players.rating < floor))
        self.move(under, CLOSING, floor[under], "Raised to the floor of {:g}", floor[under])
        self.raise_peaks(moved)
        return self.store(moved, self.settings["decimals"])

    def _give_first_ratings(self) -> None:
        """A newcomer's first rating is their performance against the rated players of the period."""
        players = self.players
        sides = self.terms.counted & np.isnan(players.rating)[self.games.player]
        who, newcomer = np.unique(self.games.player[sides], return_inverse=True)
        games = np.bincount(newcomer)
        opponents = np.bincount(newcomer, self.terms.opponent[sides])
        score = np.bincount(newcomer, self.games.score[sides])
        players.games[who] += games
        self.opening_k[who] = np.nan
        words = "First rating: the performance of {:g} out of {} against an average of {:.1f}"
        self.move(who, CLOSING, performance(opponents, score, games), words, score, games, opponents / games)

    def provisional(self) -> Array:
        has_few_games: Array = self.players.games < self.settings["established_games"]
        return has_few_games
