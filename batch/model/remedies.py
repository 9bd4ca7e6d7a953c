"""The options and decisions that would settle a finding, and each as the words to type."""

import os
import re
import shlex
from collections.abc import Sequence
from typing import NamedTuple

#: The words that stand for what only the rating officer knows.
_TO_FILL_IN = re.compile(r"(?:^|[#=])(?:RESULT|PLAYER|OPPONENT|SECTION|CLUB|YYYY-MM-DD)$")


def shell_word(word: str, windows: bool = os.name == "nt") -> str:
    """The word, quoted so that this system's shell takes it as it is."""
    if re.fullmatch(r"[\w./:=-]+", word):
        return word
    if windows:
        return _for_command_prompt(word)
    if re.search(r'["$`\\!]', word):
        return shlex.quote(word)
    return f'"{word}"'


def _for_command_prompt(word: str) -> str:
    """It knows only double quotes. What it or PowerShell would act on within them stands outside, escaped."""
    quoted = []
    for part in re.split("([%$`])", word):
        if part in ("%", "$", "`"):
            quoted.append(f"^{part}")
        elif part:
            # A backslash counts double before a quotation mark, and that mark is written twice.
            doubled = re.sub(r'(\\+)(?="|$)', r"\1\1", part).replace('"', '""')
            quoted.append(f'"{doubled}"')
    return "".join(quoted) or '""'


def book_command(action: str, arguments: Sequence[str], options: Sequence[str] = ()) -> str:
    if any(word.startswith("-") for word in arguments):
        words = [*options, "--", *arguments]
    else:
        words = [*arguments, *options]
    return " ".join(["elobatch", "book", action, *map(shell_word, words)])


class Proposal(NamedTuple):
    """A decision that the rating officer could record in a book. Its text is the command that does so.

    A value that only the officer knows is a word in capitals, such as RESULT.
    """

    #: When it is the right one, as in "If they are one person".
    when: str
    book: str
    action: str
    event: str = ""
    player: str = ""
    other: str = ""
    value: str = ""
    round: int = 0

    @property
    def known(self) -> dict[str, str]:
        """The decision's fields that are filled in, by their names in the log."""
        fields = {"event": self.event, "player": self.player, "other": self.other, "value": self.value}
        if self.round:
            fields["round"] = str(self.round)
        return {name: text for name, text in fields.items() if text and not _TO_FILL_IN.search(text)}

    @property
    def is_complete(self) -> bool:
        """Whether it can be recorded as it stands."""
        return not any(map(_TO_FILL_IN.search, (self.event, self.player, self.other, self.value)))

    def __str__(self) -> str:
        event = self.event
        options = ["--round", str(self.round)] if self.round else []
        if event and self.action in ("merge", "separate"):
            options += ["--event", event]
            event = ""
        arguments = [word for word in (self.book, event, self.player, self.other, self.value) if word]
        return book_command(self.action, arguments, options)
