"""Publishing a period: who would move is shown first, and only what was shown is published."""

import hashlib
from typing import NamedTuple

import pandas as pd
from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from batch.desk.pages.book import survey
from batch.desk.pages.event import MOST_ROWS
from batch.desk.visit import visit
from batch.desk.waiting import takes_work
from batch.model.findings import Finding, count
from batch.writers.csv_json import records
from batch.writers.html.rendering import period_name

pages = Blueprint("publishing", __name__)


class _Preview(NamedTuple):
    period: str
    #: That of the list that is published now, or 0.
    revision: int
    #: The period's changes, or for a revision the differences from the published list.
    moves: pd.DataFrame
    #: The whole list as it would be.
    ratings: pd.Series
    #: The periods before it that are not published.
    earlier: list[str]
    questions: list[Finding]

    @property
    def fingerprint(self) -> str:
        shown = self.revision, self.earlier, self.moves.to_csv(), self.ratings.to_csv()
        return hashlib.sha256(ascii(shown).encode()).hexdigest()


def _preview(period: str) -> _Preview:
    book = survey()
    revisions = dict(zip(book.periods["period"], book.periods["revision"].tolist(), strict=True))
    if period not in revisions:
        abort(404)
    questions = [finding for finding in book.findings if finding.level == "question"]
    ratings = book.players["rating"]
    if revisions[period]:
        moves = g.book.diff(period, progress=g.progress).players
        return _Preview(period, revisions[period], moves, ratings, [], questions)
    earlier = [other for other, revision in revisions.items() if other < period and not revision]
    moves = g.book.figures(period, progress=g.progress).report.changes
    return _Preview(period, 0, moves, ratings, earlier, questions)


@pages.get("/publish/<period>")
@takes_work
def preview(period: str) -> ResponseReturnValue:
    shown = _preview(period)
    return render_template("publish.html", preview=shown, moves=records(shown.moves.head(MOST_ROWS)))


@pages.post("/publish/<period>")
@takes_work
def publish(period: str) -> ResponseReturnValue:
    now = _preview(period)
    if now.fingerprint != request.form["fingerprint"]:
        notice = visit().keep_notice(
            "The book has changed since you looked, so nothing was published. This is how it stands now."
        )
        return redirect(url_for("publishing.preview", period=period, notice=notice), 303)
    through = bool(now.earlier and request.form.get("through"))
    published = g.book.publish(period, revise=bool(now.revision), through=through, progress=g.progress)
    sentences = [f"{period_name(period)} is published{' again, as a revision' if now.revision else ''}."]
    if published.earlier:
        sentences.append(f"It was published with {count(len(published.earlier), 'earlier list')}.")
    name = f"published/{published.folder.name}"
    return redirect(url_for("files.written", name=name, notice=visit().keep_notice(*sentences)), 303)
