"""The rating list in memory: who each player is, their rating, and the user's own columns."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from batch.model.arrays import Array, Columns, filled
from batch.model.days import UNDATED
from batch.model.findings import Finding
from batch.model.list_columns import LIST_COLUMNS
from batch.model.names import label
from batch.model.players import RatingState
from batch.model.tables import Source

#: In a workbook that an older version updated, the header of the column that says whose the hidden cells are.
BELONGS_TO = "belongs_to"
#: A book's lists share their `Identities` but for these columns, and of their `RatingState` only those.
OWN_OF_PEOPLE = ("last_event", "last_played", "is_away")
SHARED_OF_PLAYERS = ("birth_year", "birth_day", "guest")


class ListCells(NamedTuple):
    """Where a list stands in its sheet. Rows and columns count from 0."""

    header_row: int
    #: For each player that was read.
    rows: Array
    #: By our names for them.
    columns: dict[str, int]
    #: Those of our columns that --column has switched off.
    switched_off: frozenset[str]
    #: The header of the ratings.
    rating_title: str = ""
    #: Our columns that came from a hidden sheet, and that sheet's name if it is this list's to write to.
    kept: tuple[str, ...] = ()
    kept_sheet: str = ""


@dataclass
class Identities(Columns):
    """Who the players are, and when each last played."""

    id: Array
    fide_id: Array
    name: Array
    aliases: Array
    club: Array
    last_event: Array
    last_played: Array
    #: As the latest event to give one prints it. It is no column of the list.
    printed_federation: Array
    #: For someone who has left, the day after which a game brings them back. It is 0 for a member.
    left: Array
    #: Whether they are only on another of the book's lists so far. This one's files then leave them out.
    is_away: Array

    @classmethod
    def blank(cls, size: int) -> "Identities":
        others = {
            "last_played": np.full(size, UNDATED, np.int32),
            "left": np.zeros(size, np.int32),
            "is_away": np.zeros(size, bool),
        }
        texts = {name: filled(size, "") for name in cls.__dataclass_fields__ if name not in others}
        return cls(**texts, **others)

    def label(self, row: int) -> str:
        return label(self.name[row], self.id[row])


@dataclass
class RatingList:
    """`people`, `players` and each column of `own` have one row for each player, in one order."""

    people: Identities = field(default_factory=lambda: Identities.blank(0))
    players: RatingState = field(default_factory=lambda: RatingState.unrated(0))
    #: Those of our columns that the list has. They are written again, whatever the rules use.
    present: frozenset[str] = frozenset()
    #: Columns that pass through as text, by their headers.
    own: dict[str, Array] = field(default_factory=dict)
    #: The headers, among `own`, of the columns that we read but do not rewrite: club, sex, birth_date ...
    own_roles: dict[str, str] = field(default_factory=dict)
    source: Source | None = None
    findings: list[Finding] = field(default_factory=list)
    hints_used: set[str] = field(default_factory=set)
    cells: ListCells | None = None

    def __len__(self) -> int:
        return len(self.people)

    @property
    def is_fides(self) -> bool:
        """Whether it is FIDE's download, or has come from one. The columns of that pass from list to list."""
        return {"title", "flag"} <= self.own.keys()

    def text(self, role: str) -> Array:
        """One of the columns that pass through as text, by our name for it. Blank if the list has none."""
        return self.own[self.own_roles[role]] if role in self.own_roles else filled(len(self), "")

    def set_text(self, role: str, who: Array, texts: list[str]) -> None:
        """Write to one of the columns that pass through as text, adding it if the list has none."""
        if not len(who):
            return
        header = self.own_roles.get(role, role)
        column = self.own[header].copy() if header in self.own else filled(len(self), "")
        column[who] = texts
        # The dictionaries may be shared with an earlier period's list.
        self.own = self.own | {header: column}
        if role in LIST_COLUMNS:
            self.own_roles = self.own_roles | {role: header}

    def take(self, rows: Array) -> "RatingList":
        own = {header: column[rows] for header, column in self.own.items()}
        return replace(self, people=self.people.take(rows), players=self.players.take(rows), own=own)

    def copy(self) -> "RatingList":
        return self.take(np.arange(len(self)))

    def with_newcomers(self, people: Identities) -> "RatingList":
        """A copy with these people added, unrated."""
        size = len(people)
        own = {header: np.concatenate([column, filled(size, "")]) for header, column in self.own.items()}
        if "club" in self.own_roles:
            own[self.own_roles["club"]][len(self) :] = people.club
        players = RatingState.concat([self.players, RatingState.unrated(size)])
        return replace(self, people=Identities.concat([self.people, people]), players=players, own=own)

    def with_people_of(self, other: "RatingList") -> "RatingList":
        """This list's figures, beside the people as another of the book's lists now has them, row for row."""
        added = Identities.blank(len(other) - len(self))
        added.is_away[:] = True
        own = self.with_newcomers(added) if len(added) else self
        people = replace(other.people, **{name: getattr(own.people, name) for name in OWN_OF_PEOPLE})
        shared = {name: getattr(other.players, name) for name in SHARED_OF_PLAYERS}
        players = RatingState(**vars(own.players) | shared)
        return replace(self, people=people, players=players, own=other.own, own_roles=other.own_roles)

    def without_the_away(self) -> "RatingList":
        return self.take(~self.people.is_away) if self.people.is_away.any() else self
