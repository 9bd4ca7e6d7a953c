"""All that the desk remembers. None of it outlasts the command, and no rating depends on it."""

import secrets
from pathlib import Path

from flask import Request, abort, current_app

from batch.book.api import Book
from batch.desk.jobs import Jobs
from batch.desk.uploads import Tray, fill_tray


class Visit:
    def __init__(self, uploads: Path) -> None:
        self.jobs = Jobs()
        #: A page's address has its book's number, so that each tab stays with its own book.
        self.books: list[Path] = []
        self._uploads = uploads
        self._trays: dict[str, Tray] = {}
        self._notices: dict[str, list[str]] = {}

    def number_of(self, folder: Path) -> int:
        """The number of a book, which is open from now on."""
        if folder.resolve() not in self.books:
            self.books.append(folder.resolve())
        return self.books.index(folder.resolve()) + 1

    def book(self, number: int) -> Book:
        if not 0 < number <= len(self.books):
            abort(404)
        return Book(self.books[number - 1])

    def new_tray(self, request: Request) -> Tray:
        """One with the form's files, and what it keeps of the `tray` that it names."""
        named = request.form.get("tray")
        tray = fill_tray(request, self._uploads, self.tray(named) if named else None)
        self._trays[tray.id] = tray
        return tray

    def tray(self, tray_id: str) -> Tray:
        return self._trays.get(tray_id) or abort(404)

    def keep_notice(self, *sentences: str) -> str:
        """Keep what the next page is to say has been done. Returns the name for that page's `notice`."""
        name = secrets.token_hex(4)
        self._notices[name] = list(sentences)
        return name

    def notice(self, name: str) -> list[str]:
        return self._notices.get(name, [])


def visit() -> Visit:
    """That of the request being answered."""
    current: Visit = current_app.extensions["visit"]
    return current
