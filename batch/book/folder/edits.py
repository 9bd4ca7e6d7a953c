"""Changes to a book's folder that a person would otherwise make by hand. The caller holds the lock."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Any

import tomlkit

from batch.book.folder.settings import BookFolder, list_name, opening_lists
from batch.book.published.records import Published
from batch.model.answers import Option
from batch.model.book_paths import EVENTS, SETTINGS, short_event_path
from batch.model.findings import OptionError, Place, quoted, refusal
from batch.readers.cells.files import opening
from batch.readers.options import Hints, parse_columns
from batch.rules.load import toml_text
from batch.writers.atomic import of_bytes, remove_files, write_together


def _as_compared(name: str) -> str:
    """Windows and macOS take names that differ only in capitals or accents' spelling for one."""
    return unicodedata.normalize("NFC", name).casefold()


def _numbered_names(name: str) -> Iterator[str]:
    """open.csv, then open (2).csv, and so on."""
    yield name
    for number in count(2):
        yield f"{Path(name).stem} ({number}){Path(name).suffix}"


def _by_name(book: BookFolder) -> dict[str, list[str]]:
    """The paths of all that is under events/, from there on, by their names as compared."""
    folder = book.folder / EVENTS
    found = defaultdict(list)
    with opening(EVENTS):
        for path in sorted(folder.rglob("*")):
            found[_as_compared(path.name)].append(path.relative_to(folder).as_posix())
    return found


def _holds(book: BookFolder, file: str, data: bytes) -> bool:
    path = book.folder / EVENTS / file
    with opening(f"events/{file}"):
        return path.is_file() and path.read_bytes() == data


def clashes(book: BookFolder, files: Mapping[str, bytes]) -> dict[str, list[str]]:
    """For each file that the book does not have yet, the others of its name anywhere under events/."""
    present = _by_name(book)
    found = {}
    for name, data in files.items():
        others = present[_as_compared(name)]
        if others and not any(_holds(book, other, data) for other in others):
            found[name] = others
    return found


def add_events(book: BookFolder, files: Mapping[str, bytes], replacing: Mapping[str, str]) -> list[str]:
    """Put these files in events/, and return their paths there. `replacing` is as in `Book.add_events`."""
    for name in files:
        if PureWindowsPath(name).name != name or name.startswith("."):
            raise OptionError(f"{quoted(name)} is not a plain name of a file.")
    in_doubt = clashes(book, files)
    for name, others in in_doubt.items():
        if replacing.get(name) not in ("", *others):
            message = "The book has another file of this name, so nothing was added."
            remedy = "Say whether the new one replaces it."
            raise refusal("would-overwrite", Place(f"events/{others[0]}"), message, remedy)
    present = _by_name(book)
    targets = {}
    for name, data in files.items():
        target = replacing[name] if name in in_doubt else ""
        targets[target or _free_or_same(book, name, data, present)] = data
    for target, data in targets.items():
        path = book.folder / EVENTS / target
        write_together(path.parent, {path.name: of_bytes(data)})
    return list(targets)


def _free_or_same(book: BookFolder, name: str, data: bytes, present: dict[str, list[str]]) -> str:
    """Where the book has this very file, or else a name that is free, which is then taken."""
    for numbered in _numbered_names(name):
        others = present[_as_compared(numbered)]
        if not others:
            others.append(numbered)
            return numbered
        if same := next((other for other in others if _holds(book, other, data)), None):
            return same
    raise AssertionError("There is no end to the names.")


def set_opening_list(book: BookFolder, name: str, data: bytes) -> None:
    """Put a list in the place of the book's opening list, on which no published list may rest."""
    if Published(book).last:
        raise OptionError("A published list rests on the opening list. Change a player's details instead.")
    earlier = opening_lists(book.folder)
    target = list_name(Path(name))
    write_together(book.folder, {target: of_bytes(data)})
    remove_files(path for path in earlier if not path.samefile(book.folder / target))
    for path in earlier:
        forget_file_options(book, path.name)


@contextmanager
def editing_settings(book: BookFolder) -> Iterator[Any]:
    """Yields the settings, and saves them. The other lines and the comments stay."""
    with opening(SETTINGS):
        settings = tomlkit.parse(toml_text((book.folder / SETTINGS).read_bytes()))
    yield settings
    write_together(book.folder, {SETTINGS: of_bytes(settings.as_string().encode("utf-8"))})


def set_file_option(book: BookFolder, file: str, option: Option) -> None:
    """Put an option under `[files."..."]` in the settings."""
    key = option.name.replace("-", "_")
    if key not in ("column", "sheet", "encoding", "date_order", "layout"):
        raise OptionError(f"A book takes no {option.name} for a file.")
    # This refuses a bad value before it can make the book unreadable.
    Hints.from_options({key: [option.value] if key == "column" else option.value})
    with editing_settings(book) as settings:
        files = settings.setdefault("files", tomlkit.table(is_super_table=True))
        table = files.setdefault(short_event_path(file), tomlkit.table())
        if key == "column":
            table.setdefault("columns", tomlkit.inline_table()).update(dict(parse_columns([option.value])))
        else:
            table[key] = option.value


def forget_file_options(book: BookFolder, file: str) -> None:
    if file in book.settings.files:
        with editing_settings(book) as settings:
            del settings["files"][file]
