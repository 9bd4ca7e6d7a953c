"""Whether files that are rated as they stand belong to a book, whose decisions would then be passed over."""

from collections.abc import Iterable
from pathlib import Path

from batch.model.book_paths import DECISIONS, EVENTS, SETTINGS
from batch.model.findings import Finding, Place, warning


def inside_books(paths: Iterable[Path]) -> list[Finding]:
    """A warning for each book that is among these paths, or has decisions and holds one under events/."""
    books = []
    parents: dict[Path, None] = {}
    for path in paths:
        if _is_book(path):
            books.append(path)
        parents |= dict.fromkeys((path.absolute(), *path.absolute().parents))
    holders = [folder.parent for folder in parents if folder.name == EVENTS and _is_book(folder.parent)]
    books += [_shortened(book) for book in holders if _has_decisions(book)]
    return [_passed_over(book) for book in dict.fromkeys(books)]


def _is_book(folder: Path) -> bool:
    try:
        return (folder / SETTINGS).is_file()
    except OSError:  # reading the path reports it
        return False


def _has_decisions(book: Path) -> bool:
    try:
        _, *rows = (book / DECISIONS).read_bytes().splitlines() or [b""]
    except OSError:
        return False
    return any(row.strip(b",; \0") for row in rows)


def _shortened(folder: Path) -> Path:
    return folder.relative_to(Path.cwd()) if folder.is_relative_to(Path.cwd()) else folder


def _passed_over(book: Path) -> Finding:
    message = "This is a book, but its files are rated as they stand, without its settings and decisions."
    remedy = "If you want the book's own figures, run the book."
    return warning("inside-a-book", Place(book.as_posix()), message, remedy)
