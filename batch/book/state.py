"""What one period hands to the next, and the checkpoints that let a replay start late."""

from dataclasses import dataclass, field

from batch.book.cache import Cache, code_digest, digest
from batch.book.plan import Plan
from batch.columns import Array
from batch.days import Period
from batch.findings import Finding
from batch.roster import Roster


@dataclass
class State:
    roster: Roster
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
    book, people = (
        plan.book,
        [each.content for each in plan.decisions if each.action in ("merge", "separate")],
    )
    opening = {file: mark for file, mark in plan.files.items() if not file.startswith("events/")}
    chain = [
        digest(
            code_digest(),
            book.rating_settings(),
            plan.who.scheme.prefix,
            opening,
            plan.who.roster.people.id,
            people,
            *more,
        )
    ]
    for period in periods:
        tables = plan.part(period)[0]
        games, entries = tables.games, tables.entries
        files = [plan.files[tables.sources[at].file] for at in sorted(set(games.source.tolist()))]
        own = [
            (each.number, each.content)
            for each in plan.decisions
            if each.action in ("set", "adjust") and each.period in ("", str(period))
        ]
        columns = (
            games.event,
            games.row,
            games.entry,
            games.points,
            games.status,
            games.day,
            entries.name,
            entries.id,
        )
        chain.append(digest(chain[-1], period, files, tables.events, own, *columns))
    return chain[1:]


class Checkpoints:
    """The last three periods' states are kept, and every twelfth, since each holds the whole list."""

    def __init__(self, plan: Plan, periods: list[Period], *more: object) -> None:
        self.cache, self.scheme = Cache(plan.book.folder, "periods"), plan.who.scheme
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

    def latest_before(self, period: Period, lists: set[int]) -> tuple[Period, State] | None:
        """`lists` are the months whose ratings later events will ask for."""
        for earlier in sorted((each for each in self.kept if each < period), reverse=True):
            state: State | None = self.cache.get(self.kept[earlier])
            if (
                state
                and {month for month in lists if month <= earlier.month} <= state.lists.keys()
                and self._same_ids(state)
            ):
                return earlier, state
        return None

    def save(self, period: Period, state: State) -> None:
        if period in self.kept:
            self.cache.put(self.kept[period], state)

    def tidy(self) -> None:
        self.cache.keep_only(set(self.kept.values()))
