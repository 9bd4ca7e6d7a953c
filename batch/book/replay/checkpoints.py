"""What one period hands to the next, and the checkpoints that let a replay start late."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from batch.book.folder.cache import Cache, code_digest
from batch.book.folder.digest import digest
from batch.book.replay.plan import Plan
from batch.model.arrays import Array
from batch.model.days import Period
from batch.model.findings import Finding
from batch.model.names import split_label
from batch.model.rating_list import RatingList


@dataclass
class State:
    rating_list: RatingList
    #: FIDE: the ratings in force in earlier periods, by first month.
    lists: dict[int, Array] = field(default_factory=dict)
    #: The numbers of the `set` decisions that have been applied.
    applied: frozenset[int] = frozenset()
    #: The errors and warnings so far, each with its period's first month.
    findings: list[tuple[int, Finding]] = field(default_factory=list)
    #: For each newcomer so far: the key, the id, and the ids then published under that key.
    ids: list[tuple[str, str, list[str]]] = field(default_factory=list)


def period_digests(plan: Plan, periods: list[Period], *more: object) -> list[str]:
    """For each period, a digest of everything that its closing state depends on, but for the
    published ids.
    """
    who, people = plan.who, plan.who.rating_list.people
    lists = {file: mark for file, mark in plan.files.items() if not file.startswith("events/")}
    identities = who.scheme.prefix, who.scheme.apart, who.merged, people.id, people.name, people.aliases
    chain = [digest(code_digest(), plan.book.rating_settings(), lists, *identities, *more)]
    to_the_list = [
        (each.period, each.number, each.content, split_label(each.player)[1] in plan.printed_ids)
        for each in plan.decisions
        if each.action in ("set", "adjust")
    ]
    for period in periods:
        own = [each for each in to_the_list if each[0] in ("", str(period))]
        chain.append(digest(chain[-1], period, own, *_games_as_rated(plan, period)))
    return chain[1:]


def _games_as_rated(plan: Plan, period: Period) -> Iterator[object]:
    """The files behind a period's games, and all that a decision or another file can change in them."""
    tables, at = plan.tables, plan.games_in.get(period.month, np.arange(0))
    games, entries = tables.games, tables.entries
    events, event = np.unique(games.event[at], return_inverse=True)
    files = [tables.sources[each].file for each in np.unique(games.source[at]).tolist()]
    yield [(file, plan.files[file]) for file in files]
    yield [
        (each.key, each.start, each.end, len(each.findings)) for each in (tables.events[n] for n in events)
    ]
    yield from (
        event,
        games.row[at],
        games.day[at],
        games.status[at],
        games.points[:, at],
        games.coloured[at],
    )
    yield from (entries.row[games.entry[:, at]] * (games.entry[:, at] >= 0), plan.list_month[at])
    yield plan.last_months[events] > period.month
    yield from (plan.keys.round[at], plan.keys.printed[:, at])
    decided = plan.decided.take(np.isin(plan.decided.event, events))
    yield from (
        np.searchsorted(events, decided.event),
        decided.row,
        decided.name,
        decided.id,
        decided.fide_id,
    )


class Checkpoints:
    """The last three periods' states are kept, and every twelfth, since each holds the whole list."""

    def __init__(self, plan: Plan, periods: list[Period], lists: set[int], *more: object) -> None:
        """`lists` are the months whose ratings later events will ask for."""
        self.cache, self.scheme, self.lists = Cache(plan.book.folder, "periods"), plan.who.scheme, lists
        marks = period_digests(plan, periods, *more)
        self.kept = {
            period: mark
            for at, (period, mark) in enumerate(zip(periods, marks, strict=True))
            if at % 12 == 11 or at >= len(periods) - 3
        }

    def _same_ids(self, state: State) -> bool:
        """Publishing the ids that a replay gave does not make it stale."""
        for key, player_id, then in state.ids:
            now = list(self.scheme.published.get(key, ()))
            if (now != then and (then or player_id not in now)) or (
                not now and player_id in self.scheme.reserved
            ):
                return False
        return True

    def _load(self, period: Period) -> State | None:
        state: State | None = self.cache.get(self.kept[period])
        needed = {month for month in self.lists if month <= period.month}
        return state if state and needed <= state.lists.keys() and self._same_ids(state) else None

    def latest_before(self, period: Period) -> tuple[Period, State] | None:
        for earlier in sorted((each for each in self.kept if each < period), reverse=True):
            if state := self._load(earlier):
                return earlier, state
        return None

    def save(self, period: Period, state: State) -> None:
        if period in self.kept and not self._load(period):
            self.cache.put(self.kept[period], state)

    def tidy(self) -> None:
        self.cache.keep_only(set(self.kept.values()))
