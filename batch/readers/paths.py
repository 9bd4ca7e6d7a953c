"""From the paths given to the files that are read."""

import glob
import json
import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path
from zipfile import ZipFile

from batch.model.findings import Finding, InputError, Place, error
from batch.readers.cells.files import is_in_the_cloud
from batch.readers.event_file import read_events, sheets_of
from batch.readers.no_games import holds_results
from batch.readers.options import Hints

#: Notes and settings that people keep beside their results.
_NOT_RESULTS = (".toml", ".ini", ".lnk", ".tmp", ".bak")
#: What the systems and Office leave in folders, besides hidden files and lock files.
_LITTER = ("__MACOSX", "Thumbs.db", "Icon\r", "Icon")

#: The hidden file in which an output folder lists its outputs.
MARKER = ".elobatch-run.json"
#: How each text file that elobatch writes begins.
_OUR_STARTS = (
    rb"id,name,status,old_rating,",
    rb"event,date,round,white_id,white,black_id,black,result,counted,",
    rb"level,code,file,",
    rb"event,place,id,name,points,old_rating,",
    rb"event,prize,place,id,name,",
    rb"rules,mode,k,games,log_loss,",
    rb"number,recorded,action,",
    rb"id,(fide_id,)?name,.*,last_played,last_event",
    rb'<!doctype html>\s*(<html[^>]*>\s*)?<meta name="generator" content="elobatch">',
)
_OUR_START = re.compile(rb"(\xef\xbb\xbf)?(" + b"|".join(_OUR_STARTS) + rb")")
_OUR_SHEETS = [b"Ratings", b"Changes", b"Games", b"Findings", b"Run"]
_NOTICEBOARD = b">elobatch noticeboard<"  # its subject
# Enough for our longest header, and for the part of a workbook that lists our sheets.
_HEADER_BYTES = 400
_SHEET_LIST_BYTES = 20_000


def _is_ours(path: Path) -> bool:
    """Whether elobatch wrote this file, by its content. One that cannot be opened is reported later."""
    with suppress(Exception), path.open("rb", buffering=0) as file:
        if path.suffix == ".trf":  # it is like any other, so only its folder's marker can tell
            return path.name in json.loads((path.parent / MARKER).read_bytes())["files"]
        if path.suffix != ".xlsx":
            return bool(_OUR_START.match(file.read(_HEADER_BYTES)))
        with ZipFile(file) as archive:
            with archive.open("xl/workbook.xml") as part:
                sheets = re.findall(rb'<sheet [^>]*?name="([^"]*)"', part.read(_SHEET_LIST_BYTES))
            if sheets == _OUR_SHEETS:
                return True
            with archive.open("docProps/core.xml") as part:
                return _NOTICEBOARD in part.read(_SHEET_LIST_BYTES)
    return False


def _is_litter(path: Path) -> bool:
    """A stand-in from iCloud is none: it is kept, so that reading it reports the missing file."""
    if is_in_the_cloud(path):
        return Path(path.stem).suffix.lower() in _NOT_RESULTS
    return path.name.startswith((".", "~$")) or path.name in _LITTER


def is_ignored(file: str, patterns: Sequence[str]) -> bool:
    """Whether a pattern fits the path, a folder in it, or what follows any folder. Only * is special."""

    def plain(path: str) -> str:
        return unicodedata.normalize("NFC", path).casefold().replace("\\", "/").removeprefix("./").strip("/")

    escaped = ("*".join(map(glob.escape, plain(pattern).split("*"))) for pattern in patterns)
    return any(fnmatchcase(f"/{plain(file)}/", f"*/{pattern}/*") for pattern in escaped)


def _is_notes(path: Path) -> bool:
    """Whether a Markdown file has no games, and no table that looks like results."""
    with suppress(OSError, InputError):
        file = (path.read_bytes(), path.name, Hints())
        has_games = len(read_events(*file).games)
        return not has_games and not any(holds_results(sheet, halves=False) for sheet in sheets_of(*file))
    return False


def files_in(folder: Path, visited: set[Path] | None = None) -> list[Path]:
    """The files that may hold results, in this folder and those within it that have not been visited."""
    visited = visited or set()
    if folder.resolve() in visited:
        return []
    visited.add(folder.resolve())
    of_a_book = ("reports", "published") if (folder / "elobatch.toml").exists() else ()
    files = []
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        path = folder / entry.name
        if _is_litter(path) or entry.name in of_a_book:
            continue
        # An entry knows its kind without asking the system again, but raises for a circle of links.
        known = path if entry.is_symlink() else entry
        if known.is_dir():
            files += files_in(path, visited)
        elif (suffix := path.suffix.lower()) in _NOT_RESULTS:
            continue
        elif known.is_file():
            files += [] if _is_ours(path) or (suffix == ".md" and _is_notes(path)) else [path]
        elif not path.exists():
            files.append(path)  # A broken link is kept, so that reading it reports it.
    return files


def _files_meant(given: Path) -> list[Path]:
    if given.is_dir():
        return files_in(given)
    # A Windows shell leaves *.csv for the program to expand.
    if set("*?") & set(str(given)) and not os.path.lexists(given):
        matches = map(Path, glob.glob(str(given).replace("[", "[[]"), recursive=True))  # noqa: PTH207
        return [file for path in sorted(matches) if not _is_litter(path) for file in _files_meant(path)]
    return [given]


def find_files(
    paths: Sequence[Path], leave_out: Iterable[Path], findings: list[Finding], ignore: Sequence[str] = ()
) -> list[Path]:
    """Each file once, in the order of the paths' names, whatever the order of the arguments."""
    left_out = {os.path.realpath(path) for path in leave_out}
    by_real_path: dict[str, Path] = {}
    # Other shells expand *.xlsx themselves, and take in the lock files of the workbooks that are open.
    paths = [path for path in paths if not path.name.startswith("~$")] or paths
    for given in sorted(paths, key=Path.as_posix):
        place = Place(given.as_posix())
        try:
            meant = {os.path.realpath(path): path for path in _files_meant(given)}
        except OSError as fault:
            findings.append(error("cannot-open", place, f"{fault.strerror}.", "Check the path."))
            continue
        # A workbook that is named as both may hold both the list and the results.
        wanted = meant.keys() - (left_out if list(meant.values()) != [given] else set())
        if not wanted:
            findings.append(error("no-games", place, "It has no files of results.", "Check the path."))
        for real_path in wanted:
            if not is_ignored(meant[real_path].as_posix(), ignore):
                by_real_path.setdefault(real_path, meant[real_path])
    if paths and ignore and not by_real_path:
        findings.append(error("no-games", Place(), "Every file is to be ignored.", "Check the patterns."))
    return sorted(by_real_path.values(), key=Path.as_posix)
