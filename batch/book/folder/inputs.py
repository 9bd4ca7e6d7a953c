"""Reading a book's opening list and events. A file whose content has not changed is not parsed again."""

import json
import time
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from batch.book.folder.cache import Cache, code_digest
from batch.book.folder.digest import digest
from batch.book.folder.settings import BookFolder
from batch.model.book_paths import EVENTS, SETTINGS, fits
from batch.model.findings import Finding, InputError, Place, warning
from batch.model.memory import Memory
from batch.model.rating_list import RatingList
from batch.model.replies import Replies
from batch.model.tables import Tables
from batch.readers.cells.files import opening, read_bytes
from batch.readers.doubts import list_as_answered, read_as_answered
from batch.readers.limits import MOST_GAMES, too_many_games
from batch.readers.options import Hints, unused_hints
from batch.readers.paths import files_in, is_ignored
from batch.readers.rating_list.read import read_rating_list
from batch.readers.read_files import Job, Progress, read_files
from batch.repeats.fingerprints import Filed
from batch.rules.system import Rules

#: These refusals may be gone by the next run, though the file is the same, so they are not cached.
_PASSING_FAULTS = ("cannot-open", "limit")
#: So many files are remembered as one table, so that a new file has few to be joined with.
_BUNDLE = 32
#: A memory stick keeps a file's time to so many seconds.
_COARSEST_CLOCK = 2
_AS_JSON = json.JSONEncoder(sort_keys=True, default=str)


def event_paths(book: BookFolder) -> dict[str, Path]:
    """The files under events/, by their names within the book."""
    folder = book.folder / EVENTS
    with opening(EVENTS):
        paths = files_in(folder) if folder.exists() else []
    by_name: dict[str, Path] = {}
    depth = len(book.folder.parts)
    for path in paths:
        as_spelt = "/".join(path.parts[depth:])
        # macOS and Windows spell one accented name in different ways.
        name = unicodedata.normalize("NFC", as_spelt)
        if not is_ignored(name, book.settings.ignore):
            by_name[as_spelt if name in by_name else name] = path
    return by_name


def _version(path: Path) -> object:
    """Differs whenever the file's content may. One that was just saved could change at the same time."""
    status = path.stat()
    is_fresh = time.time() - status.st_mtime < _COARSEST_CLOCK
    return object() if is_fresh else (status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def _in_bundles(parts: list[Tables], memory: Memory) -> list[Tables]:
    """The parts joined so many at a time. A bundle keeps its parts, so that no others can get their ids."""
    bundles = [parts[start : start + _BUNDLE] for start in range(0, len(parts), _BUNDLE)]
    return [memory.recall(tuple(map(id, own)), partial(_with_parts, own))[0] for own in bundles]


def _with_parts(parts: list[Tables]) -> tuple[Tables, list[Tables]]:
    return Tables.join(parts), parts


class Inputs:
    """The book's events, and each opening list as its `rules` read it. `read_only` spares the cache."""

    def __init__(
        self,
        book: BookFolder,
        rules: Mapping[str, Rules],
        replies: Replies,
        progress: Progress | None,
        read_only: bool,
        memory: Memory | None,
    ) -> None:
        self._memory = memory
        self._book = book
        self._replies = replies
        self._cache = Cache(book.folder, "files", read_only)
        self._keys: set[str] = set()
        #: A digest of each file's content and of how it is to be read. Blank if it cannot be opened.
        self.files: dict[str, str] = {}
        self.tables = self._events(progress)
        self.rating_lists = {name: self._opening_list(name, rules[name]) for name in rules}
        self._cache.keep_only(self._keys)
        if len(self.tables.games) > MOST_GAMES:
            raise too_many_games(Place(EVENTS))
        for pattern in book.settings.files:
            if not any(fits(pattern, name) for name in self.files):
                message = f'[files."{pattern}"] fits no file.'
                remedy = "Write the path as it is under events/."
                self.tables.findings.append(warning("unused-option", Place(SETTINGS), message, remedy))

    def _opening_list(self, name: str, rules: Rules) -> RatingList:
        path = self._book.of_list(name).opening_list()
        if path is None:
            return RatingList()
        job = self._open(path, path.name)

        def read(hints: Hints) -> RatingList:
            key = self._key(job._replace(hints=hints), rules)
            rating_list: RatingList | None = self._cache.get(key)
            if rating_list is None:
                rating_list = read_rating_list(path, job.file, rules, hints)
                self._cache.put(key, rating_list)
            return rating_list

        rating_list = list_as_answered(job.hints, self._replies, read)
        rating_list.findings += self._unused_hints(job.file, rating_list.hints_used)
        return rating_list

    def _events(self, progress: Progress | None) -> Tables:
        jobs = []
        parts = {}
        unused = []
        for name, path in event_paths(self._book).items():
            try:
                jobs.append(self._open(path, name))
            except InputError as refused:
                self.files[name] = ""
                parts[name] = Tables(findings=refused.findings)
        for job, part in zip(jobs, self._read(jobs, progress), strict=True):
            parts[job.file] = read_as_answered(part, job.hints, self._replies, partial(self._read_again, job))
            unused += self._unused_hints(job.file, parts[job.file].hints_used)
        in_order = [parts[name] for name in sorted(parts)]
        joined = Tables.join(_in_bundles(in_order, self._memory) if self._memory else in_order)
        # A copy, since a part that is remembered must stay as it was read.
        return replace(joined, findings=joined.findings + unused)

    def _open(self, path: Path, name: str) -> Job:
        settings = _AS_JSON.encode(self._book.for_file(name))

        def read() -> str:
            return digest(read_bytes(path, name), settings)

        with opening(name):
            self.files[name] = (
                self._memory.recall((name, settings, _version(path)), read) if self._memory else read()
            )
        return Job(path, name, self._book.hints(name))

    def _key(self, job: Job, *more: object) -> str:
        key = digest(code_digest(), job.file, self.files[job.file], job.hints, *more)
        self._keys.add(key)
        return key

    def _cached(self, key: str) -> Any:
        return (
            self._memory.recall(key, partial(self._cache.get, key)) if self._memory else self._cache.get(key)
        )

    def _read(self, jobs: list[Job], progress: Progress | None = None) -> list[Tables]:
        """Each file's tables, from the cache where it has them."""
        keys = list(map(self._key, jobs))
        parts: list[Tables] = list(map(self._cached, keys))
        unread = [number for number, part in enumerate(parts) if part is None]
        read = read_files([jobs[number] for number in unread], progress)
        for number, part in zip(unread, read, strict=True):
            parts[number] = part
            if not any(finding.code in _PASSING_FAULTS for finding in part.findings):
                self._cache.put(keys[number], part)
                if self._memory:
                    self._memory.keep(keys[number], part)
        return parts

    def _read_again(self, job: Job, hints: Hints) -> Tables:
        """A file that an answer has had read otherwise counts as a changed file."""
        (part,) = self._read([job._replace(hints=hints)])
        self.files[job.file] = digest(self.files[job.file], Filed.of(part).key)
        return part

    def _unused_hints(self, name: str, used: set[str]) -> list[Finding]:
        """Errors only where the settings name this very file, since a pattern may cover several kinds."""
        if not any(fits(pattern, name) and "*" not in pattern for pattern in self._book.settings.files):
            return []
        return [fault._replace(place=Place(name)) for fault in unused_hints(self._book.hints(name), used)]
