"""From the paths given to the files that are read."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

from batch.model.findings import Finding, Place, error

#: Notes and settings that people keep beside their results.
_NOT_RESULTS = (".md", ".toml", ".ini", ".lnk", ".tmp", ".bak")


_OUR_START = re.compile(
    rb"(\xef\xbb\xbf)?(id,name,status,old_rating,|event,date,round,white_id,white,black_id,black,result,counted,"
    rb"|level,code,file,|number,recorded,action,|id,(fide_id,)?name,.*,last_played,last_event"
    rb'|<!doctype html>\s*<meta name="generator" content="elobatch">)'
)


def _is_ours(path: Path) -> bool:
    """Whether elobatch wrote this file, by its content. One that cannot be opened is reported later."""
    with suppress(Exception), path.open("rb") as file:
        if path.suffix != ".xlsx":
            return bool(_OUR_START.match(file.read(400)))
        with ZipFile(file) as archive, archive.open("xl/workbook.xml") as part:
            sheets = re.findall(rb'<sheet [^>]*?name="([^"]*)"', part.read(20_000))
        return sheets == [b"Ratings", b"Changes", b"Games", b"Findings", b"Run"]
    return False


def _in_folder(folder: Path, seen: set[Path]) -> Iterator[Path]:
    if folder.resolve() in seen:
        return
    seen.add(folder.resolve())
    ours = ("reports", "published") if (folder / "elobatch.toml").exists() else ()
    with os.scandir(folder) as found:
        items = sorted(found, key=lambda item: item.name)
    for item in items:
        path = Path(item.path)
        if item.name.startswith((".", "~$")) or item.name in ("__MACOSX", "Thumbs.db", *ours):
            continue
        if item.is_dir():
            yield from _in_folder(path, seen)
        elif path.suffix.lower() not in _NOT_RESULTS and (
            not path.exists() or (item.is_file() and not _is_ours(path))
        ):
            yield path


def files_in(folder: Path) -> list[Path]:
    return list(_in_folder(folder, set()))


def find_files(paths: Iterable[Path], leave_out: Iterable[Path], findings: list[Finding]) -> list[Path]:
    """Each file once, in the order of the paths' names, whatever the order of the arguments."""
    others = {os.path.realpath(path) for path in leave_out}
    files: dict[str, Path] = {}
    for given in sorted(paths, key=Path.as_posix):
        try:
            # A Windows shell leaves *.csv for the program to expand.
            wild = "*" in given.name and not given.exists()
            found = (
                files_in(given)
                if given.is_dir()
                else sorted(given.parent.glob(given.name))
                if wild
                else [given]
            )
        except OSError as fault:
            findings.append(
                error("cannot-open", Place(given.as_posix()), f"{fault.strerror}.", "Check the path.")
            )
            continue
        real = {os.path.realpath(path): path for path in found}
        real = {key: path for key, path in real.items() if key not in others}
        if not real:
            findings.append(
                error("no-games", Place(given.as_posix()), "It has no files of results.", "Check the path.")
            )
        files = real | files
    return sorted(files.values(), key=Path.as_posix)
