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


_CSV_TABLES = {
    "ratings.csv": "batch.writers.csv_tables:write_ratings",
    "changes.csv": "batch.writers.csv_tables:write_changes",
    "games.csv": "batch.writers.csv_tables:write_games",
    "findings.csv": "batch.writers.csv_tables:write_findings",
    "standings.csv": "batch.writers.csv_tables:write_standings",
}

FORMATS = (
    Format(
        "xlsx",
        {"ratings.xlsx": "batch.writers.excel.workbook:write_workbook"},
        default=True,
        too_long="batch.writers.excel.workbook:too_long",
    ),
    Format(
        "xlsx",
        {"noticeboard.xlsx": "batch.writers.excel.noticeboard:write_noticeboard"},
        default=True,
        too_long="batch.writers.excel.noticeboard:too_long",
    ),
    Format("csv", _CSV_TABLES, default=True),
    Format(
        "csv",
        {"history.csv": "batch.writers.csv_tables:write_history"},
        default=True,
        commands=Command.RATE,
        fits="batch.writers.csv_tables:has_history",
    ),
    Format(
        "csv",
        {"prizes.csv": "batch.writers.csv_tables:write_prizes"},
        default=True,
        fits="batch.writers.csv_tables:has_prizes",
    ),
    Format(
        "html",
        {"report.html": "batch.writers.html.report_page:write_page"},
        default=True,
        commands=Command.RATE | Command.BOOK_RUN,
        too_long="batch.writers.html.report_page:too_long",
    ),
    Format(
        "csv",
        {"pairing-list.csv": "batch.writers.pairing_list:write_as_csv"},
        default=True,
        commands=Command.BOOK_RUN | Command.PUBLISH,
    ),
    Format(
        "xlsx",
        {"pairing-list.xlsx": "batch.writers.pairing_list:write_as_workbook"},
        default=True,
        commands=Command.BOOK_RUN | Command.PUBLISH,
        fits="batch.writers.pairing_list:fits_a_sheet",
    ),
    Format(
        "html",
        {"public/index.html": "batch.writers.html.report_page:write_page"},
        default=True,
        commands=Command.PUBLISH,
    ),
    Format(
        "csv",
        {"public/ratings.csv": "batch.writers.csv_tables:write_public_list"},
        default=True,
        commands=Command.PUBLISH,
    ),
    Format(
        "trf", {}, commands=Command.RATE | Command.BOOK_RUN, named_files="batch.writers.trf.files:trf_files"
    ),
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
