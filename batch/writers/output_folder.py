"""A run's output folder: its name, its files, and what may be written over."""

import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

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
from batch.writers.atomic import Writer, of_bytes
from batch.writers.formats import Command, file_names, report_files
from batch.writers.guarded_folder import MOVED_ASIDE, GuardedFolder

#: Enough games to judge a share by, in a marker that stays small.
SAMPLE_SIZE = 100
#: A run is of the same events if it has this share of the sampled games. A corrected name or a few corrected
#: results leave well over half of them, and other events among the same players repeat far fewer.
SAME_EVENTS_SHARE = 0.6
#: Of the title in a folder's name. Windows allows a whole path only 260 characters.
LONGEST_TITLE = 60

#: The name of a period's folder, such as 2026, 2026-03, 2026-Q1 or 2026-W10.
_PERIOD_FOLDER = re.compile("[0-9]{4}(-[QW]?[0-9]{1,2})?")
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")
#: A fingerprint keeps 52 of its 64 bits, which any reader of JSON can hold exactly.
_DROPPED_BITS = np.uint64(12)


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


def _is_input(path: Path, inputs: Collection[Path]) -> bool:
    return path.exists() and any(source.exists() and path.samefile(source) for source in inputs)


def refuse_inputs(paths: Iterable[Path], inputs: Collection[Path]) -> None:
    """Raises InputError if a file that is to be written is one of the run's inputs."""
    for path in paths:
        if _is_input(path, inputs):
            message = "It is an input of this run, and an input is never written over."
            place = Place(path.as_posix())
            raise refusal(
                "would-overwrite", place, message, "Choose another folder.", options=(Option("out"),)
            )


def _holds_other_events(folder: GuardedFolder, games: Array) -> bool:
    earlier = folder.earlier
    is_the_same = np.isin(earlier.games, games).sum() >= SAME_EVENTS_SHARE * len(earlier.games)
    return not is_the_same and bool(folder.present([*earlier.files, *earlier.checksums]))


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

    The same events again, corrected or with more added, need no `force`, unless a file was edited.
    """
    if to_update:
        from batch.writers.own_workbook.update import updated_workbook

        updated = updated_workbook(to_update, report.outcome)
        files, notes = report_files(report, kinds, earlier_notes=updated.findings)
        files, renamings = _with_updated(files, to_update.path.name, updated.data)
        notes += renamings
    else:
        files, notes = report_files(report, kinds)
    if not files:
        return [], []
    paths = [folder / name for name in files]
    refuse_inputs(paths, inputs)
    games = _fingerprints(report)
    guarded = GuardedFolder(folder)
    if not force and _holds_other_events(guarded, games):
        message = "It holds the results of other events."
        remedy = "Choose another folder, or force the writing."
        options = (Option("out"), Option("force"))
        raise refusal("would-overwrite", Place(folder.as_posix()), message, remedy, options=options)
    lasting = [name for name in guarded.earlier.files if _is_input(folder / name, inputs)]
    if to_update:
        lasting.append(to_update.path.name)
    return paths, notes + guarded.write(files, force, games[:SAMPLE_SIZE].tolist(), lasting)


def write_period_folder(
    folder: Path, files: Mapping[str, Writer], force: bool = False, subfolder: str = ""
) -> list[Finding]:
    """Write a book's current figures to their period's folder, and clear the other periods' beside it.

    Without `force`, it raises InputError and changes nothing if a file that was edited is in the way.
    A further list has a `subfolder`, and goes before the main one so that an emptied folder can be removed.
    """
    ours = file_names(Command.BOOK_RUN)
    findings = GuardedFolder(folder / subfolder, ours).write(files, force)
    for other in sorted(folder.parent.iterdir()):
        if other != folder and _PERIOD_FOLDER.fullmatch(other.name):
            findings += GuardedFolder(other / subfolder, ours).clear()
    return findings
