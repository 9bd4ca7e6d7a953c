"""What a file that is offered to a book can serve as: results, the opening list, or both."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from pathlib import Path
from tempfile import TemporaryDirectory

from batch.book.folder.settings import BookFolder
from batch.model.answers import Option
from batch.model.findings import InputError
from batch.model.rating_list import RatingList
from batch.readers.event_file import read_events
from batch.readers.options import Hints
from batch.readers.paths import files_in
from batch.readers.rating_list.read import read_rating_list
from batch.writers.atomic import writing

#: A club may keep its list and its games on two sheets of one of these.
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")


class Use(Enum):
    RESULTS = "results"
    LIST = "list"
    BOTH = "both"


@contextmanager
def on_disk(name: str, data: bytes) -> Iterator[Path]:
    """The file, alone in a temporary folder."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, name)
        with writing(path):
            path.write_bytes(data)
        yield path


def as_list(book: BookFolder, name: str, data: bytes) -> RatingList:
    """One that is refused is empty, and holds its errors."""
    try:
        with on_disk(name, data) as path:
            return read_rating_list(path, name, book.rules, Hints())
    except InputError as refused:
        return RatingList(findings=refused.findings)


def uses_of(book: BookFolder, name: str, data: bytes) -> list[Use]:
    """More than one if the file leaves it open. None for what a book passes over, such as its own sheets."""
    listed = as_list(book, name, data)
    with on_disk(name, data) as path:
        is_passed_over = not files_in(path.parent)
    if is_passed_over:
        return [Use.LIST] if listed.cells and "last_event" in listed.cells.columns else []
    tables = read_events(data, name, Hints())
    if not len(listed):
        return [Use.RESULTS]
    if len(tables.games):
        with_games = {event.source.sheet for event in tables.events}
        is_apart = listed.source and listed.source.sheet not in with_games
        has_both = is_apart and name.lower().endswith(_WORKBOOKS) and (listed.players.rating > 0).any()
        return list(Use) if has_both else [Use.RESULTS]
    # A table of standings, or a crosstable that was not understood, has names and ratings too.
    seems_a_list = any(Option("ratings") in finding.options for finding in tables.findings)
    return [Use.LIST] if seems_a_list else [Use.LIST, Use.RESULTS]
