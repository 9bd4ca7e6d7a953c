"""The folder of a book's site. Making the pages replays every period, so it is done only after a change."""

from typing import TYPE_CHECKING

from batch.book.folder.cache import Cache, code_digest
from batch.book.folder.digest import digest
from batch.book.replay.plan import BookPlan
from batch.model.findings import Finding
from batch.writers.atomic import writing

if TYPE_CHECKING:
    from batch.writers.html.site import Site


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
        sorted(opened.anchors),
        plan.setup.replies,
        plan.decisions,
        plan.book_periods(),
        [each.files for each in plan.lists.values()],
        [[record.folder for record in each.published.records] for each in plan.lists.values()],
        plan.published.newest,
    )


class SiteFolder:
    def __init__(self, plan: BookPlan) -> None:
        self.path = plan.book.folder / "reports" / "site"
        self._cache = Cache(plan.book.folder, "site")
        self._inputs = _inputs_digest(plan)
        #: What there was to say when it was written, or None if it is out of date.
        self.notes: list[Finding] | None = self._cache.get(self._key())

    def _key(self) -> str:
        """A file that has been deleted or edited changes it too."""
        with writing(self.path):
            states = {path: path.stat() for path in sorted(self.path.rglob("*.*"))}
        return digest(self._inputs, [(path, each.st_size, each.st_mtime_ns) for path, each in states.items()])

    def write(self, site: "Site") -> None:
        self.notes = site.write(self.path)
        key = self._key()
        self._cache.put(key, self.notes)
        self._cache.keep_only([key])
