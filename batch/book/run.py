"""A book's current figures, and writing them to reports/ as a step of its own."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from batch.book.corrections import CorrectionFinder
from batch.book.folder.settings import BookFolder
from batch.book.replay.plan import BookPlan
from batch.book.replay.replay import BookPeriod, Replay
from batch.book.site_folder import SiteFolder
from batch.book.still_public import REPLACEMENTS, replacements, still_public
from batch.model.book_paths import MAIN
from batch.model.days import Period
from batch.model.findings import NOWHERE, Finding, InputError, has_errors, warning
from batch.model.tables import Tables
from batch.pipeline.rate_period import Setup, prepare, rate_prepared
from batch.report.history import history_frame
from batch.report.report import Report
from batch.report.season import Season
from batch.writers.atomic import update_folder
from batch.writers.formats import Command, report_files
from batch.writers.output_folder import write_period_folder

if TYPE_CHECKING:
    from batch.writers.html.site import Site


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
    #: Where the site is, if it was asked for, and the pages of every period, unless it is up to date.
    site_folder: SiteFolder | None = None
    site: "Site | None" = None
    #: With the site: copies of published files, without the players who have been unlisted since.
    replacements: dict[str, bytes] = field(default_factory=dict)
    #: The period's folder and the site's first page, once they are written.
    written: list[Path] = field(default_factory=list)


def current_figures(plan: BookPlan, period: Period | None, with_site: bool = False) -> Figures:
    """Replay the whole book, and return the figures of a period, by default the last."""
    replay = Replay(plan, period)
    if not replay.periods:
        return _before_any_event(replay)

    # A look at a period outside the book adds empty ones, which are no part of its history.
    site_folder = SiteFolder(plan) if with_site and replay.periods == plan.book_periods() else None
    views = {name: Replay(each, period) for name, each in plan.lists.items()}
    sites = {
        name: _ListSite(view) for name, view in views.items() if site_folder and site_folder.notes is None
    }
    # The site needs every period. Without it, the replay can start from a checkpoint.
    for rated in replay.book_periods(None if sites else period or replay.periods[-1]):
        lists = replay.on_every_list(rated.period)
        is_wanted = period is None or rated.period == period
        reports = {name: views[name].report(lists[name]) for name in lists if sites or is_wanted}
        for name, site in sites.items():
            site.add(lists[name], reports[name])
        if is_wanted:
            wanted = rated
            wanted_reports = reports
    findings = replay.findings(wanted.outcome)
    figures = Figures(str(wanted.period), wanted_reports[plan.name], findings, wanted_reports, site_folder)
    if sites:
        figures.site = sites[MAIN].site
        figures.site.join({name: each.site for name, each in sites.items()})
    if site_folder:
        figures.replacements = replacements(replay)
    return figures


def all_changes(plan: BookPlan) -> pd.DataFrame:
    """Every period's changes as the book shows them, one under another."""
    replay = Replay(plan)
    if not replay.periods:
        return history_frame([("", _before_any_event(replay).report.changes)])
    return history_frame((str(rated.period), replay.report(rated).changes) for rated in replay.book_periods())


def write_figures(book: BookFolder, figures: Figures, kinds: Collection[str], force: bool) -> Figures:
    """Write the files of these kinds, and the site if there is one. The caller holds the book's lock.

    Returns the figures with what was written, and with the findings that arose from writing.
    """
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
    if figures.site_folder:
        if figures.site:
            figures.site_folder.write(figures.site)
        notes += [*(figures.site_folder.notes or ()), *still_public(figures.replacements)]
        update_folder(book.folder / REPLACEMENTS, figures.replacements.items(), ("**/public/*", "**/*.xlsx"))
        written.append(figures.site_folder.path / "index.html")
    return replace(figures, findings=figures.findings + notes, written=written)


def _before_any_event(replay: Replay) -> Figures:
    plan = replay.plan
    if has_errors(replay.findings()):
        raise InputError(*replay.findings())
    outcome = rate_prepared(prepare(Tables(), plan.opening_list, Setup(plan.setup.rules)))
    remedy = "Put the events' files in its events folder."
    no_games = warning("empty-period", NOWHERE, "The book has no games yet.", remedy)
    return Figures(None, Report(outcome, plan.book.name), [*replay.findings(), no_games])


class _ListSite:
    """One list's part of the site. Add each period in order."""

    def __init__(self, replay: Replay) -> None:
        from batch.writers.html.site import Site

        plan = replay.plan
        sizes = {str(period): len(plan.rows_of(period)) for period in replay.periods}
        self.site = Site(plan.book.name, plan.book.public_columns, sizes)
        self._replay = replay
        self._corrections = CorrectionFinder(replay)
        self.site.corrections = self._corrections.by_id
        self.site.seasons = [
            Season(plan.book.name, span, plan.past.last_published) for span in plan.book.seasons
        ]

    def add(self, rated: BookPeriod, report: Report) -> None:
        """Add a period's report, and its list if that has been published."""
        plan = self._replay.plan
        self.site.add(report)
        self._corrections.add(rated)
        for season in self.site.seasons:
            if season.span.first <= rated.period <= season.span.last:
                season.add(self._replay.replayed_report(rated) if plan.book.carries else report)
        if rated.period in plan.published.latest:
            closing = rated.outcome.closing
            published = report if plan.book.carries else self._replay.published_report(rated)
            self.site.add_published(published, pd.Series(closing.players.rating, closing.people.id))
