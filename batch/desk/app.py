"""The desk as a Flask application: its pages, what their templates may use, and its refusals."""

from urllib.parse import parse_qsl, urlencode

from flask import Flask, g, render_template, request, send_from_directory
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response

from batch.desk import waiting, wording
from batch.desk.jobs import SentBack
from batch.desk.pages import adding, decisions, files, games, lists, players, settings, start, todo
from batch.desk.uploads import MOST_FILES, MOST_UPLOAD_BYTES, TOO_LARGE
from batch.desk.visit import Notice, Visit, visit
from batch.model.book_paths import short_event_path
from batch.model.days import iso
from batch.model.findings import InputError, OptionError, count
from batch.model.names import label, split_label
from batch.writers import figures
from batch.writers.csv_json import records
from batch.writers.html import rendering

_HEADERS = {
    # The reports have their style and script within them.
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    # An address holds the key.
    "Referrer-Policy": "same-origin",
    # Back shows the book as it is now.
    "Cache-Control": "no-store",
}
_SENTENCES = {
    404: "There is no such page or file. It may have been moved or deleted since the link was made.",
    405: "That page only takes a form. Go back to the start.",
    413: TOO_LARGE,
    500: "elobatch has met a fault of its own. The window in which you started the desk has the details.",
}
#: Beside a field or two for each of its files, a form has at most so many.
_MOST_FIELDS = 200
#: A refusal lists so many errors.
_MOST_SENTENCES = 20
#: The parts of an address that belong to one showing of a page.
_PASSING = ("notice", "job", "again")


def create_app(visit: Visit) -> Flask:
    app = Flask(__name__)
    app.extensions["visit"] = visit
    app.config.update(MAX_FORM_MEMORY_SIZE=MOST_UPLOAD_BYTES, MAX_FORM_PARTS=MOST_FILES + _MOST_FIELDS)
    app.register_blueprint(waiting.pages)
    app.register_blueprint(start.pages)
    for of_a_book in (todo, adding, files, games, players, lists, decisions, settings):
        app.register_blueprint(of_a_book.pages, url_prefix="/book/<book>")
    app.add_url_rule(
        "/style.css", "site_style", lambda: send_from_directory(rendering.TEMPLATES, "style.css")
    )
    _pass_the_book_along(app, visit)
    _equip_templates(app, visit)
    app.after_request(_with_headers)
    app.register_error_handler(InputError, _refused)
    app.register_error_handler(OptionError, _refused)
    app.register_error_handler(HTTPException, _not_answered)
    return app


def _pass_the_book_along(app: Flask, visit: Visit) -> None:
    """A book's pages have its number in their address, and any list's name after it, as in 1-rapid.

    They find it as `g.book` and `g.opened`, and their links lead to the same book and list.
    """

    @app.url_value_preprocessor
    def take_book(endpoint: str | None, values: dict[str, str] | None) -> None:
        if values and "book" in values:
            number, _, which_list = values.pop("book").partition("-")
            visit.turn_to(int(number) if number.isdecimal() else 0, which_list)

    @app.url_defaults
    def add_book(endpoint: str, values: dict[str, str]) -> None:
        if "book" in g and app.url_map.is_endpoint_expecting(endpoint, "book"):
            values.setdefault("book", f"{g.book_number}-{values.pop('list', g.book.which_list)}")


def _equip_templates(app: Flask, visit: Visit) -> None:
    app.jinja_env.trim_blocks = True
    app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(
        figure=figures.figure,
        k=figures.k_figure,
        points=figures.points,
        period=wording.period_words,
        day=rendering.day_name,
        iso=iso,
        sentence=wording.with_capital,
        label=label,
        readable=wording.readable,
        counted=count,
        name=lambda player: split_label(player)[0],
        short=short_event_path,
        records=records,
    )
    app.jinja_env.globals.update(
        wording=wording,
        notice=lambda: visit.notice(request.args.get("notice", "")),
        book_name=start.book_name,
        list_names=start.list_names,
        new_mark=waiting.new_mark,
        was_sent=waiting.was_sent,
        change_cell=rendering.change_cell,
        most_bytes=MOST_UPLOAD_BYTES,
        too_large=TOO_LARGE,
    )

    @app.context_processor
    def macros() -> dict[str, object]:
        load = app.jinja_env.get_template
        return {"field": load("parts/fields.html").module, "tables": load("parts/tables.html").module}


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _refused(fault: InputError | OptionError) -> ResponseReturnValue:
    """A form goes back to its own page, with all that was typed."""
    sentences = str(fault).splitlines()
    if rest := sentences[_MOST_SENTENCES:]:
        sentences[_MOST_SENTENCES:] = [f"There are {len(rest):,} more."]
    page, _, query = (request.referrer or "").partition("?")
    if request.method == "POST" and page.startswith(request.root_url):
        notice = visit().keep_notice(Notice(tuple(sentences), refused=request.form.to_dict()))
        kept = [pair for pair in parse_qsl(query) if pair[0] not in _PASSING]
        return SentBack(status=303, headers={"Location": f"{page}?{urlencode([*kept, ('notice', notice)])}"})
    title = "That was not done" if request.method == "POST" else "This cannot be shown yet"
    return render_template("refused.html", title=title, sentences=sentences), 422


def _not_answered(fault: HTTPException) -> ResponseReturnValue:
    status = fault.code or 500
    sentence = _SENTENCES.get(status, "The desk could not make sense of that. Go back, and try again.")
    return render_template("refused.html", title="That did not work", sentences=[sentence]), status
