"""From the user's workbook and the closing list to the updated workbook."""

from typing import NamedTuple
from zipfile import BadZipFile

from lxml.etree import XMLSyntaxError

from batch.model.findings import Finding, count, note, refusal, warning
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


def _left_to_the_user(package: Package, opening: RatingList) -> list[Finding]:
    assert opening.source is not None
    place = opening.source.place()
    findings = []
    if package.linked(WORKBOOK, "pivotCacheDefinition"):
        message = "Its pivot tables still show the old ratings."
        findings.append(warning("not-updated", place, message, "Choose Data, Refresh All in Excel."))
    if any(part.startswith("_xmlsignatures/") for part in package.parts):
        findings.append(
            warning("not-updated", place, "Its digital signature no longer holds.", "Sign it again.")
        )
    return findings


def _summary(opening: RatingList, closing: RatingList, ratings: NewColumn, rows: list[int]) -> Finding:
    assert opening.source is not None
    changed = sum(player < len(opening) for player in ratings.changed)
    message = f"The updated copy has {count(changed, 'new rating')}"
    if len(closing) > len(opening):
        message += f", and {count(len(closing) - len(opening), 'newcomer')} from row {rows[len(opening)]} on"
    return note("updated", opening.source.place(), f"{message}. It is the next period's rating list.")


def _updated(package: Package, opening: RatingList, outcome: Outcome) -> Updated:
    assert opening.cells is not None
    closing = outcome.closing.without_the_away()
    columns = new_columns(opening, closing, outcome.prepared.setup.rules)
    listed = ListSheet(package, opening)
    listed.refuse_rating_formulas()
    # A newcomer who has no FIDE id needs some other cell that says who they are.
    if listed.columns.keys().isdisjoint({"id", *NAMES}):
        listed.add_column("name")
    if "rating" not in {*listed.columns, *opening.cells.switched_off}:
        listed.add_column("rating")
    listed.add_newcomers(len(closing) - len(opening))
    names = name_columns(opening, closing, listed.columns)
    findings = []
    for role, new in (columns | names).items():
        if role in listed.columns:
            findings += listed.write(role, new, was_hidden=role in opening.cells.kept)
    listed.sheet.fit_dimension()
    drop_stale_values(listed.sheets)
    write_kept_sheet(package, opening, columns, shown={*listed.columns, *(["name"] if names else [])})
    compute_on_opening(package)
    findings += _left_to_the_user(package, opening)
    if "rating" in listed.columns:
        findings.append(_summary(opening, closing, columns["rating"], listed.rows))
    return Updated(package.to_bytes(), findings)


def updated_workbook(list_file: ListFile, outcome: Outcome) -> Updated:
    """Raises InputError if a rating is a formula, or the file cannot be edited."""
    data, opening = list_file.read_again(outcome.prepared.setup.rules)
    try:
        return _updated(Package(data), opening, outcome)
    except (BadZipFile, XMLSyntaxError, LookupError, ValueError) as fault:
        message = "It is not built as an Excel workbook usually is, and cannot be updated."
        raise refusal(
            "damaged", list_file.place, message, "Open it in Excel, and save it as xlsx."
        ) from fault
