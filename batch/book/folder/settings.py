"""A book's folder, and its settings in elobatch.toml."""

import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, Self

from batch.model.days import PERIOD_MONTHS, Period
from batch.model.findings import Finding, InputError, OptionError, Place, error, nearest, refusal, some
from batch.readers.cells.files import opening
from batch.readers.options import Hints, parse_columns
from batch.rules.load import load_rules, read_toml
from batch.rules.system import Rules
from batch.writers.atomic import writing

FORMAT = 1
#: How many seconds a command waits for another to leave the book.
LOCK_WAIT = 2
SETTINGS, DECISIONS = "elobatch.toml", "decisions.csv"
LIST_SUFFIXES = (".csv", ".xlsx", ".xlsm", ".xls", ".ods", ".tsv", ".txt", ".xml", ".zip")

#: Each key with its default, whose type a value must have.
_KEYS: dict[str, Any] = {
    "format": FORMAT,
    "name": "",
    "rules": "elo",
    "mode": "",
    "k": 0.0,
    "period": "month",
    "id_prefix": "N-",
    "late": "replay",
    "event_ratings": False,
    "standard_book": "",
    "public_columns": [],
    "set": {},
    "files": {},
}
_FILE_KEYS: dict[str, Any] = {
    "encoding": "",
    "sheet": "",
    "layout": "",
    "date_order": "",
    "columns": {},
    "supersede": True,
}
_CHOICES = {"period": tuple(PERIOD_MONTHS), "late": ("replay", "carry")}


def _faults(values: dict[str, Any], keys: dict[str, Any], place: Place) -> Iterator[Finding]:
    kinds = {str: "text in quotes", bool: "true or false", list: "a list in [ ]", dict: "a table"}
    for key, value in values.items():
        if key not in keys:
            yield error("bad-book", place, f"There is no key {key!r}.", nearest(key, keys))
        elif type(value) is not type(keys[key]) and (key, type(value)) not in (("k", int), ("sheet", list)):
            yield error(
                "bad-book",
                place,
                f"{key} cannot be {value!r}.",
                f"Make it {kinds.get(type(keys[key]), 'a number')}.",
            )
        elif key in _CHOICES and value not in _CHOICES[key]:
            yield error("bad-book", place, f"{key} cannot be {value!r}.", nearest(value, _CHOICES[key]))
        elif key == "id_prefix" and not re.fullmatch("[A-Z]{1,8}-?", value):
            yield error(
                "bad-book", place, f"id_prefix cannot be {value!r}.", 'Make it capital letters, as in "N-".'
            )
        elif isinstance(value, str) and "\0" in value:
            yield error("bad-book", place, f"{key} cannot be {value!r}.", "Type it again.")
        elif key == "files":
            for name, hints in value.items():
                yield from (
                    _faults(hints, _FILE_KEYS, place)
                    if isinstance(hints, dict)
                    else _faults({name: hints}, {name: {}}, place)
                )


@dataclass(frozen=True)
class BookFolder:
    folder: Path
    values: dict[str, Any]
    rules: Rules

    @classmethod
    def open(cls, folder: Path) -> Self:
        path = folder / SETTINGS
        place = Place(path.as_posix())
        with opening(folder.as_posix()):
            is_book = path.is_file()
        if not is_book:
            raise refusal(
                "bad-book",
                Place(folder.as_posix()),
                f"It is not a book: it has no {SETTINGS}.",
                "Make one with `elobatch book init`.",
            )
        values = read_toml(path, "bad-book")
        if isinstance(values.get("format"), int) and values["format"] > FORMAT:
            message = f"The book has format {values['format']}, which is newer than this version's {FORMAT}."
            raise refusal("newer-book", place, message, "Upgrade elobatch to open it.")
        if faults := list(_faults(values, _KEYS, place)):
            raise InputError(*faults)
        values = _KEYS | values
        source = values["rules"] if not Path(values["rules"]).suffix else folder / values["rules"]
        try:
            rules = load_rules(source, values["mode"] or None, values["k"] or None, values["set"])
            for given in values["files"].values():
                _hints(given)
        except OptionError as fault:
            raise refusal("bad-book", place, str(fault), "") from None
        return cls(folder, values, rules)

    @property
    def name(self) -> str:
        return str(self.values["name"] or self.folder.resolve().name)

    @property
    def months(self) -> int:
        return PERIOD_MONTHS[self.values["period"]]

    @property
    def is_fide(self) -> bool:
        return self.rules.system.federation == "FIDE"

    @property
    def carries(self) -> bool:
        return bool(self.values["late"] == "carry")

    @property
    def public_columns(self) -> list[str]:
        return list(map(str, self.values["public_columns"]))

    def period(self, text: str) -> Period:
        period = Period.parse(text)
        if period.months != self.months:
            example = Period.holding(period.first, self.months)
            raise OptionError(
                f"This book goes by the {self.values['period']}, so write the period as in {example}."
            )
        return period

    def for_file(self, file: str) -> dict[str, Any]:
        """What `[files."..."]` says of it. A name may have * in it, and is a path under events/."""
        given: dict[str, Any] = {}
        for pattern, values in self.values["files"].items():
            if fits(pattern, file):
                given |= values
        return given

    def hints(self, file: str) -> Hints:
        return _hints(self.for_file(file))

    def opening_list(self) -> Path | None:
        found = opening_lists(self.folder)
        if len(found) > 1:
            message = f"It has more than one opening list: {some(path.name for path in found)}."
            raise refusal("bad-book", Place(self.folder.as_posix()), message, "Keep one.")
        return found[0] if found else None

    def rating_settings(self) -> dict[str, str]:
        """All that a rating can depend on, as text, to compare with what was published."""
        rules = self.rules
        values = {"rules": rules.name, **rules.settings, "mode": rules.mode, "k for everybody": rules.k}
        values |= {key: self.values[key] for key in ("event_ratings", "standard_book")}
        return {key: value if isinstance(value, str) else json.dumps(value) for key, value in values.items()}

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system frees the lock when its holder ends, however that happens."""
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
    """In any case of letters, so that a book made on Windows has its list on Linux too."""
    names = {f"ratings{suffix}" for suffix in LIST_SUFFIXES}
    with opening(folder.as_posix()):
        return sorted(path for path in folder.glob("*") if path.name.lower() in names)


def fits(pattern: str, file: str) -> bool:
    pattern = unicodedata.normalize("NFC", pattern).replace("\\", "/").replace("[", "[[]")
    return fnmatchcase(file, f"events/{pattern}") or (
        pattern.lower().startswith(("events/", "ratings.")) and fnmatchcase(file, pattern)
    )


def _hints(given: dict[str, Any]) -> Hints:
    sheets = given.get("sheet") or ()
    return Hints(
        given.get("encoding") or None,
        (sheets,) if isinstance(sheets, str) else tuple(map(str, sheets)),
        given.get("layout") or None,
        given.get("date_order") or None,
        parse_columns(given.get("columns", {})),
    )
