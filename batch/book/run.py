"""`book run` and `book explain`: the current figures, the site, and one player's history."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from batch.book.folder.settings import BookFolder
from batch.book.replay.plan import open_plan
from batch.book.replay.replay import Replay
from batch.identity.lookup import find_player
from batch.model.days import Period
from batch.model.findings import NOWHERE, Finding, InputError, has_errors, warning
from batch.model.tables import Tables
from batch.pipeline.rate_period import Setup, prepare, rate_prepared
from batch.readers.read_files import Progress
from batch.report.report import About, Report
from batch.writers.atomic import write_together
from batch.writers.figures import figure
from batch.writers.formats import OUTPUTS, report_files
from batch.writers.pairing_list import pairing_files

if TYPE_CHECKING:
    from batch.writers.html.site import Site


@dataclass
class Current:
    report: Report
    findings: list[Finding]
    written: list[Path]


def _before_any_event(replay: Replay) -> Current:
    plan = replay.plan
    if has_errors(plan.findings):
        raise InputError(*replay.findings())
    outcome = rate_prepared(prepare(Tables(), plan.who.rating_list, Setup(plan.book.rules)))
    empty = warning(
        "empty-period", NOWHERE, "The book has no games yet.", "Put the events' files in its events folder."
    )
    return Current(Report(outcome, plan.book.name), [*replay.findings(), empty], [])


def _write_figures(book: BookFolder, report: Report, kinds: Collection[str]) -> tuple[Path, list[Finding]]:
    """reports/ holds one period's figures, since those of an earlier run may be stale."""
    folder = book.folder / "reports" / report.about.period
    files, notes = report_files(report, kinds, book.public_columns)
    files |= {
        name: write for name, write in pairing_files(report).items() if name.rpartition(".")[2] in kinds
    }
    write_together(folder, files)
    ours = (*OUTPUTS, "pairing-list.csv", "pairing-list.xlsx")
    for other in (path for path in folder.parent.iterdir() if re.fullmatch("[0-9]{4}(-..)?", path.name)):
        with suppress(OSError):
            for name in (name for name in ours if other != folder or name not in files):
                (other / name).unlink(missing_ok=True)
            other.rmdir()
    return folder, notes


def _new_site(replay: Replay) -> "Site":
    from batch.writers.html.site import Site

    plan = replay.plan
    sizes = {str(each): len(plan.games_in.get(each.month, ())) for each in replay.periods}
    return Site(plan.book.name, plan.book.public_columns, sizes)


def run_book(
    book: BookFolder,
    period: Period | None,
    kinds: Collection[str],
    skip_invalid: bool,
    progress: Progress | None = None,
) -> Current:
    with book.locked():
        plan = open_plan(book, progress)
        replay = Replay(plan, skip_invalid, period, progress)
        if not replay.periods:
            return _before_any_event(replay)
        # A look at a period outside the book adds empty ones, which are no part of its history.
        site = _new_site(replay) if "html" in kinds and replay.periods == plan.periods() else None
        for each, outcome in replay.outcomes(None if site else period or replay.periods[-1]):
            if site or period in (None, each):
                report = replay.report(each, outcome)
            if site:
                site.add(report, published=each in plan.published.latest)
            if period in (None, each):
                chosen = report, outcome
        current = Current(chosen[0], replay.findings(chosen[1]), [])
        if kinds:
            current.report.findings = current.findings
            folder, notes = _write_figures(book, current.report, kinds)
            current.written, current.findings = [folder], current.findings + notes
        if site:
            current.findings += site.write(book.folder / "reports" / "site")
            current.written.append(book.folder / "reports" / "site" / "index.html")
        return current


def history(
    book: BookFolder, player: str, skip_invalid: bool, progress: Progress | None = None
) -> tuple[str, list[tuple[About, pd.DataFrame, pd.DataFrame]]]:
    """The player's name and rating now, and their row of changes and statement for each period
    that has one.
    """
    replay = Replay(open_plan(book, progress), skip_invalid, None, progress)
    replay.to_the_end()
    rating_list = replay.state.rating_list
    at = find_player(rating_list.people, player)
    found = []
    for period, outcome in replay.outcomes():
        if at < len(outcome.closing):
            report, own = replay.report(period, outcome), outcome.closing.people.id[at]
            summary = report.changes[report.changes["id"] == own]
            found += [(report.about, summary, report.statements(own))] * len(summary)
    return f"{rating_list.people.label(at)}: {figure(rating_list.players.rating[at]) or 'unrated'}", found
