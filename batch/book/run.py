"""A book's current figures, and writing them to reports/ as a step of its own."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd

from batch.book.opening import is_untidy, kept
from batch.book.replay.plan import BookPlan
from batch.book.replay.replay import Replay
from batch.book.site import SiteFolder
from batch.book.still_public import REPLACEMENTS, replacements, still_public
from batch.model.book_paths import MAIN
from batch.model.days import Period
from batch.model.findings import NOWHERE, Finding, InputError, has_errors, warning
from batch.model.tables import Tables
from batch.pipeline.rate_period import Setup, prepare, rate_prepared
from batch.report.history import history_frame
from batch.report.report import Report
from batch.writers.atomic import update_folder
from batch.writers.formats import Command, report_files
from batch.writers.output_folder import write_period_folder


@dataclass
class Figures:
    """One period of a book, as its inputs stand now."""

    #: None in a book that has no period yet. The report then has the opening list.
    period: str | None
    report: Report
    #: The period's own, and those of the whole book that are still open.
    findings: list[Finding]
    #: The period's report on each of the book's lists, by name.
    lists: dict[str, Report] = field(default_factory=dict)
    #: The period's folder and the site's first page, once they are written.
    written: list[Path] = field(default_factory=list)


def current_figures(replay: Replay, site: SiteFolder | None = None) -> Figures:
    """Replay the whole book, and return the figures of its period `through`, or else of the last."""
    if not replay.periods:
        return _before_any_event(replay)
    period = replay.through
    views = {name: Replay(each, period) for name, each in replay.plan.lists.items()}
    parts = site.parts if site else {}
    # The site needs every period. Without it, the replay can start from a checkpoint.
    for rated in replay.rated_periods(None if parts else period or replay.periods[-1]):
        is_wanted = period is None or rated.period == period
        reports = {
            name: view.report(replay.rated[name]) for name, view in views.items() if parts or is_wanted
        }
        for name, part in parts.items():
            part.add(replay.rated[name], reports[name])
        if is_wanted:
            wanted = rated
            lists = reports
    return Figures(str(wanted.period), lists[replay.plan.name], replay.findings(wanted.outcome), lists)


def all_changes(plan: BookPlan) -> pd.DataFrame:
    """Every period's changes as the book shows them, one under another."""
    replay = Replay(plan)
    if not replay.periods:
        return history_frame([("", _before_any_event(replay).report.changes)])
    return history_frame(
        (str(rated.period), replay.report(rated).changes) for rated in replay.rated_periods()
    )


def write_figures(plan: BookPlan, period: Period | None, kinds: Collection[str], force: bool) -> Figures:
    """Write a period's files of these kinds, and with "html" the site. The caller holds the book's lock."""
    book = plan.book
    replay = Replay(plan, period)
    # A look at a period outside the book adds empty ones, which are no part of its history.
    has_site = "html" in kinds and replay.periods and replay.periods == plan.periods()
    site = SiteFolder(plan) if has_site else None
    figures = current_figures(replay, site)
    copies = replacements(replay) if site else {}
    if is_untidy(plan):
        kept(plan)
    if figures.period is None:
        return figures
    folder = book.folder / "reports" / figures.period
    figures.report.findings = figures.findings
    notes: list[Finding] = []
    for name, report in reversed(figures.lists.items()):
        report.main_list = None if name == MAIN else figures.lists[MAIN]
        files, too_long = report_files(report, kinds, book.public_columns, Command.BOOK_RUN)
        notes += [*too_long, *write_period_folder(folder, files, force, "" if name == MAIN else name)]
    written = [folder]
    if site:
        notes += [*site.write(), *still_public(copies)]
        update_folder(book.folder / REPLACEMENTS, copies.items(), ("**/public/*", "**/*.xlsx"))
        written.append(site.path / "index.html")
    return replace(figures, findings=figures.findings + notes, written=written)


def _before_any_event(replay: Replay) -> Figures:
    plan = replay.plan
    if has_errors(replay.findings()):
        raise InputError(*replay.findings())
    outcome = rate_prepared(prepare(Tables(), plan.opening_list, Setup(plan.setup.rules)))
    remedy = "Put the events' files in its events folder."
    no_games = warning("empty-period", NOWHERE, "The book has no games yet.", remedy)
    return Figures(None, Report(outcome, plan.book.name), [*replay.findings(), no_games])
