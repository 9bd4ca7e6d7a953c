"""A book's folder, and its settings in elobatch.toml."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from batch.model.book_paths import SETTINGS, fits
from batch.model.days import INACTIVE_MONTHS, LENGTHS, Period
from batch.model.findings import Finding, InputError, OptionError, Place, error, nearest, refusal, some
from batch.readers.cells.files import opening
from batch.readers.options import Hints
from batch.report.prize_giving import PrizeGiving
from batch.rules.load import load_rules, read_toml
from batch.rules.system import Rules
from batch.writers.atomic import writing

FORMAT = 2
#: How many seconds a command waits for another to leave the book.
LOCK_WAIT = 2
#: A century, which is longer than anyone plays.
MOST_INACTIVE_MONTHS = 1200
LIST_SUFFIXES = (".csv", ".xlsx", ".xlsm", ".xls", ".ods", ".tsv", ".txt", ".xml", ".zip")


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


_KEYS = asdict(Settings())
_FILE_KEYS: dict[str, Any] = {
    "encoding": "",
    "sheet": "",
    "layout": "",
    "date_order": "",
    "columns": {},
    "supersede": True,
    **{key: _KEYS[key] for key in ("bands", "tie_breaks", "categories", "trf")},
}
_CHOICES = {"period": LENGTHS, "late": ("replay", "carry")}
_OTHER_TYPE_ALLOWED = {"k": int, "sheet": list}
_TYPE_IN_WORDS = {
    str: "text in quotes",
    bool: "true or false",
    list: "a list in [ ]",
    dict: "a table",
    int: "a whole number",
}


def _remedy_for_value(key: str, value: Any, default: Any) -> str | None:
    """How to mend a key's value, or None if it is good."""
    if type(value) not in (type(default), _OTHER_TYPE_ALLOWED.get(key)):
        return f"Make it {_TYPE_IN_WORDS.get(type(default), 'a number')}."
    if key in _CHOICES and value not in _CHOICES[key]:
        return nearest(value, _CHOICES[key])
    if key == "inactive_months" and not 0 <= value <= MOST_INACTIVE_MONTHS:
        return f"Make it a number of months up to {MOST_INACTIVE_MONTHS}, or 0 to rank everyone."
    if key == "ignore" and not all(isinstance(pattern, str) for pattern in value):
        return 'Put each pattern in quotes, as in ["*.yml"].'
    if key == "id_prefix" and not re.fullmatch("[A-Z]{1,8}-?", value):
        return 'Make it capital letters, as in "N-".'
    if isinstance(value, str) and "\0" in value:
        return "Type it again."
    return None


def _faults(values: dict[str, Any], defaults: dict[str, Any], place: Place) -> Iterator[Finding]:
    """An error for each unknown key and each bad value, also in the tables under `files`."""
    for key, value in values.items():
        if key not in defaults:
            yield error("bad-book", place, f"There is no key {key!r}.", nearest(key, defaults))
        elif remedy := _remedy_for_value(key, value, defaults[key]):
            yield error("bad-book", place, f"{key} cannot be {value!r}.", remedy)
        elif key == "files":
            for name, table in value.items():
                if isinstance(table, dict):
                    yield from _faults(table, _FILE_KEYS, place)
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


@dataclass(frozen=True)
class BookFolder:
    """A book's folder, with its settings and the rule set that they name."""

    folder: Path
    settings: Settings
    rules: Rules

    @classmethod
    def open(cls, folder: Path, draft: dict[str, Any] | None = None) -> Self:
        """Raises InputError if the folder is no book, or its settings, or a `draft` of them, have faults."""
        settings = _read_settings(folder, draft)
        source = folder / settings.rules if Path(settings.rules).suffix else settings.rules
        try:
            rules = load_rules(source, settings.mode or None, settings.k or None, settings.set)
            PrizeGiving.from_options(vars(settings))
            for options in settings.files.values():
                _hints(options)  # to refuse a bad one now, even if no file fits its pattern
                PrizeGiving.from_options(options)
        except OptionError as fault:
            raise refusal("bad-book", Place((folder / SETTINGS).as_posix()), str(fault), "") from None
        return cls(folder, settings, rules)

    @property
    def name(self) -> str:
        return self.settings.name or self.folder.resolve().name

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

    def for_file(self, file: str) -> dict[str, Any]:
        """What `[files."..."]` says of a file. A name may have * in it, and is a path under events/."""
        options: dict[str, Any] = {}
        for pattern, table in self.settings.files.items():
            if fits(pattern, file):
                options |= table
        return options

    def hints(self, file: str) -> Hints:
        return _hints(self.for_file(file))

    def opening_list(self) -> Path | None:
        paths = opening_lists(self.folder)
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
            "standard_book": self.settings.standard_book,
        }
        return {key: value if isinstance(value, str) else json.dumps(value) for key, value in values.items()}

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the book's lock. The system frees it when its holder ends, however that happens."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.folder / ".elobatch.lock")
        with writing(self.folder):
            try:
                lock.acquire(timeout=LOCK_WAIT)
            except Timeout:
                message = "Another elobatch command is writing to this book."
                raise refusal(
                    "locked", Place(self.folder.as_posix()), message, "Wait for it to end, and run again."
                ) from None
        try:
            yield
        finally:
            lock.release()


def opening_lists(folder: Path) -> list[Path]:
    """The folder's files named `ratings`, in capitals or not, since a book may come from Windows."""
    names = {f"ratings{suffix}" for suffix in LIST_SUFFIXES}
    with opening(folder.as_posix()):
        return sorted(path for path in folder.glob("*") if path.name.lower() in names)


def list_name(source: Path) -> str:
    """What a file is called as a book's opening list."""
    suffix = source.suffix.lower()
    return f"ratings{suffix}" if suffix in LIST_SUFFIXES else "ratings.csv"


def _hints(table: dict[str, Any]) -> Hints:
    """The hints of a table under `[files]`, where a blank value is none and a sheet may be a number."""
    options = {key: value for key, value in table.items() if value}
    if isinstance(options.get("sheet"), list):
        options["sheet"] = [str(sheet) for sheet in options["sheet"]]
    return Hints.from_options(options)
