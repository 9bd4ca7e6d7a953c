"""Pages that take work: they show progress, and a form that is sent twice is acted on once."""

import secrets
from collections.abc import Callable
from concurrent.futures import wait
from contextvars import copy_context
from functools import partial, wraps
from typing import Any
from urllib.parse import urlencode

from flask import (
    Blueprint,
    Response,
    abort,
    current_app,
    g,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue

from batch.desk.jobs import Job
from batch.desk.visit import visit

View = Callable[..., ResponseReturnValue]

#: Work that is done within so many seconds shows no progress.
QUIET_SECONDS = 1.5

pages = Blueprint("waiting", __name__)


def new_mark() -> str:
    """For a form's field `once`, by which it is known if it comes again."""
    return secrets.token_hex(8)


def _started(name: str, view: Callable[[], ResponseReturnValue]) -> Job:
    """The view as a job. It may pass `g.progress` on."""

    def work(job: Job) -> Response:
        g.progress = job.progress
        try:
            return make_response(view())
        except Exception as fault:
            return make_response(current_app.handle_user_exception(fault))

    context = copy_context()
    return visit().jobs.start(name, lambda job: context.run(work, job))


def gives_a_file(view: View) -> View:
    """Run the view as a job, and wait for it. A page of progress would stay in view after a download."""

    @wraps(view)
    def answer(**arguments: Any) -> ResponseReturnValue:
        name = new_mark()
        job = _started(name, partial(view, **arguments))
        visit().jobs.forget(name)
        return job.answer.result()

    return answer


def takes_work(view: View) -> View:
    """Run the view as a job, and show its progress if it is slow."""

    @wraps(view)
    def answer(**arguments: Any) -> ResponseReturnValue:
        is_form = request.method == "POST"
        name = (request.form.get("once") if is_form else request.args.get("job")) or new_mark()
        if is_form and was_sent(name):
            return redirect(url_for("waiting.form_in_hand", name=name, again="yes"), 303)
        job = _started(name, partial(view, **arguments))
        if _is_ready(job):
            if not is_form:
                visit().jobs.forget(name)
            return job.answer.result()
        if is_form:
            return redirect(url_for("waiting.form_in_hand", name=name), 303)
        query = [pair for pair in request.args.items(multi=True) if pair[0] != "job"]
        return render_template("working.html", job=job, again=f"?{urlencode([*query, ('job', name)])}")

    return answer


def was_sent(mark: str) -> bool:
    """Whether the form with this mark has been acted on, or is being."""
    job = visit().jobs.get(mark)
    return job is not None and not job.has_failed()


def _is_ready(job: Job) -> bool:
    return bool(wait([job.answer], QUIET_SECONDS).done)


@pages.get("/working/<name>")
def form_in_hand(name: str) -> ResponseReturnValue:
    job = visit().jobs.get(name) or abort(404)
    if not _is_ready(job):
        return render_template("working.html", job=job, again=request.url)
    answer = job.answer.result()
    if "again" in request.args and answer.location:
        # Every form that has a mark leads on to an address that has a notice.
        return redirect(f"{answer.location}&again=yes")
    return answer
