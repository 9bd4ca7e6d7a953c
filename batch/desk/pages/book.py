"""Looking at a book: its questions and periods, its events and its players."""

from flask import Blueprint, abort, g, render_template, request
from flask.typing import ResponseReturnValue

from batch.book.api import Survey
from batch.desk.cards import READING_OPTIONS, doubts
from batch.desk.crosstable import crosstable
from batch.desk.waiting import takes_work
from batch.model.findings import InputError
from batch.model.names import words
from batch.report.public import without_idle_terms
from batch.writers.csv_json import records
from batch.writers.html.rendering import plain_spellings

#: A page shows this many players. A search finds the others.
MOST_PLAYERS = 1000

pages = Blueprint("book", __name__)


def survey() -> Survey:
    """That of the page's book."""
    surveyed: Survey = g.book.survey(progress=g.progress)
    return surveyed


@pages.get("/")
@takes_work
def home() -> ResponseReturnValue:
    try:
        book = survey()
    except InputError as refused:
        # The settings, the list or the log cannot be read, so there is nothing to show but that.
        shown = doubts(refused.findings, g.book.excerpt, READING_OPTIONS)
        return render_template("home.html", doubts=shown, periods=[], book=None)
    shown = doubts(book.findings, g.book.excerpt, READING_OPTIONS, book.list_file)
    return render_template("home.html", doubts=shown, periods=records(book.periods)[::-1], book=book)


@pages.get("/events")
@takes_work
def events() -> ResponseReturnValue:
    book = survey()
    newest_first = records(book.events)[::-1]
    return render_template(
        "events.html", events=newest_first, voids=book.voids, options=g.book.file_options()
    )


@pages.get("/event")
@takes_work
def event() -> ResponseReturnValue:
    book = survey()
    key = request.args["key"]
    found = records(book.events[book.events["key"] == key]) or abort(404)
    return render_template("crosstable.html", event=found[0], table=crosstable(book, key))


@pages.get("/players")
@takes_work
def players() -> ResponseReturnValue:
    book = survey()
    everyone = book.players
    sought = request.args.get("search", "").strip()
    if sought:
        spellings = everyone["name"].map(plain_spellings)
        has_words = spellings.map(lambda name: all(word in name for word in words(sought))).astype(bool)
        everyone = everyone[has_words | (everyone["id"] == sought)]
    shown = records(everyone.head(MOST_PLAYERS))
    return render_template("players.html", players=shown, found=len(everyone), sought=sought, book=book)


@pages.get("/player")
@takes_work
def player() -> ResponseReturnValue:
    history = g.book.explain(request.args["id"], progress=g.progress)
    statements = [
        (about, records(row)[0], records(without_idle_terms(lines)))
        for about, row, lines in history.statements
    ]
    return render_template("player.html", history=history, statements=statements[::-1])
