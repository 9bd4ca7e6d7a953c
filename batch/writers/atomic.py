"""Writing files so that each appears whole or not at all."""

import errno
import filecmp
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from batch.model.findings import Place, refusal

Writer = Callable[[BinaryIO], object]


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn what the system can raise while writing into a refusal."""
    try:
        yield
    except OSError as fault:
        if fault.errno == errno.ENOSPC:
            message, remedy = "The disk is full.", "Free some space, and run again."
        elif isinstance(fault, PermissionError):
            message, remedy = (
                "It cannot be written. It may be open in Excel, or read-only.",
                "Close it, and run again.",
            )
        else:
            message, remedy = f"It cannot be written: {fault.strerror or fault}.", "Choose another folder."
        raise refusal("cannot-write", Place(path.as_posix()), message, remedy) from None


def write_durably(path: Path, write: Writer) -> None:
    with path.open("wb") as file:
        write(file)
        file.flush()
        os.fsync(file.fileno())


def _same(draft: Path, path: Path) -> bool:
    with suppress(OSError):
        filecmp.clear_cache()
        return filecmp.cmp(draft, path, shallow=False)
    return False


def write_together(folder: Path, files: Mapping[str, Writer]) -> None:
    """Write all under hidden names, and only then put them in place. Excel's hold is found before that."""
    drafts = {name: folder / f".{name}.{os.getpid()}.part" for name in files}
    try:
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
            # Drafts of a run that was killed.
            for stale in (path for name in files for path in folder.glob(f".{name}.*.part")):
                stale.unlink(missing_ok=True)
        for name, write in files.items():
            with writing(folder / name):
                write_durably(drafts[name], write)
        changed = {name: draft for name, draft in drafts.items() if not _same(draft, folder / name)}
        for path in (folder / name for name in changed):
            with writing(path), suppress(FileNotFoundError):
                path.open("r+b").close()
        for name, draft in changed.items():
            with writing(folder / name):
                draft.replace(folder / name)
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def of_bytes(data: bytes) -> Writer:
    return lambda file: file.write(data)
