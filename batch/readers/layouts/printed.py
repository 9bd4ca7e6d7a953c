"""Crosstables printed as text, by Vega, US Chess, WinTD and their like. Each becomes a sheet of cells."""

import re
from bisect import bisect_right
from dataclasses import dataclass

from batch.model.tables import Source
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.crosstable.cells import names_opponent
from batch.readers.parsing.headers import header_key, round_header
from batch.readers.parsing.vocabulary import CROSSTABLE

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


_WORD = re.compile(r"\S+")

_NUMBERED = re.compile(r"\s*[0-9]+(-[0-9]+)?[.=)]?\s.*[^\W\d]")

#: WinTD follows a name with the start number and dots, and Vega with (W) for a withdrawal.
_AFTER_NAME = re.compile(r"\([0-9]+\)\.+|\.{2,}|\(W\)(?=\s)")

_START_NUMBER = re.compile(r" \([0-9]{1,3}\)$")

_TITLES = frozenset(["", "GM", "IM", "FM", "CM", "NM", "WGM", "WIM", "WFM", "WCM"])


@dataclass
class _Span:
    start: int
    stop: int
    title: str = ""

    def overlap(self, other: "_Span") -> int:
        """Below 0, it is the gap between the two."""
        return min(self.stop, other.stop) - max(self.start, other.start)


def _titles(header: str) -> list[_Span]:
    """The header's words. Two are one title where they make one that we know, as `Rd 1` and `Loc Id` do."""
    titles: list[_Span] = []
    for word in _WORD.finditer(header):
        both = f"{titles[-1].title} {word[0]}" if titles and word.start() - titles[-1].stop <= 2 else ""
        is_round = word[0].isdigit() and both[:1].isalpha() and round_header(both)
        if is_round or (word[0].isalpha() and both[:1].isalpha() and header_key(both) in CROSSTABLE):
            titles[-1] = _Span(titles[-1].start, word.end(), both)
        else:
            titles.append(_Span(*word.span(), word[0]))
    return titles


def _parts(body: list[str]) -> list[_Span]:
    """The stretches between the positions where every line has a space."""
    used = bytearray(b" " * max(map(len, body)))
    for line in body:
        for word in _WORD.finditer(line):
            used[word.start() : word.end()] = b"x" * len(word[0])
    return [_Span(*part.span()) for part in re.finditer(b"x+", used)]


def _titled(titles: list[_Span], parts: list[_Span]) -> list[_Span]:
    """Each title goes to the part that it stands over. Titles that share a part divide it."""
    claims: dict[int, list[_Span]] = {}
    for title in titles:
        at = max(range(len(parts)), key=lambda at: (title.overlap(parts[at]), at))
        alone = not any(other.overlap(parts[at]) > 0 for other in titles)
        if title.overlap(parts[at]) > 0 or (alone and title.overlap(parts[at]) > -2):
            claims.setdefault(at, []).append(title)
    spans = []
    for at, part in enumerate(parts):
        own = claims.get(at, [_Span(0, 0)])
        cuts = [part.start, *(title.start for title in own[1:]), part.stop]
        spans += [_Span(cuts[n], cuts[n + 1], title.title) for n, title in enumerate(own)]
    return spans


def _joined(spans: list[_Span], body: list[str]) -> list[_Span]:
    """A part with no title is the rest of a name, or a piece of the nearer round, as in `12 w 1`."""
    whole: list[_Span] = []
    for span, after in zip(spans, [*spans[1:], None], strict=True):
        before = whole[-1] if whole else _Span(-99, -99)
        if not span.title and CROSSTABLE.get(header_key(before.title)) in ("name", "last_name"):
            if after and round_header(after.title) and span.overlap(after) >= -1 > span.overlap(before):
                after.start = span.start
                continue
            if any(line[span.start : span.stop].strip() not in _TITLES for line in body):
                before.stop = span.stop
                continue
        elif not span.title:
            follows = round_header(before.title)
            if (
                after
                and round_header(after.title)
                and (not follows or span.overlap(after) > span.overlap(before))
            ):
                if span.overlap(after) >= -2:
                    after.start = span.start
                    continue
            elif follows:
                before.stop = span.stop
                continue
        whole.append(span)
    return whole


def _cut(line: str, starts: list[int]) -> list[str]:
    """A word is never cut. It goes to the column that holds its middle."""
    cells: list[list[str]] = [[] for _ in starts]
    for word in _WORD.finditer(line):
        cells[max(bisect_right(starts, (word.start() + word.end() - 1) // 2) - 1, 0)].append(word[0])
    return [" ".join(words) for words in cells]


def _is_player(line: str) -> bool:
    """A title such as "2026 Spring Open" starts with a number too, but has no columns."""
    in_columns = "  " in line.strip()
    if _NUMBERED.match(line) and in_columns:
        return True
    return (in_columns or bool(_NUMBERED.match(line))) and any(map(_is_game, line.split()))


def _is_game(word: str) -> bool:
    return len(word) < 10 and names_opponent(word)


def fixed_width(lines: list[str]) -> list[list[str]]:
    """A row for each line, the first being the header. Lines that are not players' become empty rows."""
    header = lines[0].replace("|", " ")
    blanked = (_AFTER_NAME.sub(lambda found: " " * len(found[0]), line[:5000]) for line in lines[1:])
    players = [line if _is_player(line) else "" for line in (line.replace("|", " ") for line in blanked)]
    if not (body := [line for line in players if line]):
        return [[title.title for title in _titles(header)]]
    ruler = [part.start() for part in re.finditer("-+", lines[1])] if not lines[1].strip("-+| ") else []
    if len(ruler) > 3:
        starts, titles = ruler, _cut(header, ruler)
    else:
        spans = _joined(_titled(_titles(header), _parts(body)), body)
        starts, titles = [span.start for span in spans], [span.title for span in spans]
    rows = [_cut(line, starts) if line else [] for line in players]
    # A name that fills its column has its start number, but no dots.
    for at in (at for at, title in enumerate(titles) if CROSSTABLE.get(header_key(title)) == "name"):
        for row in filter(None, rows):
            row[at] = _START_NUMBER.sub("", row[at])
    return [titles, *rows]
