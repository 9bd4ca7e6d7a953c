"""Making a new book, or a further list in one."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit

from batch.book.folder.edits import editing_settings
from batch.book.folder.log import decisions_bytes
from batch.book.folder.settings import FORMAT, BookFolder, list_name, opening_lists, remedy_for_list_name
from batch.model.book_paths import DECISIONS, EVENTS, SETTINGS
from batch.model.findings import NOWHERE, Finding, InputError, OptionError, Place, has_errors, note, refusal
from batch.model.names import clean
from batch.pipeline.lists import SPEEDS
from batch.readers.cells.files import opening
from batch.readers.options import Hints, unused_hints
from batch.readers.rating_list.read import read_rating_list
from batch.rules.load import PRESETS, load_rules
from batch.rules.system import Rules
from batch.writers.atomic import of_bytes, write_together, writing

_OWN_RULES = "rules.toml"
_TEMPLATE = """\
format = {format}
name = {name}
rules = "{rules}"  # the name of a rule set, or of a TOML file in this folder
mode = "{mode}"  # "simultaneous", "per-event" or "sequential"; "" is the rule set's own
period = "{period}"  # "week", "month", "quarter" or "year"
id_prefix = "N-"  # starts the ids that newcomers are given
late = "{late}"  # "replay" rates a late event in its own period, "carry" in the first unpublished one
public_columns = []  # those of your own columns that the public may see, such as ["Club"]
bands = {bands}  # for rating prizes in the standings, as in [1400, 1600]
# tie_breaks = ["direct", "buchholz-cut1", "sonneborn-berger"]  # the order of equal points
# categories = ["U12", "S50", "women"]  # for prizes by age and sex
ignore = []  # files under events/ to pass over, such as ["*.yml", "*/players.csv"]
inactive_months = 12  # a player with no game in so many months has no rank
"""


class Choices(NamedTuple):
    """What a new book's settings start with."""

    name: str
    #: A preset's name, or the path of a rule file.
    rules: str
    mode: str | None
    k: float | None
    #: Keys of the rule set, with the values that the book gives them.
    house_rules: Mapping[str, Any]
    period: str
    late: str
    bands: Sequence[int]


def _settings_text(choices: Choices) -> str:
    text = _TEMPLATE.format(
        format=FORMAT,
        name=_toml_string(choices.name),
        rules=choices.rules if choices.rules in PRESETS else _OWN_RULES,
        mode=choices.mode or "",
        period=choices.period,
        late=choices.late,
        bands=list(choices.bands),
    )
    if choices.k:
        text += f"k = {choices.k:.10g}  # one K for everybody\n"
    if choices.house_rules:
        text += "\n" + tomlkit.dumps({"set": choices.house_rules})
    return text


def _toml_string(text: str) -> str:
    return json.dumps(clean(text), ensure_ascii=False)


def _hint_lines(file: str, hints: Hints) -> str:
    """The settings that read the opening list as the command's options did."""
    lines = ""
    if hints.sheets:
        lines += f"sheet = {_toml_string(hints.sheets[0])}\n"
    if hints.encoding:
        lines += f"encoding = {_toml_string(hints.encoding)}\n"
    if hints.columns:
        pairs = ", ".join(f"{_toml_string(ours)} = {_toml_string(theirs)}" for ours, theirs in hints.columns)
        lines += f"columns = {{ {pairs} }}\n"
    return f'\n[files."{file}"]\n{lines}' if lines else ""


def _copy_of(source: Path, in_the_way: list[Path]) -> bytes:
    """The bytes of a file to copy into the book. Refuses if a file in the way has other contents."""
    with opening(source.as_posix()):
        data = source.read_bytes()
        for path in in_the_way:
            if path.exists() and path.read_bytes() != data:
                remedy = "Move it, or choose another folder."
                raise refusal("would-overwrite", Place(path.as_posix()), "It is there already.", remedy)
    return data


def _checked_list(path: Path, rules: Rules, hints: Hints) -> list[Finding]:
    """What is found in an opening list. Raises InputError if it has errors."""
    rating_list = read_rating_list(path, path.as_posix(), rules, hints)
    findings = rating_list.findings + unused_hints(hints, rating_list.hints_used)
    if has_errors(findings):
        raise InputError(*findings)
    return findings


def create_book(folder: Path, ratings: Path | None, choices: Choices, hints: Hints) -> list[Finding]:
    """Make the folder a book, keeping the files that it has. Returns the opening list's findings."""
    with writing(folder):
        if (folder / SETTINGS).exists():
            remedy = f"To change it, edit {SETTINGS}."
            raise refusal("bad-book", Place(folder.as_posix()), "It is a book already.", remedy)
    rule_set = load_rules(choices.rules, choices.mode, choices.k, choices.house_rules)
    findings: list[Finding] = []
    files: dict[str, bytes] = {}
    if not (folder / DECISIONS).exists():
        files[DECISIONS] = decisions_bytes([], [])
    if choices.rules not in PRESETS:
        files[_OWN_RULES] = _copy_of(Path(choices.rules), [folder / _OWN_RULES])
    settings = _settings_text(choices)
    if ratings:
        findings = _checked_list(ratings, rule_set, hints)
        existing = opening_lists(folder)
        target = existing[0].name if existing else list_name(ratings)
        files[target] = _copy_of(ratings, existing)
        settings += _hint_lines(target, hints)
    with writing(folder):
        (folder / EVENTS).mkdir(parents=True, exist_ok=True)
    # The settings go in last, so a folder is either a whole book or none.
    files[SETTINGS] = settings.encode("utf-8", "replace")
    write_together(folder, {target: of_bytes(data) for target, data in files.items()})
    return findings


def _like_the_main_list(book: BookFolder, name: str) -> dict[str, Any]:
    """The main list's settings, for a list that may be of another speed."""
    settings = book.settings
    speed = name.casefold()
    table = {"rules": settings.rules, "mode": settings.mode, "k": settings.k, "set": dict(settings.set)}
    if f"{settings.rules.partition('-')[0]}-{speed}" in PRESETS and speed in SPEEDS:
        table["rules"] = f"{settings.rules.partition('-')[0]}-{speed}"
    elif speed in SPEEDS and book.rules.settings["time_control"] != "any":
        table["set"] = settings.set | {"time_control": speed}
    return table


def create_list(
    book: BookFolder, name: str, rules: str | None, k: float | None, ratings: Path | None
) -> list[Finding]:
    """Add a list to the settings, and return what there is to say of it. The caller holds the lock."""
    if remedy := remedy_for_list_name(name, book.rules_of):
        raise OptionError(f"A list cannot be called {name!r}. {remedy}")
    files: dict[str, bytes] = {}
    table: dict[str, Any] = {"rules": rules} if rules else _like_the_main_list(book, name)
    if k is not None:
        table["k"] = int(k) if float(k).is_integer() else k
    source = table["rules"] if rules or table["rules"] in PRESETS else book.folder / table["rules"]
    rule_set = load_rules(source, table.get("mode") or None, k, table.get("set"))
    if source not in PRESETS:
        table["rules"] = f"rules.{name}.toml"
        files[table["rules"]] = _copy_of(Path(source), [book.folder / table["rules"]])
    findings = [note("new-rules", NOWHERE, f"The rules of the list {name} are {rule_set}.")]
    if ratings:
        findings += _checked_list(ratings, rule_set, Hints())
        existing = opening_lists(book.folder, name)
        files[existing[0].name if existing else list_name(ratings, name)] = _copy_of(ratings, existing)
    write_together(book.folder, {target: of_bytes(data) for target, data in files.items()})
    with writing(book.folder):
        (book.folder / EVENTS / name).mkdir(parents=True, exist_ok=True)
    # The settings go in last, so a list is either whole or not there.
    with editing_settings(book) as settings:
        lists = settings.setdefault("lists", tomlkit.table(is_super_table=True))
        lists[name] = {key: value for key, value in table.items() if value}
        lists[name].add(tomlkit.nl())
    return findings
