"""A web page, a PDF or Markdown as sheets: those of its tables that hold games, or else its text."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from batch.model.answers import Answer, Option
from batch.model.findings import Place, count, has_errors, note, quoted, refusal
from batch.model.results import GAME_RESULT, Status, parse_result
from batch.model.tables import Source, Tables
from batch.readers.asking import unread
from batch.readers.cells.encoding import decode
from batch.readers.cells.markdown import read_markdown
from batch.readers.cells.page import Line, Page, Row, as_rows, as_sheet
from batch.readers.cells.sheet import Content, Sheet
from batch.readers.layouts.evidence import best_reading
from batch.readers.layouts.pages import repeats
from batch.readers.layouts.pages.parts import page_parts, page_title
from batch.readers.layouts.printed.read import printed_rows
from batch.readers.layouts.registry import text_layout
from batch.readers.layouts.typed.line import parse_line
from batch.readers.layouts.typed.worded import worded_games
from batch.readers.no_games import holds_results
from batch.readers.options import Hints
from batch.readers.parsing.headers import header_key
from batch.readers.parsing.vocabulary import GAME_LIST

#: The answer by which the games that are typed beside the tables are rated too.
_LINES_BESIDE = Option("also-read", "lines")


def html_sheets(text: str, file: str, hints: Hints) -> Content:
    from batch.readers.cells.html import read_html

    page = read_html(text, file)
    return _shown_file(page, file, hints) or _sheets(page, Source(file), hints)


def _shown_file(page: Page, file: str, hints: Hints) -> Content | None:
    """A page with no table may show a file of another kind, such as PGN, which is then read as that."""
    shown = "\n".join(line.text for line in page.lines if line.is_printed)
    layout = text_layout(shown, None) if len(page.lines) == len(page.blocks) else None
    return layout.read(shown, file, hints) if layout and not layout.holds_any_table else None


def html_in_archive(text: str, file: str, hints: Hints) -> str:
    """A page that was saved as a single file, which is laid out like an email."""
    from email import message_from_bytes

    return "\n".join(
        decode(data, hints.encoding, Place(file), [], part.get_content_charset(""))
        for part in message_from_bytes(text.encode("utf-8", "replace")).walk()
        if part.get_content_type() == "text/html" and isinstance(data := part.get_payload(decode=True), bytes)
    )


def web_archive_sheets(text: str, file: str, hints: Hints) -> Content:
    return html_sheets(html_in_archive(text, file, hints), file, hints)


def pdf_sheets(data: bytes, file: str, hints: Hints) -> Content:
    from batch.readers.layouts.printed.pdf import pdf_page

    page, findings = pdf_page(data, file)
    content = _shown_file(page, file, hints) or _sheets(page, Source(file), hints)
    (content if isinstance(content, Tables) else content[0]).findings += findings
    return content


def markdown_sheets(text: str, file: str, hints: Hints) -> list[Sheet]:
    return _sheets(read_markdown(text), Source(file, by_line=True), hints)


class _Tried(NamedTuple):
    """A part of the page, and what the layouts make of it."""

    name: str
    sheet: Sheet
    reading: Tables

    @property
    def has_games(self) -> bool:
        """Whether there are games, or faults in games."""
        faults = (finding for finding in self.reading.findings if finding.code != "no-games")
        return bool(len(self.reading.games)) or has_errors(faults)

    @property
    def may_hold_games(self) -> bool:
        """Even a table that was not understood is worth a word, as a menu or the standings are not."""
        texts = set().union(*self.sheet.head)
        has_sides = {"white", "black"} <= {GAME_LIST.get(header_key(text)) for text in texts if len(text) > 1}
        has_results = any(map(GAME_RESULT.fullmatch, texts)) or holds_results(self.sheet, halves=False)
        return self.has_games or has_sides or has_results


def _sheets(page: Page, source: Source, hints: Hints) -> list[Sheet]:
    def tried(name: str, rows: list[Row]) -> _Tried:
        sheet = as_sheet(source, rows)
        reading = best_reading(sheet, hints)
        return _Tried(name, sheet, reading or Tables())

    title = Line(page_title(page))
    lines = page.lines
    tables = [tried(part.name, part.rows) for part in page_parts(page)]
    printed = [title, *(line for line in lines if line.is_printed)]
    if rows := printed_rows("\n".join(line.text.replace("\n", " ") for line in printed)):
        tables.append(tried("", [row._replace(position=printed[row.position].position) for row in rows]))
        lines = [line for line in lines if not line.is_printed]
    kept = _without_repeats(tables) if not hints.sheets else [each for each in tables if each.may_hold_games]
    if not any(table.has_games for table in tables):
        text = tried("text", as_rows([title, *lines]))
        return _named([*kept, text] if text.has_games else kept) or [_largest(tables, text.sheet)]
    is_further = _games_in_prose(lines, tables)
    further = [line for line in is_further if is_further[line]]
    if further and _LINES_BESIDE.value in hints.also_read:
        kept.append(tried("text", as_rows([title, *(line for line in lines if is_further.get(line, True))])))
    elif further:
        texts = [line.text for line in further]
        message = f"The tables lack the games of {count(len(texts), 'line')} such as {quoted(texts[0])}."
        rate = Answer("rate", "Rate those lines too", _LINES_BESIDE)
        asked = unread(source.place(further[0].position), f"{message} Are they further games?", texts, rate)
        kept[0].sheet.findings.append(asked)
    return _named(kept)


def _without_repeats(tables: list[_Tried]) -> list[_Tried]:
    """The tables that may hold games of their own, with the notes and questions about what is repeated."""
    repeated = repeats.repeated([table.reading for table in tables])
    kept = [table for index, table in enumerate(tables) if index not in repeated and table.may_hold_games]
    passed_over = [tables[index] for index in sorted(repeated)]
    for name, sheet, _ in passed_over:
        table = f"The table {quoted(name)}" if name else "The table that ends here"
        message = f"{table} was passed over, since the page's other tables have all its games."
        kept[0].sheet.findings.append(note("sheet-passed-over", sheet.place(sheet.height - 1), message))
    rated, others = ([table.reading for table in each] for each in (kept, passed_over))
    if forfeits := repeats.keys_in_any_round(others, Status.FORFEIT):
        forfeits &= repeats.keys_in_any_round(rated) - repeats.keys_in_any_round(others)
        for each in kept:
            each.sheet.doubts.append(partial(repeats.shown_as_forfeits, forfeits))
    for index, shared in repeats.overlapping(rated):
        kept[index].sheet.doubts.append(partial(repeats.partly_repeated, shared))
    return kept


def _games_in_prose(lines: list[Line], tables: list[_Tried]) -> dict[Line, bool]:
    """For each line with a played game, whether that is in none of the tables."""
    in_tables = repeats.keys_in_any_round(table.reading for table in tables)
    return {
        line: repeats.game_key(game.home, game.away, result.points) not in in_tables
        for line in lines
        for game in parse_line(line.text) or worded_games(line.text)
        if (result := parse_result(game.result)) and result.status == Status.PLAYED
    }


def _named(tables: list[_Tried]) -> list[Sheet]:
    """Their sheets. Each of several gets a name of its own, which is also that of its section."""
    seen: Counter[str] = Counter()
    for number, (name, sheet, _) in enumerate(tables if len(tables) > 1 else [], 1):
        name = name or f"table {number}"
        seen[name] += 1
        sheet.source = sheet.source._replace(sheet=name if seen[name] == 1 else f"{name} ({seen[name]})")
    return [table.sheet for table in tables]


def _largest(tables: list[_Tried], text: Sheet) -> Sheet:
    """Of a page with no games, the sheet that best shows what it is."""
    if not tables and text.height < 2:
        message = "It is a web page with no table or text of its own. A frame or a script may load them."
        remedy = "Open it in a browser, copy the table into a spreadsheet, and give that."
        raise refusal("no-games", text.place(), message, remedy)
    return max((table.sheet for table in tables), key=lambda sheet: sheet.height * sheet.width, default=text)
