"""The desk as a Flask application: its pages, what their templates may use, and its refusals."""

from urllib.parse import urlencode

from flask import Flask, g, render_template, request, send_from_directory
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response

from batch.api import rule_sets
from batch.desk import waiting, wording
from batch.desk.pages import book, decisions, event, files, publishing, start
from batch.desk.uploads import MOST_FILES, MOST_UPLOAD_BYTES, TOO_LARGE
from batch.desk.visit import Visit
from batch.model.findings import ERROR, InputError, OptionError, count
from batch.model.names import split_label
from batch.writers import figures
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
#: Beside its files, a form has at most so many fields.
_MOST_FIELDS = 100


def create_app(visit: Visit) -> Flask:
    app = Flask(__name__)
    app.extensions["visit"] = visit
    app.config.update(MAX_FORM_MEMORY_SIZE=MOST_UPLOAD_BYTES, MAX_FORM_PARTS=MOST_FILES + _MOST_FIELDS)
    app.register_blueprint(waiting.pages)
    app.register_blueprint(start.pages)
    app.register_blueprint(event.pages)
    for of_a_book in (book, files, decisions, publishing):
        app.register_blueprint(of_a_book.pages, url_prefix="/book/<int:book>")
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
    """A book's pages find it as `g.book`, and their links lead to the same book."""

    @app.url_value_preprocessor
    def take_book(endpoint: str | None, values: dict[str, int] | None) -> None:
        if values and "book" in values:
            g.book = visit.book(values["book"])
            g.book_number = values.pop("book")

    @app.url_defaults
    def add_book(endpoint: str, values: dict[str, int]) -> None:
        if "book_number" in g and app.url_map.is_endpoint_expecting(endpoint, "book"):
            values.setdefault("book", g.book_number)


def _equip_templates(app: Flask, visit: Visit) -> None:
    app.jinja_env.trim_blocks = True
    app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(
        figure=figures.figure,
        k=figures.k_figure,
        points=figures.points,
        period=rendering.period_name,
        slug=rendering.slug,
        counted=count,
        name=lambda player: split_label(player)[0],
        query=urlencode,
    )
    app.jinja_env.globals.update(
        visit=visit,
        wording=wording,
        rule_sets=rule_sets(),
        new_mark=waiting.new_mark,
        was_sent=waiting.was_sent,
        change_cell=rendering.change_cell,
        most_bytes=MOST_UPLOAD_BYTES,
        too_large=TOO_LARGE,
    )


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _refused(fault: InputError | OptionError) -> ResponseReturnValue:
    if isinstance(fault, InputError):
        errors = [finding for finding in fault.findings if finding.level == ERROR]
        sentences = [f"{error.place}: {error.message} {error.remedy}".removeprefix(": ") for error in errors]
    else:
        sentences = [str(fault)]
    title = "That was not done" if request.method == "POST" else "This cannot be shown yet"
    return render_template("refused.html", title=title, sentences=sentences), 422


def _not_answered(fault: HTTPException) -> ResponseReturnValue:
    status = fault.code or 500
    sentence = _SENTENCES.get(status, "The desk could not make sense of that. Go back, and try again.")
    return render_template("refused.html", title="That did not work", sentences=[sentence]), status
