"""The one spelling of each of a decision's values."""

import re
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from batch.model.answers import Option
from batch.model.book_paths import DECISIONS
from batch.model.days import UNDATED, Period, day_of, iso
from batch.model.decision import Decision
from batch.model.findings import Finding, OptionError, Place, nearest, quoted, warning
from batch.model.months import MONTHS
from batch.model.names import fold
from batch.model.replies import parse_replies
from batch.model.results import DRAW, LOSS, WIN, Result, Status, parse_result
from batch.readers.doubts import typed_day
from batch.readers.parsing.dates import parse_dates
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
#: No rating is this far from another, so a larger adjustment is a slip.
LARGEST_ADJUSTMENT = 4000
#: No log is this long, so a larger number is not a decision's.
HIGHEST_NUMBER = 10**9
#: An action of format 1. It is read as an answer that no question offers, until the migration finds one.
SEEN = "seen"
#: The fields that each action must have.
_NEEDS = {
    "correct": ("event", "player", "other", "value"),
    "void": ("event",),
    "date": ("event", "value"),
    "merge": ("player", "other"),
    "separate": ("player", "other"),
    "set": ("player", "value"),
    "adjust": ("player", "value", "period"),
    "add": ("player",),
    "leave": ("player",),
    "rules": ("value", "period"),
    "answer": ("value",),
    "old-rules": ("value", "period"),
    "undo": ("value",),
}
_SELECTOR = re.compile(
    "(?:(?P<round>[0-9]{1,9})|on (?P<day>[0-9-]{10}))?(?:#(?P<occurrence>[1-9][0-9]{0,5}))?"
)
_MONTH_THEN_YEAR = re.compile(r"(?P<month>[^\W\d]+)\W+(?:20)?(?P<year>[0-9]{2})")
_YEAR_THEN_MONTH = re.compile(r"(?:20)?(?P<year>[0-9]{2})\W+(?P<month>[^\W\d]+)")


class Unfit(Exception):
    """A decision fits nothing, or more than one thing. The text says why."""

    def __init__(self, why: str, *options: Option) -> None:
        super().__init__(why)
        self.options = options


class GameSelector(NamedTuple):
    """Which of two players' games: `3` is a round, `on 2026-02-03` a day, and `#2` after either, or alone,
    the second such game.
    """

    round: int = 0
    day: int = UNDATED
    occurrence: int = 0

    @classmethod
    def parse(cls, text: str) -> "GameSelector":
        match = _SELECTOR.fullmatch(text)
        if not match:
            raise OptionError(f"{quoted(text)} is not a round. Write it as 3, 3#2 or on 2026-02-03.")
        return cls(
            round=int(match["round"] or 0),
            day=day_of(match["day"]) if match["day"] else UNDATED,
            occurrence=int(match["occurrence"] or 0),
        )

    def __str__(self) -> str:
        when = str(self.round or "") if self.day == UNDATED else f"on {iso(self.day)}"
        return f"{when}#{self.occurrence}" if self.occurrence else when


def stale(decision: Decision, why: str) -> Finding:
    """The warning that a decision has no effect."""
    message = f"Decision {decision.number} ({decision.summary}) has no effect: {why}."
    remedy = "Undo it, and decide anew if it is still needed."
    return warning(
        "stale-decision", Place(DECISIONS), message, remedy, decision=decision.number, why_stale=why
    )


def _result_word(text: str) -> str:
    """The key of `RESULTS` for a result, however it is written, or whatever Excel has made of it."""
    result = RESULTS.get(text.lower()) or parse_result(text)
    if not result and (recovered := recover_result(text, Place())):
        result = recovered[0]
    for word, meaning in RESULTS.items():
        if meaning == result:
            return word
    raise OptionError(f"{quoted(text)} is not a result. Choose from: {', '.join(RESULTS)}.")


def _month_before_excel(text: str) -> str | None:
    """The month, such as 2026-03, that Excel has turned into its first day, into Mar-26 or into 26-Mar."""
    match = _MONTH_THEN_YEAR.fullmatch(text) or _YEAR_THEN_MONTH.fullmatch(text)
    if match and fold(match["month"]) in MONTHS:
        return f"20{match['year']}-{MONTHS[fold(match['month'])]}"
    for order in ("dmy", "mdy"):
        day = parse_dates([text], order).days[0]
        if day and day != UNDATED and date.fromordinal(day).day == 1:
            return iso(day).removesuffix("-01")
    return None


def _period(text: str, length: str) -> Period:
    with suppress(OptionError):
        return Period.of_length(text, length)
    return Period.of_length(_month_before_excel(text) or text, length)


def is_year(text: str) -> bool:
    """A `date` that is only a year moves its games to the same days of that year."""
    return bool(re.fullmatch("(18|19|20)[0-9]{2}", text))


def _checked_value(action: str, text: str, date_order: str | None) -> str:
    """A decision's value in its one spelling."""
    if action == "correct":
        return _result_word(text)
    if action == "date" and is_year(text):
        return text
    if action == "date" or (action == "leave" and text):
        return iso(typed_day(text, date_order))
    if action == "adjust":
        points = parse_number(text, thousands=False)
        if points is None or not abs(points) <= LARGEST_ADJUSTMENT:
            raise OptionError(f"{quoted(text)} is not a number of points.")
        return f"{points:.10g}"
    if action == "undo":
        number = parse_number(text, thousands=False)
        if number is None or not number.is_integer() or abs(number) > HIGHEST_NUMBER:
            raise OptionError(f"{quoted(text)} is not a number of a decision.")
        return f"{number:.10g}"
    if action == "answer":
        return "=".join(parse_replies([text]).popitem())
    if action in ("set", "add", "rules") and text and not re.match("[^=]+=", text):
        raise OptionError(f"Write {quoted(text)} as FIELD=VALUE, such as k=20.")
    return text


def checked(decision: Decision, length: str, date_order: str | None = None) -> Decision:
    """The decision with its values in their one spelling, for a book whose periods have this length.

    Raises OptionError for a value that cannot be read.
    """
    if decision.action.lower() == SEEN:
        decision = decision._replace(action="answer", value=f"{decision.value}={SEEN}")
    action = decision.action.lower()
    if action not in _NEEDS:
        raise OptionError(f"There is no action {decision.action!r}. {nearest(action, _NEEDS)}")
    for field in _NEEDS[action]:
        if not getattr(decision, field):
            raise OptionError(f"A decision to {action} needs its {field}.")
    GameSelector.parse(decision.round)
    value = _checked_value(action, decision.value, date_order)
    if decision.period and action not in ("set", "adjust", "add", "leave", "rules", "old-rules"):
        raise OptionError(f"A decision to {action} has no period. To move an event, give it a date.")
    return decision._replace(
        action=action,
        event=decision.event.replace("\\", "/"),
        value=value,
        period=str(_period(decision.period, length)) if decision.period else "",
    )
