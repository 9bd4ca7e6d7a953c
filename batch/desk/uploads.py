"""What has been dropped or pasted, kept in a temporary folder until the desk closes."""

from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from tempfile import mkdtemp

from flask import Request
from pathvalidate import sanitize_filename

from batch.model.findings import OptionError, quoted
from batch.writers.atomic import writing

MOST_UPLOAD_BYTES = 100 * 10**6
MOST_FILES = 5000
TOO_LARGE = (
    f"The desk takes up to {MOST_UPLOAD_BYTES // 10**6} MB and {MOST_FILES:,} files at a time. "
    "Give fewer at a time, or copy them into the book's events folder."
)
#: Windows allows a whole path only 260 characters.
_LONGEST_STEM = 100
_LONGEST_SUFFIX = 10


def plain_name(sent: str) -> str:
    """A file's name with no folder in it, that every system allows, and that is not hidden."""
    path = PureWindowsPath(sent)
    name = path.stem.lstrip(". ")[:_LONGEST_STEM] + path.suffix[:_LONGEST_SUFFIX]
    return str(sanitize_filename(name)).lstrip(". ") or "file"


@dataclass
class Tray:
    """The files of one form, side by side under their own names."""

    folder: Path
    events: list[Path] = field(default_factory=list)
    ratings: Path | None = None
    #: The one of the `events` that holds what was pasted.
    pasted: Path | None = None

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def list_name(self) -> str:
        return self.ratings.name if self.ratings else ""

    @property
    def own_workbook(self) -> str:
        """The list's name, if it is a workbook that can be brought up to date."""
        return self.list_name if self.list_name.lower().endswith((".xlsx", ".xlsm")) else ""

    def put(self, sent_name: str, data: bytes) -> Path:
        """One workbook may be sent twice, as the results and as the list."""
        path = self.folder / plain_name(sent_name)
        with writing(path):
            if path.exists() and path.read_bytes() != data:
                raise OptionError(f"Two of the files are named {quoted(path.name)}. Rename one of them.")
            path.write_bytes(data)
        return path

    def keep(self, path: Path) -> Path:
        """Copy a file from another tray, unless a new one of its name is here."""
        own = self.folder / path.name
        return own if own.exists() else self.put(path.name, path.read_bytes())


def fill_tray(request: Request, uploads: Path, earlier: Tray | None) -> Tray:
    """A new tray with the form's `events`, its `pasted` text and its `ratings`.

    From the `earlier` tray it takes the results named under `keep`, and the list if there is no new one.
    """
    with writing(uploads):
        tray = Tray(Path(mkdtemp(dir=uploads)))
    for file in request.files.getlist("events"):
        if file.filename:
            tray.events.append(tray.put(file.filename, file.read()))
    pasted = request.form.get("pasted", "")
    if pasted.strip():
        # The readers take an event's date from its file's name.
        title = request.form.get("title", "").strip().replace("/", "-") or "Pasted games"
        name = f"{request.form.get('day', '')} {title}.txt"
        tray.pasted = tray.put(name, pasted.encode("utf-8", "replace"))
        tray.events.append(tray.pasted)
    ratings = request.files.get("ratings")
    if ratings and ratings.filename:
        tray.ratings = tray.put(ratings.filename, ratings.read())
    if earlier:
        kept = [tray.keep(path) for path in earlier.events if path.name in request.form.getlist("keep")]
        tray.events = list(dict.fromkeys([*tray.events, *kept]))
        tray.ratings = tray.ratings or (earlier.ratings and tray.keep(earlier.ratings))
    return tray
