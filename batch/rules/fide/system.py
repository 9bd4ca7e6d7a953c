"""FIDE's Rating Regulations (Handbook B.02) and its Rapid and Blitz Regulations.

Numbers in the comments are clauses of B.02. Changes are summed in hundredths of a point.
"""

from typing import ClassVar

import numpy as np

from batch.model.arrays import Array, filled
from batch.model.days import UNDATED, day_of, month_of
from batch.model.players import PoolEvent
from batch.rules.arithmetic import by_date, half_up
from batch.rules.fide.first_rating import first_rating, pooled
from batch.rules.fide.k_factor import TIERS, derived_k, first_days, next_k
from batch.rules.fide.tables import expected_hundredths
from batch.rules.keys import Key, one_of
from batch.rules.system import TIME_CONTROLS, Rules, System, common_keys
from batch.rules.terms import AFTER_K, CLOSING, OPENING

# 0.1: a rule applies to the events that start on or after its date.
GAP_LIMIT = ((1, 350), (day_of("2009-07-01"), 400))
LIMIT_ONCE_AN_EVENT = ((1, False), (day_of("2022-01-01"), True), (day_of("2024-03-01"), False))
NO_LIMIT_FROM_RATING = ((1, np.inf), (day_of("2025-10-01"), 2650))
FAST_GAP_NOT_RATED = ((1, np.inf), (day_of("2024-12-01"), 600))
FAST_GAP_ABOVE_RATING = 2600
LOWEST_RATING = ((1, 1000), (day_of("2024-03-01"), 1400))
MOST_K_TIMES_GAMES = 700


class Fide(System):
    keys: ClassVar[dict[str, Key]] = {
        **common_keys(time_control="standard"),
        "list": one_of("standard", TIME_CONTROLS),
    }
    federation = "FIDE"
    decimals_shown = 0
    uses_list_at_start = True
    stand_in_column = "standard_rating"
    rates_events_whole = True
    needs_rated_opponents = True
    is_international = True

    @classmethod
    def list_columns(cls, rules: Rules) -> tuple[str, ...]:
        return ("games", "k", "peak", "pool")

    @classmethod
    def uses_age(cls, rules: Rules) -> bool:
        return True

    def open(self) -> None:
        players = self.players
        self.fast = self.settings["list"] != "standard"
        players.k[np.isnan(players.rating) & self.entered] = np.nan
        players.peak[self.entered] = np.fmax(players.peak, players.rating)[self.entered]
        # Rapid and Blitz 7.2.1: a standard rating stands in for a missing one. It is no peak on this list.
        self.stand_in = self.newcomer & (players.standard_rating > 0) & self.fast
        who = np.flatnonzero(self.stand_in)
        players.rating[who], players.games[who] = players.standard_rating[who], 0
        words = "No rating on this list: plays as rated, at the standard rating of {:g}"
        self.say(who, OPENING, words, players.rating[who])
        self.opening = players.rating.copy()
        self.hundredths = np.zeros(len(players))

        # What counts, and so K, is settled for the whole period by its opening ratings.
        everything = slice(None)
        own, opponent = self._ratings(everything)
        counted = self.leave_out_unrated(everything, self.games.player, opponent)
        if self.fast:
            too_wide = np.abs(own - opponent) >= by_date(FAST_GAP_NOT_RATED, self.games.start)
            too_wide &= np.fmax(own, opponent) > FAST_GAP_ABOVE_RATING
            self.leave_out(everything, too_wide, "gap of 600 or more, with a player above 2600")
            counted &= ~too_wide
        self.rated_sides = counted & ~np.isnan(self.opening)[self.games.player]
        self.terms.remark[counted & ~self.rated_sides] = self.phrase("towards a first rating")
        self.played = np.bincount(self.games.player[self.rated_sides], minlength=len(players))
        self.limit = self._gap_limits(own, opponent)
        self._choose_k()

    def _ratings(self, picked: Array | slice) -> tuple[Array, Array]:
        """8.2.4: whoever was unrated at the event is so for the opponents, though rated by now."""
        own = self.ratings_for(picked, self.games.player[:, picked])
        seen = np.where(self.games.given[:, picked] == 0, np.nan, own) if self.any_given else own
        return own, seen[::-1]

    def _gap_limits(self, own: Array, opponent: Array) -> Array:
        """8.3.1: the widest gap that each side's expected score may use."""
        games = self.games
        limit = np.tile(by_date(GAP_LIMIT, games.start).astype(float), (2, 1))
        if self.fast:
            return limit
        limit[own >= by_date(NO_LIMIT_FROM_RATING, games.start)] = np.inf
        once = by_date(LIMIT_ONCE_AN_EVENT, games.start)
        lead = own - opponent
        side, game = np.nonzero(once & self.rated_sides & (lead > limit))
        order = np.lexsort((-games.score[side, game], -lead[side, game]))
        side, game = side[order], game[order]
        entry = games.event[game].astype(np.int64) * len(self.players) + games.player[side, game]
        widest = np.unique(entry, return_index=True)[1]
        kept = limit[side[widest], game[widest]]
        limit[:, once] = np.inf
        limit[side[widest], game[widest]] = kept
        return limit

    def _choose_k(self) -> None:
        """8.3.3: `--k`, else the list's k, else the derived one. Then the cap."""
        players = self.players
        day = first_days(self.games, len(players), self.day)
        k, tier = derived_k(players, players.peak, day, self.fast)
        self.why = np.array([self.phrase(words) for _, words in TIERS])[tier]
        listed = players.k > 0
        k[listed], self.why[listed] = players.k[listed], self.phrase("the list's k")
        if self.rules.k is not None:
            k[:], self.why[:] = self.rules.k, self.phrase("set by --k")
        who = np.flatnonzero(k * self.played > MOST_K_TIMES_GAMES)
        capped = MOST_K_TIMES_GAMES // self.played[who]
        words = "K {:g} times {} games is over 700, so K is {} for this period"
        self.say(who, AFTER_K, words, k[who], self.played[who], capped)
        k[who] = capped
        self.opening_k = np.where(np.isnan(players.rating), np.nan, k)

    def foretell(self) -> Array:
        own, opponent = self._ratings(slice(None))
        lead = half_up(own[0]) - half_up(opponent[0])
        expected = expected_hundredths(np.clip(np.nan_to_num(lead), -self.limit[0], self.limit[0]))
        return np.where(np.isnan(lead), np.nan, expected / 100)

    def step(self, picked: Array | slice) -> None:
        player, rated = self.games.player[:, picked], self.rated_sides[:, picked]
        limit = self.limit[:, picked]
        own, opponent = self._ratings(picked)
        lead = np.nan_to_num(half_up(own) - half_up(opponent))
        expected = expected_hundredths(np.clip(lead, -limit, limit))
        k = np.where(rated, self.opening_k[player], np.nan)
        change = k * (100 * self.games.score[:, picked] - expected)
        remark = self._remarks(picked, lead)
        self.record(picked, rating=own, opponent=opponent, k=k, why_k=self.why[player] * rated, remark=remark)
        self.record(picked, expected=np.where(rated, expected / 100, np.nan), change=change / 100)
        moved = player[rated]
        np.add.at(self.hundredths, moved, change[rated])
        self.players.rating[moved] = self.opening[moved] + self.hundredths[moved] / 100

    def _remarks(self, picked: Array | slice, lead: Array) -> Array:
        """What became of each wide gap."""
        remark: Array = self.terms.remark[:, picked]
        rated, limit, gap = self.rated_sides[:, picked], self.limit[:, picked], np.abs(lead)
        limited = rated & (gap > limit)
        for _, points in GAP_LIMIT:
            np.copyto(remark, self.phrase(f"gap limited to {points}"), where=limited & (limit == points))
        side, game = np.nonzero(rated & np.isinf(limit) & (gap > GAP_LIMIT[-1][1]))
        remark[side, game] = np.where(
            by_date(LIMIT_ONCE_AN_EVENT, self.games.start[picked][game]),
            self.phrase("true gap: the limit then served only the favourite, once an event"),
            self.phrase("true gap: no limit for a player rated 2650 or more"),
        )
        return remark

    def close(self, moved: Array, adjustment: Array) -> Array:
        players = self.players
        lowest = by_date(LOWEST_RATING, np.array(self.day)).item()
        players.games += self.played
        self._settle_stand_ins(moved)
        self._first_ratings(lowest)
        self.adjust(adjustment)
        change: Array = players.rating - self.old

        # 8.3.4: the period's change is rounded once, halves away from zero.
        who = np.flatnonzero(moved & ~np.isnan(players.rating))
        whole = self.old[who] + np.sign(change[who]) * half_up(np.abs(change[who]))
        whole = half_up(np.where(np.isnan(whole), players.rating[who], whole))
        self.move(who, CLOSING, whole, "Rounding of the period's change, halves away from zero")
        players.peak[who] = np.fmax(players.peak[who], whole)

        # 7.2.1: a rating that falls under the lowest is lost, and the player starts again.
        lost = who[whole < lowest]
        self.say(lost, CLOSING, f"{{:g}} is under {lowest}: unrated from now on", players.rating[lost])
        players.rating[lost], players.games[lost] = np.nan, 0
        players.pool[lost] = filled(len(lost), ())
        players.k = next_k(players, self.opening, self.played, self.entered, self.day, self.fast)
        return change

    def _settle_stand_ins(self, moved: Array) -> None:
        """A standard rating becomes a rating on this list only through a game that counts."""
        idle, rated = np.flatnonzero(self.stand_in & ~moved), np.flatnonzero(self.stand_in & moved)
        self.players.rating[idle] = self.old[idle] = np.nan
        self.say(idle, CLOSING, "No game counted: still unrated on this list")
        self.players.pool[rated] = filled(len(rated), ())

    def _first_ratings(self, lowest: int) -> None:
        players, games = self.players, self.games
        month = None if self.day == UNDATED else month_of(self.day)
        side, game = np.nonzero(self.terms.counted & ~self.rated_sides)
        entry = games.event[game].astype(np.int64) * len(players) + games.player[side, game]
        entries, first, local = np.unique(entry, return_index=True, return_inverse=True)
        played = np.bincount(local)
        score = np.bincount(local, games.score[side, game])
        average = half_up(np.bincount(local, self.terms.opponent[side, game]) / played)
        events: dict[int, list[PoolEvent]] = {}
        started: dict[int, int] = {}
        for at, player in enumerate((entries % len(players)).tolist()):
            event = PoolEvent(month, int(played[at]), float(score[at]), int(average[at]))
            events.setdefault(player, []).append(event)
            started[player] = int(games.start[game[first[at]]])
        for player, new_events in events.items():
            who = np.array([player])
            players.pool[player], remarks = pooled(players.pool[player], new_events, month)
            terms, verdict = first_rating(players.pool[player], started[player], lowest)
            for remark in [*remarks, *verdict]:
                self.say(who, CLOSING, remark)
            for words, rating in terms:
                self.move(who, CLOSING, np.array([rating]), words)
            if terms:
                players.games[player] = sum(event.games for event in players.pool[player])
                players.pool[player] = ()

    def provisional(self) -> Array:
        return np.zeros(len(self.players), bool)
