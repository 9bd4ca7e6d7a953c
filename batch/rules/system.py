"""The shape that every rating system has: players and games in, terms out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np

from batch.model.arrays import Array, Columns, blanks
from batch.model.modes import MODES
from batch.model.players import HIGHEST_RATING, LOWEST_RATING, RatingState
from batch.rules.arithmetic import half_up, logistic
from batch.rules.keys import Key, one_of
from batch.rules.terms import CLOSING, NO_PHRASE, Line, Terms

TIME_CONTROLS = ("standard", "rapid", "blitz")

#: The games of a step: their positions in `Played`, or ALL_GAMES.
Picked = Array | slice
ALL_GAMES = slice(None)

#: A federation rates an event of more days than this month by month, if its games are dated.
LONG_EVENT_DAYS = 30


def common_keys(mode: str = "simultaneous", time_control: str = "any") -> dict[str, Key]:
    """The keys that every rule set has, with a system's defaults for them."""
    return {
        "mode": one_of(mode, MODES),
        "time_control": one_of(time_control, ("any", *TIME_CONTROLS)),
    }


@dataclass
class Played(Columns):
    """Games that were played, in order. A column of two rows has White's side above Black's."""

    player: Array  # two rows
    score: Array  # two rows
    #: Two rows. A rating to use in place of the player's own: NaN for none, 0 for "unrated at the time".
    given: Array
    coloured: Array  # whether White is really known to be White
    event: Array
    start: Array  # the event's first and last days
    end: Array
    day: Array


class Lift(NamedTuple):
    """A day on which a federation raised ratings once, outside any game."""

    day: int
    what: str
    #: Raises the players of a mask, in place. None if that needs more than a list has.
    apply: Callable[[RatingState, Array], None] | None = None


@dataclass(frozen=True)
class Rules:
    """A rule set: a system, its settings, and what the run has overridden."""

    name: str
    system: type["System"]
    settings: Mapping[str, Any]
    mode: str
    k: float | None = None
    overrides: tuple[str, ...] = ()

    @property
    def is_what_if(self) -> bool:
        """Whether a federation's rules are run in a mode that the federation does not use."""
        return self.system.federation != "" and self.mode != self.system.keys["mode"].default

    def __str__(self) -> str:
        parts = [self.name, f"{self.mode} (a what-if)" if self.is_what_if else self.mode]
        if self.k is not None:
            parts.append(f"K {self.k:g}")
        return ", ".join([*parts, *self.overrides])


class System(ABC):
    """One period under one rule set. The engine calls `step` for each step, and then `close`.

    The games given to `step` may be those of several steps, so long as no two of these share a player.
    """

    #: The settings that a rule file may state: `common_keys`, and the system's own.
    keys: ClassVar[dict[str, Key]]
    #: Whose rules these are, for messages. Other code asks the traits below, and never this name.
    federation: ClassVar[str] = ""
    has_k: ClassVar[bool] = True
    #: It keeps a deviation for each player, which grows with every idle period.
    has_deviation: ClassVar[bool] = False
    #: Where its expected scores come from, in the calculator's words.
    curve: ClassVar[str] = "1 / (1 + 10^(-gap / 400))"
    #: How many decimals a rating is shown with, unless the rule set has a `decimals` key.
    decimals_shown: ClassVar[int] = 2
    #: How often it goes over a step's games, each time with the opponents' ratings from the pass before.
    passes: ClassVar[int] = 1
    #: A newcomer's starting rating follows from their exact age, so the public must not see it.
    start_reveals_age: ClassVar[bool] = False
    #: It looks at the day of a birth, and not only at the year.
    uses_birth_day: ClassVar[bool] = False
    #: Expected scores come from the list that was in force when the event started.
    uses_list_at_start: ClassVar[bool] = False
    #: The column of the list that takes an unrated player's rating from a book's `standard_book`.
    stand_in_column: ClassVar[str] = "start_rating"
    #: An event is rated whole, in the period where it ends, and by the rules of its date.
    rates_events_whole: ClassVar[bool] = False
    #: A game counts only against a rated opponent, so a pool with no ratings never gets any.
    needs_rated_opponents: ClassVar[bool] = False
    #: Where a list has both a national and an international rating, it takes the international one.
    is_international: ClassVar[bool] = False
    #: The first day for which the federation's rules are known, or 0 for rules that have no history.
    known_from: ClassVar[int] = 0

    def __init__(self, rules: Rules, players: RatingState, games: Played, entered: Array, day: int) -> None:
        self.rules = rules
        self.settings = rules.settings
        self.players = players.copy()
        self.games = games
        #: Who took part in the period, whether or not they played a game.
        self.entered = entered
        #: The period's last day.
        self.day = day
        self.terms = Terms.blank(len(games))
        self.lines: list[Line] = []
        #: The texts that `terms.why_k` and `terms.remark` point to.
        self.phrases = [""]
        #: Whether any side is a guest's, or brings a rating that is not the list's.
        self.any_given = bool(players.guest.any() or not np.isnan(games.given).all())
        self.newcomer = entered & np.isnan(players.rating) & ~players.guest
        self.players.games[self.newcomer & np.isnan(players.games)] = 0
        #: K as the period opens, for players who have no game to show it.
        self.opening_k = blanks(len(players))
        self.open()
        #: The opening ratings, with newcomers at their starting values.
        self.old = self.players.rating.copy()

    @classmethod
    @abstractmethod
    def list_columns(cls, rules: Rules) -> tuple[str, ...]:
        """The columns that the next period needs in the rating list, beside `rating`."""

    @classmethod
    def uses_age(cls, rules: Rules) -> bool:
        """Whether a player's age can change a rating under these rules."""
        return False

    @classmethod
    def rates_newcomers_by_results(cls, rules: Rules) -> bool:
        """Whether a first rating is worked out from the first results, and not moved on from a start."""
        return False

    @classmethod
    def lifts(cls, rules: Rules) -> list[Lift]:
        return []

    @abstractmethod
    def open(self) -> None:
        """Give newcomers their starting values."""

    def foretell(self) -> Array:
        """White's predicted score in each game, NaN where a side has no rating. Call it before any step."""
        white, black = self.ratings_for(ALL_GAMES, self.games.player)
        return logistic(white - black)

    @abstractmethod
    def step(self, picked: Picked) -> None:
        """Rate these games at once: move the players on, and record the terms."""

    def chain(self, waves: Iterable[Array] | None) -> bool:
        """Rate all the games in sequence, if the system has a faster way than steps. Return whether it did.

        `waves` is None where they would be too narrow to save time, as in a small club.
        """
        return False

    @abstractmethod
    def close(self, moved: Array, adjustment: Array) -> Array:
        """Floor, round and store the ratings of the `moved` players. Return the unrounded changes."""

    @abstractmethod
    def provisional(self) -> Array:
        """Who is not yet established."""

    def own_columns(self) -> dict[str, Array]:
        """This system's further columns of the changes table."""
        return {}

    def phrase(self, text: str) -> int:
        """The position of this text in `phrases`, to which it is added if it is new."""
        if text not in self.phrases:
            self.phrases.append(text)
        return self.phrases.index(text)

    def say(
        self, who: Array, after: Array | int, template: str, *values: Array, amount: Array | None = None
    ) -> None:
        """Add a line to the statements of the players `who`. The values fill the template's braces."""
        if not len(who):
            return
        if amount is None:
            amount = blanks(len(who))
        self.lines.append(Line(who, np.broadcast_to(after, who.shape), template, values, amount))

    def move(self, who: Array, after: Array | int, ratings: Array, template: str, *values: Array) -> None:
        """Set these players' ratings, with a line for each one that this changes."""
        before = self.players.rating[who]
        amount = ratings - np.nan_to_num(before)
        shown = (amount != 0) | np.isnan(before)
        self.players.rating[who] = ratings
        after = np.broadcast_to(after, who.shape)[shown]
        self.say(who[shown], after, template, *(value[shown] for value in values), amount=amount[shown])

    def raise_peaks(self, who: Array) -> None:
        """Bring these players' peaks up to their present ratings."""
        self.players.peak[who] = np.fmax(self.players.peak[who], self.players.rating[who])

    def adjust(self, adjustment: Array) -> None:
        """Add the points that a book's decisions give or take."""
        who = np.flatnonzero((adjustment != 0) & ~np.isnan(self.players.rating))
        self.move(who, CLOSING, self.players.rating[who] + adjustment[who], "Adjustment by decision")

    def store(self, moved: Array, decimals: int) -> Array:
        """Round the ratings, halves up, and return the changes as they were before that."""
        players = self.players
        who = np.flatnonzero(moved & ~np.isnan(players.rating))
        # The next period would read a 0 as "unrated", and refuse a rating outside the limits.
        held = np.clip(players.rating[who], LOWEST_RATING + 1, HIGHEST_RATING)
        self.move(who, CLOSING, held, "Held at {:g}, the limit of a rating list", held)
        change: Array = players.rating - self.old
        kept = f"{decimals} decimals" if decimals else "a whole number, halves up"
        self.move(who, CLOSING, half_up(players.rating[who], decimals), f"Rounding to {kept}")
        players.peak[who] = half_up(np.minimum(players.peak[who], HIGHEST_RATING), decimals)
        return change

    def ratings_for(self, picked: Picked, player: Array) -> Array:
        """The rating that each side brings to the game."""
        ratings: Array = self.players.rating[player]
        if not self.any_given:
            return ratings
        given = self.games.given[:, picked]
        return np.where(given > 0, given, ratings)

    def record(self, picked: Picked, **terms: Array) -> None:
        """Keep the terms of these games. They count until `leave_out` says otherwise."""
        for name, values in terms.items():
            if isinstance(picked, slice):
                setattr(self.terms, name, values)
            else:
                column = self.terms.writable(name)
                column[0, picked] = values[0]
                column[1, picked] = values[1]

    def leave_out(self, picked: Picked, sides: Array, reason: str) -> None:
        """Mark recorded sides as not counting."""
        if not sides.any():
            return
        side, game = np.nonzero(sides)
        if not isinstance(picked, slice):
            game = picked[game]
        self.terms.counted[side, game] = False
        self.terms.remark[side, game] = self.phrase(reason)
        self.terms.why_k[side, game] = NO_PHRASE
        for name in ("expected", "k", "change"):
            self.terms.writable(name)[side, game] = np.nan

    def leave_out_unrated(self, picked: Picked, player: Array, opponent: Array) -> Array:
        """Leave out what no system counts: a guest's own side, and a game against no rating at all.

        Returns a mask of the sides that still count.
        """
        unrated = np.isnan(opponent)
        guest = self.players.guest[player]
        self.leave_out(picked, unrated, "the opponent is unrated")
        self.leave_out(picked, guest, "a guest is rated elsewhere")
        counted: Array = ~(unrated | guest)
        return counted
