"""Applies the clauses of regulations.py, k_factor.py and first_rating.py to a period."""

from dataclasses import replace
from typing import ClassVar

import numpy as np

from batch.model.arrays import Array, filled
from batch.model.days import UNDATED, month_of
from batch.model.players import RatingState
from batch.rules.arithmetic import half_up
from batch.rules.fide import first_rating, k_factor, regulations, wording
from batch.rules.fide.events import PlayedEvent, events_by_player, first_days, widest_leads
from batch.rules.fide.next_k import has_aged_out, next_k
from batch.rules.keys import Key, one_of
from batch.rules.system import ALL_GAMES, TIME_CONTROLS, Lift, Picked, Rules, System, common_keys
from batch.rules.terms import AFTER_K, CLOSING, GIVEN_K, LISTED_K, NO_PHRASE, OPENING


def _lift_in_2024(players: RatingState, who: Array) -> None:
    """The games that newcomers had gathered were thrown away."""
    players.rating[who] = regulations.lifted_in_2024(players.rating[who])
    players.pool[who] = filled(int(who.sum()), ())


class Fide(System):
    keys: ClassVar[dict[str, Key]] = {
        **common_keys(time_control="standard"),
        "list": one_of("standard", TIME_CONTROLS),
    }
    federation = "FIDE"
    curve = "FIDE's table"
    decimals_shown = 0
    uses_list_at_start = True
    stand_in_column = "standard_rating"
    rates_events_whole = True
    needs_rated_opponents = True
    is_international = True
    known_from = k_factor.PRESENT_TIERS_FROM

    @classmethod
    def list_columns(cls, rules: Rules) -> tuple[str, ...]:
        return ("games", "k", "peak", "pool")

    @classmethod
    def uses_age(cls, rules: Rules) -> bool:
        return True

    @classmethod
    def rates_newcomers_by_results(cls, rules: Rules) -> bool:
        return True

    @classmethod
    def lifts(cls, rules: Rules) -> list[Lift]:
        of_all = Lift(regulations.LOWEST_1400_FROM, wording.LIFT_OF_2024, _lift_in_2024)
        if rules.settings["list"] == "standard":
            return [of_all]
        return [Lift(k_factor.FAST_TIERS_FROM, wording.LIFT_OF_2022), of_all]

    def open(self) -> None:
        """What counts, the gap limits and K are settled for the whole period by its opening ratings."""
        players = self.players
        self.standard = self.settings["list"] == "standard"
        self.month = None if self.day == UNDATED else month_of(self.day)
        self.first_day = first_days(self.games, len(players), self.day)
        self._disregard_low_ratings()
        players.k[np.isnan(players.rating) & self.entered] = np.nan
        self.raise_peaks(self.entered)  # first, since a standard rating is no peak on another list
        self._start_stand_ins()
        #: Each player's change so far, in hundredths of a point.
        self.hundredths = np.zeros(len(players))

        rating, opponent = self._ratings(ALL_GAMES)
        #: The sides that change a rating. The others that count go towards a first rating.
        self.rated_sides = self._leave_out(rating, opponent)
        self.played = np.bincount(self.games.player[self.rated_sides], minlength=len(players))
        self.limit = self._gap_limits(rating, opponent)
        self._choose_k()

    def _disregard_low_ratings(self) -> None:
        """A figure under the minimum of the day is no FIDE rating, whatever a list or an event says."""
        players = self.players
        lowest = regulations.lowest_rating(self.first_day)
        who = np.flatnonzero(self.entered & (players.rating < lowest))
        self.say(who, OPENING, wording.NO_RATING, players.rating[who], lowest[who])
        players.rating[who] = np.nan
        players.games[who] = 0
        self.newcomer[who] = ~players.guest[who]
        if self.any_given:
            is_too_low = self.games.given < regulations.lowest_rating(self.games.start)
            self.games = replace(self.games, given=np.where(is_too_low, 0, self.games.given))

    def _start_stand_ins(self) -> None:
        players = self.players
        self.stand_in = np.zeros(len(players), bool)
        if not self.standard:
            self.stand_in = regulations.plays_at_standard_rating(
                self.newcomer, players.standard_rating, self.first_day
            )
        who = np.flatnonzero(self.stand_in)
        players.rating[who] = players.standard_rating[who]
        players.games[who] = 0
        self.say(who, OPENING, wording.STANDS_IN, players.rating[who])

    def _ratings(self, picked: Picked) -> tuple[Array, Array]:
        """Each side's own rating, and the opponent's."""
        rating = self.ratings_for(picked, self.games.player[:, picked])
        if not self.any_given:
            return rating, rating[::-1]
        was_unrated = self.games.given[:, picked] == 0
        return rating, regulations.as_opponents_see(rating, was_unrated)[::-1]

    def _leave_out(self, rating: Array, opponent: Array) -> Array:
        """Leave out the sides that do not count, and return a mask of rated players' sides that do."""
        counted = self.leave_out_unrated(ALL_GAMES, self.games.player, opponent)
        if not self.standard:
            too_wide = regulations.is_too_wide_to_rate(rating, opponent, self.games.start)
            self.leave_out(ALL_GAMES, too_wide, wording.TOO_WIDE)
            counted &= ~too_wide
        is_unrated = np.isnan(self.players.rating)[self.games.player]
        self.terms.remark[counted & is_unrated] = self.phrase(wording.TOWARDS_FIRST_RATING)
        rated_sides: Array = counted & ~is_unrated
        return rated_sides

    def _gap_limits(self, rating: Array, opponent: Array) -> Array:
        start = self.games.start
        lead = rating - opponent
        is_over = self.rated_sides & (lead > regulations.usual_gap_limit(start))
        is_widest_lead = widest_leads(self.games, lead, is_over & regulations.is_limit_once_an_event(start))
        return regulations.gap_limit(rating, start, is_widest_lead, self.standard)

    def _choose_k(self) -> None:
        """The run's K, else the list's k, else the derived one. Then the cap."""
        players = self.players
        tier = k_factor.tier_of(players, players.peak, self.first_day, self.standard)
        k = k_factor.k_of(tier)
        self.why_k = np.array([self.phrase(wording.WHY_K[member]) for member in k_factor.Tier])[tier]
        is_listed = (players.k > 0) & ~has_aged_out(players, self.first_day)
        k[is_listed] = players.k[is_listed]
        self.why_k[is_listed] = self.phrase(LISTED_K)
        if self.rules.k is not None:
            k[:] = self.rules.k
            self.why_k[:] = self.phrase(GIVEN_K)
        capped = k_factor.capped_k(k, self.played)
        who = np.flatnonzero(capped != k)
        self.say(who, AFTER_K, wording.K_CAPPED, k[who], self.played[who], capped[who])
        self.opening_k = np.where(np.isnan(players.rating), np.nan, capped)

    def foretell(self) -> Array:
        gap = regulations.rating_gap(*self._ratings(ALL_GAMES))
        return regulations.expected_score(gap[0], self.limit[0]) / 100

    def step(self, picked: Picked) -> None:
        player = self.games.player[:, picked]
        is_rated = self.rated_sides[:, picked]
        rating, opponent = self._ratings(picked)
        gap = regulations.rating_gap(rating, opponent)
        expected = regulations.expected_score(gap, self.limit[:, picked])
        k = np.where(is_rated, self.opening_k[player], np.nan)
        change = regulations.game_change(k, self.games.score[:, picked], expected)
        self.record(
            picked,
            rating=rating,
            opponent=opponent,
            expected=np.where(is_rated, expected / 100, np.nan),
            k=k,
            change=change / 100,
            why_k=np.where(is_rated, self.why_k[player], NO_PHRASE),
            remark=self._remarks(picked, np.abs(gap)),
        )
        moved = player[is_rated]
        np.add.at(self.hundredths, moved, change[is_rated])
        self.players.rating[moved] = self.old[moved] + self.hundredths[moved] / 100

    def _remarks(self, picked: Picked, gap: Array) -> Array:
        """The sides' remarks, with what became of each gap that is over the usual limit."""
        remark: Array = self.terms.remark[:, picked]
        start = self.games.start[picked]
        is_wide = self.rated_sides[:, picked] & (gap > regulations.usual_gap_limit(start))
        side, game = np.nonzero(is_wide)
        limit = self.limit[:, picked][side, game]
        phrase = np.where(
            regulations.is_limit_once_an_event(start[game]),
            self.phrase(wording.TRUE_GAP_ONCE_AN_EVENT),
            self.phrase(wording.TRUE_GAP_AT_2650),
        )
        for points in np.unique(limit[np.isfinite(limit)]):
            phrase[limit == points] = self.phrase(wording.GAP_LIMITED.format(points))
        remark[side, game] = phrase
        return remark

    def close(self, moved: Array, adjustment: Array) -> Array:
        players = self.players
        opening = self.old.copy()
        players.games += self.played
        self._settle_stand_ins(moved)
        sides = self.terms.counted & ~self.rated_sides
        for player, events in events_by_player(self.games, self.terms.opponent, sides, self.month).items():
            self._add_to_pool(player, events)
            self._try_first_rating(player, events[-1].start)
        self.adjust(adjustment)
        change: Array = players.rating - self.old
        who = np.flatnonzero(moved & ~np.isnan(players.rating))
        self._round(who, change[who])
        self._drop_low_ratings(who)
        players.k = next_k(players, opening, self.played, self.entered, self.day, self.standard)
        return change

    def _settle_stand_ins(self, moved: Array) -> None:
        """A standard rating becomes a rating on this list only through a game that counts."""
        idle = np.flatnonzero(self.stand_in & ~moved)
        self.players.rating[idle] = np.nan
        self.old[idle] = np.nan
        self.say(idle, CLOSING, wording.STOOD_IN_IDLE)
        self._empty_pools(np.flatnonzero(self.stand_in & moved))

    def _add_to_pool(self, player: int, events: list[PlayedEvent]) -> None:
        who = np.array([player])
        pool: first_rating.Pool = ()
        for earlier in self.players.pool[player]:
            if first_rating.is_too_old(earlier, self.month):
                self.say(who, CLOSING, wording.pool_event(wording.EVENT_TOO_OLD, earlier))
            else:
                self.say(who, CLOSING, wording.pool_event(wording.EVENT_EARLIER, earlier))
                pool += (earlier,)
        for event in events:
            if first_rating.is_disregarded(event.result, pool):
                self.say(who, CLOSING, wording.pool_event(wording.EVENT_DISREGARDED, event.result))
            else:
                self.say(who, CLOSING, wording.pool_event(wording.EVENT_NEW, event.result))
                pool += (event.result,)
        self.players.pool[player] = pool

    def _try_first_rating(self, player: int, start: int) -> None:
        """Give the player a first rating from the pool, or say why there is none yet."""
        who = np.array([player])
        pool = self.players.pool[player]
        games = first_rating.results_of(pool).games
        if not first_rating.has_enough_games(pool):
            self.say(who, CLOSING, wording.too_few_games(games))
            return
        first = first_rating.first_rating(pool, start)
        lowest = int(regulations.lowest_rating(self.day))
        if first.rating < lowest:
            self.say(who, CLOSING, wording.too_low(first.rating, lowest))
            return
        for words, rating in wording.stages(first):
            self.move(who, CLOSING, np.array([rating]), words)
        self.players.games[player] = games
        self.players.pool[player] = ()

    def _round(self, who: Array, change: Array) -> None:
        """A first rating has no change to round, and a list's rating may have had decimals."""
        rating = self.old[who] + regulations.rounded_change(change)
        rating = np.where(np.isnan(change), self.players.rating[who], rating)
        self.move(who, CLOSING, half_up(rating), wording.ROUNDED)
        self.raise_peaks(who)

    def _drop_low_ratings(self, who: Array) -> None:
        players = self.players
        lowest = regulations.lowest_rating(self.day)
        lost = who[players.rating[who] < lowest]
        self.say(lost, CLOSING, wording.RATING_LOST, players.rating[lost], np.full(len(lost), lowest))
        players.rating[lost] = np.nan
        players.games[lost] = 0
        self._empty_pools(lost)

    def _empty_pools(self, who: Array) -> None:
        self.players.pool[who] = filled(len(who), ())

    def provisional(self) -> Array:
        return np.zeros(len(self.players), bool)
