"""What the report page and the site share: the templates, and the names of periods and players' pages."""

import hashlib
import re
from collections import defaultdict
from datetime import date
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from batch.model.days import Period
from batch.model.names import words
from batch.writers import figures

Row = dict[str, Any]

TEMPLATES = Path(__file__).parent / "templates"
#: The pages are in English, whatever the machine's locale.
MONTH_NAMES = "January February March April May June July August September October November December".split()

_CELLS_KEPT = 20_000
_LONGEST_SLUG = 60
#: Digits and capitals only, so that no two such ids are one file where case is ignored.
_PLAIN_ID = re.compile(r"[0-9]{1,20}|[A-Z]{1,8}-?[0-9][0-9A-Z]{0,20}|[A-Z]{1,8}-[0-9A-F]{6}")
#: How these letters are also typed where the keyboard lacks them.
_TWO_LETTERS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "đ": "dj"})


def grouped(lines: list[Row], column: str) -> dict[Any, list[Row]]:
    """The lines by their value in one column, in order."""
    groups = defaultdict(list)
    for line in lines:
        groups[line[column]].append(line)
    return dict(groups)


def slug(player_id: str) -> str:
    """An id as a file name or an anchor, on any file system."""
    if _PLAIN_ID.fullmatch(player_id):
        return f"p-{player_id}"
    return "x-" + hashlib.sha256(player_id.encode("utf-8", "replace")).hexdigest()[:16]


def name_slug(name: str) -> str:
    """A name as part of an address: its words, if they are Latin."""
    text = "-".join(words(name))[:_LONGEST_SLUG].strip("-")
    return text if text and text.isascii() else slug(name)


@cache
def period_name(text: str) -> str:
    """A month as March 2026. A quarter or a year stays as it is."""
    period = Period.parse(text)
    year, month = divmod(period.number, 12)
    return f"{MONTH_NAMES[month]} {year}" if period.length == "month" else text


def day_name(text: str | None) -> str:
    """2026-03-14 as 14 March 2026."""
    if not text:
        return ""
    day = date.fromisoformat(text)
    return f"{day.day} {MONTH_NAMES[day.month - 1]} {day.year}"


def plain_spellings(name: str) -> str:
    """The words that find a name when it is typed with no special letters."""
    return " ".join(dict.fromkeys(words(name) + words(name.lower().translate(_TWO_LETTERS))))


# Every game has these two, and a macro takes several times as long as a lookup.
@lru_cache(_CELLS_KEPT)
def name_link(name: str, link: str | None) -> Markup:
    """A player's name, as a link if they have a page."""
    return Markup('<a href="{}">{}</a>').format(link, name) if link else Markup.escape(name)


@lru_cache(_CELLS_KEPT)
def change_cell(change: float | None, decimals: int) -> Markup:
    """A table's cell for a gain or a loss."""
    direction = ""
    if change:
        direction = " up" if change > 0 else " down"
    return Markup(f'<td class="n{direction}">{figures.signed(change, decimals)}</td>')


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    remembered = lru_cache(_CELLS_KEPT)
    environment.filters.update(
        figure=remembered(figures.figure),
        k=remembered(figures.k_figure),
        points=remembered(figures.points),
        period=period_name,
        plain=plain_spellings,
    )
    environment.globals.update(name_link=name_link, change_cell=change_cell)
    environment.globals["asset"] = lambda name: (TEMPLATES / name).read_text("utf-8")
    return environment


def render(template: str, context: dict[str, Any]) -> bytes:
    return _environment().get_template(template).render(context).encode("utf-8", "replace")
