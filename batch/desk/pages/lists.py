"""A book's lists: the preview, its sheets, publishing, and the site. Only what was shown is published."""

import io
from pathlib import PurePosixPath
from typing import Any

from flask import Blueprint, abort, g, render_template, send_file, send_from_directory, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from werkzeug.wrappers import Response

from batch.book.desk_api import Overview
from batch.desk.forms import number, text
from batch.desk.visit import done
from batch.desk.waiting import gives_a_file, takes_work
from batch.desk.wording import period_words
from batch.model.findings import WARNING, OptionError, count
from batch.report.contests import winners_table
from batch.report.standings import figure_columns
from batch.writers.formats import default_kinds

_WRITTEN_FOLDERS = ("reports", "published")
_SITE = "reports/site/index.html"

pages = Blueprint("lists", __name__)


@pages.get("/lists")
@takes_work
def lists() -> ResponseReturnValue:
    book = Overview(g.book.plan(g.progress))
    site = _SITE if (g.book.folder / _SITE).exists() else None
    return render_template("lists.html", periods=book.periods, site=site, seasons=book.plan.book.seasons)


@pages.get("/lists/<period>")
@takes_work
def preview(period: str) -> ResponseReturnValue:
    draft = g.book.draft(period, g.progress)
    opening_list = g.book.as_set().opening_list()
    return render_template(
        "preview.html",
        period=period,
        draft=draft,
        names=draft.sheets(default_kinds())[0],
        has_workbook=opening_list and opening_list.suffix.lower() in (".xlsx", ".xlsm"),
        figures=figure_columns(draft.report.standings),
        winners=winners_table(draft.report.prizes),
    )


@pages.post("/lists/<period>")
@takes_work
def publish(period: str) -> ResponseReturnValue:
    draft = g.book.draft(period, g.progress)
    if draft.fingerprint != text("fingerprint"):
        raise OptionError("The book has changed since you looked, so nothing was published. Look again.")
    revise = bool(draft.versions)
    through = bool(text("through")) and not revise
    published = g.book.publish(period, revise=revise, through=through, progress=g.progress)
    sentences = [f"The list of {period_words(period)} is published{', in a new version' if revise else ''}."]
    if published.earlier:
        sentences.append(f"It was published with {count(len(published.earlier), 'earlier list')}.")
    return done("lists.published", *sentences, period=period)


@pages.get("/published/<period>")
def published(period: str) -> ResponseReturnValue:
    versions = list(map(g.book.published_files, g.book.versions(period) or abort(404)))
    return render_template("published.html", period=period, versions=versions)


def _span() -> dict[str, Any]:
    """The season that the form names."""
    return {"first": text("first"), "last": text("last"), "best": number("best"), "list": g.book.which_list}


@pages.get("/season")
@takes_work
def season() -> ResponseReturnValue:
    return render_template("season.html", season=g.book.season(**_span(), progress=g.progress).season)


@pages.post("/season")
@takes_work
def keep_season() -> ResponseReturnValue:
    figures = g.book.write_season(**_span(), progress=g.progress)
    warnings = [str(finding) for finding in figures.findings if finding.level == WARNING]
    workbook = figures.written[0].relative_to(g.book.folder).as_posix()
    said = "The season's workbook is made, and the members' site keeps its table up to date from now on."
    return done("lists.season", said, *warnings, **_span(), workbook=workbook)


def _with_print_button(page: bytes) -> Response:
    script = Markup('<script src="{}"></script>').format(url_for("static", filename="print.js"))
    return Response(page + script.encode(), mimetype="text/html")


@pages.get("/lists/<period>/<name>")
@gives_a_file
def sheet(period: str, name: str) -> ResponseReturnValue:
    data = g.book.draft(period, g.progress).sheet(name) or abort(404)
    if name.endswith(".html"):
        return _with_print_button(data)
    return send_file(io.BytesIO(data), as_attachment=True, download_name=name)


@pages.get("/fide/<period>")
@takes_work
def fide_reports(period: str) -> ResponseReturnValue:
    names, findings = g.book.draft(period, g.progress).sheets(["trf"])
    return render_template("fide_reports.html", period=period, names=names, findings=findings)


@pages.get("/own-workbook/<period>")
@gives_a_file
def own_workbook(period: str) -> ResponseReturnValue:
    updated = g.book.draft(period, g.progress).own_workbook()
    if not text("download"):
        return render_template("own_workbook.html", period=period, findings=updated.findings)
    name = f"Ratings after {period_words(period)}{g.book.as_set().opening_list().suffix}"
    return send_file(io.BytesIO(updated.data), as_attachment=True, download_name=name)


@pages.post("/site")
@takes_work
def site() -> ResponseReturnValue:
    figures = g.book.run(progress=g.progress)
    warnings = [str(finding) for finding in figures.findings if finding.level == WARNING]
    folder = (g.book.folder / _SITE).parent
    return done("lists.lists", f"The site is up to date. To put it on the web, copy {folder}.", *warnings)


@pages.get("/written/<path:name>")
def written(name: str) -> ResponseReturnValue:
    """A file that elobatch has written."""
    parts = PurePosixPath(name).parts
    if not parts or parts[0] not in _WRITTEN_FOLDERS or any(part.startswith(".") for part in parts):
        abort(404)
    answer = send_from_directory(g.book.folder, name, conditional=False)
    if not name.endswith(".html"):
        return answer
    with answer:
        return _with_print_button(b"".join(answer.iter_encoded()))
