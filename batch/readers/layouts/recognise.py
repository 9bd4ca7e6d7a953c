"""Telling web pages, Markdown and JSON by their text."""

import re
from itertools import pairwise

from batch.readers.cells.markdown import is_rule

#: Markdown's first table, or a fragment's, starts within this many characters.
_SEARCHED = 100_000
_PAGE_START = re.compile(r"\s*<(?:!doctype html|!--|\?xml|[a-z][a-z0-9]*[\s>/])", re.IGNORECASE)
_PAGE_TAG = re.compile(r"<(?:html|body|table|pre)[\s>]", re.IGNORECASE)
_CLOSING_TAG = re.compile(r"</(?:p|li|div|td|tr|h[1-6])>|<br ?/?>", re.IGNORECASE)
_TAG_THAT_STARTS_A_LINE = re.compile(r"^[ \t]*<(?:html|body|table|pre|div|p|ul|ol|h[1-6])[\s>]", re.I | re.M)
_TABLE = re.compile(r"<table[\s>][^\n]{0,500}?\s*<(?:tr|thead|tbody|caption|col)", re.IGNORECASE)
_PGN_START = re.compile(r'\s*\[\w+ "')
_JSON_START = re.compile(r'\s*(?:\{\s*"[^"\n]*"\s*:|\[\s*[\[{])')


def is_html(text: str) -> bool:
    """Whether it is a page, or text with a piece of one. A tag within a cell of a CSV file makes no page."""
    start = text[:_SEARCHED]
    if "<" not in start or _PGN_START.match(start):
        return False
    if _PAGE_START.match(start) and (_PAGE_TAG.search(text) or _CLOSING_TAG.search(start)):
        return True
    if _TAG_THAT_STARTS_A_LINE.search(start) and _PAGE_TAG.search(start):
        return True
    return bool(_TABLE.search(start)) and start.count("<") > start.count(",")


def is_web_archive(text: str) -> bool:
    start = text[:2000].lower()
    return "mime-version:" in start and "multipart/related" in start


def is_markdown(text: str) -> bool:
    """Whether it has a Markdown table."""
    start = text[:_SEARCHED]
    return "|" in start and any(is_rule(line, above) for above, line in pairwise(start.split("\n")))


def is_json(text: str) -> bool:
    return bool(_JSON_START.match(text))
