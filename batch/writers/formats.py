"""The formats that a report can be written in."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial

from batch.model.findings import NOWHERE, Finding, OptionError, note
from batch.report.frames import findings_frame
from batch.report.report import Report
from batch.writers.atomic import Writer
from batch.writers.csv_json import write_csv

KINDS = ("xlsx", "csv", "html")

OUTPUTS = ("ratings.xlsx", "ratings.csv", "changes.csv", "games.csv", "findings.csv", "report.html")


def parse_kinds(text: str | Iterable[str]) -> tuple[str, ...]:
    kinds = [kind.strip().lower() for kind in (text.split(",") if isinstance(text, str) else text)]
    if kinds != ["none"] and not set(kinds) <= set(KINDS):
        raise OptionError(f"--write {','.join(kinds)}: give some of {','.join(KINDS)}, or none.")
    return tuple(kind for kind in KINDS if kind in kinds)


def report_files(
    report: Report, kinds: Collection[str], public_columns: Sequence[str] = ()
) -> tuple[dict[str, Writer], list[Finding]]:
    """The writer of each file, and a note for each table that is too long for its place."""
    files: dict[str, Writer] = {}
    moved: dict[str, str] = {}
    if "xlsx" in kinds:
        from batch.writers.excel.workbook import too_long, write_workbook

        files["ratings.xlsx"] = partial(write_workbook, report)
        moved |= {
            f"The {title} table is too long for a sheet": name for title, name in too_long(report).items()
        }
    if "html" in kinds:
        from batch.writers.html.report_page import too_long_for_a_page, write_report

        files["report.html"] = partial(write_report, report, public_columns=public_columns)
        moved |= {
            f"The {title} table is too long for a page": name
            for title, name in too_long_for_a_page(report).items()
        }
    notes = [note("too-long", NOWHERE, f"{what}, and is whole in {name}.") for what, name in moved.items()]
    for name in ("ratings", "changes", "games"):
        if "csv" in kinds or f"{name}.csv" in moved.values():
            files[f"{name}.csv"] = partial(write_csv, getattr(report, name))
    if "csv" in kinds:
        files["findings.csv"] = partial(write_csv, findings_frame([*report.findings, *notes]))
    return files, notes
