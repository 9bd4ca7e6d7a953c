"""A web page or a Markdown file as sheets: those of its tables that hold games, or else its text."""

from collections import Counter
from dataclasses import replace

from batch.model.findings import MOST_OF_A_KIND, Finding, InputError, Place, quoted, refusal, warning
from batch.model.tables import Source
from batch.readers.cells.markdown import read_markdown
from batch.readers.cells.page import Line, Page, Row
from batch.readers.cells.sheet import STRUCK_OUT, Sheet
from batch.readers.layouts.pages.parts import page_parts, page_title
from batch.readers.layouts.printed import printed_sheet
from batch.readers.layouts.registry import sheet_layouts
from batch.readers.layouts.typed.line import parse_line
from batch.readers.no_games import holds_results
from batch.readers.options import Hints


def html_sheets(text: str, file: str, hints: Hints) -> list[Sheet]:
    from batch.readers.cells.html import read_html

    return _sheets(read_html(text, file), Source(file), hints)


def web_archive_sheets(text: str, file: str, hints: Hints) -> list[Sheet]:
    """A page that was saved as a single file, which is laid out like an email."""
    from email import message_from_bytes

    from batch.readers.cells.encoding import decode

    parts = message_from_bytes(text.encode("utf-8", "replace")).walk()
    payloads = [part.get_payload(decode=True) for part in parts if part.get_content_type() == "text/html"]
    pages = [decode(data, hints.encoding, Place(file), []) for data in payloads if isinstance(data, bytes)]
    return html_sheets("\n".join(pages), file, hints)


def markdown_sheets(text: str, file: str, hints: Hints) -> list[Sheet]:
    return _sheets(read_markdown(text), Source(file, by_line=True), hints)


def _sheet(source: Source, rows: list[Row]) -> Sheet:
    sheet = Sheet.of_rows(source, [row.cells for row in rows])
    sheet.row_at = [rows[at].position for at in sheet.row_at or range(sheet.height)]
    sheet.signs = {row.position: STRUCK_OUT for row in rows if row.is_struck_out}
    return sheet


def _has_games(sheet: Sheet, hints: Hints) -> bool:
    """Whether a layout finds games in the sheet, or faults in its games."""
    if not sheet_layouts(hints.layout):
        hints = replace(hints, layout=None)
    try:
        for layout in sheet_layouts(hints.layout):
            if tables := layout.read(sheet, hints):
                return bool(len(tables.games)) or _has_faults(tables.findings)
    except InputError as refused:
        return _has_faults(refused.findings)
    return False


def _has_faults(findings: list[Finding]) -> bool:
    return any(finding.level == "error" and finding.code != "no-games" for finding in findings)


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
    has_games = [_has_games(sheet, hints) for sheet in tables]
    kept = [at for at, sheet in enumerate(tables) if has_games[at] or holds_results(sheet, halves=False)]
    sheets = [tables[at] for at in kept]
    names = [names[at] for at in kept]
    text = _sheet(source, [Row([page_title(page)]), *(Row([line.text], line.position) for line in lines)])
    if any(has_games):
        sheets[0].findings += _games_in_prose(lines, source)
    elif _has_games(text, hints):
        sheets.append(text)
        names.append("text")
    elif not sheets:
        return [_largest(tables, text, source)]
    _name_sheets(sheets, names)
    return sheets


def _printed(page: Page, lines: list[Line], source: Source) -> Sheet | None:
    """The crosstables that the page prints as text."""
    printed = [line for line in lines if line.is_printed]
    sheet = printed_sheet("\n".join([page_title(page), *(line.text for line in printed)]), source.file)
    if sheet is None:
        return None
    positions = [0, *(line.position for line in printed)]
    sheet.source = source
    sheet.row_at = [positions[min(at, len(printed))] for at in sheet.row_at or range(sheet.height)]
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


def _games_in_prose(lines: list[Line], source: Source) -> list[Finding]:
    """A question for each game that is typed beside the tables, where it may be told a second time."""
    typed = [line for line in lines if parse_line(line.text)][:MOST_OF_A_KIND]
    remedy = "If it is a further game, add it to a table, or put it in a file of its own."
    return [
        warning(
            "unread-games",
            source.place(line.position),
            f"The tables were rated, and the line {quoted(line.text)} was not.",
            remedy,
        )
        for line in typed
    ]
