"""One file of results to tables. The layout is picked by content."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from batch.model.findings import Finding, InputError, Place, error, note, some, warning
from batch.model.tables import Source, Tables
from batch.readers.cells.delimited import read_delimited
from batch.readers.cells.encoding import decode
from batch.readers.cells.files import chosen_sheets, workbook_sheets
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.crosstable.read import read_crosstables
from batch.readers.layouts.game_list.read import read_bare_list, read_game_list
from batch.readers.layouts.pgn import is_pgn, pgn_sheet
from batch.readers.layouts.printed import printed_sheet
from batch.readers.layouts.trf import is_trf, read_trf
from batch.readers.no_games import diagnose, holds_results
from batch.readers.options import Hints

#: Tried in this order. Each returns None for a sheet that is not its kind, and has its --layout names.
SHEET_LAYOUTS: tuple[tuple[Callable[[Sheet, Hints], Tables | None], tuple[str, ...]], ...] = (
    (read_game_list, ("games", "both-sides", "pgn")),
    (read_crosstables, ("rounds", "grid")),
    (read_bare_list, ("games", "both-sides")),
)


def _read_sheet(sheet: Sheet, hints: Hints) -> Tables:
    try:
        for read, names in SHEET_LAYOUTS:
            if hints.layout in (None, *names) and (tables := read(sheet, hints)):
                return tables
    except InputError as refused:
        return Tables(findings=refused.findings)
    return Tables(findings=[diagnose(sheet, hints)])


def read_sheets(sheets: list[Sheet], hints: Hints) -> Tables:
    several = len(sheets) > 1
    sheets, used = chosen_sheets(sheets, hints)
    parts = [_read_sheet(sheet, hints) for sheet in sheets]
    for sheet, part in zip(sheets, parts, strict=True):
        for event in part.events if several else ():
            event.section = ", ".join(filter(None, (sheet.source.sheet, event.section)))
    tables = Tables.join(parts)
    tables.hints_used |= used
    if len(tables.games):
        by_place = {sheet.place(): sheet for sheet in sheets}
        kept = (finding for finding in tables.findings if finding.message != "It is empty.")
        tables.findings = [_passed_over(finding, by_place.get(finding.place)) for finding in kept]
    seen: Counter[str] = Counter()
    for event in tables.events:
        seen[event.section] += 1
        event.section += f" ({seen[event.section]})" * (seen[event.section] > 1)
    return tables


def _passed_over(finding: Finding, sheet: Sheet | None) -> Finding:
    """A sheet with no games is no error where another sheet has some."""
    if finding.code != "no-games" or sheet is None:
        return finding
    if holds_results(sheet):
        message = f"Passed over, though it has cells that look like results. {finding.message}"
        return warning("unread-games", finding.place, message, finding.remedy)
    return note("sheet-passed-over", finding.place, f"Passed over. {finding.message}")


def _read(data: bytes, file: str, hints: Hints, findings: list[Finding]) -> Tables:
    if (sheets := workbook_sheets(data, file)) is not None:
        return read_sheets(sheets, hints)
    text = decode(data, hints.encoding, Place(file), findings)
    if hints.layout == "trf" or (not hints.layout and is_trf(text)):
        return read_trf(text, file, hints)
    if hints.layout == "pgn" or (not hints.layout and is_pgn(text)):
        return read_sheets([pgn_sheet(text, file)], replace(hints, date_order="ymd"))
    return read_sheets([printed_sheet(text, file) or read_delimited(text, Source(file))], hints)


def with_games(tables: Tables, file: str) -> Tables:
    if not len(tables.games) and not any(finding.level == "error" for finding in tables.findings):
        sheets = some(event.source.sheet for event in tables.events if event.source.sheet)
        message = "It lists players, but no games yet."
        tables.findings.append(
            error("no-games", Place(file, sheets), message, "Export it again after a round.")
        )
    return tables


def read_events(data: bytes, file: str, hints: Hints) -> Tables:
    """Never raises for what is in the file: a refusal is among the findings."""
    findings: list[Finding] = []
    try:
        tables = with_games(_read(data, file, hints, findings), file)
    except InputError as refused:
        tables = Tables(findings=refused.findings)
    tables.findings = findings + tables.findings
    return tables
