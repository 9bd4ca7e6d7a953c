"""A book's files: each as it was read beside its own cells, and putting a reading right."""

from typing import Any, NamedTuple

from flask import Blueprint, abort, g, render_template, request
from flask.typing import ResponseReturnValue

from batch.book.desk_api import events_by_file, remarks_on
from batch.desk import forms
from batch.desk.uploads import with_uploads
from batch.desk.visit import done
from batch.desk.waiting import takes_work
from batch.model.book_paths import is_event_path, short_event_path
from batch.model.findings import Finding, Place
from batch.readers.excerpt import Excerpt

#: The keys under a file's name that say how to read it, besides its columns.
_READING = ("sheet", "encoding", "date_order", "layout")

pages = Blueprint("files", __name__)


class _Shown(NamedTuple):
    file: str
    cells: Excerpt | None
    #: The one that `cells` is of.
    sheet: str
    remarks: list[Finding]
    #: Its errors and questions, as far as they are known without rating it.
    doubts: list[Finding]
    #: If it holds the games that were typed in for a day.
    typed_day: str | None


def _options(file: str) -> dict[str, Any]:
    return dict(g.book.as_set().settings.files.get(short_event_path(file), {}))


@pages.get("/files")
@takes_work
def files() -> ResponseReturnValue:
    plan = g.book.plan(g.progress)
    by_file = events_by_file(plan)
    # Those with no date, or no games, need attention, and come first.
    latest = {file: max((event.end or "9" for event in own), default="9") for file, own in by_file.items()}
    rows = {file: by_file[file] for file in sorted(by_file, key=latest.__getitem__, reverse=True)}
    return render_template("files.html", plan=plan, files=rows, opening_list=plan.book.opening_list())


@pages.get("/file")
@takes_work
def as_read() -> ResponseReturnValue:
    plan = g.book.plan(g.progress)
    events = events_by_file(plan)
    typed_days = {file: day for day, file in g.book.typed_files().items()}
    shown = []
    for file in request.args.getlist("file"):
        if file not in events and file not in plan.files:
            continue
        read_from = [event.sheet for event in events.get(file, [])]
        if not is_event_path(file) and plan.opening_list.source:
            read_from = [plan.opening_list.source.sheet]
        sheet = forms.text("sheet") or next(iter(read_from), "")
        doubts = [finding for finding in plan.findings if finding.is_open and finding.place.file == file]
        doubts = [finding for finding in doubts if not plan.setup.replies.to(finding)]
        cells = g.book.cells(Place(file, sheet), is_top=True)
        shown.append(_Shown(file, cells, sheet, remarks_on(plan, file), doubts, typed_days.get(file)))
    return render_template("as_read.html", plan=plan, events=events, shown=shown or abort(404))


@pages.get("/file/point")
@takes_work
def point() -> ResponseReturnValue:
    file = forms.text("file")
    options = _options(file)
    cells = g.book.cells(Place(file, forms.text("sheet")), is_top=True)
    roles = forms.roles_by_column(options.get("columns", {}), cells.columns if cells else [])
    page = {"file": file, "options": options, "cells": cells, "roles": roles}
    return render_template("point.html", **page, is_list=not is_event_path(file))


@pages.post("/file/point")
@takes_work
def read_again() -> ResponseReturnValue:
    file = forms.text("file")
    options = _options(file)
    header_row = forms.text("header_row")
    chosen = {
        **{key: request.form.get(key) for key in _READING},
        "columns": forms.pointed_columns(options.get("columns", {})),
        "header_row": int(header_row) if header_row.isdecimal() else None,
    }
    options |= dict.fromkeys(chosen) if forms.text("forget") else chosen
    g.book.set_file_options(file, options)
    return done("files.as_read", "The file has been read again.", file=file, new="yes")


@pages.post("/file/replace")
@with_uploads
@takes_work
def replace(files: dict[str, bytes]) -> ResponseReturnValue:
    file = g.book.replace_file(forms.text("file"), *files.popitem())
    return done("files.as_read", "The corrected file has taken the old one's place.", file=file, new="yes")


@pages.post("/file/is-the-list")
@takes_work
def make_opening_list() -> ResponseReturnValue:
    file = g.book.make_opening_list(forms.text("file"))
    return done("files.as_read", "It is now the opening list.", file=file, new="yes")


@pages.post("/file/remove")
@takes_work
def remove() -> ResponseReturnValue:
    file = forms.text("file")
    g.book.remove_file(file)
    return done("todo.home", f"{file} is taken out. A copy of it is in the book's folder, under removed.")
