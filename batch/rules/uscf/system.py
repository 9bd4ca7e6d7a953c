"""Applies the US Chess formulas to a period: starting values, each section, the counts and the floors."""

from typing import ClassVar

import numpy as np

from batch.model.arrays import Array, first_positions
from batch.model.days import UNDATED
from batch.model.players import ALL_LOSSES, ALL_WINS, HIGHEST_RATING, MIXED
from batch.rules.keys import Key, true_or_false, word_or_number
from batch.rules.sides import Sides
from batch.rules.system import Picked, Rules, System, common_keys
from batch.rules.terms import GIVEN_K, LISTED_K, NO_PHRASE, OPENING
from batch.rules.uscf import formulas, wording
from batch.rules.uscf.section import Pass, Section

DECIMALS_KEPT = 6


class Uscf(System):
    keys: ClassVar[dict[str, Key]] = {
        **common_keys(mode="per-event"),
        "bonus_threshold": word_or_number("by date", 0, HIGHEST_RATING),
        "dual_rated": true_or_false(False),
        "adults": true_or_false(False),
    }
    federation = "US Chess"
    passes = 3
    start_reveals_age = True
    uses_birth_day = True
    rates_events_whole = True
    known_from = formulas.FORMULAS_OF_2013_FROM

    @classmethod
    def list_columns(cls, rules: Rules) -> tuple[str, ...]:
        return ("games", "peak", "history", "wins", "draws", "events")

    @classmethod
    def uses_age(cls, rules: Rules) -> bool:
        return True

    @classmethod
    def rates_newcomers_by_results(cls, rules: Rules) -> bool:
        return True

    def open(self) -> None:
        players = self.players
        self.bonus = np.zeros(len(players))
        self._raise_established_peaks(np.flatnonzero(self.entered))
        self._start_newcomers()
        players.history[self.entered & (players.games == 0)] = MIXED

    def _start_newcomers(self) -> None:
        """Step 1, for the newcomers who play. Age is taken on the last day of their first event."""
        players = self.players
        first_game = first_positions(self.games.player.T.ravel(), len(players)) // 2
        who = np.flatnonzero(self.newcomer & (first_game < len(self.games)))
        end = np.minimum(self.games.end[first_game[who]], self.day)
        by_age = formulas.rating_by_age(np.where(end == UNDATED, np.nan, end - players.birth_day[who]))
        without_age = formulas.rating_without_age(self.settings["adults"])
        is_listed = players.start_rating[who] > 0
        has_age = ~np.isnan(by_age)
        players.rating[who] = np.select(
            [is_listed, has_age], [players.start_rating[who], by_age], without_age
        )
        # Games stand behind a starting rating only where it comes from another rating.
        players.games[who[~is_listed]] = 0
        players.history[who] = MIXED
        self.say(who[is_listed], OPENING, wording.STARTS_AS_LISTED)
        self.say(who[~is_listed & has_age], OPENING, wording.STARTS_BY_AGE)
        self.say(who[~is_listed & ~has_age], OPENING, wording.STARTS_WITHOUT_AGE.format(without_age))

    def _raise_established_peaks(self, who: Array) -> None:
        self.raise_peaks(who[~formulas.is_provisional(self.players.games[who])])

    def step(self, picked: Picked) -> None:
        player = self.games.player[:, picked]
        rating = self.ratings_for(picked, player)
        self.record(picked, rating=rating)
        sides = Sides(picked, player, self.leave_out_unrated(picked, player, rating[::-1]), len(self.players))
        if not len(sides.who):
            return
        section = Section(self, sides, rating)
        result = section.solve()
        after = sides.last_game()
        self._record_games(section, result)
        self.players.rating[sides.who] += result.change
        self._explain_standard(section, after)
        self._explain_special(section, result, after)
        self._add_bonus(section, result, after)
        self._round_old_events(section, after)
        self._count_games(section)
        self._apply_floors(sides.who, after)
        self._raise_established_peaks(sides.who)

    def _record_games(self, section: Section, result: Pass) -> None:
        """The special formula has no K and no change for a game. Its expected score is at the new rating."""
        sides = section.sides
        is_special = sides.each(section.is_special)
        new_lead = section.side_rating + sides.each(result.change) - result.opponent
        expected = np.where(is_special, formulas.special_expected(new_lead), result.expected)
        k = np.where(is_special, np.nan, sides.each(section.k))
        is_k_given = sides.spread(sides.each(section.is_k_given) & ~is_special) == 1
        why_given = self.phrase(LISTED_K if self.rules.k is None else GIVEN_K)
        self.record(
            sides.picked,
            opponent=sides.spread(result.opponent),
            expected=sides.spread(expected),
            k=sides.spread(k),
            change=sides.spread(formulas.standard_change(k, section.side_score, result.expected)),
            why_k=np.where(is_k_given, why_given, NO_PHRASE),
        )

    def _explain_standard(self, section: Section, after: Array) -> None:
        who = section.sides.who
        met_non_guest = section.sides.total(section.side_opponent_moves) > 0
        self.say(who[met_non_guest], after[met_non_guest], wording.OPPONENTS)
        by_formula = ~section.is_special & ~section.is_k_given
        figures = (section.k, section.k_numerator, section.effective, section.sides.games)
        self.say(who[by_formula], after[by_formula], wording.K, *(figure[by_formula] for figure in figures))

    def _explain_special(self, section: Section, result: Pass, after: Array) -> None:
        who = section.sides.who
        prior = section.rating - formulas.prior_lead(section.history)
        for history, words in wording.SPECIAL_AFTER.items():
            fits = section.is_special & (section.history == history) & (section.effective > 0)
            self.say(who[fits], after[fits], words, section.effective[fits], prior[fits])
        is_first_event = section.effective == 0
        self.say(who[is_first_event], after[is_first_event], wording.SPECIAL_WITHOUT_GAMES)

        rating = self.players.rating[who]
        solved = section.is_special & (rating < formulas.SPECIAL_CAP)
        capped = section.is_special & ~solved
        self.say(
            who[solved], after[solved], wording.SPECIAL_SOLVED, rating[solved], amount=result.change[solved]
        )
        self.say(
            who[capped], after[capped], wording.SPECIAL_CAPPED, rating[capped], amount=result.change[capped]
        )

    def _add_bonus(self, section: Section, result: Pass, after: Array) -> None:
        who = section.sides.who
        figures = (result.change, section.threshold, formulas.bonus_games(section.sides.games))
        self.move(who, after, self.players.rating[who] + result.bonus, wording.BONUS, *figures)
        self.bonus[who] += result.bonus

    def _round_old_events(self, section: Section, after: Array) -> None:
        is_old = section.end < formulas.DECIMALS_KEPT_FROM
        who = section.sides.who[is_old]
        rounded = formulas.rounded_as_before_2014(section.rating[is_old], self.players.rating[who])
        self.move(who, after[is_old], rounded, wording.OLD_ROUNDING)

    def _count_games(self, section: Section) -> None:
        players = self.players
        sides = section.sides
        who = sides.who
        record = np.select([section.score == sides.games, section.score == 0], [ALL_WINS, ALL_LOSSES], MIXED)
        is_unbroken = (section.earlier_games == 0) | (record == section.history)
        players.history[who] = np.where(is_unbroken, record, MIXED)
        players.games[who] += sides.games
        players.wins[who] = np.nan_to_num(players.wins[who]) + sides.total(section.side_score == 1)
        players.draws[who] = np.nan_to_num(players.draws[who]) + sides.total(section.side_score == 0.5)
        players.events[who] = np.nan_to_num(players.events[who]) + formulas.counts_as_event(sides.games)

    def _apply_floors(self, who: Array, after: Array) -> None:
        players = self.players
        absolute = formulas.absolute_floor(players.wins[who], players.draws[who], players.events[who])
        floors = {
            wording.ABSOLUTE_FLOOR: absolute,
            wording.EARNED_FLOOR: formulas.earned_floor(players.peak[who]),
            wording.LISTED_FLOOR: players.floor[who],
        }
        for words, floor in floors.items():
            self.move(who, after, np.fmax(players.rating[who], floor), words, floor)

    def close(self, moved: Array, adjustment: Array) -> Array:
        self.adjust(adjustment)
        return self.store(moved, DECIMALS_KEPT)

    def provisional(self) -> Array:
        return formulas.is_provisional(self.players.games)

    def own_columns(self) -> dict[str, Array]:
        return {"bonus": self.bonus}
