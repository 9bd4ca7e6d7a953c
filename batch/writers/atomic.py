"""Writing files and folders so that each appears whole or not at all."""

import errno
import filecmp
import glob
import os
import shutil
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from batch.model.findings import Place, refusal

Writer = Callable[[BinaryIO], object]

#: The seconds to wait before each further try at renaming.
_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8)


def of_bytes(data: bytes) -> Writer:
    """A writer of these bytes."""
    return lambda file: file.write(data)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn what the system can raise while writing into a refusal."""
    try:
        yield
    except OSError as fault:
        if fault.errno == errno.ENOSPC:
            message = "The disk is full."
            remedy = "Free some space, and try again."
        elif isinstance(fault, PermissionError):
            message = "It cannot be written. It may be open in Excel, or read-only."
            remedy = "Close it, and try again."
        else:
            message = f"It cannot be written: {fault.strerror or fault}."
            remedy = "Choose another folder."
        raise refusal("cannot-write", Place(path.as_posix()), message, remedy) from None


def write_durably(path: Path, write: Writer) -> None:
    """Write a file, and wait until it is on the disk."""
    with path.open("wb") as file:
        write(file)
        file.flush()
        os.fsync(file.fileno())


def remove_files(paths: Iterable[Path]) -> None:
    """Remove those of the files that are there, and that no other program holds."""
    for path in paths:
        with suppress(OSError):
            path.unlink()


def _rename(path: Path, target: Path) -> None:
    """On Windows a virus scanner or a sync program holds a fresh file for a moment, so it is tried again."""
    for seconds in _PAUSES:
        with suppress(PermissionError):
            path.replace(target)
            return
        time.sleep(seconds)
    path.replace(target)


def _is_unchanged(draft: Path, path: Path) -> bool:
    filecmp.clear_cache()
    try:
        return filecmp.cmp(draft, path, shallow=False)
    except OSError:
        return False


@contextmanager
def drafted(folder: Path, files: Mapping[str, Writer]) -> Iterator[dict[str, Path]]:
    """Write the files under hidden names. Those that are not put in place are removed afterwards."""
    drafts = {name: folder / f".{name}.{os.getpid()}.part" for name in files}
    try:
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
        for name, write in files.items():
            # A run that was killed leaves its drafts.
            remove_files(folder.glob(f".{glob.escape(name)}.*.part"))
            with writing(folder / name):
                write_durably(drafts[name], write)
        yield drafts
    finally:
        remove_files(drafts.values())


def put_in_place(folder: Path, drafts: Mapping[str, Path]) -> None:
    """Give their names to the drafts that differ from the files of those names."""
    changed = [name for name in drafts if not _is_unchanged(drafts[name], folder / name)]
    # A file that Excel holds must stop the run before any other is replaced.
    for name in changed:
        with writing(folder / name), suppress(FileNotFoundError):
            (folder / name).open("r+b").close()
            # Windows refuses even this renaming if a program has the file open only to read it.
            _rename(folder / name, folder / name)
    for name in changed:
        with writing(folder / name):
            _rename(drafts[name], folder / name)


def write_together(folder: Path, files: Mapping[str, Writer]) -> None:
    """Write all the files under hidden names, and only then put those that differ in place."""
    with drafted(folder, files) as drafts:
        put_in_place(folder, drafts)


def put_folder_in_place(folder: Path, files: Mapping[str, Writer]) -> None:
    """Make a new folder under a hidden name, and then rename it. The files' names may have subfolders."""
    draft = folder.with_name(".draft")
    try:
        with writing(folder):
            shutil.rmtree(draft, ignore_errors=True)
            for name, write in files.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                write_durably(draft / name, write)
            _rename(draft, folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def update_folder(folder: Path, files: Iterable[tuple[str, bytes]], stale_patterns: Iterable[str]) -> None:
    """Bring a folder of many files up to date. Only files that differ are written.

    A file that is not among `files` is removed if it fits one of `stale_patterns`. Any other is the user's.
    """
    draft = folder / ".page.part"
    current = set()
    for name, data in files:
        path = folder / name
        current.add(path)
        with writing(path):
            if not path.exists() or path.read_bytes() != data:
                path.parent.mkdir(parents=True, exist_ok=True)
                draft.write_bytes(data)
                _rename(draft, path)
    ours = {path for pattern in stale_patterns for path in folder.glob(pattern)}
    remove_files([draft, *(ours - current)])
