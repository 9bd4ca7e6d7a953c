"""A run's output folder: its name, its files, and what may be written over."""

import json
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from batch.model.arrays import Array, row_hash
from batch.model.days import iso
from batch.model.findings import Finding, Place, refusal
from batch.model.names import words
from batch.repeats.fingerprints import entry_fingerprints, game_fingerprints
from batch.report.report import Report
from batch.writers.atomic import of_bytes, write_together
from batch.writers.formats import OUTPUTS, report_files

#: Names the files of the run in a folder, with a sample of its games.
MARKER = ".elobatch-run.json"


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


def _game_marks(report: Report) -> Array:
    """A number for each played game, from the names as printed, so that another list or K does
    not move it.
    """
    tables, played = report.outcome.prepared.tables, report.outcome.prepared.played
    games, number = tables.games, entry_fingerprints(tables.entries)
    keys = game_fingerprints(number[games.entry[:, played]], games.points[:, played])
    # A round's games gain a date when a later round's file joins them.
    rounds = games.round[played]
    return np.sort(row_hash(keys, rounds, games.day[played] * (rounds == 0)) >> np.uint64(12))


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
