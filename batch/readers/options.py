"""What the user may tell the readers where a file leaves room for doubt."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, NamedTuple

from batch.model.answers import Option
from batch.model.findings import NOWHERE, Finding, OptionError, error, nearest
from batch.model.list_columns import LIST_COLUMNS
from batch.readers.layouts.registry import layout_names

DATE_ORDERS = ("dmy", "mdy", "ymd")

#: The roles that take a range of columns. Each is also the name of a layout.
_RANGES = ("rounds", "grid")
_RANGE = re.compile("[A-Z]{1,3}( ?: ?[A-Z]{1,3})?")
_SIDES = ("white", "black", "player", "opponent", "winner", "loser")
SIDE_COLUMNS = ("id", "fide_id", "rating", "club", "first_name", "score")
EVENT_COLUMNS = (
    *("number", "name", "first_name", "last_name", "id", "fide_id", "rating", "club", "points", "birth_year"),
    *("white", "black", "result", "event", "section", "date", "round", "player", "opponent", "colour"),
    *("winner", "loser", "draw", "rated", "forfeit", "remark", "second_result", "sex"),
    *_RANGES,
    *(f"{side}_{column}" for side in _SIDES for column in SIDE_COLUMNS),
)
#: Our names for the columns, by the kind of file that may stand in front of them.
_ROLES = {"list": tuple(LIST_COLUMNS), "event": EVENT_COLUMNS, "": (*LIST_COLUMNS, *EVENT_COLUMNS)}
#: The option by which an answer has a file, or a sheet, left out whole.
LEFT_OUT = Option("also-read", "nothing")
#: Stands among the hints that were used.
HEADER_ROW = "header row"


class ColumnHint(NamedTuple):
    """One column that the user has named, as OURS=THEIRS."""

    ours: str
    #: `ours` without "list." or "event." in front.
    role: str
    theirs: str


@dataclass(frozen=True)
class Hints:
    """The options that say how to read a file."""

    encoding: str | None = None
    sheets: tuple[str, ...] = ()
    layout: str | None = None
    date_order: str | None = None
    #: (ours, theirs). Ours may start with "list." or "event.". An empty theirs switches the column off.
    columns: tuple[tuple[str, str], ...] = ()
    #: The header's row, counted from 1, or 0 for a table that has none.
    header_row: int | None = None
    #: They are for both events and a rating list, so a column's letter must say which it means.
    for_both: bool = False

    #: What only the answers to questions give, such as a column of play-offs that is to be read too.
    also_read: tuple[str, ...] = ()
    #: The options that hold for one sheet alone, each with the name of its sheet.
    of_sheets: tuple[tuple[str, Option], ...] = ()

    def __post_init__(self) -> None:
        try:
            # Decoding also refuses the codecs that are not for text, such as base64.
            b"a".decode(self.encoding or "ascii", "ignore")
        except (LookupError, ValueError):
            message = f"There is no encoding {self.encoding!r}. Try cp1252, cp1250 or cp1251."
            raise OptionError(message) from None
        if self.layout is not None and self.layout not in (names := layout_names()):
            raise OptionError(f"There is no layout {self.layout!r}. Choose from: {', '.join(names)}.")
        if self.date_order not in (None, *DATE_ORDERS):
            raise OptionError(f"There is no date order {self.date_order!r}. Choose from: dmy, mdy, ymd.")
        if self.header_row is not None and (type(self.header_row) is not int or self.header_row < 0):
            raise OptionError(f"{self.header_row!r} is not a row. Give its number, or 0 for no header.")
        for ours, theirs in self.columns:
            kind, _, role = ours.rpartition(".")
            if role not in (roles := _ROLES.get(kind, ())):
                raise OptionError(f"There is no column {ours!r}. {nearest(role, roles or LIST_COLUMNS)}")
            if role in _RANGES and theirs and not _RANGE.fullmatch(theirs.upper()):
                raise OptionError(f"{theirs!r} is not a range of columns. Write it with letters, as in D:H.")
        if self.columns and len({hint.role for hint in self.ranges}) > 1:
            raise OptionError("A table has either rounds or a grid. Name the columns of only one.")

    @classmethod
    def from_options(cls, options: Mapping[str, Any]) -> "Hints":
        """From the options of a command, of a Python call, or of a file in a book's settings.

        It takes encoding, layout, date_order, header_row, sheet or sheets, and column or columns.
        """
        sheets = options.get("sheets") or options.get("sheet") or ()
        return cls(
            encoding=options.get("encoding"),
            sheets=(sheets,) if isinstance(sheets, str) else tuple(sheets),
            layout=options.get("layout"),
            date_order=options.get("date_order"),
            header_row=options.get("header_row"),
            columns=parse_columns(options.get("columns") or options.get("column") or ()),
        )

    def with_option(self, option: Option) -> "Hints":
        """These hints, and the one that an answer gives. It may name a column on each of several lines."""
        sheet, _, name = option.name.rpartition("!")
        value = option.value
        if sheet:
            return replace(self, of_sheets=(*self.of_sheets, (sheet, Option(name, value))))
        if name == "column":
            return replace(self, columns=(*self.columns, *parse_columns(value.split("\n"))))
        if name == "point":
            row, _, columns = value.partition("\n")
            return replace(self.with_option(Option("column", columns)), header_row=int(row))
        if name == "sheet":
            return replace(self, sheets=(value,))
        if name == "also-read":
            return replace(self, also_read=(*self.also_read, value))
        changed: dict[str, Any] = {name.replace("-", "_"): value}
        return replace(self, **changed)

    def for_sheet(self, name: str) -> "Hints":
        return reduce(Hints.with_option, (option for sheet, option in self.of_sheets if sheet == name), self)

    @property
    def ranges(self) -> list[ColumnHint]:
        """The hints that give the columns of the rounds, or of the grid."""
        return [hint for hint in self._given("event") if hint.role in _RANGES and hint.theirs]

    @property
    def result_span(self) -> range | None:
        """The file's columns that hold the rounds or the grid, counted from 0, if the user has said."""
        letters = re.findall("[A-Z]+", self.ranges[-1].theirs.upper()) if self.ranges else []
        ends = sorted(map(column_number, letters))
        return range(ends[0], ends[-1] + 1) if ends else None

    def may_be_letter(self, ours: str) -> bool:
        """Whether a letter given for this column can mean only one file's column."""
        return not (self.for_both and ours in LIST_COLUMNS and ours in EVENT_COLUMNS)

    def columns_of(self, kind: str) -> list[ColumnHint]:
        """The single columns given for a "list" or for an "event"."""
        return [hint for hint in self._given(kind) if hint.role in _ROLES[kind] and hint.role not in _RANGES]

    def _given(self, kind: str) -> list[ColumnHint]:
        return [ColumnHint(ours, ours.removeprefix(f"{kind}."), theirs) for ours, theirs in self.columns]


def column_number(letters: str) -> int:
    return reduce(lambda number, letter: (number + 1) * 26 + ord(letter) - ord("A"), letters, -1)


def in_sheet(sheet: str, option: Option) -> Option:
    """The option for that sheet alone, which is named as Excel names it."""
    return Option(f"{sheet}!{option.name}", option.value) if sheet else option


def parse_columns(pairs: Iterable[str] | Mapping[str, str | None]) -> tuple[tuple[str, str], ...]:
    """`OURS=THEIRS` texts, or a mapping, as `Hints.columns`."""
    if isinstance(pairs, Mapping):
        pairs = [f"{ours}={theirs or ''}" for ours, theirs in pairs.items()]
    columns = []
    for text in pairs:
        ours, equals, theirs = (part.strip() for part in text.partition("="))
        if not equals:
            raise OptionError(f"{text!r} names no column. Write it as OURS=THEIRS, such as rating=DWZ.")
        columns.append((ours.lower(), "" if theirs.lower() in ("none", "off") else theirs))
    return tuple(columns)


def unused_hints(hints: Hints, used: set[str]) -> list[Finding]:
    """An error for each named column or sheet that fits nothing, so that it does not pass for obeyed."""
    unused = [f"The column {ours}={theirs}" for ours, theirs in hints.columns if theirs and ours not in used]
    remedy = "Check it against the file."
    if hints.for_both and unused:
        remedy += " A letter needs list. or event. in front, as in list.rating=C."
    unused += [f"The sheet {name}" for name in hints.sheets if f"sheet {name}" not in used]
    if hints.header_row is not None and HEADER_ROW not in used:
        unused.append(f"The header row {hints.header_row}")
    return [error("unused-option", NOWHERE, f"{each} fits nothing in the files.", remedy) for each in unused]
