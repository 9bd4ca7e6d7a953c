"""The door to a book for a front end, which also does what a person would otherwise do in the folder."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from os import PathLike
from typing import Concatenate, ParamSpec, TypeVar

from batch.book.api import Book, Decision
from batch.book.folder import edits
from batch.book.folder.settings import BookFolder
from batch.book.folder.typed_games import TypedGame, change_typed, typed_files, typed_games
from batch.book.folder.uses import Use, uses_of
from batch.book.opening import open_plan
from batch.book.published.records import Published
from batch.book.replay.plan import BookPlan
from batch.book.still_public import REPLACEMENTS
from batch.book.views.as_read import Game, ReadEvent, events_by_file, remarks_on
from batch.book.views.draft import Draft
from batch.book.views.overview import Overview
from batch.model.book_paths import MAIN
from batch.model.findings import OptionError, Place
from batch.model.memory import Memory
from batch.readers.excerpt import Excerpt, excerpt
from batch.readers.read_files import Progress

__all__ = [
    "DeskBook",
    "Draft",
    "Game",
    "Overview",
    "ReadEvent",
    "TypedGame",
    "Use",
    "events_by_file",
    "remarks_on",
]

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def _method(
    function: Callable[Concatenate[BookFolder, _Arguments], _Result], locks: bool = True
) -> Callable[Concatenate["DeskBook", _Arguments], _Result]:
    """A function of the folder as a method, which by default holds the book's lock."""

    def method(self: "DeskBook", /, *arguments: _Arguments.args, **named: _Arguments.kwargs) -> _Result:
        book = self.as_set()
        with book.locked() if locks else nullcontext():
            return function(book, *arguments, **named)

    return method


class DeskBook(Book):
    """A file is named by its path within the book. Looking refreshes the cache, which needs no lock."""

    def __init__(
        self, folder: str | PathLike[str], which_list: str = MAIN, memory: Memory | None = None
    ) -> None:
        """What this class adds is about that one of the book's lists. Only looking uses the `memory`."""
        super().__init__(folder)
        self.which_list = which_list
        self._memory = memory or Memory()

    def as_set(self) -> BookFolder:
        """The book's name, settings and rules."""
        return self._read_settings().of_list(self.which_list)

    def plan(self, progress: Progress | None = None) -> BookPlan:
        """All that the book holds, read but not rated."""
        self._memory.start_look()
        plan = open_plan(self._read_settings(), read_only=False, memory=self._memory, progress=progress)
        return plan.of_list(self.which_list)

    def draft(self, period: str, progress: Progress | None = None) -> Draft:
        return Draft(self.plan(progress), self.as_set().period(period))

    def versions(self, period: str) -> list[str]:
        """The folders in published/ that have a period's list, oldest first."""
        published = Published(self.as_set())
        folders = [record.folder for record in published.records if str(record.period) == period]
        return [folder.relative_to(published.folder).as_posix() for folder in folders]

    def published_files(self, version: str) -> dict[str, str]:
        """Each one's path within the book. A copy without someone who is unlisted now takes its place."""
        files = {}
        for folder in (f"published/{version}", f"{REPLACEMENTS}/{version}"):
            path = self.folder / folder
            for file in sorted([*path.glob("[!.]*.*"), *path.glob("public/*.*")]):
                name = file.relative_to(path).as_posix()
                files[name] = f"{folder}/{name}"
        return files

    def cells(self, place: Place, is_top: bool = False) -> Excerpt | None:
        """The rows around a place in the opening list or a file of results, or the top of its sheet."""
        book = self.as_set()
        with suppress(OptionError):
            return excerpt(edits.path_of(book, place.file), place, book.hints(place.file), is_top)
        return None

    def correct_game(
        self, event: str, white: str, black: str, result: str, which: str, reason: str
    ) -> Decision:
        """As `correct`, for a game as `events_by_file` gives it."""
        return self._decide(
            "correct", reason, event=event, player=white, other=black, value=result, round=which
        )

    uses_of = _method(uses_of, locks=False)
    clashes = _method(edits.clashes, locks=False)
    typed_files = _method(typed_files, locks=False)
    typed_games = _method(typed_games, locks=False)
    add_events = _method(edits.add_events)
    set_opening_list = _method(edits.set_opening_list)
    make_opening_list = _method(edits.make_opening_list)
    replace_file = _method(edits.replace_file)
    remove_file = _method(edits.remove_file)
    set_file_options = _method(edits.set_file_options)
    change_settings = _method(edits.change_settings)
    change_rules = _method(edits.change_rules)
    set_rule_file = _method(edits.set_rule_file)
    change_typed = _method(change_typed)
