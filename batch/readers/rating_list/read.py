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
from batch.readers.rating_list.columns import ListReader
from batch.readers.rating_list.fide_download import fide_sheet
from batch.readers.rating_list.header import WHO, header_by_cells, header_by_words, settle_by_cells, speed_of
from batch.readers.rating_list.kept_sheet import is_kept_for, is_kept_sheet, read_with_kept_columns
from batch.readers.rating_list.tables import list_sheets, whole_lists
from batch.rules.system import Rules


def _which_sheet(file: str, names: list[str]) -> Finding:
    message = f"More than one sheet could be the rating list: {some(names)}. Which is it?"
    options = tuple(Option("sheet", name) for name in names)
    answers = [Answer(f"sheet-{at}", f"It is {quoted(one.value)}", one) for at, one in enumerate(options, 1)]
    return question("ambiguous-sheet", Place(file), message, names, answers)._replace(options=options)


def list_from_sheets(
    sheets: list[Sheet], file: str, rules: Rules, hints: Hints, is_csv: bool = False
) -> RatingList:
    kept_sheets = list(filter(is_kept_sheet, sheets))
    users_sheets = [sheet for sheet in sheets if sheet not in kept_sheets]
    sheets, used = chosen_sheets(whole_lists(users_sheets, hints), hints)
    is_pointed_at = len(sheets) == 1 and not hints.for_both
    if is_pointed_at and (pointed := under_pointed_header(sheets[0], hints, "list")):
        sheets[0], hints = pointed
        used.add(HEADER_ROW)
    by_words = [header for sheet in sheets if (header := header_by_words(sheet, hints))]
    headers = by_words or [header for sheet in sheets if (header := header_by_cells(sheet, hints))]
    about_names = settle_by_cells(headers[0], hints) if headers and not by_words else None
    updated = [header for header in headers if any(is_kept_for(kept, header.sheet) for kept in kept_sheets)]
    ours = [header for header in headers if "last_event" in header and header not in updated][:1] + updated
    if headers := ours or [header for header in headers if "rating" in header] or headers:
        headers[0].apply_letters(hints)
    if not headers or headers[0].get(*WHO) is None:
        remedy = "Give it a header with name or id, and rating, or say which columns those are."
        message = "No rating list was found in it."
        raise refusal("bad-list", Place(file), message, remedy, options=(Option("column"),))
    if kept_sheets:
        listed = read_with_kept_columns(headers[0], users_sheets, kept_sheets, rules, hints)
    else:
        listed = ListReader(headers[0], rules, hints, is_csv).read()
    listed.hints_used |= used
    listed.findings += filter(None, [about_names])
    if not by_words or headers[0].sheet not in users_sheets:
        listed.cells = None  # It is not one table under a header, so it cannot be updated in place.
    names = [header.sheet.source.sheet for header in headers]
    if len(names) > 1:
        listed.findings.append(_which_sheet(file, names))
    elif len(sheets) > 1 and not ours:
        message = f'Only the sheet "{names[0]}" is a rating list.'
        listed.findings.append(note("sheet-passed-over", Place(file), message))
    return listed


def read_rating_list(path: Path, file: str, rules: Rules, hints: Hints) -> RatingList:
    findings: list[Finding] = []
    with opening(file):
        if path.stat().st_size > MOST_BYTES:
            raise too_large(Place(file))
        fides = fide_sheet(path, file, speed_of(rules), findings)
        sheets = [fides] if fides else list_sheets(read_bytes(path, file), file, hints, findings)
        is_csv = not any(sheet.source.sheet for sheet in sheets)
        listed = list_from_sheets(sheets, file, rules, hints, is_csv)
    listed.findings[:0] = findings
    return listed
