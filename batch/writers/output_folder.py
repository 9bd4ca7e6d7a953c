"""A run's output folder: its name, its files, and what may be written over."""

import json
import re
import zlib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from batch.model.answers import Option
from batch.model.arrays import Array, row_hash
from batch.model.days import iso
from batch.model.findings import Finding, Place, note, refusal
from batch.model.names import words
from batch.model.tables import NO_ROUND
from batch.pipeline.list_file import ListFile
from batch.repeats.fingerprints import entry_fingerprints, game_fingerprints
from batch.report.report import Report
from batch.writers.atomic import Writer, of_bytes, remove_files, write_together, writing
from batch.writers.formats import Command, file_names, report_files

#: Names the files of the run in a folder, with a sample of its games.
MARKER = ".elobatch-run.json"
#: Enough games to judge a share by, in a marker that stays small.
SAMPLE_SIZE = 100
#: A run is of the same events if it has this share of the sampled games. A corrected name or a few corrected
#: results leave well over half of them, and other events among the same players repeat far fewer.
SAME_EVENTS_SHARE = 0.6
#: Of the title in a folder's name. Windows allows a whole path only 260 characters.
LONGEST_TITLE = 60
#: Stands before the name of a file of ours whose usual name the updated workbook has.
MOVED_ASIDE = "elobatch-"

_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")
#: A fingerprint keeps 52 of its 64 bits, which any reader of JSON can hold exactly.
_DROPPED_BITS = np.uint64(12)


class _Marker(NamedTuple):
    files: list[str]
    games: list[int]
    #: The checksum of each updated workbook that was written here.
    updated: dict[str, int]


def default_folder(report: Report) -> Path:
    """A folder in reports/, named by the period, or else by the last day and the title."""
    about = report.about
    if about.period:
        return Path("reports", about.period)
    day = iso(about.day)
    title_words = words(about.title.removesuffix(f" to {day}"))
    title = "-".join(title_words)[:LONGEST_TITLE].strip("-").removeprefix(f"{day}-")
    name = "-".join(part for part in (day, title) if part) or "ratings"
    if _RESERVED_ON_WINDOWS.fullmatch(name):
        name += "-ratings"
    return Path("reports", name)


def _fingerprints(report: Report) -> Array:
    """One for each played game, lowest first. Names count as printed, so another list or K changes none."""
    tables = report.outcome.prepared.tables
    played = report.outcome.prepared.played
    games = tables.games
    players = entry_fingerprints(tables.entries)[games.entry[:, played]]
    results = game_fingerprints(players, games.points[:, played])
    rounds = games.round[played]
    # A round's games gain a date when a later round's file joins them, so it counts only with no round.
    days = np.where(rounds == NO_ROUND, games.day[played], 0)
    return np.sort(row_hash(results, rounds, days) >> _DROPPED_BITS)


def _read_marker(folder: Path) -> _Marker:
    """What the last run into this folder wrote. A missing or damaged marker names nothing."""
    ours = [prefix + name for name in file_names(Command.RATE) for prefix in ("", MOVED_ASIDE)]
    try:
        marker = json.loads((folder / MARKER).read_text("utf-8"))
        files = [name for name in marker["files"] if name in ours]
        games = [int(fingerprint) for fingerprint in marker["games"]]
        return _Marker(files, games, dict(marker.get("updated", {})))
    except (OSError, ValueError, KeyError, TypeError):
        return _Marker([], [], {})


def _is_input(path: Path, inputs: Collection[Path]) -> bool:
    return path.exists() and any(source.exists() and path.samefile(source) for source in inputs)


def _is_as_we_wrote_it(path: Path, earlier: _Marker) -> bool:
    """People go on working in an updated workbook, so it is ours only for as long as they have not."""
    if path.name not in earlier.updated:
        return path.name in earlier.files
    with writing(path):
        return zlib.crc32(path.read_bytes()) == earlier.updated[path.name]


def _why_force_is_needed(folder: Path, names: Collection[str], earlier: _Marker, games: Array) -> str | None:
    """What would be lost by writing files of these names, or None if they replace only the same events."""
    present = [name for name in (*names, *earlier.files) if (folder / name).exists()]
    if not present:
        return None
    for name in present:
        if not _is_as_we_wrote_it(folder / name, earlier):
            return f"It already holds {name}."
    if np.isin(earlier.games, games).sum() < SAME_EVENTS_SHARE * len(earlier.games):
        return "It holds the results of other events."
    return None


def _with_updated(
    files: Mapping[str, Writer], name: str, data: bytes
) -> tuple[dict[str, Writer], list[Finding]]:
    """Our files and the updated workbook, which keeps its name even if one of ours has it."""
    renamed = {ours: MOVED_ASIDE + ours for ours in files if ours == name.lower()}
    notes = [
        note("updated", Place(name), f"The updated workbook has this name, so elobatch's own is {new_name}.")
        for new_name in renamed.values()
    ]
    return {name: of_bytes(data)} | {renamed.get(ours, ours): write for ours, write in files.items()}, notes


def write_folder(
    report: Report,
    folder: Path,
    kinds: Collection[str],
    force: bool,
    inputs: Collection[Path],
    to_update: ListFile | None = None,
) -> tuple[list[Path], list[Finding]]:
    """Write the report, and return the files written and any notes on them.

    The same events again, corrected or with more added, need no `force`.
    """
    checksums = {}
    if to_update:
        from batch.writers.own_workbook.update import updated_workbook

        updated = updated_workbook(to_update, report.outcome)
        checksums[to_update.path.name] = zlib.crc32(updated.data)
        files, notes = report_files(report, kinds, earlier_notes=updated.findings)
        files, renamings = _with_updated(files, to_update.path.name, updated.data)
        notes += renamings
    else:
        files, notes = report_files(report, kinds)
    if not files:
        return [], []
    paths = [folder / name for name in files]
    for path in paths:
        if _is_input(path, inputs):
            message = "It is an input of this run, and an input is never written over."
            remedy = "Choose another folder."
            raise refusal(
                "would-overwrite", Place(path.as_posix()), message, remedy, options=(Option("out"),)
            )
    games = _fingerprints(report)
    earlier = _read_marker(folder)
    if not force and (reason := _why_force_is_needed(folder, files, earlier, games)):
        remedy = "Choose another folder, or force the writing."
        options = (Option("out"), Option("force"))
        raise refusal("would-overwrite", Place(folder.as_posix()), reason, remedy, options=options)

    ours = [name for name in files if name not in checksums]
    checksums |= {name: checksum for name, checksum in earlier.updated.items() if name not in files}
    marker = _Marker(ours, games[:SAMPLE_SIZE].tolist(), checksums)
    write_together(folder, files | {MARKER: of_bytes(json.dumps(marker._asdict()).encode())})
    # What an earlier run wrote, and this one did not, would show stale figures.
    written = set(map(str.lower, files))
    stale = [folder / name for name in earlier.files if name not in written]
    remove_files(path for path in stale if not _is_input(path, inputs))
    return paths, notes
