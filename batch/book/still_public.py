"""Published files that name someone who has been unlisted since, and copies of them that do not."""

from html import unescape
from io import BytesIO

from batch.book.published.frozen_report import FrozenReport
from batch.book.published.records import Published, Record
from batch.book.replay.replay import Replay
from batch.model.findings import NOWHERE, Finding, warning
from batch.report.unlisted import unlisted_ids
from batch.writers.formats import published_files

#: Where the copies go, within the book.
REPLACEMENTS = "reports/unlisted"
_PAGE = "public/index.html"
_FOR_THE_PUBLIC = (_PAGE, "public/ratings.csv", "noticeboard.xlsx")


def replacements(replay: Replay) -> dict[str, bytes]:
    """The copies, by their paths within published/. The replay has reached its end."""
    unlisted = unlisted_ids(replay.state.rating_list)
    files: dict[str, bytes] = {}
    lists = [plan.published for plan in replay.plan.lists.values() if unlisted]
    for published, record in ((each, record) for each in lists for record in each.records):
        page = record.folder / _PAGE
        if not (page.is_file() and _shows(published, record, unlisted)):
            continue
        report = replay.ranked(FrozenReport(record.folder))
        report.unlisted = unlisted
        writers, _ = published_files(report, published.book.public_columns)
        copies = {name: BytesIO() for name in _FOR_THE_PUBLIC}
        for name, copy in copies.items():
            writers[name](copy)
        if copies[_PAGE].getvalue() != page.read_bytes():  # or else the name is a namesake's
            folder = record.folder.relative_to(published.folder).as_posix()
            files |= {f"{folder}/{name}": copy.getvalue() for name, copy in copies.items()}
    return files


def _shows(published: Published, record: Record, ids: set[str]) -> bool:
    names = published.names(record)
    page = unescape((record.folder / _PAGE).read_text("utf-8", "replace"))
    return any(f">{names[player_id]}<" in page for player_id in ids & names.keys())


def still_public(files: dict[str, bytes]) -> list[Finding]:
    """A warning that names the folders for which there are these `replacements`."""
    folders = [f"published/{path.removesuffix(_PAGE)}public" for path in files if path.endswith(_PAGE)]
    message = f"An unlisted player is still named in {', '.join(folders)}, and on those lists' noticeboards."
    remedy = (
        f"Updating the site also writes copies without the name to {REPLACEMENTS}. "
        "Put them in place of those files, and of any that you have uploaded or sent on."
    )
    return [warning("still-public", NOWHERE, message, remedy)] if folders else []
