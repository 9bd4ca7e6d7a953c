"""What a caption says about the games under it: their round and their date."""

import re
from typing import NamedTuple

from batch.readers.parsing.dates import dates_in

_ROUND_WORD = "(?:round|runde|ronda|ronde|rodada|turno|rd|rnd)"
_ROUND = re.compile(
    rf"\b{_ROUND_WORD}\.? ?([0-9]{{1,3}})\b(?![./-][0-9])"
    rf"|(?<![0-9./-])([0-9]{{1,3}})(?:\.|st|nd|rd|th|e|a|ª|º)? ?{_ROUND_WORD}\b",
    re.IGNORECASE,
)
_NOT_THE_DAY_OF_PLAY = re.compile(
    r"server ?time|last update|updated|printed|posted|published|generated|created|exported|copyright|©"
    r"|aktualisier|erstellt|actualiza|atualiza|mise à jour|bijgewerkt|^stand\b|\bnext\b|^sent\b|wrote:",
    re.IGNORECASE,
)
#: A longer line is prose.
LONGEST_CAPTION = 120


def round_in(text: str) -> str:
    """The number in "Round 3", "Paarungen der Runde 3" or "3rd round", or a blank."""
    found = _ROUND.search(text) if len(text) <= LONGEST_CAPTION else None
    return found[1] or found[2] if found else ""


def is_about_the_file(text: str) -> bool:
    """Whether a date in this line would be that of the page, the message or a later match."""
    return bool(_NOT_THE_DAY_OF_PLAY.search(text))


def date_in(text: str) -> str:
    """The caption's date, or a blank."""
    if len(text) > LONGEST_CAPTION or is_about_the_file(text):
        return ""
    return next(iter(dates_in(text)), "")


def round_caption(text: str) -> str:
    """The caption of a round in the words that a list of games knows, or a blank for any other line."""
    number = round_in(text)
    return f"Round {number} {date_in(text)}".strip() if number else ""


class Occasion(NamedTuple):
    """The round and the date that hold at some line of a file."""

    round: str = ""
    date: str = ""
    #: The date came with a round, or just after it, and so is not the next round's.
    is_date_of_round: bool = False

    def after(self, caption: str) -> "Occasion":
        """What holds under this caption."""
        number = round_in(caption)
        if date := date_in(caption):
            return Occasion(number or self.round, date, is_date_of_round=bool(number or self.round))
        if number and number != self.round:
            return Occasion(number, "" if self.is_date_of_round else self.date)
        return self
