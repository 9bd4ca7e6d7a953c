"""Which rows of a list are games, and what its captions say about the rows under them."""

import re
from dataclasses import dataclass, field

import numpy as np

from batch.columns import Array
from batch.findings import Finding, error, note, quoted
from batch.names import clean
from batch.readers.cells.sheet import Coded
from batch.readers.dates import dates_in
from batch.readers.headers import Header, header_key, is_total
from batch.results import parse_result

_ROUND_CAPTION = re.compile(
    r"(?:round|runde|ronda|ronde|rodada|rd)\.? ?([0-9]{1,4})\b|([0-9]{1,4})\. ?(?:runde|ronda)\b"
)


@dataclass
class GameRows:
    rows: Array
    #: (row, round, date) for each caption such as "Round 2 on 2026/08/08".
    captions: list[tuple[int, str, str]] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    def under_captions(self, part: int) -> Coded:
        """Each game's round (part 1) or date (part 2), by the caption above it."""
        codes = np.searchsorted([caption[0] for caption in self.captions], self.rows).astype(np.int32)
        return Coded(codes, ["", *(str(caption[part]) for caption in self.captions)]).take(slice(None))


def _is_blank(text: str) -> bool:
    return not text.strip()


def game_rows(header: Header, first: int, second: int, result: int | None) -> GameRows:
    """The columns are the two players' and the result's.

    Only the rows that lack one are looked at closely.
    """
    sheet, below = header.sheet, slice(header.row + 1, None)
    odd = sheet.column(first, below).map(_is_blank, bool) | sheet.column(second, below).map(_is_blank, bool)
    if result is not None:
        odd |= sheet.column(result, below).map(lambda text: not parse_result(text) or not text.strip(), bool)
    else:
        odd |= sheet.column(first, below).map(header.cells[first].__eq__, bool)
    keep = ~odd
    found = GameRows(keep)
    titles = [header_key(cell) for cell in header.cells]
    for at in [*range(-header.row - 1, 0), *np.flatnonzero(odd).tolist()]:
        row = at + header.row + 1
        cells = sheet.row(row)
        filled = [cell for cell in cells if cell.strip()]
        if not filled:
            continue
        text = clean(" ".join(filled[:8]))
        players = [clean(cells[column]) if column < len(cells) else "" for column in (first, second)]
        if not all(players) and (caption := _ROUND_CAPTION.match(text.lower())) and len(filled) < 4:
            found.captions.append((row, caption[1] or caption[2], "".join(dates_in(text)[:1])))
        elif at < 0 or not any(players) or is_total(filled[0]) or all(cell[0] in "([" for cell in filled):
            if (
                at >= 0
                and result is not None
                and "-" in "".join(cells[result:][:1])
                and parse_result(cells[result])
            ):
                keep[at] = not is_total(filled[0]) and any(map(str.isdigit, cells[result]))
        elif titles and {header_key(player) for player in players} <= set(titles) - {""}:
            if [header_key(cell) for cell in cells[: len(titles)]] != titles[: len(cells)]:
                message = "A second header has its columns in another order."
                remedy = "Put the second table on a sheet of its own."
                found.findings.append(error("ambiguous-column", sheet.place(row), message, remedy))
        elif len(filled) == 1 or (
            not all(players) and len(text) > 60 and result is not None and len(cells) <= result
        ):
            found.findings.append(note("row-passed-over", sheet.place(row), f"{quoted(text)} is not a game."))
        else:
            keep[at] = True
    found.rows = np.flatnonzero(keep) + header.row + 1
    return found
