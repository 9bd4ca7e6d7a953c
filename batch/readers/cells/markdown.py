"""Markdown's front matter, headings and tables."""

import html
import re
from collections.abc import Iterator

from batch.model.results import GAME_RESULT
from batch.readers.cells.page import Block, Line, Page, Row, Table

_FRONT_MATTER = re.compile(r"\s*+---[ \t]*\n((?:(?:[\w -]+:|[ \t#]|- ).*\n|\n)++)---[ \t]*\n")
#: A result that is in no value of a key, such as the title. It shows games between two rules.
_GAME_LINE = re.compile(rf"^(?![ \w-]*[a-z]:).*{GAME_RESULT.pattern}", re.MULTILINE)
_TITLE = re.compile(r"^title:(.*)", re.MULTILINE)
_HEADING = re.compile(r" {0,3}#{1,6} ")
_RULE_CELL = re.compile(":?-+:?")
_BAR = re.compile(r"(?<!\\)\|")
_LINK = re.compile(r"!?\[([^\[\]]{0,200})\]\([^()]{0,500}\)")
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3}|_{1,3}|`)([^\s*_`][^*_`]{0,200})\1(?![\w*])")
_ESCAPE = re.compile(r"\\([-+*_|#.()\[\]])")
_TAG = re.compile(r"</?(?:br|b|i|em|strong|span|a)\b[^<>]{0,200}>")
_STRUCK_OUT = "~~"


def split_front_matter(text: str) -> tuple[str, str]:
    """The title that the front matter gives, and the text with blank lines in the front matter's place.

    Its date is not taken, since that is the day of the post.
    """
    front = _FRONT_MATTER.match(text)
    if not front or _GAME_LINE.search(front[1]):
        return "", text
    title = _TITLE.search(front[1])
    return title[1].strip(" \"'") if title else "", "\n" * front[0].count("\n") + text[front.end() :]


def plain_text(text: str) -> str:
    """The text without Markdown's links, emphasis and escapes."""
    text = _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", _TAG.sub(" ", text)))
    return html.unescape(_ESCAPE.sub(r"\1", text)).strip()


def _cells(text: str) -> list[str]:
    return _BAR.split(text.strip().removeprefix("|").removesuffix("|"))


def is_rule(text: str, above: str) -> bool:
    """Whether this is the line of dashes that makes the line above it a table's header."""
    if "|" not in text or "|" not in above:
        return False
    cells = _cells(text)
    return ("--" in text or ":-" in text) and all(_RULE_CELL.fullmatch(cell.strip()) for cell in cells)


def _row(line: Line) -> Row:
    cells = [plain_text(cell.replace(_STRUCK_OUT, "")) for cell in _cells(line.text)]
    return Row(cells, line.position, is_struck_out=_STRUCK_OUT in line.text)


def _text_line(line: Line) -> Line:
    heading = _HEADING.match(line.text)
    if not heading:
        return line._replace(text=plain_text(line.text))
    text = plain_text(line.text[heading.end() :].rstrip("# "))
    return line._replace(text=text, is_heading=True, level=heading[0].count("#"))


def _text_of(block: Block) -> str:
    return block.text if isinstance(block, Line) and not block.is_printed else ""


def with_markdown(blocks: list[Block]) -> Iterator[Block]:
    """The blocks, with the headings and tables that their lines spell out. Blank lines are left out."""
    index = 0
    while index < len(blocks):
        block = blocks[index]
        index += 1
        if isinstance(block, Table) or block.is_printed:
            yield block
        elif index < len(blocks) and is_rule(_text_of(blocks[index]), block.text):
            rows = [_row(block)]
            index += 1
            while index < len(blocks) and isinstance(line := blocks[index], Line) and "|" in line.text:
                if index + 1 < len(blocks) and is_rule(_text_of(blocks[index + 1]), line.text):
                    break
                rows.append(_row(line))
                index += 1
            yield Table(rows)
        elif block.text.strip():
            yield _text_line(block)


def read_markdown(text: str) -> Page:
    title, body = split_front_matter(text)
    lines: list[Block] = [Line(line, number) for number, line in enumerate(body.split("\n"))]
    return Page(title, list(with_markdown(lines)))
