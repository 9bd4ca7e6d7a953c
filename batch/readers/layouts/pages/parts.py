"""A page's tables, each with its captions, gathered into the parts that are read as sheets."""

import re
from dataclasses import dataclass, field

from batch.readers.cells.page import FEWEST_CELLS, Line, Page, Row, Table
from batch.readers.layouts.captions import (
    LONGEST_CAPTION,
    date_in,
    is_about_the_file,
    round_caption,
    round_in,
)
from batch.readers.layouts.matches.header import has_header_word, has_match_score, is_two_sided
from batch.readers.parsing.headers import header_key
from batch.readers.parsing.vocabulary import GAME_LIST

#: So many lines above a table may be its captions.
_MOST_CAPTIONS = 3
_FACT = re.compile(
    r"(?:dates?|datum|fechas?|data|time control|bedenkzeit|ritmo|control de tiempo|cadence|speeltempo)"
    r"(?: ?\([^()]*\))? ?:",
    re.IGNORECASE,
)
_WAS_PLAYED = re.compile(r"\b(?:played|held|took place|gespielt|gespeeld|jugado|disputad[oa]|joué)\b", re.I)
_PAPI_RATING = re.compile("[0-9]{3,4} [FNER]")
_SITE_NAME = re.compile(r"^Chess-Results Server Chess-results\.com - ", re.IGNORECASE)


@dataclass
class Part:
    """Tables that follow each other under the same header, such as the rounds of one group."""

    name: str
    shape: tuple[str, ...]
    rows: list[Row]
    rounds: set[str] = field(default_factory=set)


def _first_full_row(table: Table) -> list[str]:
    return next((row.cells for row in table.rows if len(row.filled) >= FEWEST_CELLS), table.rows[0].cells)


def _starts_with_a_game(table: Table) -> bool:
    return any(map(is_two_sided, _first_full_row(table)))


def _is_list_of_games(table: Table) -> bool:
    cells = _first_full_row(table)
    return _starts_with_a_game(table) or has_header_word(cells) or has_match_score(cells)


def _shape(table: Table) -> tuple[str, ...]:
    """The table's header. In a list of games, a word that is not known may be a team, and is left out."""
    keys = tuple(map(header_key, _first_full_row(table)))
    return tuple(key if key in GAME_LIST else "" for key in keys) if _is_list_of_games(table) else keys


def _with_rating_titles(table: Table) -> list[Row]:
    """The rows of a list. Papi's pairings have ratings such as "1900 F" in two columns with no header."""
    header, *body = table.rows
    untitled = {column for column, title in enumerate(header.cells) if not title}
    rated = {
        column
        for row in body
        for column, text in enumerate(row.cells)
        if column in untitled and _PAPI_RATING.fullmatch(text)
    }
    if len(rated) != 2:
        return table.rows
    titles = ["Rating" if column in rated else title for column, title in enumerate(header.cells)]
    return [header._replace(cells=titles), *body]


def _facts(lines: list[Line]) -> list[Line]:
    """The lines that state the event's date or time control, as `Label : value`."""
    facts = []
    for line in lines:
        if label := _FACT.match(line.text):
            facts.append(line._replace(text=f"{label[0].rstrip(' :')} :{line.text[label.end() :]}"))
        elif _WAS_PLAYED.search(line.text) and date_in(line.text) and not round_in(line.text):
            facts.append(line._replace(text=f"Date : {date_in(line.text)}"))
    return facts


def _captions(lines: list[Line]) -> list[Line]:
    """Of the lines above a table: the last headings, and those after them that give a round or a date.

    Where there is no heading, the last line serves as one.
    """
    lines = [line for line in lines if len(line.text) <= LONGEST_CAPTION and not is_about_the_file(line.text)]
    lines = [line for line in lines if not line.is_printed and not _FACT.match(line.text)]
    headings = [line for line in lines if line.is_heading][-_MOST_CAPTIONS:]
    near = [line for line in lines[-_MOST_CAPTIONS:] if " : " not in line.text]
    if headings:
        after = [line for line in near if line.position > headings[-1].position]
        return headings + [line for line in after if _gives_one_round(line.text) or date_in(line.text)]
    rounds = [line for line in near[:-1] if _gives_one_round(line.text)]
    return rounds + [line for line in near[-1:] if round_in(line.text) or not re.search(r": |\.$", line.text)]


def _gives_one_round(text: str) -> bool:
    """A menu names several, and a sentence ends in a full stop."""
    number = round_in(text)
    return bool(number) and not round_in(text.replace(number, "", 1)) and not text.endswith(".")


def _as_rows(lines: list[Line]) -> list[Row]:
    return [Row([line.text], line.position) for line in lines]


def page_title(page: Page) -> str:
    headings = (block.text for block in page.blocks if isinstance(block, Line) and block.is_heading)
    title = _SITE_NAME.sub("", page.title) or next(headings, "")
    return "" if is_about_the_file(title) or len(title) > LONGEST_CAPTION else title


def page_parts(page: Page) -> list[Part]:
    """Each part starts with the page's title and facts. A round that comes again starts a new part."""
    title = Row([page_title(page)])
    parts: list[Part] = []
    lines: list[Line] = []
    facts: list[Line] = []
    name = ""
    for block in page.blocks:
        if isinstance(block, Line):
            lines.append(block)
            continue
        captions = _captions(lines)
        own_facts = _facts(lines)[-_MOST_CAPTIONS:]
        facts = own_facts or facts
        lines = []
        names = [line.text for line in captions if not round_in(line.text) and line.text not in page.title]
        name = names[-1] if names else name
        is_list = _is_list_of_games(block)
        rounds = {round_in(line.text) for line in captions} - {""}
        if is_list:
            captions = [line._replace(text=round_caption(line.text) or line.text) for line in captions]
        rows = _with_rating_titles(block) if is_list else block.rows
        shape = _shape(block)
        last = parts[-1] if parts and parts[-1].shape == shape else None
        if last and not own_facts and (rounds.isdisjoint(last.rounds) if is_list else not captions):
            last.rows += _as_rows(captions) + rows
            last.rounds |= rounds
        else:
            # The row above a list with no header is taken for its header, and so must not be the caption.
            gap = [Row([], rows[0].position)] if _starts_with_a_game(block) else []
            parts.append(Part(name, shape, [title, *_as_rows(facts + captions), *gap, *rows], rounds))
    return parts
