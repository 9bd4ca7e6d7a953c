"""Who differs from a published list, and which changed inputs can reach them."""

from itertools import dropwhile
from typing import NamedTuple

import numpy as np
import pandas as pd

from batch.book.diff.changed_games import game_causes
from batch.book.diff.changed_inputs import ChangedInputs
from batch.book.diff.spread import OPENING, Cause, Spread
from batch.book.published.records import Record, Snapshot
from batch.book.published.snapshots import closing_block
from batch.book.replay.plan import BookPlan
from batch.book.replay.replay import DIFFERENCE_DECIMALS, Replay
from batch.identity.directory import Directory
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


def diff(plan: BookPlan, period: Period) -> Differences:
    """Replay the book up to a published period, and compare that period's list with the published one."""
    return diff_from(plan.published.get(period), plan)


def diff_from(record: Record, plan: BookPlan, *, with_reasons: bool = False) -> Differences:
    """As `diff`, for any revision of a list. `with_reasons` adds each decision's reason to the causes."""
    period = record.period
    published_list = plan.published.block(record.closing)
    replay = Replay(plan, period)
    _, unpublished = replay.up_to(period, stored=plan.published.blocks)
    current_list = replay.state.rating_list

    players = _side_by_side(published_list, closing_block(current_list))
    is_rated = players["current"].notna() | players["published"].notna()
    rows = np.flatnonzero(is_rated & (players["difference"] != 0)).tolist()
    inputs = ChangedInputs(plan, record, [Directory(current_list.people), _directory(published_list)])
    if with_reasons:
        inputs.add_reasons()
    causes = _explain(inputs, _Games(record, replay, unpublished), players.index, rows)

    players = players.iloc[rows].assign(cause=pd.array(causes, dtype=object))
    players = players.sort_values("difference", key=abs, ascending=False, kind="stable", na_position="first")
    findings = [finding for finding in replay.findings() if finding.code in _SHOWN_CODES or finding.answers]
    return Differences(players.rename_axis("id").reset_index(), findings)


def _by_id(closing: Snapshot) -> pd.DataFrame:
    ids = pd.Index(closing["ids"].tolist(), dtype=object)
    return pd.DataFrame({"name": closing["names"].astype(object), "rating": closing["ratings"]}, ids)


def _side_by_side(published: Snapshot, current: Snapshot) -> pd.DataFrame:
    """Everyone on either list by id, with their name, their two ratings and the difference."""
    then = _by_id(published)
    now = _by_id(current)
    columns = {
        "name": now["name"].combine_first(then["name"]),
        "published": then["rating"],
        "current": now["rating"],
    }
    players = pd.DataFrame(columns, now.index.union(then.index, sort=False))
    return players.assign(difference=(players["current"] - players["published"]).round(DIFFERENCE_DECIMALS))


def _directory(closing: Snapshot) -> Directory:
    people = Identities.blank(len(closing["ids"]))
    people.id = closing["ids"].astype(object)
    people.name = closing["names"].astype(object)
    return Directory(people)


def _explain(inputs: ChangedInputs, games: _Games, ids: "pd.Index[str]", rows: list[int]) -> list[str]:
    """The causes, in words, for these rows of `ids`. Loose ones are given only where no close one reaches."""
    if not rows:
        return []

    def describe(causes: list[Cause]) -> list[str]:
        spread = Spread(ids, causes, inputs.plan.setup_of(games.periods[-1]).rules)
        months = {cause.month for cause in causes}
        for period in dropwhile(lambda period: period.number not in months, games.periods):
            spread.follow(period.number, games.load(games.now.get(period)))
        return [spread.describe(row) for row in rows]

    close_causes = _close_causes(inputs, games)
    close_texts = describe(close_causes)
    if all(close_texts):
        return close_texts
    loose_texts = describe(close_causes + _loose_causes(inputs, games))
    return [close or loose or _UNKNOWN_CAUSE for close, loose in zip(close_texts, loose_texts, strict=True)]


def _close_causes(inputs: ChangedInputs, games: _Games) -> list[Cause]:
    """The changes that can be seen to alter something that a rating depends on."""
    first_month = games.periods[0].number
    causes = [*inputs.setting_causes(first_month), *inputs.list_causes(first_month)]
    for period in games.periods:
        if games.then.get(period) != games.now.get(period):
            causes += game_causes(inputs, period.number, *games.both(period))
    start_then = min(games.then)
    start_now = min(games.now)
    if start_now != start_then and inputs.plan.book.rules.system.has_deviation:
        # An idle player's deviation grows with each period.
        causes.append(
            Cause(f"the book now starts in {start_now}, not {start_then}", first_month, OPENING, None)
        )
    return causes


def _loose_causes(inputs: ChangedInputs, games: _Games) -> list[Cause]:
    causes: list[Cause] = []
    for period in games.periods:
        causes += inputs.loose_causes(period.number, list(filter(None, games.both(period))))
    return causes
