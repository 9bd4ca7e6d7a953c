"""A book's first page: the next open question, or else the list that is next to be published."""

from flask import Blueprint, g, render_template, request
from flask.typing import ResponseReturnValue

from batch.book.desk_api import Overview
from batch.desk.forms import text
from batch.desk.pages.decisions import recorded
from batch.desk.pages.players import choices
from batch.desk.waiting import takes_work
from batch.model.findings import InputError

pages = Blueprint("todo", __name__)


@pages.get("/")
@takes_work
def home() -> ResponseReturnValue:
    try:
        book = Overview(g.book.plan(g.progress))
    except InputError as refused:
        # The settings or the log cannot be read, so there is nothing to show but that.
        sentences = str(refused).splitlines()
        return render_template("refused.html", title="The book cannot be read", sentences=sentences)
    still_open = [finding for finding in book.findings if finding.is_open]
    if not still_open:
        return render_template("home.html", book=book)
    at = request.args.get("at", 0, int) % len(still_open)
    finding = still_open[at]
    needs_player = any(answer.needs == "player" for answer in finding.answers)
    return render_template(
        "question.html",
        book=book,
        finding=finding,
        at=at,
        still_open=len(still_open),
        cells=g.book.cells(finding.place),
        players=choices(book) if needs_player else [],
    )


@pages.post("/answer")
@takes_work
def answer() -> ResponseReturnValue:
    reply = f"{text('answer')}:{text('value')}" if text("value") else text("answer")
    (decision,) = g.book.answer({text("question"): reply})
    return recorded(decision, at=text("at"))
