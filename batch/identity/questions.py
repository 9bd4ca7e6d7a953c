"""Asking whether a newcomer is someone who is known already, or nobody at all."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from batch.identity.likeness import Pair, close_names
from batch.identity.lookup import find_player
from batch.identity.matching import MOST_NAMED, Matcher, choices
from batch.identity.namesakes import occasion
from batch.identity.register import Register
from batch.identity.rows import Rows, Who
from batch.model.answers import Answer
from batch.model.arrays import Array, first_positions, groups, look_up
from batch.model.decision import Decision
from batch.model.findings import MOST_OF_A_KIND, Finding, InputError, question, quoted
from batch.model.names import fold, word_key, words
from batch.model.placeholders import hints_at_nobody
from batch.model.replies import Replies
from batch.model.tables import NOBODY, Tables

_STAND_INS = frozenset(
    "guest visitor sub substitute reserve junior gast extern ersatz invaller invite invitado".split()
)


class _Suspect(NamedTuple):
    """A newcomer who may be one of some others."""

    code: str
    new: int
    others: list[int]


class Newcomers:
    """Puts the questions about a period's newcomers, and joins those whom an answer makes one."""

    def __init__(
        self, tables: Tables, person: Array, matcher: Matcher, rows: Rows, register: Register
    ) -> None:
        self._tables = tables
        self._person = person
        self._matcher = matcher
        self._directory = matcher.people
        self._rows = rows
        self._register = register
        self._replies: Replies = matcher.replies
        self._first_entry = first_positions(person[person != NOBODY], len(rows.people))
        #: For each newcomer whose question is still open, those whom they may be.
        self._may_be: dict[int, set[int]] = {}
        self._known_entries = np.flatnonzero(person != NOBODY)

    def questions(self) -> list[Finding]:
        if len(self._rows.people) == self._rows.listed:
            return []
        suspects = self._suspects()
        asked = list(islice(filter(None, map(self._ask, suspects)), MOST_OF_A_KIND))
        odd = set(self._with_odd_names()) - {suspect.new for suspect in suspects}
        for new in [new for new in sorted(odd) if self._is_as_printed(new)][:MOST_OF_A_KIND]:
            asked += self._ask_odd(new)
        return asked

    def _is_as_printed(self, new: int) -> bool:
        """Whether no ruling or answer has made them someone else."""
        return self._rows.now(new) == new and self._rows.people.name[new] == self._directory.names[new]

    def _who(self, row: int) -> Who:
        return Who(self._rows.people.name[row], self._rows.people.id[row])

    def _entry_of(self, person: int) -> int:
        return int(self._known_entries[self._first_entry[person]])

    def _ask(self, suspect: _Suspect) -> Finding | None:
        if not self._is_as_printed(suspect.new):
            return None
        new = self._who(suspect.new)
        rows = dict.fromkeys(row for row in map(self._rows.now, suspect.others) if row != suspect.new)
        others = [row for row in rows if not self._register.are_apart(new, self._who(row))]
        # Two slips in one name are two questions that can be answered together, and no choice of slips.
        others = [row for row in others if self._may_be.get(row, set()).isdisjoint(others)][:MOST_NAMED]
        if not others:
            return None
        by_key = choices(self._directory, others)
        answers = [
            Answer(
                key, f"Yes, this is {self._directory.label(row)}", decision=self._decision("merge", new, row)
            )
            for key, row in by_key.items()
        ]
        apart = self._decision("separate", new, others[0]) if len(others) == 1 else None
        answers.append(Answer("different", f"No, {new.name} is a newcomer", decision=apart))
        named = " or ".join(self._directory.labels(others))
        if suspect.code == "close-name":
            message = f"{new.name} is new, and the name is close to {named}. Are they one person?"
        else:
            message = f"{self._directory.label(suspect.new)} has the name of {named}. Are they one person?"
        asked = question(
            suspect.code,
            self._tables.place(self._tables.entries, self._entry_of(suspect.new)),
            message,
            facts=[word_key(new.name), *map(self._directory.mark, (suspect.new, *others))],
            answers=answers,
            guess="different",
            players=(str(new), *(str(self._who(row)) for row in others)),
        )
        if not self._replies.to(asked):
            self._may_be[suspect.new] = set(others)
        elif (key := self._replies.key(asked)) in by_key:
            self._rows.join(suspect.new, by_key[key])
        return asked

    def _decision(self, action: str, new: Who, other: int) -> Decision:
        return Decision(action=action, player=str(new), other=str(self._who(other)))

    def _suspects(self) -> list[_Suspect]:
        """Leaving out those who are known to differ, by a game or by two rows of a crosstable."""
        pairs = dict.fromkeys(self._with_close_names(), "close-name")
        pairs |= dict.fromkeys(self._with_one_name(), "namesake")
        if not pairs:
            return []
        rows = np.flatnonzero(np.isin(self._person, list(pairs)))
        event = self._tables.entries.event[rows]
        is_crosstable = self._tables.of_events("crosstable", bool)[event]
        tables_of = {
            who: set(event[own][is_crosstable[own]]) for who, own in groups(self._person[rows]).items()
        }
        met = self._opponents(list(pairs))
        others_of: dict[tuple[str, int], list[int]] = {}
        for (new, other), code in pairs.items():
            if (
                new in tables_of
                and (new, other) not in met
                and tables_of[new].isdisjoint(tables_of.get(other, ()))
            ):
                others_of.setdefault((code, new), []).append(other)
        suspects = [_Suspect(code, new, others) for (code, new), others in others_of.items()]
        return sorted(suspects, key=lambda suspect: suspect.code == "close-name")

    def _with_one_name(self) -> Iterator[Pair]:
        """Newcomers whom only an id or a club tells from someone before them."""
        for new, others in self._matcher.under_other_ids.items():
            yield from (Pair(new, other) for other in others)
        for name in sorted(self._matcher.namesakes):
            for other, new in combinations(self._directory.by_name[name], 2):
                if new >= self._rows.listed and new not in self._matcher.parted:
                    yield Pair(new, other)

    def _with_close_names(self) -> Iterator[Pair]:
        """Leaving out those whom their ids tell apart."""
        people = self._directory
        scheme = self._register.ids
        for new, other in close_names(people.names, people.listed):
            if scheme.is_ours(people.ids[new]) and people.ids[new] in scheme.reserved:
                continue
            has_one_name = fold(people.names[new]) == fold(people.names[other])
            is_parted = new in self._matcher.parted and word_key(people.names[new]) == word_key(
                people.names[other]
            )
            if not (has_one_name or is_parted or self._matcher.differ_by_id(new, other)):
                yield Pair(new, other)

    def _opponents(self, pairs: Sequence[Pair]) -> set[tuple[int, int]]:
        """Who among the people of these pairs were paired with each other, the later one first."""
        players = look_up(self._person, self._tables.games.entry, missing=NOBODY)
        players = players[:, np.isin(players, pairs).all(axis=0)]
        return set(zip(players.max(axis=0).tolist(), players.min(axis=0).tolist(), strict=True))

    def _with_odd_names(self) -> list[int]:
        """Newcomers with no id or rating whose name is a single word among whole names, or a remark.

        That takes in a bare surname, and a word for a missing opponent in any language.
        """
        people = self._directory
        entered = self._person[self._person >= people.listed]
        rated = self._person[self._tables.entries.rating > 0]
        odd = []
        for new in np.setdiff1d(entered, rated).tolist():
            name = people.names[new]
            if people.ids[new] or people.fide_ids[new]:
                continue
            if hints_at_nobody(name) or (_is_no_whole_name(name) and people.are_whole_names):
                odd.append(new)
        return odd

    def _ask_odd(self, new: int) -> Iterator[Finding]:
        """It is asked again if the answer names nobody on the list."""
        name = self._directory.names[new]
        entry = self._entry_of(new)
        # Next month's guest is someone else.
        is_stand_in = hints_at_nobody(name) or not _STAND_INS.isdisjoint(words(name))
        asked = question(
            "odd-name",
            self._tables.place(self._tables.entries, entry),
            f"{quoted(name)} may not be a player's whole name. Who is it?",
            facts=[word_key(name), occasion(self._tables, entry)] if is_stand_in else [word_key(name)],
            answers=[
                Answer("newcomer", "A newcomer of that name"),
                Answer("nobody", "Nobody, so those games were not played"),
                Answer("player", "This player", needs="player"),
            ],
            guess="newcomer",
            players=(name,),
        )
        yield asked
        while (reply := self._replies.to(asked)) and reply.value:
            try:
                meant = find_player(self._rows.people, reply.value, partly=False)
            except InputError as refused:
                message = f"{refused} Who is {quoted(name)}?"
                asked = asked._replace(message=message, facts=(*asked.facts, fold(reply.value)), guess="")
                yield asked
            else:
                self._rows.join(new, meant, keeps_name=not is_stand_in)
                return
        if reply and reply.answer.key == "nobody":
            self._rows.drop(new)


def _is_no_whole_name(name: str) -> bool:
    """Chinese, Japanese and Korean names have no spaces, nor letters with a case."""
    has_no_case = name.isalpha() and name.lower() == name.upper()
    return (
        " " not in name
        and not has_no_case
        and sum(len(word) > 1 and word.isalpha() for word in words(name)) < 2
    )
