"""Reading a book's opening list and events. A file whose content has not changed is not parsed again."""

import json
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from batch.book.folder.cache import Cache, code_digest
from batch.book.folder.digest import digest
from batch.book.folder.settings import SETTINGS, BookFolder, fits
from batch.model.findings import Finding, InputError, Place, warning
from batch.model.rating_list import RatingList
from batch.model.tables import Tables
from batch.readers.cells.files import opening, read_bytes
from batch.readers.limits import MOST_GAMES, too_many_games
from batch.readers.options import unused_hints
from batch.readers.paths import files_in
from batch.readers.rating_list.read import read_rating_list
from batch.readers.read_files import Progress, read_files


@dataclass
class Inputs:
    tables: Tables
    rating_list: RatingList
    #: A digest of each file's content and of how the settings say to read it.
    files: dict[str, str]


def _mark(book: BookFolder, path: Path, file: str) -> str:
    return digest(read_bytes(path, file), json.dumps(book.for_file(file), sort_keys=True, default=str))


def _checked_hints(book: BookFolder, file: str, used: set[str]) -> list[Finding]:
    """Only where the settings name this very file, since a pattern may cover files of several kinds."""
    named = any(fits(pattern, file) and "*" not in pattern for pattern in book.values["files"])
    return (
        [fault._replace(place=Place(file)) for fault in unused_hints(book.hints(file), used)] if named else []
    )


def _opening(book: BookFolder, files: dict[str, str], read_only: bool) -> RatingList:
    path = book.opening_list()
    if path is None:
        return RatingList()
    with opening(path.name):
        files[path.name] = _mark(book, path, path.name)
    cache = Cache(book.folder, "list", read_only)
    key = digest(code_digest(), path.name, files[path.name], book.rating_settings())
    rating_list: RatingList | None = cache.get(key)
    if rating_list is None:
        rating_list = read_rating_list(path, path.name, book.rules, book.hints(path.name))
        cache.put(key, rating_list)
        cache.keep_only([key])
    rating_list.findings += _checked_hints(book, path.name, rating_list.hints_used)
    return rating_list


def _events(book: BookFolder, files: dict[str, str], progress: Progress | None, read_only: bool) -> Tables:
    parts: dict[str, Tables | None] = {}
    cache, keys, paths = Cache(book.folder, "events", read_only), {}, {}
    with opening("events"):
        found = files_in(book.folder / "events") if (book.folder / "events").exists() else []
    for path in found:
        # macOS and Windows spell one accented name in different ways.
        file = unicodedata.normalize("NFC", path.relative_to(book.folder).as_posix())
        file = file if file not in parts else path.relative_to(book.folder).as_posix()
        try:
            with opening(file):
                files[file] = _mark(book, path, file)
            keys[file], paths[file] = digest(code_digest(), file, files[file]), path
            parts[file] = cache.get(keys[file])
        except InputError as refused:
            files[file], parts[file] = "", Tables(findings=refused.findings)
    jobs = [(paths[file], file, book.hints(file)) for file, part in parts.items() if part is None]
    for (_, file, _), part in zip(jobs, read_files(jobs, progress), strict=True):
        parts[file] = part
        if not any(finding.code in ("cannot-open", "limit") for finding in part.findings):
            cache.put(keys[file], part)
    cache.keep_only(set(keys.values()))
    read = {file: part for file, part in sorted(parts.items()) if part}
    for file, part in read.items():
        part.findings += _checked_hints(book, file, part.hints_used)
    return Tables.join(list(read.values()))


def read_inputs(book: BookFolder, progress: Progress | None = None, read_only: bool = False) -> Inputs:
    files: dict[str, str] = {}
    tables, rating_list = _events(book, files, progress, read_only), _opening(book, files, read_only)
    if len(tables.games) > MOST_GAMES:
        raise too_many_games(Place("events"))
    for pattern in book.values["files"]:
        if not any(fits(pattern, file) for file in files):
            message, remedy = f'[files."{pattern}"] fits no file.', "Write the path as it is under events/."
            tables.findings.append(warning("unused-option", Place(SETTINGS), message, remedy))
    return Inputs(tables, rating_list, files)
