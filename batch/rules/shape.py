"""The shape that every rating system has: players and games in, terms out."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from batch.model.arrays import Array, Columns, blanks
from batch.model.players import HIGHEST_RATING, LOWEST_RATING, Players

MODES = ("simultaneous", "sequential", "per-event")

#: A federation rates an event of more days than this month by month, if its games are dated.
LONG_EVENT_DAYS = 30

#: Where a line stands in a statement, if not after a game.
OPENING, WHY_K, AFTER_K, CLOSING = -3, -2, -1, 2**31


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


@dataclass
class Terms(Columns):
    """The arithmetic of each side of each game. Every column has two rows."""

    counted: Array
    rating: Array
    opponent: Array
    expected: Array
    k: Array
    change: Array
    why_k: Array  # these two are positions in System.phrases
    remark: Array

    @classmethod
    def blank(cls, games: int) -> Self:
        """The numbers take no memory until they are written, since one step often brings whole columns."""
        shape = (2, games)
        numbers = (np.broadcast_to(np.nan, shape) for _ in range(5))
        phrases = (np.zeros(shape, np.int16) for _ in range(2))
        return cls(np.ones(shape, bool), *numbers, *phrases)

    def writable(self, name: str) -> Array:
        column: Array = getattr(self, name)
        if not column.flags.writeable:
            setattr(self, name, column := column.copy())
        return column


class Line(NamedTuple):
    """A line in the statements of several players: a term that belongs to no one game, or a reason."""

    players: Array
    after: Array  # the game that it follows, or OPENING, AFTER_K or CLOSING
    template: str
    values: tuple[Array, ...]
    amount: Array  # NaN where the line only explains


@dataclass(frozen=True)
class Rules:
    """A rule set: a system, its settings, and what the run has overridden."""

    name: str
    system: type["System"]
    settings: Mapping[str, Any]
    mode: str
    k: float | None = None
    overrides: tuple[str, ...] = field(default=())

    @property
    def is_what_if(self) -> bool:
        return self.system.federation != "" and self.mode != self.system.defaults["mode"]

    def __str__(self) -> str:
        k = [f"K {self.k:g}"] if self.k is not None else []
        return ", ".join([self.name, self.mode + (" (a what-if)" * self.is_what_if), *k, *self.overrides])


class System(ABC):
    """One period under one rule set. The engine calls `step` for each step, and then `close`.

    The games given to `step` may be those of several steps, so long as no two of these share a player.
    """

    defaults: ClassVar[dict[str, Any]]
    #: Whose rules these are. A federation rates an event whole, in the period where it ends.
    federation: ClassVar[str] = ""
    has_k: ClassVar[bool] = True

    def __init__(self, rules: Rules, players: Players, games: Played, entered: Array, day: int) -> None:
        self.rules, self.settings = rules, rules.settings
        self.players, self.games, self.entered, self.day = players.copy(), games, entered, day
        self.terms = Terms.blank(len(games))
        self.lines: list[Line] = []
        self.phrases = [""]
        self.any_given = bool(players.guest.any() or not np.isnan(games.given).all())
        self.newcomer = entered & np.isnan(players.rating) & ~players.guest
        self.players.games[self.newcomer & np.isnan(players.games)] = 0
        #: K as the period opens, for players who have no game to show it.
        self.opening_k = blanks(len(players))
        self.open()
        self.old = self.players.rating.copy()

    @classmethod
    @abstractmethod
    def list_columns(cls, rules: Rules) -> tuple[str, ...]:
        """The columns that the next period needs in the rating list, beside `rating`."""

    @classmethod
    def uses_age(cls, rules: Rules) -> bool:
        return False

    @abstractmethod
    def open(self) -> None:
        """Give newcomers their starting values."""

    @abstractmethod
    def step(self, picked: Array | slice) -> None:
        """Rate these games at once: move the players on, and record the terms."""

    def chain(self, waves: Iterable[Array] | None) -> bool:
        """Rate all the games in sequence, if this system has a faster way than by steps.

        With no `waves` they would be too narrow to pay, as in a small club.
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
        if text not in self.phrases:
            self.phrases.append(text)
        return self.phrases.index(text)

    def say(
        self, who: Array, after: Array | int, template: str, *values: Array, amount: Array | None = None
    ) -> None:
        """Add a line to the statements of the players `who`. The values fill the template's braces."""
        if len(who):
            amount = blanks(len(who)) if amount is None else amount
            self.lines.append(Line(who, np.broadcast_to(after, who.shape), template, values, amount))

    def move(self, who: Array, after: Array | int, ratings: Array, template: str, *values: Array) -> None:
        """Set these players' ratings, with a line for each one that this changes."""
        before = self.players.rating[who]
        amount = ratings - np.nan_to_num(before)
        shown = (amount != 0) | np.isnan(before)
        self.players.rating[who] = ratings
        after = np.broadcast_to(after, who.shape)[shown]
        self.say(who[shown], after, template, *(value[shown] for value in values), amount=amount[shown])

    def adjust(self, adjustment: Array) -> None:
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

    def ratings_for(self, picked: Array | slice, player: Array) -> Array:
        """The rating that each side brings to the game."""
        ratings: Array = self.players.rating[player]
        if not self.any_given:
            return ratings
        given = self.games.given[:, picked]
        return np.where(given > 0, given, ratings)

    def record(self, picked: Array | slice, **terms: Array) -> None:
        """Keep the terms of these games. They count until `leave_out` says otherwise."""
        for name, values in terms.items():
            if isinstance(picked, slice):
                setattr(self.terms, name, values)
            else:
                column = self.terms.writable(name)
                column[0, picked], column[1, picked] = values

    def leave_out(self, picked: Array | slice, sides: Array, reason: str) -> None:
        """Mark recorded sides as not counting."""
        if sides.any():
            side, game = np.nonzero(sides)
            game = game if isinstance(picked, slice) else picked[game]
            self.terms.counted[side, game] = False
            self.terms.remark[side, game] = self.phrase(reason)
            self.terms.why_k[side, game] = 0
            for name in ("expected", "k", "change"):
                self.terms.writable(name)[side, game] = np.nan

    def leave_out_unrated(self, picked: Array | slice, player: Array, opponent: Array) -> Array:
        """Leave out what no system counts: a guest's own side, and a game against no rating at all."""
        unrated, guest = np.isnan(opponent), self.players.guest[player]
        self.leave_out(picked, unrated, "the opponent is unrated")
        self.leave_out(picked, guest, "a guest is rated elsewhere")
        counted: Array = ~(unrated | guest)
        return counted


class Sides:
    """The sides of some games that count, flat, with their players numbered from 0 for summing."""

    def __init__(self, picked: Array | slice, player: Array, counted: Array, size: int) -> None:
        self.picked, self.counted, self.all_count = picked, counted, bool(counted.all())
        flat = self.of(player)
        if len(flat) * 8 > size:
            games = np.bincount(flat, minlength=size)
            self.who = np.flatnonzero(games)
            self.local = flat if len(self.who) == size else (np.cumsum(games > 0) - 1)[flat]
            self.games = games[self.who]
        else:
            self.who, self.local, self.games = np.unique(flat, return_inverse=True, return_counts=True)

    def last_game(self) -> Array:
        """Each player's last game of the step."""
        whole = isinstance(self.picked, slice)
        return self.highest(self.of(np.arange(self.counted.shape[1]) if whole else np.asarray(self.picked)))

    def of(self, column: Array) -> Array:
        """A column of the games, or of their two sides, as one value a side."""
        column = np.broadcast_to(column, self.counted.shape)
        return column.ravel() if self.all_count else column[self.counted]

    def spread(self, values: Array) -> Array:
        """One value a side, back in the two rows of the games."""
        if self.all_count:
            return values.reshape(2, -1)
        column = blanks((2, self.counted.shape[1]))
        column[self.counted] = values
        return column

    def total(self, values: Array) -> Array:
        return np.bincount(self.local, weights=values, minlength=len(self.who))

    def highest(self, values: Array) -> Array:
        best = np.zeros(len(self.who), dtype=values.dtype)
        np.maximum.at(best, self.local, values)
        return best


def half_up(values: Array, decimals: int = 0) -> Array:
    """Round with halves going up. The allowance keeps 1512.5 a half when the sum gave 1512.499999999."""
    scale = 10.0**decimals
    rounded: Array = np.floor(values * scale + (0.5 + 1e-9 * scale)) / scale
    return rounded


def logistic(lead: Array) -> Array:
    """The expected score of a player who is `lead` points above the opponent."""
    expected: Array = 1 / (1 + np.exp(lead * (-np.log(10) / 400)))
    return expected


def by_date(eras: tuple[tuple[int, Any], ...], days: Array) -> Array:
    """Look up a table of (first day, value), oldest first. Earlier days get the oldest value."""
    firsts, values = zip(*eras, strict=True)
    chosen: Array = np.array(values)[np.maximum(np.searchsorted(firsts, days, side="right") - 1, 0)]
    return chosen
