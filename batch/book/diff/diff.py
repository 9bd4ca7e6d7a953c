"""Who differs from a published list, and which changed inputs can reach them."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from batch.book.diff.changed_games import GameChanges
from batch.book.diff.changed_inputs import Changes
from batch.book.diff.spread import OPENING, Cause, Spread
from batch.book.folder.settings import BookFolder
from batch.book.published.records import Snapshot
from batch.book.published.snapshots import closing_block, games_block
from batch.book.replay.plan import open_plan
from batch.book.replay.replay import Replay
from batch.identity.directory import Directory
from batch.model.days import Period
from batch.model.findings import Finding
from batch.model.rating_list import Identities
from batch.readers.read_files import Progress

_UNKNOWN = "no changed input was found: another version of elobatch may rate differently"
_SHOWN = ("late", "stale-decision", "published-event-gone", "no-decisions")


def _side_by_side(published: Snapshot, current: Snapshot) -> pd.DataFrame:
    was, has = (
        pd.DataFrame(
            {"name": each["names"].astype(object), "rating": each["ratings"]},
            pd.Index(each["ids"].tolist(), dtype=object),
        )
        for each in (published, current)
    )
    names = has["name"].combine_first(was["name"])
    columns = {"name": names, "published": was["rating"], "current": has["rating"]}
    frame = pd.DataFrame(columns, has.index.union(was.index, sort=False))
    return frame.assign(difference=(frame["current"] - frame["published"]).round(6))


def _directory(closing: Snapshot) -> Directory:
    people = Identities.blank(len(closing["ids"]))
    people.id, people.name = closing["ids"].astype(object), closing["names"].astype(object)
    return Directory(people)


def _touches(
    changes: Changes, then: dict[Period, Snapshot], now: dict[Period, Snapshot]
) -> Iterator[list[Cause]]:
    """The close causes, and then the loose ones."""
    periods = sorted({*now, *then})
    first = periods[0].month
    touches = [*changes.of_the_settings(first), *changes.of_the_list(first)]
    for each in periods:
        touches += GameChanges(changes).touches(each.month, then.get(each), now.get(each))
    if min(now) != min(then) and "rd" in changes.plan.book.rules.system.list_columns(changes.plan.book.rules):
        # An idle player's deviation grows with each period.
        touches.append(Cause(f"the book now starts in {min(now)}, not {min(then)}", first, OPENING, None))
    yield touches
    for each in periods:
        touches += changes.loosely(each.month, [blocks[each] for blocks in (then, now) if each in blocks])
    yield touches


def diff(
    book: BookFolder, period: Period, skip_invalid: bool, progress: Progress | None = None
) -> tuple[pd.DataFrame, list[Finding]]:
    plan = open_plan(book, progress)
    record, published = plan.published.get(period), plan.published.ratings(period)
    replay = Replay(plan, skip_invalid, period, progress)
    now = {each: games_block(outcome, plan.part(each)) for each, outcome in replay.outcomes(last=period)}
    then = {Period.parse(text): plan.published.block(name) for text, name in record.games.items()}
    frame = _side_by_side(published, closing_block(replay.state.rating_list))
    rated = frame["current"].notna() | frame["published"].notna()
    differs = np.flatnonzero((frame["difference"] != 0) & rated)
    changes = Changes(plan, record, [Directory(replay.state.rating_list.people), _directory(published)])
    causes = [""] * len(differs)
    for touches in _touches(changes, then, now) if causes else ():
        reach = Spread(frame.index, touches, book.rules)
        for each in sorted({*now, *then}):
            reach.through(each.month, now.get(each))
        causes = [cause or reach.text(at) for cause, at in zip(causes, differs.tolist(), strict=True)]
        if all(causes):
            break
    frame = frame.iloc[differs].assign(cause=pd.array([cause or _UNKNOWN for cause in causes], dtype=object))
    frame = frame.sort_values("difference", key=abs, ascending=False, kind="stable", na_position="first")
    return frame.rename_axis("id").reset_index(), [each for each in replay.findings() if each.code in _SHOWN]
