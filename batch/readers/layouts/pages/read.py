"""A web page, a PDF or Markdown as sheets: those of its tables that hold games, or else its text."""

from collections import Counter
from dataclasses import replace
from functools import partial

from batch.model.findings import Place, has_errors, refusal
from batch.model.results import GAME_RESULT, Status
from batch.model.tables import Source, Tables
from batch.readers.cells.encoding import decode
from batch.readers.cells.markdown import read_markdown
from batch.readers.cells.page import Line, Page, Row
from batch.readers.cells.sheet import STRUCK_OUT, Sheet
from batch.readers.layouts.evidence import best_reading
from batch.readers.layouts.pages.parts import page_parts, page_title
from batch.readers.layouts.pages.questions import (
    LINES_BESIDE,
    about_lines,
    games_in_prose,
    partly_repeated,
    passed_over,
    shown_as_forfeits,
)
from batch.readers.layouts.pages.repeats import keys_in_any_round, overlapping, repeated
from batch.readers.layouts.printed.read import printed_sheet
from batch.readers.layouts.registry import sheet_layouts, text_layout
from batch.readers.no_games import holds_results
from batch.readers.options import Hints
from batch.readers.parsing.headers import header_key
from batch.readers.parsing.vocabulary import GAME_LIST


def html_sheets(text: str, file: str, hints: Hints) -> Tables | list[Sheet]:
    """A page with no table may show a file of another kind, such as PGN, which is then read as that."""
    from batch.readers.cells.html import read_html

    page = read_html(text, file)
    lines = [block for block in page.blocks if isinstance(block, Line)]
    if len(lines) == len(page.blocks):
        shown = "\n".join(line.text for line in lines if line.is_printed)
        layout = text_layout(shown, None)
        if layout and not layout.holds_any_table:
            return layout.read(shown, file, hints)
    return _sheets(page, Source(file), hints)


def html_in_archive(text: str, file: str, hints: Hints) -> str:
    """A page that was saved as a single file, which is laid out like an email."""
    from email import message_from_bytes

    pages = []
    for part in message_from_bytes(text.encode("utf-8", "replace")).walk():
        data = part.get_payload(decode=True)
        if part.get_content_type() == "text/html" and isinstance(data, bytes):
            pages.append(decode(data, hints.encoding, Place(file), [], part.get_content_charset("")))
    return "\n".join(pages)


def web_archive_sheets(text: str, file: str, hints: Hints) -> Tables | list[Sheet]:
    return html_sheets(html_in_archive(text, file, hints), file, hints)


def pdf_sheets(data: bytes, file: str, hints: Hints) -> list[Sheet]:
    from batch.readers.layouts.printed.pdf import pdf_page

    page, findings = pdf_page(data, file)
    sheets = _sheets(page, Source(file), hints)
    sheets[0].findings += findings
    return sheets


def markdown_sheets(text: str, file: str, hints: Hints) -> list[Sheet]:
    return _sheets(read_markdown(text), Source(file, by_line=True), hints)


def _sheet(source: Source, rows: list[Row]) -> Sheet:
    sheet = Sheet.of_rows(source, [row.cells for row in rows])
    sheet.row_at = [rows[index].position for index in sheet.row_at or range(sheet.height)]
    sheet.signs = {row.position: STRUCK_OUT for row in rows if row.is_struck_out}
    return sheet


def _reading(sheet: Sheet, hints: Hints) -> Tables:
    """What the layouts make of the sheet."""
    if not sheet_layouts(hints.layout):
        hints = replace(hints, layout=None)
    return best_reading(sheet, hints) or Tables()


def _has_games(reading: Tables) -> bool:
    """Whether there are games, or faults in games."""
    faults = [finding for finding in reading.findings if finding.code != "no-games"]
    return bool(len(reading.games)) or has_errors(faults)


def _may_hold_games(sheet: Sheet) -> bool:
    """Whether a table that was not understood is worth a word, as a menu or the standings are not."""
    texts = {text for row in sheet.head for text in row if text}
    has_sides = {"white", "black"} <= {GAME_LIST.get(header_key(text)) for text in texts if len(text) > 1}
    return has_sides or any(map(GAME_RESULT.fullmatch, texts)) or holds_results(sheet, halves=False)


def _name_sheets(sheets: list[Sheet], names: list[str]) -> None:
    """Give each of several sheets a name of its own, which is also that of its section."""
    if len(sheets) == 1:
        return
    seen: Counter[str] = Counter()
    for number, (sheet, name) in enumerate(zip(sheets, names, strict=True), 1):
        name = name or f"table {number}"
        seen[name] += 1
        sheet.source = sheet.source._replace(sheet=name if seen[name] == 1 else f"{name} ({seen[name]})")


def _sheets(page: Page, source: Source, hints: Hints) -> list[Sheet]:
    lines = [block for block in page.blocks if isinstance(block, Line)]
    parts = page_parts(page)
    tables = [_sheet(source, part.rows) for part in parts]
    names = [part.name for part in parts]
    if printed := _printed(page, lines, source):
        tables.append(printed)
        names.append("")
        lines = [line for line in lines if not line.is_printed]
    readings = [_reading(sheet, hints) for sheet in tables]
    repeats = set() if hints.sheets else repeated(readings)
    kept = [
        index
        for index, sheet in enumerate(tables)
        if index not in repeats and (_has_games(readings[index]) or _may_hold_games(sheet))
    ]
    sheets = [tables[index] for index in kept]
    rated = [readings[index] for index in kept]
    kept_names = [names[index] for index in kept]
    text = _text_sheet(page, lines, source)
    if any(map(_has_games, readings)):
        sheets[0].findings += [passed_over(tables[index], names[index]) for index in sorted(repeats)]
        _ask_about_forfeits(sheets, rated, [readings[index] for index in repeats])
        is_further = games_in_prose(lines, keys_in_any_round(readings))
        if further := [line for line in is_further if is_further[line]]:
            if LINES_BESIDE.value in hints.also_read:
                sheets.append(
                    _text_sheet(page, [line for line in lines if is_further.get(line, True)], source)
                )
                kept_names.append("text")
            else:
                sheets[0].findings.append(about_lines(further, source))
    elif _has_games(_reading(text, hints)):
        sheets.append(text)
        kept_names.append("text")
    elif not sheets:
        return [_largest(tables, text, source)]
    _name_sheets(sheets, kept_names)
    if not hints.sheets:
        for index, shared in overlapping(rated):
            sheets[index].doubts.append(partial(partly_repeated, shared))
    return sheets


def _text_sheet(page: Page, lines: list[Line], source: Source) -> Sheet:
    return _sheet(source, [Row([page_title(page)]), *(Row([line.text], line.position) for line in lines)])


def _ask_about_forfeits(sheets: list[Sheet], rated: list[Tables], repeats: list[Tables]) -> None:
    """About the rated games that the tables which were passed over have only as forfeits."""
    forfeits = keys_in_any_round(repeats, Status.FORFEIT)
    if forfeits:
        forfeits &= keys_in_any_round(rated) - keys_in_any_round(repeats)
        for sheet in sheets:
            sheet.doubts.append(partial(shown_as_forfeits, forfeits))


def _printed(page: Page, lines: list[Line], source: Source) -> Sheet | None:
    """The crosstables that the page prints as text."""
    printed = [line for line in lines if line.is_printed]
    sheet = printed_sheet("\n".join([page_title(page), *(line.text for line in printed)]), source.file)
    if sheet is None:
        return None
    positions = [0, *(line.position for line in printed)]
    sheet.source = source
    sheet.row_at = [positions[min(index, len(printed))] for index in sheet.row_at or range(sheet.height)]
    return sheet


def _largest(tables: list[Sheet], text: Sheet, source: Source) -> Sheet:
    """Of a page with no games, the sheet that best shows what it is."""
    if tables:
        return max(tables, key=lambda sheet: sheet.height * sheet.width)
    if text.height > 1:
        return text
    message = "It is a web page with no table or text of its own. A frame or a script may load them."
    remedy = "Open it in a browser, copy the table into a spreadsheet, and give that."
    raise refusal("no-games", source.place(), message, remedy)
