"""A printed crosstable or list of games as a sheet of cells."""

import re
from itertools import pairwise

from batch.model.results import GAME_RESULT
from batch.model.tables import Source
from batch.readers.cells.lined_up import blocks_in_text
from batch.readers.cells.page import Row, Table
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.printed.fixed_width import fixed_width, is_name_title
from batch.readers.layouts.printed.no_header import PlayerLine, header_for, player_lines
from batch.readers.parsing.headers import header_key, round_header
from batch.readers.parsing.vocabulary import GAME_LIST

#: The first header, or the first player of a table that has none, is within this many characters.
_SEARCHED = 20_000
_LONGEST_HEADER = 2000
_RULE = re.compile(r"[-=_+| ]{10,}")
_SECTION = re.compile(r"\s*Section:?\s+(?:[0-9]+\s+-?\s*)?(?!Date)(\S.*)")
_ID_AND_RATING = re.compile(r"\s*(?P<id>\S+)\s*/\s*[A-Z]{1,2}:\s*(?P<rating>.*?)\s*(?:->.*)?")
#: It marks the header of US Chess's web crosstable.
_ROUND_IN_BARS = "|Round|"


def _is_header(line: str) -> bool:
    """Whether it has a name column and the first round, with only spaces and bars between the words."""
    if "  " not in line or len(line) > _LONGEST_HEADER or re.search("[\t;,]", line):
        return False
    words = re.findall(r"[^\s|]+", line)
    numbers = [title.number for word in words if (title := round_header(word))]
    return any(map(is_name_title, words)) and (numbers[:1] == [1] or _ROUND_IN_BARS in line)


def _caption(line: str) -> list[str]:
    """A line that is no player's as a row, with any label written as `Label : value`."""
    if _RULE.fullmatch(line):
        return []
    if section := _SECTION.fullmatch(line):
        return [f"Section : {section[1]}"]
    line = re.sub(r"^\s*Section Date\(s\)", "Date:", line)
    return [re.sub(r"^([A-Za-z. -]{3,20})(:\s|\t)", r"\1 : ", line)]


def _from_two_lines(first: list[str], second: list[str], rounds: int) -> list[str]:
    """One player's row. The second line has the id, the rating and the colours."""
    if len(second) <= 3 or second[0].isdigit():
        second = ["", "", ""]
    match = _ID_AND_RATING.fullmatch(second[1])
    id_and_rating = [match["id"], match["rating"]] if match else ["", second[1]]
    games = []
    for game, colour in zip(first[3 : 3 + rounds], second[3:] + [""] * rounds, strict=False):
        is_coloured = game[:1] in ("W", "D", "L") and colour in ("W", "B")
        games.append(game + colour if is_coloured else game)
    return [*first[:3], *id_and_rating, *games]


def _two_lines_each(lines: list[str]) -> list[list[str]]:
    """US Chess's web crosstable: a row for each line, down to the last player's second one."""
    cells = [[cell.strip() for cell in line.split("|")] for line in lines]
    rounds = cells[0].count("Round")
    rows = [["No", "Name", "Pts", "ID", "Rating", *(f"R{number + 1}" for number in range(rounds))]]
    for first, second in pairwise([*cells[1:], []]):
        is_player = len(first) > 3 and first[0].isdigit()
        rows.append(_from_two_lines(first, second, rounds) if is_player else [])
    return [*_without_empty_end(rows), []][: len(lines)]


def _without_empty_end(rows: list[list[str]]) -> list[list[str]]:
    last = max(position for position, row in enumerate(rows) if row)
    return rows[: last + 1]


def _under_headers(lines: list[str], source: Source) -> Sheet:
    rows = list(map(_caption, lines))
    headers = [position for position, line in enumerate(lines) if _is_header(line)]
    for first, stop in pairwise([*headers, len(lines)]):
        block = lines[first:stop]
        table = (
            _two_lines_each(block) if _ROUND_IN_BARS in block[0] else _without_empty_end(fixed_width(block))
        )
        rows[first : first + len(table)] = table
    return Sheet.of_rows(source, rows)


def _with_headers_added(lines: list[str], players: dict[int, PlayerLine], source: Source) -> Sheet:
    """A header is put before each section's first player, and shares that player's line."""
    rows: list[list[str]] = []
    line_of_row = []
    header = header_for(list(players.values()))
    first_line = min(players)
    for position, line in enumerate(lines):
        player = players.get(position)
        if player and (player.number == "1" or position == first_line):
            rows.append(header)
            line_of_row.append(position)
        rows.append(player.cells(header) if player else _caption(line))
        line_of_row.append(position)
    return Sheet(source, rows, row_at=line_of_row)


def _heads_pairings(line: str) -> bool:
    """Whether it has both sides and the result, with only spaces between the titles."""
    if len(line) > _LONGEST_HEADER or "  " not in line or re.search("[\t;,|]", line):
        return False
    roles = {GAME_LIST.get(header_key(title)) for title in line.split("  ")}
    return {"white", "black", "result"} <= roles or {"player", "opponent", "result"} <= roles


def lined_up_sheet(text: str, source: Source, is_tight: bool = False) -> Sheet:
    """A row for each line that is not blank, cut into the columns in which the lines agree."""
    rows: list[Row] = []
    for block in blocks_in_text(text, is_tight):
        rows += block.rows if isinstance(block, Table) else [Row([block.text], block.position)]
    return Sheet(source, [row.cells for row in rows], row_at=[row.position for row in rows])


def _pairing_list(text: str, source: Source) -> Sheet | None:
    """None if a result shares its cell, as it does where the lines were typed."""
    sheet = lined_up_sheet(text, source)
    with_results = (row for row in sheet.rows if any(map(GAME_RESULT.search, row)))
    return sheet if all(any(map(GAME_RESULT.match, row)) for row in with_results) else None


def printed_sheet(text: str, file: str) -> Sheet | None:
    """None unless the text has the header or the rows of a printed table."""
    source = Source(file, by_line=True)
    first_lines = text[:_SEARCHED].split("\n")
    has_header = any(map(_is_header, first_lines))
    if not has_header and not player_lines(first_lines):
        return _pairing_list(text, source) if any(map(_heads_pairings, first_lines)) else None
    lines = text.replace("\xa0", " ").split("\n")
    if has_header:
        return _under_headers(lines, source)
    players = player_lines(lines)
    return _with_headers_added(lines, players, source) if players else None
