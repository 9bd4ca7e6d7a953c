"""A decision of the rating officer's: a row of a book's log."""

import re
from typing import NamedTuple

from batch.model.book_paths import MAIN
from batch.model.names import clean, fold


class Decision(NamedTuple):
    """A row of decisions.csv."""

    number: int = 0
    recorded: str = ""
    action: str = ""
    event: str = ""
    round: str = ""  # a `GameSelector`
    player: str = ""
    other: str = ""
    value: str = ""
    period: str = ""
    reason: str = ""
    #: The name under which the book keeps the games that `event` meant when this was decided.
    games: str = ""
    #: The list whose figures or rules it changes. Blank for the main one.
    list: str = ""

    def __str__(self) -> str:
        return f"decision {self.number} ({self.summary})"

    @property
    def summary(self) -> str:
        game = f"round {self.round}" if self.round[:1].isdigit() else re.sub("^#", "game ", self.round)
        parts = (self.event, game, self.player, self.other, self.value, self.period, self.list)
        return f"{self.action} {', '.join(filter(None, parts))}"

    @property
    def content(self) -> tuple[str, ...]:
        """What was decided, without when and why."""
        content = self.action, self.event, self.round, self.player, self.other, self.value, self.period
        return (*content, self.list) if self.list else content

    def is_for(self, list_name: str) -> bool:
        return (self.list or MAIN).casefold() == list_name.casefold()

    @property
    def assignment(self) -> tuple[str, str]:
        """The folded field and the value of a `set`. Blank for any other decision."""
        field, _, value = self.value.partition("=")
        return (fold(field), clean(value)) if self.action == "set" else ("", "")

    @property
    def values(self) -> dict[str, str]:
        """The fields and values of an `add` or a `rules`, which are written as in `rating=1650; games=30`."""
        pairs = (part.partition("=") for part in re.split(";(?=[^;=]+=)", self.value) if part)
        return {field.strip(): value.strip() for field, _, value in pairs}

    @property
    def holds_throughout(self) -> bool:
        """Whether it is a `set` for every period. An unlisted name is off the old pages too."""
        return self.assignment[0] == "unlisted"
