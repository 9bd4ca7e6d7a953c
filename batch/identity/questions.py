"""Asking whether a newcomer is someone who is known already, or nobody at all."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, islice

import numpy as np

from batch.identity.likeness import Pair, close_names
from batch.identity.lookup import find_player
from batch.identity.matching import MOST_NAMED, Matcher, choices
from batch.identity.namesakes import occasion
from batch.identity.register import Register
from batch.identity.rows import Rows
from batch.model.answers import Answer
from batch.model.arrays import groups, look_up
from batch.model.decision import Decision
from batch.model.findings import MOST_OF_A_KIND, Finding, InputError, question, quoted
from batch.model.names import fold, word_key, words
from batch.model.placeholders import hints_at_nobody
from batch.model.tables import NOBODY

_STAND_INS = frozenset(
    "guest visitor sub substitute reserve junior gast extern ersatz invaller invite invitado".split()
)


class Newcomers:
    """Puts the questions about a period's newcomers, and joins those whom an answer makes one."""

    def __init__(self, matcher: Matcher, rows: Rows, register: Register) -> None:
        self._matcher = matcher
        self._tables = matcher.tables
        self._person = matcher.person
        self._people = matcher.people
        self._replies = matcher.replies
        self._rows = rows
        self._register = register
        #: For each newcomer whose question is still open, those whom they may be.
        self._may_be: dict[int, set[int]] = {}

    def questions(self) -> list[Finding]:
        if len(self._rows.people) == self._rows.listed:
            return []
        suspects = self._suspects()
        asking = (self._ask(code, new, others) for (code, new), others in suspects.items())
        asked = list(islice(filter(None, asking), MOST_OF_A_KIND))
        odd = sorted(set(self._with_odd_names()) - {new for _, new in suspects})
        for new in list(filter(self._is_as_printed, odd))[:MOST_OF_A_KIND]:
            asked += self._ask_odd(new)
        return asked

    def _is_as_printed(self, new: int) -> bool:
        """Whether no ruling or answer has made them someone else."""
        return self._rows.now(new) == new and self._rows.people.name[new] == self._people.names[new]

    def _first_entry(self, person: int) -> int:
        return int(np.argmax(self._person == person))

    def _ask(self, code: str, new: int, suspected: list[int]) -> Finding | None:
        """Whether a newcomer is one of some others."""
        if not self._is_as_printed(new):
            return None
        people, rows = self._people, self._rows
        who = rows.who(new)
        others = [row for row in dict.fromkeys(map(rows.now, suspected)) if row != new]
        others = [row for row in others if not self._register.are_apart(who, rows.who(row))]
        # Two slips in one name are two questions that can be answered together, and no choice of slips.
        others = [row for row in others if self._may_be.get(row, set()).isdisjoint(others)][:MOST_NAMED]
        if not others:
            return None

        def decided(action: str, other: int) -> Decision:
            return Decision(action=action, player=str(who), other=str(rows.who(other)))

        by_key = choices(people, others)
        answers = [
            Answer(key, f"Yes, this is {people.label(row)}", decision=decided("merge", row))
            for key, row in by_key.items()
        ]
        apart = decided("separate", others[0]) if len(others) == 1 else None
        answers.append(Answer("different", f"No, {who.name} is a newcomer", decision=apart))
        is_close = code == "close-name"
        doubt = (
            f"{who.name} is new, and the name is close to"
            if is_close
            else f"{people.label(new)} has the name of"
        )
        asked = question(
            code,
            self._matcher.place(self._first_entry(new)),
            f"{doubt} {' or '.join(people.labels(others))}. Are they one person?",
            facts=[word_key(who.name), *map(people.mark, (new, *others))],
            answers=answers,
            guess="different",
            players=tuple(str(rows.who(row)) for row in (new, *others)),
        )
        if not self._replies.to(asked):
            self._may_be[new] = set(others)
        elif (key := self._replies.key(asked)) in by_key:
            rows.join(new, by_key[key])
        return asked

    def _suspects(self) -> dict[tuple[str, int], list[int]]:
        """By a question's code and a newcomer, those whom they may be. Namesakes come first.

        Two who play each other, or stand in one crosstable, are known to differ.
        """
        codes = dict.fromkeys(self._with_close_names(), "close-name")
        codes |= dict.fromkeys(self._with_one_name(), "namesake")
        if not codes:
            return {}
        rows = np.flatnonzero(np.isin(self._person, list(codes)))
        event = self._tables.entries.event[rows]
        is_crosstable = self._tables.of_events("crosstable", bool)[event]
        by_person = groups(self._person[rows])
        tables_of = {person: set(event[own][is_crosstable[own]]) for person, own in by_person.items()}
        players = look_up(self._person, self._tables.games.entry, missing=NOBODY)
        players = players[:, np.isin(players, list(by_person)).all(axis=0)]
        apart = {*zip(players.max(axis=0), players.min(axis=0), strict=True), *self._matcher.told_apart}
        suspects = defaultdict(list)
        for (new, other), code in sorted(codes.items(), key=lambda item: item[1] == "close-name"):
            is_apart = (new, other) in apart or tables_of.get(new, set()) & tables_of.get(other, set())
            if new in by_person and not is_apart:
                suspects[code, new].append(other)
        return suspects

    def _with_one_name(self) -> Iterator[Pair]:
        """Newcomers whom only an id or a club tells from someone before them."""
        yield from self._matcher.under_other_ids
        for name in sorted(self._matcher.namesakes):
            for other, new in combinations(self._people.by_name[name], 2):
                if new >= self._rows.listed and new not in self._matcher.parted:
                    yield Pair(new, other)

    def _with_close_names(self) -> Iterator[Pair]:
        """Leaving out those whom their ids tell apart, and those whom the book has published."""
        people, scheme = self._people, self._register.ids
        for new, other in close_names(people.names, people.listed):
            name, other_name, own_id = people.names[new], people.names[other], people.ids[new]
            is_published = scheme.is_ours(own_id) and own_id in scheme.reserved
            is_parted = new in self._matcher.parted and word_key(name) == word_key(other_name)
            ids_differ = self._matcher.ids_differ(own_id, people.fide_ids[new], other)
            if not (is_published or fold(name) == fold(other_name) or is_parted or ids_differ):
                yield Pair(new, other)

    def _with_odd_names(self) -> Iterator[int]:
        """Newcomers with no id or rating whose name is a single word among whole names, or a remark.

        That takes in a bare surname, and a word for a missing opponent in any language.
        """
        people = self._people
        entered = self._person[self._person >= people.listed]
        rated = self._person[self._tables.entries.rating > 0]
        for new in np.setdiff1d(entered, rated).tolist():
            name = people.names[new]
            if people.ids[new] or people.fide_ids[new]:
                continue
            if hints_at_nobody(name) or (_is_no_whole_name(name) and people.are_whole_names):
                yield new

    def _ask_odd(self, new: int) -> Iterator[Finding]:
        """It is asked again if the answer names nobody on the list."""
        name = self._people.names[new]
        entry = self._first_entry(new)
        # Next month's guest is someone else.
        is_stand_in = hints_at_nobody(name) or not _STAND_INS.isdisjoint(words(name))
        asked = question(
            "odd-name",
            self._matcher.place(entry),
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
    if " " in name or has_no_case:
        return False
    return sum(len(word) > 1 and word.isalpha() for word in words(name)) < 2
