"""A printed crosstable or list of games as rows of cells."""

import re
from collections.abc import Iterator
from itertools import pairwise

from batch.model.results import GAME_RESULT
from batch.readers.cells.lined_up import RULE, blocks_in_text
from batch.readers.cells.page import Row, as_rows
from batch.readers.layouts.printed.fixed_width import fixed_width
from batch.readers.layouts.printed.us_chess import PLAYER_START, player_lines, two_lines_each
from batch.readers.parsing.headers import header_key, round_header
from batch.readers.parsing.vocabulary import CROSSTABLE, GAME_LIST

#: The first header, or the first player of a table that has none, is within this many characters.
_SEARCHED = 20_000
#: A header has only spaces and bars between its titles.
_MAY_BE_HEADER = re.compile(r"(?=.*  )[^\t;,]{1,2000}")
_SECTION = re.compile(r"\s*Section:?\s+(?:[0-9]+\s+-?\s*)?(?!Date)(\S.*)")
#: It marks the header of US Chess's web crosstable.
_ROUND_IN_BARS = "|Round|"


def _heads_crosstable(line: str) -> bool:
    """Whether it has a name column and the first round."""
    words = re.findall(r"[^\s|]+", line) if _MAY_BE_HEADER.fullmatch(line) else []
    numbers = [title.number for word in words if (title := round_header(word))]
    has_name = any(CROSSTABLE.get(header_key(word)) == "name" for word in words)
    return has_name and (numbers[:1] == [1] or _ROUND_IN_BARS in line)


def _heads_pairings(line: str) -> bool:
    titles = line.split("  ") if _MAY_BE_HEADER.fullmatch(line) and "|" not in line else []
    roles = {GAME_LIST.get(header_key(title)) for title in titles}
    return {"white", "black", "result"} <= roles or {"player", "opponent", "result"} <= roles


def _caption(line: str) -> list[str]:
    """A line that is no player's as a row, with any label written as `Label : value`."""
    if section := _SECTION.fullmatch(line):
        return [f"Section : {section[1]}"]
    line = re.sub(r"^\s*Section Date\(s\)", "Date:", line)
    return [] if RULE.fullmatch(line) else [re.sub(r"^([A-Za-z. -]{3,20})(:\s|\t)", r"\1 : ", line)]


def _under_headers(lines: list[str]) -> list[Row]:
    rows = list(map(_caption, lines))
    headers = [position for position, line in enumerate(lines) if _heads_crosstable(line)]
    for first, stop in pairwise([*headers, len(lines)]):
        cut = two_lines_each if _ROUND_IN_BARS in lines[first] else fixed_width
        table = cut(lines[first], lines[first + 1 : stop])
        # What follows the last player's own lines stays a caption.
        end = max(position for position, row in enumerate(table) if row) + (2 if cut is two_lines_each else 1)
        rows[first : first + len(table[:end])] = table[:end]
    return [Row(cells, position) for position, cells in enumerate(rows)]


def _with_headers_added(lines: list[str]) -> Iterator[Row]:
    """A header is put before each section's first player, and shares that player's line."""
    players = player_lines(lines)
    titles = dict.fromkeys(title for player in players.values() for title in player if player[title])
    header = sorted(titles, key=lambda title: (title == "Pts", title[1:].isdigit()))
    first = min(players, default=0)
    for position, line in enumerate(lines):
        player = players.get(position)
        if player and (player["No"] == "1" or position == first):
            yield Row(header, position)
        yield Row([player.get(title, "") for title in header] if player else _caption(line), position)


def printed_rows(text: str) -> list[Row]:
    """Empty unless the text has the header or the rows of a printed table."""
    start = text[:_SEARCHED]
    spaced = start.split("\n") if "  " in start else []
    if any(map(_heads_crosstable, spaced)):
        return _under_headers(text.replace("\xa0", " ").split("\n"))
    if PLAYER_START.search(start) and player_lines(start.split("\n")):
        return list(_with_headers_added(text.replace("\xa0", " ").split("\n")))
    if not any(map(_heads_pairings, spaced)):
        return []
    rows = as_rows(blocks_in_text(text))
    # Where a result shares its cell, the lines were typed.
    with_results = (row.cells for row in rows if any(map(GAME_RESULT.search, row.cells)))
    return rows if all(any(map(GAME_RESULT.match, cells)) for cells in with_results) else []
