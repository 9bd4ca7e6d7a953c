"""A page's tables, each with its captions, gathered into the parts that are read as sheets."""

import re
from dataclasses import dataclass, field
from itertools import dropwhile

from batch.readers.cells.page import FEWEST_CELLS, Line, Page, Row, Table
from batch.readers.layouts.captions import (
    LONGEST_CAPTION,
    date_in,
    date_near,
    is_about_the_file,
    round_in,
)
from batch.readers.layouts.matches.header import has_header_word, has_match_score, is_two_sided
from batch.readers.layouts.pages.spans import with_titles_over_names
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
_SITE_NAME = re.compile(r"^Chess-Results Server Chess-results\.com - ", re.IGNORECASE)


@dataclass
class Part:
    """Tables that follow each other under the same header, such as the rounds of one group."""

    name: str
    shape: tuple[str, ...]
    rows: list[Row]
    rounds: set[str] = field(default_factory=set)

    def goes_on_with(self, rounds: set[str]) -> bool:
        """Whether a list under a caption with these rounds, or with none, belongs to it."""
        return rounds.isdisjoint(self.rounds) and bool(rounds or not self.rounds)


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


def _main_heading(page: Page) -> str:
    """The first heading, unless another of its level heads a further part of the page."""
    blocks = iter(page.blocks)
    first = next((block for block in blocks if isinstance(block, Line) and block.is_heading), None)
    if first is None:
        return ""
    after_a_table = dropwhile(lambda block: isinstance(block, Line), blocks)
    others = (block for block in after_a_table if isinstance(block, Line) and block.is_heading)
    return "" if any(other.level == first.level for other in others) else first.text


def _for_a_list(captions: list[Line], earlier_date: str) -> list[Line]:
    """The captions, with their rounds and dates in the words that a list of games knows."""
    lines = []
    for line in captions:
        date = date_near(line.text, earlier_date)
        if number := round_in(line.text):
            lines.append(line._replace(text=f"Round {number} {date}".strip()))
        else:
            lines += [line._replace(text=text) for text in dict.fromkeys((line.text, date)) if text]
    return lines


def page_title(page: Page) -> str:
    title = _SITE_NAME.sub("", page.title) or _main_heading(page)
    return "" if is_about_the_file(title) or len(title) > LONGEST_CAPTION else title


def page_parts(page: Page) -> list[Part]:
    """Each part starts with the page's title and facts. A round that comes again starts a new part."""
    title = Row([page_title(page)])
    parts: list[Part] = []
    lines: list[Line] = []
    facts: list[Line] = []
    name = ""
    date = ""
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
            captions = _for_a_list(captions, date)
        date = next(filter(None, (date_in(line.text) for line in reversed(captions))), date)
        rows = with_titles_over_names(block) if is_list else block.rows
        shape = _shape(block)
        last = parts[-1] if parts and parts[-1].shape == shape else None
        if last and not own_facts and (not captions or (is_list and last.goes_on_with(rounds))):
            last.rows += _as_rows(captions) + rows
            last.rounds |= rounds
        else:
            # The row above a list with no header is taken for its header, and so must not be the caption.
            gap = [Row([], rows[0].position)] if _starts_with_a_game(block) else []
            parts.append(Part(name, shape, [title, *_as_rows(facts + captions), *gap, *rows], rounds))
    return parts
