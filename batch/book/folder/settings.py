"""A book's folder, and its settings in elobatch.toml."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from batch.model.book_paths import MAIN, SETTINGS, fits
from batch.model.days import INACTIVE_MONTHS, LENGTHS, Period
from batch.model.findings import Finding, InputError, OptionError, Place, error, nearest, refusal, some
from batch.model.names import fold
from batch.readers.cells.files import opening
from batch.readers.options import Hints
from batch.report.prize_giving import PrizeGiving
from batch.report.season import Span
from batch.rules.load import load_rules, read_toml
from batch.rules.system import Rules
from batch.writers.atomic import writing

FORMAT = 2
#: How many seconds a command waits for another to leave the book.
LOCK_WAIT = 2
#: A century, which is longer than anyone plays.
MOST_INACTIVE_MONTHS = 1200
LIST_SUFFIXES = (".csv", ".xlsx", ".xlsm", ".xls", ".ods", ".tsv", ".txt", ".xml", ".zip")
#: A list's name is that of a folder, on any system, beside these.
_LIST_NAME = re.compile(r"[^\W\d_][\w-]{0,29}")
_TAKEN_NAME = re.compile(
    "main|public|record|earlier(-.*)?|players|events|lists|seasons|typed|con|prn|aux|nul|(com|lpt)[0-9]"
)
_NO_HINTS = Hints()


@dataclass(frozen=True)
class Settings:
    """The keys of elobatch.toml. A value must have the type of its default."""

    format: int = 1
    name: str = ""
    rules: str = "elo"
    mode: str = ""
    k: float = 0.0
    period: str = "month"
    id_prefix: str = "N-"
    late: str = "replay"
    event_ratings: bool = False
    standard_book: str = ""
    public_columns: list[str] = field(default_factory=list)
    #: Patterns of the files under events/ that are passed over.
    ignore: list[str] = field(default_factory=list)
    bands: list[int] = field(default_factory=list)
    tie_breaks: list[str] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)
    #: The details that a tournament report needs, such as its city.
    trf: dict[str, Any] = field(default_factory=dict)
    inactive_months: int = INACTIVE_MONTHS
    #: Keys of the rule set, with the values that this book gives them.
    set: dict[str, Any] = field(default_factory=dict)
    #: For a file's name or a pattern, a table of `_FILE_KEYS`.
    files: dict[str, dict[str, Any]] = field(default_factory=dict)
    #: For each list beside the main one, a table of `_LIST_KEYS`.
    lists: dict[str, dict[str, Any]] = field(default_factory=dict)
    #: For each season that the site shows, a table of `_SEASON_KEYS`.
    seasons: list[dict[str, Any]] = field(default_factory=list)


_KEYS = asdict(Settings())
_FILE_KEYS: dict[str, Any] = {
    "encoding": "",
    "sheet": "",
    "layout": "",
    "date_order": "",
    "header_row": 0,
    "columns": {},
    "supersede": True,
    **{key: _KEYS[key] for key in ("bands", "tie_breaks", "categories", "trf")},
}
_LIST_KEYS = {key: _KEYS[key] for key in ("rules", "mode", "k", "set")}
_SEASON_KEYS = {"from": "", "to": "", "best": 0, "list": ""}
_TABLE_KEYS = {"files": _FILE_KEYS, "lists": _LIST_KEYS}
CHOICES = {"period": LENGTHS, "late": ("replay", "carry")}
_OTHER_TYPE_ALLOWED = {"k": int, "sheet": list}
_TYPE_IN_WORDS = {
    str: "text in quotes",
    bool: "true or false",
    list: "a list in [ ]",
    dict: "a table",
    int: "a whole number",
}


def remedy_for_list_name(name: str, others: Iterable[str]) -> str | None:
    """How to mend a further list's name, or None if it is good."""
    if not _LIST_NAME.fullmatch(name):
        return "Make it one word of up to 30 letters, digits and dashes, such as blitz."
    if _TAKEN_NAME.fullmatch(name.casefold()) or fold(name) in map(fold, others):
        return "That name is taken, so choose another."
    return None


def _remedy_for_value(key: str, value: Any, default: Any) -> str | None:
    """How to mend a key's value, or None if it is good."""
    if type(value) not in (type(default), _OTHER_TYPE_ALLOWED.get(key)):
        return f"Make it {_TYPE_IN_WORDS.get(type(default), 'a number')}."
    if key in CHOICES and value not in CHOICES[key]:
        return nearest(value, CHOICES[key])
    if key == "inactive_months" and not 0 <= value <= MOST_INACTIVE_MONTHS:
        return f"Make it a number of months up to {MOST_INACTIVE_MONTHS}, or 0 to rank everyone."
    if key == "ignore" and not all(isinstance(pattern, str) for pattern in value):
        return 'Put each pattern in quotes, as in ["*.yml"].'
    if key == "seasons" and not all(isinstance(each, dict) and {"from", "to"} <= set(each) for each in value):
        return "Make each a table under [[seasons]], with from and to."
    if key == "id_prefix" and not re.fullmatch("[A-Z]{1,8}-?", value):
        return 'Make it capital letters, as in "N-".'
    if isinstance(value, str) and "\0" in value:
        return "Type it again."
    return None


def _faults(values: dict[str, Any], defaults: dict[str, Any], place: Place) -> Iterator[Finding]:
    """An error for each unknown key and each bad value, also in the tables within."""
    for key, value in values.items():
        if key not in defaults:
            yield error("bad-book", place, f"There is no key {key!r}.", nearest(key, defaults))
        elif remedy := _remedy_for_value(key, value, defaults[key]):
            yield error("bad-book", place, f"{key} cannot be {value!r}.", remedy)
        elif key == "seasons":
            for table in value:
                yield from _faults(table, _SEASON_KEYS, place)
        elif key in _TABLE_KEYS:
            for name, table in value.items():
                if key == "lists" and (remedy := remedy_for_list_name(name, value.keys() - {name})):
                    yield error("bad-book", place, f"A list cannot be called {name!r}.", remedy)
                elif isinstance(table, dict):
                    yield from _faults(table, _TABLE_KEYS[key], place)
                else:
                    yield error("bad-book", place, f"{name} cannot be {table!r}.", "Make it a table.")


def _read_settings(folder: Path, draft: dict[str, Any] | None) -> Settings:
    path = folder / SETTINGS
    place = Place(path.as_posix())
    with opening(folder.as_posix()):
        is_book = path.is_file()
    if not is_book:
        message = f"It is not a book: it has no {SETTINGS}."
        raise refusal("bad-book", Place(folder.as_posix()), message, "Check the path, or make a new book.")
    values = draft or read_toml(path, "bad-book")
    if isinstance(values.get("format"), int) and values["format"] > FORMAT:
        message = f"The book has format {values['format']}, which is newer than this version's {FORMAT}."
        raise refusal("newer-book", place, message, "Upgrade elobatch to open it.")
    if faults := list(_faults(values, _KEYS, place)):
        raise InputError(*faults)
    return Settings(**values)


def _rules(folder: Path, table: Mapping[str, Any]) -> Rules:
    table = {**_LIST_KEYS, **table}
    source = folder / table["rules"] if Path(table["rules"]).suffix else table["rules"]
    return load_rules(source, table["mode"] or None, table["k"] or None, table["set"])


@dataclass(frozen=True)
class BookFolder:
    """A book's folder, with its settings and the rule sets that they name, as one of its lists sees it."""

    folder: Path
    settings: Settings
    #: By the name of each list, the main one first.
    rules_of: Mapping[str, Rules]
    which_list: str = MAIN

    @classmethod
    def open(cls, folder: Path, draft: dict[str, Any] | None = None) -> Self:
        """Raises InputError if the folder is no book, or its settings, or a `draft` of them, have faults."""
        settings = _read_settings(folder, draft)
        tables = {MAIN: vars(settings), **settings.lists}
        try:
            book = cls(folder, settings, {name: _rules(folder, table) for name, table in tables.items()})
            for season in settings.seasons:
                book.of_list(season.get("list")).span(season["from"], season["to"], season.get("best"))
            PrizeGiving.from_options(vars(settings))
            for options in settings.files.values():
                _hints(options)  # to refuse a bad one now, even if no file fits its pattern
                PrizeGiving.from_options(options)
        except OptionError as fault:
            raise refusal("bad-book", Place((folder / SETTINGS).as_posix()), str(fault), "") from None
        return book

    def of_list(self, name: str | None) -> Self:
        """The book as this list sees it, by default the main one. Raises OptionError if there is none."""
        for known in self.rules_of:
            if known.casefold() == (name or MAIN).casefold():
                return replace(self, which_list=known)
        raise OptionError(f"The book has no list {name!r}. {nearest(name or '', self.rules_of)}")

    @property
    def rules(self) -> Rules:
        return self.rules_of[self.which_list]

    @property
    def name(self) -> str:
        name = self.settings.name or self.folder.resolve().name
        return name if self.which_list == MAIN else f"{name}, {self.which_list}"

    @property
    def carries(self) -> bool:
        """Whether a late event is rated in the first unpublished period, and not in its own."""
        return self.settings.late == "carry"

    @property
    def public_columns(self) -> list[str]:
        return list(map(str, self.settings.public_columns))

    def prize_giving(self, file: str) -> PrizeGiving:
        """A file's own settings replace the book's, but its details for FIDE add to them."""
        own = self.for_file(file)
        return PrizeGiving.from_options(
            vars(self.settings) | own | {"trf": self.settings.trf | own.get("trf", {})}
        )

    def period(self, text: str) -> Period:
        """The period that the text names. Raises OptionError unless it has this book's length."""
        return Period.of_length(text, self.settings.period)

    def span(self, first: str, last: str, best: int | None) -> Span:
        """The season that these name. Raises OptionError if there can be none."""
        span = Span(self.period(first), self.period(last), best)
        if span.first > span.last:
            raise OptionError(f"The season {span} ends before it starts.")
        if best is not None and (best < 1 or best % 1):
            raise OptionError(f"A season cannot count the best {best} events. Make it a whole number from 1.")
        return span

    @property
    def seasons(self) -> list[Span]:
        """Those that the site shows for this list, the latest first."""
        own = [table for table in self.settings.seasons if self.of_list(table.get("list")) == self]
        spans = [self.span(table["from"], table["to"], table.get("best")) for table in own]
        return sorted(spans, key=lambda span: span.first, reverse=True)

    def for_file(self, file: str) -> dict[str, Any]:
        """What `[files."..."]` says of a file. A name may have * in it, and is a path under events/."""
        options: dict[str, Any] = {}
        for pattern, table in self.settings.files.items():
            if fits(pattern, file):
                options |= table
        return options

    def hints(self, file: str) -> Hints:
        options = self.for_file(file)
        return _hints(options) if options else _NO_HINTS

    def opening_list(self) -> Path | None:
        paths = opening_lists(self.folder, self.which_list)
        if len(paths) > 1:
            message = f"It has more than one opening list: {some(path.name for path in paths)}."
            raise refusal("bad-book", Place(self.folder.as_posix()), message, "Keep one.")
        return paths[0] if paths else None

    def rating_settings(self) -> dict[str, str]:
        """All that a rating can depend on, as text, to compare with what was published."""
        rules = self.rules
        values = {
            "rules": rules.name,
            **rules.settings,
            "mode": rules.mode,
            "k for everybody": rules.k,
            "event_ratings": self.settings.event_ratings,
            "standard_book": self.settings.standard_book if self.which_list == MAIN else "",
        }
        return {key: value if isinstance(value, str) else json.dumps(value) for key, value in values.items()}

    def locked(self) -> AbstractContextManager[object]:
        """Take the book's lock. The system frees it when its holder ends, however that happens."""
        from filelock import FileLock, Timeout

        with writing(self.folder):
            try:
                return FileLock(self.folder / ".elobatch.lock").acquire(timeout=LOCK_WAIT)
            except Timeout:
                message = "Another elobatch command is writing to this book."
                remedy = "Wait for it to end, and try again."
                raise refusal("locked", Place(self.folder.as_posix()), message, remedy) from None


def _own_name(stem: str, which_list: str) -> str:
    return stem if which_list == MAIN else f"{stem}.{which_list}"


def rule_file_name(which_list: str) -> str:
    return _own_name("rules", which_list) + ".toml"


def opening_lists(folder: Path, which_list: str = MAIN) -> list[Path]:
    """The folder's files that have a list's name, in capitals or not, since a book may come from Windows."""
    names = {_own_name("ratings", which_list).lower() + suffix for suffix in LIST_SUFFIXES}
    with opening(folder.as_posix()):
        return sorted(path for path in folder.glob("*") if path.name.lower() in names)


def list_name(source: Path, which_list: str = MAIN) -> str:
    """What a file is called as a book's opening list."""
    suffix = source.suffix.lower()
    return _own_name("ratings", which_list) + (suffix if suffix in LIST_SUFFIXES else ".csv")


def _hints(table: dict[str, Any]) -> Hints:
    """The hints of a table under `[files]`, where a blank value is none and a sheet may be a number."""
    options = {key: value for key, value in table.items() if value or key == "header_row"}
    if isinstance(options.get("sheet"), list):
        options["sheet"] = [str(sheet) for sheet in options["sheet"]]
    return Hints.from_options(options)
