"""Games that stand in two events. An exact copy counts once, and all else is a question."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from batch.model.answers import Answer
from batch.model.arrays import Array, row_hash
from batch.model.days import iso
from batch.model.decision import Decision
from batch.model.findings import Finding, count, note, question, some
from batch.model.memory import Memory
from batch.model.replies import Replies
from batch.model.results import Status, result_text
from batch.model.tables import Doubt, Tables
from batch.repeats import kinship
from batch.repeats.compare import Comparison, Games, Telling, compare, with_respelt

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
        self._games = Games(tables, player, is_live)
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
        pairs = self._in_order(games.with_pairings_on_one_day | games.with_many_games_alike())
        undecided = [pair for pair in filter(_have_games, pairs) if not self._settled_by_proof(*pair)]
        for old, new in filter(_have_games, undecided):
            if is_apart(old.event.source.file) or is_apart(new.event.source.file):
                continue
            # Over the years, a small club has many evenings that are alike by chance.
            if not memory or memory.recall(kinship.all_about(old, new), partial(_may_be_one, old, new)):
                self._ask_if_kin(old, new)
        return self._done

    def resolve_by_person(self, printed: Array) -> Resolution:
        """For games of one day that were not known to be alike while their `printed` names differed."""
        for old, new in filter(_have_games, self._in_order(self._games.with_pairings_on_one_day)):
            old_names, new_names = np.sort(printed[:, compare(old, new).same], axis=0).swapaxes(0, 1)
            if (old_names != new_names).any() and not self._settled_by_proof(old, new):
                self._ask_if_kin(old, new)
        return self._done

    def _in_order(self, pairs: set[tuple[int, int]]) -> list[tuple[Telling, Telling]]:
        """Each pair with its lesser event first, and each event with its next version before later ones.

        The order follows from the games, so that a question stays the same when a file is renamed.
        """
        games = self._games
        ranked = sorted((games.tellings[number] for number in set().union(*pairs)), key=_rank)
        rank_of = {telling.number: rank for rank, telling in enumerate(ranked)}
        ordered = [
            sorted((rank_of[one], rank_of[other]))
            for one, other in pairs
            if not kinship.are_plainly_two(games.tables.events[one], games.tables.events[other])
        ]
        ordered.sort(key=lambda ranks: (ranks[1], -ranks[0]))
        return [(ranked[old], ranked[new]) for old, new in ordered]

    def _settled_by_proof(self, old: Telling, new: Telling) -> bool:
        """Drop the old event if it is an exact copy, or if it was published and has only changed files."""
        first, second = old.event, new.event
        is_filed_anew = bool(first.edition or second.edition)
        is_dated_alike = old.shares_a_day(new) or first.end == second.end
        sizes = self._games.sizes
        if not is_dated_alike or not (is_filed_anew or sizes[old.number] == sizes[new.number]):
            return False
        facts = compare(old, new)
        if not facts.is_held_whole or not (facts.on_same_days or facts.size > 1):
            return False
        if is_filed_anew:
            has_lost_games = second.edition and len(facts.added) and first.source.file == second.source.file
            if has_lost_games:
                return False
        elif self._is_exact_copy(facts):
            message = f"It is a copy of {second.key}, so its {count(facts.size, 'game')} count once."
            self._done.notes.append(note("copy", first.source.place(), message, event=first.key))
        else:
            return False
        self._act("continues", facts)
        return True

    def _is_exact_copy(self, facts: Comparison) -> bool:
        """Two evenings may go alike. So with no day in common it takes one kind of file, row for row."""
        files = {
            (PurePath(each.event.source.file).suffix, self._games.contents[each.number])
            for each in (facts.old, facts.new)
        }
        is_one_event = facts.on_same_days or len(files) == 1
        return is_one_event and not len(facts.added) and not self._differ_otherwise(facts)

    def _differ_otherwise(self, facts: Comparison) -> bool:
        """Whether they are under different lists, or both have titles, speeds or ratings that differ."""
        if self.filed_under.get(facts.old.number) != self.filed_under.get(facts.new.number):
            return True
        speeds = {event.time_control for event in facts.events} - {""}
        titles = {each.series for each in (facts.old, facts.new) if each.event.title}
        ones, others = map(self._games.printed, facts.same)
        return len(titles) > 1 or len(speeds) > 1 or bool((np.abs(ones - others) > 0).any())

    def _ask_if_kin(self, old: Telling, new: Telling) -> None:
        facts = compare(old, new)
        if not kinship.may_be_one(facts):
            return
        if self._is_a_later_version(facts):
            message = f"{new.event.key} is a later version of it, so its games count once."
            self._done.notes.append(note("copy", old.event.source.place(), message))
            key = "continues"
        else:
            facts = with_respelt(facts)
            key = self._ask(facts)
        self._act(key, facts)
        if key in ("continues", "replaces") and len(facts.added) and not len(facts.missing):
            self._growing.add(new.number)

    def _is_a_later_version(self, facts: Comparison) -> bool:
        """Whether an answer has shown already that the new event is the old one's table, sent again."""
        old, new = facts.old, facts.new
        if not facts.is_held_whole:
            return False
        if len(facts.added):
            return old.number in self._growing or (new.number in self._growing and old.series == new.series)
        # A table that is full may be followed by a season that ends in the same way.
        is_next = old.series == new.series and not facts.on_same_days and not old.is_finished
        return old.number in self._growing and is_next

    def _ask(self, facts: Comparison) -> str:
        """Put the question, and return the key of the answer to go on with."""
        games = self._games
        answers = _answers(facts)
        marks = f"{facts.old.mark:x}", f"{facts.new.mark:x}"
        guess = answers[0].key if answers[0].key == "another" or self._is_plain(facts) else ""
        asked = question("same-games", facts.new.event.source.place(), _message(facts), marks, answers, guess)
        if not facts.changed.size:
            # These answers are about the shared games alone, and so they hold as either file grows.
            shared = row_hash(games.result[facts.same.ravel()], games.day[facts.same.ravel()]).sum()
            lasting = asked._replace(facts=(f"{shared:x}",))
            if self._replies.given.get(lasting.id) in [answer.key for answer in answers]:
                asked = lasting
            else:
                asked = asked._replace(answers=tuple(_recorded_under(lasting.id, each) for each in answers))
        self._done.doubts.append(Doubt(asked, facts.shared.ravel()))
        key = self._replies.key(asked) or answers[0].key
        return _REVERSED.get(key, key) if facts.new.event.edition else key

    def _is_plain(self, facts: Comparison) -> bool:
        """Of two files that disagree, neither is likelier to be right unless it is plainly the later one."""
        old, new = facts.events
        is_later = bool(old.edition or new.edition) or old.end < new.end
        agree = not facts.changed.size and not (len(facts.missing) and facts.is_mostly_same)
        return is_later or (agree and not self._differ_otherwise(facts))

    def _act(self, key: str, facts: Comparison) -> None:
        old, new = facts.old, facts.new
        if key == "is-replaced":
            self._hand_over(new, facts.shared[::-1], keeps_days=False)
            self._give_way(new, old)
        elif key == "unchanged":
            self._hand_over(old, facts.same, keeps_days=True)
            self._hand_over(new, facts.changed[::-1], keeps_days=False)
        elif key != "another":
            keeps_days = key == "continues" or facts.on_same_days or bool(len(facts.added))
            self._hand_over(old, facts.shared, keeps_days)
            if key == "replaces" or not len(facts.missing):
                self._give_way(old, new)

    def _hand_over(self, giver: Telling, rows: Array, keeps_days: bool) -> None:
        self._done.handovers.append(Handover(rows, keeps_days))
        self._done.is_live[rows[0]] = False
        giver.rows = np.setdiff1d(giver.rows, rows[0])

    def _give_way(self, giver: Telling, successor: Telling) -> None:
        self._done.is_live[self._games.event == giver.number] = False
        self._done.successors[giver.number] = successor.number
        giver.rows = giver.rows[:0]
        if giver.number in self._growing:
            self._growing.add(successor.number)


def _have_games(pair: tuple[Telling, Telling]) -> bool:
    """False once either has handed all of its games over."""
    return all(len(telling.rows) for telling in pair)


def _may_be_one(old: Telling, new: Telling) -> bool:
    return kinship.may_be_one(compare(old, new))


def _rank(telling: Telling) -> tuple[int, ...]:
    """Of two exact copies, the higher is kept: one that is still filed, and has the shorter name."""
    event = telling.event
    by_games = len(telling.rows), event.end, telling.mark
    ratings = int(np.nansum(telling.games.printed(telling.rows)))
    return *by_games, not event.edition, ratings, -len(event.key), -telling.number


def _names(facts: Comparison) -> list[str]:
    """What the question calls the old event and the new one."""
    old, new = facts.events
    files = [event.key.removesuffix(event.edition) for event in (old, new)]
    if files[0] == files[1] and not (old.edition and new.edition):
        names = ["what was published", "the file as it is now"]
        return names if old.edition else names[::-1]
    return [
        f"{file} as it was published" if event.edition else file
        for file, event in zip(files, (old, new), strict=True)
    ]


def _message(facts: Comparison) -> str:
    old, new = facts.events
    when = "" if facts.on_same_days or not iso(old.end) else f", which is dated {iso(old.end)}"
    shared = f"{facts.shared.shape[1]:,} of the {count(facts.size, 'game')}"
    if not len(facts.missing):
        shared = "the game" if facts.size == 1 else f"all {facts.size:,} games"
    parts = [f"{'What was published' if new.edition else 'It'} has {shared} of {_names(facts)[0]}{when}."]
    if len(facts.added):
        parts.append(f"It has {len(facts.added):,} more.")
    if facts.changed.size:
        told = partial(_game, facts.games.tables)
        changes = [f"{told(now)} against {told(then)}" for then, now in facts.changed.T]
        parts.append(f"They differ in {count(len(changes), 'game')}: {some(changes, _CHANGES_SHOWN)}.")
    return " ".join([*parts, "Are they one event?"])


def _game(tables: Tables, row: int) -> str:
    games = tables.games
    white, black = tables.entries.name[games.entry[:, row]]
    result = result_text(Status(games.status[row]), *games.points[:, row]) or "v"
    return f'"{white} {result} {black}"'


def _answers(facts: Comparison) -> list[Answer]:
    """Each that gives other games than the rest, the likeliest first."""
    old, new = _names(facts)
    has_more = bool(len(facts.added) or len(facts.missing))
    is_redated = not facts.on_same_days and not len(facts.added)
    has_own_days = facts.games.has_own_day[facts.shared[1]].all()
    answers = []
    if facts.is_mostly_shared and (len(facts.missing) or facts.changed.size or not has_more):
        answers.append(Answer("replaces", f"Yes, {new} replaces {old}"))
    if not answers or len(facts.missing) or (is_redated and facts.changed.size and not has_own_days):
        how = f"as {new} has them" if facts.changed.size else "and the others count too"
        answers.append(Answer("continues", f"Yes, the games that both have count once, {how}"))
    if facts.changed.size and has_more:
        answers.append(Answer("unchanged", f"Yes, the games that both have count once, as {old} has them"))
    if facts.is_mostly_shared and (facts.on_same_days or not len(facts.added)):
        answers.append(Answer("is-replaced", f"Yes, {old} replaces {new}"))
    if facts.new.event.edition:
        answers = [answer._replace(key=_REVERSED.get(answer.key, answer.key)) for answer in answers]
        answers.sort(key=lambda answer: answer.key != "replaces")
    another = Answer("another", "No, they are different events, and all their games count")
    return [*answers, another] if kinship.is_likely_one(facts) else [another, *answers]


def _recorded_under(question_id: str, answer: Answer) -> Answer:
    if answer.key not in ("continues", "another"):
        return answer
    return answer._replace(decision=Decision(action="answer", value=f"{question_id}={answer.key}"))
