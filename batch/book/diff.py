"""Who differs from a published list, and which changed inputs can reach them."""

import numpy as np
import pandas as pd

from batch.book.blocks import games_block
from batch.book.causes import CLOSING, OPENING, Changes, Touch
from batch.book.record import Block
from batch.book.replay import Replay, open_plan
from batch.book.settings import Book
from batch.columns import Array, groups
from batch.days import Period
from batch.engine.waves import game_waves
from batch.findings import Finding
from batch.identity.directory import Directory
from batch.readers.many import Progress
from batch.results import Status
from batch.rules.shape import Rules

_UNKNOWN = "no changed input was found: another version of elobatch, or a published file that was edited"


class _Reach:
    """For each player and cause, whether the cause has reached them. Each cause is one bit."""

    def __init__(self, ids: "pd.Index[str]", touches: list[Touch], rules: Rules) -> None:
        self.ids, self.touches, self.rules = ids, touches, rules
        self.causes = list(dict.fromkeys(touch.cause for touch in touches))
        self.direct = np.zeros((len(ids), len(self.causes) // 8 + 1), np.uint8)
        self.reached = self.direct.copy()

    def _touch(self, touch: Touch) -> None:
        who = slice(None) if touch.ids is None else (at := self.ids.get_indexer(pd.Index(touch.ids)))[at >= 0]
        byte, bit = divmod(self.causes.index(touch.cause), 8)
        for table in (self.direct, self.reached):
            table[who, byte] |= 1 << bit

    def _spread(self, player: Array, event: Array) -> None:
        """Each step passes to a player whatever had reached their opponents before it."""
        mode = self.rules.mode
        steps = (
            [slice(None)]
            if mode == "simultaneous"
            else groups(event).values()
            if mode == "per-event"
            else game_waves(player)
        )
        for step in steps:
            # US Chess makes three passes over a section.
            for _ in range(3 if self.rules.system.federation == "US Chess" else 1):
                np.bitwise_or.at(
                    self.reached, player[:, step].ravel(), self.reached[player[::-1, step].ravel()]
                )

    def through(self, month: int, block: Block, loosely: bool) -> None:
        """`loosely` lets every change act from the period's opening, as a first printed rating does."""
        played = block["status"] == Status.PLAYED
        player = self.ids.get_indexer(pd.Index(block["ids"].tolist()))[block["player"][:, played]]
        days, event = block["rated_on"][played], block["event"][played]
        whole_period = self.rules.mode == "simultaneous" and self.rules.system.federation != "US Chess"
        own = [touch for touch in self.touches if touch.month == month]
        times = [
            OPENING if loosely else CLOSING if whole_period and touch.day != OPENING else touch.day
            for touch in own
        ]
        bounds = sorted({OPENING, CLOSING, *times})
        for start, stop in zip(bounds, [*bounds[1:], CLOSING], strict=True):
            for touch in (touch for touch, time in zip(own, times, strict=True) if time == start):
                self._touch(touch)
            if self.reached.any() and (at := (days >= start) & (days < stop)).any():
                self._spread(player[:, at], event[at])

    def text(self, at: int) -> str:
        direct, reached = (
            np.unpackbits(table[at], bitorder="little") for table in (self.direct, self.reached)
        )
        found = sorted(np.flatnonzero(reached).tolist(), key=lambda cause: not direct[cause])
        return "; ".join(
            f"{self.causes[cause]} ({'direct' if direct[cause] else 'through an opponent'})"
            for cause in found
        )


def diff(
    book: Book, period: Period, skip_invalid: bool, progress: Progress | None = None
) -> tuple[pd.DataFrame, list[Finding]]:
    plan = open_plan(book, progress)
    record, published = plan.published.get(period), plan.published.ratings(period)
    replay = Replay(plan, skip_invalid, period, progress)
    now = {each: games_block(outcome, plan.part(each)[1]) for each, outcome in replay.outcomes(last=period)}
    then = {Period.parse(text): plan.published.block(name) for text, name in record.games.items()}
    current, periods = replay.state.roster, sorted({*now, *then})
    changes = Changes(plan, record, [Directory(current.people), Directory(published.people)])
    touches = list(changes.of_the_list(periods[0].month))
    touches += [
        touch for each in periods for touch in changes.of_games(each.month, then.get(each), now.get(each))
    ]

    lists = [
        pd.DataFrame({"name": each.people.name, "rating": each.players.rating}, each.people.id)
        for each in (published, current)
    ]
    was, has = (each[~each.index.duplicated()] for each in lists)
    ids = has.index.union(was.index, sort=False)
    frame = pd.DataFrame(
        {
            "name": has["name"].combine_first(was["name"]),
            "published": was["rating"],
            "current": has["rating"],
        },
        ids,
    )
    frame["difference"] = (frame["current"] - frame["published"]).round(6)
    differs = np.flatnonzero(
        (frame["difference"] != 0) & (frame["current"].notna() | frame["published"].notna())
    )
    causes = [""] * len(differs)
    for loosely in (False, True):
        if not all(causes):
            reach = _Reach(ids, touches, book.rules)
            for each in periods:
                reach.through(each.month, now.get(each) or then[each], loosely)
            causes = [cause or reach.text(at) for cause, at in zip(causes, differs.tolist(), strict=True)]
    frame = frame.iloc[differs].assign(cause=pd.array([cause or _UNKNOWN for cause in causes], dtype=object))
    frame = frame.sort_values("difference", key=abs, ascending=False, kind="stable", na_position="first")
    return frame.rename_axis("id").reset_index(), [
        each for each in replay.findings() if each.code in ("late", "stale-decision")
    ]
