"""Changes to a book's folder that a person would otherwise make by hand. The caller holds the lock."""

import unicodedata
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath

import tomlkit

from batch.book.folder.settings import BookFolder
from batch.checks.book_folders import SETTINGS
from batch.model.findings import OptionError, Place, quoted, refusal
from batch.model.remedies import Option
from batch.readers.cells.files import opening
from batch.readers.options import Hints, parse_columns
from batch.writers.atomic import of_bytes, write_together


def _as_compared(name: str) -> str:
    """Windows and macOS take names that differ only in capitals or accents' spelling for one."""
    return unicodedata.normalize("NFC", name).casefold()


def add_events(book: BookFolder, files: Mapping[str, bytes], replace: bool) -> list[Path]:
    """Put these files in events/, all or none. One that is there with other content needs `replace`."""
    folder = book.folder / "events"
    with opening("events"):
        present = {_as_compared(path.name): path for path in folder.glob("*")}
    writers = {}
    for name, data in files.items():
        if PureWindowsPath(name).name != name or name.startswith("."):
            raise OptionError(f"{quoted(name)} is not a plain name of a file.")
        path = present.get(_as_compared(name), folder / name)
        with opening(f"events/{path.name}"):
            is_in_the_way = path.exists() and not replace and path.read_bytes() != data
        if is_in_the_way:
            message = "The book has another file of this name, so nothing was added."
            remedy = "Rename the new one, or say that it replaces the old."
            raise refusal("would-overwrite", Place(f"events/{path.name}"), message, remedy)
        writers[path.name] = of_bytes(data)
    write_together(folder, writers)
    return [folder / name for name in writers]


def set_file_option(book: BookFolder, file: str, option: Option) -> None:
    """Put an option under `[files."..."]` in the settings, whose other lines and comments stay."""
    key = option.name.replace("-", "_")
    if key not in ("column", "sheet", "encoding", "date_order", "layout"):
        raise OptionError(f"A book takes no --{option.name} for a file.")
    # This refuses a bad value before it can make the book unreadable.
    Hints.from_options({key: [option.value] if key == "column" else option.value})
    with opening(SETTINGS):
        settings = tomlkit.parse((book.folder / SETTINGS).read_bytes().decode("utf-8-sig", "replace"))
    files = settings.setdefault("files", tomlkit.table(is_super_table=True))
    table = files.setdefault(file.removeprefix("events/"), tomlkit.table())
    if key == "column":
        table.setdefault("columns", tomlkit.inline_table()).update(dict(parse_columns([option.value])))
    else:
        table[key] = option.value
    write_together(book.folder, {SETTINGS: of_bytes(settings.as_string().encode("utf-8"))})
