"""The output formats. A module and a row in `FORMATS` are all that a new one needs.

The help text reads the rows, so they name their functions as `module:function`, to be imported when called.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import Flag, auto
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from batch.model.findings import NOWHERE, Finding, OptionError, note
from batch.writers.atomic import Writer, of_bytes

if TYPE_CHECKING:
    from batch.report.report import Report


class Command(Flag):
    """What a report is written for: a single run, a book's current figures, or a published period."""

    RATE = auto()
    BOOK_RUN = auto()
    PUBLISH = auto()


class Contents(NamedTuple):
    """What a writer is given."""

    #: A published period's has only its tables, `about` and `findings`, so a writer uses nothing else.
    report: "Report"
    #: The user's own columns that the public may see.
    public_columns: Sequence[str] = ()
    #: The findings that arose from writing.
    notes: Sequence[Finding] = ()


class TooLong(NamedTuple):
    """A table that a format has no room for. Its CSV file is written, even if it was not asked for."""

    table: str
    place: str

    @property
    def csv_file(self) -> str:
        return f"{self.table.lower()}.csv"

    @property
    def pointer(self) -> str:
        """What stands in its place."""
        return f"This table is too long for a {self.place}. It is in {self.csv_file}."


class Format(NamedTuple):
    #: The word by which the user asks for it. Rows may share one.
    kind: str
    #: Each file's name, and its writer: a function of the `Contents` and a binary file.
    files: Mapping[str, str]
    #: It is written when no kind is asked for. A published period has all its formats, default or not.
    default: bool = False
    commands: Command = Command.RATE | Command.BOOK_RUN | Command.PUBLISH
    #: A function of the report that gives a `TooLong` for each table that is left out.
    too_long: str | None = None
    #: A function of the report that says whether the files can be written at all.
    fits: str | None = None
    #: For files that are named after the events: a function of the report that gives them, and its findings.
    named_files: str | None = None


_CSV = "batch.writers.csv_tables"
_WORKBOOK = "batch.writers.excel.workbook"
_BOARD = "batch.writers.excel.noticeboard"
_PAGE = "batch.writers.html.report_page"
_PAIRING = "batch.writers.pairing_list"
_TABLES = ("ratings", "changes", "games", "findings", "standings")
_CSV_TABLES = {f"{table}.csv": f"{_CSV}:write_{table}" for table in _TABLES}

_by_default = partial(Format, default=True)
_of_a_run = partial(Format, commands=Command.RATE | Command.BOOK_RUN)
_of_a_book = partial(_by_default, commands=Command.BOOK_RUN | Command.PUBLISH)
_for_the_public = partial(_by_default, commands=Command.PUBLISH)

FORMATS = (
    _by_default("xlsx", {"ratings.xlsx": f"{_WORKBOOK}:write_workbook"}, too_long=f"{_WORKBOOK}:too_long"),
    _by_default("xlsx", {"noticeboard.xlsx": f"{_BOARD}:write_noticeboard"}, too_long=f"{_BOARD}:too_long"),
    _by_default("csv", _CSV_TABLES),
    _by_default(
        "csv", {"history.csv": f"{_CSV}:write_history"}, commands=Command.RATE, fits=f"{_CSV}:has_history"
    ),
    _by_default("csv", {"prizes.csv": f"{_CSV}:write_prizes"}, fits=f"{_CSV}:has_prizes"),
    _of_a_run("html", {"report.html": f"{_PAGE}:write_page"}, default=True, too_long=f"{_PAGE}:too_long"),
    _of_a_book("csv", {"pairing-list.csv": f"{_PAIRING}:write_as_csv"}),
    _of_a_book(
        "xlsx", {"pairing-list.xlsx": f"{_PAIRING}:write_as_workbook"}, fits=f"{_PAIRING}:fits_a_sheet"
    ),
    _for_the_public("html", {"public/index.html": f"{_PAGE}:write_page"}),
    _for_the_public("csv", {"public/ratings.csv": f"{_CSV}:write_public_list"}),
    _of_a_run("trf", {}, named_files="batch.writers.trf.files:trf_files"),
)
#: The names of the `named_files`.
NAMED_FILE = re.compile(r"fide[^/\\:.]*\.trf")


def all_kinds() -> tuple[str, ...]:
    """The kinds that can be asked for."""
    return tuple(dict.fromkeys(row.kind for row in FORMATS))


def default_kinds() -> tuple[str, ...]:
    """The kinds that are written when none is asked for."""
    return tuple(dict.fromkeys(row.kind for row in FORMATS if row.default))


def file_names(command: Command) -> list[str]:
    """Every file that a command may write, and so may remove when it is stale."""
    return [name for row in FORMATS if command in row.commands for name in row.files]


def parse_kinds(given: str | Iterable[str]) -> tuple[str, ...]:
    """The kinds in a text with commas between them, or in a list of words."""
    words = given.split(",") if isinstance(given, str) else given
    kinds = [word.strip().lower() for word in words]
    known = all_kinds()
    if kinds != ["none"] and not set(kinds) <= set(known):
        raise OptionError(
            f"The files cannot be of the kind {','.join(kinds)}. Give some of {','.join(known)}, or none."
        )
    return tuple(kind for kind in known if kind in kinds)


def _write(function: str, contents: Contents, file: BinaryIO) -> None:
    resolve_name(function)(contents, file)


def report_files(
    report: "Report",
    kinds: Collection[str],
    public_columns: Sequence[str] = (),
    command: Command = Command.RATE,
    earlier_notes: Sequence[Finding] = (),
) -> tuple[dict[str, Writer], list[Finding]]:
    """The writer of each file of these kinds, and a note for each table that is too long for its place."""
    functions: dict[str, str] = {}
    left_out: list[TooLong] = []
    named: dict[str, Writer] = {}
    notes = list(earlier_notes)
    for row in FORMATS:
        if row.kind not in kinds or command not in row.commands:
            continue
        if row.fits is None or resolve_name(row.fits)(report):
            functions |= row.files
        if row.too_long:
            left_out += resolve_name(row.too_long)(report)
        if row.named_files:
            files, findings = resolve_name(row.named_files)(report)
            named |= {name: of_bytes(data) for name, data in files.items()}
            notes += findings

    for long in left_out:
        functions[long.csv_file] = _CSV_TABLES[long.csv_file]
        message = f"The {long.table} table is too long for a {long.place}, and is whole in {long.csv_file}."
        notes.append(note("too-long", NOWHERE, message))

    contents = Contents(report, public_columns, notes)
    # The files that people open are named before the CSV files.
    names = sorted(functions, key=lambda name: name.endswith(".csv"))
    return named | {name: partial(_write, functions[name], contents) for name in names}, notes


def published_files(
    report: "Report", public_columns: Sequence[str]
) -> tuple[dict[str, Writer], list[Finding]]:
    """As `report_files`, for the folder of a published period."""
    return report_files(report, all_kinds(), public_columns, Command.PUBLISH)
