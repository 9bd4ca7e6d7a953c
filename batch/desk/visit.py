"""All that the desk holds while it runs. No rating depends on it."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, NamedTuple

from flask import abort, current_app, g, redirect, url_for
from werkzeug.wrappers import Response

from batch.book.api import Decision
from batch.book.desk_api import DeskBook
from batch.desk.jobs import Jobs
from batch.desk.remembered import remember
from batch.model.book_paths import MAIN
from batch.model.memory import Memory
from batch.writers.atomic import writing


@dataclass
class OpenBook:
    folder: Path
    #: It lies in the temporary folder, and goes when the desk is closed.
    is_temporary: bool = False
    #: That of the last game that was typed.
    day: str = field(default_factory=lambda: date.today().isoformat())
    #: Files that were sent and are not added yet, since the desk has asked what they are.
    waiting: dict[str, bytes] = field(default_factory=dict)
    memory: Memory = field(default_factory=Memory)


class Notice(NamedTuple):
    """What a page says of the form that led to it."""

    sentences: tuple[str, ...] = ()
    #: The decision that it offers to undo.
    undo: Decision | None = None
    #: If the form was refused, its fields, which are filled in again.
    refused: Mapping[str, str] | None = None


class Visit:
    def __init__(self, scratch: Path, close: Callable[[], object]) -> None:
        self.jobs = Jobs()
        #: A page's address has its book's number, so that each tab stays with its own book.
        self.books: list[OpenBook] = []
        self.close = close
        self._scratch = scratch
        self._notices: dict[str, Notice] = {}

    def open(self, folder: Path) -> int:
        """The number of a book, which is open from now on."""
        folder = folder.resolve()
        remember(folder)
        if folder not in [book.folder for book in self.books]:
            self.books.append(OpenBook(folder))
        return [book.folder for book in self.books].index(folder) + 1

    def open_temporary(self) -> Path:
        """Turn to an empty temporary folder, which is to be made a book."""
        with writing(self._scratch):
            self.books.append(OpenBook(Path(mkdtemp(dir=self._scratch)), is_temporary=True))
        self.turn_to(len(self.books))
        return self.books[-1].folder

    def turn_to(self, number: int, which_list: str = "") -> None:
        """Make the rest of the request one about this book."""
        g.opened = self.books[number - 1] if 0 < number <= len(self.books) else abort(404)
        g.book = DeskBook(g.opened.folder, which_list or MAIN, g.opened.memory)
        g.book_number = number

    def keep_notice(self, notice: Notice) -> str:
        """Returns the name for the next page's `notice`."""
        name = secrets.token_hex(4)
        self._notices[name] = notice
        return name

    def notice(self, name: str) -> Notice:
        return self._notices.get(name, Notice())


def visit() -> Visit:
    """That of the request being answered."""
    current: Visit = current_app.extensions["visit"]
    return current


def done(endpoint: str, *sentences: str, undo: Decision | None = None, **values: Any) -> Response:
    """Go on to a page, which says what was done."""
    return redirect(url_for(endpoint, notice=visit().keep_notice(Notice(sentences, undo)), **values), 303)
