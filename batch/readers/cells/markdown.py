"""Markdown's front matter, headings and tables."""

import html
import re
from itertools import pairwise

from batch.model.results import GAME_RESULT
from batch.readers.cells.page import Block, Line, Page, Row, Table

_FRONT_MATTER = re.compile(r"\s*+---[ \t]*\n((?:(?:[\w -]+:|[ \t#]|- ).*\n|\n)++)---[ \t]*\n")
#: A result that is in no value of a key, such as the title. It shows games between two rules.
_GAME_LINE = re.compile(rf"^(?![ \w-]*[a-z]:).*{GAME_RESULT.pattern}", re.MULTILINE)
_TITLE = re.compile(r"^title:(.*)", re.MULTILINE)
_HEADING = re.compile(r" {0,3}(#{1,6}) (.*)")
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
    has_marks = "|" in text and "|" in above and ("--" in text or ":-" in text)
    return has_marks and all(re.fullmatch(":?-+:?", cell.strip()) for cell in _cells(text))


def with_markdown(blocks: list[Block]) -> list[Block]:
    """The blocks, with the headings and tables that their lines spell out. Blank lines are left out."""
    texts = ["" if isinstance(block, Table) or block.is_printed else block.text for block in blocks]
    rules = {at for at, (above, text) in enumerate(pairwise(texts), 1) if is_rule(text, above)}
    spelt: list[Block] = []
    table: Table | None = None
    for at, (block, text) in enumerate(zip(blocks, texts, strict=True)):
        if at + 1 in rules and at not in rules:
            spelt.append(table := Table([]))
        elif "|" not in text:
            table = None
        if isinstance(block, Table) or block.is_printed:
            spelt.append(block)
        elif table and at not in rules:
            cells = [plain_text(cell.replace(_STRUCK_OUT, "")) for cell in _cells(text)]
            table.rows.append(Row(cells, block.position, is_struck_out=_STRUCK_OUT in text))
        elif heading := _HEADING.match(text):
            spelt.append(Line(plain_text(heading[2].rstrip("# ")), block.position, f"h{len(heading[1])}"))
        elif text.strip() and not table:
            spelt.append(block._replace(text=plain_text(text)))
    return spelt


def read_markdown(text: str) -> Page:
    title, body = split_front_matter(text)
    return Page(title, with_markdown([Line(line, number) for number, line in enumerate(body.split("\n"))]))
