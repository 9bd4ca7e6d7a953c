"""Opening the file or DataFrame given as the rating list."""

from pathlib import Path

from batch.model.answers import Answer, Option
from batch.model.findings import Finding, Place, note, question, quoted, refusal, some
from batch.model.rating_list import RatingList
from batch.readers.cells.files import chosen_sheets, opening, read_bytes
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.pointing import under_pointed_header
from batch.readers.limits import MOST_BYTES, too_large
from batch.readers.options import HEADER_ROW, Hints
from batch.readers.rating_list.columns import read_list
from batch.readers.rating_list.fide_download import fide_sheet
from batch.readers.rating_list.header import WHO, find_list_header, speed_of
from batch.readers.rating_list.kept_sheet import is_kept_for, is_kept_sheet, read_with_kept_columns
from batch.readers.rating_list.no_header import header_by_cells, settle_by_cells
from batch.readers.rating_list.tables import list_sheets, whole_lists
from batch.rules.system import Rules


def list_from_sheets(
    sheets: list[Sheet], file: str, rules: Rules, hints: Hints, is_csv: bool = False
) -> RatingList:
    kept_sheets = list(filter(is_kept_sheet, sheets))
    users_sheets = [sheet for sheet in sheets if sheet not in kept_sheets]
    sheets, used = chosen_sheets(whole_lists(users_sheets, hints), hints)
    if (
        not hints.for_both
        and len(sheets) == 1
        and (pointed := under_pointed_header(sheets[0], hints, "list"))
    ):
        sheets[0], hints = pointed
        used.add(HEADER_ROW)
    headers = [header for sheet in sheets if (header := find_list_header(sheet, hints))]
    about_columns = []
    if is_by_cells := not headers:
        headers = [header for sheet in sheets if (header := header_by_cells(sheet, hints))]
        about_columns = settle_by_cells(headers[0], hints) if headers else []
    if not headers or headers[0].get(*WHO) is None:
        remedy = "Give it a header with name or id, and rating, or say which columns those are."
        message = "No rating list was found in it."
        raise refusal("bad-list", Place(file), message, remedy, options=(Option("column"),))
    updated = [header for header in headers if any(is_kept_for(kept, header.sheet) for kept in kept_sheets)]
    ours = [header for header in headers if "last_event" in header and header not in updated][:1] + updated
    headers = ours or [header for header in headers if "rating" in header] or headers
    if kept_sheets:
        rating_list = read_with_kept_columns(headers[0], users_sheets, kept_sheets, rules, hints)
    else:
        rating_list = read_list(headers[0], rules, hints, is_csv)
    rating_list.hints_used |= used
    rating_list.findings += about_columns
    if is_by_cells or headers[0].sheet not in users_sheets:
        rating_list.cells = None  # It is not one table under a header, so it cannot be updated in place.
    names = [header.sheet.source.sheet for header in headers]
    if len(names) > 1:
        message = f"More than one sheet could be the rating list: {some(names)}. Which is it?"
        options = tuple(Option("sheet", name) for name in names)
        answers = [
            Answer(f"sheet-{number}", f"It is {quoted(option.value)}", option)
            for number, option in enumerate(options, 1)
        ]
        asked = question("ambiguous-sheet", Place(file), message, names, answers)
        rating_list.findings.append(asked._replace(options=options))
    elif len(sheets) > 1 and not ours:
        message = f'Only the sheet "{names[0]}" is a rating list.'
        rating_list.findings.append(note("sheet-passed-over", Place(file), message))
    return rating_list


def _sheets(path: Path, file: str, rules: Rules, hints: Hints, findings: list[Finding]) -> list[Sheet]:
    if sheet := fide_sheet(path, file, speed_of(rules), findings):
        return [sheet]
    return list_sheets(read_bytes(path, file), file, hints, findings)


def read_rating_list(path: Path, file: str, rules: Rules, hints: Hints) -> RatingList:
    findings: list[Finding] = []
    with opening(file):
        if path.stat().st_size > MOST_BYTES:
            raise too_large(Place(file))
        sheets = _sheets(path, file, rules, hints, findings)
        rating_list = list_from_sheets(
            sheets, file, rules, hints, is_csv=not any(sheet.source.sheet for sheet in sheets)
        )
    rating_list.findings = findings + rating_list.findings
    return rating_list
