"""Who differs from a published list, and which changed inputs can reach them."""

from dataclasses import replace
from itertools import dropwhile
from typing import NamedTuple

import numpy as np
import pandas as pd

from batch.book.diff.changed_games import game_causes
from batch.book.diff.changed_inputs import ChangedInputs
from batch.book.diff.spread import OPENING, Cause, Spread
from batch.book.published.records import Record, Snapshot
from batch.book.replay.plan import BookPlan
from batch.book.replay.replay import Replay
from batch.identity.directory import Directory
from batch.model.arrays import objects
from batch.model.days import Period
from batch.model.findings import Finding
from batch.model.rating_list import Identities

_UNKNOWN_CAUSE = "no changed input was found: another version of elobatch may rate differently"
#: The codes of the findings that help to explain a difference.
_SHOWN_CODES = ("late", "stale-decision")


class Differences(NamedTuple):
    #: id, name, published, current, difference and cause, with the largest differences first.
    players: pd.DataFrame
    findings: list[Finding]


class _Games:
    """Each period's games, as published and as they are now. A snapshot is loaded when it is needed."""

    def __init__(self, record: Record, replay: Replay, unpublished: dict[str, Snapshot]) -> None:
        self._published = replay.plan.published
        self._snapshots = unpublished
        #: The names of the snapshots.
        self.then = {Period.parse(period): name for period, name in record.games.items()}
        self.now = {Period.parse(period): name for period, name in replay.snapshot_names.items()}
        self.periods = sorted({*self.then, *self.now})

    def load(self, name: str | None) -> Snapshot | None:
        if name is None:
            return None
        if name not in self._snapshots:
            self._snapshots[name] = self._published.block(name)
        return self._snapshots[name]

    def both(self, period: Period) -> tuple[Snapshot | None, Snapshot | None]:
        return self.load(self.then.get(period)), self.load(self.now.get(period))


def diff(plan: BookPlan, record: Record, *, with_reasons: bool = False) -> Differences:
    """Replay the book up to a published list, and compare that with the period's list as it is now.

    `with_reasons` adds each decision's reason to the causes.
    """
    replay = Replay(plan, record.period)
    _, unpublished = replay.up_to(record.period)
    current = replay.state.rating_list
    names = plan.published.names(record)
    then = replace(Identities.blank(len(names)), id=objects(names), name=objects(names.values()))
    inputs = ChangedInputs(plan, record, [Directory(current.people), Directory(then)], with_reasons)

    listed = current.without_the_away()
    names.update(zip(listed.people.id, listed.people.name, strict=True))
    players = plan.published.beside(record, listed)
    players.insert(0, "name", objects(map(names.get, players.index)))
    rows = np.flatnonzero(players.pop("differs")).tolist()
    causes = _explain(inputs, _Games(record, replay, unpublished), players.index, rows)
    players = players.iloc[rows].assign(cause=pd.array(causes, dtype=object))
    players = players.sort_values("difference", key=abs, ascending=False, kind="stable", na_position="first")
    findings = [finding for finding in replay.findings() if finding.code in _SHOWN_CODES or finding.answers]
    return Differences(players.rename_axis("id").reset_index(), findings)


def _explain(inputs: ChangedInputs, games: _Games, ids: "pd.Index[str]", rows: list[int]) -> list[str]:
    """The causes, in words, for these rows of `ids`. Loose ones are given only where no close one reaches."""
    if not rows:
        return []

    def describe(causes: list[Cause]) -> list[str]:
        spread = Spread(ids, causes, inputs.plan.setup_of(games.periods[-1]).rules)
        met_in = {cause.period for cause in causes}
        for period in dropwhile(lambda period: period not in met_in, games.periods):
            spread.follow(period, games.load(games.now.get(period)))
        return [spread.describe(row) for row in rows]

    close_causes = _close_causes(inputs, games)
    close_texts = describe(close_causes)
    if all(close_texts):
        return close_texts
    loose_causes: list[Cause] = []
    for period in games.periods:
        loose_causes += inputs.loose_causes(period, list(filter(None, games.both(period))))
    loose_texts = describe(close_causes + loose_causes)
    return [close or loose or _UNKNOWN_CAUSE for close, loose in zip(close_texts, loose_texts, strict=True)]


def _close_causes(inputs: ChangedInputs, games: _Games) -> list[Cause]:
    """The changes that can be seen to alter something that a rating depends on."""
    first = games.periods[0]
    causes = [*inputs.setting_causes(first), *inputs.list_causes(first)]
    for period in games.periods:
        if games.then.get(period) != games.now.get(period):
            causes += game_causes(inputs, period, *games.both(period))
    start_then = min(games.then)
    start_now = min(games.now)
    if start_now != start_then and inputs.plan.book.rules.system.has_deviation:
        # An idle player's deviation grows with each period.
        causes.append(Cause(f"the book now starts in {start_now}, not {start_then}", first, OPENING, None))
    return causes
