"""Crosstables printed as text, by Vega, US Chess, WinTD and their like. Each becomes a sheet of cells."""

import re

from batch.model.tables import Source
from batch.readers.cells.sheet import Sheet
from batch.readers.headers import header_key, round_header
from batch.readers.layouts.fixed_width import fixed_width
from batch.readers.vocabulary import CROSSTABLE

_RULE = re.compile(r"[-=_+| ]{10,}")
_SECTION = re.compile(r"\s*Section:?\s+(?:[0-9]+\s+-?\s*)?(?!Date)(\S.*)")
_ID_AND_RATING = re.compile(r"\s*(\S+)\s*/\s*[A-Z]{1,2}:\s*(.*?)\s*(?:->.*)?")


def _is_header(line: str) -> bool:
    """A name column and the first round, with only spaces and bars between the words."""
    if len(line) > 2000 or re.search("[\t;,]", line) or "  " not in line:
        return False
    words = re.findall(r"[^\s|]+", line)
    numbers = [parsed[0] for word in words if (parsed := round_header(word))]
    has_name = any(CROSSTABLE.get(header_key(word)) == "name" for word in words)
    return has_name and (numbers[:1] == [1] or "|Round|" in line)


def _caption(line: str) -> list[str]:
    if found := _SECTION.fullmatch(line):
        return [f"Section : {found[1]}"]
    line = re.sub(r"^\s*Section Date\(s\)", "Date:", line)
    return [re.sub(r"^([A-Za-z. -]{3,20})(:\s|\t)", r"\1 : ", line)]


def _two_lines(lines: list[str]) -> list[list[str]]:
    """US Chess's web crosstable, whose second line has a player's id, rating and colours."""
    cells = [[cell.strip() for cell in line.split("|")] for line in lines]
    rounds = cells[0].count("Round")
    rows: list[list[str]] = [[] for _ in lines]
    rows[0] = ["No", "Name", "Pts", "ID", "Rating", *(f"R{number + 1}" for number in range(rounds))]
    for at, (row, below) in enumerate(zip(cells, [*cells[1:], []], strict=True)):
        if len(row) > 3 and row[0].isdigit():
            second = below[1] if len(below) > 3 and not below[0].isdigit() else ""
            found = _ID_AND_RATING.fullmatch(second)
            colours = (below[3:] if second else []) + [""] * rounds
            games = [
                game + c * (game[:1] in ("W", "D", "L") and c in ("W", "B"))
                for game, c in zip(row[3:], colours, strict=False)
            ]
            rows[at] = [*row[:3], *((found[1], found[2]) if found else ("", second)), *games[:rounds]]
    return rows


def printed_sheet(text: str, file: str) -> Sheet | None:
    """None unless the text has the header of a printed crosstable."""
    if "  " not in text[:20_000] or not any(map(_is_header, text[:20_000].split("\n"))):
        return None
    lines = text.replace("\xa0", " ").split("\n")
    rows = [[] if _RULE.fullmatch(line) else _caption(line) for line in lines]
    headers = [at for at, line in enumerate(lines) if _is_header(line)]
    for first, stop in zip(headers, [*headers[1:], len(lines)], strict=True):
        block = lines[first:stop]
        table = _two_lines(block) if "|Round|" in block[0] else fixed_width(block)
        last = max(at for at, row in enumerate(table) if row) + ("|Round|" in block[0])
        rows[first : first + min(last + 1, len(table))] = table[: last + 1]
    return Sheet.of_rows(Source(file, by_line=True), rows)
