"""A folder of outputs. A hidden marker has each file's checksum, so that no work done by hand is lost."""

import json
import zlib
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from batch.model.answers import Option
from batch.model.findings import Finding, InputError, Place, error, note, some, warning
from batch.readers.paths import MARKER
from batch.writers.atomic import (
    Writer,
    drafted,
    of_bytes,
    put_folder_in_place,
    put_in_place,
    remove_files,
    writing,
)
from batch.writers.formats import NAMED_FILE, Command, file_names

#: Stands before the name of a file of ours whose usual name the updated workbook has.
MOVED_ASIDE = "elobatch-"
#: The subfolder for files of ours that have no checksum, and so may have been edited.
EARLIER = "earlier"

_CHUNK_BYTES = 1 << 20


class Marker(NamedTuple):
    #: Those that are removed when they are stale. An updated workbook is never among them.
    files: list[str]
    #: A sample of the games that they were made from.
    games: list[int]
    checksums: dict[str, int]


def _checksum(path: Path) -> int:
    checksum = 0
    with writing(path), path.open("rb") as file:
        while chunk := file.read(_CHUNK_BYTES):
            checksum = zlib.crc32(chunk, checksum)
    return checksum


def _read_marker(folder: Path) -> Marker | None:
    """None if it is missing or damaged."""
    names = file_names(Command.RATE) + file_names(Command.BOOK_RUN)
    ours = [prefix + name for name in names for prefix in ("", MOVED_ASIDE)]
    try:
        marker = json.loads((folder / MARKER).read_text("utf-8"))
        files = [name for name in marker["files"] if name in ours or NAMED_FILE.fullmatch(name)]
        games = [int(fingerprint) for fingerprint in marker["games"]]
        # An older marker has only the checksums of the updated workbooks.
        return Marker(files, games, dict(marker.get("checksums") or marker.get("updated", {})))
    except (OSError, ValueError, KeyError, TypeError):
        return None


class GuardedFolder:
    """Where there is no marker, the files named in `presumed` are taken for outputs with no checksum."""

    def __init__(self, path: Path, presumed: Sequence[str] = ()) -> None:
        self.path = path
        self.earlier = _read_marker(path) or Marker(list(presumed), [], {})

    def present(self, names: Collection[str]) -> list[str]:
        return [name for name in names if (self.path / name).is_file()]

    def _is_unproven(self, name: str) -> bool:
        return name in self.earlier.files and name not in self.earlier.checksums

    def _is_the_users(self, name: str) -> bool:
        """Whether it was edited since it was written, or was never an output."""
        if self._is_unproven(name):
            return False
        return _checksum(self.path / name) != self.earlier.checksums.get(name)

    def _would_overwrite(self, name: str) -> Finding:
        if name in self.earlier.checksums:
            message = "It has been changed since elobatch wrote it, and the changes would be lost."
        else:
            message = "It is there already, and would be lost."
        remedy = "Rename it or move it to keep it. If you do not need it, delete it."
        place = Place((self.path / name).as_posix())
        return error("would-overwrite", place, message, remedy, options=(Option("force"),))

    def _copy_unproven(self, names: Collection[str]) -> list[Finding]:
        unproven = list(filter(self._is_unproven, names))
        if not unproven:
            return []
        folders = (self.path / (f"{EARLIER}-{number}" if number > 1 else EARLIER) for number in count(1))
        folder = next(folder for folder in folders if not folder.exists())
        with writing(self.path):
            copies = {name: of_bytes((self.path / name).read_bytes()) for name in unproven}
        put_folder_in_place(folder, copies)
        message = f"It has copies of {some(unproven)}, since nothing shows whether they were edited by hand."
        return [note("earlier-files", Place(folder.as_posix()), message, "Delete it if they were not.")]

    def _remove_stale(self, names: Collection[str]) -> list[Finding]:
        """What an earlier run wrote, and this one did not, would show stale figures."""
        edited = list(filter(self._is_the_users, names))
        remove_files(self.path / name for name in names if name not in edited)
        message = "Its figures may be out of date, but it has been changed by hand, and so it stays."
        remedy = "Rename it, move it or delete it."
        return [
            warning("edited-file", Place((self.path / name).as_posix()), message, remedy) for name in edited
        ]

    def write(
        self,
        files: Mapping[str, Writer],
        force: bool,
        games: Sequence[int] = (),
        lasting: Collection[str] = (),
    ) -> list[Finding]:
        """Write the files, and remove the stale ones but for those in `lasting`.

        Without `force`, it raises InputError and changes nothing if a file of the user's is in the way.
        """
        written = set(map(str.lower, files))
        stale = [name for name in self.present(self.earlier.files) if name not in {*written, *lasting}]
        with drafted(self.path, files) as drafts:
            checksums = {name: _checksum(draft) for name, draft in drafts.items()}
            replaced = [
                name for name in self.present(files) if _checksum(self.path / name) != checksums[name]
            ]
            if not force and (in_the_way := list(filter(self._is_the_users, replaced))):
                raise InputError(*map(self._would_overwrite, in_the_way))
            findings = self._copy_unproven(replaced + stale)
            ours = [name for name in files if name not in lasting]
            marker = Marker(ours, list(games), self.earlier.checksums | checksums)
            with drafted(self.path, {MARKER: of_bytes(json.dumps(marker._asdict()).encode())}) as last:
                put_in_place(self.path, drafts | last)
        return findings + self._remove_stale(stale)

    def clear(self) -> list[Finding]:
        """Remove the outputs that have not been edited, and the folder if they were all that it held."""
        stale = self.present(self.earlier.files)
        findings = self._copy_unproven(stale) + self._remove_stale(stale)
        if not self.present([*stale, *self.earlier.checksums]):
            remove_files([self.path / MARKER])
            with suppress(OSError):  # it is not empty
                self.path.rmdir()
        return findings
