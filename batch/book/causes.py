"""What has changed in a book's inputs since a list was published, and which players each change touches."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from batch.book.blocks import opening_block
from batch.book.decisions import Decision
from batch.book.event_decisions import names_event
from batch.book.list_decisions import lookup
from batch.book.plan import Plan
from batch.book.record import Block, Record
from batch.columns import Array, mix, occurrences
from batch.days import UNDATED, Period
from batch.game_keys import game_keys, numbers_of
from batch.identity.directory import Directory
from batch.views.lookup import split_label

OPENING, CLOSING = 0, UNDATED


@dataclass
class Touch:
    """A changed input meets these players, on a day of a period or at its OPENING or CLOSING."""

    cause: str
    month: int
    day: int
    ids: list[str] | None  # None for everybody


def _marks(block: Block, *names: str) -> Array:
    """A number for each pairing from these columns, where equal pairings differ by their occurrence."""
    player = numbers_of(block["ids"].tolist())[block["player"]]
    parts = {"players": game_keys(player, block["points"]), "white": player[0] * block["coloured"]}
    for name in ("printed", "stand_in"):
        parts[name] = mix(player[0], (block[name][0] * 100).astype(np.int64)) + mix(
            player[1], (block[name][1] * 100).astype(np.int64)
        )
    keys = mix(*(parts[name] if name in parts else block[name] for name in names))
    return mix(keys, occurrences(keys))


def _only_in(block: Block, other: Block | None, *names: str) -> Array:
    return (
        np.ones(len(block["event"]), bool)
        if other is None
        else ~np.isin(_marks(block, *names), _marks(other, *names))
    )


class Changes:
    def __init__(self, plan: Plan, record: Record, directories: list[Directory]) -> None:
        self.plan, self.record, self.directories = plan, record, directories
        then, now = (
            {each.content: each for each in decisions} for decisions in (record.decisions, plan.decisions)
        )
        self.decisions = [(each, str(each)) for key, each in now.items() if key not in then]
        self.decisions += [(each, f"{each} undone") for key, each in then.items() if key not in now]

    def _ids(self, *texts: str) -> set[str]:
        found = (
            (people, lookup(people, *split_label(text)))
            for people in self.directories
            for text in texts
            if text
        )
        return {people.ids[at] for people, at in found if at is not None}

    def of_the_list(self, first: int) -> Iterator[Touch]:
        plan, record = self.plan, self.record
        settings = plan.book.rating_settings()
        for key in dict.fromkeys([*settings, *record.settings]):
            then, now = record.settings.get(key), settings.get(key)
            if then != now and (settings["rules"] == record.settings["rules"] or key == "rules"):
                yield Touch(f"setting {key}: {then} to {now}", first, OPENING, None)
        lists = [
            {file: mark for file, mark in files.items() if not file.startswith("events/")}
            for files in (record.files, plan.files)
        ]
        if lists[0] != lists[1]:
            blocks = plan.published.block(record.opening), opening_block(plan.who.roster)
            was, has = (
                {*zip(block["ids"].tolist(), block["marks"].tolist(), strict=True)} for block in blocks
            )
            yield Touch(
                f"changed file {next(iter(lists[1] or lists[0]))}",
                first,
                OPENING,
                [own for own, _ in was ^ has],
            )
        for decision, cause in self.decisions:
            if decision.action in ("set", "adjust", "merge", "separate"):
                month = max(Period.parse(decision.period).month, first) if decision.period else first
                day = CLOSING if decision.action == "adjust" else OPENING
                yield Touch(cause, month, day, sorted(self._ids(decision.player, decision.other)))

    def _fits(self, decision: Decision, key: str) -> bool:
        file, _, section = (
            key.rpartition("#") if key not in self.plan.files | self.record.files else (key, "", "")
        )
        return names_event(decision.event, file, section) or key in self.plan.reached.get(decision.number, ())

    def _file_cause(self, key: str) -> str | None:
        files = self.record.files, self.plan.files
        file = key if key in files[0] or key in files[1] else key.rpartition("#")[0]
        then, now = (each.get(file) for each in files)
        return (
            None
            if then == now
            else f"{'late' if then is None else 'removed' if now is None else 'changed'} file {file}"
        )

    def of_games(self, month: int, then: Block | None, now: Block | None) -> Iterator[Touch]:
        """The pairings that only one of the two blocks has, or has so."""
        for block, other in ((now, then), (then, now)):
            if block is None:
                continue
            as_filed = _only_in(block, other, "result", "day", "printed", "white")
            as_rated = _only_in(block, other, "players", "status", "rated_on", "start")
            stand_ins = (
                _only_in(block, other, "players", "stand_in")
                & ~as_rated
                & bool(self.plan.book.values["standard_book"])
            )
            yield from self._touches("the standard book's ratings", month, block, stand_ins, OPENING)
            for event in np.unique(block["event"][as_filed | as_rated]).tolist():
                yield from self._of_event(month, block, event, as_filed, as_rated)

    def _of_event(
        self, month: int, block: Block, event: int, as_filed: Array, as_rated: Array
    ) -> Iterator[Touch]:
        key, inside = str(block["events"][event]), block["event"] == event
        left = inside & (as_filed | as_rated)
        for decision, cause in self.decisions:
            if decision.action in ("void", "date") and self._fits(decision, key):
                yield from self._touches(cause, month, block, left)
            elif decision.action == "correct" and (self._fits(decision, key) or cause.endswith("undone")):
                theirs = np.isin(block["ids"], list(self._ids(decision.player, decision.other)))[
                    block["player"]
                ].all(axis=0)
                yield from self._touches(cause, month, block, inside & as_rated & theirs)
                left = left & (as_filed | ~theirs)
        if filed := self._file_cause(key):
            yield from self._touches(filed, month, block, left)
        elif successor := self.plan.superseded.get(key):
            yield from self._touches(
                self._file_cause(successor) or f"superseded file {key}", month, block, left
            )

    def _touches(
        self, cause: str, month: int, block: Block, games: Array, day: int | None = None
    ) -> Iterator[Touch]:
        for each in np.unique(block["rated_on"][games]).tolist():
            players = np.unique(block["player"][:, games & (block["rated_on"] == each)])
            yield Touch(cause, month, each if day is None else day, block["ids"][players].tolist())
