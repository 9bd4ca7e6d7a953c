"""Making a new book."""

import json
from pathlib import Path

from batch.book.decisions import decisions_bytes
from batch.book.settings import DECISIONS, FORMAT, LIST_SUFFIXES, SETTINGS
from batch.findings import Finding, InputError, Place, has_errors, refusal
from batch.hints import Hints
from batch.names import clean
from batch.readers.cells.files import opening
from batch.readers.lists import read_roster
from batch.rule_files import PRESETS, load_rules
from batch.writers.safe_files import of_bytes, write_together, writing

_TEMPLATE = """\
format = {format}
name = {name}
rules = "{rules}"  # `elobatch rules` lists them; or a TOML file in this folder
mode = "{mode}"
period = "{period}"  # "month", "quarter" or "year"
id_prefix = "N-"  # starts the ids that newcomers are given
late = "{late}"  # "replay" rates a late event in its own period, "carry" in the first unpublished one
public_columns = []  # those of your own columns that the public may see, such as ["Club"]
"""


def _text(text: str) -> str:
    return json.dumps(clean(text), ensure_ascii=False)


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
    if (folder / SETTINGS).exists():
        raise refusal(
            "bad-book", Place(folder.as_posix()), "It is a book already.", f"To change it, edit {SETTINGS}."
        )
    chosen, findings = load_rules(rules, mode), []
    title = _text(name or folder.resolve().name)
    rules_name = rules if rules in PRESETS else "rules.toml"
    settings = _TEMPLATE.format(
        format=FORMAT, name=title, rules=rules_name, mode=chosen.mode, period=period, late=late
    )
    copies = {} if rules in PRESETS else {rules_name: Path(rules)}
    if ratings:
        findings = read_roster(ratings, ratings.as_posix(), chosen, hints).findings
        if has_errors(findings):
            raise InputError(*findings)
        target = "ratings" + (ratings.suffix.lower() if ratings.suffix.lower() in LIST_SUFFIXES else ".csv")
        copies[target] = ratings
        columns = ", ".join(f"{_text(ours)} = {_text(theirs)}" for ours, theirs in hints.columns)
        given = {
            "sheet": hints.sheets and _text(hints.sheets[0]),
            "encoding": hints.encoding and _text(hints.encoding),
        }
        lines = [
            f"{key} = {value}\n"
            for key, value in (given | {"columns": columns and f"{{ {columns} }}"}).items()
            if value
        ]
        settings += f'\n[files."{target}"]\n{"".join(lines)}' if lines else ""
    files = {} if (folder / DECISIONS).exists() else {DECISIONS: decisions_bytes([], [])}
    for target, source in copies.items():
        with opening(source.as_posix()):
            files[target] = source.read_bytes()
            others = (
                [folder / f"ratings{suffix}" for suffix in LIST_SUFFIXES]
                if source == ratings
                else [folder / target]
            )
            for other in (path for path in others if path.exists() and path.read_bytes() != files[target]):
                raise refusal(
                    "would-overwrite",
                    Place(other.as_posix()),
                    "It is there already.",
                    "Move it, or choose another folder.",
                )
    with writing(folder):
        (folder / "events").mkdir(parents=True, exist_ok=True)
    # The settings go in last, so a folder is either a whole book or none.
    files[SETTINGS] = settings.encode("utf-8", "replace")
    write_together(folder, {target: of_bytes(data) for target, data in files.items()})
    return findings
