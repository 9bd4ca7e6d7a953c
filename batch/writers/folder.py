"""A run's output folder: its name, its files, and what may be written over."""

import json
import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from batch.model.arrays import Array, mix
from batch.model.days import iso
from batch.model.findings import NOWHERE, Finding, OptionError, Place, note, refusal
from batch.model.names import words
from batch.repeats.fingerprints import game_keys, printed_numbers
from batch.views import Report
from batch.views.frames import findings_frame
from batch.writers.safe_files import Writer, of_bytes, write_together
from batch.writers.text_tables import write_csv

KINDS = ("xlsx", "csv", "html")
OUTPUTS = ("ratings.xlsx", "ratings.csv", "changes.csv", "games.csv", "findings.csv", "report.html")
#: Names the files of the run in a folder, with a sample of its games.
MARKER = ".elobatch-run.json"


def parse_kinds(text: str | Iterable[str]) -> tuple[str, ...]:
    kinds = [kind.strip().lower() for kind in (text.split(",") if isinstance(text, str) else text)]
    if kinds != ["none"] and not set(kinds) <= set(KINDS):
        raise OptionError(f"--write {','.join(kinds)}: give some of {','.join(KINDS)}, or none.")
    return tuple(kind for kind in KINDS if kind in kinds)


def default_folder(report: Report) -> Path:
    about = report.about
    title = "-".join(words(about.title.removesuffix(f" to {iso(about.day)}")))[:60].strip("-")
    name = (
        about.period
        or "-".join(filter(None, (iso(about.day), title.removeprefix(f"{iso(about.day)}-"))))
        or "ratings"
    )
    return Path("reports") / (
        f"{name}-ratings" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)[0-9]", name) else name
    )


def report_files(
    report: Report, kinds: Collection[str], public_columns: Sequence[str] = ()
) -> tuple[dict[str, Writer], list[Finding]]:
    """The writer of each file, and a note for each table that is too long for its place."""
    files: dict[str, Writer] = {}
    moved: dict[str, str] = {}
    if "xlsx" in kinds:
        from batch.writers.workbook import too_long, write_workbook

        files["ratings.xlsx"] = partial(write_workbook, report)
        moved |= {
            f"The {title} table is too long for a sheet": name for title, name in too_long(report).items()
        }
    if "html" in kinds:
        from batch.writers.pages import too_long_for_a_page, write_report

        files["report.html"] = partial(write_report, report, public_columns=public_columns)
        moved |= {
            f"The {title} table is too long for a page": name
            for title, name in too_long_for_a_page(report).items()
        }
    notes = [note("too-long", NOWHERE, f"{what}, and is whole in {name}.") for what, name in moved.items()]
    for name in ("ratings", "changes", "games"):
        if "csv" in kinds or f"{name}.csv" in moved.values():
            files[f"{name}.csv"] = partial(write_csv, getattr(report, name))
    if "csv" in kinds:
        files["findings.csv"] = partial(write_csv, findings_frame([*report.findings, *notes]))
    return files, notes


def _game_marks(report: Report) -> Array:
    """A number for each played game, from the names as printed, so that another list or K does
    not move it.
    """
    tables, played = report.outcome.prepared.tables, report.outcome.prepared.played
    games, number = tables.games, printed_numbers(tables.entries)
    keys = game_keys(number[games.entry[:, played]], games.points[:, played])
    # A round's games gain a date when a later round's file joins them.
    rounds = games.round[played]
    return np.sort(mix(keys, rounds, games.day[played] * (rounds == 0)) >> np.uint64(12))


def _read_marker(folder: Path) -> tuple[list[str], list[int]]:
    with suppress(OSError, ValueError, KeyError, TypeError):
        marker: dict[str, Any] = json.loads((folder / MARKER).read_text("utf-8"))
        return [name for name in marker["files"] if name in OUTPUTS], [int(mark) for mark in marker["games"]]
    return [], []


def write_folder(
    report: Report, folder: Path, kinds: Collection[str], force: bool, inputs: Collection[Path]
) -> tuple[list[Path], list[Finding]]:
    """Returns the files written. The same events again, corrected or with more added, need no `force`."""
    files, notes = report_files(report, kinds)
    if not files:
        return [], []
    marks, (ours, earlier) = _game_marks(report), _read_marker(folder)
    present = [name for name in dict.fromkeys([*files, *ours]) if (folder / name).exists()]
    is_input = [
        name for name in present if any(path.exists() and (folder / name).samefile(path) for path in inputs)
    ]
    if clash := [name for name in is_input if name in files]:
        message = "It is an input of this run, and an input is never written over."
        raise refusal(
            "would-overwrite", Place((folder / clash[0]).as_posix()), message, "Choose another --out."
        )
    same_events = np.isin(earlier, marks).sum() >= 0.6 * len(earlier)
    if present and not force and not (same_events and set(present) <= set(ours)):
        message = (
            "It holds the results of other events."
            if set(present) <= set(ours)
            else f"It already holds {present[0]}."
        )
        raise refusal(
            "would-overwrite", Place(folder.as_posix()), message, "Choose another --out, or pass --force."
        )
    marker = json.dumps({"files": list(files), "games": marks[:100].tolist()})
    write_together(folder, files | {MARKER: of_bytes(marker.encode())})
    # What an earlier run wrote, and this one did not, would show stale figures.
    for name in set(ours) - set(files) - set(is_input):
        with suppress(OSError):
            (folder / name).unlink()
    return [folder / name for name in files], notes
