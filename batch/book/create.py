"""Making a new book."""

import json
from pathlib import Path

from batch.book.decisions.log import decisions_bytes
from batch.book.folder.settings import DECISIONS, FORMAT, LIST_SUFFIXES, SETTINGS, opening_lists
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
rules = "{rules}"  # `elobatch rules` lists them; or a TOML file in this folder
mode = "{mode}"  # "simultaneous", "per-event" or "sequential"; "" is the rule set's own
period = "{period}"  # "month", "quarter" or "year"
id_prefix = "N-"  # starts the ids that newcomers are given
late = "{late}"  # "replay" rates a late event in its own period, "carry" in the first unpublished one
public_columns = []  # those of your own columns that the public may see, such as ["Club"]
"""


def _text(text: str) -> str:
    return json.dumps(clean(text), ensure_ascii=False)


def _hint_lines(file: str, hints: Hints) -> str:
    """The settings that read the opening list as the command's options did."""
    columns = ", ".join(f"{_text(ours)} = {_text(theirs)}" for ours, theirs in hints.columns)
    values = {
        "sheet": hints.sheets and _text(hints.sheets[0]),
        "encoding": hints.encoding and _text(hints.encoding),
        "columns": columns and f"{{ {columns} }}",
    }
    lines = "".join(f"{key} = {value}\n" for key, value in values.items() if value)
    return lines and f'\n[files."{file}"]\n{lines}'


def _copy_of(source: Path, in_the_way: list[Path]) -> bytes:
    with opening(source.as_posix()):
        data = source.read_bytes()
        for other in (path for path in in_the_way if path.exists() and path.read_bytes() != data):
            remedy = "Move it, or choose another folder."
            raise refusal("would-overwrite", Place(other.as_posix()), "It is there already.", remedy)
    return data


def create_book(
    folder: Path,
    ratings: Path | None,
    rules: str,
    mode: str | None,
    period: str,
    late: str,
    name: str | None,
    hints: Hints,
) -> list[Finding]:
    """Files that the folder already has are kept. Returns what was found in the opening list."""
    with writing(folder):
        if (folder / SETTINGS).exists():
            remedy = f"To change it, edit {SETTINGS}."
            raise refusal("bad-book", Place(folder.as_posix()), "It is a book already.", remedy)
    chosen, findings = load_rules(rules, mode), []
    files = {} if (folder / DECISIONS).exists() else {DECISIONS: decisions_bytes([], [])}
    if rules not in PRESETS:
        files[_OWN_RULES] = _copy_of(Path(rules), [folder / _OWN_RULES])
    settings = _TEMPLATE.format(
        format=FORMAT,
        name=_text(name or folder.resolve().name),
        rules=rules if rules in PRESETS else _OWN_RULES,
        mode=mode or "",
        period=period,
        late=late,
    )
    if ratings:
        rating_list = read_rating_list(ratings, ratings.as_posix(), chosen, hints)
        findings = rating_list.findings + unused_hints(hints, rating_list.hints_used)
        if has_errors(findings):
            raise InputError(*findings)
        suffix, there = ratings.suffix.lower(), opening_lists(folder)
        target = there[0].name if there else f"ratings{suffix if suffix in LIST_SUFFIXES else '.csv'}"
        files[target] = _copy_of(ratings, there)
        settings += _hint_lines(target, hints)
    with writing(folder):
        (folder / "events").mkdir(parents=True, exist_ok=True)
    # The settings go in last, so a folder is either a whole book or none.
    files[SETTINGS] = settings.encode("utf-8", "replace")
    write_together(folder, {target: of_bytes(data) for target, data in files.items()})
    return findings
