"""A page's tables, each with its captions, gathered into the parts that are read as sheets."""

import re
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from batch.readers.cells.page import FEWEST_CELLS, Line, Page, Row, as_rows
from batch.readers.layouts.captions import LONGEST_CAPTION, date_in, date_near, is_about_the_file, round_in
from batch.readers.layouts.game_list.header import role_of
from batch.readers.layouts.matches.header import (
    SIDES,
    has_header_word,
    has_match_score,
    is_like_a_name,
    is_two_sided,
)
from batch.readers.parsing.headers import LIKE_A_RATING, cell_at, header_key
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
    shape: list[str]
    rows: list[Row]
    rounds: set[str]

    def goes_on_with(self, rounds: set[str]) -> bool:
        """Whether a list under a caption with these rounds, or with none, belongs to it."""
        return rounds.isdisjoint(self.rounds) and bool(rounds or not self.rounds)


def _with_titles_over_names(rows: list[Row]) -> list[Row]:
    """White and Black may each head several columns. They are moved over the names, beside a Rating."""
    header, *body = rows
    games = [row.cells for row in body if any(map(is_two_sided, row.cells))]
    titles = list(header.cells)
    sides = [column for column, title in enumerate(titles) if role_of(title) in SIDES]
    if len(sides) != 2 or not games or games[0] is not body[0].cells:
        return rows
    for first in sides:
        span = [first, *takewhile(lambda column: not titles[column], range(first + 1, len(titles)))]
        texts = {column: [text for row in games if (text := cell_at(row, column))] for column in span}
        for column in span:
            titles[column] = (
                "Rating" if texts[column] and all(map(LIKE_A_RATING.fullmatch, texts[column])) else ""
            )
        with_names = (column for column in span if any(map(is_like_a_name, texts[column])))
        titles[next(with_names, first)] = header.cells[first]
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
    headings = [line for line in lines if line.heading][-_MOST_CAPTIONS:]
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


def _main_heading(page: Page) -> str:
    """The first heading, unless another of its level heads a further part of the page."""
    blocks = iter(page.blocks)
    first = next((block for block in blocks if isinstance(block, Line) and block.heading), Line(""))
    later = dropwhile(lambda block: isinstance(block, Line), blocks)
    return "" if first.heading in {each.heading for each in later if isinstance(each, Line)} else first.text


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
        header = next((row for row in block.rows if len(row.filled) >= FEWEST_CELLS), block.rows[0]).cells
        is_list = any(map(is_two_sided, header)) or has_header_word(header) or has_match_score(header)
        # In a list of games, a word that is not known may be a team.
        shape = [key if key in GAME_LIST or not is_list else "" for key in map(header_key, header)]
        rounds = {round_in(line.text) for line in captions} - {""}
        if is_list:
            # A list takes no date from a long line, so the date gets a line of its own.
            without_rounds = (line for line in captions if not round_in(line.text))
            dates = [line._replace(text=date_near(line.text, date)) for line in without_rounds]
            captions += [line for line in dates if line.text and line not in captions]
        date = next(filter(None, (date_in(line.text) for line in reversed(captions))), date)
        rows = _with_titles_over_names(block.rows) if is_list else block.rows
        last = parts[-1] if parts and parts[-1].shape == shape else None
        if last and not own_facts and (not captions or (is_list and last.goes_on_with(rounds))):
            last.rows += as_rows(captions) + rows
            last.rounds |= rounds
        else:
            parts.append(Part(name, shape, [title, *as_rows(facts + captions), *rows], rounds))
    return parts
