"""A book's players, and each one's details and statements."""

from collections import Counter
from contextlib import suppress

import numpy as np
from flask import Blueprint, abort, g, render_template
from flask.typing import ResponseReturnValue

from batch.book.desk_api import Overview
from batch.desk.forms import text
from batch.desk.waiting import takes_work
from batch.model.days import UNDATED
from batch.model.findings import InputError, has_errors
from batch.model.names import word_keys, words
from batch.report.public import without_idle_terms
from batch.writers.csv_json import records
from batch.writers.html.rendering import plain_spellings

#: A page shows this many players. A search finds the others.
MOST_PLAYERS = 1000
#: A field suggests this many, those who have played lately first. Any other name can be typed out.
_MOST_SUGGESTED = 10_000

pages = Blueprint("players", __name__)


def choices(book: Overview) -> list[dict[str, str]]:
    """What a field for a player offers. Only a namesake needs an id."""
    people = book.rating_list.people
    keys = word_keys(people.name.tolist())
    bearers = Counter(keys)
    last_played = np.where(people.last_played == UNDATED, 0, people.last_played)
    return [
        {
            "value": people.name[row] if keys[row] and bearers[keys[row]] == 1 else people.label(row),
            "club": people.club[row],
            "words": plain_spellings(people.name[row]),
        }
        for row in np.argsort(-last_played, kind="stable")[:_MOST_SUGGESTED].tolist()
    ]


@pages.get("/players")
@takes_work
def players() -> ResponseReturnValue:
    book = Overview(g.book.plan(g.progress))
    everyone = book.players
    sought = text("search")
    if sought:
        spellings = everyone["name"].map(plain_spellings)
        has_words = spellings.map(lambda name: all(word in name for word in words(sought))).astype(bool)
        everyone = everyone[has_words | (everyone["id"] == sought)]
    return render_template(
        "players.html",
        players=records(everyone.head(MOST_PLAYERS)),
        found=len(everyone),
        sought=sought,
        periods=book.periods,
        is_in_doubt=has_errors(book.findings),
    )


@pages.get("/player")
@takes_work
def player() -> ResponseReturnValue:
    everyone = Overview(g.book.plan(g.progress)).players
    details, *_ = records(everyone[everyone["id"] == text("id")]) or abort(404)
    history = None
    statements = []
    # While a question is open, the details can still be changed.
    with suppress(InputError):
        history = g.book.explain(text("id"), list=g.book.which_list, progress=g.progress)
        statements = [
            (about, records(row)[0], records(without_idle_terms(lines)))
            for about, row, lines in history.statements
        ]
    return render_template("player.html", details=details, history=history, statements=statements[::-1])
