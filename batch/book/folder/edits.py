"""Changes to a book's folder that a person would otherwise make by hand. The caller holds the lock."""

import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Any

import tomlkit

from batch.book.folder.inputs import event_paths
from batch.book.folder.log import read_log
from batch.book.folder.settings import BookFolder, list_name, opening_lists, rule_file_name
from batch.book.folder.uses import Use, as_list, on_disk, uses_of
from batch.book.published.records import Published
from batch.model.book_paths import EVENTS, MAIN, SETTINGS, short_event_path
from batch.model.findings import ERROR, InputError, OptionError, Place, quoted, refusal
from batch.readers.cells.files import opening
from batch.rules.load import load_rules, toml_text
from batch.writers.atomic import of_bytes, write_together, writing

#: The folder that has what was replaced or taken out. Nothing in it is read.
REMOVED = "removed"


def _as_compared(name: str) -> str:
    """Windows and macOS take names that differ only in capitals or accents' spelling for one."""
    return unicodedata.normalize("NFC", name).casefold()


def _numbered_names(name: str) -> Iterator[str]:
    """open.csv, then open (2).csv, and so on."""
    yield name
    for number in count(2):
        yield f"{Path(name).stem} ({number}){Path(name).suffix}"


def own_folder(book: BookFolder) -> str:
    """Where under events/ a new file goes, so that it counts for this list."""
    return "" if book.which_list == MAIN else f"{book.which_list}/"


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
    """Put these files in events/, and return their paths there.

    For each name among the `clashes`, `replacing` must have the file to replace, or "" to keep both.
    """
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
        if target in replacing.values():
            _keep_a_copy(book, path)
        write_together(path.parent, {path.name: of_bytes(data)})
    return list(targets)


def _free_or_same(book: BookFolder, name: str, data: bytes, present: dict[str, list[str]]) -> str:
    """Where the book has this very file, or else a name that is free, which is then taken."""
    for numbered in _numbered_names(name):
        others = present[_as_compared(numbered)]
        if not others:
            others.append(own_folder(book) + numbered)
            return others[0]
        if same := next((other for other in others if _holds(book, other, data)), None):
            return same
    raise AssertionError("There is no end to the names.")


def path_of(book: BookFolder, file: str) -> Path:
    """Where the opening list or a file of results is. Raises OptionError for any other name."""
    paths = {path.name: path for path in opening_lists(book.folder, book.which_list)} | event_paths(book)
    if file not in paths:
        raise OptionError(f"The book has no file {quoted(file)}.")
    return paths[file]


def _keep_a_copy(book: BookFolder, path: Path) -> None:
    folder = book.folder / REMOVED
    with opening(path.name):
        data = path.read_bytes()
        name = next(name for name in _numbered_names(path.name) if not (folder / name).exists())
    write_together(folder, {name: of_bytes(data)})


def _refuse_if_published(book: BookFolder) -> None:
    if Published(book).last:
        raise OptionError(
            "A published list rests on the opening list, so that stays as it is. "
            "Add a member, or change a player's details, instead."
        )


def remove_file(book: BookFolder, file: str) -> None:
    """Move a file to removed/, and forget how it was to be read."""
    path = path_of(book, file)
    if path.parent == book.folder:
        _refuse_if_published(book)
    _keep_a_copy(book, path)
    with writing(path):
        path.unlink()
    set_file_options(book, file, {})


def replace_file(book: BookFolder, file: str, name: str, data: bytes) -> str:
    """Put a corrected file in the place of another, and return its path within the book."""
    path = path_of(book, file)
    if path.parent == book.folder:
        return set_opening_list(book, name, data)
    if Use.RESULTS not in uses_of(book, name, data):
        raise OptionError(f"{name} holds no results, so nothing was replaced.")
    # The name stays, but for its kind, since the event's date and the settings may go by it.
    target = path.with_name(path.stem + Path(name).suffix)
    if target.exists():
        target = path
        _keep_a_copy(book, path)
    write_together(path.parent, {target.name: of_bytes(data)})
    if target != path:
        remove_file(book, file)
    return target.relative_to(book.folder).as_posix()


def _check_new_list(book: BookFolder, name: str, data: bytes) -> None:
    listed = as_list(book, name, data)
    kept = "The book keeps the opening list that it has."
    if errors := [finding for finding in listed.findings if finding.level == ERROR]:
        raise InputError(*(error._replace(remedy=kept) for error in errors))
    if Use.LIST not in uses_of(book, name, data):
        raise OptionError(f"{name} is not a rating list. {kept}")


def set_opening_list(book: BookFolder, name: str, data: bytes) -> str:
    """Give the book an opening list, and return its name there. Only a sound list can replace another."""
    _refuse_if_published(book)
    earlier = opening_lists(book.folder, book.which_list)
    if earlier:
        _check_new_list(book, name, data)
    target = list_name(Path(name), book.which_list)
    for path in earlier:
        _keep_a_copy(book, path)
    write_together(book.folder, {target: of_bytes(data)})
    for path in earlier:
        set_file_options(book, path.name, {})
        if not path.samefile(book.folder / target):
            with writing(path):
                path.unlink()
    return target


def make_opening_list(book: BookFolder, file: str) -> str:
    """As `set_opening_list`, for a file that was taken for results."""
    path = path_of(book, file)
    with opening(file):
        data = path.read_bytes()
    target = set_opening_list(book, path.name, data)
    if path.parent != book.folder:
        remove_file(book, file)
    return target


@contextmanager
def editing_settings(book: BookFolder) -> Iterator[Any]:
    """Yields the settings, and saves them if the book opens with them. Other lines and comments stay."""
    with opening(SETTINGS):
        settings = tomlkit.parse(toml_text((book.folder / SETTINGS).read_bytes()))
    yield settings
    try:
        changed = BookFolder.open(book.folder, tomllib.loads(settings.as_string()))
    except InputError as refused:
        raise OptionError(" ".join(f"{each.message} {each.remedy}" for each in refused.findings)) from None
    logged_periods = (decision.period for decision in read_log(book).decisions)
    has_periods = Published(book.of_list(MAIN)).last or any(logged_periods)
    if changed.settings.period != book.settings.period and has_periods:
        raise OptionError(f"The book has lists or decisions by the {book.settings.period}, so that stays.")
    write_together(book.folder, {SETTINGS: of_bytes(settings.as_string().encode("utf-8", "replace"))})


def _assign(table: MutableMapping[str, Any], values: Mapping[str, Any]) -> None:
    for key, value in values.items():
        if value is None:
            table.pop(key, None)
        elif table.get(key) != value:
            table[key] = value


def change_settings(book: BookFolder, values: Mapping[str, Any]) -> None:
    """Set these keys. One whose value is None goes back to its default."""
    with editing_settings(book) as settings:
        _assign(settings, values)


def set_file_options(book: BookFolder, file: str, options: Mapping[str, Any]) -> None:
    """Make these the whole of what the settings say under a file's own name. A blank is left out."""
    name = short_event_path(file)
    options = {key: value for key, value in options.items() if value not in (None, "", [], {})}
    if options != book.settings.files.get(name, {}):
        with editing_settings(book) as settings:
            files = settings.setdefault("files", tomlkit.table(is_super_table=True))
            _assign(files, {name: options or None})


def change_rules(book: BookFolder, values: Mapping[str, Any]) -> None:
    """As `change_settings`, for the keys that each list has of its own."""
    with editing_settings(book) as settings:
        _assign(settings if book.which_list == MAIN else settings["lists"][book.which_list], values)


def set_rule_file(book: BookFolder, name: str, data: bytes) -> None:
    """Make a rule file the list's rules, in place of all that the settings say of them."""
    target = rule_file_name(book.which_list)
    with on_disk(target, data) as path:
        try:
            load_rules(path)
        except InputError as refused:
            raise InputError(*(each._replace(place=Place(name)) for each in refused.findings)) from None
    if (book.folder / target).exists():
        _keep_a_copy(book, book.folder / target)
    write_together(book.folder, {target: of_bytes(data)})
    change_rules(book, {"rules": target, "mode": None, "k": None, "set": None})
