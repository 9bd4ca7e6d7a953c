"""Games that stand in two events. An exact copy counts once, and all else is a question."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from batch.model.answers import Answer
from batch.model.arrays import Array, look_up, row_hash
from batch.model.days import iso
from batch.model.decision import Decision
from batch.model.findings import Finding, count, note, question, some
from batch.model.memory import Memory
from batch.model.replies import Replies
from batch.model.results import Status, result_text
from batch.model.tables import Doubt, Event, Tables
from batch.repeats.compare import Comparison, Games
from batch.repeats.kinship import Kinship

_CHANGES_SHOWN = 3
#: The keys speak of the present file, even where the published event is the larger one.
_REVERSED = {"replaces": "is-replaced", "is-replaced": "replaces"}


class Handover(NamedTuple):
    """Games that are rated in another event from now on."""

    #: Two rows: where each game stood, above where it is rated.
    rows: Array
    #: Whether those with no date of their own keep the day that they had.
    keeps_days: bool


@dataclass
class Resolution:
    #: For each pairing, whether it is rated here, and not in another event.
    is_live: Array
    handovers: list[Handover] = field(default_factory=list)
    #: For each event that has given way, the one that has its games.
    successors: dict[int, int] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)
    notes: list[Finding] = field(default_factory=list)


class Resolver:
    """`player` has a number for each side's person, and `is_live` marks the pairings that take part."""

    def __init__(self, tables: Tables, player: Array, is_live: Array, replies: Replies) -> None:
        self._tables = tables
        self._events = tables.events
        self._games = Games(tables, player, is_live)
        self._kinship = Kinship(self._games)
        self._replies = replies
        self._done = Resolution(is_live.copy())
        #: The events that are known to be a growing table.
        self._growing: set[int] = set()
        #: For each event that is filed under one of a book's lists, that list.
        self.filed_under: dict[int, str] = {}

    def resolve(
        self, is_apart: Callable[[str], bool], has_grown: Array, memory: Memory | None = None
    ) -> Resolution:
        """`is_apart` is true of a file that repeats no other. `has_grown` has earlier versions' games."""
        games = self._games
        self._growing.update(games.event[has_grown].tolist())
        pairs = games.with_pairings_on_one_day | games.with_many_games_alike(self._kinship.series)
        compared = self._in_order(pairs)
        undecided = [pair for pair in compared if not self._settled_by_proof(*pair)]
        for old, new in undecided:
            if is_apart(self._events[old].source.file) or is_apart(self._events[new].source.file):
                continue
            # Over the years, a small club has many evenings that are alike by chance.
            if not memory or memory.recall(games.all_about(old, new), partial(self._may_be_one, old, new)):
                self._ask_if_kin(old, new)
        return self._done

    def _may_be_one(self, old: int, new: int) -> bool:
        facts = self._compare(old, new)
        return facts is not None and self._kinship.may_be_one(facts)

    def resolve_by_person(self, printed: Array) -> Resolution:
        """For games of one day that were not known to be alike while their `printed` names differed."""
        for old, new in self._in_order(self._games.with_pairings_on_one_day):
            facts = self._compare(old, new)
            is_news = (
                facts
                and (np.sort(printed[:, facts.same[0]], 0) != np.sort(printed[:, facts.same[1]], 0)).any()
            )
            if is_news and not self._settled_by_proof(old, new):
                self._ask_if_kin(old, new)
        return self._done

    def _in_order(self, pairs: set[tuple[int, int]]) -> list[tuple[int, int]]:
        """Each pair with its lesser event first, and each event with its next version before later ones.

        The order follows from the games, so that a question stays the same when a file is renamed.
        """
        ranks = {event: self._rank(event) for pair in pairs for event in pair}
        ordered = [
            sorted(pair, key=ranks.__getitem__) for pair in pairs if self._kinship.may_be_compared(*pair)
        ]
        ordered.sort(key=lambda pair: ranks[pair[0]], reverse=True)
        ordered.sort(key=lambda pair: ranks[pair[1]])
        return [(old, new) for old, new in ordered]

    def _rank(self, number: int) -> tuple[int, ...]:
        """Of two exact copies, the higher is kept: one that is still filed, and has the shorter name."""
        games = self._games
        event = self._events[number]
        by_games = games.sizes[number], event.end, games.marks[number]
        ratings = self._sum_printed[games.rows_of[number]].sum()
        return *map(int, by_games), not event.edition, int(ratings), -len(event.key), -number

    @cached_property
    def _sum_printed(self) -> Array:
        """For each pairing, the two ratings beside its names added up."""
        return np.asarray(
            np.nansum(look_up(self._tables.entries.rating, self._tables.games.entry, np.nan), axis=0)
        )

    def _printed(self, rows: Array) -> Array:
        """The ratings beside the names in these games, in an order that the colours do not change."""
        return np.sort(
            look_up(self._tables.entries.rating, self._tables.games.entry[:, rows], np.nan), axis=0
        )

    def _compare(self, old: int, new: int) -> Comparison | None:
        rows_of = self._games.rows_of
        return self._games.compare(old, new) if len(rows_of[old]) and len(rows_of[new]) else None

    def _settled_by_proof(self, old: int, new: int) -> bool:
        """Drop the old event if it is an exact copy, or if it was published and has only changed files."""
        first, second = self._events[old], self._events[new]
        is_filed_anew = bool(first.edition or second.edition)
        sizes = self._games.sizes
        is_dated_alike = (min(old, new), max(old, new)) in self._games.with_pairings_on_one_day
        if not (is_dated_alike or first.end == second.end) or not (is_filed_anew or sizes[old] == sizes[new]):
            return False
        facts = self._compare(old, new)
        if facts is None:
            return True
        if not facts.is_held_whole or not (facts.on_same_days or facts.size > 1):
            return False
        if is_filed_anew:
            has_lost_games = second.edition and len(facts.added) and first.source.file == second.source.file
            if has_lost_games:
                return False
        elif len(facts.added) or self._differ_otherwise(facts):
            return False
        elif (
            not facts.on_same_days
            and len({PurePath(event.source.file).suffix for event in (first, second)}) > 1
        ):
            return False  # With no day in common, only the same kind of file is plainly a copy.
        else:
            message = f"It is a copy of {second.key}, so its {count(facts.size, 'game')} count once."
            self._done.notes.append(note("copy", first.source.place(), message, event=first.key))
        self._act("continues", facts)
        return True

    def _differ_otherwise(self, facts: Comparison) -> bool:
        """Whether they are under different lists, or both have titles, speeds or ratings that differ."""
        if self.filed_under.get(facts.old) != self.filed_under.get(facts.new):
            return True
        speeds = {self._events[event].time_control for event in facts[:2]} - {""}
        titles = {self._kinship.series[event] for event in facts[:2] if self._events[event].title}
        ones, others = map(self._printed, facts.same)
        return len(titles) > 1 or len(speeds) > 1 or bool((np.abs(ones - others) > 0).any())

    def _ask_if_kin(self, old: int, new: int) -> None:
        facts = self._compare(old, new)
        if facts is None or not self._kinship.may_be_one(facts):
            return
        if self._is_a_later_version(facts):
            message = f"{self._events[new].key} is a later version of it, so its games count once."
            self._done.notes.append(note("copy", self._events[old].source.place(), message))
            key = "continues"
        else:
            facts = self._games.with_respelt(facts)
            key = self._ask(facts)
        self._act(key, facts)
        if key in ("continues", "replaces") and len(facts.added) and not len(facts.missing):
            self._growing.add(new)

    def _is_a_later_version(self, facts: Comparison) -> bool:
        """Whether an answer has shown already that the new event is the old one's table, sent again."""
        if not facts.is_held_whole:
            return False
        is_one_series = self._kinship.series[facts.old] == self._kinship.series[facts.new]
        if len(facts.added):
            return facts.old in self._growing or (facts.new in self._growing and is_one_series)
        # A table that is full may be followed by a season that ends in the same way.
        is_next = is_one_series and not facts.on_same_days and not self._kinship.is_finished(facts.old)
        return facts.old in self._growing and is_next

    def _ask(self, facts: Comparison) -> str:
        """Put the question, and return the key of the answer to go on with."""
        games = self._games
        answers = self._answers(facts)
        marks = [f"{games.marks[event]:x}" for event in facts[:2]]
        place = self._events[facts.new].source.place()
        asked = question(
            "same-games", place, self._message(facts), marks, answers, self._guess(facts, answers)
        )
        if not facts.changed.size:
            # These answers are about the shared games alone, and so they hold as either file grows.
            shared = row_hash(games.result[facts.same.ravel()], games.day[facts.same.ravel()]).sum()
            lasting = asked._replace(facts=(f"{shared:x}",))
            if self._replies.given.get(lasting.id) in [answer.key for answer in answers]:
                asked = lasting
            else:
                asked = asked._replace(
                    answers=tuple(_recorded_under(lasting.id, answer) for answer in answers)
                )
        self._done.doubts.append(Doubt(asked, facts.shared.ravel()))
        key = self._replies.key(asked) or answers[0].key
        return _REVERSED.get(key, key) if self._events[facts.new].edition else key

    def _names(self, facts: Comparison) -> tuple[str, str]:
        """What the question calls the old event and the new one."""
        old, new = (self._events[number] for number in facts[:2])
        if old.key.removesuffix(old.edition) == new.key.removesuffix(new.edition) and not (
            old.edition and new.edition
        ):
            names = "what was published", "the file as it is now"
            return names if old.edition else names[::-1]
        return _name(old), _name(new)

    def _message(self, facts: Comparison) -> str:
        old_event = self._events[facts.old]
        old, _ = self._names(facts)
        when = (
            "" if facts.on_same_days or not iso(old_event.end) else f", which is dated {iso(old_event.end)}"
        )
        shared = f"{facts.shared.shape[1]:,} of the {count(facts.size, 'game')}"
        if facts.shared.shape[1] == facts.size:
            shared = "the game" if facts.size == 1 else f"all {facts.size:,} games"
        subject = "What was published" if self._events[facts.new].edition else "It"
        parts = [f"{subject} has {shared} of {old}{when}."]
        if len(facts.added):
            parts.append(f"It has {len(facts.added):,} more.")
        if facts.changed.size:
            changes = [
                f"{self._game(row)} against {self._game(other)}"
                for other, row in facts.changed.T[: _CHANGES_SHOWN + 1]
            ]
            parts.append(
                f"They differ in {count(facts.changed.shape[1], 'game')}: {some(changes, _CHANGES_SHOWN)}."
            )
        return " ".join([*parts, "Are they one event?"])

    def _game(self, row: int) -> str:
        games = self._tables.games
        white, black = self._tables.entries.name[games.entry[:, row]]
        result = result_text(Status(games.status[row]), *games.points[:, row]) or "v"
        return f'"{white} {result} {black}"'

    def _answers(self, facts: Comparison) -> list[Answer]:
        """Each that gives other games than the rest, the likeliest first."""
        old, new = self._names(facts)
        has_more = bool(len(facts.added) or len(facts.missing))
        is_redated = not facts.on_same_days and not len(facts.added)
        may_replace = 2 * facts.shared.shape[1] > facts.size
        has_own_days = self._games.has_own_day[facts.shared[1]].all()
        answers = []
        if may_replace and (len(facts.missing) or facts.changed.size or not has_more):
            answers.append(Answer("replaces", f"Yes, {new} replaces {old}"))
        if not answers or len(facts.missing) or (is_redated and facts.changed.size and not has_own_days):
            how = f"as {new} has them" if facts.changed.size else "and the others count too"
            answers.append(Answer("continues", f"Yes, the games that both have count once, {how}"))
        if facts.changed.size and has_more:
            answers.append(
                Answer("unchanged", f"Yes, the games that both have count once, as {old} has them")
            )
        if may_replace and (facts.on_same_days or not len(facts.added)):
            answers.append(Answer("is-replaced", f"Yes, {old} replaces {new}"))
        if self._events[facts.new].edition:
            answers = [answer._replace(key=_REVERSED.get(answer.key, answer.key)) for answer in answers]
            answers.sort(key=lambda answer: answer.key != "replaces")
        another = Answer("another", "No, they are different events, and all their games count")
        return [*answers, another] if self._is_likely_one(facts) else [another, *answers]

    def _is_likely_one(self, facts: Comparison) -> bool:
        if not facts.on_same_days:
            is_moved = not len(facts.added) and bool(self._events[facts.old].edition)
            is_alike = facts.is_held_whole and (is_moved or self._kinship.days_may_agree(facts))
            return is_alike or self._kinship.is_likely_one(facts)
        are_lists = not (self._events[facts.old].crosstable or self._events[facts.new].crosstable)
        return 2 * facts.shared.shape[1] > facts.size or (are_lists and not facts.changed.size)

    def _guess(self, facts: Comparison, answers: list[Answer]) -> str:
        """Of two files that disagree, neither is likelier to be right unless it is plainly the later one."""
        old, new = self._events[facts.old], self._events[facts.new]
        is_later = old.edition or new.edition or old.end < new.end
        agree = not facts.changed.size and not (len(facts.missing) and facts.is_mostly_same)
        is_plain = is_later or (agree and not self._differ_otherwise(facts)) or answers[0].key == "another"
        return answers[0].key if is_plain else ""

    def _act(self, key: str, facts: Comparison) -> None:
        if key == "another":
            return
        if key == "is-replaced":
            self._give_way(facts.new, facts.old, Handover(facts.shared[::-1], keeps_days=False))
        elif key == "replaces" or (key == "continues" and not len(facts.missing)):
            keeps_days = key == "continues" or facts.on_same_days or bool(len(facts.added))
            self._give_way(facts.old, facts.new, Handover(facts.shared, keeps_days=keeps_days))
        elif key == "continues":
            self._hand_over(Handover(facts.shared, keeps_days=True))
        else:
            self._hand_over(Handover(facts.same, keeps_days=True))
            self._hand_over(Handover(facts.changed[::-1], keeps_days=False))

    def _hand_over(self, handover: Handover) -> None:
        self._done.handovers.append(handover)
        self._done.is_live[handover.rows[0]] = False
        self._games.leave(handover.rows[0])

    def _give_way(self, event: int, successor: int, handover: Handover) -> None:
        self._hand_over(handover)
        self._done.is_live[self._games.event == event] = False
        self._games.leave(self._games.rows_of[event])
        self._done.successors[event] = successor
        if event in self._growing:
            self._growing.add(successor)


def _name(event: Event) -> str:
    file = event.key.removesuffix(event.edition)
    return f"{file} as it was published" if event.edition else file


def _recorded_under(question_id: str, answer: Answer) -> Answer:
    if answer.key not in ("continues", "another"):
        return answer
    return answer._replace(decision=Decision(action="answer", value=f"{question_id}={answer.key}"))
