"""A season of a book: its table, its workbook, and its place on the site."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import pandas as pd
import tomlkit

from batch.book.folder.edits import editing_settings
from batch.book.folder.settings import BookFolder
from batch.book.replay.plan import BookPlan
from batch.book.replay.replay import Replay
from batch.book.run import current_figures
from batch.book.site import SiteFolder
from batch.model.book_paths import MAIN
from batch.model.findings import NOTE, NOWHERE, Finding, InputError, OptionError, warning
from batch.report.season import Season, Span
from batch.writers.guarded_folder import GuardedFolder


@dataclass
class SeasonFigures:
    season: Season
    findings: list[Finding]
    #: The workbook and the site's page, once they are written.
    written: list[Path] = field(default_factory=list)

    @property
    def table(self) -> pd.DataFrame:
        return self.season.table


def season_figures(plan: BookPlan, span: Span) -> SeasonFigures:
    """From the games as they stand now, whatever was published. Later periods' questions hold up nothing."""
    replay = Replay(plan)
    season = Season(plan.book.name, span, plan.past.last_published)
    for rated in replay.rated_periods(span.first, span.last):
        season.add(replay.replayed_report(rated))
    if not season:
        known = plan.periods()
        extent = f"It runs from {known[0]} to {known[-1]}." if known else "It has no games yet."
        raise OptionError(f"The book has no period from {span}. {extent}")
    return SeasonFigures(season, [finding for finding in replay.findings() if finding.level != NOTE])


def write_workbook(book: BookFolder, figures: SeasonFigures, force: bool) -> None:
    """The caller holds the book's lock, here and below."""
    from batch.writers.excel.season import write_season

    folder = book.folder / "reports" / f"season-{figures.season.span.first}"
    if book.which_list != MAIN:
        folder /= book.which_list
    files = {"season.xlsx": partial(write_season, figures.season)}
    figures.findings += GuardedFolder(folder).write(files, force)
    figures.written.append(folder / "season.xlsx")


def keep_season(book: BookFolder, span: Span) -> None:
    """Put it in the settings, in place of one that starts with it, so that every run renews its page."""
    if span in book.seasons:
        return
    values = {"from": str(span.first), "to": str(span.last), "best": span.best}
    values["list"] = book.which_list if book.which_list != MAIN else None
    with editing_settings(book) as settings:
        seasons = tomlkit.aot()
        for table in book.settings.seasons:
            is_of_this_list = book.of_list(table.get("list")) == book
            if not (is_of_this_list and book.period(table["from"]) == span.first):
                seasons.append(table)
        seasons.append({key: value for key, value in values.items() if value})
        settings.pop("seasons", None)
        settings["seasons"] = seasons


def write_page(plan: BookPlan, figures: SeasonFigures) -> None:
    """Write the whole site, which needs every period."""
    site = SiteFolder(plan)
    try:
        current_figures(Replay(plan), site)
    except InputError:
        message = "A later period has errors or open questions, so the site does not have the season yet."
        figures.findings.append(warning("site-waits", NOWHERE, message, "Settle them, and update the site."))
        return
    site.write()
    figures.written.append(site.path / plan.published.subfolder / figures.season.page)
