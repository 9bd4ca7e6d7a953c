"""The first page: starting on an event, and starting, opening or keeping a book."""

import shutil
import sys
from contextlib import suppress
from pathlib import Path

from flask import Blueprint, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from platformdirs import user_documents_path

import batch
from batch.book.desk_api import DeskBook
from batch.desk import remembered
from batch.desk.forms import text
from batch.desk.pages.adding import NAMELESS, add_files
from batch.desk.uploads import plain_name, with_uploads
from batch.desk.visit import done, visit
from batch.desk.waiting import takes_work
from batch.model.book_paths import EVENTS
from batch.model.findings import InputError, OptionError
from batch.readers.cells.files import opening
from batch.writers.atomic import writing

#: What a copy of a book can do without.
_NOT_COPIED = shutil.ignore_patterns("reports", "*.lock")

pages = Blueprint("start", __name__)


def book_name(folder: Path) -> str:
    with suppress(InputError):
        return DeskBook(folder).as_set().name
    return folder.name


def list_names() -> list[str]:
    """Those of the page's book, if its settings can be read."""
    with suppress(InputError):
        return list(g.book.lists())
    return []


def _sample() -> Path:
    """It lies beside the package, also in a packaged program."""
    return Path(getattr(sys, "_MEIPASS", Path(batch.__file__).parent.parent), "sample_data")


def _not_kept() -> dict[int, str]:
    """The name of each temporary book that holds any results, by its number."""
    return {
        number: book_name(book.folder)
        for number, book in enumerate(visit().books, 1)
        if book.is_temporary and any(book.folder.glob(f"{EVENTS}/*"))
    }


@pages.get("/")
def first() -> ResponseReturnValue:
    opened = len(visit().books)
    return redirect(url_for("todo.home", book=opened) if opened else url_for("start.start"))


@pages.get("/start")
def start() -> ResponseReturnValue:
    known = [folder for folder in remembered.books() if DeskBook(folder).exists()]
    return render_template("start.html", known=known, not_kept=_not_kept(), has_sample=_sample().is_dir())


@pages.post("/event")
@with_uploads
@takes_work
def event(files: dict[str, bytes]) -> ResponseReturnValue:
    DeskBook.create(visit().open_temporary(), name=NAMELESS)
    return add_files(files)


@pages.post("/typed")
def typed() -> ResponseReturnValue:
    DeskBook.create(visit().open_temporary(), name=NAMELESS)
    return redirect(url_for("games.games"), 303)


@pages.post("/sample")
@takes_work
def sample() -> ResponseReturnValue:
    folder = visit().open_temporary()
    with writing(folder):
        # The copies must not be read-only, as an installed program's files may be.
        for path in _sample().rglob("*"):
            own = path.relative_to(_sample())
            if path.is_file() and not _NOT_COPIED("", list(own.parts)):
                (folder / own).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, folder / own)
    return done("todo.home", "This is a copy of an invented club, so try whatever you like.")


def _path(name: str) -> Path:
    """Windows's "Copy as path" puts quotation marks around it."""
    if "\0" in text(name):
        raise OptionError("That is not the name of a folder.")
    path = Path(text(name).strip('"') or user_documents_path())
    return (path.expanduser() if path.parts[:1] == ("~",) else path).resolve()


@pages.get("/folder")
def folder() -> ResponseReturnValue:
    """Open the book in a folder, or show the folders within it."""
    path = _path("path")
    with opening(str(path)):
        if DeskBook(path).exists():
            return redirect(url_for("todo.home", book=visit().open(path)))
        within = sorted(each for each in path.glob("[!.]*") if each.is_dir())
    return render_template("folder.html", path=path, within=within)


@pages.get("/new")
@pages.get("/book/<book>/keep")
def new_book() -> ResponseReturnValue:
    return render_template("new_book.html", place=user_documents_path())


@pages.post("/new")
@pages.post("/book/<book>/keep")
@takes_work
def keep() -> ResponseReturnValue:
    """Give a temporary book a folder of its own, or else make an empty book there."""
    name = text("name")
    if not name:
        raise OptionError("Give the book a name.")
    target = _path("place") / plain_name(name)
    with writing(target):
        if target.exists() and any(target.iterdir()):
            raise OptionError(f"There is a folder {target} already. Choose another name, or open that one.")
        if "opened" in g:
            shutil.copytree(g.opened.folder, target, ignore=_NOT_COPIED, dirs_exist_ok=True)
            DeskBook(target).change_settings({"name": name})
            g.opened.folder = target
            g.opened.is_temporary = False
        else:
            DeskBook.create(target, name=name, period=text("period"))
    return done("todo.home", f"The book is kept in {target}.", book=visit().open(target))


@pages.post("/quit")
def close() -> ResponseReturnValue:
    not_kept = {} if text("anyway") else _not_kept()
    if not not_kept:
        visit().close()
    return render_template("quit.html", not_kept=not_kept)
