"""Making a new book, or a further list in one."""

from pathlib import Path
from typing import Any

import tomlkit

from batch.book.folder.edits import editing_settings
from batch.book.folder.log import Log
from batch.book.folder.settings import (
    CHOICES,
    FORMAT,
    BookFolder,
    list_name,
    opening_lists,
    remedy_for_list_name,
    rule_file_name,
)
from batch.model.book_paths import DECISIONS, EVENTS, MAIN, SETTINGS
from batch.model.findings import (
    NOWHERE,
    Finding,
    InputError,
    OptionError,
    Place,
    has_errors,
    nearest,
    note,
    refusal,
)
from batch.pipeline.lists import SPEEDS
from batch.readers.cells.files import opening
from batch.readers.options import Hints, unused_hints
from batch.readers.rating_list.read import read_rating_list
from batch.rules.load import PRESETS, load_rules
from batch.writers.atomic import of_bytes, write_together, writing

_TEMPLATE = f"""\
format = {FORMAT}
name = ""
rules = "elo"  # the name of a rule set, or of a TOML file in this folder
mode = ""  # "simultaneous", "per-event" or "sequential"; "" is the rule set's own
period = "month"  # "week", "month", "quarter" or "year"
id_prefix = "N-"  # starts the ids that newcomers are given
late = "replay"  # "replay" rates a late event in its own period, "carry" in the first unpublished one
public_columns = []  # those of your own columns that the public may see, such as ["Club"]
bands = []  # for rating prizes in the standings, as in [1400, 1600]
# tie_breaks = ["direct", "buchholz-cut1", "sonneborn-berger"]  # the order of equal points
# categories = ["U12", "S50", "women"]  # for prizes by age and sex
ignore = []  # files under events/ to pass over, such as ["*.yml", "*/players.csv"]
inactive_months = 12  # a player with no game in so many months has no rank
"""


class _NewList:
    """The files that one of a book's lists starts with. Nothing is written until all are seen to be sound."""

    def __init__(self, folder: Path, name: str, table: dict[str, Any]) -> None:
        """`table` has the list's settings, in which `rules` may be the path of a file to copy."""
        self._folder = folder
        self._name = name
        self.files: dict[str, bytes] = {}
        k = table.get("k")
        self.rules = load_rules(table["rules"], table.get("mode") or None, k, table.get("set"))
        self.table = {key: value for key, value in table.items() if value}
        if k and float(k).is_integer():
            self.table["k"] = int(k)
        if table["rules"] not in PRESETS:
            target = self.table["rules"] = rule_file_name(name)
            self._copy(Path(table["rules"]), target, [folder / target])

    def open_on(self, ratings: Path, hints: Hints) -> tuple[str, list[Finding]]:
        """Take in an opening list. Returns its name in the book and its findings, or raises its errors."""
        rating_list = read_rating_list(ratings, ratings.as_posix(), self.rules, hints)
        findings = rating_list.findings + unused_hints(hints, rating_list.hints_used)
        if has_errors(findings):
            raise InputError(*findings)
        existing = opening_lists(self._folder, self._name)
        target = existing[0].name if existing else list_name(ratings, self._name)
        self._copy(ratings, target, existing)
        return target, findings

    def _copy(self, source: Path, target: str, in_the_way: list[Path]) -> None:
        with opening(source.as_posix()):
            self.files[target] = source.read_bytes()
            for path in in_the_way:
                if path.exists() and path.read_bytes() != self.files[target]:
                    remedy = "Move it, or choose another folder."
                    raise refusal("would-overwrite", Place(path.as_posix()), "It is there already.", remedy)

    def write(self) -> None:
        events = self._folder / EVENTS / ("" if self._name == MAIN else self._name)
        with writing(self._folder):
            events.mkdir(parents=True, exist_ok=True)
        write_together(self._folder, {target: of_bytes(data) for target, data in self.files.items()})


def create_book(folder: Path, ratings: Path | None, chosen: dict[str, Any], hints: Hints) -> list[Finding]:
    """Make the folder a book with these settings, keeping its files. Returns the opening list's findings."""
    for key, choices in CHOICES.items():
        if chosen[key] not in choices:
            raise OptionError(f"{key} cannot be {chosen[key]!r}. {nearest(chosen[key], choices)}")
    with writing(folder):
        if (folder / SETTINGS).exists():
            remedy = f"To change it, edit {SETTINGS}."
            raise refusal("bad-book", Place(folder.as_posix()), "It is a book already.", remedy)
    new = _NewList(folder, MAIN, chosen)
    settings = tomlkit.parse(_TEMPLATE)
    settings.update(new.table)
    findings: list[Finding] = []
    if ratings:
        target, findings = new.open_on(ratings, hints)
        sheet = next(iter(hints.sheets), None)
        options = {"sheet": sheet, "encoding": hints.encoding, "columns": dict(hints.columns)}
        if any(options.values()):
            settings["files"] = {target: {key: value for key, value in options.items() if value}}
    if not (folder / DECISIONS).exists():
        new.files[DECISIONS] = Log().to_bytes()
    # The settings go in last, so a folder is either a whole book or none.
    new.files[SETTINGS] = settings.as_string().encode("utf-8", "replace")
    new.write()
    return findings


def _like_the_main_list(book: BookFolder, name: str) -> dict[str, Any]:
    """The main list's settings, for a list that may be of another speed."""
    settings = book.settings
    speed = name.casefold()
    rules = settings.rules if settings.rules in PRESETS else book.folder / settings.rules
    table = {"rules": rules, "mode": settings.mode, "k": settings.k or None, "set": dict(settings.set)}
    for_that_speed = f"{settings.rules.partition('-')[0]}-{speed}"
    if speed in SPEEDS and for_that_speed in PRESETS:
        table["rules"] = for_that_speed
    elif speed in SPEEDS and book.rules.settings["time_control"] != "any":
        table["set"] = settings.set | {"time_control": speed}
    return table


def create_list(
    book: BookFolder, name: str, rules: str | None, k: float | None, ratings: Path | None
) -> list[Finding]:
    """Add a list to the settings, and return what there is to say of it. The caller holds the lock."""
    if remedy := remedy_for_list_name(name, book.rules_of):
        raise OptionError(f"A list cannot be called {name!r}. {remedy}")
    table: dict[str, Any] = {"rules": rules} if rules else _like_the_main_list(book, name)
    new = _NewList(book.folder, name, table if k is None else table | {"k": k})
    _, findings = new.open_on(ratings, Hints()) if ratings else ("", [])
    new.write()
    # The settings go in last, so a list is either whole or not there.
    with editing_settings(book) as settings:
        lists = settings.setdefault("lists", tomlkit.table(is_super_table=True))
        lists[name] = new.table
        lists[name].add(tomlkit.nl())
    return [note("new-rules", NOWHERE, f"The rules of the list {name} are {new.rules}."), *findings]
