"""Adding files: telling results from the rating list, and asking where the files do not show it."""

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from batch.book.desk_api import Use, events_by_file
from batch.desk.uploads import with_uploads
from batch.desk.visit import done
from batch.desk.waiting import takes_work
from batch.model.book_paths import EVENTS
from batch.model.findings import OptionError, count, some

#: The name of a temporary book until its first event gives it one.
NAMELESS = "Your event"
#: The page after adding shows so many of the files. The others are a click away.
_MOST_SHOWN = 10
#: In place of a `Use`, before the path of the file that is replaced, and for a file that is not added.
_REPLACES = "replaces:"
_NOTHING = "nothing"

pages = Blueprint("adding", __name__)


def _ways(files: dict[str, bytes]) -> dict[str, dict[str, str]]:
    """For each file, the ways to add it, each in words. Where there are several, the user is asked."""
    uses: dict[str, list[Use]] = {}
    for name, data in files.items():
        g.progress("Looking at the files", len(uses), len(files))
        uses[name] = g.book.uses_of(name, data)
    clashes = g.book.clashes(files)
    old_list = g.book.as_set().opening_list()
    as_list = f"the opening rating list{', in place of the present one' if old_list else ''}"
    has_rivals = old_list or sum(Use.LIST in own for own in uses.values()) > 1
    ways: dict[str, dict[str, str]] = {name: {} for name in files}
    for name, own in ways.items():
        if Use.RESULTS in uses[name]:
            for other in clashes.get(name, []):
                own[_REPLACES + other] = f"It corrects {other}, and takes its place."
            is_other = "It is another event, or a table that has grown, so keep both."
            own[Use.RESULTS.value] = is_other if name in clashes else "It holds results."
        if Use.LIST in uses[name]:
            own[Use.LIST.value] = f"It is {as_list}."
        if Use.BOTH in uses[name]:
            own[Use.BOTH.value] = f"It holds results, and also {as_list}."
        if len(own) != 1 or (has_rivals and Use.LIST in uses[name]):
            own[_NOTHING] = "Do not add it."
    return ways


def add_files(files: dict[str, bytes]) -> ResponseReturnValue:
    ways = _ways(files)
    # The page that asks has a field for each file, named after it.
    chosen = {name: request.form.get(f"/{name}") if len(own) > 1 else min(own) for name, own in ways.items()}
    if any(way not in ways[name] for name, way in chosen.items()):
        g.opened.waiting = files
        return redirect(url_for("adding.ask", files=len(files)), 303)
    added = _place(files, {name: str(way) for name, way in chosen.items()})
    g.opened.waiting = {}
    sentences = [f"Added {count(len(added), 'file')}."] if added else ["Nothing was added."]
    if passed_over := [name for name, own in ways.items() if list(own) == [_NOTHING]]:
        sentences.append(
            f"A book takes no notes, and none of its own sheets, so it left {some(passed_over)}."
        )
    if not added:
        return done("todo.home", *sentences)
    _name_after_its_event()
    if added[_MOST_SHOWN:]:
        sentences.append(f"These are the first {_MOST_SHOWN}, and the page Files has them all.")
    return done("files.as_read", *sentences, file=added[:_MOST_SHOWN], new="yes")


def _place(files: dict[str, bytes], chosen: dict[str, str]) -> list[str]:
    """Put the files in the book, and return their paths there. The list goes first, as it may be refused."""
    lists = [name for name, way in chosen.items() if way in (Use.LIST.value, Use.BOTH.value)]
    if len(lists) > 1:
        raise OptionError("Only one of the files can be the opening list.")
    list_files = [g.book.set_opening_list(name, files[name]) for name in lists]
    results = {name: files[name] for name, way in chosen.items() if way not in (Use.LIST.value, _NOTHING)}
    replacing = {name: chosen[name].partition(_REPLACES)[2] for name in results}
    return [*(f"{EVENTS}/{file}" for file in g.book.add_events(results, replacing)), *list_files]


def _name_after_its_event() -> None:
    if g.opened.is_temporary and g.book.as_set().name == NAMELESS:
        events = [event for own in events_by_file(g.book.plan(g.progress)).values() for event in own]
        if events:
            g.book.change_settings({"name": events[0].title})


@pages.post("/add")
@with_uploads
@takes_work
def add(files: dict[str, bytes]) -> ResponseReturnValue:
    return add_files(files)


@pages.get("/add/ask")
@takes_work
def ask() -> ResponseReturnValue:
    if not g.opened.waiting:
        return redirect(url_for("todo.home"))
    ways = _ways(g.opened.waiting)
    return render_template("ask.html", ways={name: own for name, own in ways.items() if len(own) > 1})


@pages.post("/add/ask")
@takes_work
def add_as_told() -> ResponseReturnValue:
    return add_files(g.opened.waiting)
