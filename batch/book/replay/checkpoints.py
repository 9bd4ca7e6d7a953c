"""What one period hands to the next, and the checkpoints that let a replay start late."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypedDict

import numpy as np

from batch.book.folder.cache import Cache, code_digest
from batch.book.folder.digest import digest
from batch.book.replay.plan import Plan
from batch.book.replay.plan_findings import list_files
from batch.model.arrays import Array
from batch.model.days import Period
from batch.model.findings import Finding
from batch.model.names import split_label
from batch.model.rating_list import RatingList
from batch.model.tables import NOBODY

#: A checkpoint holds the whole list, so few are kept: the last periods, where most changes fall,
RECENT_CHECKPOINTS = 3
#: and one in every so many before those, which bounds the replay after an old change.
CHECKPOINT_EVERY = 12


class Newcomer(TypedDict):
    """A player who is not on the opening list, before any decision changed their name or id."""

    key: str  # their `person_key`
    id: str
    #: The ids that had been published under that key when they were given theirs.
    published_ids: list[str]


@dataclass
class State:
    """A book at the end of a period."""

    rating_list: RatingList
    #: The ratings that were in force in earlier periods, by first month, for rules that look back.
    earlier_lists: dict[int, Array] = field(default_factory=dict)
    #: The numbers of the `set` decisions that have been applied.
    applied: frozenset[int] = frozenset()
    #: The errors and warnings so far, by their period's first month.
    findings: dict[int, list[Finding]] = field(default_factory=dict)
    newcomers: list[Newcomer] = field(default_factory=list)
    #: The name under which a record holds, or would hold, each period's games so far.
    snapshot_names: dict[str, str] = field(default_factory=dict)

    def findings_with(self, period: Period, more: list[Finding]) -> dict[int, list[Finding]]:
        """A copy of `findings`, with more for one period."""
        return self.findings | {period.month: self.findings.get(period.month, []) + more}


class Checkpoint(NamedTuple):
    period: Period
    state: State


def period_digests(
    plan: Plan, periods: list[Period], skip_invalid: bool = False, standard_digest: str = ""
) -> list[str]:
    """For each period, a digest of all that its closing state depends on.

    The published ids are left out, so that publishing spoils no checkpoint. `Checkpoints` checks them.
    """
    people = plan.opening_list.people
    latest = digest(
        code_digest(),
        plan.book.rating_settings(),
        list_files(plan.files),
        plan.id_scheme.prefix,
        plan.id_scheme.apart,
        plan.merged,
        people.id,
        people.name,
        people.aliases,
        skip_invalid,
        standard_digest,
    )
    digests = []
    for period in periods:
        latest = digest(
            latest,
            period,
            _list_decisions_digest(plan, period),
            _games_digest(plan, period),
        )
        digests.append(latest)
    return digests


def _list_decisions_digest(plan: Plan, period: Period) -> str:
    """A digest of the `set` and `adjust` decisions that may be applied in a period."""
    parts: list[object] = []
    for decision in plan.decisions:
        is_due = decision.period in ("", str(period)) or decision.holds_throughout
        if decision.action in ("set", "adjust") and is_due:
            _, player_id = split_label(decision.player)
            parts += [
                decision.number,
                decision.content,
                # Whom it means depends on whether any event, of any period, prints the id.
                player_id in plan.printed_ids,
            ]
    return digest(*parts)


def _games_digest(plan: Plan, period: Period) -> str:
    """A digest of a period's files, and of all that a decision or another file can change in its games."""
    tables = plan.tables
    games = tables.games
    rows = plan.rows_of(period)
    event_numbers, event_of_game = np.unique(games.event[rows], return_inverse=True)
    events = [tables.events[number] for number in event_numbers]
    files = [tables.sources[source].file for source in np.unique(games.source[rows])]
    entry = games.entry[:, rows]
    decided = plan.decided_entries.take(np.isin(plan.decided_entries.event, event_numbers))
    return digest(
        [(file, plan.files[file]) for file in files],
        [event.key for event in events],
        [event.start for event in events],
        [event.end for event in events],
        [len(event.findings) for event in events],
        plan.last_months[event_numbers] > period.month,
        event_of_game,
        games.row[rows],
        games.day[rows],
        games.status[rows],
        games.points[:, rows],
        games.coloured[rows],
        np.where(entry == NOBODY, NOBODY, tables.entries.row[entry]),
        plan.list_month[rows],
        plan.fingerprints.round[rows],
        plan.fingerprints.printed[:, rows],
        np.searchsorted(event_numbers, decided.event),
        decided.row,
        decided.name,
        decided.id,
        decided.fide_id,
    )


class Checkpoints:
    """The closing states of some periods, each kept in the cache under the period's digest."""

    def __init__(self, plan: Plan, digests: dict[Period, str], needed_lists: set[int]) -> None:
        """`needed_lists` are the months whose ratings later events will ask for."""
        self._cache = Cache(plan.book.folder, "periods", plan.read_only)
        self._scheme = plan.id_scheme
        self._needed_lists = needed_lists
        periods = list(digests)
        kept = periods[CHECKPOINT_EVERY - 1 :: CHECKPOINT_EVERY] + periods[-RECENT_CHECKPOINTS:]
        self._digests = {period: digests[period] for period in kept}

    def latest_before(self, period: Period) -> Checkpoint | None:
        """The last checkpoint before a period that is still good."""
        for earlier in sorted(self._digests, reverse=True):
            if earlier < period and (state := self._load(earlier)):
                return Checkpoint(earlier, state)
        return None

    def save(self, period: Period, state: State) -> None:
        """Keep a period's closing state, if it is one to keep and is not there already."""
        if period in self._digests and not self._load(period):
            self._cache.put(self._digests[period], state)

    def remove_stale(self) -> None:
        self._cache.keep_only(set(self._digests.values()))

    def _load(self, period: Period) -> State | None:
        state: State | None = self._cache.get(self._digests[period])
        if state is None:
            return None
        needed = {month for month in self._needed_lists if month <= period.month}
        if needed <= state.earlier_lists.keys() and all(map(self._would_get_same_id, state.newcomers)):
            return state
        return None

    def _would_get_same_id(self, newcomer: Newcomer) -> bool:
        """Whether the ids published by now would leave a newcomer the id that they were given."""
        published_now = list(self._scheme.published.get(newcomer["key"], ()))
        if newcomer["published_ids"]:
            return published_now == newcomer["published_ids"]
        if published_now:
            return newcomer["id"] in published_now
        return newcomer["id"] not in self._scheme.reserved
