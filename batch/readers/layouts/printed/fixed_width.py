"""A table whose columns are lined up with spaces."""

import re
from bisect import bisect_right
from dataclasses import dataclass

from batch.readers.layouts.crosstable.cells import names_opponent
from batch.readers.parsing.headers import header_key, round_header
from batch.readers.parsing.vocabulary import CROSSTABLE

_LONGEST_LINE = 5000
_WORD = re.compile(r"\S+")
_NUMBERED = re.compile(r"\s*[0-9]+(-[0-9]+)?[.=)]?\s.*[^\W\d]")
#: WinTD follows a name with the start number and dots, and Vega with (W) for a withdrawal.
_AFTER_NAME = re.compile(r"\([0-9]+\)\.+|\.{2,}|\(W\)(?=\s)")
_START_NUMBER = re.compile(r" \([0-9]{1,3}\)$")
_CHESS_TITLES = frozenset(["", "GM", "IM", "FM", "CM", "NM", "WGM", "WIM", "WFM", "WCM"])


@dataclass
class _Span:
    """A stretch of positions in a line."""

    start: int
    stop: int
    title: str = ""

    def overlap(self, other: "_Span") -> int:
        """Below 0, it is the gap between the two."""
        return min(self.stop, other.stop) - max(self.start, other.start)

    def gap(self, other: "_Span") -> int:
        return -self.overlap(other)


def is_name_title(title: str) -> bool:
    return CROSSTABLE.get(header_key(title)) == "name"


def _make_one_title(first: str, second: str) -> bool:
    """Whether two words are one title that we know, as `Rd 1` and `Loc Id` are."""
    both = f"{first} {second}"
    if not first[0].isalpha():
        return False
    if second.isdigit():
        return round_header(both) is not None
    return second.isalpha() and header_key(both) in CROSSTABLE


def _titles(header: str) -> list[_Span]:
    titles: list[_Span] = []
    for word in _WORD.finditer(header):
        span = _Span(word.start(), word.end(), word[0])
        if titles and span.gap(titles[-1]) <= 2 and _make_one_title(titles[-1].title, span.title):
            titles[-1] = _Span(titles[-1].start, span.stop, f"{titles[-1].title} {span.title}")
        else:
            titles.append(span)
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
    titles_by_start: dict[int, list[_Span]] = {}
    for title in titles:
        part = max(reversed(parts), key=title.overlap)
        has_no_title = not any(other.overlap(part) > 0 for other in titles)
        if title.overlap(part) > 0 or (has_no_title and title.gap(part) <= 1):
            titles_by_start.setdefault(part.start, []).append(title)
    spans: list[_Span] = []
    for part in parts:
        own = titles_by_start.get(part.start, [part])
        starts = [part.start, *(title.start for title in own[1:])]
        stops = [*starts[1:], part.stop]
        spans += map(_Span, starts, stops, (title.title for title in own))
    return spans


def _owner(span: _Span, before: _Span | None, after: _Span | None, body: list[str]) -> _Span | None:
    """The neighbour that a part with no title belongs to: a name, or the nearer round, as in `12 w 1`."""
    next_round = after if after and round_header(after.title) else None
    if before and CROSSTABLE.get(header_key(before.title)) in ("name", "last_name"):
        if next_round and span.gap(next_round) <= 1 < span.gap(before):
            return next_round
        are_titles = all(line[span.start : span.stop].strip() in _CHESS_TITLES for line in body)
        return None if are_titles else before
    last_round = before if before and round_header(before.title) else None
    if next_round and (not last_round or span.gap(next_round) < span.gap(last_round)):
        return next_round if span.gap(next_round) <= 2 else None
    return last_round


def _joined(spans: list[_Span], body: list[str]) -> list[_Span]:
    whole: list[_Span] = []
    for span, after in zip(spans, [*spans[1:], None], strict=True):
        owner = None if span.title else _owner(span, whole[-1] if whole else None, after, body)
        if owner:
            owner.start = min(owner.start, span.start)
            owner.stop = max(owner.stop, span.stop)
        else:
            whole.append(span)
    return whole


def _cut(line: str, starts: list[int]) -> list[str]:
    """The line's cells. A word is never cut: it goes to the column that holds its middle."""
    cells: list[list[str]] = [[] for _ in starts]
    for word in _WORD.finditer(line):
        middle = (word.start() + word.end() - 1) // 2
        cells[max(bisect_right(starts, middle) - 1, 0)].append(word[0])
    return [" ".join(words) for words in cells]


def _is_player(line: str) -> bool:
    """A title such as "2026 Spring Open" starts with a number too, but has no columns."""
    has_columns = "  " in line.strip()
    is_numbered = bool(_NUMBERED.match(line))
    if has_columns and is_numbered:
        return True
    return (has_columns or is_numbered) and any(
        len(word) < 10 and names_opponent(word) for word in line.split()
    )


def _players_part(line: str) -> str:
    """A player's line with bars and dots as spaces. Any other line is blank."""
    line = _AFTER_NAME.sub(lambda match: " " * len(match[0]), line[:_LONGEST_LINE]).replace("|", " ")
    return line if _is_player(line) else ""


def fixed_width(lines: list[str]) -> list[list[str]]:
    """A row for each line, the first being the header. Lines that are not players' become empty rows."""
    header = lines[0].replace("|", " ")
    players = list(map(_players_part, lines[1:]))
    body = list(filter(None, players))
    if not body:
        return [[title.title for title in _titles(header)]]
    dashes = [] if lines[1].strip("-+| ") else list(re.finditer("-+", lines[1]))
    if len(dashes) > 3:
        starts = [run.start() for run in dashes]
        titles = _cut(header, starts)
    else:
        spans = _joined(_titled(_titles(header), _parts(body)), body)
        starts = [span.start for span in spans]
        titles = [span.title for span in spans]
    rows = [_cut(line, starts) if line else [] for line in players]
    # A name that fills its column has its start number, but no dots.
    for column, title in enumerate(titles):
        if is_name_title(title):
            for row in filter(None, rows):
                row[column] = _START_NUMBER.sub("", row[column])
    return [titles, *rows]
