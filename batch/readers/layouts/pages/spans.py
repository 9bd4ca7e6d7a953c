"""A list of games in which White and Black each head several columns, such as number, name and rating."""

import re

from batch.readers.cells.page import Row, Table
from batch.readers.layouts.matches.header import SIDES, cell, is_like_a_name, is_two_sided
from batch.readers.parsing.headers import header_key
from batch.readers.parsing.vocabulary import GAME_LIST

#: Papi has a letter after it, for the kind of rating.
_RATING = re.compile("(?:[12][0-9]{3}|[4-9][0-9]{2})(?: [FNER])?")


def _span(titles: list[str], first: int) -> range:
    """A title's own column, and those after it that have none."""
    stop = next((column for column in range(first + 1, len(titles)) if titles[column]), len(titles))
    return range(first, stop)


def _side_titles(title: str, columns: list[list[str]]) -> list[str]:
    """The title goes over the first column with names, and Rating over one that has only ratings."""
    titles = ["Rating" if texts and all(map(_RATING.fullmatch, texts)) else "" for texts in columns]
    with_names = (column for column, texts in enumerate(columns) if any(map(is_like_a_name, texts)))
    titles[next(with_names, 0)] = title
    return titles


def with_titles_over_names(table: Table) -> list[Row]:
    """The table's rows, with each side's title over its names."""
    header, *body = table.rows
    games = [row.cells for row in body if any(map(is_two_sided, row.cells))]
    sides = [column for column, title in enumerate(header.cells) if GAME_LIST.get(header_key(title)) in SIDES]
    if len(sides) != 2 or not games or games[0] is not body[0].cells:
        return table.rows
    titles = list(header.cells)
    for first in sides:
        span = _span(header.cells, first)
        columns = [[text for row in games if (text := cell(row, column))] for column in span]
        titles[span.start : span.stop] = _side_titles(header.cells[first], columns)
    return [header._replace(cells=titles), *body]
