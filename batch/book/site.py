"""A book's site. Making the pages replays every period, so it is done only after a change."""

import pandas as pd

from batch.book.corrections import CorrectionFinder
from batch.book.folder.cache import Cache, code_digest
from batch.book.folder.digest import digest
from batch.book.replay.plan import BookPlan
from batch.book.replay.replay import Replay
from batch.model.book_paths import MAIN
from batch.model.findings import Finding
from batch.pipeline.walk import RatedPeriod
from batch.report.report import Report
from batch.report.season import Season
from batch.writers.atomic import writing


def _inputs_digest(plan: BookPlan) -> str:
    """Of all that the pages follow from."""
    from batch.writers.html.rendering import TEMPLATES

    opened = plan.opened
    return digest(
        code_digest(),
        *(path.read_bytes() for path in sorted(TEMPLATES.rglob("*.*"))),
        opened.book,
        opened.book.name,
        opened.skip_invalid,
        opened.standard and opened.standard.digest,
        sorted(opened.log.anchors),
        plan.setup.replies,
        plan.decisions,
        plan.periods(),
        [each.files for each in plan.lists.values()],
        [[record.folder for record in each.published.records] for each in plan.lists.values()],
        plan.published.newest,
    )


class SiteFolder:
    def __init__(self, plan: BookPlan) -> None:
        self.path = plan.book.folder / "reports" / "site"
        self._cache = Cache(plan.book.folder, "site")
        self._inputs = _inputs_digest(plan)
        notes: list[Finding] | None = self._cache.get(self._key())
        #: What there was to say when it was written.
        self._notes = notes or []
        #: Each list's part, which is to be given every period. A site that is up to date has none.
        self.parts = {name: _ListSite(Replay(each)) for name, each in plan.lists.items() if notes is None}

    def _key(self) -> str:
        """A file that has been deleted or edited changes it too."""
        with writing(self.path):
            states = {path: path.stat() for path in sorted(self.path.rglob("*.*"))}
        return digest(self._inputs, [(path, each.st_size, each.st_mtime_ns) for path, each in states.items()])

    def write(self) -> list[Finding]:
        if self.parts:
            site = self.parts[MAIN].site
            site.join({name: part.site for name, part in self.parts.items()})
            self._notes = site.write(self.path)
            key = self._key()
            self._cache.put(key, self._notes)
            self._cache.keep_only([key])
        return self._notes


class _ListSite:
    """One list's part of the site. Add each period in order."""

    def __init__(self, replay: Replay) -> None:
        from batch.writers.html.site import Site

        plan = replay.plan
        sizes = {str(period): len(plan.rows_of(period)) for period in replay.periods}
        self.site = Site(plan.book.name, plan.book.public_columns, sizes)
        self._replay = replay
        self._corrections = CorrectionFinder(plan)
        self.site.corrections = self._corrections.by_id
        self.site.seasons = [
            Season(plan.book.name, span, plan.past.last_published) for span in plan.book.seasons
        ]

    def add(self, rated: RatedPeriod, report: Report) -> None:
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
