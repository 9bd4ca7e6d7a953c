"""A printed crosstable under its header, whose titles tell which spaces part its columns."""

import re
from bisect import bisect_right
from itertools import pairwise

from batch.readers.cells.lined_up import LONGEST_LINE, Phrase, phrases_in
from batch.readers.layouts.crosstable.cells import names_opponent
from batch.readers.layouts.crosstable.spellings import are_totals
from batch.readers.parsing.headers import header_key, round_header
from batch.readers.parsing.vocabulary import CROSSTABLE

_WORD = re.compile(r"\S+")
_NUMBERED = re.compile(r"\s*[0-9]+(-[0-9]+)?[.=)]?\s.*[^\W\d]")
#: Bars, and what follows a name: WinTD's start number and dots, and Vega's (W) for a withdrawal.
_FILLING = re.compile(r"\||\([0-9]+\)\.+|\.{2,}|\(W\)(?=\s)")
#: A name that fills its column has its start number, but no dots.
_START_NUMBER = re.compile(r"(?<=[^\W\d]) \([0-9]{1,3}\)$")
#: A player's title, such as FM, may have a column with no header.
_TITLE = re.compile(r"\s*(?:W?[GIFC]M|NM)?\s*")
#: A wider gap is within no title, and no round's cell.
_WIDEST_GAP = 2


def _make_one_title(first: Phrase, second: Phrase) -> bool:
    """Whether two words are one title that we know, as `Rd 1` and `Loc Id` are."""
    both = first.joined(second).text
    is_known = round_header(both) if second.text.isdigit() else second.text.isalpha() and _role(both)
    return bool(is_known) and both[0].isalpha() and first.gap(second) <= _WIDEST_GAP


def _role(title: str) -> str | None:
    return CROSSTABLE.get(header_key(title))


def _parts(titles: list[Phrase], body: list[str]) -> list[Phrase]:
    """The stretches between the positions where all lines have a space. Titles that share one divide it."""
    used = bytearray(max(map(len, body)))
    for line in body:
        for word in _WORD.finditer(line):
            used[word.start() : word.end()] = b"x" * len(word[0])
    titles_of: dict[Phrase, list[Phrase]] = {Phrase(*part.span()): [] for part in re.finditer(b"x+", used)}
    for title in titles:
        part = min(reversed(titles_of), key=title.gap)
        if title.gap(part) < 0 or (title.gap(part) <= 1 and min(map(part.gap, titles)) >= 0):
            titles_of[part].append(title)
    parts: list[Phrase] = []
    for part, own in titles_of.items():
        cuts = [title.start for title in own[1:]]
        parts += map(Phrase, [part.start, *cuts], [*cuts, part.stop], [title.text for title in own] or [""])
    return parts


def _columns(parts: list[Phrase], body: list[str]) -> dict[float, str]:
    """Each title by its start. A part with none belongs to a name, or to the nearer round, as in `12 w 1`."""
    columns = {part.start: part.text for part in parts}
    last_title = parts[0].text
    for (before, part), after in zip(pairwise(parts), [*parts[2:], Phrase(0, 0)], strict=False):
        texts = (line[int(part.start) : int(part.stop)] for line in body)
        is_of_name = _role(last_title) in ("name", "last_name") and not all(map(_TITLE.fullmatch, texts))
        goes_left = is_of_name or round_header(last_title)
        is_near_round = round_header(after.text) and part.gap(after) <= _WIDEST_GAP
        if not part.text and is_near_round and (part.gap(after) < part.gap(before) or not goes_left):
            columns[part.start] = columns.pop(after.start)
        elif not part.text and goes_left:
            del columns[part.start]
        else:
            last_title = part.text
    return columns


def _cut(line: str, starts: list[float]) -> list[str]:
    """The line's cells. A word is never cut: it goes to the column that holds its middle."""
    cells: list[list[str]] = [[] for _ in starts]
    for word in _WORD.finditer(line):
        middle = (word.start() + word.end() - 1) // 2
        cells[max(bisect_right(starts, middle) - 1, 0)].append(word[0])
    return [_START_NUMBER.sub("", " ".join(words)) for words in cells]


def _players_part(line: str) -> str:
    """A player's line with its filling as spaces. Any other is blank, even "2026 Spring Open"."""
    line = _FILLING.sub(lambda match: " " * len(match[0]), line[:LONGEST_LINE])
    signs = ["  " in line.strip(), bool(_NUMBERED.match(line))]
    games = (names_opponent(word) for word in line.split() if len(word) < 10)
    return line if all(signs) or (any(signs) and any(games)) else ""


def fixed_width(header: str, lines: list[str]) -> list[list[str]]:
    """The header's row, and one for each line. Lines that are not players' become empty rows."""
    titles: list[Phrase] = []
    for word in phrases_in(header):
        titles.append(titles.pop().joined(word) if titles and _make_one_title(titles[-1], word) else word)
    players = list(map(_players_part, lines))
    for at, (above, line) in enumerate(zip(players, lines[1:], strict=False), 1):
        if above and not players[at] and len(words := line.split()) > 2 and are_totals(words[-2:]):
            players[at] = line[:LONGEST_LINE]  # A wall chart's second line.
    body = list(filter(None, players))
    if not body:
        return [[title.text for title in titles]]
    dashes = [] if lines[0].strip("-+| ") else [dash.start() for dash in re.finditer("-+", lines[0])]
    if len(dashes) > 3:
        columns = dict(zip(map(float, dashes), _cut(header.replace("|", " "), [*dashes]), strict=True))
    else:
        columns = _columns(_parts(titles, body), body)
    return [list(columns.values()), *(_cut(line, list(columns)) if line else [] for line in players)]
