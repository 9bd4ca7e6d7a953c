"""Which rows of a list are games, and what its captions say about the rows under them."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from batch.model.arrays import Array
from batch.model.findings import MOST_OF_A_KIND, Finding, error, note, quoted
from batch.model.names import clean
from batch.model.results import GAME_RESULT, parse_result
from batch.readers.asking import row_facts, unread
from batch.readers.cells.sheet import CodedColumn, Sheet
from batch.readers.layouts.captions import whether_dates_stand_under
from batch.readers.options import Hints
from batch.readers.parsing.dates import dates_in
from batch.readers.parsing.headers import Header, cell_at, header_key, is_total
from batch.readers.parsing.titles import NOT_OF_THE_EVENT

_ROUND_CAPTION = re.compile(
    r"(?:round|runde|ronda|ronde|rodada|rd)\.? ?([0-9]{1,4})\b"
    r"|(?:(?:paarungs|ergebnis)liste der )?([0-9]{1,4})\. ?(?:runde|ronda)\b"
)
#: A second header may have these in place of the first one's. White and Black may be names.
_HEADS_OF_SIDES = frozenset("winner loser player opponent home away player1 player2".split())
_MOST_CELLS_OF_A_CAPTION = 3
#: A line with this many characters besides its date is about something else.
_LONGEST_BESIDE_A_DATE = 15
#: A section's name stands at most this many rows above its header.
_ROWS_ABOVE_A_HEADER = 3
_SHORTEST_PROSE = 61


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
        captions = [caption for caption in self.captions if getattr(caption, part)]
        if not captions:
            return None
        if part == "date" and all(caption.round for caption in captions):
            # A round's date is not the next round's.
            captions = [caption for caption in self.captions if caption.round]
        captions_above = np.searchsorted([caption.row for caption in captions], self.rows).astype(np.int32)
        texts = ["", *(getattr(caption, part) for caption in captions)]
        return CodedColumn(captions_above, texts).take(slice(None))


def _is_blank(text: str) -> bool:
    return not text.strip()


def _filled(cells: list[str]) -> list[str]:
    return [cell.strip() for cell in cells if cell.strip()]


def _line(filled: list[str]) -> str:
    return clean(" ".join(filled[:8]))


class _RowSorter:
    """Looks at the rows that may be no games, from the top down."""

    def __init__(self, header: Header, players: list[int], result: int | None) -> None:
        self.header = header
        self.players = players
        self.result = result
        used = [column for role, columns in header.roles.items() if role != "remark" for column in columns]
        self.titles = {column: header_key(header.title(column)) for column in used}
        self.captions: list[Caption] = []
        self.findings: list[Finding] = []
        #: The last row that stood alone. It names a section if a header follows it.
        self.lone_row: Caption | None = None

    def _take_caption(self, row: int, text: str) -> bool:
        """Keep the row as a caption if it gives a round or a date, and say whether it does."""
        numbered = _ROUND_CAPTION.match(text.lower())
        date = next(iter(dates_in(text)), "")
        is_short = len(text) - len(date) <= _LONGEST_BESIDE_A_DATE
        if numbered:
            self.captions.append(Caption(row, round=numbered[1] or numbered[2], date=date))
        elif date and is_short and not NOT_OF_THE_EVENT.search(text):
            self.captions.append(Caption(row, date=date))
        else:
            return False
        return True

    def take_title(self, row: int, cells: list[str]) -> None:
        """Look at a row above the header."""
        filled = _filled(cells)
        if 0 < len(filled) <= _MOST_CELLS_OF_A_CAPTION and not self._take_caption(row, _line(filled)):
            self.captions.append(Caption(row, section=_line(filled)))

    def _is_header(self, cells: list[str]) -> bool:
        known = set(self.titles.values()) - {""}
        keys = [header_key(cell_at(cells, column)) for column in self.players]
        if not all(key in known or key in _HEADS_OF_SIDES for key in keys):
            return False
        # With no word for the result, Mr Black has yet to play Ms White.
        return self.result is None or not self.titles[self.result] or bool(cell_at(cells, self.result))

    def _take_header(self, row: int, cells: list[str]) -> None:
        sheet = self.header.sheet
        if any(header_key(cell_at(cells, column)) != title for column, title in self.titles.items()):
            message = "A second header has its columns in another order."
            remedy = "Put the second table on a sheet of its own."
            self.findings.append(error("ambiguous-column", sheet.place(row), message, remedy))
        if self.lone_row and row - self.lone_row.row <= _ROWS_ABOVE_A_HEADER:
            self.captions.append(self.lone_row._replace(row=row))
            if self.findings and self.findings[-1].place == sheet.place(self.lone_row.row):
                self.findings.pop()  # It was not passed over after all.

    def _pass_over(self, row: int, text: str) -> None:
        place = self.header.sheet.place(row)
        if len(self.findings) >= MOST_OF_A_KIND:
            return
        if GAME_RESULT.search(text):
            message = (
                f"{quoted(text)} looks like a game, but its players and result are not in their columns."
            )
            self.findings.append(unread(place, message, row_facts(self.header.sheet, row - 1, row)))
        else:
            self.findings.append(note("row-passed-over", place, f"{quoted(text)} is not a game."))
            self.lone_row = Caption(row, section=text)

    def is_game(self, row: int, cells: list[str]) -> bool:
        filled = _filled(cells)
        if not filled:
            return False
        text = _line(filled)
        names = [clean(cell_at(cells, column)) for column in self.players]
        has_result = bool(GAME_RESULT.fullmatch(clean(cell_at(cells, self.result))))
        may_be_caption = not all(names) and not has_result and len(filled) <= _MOST_CELLS_OF_A_CAPTION
        if may_be_caption and self._take_caption(row, text):
            return False
        if is_total(filled[0]) and not all(re.search(r"[^\W\d]", name) for name in names):
            return False
        if has_result:
            return True
        if all(cell[0] in "([" for cell in filled):
            return False
        if self._is_header(cells):
            self._take_header(row, cells)
            return False
        ends_early = self.result is not None and len(cells) <= self.result
        is_prose = not all(names) and len(text) >= _SHORTEST_PROSE and ends_early
        if len(filled) == 1 or is_prose:
            self._pass_over(row, text)
            return False
        return any(names)


def _without_titles(captions: list[Caption], header_row: int) -> list[Caption]:
    """A title above the header is the whole list's, unless others of its kind follow among the games."""
    for part in ("date", "section"):
        of_this_kind = [caption for caption in captions if getattr(caption, part)]
        if not any(caption.round or caption.row > header_row for caption in of_this_kind):
            captions = [caption for caption in captions if not getattr(caption, part)]
    return captions


def _take_dates_from_below(sheet: Sheet, game_rows: GameRows, hints: Hints) -> None:
    """Where the dates seem to stand under their games: move each above those games, and ask."""
    dated = [caption for caption in game_rows.captions if caption.date and not caption.round]
    if not dated:
        return
    rows = sheet.file_rows(np.array([caption.row for caption in dated])).tolist()
    dates = {row: caption.date for row, caption in zip(rows, dated, strict=True)}
    games = sheet.file_rows(game_rows.rows).tolist()
    facts = row_facts(sheet, *game_rows.rows[:1].tolist())
    if asked := whether_dates_stand_under(sheet.source, dates, games, facts, hints):
        game_rows.findings.append(asked)
        row_above = dict(zip(dated, [-1, *(caption.row for caption in dated)], strict=False))
        game_rows.captions = sorted(
            each._replace(row=row_above.get(each, each.row)) for each in game_rows.captions
        )


def find_game_rows(header: Header, players: list[int], hints: Hints) -> GameRows:
    """`players` are the columns of the two. Only rows that lack a player or a result get a close look."""
    sheet = header.sheet
    first_row = header.row + 1
    below = slice(first_row, None)
    result = header.get("result")
    first, second = (sheet.column(column, below) for column in players)
    is_odd = first.map(_is_blank, bool) | second.map(_is_blank, bool)
    if result is None:
        title = header.title(players[0])
        is_odd |= first.map(
            lambda text: text == title or text.lower().replace(" ", "") in _HEADS_OF_SIDES, bool
        )
    else:
        is_odd |= sheet.column(result, below).map(
            lambda text: _is_blank(text) or not parse_result(text), bool
        )

    sorter = _RowSorter(header, players, result)
    for row in range(header.row):
        sorter.take_title(row, sheet.row(row))
    is_game = ~is_odd
    for row in (np.flatnonzero(is_odd) + first_row).tolist():
        is_game[row - first_row] = sorter.is_game(row, sheet.row(row))
    captions = _without_titles(sorter.captions, header.row)
    game_rows = GameRows(np.flatnonzero(is_game) + first_row, captions, sorter.findings)
    _take_dates_from_below(sheet, game_rows, hints)
    return game_rows
