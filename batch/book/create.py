"""Making a new book."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit

from batch.book.folder.log import decisions_bytes
from batch.book.folder.settings import FORMAT, list_name, opening_lists
from batch.model.book_paths import DECISIONS, EVENTS, SETTINGS
from batch.model.findings import Finding, InputError, Place, has_errors, refusal
from batch.model.names import clean
from batch.readers.cells.files import opening
from batch.readers.options import Hints, unused_hints
from batch.readers.rating_list.read import read_rating_list
from batch.rules.load import PRESETS, load_rules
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
        rating_list = read_rating_list(ratings, ratings.as_posix(), rule_set, hints)
        findings = rating_list.findings + unused_hints(hints, rating_list.hints_used)
        if has_errors(findings):
            raise InputError(*findings)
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
