"""decisions.csv: the log of what the rating officer has decided. It may be edited by hand, and in Excel."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

import pandas as pd

from batch.book.settings import DECISIONS, Book
from batch.days import UNDATED, Period, iso
from batch.findings import Finding, InputError, OptionError, Place, error, quoted, refusal, warning
from batch.names import clean, fold
from batch.readers.cells.delimited import read_delimited
from batch.readers.cells.files import opening
from batch.readers.cells.text import decode
from batch.readers.dates import MONTHS, parse_dates
from batch.readers.mangled import recover_result
from batch.readers.values import parse_number, parse_whole, unescaped
from batch.results import DRAW, LOSS, WIN, Result, Status, parse_result
from batch.rule_files import nearest
from batch.tables import Source
from batch.writers.safe_files import of_bytes, write_together
from batch.writers.text_tables import BOM, csv_chunks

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


class Decision(NamedTuple):
    number: int = 0
    recorded: str = ""
    action: str = ""
    event: str = ""
    round: str = ""  # "3", or "3#2" for the pair's second game of that round, or "#2"
    player: str = ""
    other: str = ""
    value: str = ""
    period: str = ""
    reason: str = ""

    def __str__(self) -> str:
        round_ = f"round {self.round}" if self.round else ""
        parts = (self.event, round_, self.player, self.other, self.value, self.period)
        return f"decision {self.number} ({self.action} {', '.join(filter(None, parts))})"

    @property
    def content(self) -> tuple[str, ...]:
        """All that a rating can depend on."""
        return self.action, self.event, self.round, self.player, self.other, self.value, self.period

    def stale(self, why: str) -> Finding:
        message = f"{str(self).capitalize()[:1]}{str(self)[1:]} has no effect: {why}."
        return warning(
            "stale-decision", Place(DECISIONS), message, "Undo it, or correct its row.", str(self.number), why
        )


def _result_word(text: str) -> str:
    recovered = recover_result(text, Place())
    result = RESULTS.get(text.lower()) or parse_result(text) or (recovered and recovered[0])
    for word in (word for word, known in RESULTS.items() if known == result):
        return word
    raise OptionError(f"{quoted(text)} is not a result. Choose from: {', '.join(RESULTS)}.")


def _day(text: str) -> int:
    dates = parse_dates([text], None)
    if dates.doubt or dates.days[0] in (None, UNDATED):
        raise OptionError(
            f"{quoted(text)} is not a date that can be read in only one way. Write it as 2026-03-14."
        )
    return dates.days[0] or UNDATED


def _period(text: str, book: Book) -> Period:
    """Excel turns 2026-03 into Mar-26, or into that month's first day."""
    with suppress(OptionError):
        Period.parse(text)
        return book.period(text)
    if (found := re.fullmatch(r"([^\W\d]+)\W+(?:20)?([0-9]{2})", text)) and fold(found[1]) in MONTHS:
        return book.period(f"20{found[2]}-{MONTHS[fold(found[1])]}")
    for day in (parse_dates([text], order).days[0] for order in ("dmy", "mdy")):
        if day and day != UNDATED and date.fromordinal(day).day == 1:
            return book.period(iso(day)[:7])
    return book.period(text)


def checked(decision: Decision, book: Book) -> Decision:
    """The decision with its values in their one spelling. Raises OptionError for one that cannot be read."""
    action, value = decision.action.lower(), decision.value
    if action not in _NEEDS:
        raise OptionError(f"There is no action {decision.action!r}. {nearest(action, _NEEDS)}")
    if missing := [name for name in _NEEDS[action] if not getattr(decision, name)]:
        raise OptionError(f"A decision to {action} needs its {missing[0]}.")
    if not re.fullmatch("[0-9]{0,4}(#[1-9][0-9]{0,5})?", decision.round):
        raise OptionError(f"{quoted(decision.round)} is not a round.")
    if action == "correct":
        value = _result_word(value)
    elif action == "date":
        value = iso(_day(value))
    elif action == "set" and "=" not in value.strip("=") + "=" * value.endswith("="):
        raise OptionError(f"Write {quoted(value)} as FIELD=VALUE, such as k=20.")
    elif action in ("adjust", "undo"):
        number = parse_number(value, thousands=False)
        if number is None or not (abs(number) <= 4000 if action == "adjust" else number.is_integer()):
            raise OptionError(
                f"{quoted(value)} is not a number {'of points' if action == 'adjust' else 'of a decision'}."
            )
        value = f"{number:.10g}"
    period = decision.period and str(_period(decision.period, book))
    return decision._replace(
        action=action, value=value, period=period, event=decision.event.replace("\\", "/")
    )


def decisions_bytes(rows: Sequence[Sequence[str]], own_columns: Sequence[str]) -> bytes:
    return BOM + b"".join(
        csv_chunks(pd.DataFrame(rows, columns=[*Decision._fields, *own_columns], dtype=object))
    )


@dataclass
class Log:
    decisions: list[Decision] = field(default_factory=list)
    #: Columns that the user has added, and their cells by decision.
    own_columns: list[str] = field(default_factory=list)
    own: dict[int, list[str]] = field(default_factory=dict)

    def in_force(self) -> list[Decision]:
        """Those that are not undone, without the undos. Undoing an undo brings its decision back."""
        undone: set[int] = set()
        for decision in reversed(self.decisions):
            if decision.action == "undo" and decision.number not in undone:
                undone.add(int(decision.value))
        return [each for each in self.decisions if each.action != "undo" and each.number not in undone]

    def with_added(self, decision: Decision) -> "Log":
        number = max((each.number for each in self.decisions), default=0) + 1
        return replace(
            self,
            decisions=[*self.decisions, decision._replace(number=number, recorded=date.today().isoformat())],
        )

    def save(self, book: Book) -> None:
        blank = [""] * len(self.own_columns)
        rows = [[*map(str, each), *self.own.get(each.number, blank)] for each in self.decisions]
        write_together(book.folder, {DECISIONS: of_bytes(decisions_bytes(rows, self.own_columns))})


def read_log(book: Book) -> Log:
    path, source = book.folder / DECISIONS, Source(DECISIONS)
    with opening(DECISIONS):
        sheet = read_delimited(
            decode(path.read_bytes() if path.exists() else b"", None, source.place(), []), source
        )
    rows = [
        (at, row + [""] * (sheet.width - len(row)))
        for at, row in enumerate(sheet.rows)
        if "".join(row).strip()
    ]
    header = [fold(clean(cell)) for cell in rows[0][1]] if rows else list(Decision._fields)
    if "action" not in header:
        raise refusal(
            "bad-decision",
            source.place(0),
            "The header is missing.",
            f"Make it: {','.join(Decision._fields)}",
        )
    extra = [
        at
        for at, name in enumerate(header)
        if name not in Decision._fields and any(row[at] for _, row in rows)
    ]
    log, faults = Log(own_columns=[rows[0][1][at] for at in extra]), []
    cells = [
        {
            name: clean(unescaped(cell))
            for name, cell in zip(header, row, strict=True)
            if name in Decision._fields
        }
        for _, row in rows[1:]
    ]
    highest = max((parse_whole(each.get("number", "")) or 0 for each in cells), default=0)
    for (at, row), values in zip(rows[1:], cells, strict=True):
        number = parse_whole(values.pop("number", "")) or (highest := highest + 1)
        try:
            if number in log.own:
                raise OptionError(f"The number {number} is used twice.")
            log.own[number] = [unescaped(row[column]) for column in extra]
            log.decisions.append(checked(Decision(number, **values), book))
        except OptionError as fault:
            faults.append(
                error("bad-decision", source.place(at), str(fault), "Correct the row, or delete it.")
            )
    if faults:
        raise InputError(*faults)
    log.decisions.sort(key=lambda decision: decision.number)
    return log
