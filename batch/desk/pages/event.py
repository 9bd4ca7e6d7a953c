"""Rating an event with no book. The address holds the options, so Back takes a choice back."""

import zlib
from typing import Any
from urllib.parse import urlencode

import pandas as pd
from flask import Blueprint, g, redirect, render_template, request, send_from_directory, url_for
from flask.typing import ResponseReturnValue

import batch
from batch.api import Result, rows_around
from batch.desk.cards import READING_OPTIONS, Doubts, doubts
from batch.desk.forms import Fields, answers, reading_arguments, rule_arguments
from batch.desk.uploads import Tray
from batch.desk.visit import visit
from batch.desk.waiting import takes_work, with_uploads
from batch.model.answers import Option
from batch.model.findings import Finding, InputError, OptionError
from batch.model.replies import parse_replies
from batch.writers.csv_json import records

#: A page shows this many rows of a table. The sheets have all.
MOST_ROWS = 1000
#: The options that are only ever chosen in answer to a finding.
_ANSWERS = (*READING_OPTIONS, "set", "every", "event-ratings", "skip-invalid")

pages = Blueprint("event", __name__)


@pages.get("/event")
def form() -> ResponseReturnValue:
    return render_template("event_form.html", fields=Fields(request.args))


@pages.post("/event")
@with_uploads
def receive(tray: Tray) -> ResponseReturnValue:
    fields = Fields(request.form)
    if not tray.events:
        fault = "There are no results yet. Choose a file, or paste the games."
        return render_template("event_form.html", fields=fields, fault=fault), 422
    query = urlencode(fields.without("pasted", "title", "tray", "keep"))
    return redirect(f"{url_for('event.result', tray_id=tray.id)}?{query}", 303)


def _rate(tray: Tray, fields: Fields, skip_invalid: bool) -> Result:
    return batch.rate(
        tray.events,
        tray.ratings,
        root=tray.folder,
        period=fields.text("period") or None,
        date=fields.text("date") or None,
        every=fields.text("every") or None,
        event_ratings=bool(fields.text("event-ratings")),
        skip_invalid=skip_invalid,
        answers=parse_replies(answers(fields)),
        progress=g.progress,
        **rule_arguments(fields),
        **reading_arguments(fields),
    )


def _skipping_helps(tray: Tray, fields: Fields) -> bool:
    """Whether there would be games to rate if those with errors were left out."""
    try:
        return bool((_rate(tray, fields, skip_invalid=True).games["counted"] != "no").any())
    except InputError:
        return False


def _doubts(findings: list[Finding], tray: Tray, fields: Fields) -> Doubts:
    return doubts(
        findings,
        lambda place: rows_around(place, root=tray.folder, **reading_arguments(fields)),
        (*_ANSWERS, "rules", "mode"),
        tray.list_name,
    )


def _write(result: Result, tray: Tray, sheets: str) -> tuple[list[str], list[Finding]]:
    """The names of the files written, and the errors that kept the user's own workbook from being one."""
    folder = tray.folder / sheets
    errors = []
    try:
        paths = result.write(folder, force=True, update=bool(tray.own_workbook))
    except InputError as refused:
        errors = refused.findings
        paths = result.write(folder, force=True)
    return [path.name for path in paths], errors


def _by_event(standings: pd.DataFrame) -> list[list[dict[str, Any]]]:
    """Two events may have one name, but the second starts again from the first place."""
    starts = (standings["event"] != standings["event"].shift()) | (standings["place"].diff() < 0)
    return [records(rows) for _, rows in standings.groupby(starts.cumsum())]


@pages.get("/event/<tray_id>")
@takes_work
def result(tray_id: str) -> ResponseReturnValue:
    tray = visit().tray(tray_id)
    fields = Fields(request.args)
    fields.pairs = fields.without("job")
    chosen = [Option(*pair) for pair in fields.pairs if pair[0] in _ANSWERS]
    page = {"tray": tray, "fields": fields, "answers": chosen}
    try:
        rated = _rate(tray, fields, skip_invalid=bool(fields.text("skip-invalid")))
    except OptionError as fault:
        return render_template("event.html", **page, fault=fault), 422
    except InputError as refused:
        shown = _doubts(refused.findings, tray, fields)
        return render_template(
            "event.html", **page, doubts=shown, can_skip=_skipping_helps(tray, fields)
        ), 422

    g.progress("Writing the sheets", 0, 0)
    # Each choice of options has its own folder, so a link gives the figures of the page that it is on.
    sheets = f".sheets-{zlib.crc32(ascii(fields.pairs).encode())}"
    names, not_updated = _write(rated, tray, sheets)
    standings = rated.standings
    changes = rated.changes
    return render_template(
        "event.html",
        **page,
        rated=rated,
        doubts=_doubts([*not_updated, *rated.finding_list], tray, fields),
        sheets=sheets,
        names=names,
        own_workbook="" if not_updated else tray.own_workbook,
        standings=_by_event(standings.head(MOST_ROWS)),
        changes=records(changes.head(MOST_ROWS)),
        is_cut_short=max(len(standings), len(changes)) > MOST_ROWS,
    )


@pages.get("/event/<tray_id>/<path:name>")
def download(tray_id: str, name: str) -> ResponseReturnValue:
    is_report = name.startswith(".sheets-") and name.endswith("/report.html")
    return send_from_directory(visit().tray(tray_id).folder, name, as_attachment=not is_report)
