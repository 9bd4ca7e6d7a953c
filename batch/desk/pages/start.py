"""The first page, and starting or opening a book."""

from pathlib import Path

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from batch.api import Book, rows_around
from batch.desk.cards import doubts
from batch.desk.forms import Fields, reading_arguments, rule_arguments
from batch.desk.uploads import Tray, plain_name
from batch.desk.visit import visit
from batch.desk.waiting import takes_work, with_uploads
from batch.model.findings import InputError, OptionError

pages = Blueprint("start", __name__)


@pages.get("/")
def first() -> ResponseReturnValue:
    if visit().books:
        return redirect(url_for("book.home", book=1))
    return redirect(url_for("event.form"))


@pages.get("/books")
def books() -> ResponseReturnValue:
    """The books that are open, and those that lie where the desk was started."""
    nearby = [Path.cwd(), *sorted(Path.cwd().glob("*/"))]
    found = [folder for folder in nearby if Book(folder).exists()]
    return render_template("books.html", folders=list(dict.fromkeys([*visit().books, *found])))


def _folder(text: str) -> Path:
    """Windows's "Copy as path" puts quotation marks around it."""
    if "\0" in text:
        raise OptionError("That is not the name of a folder.")
    path = Path(text.strip().strip('"'))
    return path.expanduser() if path.parts[:1] == ("~",) else path


@pages.post("/books")
def open_book() -> ResponseReturnValue:
    folder = _folder(request.form["folder"])
    if not Book(folder).exists():
        raise OptionError(f"{folder.absolute()} is not a book's folder. Check it, or start a new book.")
    return redirect(url_for("book.home", book=visit().number_of(folder)), 303)


@pages.get("/books/new")
def new_book() -> ResponseReturnValue:
    return render_template("new_book.html", fields=Fields(request.args), here=Path.cwd())


@pages.post("/books/new")
@with_uploads
@takes_work
def create(tray: Tray) -> ResponseReturnValue:
    fields = Fields(request.form)
    reading = reading_arguments(fields)
    folder = _folder(fields.text("folder") or plain_name(fields.text("name")))
    page = {"fields": fields, "here": Path.cwd(), "tray": tray}
    try:
        created = Book.create(
            folder,
            ratings=tray.ratings,
            name=fields.text("name"),
            period=fields.text("length") or "month",
            late=fields.text("late") or "replay",
            columns=reading["columns"],
            sheet=fields.text("sheet") or None,
            encoding=reading["encoding"],
            **rule_arguments(fields),
        )
    except OptionError as fault:
        return render_template("new_book.html", **page, fault=fault), 422
    except InputError as refused:
        list_file = tray.list_name
        findings = [
            finding._replace(place=finding.place._replace(file=list_file))
            if Path(finding.place.file) == tray.ratings
            else finding
            for finding in refused.findings
        ]
        shown = doubts(
            findings,
            lambda place: (
                rows_around(place, root=tray.folder, **reading) if place.file == list_file else None
            ),
            ("column", "sheet", "encoding"),
            list_file,
        )
        return render_template("new_book.html", **page, doubts=shown), 422
    folder = created.book.folder.resolve()
    notice = visit().keep_notice(f"The book is made, in {folder}.")
    return redirect(url_for("book.home", book=visit().number_of(folder), notice=notice), 303)
