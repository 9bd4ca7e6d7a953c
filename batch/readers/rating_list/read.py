"""Opening the file or DataFrame given as the rating list."""

from pathlib import Path

from batch.model.findings import Finding, Place, error, note, refusal, some
from batch.model.rating_list import RatingList
from batch.model.tables import Source
from batch.readers.cells.delimited import read_delimited
from batch.readers.cells.encoding import decode
from batch.readers.cells.files import chosen_sheets, opening, read_bytes, workbook_sheets
from batch.readers.cells.sheet import Sheet
from batch.readers.limits import MOST_BYTES, too_large
from batch.readers.options import Hints
from batch.readers.rating_list.fide_download import fide_sheet
from batch.readers.rating_list.header import find_list_header, speed_of
from batch.readers.rating_list.rows import read_list
from batch.rules.system import Rules


def list_from_sheets(
    sheets: list[Sheet], file: str, rules: Rules, hints: Hints, is_csv: bool = False
) -> RatingList:
    sheets, used = chosen_sheets(sheets, hints)
    headers = [header for sheet in sheets if (header := find_list_header(sheet, hints))]
    if not headers:
        remedy = (
            "Give it a header with name or id, and rating. For your own headers, pass --column name=THEIRS."
        )
        raise refusal("bad-list", Place(file), "No rating list was found in it.", remedy)
    ours = [header for header in headers if "last_event" in header]
    headers = ours[:1] or [header for header in headers if "rating" in header] or headers
    rating_list = read_list(headers[0], rules, hints, is_csv)
    rating_list.hints_used |= used
    names = [header.sheet.source.sheet for header in headers]
    if len(names) > 1:
        message = f"More than one sheet could be the rating list: {some(names)}."
        rating_list.findings.append(
            error("ambiguous-sheet", Place(file), message, f'Say which, as in --sheet "{names[0]}".')
        )
    elif len(sheets) > 1 and not ours:
        rating_list.findings.append(
            note("sheet-passed-over", Place(file), f'Only the sheet "{names[0]}" is a rating list.')
        )
    return rating_list


def read_rating_list(path: Path, file: str, rules: Rules, hints: Hints) -> RatingList:
    findings: list[Finding] = []
    with opening(file):
        if path.stat().st_size > MOST_BYTES:
            raise too_large(Place(file))
        if sheet := fide_sheet(path, file, speed_of(rules), findings):
            sheets = [sheet]
        else:
            data = read_bytes(path, file)
            found = workbook_sheets(data, file)
            sheets = found or [
                read_delimited(decode(data, hints.encoding, Place(file), findings), Source(file))
            ]
        rating_list = list_from_sheets(sheets, file, rules, hints, is_csv=not sheets[0].source.sheet)
    rating_list.findings = findings + rating_list.findings
    return rating_list
