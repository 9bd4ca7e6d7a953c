"""What the user has answered, and what is then left of a run's questions."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from batch.model.answers import Answer
from batch.model.findings import (
    NOTE,
    NOWHERE,
    WARNING,
    Finding,
    OptionError,
    by_level,
    nearest,
    quoted,
    warning,
)

_GIVEN = re.compile(r"\s*(?P<id>Q-[0-9A-F]{8})\s*=\s*(?P<reply>\S.*)", re.IGNORECASE | re.DOTALL)
_EXAMPLES = {"date": "2026-03-14", "result": "draw", "player": "Jo Ames", "rating": "1650"}


class Reply(NamedTuple):
    answer: Answer
    #: What the answer `needs`, as it was typed.
    value: str = ""

    def __str__(self) -> str:
        return f"{self.answer.key}:{self.value}" if self.value else self.answer.key

    @property
    def label(self) -> str:
        return f"{self.answer.label}: {self.value}" if self.value else self.answer.label


def parse_replies(given: Iterable[str] | Mapping[str, str]) -> dict[str, str]:
    """Texts such as `Q-3FA92C01=on:2026-03-10`, or a mapping, as each question's reply by its id."""
    texts = [f"{key}={reply}" for key, reply in given.items()] if isinstance(given, Mapping) else given
    replies = {}
    for text in texts:
        match = _GIVEN.fullmatch(text)
        if not match:
            raise OptionError(f"{quoted(text)} is not an answer. Write it as Q-3FA92C01=same.")
        replies[match["id"].upper()] = match["reply"].strip()
    return replies


def reply_to(question: Finding, text: str) -> Reply:
    """The reply that is written as `KEY` or `KEY:VALUE`. Raises OptionError unless the question offers it."""
    key, _, value = (part.strip() for part in text.partition(":"))
    answers = {answer.key: answer for answer in question.answers}
    answer = answers.get(key.lower())
    if answer is None:
        raise OptionError(f"{question.id} has no answer {quoted(key)}. {nearest(key, answers)}")
    if answer.needs and not value:
        example = f"{question.id}={answer.key}:{_EXAMPLES[answer.needs]}"
        raise OptionError(f"That answer needs a {answer.needs}, as in {example}.")
    if value and not answer.needs:
        raise OptionError(f"The answer {answer.key} to {question.id} takes no value.")
    return Reply(answer, value)


@dataclass(frozen=True)
class Replies:
    """A stage reports each of its questions, answered or not, and goes on as `taken` says.

    So an open question is rated as its guess, and one pass finds all the others.
    """

    given: Mapping[str, str] = field(default_factory=dict)
    #: Whether a question's guess stands, where the user has given no answer.
    guesses: bool = False
    #: They are from a book's log. One that its question no longer offers is passed over, and not refused.
    are_stored: bool = False

    def to(self, question: Finding) -> Reply | None:
        """The user's own reply."""
        if not (self.given and question.answers and question.id in self.given):
            return None
        with suppress(OptionError) if self.are_stored else nullcontext():
            return reply_to(question, self.given[question.id])
        return None

    def taken(self, question: Finding) -> Reply | None:
        """The user's reply, or else the question's guess."""
        if reply := self.to(question):
            return reply
        return reply_to(question, question.guess) if question.guess else None

    def key(self, question: Finding) -> str | None:
        """The key of the answer that is `taken`."""
        reply = self.taken(question)
        return reply.answer.key if reply else None

    def concluded(self, findings: Iterable[Finding]) -> list[Finding]:
        """The findings, with a note for each answered question and a warning for each guess that stands."""
        return [self._concluded(finding) if finding.is_open else finding for finding in findings]

    def unused(self, findings: Iterable[Finding]) -> list[Finding]:
        """A warning for each reply to a question that is not among these. A book's may outlive theirs."""
        if self.are_stored or not self.given:
            return []
        asked = {finding.id for finding in findings if finding.answers}
        remedy = "Check the id. It changes when the facts in question do."
        return [
            warning(
                "unused-answer",
                NOWHERE,
                f"No question here has the id {given}, so its answer is not used.",
                remedy,
                facts=(given,),
            )
            for given in self.given
            if given not in asked
        ]

    def _concluded(self, question: Finding) -> Finding:
        if reply := self.to(question):
            return question._replace(level=NOTE, remedy=f"Answered: {reply.label}.", options=())
        if self.guesses and question.guess:
            guess = reply_to(question, question.guess)
            return question._replace(level=WARNING, remedy=f"Guessed: {guess.label}.", options=())
        return question


def of_all_runs(runs: Sequence[Sequence[Finding]]) -> list[Finding]:
    """The findings of one input under several rule sets. An answer is unused only if none of them used it."""
    return by_level(
        finding
        for findings in runs
        for finding in findings
        if finding.code != "unused-answer" or all(finding in others for others in runs)
    )
