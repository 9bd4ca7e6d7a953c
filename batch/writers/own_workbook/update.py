"""From the user's workbook and the closing list to the updated workbook."""

from collections.abc import Iterator
from typing import NamedTuple
from zipfile import BadZipFile

from lxml.etree import XMLSyntaxError

from batch.model.findings import Finding, Place, count, note, refusal, warning
from batch.model.rating_list import RatingList
from batch.pipeline.list_file import ListFile
from batch.pipeline.rate_period import Outcome
from batch.writers.own_workbook.kept_sheet import write_kept_sheet
from batch.writers.own_workbook.list_cells import NAMES, NewColumn, name_columns, new_columns
from batch.writers.own_workbook.list_sheet import ListSheet
from batch.writers.own_workbook.package import WORKBOOK, Package
from batch.writers.own_workbook.stored_values import compute_on_opening, drop_stale_values


class Updated(NamedTuple):
    data: bytes
    findings: list[Finding]


def _left_to_the_user(package: Package, place: Place) -> Iterator[Finding]:
    if package.linked(WORKBOOK, "pivotCacheDefinition"):
        message = "Its pivot tables still show the old ratings."
        yield warning("not-updated", place, message, "Choose Data, Refresh All in Excel.")
    if any(part.startswith("_xmlsignatures/") for part in package.parts):
        yield warning("not-updated", place, "Its digital signature no longer holds.", "Sign it again.")


def _summary(listed: ListSheet, members: int, ratings: NewColumn) -> Finding:
    changed = sum(player < members for player in ratings.changed)
    message = f"The updated copy has {count(changed, 'new rating')}"
    if new_rows := listed.rows[members:]:
        message += f", and {count(len(new_rows), 'newcomer')} from row {new_rows[0]} on"
    return note("updated", listed.source.place(), f"{message}. It is the next period's rating list.")


def _updated(package: Package, opening: RatingList, outcome: Outcome) -> Updated:
    closing = outcome.closing.without_the_away()
    listed = ListSheet(package, opening)
    columns = new_columns(listed.cells, opening, closing, outcome.prepared.setup.rules)
    listed.refuse_rating_formulas()
    # A newcomer who has no FIDE id needs some other cell that says who they are.
    if listed.columns.keys().isdisjoint({"id", *NAMES}):
        listed.add_column("name")
    if "rating" not in {*listed.columns, *listed.cells.switched_off}:
        listed.add_column("rating")
    listed.add_newcomers(len(closing) - len(opening))
    findings = []
    for role, new in (columns | name_columns(listed.cells, closing, listed.columns)).items():
        if role in listed.columns:
            findings += listed.write(role, new)
    listed.sheet.fit_dimension()
    drop_stale_values(listed.sheets)
    write_kept_sheet(listed, columns)
    compute_on_opening(package)
    findings += _left_to_the_user(package, listed.source.place())
    if "rating" in listed.columns:
        findings.append(_summary(listed, len(opening), columns["rating"]))
    return Updated(package.to_bytes(), findings)


def updated_workbook(list_file: ListFile, outcome: Outcome) -> Updated:
    """Raises InputError if a rating is a formula, or the file cannot be edited."""
    data, opening = list_file.read_again(outcome.prepared.setup.rules)
    try:
        return _updated(Package(data), opening, outcome)
    except (BadZipFile, XMLSyntaxError, LookupError, ValueError) as fault:
        message = "It is not built as an Excel workbook usually is, and cannot be updated."
        remedy = "Open it in Excel, and save it as xlsx."
        raise refusal("damaged", list_file.place, message, remedy) from fault
