"""Changes to a book's folder that a person would otherwise make by hand. The caller holds the lock."""

import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Any

import tomlkit

from batch.book.folder.settings import BookFolder
from batch.checks.book_folders import SETTINGS
from batch.model.findings import InputError, OptionError, Place, error, quoted
from batch.model.remedies import Option
from batch.readers.cells.files import opening
from batch.readers.options import Hints, parse_columns
from batch.rules.load import toml_text
from batch.writers.atomic import of_bytes, write_together


def _as_compared(name: str) -> str:
    """Windows and macOS take names that differ only in capitals or accents' spelling for one."""
    return unicodedata.normalize("NFC", name).casefold()


def _numbered_names(name: str) -> Iterator[str]:
    """open.csv, then open (2).csv, and so on."""
    yield name
    for number in count(2):
        yield f"{Path(name).stem} ({number}){Path(name).suffix}"


def add_events(book: BookFolder, files: Mapping[str, bytes], on_clash: str) -> list[Path]:
    """Put these files in events/, all or none. `on_clash` is as in `Book.add_events`."""
    folder = book.folder / "events"
    with opening("events"):
        present = {_as_compared(path.name): path.name for path in folder.glob("*")}
    added: dict[str, bytes] = {}

    def as_present(name: str) -> str:
        return present.get(_as_compared(name), name)

    def clashes(name: str, data: bytes) -> bool:
        with opening(f"events/{name}"):
            path = folder / name
            return name in added or (path.exists() and (path.is_dir() or path.read_bytes() != data))

    refused = []
    for given, data in files.items():
        if PureWindowsPath(given).name != given or given.startswith("."):
            raise OptionError(f"{quoted(given)} is not a plain name of a file.")
        name = as_present(given)
        if on_clash == "keep both":
            name = next(each for each in map(as_present, _numbered_names(given)) if not clashes(each, data))
        elif on_clash == "refuse" and clashes(name, data):
            message = "The book has another file of this name, so nothing was added."
            remedy = "Rename the new one, or say that it replaces the old."
            refused.append(error("would-overwrite", Place(f"events/{name}"), message, remedy))
        added[name] = data
    if refused:
        raise InputError(*refused)
    write_together(folder, {name: of_bytes(data) for name, data in added.items()})
    return [folder / name for name in added]


@contextmanager
def _editing_files(book: BookFolder) -> Iterator[Any]:
    """Yields the settings' table `files`, and saves it. The other lines and the comments stay."""
    with opening(SETTINGS):
        settings = tomlkit.parse(toml_text((book.folder / SETTINGS).read_bytes()))
    yield settings.setdefault("files", tomlkit.table(is_super_table=True))
    write_together(book.folder, {SETTINGS: of_bytes(settings.as_string().encode("utf-8"))})


def set_file_option(book: BookFolder, file: str, option: Option) -> None:
    """Put an option under `[files."..."]` in the settings."""
    key = option.name.replace("-", "_")
    if key not in ("column", "sheet", "encoding", "date_order", "layout"):
        raise OptionError(f"A book takes no --{option.name} for a file.")
    # This refuses a bad value before it can make the book unreadable.
    Hints.from_options({key: [option.value] if key == "column" else option.value})
    with _editing_files(book) as files:
        table = files.setdefault(file.removeprefix("events/"), tomlkit.table())
        if key == "column":
            table.setdefault("columns", tomlkit.inline_table()).update(dict(parse_columns([option.value])))
        else:
            table[key] = option.value


def forget_file_options(book: BookFolder, file: str) -> None:
    with _editing_files(book) as files:
        files.pop(file, None)
