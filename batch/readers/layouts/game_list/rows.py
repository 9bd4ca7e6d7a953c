"""Which rows of a list are games, and what its captions say about the rows under them."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from batch.model.arrays import Array
from batch.model.findings import MOST_OF_A_KIND, Finding, error, note, quoted, warning
from batch.model.names import clean
from batch.model.results import GAME_RESULT, parse_result
from batch.readers.cells.sheet import CodedColumn
from batch.readers.parsing.dates import dates_in
from batch.readers.parsing.headers import Header, header_key, is_total
from batch.readers.parsing.titles import NOT_OF_THE_EVENT

_ROUND_CAPTION = re.compile(
    r"(?:round|runde|ronda|ronde|rodada|rd)\.? ?([0-9]{1,4})\b"
    r"|(?:(?:paarungs|ergebnis)liste der )?([0-9]{1,4})\. ?(?:runde|ronda)\b"
)


class Caption(NamedTuple):
    """What holds from this row down: "Round 2 on 2026/08/08", a date alone, or a section's name."""

    row: int
    round: str = ""
    date: str = ""
    section: str = ""


@dataclass
class GameRows:
    rows: Array
    captions: list[Caption] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    def captioned(self, part: str) -> CodedColumn | None:
        """Each game's round, date or section, by the last caption above it that gives one."""
        told = [caption for caption in self.captions if getattr(caption, part)]
        if not told:
            return None
        if part == "date" and all(caption.round for caption in told):
            # A round's date is not the next round's.
            told = [caption for caption in self.captions if caption.round]
        codes = np.searchsorted([caption.row for caption in told], self.rows).astype(np.int32)
        return CodedColumn(codes, ["", *(getattr(caption, part) for caption in told)]).take(slice(None))


def _is_blank(text: str) -> bool:
    return not text.strip()


def _cell(cells: list[str], column: int | None) -> str:
    return clean(cells[column]) if column is not None and column < len(cells) else ""


class _Sorter:
    """Looks at the rows that may be no games, from the top down."""

    def __init__(self, header: Header, players: list[int], result: int | None) -> None:
        self.header, self.players, self.result = header, players, result
        used = (at for role, columns in header.roles.items() if role != "remark" for at in columns)
        self.titles = {at: header_key(header.title(at)) for at in used}
        self.captions: list[Caption] = []
        self.findings: list[Finding] = []
        #: The last row that stood alone, and its text. It names a section if a header follows it.
        self.lone: tuple[int, str] | None = None

    def _caption(self, row: int, text: str) -> bool:
        found, dates = _ROUND_CAPTION.match(text.lower()), dates_in(text)
        is_date = dates and len(text) - len(dates[0]) < 16 and not NOT_OF_THE_EVENT.search(text)
        if not found and not is_date:
            return False
        self.captions.append(Caption(row, found[1] or found[2] if found else "", "".join(dates[:1])))
        return True

    def above_header(self, row: int, cells: list[str]) -> None:
        filled = [cell for cell in cells if cell.strip()]
        text = clean(" ".join(filled[:8]))
        if 0 < len(filled) < 4 and not self._caption(row, text):
            self.captions.append(Caption(row, section=text))

    def _is_header(self, row: int, cells: list[str]) -> bool:
        known = set(self.titles.values()) - {""}
        if not all(header_key(_cell(cells, at)) in known for at in self.players):
            return False
        if self.result is not None and self.titles[self.result] and not _cell(cells, self.result):
            return False  # Mr Black has yet to play Ms White.
        if any(header_key(_cell(cells, at)) != title for at, title in self.titles.items()):
            message = "A second header has its columns in another order."
            remedy = "Put the second table on a sheet of its own."
            self.findings.append(error("ambiguous-column", self.header.sheet.place(row), message, remedy))
        if self.lone and row - self.lone[0] <= 3:
            self.captions.append(Caption(row, section=self.lone[1]))
            place = self.header.sheet.place(self.lone[0])
            self.findings = [f for f in self.findings if (f.code, f.place) != ("row-passed-over", place)]
        return True

    def _pass_over(self, row: int, text: str) -> None:
        place = self.header.sheet.place(row)
        if len(self.findings) >= MOST_OF_A_KIND:
            return
        if GAME_RESULT.search(text):
            message = f"{quoted(text)} is not rated, since its players and result are not in their columns."
            self.findings.append(warning("unread-games", place, message, "If it is a game, type it again."))
        else:
            self.findings.append(note("row-passed-over", place, f"{quoted(text)} is not a game."))
            self.lone = row, text

    def is_game(self, row: int, cells: list[str]) -> bool:
        filled = [cell.strip() for cell in cells if cell.strip()]
        if not filled:
            return False
        text, names = clean(" ".join(filled[:8])), [_cell(cells, at) for at in self.players]
        has_result = bool(GAME_RESULT.fullmatch(_cell(cells, self.result)))
        is_remark = all(cell[0] in "([" for cell in filled)
        if not all(names) and not has_result and len(filled) < 4 and self._caption(row, text):
            return False
        if is_total(filled[0]) and not all(re.search(r"[^\W\d]", name) for name in names):
            return False
        if has_result:
            return True
        if is_remark or self._is_header(row, cells):
            return False
        is_prose = not all(names) and len(text) > 60 and self.result is not None and len(cells) <= self.result
        if len(filled) == 1 or is_prose:
            self._pass_over(row, text)
            return False
        return any(names)


def game_rows(header: Header, players: list[int], result: int | None) -> GameRows:
    """From the columns of the two players and the result. Only rows that lack one are looked at closely."""
    sheet, below = header.sheet, slice(header.row + 1, None)
    first, second = (sheet.column(at, below) for at in players)
    odd = first.map(_is_blank, bool) | second.map(_is_blank, bool)
    if result is None:
        odd |= first.map(header.title(players[0]).__eq__, bool)
    else:
        odd |= sheet.column(result, below).map(lambda text: not parse_result(text) or not text.strip(), bool)
    sorter, keep = _Sorter(header, players, result), ~odd
    for row in range(header.row):
        sorter.above_header(row, sheet.row(row))
    for at in np.flatnonzero(odd).tolist():
        keep[at] = sorter.is_game(at + header.row + 1, sheet.row(at + header.row + 1))
    found = GameRows(np.flatnonzero(keep) + header.row + 1, sorter.captions, sorter.findings)
    # A title above the header is the whole list's, unless others of its kind follow among the games.
    for part in ("date", "section"):
        if not any(getattr(c, part) and (c.round or c.row > header.row) for c in found.captions):
            found.captions = [c for c in found.captions if c.round or not getattr(c, part)]
    return found
