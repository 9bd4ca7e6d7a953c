"""The tables that could be the rating list, in any kind of file that events come in."""

import re
from collections.abc import Iterator
from itertools import chain, groupby, pairwise
from operator import ne
from statistics import multimode

from batch.model.findings import Finding, Place
from batch.model.months import MONTHS
from batch.model.names import fold, words
from batch.model.tables import Source
from batch.readers.cells.delimited import read_delimited
from batch.readers.cells.encoding import decode
from batch.readers.cells.files import is_pdf, workbook_sheets
from batch.readers.cells.lined_up import blocks_in_text
from batch.readers.cells.markdown import read_markdown
from batch.readers.cells.page import Block, Line, Row, Table, as_rows, as_sheet
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.recognise import is_html, is_json, is_markdown, is_web_archive
from batch.readers.options import Hints
from batch.readers.parsing.headers import Header, are_ratings, cell_at, header_key
from batch.readers.rating_list.header import WHO, YEARS_OF_A_LIST, header_by_cells, header_by_words

_LONGEST_LINE = 200
#: Such as `3. Jo Ames (1900)` or `Jo Ames ..... 1900`.
_TYPED = re.compile(
    r"[-*• ]*(?P<number>=?[0-9]{1,4}[.)=]? +)?(?P<name>[^\W\d][^0-9:(]*?)"
    r"(?P<mark>[-–—:(., ]+)(?P<rest>[0-9]{3,4}(?![0-9]).*)"
)
_TITLE_WORDS = frozenset("rating ratings list elo grades season updated club ladder founded".split())


def _shape(typed: re.Match[str]) -> tuple[str, bool]:
    return typed["mark"].strip(" ."), " " in typed["name"]


def _is_player(typed: re.Match[str], usual_shape: tuple[str, bool]) -> bool:
    """Whether it is not a title that ends in a year."""
    if typed["number"] or not re.match("(?:19|20)[0-9]{2}", typed["rest"]):
        return True
    parts = words(typed["name"]) or [""]
    is_unlike = parts[-1] in MONTHS or all(map(ne, _shape(typed), usual_shape))
    return _TITLE_WORDS.isdisjoint(parts) and not (is_unlike and int(typed["rest"][:4]) in YEARS_OF_A_LIST)


def _tables_in(blocks: list[Block], source: Source) -> Iterator[Sheet]:
    """A page's table of two columns has become lines of `Label : value`. One with a header is a list."""
    for are_pairs, run in groupby(blocks, key=lambda block: isinstance(block, Line) and " : " in block.text):
        if not are_pairs:
            yield from (as_sheet(source, block.rows) for block in run if isinstance(block, Table))
            continue
        sheet = as_sheet(source, [Row(row.cells[0].split(" : "), row.position) for row in as_rows(list(run))])
        if "rating" in (header_by_words(sheet, Hints()) or ()):
            yield sheet


def _sheets_in(blocks: list[Block], source: Source) -> Iterator[list[Sheet]]:
    """Its tables, and then its lines that have a name and a rating."""
    yield list(_tables_in(blocks, source))
    lines = {row.position: " ".join(row.filled).strip()[:_LONGEST_LINE] for row in as_rows(blocks)}
    typed = {at: match for at in sorted(lines) if (match := _TYPED.fullmatch(lines[at]))}
    shapes = multimode(map(_shape, typed.values()))
    typed = {at: match for at, match in typed.items() if _is_player(match, shapes[0])}
    # Where most are numbered, the others are captions.
    numbered = {at: match for at, match in typed.items() if match["number"]}
    players = numbered if len(numbered) * 2 > len(typed) else typed
    rows = [[match["name"], *re.findall(r"[^\s(),]+", match["rest"])] for match in players.values()]
    yield [Sheet(source, rows, row_at=list(players))]


def _ways_to_cut(data: bytes, file: str, hints: Hints, findings: list[Finding]) -> Iterator[list[Sheet]]:
    source = Source(file)
    if is_pdf(data):
        from batch.readers.layouts.printed.pdf import pdf_page

        page, about_pages = pdf_page(data, file)
        findings += (finding._replace(answers=finding.answers[:1]) for finding in about_pages)
        yield from _sheets_in(page.blocks, source)
        return
    if sheets := workbook_sheets(data, file):
        yield sheets
        return
    text = decode(data, hints.encoding, Place(file), findings)
    if is_json(text):
        from batch.readers.layouts.programs.nested import any_tables
        from batch.readers.layouts.programs.read import parsed_json

        with parsed_json(text, source) as content:
            yield [Sheet(source, rows) for rows in any_tables(content)]
    elif is_web_archive(text) or is_html(text):
        from batch.readers.cells.html import read_html
        from batch.readers.layouts.pages.read import html_in_archive

        html = html_in_archive(text, file, hints) if is_web_archive(text) else text
        yield from _sheets_in(read_html(html, file).blocks, source)
    elif is_markdown(text):
        yield from _sheets_in(read_markdown(text).blocks, source)
    else:
        yield [read_delimited(text, source)]
        yield from _sheets_in(blocks_in_text(text), Source(file, by_line=True))


def _header(sheet: Sheet, hints: Hints) -> Header | None:
    return header_by_words(sheet, hints) or header_by_cells(sheet, hints)


def list_sheets(data: bytes, file: str, hints: Hints, findings: list[Finding]) -> list[Sheet]:
    """The file's sheets, cut in the first way that shows a header, or else a list without one."""
    ways = []
    for sheets in _ways_to_cut(data, file, hints, findings):
        if any(header_by_words(sheet, hints) for sheet in sheets):
            return sheets
        ways.append(sheets)

    def players(sheets: list[Sheet]) -> int:
        headers = filter(None, (header_by_cells(sheet, hints) for sheet in sheets))
        return sum(header.sheet.height - header.row for header in headers)

    return max(ways, key=players)


def _blocks(header: Header, hints: Hints) -> list[Header]:
    """A long list may stand in several blocks side by side, each with its names and its ratings."""
    sheet = header.sheet
    names = header.roles.get("name") or header.roles.get("last_name", [])
    if len(names) == 1 and (rating := header.get("rating")) is not None:
        # The header may stand over the first block alone.
        beside = (at for at in range(max(rating, *names) + 2, sheet.width) if not any(header.cells[at - 1 :]))
        names = names + [at - rating + names[0] for at in beside if are_ratings(sheet.head, at)]
    if len(names) < 2:
        return [header]
    filled = (column for row in sheet.head[header.row + 1 :] for column, text in enumerate(row) if text)
    first_column = min(filled, default=names[0])
    starts = [name - max(names[0] - first_column, 0) for name in names]
    blocks = []
    for start, stop in pairwise([*starts, sheet.width]):
        columns = list(map(sheet.file_column, range(start, stop)))
        block = Sheet(sheet.source, [row[start:stop] for row in sheet.rows], None, sheet.row_at, columns)
        blocks.append(_header(block, hints))
    whole = [block for block in blocks if block and "rating" in block]
    return whole if len(whole) == len(blocks) else [header]


def _rows(sheet: Sheet) -> list[Row]:
    return list(map(Row, sheet.rows, sheet.positions))


def _as_one(parts: list[Header]) -> Sheet | None:
    """Parts of one list have the same header, and other players. Lists for two speeds share players."""
    titles = {tuple(filter(None, map(header_key, part.cells))) for part in parts} - {()}
    if len(titles) > 1 or len({(part.get(*WHO), part.get("rating")) for part in parts}) > 1:
        return None
    first = parts[0]
    players = [_rows(part.sheet)[part.row + 1 :] for part in parts]
    names = [{fold(cell_at(row.cells, first.get(*WHO))) for row in rows} - {""} for rows in players]
    if sum(map(len, names)) > len(set().union(*names)):
        return None
    sheet = as_sheet(first.sheet.source, [*_rows(first.sheet)[: first.row + 1], *chain(*players)])
    sheet.column_at = first.sheet.column_at
    return sheet


def whole_lists(sheets: list[Sheet], hints: Hints) -> list[Sheet]:
    """The sheets, with the tables or blocks of one list put together, and any other lists named apart."""
    whole = []
    for source, alike in groupby(sheets, key=lambda sheet: sheet.source):
        own = list(alike)
        headers = filter(None, (_header(sheet, hints) for sheet in own))
        parts = [block for header in headers for block in _blocks(header, hints)]
        parts = [part for part in parts if "rating" in part] or parts
        if len(parts) < 2:
            whole += [part.sheet for part in parts] or own
        elif joined := _as_one(parts):
            whole.append(joined)
        else:
            for number, part in enumerate(parts, 1):
                part.sheet.source = source._replace(sheet=f"{source.sheet} table {number}".strip())
                whole.append(part.sheet)
    return whole
