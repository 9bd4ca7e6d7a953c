"""All the games of a run while they are being sorted out. No row moves, so one mask serves throughout."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from batch.model.arrays import Array, Columns
from batch.model.days import UNDATED
from batch.model.findings import Finding
from batch.model.replies import Replies, Reply
from batch.model.tables import Doubt, Tables
from batch.repeats.fingerprints import Filed
from batch.repeats.resolve import Handover

#: In place of the number of a period.
NO_PERIOD = -1


@dataclass
class Held(Columns):
    """What a book's published lists say of each game."""

    period: Array  # or NO_PERIOD, for a game that they do not have
    rated_on: Array
    #: The date of the earlier version of its table that first had it, or UNDATED.
    earlier_day: Array
    #: The `list_code` of the list that rated it.
    list: Array

    @classmethod
    def blank(cls, size: int) -> "Held":
        return cls(
            period=np.full(size, NO_PERIOD, np.int32),
            rated_on=np.full(size, UNDATED, np.int32),
            earlier_day=np.full(size, UNDATED, np.int32),
            list=np.zeros(size, np.int64),
        )


@dataclass
class Filing:
    #: Its list of events is free to be changed, and so are its games' days.
    tables: Tables
    #: Makes `filed`. Most runs never need it, and a million games would wait half a second for it.
    make_filed: Callable[[], Filed]
    replies: Replies
    held: Held
    #: For each pairing, whether it is still to be rated.
    is_live: Array
    findings: list[Finding] = field(default_factory=list)
    #: The events with no games that are to be left out.
    left_out: set[str] = field(default_factory=set)

    @cached_property
    def filed(self) -> Filed:
        return self.make_filed()

    def ask(self, question: Finding, rows: Array) -> Reply | None:
        """Note a question about these games. Returns the user's reply, or else its guess."""
        self.tables.doubts.append(Doubt(question, rows))
        return self.replies.taken(question)

    def date_event(self, number: int, day: int) -> None:
        """Move an event to end on this day, with its length kept, and give all its games that date."""
        event = self.tables.events[number]
        start = max(1, day - (event.end - event.start))
        self.tables.events[number] = replace(event, start=start, end=day, month_only=False)
        self.tables.games.day[self.tables.games.event == number] = UNDATED

    def keep_earlier_days(self, rows: Array, days: Array) -> None:
        """Those of these games that have no date of their own were played by these days."""
        if not len(rows):
            return
        games = self.tables.games
        is_earlier = (self.filed.day[rows] == UNDATED) & (
            days < self.tables.of_events("end")[games.event[rows]]
        )
        rows, days = rows[is_earlier], days[is_earlier]
        games.day[rows] = self.held.earlier_day[rows] = days
        for number in np.unique(games.event[rows]).tolist():
            event = self.tables.events[number]
            start = min(event.start, int(days[games.event[rows] == number].min()))
            self.tables.events[number] = replace(event, start=start)

    def hand_over(self, handover: Handover) -> None:
        """Give some games what was known of them in the event that they come from."""
        (old, new), keeps_days = handover
        if not len(old):
            return
        was_published = self.held.period[old] != NO_PERIOD
        for column in (self.held.period, self.held.rated_on, self.held.list):
            column[new[was_published]] = column[old[was_published]]
        if keeps_days:
            games = self.tables.games
            earlier = self.tables.events[games.event[old[0]]]
            self.keep_earlier_days(new, np.where(games.day[old] == UNDATED, earlier.end, games.day[old]))
            self.filed.inherit(new, self.filed.take(old))
