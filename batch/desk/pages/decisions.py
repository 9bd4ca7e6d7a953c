"""Making a book's decisions, and reading and undoing its log."""

from urllib.parse import urlencode

from flask import Blueprint, abort, g, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from batch.book.api import Book, Decision
from batch.desk.forms import Fields, answers
from batch.desk.pages.book import survey
from batch.desk.pages.files import back_home
from batch.desk.waiting import new_mark, takes_work
from batch.desk.wording import decision_words
from batch.model.findings import InputError, OptionError, quoted

#: The title of each decision's form.
TITLES = {
    "correct": "Correct a result",
    "void": "Leave an event out",
    "date": "Give an event its date",
    "merge": "Make two players one",
    "separate": "Keep two players apart",
    "set": "Change a player's details",
    "adjust": "Add or take rating points",
}
#: A form suggests this many players' names. Any other can be typed.
_MOST_SUGGESTED = 5000

pages = Blueprint("decisions", __name__)


def _position(fields: Fields, name: str) -> int | None:
    text = fields.text(name)
    if text and not (text.isdecimal() and int(text)):
        raise OptionError(f"The {name} cannot be {quoted(text)}. Make it a number from 1 up.")
    return int(text) if text else None


def _record(book: Book, action: str, fields: Fields) -> Decision:
    event, player, other, value, period, reason = map(
        fields.text, ("event", "player", "other", "value", "period", "reason")
    )
    match action:
        case "correct":
            round_number = _position(fields, "round")
            game = _position(fields, "game")
            return book.correct(event, player, other, value, round=round_number, game=game, reason=reason)
        case "void":
            return book.void(event, reason=reason)
        case "date":
            return book.date(event, value, reason=reason)
        case "merge":
            return book.merge(player, other, event=event, reason=reason)
        case "separate":
            return book.separate(player, other, event=event, reason=reason)
        case "set":
            return book.set(player, f"{fields.text('column')}={value}", period=period, reason=reason)
        case "adjust":
            return book.adjust(player, value, period=period, reason=reason)
        case "answer":
            return book.answer(answers(fields) or abort(400), reason=reason)[0]
        case "undo":
            return book.undo(_position(fields, "number") or abort(400), reason=reason)
        case _:
            raise NotFound


def _form(action: str, fields: Fields, fault: str = "") -> str:
    book = survey()
    return render_template(
        "decide.html",
        title=TITLES[action],
        action=action,
        fields=fields,
        fault=fault,
        players=book.players["label"].head(_MOST_SUGGESTED).sort_values().tolist(),
        events=book.events["key"].tolist()[::-1],
        periods=book.periods["period"].tolist()[::-1],
        columns=book.columns,
    )


@pages.get("/decide/<action>")
@takes_work
def form(action: str) -> ResponseReturnValue:
    if action not in TITLES:
        abort(404)
    if "once" not in request.args:
        # With its mark in its address, the form that Back returns to is known for the one that was sent.
        query = urlencode([*Fields(request.args).without("job"), ("once", new_mark())])
        return redirect(f"{request.base_url}?{query}")
    return _form(action, Fields(request.args))


@pages.post("/decide/<action>")
@takes_work
def decide(action: str) -> ResponseReturnValue:
    """A question's button has the decision in its address, and only the reason in its form."""
    fields = Fields(request.values)
    try:
        decision = _record(g.book, action, fields)
    except (InputError, OptionError) as refused:
        if action not in TITLES:
            raise
        return _form(action, fields, str(refused)), 422
    besides = [finding.message for finding in g.book.notes_on(decision)]
    return back_home(f"Recorded as decision {decision.number}: {decision_words(decision)}", *besides)


@pages.get("/log")
@takes_work
def log() -> ResponseReturnValue:
    rows = [(Decision(*row[:-1]), row.undone) for row in g.book.log().itertuples(index=False)]
    return render_template("log.html", rows=rows[::-1], titles=TITLES)
