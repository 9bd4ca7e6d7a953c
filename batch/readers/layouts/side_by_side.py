"""Matches or rounds that stand side by side are read as if one under another."""

from itertools import pairwise

from batch.model.findings import note
from batch.model.results import GAME_RESULT
from batch.model.tables import Tables
from batch.readers.cells.page import FEWEST_CELLS
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.captions import date_in
from batch.readers.layouts.game_list.header import BY_COLOUR, BY_PLAYER, role_of
from batch.readers.layouts.game_list.no_header import read_bare_list
from batch.readers.layouts.game_list.read import read_game_list
from batch.readers.layouts.matches.header import BOARD_WORDS, ROWS_ABOVE_A_MATCH, is_like_a_name, is_two_sided
from batch.readers.layouts.matches.read import has_named_sides, read_matches
from batch.readers.options import Hints
from batch.readers.parsing.headers import filled, header_key


def _heads_games(titles: list[str]) -> bool:
    """Whether these titles are a whole header, and not those of one side of a game."""
    keys = [header_key(title) for title in titles if title.strip()]
    roles = set(map(role_of, titles))
    if len(keys) < FEWEST_CELLS or any(map(is_two_sided, titles)):
        return False
    teams = [key for key in keys[1:] if not role_of(key)]
    is_of_a_match = keys[0] in BOARD_WORDS and "result" in roles and len(teams) > 1
    return is_of_a_match or roles.issuperset(BY_COLOUR) or roles.issuperset(BY_PLAYER)


def _under_headers(row: list[str]) -> list[slice]:
    """The columns of each header in the row, if it has several that start with the same word."""
    first = next(filter(None, row), "")
    starts = [column for column, title in enumerate(row) if title == first]
    if len(first) < 2 or len(starts) < 2:
        return []
    # Each takes as many columns before its header as the first has, which may hold the boards' numbers.
    edges = [start - starts[0] if not any(row[start - starts[0] : start]) else start for start in starts]
    panels = [slice(start, stop) for start, stop in pairwise([*edges, None])]
    return panels if all(_heads_games(row[panel]) for panel in panels) else []


def _around_results(row: list[str]) -> list[slice]:
    """The columns of each game in the row, if it has several results, with names set alike around them."""
    if len(GAME_RESULT.findall(";".join(row))) < 2:
        return []
    results = [column for column, text in enumerate(row) if is_two_sided(text)]
    margin = row.index(next(filter(None, row)))
    edges = [margin + column - results[0] for column in results]
    panels = [slice(start, stop) for start, stop in pairwise([*edges, None])]
    names = {tuple(at for at, text in enumerate(row[panel]) if is_like_a_name(text)) for panel in panels}
    return panels if len(panels) > 1 and len(names) == 1 and len(names.pop()) > 1 else []


def _rows_of(sheet: Sheet, panel: slice) -> list[list[str]]:
    """A panel with no dates of its own has those that stand alone in their rows."""
    if any(date_in(cell) for row in sheet.head for cell in row[panel]):
        return [row[panel] for row in sheet.rows]
    lone = (cells if len(cells) == 1 and date_in(cells[0]) else [] for cells in map(filled, sheet.rows))
    return [date or row[panel] for date, row in zip(lone, sheet.rows, strict=True)]


def read_side_by_side(sheet: Sheet, hints: Hints) -> Tables | None:
    top = [sheet.head[row] for row in sheet.possible_headers if row < ROWS_ABOVE_A_MATCH]
    panels = next(filter(None, map(_under_headers, top)), [])
    panels = panels or max(map(_around_results, top), key=len, default=[])
    if not panels or has_named_sides(hints):
        return None
    rows = [row for panel in panels for row in _rows_of(sheet, panel)]
    positions = list(sheet.positions) * len(panels)
    stacked = Sheet(sheet.source, rows, row_at=positions, column_at=sheet.column_at)
    as_matches = None if hints.layout == "games" else read_matches(stacked, hints)
    tables = as_matches or read_game_list(stacked, hints) or read_bare_list(stacked, hints)
    if tables:
        message = f"It has {len(panels)} tables side by side. A finding gives its column as in the first."
        tables.findings.append(note("columns", sheet.place(), message))
    return tables
