"""The US Chess rating system, after Glickman and Doan. The unit of rating is the section."""

from typing import ClassVar

import numpy as np

from batch.model.arrays import Array, first_positions
from batch.model.days import UNDATED, day_of
from batch.model.players import ALL_LOSSES, ALL_WINS, HIGHEST_RATING, MIXED
from batch.rules.arithmetic import by_date, half_up, logistic
from batch.rules.keys import Key, true_or_false, word_or_number
from batch.rules.sides import Sides
from batch.rules.system import Rules, System, common_keys
from batch.rules.terms import OPENING

# A rule applies to the events that end on or after its date.
BONUS_THRESHOLD = (
    (1, 10),
    (day_of("2008-06-01"), 6),
    (day_of("2012-08-04"), 8),
    (day_of("2014-03-20"), 10),
    (day_of("2015-06-01"), 12),
    (day_of("2017-05-01"), 14),
    (day_of("2023-02-01"), 12),
    (day_of("2025-01-01"), 10),
)
FORMULAS_OF_2013 = day_of("2013-05-18")
DECIMALS_KEPT_FROM = day_of("2014-09-18")

LOWEST, SPECIAL_CAP, SPECIAL_GAMES, PROVISIONAL_GAMES = 100, 2700, 8, 25
SPECIAL_REASONS = {
    MIXED: (f"{SPECIAL_GAMES} games or fewer", "draws"),
    ALL_WINS: ("only wins", "wins"),
    ALL_LOSSES: ("only losses", "losses"),
}


def effective_games(rating: Array, games: Array, day: Array) -> Array:
    """N' = min(N, N*). Where N is unknown, N*."""
    now = np.where(rating <= 2355, 50 / np.sqrt(0.662 + 0.00000739 * (2569 - rating) ** 2), 50)
    before = np.where(rating <= 2200, 50 / np.sqrt(1 + (2200 - rating) ** 2 / 100000), 50)
    effective: Array = np.fmin(games, np.where(day >= FORMULAS_OF_2013, now, before))
    return effective


def earned_floor(peak: Array) -> Array:
    """The peak less 200, down to the hundred. There is none under 1200, and none above 2100."""
    floor = np.minimum((half_up(peak) - 200) // 100 * 100, 2100)
    return np.where(floor >= 1200, floor, np.nan)


def linear(lead: Array) -> Array:
    """The special formula's expected score."""
    expected: Array = np.clip(0.5 + lead / 800, 0, 1)
    return expected


def special_change(local: Array, lead: Array, score: Array, weight: Array, history: Array) -> Array:
    """The least change at which the expected score equals the score, earlier games included.

    `local` and `lead` have one value a game, the rest one a player. The surplus never falls as the
    rating rises, so halving an interval finds the zero that is nearest to no change.
    """

    def surplus(change: Array) -> Array:
        games = np.bincount(local, linear(lead + change[local]), len(score))
        total: Array = games - score + weight * (linear(change + 400.0 * history) - (1 + history) / 2)
        return total

    near = np.zeros(len(score))
    at_rest = surplus(near)
    direction = np.where(np.abs(at_rest) < 1e-12, 0, -np.sign(at_rest))
    far = direction * 8192
    for _ in range(48):
        middle = (near + far) / 2
        short = surplus(middle) * direction < -1e-12
        near, far = np.where(short, middle, near), np.where(short, far, middle)
    return np.round(far, 8)


class Section:
    """The arithmetic of one step. Arrays have one value a player, unless they are of sides."""

    def __init__(self, system: "Uscf", picked: Array | slice, sides: Sides, own: Array) -> None:
        players, games, who = system.players, system.games, sides.who
        self.sides, self.own, self.opponent = sides, sides.of(own), sides.of(own[::-1])
        self.rating, self.history, self.before = players.rating[who], players.history[who], players.games[who]
        end = sides.highest(sides.of(games.end[picked]))
        self.day = np.where(end == UNDATED, end, np.minimum(end, system.day))
        self.results = sides.of(games.score[:, picked])
        self.score = sides.total(self.results)
        self.effective = effective_games(self.rating, self.before, self.day)
        self.special = (self.before <= SPECIAL_GAMES) | (self.history != MIXED)

        dual = np.clip(6.5 - 0.0025 * self.rating, 0.25, 1)
        self.top = 800 * np.where(system.settings["dual_rated"] & (self.day >= FORMULAS_OF_2013), dual, 1)
        given = players.k[who] if system.rules.k is None else np.full(len(who), system.rules.k)
        self.k_given = given > 0
        self.k = np.where(self.k_given, given, self.top / (self.effective + sides.games))

        threshold = system.settings["bonus_threshold"]
        by_day = by_date(BONUS_THRESHOLD, self.day)
        self.threshold = by_day if threshold == "by date" else np.full(len(who), threshold)
        other = sides.of(games.player[::-1, picked])
        pairs, meetings = np.unique(sides.local * len(players) + other, return_counts=True)
        most = np.zeros(len(who), np.int64)
        np.maximum.at(most, pairs // len(players), meetings)
        self.may_earn = ~self.special & (sides.games >= 3) & (most <= np.where(sides.games == 3, 1, 2))
        # A guest is not among `who`: -1 reads the 0 that `_revised` adds at the end.
        place = np.minimum(np.searchsorted(who, other), len(who) - 1)
        self.other = np.where(who[place] == other, place, -1)

    def _revised(self, change: Array) -> Array:
        """The opponents' ratings after a pass, which is never under 100."""
        opponent: Array = self.opponent + np.append(np.maximum(change, LOWEST - self.rating), 0)[self.other]
        return opponent

    def _special(self, chosen: Array, opponent: Array, weight: Array) -> Array:
        change = np.zeros(len(chosen))
        if chosen.any():
            theirs = chosen[self.sides.local]
            local = (np.cumsum(chosen) - 1)[self.sides.local[theirs]]
            lead = (self.own - opponent)[theirs]
            solved = special_change(local, lead, self.score[chosen], weight[chosen], self.history[chosen])
            change[chosen] = np.minimum(solved, SPECIAL_CAP - self.rating[chosen])
        return change

    def _pass(self, opponent: Array) -> Array:
        self.expected = logistic(self.own - opponent)
        standard = self.k * (self.score - self.sides.total(self.expected))
        over = standard - self.threshold * np.sqrt(np.maximum(self.sides.games, 4))
        self.bonus = np.where(self.may_earn, np.maximum(over, 0), 0)
        self.plain = np.where(self.special, self._special(self.special, opponent, self.effective), standard)
        change: Array = self.plain + self.bonus
        return change

    def solve(self) -> Array:
        """Steps 3 to 5: an estimate for the unrated, then two passes. Returns the opponents' ratings used."""
        estimate = self._special(self.before == 0, self.opponent, np.ones(len(self.rating)))
        opponent = self._revised(self._pass(self._revised(estimate)))
        self._pass(opponent)
        return opponent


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

    @classmethod
    def list_columns(cls, rules: Rules) -> tuple[str, ...]:
        return ("games", "peak", "history", "wins", "draws", "events")

    @classmethod
    def uses_age(cls, rules: Rules) -> bool:
        return True

    def open(self) -> None:
        players, games = self.players, self.games
        self.bonus = np.zeros(len(players))
        self._raise_peak(np.flatnonzero(self.entered))
        # Step 1: 50 for each year of age, up to 26, on the last day of the first event. Under 3 is no age.
        first = first_positions(games.player.T.ravel(), len(players)) // 2
        who = np.flatnonzero(self.newcomer & (first < len(games)))
        day = np.minimum(games.end[first[who]], self.day)
        age = np.where(day == UNDATED, np.nan, day - players.birth_day[who]) / 365.25
        given, aged = players.start_rating[who] > 0, age >= 3
        usual = 1300 if self.settings["adults"] else 750
        players.rating[who] = np.select(
            [given, aged], [players.start_rating[who], 50 * np.minimum(age, 26)], usual
        )
        # Games stand behind a starting rating only where it comes from another rating.
        players.games[who[~given]] = 0
        players.history[who] = players.history[self.entered & (players.games == 0)] = MIXED
        self.say(who[given], OPENING, "No rating yet: starts at the list's start_rating")
        self.say(who[~given & aged], OPENING, "No rating yet: starts by age")
        self.say(who[~given & ~aged], OPENING, f"No rating yet, and no known age: starts at {usual}")

    def _raise_peak(self, who: Array) -> None:
        """Only an established rating can be a peak."""
        players = self.players
        who = who[~(players.games[who] <= PROVISIONAL_GAMES)]
        players.peak[who] = np.fmax(players.peak[who], players.rating[who])

    def step(self, picked: Array | slice) -> None:
        player = self.games.player[:, picked]
        own = self.ratings_for(picked, player)
        self.record(picked, rating=own)
        sides = Sides(picked, player, self.leave_out_unrated(picked, player, own[::-1]), len(self.players))
        if not len(sides.who):
            return
        section = Section(self, picked, sides, own)
        opponent = section.solve()
        special = section.special[sides.local]
        at_new_rating = linear(section.own + section.plain[sides.local] - opponent)
        k = np.where(special, np.nan, section.k[sides.local])
        given = self.phrase("the list's k" if self.rules.k is None else "set by --k")
        self.record(
            picked,
            opponent=sides.spread(opponent),
            expected=sides.spread(np.where(special, at_new_rating, section.expected)),
            k=sides.spread(k),
            change=sides.spread(k * (section.results - section.expected)),
            why_k=(sides.spread(section.k_given[sides.local] & ~special) == 1) * given,
        )
        after = sides.last_game()
        self._apply(section, after)
        self._count(section)
        self._floors(sides.who, after)
        self._raise_peak(sides.who)

    def _apply(self, section: Section, after: Array) -> None:
        who, played, rating = section.sides.who, section.sides.games, self.players.rating
        at = section.sides.total(section.other >= 0) > 0
        self.say(who[at], after[at], "Opponents' ratings are their results in a first pass over the section")
        rating[who] += np.where(section.special, 0, section.plain)
        at = ~section.special & ~section.k_given
        words = "K {:.2f} = {:g} / ({:.2f} effective games + {} played)"
        self.say(who[at], after[at], words, section.k[at], section.top[at], section.effective[at], played[at])
        self._apply_special(section, after)
        words = "Bonus: the gain of {:.2f}, less {:g} x the square root of {}"
        values = section.plain, section.threshold, np.maximum(played, 4)
        self.move(who, after, rating[who] + section.bonus, words, *values)
        self.bonus[who] += section.bonus
        at = section.day < DECIMALS_KEPT_FROM
        new = np.round(rating[who[at]], 8)
        whole = np.where(new > np.round(section.rating[at], 8), np.ceil(new), np.floor(new))
        self.move(who[at], after[at], whole, "Rounding of that time: gains up, losses down")

    def _apply_special(self, section: Section, after: Array) -> None:
        who, rating = section.sides.who, self.players.rating
        for history, (why, results) in SPECIAL_REASONS.items():
            at = section.special & (section.history == history) & (section.effective > 0)
            words = (
                f"Special formula, after {why}: earlier games count as {{:.2f}} {results} against {{:.2f}}"
            )
            self.say(who[at], after[at], words, section.effective[at], section.rating[at] - 400.0 * history)
        at = section.effective == 0
        self.say(who[at], after[at], "Special formula, with no earlier games")
        rating[who[section.special]] += section.plain[section.special]
        capped = rating[who] >= SPECIAL_CAP
        for at, words in (
            (~capped, "At {:.2f} the expected score, 0.5 + gap / 800 a game, equals the score"),
            (capped, "The special formula gives at most {:.0f}"),
        ):
            at &= section.special
            self.say(who[at], after[at], words, rating[who[at]], amount=section.plain[at])

    def _count(self, section: Section) -> None:
        players, sides, who = self.players, section.sides, section.sides.who
        record = np.select([section.score == sides.games, section.score == 0], [ALL_WINS, ALL_LOSSES], MIXED)
        players.history[who] = np.where((section.before == 0) | (record == section.history), record, MIXED)
        players.games[who] += sides.games
        for column, more in (
            (players.wins, sides.total(section.results == 1)),
            (players.draws, sides.total(section.results == 0.5)),
            (players.events, sides.games >= 3),
        ):
            column[who] = np.nan_to_num(column[who]) + more

    def _floors(self, who: Array, after: Array) -> None:
        players = self.players
        earned = LOWEST + 4 * players.wins[who] + 2 * players.draws[who] + players.events[who]
        for floor, name in (
            (np.minimum(earned, 150), "the absolute floor"),
            (earned_floor(players.peak[who]), "the floor earned by the peak rating"),
            (players.floor[who], "the list's floor"),
        ):
            self.move(who, after, np.fmax(players.rating[who], floor), f"Raised to {name}, {{:g}}", floor)

    def close(self, moved: Array, adjustment: Array) -> Array:
        self.adjust(adjustment)
        return self.store(moved, 6)

    def provisional(self) -> Array:
        under: Array = self.players.games <= PROVISIONAL_GAMES
        return under

    def own_columns(self) -> dict[str, Array]:
        return {"bonus": self.bonus}
