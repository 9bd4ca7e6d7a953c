"""Pages that take work: they show progress, and a form that is sent twice is acted on once."""

import hashlib
import secrets
from collections.abc import Callable
from concurrent.futures import wait
from contextvars import copy_context
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, abort, current_app, g, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.wrappers import Response

from batch.desk.jobs import Job
from batch.desk.visit import visit

View = Callable[..., ResponseReturnValue]

#: Work that is done within so many seconds shows no progress.
QUIET_SECONDS = 1.5

pages = Blueprint("waiting", __name__)


def new_mark() -> str:
    """For a form's field `once`, by which it is known if it comes again."""
    return secrets.token_hex(8)


def takes_work(view: View) -> View:
    """Run the view as a job. It may pass `g.progress` on."""

    @wraps(view)
    def answer(**arguments: Any) -> ResponseReturnValue:
        def work(job: Job) -> Response:
            g.progress = job.progress
            try:
                return make_response(view(**arguments))
            except Exception as fault:
                return make_response(current_app.handle_user_exception(fault))

        is_form = request.method == "POST"
        name = _name_of_form(arguments) if is_form else request.args.get("job") or new_mark()
        context = copy_context()
        job = visit().jobs.start(name, lambda job: context.run(work, job))
        if _is_ready(job):
            if not is_form:
                visit().jobs.forget(name)
            return job.answer.result()
        if is_form:
            return redirect(url_for("waiting.form_in_hand", name=name), 303)
        query = [pair for pair in request.args.items(multi=True) if pair[0] != "job"]
        return render_template("working.html", job=job, again=f"?{urlencode([*query, ('job', name)])}")

    return answer


def with_uploads(view: View) -> View:
    """Give the view a `tray`: a new one if the form has files, or else the one that it names."""

    @wraps(view)
    def answer(**arguments: Any) -> ResponseReturnValue:
        named = request.form.get("tray")
        has_files = request.form.get("pasted") or any(file.filename for file in request.files.values())
        tray = visit().tray(named) if named and not has_files else visit().new_tray(request)
        return view(tray=tray, **arguments)

    return answer


def _name_of_form(arguments: dict[str, Any]) -> str:
    """The same for a form that is sent again as it was, and another if it has been changed."""
    sent = request.full_path, request.form.get("once") or new_mark(), list(request.form.lists()), arguments
    return hashlib.sha256(ascii(sent).encode()).hexdigest()[:32]


def _is_ready(job: Job) -> bool:
    return bool(wait([job.answer], QUIET_SECONDS).done)


@pages.get("/working/<name>")
def form_in_hand(name: str) -> ResponseReturnValue:
    job = visit().jobs.get(name) or abort(404)
    return job.answer.result() if _is_ready(job) else render_template("working.html", job=job, again="?")
