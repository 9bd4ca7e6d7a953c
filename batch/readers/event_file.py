"""One file of results to tables. The layout is picked by content."""

from collections import Counter
from dataclasses import replace

from batch.model.findings import Finding, InputError, Place, error, has_errors, some
from batch.model.tables import Event, Source, Tables
from batch.readers.asking import finished
from batch.readers.cells.delimited import LARGE, read_delimited
from batch.readers.cells.encoding import decode
from batch.readers.cells.files import chosen_sheets, is_pdf, workbook_sheets
from batch.readers.cells.lined_up import blocks_in_text
from batch.readers.cells.page import as_rows, as_sheet
from batch.readers.cells.sheet import Content, Sheet
from batch.readers.layouts.evidence import Evidence, best_reading
from batch.readers.layouts.printed.read import printed_rows
from batch.readers.layouts.registry import sheet_layouts, text_layout
from batch.readers.misread import refuse_misread_sheets
from batch.readers.no_games import diagnose, is_empty, passed_over
from batch.readers.options import LEFT_OUT, Hints
from batch.readers.other_rows import OtherRows, ask_about_footnotes
from batch.readers.sheet_signs import doubtful_titles, set_aside_games, take_speeds
from batch.readers.told_again import games_told_again


def read_events(data: bytes, file: str, hints: Hints) -> Tables:
    """The tables of one file. It never raises for what is in the file: a refusal is among the findings."""
    if LEFT_OUT.value in hints.also_read:
        return Tables()
    about_encoding: list[Finding] = []
    try:
        content, hints = _opened(data, file, hints, about_encoding)
        if isinstance(content, Tables):
            tables = _with_questions(content)
        else:
            tables = read_sheets(content, hints)
            if content and content[0].text and not len(tables.games):
                tables = _as_lined_up(content[0].text, file, hints, tables)
        if not any(option == LEFT_OUT for _, option in hints.of_sheets):
            tables = with_games(tables, file)
    except InputError as refused:
        tables = Tables(findings=refused.findings)
    tables.findings = about_encoding + tables.findings
    return tables


def sheets_of(data: bytes, file: str, hints: Hints) -> list[Sheet]:
    """A file's cells, as the sheet layouts see them. Raises InputError if it cannot be read."""
    content, _ = _opened(data, file, hints, [])
    return [] if isinstance(content, Tables) else content


def _opened(data: bytes, file: str, hints: Hints, findings: list[Finding]) -> tuple[Content, Hints]:
    """The file's content, and the hints by which its sheets are to be read."""
    if is_pdf(data):
        from batch.readers.layouts.pages.read import pdf_sheets

        return pdf_sheets(data, file, hints), hints
    if (sheets := workbook_sheets(data, file)) is not None:
        return sheets, hints
    text = decode(data, hints.encoding, Place(file), findings)
    if layout := text_layout(text, hints.layout):
        # A layout that was given may be the kind of text, and then says nothing about its sheets.
        of_sheets = hints.layout if sheet_layouts(hints.layout) else None
        hints = replace(hints, layout=of_sheets, date_order=layout.date_order or hints.date_order)
        return layout.read(text, file, hints), hints
    rows = printed_rows(text)
    sheet = as_sheet(Source(file, by_line=True), rows) if rows else read_delimited(text, Source(file))
    sheet.text = text
    return [sheet], hints


def _as_lined_up(text: str, file: str, hints: Hints, refused: Tables) -> Tables:
    """Text that has no games between separators may be a crosstable whose columns are only lined up."""
    is_asked_about = any(finding.answers for finding in refused.findings)
    for is_tight in () if len(text) > LARGE or is_asked_about else (True, False):
        rows = as_rows(blocks_in_text(text, is_tight))
        lined_up = read_sheets([as_sheet(Source(file, by_line=True), rows)], hints)
        evidence = Evidence.of(lined_up)
        if evidence.played > evidence.faults and (lined_up.events[0].crosstable or hints.columns_of("event")):
            return lined_up
    return refused


def read_sheets(sheets: list[Sheet], hints: Hints) -> Tables:
    """The tables of one file's sheets, or of those that the hints name."""
    chosen, hints_used = chosen_sheets(sheets, hints)
    parts = []
    for sheet in chosen:
        part = _read_sheet(sheet, hints.for_sheet(sheet.source.sheet))
        part.findings += sheet.findings
        if len(sheets) > 1:
            for event in part.events:
                event.section = ", ".join(filter(None, (sheet.source.sheet, event.section)))
        take_speeds(sheet, part)
        if len(part.games):
            part.doubts += [doubt for doubts_in in sheet.doubts for doubt in doubts_in(part)]
            others = OtherRows.of(sheet, part)
            part.doubts += set_aside_games(sheet, part, others, is_chosen=bool(hints_used))
            ask_about_footnotes(sheet, part, others)
        parts.append(part)
    tables = Tables.join(parts)
    tables.hints_used |= hints_used
    if len(tables.games):
        tables.findings = _excuse_sheets_without_games(tables.findings, chosen)
    _number_repeated_sections(tables.events)
    tables.doubts += games_told_again(tables)
    return _with_questions(tables)


def _with_questions(tables: Tables) -> Tables:
    tables.doubts += doubtful_titles(tables)
    tables = finished(tables)
    refuse_misread_sheets(tables)
    return tables


def _read_sheet(sheet: Sheet, hints: Hints) -> Tables:
    if LEFT_OUT.value in hints.also_read:
        return Tables()
    settled = replace(hints, layout=hints.layout or sheet.layout)
    return best_reading(sheet, settled) or Tables(findings=[diagnose(sheet, hints)])


def _excuse_sheets_without_games(findings: list[Finding], sheets: list[Sheet]) -> list[Finding]:
    """The findings of a file that has games, where a sheet with none is no error."""
    sheet_at = {sheet.place(): sheet for sheet in sheets}
    kept = []
    for finding in findings:
        sheet = sheet_at.get(finding.place._replace(cell=""))
        if finding.code != "no-games" or sheet is None:
            kept.append(finding)
        elif not is_empty(sheet):
            kept.append(passed_over(finding, sheet))
    return kept


def _number_repeated_sections(events: list[Event]) -> None:
    """Rename a file's second "Open" to "Open (2)", so that each event has a key of its own."""
    seen: Counter[str] = Counter()
    for event in events:
        seen[event.section] += 1
        if seen[event.section] > 1:
            event.section += f" ({seen[event.section]})"


def with_games(tables: Tables, file: str) -> Tables:
    """The tables, with an error added if they have no games and nothing else says why."""
    if not len(tables.games) and not has_errors(tables.findings):
        sheets = some(event.source.sheet for event in tables.events if event.source.sheet)
        message = "It lists players, but no games yet."
        remedy = "Export it again after a round."
        tables.findings.append(error("no-games", Place(file, sheets), message, remedy))
    return tables
