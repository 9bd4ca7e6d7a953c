"""Typing games in, and changing or removing them afterwards."""

from typing import NamedTuple

from flask import Blueprint, g, render_template
from flask.typing import ResponseReturnValue

from batch.book.desk_api import Game, Overview, ReadEvent, TypedGame, events_by_file
from batch.desk.forms import text
from batch.desk.pages.players import choices
from batch.desk.visit import done
from batch.desk.waiting import takes_work
from batch.model.findings import InputError
from batch.writers.html.rendering import day_name

#: Each as it is stored, and as it is shown.
RESULTS = {"1-0": "1–0", "1/2-1/2": "½–½", "0-1": "0–1", "+/-": "+ −", "-/+": "− +"}
#: The page has the games of so many days. The others are a click away.
_DAYS_SHOWN = 5

pages = Blueprint("games", __name__)


class _Row(NamedTuple):
    game: TypedGame
    #: Only if a list has been published with it. It can then be corrected, but not changed.
    event: ReadEvent | None = None
    published: Game | None = None


def _game(prefix: str = "") -> TypedGame:
    return TypedGame(*(text(prefix + field) for field in TypedGame._fields))


def _words(game: TypedGame) -> str:
    return f"{game.white} {RESULTS.get(game.result, game.result)} {game.black}, on {day_name(game.day)}"


@pages.get("/games")
@takes_work
def games() -> ResponseReturnValue:
    book = Overview(g.book.plan(g.progress))
    events = events_by_file(book.plan)
    files = g.book.typed_files()
    days = list(files)
    chosen = text("show") or g.opened.day
    shown: dict[str, list[_Row] | str] = {}
    for day in dict.fromkeys(day for day in (chosen, *days[:_DAYS_SHOWN]) if day in days):
        try:
            typed = g.book.typed_games(day)
        except InputError as refused:
            shown[day] = str(refused)
            continue
        own = (event for event in events.get(files[day], []) if not event.is_from_record)
        published = {game.row: (event, game) for event in own for game in event.games() if game.is_published}
        shown[day] = [_Row(game, *published.get(row, ())) for row, game in enumerate(typed, 1)][::-1]
    return render_template(
        "games.html",
        shown=shown,
        other_days=[day for day in days if day not in shown],
        players=choices(book),
        still_open=sum(finding.is_open for finding in book.findings),
        results=RESULTS,
        old=_game("old.") if text("old.day") else None,
    )


@pages.post("/games")
@takes_work
def save() -> ResponseReturnValue:
    game = _game()
    old = _game("old.") if text("old.day") else None
    g.book.change_typed(old, game)
    if not old:
        g.opened.day = game.day
    return done("games.games", f"{'Changed to' if old else 'Added'}: {_words(game)}.", show=game.day)


@pages.post("/games/remove")
@takes_work
def remove() -> ResponseReturnValue:
    game = _game("old.")
    g.book.change_typed(game, None)
    return done("games.games", f"Removed: {_words(game)}.", show=game.day)
