"""What a caption says about the games under it: their round and their date."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from batch.model.answers import Answer, Option
from batch.model.findings import Finding, quoted
from batch.model.months import MONTHS
from batch.model.names import fold
from batch.model.tables import Source
from batch.readers.asking import with_guess
from batch.readers.options import Hints, in_sheet
from batch.readers.parsing.dates import dates_in, is_date, parse_date
from batch.readers.parsing.vocabulary import ROUND_WORDS

_ROUND_WORD = f"(?:{'|'.join(ROUND_WORDS)})"
_ROUND = re.compile(
    rf"(?:\b{_ROUND_WORD}\.? ?|^R(?=[0-9]+$))([0-9]{{1,3}})\b(?![./-][0-9])"
    rf"|(?<![0-9./-])([0-9]{{1,3}})(?!rd\b(?! {_ROUND_WORD}))(?:\.|st|nd|rd|th|e|a|ª|º|°)? ?{_ROUND_WORD}\b",
    re.IGNORECASE,
)
_SHORT_ROUND = re.compile(r"[Rr]\.? ?([0-9]{1,3})\b")
_NOT_THE_DAY_OF_PLAY = re.compile(
    r"server ?time|last update|updated|printed|posted|published|generated|created|export|prepared|copyright|©"
    r"|aktualisier|erstellt|actualiza|atualiza|mise à jour|bijgewerkt|^stand\b|\bnext\b|^sent\b|^by\b|wrote:",
    re.IGNORECASE,
)
_WITH_A_SHORT_YEAR = re.compile(r"(?<![0-9./])[0-9]{1,2}([/.])[0-9]{1,2}\1[0-9]{2}(?![0-9]|[/.][0-9])")
_DAY_AND_WORD = re.compile(
    r"\b[0-9]{1,2}(?:st|nd|rd|th|\.)? (?:de |of )?[^\W\d]{3,10}|\b[^\W\d]{3,10} [0-9]{1,2}(?:st|nd|rd|th)?$"
)
_DATES_ABOVE = Option("also-read", "dates above")
#: A longer line is prose.
LONGEST_CAPTION = 120


def round_in(text: str) -> str:
    """The number in "Round 3", "Paarungen der Runde 3" or "3rd round", or a blank."""
    found = _ROUND.search(text) if len(text) <= LONGEST_CAPTION else None
    return found[1] or found[2] if found else ""


def without_round(text: str) -> tuple[str, str]:
    """The number of a round with which the text starts, or a blank, and the rest of the text."""
    found = _ROUND.match(text) or _SHORT_ROUND.match(text)
    # "1. Ronda Ames" is a board and a player.
    if not found or re.match(r"[0-9]+\.? (?:Ronda|Tur) [^\W\d]", text):
        return "", text
    return found[found.lastindex or 0], text[found.end() :].lstrip(" .:,-")


def is_about_the_file(text: str) -> bool:
    """Whether a date in this line would be that of the page, the message or a later match."""
    return bool(_NOT_THE_DAY_OF_PLAY.search(text))


def date_in(text: str) -> str:
    """The caption's date, or a blank."""
    if len(text) > LONGEST_CAPTION or is_about_the_file(text):
        return ""
    # "Division 2 Autumn 2026" only has the shape of one.
    full = (found for found in dates_in(text) if _has_month(found) or not any(map(str.isalpha, found)))
    short = (found[0] for found in _WITH_A_SHORT_YEAR.finditer(text))
    return next(full, "") or next(filter(is_date, short), "")


def _has_month(text: str) -> bool:
    return any(fold(word) in MONTHS for word in re.findall(r"[^\W\d]+", text))


def date_near(text: str, earlier: str) -> str:
    """The caption's date. One with no year gets the year that puts it nearest to the earlier date."""
    if (stated := date_in(text)) or len(text) > LONGEST_CAPTION or is_about_the_file(text):
        return stated
    day_and_month = next(filter(_has_month, _DAY_AND_WORD.findall(text)), "")
    known = parse_date(earlier) or parse_date(earlier, "mdy")
    if not day_and_month or not earlier or not known:
        return ""
    year = date.fromordinal(known).year
    dates = (f"{day_and_month} {near}" for near in (year - 1, year, year + 1))
    gaps = {each: abs(day - known) for each in dates if (day := parse_date(each))}
    return min(gaps, key=gaps.__getitem__, default="")


def whether_dates_stand_under(
    source: Source, dates: Mapping[int, str], games: Sequence[int], facts: Sequence[str], hints: Hints
) -> Finding | None:
    """A question if the dates seem to close the games above them. Both are given by their rows in the file.

    They do if the last has no games under it, and either games stand above the first or each hangs on a game.
    """
    below_a_game = [row for row in dates if row > games[0]] if games else []
    if len(below_a_game) < 2 or below_a_game[-1] < games[-1] or _DATES_ABOVE.value in hints.also_read:
        return None
    has_title_date = len(below_a_game) < len(dates)
    if has_title_date and not all(row - 1 in games and row + 1 not in games for row in below_a_game):
        return None
    first = dates[below_a_game[0]]
    answers = (
        Answer("under", "Each date stands under its games"),
        Answer("above", "Each date stands above its games", in_sheet(source.sheet, _DATES_ABOVE)),
    )
    message = (
        f"The last date has no games under it. Do dates such as {quoted(first)} stand under their games?"
    )
    return with_guess("undated-games", source.place(below_a_game[0]), message, [first, *facts], *answers)


class Occasion(NamedTuple):
    """The round and the date that hold at some line of a file."""

    round: str = ""
    date: str = ""
    #: The date came with a round, or just after it, and so is not the next round's.
    is_date_of_round: bool = False
    #: The last date above, even if it no longer holds.
    last_date: str = ""

    def after(self, caption: str) -> "Occasion":
        """What holds under this caption."""
        number = round_in(caption)
        if day := date_near(caption, self.last_date):
            return Occasion(number or self.round, day, bool(number or self.round), last_date=day)
        if number and number != self.round:
            return Occasion(number, "" if self.is_date_of_round else self.date, last_date=self.last_date)
        return self
