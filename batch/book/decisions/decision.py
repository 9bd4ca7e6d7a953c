"""A decision of the rating officer's, and the one spelling of each of its values."""

import re
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from batch.book.folder.settings import DECISIONS, BookFolder
from batch.model.days import UNDATED, Period, day_of, iso
from batch.model.findings import Finding, OptionError, Place, nearest, quoted, warning
from batch.model.names import clean, fold
from batch.model.results import DRAW, LOSS, WIN, Result, Status, parse_result
from batch.readers.parsing.dates import MONTHS, parse_dates
from batch.readers.parsing.results import recover_result
from batch.readers.parsing.values import parse_number

#: Results are logged in words, which Excel leaves alone.
RESULTS = {
    "win": WIN,
    "draw": DRAW,
    "loss": LOSS,
    "forfeit win": Result(Status.FORFEIT, 1, 0),
    "forfeit loss": Result(Status.FORFEIT, 0, 1),
    "double forfeit": Result(Status.FORFEIT),
    "unplayed": Result(Status.PENDING),
}
_NEEDS = {
    "correct": ("event", "player", "other", "value"),
    "void": ("event",),
    "date": ("event", "value"),
    "merge": ("player", "other"),
    "separate": ("player", "other"),
    "set": ("player", "value"),
    "adjust": ("player", "value", "period"),
    "undo": ("value",),
}


class Unfit(Exception):
    """A decision fits nothing, or more than one thing. The text says why."""


class GameSelector(NamedTuple):
    """Which of two players' games: `3` is a round, `on 2026-02-03` a day, and `#2` after either, or alone,
    the second such game.
    """

    round: int = 0
    day: int = UNDATED
    occurrence: int = 0

    @classmethod
    def parse(cls, text: str) -> "GameSelector":
        found = re.fullmatch("(?:([0-9]{1,9})|on ([0-9-]{10}))?(?:#([1-9][0-9]{0,5}))?", text)
        if not found:
            raise OptionError(f"{quoted(text)} is not a round. Write it as 3, 3#2 or on 2026-02-03.")
        return cls(int(found[1] or 0), day_of(found[2]) if found[2] else UNDATED, int(found[3] or 0))

    def __str__(self) -> str:
        when = str(self.round or "") if self.day == UNDATED else f"on {iso(self.day)}"
        return f"{when}#{self.occurrence}" if self.occurrence else when


class Decision(NamedTuple):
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

    def __str__(self) -> str:
        round_ = f"round {self.round}" if self.round[:1].isdigit() else re.sub("^#", "game ", self.round)
        parts = (self.event, round_, self.player, self.other, self.value, self.period)
        return f"decision {self.number} ({self.action} {', '.join(filter(None, parts))})"

    @property
    def content(self) -> tuple[str, ...]:
        """All that a rating can depend on."""
        return self.action, self.event, self.round, self.player, self.other, self.value, self.period

    @property
    def assignment(self) -> tuple[str, str]:
        """The folded field and the value of a `set`. Blank for any other decision."""
        field, _, value = self.value.partition("=")
        return (fold(field), clean(value)) if self.action == "set" else ("", "")

    def stale(self, why: str) -> Finding:
        message = f"D{str(self)[1:]} has no effect: {why}."
        return warning(
            "stale-decision",
            Place(DECISIONS),
            message,
            "Undo it, or correct its row.",
            decision=self.number,
            why_stale=why,
        )


def _result_word(text: str) -> str:
    recovered = recover_result(text, Place())
    result = RESULTS.get(text.lower()) or parse_result(text) or (recovered and recovered[0])
    for word in (word for word, known in RESULTS.items() if known == result):
        return word
    raise OptionError(f"{quoted(text)} is not a result. Choose from: {', '.join(RESULTS)}.")


def _day(text: str, order: str | None) -> int:
    dates = parse_dates([text], order)
    if dates.doubt:
        raise OptionError(f"{quoted(text)} can be read in two ways. Name the month, as in 4 March 2026.")
    if dates.days[0] in (None, UNDATED):
        raise OptionError(f"{quoted(text)} is not a date. Write it as 2026-03-14.")
    return dates.days[0] or UNDATED


def _period(text: str, book: BookFolder) -> Period:
    """Excel turns 2026-03 into that month's first day, or into Mar-26, and that into 26-Mar."""
    with suppress(OptionError):
        return book.period(text)
    found = re.fullmatch(r"([^\W\d]+)\W+(?:20)?([0-9]{2})", re.sub(r"^([0-9]+)\W+(\D+)$", r"\2-\1", text))
    if found and fold(found[1]) in MONTHS:
        return book.period(f"20{found[2]}-{MONTHS[fold(found[1])]}")
    for day in (parse_dates([text], order).days[0] for order in ("dmy", "mdy")):
        if day and day != UNDATED and date.fromordinal(day).day == 1:
            return book.period(iso(day)[:7])
    return book.period(text)


def checked(decision: Decision, book: BookFolder, date_order: str | None = None) -> Decision:
    """The decision with its values in their one spelling. Raises OptionError for one that cannot be read."""
    action, value = decision.action.lower(), decision.value
    if action not in _NEEDS:
        raise OptionError(f"There is no action {decision.action!r}. {nearest(action, _NEEDS)}")
    if missing := [name for name in _NEEDS[action] if not getattr(decision, name)]:
        raise OptionError(f"A decision to {action} needs its {missing[0]}.")
    GameSelector.parse(decision.round)
    if action == "correct":
        value = _result_word(value)
    elif action == "date":
        value = iso(_day(value, date_order))
    elif action == "set" and not re.match("[^=]+=", value):
        raise OptionError(f"Write {quoted(value)} as FIELD=VALUE, such as k=20.")
    elif action in ("adjust", "undo"):
        number = parse_number(value, thousands=False)
        limit = 4000 if action == "adjust" else 10**9
        if number is None or not abs(number) <= limit or (action == "undo" and not number.is_integer()):
            raise OptionError(
                f"{quoted(value)} is not a number {'of points' if action == 'adjust' else 'of a decision'}."
            )
        value = f"{number:.10g}"
    if decision.period and action not in ("set", "adjust"):
        raise OptionError(f"A decision to {action} has no period. To move an event, give it a date.")
    period = decision.period and str(_period(decision.period, book))
    return decision._replace(
        action=action, value=value, period=period, event=decision.event.replace("\\", "/")
    )
