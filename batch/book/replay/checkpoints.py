"""The checkpoints that let a replay start late."""

from typing import NamedTuple

import numpy as np

from batch.book.folder.cache import Cache, code_digest
from batch.book.folder.digest import digest
from batch.book.published.snapshots import opening_block
from batch.book.replay.changed_book import list_files
from batch.book.replay.plan import BookPlan
from batch.model.arrays import Array, look_up
from batch.model.days import Period
from batch.model.names import split_label
from batch.model.tables import NOBODY
from batch.pipeline.one_period import OPENING_ACTIONS, Newcomer, State
from batch.pipeline.periods import era_of

#: A checkpoint holds the whole list, so few are kept: the last periods, where most changes fall,
RECENT_CHECKPOINTS = 3
#: and one in every so many before those, which bounds the replay after an old change.
CHECKPOINT_EVERY = 12


class Checkpoint(NamedTuple):
    period: Period
    state: State
    #: The name under which a record holds, or would hold, each list's games of each period so far.
    snapshot_names: dict[str, dict[str, str]]


def period_digests(plan: BookPlan, periods: list[Period]) -> list[str]:
    """For each period, a digest of all that its closing state depends on, on every list."""
    return list(map(digest, *(_list_digests(each, periods) for each in plan.lists.values())))


def _list_digests(plan: BookPlan, periods: list[Period]) -> list[str]:
    """As `period_digests`, for one list.

    The published ids and the answers are left out, so that neither spoils every checkpoint. `Checkpoints`
    checks them.
    """
    people = plan.opening_list.people
    setup = plan.setup
    standard = plan.opened.standard
    ruled_ids = [who.id for ruling in setup.register.rulings for who in (ruling.who, ruling.other)]
    latest = digest(
        code_digest(),
        plan.name,
        list_files(plan.files),
        opening_block(plan.opening_list)["marks"],
        plan.id_scheme.prefix,
        plan.book.prize_giving(file=""),
        setup.register.rulings,
        [player_id in setup.register.printed_ids for player_id in ruled_ids],
        people.id,
        people.name,
        people.aliases,
        # A question that is skipped leaves no trace among the findings.
        setup.skip_invalid and (True, setup.replies.given),
        standard and standard.digest,
    )
    changeable = _changeable(plan)
    eras = plan.schedule.eras[plan.name]
    rules_until = {era.last_day: digest(era.rules, era.event_ratings) for era in reversed(eras)}
    digests = []
    for period in periods:
        latest = digest(
            latest,
            period,
            *(rules_until[era_of(eras, each.last).last_day] for each in (period, period.previous)),
            plan.has_begun(period),
            _list_decisions_digest(plan, period),
            _games_digest(plan, period, changeable),
        )
        digests.append(latest)
    return digests


def _list_decisions_digest(plan: BookPlan, period: Period) -> str:
    """A digest of the decisions about players that may be applied in a period."""
    parts: list[object] = []
    for decision in plan.decisions:
        is_due = decision.period in ("", str(period)) or decision.holds_throughout
        if decision.action in (*OPENING_ACTIONS, "adjust") and is_due:
            _, player_id = split_label(decision.player)
            parts += [
                decision.number,
                decision.content,
                # Whom it means depends on whether any event, of any period, prints the id.
                player_id in plan.setup.register.printed_ids,
            ]
    return digest(*parts)


def _changeable(plan: BookPlan) -> Array:
    """A record for each game, of all that a decision or another file can change in it."""
    games = plan.tables.games
    filed = plan.filing.filed
    columns = [
        games.row,
        games.day,
        games.status,
        *games.points,
        games.coloured,
        *look_up(plan.tables.entries.row, games.entry, missing=NOBODY),
        plan.list_period,
        filed.round,
        *filed.printed,
        filed.key,
    ]
    records = np.rec.fromarrays(columns)
    # As plain bytes, a period's rows are picked many times faster.
    return np.asarray(records).view(f"V{records.itemsize}")


def _games_digest(plan: BookPlan, period: Period, changeable: Array) -> str:
    """A digest of a period's files, events and games."""
    tables = plan.tables
    rows = plan.rows_of(period)
    event_of_game = tables.games.event[rows]
    numbers = sorted(set(event_of_game.tolist()))
    events = [tables.events[number] for number in numbers]
    files = [tables.sources[source].file for source in sorted(set(tables.games.source[rows].tolist()))]
    return digest(
        [(file, plan.files.get(file)) for file in files],
        [
            (each.key, each.start, each.end, len(each.findings), plan.book.for_file(each.source.file))
            for each in events
        ],
        plan.last_periods[numbers] > period.number,
        np.searchsorted(numbers, event_of_game),
        changeable[rows],
    )


class Checkpoints:
    """The closing states of some periods, each kept in the cache under the period's digest."""

    def __init__(self, plan: BookPlan, periods: list[Period]) -> None:
        self._cache = Cache(plan.book.folder, "periods", plan.opened.read_only)
        self._plan = plan
        self._scheme = plan.id_scheme
        digests = dict(zip(periods, period_digests(plan, periods), strict=True))
        kept = periods[CHECKPOINT_EVERY - 1 :: CHECKPOINT_EVERY] + periods[-RECENT_CHECKPOINTS:]
        self._digests = {period: digests[period] for period in kept}

    def latest_before(self, period: Period) -> Checkpoint | None:
        """The last checkpoint before a period that is still good."""
        earlier = sorted((each for each in self._digests if each < period), reverse=True)
        return next(filter(None, map(self._load, earlier)), None)

    def save(self, checkpoint: Checkpoint) -> None:
        """Keep a period's closing state, if it is one to keep and is not there already."""
        period, state, snapshot_names = checkpoint
        if period in self._digests and not self._load(period):
            self._cache.put(self._digests[period], (state, snapshot_names, self._replies_to(state)))

    def remove_stale(self) -> None:
        self._cache.keep_only(set(self._digests.values()))

    def _replies_to(self, state: State) -> list[str | None]:
        given = self._plan.setup.replies.given
        return [
            given.get(finding.id) for own in state.findings.values() for finding in own if finding.answers
        ]

    def _load(self, period: Period) -> Checkpoint | None:
        stored = self._cache.get(self._digests[period])
        if stored is None:
            return None
        state, snapshot_names, replies = stored
        for name, plan in self._plan.lists.items():
            needed = {number for number in plan.needed_lists if number <= period.number}
            if not needed <= state.turned_to(name).earlier_lists.keys():
                return None
        if replies == self._replies_to(state) and all(map(self._would_get_same_id, state.newcomers)):
            return Checkpoint(period, state.turned_to(self._plan.name), snapshot_names)
        return None

    def _would_get_same_id(self, newcomer: Newcomer) -> bool:
        """Whether the ids published by now would leave a newcomer the id that they were given."""
        published_now = list(self._scheme.published.get(newcomer["key"], ()))
        if newcomer["published_ids"]:
            return published_now == newcomer["published_ids"]
        if published_now:
            return newcomer["id"] in published_now
        return newcomer["id"] not in self._scheme.reserved
