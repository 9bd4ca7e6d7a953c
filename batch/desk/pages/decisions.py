"""Making a book's decisions, and reading and undoing its log."""

from urllib.parse import urlencode

from flask import Blueprint, abort, g, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from batch.book.api import Decision
from batch.book.desk_api import DeskBook, Overview, events_by_file
from batch.desk.forms import text
from batch.desk.pages.players import choices
from batch.desk.visit import done
from batch.desk.waiting import new_mark, takes_work
from batch.desk.wording import column_words, decision_words
from batch.model.findings import OptionError
from batch.model.list_columns import LIST_COLUMNS

#: The title of each decision's form.
TITLES = {
    "add": "Add a member",
    "leave": "Record that a member has left",
    "correct": "Correct a result",
    "void": "Leave an event out",
    "date": "Give an event its date",
    "merge": "Make two players one",
    "separate": "Keep two players apart",
    "set": "Change a player's details",
    "adjust": "Add or take rating points",
}
#: They are read only to make up the name.
_NAME_PARTS = ("first_name", "last_name")

pages = Blueprint("decisions", __name__)


def _assignment() -> str:
    """A detail is only ever wiped on purpose."""
    if bool(text("value")) == bool(text("clear")):
        raise OptionError("Give the new value, or else tick that the player is to have none.")
    return f"{text('column')}={text('value')}"


def _record(book: DeskBook, action: str) -> Decision:
    event, player, other, value, period, reason = map(
        text, ("event", "player", "other", "value", "period", "reason")
    )
    match action:
        case "correct":
            return book.correct_game(event, player, other, value, text("which"), reason)
        case "void":
            return book.void(event, reason=reason)
        case "date":
            return book.date(event, value, reason=reason)
        case "merge":
            return book.merge(player, other, event=event, reason=reason)
        case "separate":
            return book.separate(player, other, event=event, reason=reason)
        case "set":
            return book.set(player, _assignment(), period=period, list=book.which_list, reason=reason)
        case "adjust":
            return book.adjust(player, value, period=period, list=book.which_list, reason=reason)
        case "add":
            given = {name: text(name) for name in request.form if name.startswith("has.") and text(name)}
            values = {name.removeprefix("has."): value for name, value in given.items()}
            return book.add(player, values, period=period, reason=reason)
        case "leave":
            return book.leave(player, period=period, reason=reason)
        case _:
            raise NotFound


def recorded(decision: Decision, **values: str) -> ResponseReturnValue:
    """Go to the first page, which says what follows from the decision, and offers to undo it."""
    besides = [finding.message for finding in g.book.notes_on(decision) if not finding.is_open]
    return done("todo.home", f"Recorded: {decision_words(decision)}", *besides, undo=decision, **values)


@pages.get("/decide/<action>")
@takes_work
def form(action: str) -> ResponseReturnValue:
    if action not in TITLES:
        abort(404)
    if "once" not in request.args:
        # With its mark in its address, the form that Back returns to is known for the one that was sent.
        query = [pair for pair in request.args.items() if pair[0] != "job"]
        return redirect(f"{request.base_url}?{urlencode([*query, ('once', new_mark())])}")
    book = Overview(g.book.plan(g.progress))
    ours = [column for column in LIST_COLUMNS if column not in _NAME_PARTS]
    own = [header for header in book.rating_list.own if header not in book.rating_list.own_roles.values()]
    return render_template(
        "decide.html",
        title=TITLES[action],
        action=action,
        book=book,
        players=choices(book),
        events=[event for own in events_by_file(book.plan).values() for event in own][::-1],
        periods=book.periods_ahead,
        columns={column: column_words(column) for column in ("", *ours, *own)},
    )


@pages.post("/decide/<action>")
@takes_work
def decide(action: str) -> ResponseReturnValue:
    return recorded(_record(g.book, action))


def _log() -> list[tuple[Decision, bool]]:
    """Each decision, and whether it is undone. The latest first."""
    return [(Decision(*row[:-1]), row.undone) for row in g.book.log().itertuples(index=False)][::-1]


@pages.post("/undo/<int:number>")
@takes_work
def undo(number: int) -> ResponseReturnValue:
    g.book.undo(number, reason=text("reason"))
    log = _log()
    undone = next(decision for decision, _ in log if decision.number == number)
    in_force = (decision for decision, is_undone in log if not is_undone and decision.action != "undo")
    before = next((decision for decision in in_force if decision.number < number), None)
    sentences = [f"Undone: {decision_words(undone)}"]
    if before:
        sentences.append(f"The decision before it: {decision_words(before)}")
    return done("todo.home", *sentences, undo=before)


@pages.get("/log")
@takes_work
def log() -> ResponseReturnValue:
    return render_template("log.html", rows=_log(), titles=TITLES)
