"""Reading a book's opening list and events. A file whose content has not changed is not parsed again."""

import json
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from batch.book.folder.cache import Cache, code_digest
from batch.book.folder.digest import digest
from batch.book.folder.settings import BookFolder, fits
from batch.book.published.encodings import PublishedReadings, mended
from batch.model.book_paths import EVENTS, SETTINGS
from batch.model.findings import Finding, InputError, Place, warning
from batch.model.rating_list import Identities, RatingList
from batch.model.tables import Tables
from batch.readers.cells.files import opening, read_bytes
from batch.readers.event_file import read_events
from batch.readers.limits import MOST_GAMES, too_many_games
from batch.readers.options import unused_hints
from batch.readers.paths import files_in, is_ignored
from batch.readers.rating_list.read import read_rating_list
from batch.readers.read_files import Job, Progress, read_files

#: These refusals may be gone by the next run, though the file is the same, so they are not cached.
_PASSING_FAULTS = ("cannot-open", "limit")


@dataclass
class Inputs:
    tables: Tables
    rating_list: RatingList
    #: A digest of each file's content and of how the settings say to read it. Blank if it cannot be opened.
    files: dict[str, str]
    #: The players of the `standard_book`, if the settings name one.
    standard_people: Identities | None = None


class _File(NamedTuple):
    path: Path
    #: Its path within the book, as findings and records give it.
    name: str
    digest: str
    is_garbled: bool

    def cache_key(self, *more: object) -> str:
        return digest(code_digest(), self.name, self.digest, *more)


def read_inputs(book: BookFolder, progress: Progress | None = None, read_only: bool = False) -> Inputs:
    """The book's events and opening list. With `read_only` the cache is used, but not changed."""
    reader = _InputReader(book, read_only)
    tables = reader.events(progress)
    rating_list = reader.opening_list()
    if len(tables.games) > MOST_GAMES:
        raise too_many_games(Place(EVENTS))
    for pattern in book.settings.files:
        if not any(fits(pattern, name) for name in reader.digests):
            message = f'[files."{pattern}"] fits no file.'
            remedy = "Write the path as it is under events/."
            tables.findings.append(warning("unused-option", Place(SETTINGS), message, remedy))
    return Inputs(tables, rating_list, reader.digests)


def _event_paths(book: BookFolder) -> dict[str, Path]:
    """The files under events/, by their names within the book."""
    folder = book.folder / EVENTS
    with opening(EVENTS):
        paths = files_in(folder) if folder.exists() else []
    by_name: dict[str, Path] = {}
    for path in paths:
        as_spelt = path.relative_to(book.folder).as_posix()
        # macOS and Windows spell one accented name in different ways.
        name = unicodedata.normalize("NFC", as_spelt)
        if not is_ignored(name, book.settings.ignore):
            by_name[as_spelt if name in by_name else name] = path
    return by_name


class _InputReader:
    def __init__(self, book: BookFolder, read_only: bool) -> None:
        self.book = book
        self.list_cache = Cache(book.folder, "list", read_only)
        self.event_cache = Cache(book.folder, "events", read_only)
        self.event_keys: set[str] = set()
        self.published = PublishedReadings(book)
        self.digests: dict[str, str] = {}

    def opening_list(self) -> RatingList:
        path = self.book.opening_list()
        if path is None:
            return RatingList()
        file = self._open(path, path.name)
        keys = [file.cache_key(self.book.rating_settings())]
        rating_list: RatingList | None = self.list_cache.get(keys[-1])
        if rating_list is None:
            rating_list = read_rating_list(path, file.name, self.book.rules, self.book.hints(file.name))
            self.list_cache.put(keys[-1], rating_list)
        if self._may_have_read_otherwise(file, rating_list.findings):
            keys.append(file.cache_key(self.book.rating_settings(), self.published.version))
            as_published: RatingList | None = self.list_cache.get(keys[-1])
            if as_published is None:
                as_published = self._list_as_published(file, rating_list)
                self.list_cache.put(keys[-1], as_published)
            rating_list = as_published
        self.list_cache.keep_only(keys)
        rating_list.findings += self._unused_hints(file.name, rating_list.hints_used)
        return rating_list

    def events(self, progress: Progress | None) -> Tables:
        files = []
        parts = {}
        for name, path in _event_paths(self.book).items():
            try:
                files.append(self._open(path, name))
            except InputError as refused:
                self.digests[name] = ""
                parts[name] = Tables(findings=refused.findings)
        parts |= self._read_events(files, progress)
        for file in files:
            if self._may_have_read_otherwise(file, parts[file.name].findings):
                parts[file.name] = self._event_as_published(file, parts[file.name])
        self.event_cache.keep_only(self.event_keys)
        for name, part in parts.items():
            part.findings += self._unused_hints(name, part.hints_used)
        return Tables.join([parts[name] for name in sorted(parts)])

    def _open(self, path: Path, name: str) -> _File:
        with opening(name):
            data = read_bytes(path, name)
        settings = json.dumps(self.book.for_file(name), sort_keys=True, default=str)
        self.digests[name] = digest(data, settings)
        return _File(path, name, self.digests[name], is_garbled=mended(data) is not None)

    def _read_events(self, files: list[_File], progress: Progress | None) -> dict[str, Tables]:
        """Each file's tables, from the cache where it has them."""
        keys = {file.name: file.cache_key() for file in files}
        self.event_keys.update(keys.values())
        parts = {name: self.event_cache.get(key) for name, key in keys.items()}
        unread = [file for file in files if parts[file.name] is None]
        jobs = [Job(file.path, file.name, self.book.hints(file.name)) for file in unread]
        for file, part in zip(unread, read_files(jobs, progress), strict=True):
            parts[file.name] = part
            if not any(finding.code in _PASSING_FAULTS for finding in part.findings):
                self.event_cache.put(keys[file.name], part)
        return parts

    def _may_have_read_otherwise(self, file: _File, findings: list[Finding]) -> bool:
        """Whether a list was published with this file, and its encoding is a matter of guessing."""
        is_in_doubt = file.is_garbled or any(finding.code == "guessed-encoding" for finding in findings)
        return is_in_doubt and not self.book.hints(file.name).encoding and self.published.has(file.name)

    def _event_as_published(self, file: _File, as_guessed: Tables) -> Tables:
        key = file.cache_key(self.published.version)
        self.event_keys.add(key)
        tables: Tables | None = self.event_cache.get(key)
        if tables is not None:
            return tables

        def read(data: bytes) -> Tables:
            return read_events(data, file.name, self.book.hints(file.name))

        with opening(file.name):
            reading = self.published.of_event(read_bytes(file.path, file.name), file.name, read)
        tables = as_guessed
        if reading:
            tables = read(reading.text.encode())
            tables.findings.insert(0, reading.note)
        self.event_cache.put(key, tables)
        return tables

    def _list_as_published(self, file: _File, as_guessed: RatingList) -> RatingList:
        with opening(file.name):
            reading = self.published.of_list(read_bytes(file.path, file.name), file.name)
        if reading is None:
            return as_guessed
        with opening(file.name), TemporaryDirectory() as folder:
            copy = Path(folder, file.name)
            copy.write_bytes(reading.text.encode())
            rating_list = read_rating_list(copy, file.name, self.book.rules, self.book.hints(file.name))
        rating_list.findings.insert(0, reading.note)
        return rating_list

    def _unused_hints(self, name: str, used: set[str]) -> list[Finding]:
        """Errors only where the settings name this very file, since a pattern may cover several kinds."""
        if not any(fits(pattern, name) and "*" not in pattern for pattern in self.book.settings.files):
            return []
        return [fault._replace(place=Place(name)) for fault in unused_hints(self.book.hints(name), used)]
