"""The door to a book for a front end, which also does what a person would otherwise do in the folder."""

from collections.abc import Callable, Mapping
from contextlib import suppress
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


def _locked(
    edit: Callable[Concatenate[BookFolder, _Arguments], _Result],
) -> Callable[Concatenate["DeskBook", _Arguments], _Result]:
    """An edit of the folder as a method, which holds the book's lock."""

    def method(self: "DeskBook", /, *arguments: _Arguments.args, **named: _Arguments.kwargs) -> _Result:
        book = self.as_set()
        with book.locked():
            return edit(book, *arguments, **named)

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
        plan = open_plan(self._read_settings(), progress, read_only=False, memory=self._memory)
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

    def uses_of(self, name: str, data: bytes) -> list[Use]:
        return uses_of(name, data, self.as_set().rules)

    def clashes(self, files: Mapping[str, bytes]) -> dict[str, list[str]]:
        return edits.clashes(self.as_set(), files)

    def typed_files(self) -> dict[str, str]:
        """The file of each day that has typed games, the latest first."""
        return typed_files(self.as_set())

    def typed_games(self, day: str) -> list[TypedGame]:
        return typed_games(self.as_set(), day)

    def correct_game(
        self, event: str, white: str, black: str, result: str, which: str, reason: str
    ) -> Decision:
        """As `correct`, for a game as `events_by_file` gives it."""
        return self._decide(
            "correct", reason, event=event, player=white, other=black, value=result, round=which
        )

    add_events = _locked(edits.add_events)
    set_opening_list = _locked(edits.set_opening_list)
    make_opening_list = _locked(edits.make_opening_list)
    replace_file = _locked(edits.replace_file)
    remove_file = _locked(edits.remove_file)
    set_file_options = _locked(edits.set_file_options)
    change_settings = _locked(edits.change_settings)
    change_rules = _locked(edits.change_rules)
    set_rule_file = _locked(edits.set_rule_file)
    change_typed = _locked(change_typed)
