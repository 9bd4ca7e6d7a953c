"""Crosstables printed as text, by Vega, US Chess, WinTD and their like. Each becomes a sheet of cells."""

import re
from itertools import pairwise

from batch.readers.cells.sheet import Sheet
from batch.readers.headers import header_key, round_header
from batch.readers.vocabulary import CROSSTABLE
from batch.tables import Source

_RULE = re.compile(r"[-=_+| ]{10,}")
_SECTION = re.compile(r"\s*Section:?\s+(?:[0-9]+\s+-?\s*)?(?!Date)(\S.*)")
_ID_AND_RATING = re.compile(r"\s*(\S+)\s*/\s*[A-Z]{1,2}:\s*(.*?)\s*(?:->.*)?")
Spans = list[tuple[int, int]]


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
    """US Chess's web crosstable: bars between the cells, and a second line with the id, rating
    and colours.
    """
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
                game + c * (game[:1] in "WDL" and c in ("W", "B"))
                for game, c in zip(row[3:], colours, strict=False)
            ]
            rows[at] = [*row[:3], *((found[1], found[2]) if found else ("", second)), *games[:rounds]]
    return rows


def _gutters(header: str, body: list[str]) -> Spans:
    """Columns are parted where every line has a space. A part with no header belongs to the one before it."""
    lines = [header, *body]
    width = max(map(len, lines))
    used = "".join("x" if any(line[at : at + 1].strip() for line in lines) else " " for at in range(width))
    spans: Spans = []
    for part in re.finditer("x+", used):
        start, stop = part.span()
        title, before = header[start:stop].strip(), header[slice(*spans[-1])].strip() if spans else ""
        cells = [line[start:stop].strip() for line in body]
        two_words = header_key(before + title) in CROSSTABLE or (
            title.isdigit() and round_header(before + title)
        )
        goes_on = not title and (CROSSTABLE.get(header_key(before)) == "name" or round_header(before))
        follows = spans and not before and all(len(line[slice(*spans[-1])].strip()) <= 1 for line in body)
        if spans and (
            (two_words and title and not before.isdigit() and before)
            or goes_on
            or (follows and title.isdigit())
        ):
            spans[-1] = (spans[-1][0], stop)
        elif any(cells) or title:
            spans.append((start, stop))
    return spans


def _fixed_width(lines: list[str]) -> list[list[str]]:
    lines = [line.replace("|", " ") for line in lines]
    # Players' lines start with a number, and hold results well to the right of it.
    is_player = [at > 0 and bool(re.match(r"\s*[0-9]+\.?\s.*[^\W\d]", line)) for at, line in enumerate(lines)]
    ruler = list(re.finditer("-+", lines[1])) if len(lines) > 1 and _RULE.fullmatch(lines[1]) else []
    body = [line for line, player in zip(lines, is_player, strict=True) if player]
    starts = [0, *(part.start() for part in ruler[1:]), 10_000]
    spans = list(pairwise(starts)) if len(ruler) > 3 else _gutters(lines[0], body)
    return [
        [re.sub(r"\s*\(W\)$", "", line[start:stop].strip()) for start, stop in spans]
        if player or not at
        else []
        for at, (line, player) in enumerate(zip(lines, is_player, strict=True))
    ]


def printed_sheet(text: str, file: str) -> Sheet | None:
    """None unless the text has the header of a printed crosstable."""
    if "  " not in text[:20_000] or not any(map(_is_header, text[:20_000].split("\n"))):
        return None
    lines = text.replace("\xa0", " ").split("\n")
    rows = [[] if _RULE.fullmatch(line) else _caption(line) for line in lines]
    headers = [at for at, line in enumerate(lines) if _is_header(line)]
    for first, stop in zip(headers, [*headers[1:], len(lines)], strict=True):
        block = lines[first:stop]
        table = _two_lines(block) if "|Round|" in block[0] else _fixed_width(block)
        last = max(at for at, row in enumerate(table) if row) + ("|Round|" in block[0])
        rows[first : first + min(last + 1, len(table))] = table[: last + 1]
    return Sheet.of_rows(Source(file, by_line=True), rows)
